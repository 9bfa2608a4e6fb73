"""Days of visitors at the kiosk, on the virtual clock, with the process's memory along the way.

python -m tests.soak 500000
"""

import random
import resource
import sys
import tempfile
from pathlib import Path

from oddsbox.kiosk import tally
from tests.kiosk.visitors import SETTINGS, crowd
from tests.player import Player

_STAGES = 10
_THREE_DAYS_MS = 3 * 24 * 3_600_000

if __name__ == "__main__":
    rng = random.Random(7)
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "settings.toml").write_text(SETTINGS)
        with Player(Path(scratch, "state"), config=Path(scratch, "settings.toml")) as box:
            box.runner.listeners.clear()  # or the test's own list of events would be the leak
            for stage in range(1, _STAGES + 1):
                crowd(box, rng, int(sys.argv[1]) // _STAGES)
                box.wait(max(0, _THREE_DAYS_MS * stage // _STAGES - box.runner.now))
                peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
                print(
                    f"{box.runner.now / 3_600_000:.0f} h, {box.gestures} gestures, {peak:.1f} MB",
                    flush=True,
                )
            print(tally.report(box.runner.box.ledger))
