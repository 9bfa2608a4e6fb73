"""The death of a hero that no dice caused: the referee's ruling, or the referee's `Hurt`."""

from oddsbox.core.summary import Preview
from oddsbox.core.table import AnyTable, Change, Sheet
from oddsbox.core.verdict import Moment
from oddsbox.frames import WIDTH
from oddsbox.ui.controls import Keys
from oddsbox.ui.drawing import layout
from oddsbox.ui.drawing.shapes import Picture
from oddsbox.ui.moments import SKULL
from oddsbox.ui.screen import Context, PublicScreen
from oddsbox.values import replace


def fallen_hero(before: AnyTable, change: Change) -> Sheet | None:
    """Only one who was on stage, since the others are the referee's secret."""
    after = (change.table.sheets.get(hero.id) for hero in before.characters)
    return None if change.rolls else next((hero for hero in after if hero and hero.dead), None)


class Death(PublicScreen[Context], frozen=True):
    """It has the play screen's keys, as a result has."""

    who: int

    def moment(self, ctx: Context) -> Moment | None:
        sheet = ctx.table.sheets.get(self.who)
        return Moment.death_of(sheet.name) if sheet and sheet.dead else None

    def preview(self, ctx: Context, usual: Preview | None) -> Preview | None:
        if not (moment := self.moment(ctx)):
            return usual
        if usual is None:
            return Preview(title=moment.words)
        return replace(
            usual, title=moment.words, pool="", sides=(), chance=None, note=f"Next: {usual.title}"
        )

    def draw(self, ctx: Context) -> Picture:
        if not (moment := self.moment(ctx)):  # revived from the page
            return ctx.screens.home().draw(ctx)
        dead = layout.large_words("DEAD", WIDTH, is_bad=True)
        shapes = (*layout.line(0, moment.words), SKULL, *dead)
        if not (following := ctx.screens.preview(ctx)):
            return shapes
        return *shapes, *layout.next_turn(following.title)

    def keys(self, ctx: Context) -> Keys:
        return ctx.screens.home().keys(ctx)
