"""What someone may do now: commands, each with a label and with the values that it still needs.

A game says this once. `ui/offer_lists.py` lays it out for the panel, and `web/offers.py` for
a page.
"""

from collections.abc import Callable, Sequence
from typing import TypeVar

from msgspec import Struct

from oddsbox.core.fields import Field
from oddsbox.core.game import AnyCommand
from oddsbox.ui.moves import SetHand
from oddsbox.values import Values

V = TypeVar("V")


class Offer(Struct, frozen=True):
    label: str
    does: "AnyCommand | Choices | Amount | Several | Form | None"  # with none, the note says why
    note: str = ""
    value: str = ""
    confirm: bool = False  # it is grave, so one touch is not enough
    goes_home: bool = False  # the panel's lists close afterwards
    private: bool = False  # no seat is shown it, whoever's commands it leads to


class Choices(Struct, frozen=True):
    """More offers, which are not made until they are looked at."""

    title: str
    offers: Callable[[], list[Offer]]
    note: str = ""
    start: int = 0
    public: bool = False


class Amount(Struct, frozen=True):
    """A number, for the command's `key`."""

    title: str
    command: AnyCommand
    key: str
    values: Sequence[int]
    unit: tuple[str, str]  # for one, and for more
    note: str = ""
    usual: int | None = None


class Several(Struct, frozen=True):
    """Any number of sheets, for the place in the command that `path` leads to."""

    title: str
    command: AnyCommand
    path: tuple[str, ...]
    among: tuple[int, ...]
    chosen: tuple[int, ...]
    verb: str  # goes before the count: "Fire at"
    labels: tuple[str, str]  # for one that is chosen, and one that is not
    note: str = ""


class Form(Struct, frozen=True):
    """Typed values, for the command's `values`. Only a page can ask for them so."""

    title: str
    command: AnyCommand
    fields: tuple[Field, ...]
    defaults: Values


class Dial(Struct, frozen=True):
    """Dice, points or a modifier for the next throw: what the panel's taps step through."""

    label: str
    value: int
    values: range
    set_to: Callable[[int], SetHand]


def one_of(
    title: str,
    options: Sequence[V],
    command: Callable[[V], AnyCommand],
    *,
    current: V | None = None,
    label: Callable[[V], str] = str,
    note: str = "",
) -> Choices:
    """A command for each of some plain values."""
    start = options.index(current) if current in options else 0
    return Choices(title, lambda: [Offer(label(v), command(v)) for v in options], note, start)
