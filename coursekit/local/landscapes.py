"""A picture of states in a row, with their optima and plateaus named."""

from collections.abc import Sequence
from itertools import groupby

from coursekit.display import Picture, palette, svg
from coursekit.display.chart import Chart


def ground(costs: Sequence[float]) -> tuple[Chart, str, str]:
    """A chart, the landscape's markup on it, and the same in words."""
    points = list(enumerate(costs))
    span = max(costs) - min(costs) or 1
    chart = Chart(
        [*points, (0, min(costs) - span / 5), (0, max(costs) + span / 5)],
        "state",
        "cost",
        (640, 220),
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
        if is_lowest or len(level) > 1:
            x, y = chart.at(((level[0][0] + level[-1][0]) / 2, level[0][1]))
            body += svg.text(x, y + 19, name, 13, "middle", **svg.HALO)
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
