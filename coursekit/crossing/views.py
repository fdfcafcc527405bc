"""The crossing played by hand, a designer, and a plot of effort."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from string import ascii_lowercase

import ipywidgets

from coursekit import search
from coursekit.core.crossing import Group
from coursekit.crossing import fast
from coursekit.crossing.automata import trace_diagram, wave_diagram
from coursekit.crossing.formats import Rule, Written, require_size
from coursekit.crossing.pictures import moored, scene, under_way, window
from coursekit.crossing.puzzle import Crossing, State
from coursekit.crossing.trips import Trip, banks_after, next_trip, side_after
from coursekit.display import Picture, chart, layout
from coursekit.display.box import Box, button
from coursekit.display.game import Game, versus_shortest
from coursekit.display.panel import Panel
from coursekit.display.work import work_in
from coursekit.errors import CourseError
from coursekit.search.spaces import explore
from coursekit.words import count, name_of

__all__ = [
    "designer",
    "effort_plot",
    "efforts",
    "play_crossing",
    "rooks_move",
    "trace_diagram",
    "trip_as_cell",
    "wave_diagram",
]

_MOST_ROWS = 2**16  # a larger puzzle would keep a learner waiting at each click or key


class Ferry(Game[Trip]):
    """The puzzle, played by clicking. Each trip is judged as in `Crossing.check`."""

    def __init__(self, river: Crossing) -> None:
        self.river = river
        self.aboard: Counter[str] = Counter()
        cross = button(
            self.cross, "Cross with what is in the boat (space)", "Cross the river", "ship"
        )
        super().__init__("ferry", repr(river), [cross])
        self.bind({" ": self.cross})

    def follow(self, moves: list[Group]) -> list[Trip]:
        """A move is a load. The last may have broken a rule, which ends the game."""
        return self.river.check(Counter(dict(load)).elements() for load in moves).trips

    @property
    def is_over(self) -> bool:
        if self.path and self.path[-1].mistake:
            return True
        return side_after(self.path) == "right" and not self.path[-1].left

    def pick(self, part: str) -> None:
        if self.is_over:
            return
        place, index = part.split()
        kind, side = list(self.river.cargo)[int(index)], side_after(self.path)
        at_hand = self.river.group(banks_after(self.river, self.path)[side])
        if place == "boat":
            self.aboard -= Counter([kind])
        elif place != side:
            return self._redraw(f"The boat is at the {side} bank.")
        elif self.aboard[kind] < at_hand.get(kind, 0):
            self.aboard[kind] += 1
        self._redraw()

    def cross(self) -> None:
        if self.is_over:
            return
        trip = next_trip(self.river, self.path, self.aboard)
        if trip.mistake == "overloaded":
            return self._redraw(f"{trip.why} Click something in the boat to unload it.")
        if trip.mistake == "no rower":
            return self._redraw(trip.why)
        self.make(dict(self.aboard))

    def redraw(self, remark: str = "") -> None:
        self.aboard = Counter()  # after a trip, or the undoing of one
        self._redraw(remark)

    def _redraw(self, refusal: str = "") -> None:
        river, trips, made = self.river, self.path, count(len(self.path), "trip")
        side, banks = side_after(trips), banks_after(river, trips)
        banks[side] -= river.bank(self.aboard)
        picture = scene(river, banks["left"], banks["right"], side, clickable=not self.is_over)
        caption = refusal or f"{made} so far. Click to load or unload the boat, then cross."
        if trips and trips[-1].mistake:
            picture, caption = under_way(river, trips[-1]), f"{trips[-1].why} Press Undo."
        elif self.is_over:
            best = river.wave().crossings if river.size <= _MOST_ROWS else None
            caption = f"Everything is across, in {made}.{versus_shortest(len(trips), best)}"
        self.show(picture.scaled(1.25).saying(caption))


def play_crossing(river: Crossing) -> Ferry:
    return Ferry(river)


class Designer(Panel):
    """It has a box for the rules unless they are a function, and one for any rowers."""

    def __init__(self, cargo: str, forbid: str | Rule, seats: int, rowers: str | None) -> None:
        Crossing(cargo, forbid, seats, rowers)  # refuses bad arguments
        self._function = forbid if callable(forbid) else None
        rules = "" if callable(forbid) else forbid
        if not all(isinstance(text, str) for text in (cargo, rules, rowers or "")):
            raise CourseError("The designer works in letters, as in designer('w g c', 'wg, gc').")
        self.cargo = Box(cargo, label="Cargo", width="180px")
        self.forbid = Box(rules, label="Forbid", width="240px")
        self.rowers = Box(rowers, label="Rowers", width="180px") if rowers else None
        self.seats = ipywidgets.IntSlider(
            seats, 0, max(6, seats), description="Seats", style={"description_width": "auto"}
        )
        self.play_button = button(self._play, "Play this puzzle by hand", "Play it", "ship")
        self.game = ipywidgets.VBox()
        controls = {"cargo": self.cargo, "forbid": self.forbid, "seats": self.seats}
        if self._function:
            del controls["forbid"]
        if self.rowers:
            controls["rowers"] = self.rowers
        setting = name_of(self._function) if self._function else ""
        work = work_in("crossing", controls, self._redraw, setting)
        super().__init__([*controls.values(), self.play_button])
        self.put_below(self.game)
        self._redraw()
        self.keep(work)

    def _river(self) -> Crossing:
        forbid = self._function or self.forbid.value
        rowers = self.rowers.value if self.rowers else None
        return Crossing(self.cargo.value, forbid, self.seats.value, rowers)

    def _play(self) -> None:
        """Show the game in place of the solution, or the solution again."""
        self._show_game(None if self.game.children else Ferry(self._river()))

    def _show_game(self, game: Ferry | None) -> None:
        self.game.children = [game] if game else []
        self.play_button.description = "Show the plan" if game else "Play it"
        self.caption.layout.display = self.screen.layout.display = "none" if game else None

    def _redraw(self) -> None:
        self._show_game(None)
        self.play_button.disabled = True
        try:
            river = self._river()
            require_size(river.cargo, _MOST_ROWS, "the designer", "Use solve() in a cell.")
        except CourseError as error:
            self.show(layout.words("No table to show.").saying(str(error)))
            return
        self.play_button.disabled = False
        self.seats.max = max(6, self.seats.value, sum(river.cargo.values()))
        solution = river.solve()
        self.show(solution.picture().saying(f"{river} {solution!r}"))


def designer(
    cargo: str = "w g c", forbid: str | Rule = "wg, gc", seats: int = 1, rowers: str | None = None
) -> Designer:
    """Type cargo and rules, slide the seats, and see the table and the plan change."""
    return Designer(cargo, forbid, seats, rowers)


def efforts(river: Crossing) -> dict[str, int]:
    """How many choices each method looks at before it has a shortest plan.

    Sequences are counted, not tried: every legal one that is no longer than a shortest plan.
    """
    (fronts, looks), exits = fast.wave(river), explore(river.start, river.moves)
    ends, sequences = Counter([river.start]), 0
    for _ in fronts[1:]:
        longer = Counter[State]()
        for here, ways in ends.items():
            for there in exits[here]:
                longer[there] += ways
        ends, sequences = longer, sequences + longer.total()
    tried: list[int] = []

    def moves(here: object) -> list[object]:
        tried.append(len(exits[here]))
        return exits[here]

    search.breadth_first(river.start, river.goal, moves)
    return {
        "trying all sequences": sequences,
        "breadth-first search": sum(tried),
        "the wave": looks,
    }


def effort_plot(sizes: Iterable[int] = range(3, 12), seats: int = 3) -> Picture:
    """Effort against cargo size, for different items of which the first two must not meet."""
    sizes = list(sizes)
    if not sizes or not all(size in range(2, 13) for size in sizes):
        raise CourseError(
            "Give cargo sizes from 2 to 12. Beyond that, the slow methods take too long."
        )
    measured = [efforts(Crossing(ascii_lowercase[:size], "ab", seats)) for size in sizes]
    lines = {name: {n: one[name] for n, one in zip(sizes, measured)} for name in measured[0]}
    return chart.lines(lines, "items of cargo", "choices looked at (log scale)", log="y")


def _legal_trips(river: Crossing, plan: Iterable[Written]) -> list[Trip]:
    voyage = river.check(plan)
    if any(trip.mistake for trip in voyage.trips):
        raise CourseError(voyage.reason)
    return voyage.trips


def trip_as_cell(river: Crossing, plan: Iterable[Written]) -> Picture:
    """A plan's last trip as a cell, and the states before and after it as its column and row."""
    trips = _legal_trips(river, plan)
    if not trips:
        raise CourseError("This plan has no trip to draw. Give at least one load.")
    trip = trips[-1]
    row, column = ("row", trip.left), ("column", trip.right)
    before, after = (column, row) if trip.number % 2 else (row, column)
    start, end = (f"{way} {river.label(bank)}" for way, bank in (before, after))
    table = replace(window(river, [trip.left], [trip.right], reasons=0), notes=()).picture(
        marks={(trip.left, trip.right): "this step"}, outlines={before: "frontier", after: "path"}
    )
    moments = [
        (f"the state before: {start}", moored(river, trips[:-1]), "frontier"),
        ("the move: the cell where they meet", under_way(river, trip), "this step"),
        (f"the state after: {end}", moored(river, trips), "path"),
    ]
    scenes = [
        layout.titled(title, layout.marked(one.scaled(0.8), mark)) for title, one, mark in moments
    ]
    return layout.flow([table.scaled(1.3), layout.column(scenes)]).saying(
        f"Trip {trip.number} is the cell that leads from {start} to {end}."
    )


def rooks_move(river: Crossing, plan: Iterable[Written]) -> Picture:
    """A plan's last two trips: as two cells of the table, and beside that on the river."""
    trips = _legal_trips(river, plan)[-2:]
    if len(trips) < 2:
        raise CourseError("A rook's move leads from one trip to the next. Give at least two loads.")
    cells = [(trip.left, trip.right) for trip in trips]
    landing, far, line = (
        ("left", "right", "column") if trips[1].number % 2 else ("right", "left", "row")
    )
    table = window(river, *zip(*cells)).picture(
        numbers={cell: trip.number for cell, trip in zip(cells, trips)},
        marks=dict.fromkeys(cells, "path"),
        route=cells,
    )
    scenes = []
    for trip in trips:
        row, column = river.label(trip.left), river.label(trip.right)
        title = f"trip {trip.number}: row {row}, column {column}"
        scenes.append(layout.titled(title, under_way(river, trip, framed=far)))
    return layout.flow([table, layout.column(scenes)]).saying(
        f"Between trips {trips[0].number} and {trips[1].number} the boat is at the {landing} bank. "
        f"The {far} bank cannot change, so the rook stays in its {line}."
    )
