"""A secret word is planted in every private place, and no watcher may ever receive it."""

import json
from base64 import b64decode, b64encode

import pytest

from oddsbox.conformance.explorer import Explorer, go_home
from oddsbox.core import party
from oddsbox.core.fields import Text
from oddsbox.daemon.messages import Request
from oddsbox.games.parts import sample_text
from oddsbox.games.registry import GAMES
from oddsbox.ui.drawing.render import render
from oddsbox.web import audience
from oddsbox.web.mirror import Mirror
from tests.player import Player
from tests.support import eventually

SECRET = "Xyzzy"


class Watched(Player):
    """Searches all that a watcher would be sent, at every picture."""

    def __init__(self, state, **options):
        super().__init__(state, **options)
        self._mirror, self._last = Mirror(self.runner.box), None
        self.secret_pictures = self.public_pictures = 0

    def wait(self, ms):
        super().wait(ms)
        shown = self.runner.shown
        if shown.picture == self._last:
            return
        self._last = shown.picture
        self._mirror.watch(shown, frame := render(shown.picture))
        panel, view = (
            build(self._mirror.shown) for build in (audience.public_panel, audience.view)
        )
        assert SECRET[:4].lower() not in str([panel.get("words"), view]).lower()
        if SECRET[:4] in self.text:
            self.secret_pictures += 1
            assert b64decode(panel.get("frame", "")) != frame
        self.public_pictures += panel.get("frame") == b64encode(frame).decode()


class Discreet(Explorer):
    """It opens every list, but does not bring the secret foe on stage for all to see."""

    def choose(self, box, label):
        box.run("tap ap") if self.reveals(box, label) else box.choose(label)

    def reveals(self, box, label):
        title = box.runner.box.ui.screen.menu(box.runner.box.context).title
        of_secret = SECRET in title + label
        return title == "Tables" or (
            of_secret and (title == "Add foe" or label == "Bring on stage")
        )


@pytest.mark.parametrize("game", GAMES.values(), ids=lambda game: game.id)
def test_no_screen_or_message_gives_a_secret_away(start, tmp_path, game):
    texts = [field.key for field in game.fields("character")[1:] if isinstance(field, Text)]
    lines = "".join(f'{key} = "{SECRET}"\n' for key in texts)
    text = sample_text(game).decode()
    text += f'[[character]]\nname = "Bo"\n{lines}[[creature]]\nname = "Orc"\n{lines}'
    text += f'[[creature]]\nname = "{SECRET}"\noffstage = true\n'
    box, explorer = start(text, box=Watched), Discreet(game.id, lambda: None)
    for walk in range(150):
        explorer.play(box)
        if box.runner.off or box.table.id != "friday":
            box = start(text, box=Watched)
        go_home(box)
        box.wait(12_000 * (walk % 10 == 0))
    for number, who in enumerate(("Bo", SECRET)):
        values = dict.fromkeys(texts, f"{SECRET} {number}")
        sheet = next(
            sheet for sheet in box.table.every_sheet if sheet.name == who or sheet.offstage
        )
        change = party.Edit(sheet.id, values).run(game, box.table, None)
        box.runner.post(Request(lambda _, change=change: change, print))
        box.wait(1)
        assert ("edited" in box.text) != sheet.offstage
        box.run("hold ap; expect Undo edit; hold ap")
    (tmp_path / "friday.toml").write_text(f"{SECRET} = {SECRET}\n{text}")
    box.run(f"choose Show it; expect {SECRET}")
    assert min(box.secret_pictures, box.public_pictures) > 0


def test_over_the_wire_a_watcher_has_the_play_screen_without_a_private_message(serve):
    box = serve(settings="[play]\nhold_ms = 200")
    watcher, referee = box.watch("?panel"), box.watch("?panel", token=box.token)
    edit = {"type": "edit", "table": box.table.id, "who": 1}
    box.ask("/api/party", edit | {"values": {"goal": SECRET, "notes": f"{SECRET} too"}})
    eventually(lambda: SECRET in referee.last("panel")["words"])
    assert "ROLL" in watcher.last("panel")["words"]
    box.hold("ap", until="Undo edit")
    eventually(lambda: watcher.last("panel") == audience.HIDDEN)
    assert SECRET not in json.dumps(watcher.messages)
    eventually(lambda: box.events[-1]["type"] == "edit")
    assert (box.events[-1]["changes"], "too" in str(box.events)) == ({"goal": SECRET}, False)


def test_the_pages_backup_needs_the_token_and_has_no_open_key(serve, oddsbox, tmp_path):
    box = serve()
    box.roll(4)
    assert box.ask("/api/backup", token=False)[0] == 401
    status, data, _ = box.ask("/api/backup")
    key = box.runner.box.ledger.night.key
    for secret in (key, key.hex().encode(), b64encode(key)[:20], box.token.encode()):
        assert (status, secret in data) == (200, False)
    (tmp_path / "backup.db").write_bytes(data)
    state = ("--state", tmp_path / "restored")
    assert oddsbox("restore", tmp_path / "backup.db", *state).exit_code == 0
    assert oddsbox("sim", "--script", "-", *state, input="tap roll\nexpect #2").exit_code == 0
    assert oddsbox("verify", *state).exit_code == 0
