"""Maps whose start and goal can be moved, and how a run is made again on a changed one."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

from coursekit.display import Draw
from coursekit.errors import CourseError
from coursekit.search.maps import Map, Place, PlaceOf, locator, made_by, map_film, named
from coursekit.search.runs import Run
from coursekit.words import label

_OWN_FUNCTIONS = (
    "give the map a start and a goal, and give play a function that makes the run from it, such as "
    "lambda on: search.a_star(on.start, on.goal, on.moves, my_estimate_for(on.goal), on.cost)"
)


class ChangingMap(Map):
    """A change makes a copy, which remembers the map that it was first made from."""

    is_in_sight = True  # all of it, so that a player can let it be changed

    def __init__(self, start: Place, goal: Place) -> None:
        self.start, self.goal = (
            None if end is None else self.place_of(end) for end in (start, goal)
        )
        self.original: ChangingMap = self

    def between(self, start: Place, goal: Place) -> Self:
        changed = copy(self)
        changed.start, changed.goal = self.place_of(start), self.place_of(goal)
        return changed

    def picked(self, part: str) -> Place:
        """The place that a part of the picture stands for."""
        raise NotImplementedError

    def player(self, runs: object, draw: Draw | None, place: PlaceOf | None) -> Any:
        """A player whose map can be changed, if all of its runs can be made again."""
        from coursekit.display.player import Player  # here, as these load ipywidgets
        from coursekit.puzzles.map_player import MapPlayer, note

        given, on = named(runs), self
        first = next((run for run in given.values() if isinstance(run, Run)), None)
        if first is not None:
            with suppress(CourseError):  # the goal may be a function
                on = self.between(*map(locator(self, place), (first.start, first.goal)))
        elif self.start is None or self.goal is None:
            raise CourseError("To make a run from this map, give the map its start= and its goal=.")
        made = {title: made_by(run, on) for title, run in given.items()}
        film_of = partial(map_film, draw=draw, place=place)
        film = film_of(made, on)
        makers = {title: r if callable(r) else _repeater(r, on) for title, r in given.items()}
        if self.is_in_sight and all(makers.values()):
            return MapPlayer(film, partial(film_of, makers), on, made)
        player = Player(film)
        if self.is_in_sight:
            player.put_below(note(f"To be able to change the map, {_OWN_FUNCTIONS}."))
        return player


@dataclass(frozen=True)
class MapEstimate:
    """An estimate that a map made, and that can be made again for another map or goal."""

    made_by: Callable[[Place], "MapEstimate"]
    measure: Callable[[Place], float]
    goal: Place

    def __call__(self, place: Place) -> float:
        return self.measure(place)


def _repeater(run: Run, on: ChangingMap) -> Callable[[ChangingMap], Run] | None:
    """A function that makes this run on a changed map, if every part of it came from the map."""
    if run.call is None or (run.start, run.goal) != (on.start, on.goal):
        return None
    operator = run.call.func
    bound = inspect.signature(operator).bind(*run.call.args, **run.call.keywords)
    given = dict(bound.arguments)
    is_own = {name: callable(value) and not _is_from(on, value) for name, value in given.items()}
    if any(is_own.get(name) for name in ("moves", "cost", "back")):
        return None
    if not all(_is_from(on, v) or isinstance(v, int | float) for v in given.get("more", ())):
        return None  # it may be a function or a table of the old costs

    def repeat(changed: ChangingMap) -> Run:
        if is_own.get("estimate") and changed.goal != on.goal:
            raise CourseError(
                f"The estimate is your own, and would still measure to {label(on.goal)}. "
                f"To move the goal, {_OWN_FUNCTIONS}."
            )
        bound.arguments = {name: _for(changed, on, value) for name, value in given.items()}
        bound.arguments.update(start=changed.start, goal=changed.goal)
        return operator(*bound.args, **bound.kwargs)

    return repeat


def _is_from(on: ChangingMap, function: object) -> bool:
    if isinstance(function, MapEstimate):
        return function.goal == on.goal and _is_from(on, function.made_by)
    return getattr(function, "__self__", None) is on.original


def _for(changed: ChangingMap, on: ChangingMap, value: Any) -> Any:
    """The changed map's own version of an argument."""
    if isinstance(value, tuple):
        return tuple(_for(changed, on, one) for one in value)
    if not _is_from(on, value):
        return value
    if isinstance(value, MapEstimate):
        return getattr(changed, value.made_by.__name__)(changed.goal)
    return getattr(changed, value.__name__)
