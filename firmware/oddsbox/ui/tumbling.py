"""Dice in the air: few and small enough that a slow bus keeps up."""

from oddsbox.core.summary import FATE_SIGNS, Face
from oddsbox.frames import WIDTH
from oddsbox.ui.controller import Tumble
from oddsbox.ui.drawing import layout
from oddsbox.ui.drawing.layout import LINE, TOP
from oddsbox.ui.drawing.shapes import Die, Picture, Shape
from oddsbox.ui.screen import Context

FRAME_MS = 33
_MOST_DICE = 5
_HOPS = (0, 3, 4, 3)
_HOPPING_FRAMES = 12
_SIDE_IN_PLAY = 14
_SIDES_ALONE = (0, 30, 23, 23, 19, 19)  # by the number of dice


def over(play: Picture, tumble: Tumble, ctx: Context) -> Picture:
    """On the play screen, where they will land. The rest of it stays, so little has to be sent."""
    dice = [
        Die(place * (_SIDE_IN_PLAY + 2), TOP + 2 - hop // 2, _SIDE_IN_PLAY, face)
        for place, (face, hop) in enumerate(_in_the_air(tumble, ctx))
    ]
    right = len(dice) * (_SIDE_IN_PLAY + 2)

    def stays(shape: Shape) -> bool:
        is_under = shape.x < right and TOP <= shape.y < TOP + 2 * LINE
        return not (is_under or isinstance(shape, Die))

    return *filter(stays, play), *dice


def alone(tumble: Tumble, ctx: Context) -> Picture:
    """In the middle of a screen of their own."""
    thrown = _in_the_air(tumble, ctx)
    side = _SIDES_ALONE[len(thrown)]
    left, top = (WIDTH + 4 - len(thrown) * (side + 4)) // 2, TOP + 24 - (side + 1) // 2
    dice = (
        Die(left + n * (side + 4), top - hop, side, face) for n, (face, hop) in enumerate(thrown)
    )
    return (*layout.line(0, tumble.roll.title), *layout.line(LINE, tumble.roll.pool), *dice)


def _in_the_air(tumble: Tumble, ctx: Context) -> list[tuple[int | str, int]]:
    """Each die's face, which is unrelated to the result, and how high it has hopped."""
    frame = (ctx.now - tumble.began) // FRAME_MS
    casual_dice, spring = ctx.casual_dice(tumble.began + frame), max(0, _HOPPING_FRAMES - frame)
    thrown = []
    for place, face in enumerate(tumble.roll.first_faces[:_MOST_DICE]):
        value = casual_dice.throw(face.sides, lowest=face.lowest)[0]
        label = FATE_SIGNS[value] if face.is_fate else str(value)
        decoy = Face(face.sides, value, label=label if face.label else "")
        hop = _HOPS[(frame + place) % len(_HOPS)] * spring // _HOPPING_FRAMES
        thrown.append((layout.label(decoy), hop))
    return thrown
