"""The dice tray, as the shared screens see it."""

from oddsbox.core.game import AnyCommand
from oddsbox.core.summary import Preview
from oddsbox.core.table import Change
from oddsbox.core.turns import GiveTurn
from oddsbox.games.tray.rules.commands import Declare, Pass, StartFight, Throw, ThrowAtOdds
from oddsbox.games.tray.rules.named import INITIATIVE
from oddsbox.games.tray.rules.rolls import Roll
from oddsbox.games.tray.rules.sheet import Sheet
from oddsbox.games.tray.rules.table import Intent, Table
from oddsbox.games.tray.rules.throwing import picked_up
from oddsbox.games.tray.rules.verdicts import TITLE, action_words
from oddsbox.games.tray.screens import choosing, handful, named, next_roll, refereeing, results
from oddsbox.games.tray.screens.next_roll import Context, Hand
from oddsbox.ui.calculation import Calculation
from oddsbox.ui.controls import Item, Keys
from oddsbox.ui.drawing.shapes import Picture
from oddsbox.ui.moves import HOME, Do, Moves, Say, SetHand
from oddsbox.ui.offers import Dial, Offer
from oddsbox.ui.screen import GameScreens, PublicScreen, Screen
from oddsbox.values import replace

_DIALS = {"Bonus": "bonuses", "Add": "modifier"}
_HELP = """\
Tap AP for the next roll. Tap BONUS or PENALTY to help or hinder it.
Hold BONUS: who rolls, or which roll.
Hold PENALTY: another target, number or modifier for one throw.
With a handful, tap +die and -die for how many, and sides for the next kind of die.
Hold +die: a modifier.
Hold -die: a recent handful, many dice at once, or keep the highest or the lowest.
Coins count their heads."""


class Play(PublicScreen[Context], frozen=True):
    def draw(self, ctx: Context) -> Picture:
        roller = ctx.table.roller
        return named.draw(ctx, roller) if roller else handful.draw(ctx)

    def keys(self, ctx: Context) -> Keys:
        roller = ctx.table.roller
        return named.keys(ctx, roller) if roller else handful.keys(ctx)


class Screens(GameScreens[Table, Sheet, Hand]):
    help = _HELP
    start_fight = refereeing.START_FIGHT

    def home(self) -> Screen[Context]:
        return Play()

    def calculations(self, ctx: Context) -> tuple[Calculation, ...]:
        """The odds on show, and then those that the next tap of AP will show."""
        now = next_roll.declared(ctx)
        after = next_roll.plan_of(ctx.table, now and next_roll.following(ctx, now))
        return tuple(next_roll.calculation(plan) for plan in (next_roll.plan(ctx), after) if plan)

    def informed(self, ctx: Context, command: AnyCommand) -> AnyCommand:
        if not isinstance(command, Throw):
            return command
        odds = next_roll.odds_of(ctx, ctx.table.plan(command.intent))
        chance = odds.exact_chance if odds else None
        return command if chance is None else ThrowAtOdds(command.intent, chance)

    def preview(self, ctx: Context) -> Preview:
        table, intent, plan = ctx.table, next_roll.declared(ctx), next_roll.plan(ctx)
        odds, roller = next_roll.odds_of(ctx, plan), table.roller
        if roller and table.has_nobody_to_attack:
            return Preview(title=named.NO_ENEMY, note=named.idle_words(table), roller=roller.id)
        target = table.in_play(intent.target) if intent else None
        title, pool = TITLE, str(next_roll.handful(ctx))
        if roller:
            name = intent.roll if intent and roller.kind != "roll" else ""
            title = f"{roller.name} {action_words(name, target.name if target else None)}".strip()
            pool = plan.goal.with_dice(str(plan.expression)) if plan else ""
        notes = next_roll.outlook(plan, odds)
        if odds and odds.trials and odds.chance is not None:
            notes.insert(0, odds.percent(odds.chance))
        return Preview(
            title=title,
            pool=pool,
            sides=tuple(face.sides for face in picked_up(plan.expression)) if plan else (),
            chance=odds.exact_chance if odds else None,
            roller=roller.id if roller else None,
            opponents=(target.id,) if target else (),
            note=" · ".join(filter(None, notes)),
        )

    def fix(self, ctx: Context) -> Item | None:
        return refereeing.fix(ctx.table) if ctx.table.people else None

    def menu(self, ctx: Context) -> list[Item]:
        return refereeing.menu(ctx) if ctx.table.people else []

    def care(self, ctx: Context, sheet: Sheet) -> list[Offer]:
        return refereeing.care(sheet)

    def care_for_everyone(self, ctx: Context) -> list[Offer]:
        return refereeing.dealing(ctx)

    def facts(self, ctx: Context, sheet: Sheet) -> list[str]:
        score = dict(ctx.table.fight.scores).get(sheet.id) if ctx.table.fight else None
        place = [] if score is None else [f"{INITIATIVE} {score}"]
        return ["Down", *place] if sheet.is_down else place

    def actions(self, ctx: Context) -> list[Offer]:
        table, now = ctx.table, next_roll.declared(ctx)
        if not now:
            return choosing.passing(table)
        others = [*choosing.other_rolls(table, now), *choosing.other_targets(table, now)]
        return [*others, *choosing.passing(table)]

    def dials(self, ctx: Context) -> list[Dial]:
        now = next_roll.declared(ctx)
        return [next_roll.dial(ctx.table, now, *each) for each in _DIALS.items()] if now else []

    def after(self, ctx: Context, command: AnyCommand, change: Change) -> Moves:
        if change.rolls:
            is_attack = isinstance(first := change.rolls[0], Roll) and first.action == "attack"
            return (results.Attack if is_attack else results.Result).after(change)
        match command, ctx.hand:
            case Declare(who, roll), Intent() as held if (who, roll) == (held.who, held.roll):
                return SetHand(replace(held, needs=None)), HOME  # which was for the other target
            case Declare() | GiveTurn(), _:
                return SetHand(), HOME
            case Pass() | StartFight(), _:
                return SetHand(), HOME, Say(change.text)
        return ()

    def after_undo(self, ctx: Context, undone: Table) -> Moves:
        if not ctx.campaign.undone[-1].label.startswith("roll #"):
            return ()
        if not (undone.roller and (last := undone.last)):
            return (SetHand(undone.handful),)
        roller = ctx.table.in_play(last.who)
        if not (roller and (again := roller.roll(last.roll or roller.name))):
            return ()
        target = ctx.table.aimed(roller, again, last.target).target
        return Do(Declare(roller.id, again.name, target)), SetHand(replace(last, roll=again.name))
