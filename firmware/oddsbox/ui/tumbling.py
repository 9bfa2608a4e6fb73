"""Dice in the air. They come in large, spin and bounce ever less, and settle into their places."""

from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from math import ceil, cos, pi
from typing import NamedTuple

from oddsbox.core.summary import FATE_SIGNS, Face
from oddsbox.frames import WIDTH
from oddsbox.ui.controller import Tumble
from oddsbox.ui.drawing import layout
from oddsbox.ui.drawing.layout import BIG_DIE, CHANCE, FOOTER, LINE, TOP
from oddsbox.ui.drawing.shapes import Die, Picture, clear_of
from oddsbox.ui.screen import AnyScreen, Context
from oddsbox.values import replace

FRAME_MS = 33
_FLOOR = FOOTER - TOP
_FEW = 5  # so many tumble, even if the result has no place for them all
_FLIPS, _DEGREES, _BOUNCES = 7, 200, 2.5  # of each die, in a whole tumble
_GATHER_FROM, _GATHER_FOR = 0.4, 0.5  # as shares of the tumble
_LEAST_SPUN = 12  # a smaller die would be a smudge if it were turned
_WAITING_FLIP_MS = 4 * FRAME_MS


class _Lane(NamedTuple):
    """The room that one die has to itself. No two meet, so no die covers another."""

    left: float
    top: float
    right: float
    bottom: float


def picture(tumble: Tumble, result: AnyScreen, ctx: Context) -> Picture:
    """The result screen is asked only where it would lay out dice like these."""
    roll, elapsed = tumble.roll, (ctx.now - tumble.began) // FRAME_MS * FRAME_MS
    done = min(1, elapsed / tumble.lasts) if tumble.lasts else 1
    flips_left = ceil(_FLIPS * (1 - done) ** 1.5) if done < 1 else -(elapsed // _WAITING_FLIP_MS)
    casual_dice = ctx.casual_dice(tumble.began + _FLIPS - flips_left)
    decoys = [
        _showing(face, casual_dice.throw(face.sides, lowest=face.lowest)[0])
        for face in roll.first_faces
    ]
    places = [shape for shape in result.dice(decoys) if isinstance(shape, Die)]
    # Any others roll off to the right.
    places += (
        Die(WIDTH + n, TOP, 0, layout.label(face))
        for n, face in enumerate(decoys[len(places) : _FEW])
    )
    dice = tuple(filter(None, (_in_the_air(*each, done) for each in _lanes(places))))
    chance = () if roll.chance is None else (layout.chance(roll.chance),)
    return *_header(tumble, ctx), *dice, *clear_of(dice, chance)


def _header(tumble: Tumble, ctx: Context) -> Picture:
    if not tumble.behind:
        return *layout.line(0, tumble.roll.title), *layout.line(LINE, tumble.roll.pool)
    play, before = tumble.behind
    shapes = play.draw(replace(before, for_watchers=ctx.for_watchers))
    return tuple(shape for shape in shapes if shape.y < TOP)


def _showing(face: Face, value: int) -> Face:
    """Nothing of how the die fell is carried over."""
    label = FATE_SIGNS[value] if face.is_fate else str(value)
    return Face(face.sides, value, lowest=face.lowest, label=label if face.label else "")


def _lanes(places: Sequence[Die]) -> Iterator[tuple[int, _Lane, Die]]:
    """The floor, divided into the same columns and rows that the dice will lie in."""
    in_order = sorted(places, key=lambda die: (die.x, die.y))
    columns = [list(column) for _, column in groupby(in_order, lambda die: die.x)]
    room = WIDTH - CHANCE if len(columns) < 3 else WIDTH
    for across, column in enumerate(columns):
        wide, tall = room / len(columns), _FLOOR / len(column)
        for down, place in enumerate(column):
            left, top = across * wide, TOP + down * tall
            yield across + down, _Lane(left, top, left + wide, top + tall), place


def _in_the_air(number: int, lane: _Lane, place: Die, done: float) -> Die | None:
    speed = (1 - done) ** 2
    gathered = (1 - cos(pi * min(1, max(0, done - _GATHER_FROM) / _GATHER_FOR))) / 2

    def between(start: float, end: float) -> int:
        return round(start + (end - start) * gathered)

    wide, tall = place.size
    left, right = between(lane.left, place.x), between(lane.right, place.x + wide)
    top, bottom = between(lane.top, place.y), between(lane.bottom, place.y + tall)
    across, down = min(right, WIDTH) - left, bottom - top
    turn = ceil(speed * (_DEGREES + 50 * (number % 3))) * (1 if number % 2 else -1)
    side, wider = between(BIG_DIE, tall), between(max(0, place.wider), place.wider)
    sizes = range(side, _LEAST_SPUN - 1, -1) if gathered < 1 else ()
    spun = (replace(place, side=each, wider=wider * each // side, turn=turn) for each in sizes)
    fitting = (d for d in chain(spun, [place]) if 0 < d.size[0] <= across and d.size[1] <= down)
    if (die := next(fitting, None)) is None:
        return None
    bounce = (1 - done) * abs(cos(pi * (_BOUNCES * done + number / 3)))
    x, y = left + speed * (across - die.size[0]), top + bounce * (down - die.size[1])
    return replace(die, x=round(x), y=round(y), solid=True)
