"""The changes that a form can ask for, each made by the command that the buttons use."""

import zlib
from contextlib import suppress
from typing import Annotated

from msgspec import Meta, Struct, ValidationError

from oddsbox.core import party
from oddsbox.core.fields import Field, values_in
from oddsbox.core.game import AnyCommand
from oddsbox.core.table import AnyTable, Change, Kind, Renamed, Sheet
from oddsbox.errors import BadInput
from oddsbox.games.registry import GAMES
from oddsbox.history import patch
from oddsbox.history.ledger import Campaign, Ledger
from oddsbox.tablefile import forms
from oddsbox.tablefile.questions import Question
from oddsbox.tablefile.renaming import renamed_entries
from oddsbox.values import Values
from oddsbox.web.api import casual_dice, find

_RECENT_STEPS = 50  # as far back as the loop looks for a sheet's arrival


class _Typed(Struct, kw_only=True):
    table: str
    values: Values
    base: Values | None = None


class _TypedSheet(_Typed, kw_only=True):
    renamed: list[Renamed] | None = None  # if it is not said, the box may have to ask
    answers: dict[str, str] = {}


class Add(_TypedSheet, tag="add", kw_only=True):
    kind: Kind
    id: Annotated[str, Meta(pattern=r"\A[0-9a-z]{0,40}\Z")] = ""


class Edit(_TypedSheet, tag="edit", kw_only=True):
    who: int


class House(_Typed, tag="house", kw_only=True):
    pass


class Retire(Struct, tag="retire"):
    table: str
    who: int
    retired: bool


Asked = Add | Edit | House | Retire


def carry_out(ledger: Ledger, asked: Asked) -> Change:
    """Raises `Clash` or `Unanswered` where only the editor can say what is meant."""
    table = find(ledger, asked.table)
    match asked:
        case Add():
            return _add(ledger.campaigns[table.id], asked)
        case Edit():
            return _edit(table, asked)
        case House():
            return _edit_house(table, asked)
        case Retire(_, who, retired):
            return _run(table, party.Retire(who, retired))


def editable(table: AnyTable, kind: Kind) -> tuple[Field, ...]:
    return GAMES[table.game].editable(kind)


def _run(table: AnyTable, command: AnyCommand) -> Change:
    return command.run(GAMES[table.game], table, casual_dice())


def _add(campaign: Campaign, asked: Add) -> Change:
    table = campaign.table
    if made := next(
        (sheet for sheet in table.every_sheet if asked.id and sheet.uid == asked.id), None
    ):
        return _add_again(campaign, made, asked)
    return _run(table, party.Add(asked.kind, asked.values, asked.id))


def _add_again(campaign: Campaign, sheet: Sheet, asked: Add) -> Change:
    """It changes only what differs from the first time, so whatever has happened since stands."""
    table, game = campaign.table, GAMES[campaign.table.game]
    if sheet.kind != asked.kind:
        raise BadInput(f"That id is {sheet.name}'s, a {game.kinds[sheet.kind]}; choose another")
    fields, starting = editable(table, sheet.kind), game.starting_values(sheet.kind)
    wounds = {field.key for field in game.fields(sheet.kind) if not field.is_editable}
    typed = {
        key: starting.get(key) if value is None else value
        for key, value in forms.by_key(game.fields(sheet.kind), asked.values).items()
        if key not in wounds
    }
    base = asked.base
    if base is None and (first := _as_added(campaign, sheet.id)):
        base = values_in(fields, first)
    return _set(table, sheet, forms.edits_of(sheet, fields, base, typed), asked)


def _as_added(campaign: Campaign, who: int) -> Sheet | None:
    table = campaign.table
    with suppress(zlib.error, ValidationError):
        for step in reversed(campaign.done[-_RECENT_STEPS:]):
            earlier = patch.apply(table, step.patches, backward=True)
            if who not in earlier.sheets:
                return table.sheet(who)
            table = earlier
    return None


def _edit(table: AnyTable, asked: Edit) -> Change:
    sheet, values = table.sheet(asked.who), asked.values
    if asked.base is not None:
        values = forms.edits_of(sheet, editable(table, sheet.kind), asked.base, values)
    return _set(table, sheet, values, asked)


def _set(table: AnyTable, sheet: Sheet, values: Values, asked: _TypedSheet) -> Change:
    return _run(table, party.Edit(sheet.id, values, tuple(_renamed(table, sheet, values, asked))))


def _renamed(table: AnyTable, sheet: Sheet, values: Values, asked: _TypedSheet) -> list[Renamed]:
    fields = editable(table, sheet.kind)
    after = party.with_typed(sheet, fields, values)
    if asked.renamed is not None:
        return list(forms.renames_made(fields, sheet, after, asked.renamed))
    try:
        return list(renamed_entries(table.id, sheet, after, asked.answers))
    except Question as question:
        raise forms.Unanswered(question) from None


def _edit_house(table: AnyTable, asked: House) -> Change:
    game, values = GAMES[table.game], asked.values
    if table.house is not None and asked.base is not None:
        values = forms.edits_of(table.house, game.house_fields, asked.base, values)
    return _run(table, party.EditHouse(values))
