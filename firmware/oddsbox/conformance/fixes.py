"""Fixing a roll to anything that `Fix roll` offers, and then back, restores the table."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import asdict

from oddsbox.core.dice import Dice
from oddsbox.core.events import Roll
from oddsbox.core.game import AnyCommand
from oddsbox.errors import Refused
from oddsbox.history.rolls import mark_undone
from oddsbox.ui.lists import ListScreen, TextPages
from oddsbox.ui.moves import Do, Moves
from oddsbox.ui.screen import Context, Later, Push
from oddsbox.values import Values, replace

_TRIED = 15  # each time


def check_fixes(ctx: Context, rng: Random) -> None:
    """Each list opens on the roll as it stands, so the first fix found changes nothing.

    That cannot be so once the roller or the target has left play.
    """
    entry = ctx.screens.fix(ctx)
    fixes = list(_commands(ctx, entry.moves if entry else ()))
    if not (fixes and (same := _fixed(ctx, fixes[0])) and _is_as_rolled(ctx, fixes[0])):
        return
    changed = _differences(ctx, same)
    assert not changed, f"{fixes[0]} is as rolled, yet changes {changed}"
    for fix in rng.sample(fixes, min(len(fixes), _TRIED)):
        # Another kind of fix, such as adding a die, is not taken back by this one.
        if type(fix) is type(fixes[0]) and (other := _fixed(ctx, fix)):
            back = _fixed(other, fixes[0])
            assert back, f"{fix} cannot be fixed back"
            assert not (changed := _differences(ctx, back)), f"{fix} and back changes {changed}"
            assert back.table.next_roll == other.table.next_roll, "dice were thrown again"


def _commands(ctx: Context, moves: Moves) -> Iterator[AnyCommand]:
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


def _is_as_rolled(ctx: Context, fix: AnyCommand) -> bool:
    (now,) = (
        roll for roll in fix.run(ctx.game, ctx.table, Dice(b"key")).rolls if roll.type == "fix"
    )
    events = (r.event for r in mark_undone(ctx.recent)[::-1] if not r.undone)
    was = next((e for e in events if isinstance(e, Roll) and e.number == now.number), None)
    return was is not None and (was.who, was.target) == (now.who, now.target)


def _fixed(ctx: Context, fix: AnyCommand) -> Context | None:
    try:
        return replace(ctx, table=fix.run(ctx.game, ctx.table, Dice(b"key")).settled().table)
    except Refused:
        return None


def _differences(before: Context, after: Context) -> list[tuple[object, object]]:
    """Of the table and any question, but for its notes on the last roll."""
    one, other = _as_played(before), _as_played(after)
    return [(one[key], other.get(key)) for key in one if one[key] != other.get(key)]


def _as_played(ctx: Context) -> Values:
    awaited = ctx.screens.preview(ctx)
    parts = asdict(ctx.table) | {f"sheet {who}": each for who, each in ctx.table.sheets.items()}
    parts["question"] = awaited if awaited and awaited.is_question else None
    notes = ("sheets", "last", "fixable", "rulings", "permanent")
    return {key: part for key, part in parts.items() if key not in notes}
