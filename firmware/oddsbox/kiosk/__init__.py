"""The convention kiosk: a box that explains itself, and that strangers cannot break."""
