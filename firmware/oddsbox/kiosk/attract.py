"""What the kiosk shows to passers-by. Everything drifts, so that nothing burns in."""

from functools import partial

from oddsbox.core.table import AnyTable
from oddsbox.frames import WIDTH
from oddsbox.games.beat_the_odds.rules import ladder
from oddsbox.kiosk import visit
from oddsbox.kiosk.art import PICTURES
from oddsbox.kiosk.story import EMPTY_TABLE, KioskSetup
from oddsbox.kiosk.tally import tally_of
from oddsbox.ui.drawing.font import BODY, BOLD, Font, fit, measure
from oddsbox.ui.drawing.layout import FOOTER, TOP
from oddsbox.ui.drawing.shapes import Art, Die, Label, Picture
from oddsbox.ui.screen import Context, Key, Keys, Later, PublicScreen

_FRAME_MS = 125
_ACT = 48  # frames
_THROW, _IN_THE_AIR = 16, 5
_INVITATION = "Press any button"


def _drift(frame: int, room: int) -> int:
    """To and fro between 0 and `room`."""
    return abs(frame % (2 * room) - room) if room > 0 else 0


def _floating(frame: int, y: int, text: str, font: Font) -> Label:
    width = measure(fit(text, WIDTH - 8, font), font)
    return Label(_drift(frame, WIDTH - width), y, width, fit(text, WIDTH - 8, font), font)


class Attract(PublicScreen[Context], frozen=True):
    setup: KioskSetup

    def draw(self, ctx: Context) -> Picture:
        frame = ctx.now // _FRAME_MS
        act = (_juggling, _demonstration, _hall_of_fame)[frame // _ACT % 3]
        return (*act(ctx, frame), _floating(frame, FOOTER - 2, _INVITATION, BODY))

    def keys(self, ctx: Context) -> Keys:
        start = Key(tap=(Later(partial(visit.begin, self.setup)),))
        return start, start, start, start

    def preview(self, ctx: Context) -> None:
        return None

    def table_so_far(self, ctx: Context) -> AnyTable:
        return EMPTY_TABLE

    def redraw_at(self, ctx: Context) -> int:
        return ctx.age + _FRAME_MS - ctx.now % _FRAME_MS


def _juggling(ctx: Context, frame: int) -> Picture:
    dice = []
    for place in range(3):
        bounce, moment = divmod(frame + place * 3, 8)
        (face,) = ctx.casual_dice(bounce * 3 + place).throw(6)
        x = place * 36 + _drift(frame * 2, 33)
        dice.append(Die(x, TOP + (moment - 4) ** 2 * 14 // 16, 23, face, solid=face % 2 == 0))
    return (_floating(frame, _drift(frame // 8, 2), "ODDSBOX", BOLD), *dice)


def _demonstration(ctx: Context, frame: int) -> Picture:
    throw, moment = divmod(frame, _THROW)
    landed = moment >= _IN_THE_AIR
    (face,) = ctx.casual_dice(throw if landed else frame).throw(6)
    x = _drift(throw * 7, 24) + min(moment, _IN_THE_AIR) * 3
    won = ladder.beats_the_odds(face)
    verdict = "A WIN!" if won else "Ouch."
    return (
        _floating(frame, _drift(frame // 8, 2), "EVEN WINS", BOLD),
        Die(x, TOP + _drift(throw, 4), 31, face, solid=landed and won),
        *((Label(x + 36, TOP + 10, measure(verdict, BOLD), verdict, BOLD),) if landed else ()),
    )


def _hall_of_fame(ctx: Context, frame: int) -> Picture:
    tally, x = tally_of(ctx.ledger.box_state), _drift(frame // 2, 16)
    lines = (
        (f"{tally.champion}: {tally.best}", "Beat that!")
        if tally.scores
        else ("One minute,", "one quest")
    )
    return (
        _floating(
            frame, _drift(frame // 8, 2), "BEST SCORE" if tally.scores else "BE A HERO", BOLD
        ),
        Art(x, TOP + _drift(frame // 3, 4), PICTURES["victory" if tally.scores else "hero"], 2),
        *(Label(x + 38, TOP + 6 + n * 12, 74, text, BODY) for n, text in enumerate(lines)),
    )
