"""What anyone who watches the page may know."""

from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby, islice

from oddsbox.core.summary import Face, Preview, Summary
from oddsbox.core.table import Sheet
from oddsbox.core.text import percent
from oddsbox.core.verdict import Verdict
from oddsbox.daemon.box import Box, display
from oddsbox.history.records import Record
from oddsbox.history.rolls import PastRoll, past_rolls
from oddsbox.ui.drawing.render import read, render
from oddsbox.ui.screen import Context
from oddsbox.values import replace
from oddsbox.web import shapes
from oddsbox.web.mirror import Shown

RECENT_ROLLS = 8
HIDDEN: shapes.HiddenPanel = {"type": "panel", "hidden": True}
"""All that watchers get of a private screen. It never changes, so it gives no press away."""


def view(shown: Shown) -> shapes.View:
    """It tells what the panel's screen tells, and nothing that the panel has yet to."""
    box, tumble = shown.settled, shown.display.box.ui.tumble
    ctx, screen = box.revealed, box.ui.screen
    is_vacant = box.mode.is_between_players(box.ui)
    upcoming = None if is_vacant else box.awaited
    verdicts = tuple(verdict.as_one for verdict in screen.verdicts(box.context))
    sheets = [] if is_vacant else _sheets(ctx, upcoming)
    listed = list(islice(_told(box), RECENT_ROLLS))
    if (own := box.mode.rolls_to_show(box.context)) is not None:
        listed = listed[:own] if sheets else []
    pool = pool_of(upcoming) if upcoming else None
    moment = None if tumble else screen.moment(box.context)
    stage: shapes.Stage
    if tumble:
        stage, verdicts, roll = "rolling", (), tumble.roll
        sides = tuple(face.sides for face in roll.first_faces)
        title = upcoming.title if upcoming and box.locked else roll.title
        pool = pool_of(Preview(title=title, pool=roll.pool, sides=sides, chance=roll.chance))
    elif verdicts:
        stage = "result"
    else:
        stage = "pool" if upcoming else "idle"
    return {
        "type": "view",
        "seq": box.ledger.seq,
        "table": ctx.table.name,
        "game": ctx.game.title,
        "stage": stage,
        "pool": pool,
        "airborne": list(map(_airborne, tumble.roll.first_faces)) if tumble else [],
        "result": _result(verdicts[0], _past(box)) if verdicts else [],
        "moment": moment,
        "rolls": [_roll(past.summary, past.record) for past in listed],
        "sheets": sheets,
        "involved": _involved(sheets, verdicts) if verdicts or not moment else [],
        "story": box.mode.tale(box.ui, box.context),
        "turn": turn(ctx, upcoming),
        "tally": box.mode.tally(box.ledger),
    }


def panel(shown: Shown) -> shapes.Panel:
    """The panel as it is, for those who have the token."""
    return {
        "type": "panel",
        "frame": b64encode(shown.frame).decode(),
        "contrast": shown.display.contrast,
        "words": read(shown.display.picture),
    }


def public_panel(shown: Shown) -> shapes.Panel | shapes.HiddenPanel:
    """The panel for anyone else: only a screen that is marked public, less any private message."""
    box = shown.display.box
    is_public = box.ui.tumble or not shown.display.picture or box.ui.screen.is_public(box.context)
    if not (is_public and (public := display(box, for_watchers=True))):
        return HIDDEN
    same = public.picture == shown.display.picture
    return panel(shown if same else replace(shown, display=public, frame=render(public.picture)))


def legends(shown: Shown) -> shapes.Legends:
    """What each button does now, for those who can press them."""
    box = shown.settled
    keys = box.ui.screen.keys(box.context)
    return {"type": "legends", "keys": [{"tap": key.label, "hold": key.hold_label} for key in keys]}


