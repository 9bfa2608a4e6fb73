"""A real daemon that serves its page on loopback, and a real browser."""

import sys
from functools import partial

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import needs
from tests.web.pages import PHONE, open_sheet
from tests.web.relay import Relay
from tests.web.served import Served
from tests.web.sheets import AYLA

_QUIET = ("background-networking", "component-update", "sync", "quic")

expect.set_options(timeout=15_000)


@pytest.fixture
def serve(start):
    """Like `start`, but on the real clock and with the page."""
    switch_interval = sys.getswitchinterval()  # the daemon shortens it for the whole process
    yield partial(start, settings="[play]\ntumble_ms = 0", box=Served)
    start.stop()
    sys.setswitchinterval(switch_interval)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        flags = [f"--disable-{service}" for service in _QUIET]
        yield playwright.chromium.launch(executable_path=needs("chromium"), args=flags)


@pytest.fixture
def visit(browser):
    """Opens a link in a new window. No page may log an error, or ask anything of another site."""
    contexts, faults = [], []

    def visit(link, size=(1280, 720), **device):
        viewport = dict(zip(("width", "height"), size, strict=True))
        contexts.append(browser.new_context(viewport=viewport, **device))
        page = contexts[-1].new_page()
        home = "/".join(link.split("/")[:3])
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Content Security" in line.text and faults.append(line))
        page.on("request", lambda asked: home in asked.url or faults.append(asked.url))
        page.goto(link)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def relay():
    """Puts a bad network in front of a box."""
    relays = []

    def relay(box):
        relays.append(Relay(box.server.port))
        return relays[-1]

    yield relay
    for each in relays:
        each.close()


@pytest.fixture
def form(serve, visit):
    """Starts a box, and opens one of its sheets on a phone."""

    def form(table=AYLA, name="Ayla"):
        box = serve(table)
        page = visit(box.link("/party"), **PHONE)
        open_sheet(page, name)
        return box, page

    return form
