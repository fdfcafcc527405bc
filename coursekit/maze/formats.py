"""Maze files: our own drawings, Moving AI's maps, and the assignment's Prolog facts and paths."""

import re
from collections.abc import Sequence
from dataclasses import replace
from numbers import Integral
from pathlib import Path
from typing import Any

from coursekit import drawings, storage
from coursekit.core.maze import Square
from coursekit.errors import CourseError
from coursekit.maze.ground import Ground
from coursekit.words import quote

MOST_BUTTONS = 99

_BUTTONS = "123456789ABCDEF"


def read(text: str, suffix: str) -> Ground:
    """The maze in a file whose name has this ending."""
    if suffix == ".pl":
        return read_facts(text)
    if suffix == ".map":
        return Ground(*drawings.read_map(text), (), "a")
    return read_drawing(text)


def write(ground: Ground, suffix: str) -> str:
    """A maze as a file with this ending holds it."""
    if suffix == ".pl":
        return write_facts(ground)
    if suffix == ".map" and ground.buttons:
        raise CourseError("A .map file has no buttons. Save this maze as .pl, which does.")
    if not is_drawable(ground):
        raise CourseError(
            "This kind of file cannot show two things on one square, or over 15 buttons. "
            "Save this maze as .pl, which can."
        )
    return write_map(ground) if suffix == ".map" else f"{drawing(ground)}\n"


# Drawings and maps.


def read_drawing(text: str) -> Ground:
    """The kind is that of a first line such as "kind b", or else "c" if there are buttons."""
    if not isinstance(text, str) or not (lines := drawings.rows_of(text.upper())):
        raise CourseError(
            f"{quote(text)} is not a drawing of a maze. Give rows of text, such as 'S.#.G'."
        )
    stated = re.fullmatch(r"KIND:? *([ABC])", "".join(lines[0][1])) if len(lines) > 1 else None
    if stated:
        lines = lines[1:]
    key = ". for a free square, # for a wall, S, G, and 1 to 9 and A to F for buttons"
    drawings.require_signs(lines, ".#SG" + _BUTTONS, key)
    drawings.require_width(lines, len(lines[0][1]))
    marks = drawings.find(lines, set("SG" + _BUTTONS))
    buttons = _BUTTONS[: len(marks.keys() - set("SG"))]
    for mark in "SG" + buttons:
        if mark not in marks:
            role = {"S": "the start", "G": "the cheese"}.get(
                mark, "buttons count from 1 with no gaps"
            )
            raise CourseError(f"The drawing has no {mark} ({role}). Put one in.")
    rows = tuple(re.sub("[^#]", ".", "".join(row)) for _, row in lines)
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
    if ground.kind != _usual_kind(ground.buttons):
        rows.insert(0, f"kind {ground.kind}")
    return "\n".join(rows)


def is_drawable(ground: Ground) -> bool:
    things = [ground.start, ground.goal, *ground.buttons]
    return len(set(things)) == len(things) and len(ground.buttons) <= len(_BUTTONS)


def write_map(ground: Ground) -> str:
    """S and G are free squares to any reader of the format, so they can mark the ends."""
    rows = list(ground.rows)
    if drawings.ends_of_map(rows) != (ground.start, ground.goal):
        rows = drawing(replace(ground, kind="a")).splitlines()
    head = ["type octile", f"height {ground.height}", f"width {ground.width}", "map"]
    return "\n".join([*head, *rows]).replace("#", "@") + "\n"


# The assignment's mazeInfo.pl. It is read as data, and never run.

_FORMS = {
    "info": "info(width, height, kind)",
    "wall": "wall(x, y)",
    "button": "button(x, y, number)",
    "num_buttons": "num_buttons(count)",
    "start": "start(x, y)",
    "goal": "goal(x, y)",
}
_COMMENT = re.compile(r"%[^\n]*|/\*.*?(\*/|\Z)", re.DOTALL)
_FACT_BEGINS = re.compile(rf"\b({'|'.join(_FORMS)}) ?\(")
_FACT = re.compile(_FACT_BEGINS.pattern + r"([^()]*)\)( ?:- ?(?:fail|false))?")
_NUMBER = re.compile(r"-?[0-9]{1,9}")
_MOST_FAULTS = 5

