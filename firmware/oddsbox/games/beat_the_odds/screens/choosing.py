"""Who rolls, and against whom: the Who and Fight lists."""

from collections.abc import Iterable

from oddsbox.games.beat_the_odds.rules.commands import Declare, Pass
from oddsbox.games.beat_the_odds.rules.ladder import Action
from oddsbox.games.beat_the_odds.rules.table import Intent, Sheet, Table
from oddsbox.games.beat_the_odds.screens.next_roll import Context, declared, title
from oddsbox.ui.controls import Item, Menu
from oddsbox.ui.lists import place_of, show
from oddsbox.ui.menus.fights import start_or_end
from oddsbox.ui.menus.foes import add_foe
from oddsbox.ui.menus.who import turn_items, who_acts, who_rolls
from oddsbox.ui.moves import HOME, Moves
from oddsbox.ui.offer_lists import item, items
from oddsbox.ui.offers import Choices, Offer
from oddsbox.values import replace

Deed = tuple[Action, int | None]  # an action, and its target


def who(ctx: Context) -> Menu:
    table = ctx.table
    if not (turn := table.fight):
        return who_rolls(ctx, show(fight)) if table.foes else who_rolls(ctx)

    fighters, due = table.fighters, table.due
    # The likeliest override is another of the same side.
    waiting = (
        s for s in fighters if due and s.kind == due.kind and s.id not in (*turn.acted, due.id)
    )
    start = place_of(next(waiting, due), fighters)
    return who_acts(ctx, turn_items(ctx, fighters), start)


def fight(ctx: Context, *, new_foe: int | None = None) -> Menu:
    """The cursor starts on attacking `new_foe`, who has just come on."""
    table = ctx.table
    if (declaration := declared(ctx)) is None:
        return who(ctx)
    roller, intent = declaration

    def after_adding(foe: int) -> Moves:
        is_struck = table.fight and intent.action == "defend"  # so it is no time to attack
        return (HOME,) if is_struck else (HOME, show(fight, new_foe=foe))

    offers = turn_offers(table, roller, intent, is_short=new_foe is None)
    rows = items(offers)
    if not ctx.locked:
        rows.append(Item("Add foe", (show(add_foe, then=after_adding),)))
        if table.fight or table.foes:
            rows.append(item(start_or_end(table)))
    start = place_of(("attack", new_foe), deeds(table, roller))
    if table.fight and not table.enemies(roller):
        start = len(rows) - 1
    elif table.fight and new_foe is None and len(_other_targets(table, roller, intent)) > 2:
        start = 1  # so that three are within one step
    note = f"Round {table.round}" if table.fight else "Fight"
    return Menu(roller.name, rows, note, start, ctx.tracks(roller), public=True)


def turn_offers(
    table: Table, roller: Sheet, intent: Intent, *, is_short: bool = True
) -> list[Offer]:
    """In a fight, the short way to another target comes first."""
    offered, others = deeds(table, roller), list[Offer]()
    if table.fight and is_short:
        others = _other_targets(table, roller, intent)
        if intent.action == "attack":
            offered = [each for each in offered if each[0] != "attack" or each[1] == intent.target]
    offers = [*others, *deed_offers(table, roller, intent, offered)]
    if intent.action != "act":
        offers.append(offer(table, roller, intent, ("act", None)))
    if table.fight and (actor := table.actor):
        offers.append(Offer("Pass", Pass(actor.id), f"{actor.name}'s turn"))
    return offers


def _other_targets(table: Table, roller: Sheet, intent: Intent) -> list[Offer]:
    """The same turn against someone else: another foe to attack, or another character struck."""
    if intent.action == "attack":
        others = (foe for foe in table.foes if foe.id not in (intent.target, roller.id))
        return [offer(table, roller, intent, ("attack", foe.id)) for foe in others]
    attacker = table.in_play(intent.target)
    if not (intent.action == "defend" and attacker and attacker.kind == "creature"):
        return []
    return [
        Offer(
            f"{sheet.name} defends",
            Declare(sheet.id, replace(intent, points=0)),
            f"{attacker.name} strikes {sheet.name}",
        )
        for sheet in table.characters
        if sheet.id != roller.id
    ]


def deeds(table: Table, roller: Sheet) -> list[Deed]:
    """Every attack, defence and contest open to the roller. The last foe's come first."""
    made = table.open_challenge
    answer: list[Deed] = [("resist", made.who)] if made and made.rival == roller.id else []
    contests: list[Deed] = [("contest", s.id) for s in table.fighters if s.id != roller.id]
    return [*answer, *_blows(table, roller), *contests]


def _blows(table: Table, roller: Sheet) -> list[Deed]:
    foes = sorted((foe.id for foe in table.foes), key=lambda foe: foe != roller.last_foe)
    if roller.kind == "creature":  # a character who is attacked makes the roll
        return [("attack", foe) for foe in foes if foe != roller.id]
    kinds: tuple[Action, ...] = ("attack", "defend")
    return [*((action, foe) for foe in foes for action in kinds), ("defend", None)]


def deed_offers(table: Table, roller: Sheet, now: Intent, offered: Iterable[Deed]) -> list[Offer]:
    offers = [offer(table, roller, now, deed) for deed in offered]
    allies = [sheet.id for sheet in table.characters if sheet.id != roller.id]
    if allies and roller.kind == "character":
        rivals = Choices(
            "Who attacks?", lambda: [offer(table, roller, now, ("defend", ally)) for ally in allies]
        )
        offers.append(Offer("Defend vs an ally", rivals))
    return offers or [Offer("Nobody to attack", None, "Add a foe first")]


def offer(table: Table, roller: Sheet, now: Intent, deed: Deed) -> Offer:
    intent, foe = replace(now, action=deed[0], target=deed[1]), table.in_play(deed[1])
    whose = "Rival" if deed[0] == "contest" else "Foe"
    hurt = f"{whose}: {table.crossed(foe)} of {table.boxes(foe)} crossed" if foe else ""
    return Offer(title(table, intent), Declare(roller.id, intent), hurt)
