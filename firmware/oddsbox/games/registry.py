"""The one place that names the games. docs/adding-a-game.md says how a package adds one."""

import pkgutil
import re
import traceback
from collections.abc import Iterator, Mapping, ValuesView
from functools import cached_property

from oddsbox.core.game import AnyGame
from oddsbox.errors import BadInput

ENTRY_POINTS = "oddsbox.games"
BUILT_IN = {  # the first is the default
    "beat-the-odds": "oddsbox.games.beat_the_odds.rules.game:BeatTheOdds",
    "reverse-roll": "oddsbox.games.reverse_roll.rules.game:ReverseRoll",
    "tray": "oddsbox.games.tray.rules.game:Tray",
}


class _FailsToLoad(BadInput, KeyError):
    """Such a game counts as missing, and whoever names it is told why."""

    __str__ = BadInput.__str__  # a `KeyError` would put it in quotes


class _Games(Mapping[str, AnyGame]):
    """Each game by its id: the built-in ones, and then those of other packages.

    To spare the start, a game is loaded when it is first asked for, and other packages are not
    looked at until the built-in games will not do.
    """

    def __init__(self) -> None:
        self._classes = dict(BUILT_IN)
        self._loaded: dict[str, AnyGame] = {}
        self._faults: dict[str, str] = {}

    def register(self, game_id: str, game_class: str) -> None:
        """Add a game that no installed package declares, given as "module:Class"."""
        self._classes[game_id] = game_class

    @cached_property
    def _installed(self) -> dict[str, list[str]]:
        from importlib.metadata import entry_points

        classes: dict[str, list[str]] = {}
        for name, value in sorted({(e.name, e.value) for e in entry_points(group=ENTRY_POINTS)}):
            classes.setdefault(name, []).append(value)
        return classes

    def __getitem__(self, game_id: str) -> AnyGame:
        if game_id not in self._loaded and game_id not in self._faults:
            own = self._classes.get(game_id)
            classes = [own] if own else self._installed[game_id]
            try:
                self._loaded.setdefault(game_id, _load(game_id, classes))
            except BadInput as error:
                self._faults[game_id] = "; ".join(error.lines)
            except (Exception, SystemExit) as error:  # the game's own code can raise anything
                self._faults[game_id] = (
                    f"{type(error).__name__}: {error}{_place(error, classes[0])}"
                )
        if game_id in self._faults:
            raise _FailsToLoad(f"the game {game_id} fails to load: {self._faults[game_id]}")
        return self._loaded[game_id]

    def values(self) -> ValuesView[AnyGame]:
        """Those that load."""
        return {game_id: game for game_id in self if (game := self.get(game_id))}.values()

    def __iter__(self) -> Iterator[str]:
        yield from self._classes
        yield from (game_id for game_id in self._installed if game_id not in self._classes)

    def __len__(self) -> int:
        return len(self._classes | self._installed)


def _load(game_id: str, classes: list[str]) -> AnyGame:
    if len(classes) > 1:
        raise BadInput(f"it is both {' and '.join(classes)}; uninstall one")
    game: AnyGame = pkgutil.resolve_name(classes[0])()
    if game_id not in BUILT_IN:  # which the tests check, so that their screens can load later
        from oddsbox.games import checks

        checks.check(game_id, game)
    return game


def _place(error: BaseException, game_class: str) -> str:
    """The last line of the game's own code that led to the error, if any did."""
    package = re.split(r"[.:]", game_class)[0]
    places = [
        f" ({module}, line {line})"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if (module := frame.f_globals.get("__name__", "")).partition(".")[0] == package
    ]
    return places[-1] if places else ""


GAMES = _Games()
