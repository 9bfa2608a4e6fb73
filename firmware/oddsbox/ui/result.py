"""The screen that follows a roll. It lays out a verdict, and a game may give it its own look."""

from collections.abc import Sequence

from oddsbox.core.summary import Face, Track
from oddsbox.core.table import AnyTable, Change, S, Table
from oddsbox.core.verdict import Verdict
from oddsbox.frames import WIDTH
from oddsbox.ui.controls import Keys
from oddsbox.ui.drawing import dice, layout
from oddsbox.ui.drawing.font import BODY, FIGURES, HUGE, Font, largest
from oddsbox.ui.drawing.layout import ROWS, TOP
from oddsbox.ui.drawing.shapes import Label, Picture
from oddsbox.ui.moves import HOME, Moves, SetHand
from oddsbox.ui.screen import C, Context, Later, PublicScreen, Push

_BESIDE_A_TOTAL = 77  # the dice leave room for three of the largest figures


def ids_in(table: AnyTable) -> tuple[tuple[str, int], ...]:
    return tuple((sheet.name, sheet.id) for sheet in table.party)


class ResultScreen(PublicScreen[C], frozen=True):
    """It has the play screen's keys, so the next roll starts with the next tap."""

    pages: tuple[Verdict, ...]  # the first is the one shown
    ids: tuple[tuple[str, int], ...]  # of the sheets, by their names at the time

    @classmethod
    def after(cls, change: Change) -> Moves:
        """The moves that show what a roll came to."""

        def show(ctx: Context) -> Moves:
            return SetHand(), HOME, Push(cls(ctx.verdicts(change.results), ids_in(ctx.table)))

        return (Later(show),)

    def verdicts(self, ctx: C) -> tuple[Verdict, ...]:
        return self.pages

    def keys(self, ctx: C) -> Keys:
        return ctx.screens.home().keys(ctx)

    def sheet(self, table: Table[S], name: str) -> S | None:
        """As it stands now, given its name in the verdict."""
        return table.sheets.get(dict(self.ids).get(name, 0))

    def tracks(self, ctx: C, name: str) -> tuple[Track, ...]:
        table = self.table_so_far(ctx)
        sheet = self.sheet(table, name)
        return ctx.game.tracks(table, sheet) if sheet else ()

    def header(self, ctx: C) -> Picture:
        """Whom it befell, with their tracks; and the caption, with the roll's number."""
        verdict = self.pages[0]
        return (
            *layout.beside(0, verdict.subject, layout.tracks(0, self.tracks(ctx, verdict.subject))),
            *layout.roll_line(verdict.caption, verdict.roll.number, unsaved=ctx.unsaved),
        )

    def dice(self, faces: Sequence[Face]) -> Picture:
        return dice.thrown(faces, _BESIDE_A_TOTAL if self._is_a_total else dice.PAIR)

    def draw(self, ctx: C) -> Picture:
        """The dice on the left, and on the right the headline, over the score."""
        verdict = self.pages[0]
        roll, lying = verdict.roll, self.dice(verdict.roll.faces)
        x = max((shape.x + shape.size[0] for shape in lying), default=0) + 1
        is_on_the_die = [str(face.value) for face in roll.faces] == [roll.score]
        words: Picture
        if self._is_a_total:
            words = () if is_on_the_die else (_figures(roll.score, x, TOP, HUGE, FIGURES, BODY),)
        else:
            words = layout.headline(verdict, WIDTH - x)
            if not is_on_the_die and roll.score != verdict.headline:
                words += (_figures(roll.score, x, ROWS[0], FIGURES, BODY),)
        return *self.header(ctx), *lying, *words, *layout.line(ROWS[2], verdict.remark)

    @property
    def _is_a_total(self) -> bool:
        """A roll that can neither succeed nor fail, and is only added up."""
        return self.pages[0].headline.lstrip("-").isdecimal()


def _figures(score: str, x: int, y: int, *fonts: Font) -> Label:
    return Label(x, y, WIDTH - x, score, largest(score, WIDTH - x, *fonts), "right")
