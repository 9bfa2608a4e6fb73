"""Limits how many connections the page has, and how fast they come, so that presses stay quick."""

import asyncio
import ipaddress
import socket
from collections.abc import Callable
from contextlib import suppress

MOST_CONNECTIONS = 200
MOST_FROM_ONE_DEVICE = 24
REQUEST_S = 20  # how long a connection has to ask its one question and take the answer

_PACE_S = 0.004
_BUFFER = 16_384  # small, so that a slow viewer's pictures wait where newer ones can replace them
_READ_SIZE = 1024
"""The most that is read at once. The parsers hold the interpreter until they have finished."""


class ConnectionLimiter:
    def __init__(self, give_way: Callable[[], None]) -> None:
        self._give_way = give_way
        self._open: dict[socket.socket, str] = {}
        self._deadlines: dict[asyncio.Transport, asyncio.TimerHandle] = {}

    async def admit(self, listener: socket.socket, handler: Callable[[], asyncio.Protocol]) -> None:
        loop = asyncio.get_running_loop()
        listener.setblocking(False)
        while True:
            with suppress(OSError):  # the caller hung up, or the system is out of files
                connection, (peer, *_) = await loop.sock_accept(listener)
                self._give_way()
                if self._has_room(peer):
                    self._open[connection] = peer
                    connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _BUFFER)
                    transport, _ = await loop.connect_accepted_socket(handler, connection)
                    transport.max_size = _READ_SIZE  # type: ignore[attr-defined]
                    self._deadlines[transport] = loop.call_later(REQUEST_S, self.drop, transport)
                else:
                    connection.close()
            await asyncio.sleep(_PACE_S)

    def lift_deadline(self, transport: asyncio.Transport) -> None:
        """Lift a connection's deadline. Whoever asks must `drop` it in the end."""
        if deadline := self._deadlines.get(transport):
            deadline.cancel()

    def drop(self, transport: asyncio.Transport) -> None:
        self.lift_deadline(transport)
        self._deadlines.pop(transport, None)
        if transport.get_protocol():  # asyncio raises on aborting one that drained and closed
            transport.abort()

    def clear(self) -> None:
        for transport in list(self._deadlines):
            self.drop(transport)

    def _has_room(self, peer: str) -> bool:
        self._open = {one: where for one, where in self._open.items() if one.fileno() >= 0}
        peers = list(self._open.values())
        crowding = peers.count(peer) >= MOST_FROM_ONE_DEVICE and not _is_this_machine(peer)
        return len(peers) < MOST_CONNECTIONS and not crowding


def _is_this_machine(peer: str) -> bool:
    return ipaddress.ip_address(peer.removeprefix("::ffff:")).is_loopback
