"""Beat the Odds: pools of d6, where even wins. docs/beat-the-odds.md has the rules."""
