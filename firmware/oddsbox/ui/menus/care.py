"""What the referee can do about one sheet."""

from oddsbox.core.care import Heal, Hurt, Revive
from oddsbox.core.party import SetOffstage
from oddsbox.core.table import Sheet
from oddsbox.ui.offers import Amount, Offer
from oddsbox.ui.screen import Context

_BOXES = ("box", "boxes")


def care(ctx: Context, sheet: Sheet) -> list[Offer]:
    if sheet.dead:
        return [Offer("Revive", Revive(sheet.id))]
    return [*_injuries(ctx, sheet), *ctx.screens.care(ctx, sheet)]


def on_or_off_stage(sheet: Sheet) -> Offer:
    label = "Bring on stage" if sheet.offstage else "Send off stage"
    return Offer(label, SetOffstage(sheet.id, not sheet.offstage))


def _injuries(ctx: Context, sheet: Sheet) -> list[Offer]:
    if not (ctx.game.has_injuries and (tracks := ctx.tracks(sheet))):
        return []
    crossed, room = tracks[0].crossed, tracks[0].boxes - tracks[0].crossed
    heal = Amount(f"Heal {sheet.name}", Heal(sheet.id, 1), "boxes", range(1, crossed + 1), _BOXES)
    warning, most = ("", room) if room else ("This will kill", 1)
    hurt = Amount(
        f"Hurt {sheet.name}", Hurt(sheet.id, 1), "boxes", range(1, most + 1), _BOXES, warning
    )
    return [
        Offer("Heal", heal) if crossed else Offer("Heal", None, "Nothing to heal"),
        Offer("Hurt", hurt),
    ]
