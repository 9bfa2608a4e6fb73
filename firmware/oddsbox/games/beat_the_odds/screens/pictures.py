"""The pool and the result, drawn on one grid so that little changes between them.

Ayla            □□□□□□     the roller
Goblin 1        ■■□□□□     the opponent
[ ][ ]  +AP: 88%   75%     the dice, which get their faces; the chance, then the headline
best of 2   +1 bonus       the pool, then the rung
Bran: strong, stubborn     the traits that may bear on the roll, on both
Bran attacks Goblin 2      the roll that ROLL would make, on both

Nothing moves as a pool is built, since whatever moves has to be sent to the panel again.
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
from oddsbox.ui.drawing.font import fit, measure
from oddsbox.ui.drawing.layout import CHANCE, LINE, TOP
from oddsbox.ui.drawing.shapes import Die, Label, Picture
from oddsbox.values import replace

NEXT_KILLS = "Next injury kills"
_DETAIL, _TRAITS, _TURN = (TOP + row * LINE for row in (2, 3, 4))
_TRAITS_AFTER_MS, _TRAITS_PAGE_MS = 2000, 2500
_TRAITS_REST_MS = 120_000  # with no press for so long, their pages stop turning
_DIE, _SMALL_DIE = 12, 7
_WAITING = ((_DIE, 4, 1), (_SMALL_DIE, 5, 2), (4, 8, 3))  # a die's side, the columns, the rows
_TURN_WIDTH = 100
_REASONS = 54  # their first column


def pool(ctx: Context, roller: Sheet, intent: Intent) -> Picture:
    table = ctx.table
    dice = table.pool(roller, intent)
    reasons, more_reasons = _reasons(dice)
    return (
        *_sheet_line(0, table, roller),
        *_sheet_line(LINE, table, table.in_play(intent.target)),
        *_waiting(ladder.size(dice.net), solid=dice.net >= 0),
        *_offer(table, roller, intent),
        layout.chance(chance(table, intent, dice.net)),
        Label(0, _DETAIL, _REASONS, ladder.describe(dice.net)),
        *layout.line(_DETAIL, reasons, x=_REASONS),
        *_traits(ctx, roller, intent, more_reasons),
        *layout.line(_TURN, _turn(table, roller, intent), _points_held(roller, intent)),
    )


def result(ctx: Context, verdict: Verdict, named: Callable[[str], Sheet | None]) -> Picture:
    headline = layout.headline(verdict, WIDTH - 2 * (_DIE + 1))
    rung = verdict.remark
    if measure(rung) > WIDTH - 24 and verdict.roll.remarks:
        rung = f"{verdict.rung}, {verdict.roll.score}"
    shapes = (
        *_sheet_line(0, ctx.table, named(verdict.roll.who)),
        *_sheet_line(LINE, ctx.table, named(verdict.opponent)),
        *_thrown(verdict.roll.faces, headline.x - 2),
        headline,
        *layout.roll_line(rung, verdict.roll.number, unsaved=ctx.unsaved, y=_DETAIL),
    )
    if (following := declared(ctx)) is None:
        return shapes
    turn = layout.beside(_TURN, _turn(ctx.table, *following), (layout.badge(_TURN, "next"),))
    return *shapes, *turn, *_traits(ctx, *following)


def traits_change_at(ctx: Context) -> int | None:
    """The screen's age when the traits appear, or turn a page."""
    declaration = declared(ctx)
    if not (declaration and _trait_pages(ctx, *declaration)) or ctx.idle > _TRAITS_REST_MS:
        return None
    wait = _TRAITS_PAGE_MS - (ctx.since_roll - _TRAITS_AFTER_MS) % _TRAITS_PAGE_MS
    if ctx.idle < _TRAITS_AFTER_MS:
        wait = min(wait, _TRAITS_AFTER_MS - ctx.idle)
    return ctx.age + wait


def _sheet_line(y: int, table: Table, sheet: Sheet | None) -> Picture:
    """The warning stands in place of a full track, where nothing can crowd it out."""
    if sheet is None:
        return ()
    if sheet.dead or table.next_injury_kills(sheet):
        return layout.beside(
            y, sheet.name, (layout.badge(y, "DEAD" if sheet.dead else NEXT_KILLS),)
        )
    track = Track("", table.crossed(sheet), table.boxes(sheet))
    return layout.beside(y, sheet.name, layout.tracks(y, (track,)))


