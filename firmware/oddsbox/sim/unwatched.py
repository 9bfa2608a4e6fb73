"""The loop on a virtual clock, which spends nothing on pictures that nobody looks at."""

from oddsbox.daemon.box import Box, display
from oddsbox.daemon.inline import Inline
from oddsbox.ui.drawing.shapes import Picture


class Unwatched(Inline):
    """Time leaps from one thing that happens to the next, and the panel is painted on request."""

    watched = False
    """Set it to go through every frame of an animation, and to paint whenever time has passed."""

    @property
    def has_inputs(self) -> bool:
        return bool(self._inputs)

    def advance(self, ms: int) -> None:
        end = self.now + ms
        self._drain()
        while self.now < end and not self.watched and not self.disk.busy:
            self.now = min(time for time in (*_happenings(self.box), end) if time > self.now)
            self._feed(None)
            self._drain()
        if self.watched or self.now < end:  # `Inline` also keeps trying a disk that has failed
            super().advance(end - self.now)

    def picture(self) -> Picture:
        """What the panel would show now, without the cost of its pixels."""
        shown = self.shown if self.watched else display(self.box) or self.shown
        return shown.picture if shown else ()

    def paint(self) -> None:
        if not self.watched:
            self._paint()


def _happenings(box: Box) -> list[int]:
    """When time alone will do more than change the picture."""
    times = [box.lands_at, box.backs_up_at, box.ui.pressing.due if box.ui.pressing else None]
    if box.locked:
        times += box.mode.next_changes(box.ui, box.context)
    return [time for time in times if time is not None]
