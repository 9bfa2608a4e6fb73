"""A real daemon that serves its page on loopback, and a real browser."""

import sys
from contextlib import ExitStack
from textwrap import dedent

import pytest
from playwright.sync_api import sync_playwright

from tests.support import needs
from tests.web.served import Served

_QUIET = ("background-networking", "component-update", "sync", "quic")


@pytest.fixture
def serve(tmp_path):
    """Starts the daemon, on a table file's text if one is given. Starting again is a restart."""
    running, switch_interval = ExitStack(), sys.getswitchinterval()

    def serve(table=None, settings="[play]\ntumble_ms = 0", **options):
        running.close()
        for option, name, text in (("table", "friday", table), ("config", "settings", settings)):
            if text is not None:
                options[option] = tmp_path / f"{name}.toml"
                options[option].write_text(dedent(text))
        return running.enter_context(Served(tmp_path / "state", **options))

    serve.stop = running.close
    with running:
        yield serve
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
