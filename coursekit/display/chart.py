"""Lines on a pair of axes, as SVG. It is quick enough for a player, and needs no matplotlib."""

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import cycle

from coursekit.display import layout, palette, svg
from coursekit.display.picture import Picture
from coursekit.display.svg import Point
from coursekit.errors import CourseError
from coursekit.words import number

_LEFT, _BOTTOM = 64, 40  # room for the numbers and the labels
_DASHES = "none", "7 4", "2 3", "9 3 2 3"  # which tell lines apart without their colours


class Chart:
    """Axes that hold all of some points. Most methods give markup for `picture`."""

    def __init__(
        self, points: Sequence[Point], across: str, up: str, size: Point = (520, 250), log: str = ""
    ) -> None:
        """`log` holds "x" or "y" for each axis on which equal steps multiply."""
        self.across, self.up, (self.width, self.height) = across, up, size
        xs, ys = zip(*points)
        self._x_ticks, self._x = _axis(xs, "x" in log, _LEFT + 8, _LEFT + self.width)
        self._y_ticks, self._y = _axis(ys, "y" in log, self.height, 8)

    def at(self, point: Point) -> Point:
        return self._x(point[0]), self._y(point[1])

    def line(self, points: Sequence[Point], colour: str, dashes: str = "none") -> str:
        way = " ".join("{:.1f},{:.1f}".format(*self.at(point)) for point in points)
        style = {"stroke": colour, "stroke_width": 2, "stroke_dasharray": dashes}
        return svg.tag("polyline", "", points=way, fill="none", **style)  # type: ignore[arg-type]

    def dots(self, points: Sequence[Point], colour: str, radius: float = 3.5) -> str:
        return "".join(svg.circle(*self.at(point), radius, fill=colour) for point in points)

    def picture(self, body: str, description: str = "") -> Picture:
        right, floor, axes = _LEFT + self.width, self.height + 6, ""
        for tick in self._y_ticks:
            y = self._y(tick)
            axes += svg.line((_LEFT, y), (right, y), palette.SHADE)
            axes += svg.text(_LEFT - 5, y, number(tick), 11, "end")
        for tick in self._x_ticks:
            axes += svg.line((self._x(tick), floor), (self._x(tick), floor + 4), palette.MUTED)
            axes += svg.text(self._x(tick), floor + 13, number(tick), 11)
        axes += svg.line((_LEFT, floor), (right, floor), palette.MUTED)
        axes += svg.text(_LEFT + self.width / 2, floor + 31, self.across)
        axes += svg.text(-self.height / 2, 5, self.up, transform="rotate(-90)")
        return Picture(right + 24, floor + _BOTTOM, axes + body, description)


def _axis(
    values: Sequence[float], is_log: bool, near: float, far: float
) -> tuple[list[float], Callable[[float], float]]:
    """Round numbers to mark, and a function from a value to its place."""
    if not all(math.isfinite(value) and (value > 0 or not is_log) for value in values):
        raise CourseError("A chart needs finite numbers, and on a log scale they must be above 0.")
    low, high = min(values), max(values)
    scale: Callable[[float], float] = math.log10 if is_log else float
    if is_log and high > 20 * low:
        powers = range(math.ceil(scale(low) - 1e-9), math.floor(scale(high) + 1e-9) + 1)
        ticks = [10.0**power for power in powers[:: len(powers) // 8 + 1]]
    else:
        span = high - low or abs(high) or 1
        most = max(3, min(7, abs(far - near) / 32))
        unit = 10.0 ** math.floor(math.log10(span / most))
        step = next(unit * n for n in (1, 2, 5, 10) if span / (unit * n) <= most)
        ticks = [step * n for n in range(math.ceil(low / step), math.floor(high / step + 1e-9) + 1)]
    first, span = scale(low), scale(high) - scale(low) or 1
    return ticks, lambda value: near + (far - near) * (scale(value) - first) / span


def lines(
    named: Mapping[str, Mapping[float, float]], across: str, up: str, log: str = ""
) -> Picture:
    """A line for each name, from a dictionary of numbers across and numbers up."""
    series = {str(name): sorted(points.items()) for name, points in named.items()}
    if not series or not all(series.values()):
        raise CourseError("Give each line a name and a dictionary, as in {'mine': {1: 3, 2: 9}}.")
    every = [point for points in series.values() for point in points]
    heights = [y for _, y in every]
    if "y" not in log and 0 < min(heights) < max(heights) / 2:  # or a low line would look like 0
        every.append((every[0][0], 0))
    chart = Chart(every, across, up, log=log)
    body, key, said = "", [], []
    for (name, points), colour, dashes in zip(
        series.items(), cycle(palette.SERIES), cycle(_DASHES)
    ):
        body += chart.line(points, colour, dashes) + chart.dots(points[:40], colour, 3)
        swatch = svg.tag(
            "path", d="M0 9h30", stroke=colour, stroke_width=2, stroke_dasharray=dashes
        )
        key.append(layout.row([Picture(30, 17, swatch, ""), layout.words(name)], 6))
        said.append(f"{name}, {number(points[-1][1])} at {number(points[-1][0])}")
    picture = layout.row([chart.picture(body), layout.column(key, gap=4)], gap=4)
    return picture.saying(f"A chart of {up} against {across}: {'; '.join(said)}.")
