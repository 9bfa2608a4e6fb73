"""Offers and fields as a page gets them, to make its buttons and forms from."""

from oddsbox.core.fields import Field, Group, Many
from oddsbox.core.game import Command
from oddsbox.core.table import AnyTable
from oddsbox.ui.offers import Amount, Choices, Form, Offer, Several
from oddsbox.values import replace
from oddsbox.web import shapes


def described(table: AnyTable, offers: list[Offer]) -> list[shapes.Offer]:
    return [_offer(table, offer) for offer in offers]


def _offer(table: AnyTable, offer: Offer) -> shapes.Offer:
    told = shapes.Offer(label=offer.label, note=offer.value or offer.note, confirm=offer.confirm)
    match does := offer.does:
        case Command():
            told["command"] = does
        case Choices():
            offers = described(table, does.offers())
            told["asks"] = shapes.Choices(
                type="choices", title=does.title, note=does.note, offers=offers
            )
        case Amount():
            told["asks"] = shapes.Amount(
                type="amount",
                title=does.title,
                note=does.note,
                command=does.command,
                key=does.key,
                values=list(does.values),
                unit=does.unit,
            )
        case Several():
            told["asks"] = shapes.Several(
                type="several",
                title=does.title,
                note=does.note,
                command=does.command,
                path=does.path,
                among=[(who, table.sheets[who].name) for who in does.among],
                chosen=does.chosen,
                verb=does.verb,
            )
        case Form():
            told["asks"] = shapes.Form(
                type="form",
                title=does.title,
                command=does.command,
                fields=list(map(labelled, does.fields)),
                defaults=does.defaults,
            )
    return told


def labelled(field: Field) -> Field:
    """With its label spelt out, and those of the fields within it."""
    if isinstance(field, Many):
        field = replace(field, each=labelled(field.each))
    elif isinstance(field, Group):
        field = replace(field, parts=tuple(map(labelled, field.parts)))
    return replace(field, label=field.title)
