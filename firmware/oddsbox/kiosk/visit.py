"""One visitor's adventure, page by page. Every roll is the game's own, on the night's dice."""

from functools import partial

from oddsbox.core.events import note
from oddsbox.core.summary import Preview
from oddsbox.core.table import Change
from oddsbox.core.text import counted, percent
from oddsbox.core.verdict import Verdict
from oddsbox.frames import WIDTH
from oddsbox.games.beat_the_odds.rules import commands, ladder, odds
from oddsbox.games.beat_the_odds.rules.table import Intent, Table
from oddsbox.games.beat_the_odds.screens.play import Play
from oddsbox.games.beat_the_odds.screens.staging import Context, Plan
from oddsbox.kiosk import pages, story
from oddsbox.kiosk.art import PICTURES
from oddsbox.kiosk.story import FOE, HERO, Adventure, KioskSetup, Scene
from oddsbox.kiosk.tally import VICTORY_POINTS, count_score, count_visitor, points, rank, tally_of
from oddsbox.ui.drawing import layout
from oddsbox.ui.drawing.font import BODY, BOLD, FIGURES
from oddsbox.ui.drawing.layout import BESIDE, LINE, TOP
from oddsbox.ui.drawing.shapes import Art, Die, Label, Picture
from oddsbox.ui.lists import ListScreen, name_line
from oddsbox.ui.moves import Announce, Do, Moves, Remember, Say, Stage
from oddsbox.ui.screen import (
    AnyScreen,
    Item,
    Key,
    Keys,
    Later,
    Menu,
    PublicScreen,
    Root,
    Swap,
)
from oddsbox.values import Value, replace


class Visit(Value, frozen=True):
    setup: KioskSetup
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


def begin(setup: KioskSetup, ctx: Context) -> Moves:
    """Welcome a new visitor. The adventures take turns, so that a queue sees them all."""
    adventure = setup.adventures[tally_of(ctx.ledger.box_state).visitors % len(setup.adventures)]
    welcome = partial(story.welcome, adventure=adventure, casual_dice=ctx.casual_dice())
    return Stage(), Do(welcome), Later(partial(_introduce, Visit(setup, adventure)))


def _introduce(visit: Visit, ctx: Context) -> Moves:
    hero = ctx.table.sheets[HERO]
    text = f"You are {hero.name} the {hero.concept.lower()}: {hero.body}, {hero.mind}"
    text += f" and good at {hero.edge}."
    following = Later(partial(_onward, visit))
    return (Root(Story(visit, "hero", visit.adventure.title, text, following)),)


class VisitPage(PublicScreen[Context], frozen=True):
    """Something to read, and then ROLL to go on."""

    visit: Visit

    def words(self) -> str:
        return ""

    def ready_at(self, ctx: Context) -> int:
        return pages.reading_time(self.words())


def _going_on(moves: Moves) -> Keys:
    nudge = Key(tap=(Say("Press ROLL to go on", public=True),))
    return nudge, nudge, nudge, Key("next", moves)


class Story(VisitPage, frozen=True):
    picture: str
    title: str
    text: str
    following: Later[Context]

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

    def preview(self, ctx: Context) -> Preview | None:
        return ctx.screens.preview(replace(ctx, staged=Plan(self.intent, HERO)))

    def draw(self, ctx: Context) -> Picture:
        table = ctx.table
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
        nudge = Key(tap=(Say(self._prompt(table)[0], public=True),))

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
    verdict: Verdict
    flavour: str

    def words(self) -> str:
        return self.flavour

    def verdicts(self, ctx: Context) -> tuple[Verdict, ...]:
        return (self.verdict,)

    def draw(self, ctx: Context) -> Picture:
        roll, gained = self.verdict.roll, points(self.verdict)
        thrown = " ".join(str(face.value) for face in roll.faces)
        won = self.verdict.favours == "roller"
        parity, verdict = ("even", "Success") if won else ("odd", "Failure")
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
        tally, score = tally_of(ctx.ledger.box_state), self.visit.score
        place, field = rank(tally, score)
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
        return _going_on((Root(menu(self.visit.setup)),))


def _rolled(visit: Visit, change: Change) -> Moves:
    (verdict,) = story.GAME.verdicts(change.results)
    if scene := visit.scene:
        flavour = scene.success if verdict.favours == "roller" else scene.failure
    else:
        flavour = _blow(verdict)
    visit = replace(visit, rolls=visit.rolls + 1, score=visit.score + points(verdict))
    outcome = Root(Outcome(visit, verdict, flavour))
    # A visitor counts from the first roll, since a passing poke is not a visit.
    return (Remember(count_visitor), outcome) if visit.rolls == 1 else (outcome,)


def _blow(verdict: Verdict) -> str:
    won, harm = verdict.favours == "roller", verdict.harm
    if harm is None:
        return "You dodge it!" if won else "You miss."
    if harm.state == "dead":
        return f"{harm.victim} is finished!" if won else "Down you go."
    warning = " One more hit will do it!" if won else " The next would kill!"
    words = f"You {'deal' if won else 'take'} {counted(harm.wounds, 'wound')}."
    return words + warning if harm.state == "dying" else words


def _onward(visit: Visit, ctx: Context, *, introduced: bool = False) -> Moves:
    """The page that comes next, whatever the dice have done."""
    table = ctx.table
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
    table = ctx.table
    hero = table.sheets[HERO]
    fate = "victory" if table.sheets[FOE].dead else "escape"
    if fate == "escape" and table.crossed(hero) == table.boxes(hero):
        fate = "defeat"
    score = visit.score + VICTORY_POINTS * (fate == "victory")
    visit = replace(visit, score=score)
    title = f"Victory! +{VICTORY_POINTS}" if fate == "victory" else fate.capitalize()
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
        Item("Free play", (Do(story.free_play), Stage(), Root(Play())), "Roll as you please"),
    ]
    return ListScreen(lambda _: Menu("What now?", items, public=True))
