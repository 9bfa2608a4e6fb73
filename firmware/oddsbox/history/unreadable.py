"""What the journal holds whole, but this box does not understand. That is not damage."""

from oddsbox.core.game import Games
from oddsbox.core.table import AnyTable, is_for_the_box
from oddsbox.core.text import fold
from oddsbox.values import Value


class UnreadableTable(Value, frozen=True, kw_only=True):
    """Its game is missing, or stores it differently. The journal leaves it as it is."""

    id: str
    name: str
    game: str  # the game's id
    needs: str  # a few words for lists, such as "Needs reverse-roll"
    campaign: str = ""
    paths: frozenset[str] = frozenset()
    digests: frozenset[str] = frozenset()  # these two are of the files that it was read from

    @property
    def excuse(self) -> str:
        return f"{self.name} {self.needs[0].lower()}{self.needs[1:]}, and is kept as it was"

    def is_doubled_by(self, new: AnyTable) -> bool:
        """Whether a new table would take this one's place, or be its twin."""
        if fold(new.id) == fold(self.id) or (new.campaign and new.campaign == self.campaign):
            return True
        files = new.permanent.files
        if any(base.place in self.paths or base.digest in self.digests for base in files):
            return True
        is_built_in = any(is_for_the_box(i) or i.startswith("sample/") for i in (new.id, self.id))
        return not is_built_in and fold(new.name) == fold(self.name)


def failures(games: Games) -> dict[str, str]:
    """What is wrong with each game that fails to load, by its id."""
    found = {}
    for game_id in games:
        try:
            games[game_id]
        except KeyError as error:
            found[game_id] = str(error)
    return found


def what_is_needed(games: Games, game_id: str) -> str:
    """To read something of this game that cannot be read now."""
    game = games.get(game_id)
    return f"another version of {game.title}" if game else game_id
