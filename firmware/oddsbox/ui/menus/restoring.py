"""What the box asks when its card has a backup of other games than its own."""

from oddsbox.core.text import counted
from oddsbox.history.extent import Extent, TwoCopies
from oddsbox.ui.controls import Key, Keys, held_to_confirm
from oddsbox.ui.drawing import layout
from oddsbox.ui.drawing.layout import LINE, TOP
from oddsbox.ui.drawing.shapes import Picture
from oddsbox.ui.lists import TextPages
from oddsbox.ui.moves import RunJob, Say
from oddsbox.ui.screen import AnyScreen, Context, Swap
from oddsbox.values import replace

_WAIT = TextPages("Restoring", "Leave the plug in. The box will start again by itself.", ok=Key())


class WhichGames(AnyScreen, frozen=True):
    copies: TwoCopies

    def draw(self, ctx: Context) -> Picture:
        return (
            *layout.line(0, "Restore backup.db?"),
            *layout.line(LINE, "Neither copy is lost"),
            *_extent(TOP + 1, "This box", self.copies.box),
            *_extent(TOP + 2 * LINE + 5, "backup.db", self.copies.backup),
        )

    def keys(self, ctx: Context) -> Keys:
        keep = (RunJob("back up"), Say("The box keeps its games"))
        restore = held_to_confirm((Swap(_WAIT), RunJob("restore")))
        return Key("no", keep), Key(), Key(), replace(restore, label="yes")


def _extent(y: int, name: str, extent: Extent) -> Picture:
    if not extent.last:
        return layout.line(y, name, "no play")
    return (
        *layout.line(y, name, counted(extent.rolls, "roll")),
        *layout.line(y + LINE, extent.table, extent.last.day, x=5),
    )
