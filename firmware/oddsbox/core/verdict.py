"""What a step of play came to. A game says it once; the panel, the page and History lay it out."""

from typing import Literal, Self

from msgspec import Struct

from oddsbox.core import cues
from oddsbox.core.summary import Summary
from oddsbox.values import replace

Favours = Literal["roller", "opposition", "neither"]
_FAVOURS: dict[bool | None, Favours] = {True: "roller", False: "opposition", None: "neither"}
_CUES = {
    "roller": cues.SUCCESS,
    "opposition": cues.FAILURE,
    "neither": cues.NEITHER,
    "critical": cues.CRITICAL,
    "disaster": cues.DISASTER,
    "death": cues.DEATH,
}


def favouring(success: bool | None) -> Favours:
    return _FAVOURS[success]


class Harm(Struct, frozen=True):
    victim: str
    wounds: int
    state: Literal["hurt", "dying", "dead"]


class Moment(Struct, frozen=True):
    """A result that the table should stop for. Each view makes a show of it."""

    kind: Literal["critical", "disaster", "death"]
    words: str  # "double 6", "Ayla dies"
    times: int = 1  # how many dice came up so

    @classmethod
    def death_of(cls, hero: str) -> Self:
        return cls("death", f"{hero} dies")


class Verdict(Struct, frozen=True, kw_only=True):
    """A step that falls on several targets has one for each, to be shown in turn."""

    roll: Summary  # the throw that began it: its dice, and the chance that was offered
    answers: tuple[Summary, ...] = ()  # the throws that it called for, such as a parry
    together: Summary | None = None  # all of those as one throw, where the first does not lead
    headline: str  # what happened and how much, to be set large: "hit 2", "parried"
    rung: str = ""  # how well the dice fell, where that is worth telling: "typical success"
    favours: Favours
    is_decided: bool = True  # not so where its chance is of winning, and the rival has yet to throw
    harm: Harm | None = None
    moment: Moment | None = None  # a game gives those of the dice; the box adds a hero's death
    subject: str  # the name of the sheet whose tracks belong beside it
    opponent: str = ""  # whom the roll was against
    caption: str = ""  # a few words on what was done
    remark: str = ""  # and on the dice
    working: tuple[str, ...] = ()  # how the dice led to the headline

    @classmethod
    def of(cls, roll: Summary, *answers: Summary) -> Self:
        """The verdict on a throw that means no more than its own outcome."""
        return cls(
            roll=roll,
            answers=answers,
            headline=roll.outcome,
            favours=favouring(roll.success),
            subject=roll.who,
            caption=roll.pool,
            remark=roll.effect,
        )

    @property
    def as_one(self) -> Self:
        """For a view that has one heading and one handful of dice."""
        if not self.together:
            return self
        return replace(self, roll=replace(self.together, remarks=self.working), answers=())

    @property
    def cue(self) -> cues.Cue:
        return _CUES[self.moment.kind if self.moment else self.favours]

    @property
    def summary(self) -> Summary:
        """The first throw, with what the whole step came to in place of its own outcome."""
        success = None if self.favours == "neither" else self.favours == "roller"
        return replace(self.roll, outcome=self.rung or self.headline, success=success)
