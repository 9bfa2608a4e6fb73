"""The referee's commands to hurt, heal and revive."""

from oddsbox.core.dice import Dice
from oddsbox.core.events import note
from oddsbox.core.game import AnyGame
from oddsbox.core.table import AnyTable, Change, Sheet
from oddsbox.core.text import counted
from oddsbox.values import Values, replace


def hurt(game: AnyGame, table: AnyTable, _: Dice, *, who: int, boxes: int) -> Change:
    sheet = game.with_injuries(table, table.sheets[who], boxes)
    what = "dies" if sheet.dead else f"takes {in_boxes(boxes)}"
    return by_referee(table, sheet, "hurt", what, game.condition(table, sheet))


def heal(game: AnyGame, table: AnyTable, _: Dice, *, who: int, boxes: int) -> Change:
    sheet = game.with_injuries(table, table.sheets[who], -boxes)
    what = f"heals {in_boxes(boxes)}"
    return by_referee(table, sheet, "heal", what, game.condition(table, sheet))


def revive(game: AnyGame, table: AnyTable, _: Dice, *, who: int) -> Change:
    """Back to life, with the tracks as they were."""
    sheet = replace(table.sheets[who], dead=False)
    return by_referee(table, sheet, "revive", "is revived", game.condition(table, sheet))


def by_referee(table: AnyTable, sheet: Sheet, kind: str, what: str, condition: Values) -> Change:
    """The change that puts in a sheet whose health the referee has decided."""
    event = note(kind, f"{sheet.name} {what}", who=sheet.name, **condition, dead=sheet.dead)
    return Change(table.put(sheet).without_fix_for(sheet.id), (event,), f"{kind} {sheet.name}")


def in_boxes(count: int) -> str:
    return counted(count, "box", "boxes")
