import hashlib
import hmac
import io
import json
import shutil
import sqlite3
from contextlib import closing

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from oddsbox.core.dice import Dice, seal
from oddsbox.games.registry import GAMES
from oddsbox.history.audit import audit
from oddsbox.storage import captures
from oddsbox.storage.archive import Archive
from tests.player import Player

END_NIGHT = "hold ap; choose End night"
FIRST = 2
"""The place of roll #1 in the log."""


@pytest.fixture(scope="module")
def state(tmp_path_factory):
    state = tmp_path_factory.mktemp("state")
    with Player(state, seed=None) as box:
        box.run("tap bonus 2; tap roll; hold penalty; choose Attack; tap roll; tap roll 2")
        box.run("hold ap; choose Undo; hold ap; choose Dice tray; tap roll; hold ap; choose Back")
        box.run(f"tap roll; {END_NIGHT}; tap roll 2")
    return state


@pytest.fixture(scope="module")
def honest(state):
    return [record.fields for record in Archive(state / "journal.db").events()]


@pytest.fixture
def verify(oddsbox):
    def verify(lines):
        text = "".join(
            (line if isinstance(line, str) else json.dumps(line)) + "\r\n" for line in lines
        )
        result = oddsbox("verify", "-", input=text)
        return result.exit_code, result.output

    return verify


def key_of(log):
    return bytes.fromhex(next(record["key"] for record in log if record["type"] == "reveal"))


def test_the_journal_is_proven_up_to_the_open_night(oddsbox, state):
    for source in (["--state", state], [state / "journal.db"]):
        result = oddsbox("verify", *source)
        assert result.exit_code == 0
        assert "Proven: 6 rolls" in result.output
        assert "Unproven: 2 rolls, as the night's key is not revealed" in result.output


def test_a_stranger_can_check_it_from_the_docs_alone(honest):
    key = key_of(honest)
    assert hashlib.sha256(key).hexdigest() == honest[0]["hash"]
    roll = dict(honest[FIRST])
    draws = (
        hmac.digest(key, b"dice" + n.to_bytes(8, "big"), "sha256") for n in range(*roll["counter"])
    )
    assert [int.from_bytes(draw, "big") % 6 + 1 for draw in draws] == roll["dice"]
    claimed, text = roll.pop("seal"), json.dumps(roll, sort_keys=True, separators=(",", ":"))
    assert hmac.digest(key, b"seal" + text.encode(), "sha256").hex()[:16] == claimed


@pytest.mark.parametrize(
    "change",
    [
        lambda roll: {"dice": [roll["dice"][0] % 6 + 1]},
        lambda roll: {"success": not roll["success"]},
        lambda roll: {"damage": 9},
        lambda roll: {"bonus": 1},
        lambda roll: {"dice": None},
    ],
)
def test_a_changed_roll_is_named_even_when_it_is_sealed_again(honest, verify, change):
    forged = honest[FIRST + 1] | change(honest[FIRST + 1])
    forged["seal"] = seal(key_of(honest), forged)
    status, output = verify([*honest[: FIRST + 1], forged, *honest[FIRST + 2 :]])
    assert (status, output.startswith("FAILED: roll #2 "), "changed" in output) == (1, True, True)


@pytest.mark.parametrize(
    ("forge", "message"),
    [
        (
            lambda log: log.__setitem__(3, log[3] | {"who": "Bran"}),
            "roll #2 (event 4, sample/beat-the-odds) was changed",
        ),
        (lambda log: log.__setitem__(3, log[3] | {"scripted": True}), "roll #2 (event 4"),
        (lambda log: log.__setitem__(6, log[3] | {"seq": 7, "night": 0}), "not of the night"),
        (lambda log: log.insert(0, log.pop(4)), "was moved"),
        (lambda log: log.pop(2), "roll #1 was dropped"),
        (lambda log: log.pop(4), "roll #3 was dropped"),
        (lambda log: log.pop(9), "roll #5 was dropped"),
        (lambda log: log.insert(3, log.pop(4)), "roll #2 was dropped or moved"),
        (
            lambda log: log.insert(4, log[3] | {"roll": 99}),
            "roll #99 (event 4, sample/beat-the-odds) was inserted",
        ),
        (lambda log: log.__setitem__(10, log[10] | {"key": "00"}), "does not match its hash"),
        (lambda log: log.__setitem__(12, log[12] | {"outcome": "x"}), "roll #6 (event 13"),
    ],
)
def test_tampering_is_named(honest, verify, forge, message):
    log = list(honest)
    forge(log)
    status, output = verify(log)
    assert status == 1
    assert message in output


@pytest.mark.parametrize(
    ("capture", "message"),
    [
        (lambda log: log[4:], "the log starts after"),
        (lambda log: log[:6], "not revealed"),
        (lambda log: [*log[5:8], *log], "sent again"),
        (lambda log: [*log[:4], json.dumps(log[4])[:50], *log[4:]], "Proven: 6"),
        (lambda log: [*log[:7], *log[2:]], "repeats skipped: 5"),
        (
            lambda log: [*log[:3], {"type": "skipped", "first": 4, "last": 5}, *log[5:]],
            "declared gap",
        ),
        (lambda log: ["login:", *(f"[12:00] {json.dumps(record)}" for record in log)], "Proven: 6"),
    ],
)
def test_an_honest_capture_is_never_accused(honest, verify, capture, message):
    status, output = verify(capture(honest))
    assert (status, message in output) == (0, True), output


