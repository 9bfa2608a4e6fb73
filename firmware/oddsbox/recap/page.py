"""From a journal to the recap's HTML. The templates escape every word that they are given."""

from base64 import b64encode
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from msgspec import Struct

from oddsbox.core import party
from oddsbox.core.fields import Number
from oddsbox.core.game import AnyGame
from oddsbox.core.table import AnyTable, Sheet
from oddsbox.core.text import counted, percent, printable
from oddsbox.errors import BadInput
from oddsbox.games.registry import GAMES
from oddsbox.history.audit import audit
from oddsbox.recap import charts, timeline
from oddsbox.recap.fortunes import Fortunes
from oddsbox.recap.story import Story
from oddsbox.storage import evenings, schema, snapshots
from oddsbox.storage.archive import Archive
from oddsbox.storage.evenings import Evening
from oddsbox.storage.migration.trays import with_meanings
from oddsbox.ui.drawing import layout


class Recap(Struct, frozen=True):
    night: int  # the evening's first
    title: str
    article: Markup

    def whole_page(self) -> str:
        """With its style and its font inside it, so that it needs nothing else."""
        static = files("oddsbox") / "web" / "static"
        style = Markup((static / "recap.css").read_text("utf-8"))
        font = b64encode((static / "outfit.woff2").read_bytes()).decode()
        return _render("page.html", title=self.title, article=self.article, style=style, font=font)


def recap(archive: Archive, table_id: str, night: int | None, until: int | None = None) -> Recap:
    """Of the evening that has that night, or else the last; and of no event after `until`."""
    with archive.snapshot() as db:
        ledger = schema.read_ledger(db, with_steps=False)
        if not (table := ledger.table(table_id)):
            raise BadInput("That table has not been saved yet")
        until = min(ledger.seq, until or ledger.seq)
        if night is None:
            evening = next(evenings.newest_first(db, table_id, until), None)
        else:
            evening = evenings.with_night(db, table_id, night, until)
        if not evening:
            when = "yet" if night is None else f"on the evening of night {night}"
            raise BadInput(f"{printable(table.name)} has no rolls {when}")
        events, log = evenings.changes(db, table, evening.seqs), evenings.log(db, evening.seqs)
        table = snapshots.table_after(db, table, evening.seqs[-1])
    story = Story(GAMES[table.game], timeline.beats(table, events) or [timeline.Beat(table, table)])
    fortunes, tonight = Fortunes(story), ledger.night
    name = ledger.box_state.evening_name(table_id, evening.night)
    article = _render(
        "recap.html",
        name=name,
        hours=_hours(evening),
        evening=evening,
        story=story,
        fortunes=fortunes,
        findings=audit(
            GAMES,
            lambda: log,
            upgraded=with_meanings,
            open_key=(tonight.number, tonight.key) if tonight.key else None,
        ),
        is_key_secret=evening.last_roll.night == tonight.number,
        sheets=sheets(story.table, story.heroes),
    )
    return Recap(evening.night, f"{story.table.name}: {name or evening.day}", article)


def sheets(table: AnyTable, shown: Iterable[Sheet]) -> Markup:
    """One to a printed page, and without the referee's notes."""
    game = GAMES[table.game]
    described = [(s, game.tracks(table, s), *_described(game, s)) for s in shown]
    return _render("sheets.html", table=table, game=game, sheets=described)


def _hours(evening: Evening) -> str:
    times = (evening.first_roll.time, evening.last_roll.time)
    return " to ".join(dict.fromkeys(time[11:16] for time in times if time)) if all(times) else ""


def _described(game: AnyGame, sheet: Sheet) -> tuple[dict[str, object], dict[str, list[str]]]:
    """Its numbers, and the lines of each of its other fields."""
    numbers: dict[str, object] = {}
    words: dict[str, list[str]] = {}
    for field, value in party.stated(game, sheet):
        if field.private:
            continue
        if isinstance(field, Number):
            numbers[field.title] = value
        else:
            words[field.title] = field.in_lines(value)
    return numbers, {title: lines for title, lines in words.items() if any(lines)}


def _render(template: str, **values: object) -> Markup:
    return Markup(_templates().get_template(template).render(values))


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("oddsbox.recap"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: printable(value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(counted=counted, percent=percent)
    templates.globals.update(charts=charts, label=layout.label)
    return templates
