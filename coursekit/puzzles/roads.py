"""A road map: towns, and roads that may have different lengths."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from numbers import Real
from typing import Any

from coursekit.display import Picture, layout
from coursekit.display.svg import Point
from coursekit.errors import CourseError
from coursekit.puzzles.maps import ChangingMap, MapEstimate
from coursekit.puzzles.road_pictures import Colours, RoadDrawing, Spots, Town, line_key, spots_for
from coursekit.search import rules
from coursekit.search.maps import Painting
from coursekit.words import label, nearest, number, quote, series

_EXAMPLE = "('Arad', 'Sibiu')"


class Roads(ChangingMap):
    """Made from a dictionary of roads and their lengths, a list of roads, or a networkx graph.

    >>> roads = Roads({("Arad", "Sibiu"): 140, ("Sibiu", "Fagaras"): 99})
    >>> roads.moves("Sibiu"), roads.cost("Sibiu", "Arad")
    ({'Arad': 140, 'Fagaras': 99}, 140)

    "SA" is short for ("S", "A"). `places` gives each town's (x, y), with y upwards. Or `sketch`
    lays out towns that are single letters, in lines of text.
    """

    def __init__(
        self,
        roads: Any,
        one_way: bool = False,
        sketch: Sequence[str] = (),
        places: Mapping[Town, Sequence[float]] | None = None,
        start: Town = None,
        goal: Town = None,
    ) -> None:
        is_graph = hasattr(roads, "is_directed")
        self.one_way = roads.is_directed() if is_graph else one_way
        self._lengths: dict[tuple[Town, Town], float] = {}
        for here, there, length in _roads_of_graph(roads) if is_graph else _roads_in(roads):
            self._add(here, there, length, is_graph)
        # In the order given, since the first is drawn on the left.
        self._exits: dict[Town, list[Town]] = {town: [] for road in self._lengths for town in road}
        self._exits |= {town: [] for town in roads} if is_graph or _is_nested(roads) else {}
        if not self._exits:
            raise CourseError("The map has no towns.")
        for here, there in self._lengths:
            self._exits[here].append(there)
        self._exits = {town: _in_order(exits) for town, exits in self._exits.items()}
        if places is None and is_graph:
            places = _places_in_graph(roads)
        self.places = {town: _point(town, place) for town, place in (places or {}).items()}
        self._sketch = {t: (x, y) for y, line in enumerate(sketch) for x, t in enumerate(line)}
        for name, known in (("sketch does", self._sketch), ("places do", self.places)):
            if known and (missing := [town for town in self._exits if town not in known]):
                raise CourseError(f"The {name} not show {series(missing)}. Add every town.")
        self._colours, self._lines = _colours_in(roads) if is_graph else ({}, {})
        self._drawings: dict[float, RoadDrawing] = {}  # by width
        super().__init__(start, goal)

    def _add(self, here: Town, there: Town, length: Any, is_graph: bool) -> None:
        """Only a graph may have parallel roads, and then the shortest counts."""
        road = f"from {label(here)} to {label(there)}"
        if not isinstance(length, Real) or not 0 <= float(length) < math.inf:
            raise CourseError(
                f"The length of the road {road} is {quote(length)}. Give a number, 0 or more."
            )
        length = length.item() if hasattr(length, "item") else length
        for way in [(here, there)] if self.one_way else [(here, there), (there, here)]:
            if self._lengths.setdefault(way, length) != length and not is_graph:
                raise CourseError(
                    f"The road {road} has two lengths. Give it once, or pass one_way=True."
                )
            self._lengths[way] = min(length, self._lengths[way])

    @property
    def towns(self) -> list[Town]:
        return _in_order(list(self._exits))

    @rules.reversible
    def moves(self, town: Town) -> dict[Town, float]:
        """The towns one road away, in alphabetical order, each with the length of its road."""
        return {there: self._lengths[town, there] for there in self._exits[self.place_of(town)]}

    def cost(self, here: Town, there: Town) -> float:
        if (self.place_of(here), there) not in self._lengths:
            raise CourseError(f"No road leads from {label(here)} to {label(there)}.")
        return self._lengths[here, there]

    def straight_line(self, goal: Town) -> MapEstimate:
        """An estimate: the distance to the goal, scaled so that no road is shorter than its line.

        It is rounded down if all the lengths are whole numbers.
        """
        if not self.places:
            raise CourseError("A straight line needs each town's (x, y). Give Roads its places=.")
        places, end = self.places, self.places[self.place_of(goal)]
        lines = {road: math.dist(*map(places.__getitem__, road)) for road in self._lengths}
        scale = min((self._lengths[road] / line for road, line in lines.items() if line), default=0)
        is_whole = all(isinstance(length, int) for length in self._lengths.values())

        def distance(town: Town) -> float:
            line = scale * math.dist(places[self.place_of(town)], end)
            return math.floor(line + 1e-9) if is_whole else line

        return MapEstimate(self.straight_line, distance, goal)

    def place_of(self, state: Any) -> Town:
        if rules.state(state, "The town") in self._exits:
            return state
        names = [town for town in self._exits if isinstance(town, str)]
        like = nearest(str(state), names, cutoff=0.6)
        mend = f". Did you mean {like}?" if like else f", which has {series(self.towns, 26)}."
        raise CourseError(f"{label(state)} is not on the map{mend}")

    def picked(self, part: str) -> Town:
        return list(self._exits)[int(part)]

    @cached_property
    def _spots(self) -> Spots:
        return spots_for(list(self._exits), self._lengths, self.places, self._sketch)

    def _drawing(self, room: float) -> RoadDrawing:
        if room not in self._drawings:
            parts = list(self._exits), self._lengths, self._colours, self._spots
            self._drawings[room] = RoadDrawing(*parts, room)
        return self._drawings[room]

    def picture(
        self, path: Sequence[Town] | None = None, estimate: Callable[[Town], float] | None = None
    ) -> Picture:
        """The map, with a path marked and an estimate at each town."""
        path = list(map(self.place_of, path or ()))
        estimates = {town: number(estimate(town)) for town in self.towns} if estimate else {}
        description = repr(self)
        if estimates:
            description += f" Estimates: {series((f'{t} {e}' for t, e in estimates.items()), 30)}."
        if path:
            description += f" The path through {series(path, 30)} is marked."
        notes = {town: f"h = {value}" for town, value in estimates.items()}
        picture = self._drawing(720).picture({"path": path}, notes, path, parents={}, ends={})
        if self._lines:
            picture = layout.column([picture, layout.flow(self.key(), 18)])
        return picture.saying(description)

    def painted(self, painting: Painting, room: float) -> Picture:
        towns = self._exits
        notes = {town: f"g = {cost}" for town, cost in painting.costs(towns).items()}
        ends = {painting.goal: "goal", painting.start: "start"}
        marks, parents = painting.marks(towns), painting.parents(towns)
        return self._drawing(room).picture(marks, notes, painting.path, parents, ends)

    def key(self) -> list[Picture]:
        return [line_key(colour, name) for name, colour in self._lines.items()]

    def __repr__(self) -> str:
        is_measured, roads = set(self._lengths.values()) != {1}, []
        for (here, there), length in self._lengths.items():
            is_two_way = self._lengths.get((there, here)) == length
            if not is_two_way or label(here) < label(there):
                road = f"{label(here)}{'–' if is_two_way else '→'}{label(there)}"
                roads.append(f"{road} {number(length)}" if is_measured else road)
        return f"A map with the roads {series(roads, 30)}."

    def _repr_html_(self) -> str:
        return self.picture()._repr_html_()


def _in_order(towns: list[Town]) -> list[Town]:
    try:
        return sorted(towns)
    except TypeError:
        return sorted(towns, key=str)


def _is_nested(roads: object) -> bool:
    """Whether it gives the neighbours of each town."""
    return isinstance(roads, Mapping) and all(
        isinstance(exits, Mapping | list | tuple | set) for exits in roads.values()
    )


def _roads_in(roads: Any) -> Iterator[tuple[Town, Town, Any]]:
    if isinstance(roads, str) or not isinstance(roads, Mapping | Sequence | set) or not roads:
        raise CourseError(f"{quote(roads)} is not a list of roads, such as [{_EXAMPLE}] or ['SA'].")
    if isinstance(roads, Mapping) and _is_nested(roads):
        roads = [
            (here, there, exits[there] if isinstance(exits, Mapping) else 1)
            for here, exits in roads.items()
            for there in exits
        ]
    for road in _in_order(list(roads)) if isinstance(roads, set) else roads:
        sizes = (2,) if isinstance(road, str) or isinstance(roads, Mapping) else (2, 3)
        if not (isinstance(road, str | tuple | list) and len(road) in sizes and road[0] != road[1]):
            raise CourseError(
                f"{quote(road)} is not a road. Name its two towns, as in {_EXAMPLE} or 'SA'."
            )
        here, there = (rules.state(town, "A town") for town in road[:2])
        if isinstance(roads, Mapping):
            yield here, there, roads[road]
        else:
            yield here, there, road[2] if len(road) == 3 else 1


def _roads_of_graph(graph: Any) -> list[tuple[Town, Town, Any]]:
    edges = [(here, there, data) for here, there, data in graph.edges(data=True) if here != there]
    rules.require_weights([data for *_, data in edges])
    is_measured = any("weight" in data for *_, data in edges)
    return [(here, there, data.get("weight") if is_measured else 1) for here, there, data in edges]


def _colours_in(graph: Any) -> tuple[Colours, dict[str, str]]:
    """The colours of the edges between each two towns, and the colour of each edge's label."""
    colours, lines = defaultdict(list), dict[str, str]()
    for here, there, data in graph.edges(data=True):
        if "color" in data:
            colour = _as_hex(data["color"], here, there)
            colours[frozenset((here, there))].append(colour)
            lines |= {str(data["label"]): colour} if "label" in data else {}
    return {road: list(dict.fromkeys(some)) for road, some in colours.items()}, lines


def _as_hex(colour: Any, here: Town, there: Town) -> str:
    from matplotlib.colors import to_hex  # here, as it is slow to load and no search needs it

    try:
        return to_hex(colour)
    except ValueError:
        raise CourseError(
            f"The color of the road from {label(here)} to {label(there)} is {quote(colour)}. "
            "Give a name such as 'red', or a code such as '#0072b2'."
        ) from None


def _places_in_graph(graph: Any) -> dict[Town, Any]:
    nodes = dict(graph.nodes(data=True))
    places = {t: (data["x"], data["y"]) for t, data in nodes.items() if "x" in data and "y" in data}
    return places | {town: data["pos"] for town, data in nodes.items() if "pos" in data}


def _point(town: Town, place: Any) -> Point:
    try:
        x, y = place
        if math.isfinite(x) and math.isfinite(y):
            return float(x), float(y)
    except (TypeError, ValueError):
        pass
    raise CourseError(f"The place of {label(town)} is {quote(place)}. Give two numbers, (x, y).")