def cue(shown: Shown) -> shapes.Cue:
    """The latest, which goes with the panel's picture. One with no beats cuts the last short."""
    sounded = shown.display.box.ui.sounded
    name, beats = (sounded.cue.name, sounded.cue.beats) if sounded.cue else ("", ())
    return {"type": "cue", "at": sounded.at, "name": name, "beats": beats}


def last_step(box: Box) -> list[shapes.Roll]:
    """The latest roll that stands, and then each that answered it."""
    standing = (past for past in _told(box) if not past.record.undone)
    for record, rolls in groupby(standing, lambda past: past.record):
        return [_roll(past.summary, record) for past in rolls][::-1]
    return []


def pool_of(preview: Preview) -> shapes.Pool:
    return {
        "title": preview.title,
        "pool": preview.pool,
        "sides": preview.sides,
        "note": preview.note,
        "chance": _chance(preview.chance),
    }


def _airborne(face: Face) -> shapes.Airborne:
    return {"sides": face.sides, "lowest": face.lowest, "labelled": bool(face.label)}


def _involved(sheets: list[shapes.Sheet], verdicts: Sequence[Verdict]) -> list[int]:
    if not verdicts:
        return [each["id"] for each in sheets if each["roller"] or each["opponent"]]
    names = (verdicts[0].roll.who, verdicts[0].subject, verdicts[0].opponent)
    return [each["id"] for each in sheets if each["name"] in names]


def _chance(chance: Fraction | None) -> shapes.Chance | None:
    return None if chance is None else {"share": float(chance), "words": percent(chance)}


def _past(box: Box) -> Iterator[PastRoll]:
    """The table's latest rolls, newest first. A fix that was undone is left out."""
    every = past_rolls(reversed(box.rolls.get(box.table, ())))
    return (past for past in every if not (past.record.undone and past.record.type == "fix"))


def _told(box: Box) -> Iterator[PastRoll]:
    untold = box.untold
    return (past for past in _past(box) if past.summary.number not in untold)


def _result(verdict: Verdict, past: Iterable[PastRoll]) -> list[shapes.Roll]:
    """The roll with the step's verdict, and then each roll that answered it."""
    record = next((p.record for p in past if p.summary.number == verdict.roll.number), None)
    rung = [verdict.rung] if verdict.rung else []
    first: shapes.Roll = {
        **_roll(verdict.summary, record),
        "headline": verdict.headline,
        "remarks": [*rung, *verdict.roll.remarks],
        "working": verdict.working,
        "harm": verdict.harm,
    }
    return [first, *(_roll(answer, record) for answer in verdict.answers)]


def _roll(roll: Summary, record: Record | None) -> shapes.Roll:
    return {
        "seq": record.seq if record else None,
        "number": roll.number,
        "title": roll.title,
        "pool": roll.pool,
        "faces": roll.faces,
        "outcome": roll.full_outcome,
        "headline": roll.outcome,
        "remarks": roll.remarks,
        "score": roll.score,
        "success": roll.success,
        "chance": _chance(roll.chance),
        "effect": roll.effect,
        "fixed": bool(record and record.type == "fix"),
        "undone": bool(record and record.undone),
    }


def turn(ctx: Context, awaited: Preview | None) -> shapes.Turn | None:
    """Whose turn it is, while there is a fight."""
    if ctx.table.round is None:
        return None
    return {"round": ctx.table.round, "who": awaited.whose_turn if awaited else None}


def sheet(ctx: Context, shown: Sheet, awaited: Preview | None) -> shapes.Sheet:
    return {
        "id": shown.id,
        "name": shown.name,
        "kind": shown.kind,
        "dead": shown.dead,
        "down": shown.is_down,
        "tracks": ctx.tracks(shown),
        "roller": bool(awaited and shown.id == awaited.roller),
        "opponent": bool(awaited and shown.id in awaited.opponents),
    }


def _sheets(ctx: Context, awaited: Preview | None) -> list[shapes.Sheet]:
    """Those off stage are the referee's surprises."""
    return [sheet(ctx, each, awaited) for each in ctx.table.people if not each.offstage]
