"""Plots, tables and graphs of searches, and a problem to play by hand.

Importing this loads networkx and ipywidgets.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from numbers import Real
from statistics import mean
from typing import Any

import networkx as nx

from coursekit.display import Draw, Picture, as_text, chart, graph, layout, palette, svg
from coursekit.display.notes import Listing
from coursekit.display.picture import drawn
from coursekit.display.trees import MOST_NODES, Plan
from coursekit.errors import CourseError
from coursekit.search.hand import by_hand as by_hand
from coursekit.search.pictures import legend_of
from coursekit.search.rules import Moves, State
from coursekit.search.runs import Run
from coursekit.search.spaces import Audit, explore
from coursekit.words import count, label, number, quote, series

_MOST_DRAWN = 60


def effort_table(runs: Mapping[str, Run]) -> Listing:
    """What each run found, and the work that it took. Only a run that knew costs has one."""
    columns = {
        "search": list(map(str, runs)),
        "outcome": [run.outcome for run in runs.values()],
        "moves": [f"{len(run.path) - 1:,}" if run.path else "–" for run in runs.values()],
    }
    if any(run.has_costs for run in runs.values()):
        columns["path cost"] = list(map(_cost_in_words, runs.values()))
    for effort in ("examined", "expanded", "stored"):
        columns[effort] = [f"{getattr(run, effort):,}" for run in runs.values()]
    columns["effective branching"] = list(map(_branching_in_words, runs.values()))
    return Listing(list(columns), list(zip(*columns.values())))


def _branching_in_words(run: Run) -> str:
    """The b for which 1 + b + ... + b**moves is the number of nodes that the search generated."""
    if not run.path or len(run.path) < 2 or run.generated < len(run.path):
        return "–"
    low, high = 1.0, run.generated ** (1 / (len(run.path) - 1))
    while high - low > 1e-4:
        middle = (low + high) / 2
        if sum(middle**depth for depth in range(len(run.path))) > run.generated:
            high = middle
        else:
            low = middle
    return f"{(low + high) / 2:.2f}"


def _cost_in_words(run: Run) -> str:
    if run.cost is None:
        return "–"
    return number(run.cost) if run.has_costs else "no cost= given"


def effort_plot(
    solvers: Mapping[str, Callable[[State], Run]], depths: Mapping[State, int]
) -> Picture:
    """States examined against solution depth, for each solver.

    `depths` maps starts to their fewest moves; starts of one depth are averaged. A solver's line
    stops before the first depth at which it fails to find a path, and its label says so.
    """
    starts = defaultdict(list)
    for start, depth in sorted(depths.items(), key=lambda item: item[1]):
        starts[depth].append(start)
    lines = {}
    for name, solve in solvers.items():
        efforts = {}
        for depth, group in starts.items():
            examined = [run.examined for run in map(solve, group) if run]
            if len(examined) < len(group):
                break
            efforts[depth] = round(mean(examined), 1)
        lines[name if len(efforts) == len(starts) else f"{name}, until it fails"] = efforts
    return chart.lines(lines, "moves in the shortest solution", "states examined (log scale)", "y")


def rings_plot(sizes: Sequence[int]) -> Picture:
    """A bar for the number of states at each distance from the start."""
    if not sizes or not all(isinstance(n, Real) and float(n) > 0 for n in sizes):
        raise CourseError(f"This plot needs some numbers, all above 0, and not {quote(sizes)}.")
    corners = [(-0.5, 0), (len(sizes) - 0.5, 1.08 * max(sizes))]
    axes = chart.Chart(corners, "moves from the start", "states at that distance", (700, 220))
    body, width = "", 560 / len(sizes)
    for moves, size in enumerate(sizes):
        (x, y), (_, floor) = axes.at((moves, size)), axes.at((moves, 0))
        body += svg.rect(x - width / 2, y, width, floor - y, fill=palette.BLUE)
        body += svg.text(x, y - 8, number(size), 10) if len(sizes) <= 20 else ""
    return axes.picture(body, f"States at each distance, from 0: {series(sizes, 20)}.")


def growth_plot(lines: Mapping[str, Mapping[int, float]], across: str, up: str) -> Picture:
    """Named lines of counts, on a scale where steady multiplying is a straight line."""
    return chart.lines(lines, across, f"{up} (log scale)", log="y")


def estimate_plot(audit: Audit) -> Picture:
    """An estimate against the truth. A mark's area grows with the states that it stands for."""
    too_high = set(audit.overestimates)
    points = Counter(
        (truth, audit.estimates[state], state in too_high)
        for state, truth in audit.distances.items()
        if truth < math.inf and math.isfinite(audit.estimates[state])
    )
    if not points:
        raise CourseError("No state in this audit can reach a goal, so there is nothing to plot.")

    def mark(x: float, y: float, radius: float, is_high: bool) -> str:
        if is_high:
            return svg.rect(x - radius, y - radius, 2 * radius, 2 * radius, fill=palette.RED)
        return svg.circle(x, y, radius, fill=palette.BLUE)

    furthest, commonest = max(truth for truth, _, _ in points), max(points.values())
    perfect = [(0, 0), (furthest, furthest)]
    axes = chart.Chart(
        [*perfect, *(one[:2] for one in points)], "true cost to the goal", "estimate"
    )
    body = axes.line(perfect, palette.MUTED)
    for (truth, h, is_high), n in points.items():
        body += mark(*axes.at((truth, h)), math.sqrt(4 + 45 * n / commonest), is_high)
    key = {"a perfect estimate": svg.line((0, 9), (30, 9), palette.MUTED, 2)}
    key |= {"not too high": mark(15, 9, 5, False), "too high": mark(15, 9, 5, True)}
    size = count(len(audit.distances), "state")
    words = f"Estimate against true cost for {size}; {len(too_high):,} are too high."
    return chart.with_key(axes.picture(body), key).saying(words)


