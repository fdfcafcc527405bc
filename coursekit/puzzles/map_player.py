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
from coursekit.display.work import Work
from coursekit.errors import CourseError
from coursekit.puzzles.maps import OWN_FUNCTIONS, ChangingMap, repeater
from coursekit.search import Run
from coursekit.search.maps import made_by, map_film
from coursekit.words import name_of, number

_MOST_BRUSHES = 9


def map_player(
    runs: Mapping[str, Any], on: ChangingMap, draw: Draw | None, kind: "type[MapPlayer]"
) -> Player:
    """A player whose map can be changed, if all of its runs can be made again."""
    first = next((run for run in runs.values() if isinstance(run, Run)), None)
    with suppress(CourseError):  # the goal may be a function
        on = on.between(first.start, first.goal) if first is not None else on
    if first is None and (on.start is None or on.goal is None):
        raise CourseError("To make a run from this map, give the map its start= and its goal=.")
    made = {title: r if isinstance(r, Run) else made_by(r, on) for title, r in runs.items()}
    film = map_film(made, on, draw)
    if not kind.fits(on):
        return Player(film)
    makers = {title: repeater(r, on) if isinstance(r, Run) else r for title, r in runs.items()}
    if all(makers.values()):
        return kind(film, makers, on, draw, " ".join(made) or _in_brief(*made.values()))
    player = Player(film)
    player.put_below(_note(f"To be able to change the map, {OWN_FUNCTIONS}."))
    return player


def _in_brief(run: Run) -> str:
    """What tells a search that has no title from the others on its map."""
    given = [*run.call.arguments[2:], *run.call.named.values()] if run.call else []
    functions = sorted(name_of(getattr(one, "made_by", one)) for one in given if callable(one))
    return " ".join([run.method, *functions, *map(number, run.replay().record.h[:1])])


def _note(words: str) -> ipywidgets.HTML:
    return ipywidgets.HTML(safe(words)).add_class("ck-note")


class MapPlayer(Player):
    """`map` is the map as it now stands. Each change runs the searches again."""

    def __init__(
        self, film: Film, makers: Mapping[str, Any], on: ChangingMap, draw: Draw | None, title: str
    ) -> None:
        super().__init__(film)
        self.map, self._makers, self._draw = on, makers, draw
        self._stroke: Callable[[Any, Any], ChangingMap] | None = None  # what the drag now does
        self.listener.drags = True
        self.add_class("ck-drags")
        self._add_controls(title)

    @staticmethod
    def fits(on: Any) -> bool:
        """Whether all of the map is in sight, so that it can be changed."""
        return True

    def _add_controls(self, title: str) -> None:
        self.put_below(_note("Drag the start or the goal to another town."))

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
            film = map_film(self._makers, changed, self._draw)
        except CourseError as error:
            self.caption.value = safe(str(error))
            return
        step, self.map = self.slider.value, changed
        self.load(film, step if self.slider.min < step < self.slider.max else film.steps[-1])


class GridPlayer(MapPlayer):
    """A grid's terrain can be painted too, and is kept."""

    map: Any

    @staticmethod
    def fits(on: Any) -> bool:
        return bool(max(on.width, on.height) <= WHOLE)

    def _add_controls(self, title: str) -> None:
        costs = self.map.terrains[:: len(self.map.terrains) // _MOST_BRUSHES + 1]
        if len(costs) == 1:
            costs.append(5 * costs[0])
        self._brushes = {f"cost {number(cost)}": cost for cost in costs} | {"wall": math.inf}
        self.brush = ipywidgets.ToggleButtons(options=list(self._brushes), index=len(costs) - 1)
        bar = ipywidgets.HBox([self.brush, _note("Paint the terrain, or drag S or G.")])
        self.put_below(bar.add_class("ck-controls"))
        formerly = "" if "" in self._makers else None  # when all single searches shared a file
        read = partial(_read, type(self.map))
        self.keep(Work("terrain.json", self.map, _write, read, self._go_back, title, formerly))
        if self.work and self.work.is_begun:
            self._go_back()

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


def _read(kind: Callable[..., Any], data: bytes) -> Any:
    kept = json.loads(data)
    rows = [
        [None if word == "#" else float(word) for word in str.split(row)] for row in kept["rows"]
    ]
    return kind(rows, start=tuple(kept["start"]), goal=tuple(kept["goal"]))
