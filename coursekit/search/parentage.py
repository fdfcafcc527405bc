"""Work out the tree of a learner's search, from nothing but its calls of the move function.

Each call hands back fresh copies of the next states. When one of those very objects is passed
to a later call, that tells which call it came from. A dictionary of parents tells the same.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import Any

from coursekit.core.search import ROOT
from coursekit.search.memory import is_only_itself
from coursekit.search.record import Record
from coursekit.search.rules import Goal, State
from coursekit.words import label

# Python shares its small numbers and strings, so a copy of one has to be of another class.
_TWINS = {
    kind: type(kind.__name__, (kind,), {"__slots__": ()})
    for kind in (str, int, float, bytes, tuple, frozenset)
}
_MEND = "To see it, pass moves the states that it gave you, or keep a dictionary of parents."


def fresh_copy(state: State) -> State:
    """An equal state that is another object, if there can be one. Otherwise the state itself."""
    if type(state) in _TWINS:
        return _TWINS[type(state)](state)
    fresh = state if is_only_itself(state) else copy(state)
    return fresh if (fresh == state) is True else state


@dataclass
class _Call:
    state: State
    source: int | None  # the call that it came from: ROOT if none, and None if it is not known
    listed: list[State]
    kept: set[State] = field(default_factory=set)  # those known to have been given this parent


class CallLog:
    """Calls are known by their places in `calls`."""

    def __init__(self, start: State, goal: Goal) -> None:
        self.calls: list[_Call] = []
        self._copies: dict[int, tuple[object, State, int]] = {}  # with original and source
        self._listers: dict[State, list[int]] = defaultdict(list)
        self._latest: dict[State, int] = {}  # the last call that was given each state
        self._notes: list[dict[Any, Any]] = []  # the dictionaries of the code that called last
        self._before: dict[State, dict[int, Any]] = {}  # their entries, as that call returned
        self._adopted: dict[State, int] = {}  # the call that last gave each state a parent
        self._first, self.start = start, self._copy(start, ROOT)
        self.goal = goal if callable(goal) else self._copy(goal, ROOT)

    @property
    def met(self) -> int:
        return len(self._listers)

    def original(self, state: State) -> State:
        """What a copy was made from."""
        return self._copies[id(state)][1] if id(state) in self._copies else state

    def add(
        self, given: State, listed: list[State], variables: Mapping[str, object]
    ) -> list[State]:
        """Note a call, made by code with these variables, and give the copies to hand back."""
        self._notes = [value for value in variables.values() if isinstance(value, dict)]
        self._read_notes()
        state, call = self.original(given), len(self.calls)
        source = self._source(given)
        self.calls.append(_Call(state, source, list(dict.fromkeys(listed))))
        self._latest[state] = call
        self._before = {there: self._entries(there) for there in listed}
        for there in self.calls[-1].listed:
            self._listers[there].append(call)
        return [self._copy(there, call) for there in listed]

    def overlooked(self, is_goal: Callable[[State], bool]) -> str:
        """Why it was too soon to say that there is no path, if it was."""
        met = [self._first, *self._listers]
        if any(map(is_goal, met)):
            return "it had reached the goal"
        missed = [state for state in met if state not in self._latest]
        return f"it never examined {label(missed[0])}" if missed else ""

    def _copy(self, state: State, source: int) -> State:
        if (fresh := fresh_copy(state)) is not state:
            self._copies[id(fresh)] = fresh, state, source
        return fresh

    def _entries(self, state: State) -> dict[int, Any]:
        # Not notes[state], since a defaultdict must not grow.
        return {id(notes): dict.get(notes, state) for notes in self._notes}

    def _read_notes(self) -> None:
        """By now the code has dealt with the last call's moves. Which did it note a parent for?

        A note that was there already is not this call's: the code may have examined a stale entry.
        """
        for there, before in self._before.items():
            last, entries = self.calls[-1], self._entries(there)
            is_new = any(entry is not before.get(key) for key, entry in entries.items())
            if is_new and last.state in self._noted_parents(there):
                last.kept.add(there)
                self._adopted[there] = len(self.calls) - 1

    def _noted_parents(self, state: State) -> list[State]:
        notes = self._entries(state).values()
        return [parent for note in notes for parent in self._parents_in(note, state)]

    def _noted_source(self, state: State, handed: int | None) -> int | None:
        """A call of the parent that is noted. If it has had several, the one that was noted."""
        likeliest = [self._adopted.get(state), handed, *reversed(self._listers[state])]
        for parent in self._noted_parents(state):
            for call in likeliest:
                if call is not None and self.calls[call].state == parent:
                    return call
        return None

    def _parents_in(self, note: object, state: State) -> Iterator[State]:
        """A note may be a parent, a path, or either with a cost beside it.

        Only a copy or a rebuilt tuple counts, as a dictionary of distances holds plain numbers.
        """
        if id(note) in self._copies or type(note) is tuple is type(state):
            yield note
        if id(note) not in self._copies and isinstance(note, list | tuple):
            if len(note) > 1 and id(note[-1]) in self._copies and note[-1] == state:
                yield note[-2]
            elif isinstance(note, tuple) and len(note) <= 3:
                for part in note:
                    yield from self._parents_in(part, state)

    def _source(self, given: State) -> int | None:
        handed = self._copies[id(given)][2] if id(given) in self._copies else None
        if handed == ROOT or given not in self._listers:
            return ROOT
        noted = self._noted_source(given, handed)
        # What was noted before the state was last examined says nothing of this arrival.
        is_old = given in self._latest and self._adopted.get(given, -1) < self._latest[given]
        if handed is not None and (noted is None or is_old):
            return handed
        if noted is not None:
            return noted
        listers = self._listers[given]
        return listers[0] if len(listers) == 1 and given != self._first else None

    def record(self, path: Sequence[State] | None) -> tuple[Record, list[int] | None]:
        """The search's record, and the nodes of its path."""
        self._read_notes()
        calls, why_no_tree = self.calls, ""
        has_one_root = all(call.state == self._first for call in calls if call.source == ROOT)
        if path and (not calls or calls[-1].state != path[-1]):
            source = self._latest.get(path[-2], ROOT) if len(path) > 1 else ROOT
            ways = self._listers.get(path[-1], [])
            source = next((way for way in ways if self._way_to(way) == list(path[:-1])), source)
            calls.append(_Call(path[-1], source, []))
        if lost := [call for call in calls if call.source is None]:
            why_no_tree = (
                f"The tree is not known: several moves led to {label(lost[0].state)}, and the "
                f"calls do not show which the search followed. {_MEND}"
            )
        elif path and has_one_root and self._way_to(len(calls) - 1) != list(path):
            why_no_tree = (
                "The tree is not known: the path that the search returned is not the way that "
                f"its calls show. {_MEND}"
            )
        record = _record_of(self._first, calls)
        record.why_no_tree = why_no_tree
        if not path:
            return record, None
        record.unexpanded.add(record.order[-1])
        if has_one_root and not why_no_tree:
            return record, record.route(record.order[-1])
        nodes = {state: node for node, state in enumerate(record.states)}
        nodes |= {record.states[node]: node for node in reversed(record.order)}
        for state in path:
            if state not in nodes:
                nodes[state] = record.add(state, record.order[-1])
                record.why_no_tree = "The tree is not known: the path uses moves not asked for."
        return record, [nodes[state] for state in path]

    def _way_to(self, call: int | None) -> list[State]:
        way = []
        while call is not None and call != ROOT:
            way.append(self.calls[call].state)
            call = self.calls[call].source
        return way[::-1]


def _record_of(start: State, calls: list[_Call]) -> Record:
    """A node for each call, and for each state where it was first met or given a new parent."""
    followers: dict[tuple[int | None, State], list[int]] = defaultdict(list)
    for index, call in enumerate(calls):
        followers[call.source, call.state].append(index)
    record, nodes, met = Record(), dict[int, int](), {start}
    first_nodes = {start: record.add(start)}
    for index, call in enumerate(calls):
        if index == 0 and call.state == start:
            nodes[index] = 0
        elif index not in nodes:
            is_lost = call.source is None and call.state in first_nodes
            nodes[index] = first_nodes.pop(call.state) if is_lost else record.add(call.state)
            if index and call.source == ROOT and call.state == start:
                record.restarts.append(nodes[index])
                met = {start}
        record.order.append(nodes[index])
        met.add(call.state)
        for there in call.listed:
            for follower in followers.get((index, there), []):
                nodes[follower] = record.add(there, nodes[index])
            if (index, there) not in followers and (there not in met or there in call.kept):
                first_nodes[there] = record.add(there, nodes[index])
            met.add(there)
    return record
