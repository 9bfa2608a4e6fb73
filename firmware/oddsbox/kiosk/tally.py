"""The kiosk's scores, and its count of visitors."""

import msgspec

from oddsbox.core.verdict import Verdict
from oddsbox.history.box_state import BoxState
from oddsbox.history.ledger import Ledger
from oddsbox.kiosk.story import TABLE
from oddsbox.ui.mode import Figures
from oddsbox.values import Value, replace

GOOD_CALL_POINTS = 30  # for choosing the better approach, whatever the dice then do
_VICTORY_POINTS = 50
_SPARE_ATTACK_POINTS = 20
_POINTS = {1: 0, 3: 0, 5: 5, 2: 10, 4: 20, 6: 30}


class Tally(Value, frozen=True, kw_only=True):
    """The kiosk's count since the organiser last reset it."""

    visitors: int = 0
    rolls_before: int = 0  # how many rolls the kiosk's table had seen at the reset
    scores: dict[int, int] = {}  # how many visitors finished on each score
    champion: str = ""  # the hero who first reached the best score

    @property
    def best(self) -> int:
        return max(self.scores, default=0)


def tally_of(state: BoxState) -> Tally:
    return msgspec.convert(state.tally, Tally, str_keys=True)


def with_tally(state: BoxState, tally: Tally) -> BoxState:
    return replace(state, tally=msgspec.to_builtins(tally, str_keys=True))


def count_visitor(state: BoxState) -> BoxState:
    tally = tally_of(state)
    state = replace(state, kiosk_code_is_hidden=bool(state.kiosk_code))
    return with_tally(state, replace(tally, visitors=tally.visitors + 1))


def count_score(state: BoxState, hero: str, score: int) -> BoxState:
    tally = tally_of(state)
    champion = hero if score > tally.best or not tally.scores else tally.champion
    scores = tally.scores | {score: tally.scores.get(score, 0) + 1}
    return with_tally(state, replace(tally, scores=scores, champion=champion))


def points(verdict: Verdict) -> int:
    """What a scene's roll scores. A fight's score nothing, or a long one would beat a quick one."""
    kept, *more = (face.value for face in verdict.roll.faces if face.kept)
    return _POINTS[kept] + 10 * more.count(6)


def victory_points(attacks_left: int) -> int:
    return _VICTORY_POINTS + _SPARE_ATTACK_POINTS * attacks_left


def rank(tally: Tally, score: int) -> tuple[int, int]:
    """A score's place among those of the visitors who finished, and how many did."""
    above = sum(count for other, count in tally.scores.items() if other > score)
    return above + 1, sum(tally.scores.values())


def rolls_ever(ledger: Ledger) -> int:
    table = ledger.table(TABLE)
    return table.permanent.rolls if table else 0


def report(ledger: Ledger) -> Figures:
    """The tally as the panel, the page and `oddsbox tally` give it."""
    tally = tally_of(ledger.box_state)
    return {
        "visitors": tally.visitors,
        "finished": sum(tally.scores.values()),
        "rolls": rolls_ever(ledger) - tally.rolls_before,
        "best_score": tally.best,
        "champion": tally.champion,
    }
