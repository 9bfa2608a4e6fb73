"""The rules of Beat the Odds. No screens, and no I/O."""
