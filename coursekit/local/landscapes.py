"""States in a row, with their optima and plateaus named, and balls that anneal on them."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from numbers import Real
from random import Random

from coursekit.display import Film, Picture, layout, palette, svg
from coursekit.display.chart import Chart
from coursekit.errors import CourseError

_MOST_STATES, _MOST_STEPS, _BALLS, _FRAMES = 40, 20_000, 100, 60


def check_landscape(costs: Sequence[float], start: int) -> None:
    if not (
        isinstance(costs, list | tuple)
        and 1 < len(costs) <= _MOST_STATES
        and all(isinstance(cost, Real) and math.isfinite(cost) for cost in costs)
        and isinstance(start, int)
        and 0 <= start < len(costs)
    ):
        raise CourseError(
            f"Give a list of 2 to {_MOST_STATES} costs, and the place of one of them."
        )


def chance_of(rise: float, temperature: float) -> float:
    return 1 if rise <= 0 else math.exp(-rise / temperature) if temperature else 0


def ground(
    costs: Sequence[float], width: float = 640, is_named: bool = True
) -> tuple[Chart, str, str]:
    """A chart, the landscape's markup on it, and the same in words."""
    points = list(enumerate(costs))
    span = max(costs) - min(costs) or 1
    chart = Chart(
        [*points, (0, min(costs) - span / 5), (0, max(costs) + span / 5)],
        "state",
        "cost",
        (width, 220),
    )
    body, said = chart.line(points, palette.LINE) + chart.dots(points, palette.MUTED, 2.5), []
    levels = [list(level) for _, level in groupby(points, key=lambda point: point[1])]
    for n, level in enumerate(levels):
        is_lowest = all(near[0][1] >= level[0][1] for near in levels[max(0, n - 1) : n + 2])
        name = (
            "global optimum"
            if level[0][1] == min(costs)
            else "plateau"
            if len(level) > 1
            else "valley"
        )
        if is_named and (is_lowest or len(level) > 1):
            x, y = chart.at(((level[0][0] + level[-1][0]) / 2, level[0][1]))
            body += svg.text(x, y + 19, name, 13, "middle", **svg.HALO)
            if name != "global optimum":
                body += svg.text(x, y + 35, "(a local optimum)", 12, "middle", **svg.HALO)
            said.append(f"a {name} at {level[0][0]}")
    return chart, body, f"A landscape, with {', '.join(said)}."


def landscape(costs: Sequence[float], climbs: Sequence[Sequence[int]] = ()) -> Picture:
    """States in a row, with their costs as heights. A climb is a list of the states on its way."""
    chart, body, said = ground(costs)
    for climb in climbs:
        way = [chart.at((state, costs[state])) for state in climb]
        body += "".join(svg.arrow(a, b, palette.BLUE) for a, b in zip(way, way[1:]))
        body += svg.circle(*way[0], 5, fill=palette.WHITE, stroke=palette.BLUE, stroke_width=2)
        body += svg.circle(*way[-1], 5.5, fill=palette.ORANGE, stroke=palette.INK)
    return chart.picture(body, said)


def balls(costs: Sequence[float], start: int, temperatures: Sequence[float]) -> Film:
    """A hundred balls, each of which tries one step at each of these temperatures."""
    check_landscape(costs, start)
    if not (
        isinstance(temperatures, list | tuple)
        and 0 < len(temperatures) <= _MOST_STEPS
        and all(isinstance(one, int | float) and 0 <= one < math.inf for one in temperatures)
    ):
        raise CourseError(f"Give a list of 1 to {_MOST_STEPS:,} temperatures, each 0 or more.")
    rng, places, gap = Random(0), [start] * _BALLS, math.ceil(len(temperatures) / _FRAMES)
    moments = [(temperatures[0], Counter(places))]
    for step, temperature in enumerate(temperatures, 1):
        for n, here in enumerate(places):
            there = here + (1 if rng.random() < 0.5 else -1)
            if 0 <= there < len(costs):
                is_taken = rng.random() < chance_of(costs[there] - costs[here], temperature)
                places[n] = there if is_taken else here
        if step % gap == 0 or step == len(temperatures):
            moments.append((temperature, Counter(places)))
    chart, land, _ = ground(costs, 310, is_named=False)

    def frame(n: int) -> Picture:
        (temperature, crowd), body = moments[n], land
        for state, size in sorted(crowd.items()):
            x, y = chart.at((state, costs[state]))
            y -= 2.4 * math.sqrt(size)  # so that they lie on the ground
            for k in range(size):  # like a sunflower's seeds, so that they fill a disc
                away, angle = 2.9 * math.sqrt(k), 2.4 * k
                at = x + away * math.cos(angle), y + away * math.sin(angle)
                body += svg.circle(
                    *at, 2.5, fill=palette.ORANGE, stroke=palette.INK, stroke_width=0.5
                )
        home = sum(size for state, size in crowd.items() if costs[state] == min(costs))
        heat = temperature / (max(temperatures) or 1)
        bar = svg.rect(0, 3, 150, 12, fill=palette.SHADE) + svg.rect(
            0, 3, 150 * heat, 12, fill=palette.RED
        )
        words = layout.words(f"temperature {temperature:.1f}", 14, palette.INK)
        top = layout.row([Picture(150, 18, bar, ""), words], gap=10)
        return layout.column([top, chart.picture(body)]).saying(f"{home} at the global optimum")

    return Film(range(len(moments)), frame)