def _waiting(count: int, *, solid: bool) -> Picture:
    side, across, rows = next(grid for grid in _WAITING if count <= grid[1] * grid[2])
    top, pitch = TOP + (2 if rows == 1 else 0), side + 1
    return tuple(
        Die(n % across * pitch, top + n // across * pitch, side, None, solid) for n in range(count)
    )


def _thrown(faces: Sequence[Face], room: int) -> Picture:
    """In the places where they waited, and light if they count. Of too many, one stays large."""
    if len(faces) * (_DIE + 1) <= room:
        return tuple(
            Die(n * (_DIE + 1), TOP + 2, _DIE, f.value, f.kept) for n, f in enumerate(faces)
        )
    kept, *others = sorted(faces, key=lambda face: not face.kept)
    left, large = _DIE + 2, Die(0, TOP + 2, _DIE, kept.value, solid=True)
    across = (room - left) // (_SMALL_DIE + 1)
    if len(others) > 2 * across:
        return large, Label(left + 1, TOP + 4, room - left - 1, f"of {len(faces)}")
    places = ((left + n % across * 8, TOP + n // across * 8) for n in range(len(others)))
    # At this size, pips would run into an outline.
    small = (
        Die(*at, _SMALL_DIE, f.value, solid=True) for at, f in zip(places, others, strict=True)
    )
    return large, *small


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


def _traits(ctx: Context, roller: Sheet, intent: Intent, reasons: str = "") -> Picture:
    """They wait until a result has been read, and a press does not turn their page.

    Any `reasons` that had no room come first after a press, and then take their turn.
    """
    if ctx.table.fight and not ctx.table.enemies(roller):
        return layout.line(_TRAITS, reasons or "Hold -die to end fight")
    pages = [
        page for pair in _trait_pages(ctx, roller, intent) for page in (*pair, reasons) if page
    ]
    shown_for = ctx.since_roll - _TRAITS_AFTER_MS - max(0, ctx.idle - _TRAITS_REST_MS)
    wants_reasons = reasons and not _TRAITS_AFTER_MS <= ctx.idle <= _TRAITS_REST_MS
    if wants_reasons or not pages or shown_for < 0 or ctx.for_watchers:
        return layout.line(_TRAITS, reasons)
    return layout.line(_TRAITS, pages[shown_for // _TRAITS_PAGE_MS % len(pages)])


def _trait_pages(ctx: Context, roller: Sheet, intent: Intent) -> list[tuple[str, str]]:
    """The roller's and the opponent's by turns."""
    opponent = ctx.table.in_play(intent.target)
    return list(
        zip_longest(_pages_of(roller), _pages_of(opponent) if opponent else (), fillvalue="")
    )


@lru_cache(maxsize=16)
def _pages_of(sheet: Sheet) -> tuple[str, ...]:
    traits = (sheet.body, sheet.mind, sheet.edge, sheet.flaw, *(prop.name for prop in sheet.props))
    label = f"{fit(sheet.name, 32)}: "
    pages: list[str] = []
    for trait in filter(None, traits):  # each stays whole
        if pages and measure(f"{pages[-1]}, {trait}") <= WIDTH:
            pages[-1] += f", {trait}"
        else:
            pages.append(label + trait)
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
    words = f"+AP: {percent(chance(table, intent, replace(pool, bonus=pool.bonus + 1).net))}"
    return (Label(WIDTH - CHANCE - measure(words), TOP + LINE, measure(words), words),)


def _reasons(pool: Pool) -> tuple[str, str]:
    """As many as fit beside the pool, and the rest."""
    counts = (
        (pool.bonus, "bonus"),
        (-pool.penalty, "penalty"),
        (pool.action_points, "AP"),
        (-pool.injury_dice, "hurt"),
        (pool.attacker_injury_dice, "foe hurt"),
    )
    first, rest = [f"{dice:+} {reason}" for dice, reason in counts if dice], list[str]()
    while measure(" ".join(first)) > WIDTH - _REASONS:
        rest.insert(0, first.pop())
    more = " ".join(rest)
    if measure(more) > WIDTH:
        more = more.replace("penalty", "").replace("foe hurt", "foe").replace("  ", " ")
    return " ".join(first), more
