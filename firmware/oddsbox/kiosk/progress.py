"""Where a visitor has got to, and the dice that the story gives them there."""

from fractions import Fraction

from oddsbox.games.beat_the_odds.rules import odds
from oddsbox.games.beat_the_odds.rules.table import Intent, Table
from oddsbox.kiosk.story import FOE, HERO, Adventure, Approach, Fate, KioskSetup, Scene, Trial
from oddsbox.ui.screen import AnyScreen
from oddsbox.values import Value, replace


class Visit(Value, frozen=True):
    setup: KioskSetup
    adventure: Adventure
    hand_over: AnyScreen  # what follows the last page
    traits: tuple[str, ...] = ()  # the hero's, and the props gained on the way
    place: int = 0  # the scene. Past the last comes the fight
    blows: int = 0  # struck so far, by either side
    rolls: int = 0
    score: int = 0
    explained: tuple[str, ...] = ()  # which of "best" and "worst" the ladder has been shown for

    @property
    def scene(self) -> Scene | None:
        scenes = self.adventure.scene
        return scenes[self.place] if self.place < len(scenes) else None

    @property
    def attacks_left(self) -> int:
        return self.adventure.fight.attacks - (self.blows + 1) // 2

    def fate(self, table: Table) -> Fate | None:
        """How the fight has ended, if it has. The blow that settles it is always the last."""
        hero = table.sheets[HERO]
        if table.sheets[FOE].dead:
            return "victory"
        if table.crossed(hero) == table.boxes(hero):
            return "defeat"
        return None if self.attacks_left else "escape"

    def intent_for(self, trial: Trial) -> Intent:
        helping, hindering = trial.dice_from(self.traits)
        return Intent(bonus=len(helping), penalty=len(hindering))

    def reasons(self, trial: Trial) -> list[str]:
        helping, hindering = trial.dice_from(self.traits)
        return [*(f"+{trait}" for trait in helping), *(f"-{trait}" for trait in hindering)]

    def is_good_call(self, table: Table, approach: Approach) -> bool:
        """Whether no other approach has better odds, counting a bold one's twice."""
        assert self.scene
        worth = {a: chance(table, self.intent_for(a)) * a.stakes for a in self.scene.approach}
        return worth[approach] == max(worth.values())

    def after_roll(self, approach: Approach | None, *, won: bool, points: int) -> "Visit":
        visit = replace(self, rolls=self.rolls + 1, score=self.score + points)
        if self.scene is None:
            return replace(visit, blows=self.blows + 1)
        following, traits = "", self.traits
        if approach:
            following = approach.on_success if won else approach.on_failure
            if won and approach.gains:
                traits += (approach.gains,)
        place = self.adventure.place_of(following, after=self.place)
        return replace(visit, place=place, traits=traits)


def net_dice(table: Table, intent: Intent) -> int:
    return table.pool(table.sheets[HERO], intent).net


def chance(table: Table, intent: Intent) -> Fraction:
    return odds.success(net_dice(table, intent))
