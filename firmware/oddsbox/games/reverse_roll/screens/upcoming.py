"""The play screen's picture: what ROLL would do, and its chance."""

from fractions import Fraction

from oddsbox.core.summary import Preview
from oddsbox.frames import WIDTH
from oddsbox.games.reverse_roll.rules import odds
from oddsbox.games.reverse_roll.rules.d100 import CHARACTERISTICS
from oddsbox.games.reverse_roll.rules.sheet import ROLLED, Intent, Sheet
from oddsbox.games.reverse_roll.rules.table import Table
from oddsbox.games.reverse_roll.rules.words import action_words, pool
from oddsbox.games.reverse_roll.screens.next_roll import Context, title, weapon_state
from oddsbox.ui.drawing import layout
from oddsbox.ui.drawing.font import BODY, BOLD, FIGURES, SMALL, fit
from oddsbox.ui.drawing.layout import CHANCE, LINE, TOP
from oddsbox.ui.drawing.shapes import Label, Picture
from oddsbox.ui.lists import name_line
from oddsbox.values import replace

_SHORT = ("Aim", "Stk", "Bld", "Gut", "Int", "Lck", "Skl")
_CELL = WIDTH // len(_SHORT)
_UNROLLED = {
    "reload": ("RELOAD", "Out of rounds. Reloading takes the turn."),
    "pull": ("PULL", "It is impaled. Freeing it takes the turn."),
    "end": ("END", "Nobody is left on the other side."),
}


def chance(table: Table, actor: Sheet, intent: Intent) -> Fraction:
    """Of success; in an opposed test, of winning; and while a blow waits, of stopping it."""
    if blow := table.blow:
        return odds.stop(actor.terms(intent), table.read(blow.throw).percentile)
    if intent.action != "oppose":
        return odds.success(actor.terms(intent))
    return odds.win(actor.terms(intent), table.sheets[intent.targets[0]].terms(intent.resistance))


def preview(table: Table, roller: Sheet, intent: Intent) -> Preview:
    actor = table.actor
    waiting = Preview(
        title="", roller=roller.id, actor=actor.id if actor else None, opponents=intent.targets
    )
    if intent.action not in ROLLED:
        words = f"{roller.name}: {title(table, intent)}"
        return replace(waiting, title=words, note=_why_no_dice(intent)[1])
    names = ", ".join(table.sheets[target].name for target in intent.targets)
    return replace(
        waiting,
        title=f"{roller.name} {action_words(intent.action, names)}",
        pool=pool(intent.tested, roller.terms(intent).tn),
        sides=(10, 10),
        chance=chance(table, roller, intent),
    )


def _why_no_dice(intent: Intent) -> tuple[str, str]:
    return _UNROLLED.get(intent.action, (intent.action.upper(), "It needs no roll."))


def draw(ctx: Context, actor: Sheet, intent: Intent) -> Picture:
    table = ctx.table
    header = (
        *name_line(ctx, actor),
        *layout.line(LINE, _heading(table, actor, intent), _when(table, intent)),
    )
    if intent.action not in ROLLED:
        verb, why = _why_no_dice(intent)
        why_lines = layout.paragraph(TOP + 20, why, font=BODY)
        return *header, Label(0, TOP + 2, WIDTH, verb, BOLD), *why_lines
    tn = f"TN {actor.terms(intent).tn}"
    return (
        *header,
        Label(0, TOP, WIDTH - CHANCE, tn, FIGURES),
        layout.chance(chance(table, actor, intent)),
        *_details(ctx, actor, intent),
    )


def turn_words(table: Table, actor: Sheet, intent: Intent) -> str:
    return f"{fit(actor.name, 40)}: {title(table, intent)}"


def _heading(table: Table, actor: Sheet, intent: Intent) -> str:
    if intent.action == "test":
        is_bare = intent.stat == "number"
        return f"Bare TN {intent.bare}" if is_bare else f"{intent.stat.capitalize()} test"
    if intent.action == "work" and table.task:
        return f"Task: {table.task.levels} of {table.task.total}"
    if intent.action == "oppose":
        return "vs " + ", ".join(_why(table.sheets[intent.targets[0]], intent.resistance))
    if intent.action in ROLLED and intent.targets:
        state = weapon_state(actor, intent.weapon)
        return f"{fit(intent.weapon, 52)} {state}" if state else intent.weapon or "bare hands"
    return title(table, intent)


def _when(table: Table, intent: Intent) -> str:
    if not (turn := table.fight):
        return ""
    return f"Round {turn.round}" if intent.cost == "turn" else intent.cost.capitalize()


def _details(ctx: Context, actor: Sheet, intent: Intent) -> Picture:
    y, parts = TOP + 2 * LINE, _why(actor, intent)
    if not intent.targets:
        bearing = ", ".join(parts[1:])  # the strip has the first part
        return *_strip(y, actor, intent.stat), *layout.line(y + 2 * LINE, bearing)
    reasons = layout.paragraph(y, ", ".join(parts), bottom=y + 2 * LINE)
    row, targets = y + len(reasons) * LINE, [ctx.table.sheets[each] for each in intent.targets]
    if len(targets) > 1:
        against = layout.line(row, ", ".join(target.name for target in targets))
    else:
        against = name_line(ctx, targets[0], row)
    # A result has its victim and the next turn in these same rows, so they change little.
    turn = turn_words(ctx.table, actor, intent) if len(reasons) == 1 else ""
    return *reasons, *against, *layout.line(y + 2 * LINE, turn)


def _why(actor: Sheet, intent: Intent) -> list[str]:
    """How the TN is made up, and what will bear on the result."""
    stat, modifiers = intent.tested, intent.modifiers
    rating, effective = actor.rating(stat, intent.bare), actor.effective(intent)
    aimed = actor.has_aimed(intent)
    parts = (
        (True, f"{stat.capitalize()} {rating}"),
        (aimed, "aimed +1"),
        (effective < (rating + 1 if aimed else rating), f"range {effective}"),
        (modifiers.tn, f"TN {modifiers.tn:+}"),
        (modifiers.percentile, f"roll {modifiers.percentile:+}"),
        (modifiers.steps, f"step {modifiers.steps:+}"),
        (stat in actor.primary, "may flip"),
    )
    return [text.replace(" ", "\xa0") for applies, text in parts if applies]


def _strip(y: int, actor: Sheet, now: str) -> Picture:
    """Every characteristic in the order that AP steps through them, and then the skills' cell."""
    skills = actor.stats[len(CHARACTERISTICS) :]
    stats = (*CHARACTERISTICS, now if now in skills else skills[0])
    names, ratings = [], []
    for n, stat in enumerate(stats):
        x, lit = 1 + n * _CELL, _CELL if stat == now else 0
        rating = f"{actor.rating(stat)}*" if stat in actor.primary else str(actor.rating(stat))
        names.append(Label(x, y, _CELL, _SHORT[n], SMALL, "centre", lit))
        ratings.append(Label(x, y + LINE, _CELL, rating, SMALL, "centre", lit))
    return *names, *ratings
