"""The play screen, which also asks whatever a blow is waiting for, and the result after it."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from oddsbox.core.game import AnyCommand
from oddsbox.core.summary import Face, Preview
from oddsbox.core.table import Change
from oddsbox.core.verdict import Verdict
from oddsbox.games.reverse_roll.rules import commands, d100, fixes, referee
from oddsbox.games.reverse_roll.rules.sheet import ROLLED, TESTS, Intent, Modifiers, Sheet
from oddsbox.games.reverse_roll.rules.table import Table
from oddsbox.games.reverse_roll.rules.throws import Test
from oddsbox.games.reverse_roll.rules.verdicts import open_question
from oddsbox.games.reverse_roll.screens import next_roll, questions, results, upcoming
from oddsbox.games.reverse_roll.screens.choosing import fight, who
from oddsbox.games.reverse_roll.screens.next_roll import Context
from oddsbox.ui.controls import Key, Keys, Menu
from oddsbox.ui.death import Death
from oddsbox.ui.drawing import layout
from oddsbox.ui.drawing.shapes import Picture
from oddsbox.ui.lists import Chooser, ReadOnlyScreen, show
from oddsbox.ui.moves import HOME, Do, Moves, Say, Sound
from oddsbox.ui.offers import Dial
from oddsbox.ui.result import ResultScreen, ids_in
from oddsbox.ui.screen import Later, PublicScreen, Push, Root, Swap
from oddsbox.values import replace


class Play(Chooser[Context], PublicScreen[Context], frozen=True):
    """A pending choice is read from the table, so an undo or a restart finds it here too."""

    def menu(self, ctx: Context) -> Menu:
        return questions.choices(ctx)

    def dice(self, faces: Sequence[Face]) -> Picture:
        return results.dice(faces)

    def has_room_for_dice(self, ctx: Context) -> bool:
        return bool(ctx.table.blow or not ctx.table.ruling)

    def verdicts(self, ctx: Context) -> tuple[Verdict, ...]:
        """Once its target begins to choose, a blow gives way to the parry that is on offer."""
        roll = open_question(ctx.table)
        if roll is None or (roll.waiting and self.cursor is not None):
            return ()
        return ctx.game.verdicts([roll])

    def draw(self, ctx: Context) -> Picture:
        if question := questions.asked(ctx):
            menu = self.menu(ctx)
            return questions.draw(ctx, question[0], menu, self.at(menu))
        if declaration := next_roll.declared(ctx):
            return upcoming.draw(ctx, *declaration)
        return layout.message(ctx.table.name, "Nobody is left to roll. Hold AP for the menu.")

    def keys(self, ctx: Context) -> Keys:
        if not questions.asked(ctx):
            return _playing(ctx)
        menu = self.menu(ctx)
        return *self.steps(menu, "up", "down"), _only_menu(ctx), self.ok(menu)


class Result(ResultScreen[Context], frozen=True):
    """An area burst has a page for each target."""

    aside: str = ""  # to say on leaving
    is_answered: bool = False  # the dice just thrown were the target's

    def dice(self, faces: Sequence[Face]) -> Picture:
        return results.answering_dice(faces) if self.is_answered else results.dice(faces)

    def draw(self, ctx: Context) -> Picture:
        verdict, told = self.pages[0], replace(ctx, table=self.table_so_far(ctx))
        header = results.header(told, verdict, partial(self.sheet, told.table))
        answer = verdict.answers[0].faces if self.is_answered and verdict.answers else ()
        is_over = ctx.table.fight and len(self.pages) == 1 and not questions.asked(ctx)
        # A test's working is short, so it needs no screen of its own.
        working = [] if verdict.opponent else list(verdict.working)
        aside = "hold: why" if verdict.opponent and self._goes_on(ctx) else ""
        if is_over and len(working) < 2:
            last = results.next_turn(ctx)
        else:
            last = layout.line(layout.ROWS[2], working.pop() if working else "")
        return *header, *results.body(verdict, answer, working[0] if working else aside), *last

    def table_so_far(self, ctx: Context) -> Table:
        last, untold = ctx.table.last, len(self.pages) - 1
        if not (last and untold):
            return ctx.table
        return replace(fixes.without_hits(ctx.table, last.hits[-untold:]), fight=last.fight)

    def preview(self, ctx: Context, usual: Preview | None) -> Preview | None:
        """The turn is not over until every target has been told of."""
        last = ctx.table.last
        if not (last and len(self.pages) > 1):
            return usual
        title, who = self.pages[0].roll.title, last.throw.who
        return Preview(
            title=title,
            note="ROLL shows the next target",
            roller=who,
            opponents=last.intent.targets,
        )

    def keys(self, ctx: Context) -> Keys:
        verdict = self.pages[0]
        why: Moves = (Push(Working(self)),)
        bonus, penalty, ap, roll = _playing(ctx)
        if questions.asked(ctx):
            bonus, penalty, ap = Key(), Key(), _only_menu(ctx)
        if not self._goes_on(ctx):  # ROLL throws again, and a button that logs can have no hold
            if verdict.opponent:
                ap = replace(ap, label="why", tap=why)
            return bonus, penalty, ap, roll
        onward: Moves = (HOME, Say(self.aside)) if self.aside else (HOME,)
        if len(self.pages) > 1:
            onward = Swap(replace(self, pages=self.pages[1:])), Sound(self.pages[1].cue)
        return bonus, penalty, ap, Key("next", onward, "why", why if verdict.opponent else ())

    def _goes_on(self, ctx: Context) -> bool:
        """Whether ROLL only turns to what is next. The next actor's roll is never made unseen."""
        return bool(len(self.pages) > 1 or ctx.table.fight or questions.asked(ctx))


