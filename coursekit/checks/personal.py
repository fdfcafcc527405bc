"""One student's own four puzzles, and the checks of their answers."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from coursekit import tantalize
from coursekit.checks.attempt import Attempt, Wrong
from coursekit.checks.model import Exercise
from coursekit.checks.rules import shortest_path
from coursekit.checks.verdict import Verdict
from coursekit.codil.language import written
from coursekit.crossing import Crossing
from coursekit.crossing.voyage import Voyage
from coursekit.display import filmstrip
from coursekit.errors import CourseError
from coursekit.maze import Maze
from coursekit.puzzles import tiles
from coursekit.tantalize.answers import Matching
from coursekit.words import quote, series

ANSWERS = {
    "personal.eights": "eights_path",
    "personal.crossing": "crossing_plan",
    "personal.maze": "maze_path",
    "personal.logic": "logic_rows",
}
TITLES = dict(zip(ANSWERS, ["1. Eights", "2. A river", "3. A maze", "4. A street"]))


@dataclass(frozen=True)
class Puzzles:
    start: str
    goal: str
    cargo: list[str]
    forbid: list[list[str]]
    drawing: str
    logic: str

    @property
    def river(self) -> Crossing:
        return Crossing(self.cargo, self.forbid, seats=2)

    @property
    def maze(self) -> Maze:
        return Maze.from_drawing(self.drawing)

    def exercises(self) -> dict[str, Exercise]:
        judges = _eights, _crossing, _maze, _logic
        return {
            name: Exercise(name, starter=f"{answer} = ...", judge=partial(judge, self))
            for (name, answer), judge in zip(ANSWERS.items(), judges)
        }

    def check(self, name: str, answer: object) -> Verdict:
        if name not in ANSWERS:
            raise CourseError(f"There is no puzzle called {quote(name)}, only {series(ANSWERS)}.")
        return self.exercises()[name].check(answer)


def _eights(mine: Puzzles, attempt: Attempt) -> str:
    rule, path = shortest_path(tiles.moves, mine.goal), attempt.value
    try:
        rule(rule.facts({"start": mine.start}), path)
    except Wrong as wrong:
        boards = path if isinstance(path, list | tuple) else []
        is_drawable = all(isinstance(b, str) and sorted(b) == sorted(mine.goal) for b in boards)
        picture = filmstrip(boards, tiles.draw) if boards and is_drawable else None
        message = f"{attempt.name} is {quote(path)}. {wrong.message}"
        raise Wrong(message, wrong.mistake, picture) from None
    return "There is no shorter way."


def carried_out(river: Crossing, loads: Any) -> Voyage:
    """The voyage of a plan that takes everything across, or else Wrong."""
    try:
        voyage = river.check(loads)
    except CourseError as error:
        raise Wrong(str(error), "not a plan") from None
    if voyage:
        return voyage
    why = voyage.reason
    if voyage.mistake == "not there" and len(voyage.trips) % 2 == 0:
        why += " That trip comes back from the right bank: a plan lists the trips back too."
    raise Wrong(why, voyage.mistake, voyage.picture())


def _crossing(mine: Puzzles, attempt: Attempt) -> str:
    voyage, best = carried_out(mine.river, attempt.value), mine.river.wave().last
    if len(voyage.trips) > best:
        message = f"That works, in {len(voyage.trips)} trips. It can be done in {best}."
        raise Wrong(message, "not shortest", voyage.picture())
    return "There is no shorter plan."


def _maze(mine: Puzzles, attempt: Attempt) -> str:
    try:
        walk, best = mine.maze.check(attempt.value, "c"), mine.maze.solve("c").cost
    except CourseError as error:
        raise Wrong(str(error), "not a path") from None
    if not walk:
        raise Wrong(walk.reason, walk.mistake, walk.picture())
    if len(walk.path) - 1 != best:
        message = f"That works, in {len(walk.path) - 1} moves. It can be done in {best}."
        raise Wrong(message, "not shortest", walk.picture())
    return "There is no shorter path."


def _logic(mine: Puzzles, attempt: Attempt) -> str:
    puzzle, rows = tantalize.read(mine.logic).puzzle, attempt.value
    assert puzzle
    is_a_list = isinstance(rows, list | tuple)
    if not is_a_list or not all(isinstance(row, list | tuple | dict) for row in rows):
        raise Wrong(f"logic_rows is {quote(rows)}. Give a list of rows.", "not a table")
    cells = [
        [str(cell).strip().upper() for cell in (row.values() if isinstance(row, dict) else row)]
        for row in rows
    ]
    values = list(map(written, puzzle.values))
    for stray in (cell for row in cells for cell in row if cell not in values):
        raise Wrong(f"{quote(stray)} is not one of this puzzle's values.", "not a table")
    placing = []
    for value in values:
        if len(homes := [n for n, row in enumerate(cells) for cell in row if cell == value]) != 1:
            raise Wrong(f"{value} must be in the table just once.", "not a table")
        placing += homes
    for first in range(0, len(values), puzzle.size):
        if sorted(placing[first : first + puzzle.size]) != list(range(puzzle.size)):
            raise Wrong(f"Each row needs one {puzzle.names[first // puzzle.size]}.", "not a table")
    for clue in puzzle.clues:
        met = any(
            all(len({placing[v] for v in group}) == 1 for group in case) for case in clue.cases
        )
        if met != clue.is_required:
            picture = Matching(puzzle, tuple(placing)).picture()
            raise Wrong(f"Your table breaks clue {clue.number}.", "breaks a clue", picture)
    return "Every clue holds, and no other table would do."
