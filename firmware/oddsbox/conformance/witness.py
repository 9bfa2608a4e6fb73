"""A player who compares the panel, the page and the log at every picture."""

import json
import re
from functools import partial
from typing import Any

import msgspec

from oddsbox.boards import Button
from oddsbox.conformance.pictures import LayoutChecker
from oddsbox.core import commands
from oddsbox.core.events import Roll
from oddsbox.core.game import Command
from oddsbox.core.table import AnyTable, Permanent
from oddsbox.core.verdict import Verdict
from oddsbox.daemon import seats
from oddsbox.daemon.box import Box
from oddsbox.frames import BLANK
from oddsbox.games.registry import GAMES
from oddsbox.history.records import Record, as_json, read_record
from oddsbox.history.rolls import mark_undone, steps
from oddsbox.ui.controller import Tumble
from oddsbox.ui.drawing import layout
from oddsbox.ui.drawing.shapes import Boxes, Die, Label, Picture, Shape
from oddsbox.ui.result import ResultScreen
from oddsbox.ui.screen import AnyScreen, Context
from oddsbox.values import replace
from oddsbox.web import audience, referee
from oddsbox.web.mirror import Mirror

_COLOURS = {"roller": True, "opposition": False, "neither": None}


class Witness(LayoutChecker):
    """`log` and `tables` are what earlier witnesses of the same journal have gathered."""

    def __init__(self, log: list[Record], tables: dict[object, AnyTable], **options: Any) -> None:
        super().__init__(**options)
        self.log, self.tables = log, tables
        self.view: Any = None
        self.referee: Any = None
        self._screen: object = None
        self._basis: object = None
        self._mirror = Mirror(self.runner.box)
        self.runner.listeners.append(self._read_the_log)

    def _read_the_log(self, sent: tuple[Record, ...]) -> None:
        self.log += (read_record(GAMES, json.loads(as_json(record.fields))) for record in sent)

    def wait(self, ms: int) -> None:
        super().wait(ms)
        self._mirror.watch(self.shown, BLANK)
        box = self.shown.box
        basis = (box.ui.tumble, box.ui.screen, box.ui.hand, box.commits, box.table)
        if basis != self._basis and self.screen:
            self._basis, before = basis, self.view
            keys = box.ui.screen.keys(box.context)
            assert len(keys) == len(Button), "`keys` must give four; `Key()` does nothing"
            self.view = audience.view(self._mirror.shown)
            assert json.loads(as_json([self.view, audience.legends(self._mirror.shown)]))
            if box.ui.tumble:
                self._check_tumble(before, box.ui.tumble)
            else:
                self._check_undo(box.context)
                self._check_views(box)
                _check_seat(box)
                self._check_result(before, box.ui.screen, box.context)

    def _check_undo(self, ctx: Context) -> None:
        """However a step came to be the last, by play, undo or redo, the table is the same."""
        done, table = ctx.campaign.done, replace(ctx.table, permanent=Permanent())
        was = self.tables.setdefault((table.id, done and done[-1].seqs), table)
        assert was == table, f"the table differs at the same step; had a change no label?\n{was}"

    def _check_views(self, box: Box) -> None:
        """The panel, the audience and the referee name one roller, and show the same tracks."""
        ctx, view = box.context, self.view
        if ctx.table.id != box.ledger.box_state.table:
            return
        self.referee = referee.screen(box)
        theirs = [s for s in self.referee["sheets"] if not s["offstage"] and s["kind"] != "roll"]
        assert all(a.items() <= b.items() for a, b in zip(view["sheets"], theirs, strict=True))
        assert (view["turn"], view["pool"]) == (self.referee["turn"], self.referee["next"])
        picture, screen = self.shown.picture, box.ui.screen
        labels = [shape for shape in picture if isinstance(shape, Label)]
        rollers = [sheet["name"] for sheet in view["sheets"] if sheet["roller"]]
        if len(box.ui.stack) == 1 and rollers:
            assert rollers == [labels[0].text], f"the play screen must begin with {rollers}"
        if len(box.ui.stack) == 1 or isinstance(screen, ResultScreen):
            for sheet in view["sheets"]:
                for y in (label.y for label in labels if label.text == sheet["name"]):
                    drawn = [shape for shape in picture if shape.y in (y, y + 1)]
                    _check_track(drawn, layout.tracks(y, sheet["tracks"]))

    def _check_tumble(self, before: Any, tumble: Tumble) -> None:
        view = self.view
        assert (view["stage"], view["result"]) == ("rolling", [])
        for part in ("sheets", "rolls", "seq"):
            assert view[part] == before[part], "the page is ahead of the dice"
        assert self.log[-1].seq <= view["seq"], "the log is ahead of the dice"
        if tumble.lasts:
            self._check_chance(before, view)

    def _check_chance(self, before: Any, view: Any) -> None:
        if view["pool"]["sides"] == (before["pool"] or {}).get("sides"):
            step = {record.type for record in self.runner.box.recent if record.seq > view["seq"]}
            is_another = not step.isdisjoint(("fix", "fight"))  # which may throw initiative
            is_as_offered = view["pool"]["chance"] == before["pool"]["chance"]
            assert is_another or is_as_offered, "`preview` and `summarise` give different chances"

    def _check_result(self, before: Any, screen: AnyScreen, ctx: Context) -> None:
        verdicts = screen.verdicts(ctx)
        assert verdicts or not isinstance(screen, ResultScreen), "a result has no verdict"
        assert (self.view["stage"] == "result") == bool(verdicts)
        if verdicts:
            self._check_panel(verdicts[0], needs_dice=isinstance(screen, ResultScreen))
            self._check_page(verdicts[0].as_one, verdicts[1:])
            self._check_log(verdicts[0], ctx)
        is_new, self._screen = screen != self._screen, screen
        if is_new and isinstance(screen, ResultScreen):
            untold = _newly_hurt(before, self.view, ctx) - {verdicts[0].subject}
            assert not untold, f"{untold} took wounds, so `verdicts` must make it the `subject`"

    def _check_panel(self, verdict: Verdict, *, needs_dice: bool) -> None:
        picture = self.shown.picture
        dice = [shape.face for shape in picture if isinstance(shape, Die)]
        words = [*(shape.text for shape in picture if isinstance(shape, Label)), *dice]
        assert verdict.headline.lower() in " ".join(map(str, words)).lower(), "no headline is shown"
        assert f"#{verdict.roll.number}" in words, "the roll's number is not shown"
        faces = [layout.label(face) for face in verdict.roll.faces]
        leading = {str(word).partition(" ")[0] for word in words}
        is_a_list = any(answer.score in leading for answer in verdict.answers)  # of several totals
        if (dice or (needs_dice and not is_a_list)) and 1 < len(faces) <= 4:
            all_count = all(face.kept for face in verdict.roll.faces)
            in_order = partial(sorted, key=lambda face: "" if all_count else str(face))
            assert in_order(dice[-len(faces) :]) == in_order(faces), f"the dice were {faces}"

    def _check_page(self, verdict: Verdict, untold: tuple[Verdict, ...]) -> None:
        shown = self.view["result"][0]
        assert shown["headline"].startswith(verdict.headline)
        assert (shown["success"], shown["faces"]) == (_COLOURS[verdict.favours], verdict.roll.faces)
        told = json.dumps(as_json([self.view["result"], self.view["rolls"][: len(untold) + 1]]))
        for later in untold:
            assert not any(a.effect and json.dumps(a.effect)[1:-1] in told for a in later.answers)

    def _check_log(self, verdict: Verdict, ctx: Context) -> None:
        """Whoever has only the log comes to the same verdict, and can read its harm there."""
        log = mark_undone([record for record in self.log[-400:] if record.table == ctx.table.id])
        for step in steps(record for record in reversed(log) if record.game and not record.undone):
            logged = ctx.game.verdicts([r.event for r in step if isinstance(r.event, Roll)])
            if logged[0].roll.number == verdict.roll.number:
                assert _story(verdict) in map(_story, logged), "the log gives another verdict"
                if harm := verdict.harm:
                    words = f"{harm.victim} takes {harm.wounds}"
                    assert any(words in r.sentence for r in step), f'no `effect` says "{words}"'
                return
        raise AssertionError(f"roll #{verdict.roll.number} is not in the log")


