"""A card's image as a file, and what a computer would find on it."""

import errno
import json
import os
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


def _written_spans(file, at, end):
    while True:
        try:
            at = file.seek(at, os.SEEK_DATA)
        except OSError as error:
            if error.errno == errno.ENXIO:  # only a hole is left
                return
            raise
        if at >= end:
            return
        length = min(file.seek(at, os.SEEK_HOLE), end) - at
        yield at, length
        at += length


class Card:
    def __init__(self, path):
        self.path = Path(path)

    @classmethod
    def flashed(cls, path, size=2 * GIB):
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

    def read(self, name):
        return tool("mtype", "-i", self._fat, f"::{name}")

    def names(self, folder=""):
        """Of all that is in a folder of the drive, at any depth."""
        listed = tool("mdir", "-b", "-/", "-i", self._fat, f"::{folder}")
        return sorted(line.removeprefix("::/") for line in listed.splitlines())

    def rename(self, name, to):
        tool("mren", "-i", self._fat, f"::{name}", f"::{to}")

    def put(self, file, name):
        tool("mcopy", "-s", "-o", "-i", self._fat, file, f"::{name}")

    def set(self, settings):
        (file := self.path.with_suffix(".toml")).write_text(settings)
        self.put(file, "oddsbox/settings.toml")

    def partition(self, number, to):
        """A copy of one partition. Most of it is holes in the image, which are passed over."""
        place = self.partitions[number]
        start, size = place["start"] * SECTOR, place["size"] * SECTOR
        with self.path.open("rb", buffering=0) as image, to.open("wb") as copy:
            copy.truncate(size)
            for at, length in _written_spans(image, start, start + size):
                copy.seek(at - start)
                copy.write(os.pread(image.fileno(), length, at))
        return to

    def write(self, number, start, data):
        with self.path.open("r+b") as file:
            file.seek(self.partitions[number]["start"] * SECTOR + start)
            file.write(data)

    def spoil(self, number, start, length):
        self.write(number, start, bytes(length))

    def games(self, to, number=DATA):
        """A copy of the saved games, as the next boot would find them with no repair."""
        to.mkdir()
        image = self.partition(number, to / "partition")
        tool("/sbin/e2fsck", "-p", image, ok=(0, 1))
        tool("/sbin/debugfs", "-R", f"rdump /games {to}", image)
        image.unlink()
        return to / "games"
