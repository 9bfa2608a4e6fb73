"""What the referee can do about one sheet's health, or everyone's."""

from oddsbox.core.care import Heal, HealEveryone, Hurt, Revive, crossed, in_boxes, patients
from oddsbox.core.commands import accepted
from oddsbox.core.party import SetOffstage
from oddsbox.core.table import Sheet
from oddsbox.ui.offers import Amount, Choices, Offer
from oddsbox.ui.screen import Context

_BOXES = ("box", "boxes")


def care(ctx: Context, sheet: Sheet) -> list[Offer]:
    if sheet.dead:
        return [Offer("Revive", Revive(sheet.id))]
    return [*_injuries(ctx, sheet), *ctx.screens.care(ctx, sheet)]


def care_for_everyone(ctx: Context) -> list[Offer]:
    return [*ctx.screens.care_for_everyone(ctx), *_heal_everyone(ctx)]


def on_or_off_stage(sheet: Sheet) -> Offer:
    label = "Bring on stage" if sheet.offstage else "Send off stage"
    return Offer(label, SetOffstage(sheet.id, not sheet.offstage))


def _heal_everyone(ctx: Context) -> list[Offer]:
    heal = accepted(ctx.game).get(HealEveryone.__struct_config__.tag)
    if not (heal and issubclass(heal, HealEveryone)):
        return []
    wounds = (crossed(ctx.game.wound_tracks(ctx.table, sheet)) for sheet in patients(ctx.table))
    if not (most := max(wounds, default=0)):
        return [Offer("Heal everyone", None, "Nothing to heal")]

    def amounts() -> list[Offer]:
        return [Offer("Fully", heal()), *(Offer(in_boxes(n), heal(n)) for n in range(1, most + 1))]

    return [Offer("Heal everyone", Choices("Heal everyone", amounts, "Every living character"))]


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
