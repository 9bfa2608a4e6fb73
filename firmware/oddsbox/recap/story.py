"""What happened in an evening of any game: who was there, the fights, deaths and wounds."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct

from oddsbox.core.game import AnyGame
from oddsbox.core.summary import Summary
from oddsbox.core.table import AnyTable, Sheet
from oddsbox.core.turns import FightingTable
from oddsbox.recap.timeline import Beat


class Death(Struct, frozen=True):
    sheet: Sheet
    place: int
    blow: Summary | None  # none where the referee decided it
    is_revived: bool


class Fight(Struct, frozen=True):
    places: range
    rounds: int
    foes: tuple[Sheet, ...]  # these two are as the fight left them
    heroes: tuple[Sheet, ...]
    dealt: int
    taken: int
    is_over: bool
    is_lost: bool

    @property
    def ending(self) -> str:
        if self.is_lost:
            return "Defeat"
        if self.foes and all(foe.dead for foe in self.foes):
            return "Victory"
        return "Broken off" if self.is_over else "Unfinished"


class Story:
    """A place is an index into its `beats`."""

    def __init__(self, game: AnyGame, beats: Sequence[Beat]) -> None:
        self.game = game
        self.table = beats[-1].after
        self._all_beats = beats
        self.beats = [beat for beat in beats if beat.verdicts or self._is_eventful(beat)]
        self.cast = self._cast()
        """By id, each as the players last saw it. Nobody else may be named."""

    @property
    def heroes(self) -> list[Sheet]:
        return [sheet for sheet in self.cast.values() if sheet.kind == "character"]

    def harm(self, table: AnyTable, who: int) -> tuple[int, int]:
        """The boxes that are crossed, and how many there are, on the tracks that take wounds."""
        sheet = table.sheets.get(who)
        tracks = self.game.wound_tracks(table, sheet) if sheet else ()
        return sum(track.crossed for track in tracks), sum(track.boxes for track in tracks)

    def deaths(self) -> Iterator[Death]:
        rolls: dict[object, Summary] = {}
        blows: dict[int, Summary | None] = {}  # what left each sheet dying, until its wounds change
        for place, beat in enumerate(self.beats):
            rolls |= {r.number: r for v in beat.verdicts for r in (v.roll, *v.answers)}
            grave = {
                v.harm.victim: v.roll for v in beat.verdicts if v.harm and v.harm.state != "hurt"
            }
            for sheet in _on_stage(beat.after):
                if not (was := beat.before.sheets.get(sheet.id)):
                    continue
                if sheet.name in grave:
                    blows[sheet.id] = grave[sheet.name]
                elif self._wounds(beat, sheet.id):
                    crossed, boxes = self.harm(beat.after, sheet.id)
                    blows[sheet.id] = rolls.get(beat.total_of) if crossed >= boxes else None
                if sheet.dead and not was.dead and (now := self.cast.get(sheet.id)):
                    yield Death(now, place, blows.pop(sheet.id, None), not now.dead)

    def fights(self) -> Iterator[Fight]:
        first = 0
        for place, beat in enumerate(self.beats):
            if beat.before.round is None:
                first = place
            is_over = beat.before.round is not None and beat.after.round is None
            if is_over or (beat.after.round is not None and place == len(self.beats) - 1):
                places = range(first, place + 1)
                if any(self.beats[each].verdicts for each in places):
                    yield self._fight(places, is_over=is_over)

    def _fight(self, places: range, *, is_over: bool) -> Fight:
        fighters: dict[int, Sheet] = {}
        wounds: Counter[str] = Counter()
        beats = [self.beats[place] for place in places]
        for beat in beats:
            for sheet in (*_on_stage(beat.before), *_on_stage(beat.after)):
                if sheet.id in fighters or (sheet.id in self.cast and not sheet.dead):
                    fighters[sheet.id] = sheet
            for who, sheet in fighters.items():
                if not sheet.offstage:
                    wounds[sheet.kind] += max(0, self._wounds(beat, who))
        heroes = tuple(sheet for sheet in fighters.values() if sheet.kind == "character")
        rolled = [beat.before for beat in beats if beat.verdicts]
        fought = [table for table in rolled if table.foes] or rolled  # it may be ended late
        return Fight(
            places,
            rounds=max(table.round or 1 for table in fought),
            foes=tuple(sheet for sheet in fighters.values() if sheet.kind == "creature"),
            heroes=heroes,
            dealt=wounds["creature"],
            taken=wounds["character"],
            is_over=is_over,
            is_lost=bool(heroes) and all(_is_beaten(hero, beats[-1].after) for hero in heroes),
        )

    def _wounds(self, beat: Beat, who: int) -> int:
        """Below 0 is healing."""
        if who not in beat.before.sheets or not _has_changed(beat, who):
            return 0
        return self.harm(beat.after, who)[0] - self.harm(beat.before, who)[0]

    def _is_eventful(self, beat: Beat) -> bool:
        if (beat.before.round is None) != (beat.after.round is None):
            return True
        return any(
            sheet.dead != beat.before.sheets[sheet.id].dead
            or self.harm(beat.before, sheet.id) != self.harm(beat.after, sheet.id)
            for sheet in _on_stage(beat.after)
            if sheet.id in beat.before.sheets and _has_changed(beat, sheet.id)
        )

    def _cast(self) -> dict[int, Sheet]:
        """A foe counts once dice are thrown with it on stage, not while it is being prepared."""
        cast: dict[int, Sheet] = {}
        for beat in self._all_beats:
            for sheet in (*_on_stage(beat.before), *_on_stage(beat.after)):
                if sheet.id in cast or (beat.verdicts and not sheet.dead):
                    cast[sheet.id] = sheet
        newcomers = {sheet.id: sheet for sheet in self.table.characters}
        return cast | newcomers


def _on_stage(table: AnyTable) -> list[Sheet]:
    return [sheet for sheet in table.people if not sheet.offstage]


def _is_beaten(hero: Sheet, table: AnyTable) -> bool:
    """Dead, or still there but unable to fight."""
    is_there = any(sheet.id == hero.id for sheet in table.characters)
    able = table.fighters if isinstance(table, FightingTable) else table.characters
    return hero.dead or (is_there and all(sheet.id != hero.id for sheet in able))


def _has_changed(beat: Beat, who: int) -> bool:
    return beat.before.sheets.get(who) is not beat.after.sheets.get(who)
