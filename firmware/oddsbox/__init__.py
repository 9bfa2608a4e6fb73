"""Oddsbox: a four-button dice appliance. docs/code-map.md is the way in."""
