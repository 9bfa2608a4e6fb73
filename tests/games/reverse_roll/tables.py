"""The tables that these tests play at."""

from oddsbox.storage import toml_files

SAMPLE = toml_files.built_in("games/reverse_roll/sample.toml").decode()

LONG = "Wilhelmina Montgomery-Featherstonehaugh of Upper Mmmmmmmwwww"
WORST = f"""
name = "{LONG}"
game = "reverse-roll"
[house]
results = [
  {{ name = "meagre", up_to = 10, wounds = 0 }},
  {{ name = "middling", up_to = 50, wounds = 12 }},
  {{ name = "overwhelmingly", up_to = 100, wounds = 30 }},
]
[[character]]
name = "{LONG}"
aim = 10
strike = 10
luck = 10
primary = ["aim", "strike", "luck"]
sp = 30
hp = 30
av = 10
weapons = [{{ name = "{LONG}", capacity = 100, range = 9, burst = true }}]
[[character]]
name = "Дмитрий"
sp = 0
hp = 1
[[creature]]
name = "{LONG[:57]} 12"
strike = 10
primary = ["strike"]
sp = 30
hp = 30
av = 10
[[creature]]
name = "Ζωή 龍"
sp = 0
hp = 30
"""

# Script lines that many tests begin with.
DO = "hold penalty; choose"
MENU = "hold ap; choose"
START = f"{DO} Start fight; choose Characters"
MOSS = "hold bonus; choose Moss; choose Strike Enforcer; dice 8 3; tap roll"
"""A great blow, which waits for the Enforcer's choice."""
INEZ = "hold bonus; choose Iñez"
VERA = f"{MENU} Party; choose Vera"


def left(box, name):
    sheet = box.sheet(name)
    return sheet["sp"], sheet["hp"]


def rolls(box, *keys):
    return [tuple(e.get(key) for key in keys) for e in box.events if e["type"] == "roll"]
