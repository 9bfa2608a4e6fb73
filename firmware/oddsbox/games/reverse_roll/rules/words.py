"""Rolls in words."""

from oddsbox.core.summary import Face, Summary
from oddsbox.core.text import counted
from oddsbox.games.reverse_roll.rules import d100, odds
from oddsbox.games.reverse_roll.rules.throws import Roll, Test
from oddsbox.values import replace

_ACTIONS = {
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


def action_words(action: str, target: str | None) -> str:
    return _ACTIONS[action].format(target)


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


def summarise(roll: Roll) -> Summary:
    mode = roll.mode if isinstance(roll, Test) else None
    summary = Summary(
        number=roll.number,
        who=roll.who,
        action=action_words(mode or roll.action, roll.target),
        pool="no armour",
        faces=tuple(Face(10, die, lowest=0) for die in roll.dice),
        outcome=counted(roll.damage, "wound"),
        score="hit",
        effect=_effect(roll),
    )
    if isinstance(roll, Test):
        return replace(
            summary,
            pool=pool(roll.stat, roll.tn),
            faces=summary.faces[::-1] if roll.flipped else summary.faces,
            outcome=outcome(roll.outcome),
            remarks=_remarks(roll),
            score=str(roll.percentile),
            success=roll.success,
            chance=odds.success(roll.terms),
        )
    if not roll.dice:
        return summary
    summary = replace(summary, pool=f"AV {roll.av}", outcome=f"armour {roll.outcome}")
    chance = odds.armour(roll.av)
    return replace(summary, score=str(roll.dice[0]), success=roll.success, chance=chance)


def flip(roll: Test) -> str:
    return f"flipped from {digits(roll.reading.natural)}" if roll.flipped else ""


def _remarks(roll: Test) -> tuple[str, ...]:
    if not roll.success:
        return ()
    modified = f"{roll.modifier:+} makes {roll.percentile}" if roll.modifier else ""
    stepped = f"stepped {roll.steps:+}" if roll.steps else ""
    return tuple(filter(None, (flip(roll), modified, stepped)))


def _effect(roll: Roll) -> str:
    if roll.wounds:
        return ", ".join(f"{name} takes {wounds}" for name, wounds in roll.wounds.items())
    if roll.damage:
        left = "and falls" if roll.dead else f"(SP {roll.sp}, HP {roll.hp})"
        return f"{roll.victim} takes {roll.damage} {left}"
    if not isinstance(roll, Test):
        return ""
    if roll.total:
        return f"{roll.accumulated} of {roll.total} levels"
    if roll.action == "defend":
        if roll.contest != "lost":
            return "the blow is stopped"
        return "one step down" if roll.success else ""
    if roll.won_with:
        winner = roll.who if roll.contest == "won" else roll.target
        return f"{winner} wins, {outcome(roll.won_with)}"
    return roll.contest or ""
