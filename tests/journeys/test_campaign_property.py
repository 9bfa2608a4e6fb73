"""Play, file edits, uploads, undo and restarts in any order, against a model of what each means."""

import os
import random
import re
from itertools import count

import pytest

from oddsbox.values import replace
from tests.games.explorer import go_home

HEROES = ("Ayla", "Bran", "Cleo")
TABLE = "".join(
    f'[[character]]\nname = "{name}"\nconcept = "is {name}"\nedge = "e"\naction_points = 3\n'
    for name in HEROES
)
TABLE += '[[creature]]\nname = "Ogre"\nboxes = 30\n[[creature]]\nname = "Spy"\noffstage = true\n'
TABLE += "[house]\nboxes = 30\n"
PLAYS = (
    "hold penalty; choose Defend; tap roll",
    "hold penalty; choose Defend; tap ap; tap roll",
    "hold bonus; tap roll",
    "hold penalty; choose Add foe; tap roll",
    "hold penalty; choose Add foe; tap penalty; tap roll",
    "hold ap; choose Party; tap roll; choose Edit; choose Edge; tap penalty; tap roll",
    "hold ap; choose Party; tap roll; choose Rename; tap roll",
    "hold ap; choose Undo",
)


STEPS = (
    *["play"] * 5,
    *["edit the file", "upload a download"] * 2,
    "download",
    "save an older export over the file",
    "upload the file, and then save it",
    "save half",
    "restart",
)


class Referee:
    """Edits texts. Each edit gives the change that it must make to one hero, and no other."""

    def __init__(self, rng):
        self.rng, self.count = rng, 10

    def edit(self, text):
        self.count += 1
        hero = self.rng.choice(HEROES)
        key, value = self.rng.choice(
            [
                ("name", f"N{self.count}x"),
                ("edge", f"e{self.count}"),
                ("action_points", self.count),
                (None, None),
            ]
        )
        if key is None:
            return text + "# a remark\n", hero, {}
        sections = text.split("[[")
        place = next(n for n, section in enumerate(sections) if f'"is {hero}"' in section)
        line = f"{key} = {value!r}".replace("'", '"')
        sections[place] = re.sub(rf"(?m)^{key} = .*", line, sections[place])
        return "[[".join(sections), hero, {key: value}


@pytest.mark.parametrize("seed", range(12))
def test_a_file_changes_what_was_edited_in_it_and_nothing_else(start, tmp_path, seed):
    rng, file = random.Random(seed), tmp_path / "tables" / "friday.toml"
    file.parent.mkdir()
    file.write_text(TABLE)
    box, referee, clock = start(settings=""), Referee(rng), count(1)
    downloads, half_saved_at = [box.download("first")], 0

    def save(text):
        file.write_text(text)
        os.utime(file, (0, next(clock)))
        box.run("wait 1")

    def play():
        uploads, done = box.table.uploads, box.runner.box.context.campaign.done
        may_undo = done and done[-1].seqs[0] > half_saved_at  # or it would be half saved again
        box.run(rng.choice(PLAYS if may_undo else PLAYS[:-1]))
        go_home(box)
        if box.table.uploads < uploads:  # uploading that download again would rightly redo it
            downloads[:] = [box.download(f"after undo {next(clock)}")]

    def upload(text):
        name = rng.choice(["friday.toml", "friday (1).toml", "friday - Copy.toml"])
        assert box.upload(text, name).status == "done"

    for step in range(45):
        sheets, changes, hero = dict(box.table.sheets), {}, HEROES[0]
        match rng.choice(STEPS):
            case "play":
                play()
                continue
            case "download":
                downloads[:] = [*downloads[-2:], box.download(str(step))]
            case "upload a download":
                place = rng.randrange(len(downloads))
                downloads[place], hero, changes = referee.edit(downloads[place])
                upload(downloads[place])
            case "save an older export over the file":
                older = box.download(f"for the file, {step}")
                play()
                sheets = dict(box.table.sheets)
                save(older)
            case "edit the file":
                text, hero, changes = referee.edit(file.read_text())
                save(text)
            case "upload the file, and then save it":
                text, hero, changes = referee.edit(file.read_text())
                upload(text)
                save(text)
            case "save half":
                whole = file.read_text()
                save(whole[: rng.randrange(len(whole))])
                save(whole)
                half_saved_at = box.runner.box.ledger.seq
            case "restart":
                box = start(settings="")
        go_home(box)
        edited = next(sheet for sheet in sheets.values() if sheet.concept == f"is {hero}")
        sheets = replace(box.table, sheets=sheets).put(replace(edited, **changes)).sheets
        assert {
            key: s for key, s in box.table.sheets.items() if key in sheets or not s.retired
        } == sheets
        assert (list(box.runner.box.ledger.campaigns), box.runner.box.waiting) == (["friday"], ())