def _check_seat(box: Box) -> None:
    """What the roller's seat is offered, it can send."""
    ctx, awaited = box.context, box.awaited
    sheet = ctx.table.in_play(awaited.roller) if awaited else None
    if not (sheet and len(box.ui.stack) == 1 and ctx.table.id == box.ledger.box_state.table):
        return
    options = seats.Scene(box).options(sheet)
    for dial in options.dials:
        assert dial.value in dial.values, f"{dial.label} is at {dial.value}, outside its values"
    for offer in filter(None, (options.main, *options.others)):
        if isinstance(command := offer.does, Command):
            is_known = type(command) in commands.accepted(ctx.game).values()
            assert is_known, f"{type(command).__name__} has a `player`, but is not in `commands`"
            sent = msgspec.json.decode(as_json(command), type=commands.from_a_seat(ctx.game))
            assert sent == command, f"{command} is not the same once it has been through JSON"


def _check_track(line: list[Shape], right: Picture) -> None:
    """A name's line has no track, or the right one."""
    words = " ".join(shape.text for shape in line if isinstance(shape, Label))
    if any(isinstance(shape, Boxes) for shape in line) or re.search(r"\d/\d", words):
        assert all(shape in line for shape in right), "the panel shows another track"


def _newly_hurt(before: Any, after: Any, ctx: Context) -> set[str]:
    def wounds(shown: Any) -> int:
        tracks = ctx.game.wound_tracks(ctx.table, ctx.table.sheets[shown["id"]])
        labels = {track.label for track in tracks}
        return sum(track.crossed for track in shown["tracks"] if track.label in labels)

    was = {sheet["id"]: sheet for sheet in before["sheets"]}
    return {s["name"] for s in after["sheets"] if wounds(s) > wounds(was[s["id"]])}


def _story(verdict: Verdict) -> object:
    roll = verdict.roll
    return verdict.headline, verdict.favours, verdict.harm, roll.faces, roll.chance
