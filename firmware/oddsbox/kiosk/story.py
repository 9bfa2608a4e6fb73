"""The kiosk's adventures, and its throwaway table. It plays Beat the Odds."""

from collections.abc import Collection

from oddsbox.boards import Button
from oddsbox.core import party
from oddsbox.core.dice import Dice
from oddsbox.core.events import note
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
FIGHT = "fight"  # where an approach can lead, in place of a scene


class Hero(Value, frozen=True, kw_only=True):
    name: str
    concept: str
    edge: str
    flaw: str
    prop: str

    @property
    def traits(self) -> tuple[str, ...]:
        return self.edge, self.flaw, self.prop


class Trial(Value, frozen=True, kw_only=True):
    """Something to roll for. Each trait of the hero's that it names gives a die."""

    helps: tuple[str, ...] = ()
    hinders: tuple[str, ...] = ()

    def dice_from(self, traits: Collection[str]) -> tuple[list[str], list[str]]:
        """The traits that give bonus dice, and those that give penalty dice."""
        own = set(map(fold, traits))
        helping = [trait for trait in self.helps if fold(trait) in own]
        hindering = [trait for trait in self.hinders if fold(trait) in own]
        return helping, hindering


class Approach(Trial, frozen=True, kw_only=True):
    label: str
    success: str
    failure: str
    bold: bool = False  # it scores double
    gains: str = ""  # a prop that success brings
    on_success: str = ""  # the scene that follows. By default it is the next, and at last the fight
    on_failure: str = ""

    @property
    def stakes(self) -> int:
        return 2 if self.bold else 1


class Scene(Value, frozen=True, kw_only=True):
    """One roll. With no approaches to choose from, the visitor adds each die that it names."""

    text: str
    name: str = ""
    approach: tuple[Approach, ...] = ()
    success: str = ""
    failure: str = ""
    bonus: str = ""  # what helps
    penalty: str = ""  # what hinders
    action_point: bool = False


class Encounter(Trial, frozen=True, kw_only=True):
    foe: str
    text: str
    portrait: str = "brute"
    boxes: int = 2
    attacks: int = 3  # the hero defends between each two
    bonus: str = ""  # what gives the hero a bonus die on every attack


class Ending(Value, frozen=True, kw_only=True):
    victory: str
    escape: str
    defeat: str


class Adventure(Value, frozen=True, kw_only=True):
    title: str
    hero: tuple[Hero, ...] = ()  # with none, the visitor is given one at random
    scene: tuple[Scene, ...]
    fight: Encounter
    ending: Ending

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


def welcome(table: Table, _: Dice, *, adventure: Adventure, hero: Hero | Dice) -> Change:
    """Clear away the last visitor. Seat the hero, or given dice a random one, and hide the foe."""
    permanent = replace(table.permanent, last_id=0, roller=None, luck=Luck())
    fresh = replace(EMPTY_TABLE, campaign=table.campaign, permanent=permanent)
    values: Values
    if isinstance(hero, Dice):
        values = party.invent(GAME, fresh, hero)
    else:
        values = {key: getattr(hero, key) for key in ("name", "concept", "edge", "flaw")}
        values["props"] = [{"name": hero.prop}]
    fresh, seated = party.seat(GAME, fresh, "character", values)
    foe = {"name": party.free_name(fresh, adventure.fight.foe), "boxes": adventure.fight.boxes}
    fresh, _foe = party.seat(GAME, fresh, "creature", foe | {"offstage": True})
    event = note("visitor", f"{seated.name} sets out on {adventure.title}", who=seated.name)
    return Change(fresh, (event,))


def free_play(table: Table, _: Dice) -> Change:
    """Both back on their feet, with the points that the hero has left."""
    rested = table.put(
        *(replace(sheet, injuries=0, dead=False, offstage=False) for sheet in table.seated)
    )
    return Change(rested, (note("free-play", f"{table.sheets[HERO].name} stays to spar"),))
