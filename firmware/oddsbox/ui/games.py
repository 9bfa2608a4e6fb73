"""The registry: the only place among the screens that names the games."""

from oddsbox.ui.beat_the_odds.controls import BeatTheOddsControls
from oddsbox.ui.reverse_roll.controls import ReverseRollControls
from oddsbox.ui.screen import Controls
from oddsbox.ui.tray.controls import TrayControls

CONTROLS: dict[str, Controls] = {
    "beat-the-odds": BeatTheOddsControls(),
    "reverse-roll": ReverseRollControls(),
    "tray": TrayControls(),
}
