"""`oddsbox sim`."""

import sys
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Any, TextIO

import click

from oddsbox.cli import options, playing
from oddsbox.core.text import printable
from oddsbox.daemon.box import Display
from oddsbox.daemon.launch import Launch, Options
from oddsbox.daemon.messages import Stop
from oddsbox.daemon.threaded import Watcher
from oddsbox.errors import BadInput
from oddsbox.frames import Frame
from oddsbox.history import records
from oddsbox.history.records import Record
from oddsbox.sim import script as scripts
from oddsbox.sim.rig import MockHardware
from oddsbox.sim.simulator import ExpectationFailed, Simulator
from oddsbox.sim.terminal import Terminal
from oddsbox.storage import places
from oddsbox.ui.moves import Job


@click.command()
@options.playing
@click.option("--seed", metavar="TEXT", help="Deal the same dice as any other run with this seed.")
@click.option(
    "--script",
    type=click.File(encoding="utf-8-sig"),
    metavar="FILE",
    help="Play a script on a virtual clock, and print the events; - is standard input.",
)
def sim(script: TextIO | None, state: Path | None, **given: Any) -> None:
    """Play in a terminal, in a browser or from a script, with no hardware."""
    healthy = _headless(script, state, given) if script else _live(state, given)
    sys.exit(0 if healthy else 1)


def _headless(script: TextIO, state: Path | None, given: dict[str, Any]) -> bool:
    if given.pop("web"):
        raise BadInput("a script runs on a virtual clock, and cannot serve the page; drop --web")
    name = options.name_of(script)
    lines: Iterable[scripts.ScriptLine] = scripts.parse(script, name)
    if name != options.STANDARD_INPUT:
        lines = list(lines)  # so that a wrong line anywhere stores nothing
    with _Printing(state=state, **given) as simulator:
        try:
            scripts.play(simulator, lines, name, sys.stderr)
        except ExpectationFailed as failure:
            click.echo("\n".join(map(printable, f"oddsbox: {failure}".split("\n"))), err=True)
            return False
    return not simulator.runner.disk.busy


class _Printing(Simulator):
    """It prints its events and keeps none, since a script may be endless."""

    def _heard(self, published: tuple[Record, ...]) -> None:
        click.echo("\n".join(records.as_json(record.fields) for record in published).encode())


def _live(state: Path | None, given: dict[str, Any]) -> bool:
    launch = Launch(Options(state=places.state_dir(state), **given))
    in_terminal = sys.stdin.isatty() and sys.stdout.isatty() and not given["web"]
    if not in_terminal and not launch.settings.web.listen:
        raise BadInput(
            "there is no terminal to play in; give --script FILE (- for standard input), "
            "or --web 8080 to play in a browser"
        )
    rig = MockHardware(launch.settings.wiring)

    def machine(job: Job) -> None:
        """A simulator's only job is to shut down."""
        runner.post(Stop())

    with (
        playing.daemon(launch, rig.panel, rig.factory, machine) as runner,
        closing(rig.wire(runner.edge)),
    ):
        page = runner.box.setup.page
        link = f"Open {page.link(runner.box.ledger.box_state.token)}" if page else ""
        if in_terminal:
            return Terminal(runner, rig, link or f"Games are saved in {launch.options.state}").run()
        click.echo(f"{link} (Ctrl-C stops the box)", err=True)
        runner.watchers.append(_printing_new_links(runner.box.ledger.box_state.token))
        return runner.run()


def _printing_new_links(token: str) -> Watcher:
    """Renewing the token locks out the page that asked for it, and there is no panel to scan."""

    def watch(display: Display, _: Frame) -> None:
        nonlocal token
        page, renewed = display.box.setup.page, display.box.ledger.box_state.token
        if page and renewed != token:
            token = renewed
            click.echo(f"The token is renewed. Open {page.link(token)}", err=True)

    return watch
