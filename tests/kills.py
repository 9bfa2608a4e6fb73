"""Kill the daemon at random moments, and check the journal against all that it showed and sent.

python -m tests.kills 1000
"""

import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

from oddsbox.boards import Button
from oddsbox.daemon.launch import Launch, Options
from oddsbox.daemon.threaded import Threaded
from oddsbox.games.registry import GAMES
from oddsbox.history import patch
from oddsbox.history.audit import audit
from oddsbox.sim.rig import MockHardware
from oddsbox.storage import schema, state_rows
from oddsbox.storage.archive import Archive
from oddsbox.ui import controller
from oddsbox.ui.drawing.render import read
from oddsbox.values import replace
from tests.support import ROOT

# Attack, defend, earn a point, add a foe, undo: capitals are holds.
HABITS = ("Prbr", "Pprr", "Apprr", "Pbrr", "AR", "bbr", "r", "r", "Br")
_BUTTONS = {button[0]: button for button in Button}


def victim(folder, seed):
    """The real daemon on real threads, hurried so that most moments have a write in flight."""
    controller.GUARD_MS = 0
    launch = Launch(Options(state=folder / "state", config=folder / "settings.toml"))
    rig = MockHardware(launch.settings.wiring)
    os.write(1, b"starting\n")
    runner = Threaded(launch, rig.panel, machine=lambda _: None)

    def tell(kind, what):
        os.write(1, json.dumps([kind, what]).encode() + b"\n")

    def shown(display, _):
        if found := re.search(r"\s#(\d+)\n", read(display.picture)):
            tell("shown", int(found[1]))

    def press():
        rng = random.Random(seed)
        while True:
            for key in rng.choice(HABITS):
                for down in (True, False):
                    rig.drive(_BUTTONS[key.lower()], down=down)
                    time.sleep(0.21 if down and key.isupper() else 0.013 * (not down))
            if (
                runner.box.table != runner.box.ledger.box_state.table
                or len(runner.box.ui.stack) > 2
            ):
                return

    runner.watchers.append(shown)
    runner.listeners.append(lambda records: [tell("sent", record.fields) for record in records])
    with closing(rig.wire(runner.edge)):
        runner.spawn(press)
        runner.run()


def check(journal, told):
    records = [record.fields for record in Archive(journal).events()]
    assert [record["seq"] for record in records] == list(range(1, len(records) + 1))
    rolls = [record["roll"] for record in records if record["type"] == "roll"]
    assert rolls == list(range(1, len(rolls) + 1))
    for kind, what in told:
        assert what in rolls if kind == "shown" else records[what["seq"] - 1] == what
    assert not audit(GAMES, lambda: records).fault
    with schema.reading(journal) as db:
        for campaign in schema.read_ledger(db, with_steps=False).campaigns.values():
            replayed, table = {}, campaign.table
            for (pair,) in db.execute(
                "SELECT patch FROM events WHERE tbl = ? AND patch NOT NULL ORDER BY seq",
                (table.id,),
            ):
                replayed = patch.merged(replayed, patch.unpack(pair)[1])
            assert replace(state_rows.to_table(replayed), permanent=table.permanent) == table
            assert table.permanent.rolls == len(rolls)


def run(parent, kills, seed):
    rng, counts = random.Random(seed), Counter(kills=kills, shown=0, sent=0)
    for kill in range(kills):
        folder = parent / str(kill // 20)  # a fresh state now and then, to kill its creation too
        folder.mkdir(exist_ok=True)
        (folder / "settings.toml").write_text("[play]\ntumble_ms = 0\nhold_ms = 200")
        command = [sys.executable, "-m", "tests.kills", "victim", folder, str(rng.random())]
        with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=ROOT) as process:
            assert process.stdout.readline() == b"starting\n"
            time.sleep(rng.uniform(0, 0.02) if rng.random() < 0.2 else rng.uniform(0, 0.7))
            assert process.poll() is None
            process.kill()
            told = list(map(json.loads, process.stdout))
        counts.update(kind for kind, _ in told)
        journal = folder / "state" / "journal.db"
        if journal.exists():
            check(journal, told)
        assert journal.exists() or not told
        assert not list(folder.glob("state/damaged-*"))
    return counts


if __name__ == "__main__":
    if sys.argv[1] == "victim":
        victim(Path(sys.argv[2]), sys.argv[3])
    else:
        with tempfile.TemporaryDirectory() as scratch:
            print(dict(run(Path(scratch), int(sys.argv[1]), seed=time.time())))
