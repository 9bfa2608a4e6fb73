"""Run by test_gpio.py: presses a button through gpiozero's lgpio factory, and prints what it saw.

It has a process of its own because lgpio does its work as it is first imported.
"""

import json
import sys
from pathlib import Path
from types import SimpleNamespace

from gpiozero.pins import local

from oddsbox.boards import Button
from oddsbox.drivers import buttons, gpio

root, revision = Path(sys.argv[1]), int(sys.argv[2], 16)
local.get_pi_revision = lambda: revision
seen = {"edges": []}
flags, callbacks = {}, {}


def callback(handle, pin, edges, function):
    callbacks[pin] = function
    return SimpleNamespace(cancel=lambda: callbacks.pop(pin))


CHIP_CALLS = {
    "gpiochip_open": lambda chip: seen.setdefault("chip", chip),
    "gpiochip_close": lambda handle: seen.update(closed=handle),
    "gpio_claim_input": lambda handle, pin, mode=0: flags.update({pin: mode}),
    "gpio_claim_output": None,
    "gpio_claim_alert": lambda handle, pin, edges, mode: seen.update(alert=[pin, edges, mode]),
    "gpio_free": lambda handle, pin: None,
    "gpio_get_mode": lambda handle, pin: flags[pin],
    "gpio_read": lambda handle, pin: 1,
    "gpio_set_debounce_micros": lambda handle, pin, micros: seen.update(debounce=micros),
    "callback": callback,
}


def stub_once_imported(frame, event, _):
    if event == "return" and frame.f_globals.get("__name__") == "lgpio":
        frame.f_globals.update(CHIP_CALLS)


sys.setprofile(stub_once_imported)
factory = gpio.open_pin_factory(root)
sys.setprofile(None)

box = buttons.Buttons({Button.ROLL: (23,)}, factory, lambda *edge: seen["edges"].append(edge))
for level in (0, 1):
    callbacks[23](seen["chip"], 23, level, 0)
box.close()
factory.close()
print(json.dumps(seen | {"directory": str(Path.cwd())}))
