"""A card's image as a file, and what a computer would find on it."""

import json
import subprocess
import sys
from pathlib import Path

from tests.support import ROOT

BUILD = ROOT / "build"
STOCK = BUILD / "stock"
SECTOR = 512
BOOT, SYSTEM, SPARE, DATA = range(4)
GIB = 1 << 30


def tool(*words, ok=(0,), **options):
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True, **options)
    assert done.returncode in ok, f"{words}: {done.returncode}\n{done.stdout}{done.stderr}"
    return done.stdout


def oddsbox(*words):
    return tool(sys.executable, "-m", "oddsbox", *words)


class Card:
    def __init__(self, path):
        self.path = Path(path)

    @classmethod
    def flashed(cls, path, size=GIB):
        with path.open("wb") as file:
            subprocess.run(["xz", "-dc", BUILD / "oddsbox.img.xz"], stdout=file, check=True)
            file.truncate(size)
        return cls(path)

    def copy(self, path):
        tool("cp", "--sparse=always", self.path, path)
        return Card(path)

    @property
    def partitions(self):
        return json.loads(tool("/sbin/sfdisk", "--json", self.path))["partitiontable"]["partitions"]

    @property
    def _fat(self):
        return f"{self.path}@@{self.partitions[BOOT]['start'] * SECTOR}"

    def take(self, name, to):
        tool("mcopy", "-s", "-n", "-i", self._fat, f"::{name}", to)
        return to

    def put(self, file, name):
        tool("mcopy", "-s", "-o", "-i", self._fat, file, f"::{name}")

    def set(self, settings):
        (file := self.path.with_suffix(".toml")).write_text(settings)
        self.put(file, "oddsbox/settings.toml")

    def partition(self, number, to):
        place = self.partitions[number]
        span = f"skip={place['start'] * SECTOR}B", f"count={place['size'] * SECTOR}B"
        tool("dd", f"if={self.path}", f"of={to}", "bs=1M", "conv=sparse", *span)
        return to

    def spoil(self, number, start, length):
        with self.path.open("r+b") as file:
            file.seek(self.partitions[number]["start"] * SECTOR + start)
            file.write(bytes(length))

    def games(self, to, number=DATA):
        """A copy of the saved games, as the next boot would find them with no repair."""
        to.mkdir()
        image = self.partition(number, to / "partition")
        tool("/sbin/e2fsck", "-p", image, ok=(0, 1))
        tool("/sbin/debugfs", "-R", f"rdump /games {to}", image)
        image.unlink()
        return to / "games"
