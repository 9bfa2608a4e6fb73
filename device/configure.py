"""The installer's edits: its options go into the settings, and the boot files follow those.

This runs before anything is installed, so it uses only the standard library.
"""

import argparse
import difflib
import json
import os
import re
import sys
import tomllib
from pathlib import Path
from typing import Any

EXAMPLE = Path(__file__).with_name("settings.toml")
SETTINGS = "boot/firmware/oddsbox/settings.toml"
BOARD_BUSES = {"hand-wired": "i2c", "adafruit-bonnet": "i2c", "waveshare-hat": "spi"}
UART, PI_5_UART, GADGET = "/dev/serial0", "/dev/ttyAMA0", "/dev/ttyGS0"

# The buses follow the core clock, which otherwise drops whenever the Pi is idle. A Pi 5's do not.
CORE_MHZ = {"pi0": 250, "pi3": 250, "pi4": 500}

NO_CLOUD_INIT = "# Oddsbox: cloud-init has set this Pi up, and would only delay each boot.\n"

BEGIN = "# >>> Oddsbox: its installer rewrites these lines. Put your own below them."
END = "# <<< Oddsbox"
TAKEN = "# Taken out of cmdline.txt: "
BLOCK = re.compile(rf"^{re.escape(BEGIN)}$.*?^{re.escape(END)}$\n?", re.MULTILINE | re.DOTALL)
SERIAL_CONSOLE = re.compile(r"console=(serial0|ttyAMA0|ttyS0)(,.*)?")

Settings = dict[str, Any]
Change = tuple[str, str, str | bool | None]
"""A section ("" for the top), a key, and its value (None for the default)."""


class Refused(Exception):
    """The message names the cause and the remedy."""


def wished_changes(options: argparse.Namespace, model: str) -> list[Change]:
    changes: list[Change] = []
    if options.board:
        changes.append(("", "board", options.board))
    if options.serial:
        uart = PI_5_UART if is_pi_5(model) else UART
        port = {"uart": uart, "usb": GADGET, "off": None}[options.serial]
        changes.append(("serial", "port", port))
    if options.web is not None:
        changes.append(("web", "listen", "0.0.0.0:8080" if options.web else None))
    if options.kiosk is not None:
        changes.append(("kiosk", "enabled", options.kiosk or None))
    return changes


def is_pi_5(model: str) -> bool:
    return re.search(r"(Pi|Module) 5", model) is not None


def parse(text: str) -> Settings:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise Refused(f"settings.toml is not valid TOML: {error}. Fix that first.") from None


def lookup(settings: Settings, section: str, key: str) -> object:
    table = settings.get(section) if section else settings
    return table.get(key) if isinstance(table, dict) else None


def with_setting(text: str, section: str, key: str, value: str | bool | None) -> str:
    """Change one line of the settings, and keep the rest with their comments."""
    if lookup(parse(text), section, key) == value:
        return text
    lines = text.splitlines()
    headers = {
        i: found[1] for i, line in enumerate(lines) if (found := re.match(r"\s*\[\s*(\w+)", line))
    }
    if section and section not in headers.values():
        return checked(f"{text}\n[{section}]\n{key} = {json.dumps(value)}\n", section, key, value)
    start = next((i + 1 for i, name in headers.items() if name == section), 0)
    body = range(start, next((i for i in headers if i >= start), len(lines)))
    # The line in force if there is one, and else the example of it.
    places = [
        i for mark in ("", "#") for i in body if re.match(rf"\s*{mark}\s*{key}\s*=", lines[i])
    ]
    line = f"{key} = {json.dumps(value)}"
    if places:
        lines[places[0]] = f"# {lines[places[0]]}" if value is None else line
    else:
        lines.insert(start, line)
    return checked("\n".join(lines) + "\n", section, key, value)


def checked(text: str, section: str, key: str, value: object) -> str:
    """TOML has more ways to say a thing than `with_setting` knows."""
    try:
        if lookup(tomllib.loads(text), section, key) == value:
            return text
    except tomllib.TOMLDecodeError:
        pass
    name = f"{section}.{key}".lstrip(".")
    raise Refused(f"cannot change {name} as settings.toml is laid out. Edit it by hand.")


def hardware_needs(settings: Settings, model: str) -> tuple[list[str], list[str]]:
    """The lines for config.txt, and the kernel modules to load."""
    board = str(settings.get("board", "hand-wired"))
    if board not in BOARD_BUSES:
        raise Refused(f"settings.toml names the board {board!r}. Use {', '.join(BOARD_BUSES)}.")
    if (lookup(settings, "panel", "bus") or BOARD_BUSES[board]) == "spi":
        lines, modules = ["dtparam=spi=on"], []
    else:
        lines, modules = ["dtparam=i2c_arm=on", "dtparam=i2c_arm_baudrate=400000"], ["i2c-dev"]
    if uses_uart(settings):
        lines.append("dtparam=uart0=on" if is_pi_5(model) else "enable_uart=1")
    if lookup(settings, "serial", "port") == GADGET:
        if re.search(r"Pi ([23] )?Model B", model):
            raise Refused(
                f"a {model} cannot be a USB serial device, and trying would turn off its USB and"
                " Ethernet ports. Use --serial uart or --serial off."
            )
        lines.append("dtoverlay=dwc2,dr_mode=peripheral")
        modules += ["dwc2", "g_serial"]
    for section, mhz in CORE_MHZ.items():
        lines += [f"[{section}]", f"core_freq={mhz}", f"core_freq_min={mhz}"]
    return [*lines, "[all]"], modules


