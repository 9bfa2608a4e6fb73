"""One visitor's adventure, page by page. Every roll is the game's own, on the night's dice."""

from functools import partial

from oddsbox.core import party
from oddsbox.core.events import note
from oddsbox.core.table import AnyTable
from oddsbox.frames import WIDTH
from oddsbox.games.beat_the_odds.rules.table import Intent
from oddsbox.games.beat_the_odds.screens.next_roll import Context
from oddsbox.games.beat_the_odds.screens.play import Play
from oddsbox.kiosk import pages, story
from oddsbox.kiosk.pages import VisitPage
from oddsbox.kiosk.progress import Visit
from oddsbox.kiosk.rolling import Challenge, Choosing
from oddsbox.kiosk.story import FOE, HERO, Hero, KioskSetup
from oddsbox.kiosk.tally import count_score, rank, tally_of, victory_points
from oddsbox.ui.controls import Item, Key, Keys, Menu
from oddsbox.ui.drawing import layout, qr
from oddsbox.ui.drawing.font import BODY, FIGURES
from oddsbox.ui.drawing.layout import LINE, TOP
from oddsbox.ui.drawing.shapes import Label, Picture
from oddsbox.ui.lists import ListScreen
from oddsbox.ui.mode import Option, Tale
from oddsbox.ui.moves import Announce, Do, Moves, Remember, SetHand
from oddsbox.ui.screen import AnyScreen, Later, Root
from oddsbox.values import replace


def begin(setup: KioskSetup, ctx: Context) -> Moves:
    """Welcome a new visitor. The adventures take turns, so that a queue sees them all."""
    adventure = setup.adventures[tally_of(ctx.ledger.box_state).visitors % len(setup.adventures)]
    visit = Visit(setup, adventure)
    if adventure.hero:
        return SetHand(), Root(Heroes(visit))
    welcome = story.Welcome(adventure, ctx.casual_dice())
    return SetHand(), Do(welcome), Later(partial(_introduce, visit))


def _introduce(visit: Visit, ctx: Context) -> Moves:
    hero = ctx.table.sheets[HERO]
    text = f"You are {hero.name} the {hero.concept.lower()}: {hero.body}, {hero.mind}"
    text += f" and good at {hero.edge}."
    following = Later(partial(_onward, visit))
    return (Root(Story(visit, "hero", visit.adventure.title, text, following)),)


class Heroes(VisitPage, frozen=True):
    def table_so_far(self, ctx: Context) -> AnyTable:
        return story.EMPTY_TABLE

    def tale(self, ctx: Context) -> Tale:
        def option(hero: Hero) -> Option:
            who, _ = pages.hero_lines(hero)
            return Option(who, "", (f"+{hero.edge}", f"+{hero.prop}", f"-{hero.flaw}"))

        adventure = self.visit.adventure
        return Tale(adventure.title, "Who will you be?", tuple(map(option, adventure.hero)))

    def draw(self, ctx: Context) -> Picture:
        shapes = layout.line(0, "You are… which hero?")
        for row, hero in enumerate(self.visit.adventure.hero):
            (who, traits), y = pages.hero_lines(hero), LINE + 2 * row * LINE
            shapes += (Label(0, y, WIDTH, who, lit=WIDTH), Label(0, y + LINE, WIDTH, traits))
        return shapes

    def keys(self, ctx: Context) -> Keys:
        heroes = self.visit.adventure.hero
        first, second, third = (
            Key(heroes[n].name, self._become(heroes[n])) if n < len(heroes) else Key()
            for n in range(3)
        )
        return first, second, third, Key("any", self._become(ctx.casual_dice().pick(heroes)))

    def _become(self, hero: Hero) -> Moves:
        welcome = story.Welcome(self.visit.adventure, hero)
        return Do(welcome), Later(partial(_onward, replace(self.visit, traits=hero.traits)))


class Story(VisitPage, frozen=True):
    picture: str
    title: str
    text: str
    following: Later[Context]

    def words(self) -> str:
        return self.text

    def tale(self, ctx: Context) -> Tale:
        return Tale(self.title, self.text, score=self.visit.score)

    def draw(self, ctx: Context) -> Picture:
        return (*pages.heading(ctx, self.title), *pages.illustrated(self.picture, self.text))

    def keys(self, ctx: Context) -> Keys:
        return pages.going_on((self.following,))


