"""The menu and all that it leads to, the same in every game."""
