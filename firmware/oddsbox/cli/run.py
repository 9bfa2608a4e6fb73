"""`oddsbox run`."""

from typing import Any

import click

from oddsbox.cli import on_a_pi, options


@click.command()
@options.playing
def run(**given: Any) -> None:
    """Play on a Raspberry Pi's buttons and panel."""
    on_a_pi.play(card=False, **given)
