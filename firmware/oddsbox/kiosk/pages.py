"""What the kiosk's pages share: their look, their reading time, and whether an adventure fits."""

from collections.abc import Callable, Iterator

from oddsbox.core.fields import refuse
from oddsbox.core.summary import Preview
from oddsbox.errors import Mistake, Path
from oddsbox.frames import WIDTH
from oddsbox.games.beat_the_odds.screens.next_roll import Context
from oddsbox.kiosk import story
from oddsbox.kiosk.art import PICTURES
from oddsbox.kiosk.progress import Visit
from oddsbox.kiosk.story import Adventure, Approach, Hero, Scene, Trial
from oddsbox.ui.controls import Key, Keys
from oddsbox.ui.drawing import layout
from oddsbox.ui.drawing.font import BOLD, wrap
from oddsbox.ui.drawing.layout import BESIDE, LINE, TOP
from oddsbox.ui.drawing.shapes import Art, Picture
from oddsbox.ui.lists import name_line
from oddsbox.ui.mode import Tale
from oddsbox.ui.moves import Moves, Say
from oddsbox.ui.screen import PublicScreen

STORY_BOTTOM = TOP + 3 * LINE
PROMPT_X = 46  # room for three dice before the prompt
FLAVOUR_Y = TOP + BOLD.height + 2
ODDS_WIDTH = 38  # of an approach's chance, with its mark for boldness
_BUTTON_WIDTH = 31

Onward = Callable[[Visit, Context], Moves]  # gives the page that follows a roll


class VisitPage(PublicScreen[Context], frozen=True):
    """Something to read, on the panel and on the crowd's screen."""

    visit: Visit

    def tale(self, ctx: Context) -> Tale:
        raise NotImplementedError

    def words(self) -> str:
        """What is new on it."""
        return ""

    def preview(self, ctx: Context, usual: Preview | None) -> Preview | None:
        return None

    def ready_at(self, ctx: Context) -> int:
        """Long enough to stop a masher, and shorter than a quick reader needs."""
        return 700 + 15 * len(self.words())


def nudge(words: str) -> Key:
    return Key(tap=(Say(words, public=True),))


def going_on(moves: Moves) -> Keys:
    other = nudge("Press ROLL to go on")
    return other, other, other, Key("next", moves)


def heading(ctx: Context, left: str, score: int | None = None) -> Picture:
    return (
        *name_line(ctx, ctx.table.sheets[story.HERO]),
        *layout.line(LINE, left, "" if score is None else f"score {score}"),
    )


def illustrated(picture: str, text: str) -> Picture:
    return (Art(1, TOP + 4, PICTURES[picture], 2), *layout.paragraph(TOP, text, x=BESIDE))


def hero_lines(hero: Hero) -> tuple[str, str]:
    return f"{hero.name} the {hero.concept}", f"+{hero.edge} +{hero.prop} -{hero.flaw}"


def check(adventure: Adventure) -> Adventure:
    """Refuse an adventure whose words would be cut short."""
    refuse(
        Mistake(path, f"takes {needed} lines, and the panel has {lines}; shorten it")
        for path, text, width, lines in _spaces(adventure)
        if (needed := len(wrap(text, width))) > lines
    )
    return adventure


_Space = tuple[Path, str, int, int]


def _spaces(adventure: Adventure) -> Iterator[_Space]:
    """Each text, with its place in the file, and the width and the lines that it has."""
    beside, prompt = WIDTH - BESIDE, WIDTH - PROMPT_X
    fight, ending = adventure.fight, adventure.ending
    gains = tuple(approach.gains for scene in adventure.scene for approach in scene.approach)

    def reasons(place: Path, trial: Trial, *more: str) -> Iterator[_Space]:
        for traits in [hero.traits for hero in adventure.hero] or [()]:
            named = [trait for some in trial.dice_from((*traits, *gains)) for trait in some]
            text = " ".join(f"+{each}" for each in (*named, *filter(None, more), "AP"))
            yield (*place, "what helps and hinders"), text, WIDTH, 2

    def tellings(place: Path, told: Scene | Approach) -> Iterator[_Space]:
        yield (*place, "success"), told.success, beside, 3
        yield (*place, "failure"), told.failure, beside, 3

    yield ("title",), adventure.title, WIDTH, 1
    for number, hero in enumerate(adventure.hero):
        who, traits = hero_lines(hero)
        yield ("hero", number, "name"), hero.name, _BUTTON_WIDTH, 1
        yield ("hero", number, "concept"), who, WIDTH, 1
        yield ("hero", number, "edge, prop and flaw"), traits, WIDTH, 1
    for number, scene in enumerate(adventure.scene):
        place = ("scene", number)
        yield (*place, "text"), scene.text, WIDTH, 3
        yield (*place, "bonus"), scene.bonus, prompt, 1
        yield (*place, "penalty"), scene.penalty, prompt, 1
        yield from tellings(place, scene)
        for which, approach in enumerate(scene.approach):
            within = (*place, "approach", which)
            yield (*within, "label"), f"A {approach.label}", WIDTH - ODDS_WIDTH - layout.GAP, 1
            yield from tellings(within, approach)
            yield from reasons(within, approach)
    yield ("fight", "text"), fight.text, beside, 5
    yield ("fight", "bonus"), fight.bonus, prompt, 1
    yield from reasons(("fight",), fight, fight.bonus, "wounds")
    for fate in story.FATES:
        yield ("ending", fate), getattr(ending, fate), beside, 5
        for number, each in enumerate(ending.having):
            yield ("ending", "having", number, fate), getattr(each, fate), beside, 5
