"""Playing on a Pi's own buttons and panel, for `oddsbox run` and the service."""

import sys
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from oddsbox.cli import playing
from oddsbox.daemon.launch import Launch, Options
from oddsbox.drivers import system_clock
from oddsbox.drivers.bus import open_bus
from oddsbox.drivers.buttons import Buttons
from oddsbox.drivers.card import Card
from oddsbox.drivers.gpio import held_pins, open_pin_factory
from oddsbox.drivers.panel import Panel
from oddsbox.drivers.systemd import power_off
from oddsbox.storage import places


def play(*, card: bool, state: Path | None = None, **given: Any) -> None:
    booted = Card() if card else None
    launch = Launch(
        Options(
            state=places.state_dir(state),
            unattended=True,
            held_pins=held_pins(),
            card=booted,
            clock_is_set=system_clock.is_set,
            **given,
        )
    )
    board, factory = launch.settings.wiring, open_pin_factory()
    panel = Panel(board.panel, partial(open_bus, board.panel, factory))
    with (
        playing.daemon(
            launch, panel, factory, booted.do if booted else lambda _: power_off()
        ) as runner,
        closing(Buttons(board.pins, factory, runner.edge)),
    ):
        healthy = runner.run()
    sys.exit(0 if healthy else 1)
