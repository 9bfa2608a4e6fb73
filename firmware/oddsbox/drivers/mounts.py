"""What kind of file system a folder is on."""

import os
import re
from contextlib import suppress
from pathlib import Path

IN_MEMORY = ("tmpfs", "ramfs")


def file_system(path: Path, root: Path) -> tuple[str, list[str]]:
    """The type and options of the innermost mount that holds a path."""
    mounts = {}
    for line in read_text(root / "proc/mounts").splitlines():
        _, place, kind, options, *_ = line.split(" ")
        mounts[Path(place.replace(r"\040", " "))] = kind, options.split(",")
    return next((mounts[each] for each in (path, *path.parents) if each in mounts), ("", []))


def is_wiped_overlay(path: Path, root: Path) -> bool:
    """Whether writes go to a layer in memory. A container's overlay writes to disk, and lasts."""
    kind, options = file_system(path.resolve(), root)
    layers = (Path(o.removeprefix("upperdir=")) for o in options if o.startswith("upperdir="))
    in_memory = any(file_system(layer, root)[0] in IN_MEMORY for layer in layers)
    # Raspberry Pi OS can hide that layer's mount, but the kernel's command line asked for it.
    asked = re.search(r"\b(boot=overlay|overlayroot=tmpfs)", read_text(root / "proc/cmdline"))
    return kind == "overlay" and (in_memory or bool(asked))


def read_text(path: Path) -> str:
    """A file of the system's, or nothing where this system has none."""
    with suppress(OSError):
        return os.fsdecode(path.read_bytes())
    return ""
