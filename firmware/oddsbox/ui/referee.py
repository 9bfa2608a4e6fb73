"""What the referee's screen offers: for the next roll, for the foes, and for each sheet."""

from oddsbox.core import foes, names
from oddsbox.core.fields import Text
from oddsbox.core.foes import COUNT, LARGEST_GROUP, CopyFoe, NewFoes
from oddsbox.core.party import series_of
from oddsbox.core.summary import Preview
from oddsbox.core.table import LONGEST_NAME, Sheet
from oddsbox.core.turns import FightingTable, GiveTurn
from oddsbox.ui.menus.care import care, on_or_off_stage
from oddsbox.ui.menus.fights import start_or_end
from oddsbox.ui.menus.foes import clear_the_fallen, ready_foes
from oddsbox.ui.offers import Amount, Choices, Form, Offer
from oddsbox.ui.screen import Context
from oddsbox.values import Values


def for_play(ctx: Context, awaited: Preview | None) -> list[Offer]:
    table, actions = ctx.table, ctx.screens.actions(ctx)
    if awaited and awaited.is_question:
        return actions
    offers = []
    if actions and (roller := table.roller):
        offers.append(Offer("Action and target", Choices(roller.name, lambda: actions)))
    if isinstance(table, FightingTable) and table.people:
        offers.append(start_or_end(table, ctx.screens.start_fight))
    return offers


def for_foes(ctx: Context) -> list[Offer]:
    if not ctx.game.has_foes:
        return []
    adding = [*ready_foes(ctx.table), Offer("New foe", _new_foe(ctx))]
    if groups := [_group_of(model) for model in foes.kinds(ctx.table)]:
        preparing = Choices("Prepare a group", lambda: groups, "For a new kind, use New foe")
        adding.append(Offer("Prepare a group", preparing, "To wait off stage"))
    return [Offer("Add foe", Choices("Add foe", lambda: adding)), *clear_the_fallen(ctx.table)]


def for_sheet(ctx: Context, sheet: Sheet, awaited: Preview | None) -> list[Offer]:
    may_act = sheet.in_play and not (awaited and awaited.is_question)
    acts = [Offer("Acts", GiveTurn(sheet.id))] if may_act else []
    if sheet.kind == "roll":
        return acts
    moving, caring = on_or_off_stage(sheet), care(ctx, sheet)
    return [moving, *caring] if sheet.offstage else [*acts, *caring, moving]


def _new_foe(ctx: Context) -> Form:
    name = Text(key="name", required=True, longest=LONGEST_NAME, suggestions=names.CREATURES)
    waits = (field for field in ctx.game.fields("creature") if field.key == "offstage")
    asked = ctx.game.foe_questions(ctx.table) | {COUNT: 1}
    usual: Values = {field.key: answer for field, answer in asked.items()}
    return Form("New foe", NewFoes({}), (name, *asked, *waits), usual)


def _group_of(model: Sheet) -> Offer:
    kind, counts = series_of(model.name), range(1, LARGEST_GROUP + 1)
    copies = CopyFoe(model.id, offstage=True)
    return Offer(kind, Amount(kind, copies, "count", counts, ("foe", "foes"), "How many?"))
