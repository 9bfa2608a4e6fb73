"""The registry: the only place among the screens that names the games."""

from oddsbox.games.beat_the_odds.screens import BeatTheOddsScreens
from oddsbox.games.reverse_roll.screens import ReverseRollScreens
from oddsbox.games.tray.screens import TrayScreens
from oddsbox.ui.screen import GameScreens

SCREENS: dict[str, GameScreens] = {
    "beat-the-odds": BeatTheOddsScreens(),
    "reverse-roll": ReverseRollScreens(),
    "tray": TrayScreens(),
}