def uses_uart(settings: Settings) -> bool:
    return lookup(settings, "serial", "port") in (UART, PI_5_UART, "/dev/ttyS0")


def boot_files(config: str, cmdline: str, lines: list[str], free_uart: bool) -> tuple[str, str]:
    """config.txt with `lines` as its Oddsbox block, and cmdline.txt with or without its console."""
    found = BLOCK.search(config)
    if not found and (BEGIN in config or END in config):
        raise Refused(
            "config.txt has only one of its two Oddsbox marks. Delete what is left of them."
        )
    taken = re.findall(rf"^{re.escape(TAKEN)}(\S+)", found[0] if found else "", re.MULTILINE)
    words = [word for word in taken if word not in cmdline.split()] + cmdline.split()
    if free_uart:
        lines = lines + [TAKEN + word for word in words if SERIAL_CONSOLE.fullmatch(word)]
        words = [word for word in words if not SERIAL_CONSOLE.fullmatch(word)]
    if words != cmdline.split():
        cmdline = " ".join(words) + "\n"

    before, after = (config[: found.start()], config[found.end() :]) if found else (config, "")
    if lines:
        gap = "" if before.endswith("\n") else "\n"
        block = gap + "\n".join([BEGIN, "[all]", *lines, END, ""])
    else:  # What follows the block must go on applying to every model.
        block = "[all]\n" if after.strip() else ""
    return before + block + after, cmdline


def settings_in_use(usual: Path) -> Path:
    """An editor may have saved them as text, and left the unedited file beside that."""
    names = (usual, usual.with_suffix(".toml.txt"), usual.with_suffix(".txt"))
    return next((path for path in names if any(parse(read(path)).values())), usual)


def plan(options: argparse.Namespace) -> dict[Path, str]:
    """What each file should hold. Nothing means that it should not exist."""
    boot = options.root / "boot/firmware"
    files: dict[Path, str] = {}
    settings: Settings = {}
    lines: list[str] = []
    modules: list[str] = []
    if not options.undo:
        model = read(options.root / "proc/device-tree/model").rstrip("\0")
        path = settings_in_use(options.root / SETTINGS)
        files[path] = read(path if path.exists() else EXAMPLE)
        for change in wished_changes(options, model):
            files[path] = with_setting(files[path], *change)
        settings = parse(files[path])
        lines, modules = hardware_needs(settings, model)
    config, cmdline = boot / "config.txt", boot / "cmdline.txt"
    files[config], files[cmdline] = boot_files(
        read(config), read(cmdline), lines, uses_uart(settings)
    )
    files[options.root / "etc/modules-load.d/oddsbox.conf"] = "".join(f"{m}\n" for m in modules)
    switch = options.root / "etc/cloud/cloud-init.disabled"
    has_run = (options.root / "var/lib/cloud/instance/boot-finished").exists()
    if read(switch) == NO_CLOUD_INIT or (has_run and not switch.exists()):
        files[switch] = "" if options.undo else NO_CLOUD_INIT
    return files


def read(path: Path) -> str:
    """Any computer may have edited it: Windows line ends and stray bytes are to be expected."""
    return path.read_text("utf-8-sig", "surrogateescape") if path.exists() else ""


def write(path: Path, data: bytes) -> None:
    """A power cut must not leave half a boot file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    fresh = path.with_name(path.name + ".new")
    with fresh.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    fresh.replace(path)


def save(path: Path, text: str) -> None:
    old = path.read_bytes() if path.exists() else b""
    if path.name in ("config.txt", "cmdline.txt"):
        write(path.with_name(path.name + ".oddsbox-backup"), old)
    if b"\r\n" in old:
        text = text.replace("\n", "\r\n")
    if text:
        write(path, text.encode("utf-8", "surrogateescape"))
    else:
        path.unlink()


def show(path: Path, text: str) -> None:
    old = read(EXAMPLE if path.name == EXAMPLE.name and not path.exists() else path)
    print(f"+ {'edit' if path.exists() else 'create'} {path}")
    for line in difflib.ndiff(old.splitlines(), text.splitlines()):
        if line[0] in "+-":
            print("   ", line.encode(errors="replace").decode())


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="install.sh", usage="see install.sh --help")
    parser.add_argument("--root", type=Path, required=True)
    parser.add_argument("--board", choices=BOARD_BUSES)
    parser.add_argument("--serial", choices=("uart", "usb", "off"))
    parser.add_argument("--web", action=argparse.BooleanOptionalAction)
    parser.add_argument("--kiosk", action=argparse.BooleanOptionalAction)
    parser.add_argument("--undo", action="store_true")
    parser.add_argument("--dry-run", action="store_true")
    options = parser.parse_args(arguments)
    try:
        files = plan(options)
    except Refused as refusal:
        print(f"install.sh: {refusal}", file=sys.stderr)
        return 2
    for path, text in files.items():
        if text != read(path):
            show(path, text)
            if not options.dry_run:
                save(path, text)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
