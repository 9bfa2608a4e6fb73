"""The play screen of a named roll.

Thorin          HP 31/31     the roller; or the name of a roll that is anyone's
Axe              1 bonus
1d20+7               65%     bands take this line and those below
Goblin 1          HP 7/7     the target; or else the range and the mean
AC 15      damage 1d12+4
next: Bow        Round 1
"""

from oddsbox.core.text import counted
from oddsbox.core.turns import EndFight
from oddsbox.frames import WIDTH
from oddsbox.games.tray.rules.bonus import Plan
from oddsbox.games.tray.rules.commands import Declare, Pass, Throw
from oddsbox.games.tray.rules.forecast import Forecast
from oddsbox.games.tray.rules.goal import CRITICAL, FUMBLE
from oddsbox.games.tray.rules.named import NamedRoll
from oddsbox.games.tray.rules.sheet import Sheet
from oddsbox.games.tray.rules.table import Intent, Table
from oddsbox.games.tray.screens import choosing, next_roll
from oddsbox.games.tray.screens.next_roll import Context, tapping
from oddsbox.ui.controls import Key, Keys
from oddsbox.ui.drawing import layout
from oddsbox.ui.drawing.font import BODY, BOLD, SMALL, largest, measure
from oddsbox.ui.drawing.layout import CHANCE, FOOTER, LINE, ROWS, TOP
from oddsbox.ui.drawing.shapes import Gauge, Label, Picture
from oddsbox.ui.lists import TextPages, name_line, show
from oddsbox.ui.moves import HOME, Do, done
from oddsbox.ui.screen import Later, Push
from oddsbox.values import replace

NO_ENEMY = "No enemy is left"
_NO_ROLLS = "Has no rolls. Add some under Party, or in the file."
_GAUGE = 32
_PERCENT = 26
_LINES = (FOOTER - TOP) // LINE


def draw(ctx: Context, roller: Sheet) -> Picture:
    table, intent, plan = ctx.table, next_roll.declared(ctx), next_roll.plan(ctx)
    heading = sheet_line(ctx, roller, 0)
    if not intent:
        return *heading, *layout.paragraph(TOP, _NO_ROLLS)
    if table.has_nobody_to_attack:
        why = Label(0, TOP + 2, WIDTH, NO_ENEMY, BODY), *layout.line(ROWS[0], idle_words(table))
        return *heading, *layout.line(LINE, intent.roll), *why, *_last_line(ctx, intent)
    named, odds = table.roll_of(intent), next_roll.odds_of(ctx, plan)
    if not plan:
        return *heading, *layout.paragraph(TOP, named.fault)
    dice, goal, target = str(plan.expression), plan.goal, table.in_play(intent.target)
    title = "" if roller.kind == "roll" else named.name
    if odds and goal.bands:
        title += f" → {target.name}" if target else ""
        line = layout.line(LINE, *((title, dice) if title else (dice, _in_words(intent.bonuses))))
        last = () if len(odds.bands) == _LINES else _last_line(ctx, intent)
        return *heading, *line, *_bands(odds), *last

    if goal.words and not target:
        title = f"{title} needs {goal.target}" if title else f"Needs {goal.words}"
    if named.is_attack and not target:
        title = f"{title}, at nobody" if title else "At nobody"
    room = WIDTH if goal.target is None else WIDTH - CHANCE - 3 * layout.GAP
    return (
        *heading,
        *layout.line(LINE, title, _in_words(intent.bonuses)),
        Label(0, TOP + 2, room, dice, largest(dice, room, BOLD, BODY, SMALL)),
        *(_chance(odds) if odds else ()),
        *(_attack(ctx, intent, named, plan, target) if target else _outlook(plan, odds)),
        *_last_line(ctx, intent),
    )


def idle_words(table: Table) -> str:
    return "End the fight?" if table.fight else "Add a foe, or choose a roll"


def sheet_line(ctx: Context, sheet: Sheet, y: int) -> Picture:
    if sheet.kind == "roll":
        rolls = ctx.table.anyones
        return layout.line(y, sheet.name, f"{rolls.index(sheet) + 1}/{len(rolls)}")
    if sheet.dead or sheet.is_down:
        return layout.badged(y, sheet.name, "FALLS" if sheet.dead else "DOWN")
    return name_line(ctx, sheet, y)


