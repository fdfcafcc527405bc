"""A shortest plan, or the reason why there is none."""

from collections import Counter
from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from functools import cached_property

import numpy as np

from coursekit.crossing.river import Load, River, trip_in_words
from coursekit.crossing.spreading import spread
from coursekit.crossing.table import require_fit
from coursekit.crossing.voyage import Voyage
from coursekit.crossing.wave import Wave
from coursekit.crossing.window import PART, WHOLE, Window
from coursekit.display import Draw, Film, Picture, layout
from coursekit.display.result import Result
from coursekit.words import count


class Solution(Result):
    """Truthy when there is a plan. `trips` is the boat's loads, over and back by turns, or None."""

    def __init__(self, river: River) -> None:
        self.river, self.wave = river, Wave(river)
        self.outcome = "found" if self.wave else "impossible"
        self.crossings = self.wave.crossings
        self.trips = next(self.plans(), None)

    def plans(self) -> Iterator[list[Load]]:
        """Every shortest plan, one at a time. Items of one kind are not told apart."""
        for route in self.wave.routes():
            yield [self.river.load(self.river.everything - left - right) for left, right in route]

    @cached_property
    def count(self) -> int:
        """How many shortest plans there are."""
        require_fit(self.river, "count its plans")
        ways = {0: 1}
        for number, front in enumerate(self.wave.fronts[1:], 1):
            ways = {b: sum(ways[s] for s in self.wave.sources(number, b)) for b in front.tolist()}
        return ways[0] if self else 0

    @property
    def smallest_boat(self) -> int:
        """The fewest seats, beside the farmer's, with which this cargo can cross."""
        return self._fewest_seats

    @cached_property
    def _fewest_seats(self) -> int:
        # The first trip must carry enough to leave a safe bank. With one seat more, that load
        # can stay aboard while the rest cross one by one. So only one boat needs trying.
        river, items = self.river, np.zeros(1, np.int16)
        for amount in river.cargo.values():
            items = np.concatenate([items + n for n in range(amount + 1)])
        least = sum(river.cargo.values()) - int(items[river.safe].max())
        if river.seats == least:
            return least if self else least + 1
        trial = copy(river)
        trial.seats = least
        return least if spread(trial).arrived else least + 1

    @property
    def reason(self) -> str:  # type: ignore[override]
        if self.trips is None:
            seats = count(self._fewest_seats, "seat")
            return f"{self.wave!r} The smallest boat that would do has {seats}."
        loads = [trip_in_words(n, Counter(load)) for n, load in enumerate(self.trips[:15], 1)]
        more = "; and so on" * (len(self.trips) > 15)
        return (
            f"A shortest plan has {count(len(self.trips), 'crossing')}: {'; '.join(loads)}{more}."
        )

    def film(self, draw: Draw | None = None) -> Film:
        """The plan, as a route across the table and on the river; or else the wave dying out."""
        if self.trips is None:
            wave = self.wave.film()
            return replace(
                wave,
                frame=lambda step: wave.frame(step) if step < self.wave.last else self.picture(),
            )
        voyage = Voyage(self.river, self.trips)
        scenes = voyage.film()
        return replace(scenes, frame=lambda step: self._beside(voyage, step, range(1, step + 1)))

    def trace_back(self) -> Film:
        """The plan being found: from the top row, back through ever lower numbers to the start."""
        if self.trips is None:
            return self.film()
        voyage, last = Voyage(self.river, self.trips), len(self.trips)

        def frame(step: int) -> Picture:
            number = last + 1 - step
            left, right = map(self.river.label, voyage.route[number - 1])
            here, there = (f"row {left}", f"column {right}")[:: 1 if number % 2 else -1]
            picture = self._beside(voyage, number, range(number, last + 1))
            return picture.saying(
                f"The number of {here} is {number}. It meets {there}, numbered {number - 1}, in a "
                f"free cell. {picture.description}"
            )

        return Film(range(1, last + 1), frame)

    def _beside(self, voyage: Voyage, step: int, traced: range) -> Picture:
        """The river at one step, and the table with these crossings marked."""
        cells = dict(enumerate(voyage.route, 1))
        nearest = sorted(cells, key=lambda number: abs(number - step))[: 2 * PART - 2]
        window = Window(self.river, *zip(*(cells[number] for number in nearest)))
        shown = [n for n in (cells if self.river.size <= WHOLE else sorted(nearest)) if n in traced]
        table = window.picture(
            numbers={cells[number]: number for number in shown},
            headers=self.wave.headers(window, self.wave.last),
            marks={cells[number]: "this step" if number == step else "path" for number in shown},
            route=[cells[number] for number in shown],
        )
        scene = voyage.film().frame(step)
        room = max(200, layout.PAGE - table.width - 16)
        return layout.row([table, scene.scaled(min(1, room / scene.width))], 16).saying(
            scene.description
        )

    def picture(self) -> Picture:
        """The whole route, or the region in which the wave died out."""
        if self.trips is None:
            return self.wave.picture().saying(self.reason)
        picture = self.film().frame(len(self.trips) + 1)
        if self.river.size > WHOLE and len(self.trips) > 2 * PART - 2:
            picture = layout.column([picture, layout.words("They hold the end of the route.")])
        return picture.saying(self.reason)
