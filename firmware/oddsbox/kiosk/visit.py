"""One visitor's adventure, page by page. Every roll is the game's own, on the night's dice."""

from functools import partial

from oddsbox.core import party
from oddsbox.core.events import note
from oddsbox.core.table import AnyTable
from oddsbox.frames import WIDTH
from oddsbox.games.beat_the_odds.rules.table import Intent
from oddsbox.games.beat_the_odds.screens.next_roll import Context
from oddsbox.kiosk import pages, story
from oddsbox.kiosk.pages import VisitPage
from oddsbox.kiosk.progress import Visit
from oddsbox.kiosk.rolling import Challenge, Choosing
from oddsbox.kiosk.story import FOE, HERO, Fate, Hero, KioskSetup
from oddsbox.kiosk.tally import count_score, rank, tally_of, victory_points
from oddsbox.ui.controls import Key, Keys
from oddsbox.ui.drawing import layout, qr
from oddsbox.ui.drawing.font import BODY, FIGURES
from oddsbox.ui.drawing.layout import LINE, TOP
from oddsbox.ui.drawing.shapes import Label, Picture
from oddsbox.ui.lists import name_line
from oddsbox.ui.mode import Option, Tale
from oddsbox.ui.moves import Announce, Do, Moves, Remember, SetHand
from oddsbox.ui.screen import AnyScreen, Later, Push, Root
from oddsbox.values import replace

_TITLES = {"escape": "Escape: out of attacks", "defeat": "Defeat: too badly wounded"}


def begin(setup: KioskSetup, hand_over: AnyScreen, ctx: Context) -> Moves:
    """Welcome a new visitor. The adventures take turns, so that a queue sees them all."""
    adventure = setup.adventures[tally_of(ctx.ledger.box_state).visitors % len(setup.adventures)]
    visit = Visit(setup, adventure, hand_over)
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
            *name_line(ctx, ctx.table.sheets[HERO]),
            *layout.line(LINE, "Score", "Hold AP: free play"),
            Label(0, TOP + 1, WIDTH, str(self.visit.score), FIGURES, "centre"),
            layout.centred(TOP + 18, place, BODY),
            layout.centred(TOP + 30, best),
        )

    def ready_at(self, ctx: Context) -> int:
        return 2000

    def keys(self, ctx: Context) -> Keys:
        """Any tap goes on, since a newcomer may find this page left behind."""
        visit = self.visit
        on = Key(tap=(Root(Keepsake(visit) if visit.setup.link else visit.hand_over),))
        return on, on, replace(on, hold=(Push(ctx.menu),)), replace(on, label="next")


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
        on = Key(tap=(Root(self.visit.hand_over),))
        return on, on, on, replace(on, label="next")


def _onward(visit: Visit, ctx: Context) -> Moves:
    """The page that comes next, whatever the dice have done."""
    table = ctx.table
    foe, fight = table.sheets[FOE], visit.adventure.fight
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
    if fate := visit.fate(table):
        return _ending(visit, table.sheets[HERO].name, fate)
    if visit.blows % 2:
        defence = Intent(action="defend", target=FOE)
        return (Root(Challenge(visit, _onward, defence, defence)),)
    intent = replace(visit.intent_for(fight), action="attack", target=FOE)
    wanted = replace(intent, bonus=intent.bonus + 1) if fight.bonus else intent
    # The visitor adds the weapon's die once; after that the lesson is learnt.
    return (Root(Challenge(visit, _onward, wanted, wanted if visit.blows else intent)),)


def _ending(visit: Visit, hero: str, fate: Fate) -> Moves:
    won = victory_points(visit.attacks_left) if fate == "victory" else 0
    score = visit.score + won
    visit = replace(visit, score=score)
    title = f"Victory! +{won}" if won else _TITLES[fate]
    text = f"{hero} scores {score}: {fate}"
    to_score: Later[Context] = Later(lambda _: (Root(Score(visit)),))
    return (
        Remember(partial(count_score, hero=hero, score=score)),
        Announce(note("score", text, who=hero, score=score, ending=fate)),
        Root(Story(visit, fate, title, visit.adventure.ending.words(fate, visit.traits), to_score)),
    )
