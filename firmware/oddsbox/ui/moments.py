"""The show that follows a great or a dreadful result. It leaves the headline to be read."""

from oddsbox.core.verdict import Moment
from oddsbox.frames import HEIGHT, WIDTH
from oddsbox.ui.drawing.font import BODY, BOLD, FIGURES, fit, largest, measure
from oddsbox.ui.drawing.layout import BIG_DIE, DICE_TOP, LINE, TOP
from oddsbox.ui.drawing.shapes import Art, Block, Die, Label, Picture, Shape, clear_of
from oddsbox.values import replace

FRAME_MS = 100
_ONE_DIE_MS, _SEVERAL_MS, _DEATH_MS = 900, 1600, 2500
LONGEST_MS = _DEATH_MS
_STAGE = HEIGHT - 2 * LINE  # the first row of the words
_SKULL_FRAME = 6
_STARS = (
    ("", "", "", "   #"),
    ("", "", "   #", "  ###", "   #"),
    ("   #", "   #", "  ###", "#######", "  ###", "   #", "   #"),
    ("", " #   #", "", "   #", "", " #   #"),
)
_SKULL = (
    "    #######",
    "  ###########",
    " #############",
    " #############",
    "###############",
    "##   #####   ##",
    "##    ###    ##",
    "##    ###    ##",
    "###  #####  ###",
    " ###### ######",
    "  ####   ####",
    "   #########",
    "   #########",
    "   # ## ## #",
    "   # ## ## #",
)
SKULL = Art(0, DICE_TOP, _SKULL, 2)


def lasts(moment: Moment) -> int:
    if moment.kind == "death":
        return _DEATH_MS
    return _SEVERAL_MS if moment.times > 1 else _ONE_DIE_MS


def over(result: Picture, moment: Moment, elapsed: int) -> Picture:
    """The whole picture, as the words take the place of the bottom row too."""
    frame = elapsed // FRAME_MS
    shapes = tuple(_trimmed(shape) for shape in result if shape.y + shape.size[1] <= _STAGE)
    if moment.kind == "critical":
        shapes = (*(_flashing(shape, frame) for shape in shapes), _words(moment, 0))
        return _scattered(shapes, [_star(n, frame) for n in range(_bits(moment))])
    if moment.kind == "disaster":
        shapes = (*(_cracking(shape, frame) for shape in shapes), _words(moment, WIDTH))
        return _scattered(shapes, [_rubble(n, frame) for n in range(_bits(moment))])
    # Once the dice have been seen, the skull comes down, and the light runs out of the words.
    if frame >= _SKULL_FRAME:
        skull = replace(SKULL, rows=_SKULL[-3 * (frame - _SKULL_FRAME + 1) :])
        shapes = *clear_of((SKULL,), shapes), skull
    return *shapes, _words(moment, WIDTH - WIDTH * frame * FRAME_MS // _DEATH_MS)


def _trimmed(shape: Shape) -> Shape:
    """A line of text gives up the room that it does not use."""
    if isinstance(shape, Label) and shape.text and shape.align == "left" and not shape.lit:
        return replace(shape, width=min(shape.width, measure(shape.text, shape.font) + 2))
    return shape


def _bits(moment: Moment) -> int:
    return 20 * min(moment.times, 3)


def _words(moment: Moment, lit: int) -> Label:
    words = moment.words.upper()
    font = largest(words, WIDTH, FIGURES, BOLD, BODY)
    if measure(words, font) > WIDTH:  # a long name gives way to what befell its owner
        name, _, last = words.rpartition(" ")
        words = f"{fit(name, WIDTH - measure(f' {last}', font) - 1, font)} {last}".strip()
    y = _STAGE + (HEIGHT - _STAGE - font.height + 1) // 2
    if moment.kind == "critical":  # which leaves room for stars
        width = min(WIDTH, measure(words, font))
        return Label((WIDTH - width) // 2, y, width, words, font)
    return Label(0, y, WIDTH, words, font, "centre", lit)


def _flashing(shape: Shape, frame: int) -> Shape:
    return replace(shape, solid=False) if isinstance(shape, Die) and frame % 4 >= 2 else shape


def _cracking(shape: Shape, frame: int) -> Shape:
    if isinstance(shape, Die) and shape.solid and shape.side == BIG_DIE:
        return replace(shape, crack=min(shape.side, 8 * frame))
    return shape


def _star(number: int, frame: int) -> Shape:
    """Each grows and bursts, and then begins again somewhere else."""
    life, age = divmod(frame + number, len(_STARS))
    x, y = (number * 53 + life * 29) % (WIDTH - 7), (number * 17 + life * 11) % (HEIGHT - TOP - 6)
    return Art(x, TOP + y, _STARS[age])


def _rubble(number: int, frame: int) -> Shape:
    y = (number * 13 + frame * (3 + number % 3)) % (_STAGE - TOP - 2)
    return Block(number * 53 % (WIDTH - 2), TOP + y, 1 + number % 2, 2)


def _scattered(shapes: Picture, bits: list[Shape]) -> Picture:
    """With those of the bits that fall on empty glass."""
    for bit in bits:
        shapes += clear_of(shapes, (bit,))
    return shapes
