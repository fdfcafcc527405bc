"""The crossing played by hand, a designer, and a plot of effort."""

from collections import Counter
from collections.abc import Iterable
from string import ascii_lowercase

import ipywidgets

from coursekit import search
from coursekit.core.crossing import Group
from coursekit.crossing.automata import trace_diagram, wave_diagram
from coursekit.crossing.formats import Rule, Written
from coursekit.crossing.pictures import Boat, scene, window
from coursekit.crossing.puzzle import Crossing
from coursekit.crossing.rescanning import rescanning
from coursekit.crossing.trips import Trip, follow, set_out
from coursekit.display import Picture, layout
from coursekit.display.box import Box, button
from coursekit.display.game import Game, versus_shortest
from coursekit.display.panel import Panel
from coursekit.display.plot import Plot, line_styles, new_axes
from coursekit.display.work import work_in
from coursekit.errors import CourseError
from coursekit.search.spaces import explore
from coursekit.words import count, name_of

__all__ = [
    "designer",
    "effort_plot",
    "efforts",
    "play_crossing",
    "rescanning",
    "rooks_move",
    "trace_diagram",
    "wave_diagram",
]

_QUICK = 2**16  # banks; a larger puzzle would keep a learner waiting at each click or key


class Ferry(Game[Trip]):
    """The puzzle, played by clicking. Each trip is judged as in `Crossing.check`."""

    def __init__(self, river: Crossing) -> None:
        self.river = river
        self.aboard: Counter[str] = Counter()
        row = button(self.row, "Cross with what is in the boat (space)", "Row across", "ship")
        super().__init__("ferry", repr(river), [row])
        self.bind({" ": self.row})

    def follow(self, moves: list[Group]) -> list[Trip]:
        """A move is a load. The last may have broken a rule, which ends the game."""
        return follow(self.river, map(dict, moves))

    @property
    def trips(self) -> list[Trip]:
        return self.path

    @property
    def side(self) -> str:
        return "right" if len(self.trips) % 2 else "left"

    @property
    def waiting(self) -> int:
        """What is on the bank where the boat is not."""
        if not self.trips:
            return 0
        return self.trips[-1].left if self.side == "right" else self.trips[-1].right

    @property
    def over(self) -> bool:
        return bool(self.trips) and (
            bool(self.trips[-1].mistake) or self.trips[-1].left == 0 and self.side == "right"
        )

    def pick(self, part: str) -> None:
        place, index = part.split()
        kind = list(self.river.cargo)[int(index)]
        at_hand = self.river.group(self.river.everything - self.waiting).get(kind, 0)
        if self.over:
            return
        if place == "boat":
            self.aboard -= Counter([kind])
        elif place != self.side:
            return self._redraw(f"The boat is at the {self.side} bank.")
        elif self.aboard[kind] < at_hand:
            self.aboard[kind] += 1
        self._redraw()

    def row(self) -> None:
        if self.over:
            return
        trip = set_out(self.river, len(self.trips) + 1, self.waiting, self.aboard)
        if trip.mistake == "overloaded":
            return self._redraw(f"{trip.why} Click something in the boat to unload it.")
        if trip.mistake == "no rower":
            return self._redraw(trip.why)
        self.make(dict(self.aboard))

    def redraw(self, remark: str = "") -> None:
        self.aboard = Counter()  # after a trip, or the undoing of one
        self._redraw(remark)

    def _redraw(self, refusal: str = "") -> None:
        river, made = self.river, count(len(self.trips), "crossing")
        if self.trips and (trip := self.trips[-1]).mistake:
            picture = scene(
                river, trip.left, trip.right, "over" if trip.number % 2 else "back", trip.trouble
            )
            caption = f"{trip.why} Press Undo."
        else:
            here = river.everything - self.waiting - river.bank(self.aboard)
            if self.side == "left":
                picture = scene(river, here, self.waiting, "left", clickable=True)
            else:
                picture = scene(river, self.waiting, here, "right", clickable=not self.over)
            caption = (
                refusal or f"{made} so far. Click to load or unload the boat, then row across."
            )
            if self.over:
                best = river.wave().crossings if river.size <= _QUICK else None
                caption = (
                    f"Everything is across, in {made}.{versus_shortest(len(self.trips), best)}"
                )
        self.show(picture.scaled(1.25).saying(caption))


def play_crossing(river: Crossing) -> Ferry:
    return Ferry(river)


class Designer(Panel):
    """It has a box for the rules unless they are a function, and one for any rowers."""

    def __init__(self, cargo: str, forbid: str | Rule, seats: int, rowers: str | None) -> None:
        Crossing(cargo, forbid, seats, rowers)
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
        self.play_button = button(self._play, "Row this puzzle across by hand", "Play it", "ship")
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
        """The game takes the place of the solution, which would give it away."""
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
            if river.size > _QUICK:
                raise CourseError(
                    f"That is too much cargo to redraw as you type: its table has {river.size:,} "
                    f"rows, and the designer stops at {_QUICK:,}. Use solve() in a cell."
                )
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
    wave, exits = river.wave(), explore(river.start, river.moves)
    ends, sequences = Counter([river.start]), 0
    for _ in range(wave.last):
        longer = Counter[tuple[str, tuple[str, ...]]]()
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
        "the wave": wave.looks,
    }


def effort_plot(sizes: Iterable[int] = range(3, 12), seats: int = 3) -> Plot:
    """Effort against cargo size, for different items of which the first two must not meet."""
    sizes = list(sizes)
    if not sizes or not all(size in range(2, 13) for size in sizes):
        raise CourseError(
            "Give cargo sizes from 2 to 12. Beyond that, the slow methods take too long."
        )
    measured = [efforts(Crossing(ascii_lowercase[:size], "ab", seats)) for size in sizes]
    axes = new_axes("items of cargo", "choices looked at (log scale)")
    for name, (colour, marker) in zip(measured[0], line_styles()):
        axes.plot(
            sizes, [float(one[name]) for one in measured], color=colour, marker=marker, label=name
        )
    axes.set_yscale("log")
    axes.set_xticks(sizes)
    axes.legend(frameon=False)
    ending = "; ".join(f"{name}, {amount:,}" for name, amount in measured[-1].items())
    return Plot(axes, f"Choices looked at against cargo size. For {sizes[-1]} items: {ending}.")


def rooks_move(river: Crossing, plan: Iterable[Written]) -> Picture:
    """A plan's last two trips: as a move in the table, and beside that on the river."""
    voyage = river.check(plan)
    trips = voyage.trips[-2:]
    if any(trip.mistake for trip in trips):
        raise CourseError(voyage.reason)
    if len(trips) < 2:
        raise CourseError("A rook's move leads from one trip to the next. Give at least two loads.")
    cells = voyage.route[-2:]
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
        boat: Boat = "over" if trip.number % 2 else "back"
        title = (
            f"trip {trip.number}: row {river.label(trip.left)}, column {river.label(trip.right)}"
        )
        scenes.append(layout.titled(title, scene(river, trip.left, trip.right, boat, framed=far)))
    return layout.flow([table, layout.column(scenes)]).saying(
        f"Between trips {trips[0].number} and {trips[1].number} the boat is at the {landing} bank. "
        f"The {far} bank cannot change, so the rook stays in its {line}."
    )
