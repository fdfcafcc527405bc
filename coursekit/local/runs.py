"""What a local search met, and its player. However long it runs, its record stays small."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from coursekit.core.local import State
from coursekit.display import Draw, Film, Picture, as_text, gallery, layout, palette
from coursekit.display.chart import Chart
from coursekit.display.picture import after, drawn
from coursekit.display.result import Result
from coursekit.words import number, quote

_MOST_SAMPLES = 200


def roughly(cost: float) -> str:
    return number(round(cost, 1) if abs(cost) >= 100 else cost)


class Sample(NamedTuple):
    step: int
    state: State
    cost: float
    lowest: float  # so far


class Record:
    """The best state, and an even sample of the rest. When that is full, half of it is dropped."""

    def __init__(self) -> None:
        self.steps, self.samples = -1, list[Sample]()
        self.best: State = None
        self.lowest: float = 0
        self._gap, self._latest = 1, (None, 0.0)

    def add(self, state: State, cost: float) -> None:
        self.steps, self._latest = self.steps + 1, (state, cost)
        if cost < self.lowest or not self.steps:
            self.best, self.lowest = state, cost
        if self.steps % self._gap == 0:
            self.samples.append(Sample(self.steps, state, cost, self.lowest))
            if len(self.samples) > _MOST_SAMPLES:
                self.samples, self._gap = self.samples[::2], 2 * self._gap

    def with_the_last(self) -> list[Sample]:
        last = Sample(self.steps, *self._latest, self.lowest)
        return [one for one in self.samples if one.step < self.steps] + [last] * (self.steps >= 0)


@dataclass(frozen=True, repr=False)
class Run(Result):
    """It is truthy only if the state is known to be a solution, as queens with no attack are."""

    outcomes = {
        **Result.outcomes,
        "local optimum": ("Local optimum.", palette.BLUE),
        "out of steps": ("Out of steps.", palette.BLUE),
    }
    method: str
    outcome: str
    reason: str
    best: State  # the cheapest state that it stood on
    cost: float  # of that state
    steps: int
    evaluations: int  # of the cost
    samples: list[Sample] = field(default_factory=list, compare=False)
    temperature: Callable[[int], float] | None = field(default=None, compare=False)  # by step
    draw: Draw = field(default=as_text, compare=False)

    def summary(self) -> str:
        return f"{self.reason} ({self.method}: {self.steps:,} steps)"

    def visited(self) -> list[State]:
        """The states that it stood on: all of them, for up to 200 steps, or else an even sample."""
        return [one.state for one in self.samples]

    def picture(self, draw: Draw | None = None) -> Picture:
        ends = {"start": self.samples[0].state} if self.samples else {}
        return gallery(ends | {"best": self.best}, draw or self.draw)

    def film(self, draw: Draw | None = None) -> Film:
        """The state, beside its cost and any temperature. A long run shows only some steps."""
        samples, heat = self.samples, self.temperature
        if not samples:
            return Film(range(1), lambda _: self.picture(draw).saying(repr(self)))
        costs = [(one.step, one.cost) for one in samples if abs(one.cost) < 1e300]
        heights = [cost for _, cost in costs] or [0]
        floor = [(0, 0)] if not heat and 0 <= min(heights) <= max(heights) / 2 else []
        plots = [
            (Chart(costs + floor or [(0, 0)], "step", "cost", (300, 150 if heat else 240)), costs)
        ]
        if heat:
            line = [(one.step, heat(one.step)) for one in samples]
            plots.append((Chart(line, "step", "temperature", (300, 90)), line))
        boards = [drawn(one.state, draw or self.draw) for one in samples[:: len(samples) // 8 + 1]]
        size = (
            min(420, max(one.width for one in boards)),
            min(420, max(one.height for one in boards)),
        )

        def frame(n: int) -> Picture:
            step, state, cost, lowest = samples[n]
            charts = []
            for (chart, line), colour in zip(plots, (palette.BLUE, palette.RED)):
                so_far = [point for point in line if point[0] <= step]
                body = chart.line(line if heat else [], palette.SHADE) + chart.line(so_far, colour)
                body += chart.dots(so_far[-1:], palette.INK)
                charts.append(chart.picture(body))
            caption = f"Step {step:,}: the cost is {roughly(cost)}."
            if heat:
                caption += f" The temperature is {heat(step):.3g}."
            if roughly(cost) != roughly(lowest):
                caption += f" The lowest so far is {roughly(lowest)}."
            is_one_move = n and samples[n - 1].step == step - 1
            is_level = is_one_move and samples[n - 1].cost == cost
            if is_level and quote(samples[n - 1].state) != quote(state):
                caption += " That was a sideways move."
            if n == len(samples) - 1:
                has_a_heading = (
                    self.outcome != "local optimum" or self.cost
                )  # 0 is often a solution
                caption += (
                    f" {self.heading()} {self.reason}" if has_a_heading else f" {self.reason}"
                )
            shown = after(draw or self.draw, samples[n - 1].state) if is_one_move else None
            board = drawn(state, shown or draw or self.draw).within(*size)
            return layout.row([board, layout.column(charts, gap=0)]).saying(caption)

        return Film(range(len(samples)), frame)
