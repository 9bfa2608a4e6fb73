"""Reverse Roll, as the shared screens see it."""

from functools import partial

from oddsbox.core.party import choose_roller
from oddsbox.core.summary import Preview
from oddsbox.core.text import percent
from oddsbox.games.reverse_roll.rules import odds, words
from oddsbox.games.reverse_roll.rules.sheet import ROLLED, Sheet
from oddsbox.games.reverse_roll.rules.table import Table
from oddsbox.games.reverse_roll.screens import choosing, questions, refereeing, upcoming
from oddsbox.games.reverse_roll.screens.fixing import fix_item
from oddsbox.games.reverse_roll.screens.play import Play
from oddsbox.games.reverse_roll.screens.staging import Context, Plan, declared, weapon_state
from oddsbox.ui.lists import show
from oddsbox.ui.menus.fights import leave_to_turns, start_or_end
from oddsbox.ui.moves import Do, Moves
from oddsbox.ui.screen import GameScreens, Item, Menu, Screen

_HELP = """\
The light die must be the TN or under; its 0 is 10. Then the higher the roll, the better.
01 to 05 always fails.
A starred stat may flip its digits: the box does it.
Tap TN+ and TN- for conditions, and AP for the next stat or target.
Hold TN+: who acts.
Hold TN-: attack, aim, react, start a fight, and More."""


class Screens(GameScreens[Table, Sheet, Plan]):
    help = _HELP

    def home(self) -> Screen[Context]:
        return Play()

    def preview(self, ctx: Context) -> Preview | None:
        table = ctx.table
        question = questions.asked(ctx)
        declaration = question or declared(ctx)
        if declaration is None or declaration[1].action not in ROLLED:
            return None
        actor, intent = declaration
        doing = words.action_words(
            intent.action, ", ".join(table.sheets[t].name for t in intent.targets)
        )
        if question:
            if not table.blow and table.ruling and table.ruling.throw:
                return None
            doing = "may parry" if table.blow else "may test Luck to live"
        return Preview(
            title=f"{actor.name} {doing}",
            pool=words.pool(intent.tested, actor.terms(intent).tn),
            sides=(10, 10),
            chance=upcoming.chance(table, actor, intent),
        )

    def fix(self, ctx: Context) -> Item:
        return fix_item(ctx)

    def menu(self, ctx: Context) -> list[Item]:
        time = Item("Time passes", (show(refereeing.time_passes),), "Everyone heals")
        return [start_or_end(ctx.table), time, refereeing.task(ctx)]

    def care(self, ctx: Context, sheet: Sheet) -> list[Item]:
        return refereeing.care(ctx, sheet)

    def who(self, ctx: Context) -> Menu:
        return choosing.who(ctx)

    def actions(self, ctx: Context) -> Menu:
        return choosing.fight(ctx)

    def question(self, ctx: Context) -> Menu | None:
        return Play().menu(ctx) if questions.asked(ctx) else None

    def after_undo(self, ctx: Context, undone: Table) -> Moves:
        last, before = undone.last, ctx.table.last
        was_a_roll = last and last.throw.number > (before.throw.number if before else 0)
        if not (last and was_a_roll and ctx.table.in_play(who := last.throw.who)):
            return ()
        staged = ctx.stage(Plan(who=who, intent=last.intent))
        is_reaction = last.intent.cost == "reaction"
        return (staged,) if is_reaction else (Do(partial(choose_roller, who=who)), staged)

    def after_redo(self, ctx: Context) -> Moves:
        return leave_to_turns(ctx.table)

    def opponent(self, ctx: Context) -> Sheet | None:
        table = ctx.table
        if not (declaration := declared(ctx)):
            return None
        actor, intent = declaration
        targets = (*intent.targets, *(actor.last_intent or intent).targets)
        return next(filter(None, map(table.in_play, targets)), None)

    def facts(self, ctx: Context, sheet: Sheet) -> list[str]:
        table = ctx.table
        left = ", ".join(f"{t.boxes - t.crossed}/{t.boxes} {t.label}" for t in ctx.tracks(sheet))
        lines = [f"Left: {left}"]
        if sheet.hours:
            lines.append(f"Hours toward a day: {sheet.hours}")
        if sheet.av:
            lines.append(f"Armour holds: {percent(odds.armour(sheet.av))}")
        states = ((weapon.name, weapon_state(sheet, weapon.name)) for weapon in sheet.weapons)
        lines += (f"{name}: {state}" for name, state in states if state)
        if target := table.in_play(sheet.aimed):
            lines.append(f"Aiming at {target.name}")
        return lines if table.may_react(sheet) else [*lines, "Owes an action"]
