"""Dice that can be checked afterwards. docs/fairness.md specifies the scheme."""

import hmac
import json
from collections.abc import Sequence
from hashlib import sha256
from typing import TypeVar

from oddsbox.core.events import Roll
from oddsbox.errors import WrongFace
from oddsbox.values import Values, replace

T = TypeVar("T")
R = TypeVar("R", bound=Roll)

_DIGESTS = 1 << 256
_canonical = json.JSONEncoder(sort_keys=True, separators=(",", ":"), check_circular=False).encode


def derive(key: bytes, label: str, counter: int) -> bytes:
    """32 bytes that say nothing about the key, nor about any other label or counter."""
    return hmac.digest(key, label.encode() + counter.to_bytes(8, "big"), "sha256")


def fingerprint(key: bytes) -> str:
    return sha256(key).hexdigest()


def seal(key: bytes, record: Values) -> str:
    """A short signature of everything in a record but its own seal."""
    facts = record.copy()
    facts.pop("seal", None)
    return hmac.digest(key, b"seal" + _canonical(facts).encode(), "sha256")[:8].hex()


class Dice:
    """Deals dice from a key, in an order that anyone with the key can repeat."""

    def __init__(
        self, key: bytes, counter: int = 0, label: str = "dice", scripted: tuple[int, ...] = ()
    ) -> None:
        self.counter = counter
        self.scripted = scripted
        """Faces that a simulator script has fixed, and that are still to come."""
        self._key = key
        self._label = label
        self._first = counter
        self._used_script = False

    def throw(self, sides: int, count: int = 1, lowest: int = 1) -> tuple[int, ...]:
        faces = range(lowest, lowest + sides)
        return tuple(self._scripted_or(self.pick(faces), faces) for _ in range(count))

    def pick(self, options: Sequence[T]) -> T:
        fair = _DIGESTS - _DIGESTS % len(options)  # any more would favour the first options
        while True:
            drawn = int.from_bytes(derive(self._key, self._label, self.counter), "big")
            self.counter += 1
            if drawn < fair:
                return options[drawn % len(options)]

    def account_for(self, roll: R) -> R:
        """The roll, marked with the dice that have been dealt since the last one."""
        roll = replace(roll, counter=(self._first, self.counter), scripted=self._used_script)
        self._first, self._used_script = self.counter, False
        return roll

    def _scripted_or(self, face: int, faces: range) -> int:
        if not self.scripted:
            return face
        face, self.scripted, self._used_script = self.scripted[0], self.scripted[1:], True
        if face not in faces:
            raise WrongFace(f"`dice` fixed a {face}, but this die shows {faces[0]} to {faces[-1]}")
        return face
