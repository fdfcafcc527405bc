"""Plots, tables and graphs of searches, and a problem to play by hand.

Importing this loads matplotlib, networkx and ipywidgets.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from numbers import Real
from statistics import mean
from typing import Any

import networkx as nx
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from coursekit.display import Draw, Picture, as_text, graph, layout, palette
from coursekit.display.notes import Listing
from coursekit.display.picture import drawn
from coursekit.display.plot import Plot, add_legend, line_styles, log_scale, new_axes
from coursekit.errors import CourseError
from coursekit.search.hand import by_hand as by_hand
from coursekit.search.pictures import whole_tree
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


def effort_plot(solvers: Mapping[str, Callable[[State], Run]], depths: Mapping[State, int]) -> Plot:
    """States examined against solution depth, for each solver.

    `depths` maps starts to their fewest moves; starts of one depth are averaged. A solver's line
    stops before the first depth at which it fails to find a path, and its label says so.
    """
    starts = defaultdict(list)
    for start, depth in sorted(depths.items(), key=lambda item: item[1]):
        starts[depth].append(start)
    axes = new_axes("moves in the shortest solution", "states examined (log scale)")
    endings = []
    for (name, solve), (colour, marker) in zip(solvers.items(), line_styles()):
        efforts = {}
        for depth, group in starts.items():
            examined = [run.examined for run in map(solve, group) if run]
            if len(examined) < len(group):
                break
            efforts[depth] = mean(examined)
        gaps = "" if len(efforts) == len(starts) else ",\nuntil it fails"
        axes.plot(
            list(efforts),
            list(efforts.values()),
            color=colour,
            marker=marker,
            label=f"{name}{gaps}",
        )
        endings += [
            f"{name}, {round(efforts[d]):,} at {count(d, 'move')}" for d in list(efforts)[-1:]
        ]
    _on_a_log_scale(axes)
    axes.set_xticks(list(starts)[:: len(starts) // 16 + 1])
    return Plot(axes, f"States examined against solution depth: {'; '.join(endings)}.")


def rings_plot(sizes: Sequence[int]) -> Plot:
    """A bar for the number of states at each distance from the start."""
    _require_counts(sizes)
    axes = new_axes("moves from the start", "states at that distance", height=3)
    bars = axes.bar(range(len(sizes)), sizes, color=palette.BLUE)
    if len(sizes) <= 20:
        axes.bar_label(bars, [f"{size:,}" for size in sizes], fontsize=7)
    axes.yaxis.set_major_formatter("{x:,.0f}")
    axes.xaxis.set_major_locator(MaxNLocator(20, integer=True))
    axes.set_xlim(-0.6, len(sizes) - 0.4)
    return Plot(axes, f"States at each distance, from 0: {series(sizes, 20)}.")


def growth_plot(lines: Mapping[str, Mapping[int, float]], across: str, up: str) -> Plot:
    """Named lines of counts, on a scale where steady multiplying is a straight line."""
    if not isinstance(lines, Mapping) or not all(isinstance(v, Mapping) for v in lines.values()):
        raise CourseError("Give each line a name and a dictionary, as in {'A*': {10: 12, 18: 39}}.")
    axes, endings = new_axes(across, f"{up} (log scale)", height=3), []
    for (name, counts), (colour, marker) in zip(lines.items(), line_styles()):
        _require_counts(list(counts.values()))
        xs, ys = zip(*sorted(counts.items()))
        axes.plot(xs, ys, color=colour, marker=marker, label=name)
        endings.append(f"{name}, from {number(ys[0])} at {xs[0]} to {number(ys[-1])} at {xs[-1]}")
    _on_a_log_scale(axes)
    return Plot(axes, f"{up[:1].upper()}{up[1:]} against {across}: {'; '.join(endings)}.")


def _require_counts(counts: Sequence[object]) -> None:
    if not counts or not all(isinstance(n, Real) and float(n) > 0 for n in counts):
        raise CourseError(f"This plot needs some numbers, all above 0, and not {quote(counts)}.")


def _on_a_log_scale(axes: Axes) -> None:
    log_scale(axes)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    add_legend(axes, loc="center left", bbox_to_anchor=(1, 0.5), fontsize="small")


def estimate_plot(audit: Audit) -> Plot:
    """An estimate against the truth. A mark's area grows with the states that it stands for."""
    too_high = set(audit.overestimates)
    points = Counter(
        (truth, audit.estimates[p], p in too_high)
        for p, truth in audit.distances.items()
        if truth < math.inf
    )
    if not points:
        raise CourseError("No state in this audit can reach a goal, so there is nothing to plot.")
    axes = new_axes("true cost to the goal", "estimate")
    furthest, commonest = max(truth for truth, _, _ in points), max(points.values())
    axes.plot([0, furthest], [0, furthest], "--", color=palette.MUTED, label="a perfect estimate")
    kinds = (False, "not too high", palette.BLUE, "o"), (True, "too high", palette.RED, "^")
    for high, name, colour, marker in kinds:
        marks = [(x, y, 10 + 130 * n / commonest) for (x, y, h), n in points.items() if h == high]
        if marks:
            xs, ys, areas = zip(*marks)
            axes.scatter(xs, ys, areas, color=colour, marker=marker, label=name, zorder=3)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(integer=True))
    add_legend(axes)
    size = count(len(audit.distances), "state")
    return Plot(axes, f"Estimate against true cost for {size}; {len(too_high):,} are too high.")


def draw_tree(run: Run, draw: Draw | None = None) -> Picture:
    """A search's whole tree as it ends, however wide that is."""
    if not isinstance(run, Run):
        raise CourseError(f"draw_tree takes what a search returns, and not {quote(run)}.")
    run.tree()  # an error, if it is not known
    return whole_tree(run.replay(), draw or run.draw).saying(f"A search tree. {run!r}")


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
    layers: list[list[State]] = []
    for state, depth in nx.single_source_shortest_path_length(states, start).items():
        if depth == len(layers):
            layers.append([])
        layers[depth].append(state)
    while sum(map(len, layers)) > _MOST_DRAWN or len(layers) > 9:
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
