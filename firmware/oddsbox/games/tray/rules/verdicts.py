"""A tray's records, in words."""

from collections.abc import Sequence
from fractions import Fraction

from oddsbox.core.summary import Face, Summary
from oddsbox.core.verdict import Harm, Moment, Verdict
from oddsbox.games.tray.rules.named import INITIATIVE
from oddsbox.games.tray.rules.notation import MOST_DICE
from oddsbox.games.tray.rules.rolls import Roll
from oddsbox.games.tray.rules.throwing import picked_up
from oddsbox.values import replace

TITLE = "Dice tray"
_STATES = {"hurt": "", "dying": " and is down", "dead": " and falls"}


def action_words(name: str, target: str | None) -> str:
    """What follows the roller's name. A roll that is anyone's has no other name."""
    if target:
        return f"attacks {target} with {name}" if name else f"attacks {target}"
    return f"rolls {name}" if name else ""


def summarise(roll: Roll) -> Summary:
    faces, handful = roll.thrown.faces, roll.handful
    if handful:  # its coins show their sides, and not which of them count
        faces = tuple(Face(face.sides, face.value, face.kept) for face in faces)
    action = "rolls damage" if roll.action == "damage" else action_words(roll.name, roll.target)
    harm = _harm(roll.restated[0] if roll.restated else roll)
    is_named = not handful and roll.outcome != str(roll.total)
    return Summary(
        number=roll.number,
        who=roll.who or "",
        action=TITLE if handful else action,
        pool=roll.goal.with_dice(str(handful or roll.notation)),
        faces=faces,
        declared=() if handful else picked_up(roll.expression),
        outcome=roll.outcome,
        remarks=(f"total {roll.total}",) if is_named else (),
        score=roll.outcome if handful else str(roll.total),
        success=roll.success,
        chance=Fraction(roll.chance) if roll.chance else None,
        effect=f"{harm.victim} takes {harm.wounds}{_STATES[harm.state]}" if harm else "",
    )


def verdict(rolls: Sequence[Roll]) -> Verdict:
    """On all that one press has thrown."""
    first, *others = rolls = (*rolls, *rolls[0].restated)
    moment = next(filter(None, map(_moment, rolls)), None)
    said = replace(Verdict.of(*map(summarise, rolls)), moment=moment, remark="")
    if handful := first.handful:
        caption = ", ".join(filter(None, (handful.dice, handful.keeping)))
        return replace(said, subject=TITLE, caption=caption)
    if first.action == "attack":
        return _on_an_attack(said, first, next(iter(others), None))
    if not others:
        return replace(said, caption=f"{first.name} {first.notation}".strip())
    line = " · ".join(each.replace(" ", "\xa0", 1) for each in listed(said))
    said = replace(said, working=(line,))
    return _on_initiative(said, rolls) if first.action == "initiative" else _on_repeats(said, rolls)


def listed(said: Verdict) -> list[str]:
    """Each of several throws in a word or two: several people's by their totals, one's in turn."""
    rolls = (said.roll, *said.answers)
    if len({roll.who for roll in rolls}) > 1:
        return [f"{r.score} {r.who}" for r in sorted(rolls, key=lambda r: -int(r.score))]
    return [r.score if r.score == r.outcome else f"{r.score} {r.outcome}" for r in rolls]


def _on_an_attack(said: Verdict, attack: Roll, damage: Roll | None) -> Verdict:
    word = {"success": "hit", "failure": "miss"}.get(attack.outcome, attack.outcome)
    needed = "" if attack.goal.target is None else f" vs {attack.goal.target}"
    working = [f"{attack.total}{needed}"]
    if damage:
        working.append(f"{damage.notation}: {' '.join(map(str, damage.dice))}")
    return replace(
        said,
        headline=f"{word} {max(0, damage.total)}" if damage else word,
        harm=_harm(damage) if damage else None,
        subject=attack.target or said.subject,
        opponent=attack.target or "",
        caption=": ".join(filter(None, (attack.who, attack.name))),
        working=tuple(working),
    )


def _on_initiative(said: Verdict, rolls: Sequence[Roll]) -> Verdict:
    in_order = sorted(rolls, key=lambda roll: -roll.total)
    headline, together = f"{in_order[0].who} is first", _together(said, in_order)
    return replace(
        said,
        together=together and replace(together, who="", action=INITIATIVE, pool=""),
        headline=headline,
        favours="neither",
        moment=None,
        subject=INITIATIVE,
        caption=headline,
    )


def _on_repeats(said: Verdict, rolls: Sequence[Roll]) -> Verdict:
    first, tally = rolls[0], f"{len(rolls)} throws"
    if first.goal.has_a_chance:
        tally = f"{sum(bool(roll.success) for roll in rolls)} of {len(rolls)} succeed"
    return replace(
        said,
        together=_together(said, rolls),
        headline=tally if first.goal.outcomes else " ".join(roll.outcome for roll in rolls),
        favours=said.favours if len({roll.success for roll in rolls}) == 1 else "neither",
        caption=f"{tally}: {first.name or first.notation}",
        working=said.working if first.goal.outcomes else (),
    )


def _together(said: Verdict, in_order: Sequence[Roll]) -> Summary | None:
    """In the air the dice are as they were picked up, so that their order gives nothing away."""
    declared = tuple(face for roll in (said.roll, *said.answers) for face in roll.declared)
    if len(declared) > MOST_DICE:
        return None
    faces = tuple(face for roll in in_order for face in roll.thrown.faces)
    return replace(said.roll, faces=faces, declared=declared)


def _harm(roll: Roll) -> Harm | None:
    if not (roll.action == "damage" and roll.target and roll.damage):
        return None
    if roll.dead:
        return Harm(roll.target, roll.damage, "dead")
    return Harm(roll.target, roll.damage, "dying" if 0 < roll.boxes == roll.injuries else "hurt")


def _moment(roll: Roll) -> Moment | None:
    band, goal = roll.band, roll.goal
    if band and band.means == "critical":
        return Moment("critical", band.name, len(goal.critical) or 1)
    if band and band.means == "fumble":
        return Moment("disaster", band.name, len(goal.fumble) or 1)
    return None
