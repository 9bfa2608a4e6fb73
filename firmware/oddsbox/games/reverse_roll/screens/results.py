"""Pictures of a finished deed: the dice, what they mean, and how that came about."""

from oddsbox.core.text import counted
from oddsbox.frames import WIDTH
from oddsbox.games.registry import GAMES
from oddsbox.games.reverse_roll.rules import d100, throws, words
from oddsbox.games.reverse_roll.rules.d100 import Reading
from oddsbox.games.reverse_roll.rules.sheet import ATTACKS
from oddsbox.games.reverse_roll.rules.table import Hit, LastAction, Table
from oddsbox.ui.drawing import layout
from oddsbox.ui.drawing.font import BODY, BOLD, largest, measure
from oddsbox.ui.drawing.layout import BESIDE, LINE, TOP
from oddsbox.ui.drawing.shapes import Die, Label, Picture

_DIE_HEIGHT, _DIE_WIDTH = 22, 17
_VERDICTS = {"won": "wins", "lost": "loses", "stand-off": "stand-off"}


def dice(reading: Reading) -> Picture:
    """As they are read, after any flip. The units die is the light one, as it decides."""
    return tuple(
        Die(n * (_DIE_WIDTH + 1), TOP + 1, _DIE_HEIGHT, digit, n == 1, _DIE_WIDTH - _DIE_HEIGHT)
        for n, digit in enumerate(words.digits(reading.rolled))
    )


def flip(reading: Reading, *, brief: bool = False) -> str:
    if not reading.flipped:
        return ""
    return f"{'' if brief else 'flipped '}from {words.digits(reading.natural)}"


def level(table: Table, reading: Reading) -> str:
    """Its name and number, after the referee's steps."""
    number = d100.capped(reading.level, len(table.house.results))
    return f"{words.spoken(reading.outcome).capitalize()} {number}"


def draw(table: Table, deed: LastAction, page: int, *, unsaved: bool) -> Picture:
    """An area burst has a page for each target."""
    reading, throw, intent = table.read(deed.throw), deed.throw, deed.intent
    hit = deed.hits[page] if deed.hits else None
    sheet, story = table.sheets[throw.who], words.pool(intent.tested, throw.terms.tn)
    aside = flip(reading)
    if hit:
        story = _defences(table, deed, hit) or f"{sheet.name} hits"
        sheet, (verdict, how) = table.sheets[hit.who], _blow(table, deed, hit)
        aside = aside or words.pool(intent.tested, throw.terms.tn)
    elif deed.answer:
        verdict, how = _contest(table, deed, table.read(deed.answer))
        aside = aside or f"{reading.percentile}, {words.spoken(reading.outcome)}"
    else:
        verdict, how = _test(table, deed)
        if reading.outcome != "failure":
            aside = aside or ("success" if reading.success else "failure")
    state = layout.tracks(0, GAMES[table.game].tracks(table, sheet))
    if hit and hit.mortal:
        mark = "FALLS" if sheet.kind == "creature" else "LAST BOX"
        state = (layout.banner(0, mark, WIDTH - 6 - measure(mark)),)
    font = largest(verdict.upper(), WIDTH - BESIDE, BOLD, BODY)
    return (
        *layout.beside(0, sheet.name, state),
        *layout.roll_line(story, throw.number, unsaved=unsaved),
        *dice(reading),
        Label(
            BESIDE,
            TOP + 1 + (BOLD.height - font.height) // 2,
            WIDTH - BESIDE,
            verdict.upper(),
            font,
        ),
        *layout.line(TOP + 1 + BOLD.height, aside, x=BESIDE),
        *_explanation(how),
    )


def _explanation(text: str) -> Picture:
    """Two lines. Where the text has its own break, a long name cannot push the second one out."""
    first, _, second = text.partition("\n")
    if not second:
        return layout.paragraph(TOP + 3 * LINE, text)
    return *layout.line(TOP + 3 * LINE, first), *layout.line(TOP + 4 * LINE, second)


