"""Fixing a roll to anything that `Fix roll` offers, and then back, restores the table."""

from msgspec.structs import asdict

from oddsbox.core.dice import Dice
from oddsbox.errors import Refused
from oddsbox.history.rolls import mark_undone
from oddsbox.ui.lists import ListScreen, TextPages
from oddsbox.ui.moves import Do
from oddsbox.ui.screen import Later, Push
from oddsbox.values import replace

_TRIED = 15  # each time


def check_fixes(ctx, rng):
    """Each list opens on the roll as it stands, so the first fix found changes nothing.

    That cannot be so once the roller or the target has left play.
    """
    entry = ctx.screens.fix(ctx)
    fixes = list(_commands(ctx, entry.moves if entry else ()))
    if not (fixes and (same := _fixed(ctx, fixes[0])) and _is_as_rolled(ctx, fixes[0])):
        return
    assert not (changed := _differences(ctx, same)), (fixes[0], changed)
    for fix in rng.sample(fixes, min(len(fixes), _TRIED)):
        # Another kind of fix, such as adding a die, is not taken back by this one.
        if type(fix) is type(fixes[0]) and (other := _fixed(ctx, fix)):
            back = _fixed(other, fixes[0])
            assert not (changed := _differences(ctx, back)), (fix, changed)
            assert back.table.next_roll == other.table.next_roll, "dice were thrown again"


def _commands(ctx, moves):
    for move in moves:
        match move:
            case Do(command):
                yield command
            case Later():
                yield from _commands(ctx, move.moves(ctx))
            case Push(TextPages() as page):
                yield from _commands(ctx, page.ok.tap)
            case Push(ListScreen() as screen):
                menu = screen.menu(ctx)
                for item in (*menu.items[menu.start :], *menu.items[: menu.start]):
                    yield from _commands(ctx, item.moves)


def _is_as_rolled(ctx, fix):
    (now,) = (
        roll for roll in fix.run(ctx.game, ctx.table, Dice(b"key")).rolls if roll.type == "fix"
    )
    rolls = (r.event for r in mark_undone(ctx.recent)[::-1] if r.game and not r.undone)
    was = next((roll for roll in rolls if roll.number == now.number), None)
    return was and (was.who, was.target) == (now.who, now.target)


def _fixed(ctx, fix):
    try:
        return replace(ctx, table=fix.run(ctx.game, ctx.table, Dice(b"key")).settled().table)
    except Refused:
        return None


def _differences(one, other):
    """Of the table and any question, but for its notes on the last roll."""
    one, other = _as_played(one), _as_played(other)
    return [(one[key], other.get(key)) for key in one if one[key] != other.get(key)]


def _as_played(ctx):
    awaited = ctx.screens.preview(ctx)
    parts = asdict(ctx.table) | dict(ctx.table.sheets)
    parts["question"] = awaited if awaited and awaited.is_question else None
    return {k: v for k, v in parts.items() if k not in ("sheets", "last", "rulings", "permanent")}
