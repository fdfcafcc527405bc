"""Every plot of the course: marks on a pair of axes, as SVG."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import cycle, groupby
from numbers import Real
from typing import Any

from coursekit.display import layout, palette, svg
from coursekit.display.picture import Picture
from coursekit.display.svg import Point
from coursekit.errors import CourseError
from coursekit.words import cut, number

_BOTTOM = 40  # room for the numbers and the label
DASHES = "none", "7 4", "2 3", "9 3 2 3"  # which tell lines apart without their colours


@dataclass(frozen=True, repr=False)
class Plot(Picture):
    lines: Mapping[str, Mapping[Any, Any]] = field(default_factory=dict)  # the numbers in it


class Chart:
    """Axes that hold all of some points. Most methods give markup for `picture`."""

    def __init__(
        self, points: Sequence[Point], across: str, up: str, size: Point = (520, 250), log: str = ""
    ) -> None:
        """`log` holds "x" or "y" for each axis on which equal steps multiply."""
        self.across, self.up, (self.width, self.height) = across, up, size
        xs, ys = zip(*points)
        self._y_ticks, self._y = _axis(ys, "y" in log, self.height, 8)
        self._left = 24 + max(40, *(svg.text_width(_short(y), 11) for y in self._y_ticks))
        self.x_ticks, self._x = _axis(xs, "x" in log, self._left + 8, self._left + self.width)

    def at(self, point: Point) -> Point:
        return self._x(point[0]), self._y(point[1])

    def line(
        self, points: Sequence[Point], colour: str, dashes: str = "none", width: int = 2
    ) -> str:
        way = " ".join("{:.1f},{:.1f}".format(*self.at(point)) for point in points)
        style = {"stroke": colour, "stroke_width": width, "stroke_dasharray": dashes}
        return svg.tag("polyline", "", points=way, fill="none", **style)  # type: ignore[arg-type]

    def dots(self, points: Sequence[Point], colour: str, radius: float = 3.5) -> str:
        return "".join(svg.circle(*self.at(point), radius, fill=colour) for point in points)

    def picture(self, body: str, description: str = "") -> Picture:
        right, floor, axes = self._left + self.width, self.height + 6, ""
        for tick in self._y_ticks:
            y = self._y(tick)
            axes += svg.line((self._left, y), (right, y), palette.SHADE)
            axes += svg.text(self._left - 5, y, _short(tick), 11, "end")
        for tick in self.x_ticks:
            axes += svg.line((self._x(tick), floor), (self._x(tick), floor + 4), palette.MUTED)
            axes += svg.text(self._x(tick), floor + 13, _short(tick), 11)
        axes += svg.line((self._left, floor), (right, floor), palette.MUTED)
        axes += svg.text(self._left + self.width / 2, floor + 31, self.across)
        axes += svg.text(-self.height / 2, 5, self.up, transform="rotate(-90)")
        return Picture(right + 24, floor + _BOTTOM, axes + body, description)


def _short(tick: float) -> str:
    return number(tick) if abs(tick) < 1e13 else f"{tick:.3g}"


def _axis(
    values: Sequence[Any], is_log: bool, near: float, far: float
) -> tuple[list[float], Callable[[float], float]]:
    """Round numbers to mark, and a function from a value to its place."""
    least = 0 if is_log else -1e305
    if not all(isinstance(value, Real) and least < value < 1e305 for value in values):  # type: ignore[operator]
        raise CourseError("A chart needs finite numbers, and on a log scale they must be above 0.")
    low, high = float(min(values)), float(max(values))
    scale: Callable[[float], float] = math.log10 if is_log else float
    if is_log and high > 10 * low:
        powers = range(math.floor(scale(low)), math.ceil(scale(high)) + 1)
        between = (1, 2, 5) if high < 300 * low else (1,)
        ticks = [n * 10.0**power for power in powers[:: len(powers) // 9 + 1] for n in between]
    else:
        span = high - low or abs(high) or 1
        most = max(3, min(7, abs(far - near) / 32))
        unit = 10.0 ** math.floor(math.log10(span / most))
        step = next(unit * n for n in (1, 2, 5, 10) if span / (unit * n) <= most)
        step = max(step, 1) if all(value % 1 == 0 for value in values) else step
        ticks = [step * n for n in range(math.floor(low / step), math.ceil(high / step) + 1)]
    ticks = [tick for tick in ticks if low <= float(f"{tick:.12g}") <= high] or [low]
    first, span = scale(low), scale(high) - scale(low) or 1
    return ticks, lambda value: near + (far - near) * (scale(value) - first) / span


def sample(colour: str, dashes: str) -> str:
    return svg.tag("path", "", d="M0 9h30", stroke_width=2, stroke=colour, stroke_dasharray=dashes)


def with_key(picture: Picture, key: Mapping[str, str]) -> Picture:
    """`key` has a sample for each name, as markup round the point (15, 9)."""
    rows = [
        layout.row([Picture(30, 17, sample, ""), layout.words(cut(name, 80))], 6)
        for name, sample in key.items()
    ]
    return layout.flow([picture, layout.column(rows, gap=4)], gap=4)


def dots(named: Mapping[str, Sequence[float]], across: str, log: bool = False) -> Picture:
    """A row of dots for each name, to compare the results of many runs."""
    if not isinstance(named, Mapping) or not named or not all(named.values()):
        raise CourseError("There is nothing to plot. A row looks like {'mine': [3, 9, 4]}.")
    left, floor = 30 + max(svg.text_width(str(name)) for name in named), 56 * len(named)
    ticks, at = _axis([x for row in named.values() for x in row], log, left, left + 520)
    body, said = svg.text(left + 260, floor + 31, across), []
    for tick in ticks:
        body += svg.line((at(tick), 0), (at(tick), floor), palette.SHADE)
        body += svg.text(at(tick), floor + 12, _short(tick), 11)
    for n, ((name, row), colour) in enumerate(zip(named.items(), cycle(palette.SERIES))):
        body += svg.text(left - 24, 56 * n + 28, str(name), 13, "end")
        body += svg.line((left - 10, 56 * n + 56), (left + 530, 56 * n + 56))
        for k, x in enumerate(row):  # each at its own height, so that equal ones can be counted
            y = 56 * n + 4 + 48 * (k + 0.5) / len(row)
            body += svg.circle(at(x), y, 4, fill=colour, stroke=palette.PAPER)
        said.append(f"{name}, from {min(row):,.6g} to {max(row):,.6g}")
    return Picture(left + 544, floor + _BOTTOM, body, f"A chart of {across}: {'; '.join(said)}.")


def _stretches(points: Mapping[Any, Any]) -> list[list[Point]]:
    """The parts of a line that lie between its gaps."""
    parts = groupby(sorted(points.items()), lambda point: point[1] is None)
    return [list(part) for is_a_gap, part in parts if not is_a_gap]


Lines = Mapping[str, Mapping[Any, Any]]


def lines(named: Lines, across: str, up: str, log: str = "", under: Lines | None = None) -> Plot:
    """A line for each name, from a dictionary of numbers across and up. None up leaves a gap.

    Lines `under` are broad and pale, so that another can be seen to lie on them.
    """
    parts = named.values() if isinstance(named, Mapping) else []
    drawn = {}
    if all(isinstance(points, Mapping) for points in parts) and parts:
        drawn = {name: {x: y for x, y in named[name].items() if y is not None} for name in named}
    if not any(drawn.values()):
        raise CourseError("There is nothing to plot. A line looks like {'mine': {1: 3, 2: 9}}.")
    every = [point for points in drawn.values() for point in points.items()]
    chart, heights = Chart(every, across, up, log=log), [y for _, y in every]
    if "y" not in log and 0 < min(heights) < max(heights) / 2:  # or a low line would look like 0
        chart = Chart([*every, (every[0][0], 0)], across, up, log=log)
    body, key, said = "", {}, []
    for name, band in (under or {}).items():
        body += chart.line(sorted(band.items()), palette.STRUCK, width=12)
        key[name] = svg.rect(0, 3, 30, 12, fill=palette.STRUCK)
    for name, colour, dashes in zip(named, cycle(palette.SERIES), cycle(DASHES)):
        points = sorted(drawn[name].items())
        for part in _stretches(named[name]):
            body += chart.line(part, colour, dashes)
            body += chart.dots(part, colour, 3) if len(points) <= 40 or len(part) == 1 else ""
        key[str(name)] = sample(colour, dashes)
        said += [f"{name}, {number(y)} at {number(x)}" for x, y in points[-1:]]
    picture = with_key(chart.picture(body), key)
    words = f"A chart of {up} against {across}: {'; '.join(said)}."
    return Plot(picture.width, picture.height, picture.body, words, lines=drawn)
