"""From the edges of chattering switches to presses, without delaying any."""

from msgspec import Struct

from oddsbox.boards import Button

SETTLE_MS = 12  # a switch that closes again sooner than this after opening is only chattering


class Contact(Struct, frozen=True):
    pressed: int
    opened: int | None = None  # None while the switch is closed


Contacts = dict[Button, Contact]


def edge(contacts: Contacts, button: Button, down: bool, now: int) -> tuple[Contacts, bool]:
    """The contacts after an edge, and whether it is a new press."""
    was = contacts.get(button)
    if not down:
        return contacts | {button: Contact(was.pressed if was else now, opened=now)}, False
    if was and (was.opened is None or now - was.opened < SETTLE_MS):  # only chatter
        return contacts | {button: Contact(was.pressed)}, False
    return contacts | {button: Contact(now)}, True


def closed(contacts: Contacts) -> dict[Button, int]:
    """The buttons that are down, and since when."""
    return {button: c.pressed for button, c in contacts.items() if c.opened is None}
