"""A simulator that checks the layout of every picture that it paints."""

from itertools import combinations
from typing import Any

from oddsbox.daemon.box import Display
from oddsbox.frames import HEIGHT, WIDTH
from oddsbox.sim.simulator import Simulator
from oddsbox.ui.drawing.shapes import Art, Label, Picture
from oddsbox.ui.drawing.sprites import block


def check_layout(picture: Picture) -> None:
    boxes = []
    for shape in picture:
        width, height = shape.size
        left, top, right, bottom = box = shape.x, shape.y, shape.x + width, shape.y + height
        assert 0 <= left < right <= WIDTH, f"off the side: {shape}"
        assert 0 <= top < bottom <= HEIGHT, f"off the top or bottom: {shape}"
        is_qr = isinstance(shape, Art) and shape.says == "QR code"  # it needs the whole height
        assert is_qr or not top < 16 < bottom, f"across the two-colour panels' gap: {shape}"
        assert shape.ink() | block(width, height) == block(width, height), f"spills: {shape}"
        if isinstance(shape, Label) and shape.words != shape.text:
            assert "…" in shape.words, f"cut silently: {shape}"
        boxes.append((box, shape))
    for (a, one), (b, other) in combinations(boxes, 2):
        apart = a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]
        assert apart, f"overlap: {one} and {other}"


class LayoutChecker(Simulator):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.runner.watched = True
        self._checked: Picture = ()

    @property
    def shown(self) -> Display:
        assert self.runner.shown
        return self.runner.shown

    def wait(self, ms: int) -> None:
        super().wait(ms)
        if (picture := self.shown.picture) != self._checked:
            check_layout(picture)
            self._checked = picture
