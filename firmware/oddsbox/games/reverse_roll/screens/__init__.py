"""Reverse Roll, as the shared screens see it."""

from oddsbox.core.game import AnyCommand
from oddsbox.core.summary import Preview
from oddsbox.core.table import Change
from oddsbox.core.text import percent
from oddsbox.games.reverse_roll.rules import odds
from oddsbox.games.reverse_roll.rules.commands import Declare
from oddsbox.games.reverse_roll.rules.sheet import ROLLED, Sheet
from oddsbox.games.reverse_roll.rules.table import Table
from oddsbox.games.reverse_roll.screens import play, questions, refereeing, upcoming
from oddsbox.games.reverse_roll.screens.actions import ActionList, reactions
from oddsbox.games.reverse_roll.screens.fixing import fix_item
from oddsbox.games.reverse_roll.screens.more import more, stats
from oddsbox.games.reverse_roll.screens.next_roll import (
    Conditions,
    Context,
    action_dial,
    answer_dial,
    declared,
    weapon_state,
)
from oddsbox.ui.controls import Item
from oddsbox.ui.menus.fights import start_or_end
from oddsbox.ui.moves import HOME, Do, Moves
from oddsbox.ui.offer_lists import item, items, telling
from oddsbox.ui.offers import Dial, Offer
from oddsbox.ui.screen import GameScreens, Screen

_HELP = """\
The light die must be the TN or under; its 0 is 10. Then the higher the roll, the better.
01 to 05 always fails.
A starred stat may flip its digits: the box does it.
Tap TN+ and TN- for conditions, and AP for the next stat or target.
Hold TN+: who acts.
Hold TN-: attack, aim, react, start a fight, and More."""


class Screens(GameScreens[Table, Sheet, Conditions]):
    help = _HELP

    def home(self) -> Screen[Context]:
        return play.Play()

    def preview(self, ctx: Context) -> Preview | None:
        if question := questions.asked(ctx):
            return questions.preview(ctx, *question)
        declaration = declared(ctx)
        return upcoming.preview(ctx.table, *declaration) if declaration else None

    def fix(self, ctx: Context) -> Item:
        return fix_item(ctx)

    def menu(self, ctx: Context) -> list[Item]:
        rest = items([*self.care_for_everyone(ctx), refereeing.task(ctx.table)], telling(HOME))
        return [item(start_or_end(ctx.table)), *rest]

    def care(self, ctx: Context, sheet: Sheet) -> list[Offer]:
        return refereeing.care(ctx, sheet)

    def care_for_everyone(self, ctx: Context) -> list[Offer]:
        return [Offer("Time passes", refereeing.time_passes(), "Everyone heals")]

    def actions(self, ctx: Context) -> list[Offer]:
        if question := questions.asked(ctx):
            return questions.answers(ctx, *question)
        if not (declaration := declared(ctx)):
            return []
        return [
            *stats(*declaration),
            *ActionList(ctx.table, *declaration).every(),
            *refereeing.last_blade(ctx.table),
            *reactions(ctx, declaration[1]),
            more(ctx.table, *declaration),
        ]

    def dials(self, ctx: Context) -> list[Dial]:
        if question := questions.asked(ctx):
            return [answer_dial(ctx, *question)]
        if not (declaration := declared(ctx)) or declaration[1].action not in ROLLED:
            return []
        return [action_dial(ctx, *declaration)]

    def after(self, ctx: Context, command: AnyCommand, change: Change) -> Moves:
        return play.after(ctx, command, change)

    def after_undo(self, ctx: Context, undone: Table) -> Moves:
        last, before = undone.last, ctx.table.last
        was_a_roll = last and last.throw.number > (before.throw.number if before else 0)
        if not (last and was_a_roll and ctx.table.in_play(who := last.throw.who)):
            return ()
        return (Do(Declare(who, last.intent)),)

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
