"""The skills and weapons that the box offers."""

from oddsbox.values import Values

SKILLS = ("climbing", "driving", "first aid", "lockpicking", "stealth", "streetwise", "tracking")
BLADES = ("axe", "bat", "chain", "club", "knife", "machete", "spear", "sword")
GUNS: dict[str, Values] = {
    "bow": {"capacity": 1, "range": 7},
    "carbine": {"capacity": 20, "range": 8, "burst": True},
    "pistol": {"capacity": 8, "range": 6},
    "revolver": {"capacity": 6, "range": 7},
    "rifle": {"capacity": 5, "range": 10},
    "shotgun": {"capacity": 2, "range": 5},
}
