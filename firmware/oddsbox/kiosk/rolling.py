"""The pages before a roll: the choice of approach, and the pool."""

from functools import partial

from oddsbox.core.summary import Preview
from oddsbox.core.table import Change
from oddsbox.core.text import counted, percent
from oddsbox.core.verdict import Verdict
from oddsbox.frames import WIDTH
from oddsbox.games.beat_the_odds.rules import commands, ladder
from oddsbox.games.beat_the_odds.rules.table import Intent, Table
from oddsbox.games.beat_the_odds.screens.next_roll import Context, preview
from oddsbox.kiosk import pages, story
from oddsbox.kiosk.outcome import Outcome, Throw, blow_in_words
from oddsbox.kiosk.pages import Onward, VisitPage
from oddsbox.kiosk.progress import Visit, chance, net_dice
from oddsbox.kiosk.story import FOE, HERO, Approach
from oddsbox.kiosk.tally import GOOD_CALL_POINTS, count_visitor, points
from oddsbox.ui.controls import Key, Keys
from oddsbox.ui.drawing import layout
from oddsbox.ui.drawing.font import wrap
from oddsbox.ui.drawing.layout import LINE, TOP
from oddsbox.ui.drawing.shapes import Die, Label, Picture
from oddsbox.ui.lists import name_line
from oddsbox.ui.mode import Option, Tale
from oddsbox.ui.moves import Do, Moves, Remember
from oddsbox.ui.screen import Root, Swap
from oddsbox.values import replace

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
            odds = f"×2 {option.chance}" if self.approaches[row].bold else option.chance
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

    def preview(self, ctx: Context, usual: Preview | None) -> Preview:
        pool = preview(ctx.table, ctx.table.sheets[HERO], self.intent)
        title = self.approach.label if self.approach else pool.title
        return replace(pool, title=title, note="  ".join(self._reasons(ctx.table)))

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
        table, intent, wanted = ctx.table, self.intent, self.wanted
        is_ready = self._is_ready(table)

        def adding(label: str, more: Intent) -> Key:
            return Key(label, (Swap(replace(self, intent=more)),))

        hint = pages.nudge("Press ROLL" if is_ready else self._prompt(table)[0])
        bonus = penalty = ap = roll = hint
        if intent.bonus < wanted.bonus:
            bonus = adding("+die", replace(intent, bonus=wanted.bonus))
        elif self.approach:
            bonus = Key("back", (Root(Choosing(self.visit, self.onward)),))
        if intent.penalty < wanted.penalty:
            penalty = adding("-die", replace(intent, penalty=1))
        if self._may_spend(table):
            ap = adding("AP", replace(intent, points=1))
        if is_ready:
            rolled = partial(self._rolled, net_dice(table, intent), self._good_call_points(table))
            roll = Key("ROLL", (Do(commands.Throw(HERO, intent), rolled),))
        return bonus, penalty, ap, roll

    def _good_call_points(self, table: Table) -> int:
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
            has_weapon = fight.bonus and intent.bonus == self.wanted.bonus
            weapon = [f"+{fight.bonus}"] if has_weapon else []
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
        has_room = len(wrap(reasons, WIDTH)) < 2
        if has_room and self._may_spend(ctx.table) and self._is_ready(ctx.table):
            reasons = f"{reasons}\n{_AP_HINT}".lstrip()
        what = name_line(ctx, ctx.table.sheets[FOE], TOP)
        if self.approach:
            what = layout.line(TOP, self.approach.label, "×2" if self.approach.bold else "")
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
        if intent.action == "defend":
            return "DEFEND!", f"{counted(left, 'attack')} left"
        rule = _LADDER if net_dice(table, intent) else "Even wins: 2, 4, 6"
        if intent.action == "attack":
            return f"ATTACK! {left} left" if left > 1 else "LAST ATTACK!", rule
        if good_call := self._good_call_points(table):
            return f"Good call! +{good_call}", rule
        return "Press ROLL", rule

    def _rolled(self, net: int, good_call: int, change: Change) -> Moves:
        (verdict,) = story.GAME.verdicts(change.results)
        won = verdict.favours == "roller"
        gained = points(verdict) if self.visit.scene else 0
        gained = gained * (self.approach.stakes if self.approach else 1) + good_call
        visit = self.visit.after_roll(self.approach, won=won, points=gained)
        flavour = self._flavour(verdict, visit)
        throw = Throw(tuple(face.value for face in verdict.roll.faces), net)
        outcome = Root(Outcome(visit, self.onward, verdict, throw, flavour, gained))
        # A visitor counts from the first roll, since a passing poke is not a visit.
        return (Remember(count_visitor), outcome) if visit.rolls == 1 else (outcome,)

    def _flavour(self, verdict: Verdict, after: Visit) -> str:
        told = self.approach or self.visit.scene
        if told is None:
            return blow_in_words(verdict, after)
        return told.success if verdict.favours == "roller" else told.failure
