"""What a test, a contest or a blow came to, worked out from its records alone."""

from collections.abc import Sequence

from oddsbox.core.summary import Summary
from oddsbox.core.text import counted
from oddsbox.core.verdict import Harm, Moment, Verdict, favouring
from oddsbox.games.reverse_roll.rules import d100, odds, throws, words
from oddsbox.games.reverse_roll.rules.table import Table
from oddsbox.games.reverse_roll.rules.throws import Roll, Test
from oddsbox.values import replace

_HEADLINES = {"won": "wins", "lost": "loses", "stand-off": "stand-off"}
_HAS_WON = {"won": True, "lost": False, "stand-off": None}


def verdicts(rolls: Sequence[Roll]) -> tuple[Verdict, ...]:
    if isinstance(fix := rolls[0], Test) and fix.restated:
        rolls = [*fix.restated, *fix.restated_armour, *rolls[1:]]
    first, *answers = rolls
    # An answer whose blow is out of sight, or a fix that does not restate the rolls it rests on.
    if not isinstance(first, Test) or is_answer(first) or (first.wounds and not first.victim):
        return (Verdict.of(*map(_contest_summary, rolls)),)
    if first.action == "oppose" and answers and isinstance(answers[0], Test):
        return (_contest(first, answers[0]),)
    if first.targets and answers:
        answers.sort(key=lambda answer: first.targets.index(answer.who))
        return tuple(_blow(first, [answer]) for answer in answers)
    return (_blow(first, answers) if answers or first.victim else _test(first),)


def is_answer(roll: Roll) -> bool:
    return roll.action in ("resist", "defend", "armour", "take")


def open_question(table: Table) -> Test | None:
    """The roll that awaits a choice: a blow that may be parried, or a Luck test."""
    if blow := table.blow:
        return replace(throws.attack(table, blow.throw, blow.intent), waiting=True)
    if (ruling := table.ruling) and ruling.throw:
        return throws.test(table, ruling.throw, "luck", "luck", None)
    return None


def _test(roll: Test) -> Verdict:
    """A roll that nothing answered, and that wounded nobody."""
    reading = roll.reading
    if not roll.success:
        units = f"Units {reading.rolled % 10 or 10} is over {roll.tn}"
        working = ["01 to 05 always fails" if roll.outcome == "catastrophic" else units]
    elif roll.modifier or roll.steps:
        working = [", ".join(_earned(roll))]
    else:
        working = [f"Level {reading.band} of {len(roll.results)}"]
    if roll.total:
        done = " done" if (roll.accumulated or 0) >= roll.total else ""
        working.append(f"Task{done}: {roll.accumulated} of {roll.total} levels")
    elif roll.action == "attack" and not roll.waiting:
        names = ", ".join(roll.targets) or roll.target
        working.append(f"{'No wounds for' if roll.success else 'Misses'} {names}")
    headline, rung = "success" if roll.success else "failure", words.outcome(roll.outcome)
    if roll.waiting:  # nothing has happened yet
        headline = words.spoken(roll.outcome)
    elif roll.action == "attack":
        headline = "no wounds" if roll.success else "miss"
    has_effect = roll.success and (roll.waiting or roll.action != "attack")
    return Verdict(
        roll=words.summarise(roll),
        headline=headline,
        rung="" if rung == headline else rung,
        favours=favouring(has_effect),
        moment=_moment(roll, has_effect=has_effect),
        subject=roll.who,
        opponent="" if roll.targets else roll.target or "",
        caption=words.pool(roll.stat, roll.tn) if roll.target is None else _caption(roll),
        remark=_level_and_flip(roll),
        working=tuple(working),
    )


def _caption(roll: Test) -> str:
    if roll.mode in ("burst", "area"):
        return f"Burst at {roll.target}"
    action = words.action_words(roll.mode or roll.action, roll.target)
    return action[0].upper() + action[1:]


def _level_and_flip(roll: Test) -> str:
    return ", ".join(filter(None, (words.spoken(roll.outcome), words.flip(roll))))