@pytest.mark.parametrize(
    "option",
    [
        "--name Ogre",
        "--name Ayla",
        "--table box/tray",
        "--night 1",
        "--night 2",
        "--table sample/beat-the-odds",
    ],
)
def test_a_filtered_export_is_never_accused(oddsbox, state, verify, option):
    export = oddsbox("log", "--state", state, "--format", "jsonl", *option.split()).output
    status, output = verify(export.splitlines())
    assert (status, "Proven: 6" in output, "Unproven" in output) == (
        0,
        *[option == "--night 1", option != "--night 1"],
    )


def test_scripted_and_seeded_dice_are_unproven(start, verify):
    box = start()
    box.run(f"dice 6; tap roll 2; {END_NIGHT}")
    status, output = verify(box.events)
    assert (status, "Proven: 0" in output, "scripted" in output, "seeded" in output) == (
        0,
        True,
        True,
        True,
    )


def test_a_file_with_no_records_is_bad_input(verify):
    assert verify(["seq,time", "1,2"])[0] == 2


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=5), st.lists, max_leaves=3
)


@given(st.data())
def test_any_change_to_a_revealed_roll_is_caught(honest, data):
    place = data.draw(st.sampled_from([2, 3, 4, 5, 8, 9]))
    fact = data.draw(st.sampled_from(sorted(honest[place])))
    value = data.draw(
        JSON.filter(lambda value: json.dumps(value) != json.dumps(honest[place][fact]))
    )
    log = [*honest[:place], honest[place] | {fact: value}, *honest[place + 1 :]]
    findings = audit(
        GAMES, lambda: captures.read(io.BytesIO("\n".join(map(json.dumps, log)).encode()))
    )
    assert findings.fault or findings.proven < 6


@given(st.data())
def test_noise_and_repeats_in_a_capture_change_nothing(honest, data):
    lines = [json.dumps(record).encode() for record in honest]
    for _ in range(3):
        place = data.draw(st.integers(1, len(lines) - 1))
        line = lines[place]
        torn = st.integers(0, line.count(b"") - 2).map(lambda end, line=line: line[:end])
        lines.insert(
            place, data.draw(st.binary(max_size=40) | torn if line else st.binary(max_size=40))
        )
    findings = audit(GAMES, lambda: captures.read(io.BytesIO(b"\n".join(lines + lines[:5]))))
    assert (findings.fault, findings.proven) == ("", 6)


@pytest.fixture(scope="module")
def eventful(tmp_path_factory):
    """Three whole, revealed nights. The middle one has nearly every type of event."""
    state = tmp_path_factory.mktemp("eventful")
    with Player(state) as box:
        box.run(f"tap roll; {END_NIGHT}; tap bonus; tap roll; hold ap; choose Fix; choose Bran")
        box.run("choose Plain; tap roll; hold ap; choose Undo; hold ap; choose Redo")
        box.run("hold ap; choose Earn; tap roll; hold ap; choose Party; choose Ogre; choose Hurt")
        box.run("choose 4; choose Heal; tap roll; choose Rename; tap roll; choose Send off")
        box.run("choose Bran; choose Retire; choose Add foe; choose New; tap roll 2; hold ap")
        box.upload(box.download().replace("strong", "wiry"), "sample-beat-the-odds.toml")
        box.run("hold ap; choose Tables; choose Reverse; hold ap; choose Start; choose Characters")
        box.run("tap roll; hold ap; choose Fix; choose Iñez; choose Area; choose Fire; tap roll")
        box.run(END_NIGHT)
        box.run(f"hold ap; choose Dice tray; tap roll; hold ap; choose Back; {END_NIGHT}")
    return [record.fields for record in Archive(state / "journal.db").events()][:-1]


@pytest.mark.parametrize(
    "forge",
    [
        lambda record: [],
        lambda record: ["x"],
        lambda record: [json.dumps(record)[:50]],
        lambda record: [record | {"time": "then"}],
        lambda record: [record, record | {"time": "then"}],
    ],
    ids=["removed", "replaced by x", "torn with no repeat", "changed", "inserted"],
)
def test_every_type_of_event_is_missed_and_named(eventful, verify, forge):
    types = (
        "night reveal table roll fix undo redo earn hurt heal edit stage retire add upload fight"
    )
    assert {record["type"] for record in eventful} >= set(types.split())
    assert verify(eventful)[0] == 0
    for place, record in list(enumerate(eventful))[1:-1]:
        status, output = verify([*eventful[:place], *forge(record), *eventful[place + 1 :]])
        named = (f"event {record['seq']}", f"roll #{record.get('roll')} ")
        assert (status, any(words in output for words in named)) == (1, True), (record, output)


