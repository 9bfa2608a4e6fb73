import pytest

from oddsbox.core.dice import Dice
from oddsbox.core.events import Note
from oddsbox.core.table import Change
from oddsbox.games.beat_the_odds.rules import commands
from oddsbox.games.beat_the_odds.rules.table import Intent
from oddsbox.history import ledger
from oddsbox.history.records import MALFORMED
from oddsbox.values import replace


@pytest.mark.parametrize(
    "spoil",
    [
        lambda roll: replace(roll, type="fix", number=None),
        lambda roll: replace(roll, dice=("six",)),
        lambda roll: replace(roll, action="dance"),
        lambda roll: Note("fix", "Not a roll at all"),
        lambda roll: Note("undo", "Names no events"),
        lambda roll: Note("hurt", ""),
    ],
)
def test_a_record_that_could_not_be_read_back_is_never_made(start, spoil):
    ctx = start().runner.box.context
    (roll,) = commands.Throw(1, Intent()).run(ctx.game, ctx.table, Dice(b"key")).events

    def enter(event):
        return ledger.record(ctx.ledger, ctx.game, Change(ctx.table, (event,), "a step"), "", 1)

    assert enter(roll)[1].rows[0].record.event == roll
    with pytest.raises(MALFORMED):
        enter(spoil(roll))
