"""What the kiosk shows to passers-by. Everything drifts, so no pixel is lit a fifth of the time."""

from functools import partial

from oddsbox.frames import WIDTH
from oddsbox.games.beat_the_odds.rules import ladder
from oddsbox.kiosk import visit
from oddsbox.kiosk.art import PICTURES
from oddsbox.kiosk.story import KioskSetup
from oddsbox.kiosk.tally import tally_of
from oddsbox.ui.controls import Key, Keys
from oddsbox.ui.drawing.font import BODY, BOLD, Font, fit, measure
from oddsbox.ui.drawing.layout import FOOTER, TOP
from oddsbox.ui.drawing.shapes import Art, Die, Label, Picture
from oddsbox.ui.moves import Moves
from oddsbox.ui.screen import Context, Later, PublicScreen

_FRAME_MS = 125
_ACT = 50  # frames. It is out of step with every drift, so that no picture comes round again soon
_TITLE = 14
_THROW, _IN_THE_AIR = 16, 5
_HAND_OVER_MS = 6000
_INVITATION = "Press any button"

Act = tuple[str, Picture]  # a title, and what goes under it


def new_adventure(setup: KioskSetup) -> Moves:
    return (Later(partial(visit.begin, setup, Attract(setup, is_hand_over=True))),)


def _drift(frame: int, room: int) -> int:
    """To and fro between 0 and `room`."""
    return abs(frame % (2 * room) - room) if room > 0 else 0


def _floating(frame: int, y: int, text: str, font: Font) -> Label:
    text = fit(text, WIDTH - 8, font)
    width = measure(text, font)
    return Label(_drift(frame, WIDTH - width), y, width, text, font)


class Attract(PublicScreen[Context], frozen=True):
    """The one screen on which any button begins an adventure."""

    setup: KioskSetup
    is_hand_over: bool = False  # a visitor has just finished

    def draw(self, ctx: Context) -> Picture:
        frame = ctx.now // _FRAME_MS
        number, phase = divmod(frame, _ACT)
        title, shapes = _ACTS[number % len(_ACTS)](ctx, frame)
        invitation = _floating(frame, FOOTER - 4 + _drift(number, 2), _INVITATION, BODY)
        if self.is_hand_over and ctx.age < _HAND_OVER_MS:
            return _floating(frame, 0, "NEXT PLAYER", BOLD), *_juggling(ctx, frame)[1], invitation
        # They take turns, so that the rows of each are dark for a good part of the time.
        if phase < _TITLE:
            return _floating(frame, _drift(number, 2), title, BOLD), invitation
        return (*shapes, invitation) if phase >= _ACT - _TITLE // 2 else shapes

    def keys(self, ctx: Context) -> Keys:
        start = Key(tap=new_adventure(self.setup))
        return start, start, start, start

    def redraw_at(self, ctx: Context) -> int:
        return ctx.age + _FRAME_MS - ctx.now % _FRAME_MS


def _juggling(ctx: Context, frame: int) -> Act:
    dice = []
    for place in range(3):
        bounce, phase = divmod(frame + place * 3, 8)
        (face,) = ctx.casual_dice(bounce * 3 + place).throw(6)
        x = place * 36 + _drift(frame * 2, 37)
        dice.append(Die(x, TOP + (phase - 4) ** 2 * 12 // 16 + _drift(bounce, 5), 19, face))
    return "ODDSBOX", tuple(dice)


def _demonstration(ctx: Context, frame: int) -> Act:
    throw, phase = divmod(frame, _THROW)
    landed = phase >= _IN_THE_AIR
    (face,) = ctx.casual_dice(throw if landed else frame).throw(6)
    x = throw * 37 % 80 + min(phase, _IN_THE_AIR) * 3
    won = ladder.beats_the_odds(face)
    verdict = "A WIN!" if won else "Ouch."
    width = measure(verdict, BOLD)
    words_x = x + 29 if x + 29 + width <= WIDTH else x - 4 - width
    return "EVEN WINS", (
        Die(x, TOP + throw * 7 % 12, 25, face, solid=landed and won),
        *((Label(words_x, TOP + 2 + throw * 5 % 18, width, verdict, BOLD),) if landed else ()),
    )


def _hall_of_fame(ctx: Context, frame: int) -> Act:
    tally, x = tally_of(ctx.ledger.box_state), _drift(frame // 2, 16)
    title, picture, lines = "BE A HERO", "hero", ("One minute,", "one quest")
    if tally.scores:
        title, picture = "BEST SCORE", "victory"
        lines = (f"{tally.champion}: {tally.best}", "Beat that!")
    art_x, text_x = (x, x + 38) if frame // _ACT % 2 else (x + 80, x)
    return title, (
        Art(art_x, TOP + _drift(frame // 3, 4), PICTURES[picture], 2),
        *(
            Label(text_x, TOP + _drift(frame // 2, 13) + n * 12, 74, text, BODY)
            for n, text in enumerate(lines)
        ),
    )


_ACTS = (_juggling, _demonstration, _hall_of_fame, _juggling, _demonstration)
