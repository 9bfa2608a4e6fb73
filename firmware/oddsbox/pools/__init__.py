"""Each game's dice for Python programs, with no box: its own rules, behind checked arguments."""
