"""The rules and the state of a table. Pure: no I/O, no clock, no global randomness."""
