"""`Add foe`: a fresh copy of any kind, those who wait off stage, or new ones."""

from collections.abc import Callable

from oddsbox.core import foes, names, party
from oddsbox.core.foes import LARGEST_GROUP, BringOn, ClearFallen, CopyFoe, NewFoes
from oddsbox.core.game import AnyCommand
from oddsbox.core.party import SetOffstage, series_of
from oddsbox.core.table import AnyTable, Change, Sheet
from oddsbox.ui.controls import Item, Menu
from oddsbox.ui.lists import pick, show
from oddsbox.ui.menus.editor import words
from oddsbox.ui.moves import BACK, Back, Do, Moves, done
from oddsbox.ui.offer_lists import items
from oddsbox.ui.offers import Offer
from oddsbox.ui.screen import Context
from oddsbox.ui.speller import spell_it
from oddsbox.values import Values

_NAMES_A_LIST = 5  # so that each is within two steps of the first


def ready_foes(table: AnyTable) -> list[Offer]:
    """Those that need nothing asked. A copy of the kind that was met last comes first."""

    def copy(model: Sheet) -> Offer:
        return Offer(foes.next_in_series(table, model.name), CopyFoe(model.id), "A fresh copy")

    models = foes.kinds(table)
    last_met = models[:1] if models and not models[0].offstage else []
    offers = [copy(model) for model in last_met]
    for series, group in _waiting_off_stage(table).items():
        if len(group) > 1:
            everyone = BringOn(tuple(sheet.id for sheet in group))
            offers.append(Offer(f"All {len(group)}: {series}", everyone, "Bring on stage"))
        offers += (
            Offer(sheet.name, SetOffstage(sheet.id, offstage=False), "Bring on stage", "off stage")
            for sheet in group
        )
    return [*offers, *map(copy, models[len(last_met) :])]


def clear_the_fallen(table: AnyTable) -> list[Offer]:
    return [Offer("Clear the fallen", ClearFallen())] if foes.fallen(table) else []


def add_foe(ctx: Context, *, then: Callable[[int], Moves], prepared: str = "") -> Menu:
    """`then` is given the id of the foe who came on. It opens on any kind just `prepared`."""

    def arrived(change: Change) -> Moves:
        assert change.table.newest_foe is not None
        return then(change.table.newest_foe)

    def send(command: AnyCommand) -> Moves:
        return (Do(command, arrived),)

    def named(name: str) -> Moves:
        return _ask_size(ctx, party.free_name(ctx.table, name), lambda typed: send(NewFoes(typed)))

    def reopen(kind: str) -> Moves:
        return Back(ctx.depth), BACK, show(add_foe, then=then, prepared=kind)

    ready, start = ready_foes(ctx.table), 0
    if group := tuple(sheet.id for sheet in _waiting_off_stage(ctx.table).get(prepared, ())):
        entrance = BringOn(group) if len(group) > 1 else SetOffstage(group[0], offstage=False)
        start = [offer.does for offer in ready].index(entrance)
    rows = [
        *items(ready, send),
        Item("New foe", (show(words, title="New foe", offered=names.CREATURES, chosen=named),)),
        Item("Prepare a group", (show(_prepare, then=reopen),), "To wait off stage"),
    ]
    return Menu("Add foe", rows, start=start)


def _waiting_off_stage(table: AnyTable) -> dict[str, list[Sheet]]:
    """By the name that they share."""
    waiting: dict[str, list[Sheet]] = {}
    for sheet in table.party:
        if sheet.kind == "creature" and sheet.offstage and not sheet.dead:
            waiting.setdefault(series_of(sheet.name), []).append(sheet)
    return waiting


def _prepare(ctx: Context, *, then: Callable[[str], Moves]) -> Menu:
    """The names come in short lists, since one long one takes twice the presses."""

    def how_many(name: str, command: Callable[[int], AnyCommand]) -> Moves:
        def make(count: int) -> Moves:
            return done(command(count), *then(series_of(name)))

        return (pick(name, range(1, LARGEST_GROUP + 1), make, current=3, note="How many?"),)

    def named(name: str) -> Moves:
        def sized(values: Values) -> Moves:
            return how_many(name, lambda n: NewFoes(values | {"count": n, "offstage": True}))

        return _ask_size(ctx, name, sized)

    def like(model: Sheet) -> Moves:
        return how_many(model.name, lambda count: CopyFoe(model.id, count, offstage=True))

    every = sorted(names.CREATURES)
    lists = (every[first : first + _NAMES_A_LIST] for first in range(0, len(every), _NAMES_A_LIST))
    rows = [
        Item(f"{some[0]} to {some[-1]}", (pick("New foe", some, named),), ", ".join(some[1:-1]))
        for some in lists
    ]
    rows.append(spell_it("New foe", named))
    if models := foes.kinds(ctx.table):
        known = pick("A kind met before", models, like, label=lambda model: series_of(model.name))
        rows.append(Item("A kind met before", (known,)))
    return Menu("Prepare a group", rows, start=1)


def _ask_size(ctx: Context, name: str, chosen: Callable[[Values], Moves]) -> Moves:
    """Each of the game's questions about a new foe, in turn."""
    questions = ctx.game.foe_questions(ctx.table)

    def ask(values: Values) -> Moves:
        if not (field := next((each for each in questions if each.key not in values), None)):
            return chosen(values)

        def answered(number: int) -> Moves:
            return ask(values | {field.key: number})

        numbers = range(field.low, field.high + 1)
        return (pick(name, numbers, answered, current=questions[field], note=field.title),)

    return ask({"name": name})
