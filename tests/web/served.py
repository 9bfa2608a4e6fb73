"""The daemon on the real clock with its page, and plain clients for it."""

import asyncio
import json
from contextlib import suppress
from http.client import HTTPConnection
from threading import Thread

import aiohttp

from oddsbox.boards import Button
from oddsbox.core import party
from oddsbox.daemon.launch import Launch, Options
from oddsbox.daemon.messages import Script, Stop
from oddsbox.daemon.threaded import Threaded
from oddsbox.games.registry import GAMES
from oddsbox.sim.rig import MockHardware
from oddsbox.ui import contacts
from oddsbox.ui.drawing.render import read
from oddsbox.web.server import Server
from tests.support import eventually


class Served:
    def __init__(self, state, port=0, **options):
        launch = Launch(Options(state=state, isolated=True, **{"seed": "test"} | options))
        self.server = Server("127.0.0.1", port)
        self.address = self.server.page.address()
        panel = MockHardware(launch.settings.wiring).panel
        self.runner = Threaded(launch, panel, machine=lambda _: None, page=self.server.page)
        self.events, self.text, self.frame = [], "", b""
        self.runner.listeners.append(lambda sent: self.events.extend(r.fields for r in sent))
        self.runner.watchers.append(self._watch)
        self._clients = asyncio.new_event_loop()
        self._viewers = []
        self._threads = [Thread(target=self._play), Thread(target=self._clients.run_forever)]

    def __enter__(self):
        self.server.start(self.runner)
        for thread in self._threads:
            thread.start()
        eventually(lambda: self.text)
        return self

    def __exit__(self, *_):
        for viewer in self._viewers:
            viewer.close()
        self.runner.post(Stop())
        self._clients.call_soon_threadsafe(self._clients.stop)
        for thread in self._threads:
            thread.join()
        self._clients.close()
        self.server.close()
        assert self._healthy

    def _play(self):
        self._healthy = self.runner.run()

    def _watch(self, display, frame):
        self.text, self.frame = read(display.picture), frame

    @property
    def token(self):
        return self.runner.box.ledger.box_state.token

    @property
    def table(self):
        return self.runner.box.context.table

    @property
    def held(self):
        return set(contacts.closed(self.runner.box.ui.contacts))

    def link(self, path="/"):
        return f"{self.address}{path}#{self.token}"

    def sheet(self, name):
        return next(
            party.report(GAMES[self.table.game], self.table, s)
            for s in self.table.party
            if s.name == name
        )

    def shows(self, text):
        eventually(lambda: text.lower() in self.text.lower())

    def tap(self, *buttons):
        for button in map(Button, buttons):
            self._press(button, True, False)  # together, so that no delay here makes it a hold

    def hold(self, button, until):
        self._press(Button(button), True)
        self.shows(until)
        self.runner.edge(Button(button), False)

    def point_at(self, label):
        eventually(lambda: f">  {label}" in self.text or self._step_down())

    def choose(self, label):
        """From the list that is open, with a hold if it asks for one."""
        self.point_at(label)
        if self.runner.box.ui.screen.keys(self.runner.box.context)[-1].confirms:
            self._press(Button.ROLL, True)
            eventually(lambda: not self.runner.box.ui.press)
            self.runner.edge(Button.ROLL, False)
        else:
            self.tap("roll")

    def _step_down(self):
        before = self.text
        self.tap("penalty")
        eventually(lambda: self.text != before)

    def roll(self, *faces):
        """Press until the guard after the last roll has passed, and wait for the dice to land."""
        rolls = self.table.permanent.rolls
        self.runner.post(Script(faces))
        eventually(lambda: self.tap("roll") or self.table.permanent.rolls > rolls)
        eventually(lambda: not self.runner.box.ui.tumble)

    def _press(self, button, *edges):
        def contact():
            return self.runner.box.ui.contacts.get(button)

        def at_rest():
            self.runner.post(Script(()))  # any input moves the box's clock on
            now, was = self.runner.box.now, contact()
            return not was or now - (was.opened or now) > contacts.SETTLE_MS

        eventually(at_rest)
        before = contact()
        for down in edges:
            self.runner.edge(button, down)
        eventually(lambda: contact() != before and (button in self.held) == edges[-1])

    def ask(self, path, body=None, *, token=True, **headers):
        """The status, the body (decoded if it is JSON) and the headers."""
        if token:
            headers["Authorization"] = f"Bearer {self.token if token is True else token}"
        body = json.dumps(body) if isinstance(body, dict) else body
        connection = HTTPConnection("127.0.0.1", self.server.port, timeout=20)
        try:
            connection.request("GET" if body is None else "POST", path, body, headers)
            response = connection.getresponse()
            data, is_json = response.read(), "json" in response.headers["Content-Type"]
            return response.status, json.loads(data) if is_json else data, response.headers
        finally:
            connection.close()

    def watch(self, query="", token=None, address=None, **options):
        self._viewers.append(
            viewer := Viewer(self._clients, f"{address or self.address}/live{query}", options)
        )
        if token:
            viewer.send(type="token", token=token)
            eventually(lambda: viewer.last("access"))
        return viewer


class Viewer:
    """A WebSocket client that keeps all it is sent."""

    def __init__(self, loop, url, options):
        self.messages, self._loop = [], loop
        self._run(self._open(url, options))
        eventually(lambda: self.last("view"))

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(20)

    async def _open(self, url, options):
        self._session = aiohttp.ClientSession()
        try:
            self._socket = await self._session.ws_connect(url, **options)
        except aiohttp.ClientError:
            await self._session.close()
            raise
        self._reading = asyncio.create_task(self._read())

    async def _read(self):
        async for message in self._socket:
            self.messages.append(json.loads(message.data))

    async def _close(self):
        await self._session.close()
        self._reading.cancel()

    @property
    def closed(self):
        return self._reading.done()

    def every(self, kind):
        return [message for message in self.messages if message["type"] == kind]

    def last(self, kind):
        return next(reversed(self.every(kind)), None)

    def sees(self, stage):
        return eventually(lambda: (view := self.last("view"))["stage"] == stage and view)

    def send(self, **message):
        self.send_text(json.dumps(message))

    def send_text(self, text):
        with suppress(ConnectionError):
            self._run(self._socket.send_str(text))

    def close(self):
        """Without a goodbye, as when a phone drops off the network."""
        self._run(self._close())
