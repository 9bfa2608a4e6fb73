"""The one place that names the games. docs/adding-a-game.md says how to add one."""

from typing import cast

from oddsbox.core.game import AnyGame, Game, R, S, T
from oddsbox.games.beat_the_odds.rules.game import BeatTheOdds
from oddsbox.games.reverse_roll.rules.game import ReverseRoll
from oddsbox.games.tray.rules.game import Tray

GAMES: dict[str, AnyGame] = {}


def register(game: Game[T, S, R]) -> None:
    GAMES[game.id] = cast(AnyGame, game)  # sound, as each table and record names its own game


register(BeatTheOdds())  # the first is the default
register(ReverseRoll())
register(Tray())


def party_games() -> list[AnyGame]:
    return [game for game in GAMES.values() if game.has_party]


def package_of(game: AnyGame) -> str:
    """The package that holds a game's `rules`, `screens` and `sample.toml`."""
    return type(game).__module__.partition(".rules")[0]
