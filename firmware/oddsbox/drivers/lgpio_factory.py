"""gpiozero's lgpio pins on a chip of our choosing. Only `gpio.py` imports this, and with care."""

import lgpio
from gpiozero.pins.lgpio import LGPIOFactory, LGPIOPin
from gpiozero.pins.local import LocalPiFactory


class ChipFactory(LGPIOFactory):  # type: ignore[misc]
    def __init__(self, chip: int) -> None:
        # LGPIOFactory's constructor is passed over, as in gpiozero 2.0.1 it ignores `chip`.
        LocalPiFactory.__init__(self)
        self._handle = lgpio.gpiochip_open(chip)
        self._chip = chip
        self.pin_class = LGPIOPin
