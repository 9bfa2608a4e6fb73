"""Reads the log of QEMU's `blklogwrites`, and makes the disk that a power cut could have left."""

import struct

from tests.boot.cards import SECTOR

_HEADER = struct.Struct("<QQQI")  # magic, version, entries, sector size
_ENTRY = struct.Struct("<QQQQ")  # sector, sectors, flags, data length
_FLUSH, _DISCARD = 1, 4


def length(log):
    with log.open("rb") as file:
        return _HEADER.unpack(file.read(_HEADER.size))[2]


def entries(log):
    """Each is an offset and its bytes, or None for a flush."""
    with log.open("rb") as file:
        file.seek(SECTOR)
        for _ in range(length(log)):
            sector, sectors, flags, _ = _ENTRY.unpack_from(file.read(SECTOR))
            if flags & _FLUSH:
                yield None
            else:
                size = sectors * SECTOR
                yield sector * SECTOR, bytes(size) if flags & _DISCARD else file.read(size)


def apply(card, writes):
    with card.path.open("r+b") as file:
        for offset, data in writes:
            file.seek(offset)
            file.write(data)


def cuts(card, log, points, scratch, chance):
    """The card as of each point: all that was flushed, and a chance part of what was not."""
    unflushed = []
    for point, entry in enumerate(entries(log), 1):
        if entry:
            unflushed.append(entry)
        else:
            apply(card, unflushed)
            unflushed = []
        if point in points:
            apply(cut := card.copy(scratch), [each for each in unflushed if chance.random() < 0.5])
            yield point, cut
