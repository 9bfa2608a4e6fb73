"""A tray's sheets: characters and creatures, and rolls that are anyone's."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Self

from msgspec import convert

from oddsbox.core import table
from oddsbox.core.fields import Flag, Group, Many, Number, parts_of
from oddsbox.core.summary import Track
from oddsbox.core.text import fold, repeated
from oddsbox.errors import Mistake, Path
from oddsbox.games.tray.rules.bonus import Bonus
from oddsbox.games.tray.rules.goal import Band
from oddsbox.games.tray.rules.named import INITIATIVE, SHORT_NAME, NamedRoll
from oddsbox.values import Value, Values, replace

MOST_BOXES = 999
MOST_TRACKS = 6
MOST_NUMBERS = 20
_USUAL_ROLLS: dict[str, Values] = {
    "Attack": {"dice": "1d20+4", "against": "AC", "damage": "1d8+2"},
    "Check": {"dice": "1d20+2"},
    INITIATIVE: {"dice": "1d20+1"},
}


class _ByName(Many, frozen=True, kw_only=True, tag="many"):
    """A list of named numbers, which may be written as { AC = 17 }."""

    def read(self, value: object, path: Path, mistakes: list[Mistake]) -> list[object]:
        if isinstance(value, Mapping) and value.keys() != {"name", "value"}:
            value = [{"name": name, "value": number} for name, number in value.items()]
        return super().read(value, path, mistakes)


class _Pair(Group, frozen=True, kw_only=True, tag="group"):
    def show(self, value: object) -> str:
        """As "AC 17", and not "AC (value 17)"."""
        name, number, *flags = map(parts_of(value).get, (part.key for part in self.parts))
        return f"{name} {number}" + (", counts up" if any(flags) else "")


class NamedNumber(Value, frozen=True):
    name: Annotated[str, replace(SHORT_NAME, suggestions=("AC",))]
    value: Annotated[int, Number(low=-MOST_BOXES, high=MOST_BOXES)]


class NamedTrack(Value, frozen=True):
    name: Annotated[str, replace(SHORT_NAME, suggestions=("HP",))]
    boxes: Annotated[int, Number(low=1, high=MOST_BOXES)]
    fills: Annotated[bool, Flag(label="Counts up")] = False


class Sheet(table.Sheet, frozen=True, kw_only=True):
    tracks: Annotated[
        tuple[NamedTrack, ...],
        Many(
            hint="Damage goes to the first.",
            each=_Pair(key="track", presets={"HP": {"boxes": 10}}),
            most=MOST_TRACKS,
        ),
    ] = ()
    numbers: Annotated[
        tuple[NamedNumber, ...],
        _ByName(
            hint="What others roll against.",
            each=_Pair(key="number", presets={"AC": {"value": 10}}),
            most=MOST_NUMBERS,
        ),
    ] = ()
    rolls: Annotated[
        tuple[NamedRoll, ...],
        Many(
            hint="Play starts on the first.", each=Group(key="roll", presets=_USUAL_ROLLS), most=40
        ),
    ] = ()
    crossed: Annotated[  # by the track's name, and apart from that list, so that no edit heals
        tuple[NamedNumber, ...], _ByName(each=_Pair(key="track"), most=MOST_TRACKS, role="starting")
    ] = ()
    last_attack: str = ""
    last_foe: int | None = None

    # A sheet of the kind "roll" has the fields of one `NamedRoll` instead.
    dice: str = ""
    target: int | None = None
    bonus: Bonus | None = None
    under: bool = False
    bands: tuple[Band, ...] = ()
    critical: tuple[int, ...] = ()
    fumble: tuple[int, ...] = ()
    repeat: int | None = None
    against: str = ""
    damage: str = ""

    @property
    def every_roll(self) -> tuple[NamedRoll, ...]:
        is_one = self.kind == "roll"
        return (convert(self, NamedRoll, from_attributes=True),) if is_one else self.rolls

    def roll(self, name: str) -> NamedRoll | None:
        return next((each for each in self.every_roll if fold(each.name) == fold(name)), None)

    def number(self, name: str) -> int | None:
        return _value(self.numbers, name)

    @property
    def as_tracks(self) -> tuple[Track, ...]:
        """Boxes that are crossed beyond a track that an edit has shortened do not count."""
        return tuple(
            Track(t.name, max(0, min(_value(self.crossed, t.name) or 0, t.boxes)), t.boxes, t.fills)
            for t in self.tracks
        )

    @property
    def is_down(self) -> bool:
        if self.dead or not (self.crossed and self.tracks):
            return False
        return (_value(self.crossed, self.tracks[0].name) or 0) >= self.tracks[0].boxes

    def can_take(self, *, heals: bool) -> bool:
        """Damage needs a track, and healing a wound on it."""
        return any(track.crossed or not heals for track in self.as_tracks[:1])

    def with_crossed(self, boxes: int, place: int = 0) -> Self:
        """With so many more on one track, or below 0 fewer, as far as it goes."""
        counts = (
            NamedNumber(t.label, max(0, min(t.crossed + (boxes if n == place else 0), t.boxes)))
            for n, t in enumerate(self.as_tracks)
        )
        return replace(self, crossed=tuple(count for count in counts if count.value))

    def damaged(self, boxes: int) -> Self:
        """At 0 a creature falls. A character is only down."""
        hurt = self.with_crossed(boxes)
        falls = boxes and hurt.is_down and self.kind == "creature"
        return replace(hurt, dead=True) if falls else hurt

    def entries_in_play(self) -> dict[str, list[str]]:
        return {"tracks": [track.label for track in self.as_tracks if track.crossed]}

    def mistakes(self) -> Iterator[Mistake]:
        for key in ("tracks", "numbers", "rolls"):
            for place, name in repeated(entry.name for entry in getattr(self, key)).items():
                yield Mistake((key, place, "name"), f'is "{name}" again; give each its own')
        for place, named in enumerate(self.every_roll):
            within = () if self.kind == "roll" else ("rolls", place)
            yield from (mistake.under(*within) for mistake in named.mistakes())


def usual_sheet(track: str, boxes: object, numbers: Values) -> Values:
    """One that can fight at once. Its attack is against the first of those numbers."""
    attack, *others = ({"name": name, **values} for name, values in _USUAL_ROLLS.items())
    return {
        "tracks": [{"name": track, "boxes": boxes}],
        "numbers": [{"name": name, "value": value} for name, value in numbers.items()],
        "rolls": [attack | {"against": next(iter(numbers))}, *others],
    }


def _value(numbers: tuple[NamedNumber, ...], name: str) -> int | None:
    return next((each.value for each in numbers if fold(each.name) == fold(name)), None)
