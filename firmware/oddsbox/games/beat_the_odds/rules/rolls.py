"""What a roll records, and what it came to."""

from typing import Literal

from msgspec.structs import asdict

from oddsbox.core import events
from oddsbox.core.summary import Face, Summary
from oddsbox.core.verdict import Harm, Moment, Verdict, favouring
from oddsbox.games.beat_the_odds.rules import ladder, odds
from oddsbox.games.beat_the_odds.rules.ladder import Action, House, Pool
from oddsbox.values import replace

_SUCCESSES = {"act": "success", "attack": "hit", "defend": "safe"}
_FAILURES = {"act": "failure", "attack": "miss", "defend": "hurt"}


class Roll(events.Roll, frozen=True, kw_only=True):
    who: str
    success: bool
    action: Action
    bonus: int
    penalty: int
    action_points: int
    injury_dice: int
    attacker_injury_dice: int
    net: int
    kept: int
    multiple: int
    outcome_name: str = ""  # where the house has its own names for the ladder
    # The house rules in force, in an attack or a defence.
    missed_attack_hurts: bool | None = None
    extra_ones: Literal["once", "each"] | None = None
    # Who took the damage, and how they stood afterwards.
    victim: str | None = None
    injuries: int | None = None
    boxes: int | None = None
    dead: bool | None = None
    # In a fix.
    right_net: int | None = None
    points_paid: int | None = None

    @property
    def pool(self) -> Pool:
        return Pool(
            bonus=self.bonus,
            penalty=self.penalty,
            action_points=self.action_points,
            injury_dice=self.injury_dice,
            attacker_injury_dice=self.attacker_injury_dice,
        )

    @property
    def house(self) -> House:
        hurts, ones = bool(self.missed_attack_hurts), self.extra_ones or "once"
        return House(missed_attack_hurts=hurts, extra_ones=ones)


def judge(
    number: int,
    who: str,
    action: Action,
    target: str | None,
    pool: Pool,
    house: House,
    dice: tuple[int, ...],
) -> Roll:
    """Every input of the rule, and all that the dice make of them."""
    face, multiple = ladder.keep(dice, pool.net)
    return Roll(
        number=number,
        who=who,
        action=action,
        target=target,
        **asdict(pool),
        net=pool.net,
        dice=dice,
        kept=face,
        multiple=multiple,
        outcome=ladder.OUTCOMES[face],
        outcome_name=house.outcomes[ladder.LADDER.index(face)] if house.outcomes else "",
        success=ladder.beats_the_odds(face),
        damage=ladder.damage(action, face, multiple, house),
        missed_attack_hurts=None if action == "act" else house.missed_attack_hurts,
        extra_ones=None if action == "act" else house.extra_ones,
    )


def action_words(action: Action, target: str | None) -> str:
    if action == "attack":
        return f"attacks {target}"
    if action == "defend":
        return f"defends vs {target}" if target else "defends"
    return "acts"


def summarise(roll: Roll) -> Summary:
    counting = [place for place, face in enumerate(roll.dice) if face == roll.kept][: roll.multiple]
    summary = Summary(
        number=roll.number,
        who=roll.who,
        action=action_words(roll.action, roll.target),
        pool=ladder.describe(roll.net),
        faces=tuple(Face(6, face, place in counting) for place, face in enumerate(roll.dice)),
        outcome=roll.outcome_name or roll.outcome.replace("-", " "),
        remarks=(_multiple(roll),) if roll.multiple > 1 else (),
        score=f"{roll.kept}×{roll.multiple}" if roll.multiple > 1 else str(roll.kept),
        success=roll.success,
        chance=odds.success(roll.net),
        effect=_effect(roll),
    )
    if roll.adds_to is None:
        return summary
    summary = replace(summary, action=f"adds to #{roll.adds_to}", outcome=summary.score)
    return replace(summary, success=None, chance=None)  # one die of a pool is no success


def verdict(roll: Roll) -> Verdict:
    summary, harm = summarise(roll), _harm(roll)
    if harm is None:
        headline = (_SUCCESSES if roll.success else _FAILURES)[roll.action]
    elif harm.state == "dead":
        headline = "dead"
    else:
        headline = f"{'hit' if roll.success else 'hurt'} {harm.wounds}"
    return Verdict(
        roll=summary,
        headline=headline,
        rung=summary.outcome,
        favours=favouring(roll.success),
        harm=harm,
        moment=_moment(roll, summary),
        subject=roll.victim or roll.who,
        opponent=roll.target or "",
        remark=summary.full_outcome,
    )


def _moment(roll: Roll, summary: Summary) -> Moment | None:
    """Either end of the ladder."""
    if roll.kept not in (1, 6) or roll.adds_to:
        return None
    words = _multiple(roll) if roll.multiple > 1 else summary.outcome
    return Moment("critical" if roll.success else "disaster", words, roll.multiple)


def _multiple(roll: Roll) -> str:
    if word := {2: "double", 3: "triple"}.get(roll.multiple):
        return f"{word} {roll.kept}"
    return f"{roll.multiple} {'sixes' if roll.kept == 6 else 'ones'}"


def _harm(roll: Roll) -> Harm | None:
    if not roll.victim:
        return None
    if roll.dead:
        return Harm(roll.victim, roll.damage, "dead")
    return Harm(roll.victim, roll.damage, "dying" if roll.injuries == roll.boxes else "hurt")


def _effect(roll: Roll) -> str:
    if not (harm := _harm(roll)):
        return ""
    track = f"({roll.injuries}/{roll.boxes})"
    left = {"hurt": track, "dying": f"{track}, next injury kills", "dead": "and dies"}[harm.state]
    return f"{harm.victim} takes {harm.wounds} {left}"
