"""Puzzles to try a learner's search on, from small to large, and the test of a path."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from random import Random
from typing import Any

from coursekit import search
from coursekit.checks.attempt import Attempt, Wrong
from coursekit.checks.judges import Mistake, a_number, any_board
from coursekit.display import Draw, Picture, as_text, filmstrip, gallery, layout
from coursekit.guard import Stop
from coursekit.puzzles import Roads, marbles, tiles
from coursekit.search.rules import Estimate, ListedMoves, Position, listed, no_estimate
from coursekit.search.watcher import path_flaw
from coursekit.words import count, label, quote

# The library's operators, for `replaces`.
SEARCHES = ["search.operators", "search.model", "search.spaces"]


@dataclass(frozen=True)
class Puzzle:
    setting: str
    start: Position
    goal: Position
    moves: ListedMoves
    draw: Draw = as_text
    roads: Roads | None = None
    estimate: Estimate | None = None
    patience: int = 5_000  # calls of the move function
    calls: list[Position] = field(default_factory=list)

    @property
    def case(self) -> str:
        goal = "" if self.goal is None else f" to {label(self.goal)}"
        return f"{self.setting}, from {label(self.start)}{goal}"

    def picture(self) -> Picture:
        if self.roads:
            return self.roads.picture(estimate=self.estimate)
        ends = {"start": self.start, "goal": self.goal}
        return gallery({end: p for end, p in ends.items() if p is not None}, self.draw)

    def shortest(self) -> list[Position] | None:
        return search.breadth_first(self.start, self.goal, self.moves).path

    def call_with(self, attempt: Attempt, *more: object) -> Any:
        """Call `answer(start, goal, moves, *more)`, leaving out the goal if there is none."""
        self.calls.clear()

        def moves(here: Position) -> list[Position]:
            self.calls.append(here)
            if len(self.calls) > self.patience:
                raise Stop(
                    "goes round in circles",
                    f"has asked for moves {self.patience:,} times, about only "
                    f"{count(len(set(map(repr, self.calls))), 'state')}. It must remember where "
                    "it has been, and not go there again",
                )
            if isinstance(here, list):
                raise Stop(
                    "path for state",
                    f"passes {quote(here)} to moves, which takes one state. "
                    "The last state of a path is path[-1]",
                )
            return self.moves(here)

        attempt.draw = None if self.draw is as_text else self.draw
        ends = [self.start] if self.goal is None else [self.start, self.goal]
        return attempt(*ends, moves, *more, case=self.case, picture=self.picture)


def on_map(
    roads: str,
    goal: str | None = "G",
    estimates: Mapping[str, int] | None = None,
    one_way: bool = False,
) -> Puzzle:
    """From S, on roads such as "SA AG". Towns left out of `estimates` have an estimate of 0."""
    the_map = Roads(roads.split(), one_way)
    estimate = None if estimates is None else lambda town: estimates.get(town, 0)
    return Puzzle(
        "On this map", "S", goal, listed(the_map.moves), as_text, the_map, estimate, patience=500
    )


def any_map(rng: Random, goal: str | None = "G") -> Puzzle:
    """Ten roads among eight towns, with estimates that are never too high."""
    pairs = [a + b for a, b in combinations("SABCDEFG", 2) if a + b not in ("SA", "FG", "SG")]
    roads = " ".join(["SA", "FG", *rng.sample(pairs, 8)])
    away = search.distances("G", Roads(roads.split()).moves)
    return on_map(roads, goal, {town: rng.randint(0, moves) for town, moves in away.items()})


def any_tree(rng: Random) -> Puzzle:
    """A map with no loops, on which every way of remembering positions gives the same count."""
    towns = ["S", *rng.sample("ABCDEFG", 7)]
    roads = [rng.choice(towns[:n]) + towns[n] for n in range(1, 8)]
    return on_map(" ".join(roads), "G", dict(zip(towns, rng.sample(range(1, 9), 8))) | {"G": 0})


def any_tiles(rng: Random) -> str:
    return "".join(rng.sample("12345678_", 9))


def on_marbles(start: str, goal: str | None) -> Puzzle:
    estimate = marbles.misplaced(goal) if goal and sorted(goal) == sorted(start) else no_estimate
    return Puzzle(
        "With the marbles",
        start,
        goal,
        marbles.moves,
        marbles.draw,
        estimate=estimate,
        patience=1000,
    )


def on_tiles(start: str, goal: str | None) -> Puzzle:
    estimate = tiles.manhattan(goal) if goal else no_estimate
    return Puzzle("With the tiles", start, goal, tiles.moves, tiles.draw, estimate=estimate)


def on_line(goal: int) -> Puzzle:
    """Reaching `goal` takes one loop more than its own value."""
    return Puzzle("On the numbers, where a move adds 1", 0, goal, lambda n: [n + 1])


def on_grid(side: int) -> Puzzle:
    def moves(square: tuple[int, int]) -> list[Position]:
        x, y = square
        around = [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]
        return [near for near in around if min(near) >= 0 and max(near) < side]

    return Puzzle(f"On a grid of {side} × {side} squares", (0, 0), (side - 1, side - 1), moves)


def judge_path(
    attempt: Attempt, puzzle: Puzzle, got: Any, longer: Mistake | None, shows_a_path: bool = True
) -> None:
    """`got` is a path, or None where there is none. With a name for `longer`, a shortest one."""
    best = puzzle.shortest()
    said = f"{puzzle.case}, {attempt.name} returns {quote(got)}"
    if best is None:
        if got is not None:
            message = f"{said}. There is no path, so it should return None."
            raise Wrong(message, "no None", puzzle.picture())
        return
    steps = got if isinstance(got, list | tuple) else []
    rows = isinstance(puzzle.start, tuple)  # which an array will have turned into lists
    path = [tuple(step) if rows and isinstance(step, list) else step for step in steps]
    flaw = path_flaw(path, puzzle.start, lambda p: p == puzzle.goal, puzzle.moves)
    if got is None:
        mistake, why = "finds no path", f"There is a path: {quote(best)}."
        if len(best) == 1:
            mistake, why = "misses the start", f"The start is the goal, so the path is {best}."
        elif puzzle.goal in puzzle.calls:
            mistake = "passes the goal"
            why += f" Your search reached {label(puzzle.goal)}, and went on to ask for its moves."
    elif flaw:
        mistake, why = _name_flaw(puzzle, path, best) or ("not a path", flaw[1])
    elif longer and len(path) > len(best):
        mistake = longer[0]
        why = f"That is {count(len(path) - 1, 'move')}, and the shortest has {len(best) - 1}. "
        why += longer[1]
    else:
        return

    def strip(steps: Sequence[Position], wrong: int | None = None) -> Picture:
        return filmstrip(steps, lambda p: any_board(p, puzzle.draw), wrong)

    strips = [layout.titled("your path", strip(path, flaw and flaw[0]))] if path else []
    if shows_a_path:  # which is the answer itself, unless a program was asked for
        strips.append(layout.titled("a shortest path", strip(best)))
    paths = layout.column(strips) if strips else puzzle.picture()
    picture = layout.flow([puzzle.picture(), paths], gap=40) if puzzle.roads else paths
    raise Wrong(f"{said}. {why}".strip(), mistake, picture)


def _name_flaw(puzzle: Puzzle, path: list[Position], best: list[Position]) -> Mistake | None:
    def is_path(steps: list[Position]) -> bool:
        return not path_flaw(steps, puzzle.start, lambda p: p == puzzle.goal, puzzle.moves)

    if not path:
        return None
    if is_path(path[::-1]):
        return "backwards", "The path is backwards: it should run from the start to the goal."
    if is_path([puzzle.start, *path]):
        return "leaves out the start", "A path begins with the start itself."
    if is_path([*path, puzzle.goal]):
        return "leaves out the goal", "A path ends with the goal itself."
    if len(path) > len(best) and path[:-1] == puzzle.calls:
        return "examined, not path", "Those are all the states examined, not one path."
    return None


def judge_counts(
    attempt: Attempt,
    puzzles: Sequence[Puzzle],
    call: Callable[[Puzzle], Any],
    library: Callable[[Puzzle], search.Run],
) -> None:
    """The answer returns a path, and as many loops as the library's search examines positions."""
    for puzzle in puzzles:
        got, run = call(puzzle), library(puzzle)
        _require_pair(attempt, puzzle, got)
        judge_path(attempt, puzzle, got[0], longer=None)
        said = f"{puzzle.case}, {attempt.name} counts"
        loops = a_number(got[1], said, puzzle.picture)
        if loops != run.examined:
            break
    else:
        return
    order = [*puzzle.calls, puzzle.goal] if run else puzzle.calls
    successors = _successors(puzzle)
    examined = gallery(order, lambda p: any_board(p, puzzle.draw).scaled(0.7))
    picture = layout.flow([puzzle.picture(), layout.titled("states examined", examined)], 40)
    mistake, why = "", "Count once for each path that is taken from the list, and nowhere else."
    larger = attempt.second_opinion(lambda: call(puzzles[-1]))
    if isinstance(larger, list | tuple) and len(larger) == 2:
        for miscount, (name, advice) in _MISCOUNTS:
            if (miscount(run), miscount(library(puzzles[-1]))) == (loops, larger[1]):
                mistake, why = name, advice
        if loops == successors and larger[1] == _successors(puzzles[-1]):
            mistake, why = "counts successors", "Count in the while loop, not in the for loop."
    message = f"{said} {quote(loops)}, and the loop runs {count(run.examined, 'time')}. {why}"
    raise Wrong(message, mistake, picture)


