"""The simulator's script language. docs/simulator.md describes it."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TextIO

from msgspec import Struct
from PIL import Image

from oddsbox.core.fields import Field, Text
from oddsbox.errors import BadInput
from oddsbox.sim.simulator import (
    BUTTON,
    COUNT,
    FACES,
    TIME,
    WORDS,
    ExpectationFailed,
    Simulator,
    checked,
    framed,
)

_ARGUMENTS: dict[str, tuple[Field, ...]] = {
    "tap": (BUTTON, COUNT),
    "hold": (BUTTON,),
    "down": (BUTTON,),
    "up": (BUTTON,),
    "wait": (TIME,),
    "dice": (FACES,),
    "choose": (WORDS,),
    "expect": (WORDS,),
    "screen": (),
    "snap": (Text(key="file name", required=True, longest=4096),),
}
# In text, `#42` is the number of a roll and not a comment.
_COMMENT_AFTER_TEXT = re.compile(r"(?:^|\s)#(?!\d).*")


class ScriptLine(Struct, frozen=True):
    number: int
    verb: str
    arguments: tuple[Any, ...]


def parse(lines: Iterable[str], name: str) -> Iterator[ScriptLine]:
    number = 0
    try:
        for number, text in enumerate(lines, 1):
            if text.partition("#")[0].strip():
                yield ScriptLine(number, *_parse(text))
    except BadInput as error:
        raise BadInput(f"{name}, line {number}: {error}") from None
    except UnicodeDecodeError:
        raise BadInput(f"{name}: is not UTF-8 text; save it again as that") from None


def _parse(text: str) -> tuple[str, tuple[Any, ...]]:
    verb = text.partition("#")[0].split()[0]
    rest, verb = text.lstrip()[len(verb) :], verb.lower()
    fields = _ARGUMENTS.get(verb)
    if fields is None:
        close = get_close_matches(verb[:20], _ARGUMENTS, n=1)
        hint = f"did you mean {close[0]}?" if close else f"the commands are {', '.join(_ARGUMENTS)}"
        raise BadInput(f'unknown command "{verb[:40]}"; {hint}')
    words: list[Any] = rest.partition("#")[0].split()
    if fields and isinstance(fields[0], Text):
        words = [whole] if (whole := _COMMENT_AFTER_TEXT.sub("", rest).strip()) else []
    elif verb == "dice" and words:
        words = [words]
    if len(words) > len(fields):
        taken = " and ".join(f"a {field.key}" for field in fields) or "nothing"
        raise BadInput(f"{verb} takes {taken}; remove the rest")
    if fields and not words:
        raise BadInput(f"{verb} needs a {fields[0].key} after it")
    return verb, tuple(map(checked, fields, words))


def play(sim: Simulator, lines: Iterable[ScriptLine], name: str, report: TextIO) -> None:
    """Any error names its line. The script ends early if the box is shut down."""
    for line in lines:
        sim.runner.look_at_files()
        sim.wait(0)
        try:
            _play(sim, line, report)
        except ExpectationFailed as failure:
            raise ExpectationFailed(f"{name}, line {line.number}: {failure}") from None
        except BadInput as error:
            raise BadInput(f"{name}, line {line.number}: {error}") from None
        if sim.runner.off:
            return


def _play(sim: Simulator, line: ScriptLine, report: TextIO) -> None:
    arguments = line.arguments
    match line.verb:
        case "tap":
            sim.tap(*arguments)
        case "hold":
            sim.hold(*arguments)
        case "down" | "up":
            sim.edge(*arguments, down=line.verb == "down")
        case "wait":
            sim.wait(*arguments)
        case "dice":
            sim.dice(*arguments[0])
        case "choose":
            sim.choose(*arguments)
        case "expect":
            sim.expect(*arguments)
        case "snap":
            _snap(sim.image, Path(*arguments).expanduser())
        case _:
            print(framed(sim.screen), file=report, flush=True)


def _snap(image: Image.Image, path: Path) -> None:
    try:
        image.save(path, "PNG")
    except (OSError, ValueError) as error:
        raise BadInput(
            f"cannot write {path} ({getattr(error, 'strerror', error)}); check the path"
        ) from None