def draw_tree(run: Run, draw: Draw | None = None) -> Picture:
    """A search's whole tree as it ends, however wide that is."""
    if not isinstance(run, Run):
        raise CourseError(f"draw_tree takes what a search returns, and not {quote(run)}.")
    run.tree()  # an error, if it is not known
    replay = run.replay()
    if not replay.steps or len(replay.parents) > MOST_NODES:
        raise CourseError(
            f"A tree can be drawn whole with 1 to {MOST_NODES:,} nodes, and this search has "
            f"{len(replay.parents):,}. Give the search a limit=, or a start nearer to the goal."
        )
    tree = Plan(replay, draw or run.draw).unbounded(replay.nodes_at(replay.steps))
    picture = layout.column([tree.frame(replay.steps), legend_of(replay)], gap=14)
    return picture.saying(f"A search tree. {run!r}")


def state_graph(start: State, moves: Moves, limit: int = 200_000) -> "nx.Graph[Any]":
    """Every state within reach, as a networkx graph: directed if any move is one-way."""
    directed: nx.DiGraph[Any] = nx.DiGraph(explore(start, moves, limit))
    if read := getattr(moves, "read_state", None):
        directed.graph["read_state"] = read  # for the start that draw_graph is given
    two_way = all(directed.has_edge(there, here) for here, there in directed.edges)
    return directed.to_undirected() if two_way else directed


def draw_graph(
    states: "nx.Graph[Any]", start: State, draw: Draw = as_text, path: Sequence[State] = ()
) -> Picture:
    """A graph in columns, by distance from the start. A large one shows the nearest columns."""
    start = states.graph.get("read_state", lambda given: given)(start)
    if start not in states:
        raise CourseError(f"The start, {label(start)}, is not in this graph.")
    layers = list(islice(nx.bfs_layers(states, [start]), 9))
    while sum(map(len, layers)) > _MOST_DRAWN:
        layers.pop()
    boards = {p: drawn(p, draw).scaled(0.6) for layer in layers for p in layer}
    across = max(board.width for board in boards.values()) + 52
    down = max(board.height for board in boards.values()) + 16
    edges = [(here, there) for here in boards for there in states[here] if there in boards]
    picture = graph.graph(boards, graph.columns(layers, across, down), edges, path or ())
    titles = [layout.words(count(n, "move")).within(across - 44, 18) for n in range(len(layers))]
    parts = [layout.row(titles, gap=44), picture]
    size = count(len(states), "state")
    shown = size if len(boards) == len(states) else f"the nearest {len(boards)} of {size}"
    if len(boards) < len(states):
        parts.append(layout.words(f"Only {shown} are shown."))
    description = f"A graph of {shown}, in columns by their distance from {label(start)}."
    return layout.column(parts, gap=4).saying(description)
