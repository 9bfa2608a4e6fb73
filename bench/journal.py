"""How the readers, and the box's own screens, bear a long journal."""

import re
import shutil
from pathlib import Path

from bench.common import Row, aged, fresh, ms, play, run, simulator, table_file, timed
from oddsbox.games.registry import GAMES
from oddsbox.storage.archive import Archive

YOUNG, OLD = 10_000, 100_000
LONG_TRACKS = {
    "beat-the-odds": "boxes = 30\ncreature_boxes = 30",
    "reverse-roll": "sp = 30\nhp = 30",
}
READERS = ("log", "log --format jsonl", "log --format csv", "stats", "verify")
SCREENS = {
    "History": "hold ap; choose History; hold ap",
    "Undo": "hold ap; choose Undo",
    "Luck": "hold ap; choose Luck; hold ap",
}


def on_the_box(scratch, events):
    with simulator(shutil.copytree(aged(scratch, events), fresh(scratch) / "copy")) as box:
        return {
            name: timed(lambda steps=steps: play(box, steps), 41) for name, steps in SCREENS.items()
        }


def backing_up(scratch, events):
    """The seconds to back up, and to restore."""
    file = fresh(scratch) / "backup.db"
    saving, _ = run("backup", file, "--state", aged(scratch, events))
    return saving, run("restore", file, "--state", fresh(scratch))[0]


def play_on(box):
    """ROLL takes whatever the box suggests, except a death."""
    play(box, "choose Lives" if "Lives" in box.screen else "tap roll")


def brawl(scratch):
    """A state folder after one long fight, and its journal's size before it."""
    table = table_file(scratch, 18, "reverse-roll")
    table.write_text(table.read_text() + "\n[house]\nsp = 30\nhp = 30\n")
    with simulator(state := fresh(scratch), table=table) as box:
        play(box, "hold ap; choose Start fight; choose Characters")
    before = (state / "journal.db").stat().st_size
    with simulator(state) as box:
        for _ in range(900):
            play_on(box)
    return state, before


def written_a_roll(scratch, game, sheets):
    """Bytes handed to the kernel for each roll of a fight, checkpoints included."""

    def written():
        return int(re.search(r"wchar: (\d+)", Path("/proc/self/io").read_text())[1])

    table = table_file(scratch, sheets, game, full=True)
    table.write_text(f"{table.read_text()}\n[house]\n{LONG_TRACKS[game]}")
    with simulator(state := fresh(scratch)) as box:
        play(box, "tap roll")  # so that the table is not the journal's first
    with simulator(state, table=table) as box:
        play(box, "hold penalty; choose Start fight; choose Characters")
        before = written()
        while (now := box.runner.box.context.table).foes and now.permanent.rolls < 300:
            play_on(box)
        return (written() - before) / now.permanent.rolls


def measure(scratch):
    for command in READERS:
        (short, small), (long, large) = (
            run(*command.split(), "--state", aged(scratch, events)) for events in (YOUNG, OLD)
        )
        ours, baseline = f"{long:.1f} s, {large:.0f} MB", f"{short:.2f} s, {small:.0f} MB at 10,000"
        met = long <= short * 11 and large <= small * 1.15
        yield Row(f"`{command}`, 100,000 events", ours, baseline, "linear, flat", met)

    times = [backing_up(scratch, events) for events in (YOUNG, OLD)]
    for name, (short, long) in zip(("backup", "restore"), zip(*times, strict=True), strict=True):
        yield Row(f"`{name}`, 100,000 events", f"{long:.1f} s", f"{short:.2f} s at 10,000")

    young, old = on_the_box(scratch, YOUNG), on_the_box(scratch, OLD)
    for name in SCREENS:
        what = f"{name} on the box, all its gestures, 100,000 events"
        yield Row(
            what,
            ms(old[name]),
            f"{ms(young[name])} at 10,000",
            "no slower",
            old[name] <= young[name] * 1.2,
        )

    fights = {"Beat the Odds": (aged(scratch, YOUNG), 0), "Reverse Roll": brawl(scratch)}
    for game, (state, before) in fights.items():
        path = state / "journal.db"
        rolls = sum(record.type == "roll" for record in Archive(path).events())
        size = (path.stat().st_size - before) / rolls
        what = f"Journal growth a roll in {game} fights, other events included"
        yield Row(what, f"{size:.0f} bytes", "", "1,024", size <= 1024)

    for game in (GAMES["beat-the-odds"], GAMES["reverse-roll"]):
        small, large = (written_a_roll(scratch, game.id, sheets) / 1000 for sheets in (4, 100))
        what, met = f"Written a roll in {game.title}, 100 full sheets", max(small, large) <= 30
        yield Row(what, f"{large:.1f} kB", f"{small:.1f} kB with 4", "30 kB", met)
