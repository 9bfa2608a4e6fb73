"""Descriptions of what people may type. Each is declared on the struct that holds its value:

    class House(Value):
        boxes: Annotated[int, Number(low=1, high=30)] = 6

One description checks a file, drives the editor on the box and builds the form on the page.
`clean` takes values as they were typed, and gives their plain form or says all that is wrong.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from enum import Enum
from functools import cache
from types import NoneType
from typing import Annotated, Any, Literal, Self, get_args, get_origin

import msgspec
from msgspec import Struct

from oddsbox.core.text import fold, printable, tidy
from oddsbox.errors import BadInput, Mistake, Path
from oddsbox.values import Values, replace, without_blanks

MOST_MISTAKES = 30  # that are named in one go
_SHORT_LIST = 40  # characters
_HUGE = 10**30
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Field(Struct, frozen=True, kw_only=True, tag_field="type", tag=str.lower):
    key: str = ""  # the attribute's name; within a list, what to call one entry
    label: str = ""
    hint: str = ""  # for a newcomer, under the field on the page
    required: bool = False  # as is any attribute that has no default
    only: Literal["character", "creature", "roll"] | None = None
    """The one kind of sheet that has this field."""
    private: bool = False  # for the referee alone, so never logged
    role: Literal["fixed", "running", "starting"] = "fixed"
    """Play moves the last two. Deleting a running field's line leaves its value alone, and a
    starting field (a wound) is read for a new sheet only, so that no file can reset either."""

    @property
    def is_editable(self) -> bool:
        return self.role != "starting"

    @property
    def title(self) -> str:
        return self.label or self.key.replace("_", " ").capitalize()

    def holding(self, kind: Any) -> Self:
        """With whatever follows from the type of its value."""
        return self

    def clean(self, value: object) -> object:
        """The plain form of one value. A complaint reads on from its name: "is empty; …"."""
        raise NotImplementedError

    def read(self, value: object, path: Path, mistakes: list[Mistake]) -> object:
        """As much of the value as is right, or None. What is wrong is added to `mistakes`."""
        try:
            return self.clean(value)
        except BadInput as error:
            mistakes.append(Mistake(path, str(error)))
            return None

    def show(self, value: object) -> str:
        return "" if value is None else str(value)

    def in_lines(self, value: object) -> list[str]:
        """For a sheet, which has room for more than one."""
        return [self.show(value)]


class Text(Field, frozen=True, kw_only=True):
    longest: int = 200
    suggestions: tuple[str, ...] = ()
    chart: bool = False  # the suggestions are a chart to roll on
    lines: bool = False  # line breaks are kept

    def clean(self, value: object) -> str:
        if not isinstance(value, str) and not (type(value) is int and abs(value) < _HUGE):
            raise _wrong(value, "text in quotes")
        lines = str(value).splitlines() if self.lines else [str(value)]
        text = "\n".join(map(tidy, lines)).strip()
        if len(text) > self.longest:
            raise BadInput(f"has {len(text)} characters; shorten it to {self.longest}")
        if self.required and not text:
            raise BadInput("is empty; fill it in")
        return text

    def show(self, value: object) -> str:
        return " ".join(super().show(value).split())


class Number(Field, frozen=True, kw_only=True):
    low: int = 0
    high: int

    def clean(self, value: object) -> int:
        number = value
        if isinstance(value, str) and re.fullmatch(r"[+-]?\d{1,9}|0x[0-9a-f]{1,8}", fold(value)):
            number = int(value, 16 if "x" in fold(value) else 10)
        elif isinstance(value, float) and value.is_integer():
            number = int(value)
        if type(number) is not int or not self.low <= number <= self.high:
            raise _wrong(value, f"a whole number from {self.low} to {self.high}")
        return number


class Flag(Field, frozen=True, kw_only=True):
    def clean(self, value: object) -> bool:
        if (flag := _FLAGS.get(fold(_quote(value).strip('"')))) is None:
            raise _wrong(value, "true or false")
        return flag

    def show(self, value: object) -> str:
        return "yes" if value else "no"


class Choice(Field, frozen=True, kw_only=True):
    options: tuple[str | int, ...] = ()  # by default, those of its `Literal` or enum

    def holding(self, kind: Any) -> Self:
        is_enum = isinstance(kind, type) and issubclass(kind, Enum)
        return replace(self, options=self.options or (tuple(kind) if is_enum else get_args(kind)))

    def clean(self, value: object) -> str | int:
        for option in self.options:
            if bare(str(option)) == bare(value if isinstance(value, str) else _quote(value)):
                return option
        raise _wrong(value, "one of " + ", ".join(map(_quote, self.options)))


class Many(Field, frozen=True, kw_only=True):
    """A list. One entry may stand without brackets, and choices may share one string."""

    each: Field
    most: int
    numbered: str = ""  # where an entry's place is its meaning, what to call place `{}`

    def holding(self, kind: Any) -> Self:
        return replace(self, each=self.each.holding(get_args(kind)[0]))

    def read(self, value: object, path: Path, mistakes: list[Mistake]) -> list[object]:
        entries = value if isinstance(value, list | tuple) else [value]
        if isinstance(value, str) and isinstance(self.each, Choice):
            entries = value.replace(",", " ").split()
        if len(entries) > self.most:
            mistakes.append(Mistake(path, f"has {len(entries)} entries; the limit is {self.most}"))
            return []
        read = (self.each.read(entry, (*path, n), mistakes) for n, entry in enumerate(entries))
        return [entry for entry in read if entry is not None]

    def show(self, value: object) -> str:
        return ", ".join(map(self.each.show, entries_of(value)))

    def in_lines(self, value: object) -> list[str]:
        if len(line := self.show(value)) <= _SHORT_LIST or isinstance(self.each, Number):
            return [line]
        return [self.each.show(entry) for entry in entries_of(value)]


class Group(Field, frozen=True, kw_only=True):
    """Named values. A group whose first part is a name may be written as that name alone."""

    parts: tuple[Field, ...] = ()  # by default, the fields of its struct
    presets: dict[str, Values] = {}  # the other parts that an editor offers with a suggested name

    def holding(self, kind: Any) -> Self:
        return self if self.parts else replace(self, parts=fields_of(kind))

    def read(self, value: object, path: Path, mistakes: list[Mistake]) -> Values | None:
        if isinstance(value, str) and self.parts and self.parts[0].key == "name":
            value = {"name": value}
        if not isinstance(value, Mapping):
            keys = ", ".join(f"{part.key} = …" for part in self.parts[:2])
            mistakes.append(Mistake(path, str(_wrong(value, f"one section, or {{ {keys} }}"))))
            return None
        values = read_all(self.parts, value, path, mistakes)
        return values if all(p.key in values for p in self.parts if p.required) else None

    def show(self, value: object) -> str:
        values = parts_of(value)
        first, *others = self.parts
        heading = first.show(values.get(first.key))
        details = [
            _detail(part, values[part.key], is_first=part is others[0])
            for part in others
            if values.get(part.key)
        ]
        return f"{heading} ({', '.join(details)})" if details else heading


def _detail(part: Field, value: object, *, is_first: bool) -> str:
    """One part of a group in a word or two: "deadly", "burst", "range 7", "against AC"."""
    if isinstance(part, Text) and is_first:
        return part.show(value)
    if isinstance(part, Flag):
        return part.title.lower()
    return f"{part.title.lower()} {part.show(value)}"


@cache
def fields_of(struct: type[Struct]) -> tuple[Field, ...]:
    """Those that the struct declares, in order."""
    fields = []
    for attribute in msgspec.structs.fields(struct):
        kind, *notes = get_args(attribute.type) if get_origin(attribute.type) is Annotated else [0]
        if NoneType in get_args(kind):
            kind = get_args(kind)[0]
        for field in (note for note in notes if isinstance(note, Field)):
            named = replace(
                field, key=attribute.name, required=field.required or attribute.required
            )
            fields.append(named.holding(kind))
    return tuple(fields)


def values_in(fields: Iterable[Field], holder: object) -> Values:
    """What each field holds, defaults too, in the plain form that JSON and TOML have."""
    held = {field.key: getattr(holder, field.key) for field in fields}
    return msgspec.json.decode(msgspec.json.encode(held), type=Values)


def differing(fields: Iterable[Field], before: object, after: object) -> list[Field]:
    return [field for field in fields if getattr(before, field.key) != getattr(after, field.key)]


def entries_of(value: object) -> list[object]:
    """The entries in the value of a `Many`, which may be unset."""
    return list(value) if isinstance(value, list | tuple) else []


def parts_of(value: object) -> Values:
    """The parts in the value of a `Group`, which may be unset."""
    return dict(value) if isinstance(value, Mapping) else {}


def within(value: object, step: str | int) -> object:
    """One part of a group, or one entry of a list. None if there is no such thing."""
    if isinstance(step, str):
        return parts_of(value).get(step)
    entries = entries_of(value)
    return entries[step] if step < len(entries) else None


def clean(fields: Sequence[Field], typed: Mapping[str, object]) -> Values:
    """Check typed values against their fields, and name every mistake."""
    mistakes: list[Mistake] = []
    values = read_all(fields, typed, (), mistakes)
    refuse(mistakes, typed)
    return values


def refuse(mistakes: Iterable[Mistake], typed: object = None) -> None:
    """Raise them, if there are any. What was `typed` gives the names of the lists' entries."""
    if found := list(mistakes):
        named = found[:MOST_MISTAKES]
        more = ["and there are more mistakes after these"] if named != found else []
        raise BadInput(*(_in_words(each, typed) for each in named), *more, mistakes=named)


