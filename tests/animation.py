"""Film the simulator for the top of the README: `python -m tests.animation`."""

import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageOps

from oddsbox.boards import Button
from oddsbox.ui import contacts
from tests.player import Player, zoomed
from tests.support import ROOT

_STORY = """
    wait 900; hold penalty; wait 500; tap bonus; wait 500; tap roll; wait 600; tap roll; wait 1400
    tap bonus; wait 700; tap ap; wait 900; dice 4 3 2; tap roll; wait 2200
    tap penalty; wait 900; dice 3; tap roll; wait 2200
    tap bonus; wait 900; dice 6 6; tap roll; wait 1400
"""
_FRAME_MS = 30
_MARGIN = 18
_COLOURS = dict(zip(Button, ("#3ca36a", "#d0453c", "#e5b22e", "#e8e8ec"), strict=True))


class Camera(Player):
    def __init__(self, state):
        super().__init__(state)
        self.frames = []

    def wait(self, ms):
        end = self.runner.now + ms
        while True:
            super().wait(min(end - self.runner.now, _FRAME_MS - self.runner.now % _FRAME_MS))
            if self.runner.now // _FRAME_MS >= len(self.frames):
                self.frames.append(self._shot())
            if self.runner.now == end:
                return

    def _shot(self):
        panel = ImageOps.colorize(zoomed(self.image).convert("L"), "#04070c", "#cfeaff")
        shot = Image.new(
            "RGB", (panel.width + 2 * _MARGIN, panel.height + 2 * _MARGIN + 62), "#2c374b"
        )
        glass = (_MARGIN - 8, _MARGIN - 8, _MARGIN + panel.width + 7, _MARGIN + panel.height + 7)
        ImageDraw.Draw(shot).rounded_rectangle(glass, 6, "#04070c")
        shot.paste(panel, (_MARGIN, _MARGIN))
        draw, ui = ImageDraw.Draw(shot), self.runner.box.ui
        for place, (button, colour) in enumerate(_COLOURS.items()):
            contact = ui.contacts.get(button)
            # A tap is over within a frame, so it lingers a little.
            down = button in contacts.closed(ui.contacts) or (
                contact and self.runner.now - contact.pressed < 200
            )
            x, y = _MARGIN + panel.width * (2 * place + 1) // 8, shot.height - 37
            for radius, fill in (
                (24, "#cfeaff" if down else "#1b2331"),
                (16 if down else 20, colour),
            ):
                draw.ellipse((x - radius, y - radius, x + radius, y + radius), fill)
        return shot


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, Camera(Path(scratch)) as camera:
        camera.run(_STORY)
    first, *rest = camera.frames
    path = ROOT / "docs" / "pictures" / "oddsbox.gif"
    first.save(path, save_all=True, append_images=rest, duration=_FRAME_MS, loop=0)
