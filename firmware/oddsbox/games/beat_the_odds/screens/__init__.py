"""The screens of Beat the Odds."""
