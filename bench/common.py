"""A row of the report, and the inputs that several sections share. Each run draws new ones."""

import os
import random
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from oddsbox import Simulator
from oddsbox.core import care, party
from oddsbox.core.dice import Dice
from oddsbox.games.beat_the_odds.rules import commands
from oddsbox.games.beat_the_odds.rules.table import Intent
from oddsbox.games.registry import GAMES
from oddsbox.history import ledger
from oddsbox.sim import script
from oddsbox.storage import table_files
from oddsbox.storage.journal import Journal
from oddsbox.values import replace

ODDSBOX = [sys.executable, "-m", "oddsbox"]
_TIME = "2027-01-01T20:00:00+00:00"


@dataclass
class Row:
    what: str
    ours: str
    baseline: str = ""
    goal: str = ""
    met: bool | None = None

    def __str__(self):
        met = {None: "", True: "yes", False: "**no**"}[self.met]
        return f"| {self.what} | {self.ours} | {self.baseline} | {self.goal} | {met} |"


def ms(seconds):
    return f"{seconds * 1000:.{0 if seconds >= 0.1 else 1 if seconds >= 0.001 else 3}f} ms"


def fresh(scratch):
    return Path(tempfile.mkdtemp(dir=scratch))


def timed(work, times=1, clock=time.perf_counter):
    """The median of some runs, in seconds."""

    def once():
        began = clock()
        work()
        return clock() - began

    return median(once() for _ in range(times))


def run(*words):
    """A command's seconds and peak megabytes."""
    began = time.perf_counter()
    child = subprocess.Popen([*ODDSBOX, *map(str, words)], stdout=subprocess.DEVNULL)
    peak = 0
    while child.poll() is None:  # the kernel's own figure at exit would include this process's
        peak = max(peak, megabytes(child.pid, "VmHWM"))
        time.sleep(0.002)
    assert child.returncode == 0, words
    return time.perf_counter() - began, peak


def megabytes(pid, field):
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return sum(int(line.split()[1]) for line in lines if line.startswith(field)) / 1024


def simulator(state, **options):
    """One that paints every picture, as the box does."""
    box = Simulator(state=state, **options)
    box.runner.watched = True
    return box


def play(box, text):
    script.play(box, script.parse(text.split(";"), "bench"), "bench", sys.stderr)


def table_file(scratch, sheets, game="beat-the-odds", *, full=False):
    """Random characters, and a foe for every third sheet. Full sheets have the longest notes."""
    casual_dice = Dice(os.urandom(8))
    table = party.with_players(
        GAMES[game], GAMES[game].new_table("t", "Bench"), sheets - sheets // 3, casual_dice
    )
    for number in range(sheets // 3):
        table, _ = party.add_sheet(GAMES[game], table, "creature", {"name": f"Goblin {number + 1}"})
    if full:
        table = table.put(*(replace(s, notes=os.urandom(1000).hex()) for s in table.every_sheet))
    path = fresh(scratch) / "bench.toml"
    path.write_text(table_files.write(table))
    return path


def aged(scratch, events):
    """A state folder with this many events of ordinary play, written by the product's own core."""
    state = scratch / f"aged-{events}"
    if state.exists():
        return state
    with simulator(state):
        pass
    journal = Journal(state)
    book, _ = journal.load(inspect=False)
    while book.seq < events:
        commits = []
        for _ in range(min(500, events - book.seq)):
            table = book.campaigns[book.box_state.table].table
            dice = Dice(book.night.key, book.night.counter)
            change = _next_command(table).run(GAMES[table.game], table, dice)
            book, commit = ledger.record(book, GAMES[table.game], change, _TIME, dice.counter)
            commits.append(commit)
        book, commit = ledger.next_night(book, os.urandom(32), _TIME, seeded=False)
        journal.write([*commits, commit])
    journal.close()
    return state


def _next_command(table):
    if spent := [sheet for sheet in table.every_sheet if table.next_injury_kills(sheet)]:
        return care.Heal(spent[0].id, 30)
    action = random.choice(["act", "attack", "defend"])
    target = None if action == "act" else table.foes[0].id
    intent = Intent(
        action=action, target=target, bonus=random.randrange(4), penalty=random.randrange(3)
    )
    return commands.Throw(random.choice(table.characters).id, intent)
