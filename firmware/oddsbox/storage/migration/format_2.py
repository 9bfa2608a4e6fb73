"""Journal format 2 kept only a mark of each value in a table's files, as an `export` line does."""

from collections import Counter

from oddsbox.core.party import series_of
from oddsbox.history.patch import Document
from oddsbox.tablefile.bases import upload_place
from oddsbox.tablefile.contents import file_stem
from oddsbox.tablefile.export_line import Marks, stand_ins

_MISSING = "~"  # came before the mark of a line that had been deleted to no effect
_LONG_AGO = -1  # as a count of rolls


def upgraded(document: Document) -> Document:
    kept = document.get("kept", {})
    return document | {"kept": kept | {"files": bases(kept.get("files", []), document["id"])}}


def bases(stored: list[Document], table_id: str) -> list[Document]:
    """Each mark stands in for its value until the file is next merged."""
    last_path = next((each["path"] for each in reversed(stored) if each.get("path")), "")
    return [each if "place" in each else _base(each, table_id, last_path) for each in stored]


def _base(copy: Document, table_id: str, last_path: str) -> Document:
    """Format 2 kept the old path of a renamed file, but trusted only the last path."""
    place = copy.get("path", "")
    is_beside = place.rpartition("/")[0] == last_path.rpartition("/")[0]
    superseded = is_beside and place not in ("", last_path)
    if copy.get("upload") is not None:
        place = upload_place("" if copy.get("export") else file_stem(table_id))
    sheets = copy.get("sheets", [])
    numbered = (s for s in sheets if s["kind"] == "creature" and series_of(s["name"]) != s["name"])
    counts = Counter(() if copy.get("export") else (series_of(s["name"]) for s in numbered))
    groups = {name for name, count in counts.items() if count > 1}
    return {
        **{key: copy[key] for key in ("export", "upload", "digest") if key in copy},
        "place": place,
        "superseded": superseded,
        "heading": _lines(copy.get("marks", {})),
        "house": _lines(copy.get("house", {})),
        "sheets": [_sheet(sheet, groups) for sheet in sheets],
    }


def _sheet(filed: Document, groups: set[str]) -> Document:
    """It did not say which foes came of a `count`, so any numbered series is taken for one."""
    lines, name = _lines(filed["marks"]), filed["name"]
    return {
        **{key: filed[key] for key in ("id", "uid", "kind", "retired_by_file") if key in filed},
        **lines,
        "values": lines["values"] | {"name": name},
        "group": series_of(name) if series_of(name) in groups - {name} else "",
        "left_at": _LONG_AGO if filed.get("gone") else None,
    }


def _lines(marks: Marks) -> Document:
    return {
        "values": stand_ins({key: mark.removeprefix(_MISSING) for key, mark in marks.items()}),
        "missing": {key: False for key, mark in marks.items() if mark.startswith(_MISSING)},
    }
