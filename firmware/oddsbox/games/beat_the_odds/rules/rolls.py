"""What a roll records, and what it came to."""

from fractions import Fraction
from functools import lru_cache
from typing import Literal

from msgspec.structs import asdict

from oddsbox.core import events
from oddsbox.core.summary import Face, Summary
from oddsbox.core.verdict import Favours, Harm, Moment, Verdict, favouring
from oddsbox.games.beat_the_odds.rules import ladder, odds
from oddsbox.games.beat_the_odds.rules.ladder import Action, Contest, House, Kept, Pool
from oddsbox.values import replace

_SUCCESSES = {"act": "success", "attack": "hit", "defend": "safe"}
_FAILURES = {"act": "failure", "attack": "miss", "defend": "hurt"}
_CONTESTS: dict[Contest, tuple[str, Favours]] = {
    "won": ("wins", "roller"),
    "lost": ("loses", "opposition"),
    "stand-off": ("stand-off", "neither"),
}


class Roll(events.Roll, frozen=True, kw_only=True):
    who: str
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
    # In a contest: on the first throw, the rival's pool as it stood; on the second, the rest.
    rival_net: int | None = None
    against: Kept | None = None
    contest: Contest | None = None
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
    can_wound = action in ("attack", "defend")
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
        success=None if action == "contest" else ladder.beats_the_odds(face),
        damage=ladder.damage(action, face, multiple, house),
        missed_attack_hurts=house.missed_attack_hurts if can_wound else None,
        extra_ones=house.extra_ones if can_wound else None,
    )


def answering(roll: Roll, theirs: Kept) -> Roll:
    """As the second throw of a contest, which succeeds only by winning."""
    contest = ladder.contest((roll.kept, roll.multiple), theirs)
    return replace(roll, against=theirs, contest=contest, success=contest == "won")


def action_words(action: Action, target: str | None) -> str:
    if action == "attack":
        return f"attacks {target}"
    if action == "defend":
        return f"defends vs {target}" if target else "defends"
    if action == "act":
        return "acts"
    return f"{'contests' if action == 'contest' else 'answers'} {target}"


def score(kept: Kept) -> str:
    face, multiple = kept
    return f"{face}×{multiple}" if multiple > 1 else str(face)


def summarise(roll: Roll) -> Summary:
    summary = Summary(
        number=roll.number,
        who=roll.who,
        action=action_words(roll.action, roll.target),
        pool=ladder.describe(roll.net),
        faces=_faces(roll.dice, roll.kept, roll.multiple),
        outcome=roll.outcome_name or roll.outcome.replace("-", " "),
        remarks=(_multiple(roll),) if roll.multiple > 1 else (),
        score=score((roll.kept, roll.multiple)),
        success=roll.success,
        chance=_chance(roll),
        effect=_effect(roll),
    )
    if roll.adds_to is None:
        return summary
    summary = replace(summary, action=f"adds to #{roll.adds_to}", outcome=summary.score)
    return replace(summary, success=None, chance=None)  # one die of a pool is no success


def verdict(roll: Roll) -> Verdict:
    if roll.action in ("contest", "resist"):
        return _contest(roll)
    summary, harm = summarise(roll), _harm(roll)
    if harm is None:
        headline = (_SUCCESSES if roll.success else _FAILURES)[roll.action]
    elif harm.state == "dead":
        headline = "dead"
    else:
        headline = f"{'hit' if roll.success else 'hurt'} {harm.wounds}"
    told = Verdict(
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
    if not roll.outcome_name or roll.dead:
        return told
    remark = ", ".join((headline, *summary.remarks))
    return replace(told, headline=roll.outcome_name, rung="", remark=remark)


@lru_cache(maxsize=2048)  # a long log has the same few small pools over and over
def _faces(dice: tuple[int, ...], kept: int, multiple: int) -> tuple[Face, ...]:
    counting = [place for place, face in enumerate(dice) if face == kept][:multiple]
    return tuple(Face(6, face, place in counting) for place, face in enumerate(dice))


def _contest(roll: Roll) -> Verdict:
    summary, rival = summarise(roll), roll.target or ""
    challenge = f"{rival} must beat {summary.score}"
    first = Verdict(
        roll=summary,
        headline="to beat",
        rung=summary.outcome,
        favours="neither",
        moment=_moment(roll, summary),
        subject=roll.who,
        opponent=rival,
        remark=challenge,
    )
    if not (roll.contest and roll.against):
        chance = odds.winning(roll.net, roll.rival_net or 0)
        summary = replace(summary, chance=chance, effect=challenge)
        return replace(first, roll=summary, is_decided=False)
    headline, favours = _CONTESTS[roll.contest]
    is_decisive = (roll.contest, roll.kept) in (("won", 6), ("lost", 1))
    scores = f"{summary.score} against {score(roll.against)}"
    return replace(
        first,
        roll=replace(summary, effect=scores),
        headline=headline,
        rung=_winner(roll),
        favours=favours,
        moment=first.moment if is_decisive else None,
        remark=_winner(roll),
        working=(scores,),
    )


def _winner(roll: Roll) -> str:
    if roll.contest == "stand-off":
        return "neither wins"
    return f"{roll.who if roll.success else roll.target} wins"


def _chance(roll: Roll) -> Fraction | None:
    if roll.against:
        return odds.beating(roll.net, roll.against)
    return None if roll.success is None else odds.success(roll.net)


def _moment(roll: Roll, summary: Summary) -> Moment | None:
    """Either end of the ladder."""
    if roll.kept not in (1, 6) or roll.adds_to:
        return None
    words = _multiple(roll) if roll.multiple > 1 else summary.outcome
    return Moment("critical" if roll.kept == 6 else "disaster", words, roll.multiple)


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
    if roll.against:
        return f"against {score(roll.against)}, {_winner(roll)}"
    if not (harm := _harm(roll)):
        return ""
    track = f"({roll.injuries}/{roll.boxes})"
    left = {"hurt": track, "dying": f"{track}, next injury kills", "dead": "and dies"}[harm.state]
    return f"{harm.victim} takes {harm.wounds} {left}"
