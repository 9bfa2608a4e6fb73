"""What the panel turns to after a command, whoever sent it."""

from oddsbox.core.game import AnyCommand
from oddsbox.core.table import Change
from oddsbox.core.turns import ChooseRoller, EndFight, GiveTurn, PutDown, SetDial, StartFight
from oddsbox.ui.death import Death, fallen_hero
from oddsbox.ui.moves import HOME, Moves, Say, SetHand
from oddsbox.ui.result import ResultScreen
from oddsbox.ui.screen import Context, Push


def moves_after(before: Context, command: AnyCommand, change: Change) -> Moves:
    """There are none for a command that can be done behind whatever the panel is showing."""
    if isinstance(command, SetDial):
        return before.screens.dials(before)[command.dial].set_to(command.to), HOME
    if isinstance(command, PutDown):
        return SetHand(), HOME
    if own := before.screens.after(before, command, change):
        return own
    match command:
        case GiveTurn():
            return (HOME,)
        case ChooseRoller():
            return SetHand(), HOME
        case StartFight() | EndFight():
            return SetHand(), HOME, Say(change.text)
    if hero := fallen_hero(before.table, change):
        return HOME, Push(Death(hero.id))
    return ResultScreen.after(change) if change.rolls else ()