@pytest.mark.parametrize("change", ["dice", "outcome"])
def test_a_fix_that_is_changed_and_sealed_again_is_named(eventful, verify, change):
    keys = {r["night"]: bytes.fromhex(r["key"]) for r in eventful if r["type"] == "reveal"}
    fixes = [(place, record) for place, record in enumerate(eventful) if record["type"] == "fix"]
    assert {fix["game"] for _, fix in fixes} == {"beat-the-odds", "reverse-roll"}
    for place, fix in fixes:
        game, dice = GAMES[fix["game"]], (fix["dice"][0] % 6 + 1, *fix["dice"][1:])
        # The forger is careful: the other dice come with the outcome that they would give.
        other = msgspec.to_builtins(game.replay(game.read_roll(fix), Dice(b"", scripted=dice)))
        forged = fix | (other if change == "dice" else {"success": not fix["success"]})
        forged["seal"] = seal(keys[fix["night"]], forged)
        status, output = verify([*eventful[:place], forged, *eventful[place + 1 :]])
        assert (status, f"fix #{fix['roll']} (event {fix['seq']}" in output) == (1, True), output


@pytest.mark.parametrize("number", [0, 3, 9999])
def test_a_fix_cannot_escape_its_dice_by_naming_a_roll_that_was_not_made(eventful, verify, number):
    place, fix = next((n, record) for n, record in enumerate(eventful) if record["type"] == "fix")
    key = next(r["key"] for r in eventful if (r["type"], r["night"]) == ("reveal", fix["night"]))
    forged = fix | {"roll": number}
    forged["seal"] = seal(bytes.fromhex(key), forged)
    status, output = verify([*eventful[:place], forged, *eventful[place + 1 :]])
    assert (status, f"(event {fix['seq']}," in output) == (1, True), output


def resealed(log, place, forged):
    return [*log[:place], forged | {"seal": seal(key_of(log), forged)}, *log[place + 1 :]]


@pytest.mark.parametrize("text", ["", "\r\n\n", '{"type": "skipped", "first": 1, "last": 2}'])
def test_an_empty_file_is_bad_input(oddsbox, tmp_path, text):
    (file := tmp_path / "friday.jsonl").write_text(text)
    for result in (oddsbox("verify", file), oddsbox("verify", "-", input=text)):
        assert (result.exit_code, "holds no records" in result.output) == (2, True)


@pytest.mark.parametrize(
    ("change", "message"),
    [({"roll": 7}, "roll should be 2, not 7"), ({"game": "chess"}, 'game should be "beat-the-')],
)
def test_a_roll_cannot_change_its_number_or_its_game(honest, verify, change, message):
    status, output = verify(resealed(honest, FIRST + 1, honest[FIRST + 1] | change))
    assert (status, message in output) == (1, True), output


def test_a_roll_with_a_renamed_field_is_unproven_and_still_needs_its_seal(honest, verify):
    roll = {"counted" if key == "kept" else key: value for key, value in honest[FIRST].items()}
    status, output = verify(resealed(honest, FIRST, roll))
    assert (status, "Proven: 5" in output, "1 roll, as this box needs" in output) == (0, True, True)
    assert verify([*honest[:FIRST], roll, *honest[FIRST + 1 :]])[0] == 1
    assert verify(resealed(honest, FIRST, honest[FIRST] | {"kept": "six"}))[0] == 1


@pytest.fixture
def named_rolls(start):
    box = start('game = "tray"\n[[roll]]\nname = "Axe"\ndice = "1d20+7"\ntarget = 15', seed=None)
    box.run(f"tap roll 2; tap bonus; tap roll; {END_NIGHT}")
    assert [event.get("chance") for event in box.events[2:5]] == ["13/20", "13/20", "351/400"]
    return box.events


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"chance": "1/20"}, 'chance should be "13/20", not "1/20"'),
        ({"chance": "1e999999999"}, "malformed"),
        ({"goal": {}}, "no goal"),
        ({"notation": "100d100kh50"}, "too large"),
        ({"damage": 3}, "damage should be 0"),
    ],
)
def test_a_chance_that_is_changed_and_sealed_again_is_named(named_rolls, verify, change, message):
    status, output = verify(resealed(named_rolls, FIRST, named_rolls[FIRST] | change))
    assert (status, "roll #1" in output, message in output) == (1, True, True), output


def test_a_true_chance_passes_and_so_does_none(named_rolls, verify):
    without = {key: value for key, value in named_rolls[FIRST].items() if key != "chance"}
    for log in (named_rolls, resealed(named_rolls, FIRST, without)):
        status, output = verify(log)
        assert (status, "Proven: 3" in output) == (0, True)


def test_a_key_that_cannot_be_read_is_a_fault(honest, verify):
    status, output = verify(r | {"key": "lost"} if r["type"] == "reveal" else r for r in honest)
    assert (status, "its key cannot be read" in output) == (1, True)


def test_a_key_cannot_be_hidden_from_the_first_reading(oddsbox, state, tmp_path):
    copy = shutil.copytree(state, tmp_path / "copy")
    with closing(sqlite3.connect(copy / "journal.db")) as db, db:
        db.execute("UPDATE events SET type = 'note' WHERE type = 'reveal'")
    assert oddsbox("verify", "--state", copy).exit_code == 1
