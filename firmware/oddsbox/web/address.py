"""Where a phone finds the page, and the names that the page answers to."""

import fcntl
import ipaddress
import re
import socket
import struct
from contextlib import suppress
from pathlib import Path

_ROUTES = Path("/proc/net/route")
_METRIC, _MASK = 6, 7  # its columns. The default route has a mask of 0
_SIOCGIFADDR = 0x8915
_HOME_DOMAINS = ("", ".local", ".lan", ".home", ".home.arpa", ".internal", ".fritz.box")


def reachable(host: str, port: int) -> str:
    """What to open, for a server bound to `host`. The network may come and go, so ask afresh."""
    if _is_literal(host) and ipaddress.ip_address(host).is_unspecified:
        host = _lan_address() or f"{_own_name()}.local"
    if ":" in host:
        host = f"[{host}]"
    return f"http://{host}" if port == 80 else f"http://{host}:{port}"


def is_ours(header: str, bound: str) -> bool:
    """Whether a Host header names this machine. Another site can point its own name at us."""
    found = re.fullmatch(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+?)\.?)(?::\d{1,5})?", header.lower())
    if not found:
        return False
    name, own = found[1] or found[2], (_own_name() + domain for domain in _HOME_DOMAINS)
    return _is_literal(name) or name in ("localhost", bound.lower(), *own)


def _is_literal(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True


def _own_name() -> str:
    return socket.gethostname().partition(".")[0].lower()


def _lan_address() -> str | None:
    """That of the interface with the default route or, on a Pi that is its own hotspot, with any.

    Only Linux is asked; a Mac answers to its `.local` name.
    """
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as asking:
        routes = [line.split() for line in _ROUTES.read_text().splitlines()[1:]]
        routes.sort(key=lambda route: (int(route[_MASK], 16), int(route[_METRIC])))
        for interface, *_ in routes:
            with suppress(OSError):
                answer = fcntl.ioctl(asking, _SIOCGIFADDR, struct.pack("64s", interface.encode()))
                return socket.inet_ntoa(answer[20:24])
    return None
