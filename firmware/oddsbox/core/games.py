"""The registry: the only place in the core that names the games."""

from oddsbox.core.beat_the_odds.game import BeatTheOdds
from oddsbox.core.game import AnyGame
from oddsbox.core.reverse_roll.game import ReverseRoll
from oddsbox.core.tray.game import Tray

_ALL: tuple[AnyGame, ...] = (BeatTheOdds(), ReverseRoll(), Tray())

GAMES = {game.id: game for game in _ALL}
PARTY_GAMES = {game.id: game for game in _ALL if game.sheet_fields}
"""Those that a table file can name. The first is the default."""
DEFAULT_GAME = next(iter(PARTY_GAMES))
