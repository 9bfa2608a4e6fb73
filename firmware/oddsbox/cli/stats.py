"""`oddsbox stats`."""

from pathlib import Path

import click

from oddsbox.cli import options, reading
from oddsbox.core.luck import Luck
from oddsbox.core.text import fold
from oddsbox.history import statistics

_BAR = 40


@click.command()
@options.filtering
@reading.noticing_damage()
def stats(state: Path | None, table: str | None, night: int | None, name: str | None) -> None:
    """Report on everyone's luck, and on whether the dice look fair.

    Every roll counts as it was thrown, even one that was undone or fixed.
    """
    luck = Luck()
    for record in reading.events(state, table, night, name):
        roll = record.summary if record.type == "roll" else None
        if roll and (not name or fold(roll.who) == fold(name)):
            luck = luck.add(roll)
    if not luck.faces:
        click.echo("No rolls yet: too few rolls to tell anything.")
    if luck.players:
        rows = [
            (who, statistics.luck_words(f), f.rolls, f.successes, f"{f.expected:.1f}")
            for who, f in luck.players.items()
        ]
        reading.print_columns([("who", "luck", "rolls", "successes", "expected"), *rows], left=2)
    for sides, counts in sorted(luck.faces.items()):
        _chart(sides, counts)


def _chart(sides: int, counts: tuple[int, ...]) -> None:
    click.echo(f"\n{statistics.die_name(sides)}: {sum(counts)} thrown")
    bars = statistics.bars(counts)
    tallest = max(count for _, count in bars)
    for label, count in bars:
        click.echo(f"{label:>6} {count:>6} {'#' * round(count / tallest * _BAR)}".rstrip())
    fairness = statistics.fairness(counts)
    click.echo(fairness.verdict)
    if fairness.p is not None:
        freedom = f"{sides - 1} degrees of freedom"
        click.echo(f"(chi-square {fairness.statistic:.2f}, {freedom}, p = {fairness.p:.3g})")
