"""The assignment's mazeInfo.pl. It is read as data, and never run."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from coursekit.errors import CourseError
from coursekit.maze.ground import MOST_BUTTONS, Ground, Square, require_size
from coursekit.words import quote

_FORMS = {
    "info": "info(width, height, kind)",
    "wall": "wall(x, y)",
    "button": "button(x, y, number)",
    "num_buttons": "num_buttons(count)",
    "start": "start(x, y)",
    "goal": "goal(x, y)",
}
_COMMENT = re.compile(r"%[^\n]*|/\*.*?(\*/|\Z)", re.DOTALL)
_FACT = re.compile(r"(\w+) ?\(([^()]*)\)")
# A directive, or the stub that keeps Prolog from complaining when there are no walls or buttons.
_IGNORED = re.compile(r":-[^()]*(\([^()]*\))?|(wall|button) ?\([\w, ]*\) ?:- ?(fail|false)")
_MOST_FAULTS = 5

Fact = tuple[int, tuple[Any, ...]]  # its line, and its arguments


def _clauses(text: str) -> Iterator[tuple[int, str]]:
    def blanked(comment: re.Match[str]) -> str:
        if comment[0].startswith("/*") and not comment[1]:
            line = text.count("\n", 0, comment.start()) + 1
            raise CourseError(f"Line {line}: this comment is never closed. End it with */.")
        return "\n" * comment[0].count("\n")

    line = 1
    for clause in _COMMENT.sub(blanked, text).split("."):
        if words := clause.split():
            yield line + clause.count("\n", 0, clause.index(words[0])), " ".join(words).lower()
        line += clause.count("\n")


def _facts(text: str) -> dict[str, list[Fact]]:
    facts = defaultdict(list)
    for line, clause in _clauses(text):
        fact = _FACT.fullmatch(clause)
        if not fact and _IGNORED.fullmatch(clause):
            continue
        if not fact or fact[1] not in _FORMS:
            raise CourseError(
                f"Line {line}: {quote(clause)} is not a fact about a maze. Each fact is one of "
                f"{', '.join(_FORMS)}, with whole numbers in brackets and then a full stop."
            )
        words = [word.strip(" '") for word in fact[2].split(",")]
        kind = [words.pop()] if fact[1] == "info" else []
        sound = all(re.fullmatch(r"-?[0-9]{1,9}", word) for word in words) and set(kind) <= set(
            "abc"
        )
        if not sound or len(words + kind) != _FORMS[fact[1]].count(",") + 1:
            either = ", where the kind is a, b or c" * bool(kind)
            raise CourseError(f"Line {line}: write {quote(clause)} as {_FORMS[fact[1]]}{either}.")
        facts[fact[1]].append((line, (*map(int, words), *kind)))
    return facts


def read(text: str) -> Ground:
    facts, faults = _facts("\n".join(text.splitlines())), list[tuple[int, str]]()
    for name in ("info", "start", "goal", "num_buttons"):
        if not facts[name] and name != "num_buttons":
            raise CourseError(f"There is no {name} fact. Add a line {_FORMS[name]}.")
        for line, arguments in facts[name]:
            if arguments != facts[name][0][1]:
                faults.append((line, f"{name} contradicts line {facts[name][0][0]}. Keep one"))
    line, (width, height, kind) = facts["info"][0]
    require_size(width, height, f"Line {line}")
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
        raise CourseError("\n".join(lines + ["There are more."] * (len(faults) > _MOST_FAULTS)))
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


def write(ground: Ground) -> str:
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
