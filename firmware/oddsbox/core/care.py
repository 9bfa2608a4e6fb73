"""The referee's commands to hurt, heal and revive."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from oddsbox.core.dice import Dice
from oddsbox.core.events import Event, note
from oddsbox.core.game import AnyCommand, AnyGame, Command
from oddsbox.core.summary import Track
from oddsbox.core.table import AnyTable, Change, S, Sheet, Table
from oddsbox.core.text import counted
from oddsbox.errors import Refused
from oddsbox.values import Values, replace

Amount = Annotated[int, Meta(ge=1, le=9999)]


class Hurt(Command[AnyTable], frozen=True):
    who: int
    boxes: Amount

    def run(self, game: AnyGame, table: AnyTable, dice: Dice) -> Change:
        sheet = game.with_injuries(table, table.living(self.who), self.boxes)
        what = "dies" if sheet.dead else f"takes {in_boxes(self.boxes)}"
        return by_referee(table, sheet, "hurt", what, game.condition(table, sheet))


class Heal(Command[AnyTable], frozen=True):
    who: int
    boxes: Amount

    def run(self, game: AnyGame, table: AnyTable, dice: Dice) -> Change:
        sheet = table.living(self.who)
        if not (boxes := min(self.boxes, crossed(game.wound_tracks(table, sheet)))):
            raise Refused("Nothing to heal")
        sheet, what = game.with_injuries(table, sheet, -boxes), f"heals {in_boxes(boxes)}"
        return by_referee(table, sheet, "heal", what, game.condition(table, sheet))


class HealEveryone(Command[AnyTable], frozen=True):
    """Every living character, by so many boxes or else fully."""

    boxes: Amount | None = None

    def run(self, game: AnyGame, table: AnyTable, dice: Dice) -> Change:
        events: tuple[Event, ...] = ()
        for sheet in patients(table):
            for healing in self.healings(sheet, game.wound_tracks(table, sheet)):
                change = healing.run(game, table, dice)
                table, events = change.table, events + change.events
        if not events:
            raise Refused("Nothing to heal")
        brief = f"Everyone heals {in_boxes(self.boxes) if self.boxes else 'fully'}"
        return Change(table, events, "heal everyone", brief=brief)

    def healings(self, sheet: Sheet, tracks: Sequence[Track]) -> list[AnyCommand]:
        wounds = crossed(tracks)
        return [Heal(sheet.id, self.boxes or wounds)] if wounds else []


class Revive(Command[AnyTable], frozen=True):
    """Back to life, with the tracks as they were."""

    who: int

    def run(self, game: AnyGame, table: AnyTable, dice: Dice) -> Change:
        if not (sheet := table.sheet(self.who)).dead:
            raise Refused(f"{sheet.name} is alive")
        sheet = replace(sheet, dead=False)
        return by_referee(table, sheet, "revive", "is revived", game.condition(table, sheet))


def crossed(tracks: Sequence[Track]) -> int:
    return sum(track.crossed for track in tracks)


def patients(table: Table[S]) -> list[S]:
    return [sheet for sheet in table.party if sheet.kind == "character" and not sheet.dead]


def by_referee(table: AnyTable, sheet: Sheet, kind: str, what: str, condition: Values) -> Change:
    """The change that puts in a sheet whose health the referee has decided."""
    event = note(kind, f"{sheet.name} {what}", who=sheet.name, **condition, dead=sheet.dead)
    step = f"{sheet.name}'s death" if sheet.dead else f"{kind} {sheet.name}"
    return Change(table.put(sheet).without_fix_for(sheet.id), (event,), step)


def in_boxes(count: int) -> str:
    return counted(count, "box", "boxes")
