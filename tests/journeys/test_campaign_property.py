"""Play, file edits, uploads, forms, undo and restarts in any order.

Whatever the order, an edit changes only what was edited; nothing that someone entered vanishes
unseen; and no value appears that nobody wrote.
"""

import json
import os
import random
import re
from itertools import count

import pytest

from oddsbox.conformance.explorer import go_home
from oddsbox.core import party
from oddsbox.core.fields import values_in
from oddsbox.daemon.messages import Request
from oddsbox.games.registry import GAMES
from oddsbox.storage import table_files
from oddsbox.tablefile.forms import Clash, edits_of
from oddsbox.tablefile.which_table import WHICH
from oddsbox.values import replace, revised

GAME = GAMES["beat-the-odds"]
KEYS = ("name", "edge", "action_points", "penalties")
FIELDS = [field for field in GAME.fields("character") if field.key in KEYS]
HEROES = ("Ayla", "Bran", "Cleo")
TABLE = "".join(
    f'[[character]]\nname = "{name}"\nconcept = "is {name}"\nedge = "e"\naction_points = 3\n'
    "penalties = [0]\n"
    for name in HEROES
)
TABLE += '[[creature]]\nname = "Ogre"\nboxes = 30\n[[creature]]\nname = "Spy"\noffstage = true\n'
TABLE += "[house]\nboxes = 30\n"
EDIT = "hold ap; choose Party; tap roll; choose Edit"
PLAYS = (
    "hold penalty; choose Defend; tap roll",
    "hold penalty; choose Defend; tap ap; tap roll",
    "hold bonus; tap roll",
    "hold penalty; choose Add foe; tap roll",
    "hold penalty; choose Add foe; tap penalty; tap roll",
    f"{EDIT}; choose Edge; tap penalty; tap roll",
    f"{EDIT}; choose Penalties; choose Add; choose 1",
    "hold ap; choose Party; tap roll; choose Rename; tap roll",
    "hold ap; choose Undo",
)


def stated(text, hero):
    entries = table_files.parse(text.encode(), "friday").entries
    return next(e.values for e in entries if e.values.get("concept") == f"is {hero}")


