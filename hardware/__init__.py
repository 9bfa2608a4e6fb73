"""What draws the wiring pages. Not part of the installed package."""
