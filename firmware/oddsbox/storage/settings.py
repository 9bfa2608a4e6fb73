"""The settings file. device/settings.toml shows every key, and docs/settings.md explains them."""

import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal, Self

import msgspec

from oddsbox.boards import BOARDS, DEFAULT_BOARD, PIN, Board, Button, PanelWiring, check_pins
from oddsbox.core.fields import Choice, Flag, Group, Many, Number, Text, clean, fields_of
from oddsbox.errors import BadInput
from oddsbox.history.preferences import Preferences
from oddsbox.storage import places, toml_files
from oddsbox.tablefile import toml_text
from oddsbox.ui.drawing import qr
from oddsbox.values import Value, Values, replace, revised

_CONTROL = r"\x00-\x1f\x7f-\x9f"
_HIDDEN_BACKSLASH = (
    "has a control character, which a backslash makes in double quotes; use 'single quotes'"
)


class _Line(Text, frozen=True, kw_only=True):
    def clean(self, value: object) -> str:
        if isinstance(value, str) and re.search(f"[{_CONTROL}]", value.strip()):
            raise BadInput(_HIDDEN_BACKSLASH)
        return super().clean(value)


class _Exact(Text, frozen=True, kw_only=True):
    """Taken letter for letter, and never repeated in a complaint, as it may be a password."""

    pattern: str
    wanted: str

    def clean(self, value: object) -> str:
        if isinstance(value, str) and re.fullmatch(self.pattern, value):
            return value
        if isinstance(value, str) and re.search(f"[{_CONTROL}]", value):
            raise BadInput(f"{_HIDDEN_BACKSLASH} round {self.wanted}")
        raise BadInput(f"must be {self.wanted}, in quotes")


_SHORTEST_CODE = 4
_LONGEST_NETWORK_NAME = 32
# TOML would end "pass"#word" at its second quote, and take the rest for a comment.
_CUT_BY_A_COMMENT = re.compile(
    rb"""(?im)^[ \t]*(name|password)[ \t]*=[ \t]*(["'])(?:(?!\2)[^\\\n])*\2#(?:(?!\2).)*\2\s*?$"""
)
_FOLDER = _Line(longest=255)
_ButtonPins = Annotated[tuple[int, ...] | None, Many(each=PIN, most=8)]


class PinSettings(Value, frozen=True):
    """A button that is given none has the board's."""

    bonus: _ButtonPins = None
    penalty: _ButtonPins = None
    ap: _ButtonPins = None
    roll: _ButtonPins = None
    buzzer: Annotated[int | None, PIN] = None
    led: Annotated[int | None, PIN] = None


class SerialSettings(Value, frozen=True):
    port: Annotated[str | None, _Line(longest=4096)] = None
    baud: Annotated[int, Number(low=300, high=4_000_000)] = 115_200
    format: Annotated[Literal["jsonl", "text"], Choice()] = "jsonl"


class KioskSettings(Value, frozen=True):
    enabled: Annotated[bool, Flag()] = False
    idle_seconds: Annotated[int, Number(low=15, high=3600)] = 45
    code: Annotated[tuple[Button, ...], Many(each=Choice(key="button"), most=12)] = ()
    adventures: Annotated[str, _FOLDER] = "adventures"
    link: Annotated[
        str,
        _Exact(
            pattern=f"(?=.{{0,{qr.LONGEST}}}$)(https?://[!-~]+)?",
            wanted=f"a web address from https:// on, of at most {qr.LONGEST} plain characters",
        ),
    ] = ""


class WebSettings(Value, frozen=True):
    listen: Annotated[str, Text()] = ""


class WifiSettings(Value, frozen=True):
    name: Annotated[str, _Exact(pattern=f"[^{_CONTROL}]*", wanted="the network's name")] = ""
    password: Annotated[
        str,
        _Exact(
            pattern=f"([^{_CONTROL}]{{8,63}}|[0-9A-Fa-f]{{64}})?",
            wanted="8 to 63 characters, or a key of 64 hex digits",
        ),
    ] = ""
    country: Annotated[str, _Exact(pattern="([A-Za-z]{2})?", wanted="two letters, such as GB")] = ""


class SshSettings(Value, frozen=True):
    key: Annotated[
        str,
        _Exact(
            pattern=r"\s*((ssh|ecdsa|sk)-\S+ AAAA[\w+/=]+( .*)?\s*)?",
            wanted="the one line of a public key, such as id_ed25519.pub",
        ),
    ] = ""


