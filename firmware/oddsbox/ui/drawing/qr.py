"""QR codes for the panel."""

from functools import lru_cache

from oddsbox.frames import HEIGHT
from oddsbox.ui.drawing import layout
from oddsbox.ui.drawing.shapes import Art, Picture

LONGEST = 53  # bytes. Only 29 modules and a thin quiet zone fit the panel at double size


@lru_cache(maxsize=3)
def rows(text: str) -> tuple[str, ...]:
    """`#` is a light module."""
    import segno  # slow to load, and seldom needed

    code = segno.make_qr(text, error="L")
    if len(text) > LONGEST:
        # Only the page's links are so long. Capitals pack tighter, and mean the same in an address.
        address, _, path = text.rpartition("/")
        code = segno.make_qr([f"{address.upper()}/", path], error="L")  # type: ignore[arg-type]
    return tuple(
        "".join(" " if dark else "#" for dark in row) for row in code.matrix_iter(border=1)
    )


def picture(text: str) -> Art:
    """As large as fits the panel's height. What is left over is lit, to widen the quiet zone."""
    modules = rows(text)
    scale = HEIGHT // len(modules)
    lines = ["".join(module * scale for module in row) for row in modules for _ in range(scale)]
    above = (HEIGHT - len(lines)) // 2
    lines = [""] * above + lines + [""] * (HEIGHT - len(lines) - above)
    return Art(0, 0, tuple(line.center(HEIGHT, "#") for line in lines), says="QR code")


def captioned(text: str, title: str, words: str) -> Picture:
    """The code, with a title and some words on its right."""
    x = HEIGHT + layout.GAP
    return picture(text), *layout.line(0, title, x=x), *layout.paragraph(layout.TOP, words, x=x)
