"""The rules of the dice tray. No screens, and no I/O."""
