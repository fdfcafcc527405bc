"""Searches painted on a map or a grid, side by side. The map decides how each place looks."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from coursekit.core.search import ROOT
from coursekit.display import Draw, Film, Picture, as_text, layout, palette
from coursekit.display.film import side_by_side
from coursekit.display.grid import Squares
from coursekit.errors import CourseError
from coursekit.search.frontiers import frontier_of
from coursekit.search.replay import Replay
from coursekit.search.rules import State, require_function
from coursekit.search.runs import Run
from coursekit.words import count, label, number, quote

if TYPE_CHECKING:
    from coursekit.display.player import Player

Place = Any  # a town or a square
PlaceOf = Callable[[State], Place]

_GAP = 16


class Painting:
    """One step of a search, by place. Where several nodes are at a place, the newest counts.

    If they are different states, as at a station with two lines, `is_shared` prefers the cheapest.
    """

    def __init__(
        self,
        replay: Replay,
        places: list[Place],
        step: int,
        goal: Place | None,
        is_shared: bool = False,
    ) -> None:
        self._replay, self._places, self._step = replay, places, step
        nodes, now = replay.nodes_at(step), replay.order[step - 1]
        self._nodes = dict(zip(places[nodes.start : nodes.stop], nodes))
        if is_shared:
            dearest_first = sorted(nodes, key=replay.costs.__getitem__, reverse=True)
            self._nodes = {places[node]: node for node in dearest_first}
        self._nodes.update((places[node], node) for node in replay.record.route(now))
        self.start, self.goal, self.focus = places[0], goal, places[now]
        self.path = [places[node] for node in replay.route] if step == replay.steps else []

    def marks(self, places: Iterable[Place]) -> dict[str, list[Place]]:
        """Those of some places that have each mark."""
        marked, on_path = defaultdict(list), set(self.path)
        for place in places:
            if place in self._nodes:
                mark = self._replay.mark(self._nodes[place], self._step)
                marked["path" if place in on_path else mark].append(place)
        return marked

    def costs(self, places: Iterable[Place]) -> dict[Place, str]:
        """From 1 up, a place has room for only one decimal."""
        costs = {place: self._replay.costs[node] for place, node in self._in_the_tree(places)}
        return {place: number(round(g, 1) if g > 1 else g) for place, g in costs.items()}

    def parents(self, places: Iterable[Place]) -> dict[Place, Place]:
        parents = {}
        for place, node in self._in_the_tree(places):
            while node != ROOT and self._places[node] == place:  # as in changing lines
                node = self._replay.parents[node]
            if node != ROOT:
                parents[place] = self._places[node]
        return parents

    def _in_the_tree(self, places: Iterable[Place]) -> list[tuple[Place, int]]:
        if self._replay.record.why_no_tree:
            return []
        return [(place, self._nodes[place]) for place in places if place in self._nodes]

    def on_squares(self, squares: Squares, inset: float = 0) -> tuple[str, dict[Place, str]]:
        """The markup of the marks, the path and the arrows; and the numbers, to go on top."""
        shown = squares.all()
        body = squares.shaded(self.marks(shown), inset) + squares.trail(self.path)
        if squares.side > 9:
            on_path = set(self.path)
            body += squares.arrows(self.parents(one for one in shown if one not in on_path))
        plain = (one for one in shown if one not in (self.start, self.goal))
        return body, self.costs(plain) if squares.has_lettering else {}


class Map(ABC):
    """What `play(run, on=...)` takes."""

    @abstractmethod
    def place_of(self, state: State) -> Place:
        """Where a state is, or a CourseError."""

    @abstractmethod
    def cost(self, here: Place, there: Place) -> float:
        """Of a move, or a CourseError."""

    @abstractmethod
    def painted(self, painting: Painting, room: float) -> Picture: ...

    def key(self) -> list[Picture]:
        """What the map adds to the legend."""
        return []

    def player(self, runs: object, draw: Draw | None, place: PlaceOf | None) -> "Player":
        from coursekit.display.player import Player  # here, as it loads ipywidgets

        return Player(map_film(named(runs), self, draw, place))


def named(runs: Any) -> dict[str, Any]:
    """One run, a list of them or a dictionary, as a dictionary. A function may stand for a run."""
    if isinstance(runs, Mapping) and runs:
        titled = {str(title): run for title, run in runs.items()}
    elif isinstance(runs, list | tuple) and len(runs) > 1:
        titled = {f"{n}. {getattr(run, 'method', 'search')}": run for n, run in enumerate(runs, 1)}
    else:
        titled = {"": runs[0] if isinstance(runs, list | tuple) and runs else runs}
    for run in titled.values():
        if not isinstance(run, Run) and not callable(run):
            raise CourseError(
                f"Only a search can be played on a map, and {quote(run)} is not one. Give what "
                "search.a_star, search.watch or their like returns, or a dictionary of those."
            )
    return titled


def map_film(
    runs: Mapping[str, Any], on: Map, draw: Draw | None = None, place: PlaceOf | None = None
) -> Film:
    across = 2 if len(runs) == 4 else min(len(runs), 3)
    room = (layout.WIDE_PAGE + _GAP) // across - _GAP
    runs = {title: made_by(run, on) for title, run in runs.items()}
    lanes = {
        title: _lane(title or run.method, run, on, place, draw or as_text, room, len(runs) == 1)
        for title, run in runs.items()
    }
    film = side_by_side(list(lanes.values()), layout.WIDE_PAGE, _GAP)
    marks = layout.legend(["this step", "examined", "frontier", "path"])
    figures = layout.words("Numbers are costs so far. Arrows point to parents.")
    key = layout.flow([marks, *on.key(), figures], 18, film.frame(film.steps[0]).width + 150)

    def frame(step: int) -> Picture:
        picture = film.frame(step)
        caption = f"Step {step:,}. {picture.description}." if len(runs) > 1 else picture.description
        return layout.column([picture, key]).saying(caption)

    return Film(film.steps, frame)


def _lane(
    title: str, run: Run, on: Map, place: PlaceOf | None, draw: Draw, room: float, is_alone: bool
) -> Film:
    if not run.examined:
        raise CourseError(f"There is nothing to play of {title}. {run}")
    replay = run.replay()
    where = locator(on, place)
    places = list(map(where, replay.states[: len(replay.parents)]))
    goal = places[replay.route[-1]] if replay.route else None
    with suppress(CourseError):  # it may be a function, or lie off the map
        goal = where(run.goal)
    frontier = frontier_of(replay, draw, min(room, 320))

    def cost_on_the_map(here: State, there: State) -> float:
        try:
            return on.cost(where(here), where(there))
        except CourseError:  # a move of the search's own, which the map has not
            return 1

    cost, closing = run.cost if run.has_costs else None, run.ending()
    if not run.has_costs:  # the map has them, even if the search took no notice
        replay.cost = cost_on_the_map
        if "g" in replay.method.figures and replay.costs != replay.depths:
            raise CourseError(
                f"{title} chooses by cost, but was given none, so it counted every move as 1. "
                "To search by the map's costs, pass it cost=, as in cost=roads.cost."
            )
        total = sum(cost_on_the_map(*move) for move in pairwise(run.path or ()))
        if run.path and total != len(run.path) - 1:
            cost, closing = total, f"{closing} By the map, it costs {number(total)}."

    def frame(step: int) -> Picture:
        painting, is_over = Painting(replay, places, step, goal, bool(place)), step == replay.steps
        if is_alone:
            picture = on.painted(painting, room - frontier.width - _GAP)
            beside = frontier.picture(step, max(picture.height, 260))
            caption = f"{replay.caption(step)} {closing if is_over else ''}"
            return layout.row([picture, beside], _GAP).saying(caption.strip())
        said = f"{title}: {step:,} examined{_ending(run, cost) if is_over else ''}"
        heading = layout.words(said, 13, palette.INK).at_most(room, 17)
        below = frontier.picture(step, 200 if replay.method.is_watched else 135)
        parts = [replace(heading, width=1, height=17), on.painted(painting, room), below]
        picture = layout.column(parts, gap=4)
        return replace(picture, width=max(picture.width, min(room, 280))).saying(said)

    return Film(range(1, replay.steps + 1), frame)


def locator(on: Map, place: PlaceOf | None) -> PlaceOf:
    """A function from a state to its place on the map, or else to a CourseError."""
    if place is not None:
        require_function(place, "place")

    def where(state: State) -> Place:
        try:
            return on.place_of(place(state) if place else state)
        except CourseError as error:
            if place or not isinstance(state, tuple):
                raise
            mend = "If a state holds more than its place, pass place=lambda state: state[0]."
            raise CourseError(f"{error} {mend}") from None
        except Exception as error:
            raise CourseError(f"place= cannot place {label(state)}: {error!r}.") from None

    return where


def _ending(run: Run, cost: float | None) -> str:
    if not run.path:
        return {"impossible": ", no path", "limit": ", stopped"}.get(run.outcome, ", fault")
    moves = count(len(run.path) - 1, "move")
    return f", {moves}" if cost is None else f", {moves}, cost {number(cost)}"


def made_by(maker: Run | Callable[[Map], object], on: Map) -> Run:
    if not isinstance(run := maker(on) if callable(maker) else maker, Run):
        raise CourseError(
            f"A function that stands for a run takes the map and returns a run, not {quote(run)}."
        )
    return run
