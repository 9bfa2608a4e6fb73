"""The headless simulator as tests use it. Every picture that it paints is checked for layout."""

import os
import sys

from PIL import Image, ImageChops

from oddsbox.conformance.pictures import LayoutChecker
from oddsbox.core.text import digest
from oddsbox.daemon.messages import Request
from oddsbox.frames import HEIGHT, WIDTH
from oddsbox.sim import script
from oddsbox.storage import table_files
from oddsbox.tablefile.contents import Source, table_id
from oddsbox.tablefile.questions import Arrival
from oddsbox.values import replace
from tests.support import ROOT

PICTURES = ROOT / "docs" / "screens"
ZOOM = 3


def zoomed(image):
    return image.resize((WIDTH * ZOOM, HEIGHT * ZOOM), Image.Resampling.NEAREST)


class Player(LayoutChecker):
    def __init__(self, state, *, seed="test", **options):
        self._options = options
        super().__init__(state=state, seed=seed)
        self.records = []
        self.runner.listeners.append(self.records.extend)

    def _launch(self, options):
        """A journey may have any of the service's options too, such as a card."""
        return super()._launch(replace(options, **self._options))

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
