"""What anyone who watches the page may know, as plain values for JSON."""

from base64 import b64encode
from fractions import Fraction

from oddsbox.core.fields import Values
from oddsbox.core.summary import Preview
from oddsbox.core.text import percent
from oddsbox.history import records
from oddsbox.history.ledger import Record
from oddsbox.kiosk import story
from oddsbox.kiosk.attract import Attract
from oddsbox.ui.controller import Tumble, Ui
from oddsbox.ui.drawing.render import read
from oddsbox.ui.lists import ListScreen
from oddsbox.ui.screen import Context
from oddsbox.values import replace
from oddsbox.web.mirror import Shown

RECENT_ROLLS = 8
HIDDEN: Values = {"type": "panel", "hidden": True}
"""All that watchers get of a secret screen. It never changes, so it gives no press away."""


def view(shown: Shown) -> Values:
    box, tumble = shown.settled, shown.display.box.ui.tumble
    ctx, screen = box.context, box.ui.screen
    happened = [record for record in box.recent if record["table"] == box.table]
    waiting = isinstance(screen, Attract)
    upcoming = None if waiting else ctx.screens.preview(replace(ctx, staged=screen.staging(ctx)))
    result = [] if tumble or waiting or _moved_on(box.ui, ctx) else _last_step(happened, ctx)
    if tumble:
        stage, upcoming = "rolling", _in_the_air(tumble)
    else:
        stage = "result" if result else "pool" if upcoming else "idle"
    return {
        "type": "view",
        "seq": box.ledger.seq,
        "table": ctx.table.name,
        "game": ctx.game.title,
        "stage": stage,
        "pool": upcoming and _pool(upcoming),
        "result": [_roll(record, undone=False) for record in result],
        "rolls": _rolls(happened),
        "sheets": [] if waiting else _sheets(ctx),
        "tally": story.report(box.ledger) if box.locked else None,
    }


def panel(shown: Shown) -> Values:
    display = shown.display
    return {
        "type": "panel",
        "frame": b64encode(shown.frame).decode(),
        "contrast": display.contrast,
        "words": read(display.picture),
    }


def legends(shown: Shown) -> Values:
    """What each button does now, for those who can press them."""
    box = shown.settled
    keys = box.ui.screen.keys(box.context)
    return {"type": "legends", "keys": [{"tap": key.label, "hold": key.hold_label} for key in keys]}


def _moved_on(ui: Ui, ctx: Context) -> bool:
    """Whether the players have left the last result. As on the panel, that takes a press."""
    just_landed = ui.guarded_until > 0
    return not just_landed and (
        type(ui.screen) is type(ctx.screens.home())
        or ui.screen.staging(ctx) is not ctx.staged
        or any(isinstance(screen, ListScreen) for screen in ui.stack)
    )


def _last_step(happened: list[Record], ctx: Context) -> list[Record]:
    """The rolls of what happened last, such as a blow, its parry and the armour."""
    seqs = ctx.campaign.done[-1].seqs if ctx.campaign.done else ()
    if not happened or happened[-1]["seq"] not in seqs:
        return []
    return [one for one in happened if one["seq"] in seqs and one["type"] in records.THROWN]


def _in_the_air(tumble: Tumble) -> Preview:
    roll = tumble.roll
    sides = tuple(face.sides for face in roll.faces)
    return Preview(title=roll.title, pool=roll.pool, sides=sides, chance=roll.chance)


def _pool(preview: Preview) -> Values:
    return {
        "title": preview.title,
        "pool": preview.pool,
        "sides": preview.sides,
        "chance": _chance(preview.chance),
    }


def _chance(chance: Fraction | None) -> Values | None:
    return None if chance is None else {"share": float(chance), "words": percent(chance)}


def _rolls(happened: list[Record]) -> list[Values]:
    """The newest first. A fix takes its roll's place, unless it was undone."""
    undone: set[int] = set()
    for record in happened:
        if record["type"] == "undo":
            undone.update(record["events"])
        elif record["type"] == "redo":
            undone.difference_update(record["events"])
    by_number = {
        record["roll"]: record
        for record in happened
        if record["type"] == "roll" or (record["type"] == "fix" and record["seq"] not in undone)
    }
    newest = sorted(by_number.values(), key=lambda record: -record["seq"])[:RECENT_ROLLS]
    return [_roll(record, undone=record["seq"] in undone) for record in newest]


def _roll(record: Record, *, undone: bool) -> Values:
    roll = records.summarise(record)
    return {
        "seq": record["seq"],
        "number": roll.number,
        "title": roll.title,
        "pool": roll.pool,
        "faces": roll.faces,
        "outcome": roll.outcome,
        "score": roll.score,
        "success": roll.success,
        "chance": _chance(roll.chance),
        "effect": roll.effect,
        "fixed": record["type"] == "fix",
        "undone": undone,
    }


def _sheets(ctx: Context) -> list[Values]:
    """Those off stage are the referee's surprises."""
    roller = ctx.table.roller
    return [
        {
            "id": sheet.id,
            "name": sheet.name,
            "kind": sheet.kind,
            "dead": sheet.dead,
            "roller": sheet is roller,
            "tracks": ctx.tracks(sheet),
        }
        for sheet in ctx.table.party
        if not sheet.offstage
    ]
