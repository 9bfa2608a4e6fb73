"""The settings file. device/settings.toml shows every key, and docs/settings.md explains them."""

import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal, Self, get_args

import msgspec

from oddsbox.boards import BOARDS, DEFAULT_BOARD, Board, Button, Chip, check_pins
from oddsbox.core.fields import Choice, Flag, Group, Many, Number, Text, clean
from oddsbox.errors import BadInput
from oddsbox.history.box_state import PREFERENCE_FIELDS
from oddsbox.storage import places, toml_files
from oddsbox.ui.drawing import qr
from oddsbox.values import Value, Values, replace, revised


class _Exact(Text, frozen=True, kw_only=True):
    """Taken letter for letter, and never repeated in a complaint, as it may be a password."""

    pattern: str
    wanted: str

    def clean(self, value: object) -> str:
        if not isinstance(value, str) or not re.fullmatch(self.pattern, value):
            raise BadInput(f"must be {self.wanted}, in quotes")
        return value


_SHORTEST_CODE = 4
_LONGEST_NETWORK_NAME = 32
_PIN = Number(key="pin", high=27)
_FIELDS = (
    Choice(key="board", options=tuple(BOARDS)),
    Text(key="tables", longest=255),
    Group(key="pins", parts=tuple(Many(key=button.value, each=_PIN, most=8) for button in Button)),
    Group(
        key="panel",
        parts=(
            Choice(key="chip", options=get_args(Chip)),
            Choice(key="bus", options=("i2c", "spi")),
            Number(key="port", high=99),
            Number(key="address", low=0x03, high=0x77),
            Number(key="device", high=2),
            replace(_PIN, key="dc"),
            replace(_PIN, key="reset"),
            Choice(key="rotate", options=(0, 180)),
        ),
    ),
    Group(
        key="serial",
        parts=(
            Text(key="port", longest=4096),
            Number(key="baud", low=300, high=4_000_000),
            Choice(key="format", options=("jsonl", "text")),
        ),
    ),
    Group(key="play", parts=PREFERENCE_FIELDS),
    Group(
        key="kiosk",
        parts=(
            Flag(key="enabled"),
            Number(key="idle_seconds", low=15, high=3600),
            Many(key="code", each=Choice(key="button", options=tuple(Button)), most=12),
            Text(key="adventures", longest=255),
            _Exact(
                key="link",
                pattern=f"(?=.{{0,{qr.LONGEST}}}$)(https?://[!-~]+)?",
                wanted=f"a web address from https:// on, of at most {qr.LONGEST} plain characters",
            ),
        ),
    ),
    Group(key="web", parts=(Text(key="listen"),)),
    Group(
        key="wifi",
        parts=(
            _Exact(key="name", pattern=".*", wanted="the network's name"),
            _Exact(key="password", pattern="(.{8,63})?", wanted="8 to 63 characters"),
            _Exact(key="country", pattern="([A-Za-z]{2})?", wanted="two letters, such as GB"),
        ),
    ),
    Group(
        key="ssh",
        parts=(
            _Exact(
                key="key",
                pattern=r"\s*((ssh|ecdsa|sk)-\S+ AAAA[\w+/=]+( .*)?\s*)?",
                wanted="the one line of a public key, such as id_ed25519.pub",
            ),
        ),
    ),
)


class SerialSettings(Value, frozen=True):
    port: str | None = None
    baud: int = 115_200
    format: Literal["jsonl", "text"] = "jsonl"


class KioskSettings(Value, frozen=True):
    enabled: bool = False
    idle_seconds: int = 45
    code: tuple[Button, ...] = ()
    adventures: str = "adventures"
    link: str = ""


class WebSettings(Value, frozen=True):
    listen: str = ""


class WifiSettings(Value, frozen=True):
    name: str = ""
    password: str = ""
    country: str = ""


class SshSettings(Value, frozen=True):
    key: str = ""


class Settings(Value, frozen=True):
    board: str = DEFAULT_BOARD
    tables: str = "tables"
    pins: dict[Button, tuple[int, ...]] = {}
    panel: Values = {}
    serial: SerialSettings = SerialSettings()
    play: Values = {}
    kiosk: KioskSettings = KioskSettings()
    web: WebSettings = WebSettings()
    wifi: WifiSettings = WifiSettings()
    ssh: SshSettings = SshSettings()

    @property
    def without_logins(self) -> Self:
        return replace(self, wifi=WifiSettings(), ssh=SshSettings())

    @property
    def wiring(self) -> Board:
        board = BOARDS[self.board]
        return Board(board.pins | self.pins, revised(board.panel, self.panel))


def load_settings(config: Path | None, held_pins: Mapping[int, str] | None = None) -> Settings:
    """The named file must exist. The usual one need not."""
    path = places.settings_file(config)
    with toml_files.naming_file(path):
        settings = parse(toml_files.read_bytes(path)) if config or path.exists() else Settings()
        check_pins(settings.wiring, settings.serial.port, held_pins)
        for key, folder in (("tables", settings.tables), ("adventures", settings.kiosk.adventures)):
            if folder != key and not (path.parent / folder).is_dir():
                raise BadInput(
                    f'{key} is "{folder}", but there is no such folder; make it, or fix the name'
                )
    return settings


def parse(data: bytes) -> Settings:
    typed = toml_files.parse(data)
    for heading, section in typed.items():
        if isinstance(section, dict) and (lost := section.keys() & {"board", "tables"}):
            raise BadInput(f"{min(lost)} is under [{heading}]; move it to the top of the file")
    settings = msgspec.convert(clean(_FIELDS, typed), Settings)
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
