"""Searches of a maze, drawn on the maze itself from what `search` recorded."""

from coursekit import search
from coursekit.display import Film, Picture, layout
from coursekit.errors import CourseError
from coursekit.maze import pictures
from coursekit.maze.ground import Ground, Pressed, Square
from coursekit.search.record import Replay
from coursekit.words import count, series

_MOST_POSITIONS = 100_000
_MOST_LAYERS = 8


def _replay(run: search.Run) -> Replay:
    if run.outcome == "limit":
        raise CourseError(
            f"There are over {_MOST_POSITIONS:,} positions, which is too many to draw. Use a "
            "smaller maze or fewer buttons; solve() has no such trouble."
        )
    return run.replay()


def wave(maze: Ground, kind: str | None = None) -> Film:
    """The Lee wave, a move at a time, with one layer for each set of pressed buttons."""
    run = search.breadth_first(*maze.puzzle(kind), limit=_MOST_POSITIONS)
    replay = _replay(run)
    last = len(run.path) - 1 if run.path else max(replay.depths)
    layers: dict[Pressed, dict[Square, int]] = {}
    for (square, pressed), depth in zip(replay.record.positions, replay.depths):
        if depth <= last:
            layers.setdefault(pressed, {})[square] = depth
    used = {pressed for _, pressed in run.path or []}
    shown = sorted(layers, key=lambda pressed: pressed not in used)[:_MOST_LAYERS]
    shown.sort(key=lambda pressed: (len(pressed), sorted(pressed)))
    room = {1: 420, 2: 350, 3: 220}.get(
        len(shown), 350 if len(shown) == 4 and maze.width > 9 else 152
    )

    def layer(pressed: Pressed, step: int) -> Picture:
        numbers = {square: n for square, n in layers[pressed].items() if n <= step}
        route = [square for square, held in run.path or [] if held == pressed and step == last]
        shades = {
            "reached": list(numbers),
            "this step": [s for s, n in numbers.items() if n == step],
        }
        picture = pictures.maze(
            maze, path=route, pressed=pressed, shades=shades, numbers=numbers, room=room
        )
        return layout.titled(f"pressed: {series(sorted(pressed), 4)}", picture)

    def frame(step: int) -> Picture:
        new = sum(n == step for numbers in layers.values() for n in numbers.values())
        opened = [
            series(sorted(p)) for p, numbers in layers.items() if min(numbers.values()) == step > 0
        ]
        caption = f"After {count(step, 'move')}, the wave reaches {count(new, 'new position')}."
        caption += f" It enters the layer for {opened[0]}." if len(opened) == 1 else ""
        if step == last:
            caption += (
                " One is the cheese, with nothing left to press." if run else " Then it dies out."
            )
        parts = [layout.flow([layer(pressed, step) for pressed in shown], gap=14)]
        if len(shown) < len(layers):
            parts.append(
                layout.words(f"Only {len(shown)} of the {len(layers):,} layers are shown.")
            )
        return layout.column(parts).saying(caption)

    return Film(range(last + 1), frame)


def race(maze: Ground) -> Film:
    """Breadth first, best first and A* side by side, a step at a time. Buttons are ignored."""

    def manhattan(square: Square) -> int:
        return abs(square[0] - maze.goal[0]) + abs(square[1] - maze.goal[1])

    puzzle = maze.start, maze.goal, maze.neighbours
    runs = [
        search.breadth_first(*puzzle, limit=_MOST_POSITIONS),
        search.best_first(*puzzle, manhattan, limit=_MOST_POSITIONS),
        search.a_star(*puzzle, manhattan, limit=_MOST_POSITIONS),
    ]
    replays = list(map(_replay, runs))

    def lane(run: search.Run, replay: Replay, step: int) -> Picture:
        step, squares = min(step, run.examined), replay.record.positions
        shades = {
            "examined": [squares[node] for node in replay.order[:step]],
            "frontier": [
                s
                for s, joins, leaves in zip(squares, replay.joins, replay.leaves)
                if joins <= step < leaves
            ],
            "this step": [squares[replay.order[step - 1]]],
        }
        over = step == run.examined
        picture = pictures.maze(
            maze, path=(run.path or ()) if over else (), shades=shades, room=226
        )
        ending = (f", path of {run.cost}" if run else ", no path") * over
        title = layout.words(f"{run.method}: {step:,} examined{ending}")
        return layout.column(
            [title.within(262, 17), picture.within(262, picture.height)], 2
        ).saying(title.description)

    def frame(step: int) -> Picture:
        lanes = layout.row([lane(run, replay, step) for run, replay in zip(runs, replays)], gap=12)
        key = layout.legend(["this step", "examined", "frontier"])
        return layout.column([lanes, key]).saying(f"Step {step:,}. {lanes.description}.")

    return Film(range(1, max(run.examined for run in runs) + 1), frame)
