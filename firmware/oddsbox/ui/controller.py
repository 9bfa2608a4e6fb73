"""The one state machine between the buttons and the screens: taps, holds, repeats and the stack."""

from typing import Never, cast

from oddsbox.boards import Button
from oddsbox.core.cues import Cue
from oddsbox.core.summary import Summary
from oddsbox.core.table import Turn
from oddsbox.core.turns import SetTurn
from oddsbox.ui import contacts
from oddsbox.ui.contacts import Contacts
from oddsbox.ui.controls import Key
from oddsbox.ui.moves import Back, Do, Move, Moves, Say, SetHand, Sound
from oddsbox.ui.screen import AnyScreen, Context, Push, Root, Screen, Swap
from oddsbox.values import Value, replace

GUARD_MS = 500  # ROLL is ignored for this long after dice land, so that a double press is one roll
TOAST_MS = 2000
REPEAT_AFTER_MS = 400
REPEAT_MS = 110
STUCK_MS = 15_000  # a button that has been down this long stops repeating


class Press(Value, frozen=True):
    """A press that may yet become a hold, or repeat."""

    button: Button
    key: Key
    began: int
    due: int
    stack: tuple[AnyScreen, ...]
    hand: object
    turn: Turn | None  # these three are as they were before the tap, which a hold takes back
    down_until: int | None = None  # for a press from afar, as far as is known

    def clock(self, now: int) -> int:
        return now if self.down_until is None else self.down_until


class Tumble(Value, frozen=True):
    """Dice in the air. Until they land, the screen that shows them stays hidden."""

    roll: Summary
    began: int
    lasts: int  # milliseconds, or longer if the disk is slow
    behind: tuple[AnyScreen, Context] | None = None  # the play screen, as it was before the roll


class Sounded(Value, frozen=True):
    """Whoever follows the box plays it once, on seeing that it is not the one before."""

    cue: Cue | None  # None only cuts that one short
    at: int


class Ui(Value, frozen=True):
    stack: tuple[AnyScreen, ...]
    hand: object = None
    shown: int = 0  # when the screen on top came up
    touched: int = 0
    contacts: Contacts = {}
    press: Press | None = None
    tumble: Tumble | None = None
    landed: int = 0
    guarded_until: int = 0
    toast: Say | None = None
    toast_until: int = 0
    sounded: Sounded = Sounded(None, 0)

    @property
    def screen(self) -> AnyScreen:
        return self.stack[-1]

    @property
    def pressing(self) -> Press | None:
        """The press, while its button is still down."""
        if self.press and self.contacts[self.press.button].opened is None:
            return self.press
        return None


def edge(
    ui: Ui, ctx: Context, button: Button, down: bool, *, paced: bool = False
) -> tuple[Ui, Moves]:
    now = ctx.now
    switches, pressed = contacts.edge(ui.contacts, button, down, now)
    if not pressed:
        return replace(ui, contacts=switches), ()
    dark = asleep(ui, ctx)
    # A new press ends the last one's claim, so a stuck button cannot get in the others' way.
    ui = replace(ui, contacts=switches, touched=now, press=None, toast=None)
    if ui.tumble:
        return land(ui, ctx), ()
    guarded = button is Button.ROLL and now < ui.guarded_until
    if dark or guarded or ctx.age < ui.screen.ready_at(ctx):
        return ui, ()
    key = _key(ui, ctx, button)
    press = None
    if key.hold or key.repeats:
        wait = ctx.ledger.box_state.preferences.hold_ms if key.hold else REPEAT_AFTER_MS
        before = ui.stack, ui.hand, ctx.table.turn
        press = Press(button, key, now, now + wait, *before, now if paced else None)
    return replace(ui, press=press, guarded_until=0), key.tap


def held(ui: Ui, ctx: Context) -> tuple[Ui, Moves]:
    """What follows from a button's having stayed down until now."""
    press = ui.pressing
    if press is None or press.clock(ctx.now) < press.due:
        return ui, ()
    if press.key.hold:
        before_tap = replace(ui, press=None, stack=press.stack, hand=press.hand, toast=None)
        turn = () if ctx.table.turn == press.turn else (Do(SetTurn(press.turn)),)
        return before_tap, (*turn, *press.key.hold)
    key = _key(ui, ctx, press.button)
    if not key.repeats or ctx.now - press.began > STUCK_MS:
        return replace(ui, press=None), ()
    due = press.clock(ctx.now) + REPEAT_MS
    return replace(ui, press=replace(press, due=due), touched=ctx.now), key.tap


def still_down(ui: Ui, button: Button, ms: int) -> Ui:
    """A page says that its button has been down for this long."""
    press = ui.pressing
    if press is None or press.button is not button or press.down_until is None:
        return ui
    return replace(ui, press=replace(press, down_until=press.began + ms))


def land(ui: Ui, ctx: Context) -> Ui:
    now, cue = ctx.now, next((verdict.cue for verdict in ui.screen.verdicts(ctx)), None)
    ui = replace(ui, tumble=None, sounded=Sounded(cue, now))
    return replace(ui, shown=now, landed=now, guarded_until=now + GUARD_MS)


def navigate(ui: Ui, move: Move, now: int) -> Ui:
    match move:
        case Push(screen):
            return replace(ui, stack=(*ui.stack, _shared(screen)), shown=now)
        case Swap(screen):
            return replace(ui, stack=(*ui.stack[:-1], _shared(screen)))
        case Back(depth):
            return replace(ui, stack=ui.stack[:depth] or ui.stack[:1], shown=now)
        case Root(screen):
            return replace(ui, stack=(_shared(screen),), shown=now)
        case SetHand(value):
            return replace(ui, hand=value)
        case Sound(cue):
            return replace(ui, sounded=Sounded(cue, now))
        case Say(text):  # a change with no events has nothing to say
            return replace(ui, toast=move if text else None, toast_until=now + TOAST_MS)
    raise TypeError(f"not a move between screens: {move}")


def rest_times(ui: Ui, ctx: Context) -> tuple[int, int] | None:
    """When the panel dims and when it sleeps. The kiosk's stays lit, to be noticed."""
    idle = ctx.ledger.box_state.preferences.sleep_minutes * 60_000
    return (ui.touched + idle // 2, ui.touched + idle) if idle and not ctx.locked else None


def asleep(ui: Ui, ctx: Context) -> bool:
    times = rest_times(ui, ctx)
    return times is not None and ctx.now >= times[1]


def dimmed(ui: Ui, ctx: Context) -> bool:
    times = rest_times(ui, ctx)
    return times is not None and ctx.now >= times[0]


def _key(ui: Ui, ctx: Context, button: Button) -> Key:
    return ui.screen.keys(ctx)[tuple(Button).index(button)]


def _shared(screen: Screen[Never]) -> AnyScreen:
    """A game's screens are on the stack only while one of its tables is open."""
    return cast(AnyScreen, screen)
