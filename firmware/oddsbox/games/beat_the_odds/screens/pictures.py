"""The pool and the result, drawn on one grid so that little changes between them.

Ayla               □□□□□□     the roller
Goblin 1           ■■□□□□     the opponent
[    ] [ ]  +AP: 88%  75%     the other dice; the chance, then the headline
[best] +1 bonus               the die that counts; the reasons, then the rung
[of 2] Bran: strong           the traits that may bear on the roll, on both
Bran attacks Goblin 2         the roll that ROLL would make, on both
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import zip_longest

from oddsbox.core.summary import Face, Track
from oddsbox.core.text import percent
from oddsbox.core.verdict import Verdict
from oddsbox.frames import WIDTH
from oddsbox.games.beat_the_odds.rules import ladder
from oddsbox.games.beat_the_odds.rules.ladder import MOST_DICE, Pool
from oddsbox.games.beat_the_odds.rules.table import Intent, Sheet, Table
from oddsbox.games.beat_the_odds.screens.next_roll import Context, chance, declared, title
from oddsbox.ui.drawing import layout
from oddsbox.ui.drawing.dice import spread
from oddsbox.ui.drawing.font import fit, measure, wrap
from oddsbox.ui.drawing.layout import BESIDE, BIG_DIE, CHANCE, LINE, ROWS, TOP
from oddsbox.ui.drawing.shapes import Die, Label, Picture
from oddsbox.values import replace

NEXT_KILLS = "Next injury kills"
_DETAIL, _TRAITS, _TURN = ROWS
_TRAITS_AFTER_MS, _TRAITS_PAGE_MS = 2000, 2000
_TRAITS_REST_MS = 120_000  # with no press for so long, their pages stop turning
_OTHERS, _OTHERS_WIDTH = BIG_DIE + 2, 29  # between the die that counts and the widest headline
_LINE_WIDTH = WIDTH - BESIDE
_TURN_WIDTH = 100


def pool(ctx: Context, roller: Sheet, intent: Intent) -> Picture:
    table = ctx.table
    dice = table.pool(roller, intent)
    reasons, more_reasons = _reasons(dice)
    return (
        *_sheet_line(0, table, roller),
        *_sheet_line(LINE, table, table.in_play(intent.target)),
        *_waiting(dice.net),
        *_offer(table, roller, intent),
        layout.chance(chance(table, intent, dice.net)),
        *_line(_DETAIL, reasons),
        *_traits(ctx, roller, intent, _line(_TRAITS, more_reasons)),
        *layout.line(_TURN, _turn(table, roller, intent), _points_held(roller, intent)),
    )


def result(ctx: Context, verdict: Verdict, named: Callable[[str], Sheet | None]) -> Picture:
    roll, lying = verdict.roll, thrown(verdict.roll.faces)
    room = WIDTH - (_OTHERS + _OTHERS_WIDTH + 1 if len(lying) > 1 else BESIDE)
    rung, multiple = verdict.remark, ", ".join(roll.remarks)
    shapes = (
        *_sheet_line(0, ctx.table, named(roll.who)),
        *_sheet_line(LINE, ctx.table, named(verdict.opponent)),
        *lying,
        *layout.headline(verdict, room),
        *_line(_DETAIL, rung.removesuffix(f", {multiple}")),
    )
    number = layout.roll_line(multiple, roll.number, unsaved=ctx.unsaved, y=_TRAITS, x=BESIDE)
    if (following := declared(ctx)) is None:
        return *shapes, *number
    turn = layout.next_turn(_turn(ctx.table, *following))
    return *shapes, *(number if ctx.unsaved else _traits(ctx, *following, number)), *turn


def thrown(faces: Sequence[Face]) -> Picture:
    """The die that counts is large, and the others lie beside it."""
    kept, *others = sorted(faces, key=lambda face: not face.kept)
    return layout.big_die(kept), *spread(others, _OTHERS, _OTHERS_WIDTH, 2 * LINE)


def traits_change_at(ctx: Context) -> int | None:
    """The screen's age when the traits appear, or turn a page."""
    declaration = declared(ctx)
    if declaration is None or ctx.idle > _TRAITS_REST_MS:
        return None
    if not (_trait_pages(ctx, *declaration) or _is_won(ctx.table, declaration[0])):
        return None
    wait = _TRAITS_PAGE_MS - (ctx.since_roll - _TRAITS_AFTER_MS) % _TRAITS_PAGE_MS
    if ctx.idle < _TRAITS_AFTER_MS:
        wait = min(wait, _TRAITS_AFTER_MS - ctx.idle)
    return ctx.age + wait


def _is_won(table: Table, roller: Sheet) -> bool:
    return bool(table.fight and not table.enemies(roller))


def _sheet_line(y: int, table: Table, sheet: Sheet | None) -> Picture:
    """The warning stands in place of a full track, where nothing can crowd it out."""
    if sheet is None:
        return ()
    if sheet.dead or table.next_injury_kills(sheet):
        return layout.badged(y, sheet.name, "DEAD" if sheet.dead else NEXT_KILLS)
    track = Track("", table.crossed(sheet), table.boxes(sheet))
    return layout.beside(y, sheet.name, layout.tracks(y, (track,)))


