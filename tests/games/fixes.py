"""Fixing a roll to anything that `Fix roll` offers, and then back, restores the table."""

from msgspec.structs import asdict

from oddsbox.core.dice import Dice
from oddsbox.errors import Refused
from oddsbox.ui.lists import ListScreen, TextPages
from oddsbox.ui.moves import Do
from oddsbox.ui.screen import Later, Push
from oddsbox.values import replace

_TRIED = 15  # each time


def check_fixes(ctx, rng):
    """Each list opens on the roll as it stands, so the first fix found changes nothing."""
    fixes = list(_commands(ctx, ctx.screens.fix(ctx).moves))
    if not fixes or not (same := _fixed(ctx, fixes[0])):
        return
    assert _as_played(same) == _as_played(ctx)
    for fix in rng.sample(fixes, min(len(fixes), _TRIED)):
        # Another kind of fix, such as adding a die, is not taken back by this one.
        if fix.func is fixes[0].func and (other := _fixed(ctx, fix)):
            back = _fixed(other, fixes[0])
            assert _as_played(back) == _as_played(ctx), fix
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


def _fixed(ctx, fix):
    try:
        return replace(ctx, table=fix(ctx.table, Dice(b"key")).settled().table)
    except Refused:
        return None


def _as_played(ctx):
    """The table and any question, without its notes on the last roll."""
    awaited = ctx.screens.preview(ctx)
    table = {
        k: v for k, v in asdict(ctx.table).items() if k not in ("last", "rulings", "permanent")
    }
    return table, awaited if awaited and awaited.is_question else None
