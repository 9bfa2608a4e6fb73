"""Table files: reading and writing one, and merging it into play. No I/O.

The rule throughout is "exact, or ask". An id, a name or a path decides; otherwise a `Question` is
raised, and nothing changes until it is answered.
"""
