"""Rolls in words, and the weapons that the box offers."""

from oddsbox.core.fields import Values
from oddsbox.core.summary import Face, Summary
from oddsbox.core.table import Event
from oddsbox.core.text import counted
from oddsbox.games.reverse_roll.rules import d100, odds, throws
from oddsbox.values import replace

BLADES = ("axe", "bat", "chain", "club", "knife", "machete", "spear", "sword")
GUNS: dict[str, Values] = {
    "bow": {"capacity": 1, "range": 7},
    "carbine": {"capacity": 20, "range": 8, "burst": True},
    "pistol": {"capacity": 8, "range": 6},
    "revolver": {"capacity": 6, "range": 7},
    "rifle": {"capacity": 5, "range": 10},
    "shotgun": {"capacity": 2, "range": 5},
}

_DEEDS = {
    "act": "acts",
    "test": "acts",
    "work": "works at the task",
    "oppose": "opposes {}",
    "resist": "resists {}",
    "strike": "strikes {}",
    "shoot": "shoots {}",
    "burst": "fires a burst at {}",
    "area": "fires a burst at {}",
    "parry": "parries {}",
    "dodge": "dodges {}",
    "armour": "rolls armour",
    "take": "is hit by {}",
    "luck": "tests Luck to live",
}


def deed(action: str, target: str | None) -> str:
    return _DEEDS[action].format(target)


def pool(stat: str, tn: int) -> str:
    return f"TN {tn}" if stat == "number" else f"{stat.capitalize()}, TN {tn}"


def spoken(name: str) -> str:
    return "no effect" if name == "no-effect" else name


def outcome(name: str) -> str:
    if name == "catastrophic":
        return "catastrophic failure"
    return spoken(name) if name in d100.NO_LEVEL else f"{name} success"


def digits(number: int) -> str:
    """As the two dice show it."""
    return f"{number % 100:02}"


def summarise(record: Event) -> Summary:
    roll = Summary(
        number=record["roll"],
        who=record["who"],
        deed=deed(record.get("mode") or record["action"], record["target"]),
        pool="no armour",
        faces=tuple(Face(10, die, lowest=0) for die in record["dice"]),
        outcome=counted(record["damage"], "wound"),
        score="hit",
        effect=_effect(record),
    )
    if record["action"] == "take":
        return roll
    if record["action"] == "armour":
        thrown, said, score = f"AV {record['av']}", f"armour {record['outcome']}", record["dice"][0]
        chance = odds.armour(record["av"])
    else:
        thrown, said, score = (
            pool(record["stat"], record["tn"]),
            _said(record),
            record["percentile"],
        )
        chance = odds.success(throws.terms_of(record))
    return replace(
        roll, pool=thrown, outcome=said, score=str(score), success=record["success"], chance=chance
    )


def _said(record: Event) -> str:
    tens, units = record["dice"]
    parts = [outcome(record["outcome"])]
    if record["flipped"]:
        parts.append(f"flipped to {units}{tens}")
    if record["success"] and "modifier" in record:
        parts.append(f"{record['modifier']:+} makes {record['percentile']}")
    if record["success"] and "steps" in record:
        parts.append(f"stepped {record['steps']:+}")
    return ", ".join(parts)


def _effect(record: Event) -> str:
    if "wounds" in record and record["damage"]:
        return ", ".join(f"{name} takes {wounds}" for name, wounds in record["wounds"].items())
    if record["damage"]:
        left = "and falls" if record["dead"] else f"(SP {record['sp']}, HP {record['hp']})"
        return f"{record['victim']} takes {record['damage']} {left}"
    if "accumulated" in record:
        return f"{record['accumulated']} of {record['total']} levels"
    contest = record.get("contest")
    if record["action"] == "defend":
        if contest != "lost":
            return "the blow is stopped"
        return "one step down" if record["success"] else ""
    if "won_with" in record:
        winner = record["who" if contest == "won" else "target"]
        return f"{winner} wins, {outcome(record['won_with'])}"
    return contest or ""
