"""Binding, the address and its QR code, and what every request must pass."""

import re
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, closing, suppress
from urllib.request import ProxyHandler, build_opener

import aiohttp
import pytest
import zxingcpp
from PIL import Image, ImageOps

from oddsbox.conformance.pictures import check_layout
from oddsbox.errors import BadInput
from oddsbox.frames import to_image
from oddsbox.ui.drawing import qr
from oddsbox.ui.drawing.render import render
from oddsbox.ui.menus.box import QrCode
from oddsbox.ui.menus.seats import SeatCode
from oddsbox.ui.web_link import WebLink
from oddsbox.values import replace
from oddsbox.web import address, connections
from oddsbox.web.server import Server
from tests.seats import Phone
from tests.support import eventually
from tests.web.pages import crowd


def connect(box):
    return socket.create_connection(("127.0.0.1", box.server.port), timeout=20)


def is_dropped(connection):
    with suppress(ConnectionError):
        return connection.recv(1) == b""
    return True


def test_a_taken_port_is_reported_with_its_remedy():
    with closing(Server("127.0.0.1", 0)) as first, pytest.raises(BadInput, match="choose another"):
        Server("127.0.0.1", first.port)


def test_the_simulator_prints_its_link_and_stops_cleanly(tmp_path):
    command = [sys.executable, "-m", "oddsbox", "sim", "--web", "0", "--state", tmp_path]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE) as sim:
        try:
            link = re.search(r"http://127\.0\.0\.1:\d+/#\w{24}", sim.stderr.readline().decode())
            with build_opener(ProxyHandler({})).open(link[0], timeout=20) as page:
                assert b"ODDSBOX" in page.read()
        finally:
            sim.send_signal(signal.SIGINT)
        assert (sim.stderr.read(), sim.wait()) == (b"", 0)


def test_the_libraries_wait_until_the_page_is_served():
    code = "import sys, oddsbox.web.server; print({'aiohttp', 'segno'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code]) == b"set()\n"


def test_a_wildcard_gives_the_address_of_the_network_once_there_is_one(tmp_path, monkeypatch):
    monkeypatch.setattr(address, "_ROUTES", routes := tmp_path / "route")
    monkeypatch.setattr(socket, "gethostname", lambda: "Oddsbox")
    assert address.reachable("0.0.0.0", 8080) == "http://oddsbox.local:8080"
    assert address.reachable("::1", 80) == "http://[::1]"
    if sys.platform == "linux":
        routes.write_text("heading\ngone0 0 0 3 0 0 0 00000000\nlo 0 0 1 0 0 0 000000FF\n")
        assert address.reachable("0.0.0.0", 8080) == "http://127.0.0.1:8080"


@pytest.mark.parametrize(
    "where",
    ["http://10.0.0.2", "http://192.168.100.100:18080", "http://raspberrypi-kitchen.local:8080"],
)
def test_the_panels_qr_code_scans_at_double_size(start, where):
    box, page = start().runner.box, WebLink(lambda: where)
    ctx = replace(box, setup=replace(box.setup, page=page)).context
    link = page.link("0123456789abcdef01234567")
    assert len(qr.rows(link)) <= 32

    picture = QrCode().draw(_with_token(ctx, link.partition("#")[2]))
    assert _scanned(picture) in (link, where.upper() + link.removeprefix(where))


@pytest.mark.parametrize("where", ["http://10.0.0.2", "http://raspberrypi-kitchen.local:8080"])
def test_so_does_a_seats(start, where):
    box, page = start(crowd("beat-the-odds")), WebLink(lambda: where)
    key, state = Phone(box, 1).key, box.runner.box
    ctx = replace(state, setup=replace(state.setup, page=page)).context
    assert len(qr.rows(page.seat_link(key))) <= 32
    scanned = _scanned(SeatCode(box.table.sheets[1].name, 1).draw(ctx))
    assert scanned in (f"{where}/me#{key}", f"{where.upper()}/me#{key}")


def _scanned(picture):
    check_layout(picture)
    panel = to_image(render(picture)).convert("L").resize((512, 256), Image.Resampling.NEAREST)
    (code,) = zxingcpp.read_barcodes(ImageOps.expand(panel, 40, "black"))
    return code.text


def _with_token(ctx, token):
    return replace(
        ctx, ledger=replace(ctx.ledger, box_state=replace(ctx.ledger.box_state, token=token))
    )


@pytest.mark.parametrize(
    ("host", "ours"),
    [
        ("localhost:8080", True),
        ("192.168.1.4", True),
        ("[::1]:80", True),
        ("Oddsbox.local.:8080", True),
        ("oddsbox.example", False),
        ("localhost.example", False),
        ("127.0.0.1.example", False),
        ("localhost; script-src *", False),
        ("", False),
    ],
)
def test_the_names_that_the_page_answers_to(monkeypatch, host, ours):
    monkeypatch.setattr(socket, "gethostname", lambda: "oddsbox")
    assert address.is_ours(host, "0.0.0.0") == ours


def test_another_sites_host_or_origin_is_turned_away(serve):
    box = serve()
    assert box.ask("/", Origin=box.address)[0] == 200
    assert box.ask("/", Host="other.example")[0] == 421
    for origin in ("http://other.example", "null", "http://127.0.0.1:1"):
        assert box.ask("/api/party", Origin=origin)[0] == 403
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        box.watch(origin="http://other.example")


def test_only_the_pages_own_files_are_served(serve):
    box = serve()
    status, _, headers = box.ask("/audience", token=False)
    assert (status, headers["Content-Security-Policy"][:18]) == (200, "default-src 'self'")
    for path in (
        "/static/../server.py",
        "/static/%2e%2e/server.py",
        "/static/",
        "/static/0/..%2fapp.py",
    ):
        assert box.ask(path)[0] == 404


def test_a_garbled_request_is_not_logged(serve, caplog):
    box = serve()
    with connect(box) as connection:
        connection.sendall(f"GET / HTTP/1.1\r\nAuthorization Bearer {box.token}\r\n\r\n".encode())
        assert b" 400 " in connection.recv(100)
    assert caplog.text == ""


def test_connections_are_limited_and_give_their_places_back(serve, monkeypatch):
    monkeypatch.setattr(connections, "MOST_CONNECTIONS", 3)
    box = serve()
    with ExitStack() as stack:
        *_, one_too_many = (stack.enter_context(connect(box)) for _ in range(4))
        assert is_dropped(one_too_many)

    def is_served():
        with suppress(ConnectionError):
            return box.ask("/")[0] == 200

    eventually(is_served)


def test_one_device_cannot_take_every_place(serve, monkeypatch):
    monkeypatch.setattr(connections, "MOST_FROM_ONE_DEVICE", 1)
    monkeypatch.setattr(connections, "_is_this_machine", lambda _: False)
    box = serve()
    with connect(box), connect(box) as second:
        assert is_dropped(second)


def test_a_connection_that_never_asks_is_dropped_but_a_viewer_stays(serve, monkeypatch):
    monkeypatch.setattr(connections, "REQUEST_S", 1)
    box = serve()
    viewer = box.watch()
    with connect(box) as dawdler:
        dawdler.sendall(b"GET / HTTP/1.1\r\n")
        assert is_dropped(dawdler)
    box.roll(2)
    assert viewer.sees("result")
