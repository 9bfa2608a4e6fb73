"""A table of six players with a secret in the wings, and their phones, with no network between."""

import msgspec

from oddsbox.core import commands
from oddsbox.core.game import Command
from oddsbox.daemon import seats
from oddsbox.daemon.messages import FromSeat, Request, Sent
from oddsbox.history.seats import seat_for
from oddsbox.ui.moves import GiveSeat
from oddsbox.ui.offer_lists import filled
from oddsbox.ui.offers import Amount, Choices, Several
from oddsbox.ui.screen import Later

NAMES = ("Ayla", "Bran", "Cleo", "Dara", "Emil", "Finn")
OGRE, HIDDEN = 7, 9
SECRETS = ("Basilisk", "is the traitor", "fears salt", "scimitar")
_ARMS = {
    "reverse-roll": 'weapons = ["knife", { name = "carbine", capacity = 20, burst = true }]\n',
    "tray": """tracks = [{ name = "HP", boxes = 20 }]
numbers = { AC = 12 }
rolls = [
  { name = "knife", dice = "1d20+4", against = "AC", damage = "1d4" },
  { name = "Pool", dice = "2d6", bonus = "die" },
]
""",
}


def six(game):
    arms, foes, hidden = (
        _ARMS.get(game, "").replace("knife", n) for n in ("knife", "club", "scimitar")
    )
    return "".join(
        [
            f'name = "Friday"\ngame = "{game}"\n',
            *(f'[[character]]\nname = "{n}"\nnotes = "{n} is the traitor"\n{arms}' for n in NAMES),
            f'[[creature]]\nname = "Ogre"\nnotes = "It fears salt"\n{foes}',
            '[[creature]]\nname = "Wolf"\n',
            f'[[creature]]\nname = "Basilisk"\noffstage = true\n{hidden}',
        ]
    )


def request(box, what):
    replies = []
    box.runner.post(Request(what, replies.append))
    box.wait(0)
    return replies[0]


def make(box, *moves):
    return request(box, Later(lambda _: moves))


def referee(box, command):
    reply = request(box, Sent(command, box.table.id))
    assert reply.status == "done", reply.text


def commands_in(offers):
    """Every command that the offers lead to."""
    for does in (offer.does for offer in offers if offer):
        match does:
            case Command():
                yield does
            case Choices():
                yield from commands_in(does.offers())
            case Amount():
                yield filled(does.command, (does.key,), does.values[0])
            case Several():
                yield filled(does.command, does.path, does.among[:2])


class Phone:
    def __init__(self, box, who=None, key=None):
        self.box, self.who = box, who
        if not key:
            make(box, GiveSeat(box.table.id, who))
        self.key = key or seat_for(box.runner.box.ledger.box_state.seats, box.table.id, who).key

    @property
    def options(self):
        return seats.Scene(self.box.runner.box).options(self.box.table.sheets[self.who])

    @property
    def labels(self):
        return [offer.label for offer in (self.options.main, *self.options.others) if offer]

    def send(self, command, seq=None):
        """By way of JSON, as a page would."""
        state = self.box.runner.box
        kinds = commands.from_a_seat(state.context.game)
        command = msgspec.json.decode(msgspec.json.encode(command), type=kinds)
        return request(self.box, FromSeat(command, self.key, seq or state.ledger.seq))

    def refusal(self, command, seq=None):
        before = self.box.runner.box
        reply, after = self.send(command, seq), self.box.runner.box
        assert reply.status == "refused"
        assert (after.ledger, after.ui.hand) == (before.ledger, before.ui.hand)
        return reply.text

    def do(self, command):
        reply = self.send(command)
        assert reply.status == "done", reply.text
        self.box.wait(1000)
        return reply

    def choose(self, *labels):
        offers = [self.options.main, *self.options.others]
        for label in labels:
            does = next(offer.does for offer in offers if offer and offer.label == label)
            offers = does.offers() if isinstance(does, Choices) else []
        return self.do(does)

    def turn(self, label, to):
        dial = [dial.label for dial in self.options.dials].index(label)
        return self.do({"type": "set dial", "dial": dial, "to": to})

    def roll(self, *faces):
        self.box.dice(*faces)
        self.choose("ROLL")
