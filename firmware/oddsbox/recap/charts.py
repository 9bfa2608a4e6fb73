"""The shapes of the recap's charts. Every place across is a percentage of the width."""

from collections.abc import Sequence

from msgspec import Struct

from oddsbox.core.table import Sheet
from oddsbox.recap.fortunes import Player
from oddsbox.recap.story import Story

_MOST_FOES = 6


class Lane(Struct, frozen=True):
    """One sheet's wounds over the evening. The line is 100 high where every box is crossed."""

    sheet: Sheet
    line: str  # an SVG path
    worst: tuple[int, int]  # the most boxes that were crossed, and of how many


def across(story: Story, place: int) -> float:
    """Where a beat has just happened. There is room to see how things stood at either end."""
    return round(100 * (place + 1) / (len(story.beats) + 1), 2)


def lanes(story: Story) -> list[Lane]:
    """Every character who can be hurt, and the foes who were hurt the most."""
    every = [lane for sheet in story.cast.values() if (lane := _lane(story, sheet)).worst[1]]
    foes = [lane for lane in every if lane.sheet.kind == "creature" and lane.worst[0]]
    foes = sorted(foes, key=lambda lane: -lane.worst[0])[:_MOST_FOES]
    shown = [lane for lane in every if lane.sheet.kind == "character"]
    shown += (lane for lane in every if lane in foes)
    return shown if any(lane.worst[0] for lane in shown) else []


def _lane(story: Story, sheet: Sheet) -> Lane:
    line, worst, was, height = "M0 100", (0, 0), None, 0.0
    for place, table in enumerate([story.beats[0].before, *(b.after for b in story.beats)], -1):
        now = table.sheets.get(sheet.id)
        if now and now is not was and not now.offstage:
            was, (crossed, boxes) = now, story.harm(table, sheet.id)
            worst = max(worst, (crossed, boxes))
            if boxes and height != (height := round(100 * min(1, crossed / boxes), 1)):
                line += f"H{across(story, place)}V{100 - height:g}"
            if now.dead and sheet.dead:
                return Lane(sheet, f"{line}H{across(story, place) + 0.5}", worst)
    return Lane(sheet, f"{line}H100", worst)


def luck_bars(players: Sequence[Player]) -> list[tuple[Player, float, float]]:
    """Each one's left edge and width, either side of a middle that is exactly as expected."""
    judged = [player for player in players if player.luck.rolls]
    scale = 48 / max([1, *(abs(player.surplus) for player in judged)])
    widths = (round(player.surplus * scale, 2) for player in judged)
    return [(p, min(50, 50 + w), max(abs(w), 0.5)) for p, w in zip(judged, widths, strict=True)]
