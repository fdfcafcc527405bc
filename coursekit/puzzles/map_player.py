"""Searches on a map that can be changed. Importing this loads ipywidgets."""

import json
import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import ipywidgets

from coursekit.display import Draw, Film
from coursekit.display.grid import WHOLE
from coursekit.display.player import Player
from coursekit.display.svg import safe
from coursekit.display.work import Work, as_json
from coursekit.errors import CourseError
from coursekit.puzzles.maps import OWN_FUNCTIONS, ChangingMap, repeater
from coursekit.search import Run
from coursekit.search.maps import PlaceOf, locator, made_by, map_film
from coursekit.words import name_of, number

_MOST_BRUSHES = 9


def map_player(
    runs: Mapping[str, Any],
    on: ChangingMap,
    draw: Draw | None,
    place: PlaceOf | None,
    kind: "type[MapPlayer]",
) -> Player:
    """A player whose map can be changed, if all of its runs can be made again."""
    first = next((run for run in runs.values() if isinstance(run, Run)), None)
    with suppress(CourseError):  # the goal may be a function
        where = locator(on, place)
        on = on if first is None else on.between(where(first.start), where(first.goal))
    if first is None and (on.start is None or on.goal is None):
        raise CourseError("To make a run from this map, give the map its start= and its goal=.")
    made = {title: r if isinstance(r, Run) else made_by(r, on) for title, r in runs.items()}
    film_of = partial(map_film, draw=draw, place=place)
    film = film_of(made, on)
    if not kind.fits(on):
        return Player(film)
    makers = {title: repeater(r, on) if isinstance(r, Run) else r for title, r in runs.items()}
    if all(makers.values()):
        return kind(film, partial(film_of, makers), on, made)
    player = Player(film)
    player.put_below(_note(f"To be able to change the map, {OWN_FUNCTIONS}."))
    return player


def _title(runs: Mapping[str, Run]) -> str:
    """What tells these searches from the others on their map."""
    if "" not in runs:
        return " ".join(runs)
    run = runs[""]
    given = [*run.call.args[2:], *run.call.keywords.values()] if run.call else []
    functions = sorted(name_of(getattr(one, "made_by", one)) for one in given if callable(one))
    return " ".join([run.method, *functions, *map(number, run.replay().record.h[:1])])


def _note(words: str) -> ipywidgets.HTML:
    return ipywidgets.HTML(safe(words)).add_class("ck-note")


class MapPlayer(Player):
    """`map` is the map as it now stands. Each change runs the searches again."""

    def __init__(
        self, film: Film, film_on: Callable[[Any], Film], on: ChangingMap, runs: Mapping[str, Run]
    ) -> None:
        super().__init__(film)
        self.map, self._film_on = on, film_on
        self._stroke: Callable[[Any, Any], ChangingMap] | None = None  # what the drag now does
        self.listener.drags = True
        self.add_class("ck-drags")
        self.keep(work := self._add_controls(runs))
        if work.is_begun:
            self._go_back()

    @staticmethod
    def fits(on: Any) -> bool:
        """Whether all of the map is in sight, so that it can be changed."""
        return True

    def _add_controls(self, runs: Mapping[str, Run]) -> Work[Any]:
        self.put_below(_note("Drag the start or the goal to another town."))
        read, setting = partial(_read_ends, self.map), f"{_title(runs)} {self.map!r}"
        return Work("ends.json", self.map, _write_ends, read, self._go_back, setting)

    def drag(self, reports: Sequence[tuple[str, str]]) -> None:
        changed = self.map
        for phase, part in reports:
            place = changed.picked(part)
            if phase == "begin":
                self._stroke = self._stroke_from(changed, place)
            if self._stroke:
                with suppress(CourseError):  # an end stays where it was, and not in a wall
                    changed = self._stroke(changed, place)
        if _state(changed) != _state(self.map):
            self._show_runs_on(changed)
        has_ended = any(phase == "end" for phase, _ in reports)
        if has_ended and self.work and _state(self.work.value) != _state(self.map):
            self.work.change(self.map)
            self._offer_still()

    def _stroke_from(self, on: ChangingMap, place: Any) -> Callable[[Any, Any], ChangingMap] | None:
        if place == on.goal:
            return lambda on, place: on.between(on.start, place)
        if place == on.start:
            return lambda on, place: on.between(place, on.goal)
        return None

    def _go_back(self) -> None:
        if self.work:
            self._show_runs_on(self.work.value)

    def _show_runs_on(self, changed: ChangingMap) -> None:
        """The player stays on a step that was chosen, and otherwise goes to the last."""
        try:
            film = self._film_on(changed)
        except Exception as error:  # a teacher's own function may make the runs
            return self.report(error)
        step, self.map = self.slider.value, changed
        self.load(film, step if self.slider.min < step < self.slider.max else film.steps[-1])


class GridPlayer(MapPlayer):
    """A grid's terrain can be painted too, and is kept."""

    map: Any

    @staticmethod
    def fits(on: Any) -> bool:
        return bool(max(on.width, on.height) <= WHOLE)

    def _add_controls(self, runs: Mapping[str, Run]) -> Work[Any]:
        costs = self.map.terrains[:: len(self.map.terrains) // _MOST_BRUSHES + 1]
        if len(costs) == 1:
            costs.append(5 * costs[0])
        self._brushes = {f"cost {number(cost)}": cost for cost in costs} | {"wall": math.inf}
        self.brush = ipywidgets.ToggleButtons(options=list(self._brushes), index=len(costs) - 1)
        bar = ipywidgets.HBox([self.brush, _note("Paint the terrain, or drag S or G.")])
        self.put_below(bar.add_class("ck-controls"))
        read, setting = partial(_read, self.map), _title(runs) + " diagonal" * self.map.diagonal
        # All single searches once shared a file.
        formerly = "" if "" in runs and not self.map.diagonal else None
        return Work("terrain.json", self.map, _write, read, self._go_back, setting, formerly)

    def _stroke_from(self, on: ChangingMap, place: Any) -> Callable[[Any, Any], ChangingMap] | None:
        return super()._stroke_from(on, place) or self._paint

    def _paint(self, on: Any, square: Any) -> Any:
        if square in (on.start, on.goal):
            return on
        return on.with_terrain(square, self._brushes[self.brush.value])


def _state(on: ChangingMap) -> tuple[object, ...]:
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
