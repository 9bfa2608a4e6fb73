"""Lets connections in at a pace, and in numbers, that leave the interpreter free for presses."""

import asyncio
import ipaddress
import socket
from collections.abc import Callable
from contextlib import suppress

MOST_CONNECTIONS = 200
MOST_FROM_ONE_DEVICE = 24
REQUEST_S = 20
"""How long a connection has to ask its one question and take the answer."""

_PACE_S = 0.004
_BUFFER = 16_384
"""Small, so that a slow viewer's pictures wait where newer ones can replace them."""
_BITE = 1024
"""The most that is read at once. The parsers keep the interpreter until they have finished."""


class Door:
    def __init__(self, give_way: Callable[[], None]) -> None:
        self._give_way = give_way
        self._inside: dict[socket.socket, str] = {}
        self._deadlines: dict[asyncio.Transport, asyncio.TimerHandle] = {}

    async def admit(self, listener: socket.socket, handler: Callable[[], asyncio.Protocol]) -> None:
        loop = asyncio.get_running_loop()
        listener.setblocking(False)
        while True:
            with suppress(OSError):  # the caller hung up, or the system is out of files
                connection, (peer, *_) = await loop.sock_accept(listener)
                self._give_way()
                if self._has_room(peer):
                    self._inside[connection] = peer
                    connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _BUFFER)
                    transport, _ = await loop.connect_accepted_socket(handler, connection)
                    transport.max_size = _BITE  # type: ignore[attr-defined]
                    self._deadlines[transport] = loop.call_later(REQUEST_S, self.eject, transport)
                else:
                    connection.close()
            await asyncio.sleep(_PACE_S)

    def let_stay(self, transport: asyncio.Transport) -> None:
        """Lift a connection's deadline. Whoever asks must `eject` it in the end."""
        if deadline := self._deadlines.get(transport):
            deadline.cancel()

    def eject(self, transport: asyncio.Transport) -> None:
        self.let_stay(transport)
        self._deadlines.pop(transport, None)
        if transport.get_protocol():  # asyncio raises on aborting one that drained and closed
            transport.abort()

    def clear(self) -> None:
        for transport in list(self._deadlines):
            self.eject(transport)

    def _has_room(self, peer: str) -> bool:
        self._inside = {one: where for one, where in self._inside.items() if one.fileno() >= 0}
        peers = list(self._inside.values())
        crowding = peers.count(peer) >= MOST_FROM_ONE_DEVICE and not _is_this_machine(peer)
        return len(peers) < MOST_CONNECTIONS and not crowding


def _is_this_machine(peer: str) -> bool:
    return ipaddress.ip_address(peer.removeprefix("::ffff:")).is_loopback
