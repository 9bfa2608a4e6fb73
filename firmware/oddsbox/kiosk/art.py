"""The kiosk's drawings. In `art.txt` each is its name and then sixteen rows, where `#` is lit."""

import pkgutil

_DRAWINGS = (pkgutil.get_data(__package__, "art.txt") or b"").decode().split("\n\n")
PICTURES = {name: tuple(rows) for name, *rows in map(str.split, _DRAWINGS)}
