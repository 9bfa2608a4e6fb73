"""The kiosk's adventures, and its throwaway table. It plays Beat the Odds."""

from collections.abc import Collection
from typing import Annotated, Literal, get_args

from oddsbox.boards import Button
from oddsbox.core import party
from oddsbox.core.dice import Dice
from oddsbox.core.events import note
from oddsbox.core.fields import Choice, Flag, Group, Many, Number, Text
from oddsbox.core.game import AnyGame, Command
from oddsbox.core.luck import Luck
from oddsbox.core.table import Change
from oddsbox.core.text import fold
from oddsbox.games.beat_the_odds.rules.game import BeatTheOdds
from oddsbox.games.beat_the_odds.rules.table import Table
from oddsbox.games.registry import GAMES
from oddsbox.values import Value, Values, replace

GAME = GAMES[BeatTheOdds.id]
TABLE = "box/kiosk"
EMPTY_TABLE = GAME.new_table(TABLE, "Kiosk")
HERO, FOE = 1, 2  # the ids of the only two sheets

PORTRAITS = ("brute", "beast", "machine", "spirit")
Fate = Literal["victory", "escape", "defeat"]
FATES: tuple[Fate, ...] = get_args(Fate)
FIGHT = "fight"  # where an approach can lead, in place of a scene

Words = Annotated[str, Text()]
Traits = Annotated[tuple[str, ...], Many(each=Text(key="trait"), most=8)]


class Hero(Value, frozen=True, kw_only=True):
    name: Words
    concept: Words
    edge: Words
    flaw: Words
    prop: Words

    @property
    def traits(self) -> tuple[str, ...]:
        return self.edge, self.flaw, self.prop


class Trial(Value, frozen=True, kw_only=True):
    """Something to roll for. Each trait of the hero's that it names gives a die."""

    helps: Traits = ()
    hinders: Traits = ()

    def dice_from(self, traits: Collection[str]) -> tuple[list[str], list[str]]:
        """The traits that give bonus dice, and those that give penalty dice."""
        own = set(map(fold, traits))
        helping = [trait for trait in self.helps if fold(trait) in own]
        hindering = [trait for trait in self.hinders if fold(trait) in own]
        return helping, hindering


class Approach(Trial, frozen=True, kw_only=True):
    label: Words
    success: Words
    failure: Words
    bold: Annotated[bool, Flag()] = False  # it scores double
    gains: Words = ""  # a prop that success brings
    on_success: Words = ""  # the scene that follows: by default the next, and at last the fight
    on_failure: Words = ""

    @property
    def stakes(self) -> int:
        return 2 if self.bold else 1


class Scene(Value, frozen=True, kw_only=True):
    """One roll. With no approaches to choose from, the visitor adds each die that it names."""

    text: Words
    name: Words = ""
    approach: Annotated[tuple[Approach, ...], Many(each=Group(key="approach"), most=2)] = ()
    success: Words = ""
    failure: Words = ""
    bonus: Words = ""  # what helps
    penalty: Words = ""  # what hinders
    action_point: Annotated[bool, Flag()] = False


class Encounter(Trial, frozen=True, kw_only=True):
    foe: Annotated[str, Text(longest=20)]
    text: Words
    portrait: Annotated[str, Choice(options=PORTRAITS)] = "brute"
    boxes: Annotated[int, Number(low=1, high=8)] = 2
    attacks: Annotated[int, Number(low=2, high=6)] = 3  # the hero defends between each two
    bonus: Words = ""  # what gives the hero a bonus die on every attack


class EndingWithProp(Value, frozen=True, kw_only=True):
    prop: Words
    victory: Words = ""
    escape: Words = ""
    defeat: Words = ""


class Ending(Value, frozen=True, kw_only=True):
    victory: Words
    escape: Words
    defeat: Words
    having: Annotated[tuple[EndingWithProp, ...], Many(each=Group(key="having"), most=8)] = ()

    def words(self, fate: Fate, traits: Collection[str]) -> str:
        """Those for the first prop that the hero has, or else those for anyone."""
        own = set(map(fold, traits))
        told = (*(each for each in self.having if fold(each.prop) in own), self)
        return next(filter(None, (getattr(each, fate) for each in told)), "")


class Adventure(Value, frozen=True, kw_only=True):
    title: Words
    hero: Annotated[tuple[Hero, ...], Many(each=Group(key="hero"), most=3)] = ()
    """With none, the visitor is given one at random."""
    scene: Annotated[tuple[Scene, ...], Many(each=Group(key="scene"), most=20)]
    fight: Annotated[Encounter, Group()]
    ending: Annotated[Ending, Group()]

    def place_of(self, name: str, *, after: int) -> int:
        """Which scene an approach leads to. The fight is the one past the last."""
        names = [*(fold(scene.name) for scene in self.scene), FIGHT]
        return names.index(fold(name)) if name else after + 1


class KioskSetup(Value, frozen=True, kw_only=True):
    """What the organiser has set up."""

    adventures: tuple[Adventure, ...]
    idle_seconds: int
    code: tuple[Button, ...]  # empty where none is set, and then the box keeps one of its own
    spare_code: tuple[Button, ...]  # a random one, for when it has none yet
    link: str = ""  # for visitors to take away


class Welcome(Command[Table], frozen=True):
    """Clear away the last visitor. Seat the hero, or given dice a random one, and hide the foe."""

    adventure: Adventure
    hero: Hero | Dice

    def run(self, game: AnyGame, table: Table, dice: Dice) -> Change:
        permanent = replace(table.permanent, last_id=0, turn=None, luck=Luck())
        fresh = replace(EMPTY_TABLE, campaign=table.campaign, permanent=permanent)
        values: Values
        if isinstance(self.hero, Dice):
            values = party.invent(GAME, fresh, self.hero)
        else:
            values = {key: getattr(self.hero, key) for key in ("name", "concept", "edge", "flaw")}
            values["props"] = [{"name": self.hero.prop}]
        fresh, visitor = party.add_sheet(GAME, fresh, "character", values)
        foe = {
            "name": party.free_name(fresh, self.adventure.fight.foe),
            "boxes": self.adventure.fight.boxes,
        }
        fresh, _foe = party.add_sheet(GAME, fresh, "creature", foe | {"offstage": True})
        event = note(
            "visitor", f"{visitor.name} sets out on {self.adventure.title}", who=visitor.name
        )
        return Change(fresh, (event,))


class FreePlay(Command[Table], frozen=True):
    """Both back on their feet, with the points that the hero has left."""

    def run(self, game: AnyGame, table: Table, dice: Dice) -> Change:
        rested = table.put(
            *(replace(sheet, injuries=0, dead=False, offstage=False) for sheet in table.every_sheet)
        )
        return Change(rested, (note("free-play", f"{table.sheets[HERO].name} stays to spar"),))
