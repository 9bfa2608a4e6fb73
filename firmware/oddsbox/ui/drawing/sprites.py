"""Pixels as one integer, so that placing is a shift and combining is an OR.

Bit `x * 64 + y` is the pixel at (x, y). Pillow draws each glyph or die once; after that a whole
screen costs a few dozen integer operations.
"""

from collections.abc import Callable
from math import ceil

from PIL import Image, ImageDraw, ImageOps

from oddsbox.frames import HEIGHT

Sprite = int
Size = tuple[int, int]


def paint(width: int, painter: Callable[[ImageDraw.ImageDraw], object], scale: int = 1) -> Sprite:
    image = Image.new("1", (width, HEIGHT // scale))
    painter(ImageDraw.Draw(image))
    image = image.resize((width * scale, HEIGHT), Image.Resampling.NEAREST)
    return int.from_bytes(
        image.transpose(Image.Transpose.TRANSPOSE).tobytes("raw", "1;R"), "little"
    )


def turned(sprite: Sprite, size: Size, degrees: int, scale: float, room: Size) -> Sprite:
    """About its middle, which is then the middle of `room`."""
    pixels = sprite.to_bytes(size[0] * HEIGHT // 8, "little")
    image = Image.frombytes("1", (HEIGHT, size[0]), pixels, "raw", "1;R").convert("L")
    image = image.transpose(Image.Transpose.TRANSPOSE).crop((0, 0, *size))
    image = ImageOps.scale(image.rotate(degrees, Image.Resampling.BILINEAR, expand=True), scale)
    image = image.convert("1", dither=Image.Dither.NONE)
    corner = (room[0] - image.width) // 2, (room[1] - image.height) // 2
    return paint(room[0], lambda draw: draw.bitmap(corner, image, 1)) & block(*room)


def moved(sprite: Sprite, x: int, y: int) -> Sprite:
    return sprite << (x * HEIGHT + y)


def block(width: int, height: int) -> Sprite:
    column = ((1 << height) - 1).to_bytes(HEIGHT // 8, "little")
    return int.from_bytes(column * width, "little")


def outline(width: int, height: int) -> Sprite:
    return block(width, height) ^ moved(block(width - 2, height - 2), 1, 1)


def columns(sprite: Sprite) -> int:
    """How far the ink reaches to the right."""
    return ceil(sprite.bit_length() / HEIGHT)


def flush_left(sprite: Sprite) -> Sprite:
    """Without the empty columns on its left. It must have some ink."""
    lowest_bit = (sprite & -sprite).bit_length() - 1
    return sprite >> (lowest_bit // HEIGHT * HEIGHT)