def _line(y: int, text: str) -> Picture:
    return layout.line(y, text, x=BESIDE)


def _waiting(net: int) -> Picture:
    """Blank dice, where they will land. They are light if the best is kept."""

    large, *others = thrown([Face(6, 1)] * ladder.size(net))
    pool = ladder.describe(net).replace("of ", "of\xa0")
    return Die(large.x, large.y, BIG_DIE, solid=net >= 0, caption=pool), *(
        Die(each.x, each.y, min(each.size), solid=net >= 0) if isinstance(each, Die) else each
        for each in others
    )


def _turn(table: Table, roller: Sheet, intent: Intent) -> str:
    if intent.action == "resist":
        return f"{fit(roller.name, 40)}: {title(table, intent)}"
    if not table.fight or intent.action == "contest":
        return title(table, intent)
    if not (target := table.in_play(intent.target)):
        return f"{roller.name} {'acts' if intent.action == 'act' else 'defends'}"
    is_struck = intent.action == "defend"  # then it is the attacker's turn
    words = (
        f"{target.name} strikes {roller.name}"
        if is_struck
        else f"{roller.name} attacks {target.name}"
    )
    if measure(words) <= _TURN_WIDTH:
        return words
    who = fit(roller.name, max(28, _TURN_WIDTH - measure(f"{target.name} → ")))
    foe = fit(target.name, _TURN_WIDTH - measure(f"{who} → "))
    return f"{foe} → {who}" if is_struck else f"{who} → {foe}"


def _traits(ctx: Context, roller: Sheet, intent: Intent, first: Picture) -> Picture:
    """They wait until a result has been read, and a press does not turn their page.

    Whatever else has their line comes `first` after a press, and then takes its turn.
    """
    is_fresh = not _TRAITS_AFTER_MS <= ctx.idle <= _TRAITS_REST_MS
    shown_for = ctx.since_roll - _TRAITS_AFTER_MS - max(0, ctx.idle - _TRAITS_REST_MS)
    if first and (is_fresh or shown_for < 0):
        return first
    if _is_won(ctx.table, roller):
        return _line(_TRAITS, "Hold -die: end fight")
    pages = [
        page
        for pair in _trait_pages(ctx, roller, intent)
        for page in (*(_line(_TRAITS, words) for words in pair), first)
        if page
    ]
    if not pages or shown_for < 0 or ctx.for_watchers:
        return first
    return pages[shown_for // _TRAITS_PAGE_MS % len(pages)]


def _trait_pages(ctx: Context, roller: Sheet, intent: Intent) -> list[tuple[str, str]]:
    """The roller's and the opponent's by turns."""
    opponent = ctx.table.in_play(intent.target)
    return list(
        zip_longest(_pages_of(roller), _pages_of(opponent) if opponent else (), fillvalue="")
    )


@lru_cache(maxsize=16)
def _pages_of(sheet: Sheet) -> tuple[str, ...]:
    traits = (sheet.body, sheet.mind, sheet.edge, sheet.flaw, *(prop.name for prop in sheet.props))
    pages: list[str] = []
    for trait in filter(None, traits):  # each stays whole, and the name gives way
        if pages and measure(f"{pages[-1]}, {trait}") <= _LINE_WIDTH:
            pages[-1] += f", {trait}"
        else:
            room = max(12, min(32, _LINE_WIDTH - measure(f": {trait}") - 1))
            pages.append(f"{fit(sheet.name, room)}: {trait}")
    return tuple(pages)


def _points_held(roller: Sheet, intent: Intent) -> str:
    if roller.kind == "creature":
        return ""
    held = roller.action_points
    return f"AP {held}→{held - intent.points}" if intent.points else f"AP {held}"


def _offer(table: Table, roller: Sheet, intent: Intent) -> Picture:
    """What one more action point would buy."""
    pool = table.pool(roller, intent)
    if pool.action_points >= roller.action_points or pool.asked >= MOST_DICE - 1:
        return ()
    better = percent(chance(table, intent, replace(pool, bonus=pool.bonus + 1).net))
    x = _OTHERS + _OTHERS_WIDTH + 2
    width = WIDTH - CHANCE - x - 3
    return tuple(
        Label(x, TOP + row * LINE, width, words, align="right")
        for row, words in enumerate(("+AP:", better))
    )


def _reasons(pool: Pool) -> tuple[str, str]:
    """As many as fit beside the pool, and the rest."""
    counts = (
        (pool.bonus, "bonus"),
        (-pool.penalty, "penalty"),
        (pool.action_points, "AP"),
        (-pool.injury_dice, "hurt"),
        (pool.attacker_injury_dice, "foe hurt"),
    )
    reasons = " ".join(f"{dice:+}\xa0{reason}" for dice, reason in counts if dice)
    if len(wrap(reasons, _LINE_WIDTH)) > 2:  # their signs say as much
        reasons = reasons.replace("\xa0bonus", "").replace("\xa0penalty", "")
    first, *rest = wrap(reasons, _LINE_WIDTH)
    return first, " ".join(rest)
