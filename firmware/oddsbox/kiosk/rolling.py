"""The pages around one roll: the choice, the pool, the outcome, and why that die was kept."""

from collections.abc import Callable
from functools import partial

from oddsbox.core.summary import Preview
from oddsbox.core.table import Change
from oddsbox.core.text import counted, percent
from oddsbox.core.verdict import Verdict
from oddsbox.frames import WIDTH
from oddsbox.games.beat_the_odds.rules import commands, ladder
from oddsbox.games.beat_the_odds.rules.table import Intent, Table
from oddsbox.games.beat_the_odds.screens.staging import Context, Plan
from oddsbox.kiosk import pages, story
from oddsbox.kiosk.pages import VisitPage
from oddsbox.kiosk.progress import Visit, chance, net_dice
from oddsbox.kiosk.story import FOE, HERO, Approach
from oddsbox.kiosk.tally import GOOD_CALL_POINTS, count_visitor, points
from oddsbox.ui.drawing import layout
from oddsbox.ui.drawing.font import BOLD, wrap
from oddsbox.ui.drawing.layout import BESIDE, LINE, TOP
from oddsbox.ui.drawing.shapes import Die, Label, Picture
from oddsbox.ui.lists import name_line
from oddsbox.ui.mode import Option, Tale
from oddsbox.ui.moves import Do, Moves, Remember
from oddsbox.ui.screen import Key, Keys, Later, Root, Swap
from oddsbox.values import replace

Onward = Callable[[Visit, Context], Moves]  # gives the page that follows a roll

_LETTERS = "AB"
_LADDER = " ".join(map(str, ladder.LADDER)) + " best"
_AP_HINT = "Tap AP: one more die"


class Choosing(VisitPage, frozen=True):
    """A scene, and its two approaches with their odds."""

    onward: Onward

    def words(self) -> str:
        assert self.visit.scene
        return self.visit.scene.text

    @property
    def approaches(self) -> tuple[Approach, ...]:
        assert self.visit.scene
        return self.visit.scene.approach

    def tale(self, ctx: Context) -> Tale:
        options = tuple(
            Option(
                approach.label,
                percent(chance(ctx.table, self.visit.intent_for(approach))),
                (*self.visit.reasons(approach), *(["double points"] if approach.bold else [])),
            )
            for approach in self.approaches
        )
        return Tale(self.visit.adventure.title, self.words(), options, score=self.visit.score)

    def draw(self, ctx: Context) -> Picture:
        shapes = (
            *pages.heading(ctx, "Which way?", self.visit.score),
            *layout.paragraph(TOP, self.words(), bottom=pages.STORY_BOTTOM),
        )
        for row, option in enumerate(self.tale(ctx).options):
            y, x = pages.STORY_BOTTOM + row * LINE, WIDTH - pages.ODDS_WIDTH
            odds = f"{'×2 ' * self.approaches[row].bold}{option.chance}"
            shapes += (
                Label(0, y, x, f"{_LETTERS[row]} {option.label}", lit=6),
                Label(x, y, pages.ODDS_WIDTH, odds, align="right"),
            )
        return shapes

    def keys(self, ctx: Context) -> Keys:
        def choosing(letter: str, approach: Approach) -> Key:
            intent = self.visit.intent_for(approach)
            return Key(
                letter, (Root(Challenge(self.visit, self.onward, intent, intent, approach)),)
            )

        first, second = map(choosing, _LETTERS, self.approaches)
        other = pages.nudge("Choose A or B, on the left")
        return first, second, other, other


