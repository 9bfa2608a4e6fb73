"""The page as the daemon sees it. Its libraries load on its own thread, once the box can play."""

import os
import socket
from collections.abc import Callable
from concurrent.futures import Future
from errno import EACCES, EADDRINUSE
from functools import partial
from importlib.util import find_spec
from threading import Thread

from oddsbox.daemon.threaded import Threaded
from oddsbox.drivers.card import HOTSPOT_ADDRESS
from oddsbox.errors import BadInput
from oddsbox.ui.drawing import qr
from oddsbox.ui.web_link import Hotspot, WebLink
from oddsbox.web import address
from oddsbox.web.mirror import Mirror

_CLOSE_S = 0.15
_REMEDIES = {
    EADDRINUSE: "stop the program that has that port, or choose another",
    EACCES: "choose a port above 1023",
}


class Server:
    def __init__(
        self, host: str, port: int, hotspot: Callable[[], Hotspot | None] = lambda: None
    ) -> None:
        """Binds at once, so that a taken port is reported before play begins. Port 0 picks one."""
        if not find_spec("aiohttp"):
            raise ModuleNotFoundError("No module named 'aiohttp'", name="aiohttp")
        self._host = host
        self._socket = _listen(host, port)
        self.port: int = self._socket.getsockname()[1]
        self.page = WebLink(
            lambda: address.reachable(HOTSPOT_ADDRESS if hotspot() else host, self.port),
            hotspot,
        )
        self._closing: Future[None] = Future()
        self._thread: Thread | None = None

    def start(self, runner: Threaded) -> None:
        mirror = Mirror(runner.box)
        runner.watchers.append(mirror.watch)
        self._thread = runner.spawn(partial(self._serve, runner, mirror))

    def close(self) -> None:
        if not self._closing.done():
            self._closing.set_result(None)
        if self._thread:
            self._thread.join(_CLOSE_S)
        self._socket.close()

    def _serve(self, runner: Threaded, mirror: Mirror) -> None:
        runner.lit.wait()
        from oddsbox.web import app

        qr.rows(self._host)  # so that no press waits for its library to load
        if not self._closing.done():
            app.serve(self._socket, self._host, runner, mirror, self._closing)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except (OSError, ValueError, TypeError) as error:
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number).lower() if number > 0 else "no such address"
        remedy = _REMEDIES.get(
            number, "give an address of this machine, or 0.0.0.0 for all of them"
        )
        raise BadInput(f"the page cannot listen on {host}:{port} ({cause}); {remedy}") from None
