"""`More`: the modifiers that are too rare for a button."""

from collections.abc import Callable

from oddsbox.games.reverse_roll.rules.d100 import MOST_TN
from oddsbox.games.reverse_roll.rules.sheet import TESTS, Intent, Modifiers, Sheet
from oddsbox.games.reverse_roll.screens.staging import Context, conditions, declared, set_up
from oddsbox.ui.lists import pick
from oddsbox.ui.moves import HOME, Moves
from oddsbox.ui.screen import Item, Menu
from oddsbox.values import replace

_OFFERED = {
    "tn": ("TN", "Before the test", range(MOST_TN - 1, -MOST_TN, -1)),
    "percentile": ("Percentile", "Added to a success", range(50, -55, -5)),
    "steps": ("Steps", "Levels up or down, last", range(4, -5, -1)),
}


def more(ctx: Context) -> Menu:
    if not (declaration := declared(ctx)):
        return Menu("More", [Item("Nobody is left")])
    table = ctx.table
    actor, intent = declaration

    def change(changed: Intent) -> Moves:
        return *set_up(ctx, actor.id, changed), HOME

    items = _modifiers(
        intent.modifiers, ("percentile", "steps"), lambda m: change(replace(intent, modifiers=m))
    )
    if intent.action in TESTS:
        unmodified = replace(intent.modifiers, tn=0)
        bare = pick(
            "Bare TN",
            range(MOST_TN, 0, -1),
            lambda tn: change(replace(intent, stat="number", bare=tn, modifiers=unmodified)),
            current=actor.terms(intent).tn,
        )
        items.append(Item("Bare TN", (bare,), "A number, not a sheet's"))
    if intent.action == "oppose":
        items += _theirs(table.sheets[intent.targets[0]], intent, change)
    if table.fight and intent.cost != "reaction":
        free = intent.cost == "free"
        toggle = change(replace(intent, cost="turn" if free else "free"))
        items.append(Item("Free action", toggle, "Does not use the turn", "yes" if free else "no"))
    return Menu("More", items, actor.name)


def for_answer(ctx: Context) -> Menu:
    """Modifiers for the parry or the Luck test that is pending."""
    staged = conditions(ctx)
    keys = ("tn", "percentile")
    return Menu(
        "More",
        _modifiers(staged.answer, keys, lambda m: (ctx.stage(replace(staged, answer=m)), HOME)),
    )


def _theirs(opponent: Sheet, intent: Intent, change: Callable[[Intent], Moves]) -> list[Item]:
    now = intent.resistance.stat
    stat = pick(
        opponent.name,
        dict.fromkeys((*opponent.stats, now)),
        lambda stat: change(replace(intent, their_stat=stat)),
        current=now,
        label=lambda stat: f"{stat.capitalize()} {opponent.rating(stat)}",
        note="Resists with",
    )
    return [
        Item("Their test", (stat,), value=now.capitalize()),
        *_modifiers(
            intent.their_modifiers,
            tuple(_OFFERED),
            lambda m: change(replace(intent, their_modifiers=m)),
            "Their ",
        ),
    ]


def _modifiers(
    now: Modifiers, keys: tuple[str, ...], chosen: Callable[[Modifiers], Moves], whose: str = ""
) -> list[Item]:
    def item(key: str) -> Item:
        name, note, offered = _OFFERED[key]
        label, by = whose + (name.lower() if whose and key != "tn" else name), getattr(now, key)
        values = pick(
            label, offered, lambda by: chosen(replace(now, **{key: by})), current=by, label=_signed
        )
        return Item(label, (values,), note, _signed(by))

    return [item(key) for key in keys]


def _signed(by: int) -> str:
    return f"{by:+}" if by else "None"