Fact = tuple[int, tuple[Any, ...]]  # its line, and its arguments


def _without_comments(text: str) -> str:
    """Every line keeps its number."""

    def blanked(comment: re.Match[str]) -> str:
        if comment[0].startswith("/*") and not comment[1]:
            line = text.count("\n", 0, comment.start()) + 1
            raise CourseError(f"Line {line}: this comment is never closed. End it with */.")
        return "\n" * comment[0].count("\n")

    return _COMMENT.sub(blanked, text)


def _facts(text: str) -> dict[str, list[Fact]]:
    """The facts of each name, from text in small letters that has no comments."""
    facts: dict[str, list[Fact]] = {name: [] for name in _FORMS}
    last_line = 1
    for written in text.split("."):
        last_line += written.count("\n")
        line, clause = last_line - written.lstrip().count("\n"), " ".join(written.split())
        if fact := _FACT.fullmatch(clause):
            if not fact[3]:  # a stub, which lets Prolog export a name that has no facts
                facts[fact[1]].append((line, _arguments(fact, line)))
        elif clause and not _is_a_directive(clause):
            raise CourseError(
                f"Line {line}: {quote(clause)} is not a fact about a maze. Each fact is one of "
                f"{', '.join(_FORMS)}, with whole numbers in brackets and then a full stop."
            )
    return facts


def _is_a_directive(clause: str) -> bool:
    """Not if it hides a fact, as in assert(wall(1,2)) or after a lost full stop."""
    if not clause.startswith(":-") or clause.count("(") != clause.count(")"):
        return False
    return not _FACT_BEGINS.search(clause[2:].lstrip(), 1)


def _arguments(fact: re.Match[str], line: int) -> tuple[Any, ...]:
    form, words = _FORMS[fact[1]], [word.strip(" '") for word in fact[2].split(",")]
    kind = [words.pop()] if fact[1] == "info" else []
    if (
        fact[2].count(",") != form.count(",")
        or not all(map(_NUMBER.fullmatch, words))
        or not set(kind) <= {"a", "b", "c"}
    ):
        kinds = ", where the kind is a, b or c" if kind else ""
        raise CourseError(f"Line {line}: write {quote(fact[0])} as {form}{kinds}.")
    return (*map(int, words), *kind)


def read_facts(text: str) -> Ground:
    facts = _facts(_without_comments("\n".join(text.splitlines())).lower())
    faults: list[tuple[int, str]] = []
    for name in ("info", "start", "goal", "num_buttons"):
        if not facts[name] and name != "num_buttons":
            raise CourseError(f"There is no {name} fact. Add a line {_FORMS[name]}.")
        for line, arguments in facts[name]:
            if arguments != facts[name][0][1]:
                faults.append((line, f"{name} contradicts line {facts[name][0][0]}. Keep one"))
    line, (width, height, kind) = facts["info"][0]
    drawings.require_room(width, height, f"Line {line}: a maze")
    walls = {square: line for line, square in facts["wall"]}
    for name in ("wall", "button", "start", "goal"):
        for line, (x, y, *_) in facts[name]:
            if not (0 <= x < width and 0 <= y < height):
                edge = f"x runs from 0 to {width - 1}, and y from 0 to {height - 1}"
                faults.append((line, f"the {name} at ({x}, {y}) is off the board: {edge}"))
            elif name != "wall" and (x, y) in walls:
                faults.append(
                    (line, f"the {name} at ({x}, {y}) is on the wall of line {walls[x, y]}")
                )
    buttons = _buttons(facts, faults)
    if faults:
        lines = [f"Line {line}: {why}." for line, why in sorted(faults)[:_MOST_FAULTS]]
        if len(faults) > _MOST_FAULTS:
            lines.append("There are more.")
        raise CourseError("\n".join(lines))
    rows = [["."] * width for _ in range(height)]
    for x, y in walls:
        rows[y][x] = "#"
    return Ground(
        tuple(map("".join, rows)), facts["start"][0][1], facts["goal"][0][1], buttons, kind
    )


