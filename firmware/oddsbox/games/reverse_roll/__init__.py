"""Reverse Roll: d100, where the units die decides. docs/reverse-roll.md has the rules."""
