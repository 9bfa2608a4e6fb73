"""`virt` has no panel to read, so a simulated card is asked where each entry of a menu is."""

from pathlib import Path
from tempfile import TemporaryDirectory

from oddsbox.drivers.card import Card
from oddsbox.ui.web_link import WebLink
from oddsbox.values import replace
from tests.player import Player


def choose(box, *labels, hotspot=None):
    """From the play screen. Each list is walked upwards, as its first lines depend on play."""
    with TemporaryDirectory() as folder, Player(Path(folder), card=Card(Path(folder))) as model:
        setup = replace(model.runner.box.setup, page=WebLink(str, lambda: hotspot))
        model.runner.box = replace(model.runner.box, setup=setup)
        model.hold("ap")
        box.hold("ap")
        for label in labels:
            screen = model.runner.box.ui.screen
            menu = screen.menu(model.runner.box.context)
            place = [item.label for item in menu.items].index(label)
            box.tap(*["bonus"] * ((screen.at(menu) - place) % len(menu.items)))
            (box.hold if menu.items[place].confirm else box.tap)("roll")
            model.choose(label)