def _blow(attack: Test, answers: Sequence[Roll]) -> Verdict:
    """How an attack ended for one target."""
    ending = answers[-1] if answers else attack
    headline = counted(ending.damage, "wound") if ending.damage else "no wounds"
    steps, stopped, defence = _earned(attack), "", ""
    thrown = [f"{words.pool(attack.stat, attack.tn)}: {_both_readings(attack)}"]
    if attack.mode == "burst":
        steps.append("burst\xa0+1")
    for answer in answers:
        if isinstance(answer, Test):
            thrown.append(f"{answer.mode} {_both_readings(answer)}")
            if answer.contest == "lost":
                steps.append(f"{answer.mode}\xa0{'-1' if answer.success else 'fails'}")
                defence = f"{answer.mode} {'lessens it' if answer.success else 'fails'}"
            else:
                beats = "beats" if answer.contest == "won" else "ties with"
                stopped = "dodged" if answer.mode == "dodge" else "parried"
                steps.append(f"but {answer.percentile} {beats} {attack.percentile}")
                defence = f"{answer.mode} stops it"
        elif answer.dice:
            thrown.append(f"armour die {answer.dice[0] or 10}")
            steps.append(f"armour\xa0{'-1' if answer.success else 'fails'}")
            if attack.mode == "strike":  # its own dice were read out before the target chose
                defence = defence or f"armour {answer.outcome}"
    return Verdict(
        roll=words.summarise(attack),
        answers=tuple(map(_contest_summary, answers)),
        headline="dead" if ending.dead else stopped or headline,
        favours=favouring(ending.damage > 0),
        harm=_harm(ending),
        moment=_moment(attack, has_effect=ending.damage > 0),
        subject=ending.victim or ending.who,
        opponent=ending.victim or ending.who,
        caption=_caption(attack),
        remark=", ".join(filter(None, (defence, headline if ending.dead else "")))
        or words.flip(attack)
        or words.spoken(attack.outcome),
        working=(", ".join(thrown), f"{', '.join(steps)}: " + headline.replace(" ", "\xa0")),
    )


def _contest(ours: Test, theirs: Test) -> Verdict:
    contest = d100.contest(ours.reading.score, theirs.reading.score)
    winner, loser = (ours, theirs) if contest == "won" else (theirs, ours)
    if contest == "stand-off":
        how = f"Both have {ours.percentile}" if ours.success else "Both fail"
    elif loser.success:
        how = f"{level_words(winner)}, less 1: {words.spoken(theirs.won_with or '')}"
    else:
        beaten = "a failure" if loser.outcome == "failure" else "catastrophe"
        how = f"{level_words(winner)} beats {beaten}"
    flipped = ", flipped" if ours.flipped else ""
    modifier = f"{theirs.modifier:+}" if theirs.modifier and theirs.success else ""
    chance = odds.win(ours.terms, theirs.terms)
    return Verdict(
        roll=replace(words.summarise(ours), success=_HAS_WON[contest], chance=chance),
        answers=(_contest_summary(theirs),),
        headline=_HEADLINES[contest],
        favours=favouring(_HAS_WON[contest]),
        moment=_moment(ours, has_effect=contest == "won"),
        subject=ours.who,
        opponent=theirs.who,
        caption=_caption(ours),
        remark=f"{ours.percentile} against {theirs.percentile}{flipped}",
        working=(f"vs {_both_readings(theirs)}{modifier} at TN {theirs.tn}, {theirs.who}", how),
    )


def _contest_summary(roll: Roll) -> Summary:
    """A throw against another's is judged by the contest, and not by its own success."""
    summary = words.summarise(roll)
    if not isinstance(roll, Test) or not roll.contest:
        return summary
    if roll.action == "defend":
        chance = odds.stop(roll.terms, roll.against or 0)
        return replace(summary, success=roll.contest != "lost", chance=chance)
    return replace(summary, success=_HAS_WON[roll.contest], chance=None)


def _moment(roll: Test, *, has_effect: bool) -> Moment | None:
    """A catastrophe, or the top of the Result Table where nothing has thwarted it."""
    if roll.outcome == "catastrophic":
        return Moment("disaster", roll.outcome)
    is_top = has_effect and roll.level == len(roll.results) > 1
    return Moment("critical", words.spoken(roll.outcome)) if is_top else None


def _harm(roll: Roll) -> Harm | None:
    if not roll.victim:
        return None
    if roll.dead:
        return Harm(roll.victim, roll.damage, "dead")
    return Harm(roll.victim, roll.damage, "hurt" if roll.hp else "dying")


def level_words(roll: Test) -> str:
    """Its name and number, after the referee's steps."""
    return f"{words.spoken(roll.outcome).capitalize()} {roll.level}"


def _earned(roll: Test) -> list[str]:
    """A success's level, and the modifiers of the test itself."""
    reading = roll.reading
    level = f"{d100.level_name(reading.band, roll.results).capitalize()} {reading.band}"
    if roll.modifier:
        level = f"{reading.rolled}{roll.modifier:+} is {level}"
    return [level, f"step\xa0{roll.steps:+}"] if roll.steps else [level]


def _both_readings(roll: Test) -> str:
    natural, rolled = words.digits(roll.reading.natural), words.digits(roll.reading.rolled)
    return f"{natural}→{rolled}" if roll.flipped else rolled
