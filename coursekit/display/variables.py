"""A snapshot of variables as a picture, with boards drawn as boards."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from textwrap import wrap
from typing import Any

from coursekit.display import layout, palette, typed
from coursekit.display.picture import Picture
from coursekit.snapshots import GAP, Bag, Pair, Rows, plain, written

# Draws a value if it is a board. For any other it gives None, or raises an exception.
Board = Callable[[Any], Picture | None]

_MOST_VARIABLES = 12
_LEAST_ROOM = 70  # for the value of one


def panel(
    values: Mapping[str, Any],
    board: Board,
    width: float,
    changed: Collection[str] = (),
    height: float = 0,
) -> Picture:
    """A row for each variable: its name, and then its value. They share any `height`."""
    room = max(height / max(1, len(values)) - 12, _LEAST_ROOM)
    names = list(values)
    if len(names) > _MOST_VARIABLES:
        chosen = sorted(names, key=lambda name: name not in changed)[:_MOST_VARIABLES]
        names = [name for name in names if name in chosen]
    left = min(130, typed.CHARACTER * max(map(len, names), default=0) + 12)
    left, rows = max(left, 62), []
    for name in names:
        value = values[name]
        title = _line(typed.fitted(name, left - 10), palette.BLUE)
        if isinstance(value, Bag | Rows) and value.size > 4:
            title = layout.column([title, layout.words(f"{value.size:,} in all", 11)], gap=0)
        row = layout.row(
            [replace(title, width=left), _value(value, board, width - left - 8, room)], 0
        )
        mark = "written" if name in changed else "plain"
        rows.append(layout.marked(replace(row, width=width - 2 * layout.HALO), mark))
    if len(names) < len(values):
        rows.append(layout.words(f"and {len(values) - len(names)} more"))
    return layout.column(rows or [layout.words("no variables")], gap=2)


def _line(text: str, colour: str = palette.INK) -> Picture:
    body = typed.typed(0, 0, text, colour)
    return Picture(max(1, typed.CHARACTER * len(text)), typed.LINE, body, text)


def _value(value: Any, board: Board, width: float, height: float) -> Picture:
    if isinstance(value, Rows):
        header = value.header or [""]
        return typed.table(header, value.rows).at_most(width, 6 * typed.LINE)
    if whole := _as_board(value, board):  # with its text, in case it only looks like a board
        whole = whole.scaled(0.7).at_most(width, 130)
        room = width - whole.width - 10
        return (
            _level([whole, _line(typed.fitted(written(value), room))], 10) if room > 30 else whole
        )
    if isinstance(value, Bag) and (items := _items(value, board, width)):
        return _wrapped(value, items, width, height)
    lines = wrap(written(value), int(width / typed.CHARACTER)) or [""]
    if len(lines) > (most := int(height // typed.LINE)):
        lines[most - 2 : -1] = ["…"]
    return layout.column(list(map(_line, lines)), gap=0)


def _as_board(value: Any, board: Board) -> Picture | None:
    with suppress(Exception):  # a drawing function was not written for every value
        return board(plain(value))
    return None


def _items(bag: Bag, board: Board, width: float) -> list[Picture] | None:
    """A picture of each item, unless there is no board among them."""
    pictures = [_item(item, board, width) for item in bag.items]
    if not any(pictures):
        return None
    return [
        picture or _line(typed.fitted(written(item), width - 60))
        for picture, item in zip(pictures, bag.items)
    ]


def _item(value: Any, board: Board, width: float) -> Picture | None:
    if not isinstance(value, Pair) and (picture := _as_board(value, board)):
        return picture.scaled(0.55).at_most(width / 2, 56)
    if isinstance(value, Pair):
        parts = _items(Bag("", 2, (value.key, value.value)), board, width)
        if not parts:
            return None
        return _level([parts[0], _line(":"), parts[1]], gap=1).at_most(width - 20, 130)
    if isinstance(value, tuple):
        value = Bag("tuple", len(value), value)
    if not isinstance(value, Bag):
        return None
    if len(value.items) > 4 and not value.is_object:  # a path, perhaps
        value = replace(value, items=(value.items[0], GAP, *value.items[-2:]))
    if not (parts := _items(value, board, width)):
        return None
    left, right = map(_line, value.brackets)
    between = [one for part in parts for one in (_line(","), part)][1:]
    whole = _level([left, *between, right], gap=1)
    return whole.at_most(width - 30, 130) if 0.7 * whole.width < width - 30 else None


def _wrapped(bag: Bag, items: list[Picture], width: float, height: float) -> Picture:
    """As many of the items as fit a few lines. Those left out are from the middle."""
    left, right = map(_line, bag.brackets)
    first, last = items[: (len(items) + 1) // 2], items[(len(items) + 1) // 2 :]
    most = max(2, int(height // (3 + max(item.height for item in items))))
    shown = items
    while len(lines := layout.in_lines([left, *shown, right], 7, width)) > most and first + last:
        if len(first) > len(last) + 1 or not last:
            first = first[:-1]
        else:
            last = last[1:]
        shown = [*first, _line(GAP.text), *last]
        shown = [one for one, before in zip(shown, [left, *shown]) if not _are_gaps(one, before)]
    return layout.column([_level(line, gap=7) for line in lines], gap=3)


def _are_gaps(*pictures: Picture) -> bool:
    return all(picture.description == GAP.text for picture in pictures)


def _level(pictures: list[Picture], gap: float) -> Picture:
    """Side by side, with their middles in line."""
    height = max(picture.height for picture in pictures)
    return layout.row([picture.within(picture.width, height) for picture in pictures], gap)
