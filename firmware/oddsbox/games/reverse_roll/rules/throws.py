"""What a roll records: the inputs of its rule, and all that its dice make of them.

Play and `oddsbox verify` both go through `judge`, so they cannot disagree.
"""

import msgspec

from oddsbox.core.table import Event
from oddsbox.games.reverse_roll.rules import d100
from oddsbox.games.reverse_roll.rules.d100 import House, Reading, Terms

DICE = {"armour": 1, "take": 0}
"""For each action that is not a test."""


def inputs(terms: Terms, house: House) -> Event:
    unusual = {"may_flip": terms.may_flip, "modifier": terms.modifier, "steps": terms.steps}
    return {"tn": terms.tn, **{k: v for k, v in unusual.items() if v}, "results": house.bands}


def terms_of(record: Event) -> Terms:
    given = [record.get("may_flip", False), record.get("modifier", 0), record.get("steps", 0)]
    return msgspec.convert([record["tn"], *given], Terms)


def judge(given: Event, dice: tuple[int, ...]) -> Event:
    """`harm` is given only to the roll that ends a blow, so that its damage is counted once."""
    facts, blow = (_armour if given["action"] in DICE else _test)(given, dice)
    return {"dice": list(dice), **facts, "damage": d100.wounds(blow, given.get("harm", []))}


def blow_level(reading: Reading, mode: str | None) -> int:
    return reading.level + (reading.success and mode == "burst")


def _armour(given: Event, dice: tuple[int, ...]) -> tuple[Event, int]:
    holds = any(d100.armour_holds(die, given["av"]) for die in dice)
    outcome = "holds" if holds else "fails" if dice else "taken"
    return {"outcome": outcome, "success": holds}, given["blow"] - holds


def _test(given: Event, dice: tuple[int, ...]) -> tuple[Event, int]:
    bands = msgspec.convert(given["results"], dict[str, int])
    reading = d100.read(dice, terms_of(given), bands)
    facts: Event = {
        "percentile": reading.percentile,
        "flipped": reading.flipped,
        "outcome": reading.outcome,
        "success": reading.success,
        "level": d100.capped(reading.level, len(bands)),
    }
    if "against" not in given:
        return facts, blow_level(reading, given.get("mode"))
    facts["contest"] = contest = d100.contest(reading.score, given["against"])
    if given["action"] == "defend":
        return facts, d100.after_parry(given["blow"], given["against"], reading)
    if contest != "stand-off":
        level = reading.level if contest == "won" else given["against_level"]
        both = reading.success and given["against"] is not None
        facts["won_with"] = d100.level_name(level - both, bands)
    return facts, 0