class Score(VisitPage, frozen=True):
    def _standing(self, ctx: Context) -> tuple[str, str]:
        tally = tally_of(ctx.ledger.box_state)
        place, field = rank(tally, self.visit.score)
        best = "The best so far!" if place == 1 else f"Best: {tally.best}, by {tally.champion}"
        return f"Number {place} of {field}", best

    def tale(self, ctx: Context) -> Tale:
        place, best = self._standing(ctx)
        return Tale(place, f"{ctx.table.sheets[HERO].name} scores {self.visit.score}. {best}")

    def draw(self, ctx: Context) -> Picture:
        place, best = self._standing(ctx)
        return (
            *pages.heading(ctx, "Your score"),
            Label(0, TOP + 1, WIDTH, str(self.visit.score), FIGURES, "centre"),
            layout.centred(TOP + 18, place, BODY),
            layout.centred(TOP + 30, best),
        )

    def ready_at(self, ctx: Context) -> int:
        return 2000

    def keys(self, ctx: Context) -> Keys:
        setup = self.visit.setup
        return pages.going_on((Root(Keepsake(self.visit) if setup.link else menu(setup)),))


class Keepsake(VisitPage, frozen=True):
    """The organiser's link."""

    def tale(self, ctx: Context) -> Tale:
        link = self.visit.setup.link
        return Tale("Take it with you", link, qr=qr.rows(link))

    def draw(self, ctx: Context) -> Picture:
        return qr.captioned(self.visit.setup.link, "Like it?", "Scan this to take it with you.")

    def ready_at(self, ctx: Context) -> int:
        return 0  # the gauge would run across the code

    def keys(self, ctx: Context) -> Keys:
        return Key(), Key(), Key(), Key("next", (Root(menu(self.visit.setup)),))


def _onward(visit: Visit, ctx: Context) -> Moves:
    """The page that comes next, whatever the dice have done."""
    table = ctx.table
    hero, foe, fight = table.sheets[HERO], table.sheets[FOE], visit.adventure.fight
    if (scene := visit.scene) and scene.approach:
        return (Root(Choosing(visit, _onward)),)
    if scene:
        wanted = Intent(
            bonus=int(bool(scene.bonus)),
            penalty=int(bool(scene.penalty)),
            points=int(scene.action_point),
        )
        return (Root(Challenge(visit, _onward, wanted, Intent())),)
    if foe.offstage:
        entrance = Do(party.SetOffstage(FOE, offstage=False))
        following = Later(partial(_onward, visit))
        return entrance, Root(Story(visit, fight.portrait, "A fight!", fight.text, following))
    if foe.dead or hero.dead or not visit.attacks_left:
        return _ending(visit, ctx)
    if visit.blows % 2:
        defence = Intent(action="defend", target=FOE)
        return (Root(Challenge(visit, _onward, defence, defence)),)
    intent = replace(visit.intent_for(fight), action="attack", target=FOE)
    wanted = replace(intent, bonus=intent.bonus + 1) if fight.bonus else intent
    # The visitor adds the weapon's die once; after that the lesson is learnt.
    return (Root(Challenge(visit, _onward, wanted, wanted if visit.blows else intent)),)


def _ending(visit: Visit, ctx: Context) -> Moves:
    table = ctx.table
    hero = table.sheets[HERO]
    fate = "victory" if table.sheets[FOE].dead else "escape"
    if fate == "escape" and table.crossed(hero) == table.boxes(hero):
        fate = "defeat"
    won = victory_points(visit.attacks_left) if fate == "victory" else 0
    score = visit.score + won
    visit = replace(visit, score=score)
    title = f"Victory! +{won}" if won else fate.capitalize()
    text = f"{hero.name} scores {score}: {fate}"
    to_score: Later[Context] = Later(lambda _: (Root(Score(visit)),))
    return (
        Remember(partial(count_score, hero=hero.name, score=score)),
        Announce(note("score", text, who=hero.name, score=score, ending=fate)),
        Root(Story(visit, fate, title, getattr(visit.adventure.ending, fate), to_score)),
    )


def menu(setup: KioskSetup) -> AnyScreen:
    """All that a visitor is ever offered."""
    items = [
        Item("Next player", (Later(partial(begin, setup)),), "A new hero and adventure"),
        Item("Free play", (Do(story.FreePlay()), SetHand(), Root(Play())), "Roll as you please"),
    ]
    return ListScreen(lambda _: Menu("What now?", items, public=True))
