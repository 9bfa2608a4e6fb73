"""What the browser tests share."""

import re

from playwright.sync_api import expect

from tests.support import eventually

PHONE = {"size": (360, 740), "is_mobile": True, "has_touch": True}
MARKUP = "<img src=x onerror=alert(1)>"


def press(where, name):
    """By keyboard, so that no two presses are taken for a double tap."""
    button = where.get_by_role("button", name=re.compile(f"^(\\+ )?{re.escape(name)}"))
    expect(button.first).to_be_enabled()
    button.first.press("Enter")


def says(page, words):
    expect(page.locator("#toast")).to_contain_text(words)
    expect(page.locator("#content")).not_to_have_attribute("aria-busy", "true")
    # A form that closes steps back in the history, which would cancel a `goto` made meanwhile.
    is_settled = "!history.state?.dialog || Boolean(document.querySelector('dialog[open]'))"
    eventually(lambda: page.evaluate(is_settled))


def field(page, key):
    return page.locator(f"#fields > .field > [name={key}], #fields > .field > .row > [name={key}]")


def open_sheet(page, name):
    page.locator("button.card", has_text=name).press("Enter")
    expect(page.locator("#sheet")).to_be_visible()


def panel_says(page, words):
    expect(page.locator(".panel")).to_have_attribute("aria-label", re.compile(words, re.I))


def overflow(page, selector="html"):
    return page.locator(selector).evaluate(
        "node => [node.scrollWidth - node.clientWidth, node.scrollHeight - node.clientHeight]"
    )


def crowd(game):
    """Twelve sheets, with names that are long, or nearly the same."""
    characters = [
        "Sir Reginald Fitzwilliam-Montgomery the Third of Ravensmoor",
        "Lady Seraphina Nightingale",
        "Brother Aldous of the Marsh",
        "Captain Iñez de la Cruz",
        "Vera",
        "Moss",
    ]
    foes = {
        "Ancient Crimson Wyrm of the Northern Wastes and Frozen Seas": 1,
        "Cultist of the Deep": 3,
        "Goblin Archer": 2,
    }
    return "".join(
        [
            f'name = "Friday night"\ngame = "{game}"\n',
            *(f'[[character]]\nname = "{name}"\n' for name in characters),
            *(f'[[creature]]\nname = "{name}"\ncount = {n}\n' for name, n in foes.items()),
        ]
    )
