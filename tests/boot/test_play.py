"""The card on `virt`, played through real GPIO edges."""

import json

from tests.boot.cards import DATA, SPARE, oddsbox
from tests.boot.emulators import ON_VIRT, Virt
from tests.boot.menus import choose
from tests.support import eventually

BUZZER, LED = 2, 3


def rolls_in(state):
    events = map(json.loads, oddsbox("log", "--format", "jsonl", "--state", state).splitlines())
    return [event for event in events if event["type"] == "roll"]


def seals(events):
    return [event["seal"] for event in events]


def an_evening(box):
    box.settle()
    rolls = [box.roll() for _ in range(3)]
    choose(box, "Shut down")
    box.wait_until_off()
    return rolls


def test_edges_become_the_right_rolls_and_their_cues(card, firmware, power_on, start, tmp_path):
    # Only the panel's two pins are left for these, so it is moved to a bus that has none.
    parts = f"[panel]\nport = 3\n[pins]\nbuzzer = {BUZZER}\nled = {LED}\n"
    card.set(ON_VIRT.replace("[pins]\n", parts))
    box, model, beats = power_on(Virt, card.path, *firmware), start(), [0]
    box.settle()
    assert box.levels(BUZZER) == box.levels(LED) == beats
    for taps in ([], ["bonus"], ["bonus", "bonus", "penalty"], ["penalty"] * 2, ["ap"]):
        box.tap(*taps)
        roll = box.roll()
        model.dice(*roll["dice"])
        model.run("; ".join(f"tap {button}" for button in (*taps, "roll")))
        same = roll.keys() - {"time", "seal", "counter", "scripted"}
        assert {key: roll[key] for key in same} == {key: model.events[-1][key] for key in same}
        beats += [1, 0] * len(model.runner.box.ui.sounded.cue.beats[::2])
        eventually(lambda beats=beats: box.levels(BUZZER) == box.levels(LED) == beats, 10)

    assert box.sh(
        "findmnt -no OPTIONS / | cut -d, -f1; findmnt -no OPTIONS /boot/firmware | cut -d, -f1"
    ).split() == ["ro", "ro"]
    power_on.pull_the_plug()
    assert seals(rolls_in(card.games(tmp_path / "found"))) == seals(box.events("roll"))


def test_moving_to_a_new_card_is_copy_off_flash_and_copy_back(card, firmware, power_on, tmp_path):
    new = card.copy(tmp_path / "new.img")
    rolls = an_evening(power_on(Virt, card.path, *firmware))
    new.put(card.take("oddsbox", tmp_path) / "oddsbox", "")

    box = power_on(Virt, new.path, *firmware)
    box.settle()
    box.tap("ap")  # past "Restored"
    rolls.append(box.roll())
    choose(box, "Back up")
    eventually(lambda: "previous" in box.sh("sleep 2; ls /boot/firmware/oddsbox"), 120)
    box.sh("while systemctl is-active oddsbox-backup | grep -q ing; do sleep 1; done")
    power_on.pull_the_plug()
    oddsbox("restore", new.take("oddsbox/backup.db", tmp_path / "b.db"), "--state", tmp_path / "b")
    assert seals(rolls_in(tmp_path / "b")) == seals(rolls)


def test_a_damaged_partition_is_repaired_or_set_aside(card, firmware, power_on, tmp_path):
    rolls = an_evening(power_on(Virt, card.path, *firmware))
    card.spoil(DATA, 0, 4096)  # the superblock, of which there are copies
    box = power_on(Virt, card.path, *firmware)
    box.settle()
    assert "Card repaired" in box.sh("cat /run/oddsbox-notice")
    assert box.sh('oddsbox log --format jsonl | grep -c \'"type":"roll"\'') == "3"

    power_on.pull_the_plug()
    card.spoil(DATA, 0, card.partitions[DATA]["size"] * 512 - 2**20)
    box = power_on(Virt, card.path, *firmware)
    box.settle()
    assert "Card damaged" in box.sh("cat /run/oddsbox-notice")
    box.tap("ap", "ap")
    rolls.append(box.roll())
    power_on.pull_the_plug()
    assert card.partitions[DATA]["type"] == "da"
    assert not any(card.partition(DATA, tmp_path / "aside").read_bytes()[:4096]), "it was formatted"
    assert seals(rolls_in(card.games(tmp_path / "found", SPARE))) == seals(rolls)
