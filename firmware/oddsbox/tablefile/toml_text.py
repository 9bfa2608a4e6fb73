"""Reading TOML that a person wrote, and saying plainly what is wrong with it."""

import io
import re
import unicodedata
from collections import defaultdict, deque
from contextlib import suppress
from itertools import chain

import tomli

from oddsbox.core.fields import MOST_MISTAKES, entries_of, refuse
from oddsbox.core.text import printable
from oddsbox.errors import BadInput, Mistake
from oddsbox.values import Values

LARGEST_FILE = 1_000_000

_MOST_REREAD = 300_000  # characters, to find the mistakes after the first
# The parser's time and memory grow with the square of a key's parts, and none of ours has four.
_DEEP_KEY = re.compile(
    r"""^[ \t\[]*+(?:(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){8}.*[=\]]""",
    re.MULTILINE,
)
_SMALL_FILE = 10_000
_RICH_TEXT = (b"{\\rtf", b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # RTF, .docx or .odt, and .doc
_TOO_DEEP = "has a key or value that is too long or too deeply nested; simplify it"
_HEADER = re.compile(r"^[ \t]*\[\[ ?([\w-]+)(\.[\w.-]+)? ?\]\][ \t]*(?:#.*)?$", re.MULTILINE)


def parse(data: bytes, mistakes: list[Mistake] | None = None) -> Values:
    """Given `mistakes`, bad lines are added to it, and passed over where that is possible."""
    if data.startswith(_RICH_TEXT):
        raise BadInput("is a word processor's rich text; save it as plain text")
    if len(data) > LARGEST_FILE:
        raise BadInput("is larger than the limit of 1 MB; shorten it")
    try:
        text = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig").read()
    except UnicodeDecodeError:
        raise BadInput("is not UTF-8 text; save it again with UTF-8 as its encoding") from None
    plain = text.replace("\xa0", " ")  # word processors put in no-break spaces
    if len(text) > _SMALL_FILE and _DEEP_KEY.search(plain):
        raise BadInput(_TOO_DEEP)
    found: list[Mistake] = []
    typed = _join_spellings(_read_past_mistakes(plain, found), text)
    if mistakes is None:
        refuse(found)
    else:
        mistakes += found
    return typed


def _read_past_mistakes(text: str, mistakes: list[Mistake]) -> Values:
    lines = text.split("\n")
    while True:
        try:
            return tomli.loads("\n".join(lines))
        except tomli.TOMLDecodeError as error:
            number = min(error.lineno, len(lines))
            line = lines[number - 1].strip(" \t")
            shown = re.sub(r"(?i)(?<=password).+", " …", line[:40])
            place = f"line {number} ({printable(shown)})"
            mistakes.append(Mistake((), f"{place}: {_explain(error.msg, line)}"))
        except (RecursionError, ValueError):
            raise BadInput(_TOO_DEEP) from None
        # After a bad heading, or a list that runs over several lines, nothing more can be trusted.
        key = re.match(r"([\w ]{1,40}?)\s*[=:＝]", line)
        is_whole = line.count("[") == line.count("]") and line.count("{") == line.count("}")
        in_time = len(mistakes) <= min(MOST_MISTAKES, _MOST_REREAD // len(text))
        above = lines[: number - 1]
        can_go_on = key and is_whole and in_time and '"""' not in line and _is_readable(above)
        if not can_go_on:
            refuse(mistakes)
        # A stand-in for a name, so that its sheet is not reported as having none.
        stand_in = f'name = "line {number}"'
        has_name = key and key[1].lower() == "name" and _is_readable([*above, stand_in])
        lines[number - 1] = stand_in if has_name else ""


def _is_readable(lines: list[str]) -> bool:
    with suppress(tomli.TOMLDecodeError):
        tomli.loads("\n".join(lines))
        return True
    return False


def _join_spellings(typed: Values, text: str) -> Values:
    """TOML takes [[Character]] and [[character]] for two lists. Make them one, in file order."""
    spellings = defaultdict(list)
    for key in typed:
        spellings[key.lower()].append(key)
    for keys in (keys for keys in spellings.values() if len(keys) > 1):
        order: list[str] = []
        for heading in (found for found in _HEADER.finditer(text) if found[1] in keys):
            if not heading[2]:
                order.append(heading[1])
            elif order[-1:] != [heading[1]]:
                raise BadInput(f"{heading[0].strip()[:40]} is not spelt as its sheet's heading is")
        if all(isinstance(typed[key], list) for key in keys):
            lists = {key: deque(entries_of(typed.pop(key))) for key in keys}
            in_order = [lists[key].popleft() for key in order if lists[key]]
            typed[keys[0]] = [*in_order, *chain(*lists.values())]
    return typed


def quote_inside(quote: str) -> str:
    other = "'single quotes'" if quote == '"' else '"double quotes"'
    return f"has a {quote} inside its text; put the text in {other}"


def _explain(cause: str, line: str) -> str:
    """The parser's complaint about a line, in plain words and with its remedy."""
    outside_text = re.sub(r'"[^"]*"|#.*', "", line[:1000])
    value = line[:1000].partition("=")[2].strip()
    runs_on = cause.startswith("Expected newline")
    inside = runs_on and re.fullmatch(r"""(["'])([^=]*\1.*|.*\1[^=]*)\1\s*(#.*)?""", value)
    if odd := re.search("[\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]", outside_text):
        kind = "a full-width" if odd[0] == "\u3000" else "an unusual"
        cause = f"has {kind} space (U+{ord(odd[0]):04X}); retype it as an ordinary one"
    elif odd := re.search("[\uff01-\uff5e]", outside_text):
        cause = f"has a full-width {odd[0]}; retype it as {unicodedata.normalize('NFKC', odd[0])}"
    elif inside and {'"', "'"} <= set(inside[2]):
        cause = "has both kinds of quote inside its text; put ''' before and after the text"
    elif inside:
        cause = quote_inside(inside[1])
    elif re.search("[“”„‘’]", line):
        cause = 'curly quotes; retype them as straight ones (")'
    elif cause.startswith("Cannot declare") and not re.search("character|creature|roll", line):
        cause = "this heading is given twice; move its lines under the first, and delete it"
    elif cause.startswith(("Cannot overwrite", "Cannot declare", "Duplicate")):
        cause = "this is given twice; delete one, or start a new [[character]] or [[creature]]"
    elif cause.startswith("Invalid value") or (runs_on and value[:1].isalnum()):
        cause = 'the value is not understood; text goes in quotes, as in name = "Ayla"'
    elif "\\" in line:
        cause = "a backslash means something in double quotes; write two, or use single quotes"
    elif line.count("{") > line.count("}"):
        cause = "a { is not closed on its line; keep all up to the } on one line"
    elif re.match(r"\w+ \w+ *=", line[:100]):
        cause = "a key has a space in it; join the words with _"
    elif cause.startswith(("Illegal character", "Unterminated string")):
        cause = "a quote is not closed; close it"
    else:
        cause = f"{cause[0].lower()}{cause[1:]}; write each line as key = value"
    return cause