def _successors(puzzle: Puzzle) -> int:
    """How many the latest call was given, in all."""
    return sum(len(puzzle.moves(here)) for here in puzzle.calls)


_MISCOUNTS: list[tuple[Callable[[search.Run], float | None], Mistake]] = [
    (lambda run: run.expanded, ("skips the last loop", "The loop that finds the goal counts too.")),
    (lambda run: run.examined + 1, ("one too many", "Before the first loop, the count is 0.")),
    (lambda run: len(run.path or ()), ("counts the path", "Loops spent on other paths count too.")),
    (lambda run: run.cost, ("counts the moves", "That is the moves in the path, not the loops.")),
    (lambda run: 1, ("never adds up", "It is 1 on a larger puzzle too: it never grows.")),
    (
        lambda run: run.stored,
        ("counts the frontier", "Nodes that are still waiting have had no loop."),
    ),
]


def _require_pair(attempt: Attempt, puzzle: Puzzle, got: Any) -> None:
    said = f"{puzzle.case}, {attempt.name} returns {quote(got)}"
    if got is None and puzzle.shortest():
        message = f"{said}. There is a path, so return the pair (path, loops)."
        raise Wrong(message, "no return", puzzle.picture())
    if got is None:
        message = f"{said}. With no path, return the pair (None, loops)."
        raise Wrong(message, "no pair for None", puzzle.picture())
    if not isinstance(got, list | tuple) or len(got) != 2 or got[0] == puzzle.start:
        raise Wrong(f"{said}, not a pair (path, loops).", "not a pair", puzzle.picture())
    if isinstance(got[0], int):
        raise Wrong(f"{said}. Put the path first.", "pair reversed", puzzle.picture())
