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
from oddsbox.ui.drawing.font import BOLD
from oddsbox.ui.drawing.layout import BESIDE, LINE, TOP
from oddsbox.ui.drawing.shapes import Die, Picture
from oddsbox.ui.lists import name_line
from oddsbox.ui.mode import Tale
from oddsbox.ui.screen import Later, Root
from oddsbox.values import replace


def blow_in_words(verdict: Verdict, after: Visit) -> str:
    won, harm = verdict.favours == "roller", verdict.harm
    if harm and harm.state == "dead":
        return f"{harm.victim} is finished!" if won else "Down you go."
    words = "You dodge it!" if won else "You miss."
    if harm:
        words = f"You {'deal' if won else 'take'} {counted(harm.wounds, 'wound')}."
    if not after.attacks_left:
        return f"{words} That was your last attack."
    if harm and harm.state == "dying":
        return words + (" One more hit will do it!" if won else " The next would kill!")
    return words


def _upset(verdict: Verdict) -> str:
    """Says which die beat which, where that is not the order of their numbers."""
    kept = next(face.value for face in verdict.roll.faces if face.kept)
    for other in (face.value for face in verdict.roll.faces):
        low, high = sorted((kept, other))
        if ladder.LADDER.index(low) > ladder.LADDER.index(high):
            return f"{low} beats {high}"
    return ""


class Outcome(VisitPage, frozen=True):
    onward: Onward
    verdict: Verdict
    flavour: str
    gained: int

    def words(self) -> str:
        return self.flavour

    def verdicts(self, ctx: Context) -> tuple[Verdict, ...]:
        return (self.verdict,)

    def tale(self, ctx: Context) -> Tale:
        return Tale(self.visit.adventure.title, self.flavour, score=self.visit.score)

    def dice(self, faces: Sequence[Face]) -> Picture:
        return (layout.big_die(next(face for face in faces if face.kept)),)

    def draw(self, ctx: Context) -> Picture:
        roll = self.verdict.roll
        thrown = " ".join(str(face.value) for face in roll.faces)
        won = self.verdict.favours == "roller"
        parity, headline = ("even", "Success") if won else ("odd", "Failure")
        gained = f"+{self.gained}" if self.gained else ""
        caption = f"{thrown}: {_upset(self.verdict) or parity}"
        return (
            *name_line(ctx, ctx.table.sheets[HERO]),
            *layout.roll_line(caption, roll.number, unsaved=ctx.unsaved),
            *self.dice(roll.faces),
            *layout.line(TOP, headline, gained, x=BESIDE, font=BOLD),
            *layout.paragraph(pages.FLAVOUR_Y, self.flavour, x=BESIDE),
        )

    def keys(self, ctx: Context) -> Keys:
        if _upset(self.verdict) and not self.visit.knows_the_ladder:
            visit = replace(self.visit, knows_the_ladder=True)
            return pages.going_on((Root(Ladder(visit, self.onward, _upset(self.verdict))),))
        return pages.going_on((Later(partial(self.onward, self.visit)),))


class Ladder(VisitPage, frozen=True):
    """The order of the faces, shown the first time that it has decided a roll."""

    onward: Onward
    upset: str

    def words(self) -> str:
        return "Any even face beats any odd one."

    def tale(self, ctx: Context) -> Tale:
        return Tale(
            f"Why {self.upset}", self.words(), score=self.visit.score, faces=tuple(ladder.LADDER)
        )

    def draw(self, ctx: Context) -> Picture:
        dice = (
            Die(n * 21 + 2, TOP + 4, 19, face, solid=ladder.beats_the_odds(face))
            for n, face in enumerate(ladder.LADDER)
        )
        return (
            *layout.line(0, f"Why {self.upset}:"),
            *layout.line(LINE, "any even beats any odd"),
            *dice,
            *layout.line(TOP + 3 * LINE + 2, "worst", "best"),
        )

    def keys(self, ctx: Context) -> Keys:
        return pages.going_on((Later(partial(self.onward, self.visit)),))
