"""The menu's entries for the box itself: settings, the night's key, the page and the card."""

from collections.abc import Callable
from functools import partial
from textwrap import wrap

from oddsbox.core.dice import fingerprint
from oddsbox.history.box_state import BoxState
from oddsbox.ui.controls import Item, Key, Keys, Menu
from oddsbox.ui.drawing import layout, qr
from oddsbox.ui.drawing.shapes import Picture
from oddsbox.ui.lists import GO_BACK, ReadOnlyScreen, TextPages, pick, show
from oddsbox.ui.menus.seats import every_seat
from oddsbox.ui.moves import BACK, HOME, EndNight, Lock, Moves, Remember, RenewToken, RunJob, Say
from oddsbox.ui.screen import AnyScreen, Context, Push, Swap
from oddsbox.values import Values, replace, revised

_LOOK_FOR_PHONES_MS = 500


def _seconds(ms: int) -> str:
    return f"{ms / 1000:g} s" if ms else "none"


def _minutes(minutes: int) -> str:
    return f"{minutes} min" if minutes else "never"


_SETTINGS: tuple[tuple[str, str, tuple[int, ...], Callable[[int], str]], ...] = (
    ("Brightness", "brightness", (100, 80, 60, 40, 20), "{}%".format),
    ("Tumble", "tumble_ms", (500, 400, 300, 200, 0), _seconds),
    ("Hold", "hold_ms", (1000, 800, 600, 500, 400, 300), _seconds),
    ("Sleep", "sleep_minutes", (60, 30, 10, 5, 2, 1, 0), _minutes),
)
_SWITCHES = {"buzzer": "sound", "LED": "light"}


def _prefer(changes: Values, state: BoxState) -> BoxState:
    return replace(state, preferences=revised(state.preferences, changes))


def settings(ctx: Context) -> Menu:
    preferences = ctx.ledger.box_state.preferences

    def item(title: str, key: str, offered: tuple[int, ...], label: Callable[[int], str]) -> Item:
        def chosen(value: int) -> Moves:
            return Remember(partial(_prefer, {key: value})), BACK

        now = getattr(preferences, key)
        values = sorted({*offered, now}, reverse=True)
        return Item(
            title, (pick(title, values, chosen, current=now, label=label),), value=label(now)
        )

    def switch(key: str) -> Item:
        is_on = getattr(preferences, key)
        turn = Remember(partial(_prefer, {key: not is_on}))
        return Item(key.capitalize(), (turn,), value="on" if is_on else "off")

    switches = (switch(_SWITCHES[part]) for part in ctx.outputs)
    return Menu("Settings", [*(item(*setting) for setting in _SETTINGS), *switches])


def shut_down(ctx: Context) -> Item:
    warning = "Unsaved rolls will be lost!" if ctx.unsaved else ""
    wait = TextPages("Shutting down", "Backing up. Leave the plug in until the panel goes dark.")
    shown = Push(wait) if ctx.on_card else Say("Shutting down")
    return Item("Shut down", (HOME, shown, RunJob("shut down")), warning, confirm=True)


def back_up(ctx: Context) -> list[Item]:
    moves = (HOME, Say("Backing up"), RunJob("back up", "Backed up to the card"))
    return [Item("Back up", moves, "To backup.db on the card")] if ctx.on_card else []


def kiosk(ctx: Context) -> list[Item]:
    """Whoever locks it is shown any code of the box's own again."""
    moves = (Remember(lambda state: replace(state, kiosk_code_is_hidden=False)), Lock(True))
    return [Item("Kiosk", moves, "Lock the box for visitors", confirm=True)] if ctx.can_lock else []


def night(ctx: Context) -> list[Item]:
    tonight = ctx.ledger.night
    quarters = (" ".join(wrap(part, 4)) for part in wrap(fingerprint(tonight.key), 16))
    shown = TextPages(f"Night {tonight.number}", "\n".join(quarters), "The hash of its key")
    ending = (EndNight(), HOME, Say(f"Night {tonight.number + 1} begins"))
    return [
        Item("Night's hash", (Push(shown),), "To check the dice later"),
        Item(f"End night {tonight.number}", ending, "Reveals the key; no undo", confirm=True),
    ]


def page(ctx: Context) -> list[Item]:
    return [Item("Web page", (show(_page),))] if ctx.page else []


def _page(ctx: Context) -> Menu:
    assert ctx.page
    renew = RenewToken(), Push(QrCode())
    items = [
        Item("Show QR code", (Push(QrCode()),)),
        Item("Seats", (show(every_seat),), "For players' phones"),
        *(_hotspot(on=ctx.page.hotspot() is not None) if ctx.on_card else []),
        Item("Renew token", renew, "Locks out every old link", confirm=True),
    ]
    return Menu("Web page", items, ctx.page.address().removeprefix("http://"))


def _hotspot(*, on: bool) -> list[Item]:
    if not on:
        moves = (RunJob("start Wi-Fi"), Push(HotspotCode()))
        return [Item("Start hotspot", moves, "The box's own Wi-Fi")]
    return [
        Item("Join hotspot", (Push(HotspotCode()),), "Its QR code and password"),
        Item("Stop hotspot", (RunJob("stop Wi-Fi", "The hotspot is off"), HOME)),
    ]


class QrCode(ReadOnlyScreen[Context], frozen=True):
    def draw(self, ctx: Context) -> Picture:
        assert ctx.page
        link = ctx.page.link(ctx.ledger.box_state.token)
        advice = "On Android, stay connected." if ctx.page.hotspot() else "Scan to play and edit."
        return qr.captioned(link, "Web page", f"{advice} Keep it private.")


class HotspotCode(AnyScreen, frozen=True):
    def draw(self, ctx: Context) -> Picture:
        assert ctx.page
        if not (hotspot := ctx.page.hotspot()):
            return (*layout.line(0, "Hotspot"), *layout.paragraph(layout.TOP, "Starting…"))
        if hotspot.just_joined:
            # Otherwise its browser keeps to mobile data, and never finds the page.
            advice = "If Android warns of no internet, tap to stay connected."
            return qr.captioned(hotspot.invitation, "Phone joined", advice)
        login = f"{hotspot.name}\nPassword:\n{hotspot.password}"
        return qr.captioned(hotspot.invitation, "Scan to join", login)

    def keys(self, ctx: Context) -> Keys:
        on = ctx.page and ctx.page.hotspot()
        return Key(), Key(), GO_BACK, Key("Page", (Swap(QrCode()),)) if on else Key()

    def redraw_at(self, ctx: Context) -> int:
        return ctx.age + _LOOK_FOR_PHONES_MS
