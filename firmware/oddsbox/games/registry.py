"""The registry: the only place in the core that names the games."""

from oddsbox.core.game import AnyGame
from oddsbox.games.beat_the_odds.rules.game import BeatTheOdds
from oddsbox.games.reverse_roll.rules.game import ReverseRoll
from oddsbox.games.tray.rules.game import Tray

_ALL: tuple[AnyGame, ...] = (BeatTheOdds(), ReverseRoll(), Tray())

GAMES = {game.id: game for game in _ALL}
PARTY_GAMES = {game.id: game for game in _ALL if game.sheet_fields}
"""Those that a table file can name. The first is the default."""
DEFAULT_GAME = next(iter(PARTY_GAMES))
