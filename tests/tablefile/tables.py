"""What the tests of the merge share."""

AYLA = '[[character]]\nname = "Ayla"\nconcept = "Barbarian"\n'
BRAN = '[[character]]\nname = "Bran"\n'
GOBLINS = '[[creature]]\nname = "Goblin"\nboxes = 3\ncount = 3\n'
LICH = '[[creature]]\nname = "Lich"\nboxes = 3\noffstage = true\n'
PARTY = "hold ap; choose Party"


def hurt(box, name, boxes=1):
    box.run(f"{PARTY}; choose {name}; choose Hurt; choose {boxes}; hold ap")


def kill(box, name):
    hurt(box, name, box.sheet(name)["boxes"])
    hurt(box, name)
    if len(box.runner.box.ui.stack) > 1:  # a hero's death had closed the lists already
        box.hold("ap")


def wounds(box):
    box.run("wait 1")
    return {sheet.name: "dead" if sheet.dead else sheet.injuries for sheet in box.table.party}


def question(box):
    """The one that is waiting, as its words and its answers."""
    box.run("wait 1")
    asked = [each.question for each in box.runner.box.waiting]
    return [asked[0].text, *asked[0].options.values()] if asked else None
