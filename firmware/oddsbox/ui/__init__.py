"""Gestures in, pictures out. No I/O."""
