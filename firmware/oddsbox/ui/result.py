"""The screen that follows a roll. It lays out a verdict, and a game may give it its own look."""

from oddsbox.core.summary import Track
from oddsbox.core.table import AnyTable, Change, S, Table
from oddsbox.core.verdict import Verdict
from oddsbox.frames import WIDTH
from oddsbox.ui.controls import Keys
from oddsbox.ui.drawing import layout
from oddsbox.ui.drawing.layout import TOP
from oddsbox.ui.drawing.shapes import Die, Picture
from oddsbox.ui.moves import HOME, Moves, SetHand
from oddsbox.ui.screen import C, Context, Later, PublicScreen, Push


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

    def draw(self, ctx: C) -> Picture:
        verdict = self.pages[0]
        faces = enumerate(verdict.roll.faces[: WIDTH // 16])
        return (
            *self.header(ctx),
            layout.headline(verdict, WIDTH),
            *(Die(n * 16, TOP + 16, 15, layout.label(face), face.kept) for n, face in faces),
            *layout.line(TOP + 32, verdict.remark, verdict.roll.score),
        )
