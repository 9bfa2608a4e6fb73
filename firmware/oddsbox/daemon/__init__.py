"""The one loop that joins screens, rules, journal and drivers, and the two ways to run it."""
