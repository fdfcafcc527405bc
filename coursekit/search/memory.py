"""Notice states that keep growing, before they fill the computer's memory."""

import gc
import sys
from collections.abc import Collection, Sequence
from random import Random

from coursekit.search.rules import LIMIT, State

_BYTES_EACH = 500  # on average, for as many states as the limit allows
_MOST_MOVES = 16  # deeper, between samples: a number that keeps squaring is huge after no more
_MOST_EXPANSIONS = 512


class MemoryGauge:
    """Weighs a sample of the states, and more often while they are growing."""

    def __init__(self, start: State) -> None:
        self._of_the_start = _parts([start], ())
        self._start_size = sum(self._of_the_start.values())
        self._largest: float = self._start_size
        self._held, self._used = 0, 0.0
        self._gap, self._rng = 1, Random(0)
        self.expansions = 1  # that may pass before the next sample

    def is_full(
        self, parent: State, children: Sequence[State], held: int, limit: int, deeper: int
    ) -> bool:
        """Take the latest expansion as typical of all since the last sample.

        Since then, the search has gone `deeper` by so many moves.
        """
        parts = _parts(children, self._of_the_start)
        size = sum(parts.values()) / len(children)
        shared = _parts([parent], self._of_the_start).keys() & parts.keys()
        self._used += (held - self._held) * (
            size - sum(map(parts.__getitem__, shared)) / len(children)
        )
        is_growing = size > 1.5 * self._largest
        most = _MOST_EXPANSIONS if deeper <= 2 else _MOST_MOVES
        self._gap = 1 if is_growing else min(2 * self._gap, most)
        # A regular gap can fall in step with the tree, and meet only its smallest branch.
        self.expansions = self._rng.randint((self._gap + 1) // 2, self._gap)
        self._held, self._largest = held, max(size, self._largest)
        room = _BYTES_EACH * max(limit, LIMIT)
        return self._used > room or size > max(room / 2_000, 2 * self._start_size)


def _parts(states: Sequence[State], left_out: Collection[int]) -> dict[int, int]:
    """The size of each object that these states are made of, by its id."""
    sizes: dict[int, int] = {}
    layer = states
    links = {type(state) for state in states} - {tuple, frozenset}
    while layer:
        new = {
            id(part): part for part in layer if id(part) not in left_out and id(part) not in sizes
        }
        sizes.update(zip(new, map(sys.getsizeof, new.values())))
        # A part such as a class, or a link to another state, is not this state's own.
        layer = [
            part
            for part in gc.get_referents(*new.values())
            if type(part) not in links and not is_only_itself(part)
        ]
    return sizes


def is_only_itself(value: object) -> bool:
    """Whether no copy of it could be equal to it."""
    hashing: object = type(value).__hash__
    return hashing is object.__hash__
