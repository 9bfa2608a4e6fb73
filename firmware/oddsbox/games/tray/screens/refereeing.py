"""The referee's part: dealing a total out, the other tracks, fights and `Fix roll`."""

from oddsbox.core.care import Hurt
from oddsbox.games.tray.rules.commands import Cross, Deal, StartFight
from oddsbox.games.tray.rules.playing import Fix, before_last, fitting
from oddsbox.games.tray.rules.rolls import Roll
from oddsbox.games.tray.rules.sheet import Sheet
from oddsbox.games.tray.rules.table import Intent, Table
from oddsbox.games.tray.rules.verdicts import TITLE
from oddsbox.games.tray.rules.words import LARGEST_NUMBER
from oddsbox.games.tray.screens.next_roll import Context
from oddsbox.history.rolls import mark_undone
from oddsbox.ui.controls import FIX_IS_GONE, NOTHING_TO_FIX, Item, Menu
from oddsbox.ui.lists import place_of, sheet_list, show
from oddsbox.ui.menus.fights import start_or_end
from oddsbox.ui.moves import HOME, Do
from oddsbox.ui.offer_lists import item, items, telling
from oddsbox.ui.offers import Amount, Choices, Offer, Several
from oddsbox.values import replace

START_FIGHT = Offer("Start fight", StartFight(), "Throws each Initiative")
_TOTALS = 10


def menu(ctx: Context) -> list[Item]:
    return [*items(dealing(ctx), telling(HOME)), item(start_or_end(ctx.table, START_FIGHT))]


def dealing(ctx: Context) -> list[Offer]:
    """Of the last total that was only a number, so that saves can be rolled after a fireball."""
    own = mark_undone([record for record in ctx.recent if record.table == ctx.table.id])
    rolls = (r.event for r in reversed(own) if isinstance(r.event, Roll) and not r.undone)
    totals = [
        roll
        for each in rolls
        for roll in each.restated or (each,)
        if roll.action in ("throw", "damage") and roll.success is None
        if 0 < roll.total <= LARGEST_NUMBER
    ][:_TOTALS]
    if not (totals and any(sheet.tracks for sheet in ctx.table.on_stage)):
        return []
    last, *earlier = totals

    def before() -> list[Offer]:
        return [Offer(f"{t.total}: {_title(t)}", _uses(ctx.table, t, [])) for t in earlier]

    others = [Offer("An earlier total", Choices("Which total?", before))] if earlier else []
    return [Offer(f"Deal or heal {last.total}", _uses(ctx.table, last, others), _title(last))]


def _title(roll: Roll) -> str:
    return ", ".join(filter(None, (roll.who, roll.name))) or TITLE


def _uses(table: Table, roll: Roll, others: list[Offer]) -> Choices:
    def use(verb: str, part: str, boxes: int) -> Offer:
        heals, title = verb == "Heal", f"{verb} {boxes}"
        among = tuple(s.id for s in table.by_sides(foes_first=not heals) if s.can_take(heals=heals))
        deal = Deal(boxes, heals, total_of=roll.number)
        whom = Several(title, deal, ("targets",), among, (), f"{title} to", ("yes", ""))
        label = f"{verb} {part}{boxes}"
        return Offer(label, whom) if among else Offer(label, None, "Nothing to heal")

    parts = ("", roll.total), ("half, ", roll.total // 2)
    uses = [use(verb, *part) for verb in ("Deal", "Heal") for part in parts if part[1]]
    return Choices(f"Roll #{roll.number}", lambda: [*uses, *others], _title(roll))


def care(sheet: Sheet) -> list[Offer]:
    dies = Offer("Dies", Hurt(sheet.id, 1), f"{sheet.name} dies", confirm=True)
    offers = [dies] if sheet.is_down else []
    for track in sheet.as_tracks[1:]:
        ways = ("Cross off", track.boxes - track.crossed), ("Restore", track.crossed)
        for verb, most in (way for way in ways if way[1]):
            label = f"{verb} {track.label}"
            cross = Cross(sheet.id, track.label, restores=verb == "Restore")
            boxes = Amount(label, cross, "boxes", range(1, most + 1), ("box", "boxes"))
            offers.append(Offer(label, boxes, f"{track.label} {track.count}/{track.boxes}"))
    return offers


def fix(table: Table) -> Item:
    if not (table.fixable and table.last):
        return NOTHING_TO_FIX
    label = f"Fix roll #{table.fixable.roll.number}"
    return Item(label, (show(_whose),), "Change the roller or the target")


def _whose(ctx: Context) -> Menu:
    if not ctx.table.fixable:
        return FIX_IS_GONE
    table, last, fixable = before_last(ctx.table)
    rollers = [sheet for sheet in table.on_stage if any(fitting(last, fixable, sheet))]
    title = f"Fix roll #{fixable.roll.number}"
    menu = sheet_list(ctx, title, rollers, lambda who: (show(_what, who=who),), last.who)
    return replace(menu, note="Whose was it?")


def _what(ctx: Context, *, who: int) -> Menu:
    """Each of their rolls that has the dice that were thrown, at each target that it could have."""
    if not ctx.table.fixable:
        return FIX_IS_GONE
    table, last, fixable = before_last(ctx.table)
    fixes = [
        Fix(who, named.name, target)
        for named in fitting(last, fixable, table.sheets[who])
        for target in (*(s.id for s in table.targets(Intent(who=who, roll=named.name))), None)
    ]
    rows = [
        Item(f"{f.roll} → {table.sheets[f.target].name}" if f.target else f.roll, (Do(f),))
        for f in fixes
    ]
    alike = [f for f in fixes if f.target == last.target]
    likeliest = next((f for f in alike if f.roll == last.roll), next(iter(alike), None))
    title, note = f"Fix roll #{fixable.roll.number}", f"What did {table.sheets[who].name} roll?"
    return Menu(title, rows or [Item("None has those dice")], note, place_of(likeliest, fixes))
