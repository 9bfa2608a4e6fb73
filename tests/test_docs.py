"""The manual's links lead somewhere, and its examples work."""

import doctest
import os
import re
import subprocess
import sys

import pytest

from oddsbox.storage import table_files
from tests.support import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("hardware/*.md")])


def text_of(page):
    return page.read_text(encoding="utf-8")


def examples(page, language):
    blocks = re.findall(r"(?ms)^```(\w*)\n(.*?)^```", text_of(ROOT / "docs" / f"{page}.md"))
    return [text for kind, text in blocks if kind == language]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", text_of(page))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / name if name else page
        assert target.exists()
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


@pytest.mark.parametrize("page", ["tables", "beat-the-odds", "reverse-roll", "tray"])
def test_a_pages_first_table_file_loads(page):
    assert table_files.parse(examples(page, "toml")[0].encode(), "friday").entries


def test_the_script_plays(oddsbox):
    result = oddsbox("sim", "--script", "-", input=examples("simulator", "")[0])
    assert result.exit_code == 0, result.output


def test_the_python_page_says_what_python_does():
    page = ROOT / "docs" / "python.md"
    failed, tried = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)


@pytest.fixture
def python(tmp_path):
    """Runs Python in a folder that has the files of the Python page."""
    texts = [*examples("python", "toml"), *examples("python", "python")]
    for name, text in zip(("friday.toml", "test_friday.py", "chances.py"), texts, strict=True):
        (tmp_path / name).write_text(text)
    alone = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    return lambda *words: subprocess.check_output(
        [sys.executable, *words], cwd=tmp_path, env=alone, text=True, timeout=120
    )


def test_the_test_of_a_table_passes(python):
    assert "1 passed" in python("-m", "pytest")


def test_the_partys_chances_are_printed(python):
    """Twenty fights show that it works. The benchmark plays the thousand."""
    printed = python("chances.py", "20")
    wins = int(re.match(r"The party wins (\d+)% of 20 fights\n", printed)[1])
    lives = {name: int(share) for name, share in re.findall(r"(\w+) lives through (\d+)%", printed)}
    assert lives.keys() == {"Ayla", "Bran"}
    assert 0 < max(lives.values()) <= wins < 100


def test_the_settings_are_taken(start):
    box = start(settings=examples("settings", "toml")[0])
    assert box.runner.box.ledger.box_state.preferences.sleep_minutes == 30
