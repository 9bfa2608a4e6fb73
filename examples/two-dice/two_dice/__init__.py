"""Two Dice: 2d6 and a stat against a ladder. It is an example to copy, and is not on the box."""
