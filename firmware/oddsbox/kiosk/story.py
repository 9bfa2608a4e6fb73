"""The kiosk's adventures, and its throwaway table. It plays Beat the Odds."""

from oddsbox.boards import Button
from oddsbox.core import party
from oddsbox.core.dice import Dice
from oddsbox.core.events import note
from oddsbox.core.luck import Luck
from oddsbox.core.table import Change
from oddsbox.games.beat_the_odds.rules.game import BeatTheOdds
from oddsbox.games.beat_the_odds.rules.table import Table
from oddsbox.games.registry import GAMES
from oddsbox.values import Value, replace

GAME = GAMES[BeatTheOdds.id]
TABLE = "box/kiosk"
EMPTY_TABLE = GAME.new_table(TABLE, "Kiosk")
HERO, FOE = 1, 2  # the ids of the only two sheets

PORTRAITS = ("brute", "beast", "machine", "spirit")


class Scene(Value, frozen=True, kw_only=True):
    """One roll. The visitor must add each die that it names before rolling."""

    text: str
    success: str
    failure: str
    bonus: str = ""  # what helps
    penalty: str = ""  # what hinders
    action_point: bool = False


class Encounter(Value, frozen=True, kw_only=True):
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
    scene: tuple[Scene, ...]
    fight: Encounter
    ending: Ending


class KioskSetup(Value, frozen=True, kw_only=True):
    """What the organiser has set up."""

    adventures: tuple[Adventure, ...]
    idle_seconds: int
    code: tuple[Button, ...]  # empty where none is set, and then the buttons offer no way out


def welcome(table: Table, _: Dice, *, adventure: Adventure, casual_dice: Dice) -> Change:
    """Clear away the last visitor, and seat a random hero and the foe."""
    permanent = replace(table.permanent, last_id=0, roller=None, luck=Luck())
    fresh = replace(EMPTY_TABLE, campaign=table.campaign, permanent=permanent)
    fresh, hero = party.seat(GAME, fresh, "character", party.invent(GAME, fresh, casual_dice))
    foe = {"name": party.free_name(fresh, adventure.fight.foe), "boxes": adventure.fight.boxes}
    fresh, _foe = party.seat(GAME, fresh, "creature", foe)
    event = note("visitor", f"{hero.name} sets out on {adventure.title}", who=hero.name)
    return Change(fresh, (event,))


def free_play(table: Table, _: Dice) -> Change:
    """Both back on their feet, with the points that the hero has left."""
    rested = table.put(*(replace(sheet, injuries=0, dead=False) for sheet in table.seated))
    return Change(rested, (note("free-play", f"{table.sheets[HERO].name} stays to spar"),))
