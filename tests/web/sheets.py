"""What the tests of the forms share."""

AYLA = """
[[character]]
name = "Ayla"
action_points = 3
props = ["axe", "rope", "lamp"]
"""
MOSS = 'game = "reverse-roll"\n[[character]]\nname = "Moss"\naim = 8'
ARMED = f"""{MOSS}
weapons = [{{ name = "pistol", capacity = 8 }}, {{ name = "knife" }}]
fired = [{{ name = "pistol", rounds = 3 }}]
"""


def edit(box, who=1, **values):
    request = {"type": "edit", "table": "friday", "who": who, "values": values}
    assert box.ask("/api/party", request)[0] == 200


def rounds(box):
    sheet = box.table.sheets[1]
    return {weapon.name: sheet.loaded(weapon) for weapon in sheet.weapons if weapon.shoots}


def clash(page, words):
    return page.locator(".clash", has_text=words)
