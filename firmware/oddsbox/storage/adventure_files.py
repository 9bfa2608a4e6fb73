"""The kiosk's adventures. docs/kiosk.md describes their files."""

from collections.abc import Iterator

import msgspec

from oddsbox.core.fields import Choice, Flag, Group, Many, Number, Text, clean, refuse
from oddsbox.core.text import fold, repeated
from oddsbox.kiosk.story import FIGHT, PORTRAITS, Adventure, Scene, Trial
from oddsbox.storage import toml_files

_BUILT_IN = ("troll-bridge", "drowned-bell", "last-train")


def _texts(*keys: str, required: bool = True) -> tuple[Text, ...]:
    return tuple(Text(key=key, required=required) for key in keys)


_TRIAL = tuple(Many(key=key, each=Text(key="trait"), most=8) for key in ("helps", "hinders"))
_HERO = _texts("name", "concept", "edge", "flaw", "prop")
_APPROACH = (
    *_texts("label", "success", "failure"),
    *_texts("gains", "on_success", "on_failure", required=False),
    *_TRIAL,
    Flag(key="bold"),
)
_SCENE = (
    *_texts("text"),
    *_texts("name", "success", "failure", "bonus", "penalty", required=False),
    Flag(key="action_point"),
    Many(key="approach", each=Group(key="approach", parts=_APPROACH), most=2),
)
_FIGHT = (
    Text(key="foe", required=True, longest=20),
    *_texts("text"),
    *_texts("bonus", required=False),
    *_TRIAL,
    Choice(key="portrait", options=PORTRAITS),
    Number(key="boxes", low=1, high=8),
    Number(key="attacks", low=2, high=6),
)
_FIELDS = (
    *_texts("title"),
    Many(key="hero", each=Group(key="hero", parts=_HERO), most=3),
    Many(key="scene", each=Group(key="scene", parts=_SCENE), most=20, required=True),
    Group(key="fight", parts=_FIGHT, required=True),
    Group(key="ending", parts=_texts("victory", "escape", "defeat"), required=True),
)


def parse(data: bytes) -> Adventure:
    adventure = msgspec.convert(clean(_FIELDS, toml_files.parse(data)), Adventure)
    refuse(list(_mistakes(adventure)))
    refuse([f"scene #{place + 1} can never be reached" for place in _unreached(adventure)])
    return adventure


def built_in() -> tuple[Adventure, ...]:
    return tuple(parse(toml_files.built_in(f"kiosk/adventures/{name}.toml")) for name in _BUILT_IN)


def _mistakes(adventure: Adventure) -> Iterator[str]:
    scenes = adventure.scene
    if sum(scene.action_point for scene in scenes) > 1:
        yield "a hero has one action point; ask for it in one scene only"
    for name in repeated([FIGHT, *(scene.name for scene in scenes if scene.name)]):
        yield f'the name "{name}" is taken; give each scene its own'
    traits = {fold(trait) for hero in adventure.hero for trait in hero.traits}
    traits |= {fold(approach.gains) for scene in scenes for approach in scene.approach}

    def unknown(trial: Trial, place: str) -> Iterator[str]:
        for trait in (*trial.helps, *trial.hinders):
            if fold(trait) not in traits:
                yield f'{place}: "{trait}" is no hero\'s edge, flaw or prop, and nothing gains it'

    yield from unknown(adventure.fight, "fight")
    for number, scene in enumerate(scenes, 1):
        yield from (f"scene #{number}: {mistake}" for mistake in _wrong_shape(scene))
        later = {FIGHT, "", *(fold(other.name) for other in scenes[number:])}
        for approach in scene.approach:
            yield from unknown(approach, f"scene #{number}")
            for name in (approach.on_success, approach.on_failure):
                if fold(name) not in later:
                    yield f'scene #{number}: no later scene is called "{name}"; stories only go on'


def _wrong_shape(scene: Scene) -> Iterator[str]:
    needed = ("success", "failure")
    own = (*needed, "bonus", "penalty", "action_point")
    if not scene.approach:
        yield from (f"{key} is missing; add it" for key in needed if not getattr(scene, key))
        return
    if len(scene.approach) == 1:
        yield "it has one approach; give it two to choose from"
    yield from (f"{key} does not go with approaches" for key in own if getattr(scene, key))


def _unreached(adventure: Adventure) -> list[int]:
    reached = {0}
    for place, scene in enumerate(adventure.scene):
        if place in reached:
            names = [name for a in scene.approach for name in (a.on_success, a.on_failure)]
            reached |= {adventure.place_of(name, after=place) for name in names or [""]}
    return [place for place in range(len(adventure.scene)) if place not in reached]
