"""The kiosk's adventures. docs/kiosk.md describes their files."""

import msgspec

from oddsbox.core.fields import Choice, Flag, Group, Many, Number, Text, clean
from oddsbox.errors import BadInput
from oddsbox.kiosk.story import PORTRAITS, Adventure
from oddsbox.storage import toml_files

_BUILT_IN = ("troll-bridge", "drowned-bell", "last-train")


def _texts(*keys: str, required: bool = True) -> tuple[Text, ...]:
    return tuple(Text(key=key, required=required) for key in keys)


_SCENE = (
    *_texts("text", "success", "failure"),
    *_texts("bonus", "penalty", required=False),
    Flag(key="action_point"),
)
_FIGHT = (
    Text(key="foe", required=True, longest=20),
    *_texts("text"),
    *_texts("bonus", required=False),
    Choice(key="portrait", options=PORTRAITS),
    Number(key="boxes", low=1, high=8),
    Number(key="attacks", low=2, high=6),
)
_FIELDS = (
    *_texts("title"),
    Many(key="scene", each=Group(key="scene", parts=_SCENE), most=8, required=True),
    Group(key="fight", parts=_FIGHT, required=True),
    Group(key="ending", parts=_texts("victory", "escape", "defeat"), required=True),
)


def parse(data: bytes) -> Adventure:
    adventure = msgspec.convert(clean(_FIELDS, toml_files.parse(data)), Adventure)
    if sum(scene.action_point for scene in adventure.scene) > 1:
        raise BadInput("a hero has one action point; ask for it in one scene only")
    return adventure


def built_in() -> tuple[Adventure, ...]:
    return tuple(parse(toml_files.built_in(f"kiosk/adventures/{name}.toml")) for name in _BUILT_IN)
