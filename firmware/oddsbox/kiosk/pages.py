"""How the kiosk's pages look, how long they take to read, and whether an adventure fits them."""

from oddsbox.errors import BadInput
from oddsbox.frames import WIDTH
from oddsbox.kiosk import story
from oddsbox.kiosk.art import PICTURES
from oddsbox.kiosk.story import Adventure
from oddsbox.ui.drawing import layout
from oddsbox.ui.drawing.font import BOLD, wrap
from oddsbox.ui.drawing.layout import BESIDE, LINE, TOP
from oddsbox.ui.drawing.shapes import Art, Picture
from oddsbox.ui.lists import name_line
from oddsbox.ui.screen import Context

STORY_BOTTOM = TOP + 3 * LINE
PROMPT_X = 46  # room for three dice before the prompt
FLAVOUR_Y = TOP + BOLD.height + 2


def reading_time(text: str) -> int:
    """Long enough to stop a masher, and shorter than a quick reader needs."""
    return 700 + 15 * len(text)


def heading(ctx: Context, left: str, score: int | None = None) -> Picture:
    return (
        *name_line(ctx, ctx.table.sheets[story.HERO]),
        *layout.line(LINE, left, "" if score is None else f"score {score}"),
    )


def illustrated(picture: str, text: str) -> Picture:
    return (Art(1, TOP + 4, PICTURES[picture], 2), *layout.paragraph(TOP, text, x=BESIDE))


def check(adventure: Adventure) -> Adventure:
    """Refuse an adventure whose words would be cut short."""
    beside, prompt = WIDTH - BESIDE, WIDTH - PROMPT_X
    fight, ending = adventure.fight, adventure.ending
    spaces = [
        ("title", adventure.title, WIDTH, 1),
        ("fight: text", fight.text, beside, 5),
        ("fight: bonus", fight.bonus, prompt, 1),
        *((f"ending: {key}", getattr(ending, key), beside, 5) for key in ending.__struct_fields__),
    ]
    for number, scene in enumerate(adventure.scene, 1):
        spaces += (
            (f"scene #{number}: text", scene.text, WIDTH, 3),
            (f"scene #{number}: bonus", scene.bonus, prompt, 1),
            (f"scene #{number}: penalty", scene.penalty, prompt, 1),
            (f"scene #{number}: success", scene.success, beside, 3),
            (f"scene #{number}: failure", scene.failure, beside, 3),
        )
    for place, text, width, lines in spaces:
        if (needed := len(wrap(text, width))) > lines:
            raise BadInput(f"{place} takes {needed} lines, and the panel has {lines}; shorten it")
    return adventure