class Evening:
    def __init__(self, start, file, seed):
        self.start, self.file, self.rng, self.clock = start, file, random.Random(seed), count(11)
        file.parent.mkdir()
        file.write_text(TABLE)
        self.restart()
        for hero in HEROES:  # so that each has been played
            self.box.run(f"hold ap; choose Party; choose {hero}; choose Roll; tap roll")
        self.downloads = [self.box.download("first")]
        self.undo_stops_at = self.box.runner.box.ledger.seq
        self.open_form()

    def held(self, hero):
        return values_in(FIELDS, self.sheet(hero))

    def sheet(self, hero):
        return next(sheet for sheet in self.box.table.party if sheet.concept == f"is {hero}")

    def new_value(self):
        hero, key, number = self.rng.choice(HEROES), self.rng.choice(KEYS), next(self.clock)
        texts = {"name": f"N{number}x", "edge": f"e{number}"}
        numbers = {"action_points": 20 + number % 80, "penalties": [0, *divmod(number, 20)]}
        return hero, key, (texts | numbers)[key]

    def edited(self, text):
        hero, key, value = self.new_value()
        blocks = text.split("[[")
        place = next(n for n, block in enumerate(blocks) if f'"is {hero}"' in block)
        line = f"{key} = {json.dumps(value)}"
        blocks[place] = re.sub(rf"(?m)^{key} = (\[[^]]*]|.*)", line, blocks[place])
        return "[[".join(blocks)

    def save(self, text):
        self.file.write_text(text)
        os.utime(self.file, (0, next(self.clock)))
        self.box.run("wait 1")

    def upload(self, text):
        name = self.rng.choice(["friday.toml", "friday (1).toml", "friday - Copy.toml"])
        self.box.upload(text, name, {} if "export =" in text else {WHICH: "friday"})

    def answer(self):
        """Gives the side that was chosen in each clash, by the question's words."""
        chosen = {}
        while waiting := self.box.runner.box.waiting:
            question = waiting[0].question
            if question.text.startswith("Who is"):
                (label,) = (each for each in question.options.values() if "renamed" in each)
            else:
                label = chosen[question.text] = self.rng.choice(["Box:", "File:"])
            self.box.choose(label)
        go_home(self.box)
        return chosen

    def merge(self, send, old, new):
        """`old` is this text as the box last had it by this way, or None if that is not known."""
        before, held = self.box.table, {hero: self.held(hero) for hero in HEROES}
        expected, names = before, {hero: self.sheet(hero).id for hero in HEROES}
        send(new)
        assert not self.box.runner.box.waiting or self.box.table.sheets == before.sheets
        chosen = self.answer()
        for hero, field in ((hero, field) for hero in HEROES for field in FIELDS):
            key, was = field.key, held[hero][field.key]
            written, now = stated(new, hero)[key], self.held(hero)[key]
            side = chosen.get(f"{field.title} of {held[hero]['name']}?")
            assert now in (was, written), "a value has appeared that nobody wrote"
            if side:
                assert now == (written if side == "File:" else was)
            if old is not None:
                began = stated(old, hero)[key]
                is_clash = began != written != was != began
                assert bool(side) == is_clash, "a value vanished unseen, or the question was idle"
                assert side or now == (was if written == began else written)
            expected = expected.put(revised(expected.sheets[names[hero]], {key: now}))
        assert self.box.table.sheets == expected.sheets

    def play(self):
        uploads, done = self.box.table.uploads, self.box.runner.box.context.campaign.done
        may_undo = done and done[-1].seqs[0] > self.undo_stops_at
        self.box.run(self.rng.choice(PLAYS if may_undo else PLAYS[:-1]))
        go_home(self.box)
        if self.box.table.uploads < uploads:  # uploading that download again would rightly redo it
            self.downloads = [self.box.download(f"after undo {next(self.clock)}")]

    def download(self):
        self.downloads = [*self.downloads[-2:], self.box.download(str(next(self.clock)))]

    def edit_the_file(self):
        old = self.file.read_text()
        self.merge(self.save, old, self.edited(old))

    def upload_a_download(self):
        place = self.rng.randrange(len(self.downloads))
        old = self.downloads[place]
        self.downloads[place] = self.edited(old)
        self.merge(self.upload, old, self.downloads[place])

    def save_an_older_export_over_the_file(self):
        older = self.box.download(f"for the file, {next(self.clock)}")
        self.play()
        self.merge(self.save, older, older)

    def upload_the_file_and_then_save_it(self):
        old = self.file.read_text()
        new = self.edited(old)
        self.merge(self.upload, None, new)
        self.merge(self.save, old, new)

    def save_half(self):
        whole, before = self.file.read_text(), self.box.table
        self.save(whole[: self.rng.randrange(len(whole))])
        self.save(whole)
        go_home(self.box)
        self.undo_stops_at = self.box.runner.box.ledger.seq  # or it would be half saved again
        after, spy = self.box.table, before.named("Spy")
        if after.sheets[spy.id].offstage and "offstage = true" in whole:
            before = before.put(replace(spy, offstage=True))  # that line went, and is back
        assert (after.sheets, after.house) == (before.sheets, before.house)

    def open_form(self):
        self.form = {hero: self.held(hero) for hero in HEROES}

    def save_form(self):
        hero, key, value = self.new_value()
        began, was, replies = self.form[hero][key], self.held(hero), []

        def saved(ledger):
            sheet = self.sheet(hero)
            values = edits_of(sheet, FIELDS, {key: began}, {key: value})
            return party.Edit(sheet.id, values).run(GAME, ledger.table("friday"), None)

        self.box.runner.post(Request(saved, replies.append))
        self.box.wait(0)
        is_clash = was[key] != began
        assert isinstance(replies[0].refusal, Clash) == is_clash
        assert self.held(hero) == (was if is_clash else was | {key: value})

    def restart(self):
        self.box = self.start(settings="")


STEPS = (
    *[Evening.play] * 5,
    *[Evening.edit_the_file, Evening.upload_a_download] * 2,
    Evening.download,
    Evening.save_an_older_export_over_the_file,
    Evening.upload_the_file_and_then_save_it,
    Evening.save_half,
    Evening.open_form,
    Evening.save_form,
    Evening.restart,
)


@pytest.mark.parametrize("seed", range(int(os.environ.get("EVENINGS", "10"))))
def test_any_order_of_edits_and_play_loses_nothing_and_invents_nothing(start, tmp_path, seed):
    evening = Evening(start, tmp_path / "tables" / "friday.toml", seed)
    for _ in range(45):
        evening.rng.choice(STEPS)(evening)
        box = evening.box.runner.box
        assert (list(box.ledger.campaigns), box.waiting) == (["friday"], ())
