"""The play screen's picture: what ROLL would do, and its chance."""

from fractions import Fraction

from oddsbox.core.summary import Preview
from oddsbox.core.text import percent
from oddsbox.frames import WIDTH
from oddsbox.games.reverse_roll.rules import odds
from oddsbox.games.reverse_roll.rules.d100 import CHARACTERISTICS
from oddsbox.games.reverse_roll.rules.sheet import ATTACKS, ROLLED, Intent, Sheet
from oddsbox.games.reverse_roll.rules.table import Table
from oddsbox.games.reverse_roll.rules.words import action_words, pool
from oddsbox.games.reverse_roll.screens.next_roll import Context, title, weapon_state
from oddsbox.ui.drawing import layout
from oddsbox.ui.drawing.font import BODY, BOLD, FIGURES, SMALL, fit, measure
from oddsbox.ui.drawing.layout import LINE, ROWS, TOP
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
    if intent.action not in ROLLED:
        verb, why = _why_no_dice(intent)
        return (
            *name_line(ctx, actor),
            *layout.line(LINE, title(table, intent), _when(table, intent)),
            Label(0, TOP + 2, WIDTH, verb, BOLD),
            *layout.paragraph(TOP + 20, why, font=BODY),
        )
    tn, odds_now = f"TN {actor.terms(intent).tn}", percent(chance(table, actor, intent))
    x, right = measure(tn, FIGURES) + 2, WIDTH - measure(odds_now, FIGURES) - 2
    middle = (_when(table, intent), _weapon(actor, intent, right - x))
    return (
        *name_line(ctx, actor),
        *_against(ctx, intent),
        Label(0, TOP, x, tn, FIGURES),
        Label(right, TOP, WIDTH - right, odds_now, FIGURES, "right"),
        *(
            Label(x, TOP + row * LINE, right - x, words, align="centre")
            for row, words in enumerate(middle)
        ),
        *_details(table, actor, intent),
    )


def turn_words(table: Table, actor: Sheet, intent: Intent) -> str:
    return f"{fit(actor.name, 40)}: {title(table, intent)}"


def _against(ctx: Context, intent: Intent) -> Picture:
    """The targets, where a result has its victim; or else the kind of test."""
    table = ctx.table
    targets = [table.sheets[each] for each in intent.targets]
    if len(targets) == 1:
        return name_line(ctx, targets[0], LINE)
    if targets:
        return layout.line(LINE, ", ".join(target.name for target in targets))
    if intent.action == "work" and table.task:
        return layout.line(LINE, f"Task: {table.task.levels} of {table.task.total}")
    is_bare = intent.stat == "number"
    return layout.line(
        LINE, f"Bare TN {intent.bare}" if is_bare else f"{intent.stat.capitalize()} test"
    )


def _weapon(actor: Sheet, intent: Intent, width: int) -> str:
    if intent.action not in ATTACKS:
        return ""
    if state := weapon_state(actor, intent.weapon):
        return f"{fit(intent.weapon, width - measure(f' {state}') - 1)} {state}".strip()
    return intent.weapon or "bare hands"


def _when(table: Table, intent: Intent) -> str:
    if not (turn := table.fight):
        return ""
    return f"Round {turn.round}" if intent.cost == "turn" else intent.cost.capitalize()


def _details(table: Table, actor: Sheet, intent: Intent) -> Picture:
    parts = _why(actor, intent)
    if not intent.targets:
        bearing = ", ".join(parts[1:])  # the strip has the first part
        return *_strip(ROWS[0], actor, intent.stat), *layout.line(ROWS[2], bearing)
    reasons = ", ".join(parts)
    if intent.action == "oppose":
        theirs = ", ".join(_why(table.sheets[intent.targets[0]], intent.resistance))
        reasons += (" " if measure(reasons) > WIDTH else "\n") + f"vs\xa0{theirs}"
    return (
        *layout.paragraph(ROWS[0], reasons, bottom=ROWS[2]),
        *layout.line(ROWS[2], turn_words(table, actor, intent)),
    )


def _why(actor: Sheet, intent: Intent) -> list[str]:
    """How the TN is made up, and what will bear on the result."""
    stat, modifiers = intent.tested, intent.modifiers
    rating, effective = actor.rating(stat, intent.bare), actor.effective(intent)
    aimed = actor.has_aimed(intent)
    is_capped = effective < (rating + 1 if aimed else rating)
    parts = (
        (True, f"{stat.capitalize()} {rating}"),
        (aimed, "aimed: no gain" if is_capped else "aimed +1"),
        (is_capped, f"range {effective}"),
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
