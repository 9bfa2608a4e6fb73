"""The manual's links lead somewhere, and its examples work."""

import re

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


def test_the_settings_are_taken(start):
    box = start(settings=examples("settings", "toml")[0])
    assert box.runner.box.ledger.box_state.preferences.sleep_minutes == 30
