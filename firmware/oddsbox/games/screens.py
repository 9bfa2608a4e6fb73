"""The registry: the only place among the screens that names the games."""

from oddsbox.games.beat_the_odds.screens.controls import BeatTheOddsControls
from oddsbox.games.reverse_roll.screens.controls import ReverseRollControls
from oddsbox.games.tray.screens.controls import TrayControls
from oddsbox.ui.screen import Controls

CONTROLS: dict[str, Controls] = {
    "beat-the-odds": BeatTheOddsControls(),
    "reverse-roll": ReverseRollControls(),
    "tray": TrayControls(),
}