def _buttons(facts: dict[str, list[Fact]], faults: list[tuple[int, str]]) -> tuple[Square, ...]:
    squares: dict[int, Square] = {}
    numbers: dict[Square, int] = {}
    total = len({number for _, (_, _, number) in facts["button"]})
    for line, (x, y, number) in facts["button"]:
        if squares.setdefault(number, (x, y)) != (x, y):
            faults.append((line, f"button {number} is already at {squares[number]}"))
        elif numbers.setdefault((x, y), number) != number:
            faults.append((line, f"button {numbers[x, y]} is already on ({x}, {y})"))
        elif not 1 <= number <= min(total, MOST_BUTTONS):
            rule = f"count them from 1 with no gaps, up to the limit of {MOST_BUTTONS}"
            faults.append((line, f"there can be no button {number}: {rule}"))
    for line, (stated,) in facts["num_buttons"][:1]:
        if stated != total:
            faults.append((line, f"num_buttons says {stated}, but the file has {total}"))
    return tuple(squares[number] for number in sorted(squares))


def write_facts(ground: Ground) -> str:
    """In the assignment's own order: by x, and then by y."""
    walls = [
        (x, y) for x in range(ground.width) for y, row in enumerate(ground.rows) if row[x] == "#"
    ]
    groups = [
        [":- module(mazeInfo, [info/3, wall/2, button/3, num_buttons/1, start/2, goal/2])."],
        [f"info({ground.width}, {ground.height}, {ground.kind})."],
        # Prolog refuses to export a predicate that has no clauses.
        [f"wall({x},{y})." for x, y in walls] or ["wall(_,_) :- fail."],
        [f"button({x},{y},{ground.button_at((x, y))})." for x, y in sorted(ground.buttons)]
        or ["button(_,_,_) :- fail."],
        [f"num_buttons({len(ground.buttons)})."],
        ["start({},{}).".format(*ground.start)],
        ["goal({},{}).".format(*ground.goal)],
    ]
    return "\n\n".join(map("\n".join, groups)) + "\n"


# Squares and paths.

_PAIR = re.compile(r"(?<![0-9])(-?[0-9]{1,9})[ \t]*,[ \t]*(-?[0-9]{1,9})(?![0-9])")


def as_square(value: Any, role: str) -> Square:
    pair = value.tolist() if hasattr(value, "tolist") else value
    if not (
        isinstance(pair, Sequence) and len(pair) == 2 and all(isinstance(n, Integral) for n in pair)
    ):
        raise CourseError(f"{role} is {quote(value)}. A square is a pair of whole numbers, (x, y).")
    return int(pair[0]), int(pair[1])


def read_path(text: str) -> list[Square]:
    """Squares written [x,y], on one line or on many."""
    path: list[Square] = []
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if _PAIR.sub("", line).strip("[](),.; \t"):
            raise CourseError(f"Line {number}: {quote(line)} is not a square. Write it as [3,4].")
        path += [(int(x), int(y)) for x, y in _PAIR.findall(line)]
    return path


def write_path(path: Sequence[Square]) -> str:
    return "".join(f"[{x},{y}]\n" for x, y in path)


def save(ground: Ground, file: Path) -> str:
    """Returns a note, if the old file held more than a maze and so has been kept."""
    suffix = file.suffix.lower()

    def is_only_a_maze(old: bytes) -> bool:
        try:
            return write(read(storage.decoded(old), suffix), suffix).encode() == old
        except CourseError:
            return False

    return storage.write_and_keep(file, write(ground, suffix).encode(), is_only_a_maze)
