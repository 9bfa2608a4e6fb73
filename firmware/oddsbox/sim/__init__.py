"""The same daemon on mock pins and a virtual panel."""