class Settings(Value, frozen=True):
    """`panel` and `play` have only what the file states, to be laid over other values."""

    board: Annotated[str, Choice(options=tuple(BOARDS))] = DEFAULT_BOARD
    tables: Annotated[str, _FOLDER] = "tables"
    pins: Annotated[PinSettings, Group()] = PinSettings()
    panel: Annotated[Values, Group(parts=fields_of(PanelWiring))] = {}
    serial: Annotated[SerialSettings, Group()] = SerialSettings()
    play: Annotated[Values, Group(parts=fields_of(Preferences))] = {}
    kiosk: Annotated[KioskSettings, Group()] = KioskSettings()
    web: Annotated[WebSettings, Group()] = WebSettings()
    wifi: Annotated[WifiSettings, Group()] = WifiSettings()
    ssh: Annotated[SshSettings, Group()] = SshSettings()

    @property
    def without_logins(self) -> Self:
        return replace(self, wifi=WifiSettings(), ssh=SshSettings())

    @property
    def wiring(self) -> Board:
        board = BOARDS[self.board]
        given = {button: getattr(self.pins, button) for button in Button}
        pins = board.pins | {button: pins for button, pins in given.items() if pins is not None}
        return Board(pins, revised(board.panel, self.panel), self.pins.buzzer, self.pins.led)


def load_settings(config: Path | None, held_pins: Mapping[int, str] | None = None) -> Settings:
    """The named file must exist. The usual one need not."""
    path = places.settings_file(config)
    with toml_files.naming_file(path):
        settings = parse(toml_files.read_bytes(path)) if config else _read_usual(path)
        check_pins(settings.wiring, settings.serial.port, held_pins)
        for key, folder in (("tables", settings.tables), ("adventures", settings.kiosk.adventures)):
            if folder != key and not (path.parent / folder).is_dir():
                raise BadInput(
                    f'{key} is "{folder}", but there is no such folder; make it, or fix the name'
                )
    return settings


def _read_usual(path: Path) -> Settings:
    """An editor may save the file under another name, and leave the unedited one beside it."""
    found = {path.name: parse(toml_files.read_bytes(path))} if path.exists() else {}
    for other in places.saved_as(path):
        with toml_files.naming_file(other.name):
            found[other.name] = parse(toml_files.read_bytes(other))
    edited = {name: settings for name, settings in found.items() if settings != Settings()}
    chosen = next(iter(edited.values()), Settings())
    if any(settings != chosen for settings in edited.values()):
        raise BadInput(f"{' and '.join(edited)} differ; delete the one that you do not want")
    return chosen


def parse(data: bytes) -> Settings:
    typed = toml_text.parse(data)
    if cut := _CUT_BY_A_COMMENT.search(data):
        raise BadInput(f"wifi: {cut[1].decode()} {toml_text.quote_inside(cut[2].decode())}")
    for heading, section in typed.items():
        if isinstance(section, dict) and (lost := section.keys() & {"board", "tables"}):
            raise BadInput(f"{min(lost)} is under [{heading}]; move it to the top of the file")
    settings = msgspec.convert(clean(fields_of(Settings), typed), Settings)
    if settings.wifi.country.upper() == "UK":  # Wi-Fi knows it only by its ISO code
        settings = replace(settings, wifi=replace(settings.wifi, country="GB"))
    if not (settings.serial.port or "").isprintable():
        raise BadInput("serial: port has a control character in it; take that out")
    check_pins(settings.wiring, settings.serial.port)
    if settings.web.listen:
        address(settings.web.listen)
    if len(settings.wifi.name.encode()) > _LONGEST_NETWORK_NAME:
        raise BadInput("wifi: name is longer than any network's; copy it from a phone's list")
    if settings.wifi.password and not settings.wifi.name:
        raise BadInput("wifi: there is a password but no name; add the network's name")
    if 0 < len(settings.kiosk.code) < _SHORTEST_CODE:
        raise BadInput(f"kiosk: code is too easy to guess; use at least {_SHORTEST_CODE} buttons")
    return settings


def address(listen: str) -> tuple[str, int]:
    """The host and port in `[HOST:]PORT`. With no host, only this machine can connect."""
    found = re.fullmatch(r"(?:\[?([\w.:-]*?)\]?:)?([0-9]{1,5})", listen)
    if not found or int(found[2]) > 65535:
        raise BadInput(f'cannot listen on "{listen}"; write PORT or HOST:PORT, as in 0.0.0.0:8080')
    return found[1] or "127.0.0.1", int(found[2])


class LastGood:
    """A copy of the last settings that worked, for a box with no keyboard to fix them on."""

    def __init__(self, state: Path) -> None:
        self._path = state / "last-good-settings.json"

    def load(self, held_pins: Mapping[int, str] | None = None) -> Settings | None:
        with suppress(OSError, msgspec.DecodeError, BadInput):
            settings = msgspec.json.decode(self._path.read_bytes(), type=Settings)
            check_pins(settings.wiring, settings.serial.port, held_pins)
            return settings
        return None

    def save(self, settings: Settings) -> None:
        settings = settings.without_logins
        with suppress(OSError):  # a disk that cannot be written is reported by the journal
            if settings != self.load():
                self._path.write_bytes(msgspec.json.encode(settings))
