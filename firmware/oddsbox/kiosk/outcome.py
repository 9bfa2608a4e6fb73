"""The pages after a roll: what it came to, and why that die was kept."""

from collections.abc import Sequence
from functools import partial

from oddsbox.core.summary import Face
from oddsbox.core.text import counted
from oddsbox.core.verdict import Verdict
from oddsbox.games.beat_the_odds.rules import ladder
from oddsbox.games.beat_the_odds.screens.next_roll import Context
from oddsbox.kiosk import pages
from oddsbox.kiosk.pages import Onward, VisitPage
from oddsbox.kiosk.progress import Visit
from oddsbox.kiosk.story import HERO
from oddsbox.ui.controls import Keys
from oddsbox.ui.drawing import layout
from oddsbox.ui.drawing.font import BOLD, measure
from oddsbox.ui.drawing.layout import BESIDE, LINE, TOP
from oddsbox.ui.drawing.shapes import Die, Label, Picture
from oddsbox.ui.lists import name_line
from oddsbox.ui.mode import Tale
from oddsbox.ui.screen import Later, Root
from oddsbox.values import Value, replace


def blow_in_words(verdict: Verdict, after: Visit) -> str:
    """A blow that ends the fight says so."""
    won, harm = verdict.favours == "roller", verdict.harm
    if harm and harm.state == "dead":
        return f"{harm.victim} is finished!" if won else "Down you go."
    words = "You dodge it!" if won else "You miss."
    if harm:
        words = f"You {'deal' if won else 'take'} {counted(harm.wounds, 'wound')}."
    if not after.attacks_left:
        return f"{words} {'It stands, and that' if won else 'That'} was your last attack."
    if harm and harm.state == "dying":
        return words + (" One more hit will do it!" if won else " You can fight no more.")
    return words


class Throw(Value, frozen=True):
    """Which die counts, and why."""

    faces: tuple[int, ...]
    net: int  # above 0 the best die counts, and below it the worst

    @property
    def rule(self) -> str:
        return "best" if self.net > 0 else "worst"

    @property
    def kept(self) -> int:
        return ladder.keep(self.faces, self.net)[0]

    @property
    def passed_over(self) -> int | None:
        """The die that would have counted if the faces went in the order of their numbers."""
        expected = (max if self.net > 0 else min)(self.faces)
        return None if expected == self.kept else expected

    @property
    def reading(self) -> str:
        return f"{self.kept} is {'even' if ladder.beats_the_odds(self.kept) else 'odd'}"

    def caption(self, room: int) -> str:
        if not self.net:
            return self.reading
        thrown, rule = ", ".join(map(str, self.faces)), self.rule.capitalize()
        whole = f"{rule} of {thrown}: {self.reading}"
        return whole if measure(whole) <= room else f"{rule} die: {self.reading}"


class Outcome(VisitPage, frozen=True):
    onward: Onward
    verdict: Verdict
    throw: Throw
    flavour: str
    gained: int

    def words(self) -> str:
        return self.flavour

    def verdicts(self, ctx: Context) -> tuple[Verdict, ...]:
        return (self.verdict,)

    def tale(self, ctx: Context) -> Tale:
        throw = self.throw
        why = f"The {throw.rule} die counts, and {throw.reading}" if throw.net else throw.reading
        return Tale(why, self.flavour, score=self.visit.score)

    def dice(self, faces: Sequence[Face]) -> Picture:
        return (layout.big_die(next(face for face in faces if face.kept)),)

    def draw(self, ctx: Context) -> Picture:
        roll = self.verdict.roll
        headline = "Success" if self.verdict.favours == "roller" else "Failure"
        gained = f"+{self.gained}" if self.gained else ""
        (number,) = layout.roll_line("", roll.number, unsaved=ctx.unsaved)
        caption = self.throw.caption(number.x - layout.GAP)
        return (
            *name_line(ctx, ctx.table.sheets[HERO]),
            Label(0, LINE, number.x - layout.GAP, caption),
            number,
            *self.dice(roll.faces),
            *layout.line(TOP, headline, gained, x=BESIDE, font=BOLD),
            *layout.paragraph(pages.FLAVOUR_Y, self.flavour, x=BESIDE),
        )

    def keys(self, ctx: Context) -> Keys:
        visit, throw = self.visit, self.throw
        if throw.passed_over and throw.rule not in visit.explained:
            visit = replace(visit, explained=(*visit.explained, throw.rule))
            return pages.going_on((Root(Ladder(visit, self.onward, throw)),))
        return pages.going_on((Later(partial(self.onward, visit)),))


class Ladder(VisitPage, frozen=True):
    """The order of the faces, shown the first time that it has picked a best die, or a worst."""

    onward: Onward
    throw: Throw

    @property
    def _title(self) -> str:
        return f"Why the {self.throw.kept}, and not the {self.throw.passed_over}?"

    def words(self) -> str:
        throw = self.throw
        order = "Even beats odd" if throw.net > 0 else "Odd is worse than even"
        return f"Your {throw.rule} die counts. {order}."

    def tale(self, ctx: Context) -> Tale:
        return Tale(self._title, self.words(), score=self.visit.score, faces=ladder.LADDER)

    def draw(self, ctx: Context) -> Picture:
        throw = self.throw
        dice = (
            Die(n * 21 + 2, TOP + 4, 19, face, solid=face == throw.kept)
            for n, face in enumerate(ladder.LADDER)
        )
        return (
            *layout.line(0, self._title),
            *layout.line(LINE, f"Your {throw.rule} die counts:"),
            *dice,
            *layout.line(TOP + 3 * LINE + 2, "← worse: odd", "even: better →"),
        )

    def keys(self, ctx: Context) -> Keys:
        return pages.going_on((Later(partial(self.onward, self.visit)),))
