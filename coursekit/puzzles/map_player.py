"""Searches on a map that can be changed. Importing this loads ipywidgets."""

import json
import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import ipywidgets

from coursekit.display import Film
from coursekit.display.player import Player
from coursekit.display.svg import safe
from coursekit.display.work import Work, as_json
from coursekit.errors import CourseError
from coursekit.search import Run
from coursekit.search.maps import Map, Place
from coursekit.words import name_of, number

_MOST_BRUSHES = 9


def _title(runs: Mapping[str, Run]) -> str:
    """What tells these searches from the others on their map."""
    if "" not in runs:
        return " ".join(runs)
    run = runs[""]
    given = [*run.call.args[2:], *run.call.keywords.values()] if run.call else []
    functions = sorted(name_of(getattr(one, "made_by", one)) for one in given if callable(one))
    return " ".join([run.method, *functions, *map(number, run.replay().record.h[:1])])


def note(words: str) -> ipywidgets.HTML:
    return ipywidgets.HTML(safe(words)).add_class("ck-note")


class MapPlayer(Player):
    """The ends can be dragged, and any terrain painted. Each change runs the searches again."""

    def __init__(
        self, film: Film, film_on: Callable[[Map], Film], on: Map, runs: Mapping[str, Run]
    ) -> None:
        super().__init__(film)
        self.map: Any = on  # a Roads or a Grid, as it now stands
        self._film_on = film_on
        self._held = ""  # what the drag began on: "start", "goal" or "ground"
        self.listener.drags = True
        self.add_class("ck-drags")
        self._is_a_grid = hasattr(on, "rows")
        self.keep(work := self._grid_work(runs) if self._is_a_grid else self._road_work(runs))
        if work.is_begun:
            self._go_back()

    def _road_work(self, runs: Mapping[str, Run]) -> Work[Any]:
        self.put_below(note("Drag the start or the goal to another town."))
        read, setting = partial(_read_ends, self.map), f"{_title(runs)} {self.map!r}"
        return Work("ends.json", self.map, _write_ends, read, self._go_back, setting)

    def _grid_work(self, runs: Mapping[str, Run]) -> Work[Any]:
        costs = self.map.terrains[:: len(self.map.terrains) // _MOST_BRUSHES + 1]
        if len(costs) == 1:
            costs.append(5 * costs[0])
        self._brushes = {f"cost {number(cost)}": cost for cost in costs} | {"wall": math.inf}
        self.brush = ipywidgets.ToggleButtons(options=list(self._brushes), index=len(costs) - 1)
        bar = ipywidgets.HBox([self.brush, note("Paint the terrain, or drag S or G.")])
        self.put_below(bar.add_class("ck-controls"))
        read, setting = partial(_read, self.map), _title(runs) + " diagonal" * self.map.diagonal
        # All single searches once shared a file.
        formerly = "" if "" in runs and not self.map.diagonal else None
        return Work("terrain.json", self.map, _write, read, self._go_back, setting, formerly)

    def drag(self, reports: Sequence[tuple[str, str]]) -> None:
        changed = self.map
        for phase, part in reports:
            place = changed.picked(part)
            if phase == "begin":
                self._held = {changed.start: "start", changed.goal: "goal"}.get(place, "ground")
            with suppress(CourseError):  # an end stays where it was, and not in a wall
                changed = self._dragged(changed, place)
        if _state(changed) != _state(self.map):
            self._show_runs_on(changed)
        has_ended = any(phase == "end" for phase, _ in reports)
        if has_ended and self.work and _state(self.work.value) != _state(self.map):
            self.work.change(self.map)
            self._offer_still()

    def _dragged(self, on: Any, place: Place) -> Any:
        if self._held == "start":
            return on.between(place, on.goal)
        if self._held == "goal":
            return on.between(on.start, place)
        if self._held == "ground" and self._is_a_grid and place not in (on.start, on.goal):
            return on.with_terrain(place, self._brushes[self.brush.value])
        return on

    def _go_back(self) -> None:
        if self.work:
            self._show_runs_on(self.work.value)

    def _show_runs_on(self, changed: Map) -> None:
        """The player stays on a step that was chosen, and otherwise goes to the last."""
        try:
            film = self._film_on(changed)
        except Exception as error:  # a teacher's own function may make the runs
            return self.report(error)
        step, self.map = self.slider.value, changed
        self.load(film, step if self.slider.min < step < self.slider.max else film.steps[-1])


def _state(on: Any) -> tuple[object, ...]:
    return on.start, on.goal, getattr(on, "rows", None)


def _write(grid: Any) -> str:
    rows = [" ".join("#" if cost == math.inf else repr(cost) for cost in row) for row in grid.rows]
    return json.dumps({"start": grid.start, "goal": grid.goal, "rows": rows}, indent=1)


def _read(like: Any, data: bytes) -> Any:
    kept = json.loads(data)
    rows = [
        [None if word == "#" else float(word) for word in str.split(row)] for row in kept["rows"]
    ]
    start, goal = tuple(kept["start"]), tuple(kept["goal"])
    return type(like)(rows, start=start, goal=goal, diagonal=like.diagonal)


def _write_ends(roads: Any) -> str:
    return as_json({"start": repr(roads.start), "goal": repr(roads.goal)})


def _read_ends(roads: Any, data: bytes) -> Any:
    kept, towns = json.loads(data), {repr(town): town for town in roads.towns}
    return roads.between(towns[kept["start"]], towns[kept["goal"]])
