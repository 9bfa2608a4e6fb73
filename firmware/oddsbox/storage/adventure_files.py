"""The kiosk's adventures. docs/kiosk.md describes their files."""

from collections.abc import Iterable, Iterator

import msgspec

from oddsbox.core.fields import clean, fields_of, refuse
from oddsbox.core.text import fold, repeated
from oddsbox.errors import Mistake, Path
from oddsbox.kiosk.story import FIGHT, Adventure, Approach, Scene, Trial
from oddsbox.storage import toml_files
from oddsbox.tablefile import toml_text

_BUILT_IN = ("troll-bridge", "drowned-bell", "last-train")


def parse(data: bytes) -> Adventure:
    adventure = msgspec.convert(clean(fields_of(Adventure), toml_text.parse(data)), Adventure)
    refuse(_mistakes(adventure))
    refuse(Mistake(("scene", place), "can never be reached") for place in _unreached(adventure))
    return adventure


def built_in() -> tuple[Adventure, ...]:
    return tuple(parse(toml_files.built_in(f"kiosk/adventures/{name}.toml")) for name in _BUILT_IN)


def _mistakes(adventure: Adventure) -> Iterator[Mistake]:
    scenes = adventure.scene
    for place in [place for place, scene in enumerate(scenes) if scene.action_point][1:]:
        path = ("scene", place, "action_point")
        yield Mistake(path, "is asked for again, but a hero has one action point; take it out")
    for place, name in repeated((scene.name for scene in scenes), [FIGHT]).items():
        if name:
            path = ("scene", place, "name")
            yield Mistake(path, f'"{name}" is taken; give each scene its own')
    traits = {fold(trait) for hero in adventure.hero for trait in hero.traits}
    traits |= {fold(approach.gains) for scene in scenes for approach in scene.approach}

    yield from (each.under("fight") for each in _unknown_traits(adventure.fight, traits))
    for number, each in enumerate(adventure.ending.having):
        yield from _unknown(("ending", "having", number, "prop"), [each.prop], traits)
    for place, scene in enumerate(scenes):
        yield from (mistake.under("scene", place) for mistake in _wrong_shape(scene))
        later = {FIGHT, "", *(fold(other.name) for other in scenes[place + 1 :])}
        for number, approach in enumerate(scene.approach):
            wrong = (*_unknown_traits(approach, traits), *_dead_ends(approach, later))
            yield from (each.under("scene", place, "approach", number) for each in wrong)


def _unknown_traits(trial: Trial, known: set[str]) -> Iterator[Mistake]:
    yield from _unknown(("helps",), trial.helps, known)
    yield from _unknown(("hinders",), trial.hinders, known)


def _unknown(path: Path, traits: Iterable[str], known: set[str]) -> Iterator[Mistake]:
    for trait in (trait for trait in traits if fold(trait) not in known):
        yield Mistake(path, f'"{trait}" is no hero\'s edge, flaw or prop, and nothing gains it')


def _dead_ends(approach: Approach, later: set[str]) -> Iterator[Mistake]:
    for key, name in (("on_success", approach.on_success), ("on_failure", approach.on_failure)):
        if fold(name) not in later:
            yield Mistake((key,), f'leads nowhere, as no later scene is called "{name}"')


def _wrong_shape(scene: Scene) -> Iterator[Mistake]:
    needed = ("success", "failure")
    if not scene.approach:
        yield from (Mistake((k,), "is missing; add it") for k in needed if not getattr(scene, k))
        return
    if len(scene.approach) == 1:
        yield Mistake((), "has one approach; give it two to choose from")
    for key in (*needed, "bonus", "penalty", "action_point"):
        if getattr(scene, key):
            yield Mistake((key,), "does not go with approaches")


def _unreached(adventure: Adventure) -> list[int]:
    reached = {0}
    for place, scene in enumerate(adventure.scene):
        if place in reached:
            names = [name for a in scene.approach for name in (a.on_success, a.on_failure)]
            reached |= {adventure.place_of(name, after=place) for name in names or [""]}
    return [place for place in range(len(adventure.scene)) if place not in reached]
