"""What six seats and a projector cost a tap on the box, beside the same taps with no page."""

import random
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager
from queue import SimpleQueue
from statistics import median

from bench.common import Row, fresh, ms
from bench.presses import Live, p95
from oddsbox.daemon.messages import Request
from oddsbox.ui.moves import GiveSeat
from oddsbox.ui.screen import Later
from oddsbox.web.server import Server

PLAYERS = 6
GOAL = 1.2


def table(scratch):
    players = "".join(f'[[character]]\nname = "Player {n + 1}"\n' for n in range(PLAYERS))
    path = scratch / "seated.toml"
    path.write_text(f'game = "beat-the-odds"\n{players}[[creature]]\nname = "Goblin"\ncount = 6\n')
    return path


@contextmanager
def seated(scratch, mood, seed):
    with ExitStack() as stack:
        server = stack.enter_context(closing(Server("127.0.0.1", 0)))
        live = Live(fresh(scratch), 100_000, server, table=table(scratch), seed=seed)
        stack.callback(live.close)
        giving = tuple(GiveSeat(live.runner.box.table, who + 1) for who in range(PLAYERS))
        live.runner.post(Request(Later(lambda _: giving), (given := SimpleQueue()).put))
        given.get()
        keys = [seat.key for seat in live.runner.box.ledger.box_state.seats]
        command = [sys.executable, "-m", "bench.phones", str(server.port), mood, *keys]
        phones = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
        stack.callback(phones.kill)
        assert phones.stdout.readline() == b"seated\n"
        yield live
        assert phones.poll() is None, "a phone was dropped"


def measure(scratch):
    """Each run has the same taps and dice, as some pictures cost far more than others."""
    seed = str(random.random())
    with closing(Live(fresh(scratch), 100_000, table=table(scratch), seed=seed)) as live:
        random.seed(seed)
        alone = live.taps()
    baseline = f"{ms(median(alone))} and {ms(p95(alone))} with no page"
    for mood in ("watching", "busy"):
        with seated(scratch, mood, seed) as live:
            random.seed(seed)
            taps = live.taps()
        ratios = median(taps) / median(alone), p95(taps) / p95(alone)
        what = f"Tap to last pixel, median and 95th percentile: a projector, six seats {mood}"
        ours = f"{ms(median(taps))} and {ms(p95(taps))}, {ratios[0]:.2f}× and {ratios[1]:.2f}×"
        yield Row(what, ours, baseline, f"{GOAL}×", max(ratios) <= GOAL)
