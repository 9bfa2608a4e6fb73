"""Run every section, or those named: `python -m bench presses journal`."""

import compileall
import os
import platform
import sys
import tempfile
from pathlib import Path

import oddsbox
from bench import (
    commands,
    evening,
    journal,
    migration,
    odds,
    presses,
    process,
    programs,
    recap,
    screens,
    seats,
    tray,
)

SECTIONS = {
    "evening": evening.measure,
    "presses": presses.measure,
    "seats": seats.measure,
    "screens": screens.measure,
    "process": process.measure,
    "odds": odds.measure,
    "tray": tray.measure,
    "programs": programs.measure,
    "journal": journal.measure,
    "recap": recap.measure,
    "migration": migration.measure,
    "commands": commands.measure,
}

if __name__ == "__main__":
    for package in ("bench", *oddsbox.__path__):  # as pip does for the baselines' libraries
        compileall.compile_dir(package, quiet=1)
    machine = f"{platform.machine()} {platform.system()}, {os.cpu_count()} cores"
    print(f"{machine}, Python {platform.python_version()}. The bus is simulated.\n")
    print("| What | Oddsbox | Baseline | Goal | Met |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["ODDSBOX_CONFIG"] = str(Path(scratch, "no-settings.toml"))
        for name in sys.argv[1:] or SECTIONS:
            for row in SECTIONS[name](Path(scratch)):
                print(row, flush=True)
