"""Set one student's puzzles. Each is drawn at random until a solver finds it just hard enough."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import combinations, islice, permutations
from random import Random
from typing import NamedTuple

from coursekit import logic, search, tantalize
from coursekit.checks.personal import Puzzles
from coursekit.crossing import Crossing
from coursekit.maze import generate
from coursekit.puzzles import tiles


class Level(NamedTuple):
    tile_moves: int
    items: int
    rules: int
    crossings: int
    maze_side: int
    buttons: int
    maze_moves: int
    rows: int
    selections: int
    clues: int


LEVELS = {
    "easy": Level(8, 5, 4, 5, 7, 1, 16, 3, 3, 4),
    "medium": Level(14, 6, 5, 7, 9, 2, 32, 4, 3, 6),
    "hard": Level(22, 7, 6, 11, 13, 3, 64, 4, 4, 9),
}

_FOOD_CHAIN = "bear wolf lynx fox stoat goose hen frog mouse snail lettuce corn"
_SELECTIONS = {
    "HOUSE": "1 2 3 4",
    "PET": "CAT DOG FISH NEWT OWL PONY RABBIT",
    "DOOR": "BLACK BLUE GREEN GREY RED WHITE YELLOW",
    "DRINK": "COCOA COFFEE JUICE MILK TEA WATER",
}
_PHRASES = {"HOUSE": "house {}", "PET": "the {}", "DOOR": "the {} door", "DRINK": "the {}"}
_TESTS: dict[str, tuple[str, Callable[[int, int], bool]]] = {
    ";": ("goes with", lambda a, b: a == b),
    "; BEFORE;": ("is somewhere to the left of", lambda a, b: a < b),
    "; JUST BEFORE;": ("is just to the left of", lambda a, b: a + 1 == b),
    "; NEXT TO;": ("is next door to", lambda a, b: abs(a - b) == 1),
}


def puzzles_for(seed: str, level: Level) -> Puzzles:
    rng = Random(seed)
    start, goal = _board(rng, level)
    cargo, forbid = _crossing(rng, level)
    return Puzzles(start, goal, cargo, forbid, _maze(rng, level), _logic(rng, level))


@cache
def _ring(moves: int) -> list[str]:
    return [b for b, away in search.distances("12345678_", tiles.moves).items() if away == moves]


def _board(rng: Random, level: Level) -> tuple[str, str]:
    """Renaming the tiles keeps the distance, and gives each student a goal of their own too."""
    names = str.maketrans("12345678", "".join(rng.sample("12345678", 8)))
    return rng.choice(_ring(level.tile_moves)).translate(names), "12345678_".translate(names)


def _crossing(rng: Random, level: Level) -> tuple[list[str], list[list[str]]]:
    chain = _FOOD_CHAIN.split()
    while True:
        cargo = sorted(rng.sample(chain, level.items), key=chain.index)
        pairs = list(combinations(cargo, 2))
        forbid = [list(pair) for pair in sorted(rng.sample(pairs, level.rules), key=pairs.index)]
        if Crossing(cargo, forbid, seats=2).solve().crossings == level.crossings:
            return cargo, forbid


def _maze(rng: Random, level: Level) -> str:
    while True:
        maze = generate(level.maze_side, level.maze_side, level.buttons, seed=rng.getrandbits(40))
        if maze.solve("c").cost == level.maze_moves:
            return str(maze)


def _logic(rng: Random, level: Level) -> str:
    """True clues are dropped for as long as one solution is left. It must need no guess."""
    while True:
        order = {
            name: values.split()[: level.rows]
            if name == "HOUSE"
            else rng.sample(values.split(), level.rows)
            for name, values in islice(_SELECTIONS.items(), level.selections)
        }
        clues = sorted(rng.sample(_true_clues(order), 3 * level.clues), key=lambda c: not c[0])
        puzzle = tantalize.read(_text(order, clues)).puzzle
        assert puzzle
        kept = list(puzzle.clues)
        for clue in rng.sample(kept, len(kept)):
            others = [other for other in kept if other is not clue]
            kept = others if logic.tally(puzzle, others, 0, 1_000, most=2).count == 1 else kept
        if len(kept) == level.clues and logic.tally(puzzle, kept, 0, 1_000, most=2).count == 1:
            steps = logic.deductions(replace(puzzle, clues=tuple(kept)))
            if all(step.is_certain for step in steps):
                return _text(order, [clues[clue.number - 1] for clue in kept])


def _true_clues(order: dict[str, list[str]]) -> list[tuple[bool, str, str]]:
    """Whether each is a requirement, its statement, and the same in English."""
    things = [(name, value, row) for name in order for row, value in enumerate(order[name])]
    clues = []
    for (name, value, row), (other, its_value, its_row) in permutations(things, 2):
        a, b = _PHRASES[name].format(value.lower()), _PHRASES[other].format(its_value.lower())
        for link, (words, holds) in _TESTS.items():
            statement = f"{name} = {value}{link} {other} = {its_value}."
            if link == ";" and name < other:
                wording = words if holds(row, its_row) else "does not go with"
                clues.append((holds(row, its_row), statement, f"{a.capitalize()} {wording} {b}."))
            elif link != ";" and "HOUSE" not in (name, other) and holds(row, its_row):
                clues.append((True, statement, f"{a.capitalize()} {words} {b}."))
    return clues


def _text(order: dict[str, list[str]], clues: list[tuple[bool, str, str]]) -> str:
    lines = ["SOLVE: THE STREET", "REQUIREMENTS. END.", " & ".join(f"{name}S" for name in order)]
    lines += [f"{name}: {' & '.join(sorted(values))}" for name, values in order.items()]
    for wanted in (True, False):
        for number, (is_required, statement, english) in enumerate(clues, 1):
            if is_required == wanted:
                lines += [f"* {number}. {english}", statement]
        lines.append("END.")
    return "\n".join([*lines, f"HOUSE (NUMBER) = {len(order['HOUSE'])}. END.\n"])
