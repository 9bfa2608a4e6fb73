"""Words for making a character with four buttons."""

from oddsbox.core.names import words

CONCEPTS = words(
    """Cat burglar, Clockwork knight, Disgraced noble, Failed prophet, Grave robber, Hedge witch,
    Jaded detective, Monster cook, Retired duellist, River smuggler, Runaway apprentice,
    Sky pirate, Stage magician, Star courier, Tomb scholar, Wandering judge"""
)
BODIES = words(
    """burly, clumsy, deft, gangly, graceful, hardy, lithe, scarred, sickly, stocky, tireless,
    towering, weathered, wiry"""
)
MINDS = words(
    """bookish, calm, cunning, curious, dreamy, forgetful, inventive, methodical, naive, observant,
    shrewd, stubborn, suspicious, well-travelled"""
)
EDGES = words(
    """animal handling, archery, bluffing, disguise, first aid, haggling, knife throwing,
    lock picking, old languages, piloting, sneaking, tinkering, tracking, wrestling"""
)
FLAWS = words(
    """afraid of heights, bad liar, boastful, cannot swim, gambler, greedy, gullible, hot-tempered,
    in debt, loud, nosy, soft-hearted, superstitious, vain"""
)
PROPS = {
    "borrowed crown": "impressive",
    "crossbow": "far-reaching",
    "crowbar": "forceful",
    "forged papers": "convincing",
    "grappling hook": "climbing",
    "healer's bag": "mending",
    "lantern": "revealing",
    "loaded dice": "lucky",
    "mule": "carrying",
    "old map": "guiding",
    "rapier": "deadly",
    "round shield": "protective",
    "smoke bombs": "concealing",
    "tame crow": "watchful",
}
GOALS = (
    "Find what I lost",
    "Track down a treasure",
    "Get away from something",
    "Win fame and respect",
    "Clear my name",
    "Have a good time",
)
"""The game's chart, from 1 to 6."""
DESCRIPTIONS = words(
    """Always eating something, Dressed for a better party, Has a story for every scar,
    Hums when nervous, Never sits facing a wall, Older than they look, Smells of woodsmoke,
    Takes notes on everyone"""
)
