"""The headless simulator as tests use it. Every picture that it paints is checked for layout."""

import os
import sys
from itertools import combinations

from PIL import Image, ImageChops

from oddsbox import Simulator
from oddsbox.core.text import digest
from oddsbox.daemon.messages import Request
from oddsbox.frames import HEIGHT, WIDTH
from oddsbox.sim import script
from oddsbox.storage import table_files
from oddsbox.tablefile.contents import Source, table_id
from oddsbox.tablefile.questions import Arrival
from oddsbox.ui.drawing.shapes import Art, Label
from oddsbox.ui.drawing.sprites import block
from oddsbox.values import replace
from tests.support import ROOT

PICTURES = ROOT / "docs" / "screens"
ZOOM = 3


def check_layout(picture):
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


def zoomed(image):
    return image.resize((WIDTH * ZOOM, HEIGHT * ZOOM), Image.Resampling.NEAREST)


class Player(Simulator):
    def __init__(self, state, *, seed="test", **options):
        self._options = options
        super().__init__(state=state, seed=seed)
        self.runner.watched = True
        self.records, self._checked = [], None
        self.runner.listeners.append(self.records.extend)

    def _launch(self, options):
        """A journey may have any of the service's options too, such as a card."""
        return super()._launch(replace(options, **self._options))

    def wait(self, ms):
        super().wait(ms)
        if (picture := self.runner.shown.picture) != self._checked:
            check_layout(picture)
            self._checked = picture

    def run(self, text):
        """Play script lines, which may also be divided by semicolons. Returns the gestures made."""
        before = self.gestures
        lines = script.parse(text.replace(";", "\n").split("\n"), "test")
        script.play(self, lines, "test", sys.stderr)
        return self.gestures - before

    @property
    def text(self):
        return self.screen

    @property
    def table(self):
        return self.runner.box.context.table

    @property
    def last_roll(self):
        return [event for event in self.events if event["type"] == "roll"][-1]

    def sheet(self, name):
        return self.party[name]

    def download(self, salt=""):
        return table_files.write(self.table, salt)

    def upload(self, text, name="friday.toml", answers=None):
        """As the page does it. Gives the reply."""
        file, replies = table_files.parse(text.encode(), table_id(name)), []
        arrival = Arrival(
            name, file, Source(digest=digest(text.encode()), uploaded=True), answers or {}
        )
        self.runner.post(Request(arrival, replies.append))
        self.wait(0)
        return replies[0]

    def looks_like(self, name):
        """Compare the panel with a reference picture. `make pictures` redraws them."""
        path, seen = PICTURES / f"{name}.png", zoomed(self.image)
        differs = not path.exists() or ImageChops.logical_xor(Image.open(path), seen).getbbox()
        if differs and os.environ.get("REDRAW"):
            seen.save(path, optimize=True)
        else:
            assert not differs, f"the panel differs from {path.name}:\n{self.text}"
