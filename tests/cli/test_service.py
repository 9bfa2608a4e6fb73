"""What systemd starts."""

import re
import subprocess
import sys
from pathlib import Path

from tests.support import ROOT


def test_the_units_program_is_installed_and_reports_a_mistake_plainly(monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "nonsense")
    unit = (ROOT / "systemd" / "oddsbox.service").read_text()
    program = Path(sys.executable).with_name(re.search(r"ExecStart=\S+/(\S+)", unit)[1])
    result = subprocess.run([program], capture_output=True, text=True)
    assert result.returncode == 2
    assert result.stderr.startswith("oddsbox: No GPIO")


def test_the_start_loads_no_game_no_serial_port_and_no_option_parser():
    code = "import sys, oddsbox.cli.service, oddsbox.cli.on_a_pi; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "oddsbox.games.registry" in loaded
    assert not [name for name in loaded if name in ("serial", "click") or ".rules" in name]


def test_a_seldom_used_module_waits_and_then_works():
    code = """if True:
        import sys
        from oddsbox.cli import imports
        with imports.quickly():
            from importlib import metadata
        print("email.message" in sys.modules, metadata.metadata("pillow")["Name"].lower())
    """
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False pillow\n"
