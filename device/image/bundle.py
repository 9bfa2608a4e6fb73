"""Usage: bundle.py FILE

Starts the service on mock pins, and at its first picture saves the code of every module that it has
imported. oddsbox-play reads the file.
"""

import marshal
import os
import sys
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import NoReturn

from oddsbox.cli import imports, service

bundle = Path(sys.argv.pop())


def save_and_exit(self: object) -> NoReturn:
    code = {}
    for name, module in list(sys.modules.items()):
        # A module that is still waiting for its first use is of another type.
        loader = getattr(module, "__loader__", None) if type(module) is ModuleType else None
        if isinstance(loader, SourceFileLoader) and loader.name == name != __name__:
            # The libraries' docstrings are a tenth of all that there is to read.
            level = 0 if name.startswith("oddsbox") else 2
            source = loader.get_data(loader.path)
            compiled = compile(source, loader.path, "exec", dont_inherit=True, optimize=level)
            code[name] = loader.path, marshal.dumps(compiled)
    bundle.write_bytes(marshal.dumps(code))
    os._exit(0)


with imports.quickly():
    from gpiozero.pins.mock import MockFactory

    from oddsbox.drivers import gpio, gpiod_factory, systemd  # noqa: F401 (real pins need it)

gpio.open_pin_factory = MockFactory
systemd.Notifier.ready = save_and_exit  # type: ignore[method-assign]
service.main()