class Working(ReadOnlyScreen[Context], PublicScreen[Context], frozen=True):
    """How the dice led to a result. The page goes on showing that result meanwhile."""

    result: Result

    def draw(self, ctx: Context) -> Picture:
        verdict = self.result.pages[0]
        return (
            *layout.line(0, verdict.roll.title),
            *layout.roll_line(
                verdict.headline.capitalize(), verdict.roll.number, unsaved=ctx.unsaved
            ),
            *layout.paragraph(layout.TOP, "\n".join(verdict.working)),
        )

    def verdicts(self, ctx: Context) -> tuple[Verdict, ...]:
        return self.result.pages


def after(ctx: Context, command: AnyCommand, change: Change) -> Moves:
    """What the panel turns to. `ctx` is from before the command."""
    answered = next_roll.modify_answer(ctx, Modifiers())
    match command:
        case commands.Declare(intent=intent):
            return next_roll.modify(ctx, intent), HOME
        case commands.Act(intent=Intent(cost=cost)) | commands.BeBoring(cost=cost):
            told = (HOME, Say(next_roll.forgone(change) or change.text))
            return next_roll.after_action(ctx, cost), *(_result(change) if change.rolls else told)
        case commands.ModifyAnswer(modifiers):
            return next_roll.modify_answer(ctx, modifiers), HOME
        case commands.Parry() | commands.TakeIt():
            return answered, *_result(change, open_question(ctx.table))
        case commands.TryLuck():
            return answered, Root(Play())
        case commands.Rule(who, dead):
            is_last = dead and not _awaits_ruling(change)
            return (
                answered,
                Root(Play()),
                Push(Death(who)) if is_last else Say(change.text),
            )
        case referee.Hurt() if _awaits_ruling(change):
            return (Root(Play()),)
    return _result(change) if change.rolls else ()


def _result(change: Change, blow: Test | None = None) -> Moves:
    """`blow` is the attack that the change has answered, if any."""

    def moves(ctx: Context) -> Moves:
        if ctx.table.blow:
            return (Root(Play()),)
        pages = ctx.verdicts([blow, *change.results] if blow else change.results)
        result = Result(pages, ids_in(ctx.table), next_roll.forgone(change), blow is not None)
        return Root(Play()), Push(result)

    return (Later(moves),)


def _awaits_ruling(change: Change) -> bool:
    return isinstance(change.table, Table) and change.table.ruling is not None


def _only_menu(ctx: Context) -> Key:
    return Key("Menu", (Say("Hold AP for the menu"),), "Menu", (HOME, Push(ctx.menu)))


def _playing(ctx: Context) -> Keys:
    if not (declaration := next_roll.declared(ctx)):
        return Key(), Key(), _only_menu(ctx), Key()
    actor, intent = declaration
    bonus = Key("Who", (HOME,), "Who", (HOME, show(who)))
    penalty = Key("Fight", (HOME,), "Fight", (HOME, show(fight)))
    ap = _only_menu(ctx)
    act = (Do(commands.Act(actor.id, intent)),)
    if intent.action not in ROLLED:
        return bonus, penalty, ap, Key("OK", act)
    tn = next_roll.action_dial(ctx, actor, intent)
    label, following = _following(ctx.table, actor, intent)
    return (
        replace(bonus, label="TN+", tap=_nudged(tn, 1)),
        replace(penalty, label="TN-", tap=_nudged(tn, -1)),
        replace(ap, label=label, tap=(Do(commands.Declare(actor.id, following)),)),
        Key("ROLL", act),
    )


def _nudged(tn: Dial, by: int) -> Moves:
    if tn.value + by in tn.values:
        return HOME, tn.set_to(tn.value + by)
    return HOME, Say(f"TN {d100.MOST_TN if by > 0 else 1} is the limit")


def _following(table: Table, actor: Sheet, intent: Intent) -> tuple[str, Intent]:
    """A tap of AP: the next characteristic or, as an attack has its own, the next target."""
    if intent.action in TESTS:
        return "stat", replace(intent, stat=dict(pairwise(actor.stats)).get(intent.stat, "aim"))
    targets = [(enemy.id,) for enemy in table.enemies(actor)]
    if intent.targets not in targets:
        return "Menu", intent
    after = (targets.index(intent.targets) + 1) % len(targets)
    return "target", replace(intent, targets=targets[after])
