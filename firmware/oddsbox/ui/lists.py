"""The two screens that every menu is built from: a list, and a page of text."""

from collections.abc import Callable, Iterable, Sequence
from typing import Concatenate, ParamSpec, TypeVar

from oddsbox.core.table import Sheet
from oddsbox.frames import WIDTH
from oddsbox.ui.controls import Item, Key, Keys, Menu, held_to_confirm
from oddsbox.ui.drawing import layout
from oddsbox.ui.drawing.font import BODY, SMALL, measure, wrap
from oddsbox.ui.drawing.layout import LINE, TOP
from oddsbox.ui.drawing.shapes import Art, Label, Picture
from oddsbox.ui.moves import BACK, HOME, Moves
from oddsbox.ui.screen import AnyScreen, C, Context, Later, Push, Screen, Swap
from oddsbox.values import replace

V = TypeVar("V")
Arguments = ParamSpec("Arguments")

ROWS = 4
GO_BACK = Key("back", (BACK,), "home", (HOME,))

_POINTER = ("#", "##", "###", "####", "###", "##", "#")
_INDENT = 7


class Chooser(Screen[C], frozen=True, kw_only=True):
    """A cursor over a menu's items. It wraps."""

    cursor: int | None = None

    def menu(self, ctx: C) -> Menu:
        raise NotImplementedError

    def at(self, menu: Menu) -> int:
        return min(menu.start if self.cursor is None else self.cursor, len(menu.items) - 1)

    def ok(self, menu: Menu) -> Key:
        item = menu.items[self.at(menu)]
        if item.confirm:
            return held_to_confirm(item.moves)
        return Key("OK", item.moves) if item.moves else Key()

    def steps(self, menu: Menu, back: str, on: str) -> tuple[Key, Key]:
        """The keys that move the cursor, given their labels."""

        def step(label: str, by: int) -> Key:
            cursor = (self.at(menu) + by) % len(menu.items)
            return Key(label, (Swap(replace(self, cursor=cursor)),), repeats=True)

        return step(back, -1), step(on, 1)


class ListScreen(Chooser[C], frozen=True):
    """A list that turns by the page: scrolling would cost eight times the bus traffic."""

    build: Callable[[C], Menu]

    def menu(self, ctx: C) -> Menu:
        return self.build(ctx)

    def is_public(self, ctx: C) -> bool:
        return self.build(ctx).public

    def draw(self, ctx: C) -> Picture:
        menu = self.build(ctx)
        at, count = self.at(menu), len(menu.items)
        place = f"{at + 1}/{count}" if count > ROWS else ""
        items, tracks = menu.items, menu.tracks
        if tracks:
            title = layout.beside(0, menu.title, layout.tracks(0, tracks))
        else:
            title, place = layout.line(0, menu.title, place), ""
        note = layout.line(LINE, menu.items[at].note or menu.note, place)
        return *title, *note, *rows(items, at)

    def keys(self, ctx: C) -> Keys:
        menu = self.build(ctx)
        return *self.steps(menu, "up", "down"), GO_BACK, self.ok(menu)


def rows(items: list[Item], at: int, *, x: int = 0) -> Picture:
    """The page of a list that has the cursor on it."""
    shapes: Picture = ()
    first = at - at % ROWS
    for row, item in enumerate(items[first : first + ROWS]):
        y = TOP + row * BODY.height
        if first + row == at:
            shapes += (Art(x, y + 1, _POINTER, says=">"),)
        shapes += _row(x + _INDENT, y, item)
    return shapes


def _row(x: int, y: int, item: Item) -> Picture:
    if item.tracks:
        right = layout.tracks(y + 1, item.tracks)
    else:  # the label comes first: a long value is the one to give way
        room = max(WIDTH - x - measure(item.label, BODY) - layout.GAP, 40)
        width = min(measure(item.value), room)
        right = (Label(WIDTH - width, y + 1, width, item.value),) if width else ()
    edge = min((shape.x - layout.GAP for shape in right), default=WIDTH)
    if right and item.label[-1:].isdigit():
        edge -= layout.GAP  # for the rule that may follow a number
    if measure(item.label, BODY) <= edge - x:
        return layout.beside(y, item.label, right, x=x, font=BODY)
    return layout.beside(y + 1, item.label, right, x=x, font=SMALL)


