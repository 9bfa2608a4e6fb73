"""The baseline: a minimal gpiozero program that redraws with luma's `canvas` on each press."""

import os
import signal
import socket
import warnings

from gpiozero import Button
from luma.core.interface.serial import noop
from luma.core.render import canvas
from luma.oled.device import ssd1306
from PIL import ImageFont

warnings.simplefilter("ignore", DeprecationWarning)


class Stock:
    def __init__(self, bus, factory=None):
        self.device = ssd1306(bus)
        # The bitmap font is luma's quickest, and was Pillow's default when the Pi's came out.
        self.font = ImageFont.load_default_imagefont()
        self.net = 0
        self.buttons = [Button(pin, pin_factory=factory) for pin in (17, 22, 27, 23)]
        self.buttons[0].when_pressed = lambda: self.draw(1)
        self.buttons[1].when_pressed = lambda: self.draw(-1)
        self.draw(0)

    def draw(self, change):
        self.net += change
        dice = 1 + abs(self.net) % 6
        with canvas(self.device) as draw:
            draw.text((0, 0), "Ayla   AP 1", fill=1, font=self.font)
            for die in range(dice):
                draw.rectangle((die * 14, 16, die * 14 + 12, 28), outline=1)
            draw.text((0, 34), f"best of {dice}  {100 - 100 // 2**dice}%", fill=1, font=self.font)
            draw.text((0, 53), "+die -die AP ROLL", fill=1, font=self.font)


if __name__ == "__main__":
    stock = Stock(noop())
    socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM).sendto(b"READY=1", os.environ["NOTIFY_SOCKET"])
    signal.pause()
