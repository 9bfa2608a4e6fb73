"""The dice tray: any common dice, for every other evening."""
