"""One visitor's adventure, page by page. Every roll is the game's own, on the night's dice."""

from functools import partial

from oddsbox.core.table import Change, Event, note
from oddsbox.core.text import counted, percent
from oddsbox.frames import WIDTH
from oddsbox.games.beat_the_odds.rules import commands, ladder, odds
from oddsbox.games.beat_the_odds.rules.table import Intent, Table
from oddsbox.games.beat_the_odds.screens.play import Play
from oddsbox.history import records
from oddsbox.kiosk import pages, story
from oddsbox.kiosk.art import PICTURES
from oddsbox.kiosk.story import FOE, HERO, Adventure, Scene
from oddsbox.ui.drawing import layout
from oddsbox.ui.drawing.font import BODY, BOLD, FIGURES
from oddsbox.ui.drawing.layout import BESIDE, LINE, TOP
from oddsbox.ui.drawing.shapes import Art, Die, Label, Picture
from oddsbox.ui.lists import ListScreen, name_line
from oddsbox.ui.moves import Announce, Do, Later, Moves, Remember, Root, Say, Stage, Swap
from oddsbox.ui.screen import Context, Item, Key, Keys, Menu, Screen
from oddsbox.values import Value, replace


class Visit(Value, frozen=True):
    adventure: Adventure
    rolls: int = 0
    score: int = 0

    @property
    def scene(self) -> Scene | None:
        scenes = self.adventure.scene
        return scenes[self.rolls] if self.rolls < len(scenes) else None

    @property
    def blows(self) -> int:
        """Struck so far, by either side."""
        return self.rolls - len(self.adventure.scene)


def begin(ctx: Context) -> Moves:
    """Welcome a new visitor. The adventures take turns, so that a queue sees them all."""
    assert ctx.kiosk
    tally = ctx.ledger.box_state.tally
    adventure = ctx.kiosk.adventures[tally.visitors % len(ctx.kiosk.adventures)]

    def meet(change: Change) -> Moves:
        hero = change.table.sheets[HERO]
        text = f"You are {hero.name} the {hero.concept.lower()}: {hero.body}, {hero.mind}"
        text += f" and good at {hero.edge}."
        return (
            Root(
                Story(
                    Visit(adventure),
                    "hero",
                    adventure.title,
                    text,
                    Later(partial(_onward, Visit(adventure))),
                )
            ),
        )

    return (
        Stage(),
        Do(partial(story.welcome, adventure=adventure, casual_dice=ctx.casual_dice()), meet),
    )


class VisitPage(Screen, frozen=True):
    """Something to read, and then ROLL to go on."""

    visit: Visit

    def words(self) -> str:
        return ""

    def ready_at(self, ctx: Context) -> int:
        return pages.reading_time(self.words())


def _going_on(moves: Moves) -> Keys:
    nudge = Key(tap=(Say("Press ROLL to go on"),))
    return nudge, nudge, nudge, Key("next", moves)


class Story(VisitPage, frozen=True):
    picture: str
    title: str
    text: str
    following: Later

    def words(self) -> str:
        return self.text

    def draw(self, ctx: Context) -> Picture:
        return (*pages.heading(ctx, self.title), *pages.illustrated(self.picture, self.text))

    def keys(self, ctx: Context) -> Keys:
        return _going_on((self.following,))