def _test(table: Table, deed: LastAction) -> tuple[str, str]:
    reading, terms = table.read(deed.throw), deed.throw.terms
    if reading.success:
        how = f"Level {reading.band} of {len(table.house.results)}"
        if terms.modifier or terms.steps:
            how = _chain(*_earned(table, deed))
        elif reading.flipped:  # which has taken the word's usual place
            how = f"Success, {how.lower()}"
    elif reading.outcome == "catastrophic":
        how = "01 to 05 always fails"
    else:
        how = f"Units {reading.rolled % 10 or 10} is over {terms.tn}"
    if task := deed.task:
        levels = task.levels + d100.capped(reading.level, len(table.house.results))
        how += f"\nTask{' done' * (levels >= task.total)}: {levels} of {task.total} levels"
    elif deed.intent.action in ATTACKS:
        names = [table.sheets[target].name for target in deed.intent.targets]
        how += f"\n{'No wounds for' if reading.success else 'Misses'} {', '.join(names)}"
    return words.spoken(reading.outcome), how


def _earned(table: Table, deed: LastAction) -> list[str]:
    """A success's level, and the modifiers of the test itself."""
    reading, terms = table.read(deed.throw), deed.throw.terms
    parts = [f"{d100.level_name(reading.band, table.house.bands).capitalize()} {reading.band}"]
    if terms.modifier:
        parts[0] = f"{reading.rolled}{terms.modifier:+} is {parts[0]}"
    return [*parts, f"step\xa0{terms.steps:+}"] if terms.steps else parts


def _blow(table: Table, deed: LastAction, hit: Hit) -> tuple[str, str]:
    reading, parts = table.read(deed.throw), _earned(table, deed)
    blow = throws.blow_level(reading, deed.intent.action)
    if blow > reading.level:
        parts.append("burst\xa0+1")
    verb, done = ("dodge", "dodged") if deed.dodged else ("parry", "parried")
    if deed.answer:
        answer = table.read(deed.answer)
        if (contest := d100.contest(answer.score, reading.percentile)) != "lost":
            beaten = "ties with" if contest == "stand-off" else "beats"
            why = f"{answer.percentile} {beaten} {reading.percentile}"
            return done, f"{_chain(*parts)}, but {why}: no\xa0wounds"
        parts.append(f"{verb}\xa0-1" if answer.success else f"{verb}\xa0fails")
    if hit.armour is not None:
        holds = d100.armour_holds(hit.armour, table.sheets[hit.who].av)
        parts.append("armour\xa0-1" if holds else "armour\xa0fails")
    wounds = counted(hit.wounds, "wound") if hit.wounds else "no wounds"
    return wounds, f"{_chain(*parts)}: " + wounds.replace(" ", "\xa0")


def _defences(table: Table, deed: LastAction, hit: Hit) -> str:
    """The target's own dice."""
    thrown = []
    if deed.answer:
        thrown.append(f"{'dodge' if deed.dodged else 'parry'} {_both(table.read(deed.answer))}")
    if hit.armour is not None:
        thrown.append(f"{'armour' if thrown else 'armour die'} {hit.armour or 10}")
    return _chain(*thrown).capitalize()


def _contest(table: Table, deed: LastAction, theirs: Reading) -> tuple[str, str]:
    assert deed.answer
    ours, bands = table.read(deed.throw), table.house.bands
    contest = d100.contest(ours.score, theirs.score)
    terms, name = deed.answer.terms, table.sheets[deed.answer.who].name
    modifier = f"{terms.modifier:+}" if terms.modifier and theirs.success else ""
    rival = f"vs {_both(theirs)}{modifier} at TN {terms.tn}, {name}"
    if contest == "stand-off":
        how = f"Both have {ours.percentile}" if ours.success else "Both fail"
    else:
        winner, loser = (ours, theirs) if contest == "won" else (theirs, ours)
        how = level(table, winner)
        if loser.success:
            how += f", less 1: {words.spoken(d100.level_name(winner.level - 1, bands))}"
        else:
            how += f" beats {'a failure' if loser.outcome == 'failure' else 'catastrophe'}"
    return _VERDICTS[contest], f"{rival}\n{how}"


def _both(reading: Reading) -> str:
    rolled = words.digits(reading.rolled)
    return f"{words.digits(reading.natural)}→{rolled}" if reading.flipped else rolled


def _chain(*parts: str) -> str:
    return ", ".join(parts)
