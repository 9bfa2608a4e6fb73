"""The games, a folder each. docs/adding-a-game.md says how to add one."""
