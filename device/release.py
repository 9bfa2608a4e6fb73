"""Usage: release.py FOLDER ADDRESS [TAG]

Adds Raspberry Pi Imager's manifest and the checksums to a FOLDER of a release's files, which will
be downloaded from ADDRESS. A TAG must name the version that was built.
"""

import hashlib
import json
import lzma
import sys
from datetime import UTC, datetime
from io import BufferedIOBase
from pathlib import Path

IMAGE, ICON, MANIFEST, CHECKSUMS = "oddsbox.img.xz", "icon.svg", "imager.json", "SHA256SUMS"
MODELS = {"Raspberry Pi Zero 2 W or 3": "pi3-64bit", "Raspberry Pi 4 or 400": "pi4-64bit"}


def hash_and_size(file: BufferedIOBase) -> tuple[str, int]:
    return hashlib.file_digest(file, "sha256").hexdigest(), file.tell()


def manifest(image: Path, address: str, version: str) -> dict[str, object]:
    with image.open("rb") as packed, lzma.open(image) as card:
        packed_hash, packed_size = hash_and_size(packed)
        card_hash, card_size = hash_and_size(card)
    icon = f"{address}/{ICON}"
    models = [
        {"name": name, "tags": [tag], "icon": icon, "description": "", "matching_type": "exclusive"}
        for name, tag in MODELS.items()
    ]
    system = {
        "name": f"Oddsbox {version}",
        "description": "A four-button dice box. To keep a card's games, use the update instead",
        "icon": icon,
        "url": f"{address}/{image.name}",
        "release_date": datetime.fromtimestamp(image.stat().st_mtime, UTC).date().isoformat(),
        "image_download_size": packed_size,
        "image_download_sha256": packed_hash,
        "extract_size": card_size,
        "extract_sha256": card_hash,
        "devices": list(MODELS.values()),
        "init_format": "none",  # the card has settings of its own, so Imager must offer none
    }
    return {"imager": {"devices": models}, "os_list": [system]}


def main(folder: Path, address: str, tag: str = "") -> None:
    (wheel,) = folder.glob("*.whl")
    version = wheel.name.split("-")[1]
    if tag not in ("", f"v{version}"):
        sys.exit(f"The tag is {tag}, but the version in pyproject.toml is {version}.")
    described = manifest(folder / IMAGE, address, version)
    (folder / MANIFEST).write_text(json.dumps(described, indent=2) + "\n")
    files = sorted(set(folder.iterdir()) - {folder / CHECKSUMS})
    lines = [f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}\n" for file in files]
    (folder / CHECKSUMS).write_text("".join(lines))


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
