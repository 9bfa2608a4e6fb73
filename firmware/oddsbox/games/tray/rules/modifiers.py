"""Reading what follows dice or a group, such as kh3, ! or >=5."""

from typing import Any, Literal

from oddsbox.games.tray.rules.expression import MOST_EXPLOSIONS, Condition, Keep, LikeDice
from oddsbox.games.tray.rules.words import MINUS, Words
from oddsbox.values import replace

Modifiers = dict[str, Any]  # by the fields of a `Pool`

_MOST_REROLLED = 0.9  # of a die's faces, so that rerolling soon ends
_MODIFIER = r"[kd](\s*[hl])?|r(\s*o)?|!(\s*[!p])?|f|c[sf]|min|max|s(a|d(?![hl\d]))?|(?=[<>=≤≥])"
_FIELDS = {"": "success", "f": "failure", "cs": "critical", "cf": "fumble"}
# With what a phone's keyboard or a rulebook puts in place of the plain signs.
_SIGNS: dict[str, Literal["=", ">=", "<="]] = {
    **dict.fromkeys((">=", "≥", ">"), ">="),
    **dict.fromkeys(("<=", "≤", "<"), "<="),
    "=": "=",
}


def read(words: Words, faces: range | None) -> Modifiers:
    """They may come in any order, and are given as they came. A group has no faces."""
    modifiers: Modifiers = {}
    while (word := words.take(_MODIFIER)) is not None:
        began, found = words.began, _one(words, word, faces, modifiers)
        if not modifiers.keys().isdisjoint(found.keys() - {"keeps", "rerolls", "once"}):
            raise words.mistake("that has been said already for these dice", began)
        modifiers |= found
    if "failure" in modifiers and "success" not in modifiers:
        raise words.mistake("f counts against successes, so give those too: 7d10>=6f1", words.ended)
    return modifiers


def _one(words: Words, word: str, faces: range | None, so_far: Modifiers) -> Modifiers:
    if word in ("s", "sa", "sd"):  # the dice are always shown as they were thrown
        return {}
    if word in ("", "f"):  # a condition on its own counts successes
        return {_FIELDS[word]: _condition(words)}
    if word[0] in "kd":
        count = words.number()
        keep = Keep(word in ("k", "kh", "d", "dl"), 1 if count is None else count, word[0] == "d")
        return {"keeps": (*so_far.get("keeps", ()), keep)}
    if faces is None:
        raise words.mistake(f"{word} is for plain dice, and not for a group or a d66")
    if word in ("cs", "cf"):  # these are Roll20's, so > is read as it does
        return {_FIELDS[word]: _condition(words, as_roll20=True)}
    if word in ("min", "max"):
        if (limit := words.number()) is None or limit not in faces:
            raise words.mistake(f"after {word} comes one of the die's faces")
        return {"least" if word == "min" else "most": limit}
    if word == "!p":
        raise words.mistake("penetrating dice are not supported; use ! or !!")
    if word[0] == "!":
        return {"explodes": _condition(words, faces[-1]), "compounds": word == "!!"}
    if so_far.get("once", word == "ro") != (word == "ro"):
        raise words.mistake("use r or ro on these dice, but not both")
    rerolls = (*so_far.get("rerolls", ()), _condition(words, faces[0]))
    return {"rerolls": rerolls, "once": word == "ro"}


def _condition(words: Words, usual: int | None = None, *, as_roll20: bool = False) -> Condition:
    sign = words.take(r"[<>]\s*=|[<>=≤≥]")
    began = words.began
    is_negative = bool(sign and words.take(MINUS))
    number = words.number()
    if number is None:
        if sign or usual is None:
            raise words.mistake("expected a number")
        return Condition("=", usual)
    number = -number if is_negative else number
    if sign in ("<", ">") and not as_roll20:
        more, beyond = ("more", number + 1) if sign == ">" else ("less", number - 1)
        raise words.mistake(
            f"some read {sign}{number} as {number} or {more}, and some do not; "
            f"write {sign}={number} for {number} or {more}, "
            f"or {sign}={beyond} for {more} than {number}",
            began,
        )
    return Condition(_SIGNS[sign or "="], number)


def why_impossible(dice: LikeDice) -> str:
    """Why these dice cannot be thrown, if they cannot."""
    if len(barred := dice.barred) == dice.sides:
        return "every face is rerolled, so it would never end"
    if dice.explodes and all(face in barred or dice.explodes.holds(face) for face in dice.faces):
        return "every face explodes, so it would never end"
    if len(barred) > dice.sides * _MOST_REROLLED:
        return "at most nine faces in ten can be rerolled"
    if dice.least is not None and dice.most is not None and dice.least > dice.most:
        return "min is more than max"
    return ""


def why_unmeant(dice: LikeDice, order: list[str]) -> str:
    """Why these dice would not do what was meant, given the order of their modifiers."""
    if dice.grows and dice.keeps and order.index("keeps") < order.index("explodes"):
        whole = replace(dice, compounds=True)
        return f"dice explode before any is kept; to add each explosion to its die, write {whole}"
    for counted in filter(None, (dice.success, dice.failure)):
        values = _values(dice)
        if (met := len(counted.among(values))) in (0, len(values)):
            return (
                f"{counted} is asked of each die, and {'every' if met else 'no'} face meets it; "
                "to compare the total, leave it out and give the roll a target"
            )
    for condition in filter(None, (*dice.rerolls, dice.explodes, dice.critical, dice.fumble)):
        if not condition.among(dice.faces):
            return f"no face is {condition.after_a_letter}"
    if any(each.among(dice.faces) == dice.faces for each in dice.rerolls):
        return "every face would be rerolled"
    if (dice.critical or dice.fumble) and not replace(dice, explodes=None).counts_one:
        return "cs and cf are for one counted die; to count successes, write >= alone"
    return ""


def _values(dice: LikeDice) -> range:
    """From the least that one die can come to, up to the most."""
    standing = dice.standing
    low, high = dice.value_of(standing[0]), dice.value_of(standing[-1])
    longest = MOST_EXPLOSIONS + 1 if dice.compounds else 1
    return range(min(low, low * longest), high * longest + 1)
