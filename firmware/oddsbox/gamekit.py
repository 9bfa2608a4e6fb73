"""All that a game in another package needs to import. docs/adding-a-game.md is the guide.

Every value is immutable, and is changed with `replace`. Rules and screens do no I/O: a command
gives a `Change`, and a screen gives a `Picture` and the `Moves` that each key makes.

These names are kept from one version to the next. The modules that they come from may move.
"""

from oddsbox.core.dice import Dice
from oddsbox.core.events import Roll, note
from oddsbox.core.fields import Choice, Flag, Group, Many, Number, Text
from oddsbox.core.game import AnyCommand, AnyGame, Command, Game, PlayersCommand
from oddsbox.core.summary import Face, OddsTable, Preview, Summary, Track
from oddsbox.core.table import Change, Kind, Sheet, Table, Turn
from oddsbox.core.turns import FightingTable
from oddsbox.core.verdict import Harm, Moment, Verdict
from oddsbox.errors import Mistake, Refused
from oddsbox.games.registry import GAMES
from oddsbox.ui.calculation import Calculation
from oddsbox.ui.controls import NOTHING_TO_FIX, Item, Key, Keys, Menu
from oddsbox.ui.drawing import layout
from oddsbox.ui.drawing.shapes import Die, Label, Picture
from oddsbox.ui.lists import name_line, pick, sheet_list, show
from oddsbox.ui.menus.fights import start_or_end
from oddsbox.ui.menus.who import who_rolls
from oddsbox.ui.moves import BACK, HOME, Do, Moves, Say
from oddsbox.ui.offer_lists import items
from oddsbox.ui.offers import Amount, Choices, Dial, Offer, one_of
from oddsbox.ui.result import ResultScreen
from oddsbox.ui.screen import GameContext, GameScreens, PublicScreen, Push, Screen
from oddsbox.values import Value, Values, replace

# fmt: off
__all__ = [  # noqa: RUF022
    # The rules
    "Game", "AnyGame", "Sheet", "Kind", "Table", "FightingTable", "Turn", "Roll", "Dice",
    "Command", "PlayersCommand", "AnyCommand", "Change", "note", "Refused", "Mistake",
    "Value", "Values", "replace",
    # What people may type
    "Number", "Text", "Flag", "Choice", "Many", "Group",
    # What every view is told
    "Summary", "Face", "Verdict", "Harm", "Moment", "Preview", "Track", "OddsTable",
    # The screens
    "GameScreens", "GameContext", "Screen", "PublicScreen", "ResultScreen", "Calculation",
    "Picture", "Label", "Die", "layout", "name_line",
    # Keys and their moves
    "Key", "Keys", "Moves", "Do", "Say", "Push", "BACK", "HOME",
    # Lists, and what the referee and the seats are offered
    "Menu", "Item", "show", "pick", "sheet_list", "who_rolls", "NOTHING_TO_FIX",
    "Offer", "Choices", "Amount", "Dial", "one_of", "items", "start_or_end",
    # The test
    "check_conformance",
]
# fmt: on


def check_conformance(game_id: str, *, seed: int | str = "") -> None:
    """Play an installed game at random, and raise at the first thing that it does wrong.

    Another `seed` plays other evenings. The page is checked too, so this needs `oddsbox[web]`.
    """
    from oddsbox.conformance.evening import play_evening

    assert game_id in iter(GAMES), f"no installed package has an entry point called {game_id}"
    for extreme in (False, True):
        play_evening(GAMES[game_id], str(seed), extreme=extreme)
