"""Importing quickly, since that is most of the box's start."""

import gc
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import LazyLoader

SELDOM_USED = {
    "PIL.ExifTags",
    "PIL.TiffTags",
    "cbor2",
    "importlib.metadata._adapters",
    "zipfile",
}
"""Pillow, luma and gpiozero import these, but play needs none of them."""


class _LazyFinder:
    """Has each seldom-used module load when it is first used, rather than when it is imported."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, _target: object = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name in SELDOM_USED else None
        if spec and spec.loader:
            spec.loader = LazyLoader(spec.loader)
        return spec


@contextmanager
def quickly() -> Iterator[None]:
    finder = _LazyFinder()
    sys.meta_path.insert(0, finder)
    gc.disable()  # modules are never garbage: skip looking, now and in every later collection
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
        sys.meta_path.remove(finder)
