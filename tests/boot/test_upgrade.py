"""Unpacking the update on a card's drive, in whole and in part."""

import gzip
import shutil
import time
import zipfile

import pytest

from tests.boot.cards import BOOT, BUILD, SECTOR, SYSTEM, tool
from tests.boot.emulators import Pi3, Virt, boot_files
from tests.boot.test_play import rolls_in, seals
from tests.support import eventually

OLD = "20200101-000000"
OLD_SYSTEM = f"0-system-{OLD}"
SMALLEST_CARD = 1_850_000_000  # of those sold as 2 GB
ROOM_FOR_BACKUPS = 200_000_000
ROOT_OF_0_2_0 = 136 << 20  # its partition fitted its own root, and was 140 MiB when last built


@pytest.fixture(scope="session")
def update(tmp_path_factory):
    """Each file's name on the drive, and the file, in the order of the zip."""
    folder = tmp_path_factory.mktemp("update")
    with zipfile.ZipFile(BUILD / "oddsbox-update.zip") as archive:
        archive.extractall(folder)
        return {name: folder / name for name in archive.namelist()}


@pytest.fixture(scope="session")
def system(update):
    return next(iter(update)).rpartition("-")[0]


@pytest.fixture
def old(card, system, firmware, tmp_path):
    """The same card, but under an older version's name."""
    for name in card.names():
        if name.startswith(system):
            card.rename(name, name.replace(system, OLD_SYSTEM))
    card.write(SYSTEM, 0, f"{OLD}\n".encode())
    (tmp_path / "version").write_text(f"{OLD}\n")
    tool("sh", "-c", "echo version | cpio --create --format=newc >more", cwd=tmp_path)
    more = gzip.compress((tmp_path / "more").read_bytes())
    put(card, f"{OLD_SYSTEM}-initramfs", firmware[1].read_bytes() + more)
    sums = card.read(f"{OLD_SYSTEM}-boot.sha256").splitlines(keepends=True)
    kept = "".join(line for line in sums if not line.endswith("initramfs\n"))
    for name in ("kernel8.img", "initramfs", "packages.txt"):  # as 0.2.0 left them
        put(card, name, b"")
    for name, text in {
        f"{OLD_SYSTEM}-boot.sha256": kept,
        "config.txt": card.read("config.txt"),
    }.items():
        put(card, name, text.replace(system, OLD_SYSTEM).encode())
    return card


def put(card, name, data):
    (file := card.path.with_suffix(".part")).write_bytes(data)
    card.put(file, name)


def unpack(card, update, *, leaving_out=()):
    for name, file in update.items():
        if not name.endswith(leaving_out):
            card.put(file, name)


def cut_short(card, update, name, *, zeros=False):
    """Windows gives a file its whole length first."""
    data = update[name].read_bytes()
    half = data[: len(data) // 2]
    put(card, name, half.ljust(len(data), b"\0") if zeros else half)


def peoples_files(card, folder):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    files = card.take("oddsbox", folder).rglob("*.toml")
    return {file.relative_to(folder): file.read_bytes() for file in files}


def test_the_update_has_nothing_of_the_owners_and_the_smallest_card_has_room(
    shipped, update, system
):
    assert not [name for name in update if name.lower().startswith("oddsbox")]
    assert list(update) == sorted(update), "a copy by name would go in another order"
    assert not [name for name in update if "/" in name]
    assert list(update)[-1] == "config.txt"
    *_, last = partitions = shipped.partitions
    assert (last["start"] + last["size"]) * SECTOR < SMALLEST_CARD
    sizes = {name: file.stat().st_size for name, file in update.items()}
    root, unpacked = sizes[f"{system}-root.erofs"], sum(sizes.values())
    running, zipped = unpacked - root, (BUILD / "oddsbox-update.zip").stat().st_size
    assert running + zipped + unpacked + ROOM_FOR_BACKUPS < partitions[BOOT]["size"] * SECTOR
    assert 2 * root < partitions[SYSTEM]["size"] * SECTOR
    assert root < ROOT_OF_0_2_0


def test_an_upgrade_outlives_a_cut_copy_and_a_power_cut_and_keeps_everything(
    old, shipped, update, system, power_on, tmp_path
):
    def boot():
        return power_on(Virt, old.path, *boot_files(old, tmp_path))

    def first_line_of_root():
        with old.path.open("rb") as file:
            file.seek(old.partitions[SYSTEM]["start"] * SECTOR)
            return file.read(len(OLD)).decode()

    put(old, "oddsbox/tables/ours.toml", old.read("oddsbox/examples/friday.toml").encode())
    before = peoples_files(old, tmp_path / "ours")

    # The copy stops in its first file, so the old system is whole. It says so, and plays.
    cut_short(old, update, next(iter(update)))
    box = boot()
    box.settle()
    assert "Upgrade unfinished" in box.sh("cat /run/oddsbox-notice")
    box.tap("ap")
    rolls = [box.roll() for _ in range(3)]
    power_on.pull_the_plug()
    assert first_line_of_root() == OLD

    # The copy is made again, and the plug is pulled while the box is installing it.
    unpack(old, update)
    old.spoil(SYSTEM, 1 << 20, 64 << 20)  # so that only a root that was copied can start
    boot()
    eventually(lambda: time.sleep(0.05) or first_line_of_root() != OLD, 300)
    power_on.pull_the_plug()
    assert first_line_of_root() != system.removeprefix("0-system-")

    box = boot()
    box.settle()
    assert "Upgraded\nThis is Oddsbox " in box.sh("cat /run/oddsbox-notice")
    assert box.sh("findmnt -no OPTIONS /boot/firmware | cut -d, -f1") == "ro"
    box.tap("ap")
    rolls.append(box.roll())
    power_on.pull_the_plug()
    assert seals(rolls_in(old.games(tmp_path / "found"))) == seals(rolls)
    assert peoples_files(old, tmp_path / "ours") == before
    assert [n for n in old.names() if not n.startswith("oddsbox/")] == [
        n for n in shipped.names() if not n.startswith("oddsbox/")
    ]


@pytest.mark.parametrize("fault", ["no root", "half a root", "an old tree"])
def test_half_a_system_is_told_on_the_panel_and_never_played(
    old, update, system, tree, fault, power_on, tmp_path
):
    """A card that was not ejected can lack any part, though config.txt names the new kernel."""
    unpack(old, update, leaving_out=("root.erofs",) if fault == "no root" else ())
    if fault == "half a root":
        cut_short(old, update, f"{system}-root.erofs", zeros=True)
    elif fault == "an old tree":
        old.put(update["bcm2837-rpi-3-b.dtb"], "bcm2837-rpi-3-a-plus.dtb")
    untouched = old.copy(tmp_path / "before.img")
    if fault == "half a root":  # the emulated Pi would take minutes to read it
        power_on(Virt, old.path, *boot_files(old, tmp_path)).wait_until_off()
    else:
        pi = power_on(Pi3, old.path, *boot_files(old, tmp_path), tree)
        pi.wait_for_message("unfinished")
    power_on.pull_the_plug()
    tool("cmp", untouched.path, old.path)
