"""`oddsbox doctor`."""

import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from functools import partial
from itertools import chain, cycle
from pathlib import Path
from queue import Empty, SimpleQueue

import click

from oddsbox.boards import Board, Button
from oddsbox.cli import options
from oddsbox.core import cues
from oddsbox.core.text import printable
from oddsbox.drivers.bus import open_bus
from oddsbox.drivers.buttons import Buttons
from oddsbox.drivers.checkup import Finding, examine
from oddsbox.drivers.cue_player import CuePlayer
from oddsbox.drivers.gpio import open_pin_factory
from oddsbox.drivers.panel import Panel
from oddsbox.frames import HEIGHT, WIDTH, Frame
from oddsbox.games.registry import GAMES
from oddsbox.history.unreadable import failures
from oddsbox.storage.places import state_dir
from oddsbox.storage.settings import load_settings
from oddsbox.ui.drawing.font import SMALL
from oddsbox.ui.drawing.render import render
from oddsbox.ui.drawing.shapes import Label, Shape
from oddsbox.ui.drawing.sprites import Sprite, outline

ROOT = Path("/")
PATIENCE_SECONDS = 60
TICK_SECONDS = 0.25

_COLOURS = {"ok": "green", "note": "yellow", "fail": "red"}
_HOW_TO_TEST = """
The panel should show an upright card, with an unbroken line round all four edges.
  Noise, or a missing edge: set another chip under [panel]: "ssd1306", "ssd1309" or "sh1106".
  Upside down: set the other rotate under [panel], 0 or 180.
Press and release every button. Ctrl-C ends the test.
"""


@click.command()
@options.path("--config", "FILE", "The settings file.")
@options.state
@click.option(
    "--test",
    is_flag=True,
    help="Also show a test card, and try the buttons, buzzer and LED. Stop the service first.",
)
def doctor(config: Path | None, state: Path | None, test: bool) -> None:
    """Check the hardware, and say how to fix it."""
    settings = load_settings(config)
    board = settings.wiring
    findings = examine(board, settings.serial.port, state_dir(state), ROOT)
    failed = _report(chain(findings, [_outputs(board)], _games()))
    if test and "GPIO" not in failed:
        failed += _report([_try_buttons(board)])
    sys.exit(1 if failed else 0)


def _report(findings: Iterable[Finding]) -> list[str]:
    """Print each finding as it is made, and return the topics that failed."""
    failed = []
    for finding in findings:
        verdict = click.style(f"{finding.verdict:4}", fg=_COLOURS[finding.verdict])
        click.echo(f"{verdict}  {finding.topic:8} {printable(finding.text)}")
        if finding.remedy:
            click.echo(f"{'':15}Fix: {printable(finding.remedy)}")
        if finding.verdict == "fail":
            failed.append(finding.topic)
    return failed


def _outputs(board: Board) -> Finding:
    """They cannot answer, so only someone who is watching and listening can check them."""
    if not board.outputs:
        return Finding("Cues", "ok", "no buzzer or LED is set under [pins]")
    parts = " and ".join(f"the {part} on GPIO{pin}" for part, pin in board.outputs.items())
    return Finding("Cues", "note", f"{parts} cannot answer", "try with `oddsbox doctor --test`")


def _games() -> Iterator[Finding]:
    yield Finding("Games", "ok", ", ".join(game.id for game in GAMES.values()))
    for failure in failures(GAMES).values():
        yield Finding("Games", "fail", failure, "upgrade its package, or uninstall it")


def _try_buttons(board: Board) -> Finding:
    """Show the card until every pin has been pressed and released, or the tester gives up."""
    owners = {pin: button for button, pins in board.pins.items() for pin in pins}
    untried, down = set(owners), set[int]()
    edges: SimpleQueue[tuple[int, bool]] = SimpleQueue()

    def heard(pin: int, _button: Button, pressed: bool, _age: int) -> None:
        edges.put((pin, pressed))

    with ExitStack() as stack, suppress(KeyboardInterrupt):
        factory = open_pin_factory(ROOT)
        # The pins come first: if the service holds them, its picture is left alone.
        for pin, button in owners.items():
            stack.enter_context(closing(Buttons({button: (pin,)}, factory, partial(heard, pin))))
        player = stack.enter_context(closing(CuePlayer(board, factory)))
        rhythms = cycle(cues.RESULTS)
        panel = Panel(board.panel, partial(open_bus, board.panel, factory))
        stack.callback(panel.close)
        click.echo(_HOW_TO_TEST)
        last_edge = time.monotonic()
        while untried and time.monotonic() - last_edge < PATIENCE_SECONDS:
            now = int(time.monotonic() * 1000)
            panel.show(card(board, untried, down), 255, now)
            panel.refresh(now)
            with suppress(Empty):
                pin, pressed = edges.get(timeout=TICK_SECONDS)
                last_edge = time.monotonic()
                click.echo(f"{owners[pin]} (GPIO{pin}) {'down' if pressed else 'up'}")
                if pressed:
                    down.add(pin)
                    if board.outputs:
                        player.play(cue := next(rhythms))
                        click.echo(f"  the {' and '.join(board.outputs)} should play: {cue.name}")
                else:
                    down.discard(pin)
                    untried.discard(pin)
    if not untried:
        return Finding("Buttons", "ok", "every pin was pressed and released")
    names = ", ".join(f"{owners[pin]} (GPIO{pin})" for pin in owners if pin in untried)
    remedy = "each must join its pin to ground only while pressed; check the wires and [pins]"
    return Finding("Buttons", "fail", f"no press and release from {names}", remedy)


class _Border(Shape, frozen=True):
    def ink(self) -> Sprite:
        return outline(WIDTH, HEIGHT)


def card(board: Board, untried: set[int], down: set[int]) -> Frame:
    """A line round the edge shows a wrong chip, the words a wrong way up, and each row a button."""
    margin, width = 4, WIDTH - 8
    shapes = [_Border(0, 0), Label(margin, 5, width, "Test card: this way up", SMALL, "centre")]
    for row, button in enumerate(Button):
        pins = set(board.pins[button])
        lit = width if pins & down else 0
        words = f"{button.upper()}: {_status(pins, untried)}"
        shapes.append(Label(margin, 19 + row * 10, width, words, SMALL, "centre", lit))
    return render(tuple(shapes))


def _status(pins: set[int], untried: set[int]) -> str:
    left = pins & untried
    if not left:
        return "OK"
    return "press it" if left == pins else f"{len(left)} more"