def show(
    build: Callable[Concatenate[C, Arguments], Menu],
    *args: Arguments.args,
    **kwargs: Arguments.kwargs,
) -> Push:
    """The move that opens a list. It is built afresh for each picture, so it is never stale."""

    def with_arguments(ctx: C) -> Menu:
        return build(ctx, *args, **kwargs)

    return Push(ListScreen(with_arguments))


def folded(label: str, items: Sequence[Item], note: str = "") -> list[Item]:
    """One entry that opens on all of these, if they are several."""
    if len(items) < 2:
        return list(items)
    return [Item(label, (show(lambda _: Menu(label, list(items))),), note, within=tuple(items))]


def later(moves: Callable[[V], Moves], value: V) -> Moves:
    """Spare a long list from working out the moves of every entry for every picture."""
    return (Later(lambda _: moves(value)),)


def pick(
    title: str,
    options: Iterable[V],
    chosen: Callable[[V], Moves],
    *,
    current: V | None = None,
    label: Callable[[V], str] = str,
    note: str = "",
) -> Push:
    """The move that opens a list of plain values, with the cursor on the current one."""

    def build(_: Context) -> Menu:
        values = list(options)
        items = [Item(label(value), later(chosen, value)) for value in values]
        return Menu(title, items, note, place_of(current, values))

    return show(build)


def place_of(wanted: object, values: Sequence[object]) -> int:
    """Where a list's cursor starts: on `wanted` if it is there, or else at the top."""
    return values.index(wanted) if wanted in values else 0


def sheet_list(
    ctx: Context, title: str, sheets: Sequence[Sheet], chosen: Callable[[int], Moves], start: int
) -> Menu:
    """A list of sheets. `chosen` is given an id, and the cursor starts on the id `start`."""
    items = [sheet_item(ctx, sheet, later(chosen, sheet.id)) for sheet in sheets]
    cursor = place_of(start, [sheet.id for sheet in sheets])
    return Menu(title, items or [Item("Nobody is left")], start=cursor)


def name_line(ctx: Context, sheet: Sheet, y: int = 0) -> Picture:
    return layout.beside(y, sheet.name, layout.tracks(y, ctx.tracks(sheet)))


def sheet_item(ctx: Context, sheet: Sheet, moves: Moves, note: str = "") -> Item:
    if sheet.in_play:
        return Item(sheet.name, moves, note, tracks=ctx.tracks(sheet))
    if sheet.retired:
        return Item(sheet.name, moves, note, value="retired")
    return Item(sheet.name, moves, note, value="dead" if sheet.dead else "off stage")


class ReadOnlyScreen(Screen[C], frozen=True):
    def keys(self, ctx: C) -> Keys:
        return Key(), Key(), GO_BACK, Key("OK", (BACK,))


class TextPages(AnyScreen, frozen=True):
    """Text of any length, a page at a time."""

    title: str
    text: str
    note: str = ""
    ok: Key = Key("OK", (BACK,))
    page: int = 0

    def draw(self, ctx: Context) -> Picture:
        pages = self._pages()
        place = f"{self.page + 1}/{len(pages)}" if len(pages) > 1 else ""
        lines = (Label(0, TOP + n * LINE, WIDTH, text) for n, text in enumerate(pages[self.page]))
        return (*layout.line(0, self.title, place), *layout.line(LINE, self.note), *lines)

    def keys(self, ctx: Context) -> Keys:
        count = len(self._pages())
        if count == 1:
            return Key(), Key(), GO_BACK, self.ok

        def turn(label: str, by: int) -> Key:
            return Key(label, (Swap(replace(self, page=(self.page + by) % count)),), repeats=True)

        return turn("up", -1), turn("down", 1), GO_BACK, self.ok

    def _pages(self) -> list[tuple[str, ...]]:
        lines, rows = wrap(self.text, WIDTH), (layout.FOOTER - TOP) // LINE
        return [lines[first : first + rows] for first in range(0, len(lines), rows)]
