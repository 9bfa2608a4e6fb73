"""The shape of all that a page reads or is sent. `replies.py` has those for a POST.

mypy holds the server to these. `make lint` also translates them for TypeScript, which holds the
page's scripts to them: `View` here is `Box.View` there.
"""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, TypedDict

from oddsbox.core.fields import Field
from oddsbox.core.summary import Face, Track
from oddsbox.core.table import Kind
from oddsbox.core.verdict import Harm, Moment
from oddsbox.ui.mode import Figures, Tale
from oddsbox.values import Values

# What anyone may watch


class Chance(TypedDict):
    share: float
    words: str


class Pool(TypedDict):
    title: str
    pool: str
    sides: Sequence[int]
    note: str
    chance: Chance | None


class Roll(TypedDict):
    seq: int | None
    number: int
    title: str
    pool: str
    faces: Sequence[Face]
    outcome: str
    headline: str
    remarks: Sequence[str]
    score: str
    success: bool | None
    chance: Chance | None
    effect: str
    fixed: bool
    undone: bool
    working: NotRequired[Sequence[str]]  # from here on, only in the first roll of a result
    harm: NotRequired[Harm | None]


class Turn(TypedDict):
    round: int
    who: int | None


class Sheet(TypedDict):
    id: int
    name: str
    kind: Kind
    dead: bool
    down: bool
    tracks: Sequence[Track]
    roller: bool
    opponent: bool


class Airborne(TypedDict):
    """A die that has yet to land."""

    sides: int
    lowest: int
    labelled: bool  # its faces are not the usual ones for its sides


Stage = Literal["idle", "pool", "rolling", "result"]


class View(TypedDict):
    type: Literal["view"]
    seq: int
    table: str
    game: str
    stage: Stage
    pool: Pool | None
    airborne: list[Airborne]
    result: list[Roll]
    moment: Moment | None
    rolls: list[Roll]
    sheets: list[Sheet]
    involved: list[int]  # those of the sheets that are in the roll on the stage
    story: Tale | None
    turn: Turn | None
    tally: Figures | None


# The WebSocket's other messages


class About(TypedDict):
    type: Literal["about"]
    edition: str  # of the page's files
    shutting_down: bool


class Panel(TypedDict):
    type: Literal["panel"]
    frame: str
    contrast: int | None
    words: str


class HiddenPanel(TypedDict):
    type: Literal["panel"]
    hidden: Literal[True]


class Legend(TypedDict):
    tap: str
    hold: str


class Legends(TypedDict):
    type: Literal["legends"]
    keys: list[Legend]


class Access(TypedDict):
    type: Literal["access"]
    granted: bool


class Status(TypedDict):
    type: Literal["status"]
    changes: int
    fault: str
    waiting: list[str]


class Cue(TypedDict):
    type: Literal["cue"]
    at: int
    name: str
    beats: Sequence[int]


class Beat(TypedDict):
    type: Literal["beat"]
    number: int


# A seat


class Dial(TypedDict):
    label: str
    value: int
    low: int
    high: int


class Seated(TypedDict):
    type: Literal["seat"]
    state: Literal["seated"]
    notice: str  # why the dice are not theirs
    seq: int
    sheet: "FullSheet"
    new_name: str  # that the referee has been asked about
    turn: Turn | None
    next: Pool | None
    asking: bool
    main: "Offer | None"
    dials: list[Dial]
    offers: "list[Offer]"
    put_down: "Offer | None"


class Unseated(TypedDict):
    type: Literal["seat"]
    state: Literal["joining", "proposed", "away", "revoked"]
    notice: str


class SeatForm(TypedDict):
    fields: list[Field]
    values: Values
    defaults: Values


Message = (
    Seated | Unseated | About | View | Panel | HiddenPanel | Legends | Access | Status | Cue | Beat
)


# Offers


class Offer(TypedDict):
    """It has its `command`, or what it `asks` first, or neither if it cannot be done."""

    label: str
    note: str
    confirm: bool
    command: NotRequired[object]
    asks: NotRequired["Choices | Amount | Several | Form"]


class Choices(TypedDict):
    type: Literal["choices"]
    title: str
    note: str
    offers: list[Offer]


class Amount(TypedDict):
    type: Literal["amount"]
    title: str
    note: str
    command: object
    key: str
    values: list[int]
    unit: tuple[str, str]


class Several(TypedDict):
    type: Literal["several"]
    title: str
    note: str
    command: object
    path: Sequence[str]
    among: list[tuple[int, str]]
    chosen: Sequence[int]
    verb: str


class Form(TypedDict):
    type: Literal["form"]
    title: str
    command: object
    fields: list[Field]
    defaults: Values


class Step(TypedDict):
    step: int
    label: str
    text: str
    redo: bool


# The referee's screen


class FullSheet(Sheet):
    points: list[tuple[str, str]]
    traits: list[tuple[str, str]]
    facts: list[str]


class RefereeSheet(FullSheet):
    offstage: bool
    notes: str
    offers: list[Offer]


class Place(TypedDict):
    label: str
    who: int | None  # nobody, for the join code
    given: bool


class Proposal(TypedDict):
    id: str
    text: str
    lines: list[str]


class Seating(TypedDict):
    places: list[Place]
    proposals: list[Proposal]
    any: bool  # at this table or another


class SeatLink(TypedDict):
    link: str
    qr: Sequence[str]


class RefereeScreen(TypedDict):
    table: str
    name: str
    seq: int
    locked: bool
    last: list[Roll]  # the latest roll, and those that answered it
    next: Pool | None
    asking: bool  # `play` has the answers to a question of the rules
    turn: Turn | None
    kinds: Mapping[Kind, str]
    play: list[Offer]
    everyone: list[Offer]  # care for all the characters at once
    foes: list[Offer]
    steps: list[Step]
    sheets: list[RefereeSheet]
    seating: Seating


class PastEvent(TypedDict):
    seq: int
    text: str
    undone: bool


class History(TypedDict):
    events: list[PastEvent]
    more: bool


# The editor


class PartySheet(TypedDict):
    id: int
    uid: str
    kind: Kind
    dead: bool
    offstage: bool
    retired: bool
    values: Values
    fallbacks: dict[str, int | None]
    tracks: Sequence[Track]


class SheetForm(TypedDict):
    called: str
    invents: bool
    fields: list[Field]
    blank: Values
    defaults: Values


class House(TypedDict):
    fields: list[Field]
    values: Values
    defaults: Values


class NamedTable(TypedDict):
    table: str
    name: str


class Party(NamedTable):
    game: str
    file: str
    locked: bool
    playing: NamedTable
    forms: dict[Kind, SheetForm]
    sheets: list[PartySheet]
    house: House | None
    steps: list[Step]


# The tables


class ListedTable(NamedTable):
    game: str
    file: str
    sheets: int | None  # a sample that has not been tried has none yet
    playing: bool
    away: bool
    steps: list[Step]


class UnreadableTable(NamedTable):
    needs: str


class TableList(TypedDict):
    tables: list[ListedTable]
    unreadable: list[UnreadableTable]
    games: dict[str, str]
    locked: bool
