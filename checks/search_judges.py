"""Puzzles to try a learner's search on, from small to large, and the test of a path."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from random import Random
from typing import Any

from coursekit import search
from coursekit.checks import Wrong, edit
from coursekit.checks.judges import Mistake, a_number, any_board
from coursekit.display import Draw, Picture, as_text, filmstrip, gallery, layout
from coursekit.guard import Stop
from coursekit.puzzles import Roads, marbles, tiles
from coursekit.search.rules import Estimate, ListedMoves, State, listed, no_estimate
from coursekit.search.watcher import path_flaw
from coursekit.words import count, label, quote

# The library's operators, for `replaces`.
SEARCHES = ["search.operators", "core.search", "search.spaces"]


@dataclass(frozen=True)
class Puzzle:
    setting: str
    start: State
    goal: State
    moves: ListedMoves
    draw: Draw = as_text
    roads: Roads | None = None
    estimate: Estimate | None = None
    patience: int = 5_000  # calls of the move function

    @property
    def case(self) -> str:
        goal = "" if self.goal is None else f" to {label(self.goal)}"
        return f"{self.setting}, from {label(self.start)}{goal}"

    def picture(self) -> Picture:
        if self.roads:
            return self.roads.picture(estimate=self.estimate)
        ends = {"start": self.start, "goal": self.goal}
        return gallery({end: p for end, p in ends.items() if p is not None}, self.draw)

    def shortest(self) -> list[State] | None:
        return search.breadth_first(self.start, self.goal, self.moves).path

    def ask(self, answer: Any, *more: object, calls: list[State] | None = None) -> Any:
        """`answer(start, goal, moves, *more)`, without a goal of None. `calls` gets each state."""
        asked = [] if calls is None else calls

        def moves(here: State) -> list[State]:
            asked.append(here)
            if len(asked) > self.patience:
                raise Stop(
                    "goes round in circles",
                    f"has asked for moves {self.patience:,} times, of just "
                    f"{count(len(set(map(repr, asked))), 'state')}. It must remember where it "
                    "has been, and move on to states that are new",
                )
            if isinstance(here, list):
                raise Stop(
                    "path for state",
                    f"passes {quote(here)} to moves, which takes one state. "
                    "The last state of a path is path[-1]",
                )
            return self.moves(here)

        ends = [self.start] if self.goal is None else [self.start, self.goal]
        return answer(*ends, moves, *more)


def _draw_a_board(board: str) -> Picture:
    return tiles.draw(board) if "1" in board else marbles.draw(board)


# The fields of an exercise whose cases are puzzles. Its `call` gives the answer one to solve.
ON_PUZZLES: dict[str, Any] = {
    "describe": lambda puzzle: puzzle.case,
    "picture": lambda puzzle, _: puzzle.picture(),
    "draw": _draw_a_board,
    "replaces": SEARCHES,
}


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
    """A map with no loops, on which every way of remembering states gives the same count."""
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
    """Reaching `goal` takes one iteration more than its own value."""
    return Puzzle("On the numbers, where a move adds 1", 0, goal, lambda n: [n + 1])


def on_grid(side: int) -> Puzzle:
    def moves(square: tuple[int, int]) -> list[State]:
        x, y = square
        around = [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]
        return [near for near in around if min(near) >= 0 and max(near) < side]

    return Puzzle(f"On a grid of {side} × {side} squares", (0, 0), (side - 1, side - 1), moves)


def require_path(
    puzzle: Puzzle, got: Any, longer: Mistake | None = None, calls: Sequence[State] = ()
) -> None:
    """`got` is a path, or None where there is none. With a name for `longer`, a shortest one."""
    best = puzzle.shortest()
    if best is None:
        if got is not None:
            raise Wrong(f"your path is {quote(got)}. There is no path, so give None.", "no None")
        return
    steps = got if isinstance(got, list | tuple) else []
    rows = isinstance(puzzle.start, tuple)  # which an array will have turned into lists
    path = [tuple(step) if rows and isinstance(step, list) else step for step in steps]
    flaw = path_flaw(path, puzzle.start, lambda p: p == puzzle.goal, puzzle.moves)
    if got is None:
        mistake, why = "finds no path", f"There is a path: {quote(best)}."
        if len(best) == 1:
            mistake, why = "misses the start", f"The start is the goal, so the path is {best}."
        elif puzzle.goal in calls:
            mistake = "passes the goal"
            why += f" Your search reached {label(puzzle.goal)}, and went on to ask for its moves."
    elif flaw:
        mistake, why = _name_flaw(puzzle, path, best, calls) or ("not a path", flaw[1])
    elif longer and len(path) > len(best):
        mistake = longer[0]
        why = f"That is {count(len(path) - 1, 'move')}, and the shortest has {len(best) - 1}. "
        why += longer[1]
    else:
        return

    def strip(title: str, steps: Sequence[State], wrong: int | None = None) -> Picture:
        return layout.titled(title, filmstrip(steps, lambda p: any_board(p, puzzle.draw), wrong))

    strips = [strip("your path", path, flaw and flaw[0])] if path else []
    paths = layout.column([*strips, strip("a shortest path", best)])
    picture = layout.flow([puzzle.picture(), paths], gap=40) if puzzle.roads else paths
    raise Wrong(f"your search gives {quote(got)}. {why}".strip(), mistake, picture)


def _name_flaw(
    puzzle: Puzzle, path: list[State], best: list[State], calls: Sequence[State]
) -> Mistake | None:
    def is_path(steps: list[State]) -> bool:
        return not path_flaw(steps, puzzle.start, lambda p: p == puzzle.goal, puzzle.moves)

    if not path:
        return None
    if is_path(path[::-1]):
        return "backwards", "The path is backwards: it should run from the start to the goal."
    if is_path([puzzle.start, *path]):
        return "leaves out the start", "A path begins with the start itself."
    if is_path([*path, puzzle.goal]):
        return "leaves out the goal", "A path ends with the goal itself."
    if len(path) > len(best) and path[:-1] == list(calls):
        return "examined, not path", "Those are all the states examined, not one path."
    return None


def counts_like(library: Callable[[Puzzle], search.Run]) -> Callable[[Puzzle, Any], bool]:
    """Accepts a path, and as many iterations as the library's search examines states."""

    def accept(puzzle: Puzzle, got: Any) -> bool:
        run = library(puzzle)
        if got is None and run:
            raise Wrong("There is a path, so return the pair (path, iterations).", "no return")
        if got is None:
            raise Wrong("With no path, return the pair (None, iterations).", "no pair for None")
        if not isinstance(got, list | tuple) or len(got) != 2 or got[0] == puzzle.start:
            raise Wrong("That is not a pair (path, iterations).", "not a pair")
        if isinstance(got[0], int):
            raise Wrong("Put the path first.", "pair reversed")
        require_path(puzzle, got[0])
        if a_number(got[1], "your search counts") == run.examined:
            return True
        states = [state for _, state in run.tree()]
        examined = gallery(states, lambda p: any_board(p, puzzle.draw).scaled(0.7))
        picture = layout.flow([puzzle.picture(), layout.titled("states examined", examined)], 40)
        said = (
            f"your search counts {quote(got[1])}, and it takes {count(run.examined, 'iteration')}."
        )
        raise Wrong(said, picture=picture)

    return accept


