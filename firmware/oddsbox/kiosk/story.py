"""The kiosk's adventures, its throwaway table and its scores. It plays Beat the Odds."""

from oddsbox.boards import Button
from oddsbox.core import party
from oddsbox.core.dice import Dice
from oddsbox.core.table import AnyTable, Change, Event, note
from oddsbox.games.beat_the_odds.rules.game import BeatTheOdds
from oddsbox.games.beat_the_odds.rules.table import Table
from oddsbox.history.box_state import Tally
from oddsbox.history.ledger import Ledger
from oddsbox.values import Value, replace

TABLE = "box/kiosk"
HERO, FOE = 1, 2
"""The ids of the only two sheets."""

PORTRAITS = ("brute", "beast", "machine", "spirit")
VICTORY_POINTS = 50
_POINTS = {1: 0, 3: 0, 5: 5, 2: 10, 4: 20, 6: 30}


class Scene(Value, frozen=True, kw_only=True):
    """One roll. The visitor must add each die that it names before rolling."""

    text: str
    success: str
    failure: str
    bonus: str = ""
    """What helps."""
    penalty: str = ""
    """What hinders."""
    action_point: bool = False


class Encounter(Value, frozen=True, kw_only=True):
    foe: str
    text: str
    portrait: str = "brute"
    boxes: int = 2
    attacks: int = 3
    """The hero defends between each two."""
    bonus: str = ""
    """What gives the hero a bonus die on every attack."""


class Ending(Value, frozen=True, kw_only=True):
    victory: str
    escape: str
    defeat: str


class Adventure(Value, frozen=True, kw_only=True):
    title: str
    scene: tuple[Scene, ...]
    fight: Encounter
    ending: Ending


class Kiosk(Value, frozen=True, kw_only=True):
    adventures: tuple[Adventure, ...]
    idle_seconds: int
    code: tuple[Button, ...]
    """Empty where the organiser has set none, and then the buttons offer no way out."""


def empty_table() -> AnyTable:
    return party.empty_table(TABLE, "Kiosk", BeatTheOdds.id)


def welcome(table: Table, _: Dice, *, adventure: Adventure, casual_dice: Dice) -> Change:
    """Clear away the last visitor, and seat a random hero with the foe waiting in the wings."""
    fresh = replace(empty_table(), permanent=replace(table.permanent, last_id=0, roller=None))
    fresh, hero = party.seat(fresh, "character", party.invent(fresh, casual_dice))
    foe = {"name": party.free_name(fresh, adventure.fight.foe), "boxes": adventure.fight.boxes}
    fresh, _foe = party.seat(fresh, "creature", foe)
    event = note("visitor", f"{hero.name} sets out on {adventure.title}", who=hero.name)
    return Change(fresh, (event,))


def free_play(table: Table, _: Dice) -> Change:
    """Both back on their feet, with the points that the hero has left."""
    rested = table.put(*(replace(sheet, injuries=0, dead=False) for sheet in table.seated))
    return Change(rested, (note("free-play", f"{table.sheets[HERO].name} stays to spar"),))


def points(roll: Event) -> int:
    """What a roll adds to the visitor's score."""
    extra_sixes: int = roll["multiple"] - 1 if roll["kept"] == 6 else 0
    return _POINTS[roll["kept"]] + 10 * extra_sixes


def scored(tally: Tally, hero: str, score: int) -> Tally:
    champion = hero if score > tally.best or not tally.scores else tally.champion
    return replace(
        tally, scores=tally.scores | {score: tally.scores.get(score, 0) + 1}, champion=champion
    )


def rank(tally: Tally, score: int) -> tuple[int, int]:
    """A score's place among those of the visitors who finished, and how many did."""
    above = sum(count for other, count in tally.scores.items() if other > score)
    return above + 1, sum(tally.scores.values())


def rolls_ever(ledger: Ledger) -> int:
    table = ledger.table(TABLE)
    return table.permanent.rolls if table else 0


def report(ledger: Ledger) -> dict[str, int | str]:
    """The tally as the panel, the page and `oddsbox tally` give it."""
    tally = ledger.box_state.tally
    return {
        "visitors": tally.visitors,
        "finished": sum(tally.scores.values()),
        "rolls": rolls_ever(ledger) - tally.rolls_before,
        "best_score": tally.best,
        "champion": tally.champion,
    }