class Challenge(VisitPage, frozen=True):
    """A roll to make. The visitor adds each die with the button that does so in real play."""

    wanted: Intent
    intent: Intent

    def words(self) -> str:
        return self.visit.scene.text if self.visit.scene else ""

    def staging(self, ctx: Context) -> Intent:
        return self.intent

    def draw(self, ctx: Context) -> Picture:
        table: Table = ctx.table
        net = table.pool(table.sheets[HERO], self.intent).net
        chance = f"{ladder.describe(net).capitalize()}: {percent(odds.success(net))}"
        count, y = ladder.size(net), pages.STORY_BOTTOM
        side = min(13, (pages.PROMPT_X - 2) // count - 1)
        dice = (Die(n * (side + 1), y + 2, side, None, net > 0) for n in range(count))
        do, why = self._prompt(table)
        return (
            *pages.heading(ctx, chance, self.visit.score),
            *self._setting(ctx),
            *dice,
            layout.banner(y, do, pages.PROMPT_X),
            Label(pages.PROMPT_X, y + LINE, WIDTH - pages.PROMPT_X, why, align="centre"),
        )

    def keys(self, ctx: Context) -> Keys:
        intent, wanted, table = self.intent, self.wanted, ctx.table
        nudge = Key(tap=(Say(self._prompt(table)[0]),))

        def adding(label: str, more: Intent) -> Key:
            return Key(label, (Swap(replace(self, intent=more)),))

        ready = replace(intent, points=wanted.points) == wanted and intent.points >= wanted.points
        spare = self.visit.scene is None and intent.points < table.sheets[HERO].action_points
        roll = Do(partial(commands.roll, who=HERO, intent=intent), partial(_rolled, self.visit))
        return (
            adding("+die", replace(intent, bonus=1)) if intent.bonus < wanted.bonus else nudge,
            adding("-die", replace(intent, penalty=1))
            if intent.penalty < wanted.penalty
            else nudge,
            adding("AP", replace(intent, points=1))
            if intent.points < wanted.points or spare
            else nudge,
            Key("ROLL", (roll,)) if ready else nudge,
        )

    def _setting(self, ctx: Context) -> Picture:
        if self.visit.scene:
            return layout.paragraph(TOP, self.visit.scene.text, bottom=pages.STORY_BOTTOM)
        foe, attacking = ctx.table.sheets[FOE], self.intent.action == "attack"
        return (
            Art(0, TOP + 3, PICTURES[self.visit.adventure.fight.portrait]),
            *name_line(ctx, foe, TOP + 1, x=20),
            Label(20, TOP + LINE + 1, WIDTH - 20, "ATTACK!" if attacking else "DEFEND!", BOLD),
        )

    def _prompt(self, table: Table) -> tuple[str, str]:
        """What to press next, and why."""
        scene, intent, wanted = self.visit.scene, self.intent, self.wanted
        if intent.bonus < wanted.bonus:
            return "Bonus! Tap +die", scene.bonus if scene else self.visit.adventure.fight.bonus
        if scene and intent.penalty < wanted.penalty:
            return "Trouble! Tap -die", scene.penalty
        if intent.points < wanted.points:
            return "All out! Tap AP", "your action point"
        pool = table.pool(table.sheets[HERO], intent)
        if pool.net > 0:
            return "Press ROLL", "Best die counts"
        if pool.net < 0:
            return "Press ROLL", "Worst die counts"
        return "Press ROLL", "Even wins: 2, 4, 6"


class Outcome(VisitPage, frozen=True):
    event: Event
    flavour: str

    def words(self) -> str:
        return self.flavour

    def draw(self, ctx: Context) -> Picture:
        roll, gained = records.summarise(self.event), story.points(self.event)
        thrown = " ".join(str(face.value) for face in roll.faces)
        parity = "even" if roll.success else "odd"
        verdict = "Success" if roll.success else "Failure"
        return (
            *name_line(ctx, ctx.table.sheets[HERO]),
            *layout.roll_line(f"{thrown}: {parity}", roll.number, unsaved=ctx.unsaved),
            layout.big_die(next(face for face in roll.faces if face.kept)),
            *layout.line(TOP, verdict, f"+{gained}" if gained else "", x=BESIDE, font=BOLD),
            *layout.paragraph(pages.FLAVOUR_Y, self.flavour, x=BESIDE),
        )

    def keys(self, ctx: Context) -> Keys:
        return _going_on((Later(partial(_onward, self.visit)),))


class Score(VisitPage, frozen=True):
    def draw(self, ctx: Context) -> Picture:
        tally, score = ctx.ledger.box_state.tally, self.visit.score
        place, field = story.rank(tally, score)
        best = "The best so far!" if place == 1 else f"Best: {tally.best}, by {tally.champion}"
        return (
            *pages.heading(ctx, "Your score"),
            Label(0, TOP + 1, WIDTH, str(score), FIGURES, "centre"),
            layout.centred(TOP + 18, f"Number {place} of {field}", BODY),
            layout.centred(TOP + 30, best),
        )

    def ready_at(self, ctx: Context) -> int:
        return 2000

    def keys(self, ctx: Context) -> Keys:
        return _going_on((Root(MENU),))


def _rolled(visit: Visit, change: Change) -> Moves:
    event = change.events[0]
    if visit.scene:
        flavour = visit.scene.success if event["success"] else visit.scene.failure
    else:
        flavour = _blow(event)
    visit = replace(visit, rolls=visit.rolls + 1, score=visit.score + story.points(event))
    outcome = Root(Outcome(visit, event, flavour))
    return (Later(_count_visitor), outcome) if visit.rolls == 1 else (outcome,)


def _count_visitor(ctx: Context) -> Moves:
    """At the first roll, since a passing poke is not a visit."""
    tally = ctx.ledger.box_state.tally
    return (Remember({"tally": replace(tally, visitors=tally.visitors + 1)}),)


def _blow(event: Event) -> str:
    if not event["damage"]:
        return "You miss." if event["action"] == "attack" else "You dodge it!"
    if event["dead"]:
        return f"{event['victim']} is finished!" if event["success"] else "Down you go."
    wounds = counted(event["damage"], "wound")
    full = event["injuries"] == event["boxes"]
    if event["success"]:
        return f"You deal {wounds}." + (" One more hit will do it!" if full else "")
    return f"You take {wounds}." + (" The next would kill!" if full else "")


def _onward(visit: Visit, ctx: Context, *, introduced: bool = False) -> Moves:
    """The page that comes next, whatever the dice have done."""
    table: Table = ctx.table
    hero, foe, fight = table.sheets[HERO], table.sheets[FOE], visit.adventure.fight
    if scene := visit.scene:
        wanted = Intent(
            bonus=int(bool(scene.bonus)),
            penalty=int(bool(scene.penalty)),
            points=int(scene.action_point),
        )
        return (Root(Challenge(visit, wanted, Intent())),)
    if visit.blows == 0 and not introduced:
        following = Later(partial(_onward, visit, introduced=True))
        return (Root(Story(visit, fight.portrait, "A fight!", fight.text, following)),)
    if foe.dead or hero.dead or visit.blows == 2 * fight.attacks - 1:
        return _ending(visit, ctx)
    intent = Intent(action="defend" if visit.blows % 2 else "attack", target=FOE)
    wanted = replace(intent, bonus=int(intent.action == "attack" and bool(fight.bonus)))
    # The visitor adds the weapon's die once; after that the lesson is learnt.
    return (Root(Challenge(visit, wanted, wanted if visit.blows else intent)),)


def _ending(visit: Visit, ctx: Context) -> Moves:
    table: Table = ctx.table
    hero = table.sheets[HERO]
    fate = "victory" if table.sheets[FOE].dead else "escape"
    if fate == "escape" and table.crossed(hero) == table.boxes(hero):
        fate = "defeat"
    score = visit.score + story.VICTORY_POINTS * (fate == "victory")
    visit = replace(visit, score=score)
    title = f"Victory! +{story.VICTORY_POINTS}" if fate == "victory" else fate.capitalize()
    to_score = Later(lambda _: (Root(Score(visit)),))
    return (
        Remember({"tally": story.scored(ctx.ledger.box_state.tally, hero.name, score)}),
        Announce(
            note(
                "score",
                f"{hero.name} scores {score}: {fate}",
                who=hero.name,
                score=score,
                ending=fate,
            )
        ),
        Root(Story(visit, fate, title, getattr(visit.adventure.ending, fate), to_score)),
    )


def _menu(ctx: Context) -> Menu:
    items = [
        Item("Next player", (Later(begin),), "A new hero and adventure"),
        Item("Free play", (Do(story.free_play), Stage(), Root(Play())), "Roll as you please"),
    ]
    return Menu("What now?", items)


MENU = ListScreen(_menu)
"""All that a visitor is ever offered."""
