import errno
from types import SimpleNamespace

import pytest
import smbus2
from gpiozero.pins.mock import MockFactory

from oddsbox.boards import PanelWiring
from oddsbox.sim.chips import VirtualPanel


@pytest.fixture
def pins():
    with MockFactory() as factory:
        yield factory


@pytest.fixture
def i2c(monkeypatch):
    """Stubs smbus2's device calls, and nothing above them, with a virtual panel at the far end."""
    wire = SimpleNamespace(
        glass=VirtualPanel(PanelWiring()), address=0x3C, open=[], transfers=[], refusal=None
    )

    def open_device(bus, number):
        if wire.refusal:
            raise OSError(wire.refusal, "refused", f"/dev/i2c-{number}")
        wire.open.append(number)

    def transfer(address, control, *rest):
        if address != wire.address or not wire.glass.plugged:
            raise OSError(errno.EREMOTEIO, "Remote I/O error")
        wire.transfers.append(bytes([address, control, *rest]))
        {0x00: lambda: wire.glass.command(*rest), 0x40: lambda: wire.glass.data(rest)}[control]()

    stubs = {
        "open": open_device,
        "close": lambda bus: wire.open.pop(),
        "write_i2c_block_data": lambda bus, to, control, codes: transfer(to, control, *codes),
        "i2c_rdwr": lambda bus, message: transfer(message.addr, *message),
    }
    for name, stub in stubs.items():
        monkeypatch.setattr(smbus2.SMBus, name, stub)
    return wire
