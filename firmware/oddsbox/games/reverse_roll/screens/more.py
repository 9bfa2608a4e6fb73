"""`More`: the modifiers that are too rare for a button."""

from collections.abc import Callable

from oddsbox.core.game import AnyCommand
from oddsbox.games.reverse_roll.rules.commands import Declare, ModifyAnswer
from oddsbox.games.reverse_roll.rules.d100 import MOST_TN
from oddsbox.games.reverse_roll.rules.sheet import (
    MOST_PERCENTILE,
    MOST_STEPS,
    TESTS,
    Intent,
    Modifiers,
    Sheet,
)
from oddsbox.games.reverse_roll.rules.table import Table
from oddsbox.ui.offers import Choices, Offer, one_of
from oddsbox.values import replace

_OFFERED = {
    "tn": ("TN", "Before the test", range(MOST_TN - 1, -MOST_TN, -1)),
    "percentile": (
        "Percentile",
        "Added to a success",
        range(MOST_PERCENTILE, -MOST_PERCENTILE - 1, -5),
    ),
    "steps": ("Steps", "Levels up or down, last", range(MOST_STEPS, -MOST_STEPS - 1, -1)),
}


def more(table: Table, actor: Sheet, intent: Intent) -> Offer:
    """These are the referee's calls, and show an opponent's numbers."""
    choices = Choices("More", lambda: _more(table, actor, intent), actor.name)
    return Offer("More", choices, "Rarer modifiers", private=True)


def stats(actor: Sheet, now: Intent) -> list[Offer]:
    """What else to test, which on the panel is a tap of AP."""
    choices = one_of(
        "Test what?",
        actor.stats,
        lambda stat: Declare(actor.id, replace(now, stat=stat)),
        label=lambda stat: f"{stat.capitalize()} {actor.rating(stat)}",
    )
    return [Offer("Another stat", choices)] if now.action in TESTS else []


def for_answer(now: Modifiers) -> Offer:
    """For the parry or the Luck test that is pending."""
    return Offer(
        "More", Choices("More", lambda: _modifiers(now, ("tn", "percentile"), ModifyAnswer))
    )


def _more(table: Table, actor: Sheet, intent: Intent) -> list[Offer]:
    def change(changed: Intent) -> Declare:
        return Declare(actor.id, changed)

    offers = _modifiers(
        intent.modifiers, ("percentile", "steps"), lambda m: change(replace(intent, modifiers=m))
    )
    if intent.action in TESTS:
        unmodified = replace(intent.modifiers, tn=0)
        bare = one_of(
            "Bare TN",
            range(MOST_TN, 0, -1),
            lambda tn: change(replace(intent, stat="number", bare=tn, modifiers=unmodified)),
            current=actor.terms(intent).tn,
        )
        offers.append(Offer("Bare TN", bare, "A number, not a sheet's"))
    if intent.action == "oppose":
        offers += _theirs(table.sheets[intent.targets[0]], intent, change)
    if table.fight and intent.cost != "reaction":
        free = intent.cost == "free"
        toggle = change(replace(intent, cost="turn" if free else "free"))
        offers.append(
            Offer("Free action", toggle, "Does not use the turn", "yes" if free else "no")
        )
    return offers


def _theirs(opponent: Sheet, intent: Intent, change: Callable[[Intent], Declare]) -> list[Offer]:
    now = intent.resistance.stat
    stat = one_of(
        opponent.name,
        tuple(dict.fromkeys((*opponent.stats, now))),
        lambda stat: change(replace(intent, their_stat=stat)),
        current=now,
        label=lambda stat: f"{stat.capitalize()} {opponent.rating(stat)}",
        note="Resists with",
    )
    return [
        Offer("Their test", stat, value=now.capitalize()),
        *_modifiers(
            intent.their_modifiers,
            tuple(_OFFERED),
            lambda m: change(replace(intent, their_modifiers=m)),
            "Their ",
        ),
    ]


def _modifiers(
    now: Modifiers,
    keys: tuple[str, ...],
    chosen: Callable[[Modifiers], AnyCommand],
    whose: str = "",
) -> list[Offer]:
    def offer(key: str) -> Offer:
        name, note, offered = _OFFERED[key]
        label, by = whose + (name.lower() if whose and key != "tn" else name), getattr(now, key)
        values = one_of(
            label, offered, lambda by: chosen(replace(now, **{key: by})), current=by, label=_signed
        )
        return Offer(label, values, note, _signed(by))

    return [offer(key) for key in keys]


def _signed(by: int) -> str:
    return f"{by:+}" if by else "None"
