"""What the box asks when it is told a time that cannot follow its own."""

from datetime import datetime

from oddsbox.ui.controls import Key, Keys, held_to_confirm
from oddsbox.ui.drawing import layout
from oddsbox.ui.drawing.layout import LINE, TOP
from oddsbox.ui.drawing.shapes import Picture
from oddsbox.ui.lists import GO_BACK
from oddsbox.ui.moves import BACK, Say, SetClock
from oddsbox.ui.screen import AnyScreen, Context


class WhichDate(AnyScreen, frozen=True):
    source: str
    theirs: datetime
    ours: datetime
    accept: SetClock

    def draw(self, ctx: Context) -> Picture:
        ours = self.ours.astimezone(self.theirs.tzinfo)
        remedy = f"Hold ROLL only if the {self.source.lower()} is right."
        return (
            *layout.line(0, "Which date is right?"),
            *layout.line(TOP, "Last log", f"{ours:%Y-%m-%d %H:%M}"),
            *layout.line(TOP + LINE, self.source, f"{self.theirs:%Y-%m-%d %H:%M}"),
            *layout.paragraph(TOP + 2 * LINE + 4, remedy),
        )

    def keys(self, ctx: Context) -> Keys:
        return Key(), Key(), GO_BACK, held_to_confirm((BACK, self.accept, Say("The clock is set")))
