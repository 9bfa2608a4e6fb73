"""What the box starts with, where the journal has tables that it cannot read."""

from contextlib import suppress
from itertools import count, dropwhile, takewhile

from oddsbox.core.table import AnyTable
from oddsbox.core.text import fold
from oddsbox.daemon.box import screens_of
from oddsbox.games.registry import GAMES
from oddsbox.history.ledger import Ledger
from oddsbox.history.unreadable import UnreadableTable
from oddsbox.storage import table_files
from oddsbox.storage.table_folder import LoadedFile
from oddsbox.tablefile.bases import paths_of
from oddsbox.tablefile.contents import Samples, table_id
from oddsbox.values import replace


def without_broken_screens(ledger: Ledger) -> Ledger:
    """A game's screens are loaded apart from its rules, and those in play are needed at once."""
    while playing := ledger.table(with_a_table_to_play(ledger).box_state.table):
        with suppress(Exception):  # loading runs the game's own code, which can raise anything
            screens_of(GAMES[playing.game])
            break
        lost = {t: c.table for t, c in ledger.campaigns.items() if c.table.game == playing.game}
        ledger = replace(
            ledger,
            campaigns={t: campaign for t, campaign in ledger.campaigns.items() if t not in lost},
            unreadable=ledger.unreadable | {t: _set_aside(table) for t, table in lost.items()},
        )
    return ledger


def _set_aside(table: AnyTable) -> UnreadableTable:
    return UnreadableTable(
        id=table.id,
        name=table.name,
        game=table.game,
        needs=f"Needs {table.game}",
        campaign=table.campaign,
        paths=frozenset(paths_of(table)),
        digests=frozenset(base.digest for base in table.permanent.files if base.digest),
    )


def with_a_table_to_play(ledger: Ledger) -> Ledger:
    """In place of an unreadable one: a table of the referee's own, before any sample."""
    state = ledger.box_state
    if state.table not in ledger.unreadable:
        return ledger
    others = (table.id for table in ledger.own_tables() if table.id not in state.put_away)
    table = min(others, key=lambda each: each.startswith("sample/"), default="")
    return replace(ledger, box_state=replace(state, table=table))


def samples(ledger: Ledger) -> Samples:
    """Those whose ids are free. With no table to play, the box needs the first to work."""
    every, free = table_files.samples(), table_files.samples(without=ledger.unreadable)
    if ledger.table(ledger.box_state.table):
        return free
    free = table_files.samples(without={*ledger.unreadable, *takewhile(_is_broken, free)})
    if next(iter(free), None):
        return free
    first = next(dropwhile(_is_broken, every))
    spare = next(key for n in count(2) if (key := f"{first} ({n})") not in ledger.unreadable)
    return {spare: lambda: replace(every[first](), id=spare)}


def _is_broken(sample: str) -> bool:
    return not GAMES.get(sample.removeprefix("sample/"))


def waiting_for(ledger: Ledger, refused: LoadedFile) -> UnreadableTable | None:
    """The unreadable table on whose account a file could not be taken in, if any."""
    path = refused.path.parent.resolve() / refused.path.name
    for table in ledger.unreadable.values():
        is_its_file = str(path) in table.paths or fold(table_id(path.name)) == fold(table.id)
        if is_its_file or refused.fault == table.excuse:
            return table
    return None
