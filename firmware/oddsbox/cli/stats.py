"""`oddsbox stats`."""

from pathlib import Path

import click

from oddsbox.cli import options, reading
from oddsbox.core.luck import Luck
from oddsbox.core.text import counted, fold
from oddsbox.history import statistics
from oddsbox.values import replace

_BAR = 40


@click.command()
@options.filtering
@reading.noticing_damage()
def stats(state: Path | None, table: str | None, night: int | None, name: str | None) -> None:
    """Report on everyone's luck, and on whether the dice look fair.

    Every roll counts as it was thrown, even one that was undone or fixed.
    """
    luck, archive = Luck(), reading.open_archive(state)
    meant = archive.names.means(name) if archive and name else None
    unread = 0
    for record in reading.events(archive, table, night, name):
        unread += record.type == "roll" and not record.game
        if archive and record.type == "roll" and (roll := record.summary):
            who = archive.names.latest(record, roll.who)
            if not meant or fold(who) in meant:
                luck = luck.add(replace(roll, who=who))
    dice = statistics.faces_by_die(luck)
    if unread:
        click.echo(f"Left out: {counted(unread, 'roll')} that this box cannot read.")
    elif not dice:
        click.echo("No rolls yet: too few rolls to tell anything.")
    if luck.players:
        rows = [
            (who, statistics.luck_words(f), f.rolls, f.successes, f"{f.expected:.1f}")
            for who, f in luck.players.items()
        ]
        reading.print_columns([("who", "luck", "rolls", "successes", "expected"), *rows], left=2)
    for die, counts in dice.items():
        _chart(die, counts)


def _chart(die: str, counts: tuple[int, ...]) -> None:
    click.echo(f"\n{die}: {sum(counts)} thrown")
    bars = statistics.bars(die, counts)
    tallest = max(count for _, count in bars)
    for label, count in bars:
        click.echo(f"{label:>6} {count:>6} {'#' * round(count / tallest * _BAR)}".rstrip())
    fairness = statistics.fairness(counts)
    click.echo(fairness.verdict)
    if fairness.p is not None:
        freedom = f"{len(counts) - 1} degrees of freedom"
        click.echo(f"(chi-square {fairness.statistic:.2f}, {freedom}, p = {fairness.p:.3g})")
