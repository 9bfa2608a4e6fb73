"""The one place that names the games. docs/adding-a-game.md says how to add one."""

from collections.abc import Iterator, Mapping, ValuesView
from pkgutil import resolve_name

from oddsbox.core.game import AnyGame
from oddsbox.errors import BadInput


class _FailsToLoad(BadInput, KeyError):
    """Such a game counts as missing, and a file that names it is told why."""

    __str__ = BadInput.__str__  # a `KeyError` would put it in quotes


class _Games(Mapping[str, AnyGame]):
    """Each game by its id. Its rules are loaded when first asked for, which spares the start."""

    def __init__(self) -> None:
        self._classes: dict[str, str] = {}
        self._loaded: dict[str, AnyGame] = {}
        self._faults: dict[str, str] = {}

    def register(self, game_id: str, game_class: str) -> None:
        self._classes[game_id] = game_class

    def __getitem__(self, game_id: str) -> AnyGame:
        if game_id not in self._loaded:
            self._load(game_id, self._classes[game_id])
        return self._loaded[game_id]

    def _load(self, game_id: str, game_class: str) -> None:
        if game_id not in self._faults:
            try:
                self._loaded.setdefault(game_id, resolve_name(game_class)())
                return
            except Exception as error:  # it runs the game's own code, which can raise anything
                self._faults[game_id] = repr(error)
        raise _FailsToLoad(f"the game {game_id} fails to load: {self._faults[game_id]}")

    def values(self) -> ValuesView[AnyGame]:
        """Those that load."""
        return {game_id: game for game_id in self if (game := self.get(game_id))}.values()

    def __iter__(self) -> Iterator[str]:
        return iter(self._classes)

    def __len__(self) -> int:
        return len(self._classes)


def party_games() -> list[AnyGame]:
    return [game for game in GAMES.values() if game.has_party]


def package_of(game: AnyGame) -> str:
    """The package that holds a game's `rules`, `screens` and `sample.toml`."""
    return type(game).__module__.partition(".rules")[0]


GAMES = _Games()  # the first is the default
GAMES.register("beat-the-odds", "oddsbox.games.beat_the_odds.rules.game:BeatTheOdds")
GAMES.register("reverse-roll", "oddsbox.games.reverse_roll.rules.game:ReverseRoll")
GAMES.register("tray", "oddsbox.games.tray.rules.game:Tray")
