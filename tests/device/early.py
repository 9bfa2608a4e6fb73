"""What the card's initramfs shows."""

import runpy

from tests.support import ROOT

IMAGE = ROOT / "device" / "image"
pictures = runpy.run_path(str(IMAGE / "pictures.py"))


def early_message(name):
    return pictures["message"](*pictures["MESSAGES"][name])


def as_on_an_ssd1306(frame):
    """It has no columns for the margin, so the picture lies two to the right."""
    return bytes(2) + frame[:-2]