def _attack(ctx: Context, intent: Intent, named: NamedRoll, plan: Plan, target: Sheet) -> Picture:
    needs = f"Needs {plan.goal.target}"
    if named.against and intent.needs is None:
        has_it = plan.goal.target is not None
        needs = f"{named.against} {plan.goal.target}" if has_it else f"Has no {named.against}"
    damage = named.damage and f"damage {named.damage}"
    return *sheet_line(ctx, target, ROWS[0]), *layout.line(ROWS[1], needs, damage)


def _outlook(plan: Plan, odds: Forecast | None) -> Picture:
    """The chances of a critical and a fumble come before the range and the mean."""
    lines = next_roll.outlook(plan, odds)
    for row, band in enumerate((CRITICAL, FUMBLE)):
        if odds and band in odds.bands:
            lines[row] = f"{band.name.capitalize()} {odds.percent(odds.bands[band])}"
    return *layout.line(ROWS[0], lines[0]), *layout.line(ROWS[1], lines[1])


def _last_line(ctx: Context, intent: Intent) -> Picture:
    after = next_roll.following(ctx, intent).roll
    fight = f"Round {ctx.table.round}" if ctx.table.fight else ""
    return layout.line(ROWS[2], "" if after == intent.roll else f"next: {after}", fight)


def _chance(odds: Forecast) -> Picture:
    if odds.chance is None:
        return ()
    figures = layout.chance(odds.chance)
    return (Label(figures.x - 7, TOP + 4, 6, "~", BODY), figures) if odds.trials else (figures,)


def _bands(odds: Forecast) -> Picture:
    """With gauges if each can have a line, and otherwise in two columns."""
    shapes: Picture = ()
    width = WIDTH if len(odds.bands) <= _LINES else WIDTH // 2 - 2
    for place, (band, chance) in enumerate(odds.bands.items()):
        rows = _LINES if width == WIDTH else (len(odds.bands) + 1) // 2
        x, y = place // rows * (WIDTH - width), TOP + place % rows * LINE
        words = odds.percent(chance)
        edge = x + width - (_PERCENT if width == WIDTH else measure(words))
        shapes += (Label(edge, y, x + width - edge, words, align="right"),)
        if width == WIDTH:
            edge -= _GAUGE
            shapes += (Gauge(edge, y + 1, _GAUGE, 6, float(chance)),)
        shapes += (Label(x, y, edge - x - 2, band.name),)
    return shapes


def _in_words(bonuses: int) -> str:
    if bonuses > 0:
        return counted(bonuses, "bonus", "bonuses")
    return counted(-bonuses, "penalty", "penalties") if bonuses else ""


def keys(ctx: Context, roller: Sheet) -> Keys:
    intent, plan = next_roll.declared(ctx), next_roll.plan(ctx)
    if ctx.table.people:
        bonus = Key("", (), "Who", (HOME, show(choosing.who)))
        penalty = Key("", (), "More", (HOME, Later(choosing.this_throw)))
    else:
        bonus = Key("", (), "Pick", (HOME, Later(choosing.anyones_by_columns)))
        penalty = Key("", (), "List", (HOME, show(choosing.anyones_or_a_change)))
    ap = Key("", (), "Menu", (HOME, Push(ctx.menu)))
    if not intent:
        return bonus, penalty, ap, Key("pass", (Do(Pass(roller.id)),)) if ctx.table.fight else Key()
    (better, worse), after = plan.labels if plan else ("", ""), next_roll.following(ctx, intent)
    ap = replace(ap, label="next", tap=(Do(Declare(after.who, after.roll, after.target)),))
    if ctx.table.has_nobody_to_attack:
        end, more = Key("END", done(EndFight(), HOME)), Key("more", (HOME, show(choosing.more)))
        return bonus, penalty, ap, end if ctx.table.fight else more
    # The remedy comes last, where the play screen may have no room for it.
    why = TextPages("Its dice need mending", ctx.table.roll_of(intent).fault)
    return (
        replace(bonus, label=better, tap=tapping(replace(intent, bonuses=intent.bonuses + 1))),
        replace(penalty, label=worse, tap=tapping(replace(intent, bonuses=intent.bonuses - 1))),
        ap,
        Key("ROLL", (Do(Throw(intent)),)) if plan else Key("why", (Push(why),)),
    )
