"""What a count of faces or successes says, in plain words."""

from collections.abc import Sequence
from math import ceil, erfc, exp, lgamma, log, sqrt

from msgspec import Struct

from oddsbox.core.luck import Luck, PlayerLuck

WARN_BELOW = 0.001  # fair dice score worse than this once in a thousand tries
_EXPECTED_PER_FACE = 5  # the usual least for the chi-square test to mean anything
_FEWEST_ROLLS = 10
_MOST_BARS = 20
_COIN, _FATE = "Coin", "dF"
_FACE_LABELS = {_COIN: ("H", "T"), _FATE: ("-1", "0", "1")}


class Fairness(Struct, frozen=True):
    short: str
    verdict: str
    statistic: float | None = None
    p: float | None = None


def chi_square_tail(statistic: float, freedom: int) -> float:
    """The chance of a statistic this large, by the finite series that whole degrees allow."""
    half = statistic / 2
    if half == 0:
        return 1
    powers = (freedom / 2 - step for step in range(1, freedom // 2 + 1))
    series = sum(exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(1, series + (erfc(sqrt(half)) if freedom % 2 else 0))


def fairness(counts: Sequence[int]) -> Fairness:
    thrown, needed = sum(counts), _EXPECTED_PER_FACE * len(counts)
    if thrown < needed:
        return Fairness("Too few rolls to tell", f"Too few rolls to tell: it takes {needed} dice.")
    expected = thrown / len(counts)
    statistic = sum((count - expected) ** 2 for count in counts) / expected
    p = chi_square_tail(statistic, len(counts) - 1)
    if p < WARN_BELOW:
        verdict = "Warning: fair dice fall this unevenly less than once in 1,000 tries."
        return Fairness("Warning: very uneven", verdict, statistic, p)
    return Fairness("Looks fair", "Looks fair: no more uneven than chance explains.", statistic, p)


def luck_words(player: PlayerLuck) -> str:
    if player.rolls < _FEWEST_ROLLS or not player.variance:
        return "Too few rolls to tell"
    deviations = (player.successes - player.expected) / sqrt(player.variance)
    if abs(deviations) < 1:
        return "About as expected"
    luck = "lucky" if deviations > 0 else "unlucky"
    return f"{'A little' if abs(deviations) < 2 else 'Very'} {luck}"


def faces_by_die(luck: Luck) -> dict[str, tuple[int, ...]]:
    """How often each face came up, for each kind of die that has been thrown, by its name."""
    dice = {_COIN if sides == 2 else f"d{sides}": luck.faces[sides] for sides in sorted(luck.faces)}
    if luck.fate:
        dice[_FATE] = luck.fate
    return dice


def bars(die: str, counts: Sequence[int]) -> list[tuple[str, int]]:
    """A label and a count for each bar of a chart. A d100's faces share theirs."""
    if labels := _FACE_LABELS.get(die):
        return list(zip(labels, counts, strict=True))
    faces_per_bar = ceil(len(counts) / _MOST_BARS)
    chart = []
    for first in range(1, len(counts) + 1, faces_per_bar):
        last = min(first + faces_per_bar - 1, len(counts))
        label = f"{first}-{last}" if last > first else str(first)
        chart.append((label, sum(counts[first - 1 : last])))
    return chart