# The two exercises that count iterations have solutions of one form, and so the same wrong answers.
MISCOUNTS = {
    "skips the last iteration": (
        "The iteration that finds the goal counts too.",
        edit("return path, iterations", "return path, iterations - 1"),
    ),
    "one too many": (
        "Before the first iteration, the count is 0.",
        edit("iterations = 0", "iterations = 1"),
    ),
    "counts the path": (
        "Iterations spent on other paths count too.",
        edit("return path, iterations", "return path, len(path)"),
        edit("return path, iterations", "return path, len(path)")
        + edit("None, iterations", "None, 0"),
    ),
    "counts the moves": (
        "That is the moves in the path, not the iterations.",
        edit("return path, iterations", "return path, len(path) - 1"),
        edit("return path, iterations", "return path, len(path) - 1")
        + edit("None, iterations", "None, 0"),
    ),
    "passes the goal": (
        "Your search never notices the goal. Test the last state of each path that you take.",
        edit("path[-1] == goal", "False"),
        edit("path[-1] == goal", "path[0] == goal"),
    ),
    "never adds up": (
        "It is 1 on every puzzle: it never grows.",
        edit("iterations += 1", "iterations = 1"),
    ),
    "counts the frontier": (
        "Nodes that are still waiting have had no iteration.",
        edit("return path, iterations", "return path, len(seen)"),
    ),
    "counts successors": (
        "Count in the while loop, not in the for loop.",
        edit("        iterations += 1\n", "")
        + edit("if there not in", "iterations += 1\n            if there not in"),
    ),
}
