"""Offers and fields as plain values, from which a page makes its buttons and forms."""

import msgspec
from msgspec.structs import asdict

from oddsbox.core.fields import Field, Group, Many
from oddsbox.core.game import Command
from oddsbox.core.table import AnyTable
from oddsbox.ui.offers import Amount, Choices, Form, Offer, Several
from oddsbox.values import Values


def described(table: AnyTable, offers: list[Offer]) -> list[Values]:
    """Each has its `command`, or what it `asks` first, or neither if it cannot be done."""
    return [
        {"label": offer.label, "note": offer.value or offer.note, "confirm": offer.confirm}
        | _does(table, offer)
        for offer in offers
    ]


def _does(table: AnyTable, offer: Offer) -> Values:
    asks: Values
    match does := offer.does:
        case None:
            return {}
        case Command():
            return {"command": does}
        case Choices():
            asks = {
                "title": does.title,
                "note": does.note,
                "offers": described(table, does.offers()),
            }
        case Amount():
            asks = asdict(does) | {"values": list(does.values)}
        case Several():
            asks = asdict(does) | {"among": [(who, table.sheets[who].name) for who in does.among]}
        case Form():
            asks = asdict(does) | {"fields": list(map(field_described, does.fields))}
    return {"asks": asks | {"type": type(does).__name__.lower()}}


def field_described(field: Field) -> Values:
    plain: Values = msgspec.to_builtins(field) | {"title": field.title}
    if isinstance(field, Many):
        plain["each"] = field_described(field.each)
    elif isinstance(field, Group):
        plain["parts"] = [field_described(part) for part in field.parts]
    return plain
