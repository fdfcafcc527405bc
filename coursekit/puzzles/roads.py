"""A map small enough to search by eye, whose moves may have different costs."""

from collections.abc import Callable, Mapping, Sequence

from coursekit.display import Picture
from coursekit.errors import CourseError
from coursekit.puzzles import pictures
from coursekit.search.rules import reversible
from coursekit.words import label, quote, series


class Roads:
    """Towns named by single letters, and the length of each road between two of them.

    >>> roads = Roads({"SA": 1, "AG": 5})
    >>> roads.moves("A"), roads.cost("G", "A")
    (['G', 'S'], 5)

    A list of roads gives each a length of 1. `sketch` lays the towns out, in lines of text.
    """

    def __init__(
        self,
        roads: Mapping[str, float] | Sequence[str],
        one_way: bool = False,
        sketch: Sequence[str] = (),
    ) -> None:
        self.one_way = one_way
        self._lengths: dict[tuple[str, str], float] = {}
        self._exits: dict[str, list[str]] = {}
        self._places = {
            town: (x, y) for y, line in enumerate(sketch) for x, town in enumerate(line)
        }
        if isinstance(roads, str) or not isinstance(roads, Mapping | Sequence) or not roads:
            raise CourseError(f"{quote(roads)} is not a list of roads, such as ['SA', 'AG'].")
        for road in roads:
            if not (isinstance(road, str) and len(road) == 2 and road[0] != road[1]):
                raise CourseError(f"{quote(road)} is not a road. Name its two towns, as in 'SA'.")
            length = roads[road] if isinstance(roads, Mapping) else 1
            if not isinstance(length, int | float) or not length >= 0:
                raise CourseError(
                    f"The length of {road} is {quote(length)}. Give a number, 0 or more."
                )
            ends = road[0], road[1]
            for way in [ends] if one_way else [ends, ends[::-1]]:
                if self._lengths.setdefault(way, length) != length:
                    raise CourseError(f"The road {road} has two lengths. Give it once.")
        for here, there in sorted(self._lengths):
            self._exits.setdefault(here, []).append(there)
            self._exits.setdefault(there, [])
        if sketch and (unplaced := [town for town in self._exits if town not in self._places]):
            raise CourseError(f"The sketch does not show {series(unplaced)}. Add every town to it.")

    @property
    def towns(self) -> list[str]:
        return sorted(self._exits)

    @reversible
    def moves(self, town: str) -> list[str]:
        """The towns one road away, in alphabetical order."""
        if town not in self._exits:
            raise CourseError(
                f"{label(town)} is not on the map, which has {series(self.towns, 26)}."
            )
        return list(self._exits[town])

    def cost(self, here: str, there: str) -> float:
        if there not in self.moves(here):
            raise CourseError(f"No road leads from {label(here)} to {label(there)}.")
        return self._lengths[here, there]

    def picture(
        self, path: Sequence[str] | None = None, estimate: Callable[[str], float] | None = None
    ) -> Picture:
        """The map, with a path marked and an estimate over each town."""
        estimates = {town: estimate(town) for town in self.towns} if estimate else {}
        return pictures.road_map(self._lengths, self._places, path or (), estimates)

    def __repr__(self) -> str:
        return self.picture().description

    def _repr_html_(self) -> str:
        return self.picture()._repr_html_()
