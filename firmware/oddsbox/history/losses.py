"""What the rescue of a damaged journal could not save."""

from oddsbox.values import Value


class Salvage(Value, frozen=True, kw_only=True):
    lost: tuple[tuple[int, int], ...]
    """The first and last seq of each run of events that could not be read."""
    folder: str  # where the damaged files were set aside
    end_known: bool = True  # False where the journal no longer said how long it was

    @property
    def losses(self) -> str:
        runs = ", ".join(f"{a}-{b}" if a < b else str(a) for a, b in self.lost)
        if self.end_known:
            return runs or "none"
        return f"{runs}, and perhaps later ones" if runs else "unknown"