def _in_words(mistake: Mistake, typed: object) -> str:
    """As in: character #2 ("Bran"): boxes is 31; …"""
    place = ""
    for step in mistake.path:
        if isinstance(step, str):
            typed = _typed_for(typed, step)
            place += f": {step}" if place else step
        else:
            typed = within(typed, step) if isinstance(typed, list) else typed
            name = _typed_for(typed, "name")
            place += f" #{step + 1}" if name is None else f" #{step + 1} ({_quote(name)})"
    return f"{place.rstrip()} {mistake.text}".lstrip()


def _typed_for(section: object, key: str) -> object:
    return next((value for its, value in parts_of(section).items() if bare(its) == bare(key)), None)


def read_all(
    fields: Sequence[Field], typed: Mapping[str, object], path: Path, mistakes: list[Mistake]
) -> Values:
    """The values that are right. Keys may be in any letter case."""
    known = {bare(field.key): field for field in fields}
    values: Values = {}
    for key, value in typed.items():
        if len(mistakes) > MOST_MISTAKES:
            break
        if (field := known.get(bare(key))) is None:
            unknown = f"unknown key {_quote(key)}; {_suggest(key, fields)}"
            mistakes.append(Mistake((*path, ""), unknown))  # it is no field's
        elif field.key in values:
            mistakes.append(
                Mistake((*path, field.key), "is given twice, in two spellings; use one")
            )
        else:
            values[field.key] = field.read(value, (*path, field.key), mistakes)
    absent = (field.key for field in fields if field.required and field.key not in values)
    mistakes += (Mistake((*path, key), "is missing; add it") for key in absent)
    return without_blanks(values)


def _suggest(key: str, fields: Sequence[Field]) -> str:
    keys = [field.key for field in fields]
    for group in fields:
        if isinstance(group, Group) and bare(key) in (bare(part.key) for part in group.parts):
            return f"move it under [{group.key}]"
    if bare(key) == "game":
        return "move it to the top of the file, above every [section]"
    if close := get_close_matches(key[:40].casefold(), keys, n=1):
        return f"did you mean {close[0]}?"
    return "the keys here are " + ", ".join(keys) if keys else "nothing can be set here"


def bare(word: str) -> str:
    return re.sub(r"[\s_-]", "", word).casefold()


def _quote(value: object) -> str:
    if isinstance(value, Mapping | list):
        return "a section" if isinstance(value, Mapping) else "a list"
    if isinstance(value, int) and abs(value) >= _HUGE:
        return "a huge number"
    text = str(value).lower() if isinstance(value, bool) else str(value)
    text = printable(text if len(text) <= 30 else text[:29] + "…")
    return f'"{text}"' if isinstance(value, str) else text


def _wrong(value: object, wanted: str) -> BadInput:
    return BadInput(f"is {_quote(value)}; it must be {wanted}")