class Challenge(VisitPage, frozen=True):
    """A roll to make. Until `intent` has the `wanted` dice, the visitor is asked to add them."""

    onward: Onward
    wanted: Intent
    intent: Intent
    approach: Approach | None = None

    def words(self) -> str:
        return self.visit.scene.text if self.visit.scene and not self.approach else ""

    def preview(self, ctx: Context) -> Preview | None:
        pool = ctx.screens.preview(replace(ctx, staged=Plan(self.intent, HERO)))
        note = "  ".join(self._reasons(ctx.table))
        return pool and replace(
            pool, title=self.approach.label if self.approach else pool.title, note=note
        )

    def tale(self, ctx: Context) -> Tale:
        scene = self.visit.scene
        text = scene.text if scene else f"{counted(self.visit.attacks_left, 'attack')} left"
        return Tale(self.visit.adventure.title, text, score=self.visit.score)

    def draw(self, ctx: Context) -> Picture:
        net = net_dice(ctx.table, self.intent)
        odds = f"{ladder.describe(net).capitalize()}: {percent(chance(ctx.table, self.intent))}"
        count, y = ladder.size(net), pages.STORY_BOTTOM
        side = max(3, min(13, (pages.PROMPT_X - 2) // count - 1))
        dice = (Die(n * (side + 1), y + 2, side, None, net > 0) for n in range(count))
        do, why = self._prompt(ctx.table)
        return (
            *pages.heading(ctx, odds, self.visit.score),
            *self._setting(ctx),
            *dice,
            layout.banner(y, do, pages.PROMPT_X),
            Label(pages.PROMPT_X, y + LINE, WIDTH - pages.PROMPT_X, why, align="centre"),
        )

    def keys(self, ctx: Context) -> Keys:
        intent, wanted = self.intent, self.wanted
        wrong = pages.nudge(
            "Press ROLL" if self._is_ready(ctx.table) else self._prompt(ctx.table)[0]
        )

        def adding(label: str, more: Intent) -> Key:
            return Key(label, (Swap(replace(self, intent=more)),))

        first = Key("back", (Root(Choosing(self.visit, self.onward)),)) if self.approach else wrong
        rolled = partial(self._rolled, self._praise(ctx.table))
        roll = Do(partial(commands.roll, who=HERO, intent=intent), rolled)
        return (
            adding("+die", replace(intent, bonus=wanted.bonus))
            if intent.bonus < wanted.bonus
            else first,
            adding("-die", replace(intent, penalty=1))
            if intent.penalty < wanted.penalty
            else wrong,
            adding("AP", replace(intent, points=1)) if self._may_spend(ctx.table) else wrong,
            Key("ROLL", (roll,)) if self._is_ready(ctx.table) else wrong,
        )

    def _praise(self, table: Table) -> int:
        is_good = self.approach and self.visit.is_good_call(table, self.approach)
        return GOOD_CALL_POINTS if is_good else 0

    def _may_spend(self, table: Table) -> bool:
        is_scripted = self.visit.scene and not (self.approach or self.wanted.points)
        return not is_scripted and self.intent.points < table.sheets[HERO].action_points

    def _is_ready(self, table: Table) -> bool:
        owes_a_point = self.wanted.points and self._may_spend(table)
        return replace(self.intent, points=self.wanted.points) == self.wanted and not owes_a_point

    def _reasons(self, table: Table) -> list[str]:
        """Why the pool is as it is: one for each thing that gives dice, or takes them."""
        visit, intent = self.visit, self.intent
        fight, pool = visit.adventure.fight, table.pool(table.sheets[HERO], intent)
        reasons = visit.reasons(self.approach) if self.approach else []
        if intent.action == "attack":
            weapon = (
                [f"+{fight.bonus}"] if fight.bonus and intent.bonus == self.wanted.bonus else []
            )
            reasons = weapon + visit.reasons(fight)
        others = {
            "+its wounds": pool.attacker_injury_dice,
            "-wounds": pool.injury_dice,
            "+AP": intent.points,
        }
        return reasons + [reason for reason, dice in others.items() if dice]

    def _setting(self, ctx: Context) -> Picture:
        if self.words():
            return layout.paragraph(TOP, self.words(), bottom=pages.STORY_BOTTOM)
        reasons = " ".join(self._reasons(ctx.table))
        if (
            self._may_spend(ctx.table)
            and self._is_ready(ctx.table)
            and len(wrap(reasons, WIDTH)) < 2
        ):
            reasons = f"{reasons}\n{_AP_HINT}".lstrip()
        what = name_line(ctx, ctx.table.sheets[FOE], TOP)
        if self.approach:
            what = layout.line(TOP, self.approach.label, "×2" * self.approach.bold)
        return *what, *layout.paragraph(TOP + LINE, reasons, bottom=pages.STORY_BOTTOM)

    def _prompt(self, table: Table) -> tuple[str, str]:
        """What to do next, and why."""
        visit, intent, wanted = self.visit, self.intent, self.wanted
        if intent.bonus < wanted.bonus:
            return "Bonus! Tap +die", (visit.scene or visit.adventure.fight).bonus
        if visit.scene and intent.penalty < wanted.penalty:
            return "Trouble! Tap -die", visit.scene.penalty
        if not self._is_ready(table):
            return "All out! Tap AP", "your action point"
        left = visit.attacks_left
        doing = {
            "act": f"Good call! +{praise}" if (praise := self._praise(table)) else "Press ROLL",
            "attack": f"ATTACK! {left} left" if left > 1 else "LAST ATTACK!",
            "defend": "DEFEND!",
        }
        if intent.action == "defend":
            return doing["defend"], f"{counted(left, 'attack')} left"
        return doing[intent.action], _LADDER if net_dice(table, intent) else "Even wins: 2, 4, 6"

    def _rolled(self, praise: int, change: Change) -> Moves:
        (verdict,) = story.GAME.verdicts(change.results)
        won, told = verdict.favours == "roller", self.approach or self.visit.scene
        gained = points(verdict) if self.visit.scene else 0
        gained = gained * (self.approach.stakes if self.approach else 1) + praise
        visit = self.visit.after_roll(self.approach, won=won, points=gained)
        flavour = (told.success if won else told.failure) if told else _blow(verdict, visit)
        outcome = Root(Outcome(visit, self.onward, verdict, flavour, gained))
        # A visitor counts from the first roll, since a passing poke is not a visit.
        return (Remember(count_visitor), outcome) if visit.rolls == 1 else (outcome,)


def _blow(verdict: Verdict, after: Visit) -> str:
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

    def draw(self, ctx: Context) -> Picture:
        roll = self.verdict.roll
        thrown = " ".join(str(face.value) for face in roll.faces)
        parity, verdict = (
            ("even", "Success") if self.verdict.favours == "roller" else ("odd", "Failure")
        )
        caption = f"{thrown}: {_upset(self.verdict) or parity}"
        return (
            *name_line(ctx, ctx.table.sheets[HERO]),
            *layout.roll_line(caption, roll.number, unsaved=ctx.unsaved),
            layout.big_die(next(face for face in roll.faces if face.kept)),
            *layout.line(
                TOP, verdict, f"+{self.gained}" if self.gained else "", x=BESIDE, font=BOLD
            ),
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
