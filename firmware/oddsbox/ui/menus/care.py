"""`Heal`, `Hurt` and `Revive`, for a game whose sheets have one track."""

from collections.abc import Callable
from functools import partial

from oddsbox.core import care
from oddsbox.core.table import Change, Sheet
from oddsbox.ui.lists import pick
from oddsbox.ui.moves import BACK, Do, Move, Moves, Say
from oddsbox.ui.screen import Context, Item


def care_items(ctx: Context, sheet: Sheet) -> list[Item]:
    if sheet.dead:
        return [revive_item(ctx, sheet)]
    (track,) = ctx.tracks(sheet)
    room = track.boxes - track.crossed

    def how_many(verb: str, command: Callable[..., Change], most: int, note: str = "") -> Move:
        def chosen(boxes: int) -> Moves:
            return Do(partial(command, ctx.game, who=sheet.id, boxes=boxes)), BACK

        title = f"{verb} {sheet.name}"
        return pick(title, range(1, most + 1), chosen, label=care.in_boxes, note=note)

    heal = how_many("Heal", care.heal, track.crossed) if track.crossed else Say("Nothing to heal")
    hurt = how_many("Hurt", care.hurt, room or 1, "" if room else "This will kill")
    return [Item("Heal", (heal,)), Item("Hurt", (hurt,))]


def revive_item(ctx: Context, sheet: Sheet) -> Item:
    return Item("Revive", (Do(partial(care.revive, ctx.game, who=sheet.id)),))
