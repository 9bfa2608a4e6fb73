"""The page's own files. Their paths name the edition, so a browser may keep them for good."""

from collections.abc import Iterable
from functools import cache, partial
from importlib.resources import files
from pathlib import PurePath

from aiohttp import web

from oddsbox.core.text import digest

_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}
_UNATTENDED = ("/audience", "/overlay")
"""A browser keeps these too, so that they open, and wait, before the box is up."""


@cache
def _contents() -> dict[str, bytes]:
    every = sorted((files("oddsbox.web") / "static").iterdir(), key=lambda file: file.name)
    return {file.name: file.read_bytes() for file in every if PurePath(file.name).suffix in _TYPES}


@cache
def edition() -> str:
    """A page that hears of another edition than its own loads itself again."""
    return digest(b"".join(_contents().values()))


def routes(views: Iterable[str]) -> list[web.RouteDef]:
    found = [web.get(path, partial(_send, "index.html")) for path in views]
    # Under any edition, or a kept page that had lost one of its scripts could never hear of it.
    return [*found, web.get("/static/{edition:[0-9a-f]+}/{name}", _send_named)]


async def _send_named(request: web.Request) -> web.Response:
    if (name := request.match_info["name"]) not in _contents():
        raise web.HTTPNotFound
    return await _send(name, request)


async def _send(name: str, request: web.Request) -> web.Response:
    body, suffix = _contents()[name], PurePath(name).suffix
    if suffix == ".html":
        body = body.replace(b"/static/", f"/static/{edition()}/".encode())
    # Older Safaris do not count a WebSocket as 'self'.
    policy = (
        f"default-src 'self'; connect-src 'self' ws://{request.host}; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
    headers = {"Content-Type": _TYPES[suffix], "Content-Security-Policy": policy}
    if request.path in _UNATTENDED or request.match_info.get("edition") == edition():
        headers["Cache-Control"] = "max-age=31536000"
    return web.Response(body=body, headers=headers)
