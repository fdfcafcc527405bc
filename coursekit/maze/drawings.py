"""Mazes as rows of characters: our own drawings, and Moving AI's maps. Also a path's file."""

import re
from collections.abc import Sequence
from dataclasses import replace

from coursekit.errors import CourseError
from coursekit.maze.ground import Ground, Square, require_size
from coursekit.words import quote

_BUTTONS = "123456789ABCDEF"
_TERRAIN = str.maketrans("GS@OTW", "..####")

Lines = list[tuple[int, str]]  # each with its number


def _lines(text: str) -> Lines:
    return [(n, line.strip()) for n, line in enumerate(text.splitlines(), 1) if line.strip()]


def _require_grid(lines: Lines, width: int, allowed: str, key: str) -> None:
    require_size(width, len(lines), f"Line {lines[0][0]}")
    for number, row in lines:
        if strange := set(row) - set(allowed):
            raise CourseError(
                f"Line {number}: {min(strange)!r} means nothing in a maze. Use {key}."
            )
        if len(row) != width:
            raise CourseError(f"Line {number} has {len(row)} squares, and should have {width}.")


def read_drawing(text: str) -> Ground:
    """The kind is that of a first line such as "kind b", or else "c" if there are buttons."""
    if not isinstance(text, str) or not (lines := _lines(text.upper())):
        raise CourseError(
            f"{quote(text)} is not a drawing of a maze. Give rows of text, such as 'S.#.G'."
        )
    stated = re.fullmatch(r"KIND:? *([ABC])", lines[0][1]) if len(lines) > 1 else None
    lines = lines[bool(stated) :]
    if all(set(row[1::2]) <= {" "} for _, row in lines):  # a space between the squares
        lines = [(number, row[::2]) for number, row in lines]
    key = ". for a free square, # for a wall, S, G, and 1 to 9 and A to F for buttons"
    _require_grid(lines, len(lines[0][1]), ".#SG" + _BUTTONS, key)
    marks: dict[str, Square] = {}
    for y, (number, row) in enumerate(lines):
        for found in re.finditer("[^.#]", row):
            if marks.setdefault(found[0], (found.start(), y)) != (found.start(), y):
                raise CourseError(f"Line {number}: this is a second {found[0]}. Keep only one.")
    buttons = _BUTTONS[: len(marks.keys() - set("SG"))]
    for mark in "SG" + buttons:
        if mark not in marks:
            role = {"S": "the start", "G": "the cheese"}.get(
                mark, "buttons count from 1 with no gaps"
            )
            raise CourseError(f"The drawing has no {mark} ({role}). Put one in.")
    rows = tuple(re.sub("[^#]", ".", row) for _, row in lines)
    kind = stated[1].lower() if stated else _usual_kind(buttons)
    return Ground(rows, marks["S"], marks["G"], tuple(marks[mark] for mark in buttons), kind)


def _usual_kind(buttons: Sequence[object]) -> str:
    return "c" if buttons else "a"


def drawing(ground: Ground) -> str:
    """Where two things share a square, only one shows."""
    rows = list(ground.rows)
    marks = [
        *zip(_BUTTONS.ljust(len(ground.buttons), "*"), ground.buttons),
        ("G", ground.goal),
        ("S", ground.start),
    ]
    for mark, (x, y) in marks:
        rows[y] = rows[y][:x] + mark + rows[y][x + 1 :]
    return "\n".join([f"kind {ground.kind}"] * (ground.kind != _usual_kind(ground.buttons)) + rows)


def is_drawable(ground: Ground) -> bool:
    things = [ground.start, ground.goal, *ground.buttons]
    return len(set(things)) == len(things) and len(ground.buttons) <= len(_BUTTONS)


def read_map(text: str) -> Ground:
    """Just one S and one G mark the ends. Otherwise the first and last free squares serve."""
    lines = _lines(text.upper())
    body = next((n for n, (_, line) in enumerate(lines[:9], 1) if line == "MAP"), 0)
    sizes = dict(
        re.findall(
            r"^(HEIGHT|WIDTH)\s+([0-9]{1,9})$", "\n".join(line for _, line in lines[:body]), re.M
        )
    )
    if len(sizes) < 2 or body == len(lines):
        raise CourseError(
            "Line 1: a map begins with lines for its type, height and width, then 'map', "
            "then its rows."
        )
    width, height = int(sizes["WIDTH"]), int(sizes["HEIGHT"])
    if len(lines) - body != height:
        raise CourseError(
            f"Line {lines[-1][0]}: the map ends after {len(lines) - body} rows, but its "
            f"height is {height}."
        )
    _require_grid(
        lines[body:], width, ".GS@OTW", ". G or S for a free square, and @ O T or W for the rest"
    )
    rows = tuple(row.translate(_TERRAIN) for _, row in lines[body:])
    if "." not in "".join(rows):
        raise CourseError("The map has no free square.")
    start, goal = _ends("".join(row for _, row in lines[body:]), width)
    return Ground(rows, start, goal, (), "a")


def _ends(terrain: str, width: int) -> list[Square]:
    if terrain.count("S") == terrain.count("G") == 1:
        places = terrain.index("S"), terrain.index("G")
    else:
        squares = terrain.translate(_TERRAIN)
        places = squares.index("."), squares.rindex(".")
    return [(place % width, place // width) for place in places]


def write_map(ground: Ground) -> str:
    """S and G are free squares to any reader of the format, so they can mark the ends."""
    rows = list(ground.rows)
    if _ends("".join(rows), ground.width) != [ground.start, ground.goal]:
        rows = drawing(replace(ground, kind="a")).splitlines()
    head = ["type octile", f"height {ground.height}", f"width {ground.width}", "map"]
    return "\n".join([*head, *rows]).replace("#", "@") + "\n"


_PAIR = re.compile(r"(?<![0-9])(-?[0-9]{1,9})[ \t]*,[ \t]*(-?[0-9]{1,9})(?![0-9])")


def read_path(text: str) -> list[Square]:
    """Squares written [x,y], on one line or on many."""
    path: list[Square] = []
    for number, line in _lines(text):
        if _PAIR.sub("", line).strip("[](),.; \t"):
            raise CourseError(f"Line {number}: {quote(line)} is not a square. Write it as [3,4].")
        path += [(int(x), int(y)) for x, y in _PAIR.findall(line)]
    return path


def write_path(path: Sequence[Square]) -> str:
    return "".join(f"[{x},{y}]\n" for x, y in path)
