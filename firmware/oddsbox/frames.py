"""A frame: the panel's pixels, in the order that its chip stores them."""

from PIL import Image

WIDTH = 128
HEIGHT = 64
PAGES = HEIGHT // 8

Frame = bytes
"""Eight pages of 128 bytes, top page first. A byte is eight pixels of a column, low bit on top."""

BLANK: Frame = bytes(WIDTH * PAGES)


def from_columns(columns: bytes) -> Frame:
    """Reorder 128 columns of eight bytes into eight pages of 128."""
    return b"".join(columns[page::PAGES] for page in range(PAGES))


def to_image(frame: Frame) -> Image.Image:
    columns = b"".join(frame[x::WIDTH] for x in range(WIDTH))
    sideways = Image.frombytes("1", (HEIGHT, WIDTH), columns, "raw", "1;R")
    return sideways.transpose(Image.Transpose.TRANSPOSE)
