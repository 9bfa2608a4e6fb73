"""Prints the shapes that the box sends as TypeScript, for `make lint` to check the scripts by."""

import json
from collections.abc import Mapping, Sequence
from enum import Enum
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

import msgspec

from oddsbox.core import fields
from oddsbox.web import app, replies, shapes

PLAIN = {
    bool: "boolean",
    float: "number",
    int: "number",
    str: "string",
    NoneType: "null",
    object: "any",  # what only a game knows the shape of: its commands, and its fields' values
}


class Declarations:
    def __init__(self):
        self._named = {}
        self.lines = []

    def of(self, kind):
        """The TypeScript for a type. Any class in it is declared on the way."""
        origin, parts = get_origin(kind), get_args(kind)
        if kind in PLAIN:
            return PLAIN[kind]
        if origin is Literal:
            return " | ".join(map(json.dumps, parts))
        if origin in (Union, UnionType):
            return " | ".join(map(self.of, parts))
        if origin is tuple and ... not in parts:
            return f"[{', '.join(map(self.of, parts))}]"
        if origin in (list, tuple, Sequence):
            return f"Array<{self.of(parts[0])}>"
        if origin in (dict, Mapping):
            record = f"Record<{self.of(parts[0])}, {self.of(parts[1])}>"
            return record if parts[0] is str else f"Partial<{record}>"
        if kind.__name__ not in self._named:
            self._named[kind.__name__] = kind
            self.lines.append(f"type {kind.__name__} = {self._body(kind)};")
        assert self._named[kind.__name__] is kind, f"two shapes are called {kind.__name__}"
        return kind.__name__

    def _body(self, kind):
        if kind is fields.Field:
            kinds = (each for each in kind.__subclasses__() if each.__module__ == kind.__module__)
            return " | ".join(map(self.of, kinds))
        if issubclass(kind, Enum):
            return " | ".join(json.dumps(member.value) for member in kind)
        hints = get_type_hints(kind)
        if is_typeddict(kind):
            return self.object(hints, kind.__optional_keys__)
        config, own = kind.__struct_config__, msgspec.structs.fields(kind)
        tag = {config.tag_field: Literal[config.tag]} if config.tag else {}
        unsent = {field.name for field in own if config.omit_defaults and not field.required}
        return self.object(tag | {field.name: hints[field.name] for field in own}, unsent)

    def object(self, members, optional=()):
        written = (
            f"    {json.dumps(key)}{'?' * (key in optional)}: {self.of(kind)};\n"
            for key, kind in members.items()
        )
        return f"{{\n{''.join(written)}  }}"


def readable():
    """What each GET under /api gives, where that is JSON."""
    routes = (route for part in app.PARTS for route in part(None, None).routes())
    return {
        route.path.removeprefix("/api/"): get_type_hints(route.handler.__wrapped__)["return"]
        for route in routes
        if hasattr(route.handler, "__wrapped__")
    }


def main():
    declared = Declarations()
    names = {"Message": shapes.Message, "Posted": replies.Posted, "Kind": shapes.Kind}
    for name, kind in names.items():
        declared.lines.append(f"type {name} = {declared.of(kind)};")
    declared.lines.append(f"type Readable = {declared.object(readable())};")
    print("declare namespace Box {", *(f"  {line}" for line in declared.lines), "}", sep="\n")


if __name__ == "__main__":
    main()
