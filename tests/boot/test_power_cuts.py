"""Pulling the plug. A roll counts as shown once it is on the serial line, as its dice land."""

import filecmp
import random
import shutil
import time
from contextlib import closing, suppress

from oddsbox.errors import BadInput
from oddsbox.storage import backups
from oddsbox.storage.archive import Archive
from oddsbox.storage.journal import Journal
from oddsbox.storage.schema import Damaged
from tests.boot import write_log
from tests.boot.cards import BOOT, Card, tool
from tests.boot.emulators import Virt
from tests.boot.menus import choose

CUTS = 30
REPLAYS = 300


def saved_rolls(card, scratch):
    shutil.rmtree(scratch, ignore_errors=True)
    games = card.games(scratch)
    if not (games / "journal.db").exists():
        return set()
    with closing(Journal(games)) as journal:
        assert not journal.load(inspect=True)[0].box_state.salvage
    assert not list(games.glob("damaged-*")) + list(games.glob("replaced-*"))
    return {e.fields["seal"] for e in Archive(games / "journal.db").events() if e.type == "roll"}


def shown_rolls(box):
    return {event["seal"] for event in box.events("roll")}


def test_thirty_power_cuts_lose_nothing_that_was_shown(card, firmware, power_on, tmp_path):
    box = power_on(Virt, card.copy(tmp_path / "trial.img").path, *firmware)
    box.wait_until_ready()
    ready = time.monotonic() - box.began
    box.settle()
    settled = time.monotonic() - box.began

    chance, shown = random.Random(1), set()
    # The first cuts creep through the first boot, and the rest fall anywhere.
    moments = sorted(chance.uniform(ready / 3, settled) for _ in range(CUTS // 3))
    moments += [chance.uniform(ready / 2, settled * 1.2) for _ in range(CUTS - len(moments))]
    for moment in moments:
        box = power_on(Virt, card.path, *firmware)
        while time.monotonic() - box.began < moment:
            box.tap("roll", rest=chance.uniform(0.05, 0.3))
        power_on.pull_the_plug()
        shown |= shown_rolls(box)
        assert shown <= saved_rolls(card, tmp_path / "found")

    box = power_on(Virt, card.path, *firmware)
    box.settle()
    box.sh("test ! -e /run/oddsbox-notice && oddsbox verify")
    assert box.roll()["roll"] > len(shown) > CUTS
    print(f"\n{CUTS} cuts; all {len(shown)} rolls that were shown were kept")


def test_a_cut_at_any_point_of_a_logged_evening_loses_nothing(card, firmware, power_on, tmp_path):
    new, log = card.copy(tmp_path / "new.img"), tmp_path / "writes.log"
    log.touch()
    box, shown_by, backed_up = power_on(Virt, card.path, *firmware, log=log), {}, []
    box.wait_until_ready()
    for _ in range(3):
        for _ in range(15):
            box.roll(seen=lambda roll: shown_by.update({roll["seal"]: write_log.length(log)}))
        box.settle()
        choose(box, "Back up")
        box.sh("sleep 3; while systemctl is-active oddsbox-backup | grep -q ing; do sleep 1; done")
        backed_up.append(write_log.length(log))
    power_on.pull_the_plug()

    chance, entries = random.Random(2), write_log.length(log)
    on_fat = new.partitions[BOOT + 1]["start"] * 512
    points = {n for n, entry in enumerate(write_log.entries(log), 1) if entry and entry[0] < on_fat}
    points |= set(shown_by.values()) | set(chance.sample(range(1, entries), REPLAYS))
    for point, cut in write_log.cuts(new, log, points, tmp_path / "cut.img", chance):
        owed = {seal for seal, by in shown_by.items() if by <= point}
        assert owed <= saved_rolls(cut, tmp_path / "found"), point
        has_backup = check_boot_partition(cut, firmware[0], tmp_path / "fat")
        assert has_backup or point < backed_up[0], point
    print(
        f"\n{len(points)} of {entries} points replayed; none lost a roll, a backup or a boot file"
    )


def check_boot_partition(card: Card, kernel, scratch):
    """Repair it as the box would, and say whether it has a whole backup."""
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir()
    tool("/sbin/fsck.vfat", "-a", fat := card.partition(BOOT, scratch / "fat"), ok=(0, 1))
    tool("mcopy", "-s", "-i", fat, "::oddsbox", "::*-kernel8.img", scratch)
    assert filecmp.cmp(next(scratch.glob("*-kernel8.img")), kernel, shallow=False)
    assert "[pins]" in (scratch / "oddsbox/settings.toml").read_text()
    for backup in scratch.glob("oddsbox/backup*.db"):
        with suppress(Damaged, BadInput), backups.checked(backup):
            return True
    return False
