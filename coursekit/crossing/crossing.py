"""A river-crossing puzzle, and all that can be asked of it."""

from collections import Counter
from collections.abc import Iterable, Iterator

from coursekit.crossing import pictures
from coursekit.crossing.notation import Written
from coursekit.crossing.river import Bank, Load, River
from coursekit.crossing.solution import Solution
from coursekit.crossing.table import Table
from coursekit.crossing.voyage import Voyage, scene
from coursekit.crossing.wave import Wave
from coursekit.display import Picture
from coursekit.display.notes import card
from coursekit.search.rules import reversible

Position = tuple[str, Load]  # the farmer's bank, "left" or "right", and what is on the left bank


class Crossing(River):
    """Cargo to carry from the left bank to the right, in a boat with `seats` beside the farmer.

    A rule is broken when a bank without the farmer holds at least its members.

    >>> Crossing("w g c", forbid="wg, gc", seats=1).solve().trips[:4]
    [('g',), (), ('c',), ('g',)]
    """

    def table(self) -> Table:
        return Table(self)

    def wave(self) -> Wave:
        return Wave(self)

    def solve(self) -> Solution:
        return Solution(self)

    def check(self, plan: Iterable[Written]) -> Voyage:
        """Carry out a plan, as far as its first illegal trip."""
        return Voyage(self, plan)

    # The same puzzle, as `search` takes it.

    @property
    def start(self) -> Position:
        return "left", self.load(self.everything)

    @property
    def goal(self) -> Position:
        return "right", ()

    @reversible
    def moves(self, position: Position) -> Iterator[Position]:
        farmer, left = position[0], self.bank(Counter(position[1]))
        here = left if farmer == "left" else self.everything - left
        for load in self._loads(list(self.group(here).items()), self.room):
            if self.safe[here - load]:
                yield (
                    ("right", self.load(left - load))
                    if farmer == "left"
                    else ("left", self.load(left + load))
                )

    def _loads(self, at_hand: list[tuple[str, int]], seats: int) -> Iterator[Bank]:
        yield 0
        for index, (kind, amount) in enumerate(at_hand if seats else []):
            for taken in range(1, min(amount, seats) + 1):
                for rest in self._loads(at_hand[index + 1 :], seats - taken):
                    yield taken * self.units[kind] + rest

    def draw(self, position: Position) -> Picture:
        left = self.bank(Counter(position[1]))
        names = self.label(left), self.label(self.everything - left)
        return pictures.position(*names, position[0], len(self.label(self.everything)))

    def __repr__(self) -> str:
        rules = [tuple(Counter(rule).elements()) for rule in self.rules]
        return f"Crossing({list(self.start[1])!r}, forbid={rules!r}, seats={self.seats})"

    def _repr_html_(self) -> str:
        return card("", str(self), picture=scene(self, self.everything, 0, "left"))
