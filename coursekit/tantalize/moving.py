"""An attempt at an action, with all the key words that bear on it, and the reason if it fails.

`attempt` makes one. With `start`, `moves` and `is_goal`, any search can then solve a problem.
"""

from __future__ import annotations

from collections.abc import Container, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from coursekit.codil.formats import value_of
from coursekit.codil.language import LimitExceeded, stated, subjects, written
from coursekit.codil.unit import CheckedUnit, LimitedFacts
from coursekit.core import tantalize as core
from coursekit.core.codil import Fact, Value, is_number, read_file
from coursekit.tantalize.problem import (
    ACTION,
    EVERY_ACTION,
    GOAL,
    START,
    WORK_OUT,
    Problem,
    deciding_names,
    vocabulary,
)
from coursekit.tantalize.sums import LookAhead

_SCRATCH = 1_000  # room for the facts that an action makes on its way

Known = Mapping[str, tuple[Value, ...]]  # each name's newest value, or all if they are counted
Combination = frozenset[tuple[tuple[Fact, ...], int]]  # each action or round, and how often


def attempt(space: Space, here: Node, action: Action) -> Node | str:
    """Where an action leads, or else why it cannot be taken.

    Put the state's facts in the unit, obey the action, and test what is illegal.
    """
    if space.is_single and here.used & action.bit:
        return "It has been used already."
    if refusal := _ruled_out(space, here, action):
        return refusal
    aside = _set_aside(space, here)
    facts = space.load(here, without=aside)
    for name in space.fresh[: space.turn(here)]:
        facts.touched[name] = "written"
    facts.add(*action.fact)
    obeyed = core.take(space.unit, action.file)
    available = obeyed or action.file == WORK_OUT
    broken = core.broken_rule(space.unit) if available else None
    space.note(facts)
    if not available:
        return "It is not available: nothing in it would be obeyed."
    if broken:
        return f"That is illegal, by line {broken.line}: {broken}"
    known, used = {**space.kept(facts), **aside}, here.used | action.bit
    there = Node(known, here.shown, action.name, facts.made, here, here.depth + 1, used)
    if "COMBINATIONS" in space.problem:
        there.combination = _combination(space, here, there)
    if "CHECK" in space.problem and _is_unchanged(space, here, there):
        space.take_as_a_repeat(there, here)
        return "It would change nothing."
    return there


def attempts(space: Space, here: Node) -> Iterator[tuple[Action, Node | str]]:
    """Each action, with where it leads or else why it cannot be taken."""
    for action in space.actions_at(here):
        yield action, attempt(space, here, action)


def moves(space: Space, here: Node) -> list[Node]:
    """The states that one action leads to."""
    return [there for _, there in attempts(space, here) if isinstance(there, Node)]


def start(space: Space) -> Node:
    """The state that START gives."""
    facts = space.load(None)
    facts.add(ACTION, START)
    if START in space.problem.files:
        read_file(space.unit, START)
    shown = space.problem.state or tuple(space.problem.selections)
    shown += tuple(space.also_state) if shown else ()
    return Node(space.kept(facts), shown, made=facts.made)


def is_goal(space: Space, here: Node) -> bool:
    if space.turn(here):
        return False  # a round of choices is not complete
    if EVERY_ACTION in space.problem and here.used != space.every_action:
        return False
    facts = space.load(here)
    reached = core.meets_goal(space.unit)
    space.note(facts)
    return reached


def attempt_named(space: Space, here: Node, name: str) -> Node | str:
    """Where the action of this name leads, or else why it cannot be taken."""
    for action in space.actions_at(here):
        if action.name == name:
            return attempt(space, here, action)
    return "It is the turn of another selection."


def _ruled_out(space: Space, here: Node, action: Action) -> str:
    """Why DIFFERENT or LOOK AHEAD refuses a choice, if one does."""
    if "DIFFERENT" not in space.problem and not space.look_ahead:
        return ""
    chosen = here.choices(space.turn(here))
    for fact in chosen:
        if "DIFFERENT" in space.problem and fact[1] == action.fact[1]:
            return f"The values must be DIFFERENT, and {stated(fact)}."
    if space.look_ahead and not space.look_ahead.can_meet_the_goal(dict([*chosen, action.fact])):
        return "The goal's sum could not come right, whatever is chosen next."
    return ""


def _combination(space: Space, here: Node, there: Node) -> Combination:
    """A round's choices belong together, so a round is added only when it is complete."""
    if space.turn(there):
        return here.combination
    times, newest = dict(here.combination), there.choices(len(space.turns))
    times[newest] = times.get(newest, 0) + 1
    return frozenset(times.items())


def _is_unchanged(space: Space, here: Node, there: Node) -> bool:
    if space.needs_every_action and here.used != there.used:
        return False
    return space.whole_state(here) == space.whole_state(there)


def _set_aside(space: Space, here: Node) -> Known:
    """The facts that an action must not see."""
    # Choices from the last round must not be tested as if they belonged to this one.
    later = space.order[space.turn(here) + 1 :]
    later += [name for name, _ in space.standing]  # and TERMINATE's facts replace the start's
    return {name: here.known[name] for name in later if name in here.known}


class Action(NamedTuple):
    """An action, or one choice of a SELECT."""

    name: str
    fact: Fact  # ACTION = its name, or else the choice
    file: str
    bit: int


@dataclass(eq=False, repr=False, slots=True)
class Node:
    """One arrival at some facts. Whether two are the same is for PRIOR MOVES to say."""

    known: Known
    shown: Sequence[str]  # the names that say where this is
    action: str = START
    made: Sequence[Fact] = ()
    parent: Node | None = None
    depth: int = 0
    used: int = 0  # a bit for each action taken so far
    twins: Sequence[Node] = ()  # other arrivals at this state, by routes that are as short
    identity: Hashable = None  # what PRIOR MOVES compares, if it is in use
    combination: Combination = frozenset()  # kept only under COMBINATIONS

    def __eq__(self, other: object) -> bool:
        if self.identity is None or not isinstance(other, Node):
            return self is other
        return self.identity == other.identity

    def __hash__(self) -> int:
        return id(self) if self.identity is None else hash(self.identity)

    def value(self, name: str) -> Value:
        return self.known.get(name, (None,))[-1]

    def choices(self, number: int) -> tuple[Fact, ...]:
        """The last few actions or choices, oldest first."""
        choices, here = list[Fact](), self
        while here.parent and len(choices) < number:
            choices.append(here.made[0])
            here = here.parent
        return tuple(choices[::-1])

    def route(self) -> list[Node]:
        route = [self]
        while route[-1].parent:
            route.append(route[-1].parent)
        return route[::-1]

    def __repr__(self) -> str:
        names = [name for name in self.shown or self.known if name in self.known]
        facts = [
            stated((name, values[0]))
            if len(values := self.known[name]) == 1
            else f"{name} = {' & '.join(map(written, values))}"
            for name in names
            if name != ACTION or self.shown
        ]
        return ", ".join(facts) or self.action


class Space:
    """A problem with the unit that reads it, and notes on which facts have mattered."""

    def __init__(self, problem: Problem, items: int) -> None:
        self.problem, self.unit = problem, CheckedUnit(problem.files, items)
        self.standing: list[Fact] = []  # what TERMINATE gave, which stands in every later state
        self.consulted: set[str] = set()  # names on which some decision has rested
        self._differing: set[str] = set()  # names in which a state and its repeat differed
        self._deciding = deciding_names(problem)
        self.also_state = sorted(problem.also_state)
        words = vocabulary(problem)
        self._counted = words.counted
        self.needs_every_action = EVERY_ACTION in problem or EVERY_ACTION in words.asked
        self.is_single = "SINGLE ACTIONS" in problem
        self.look_ahead = LookAhead(problem) if "LOOK AHEAD" in problem else None
        self.order = self.look_ahead.order if self.look_ahead else list(problem.selections)
        self.turns = _turns(problem, self.order)
        # What COMBINATIONS compares in any case, so that reading it does not make order matter.
        self.fresh: list[str] = []  # the selections, once chosen in this round
        self._only_counted: list[str] = []
        if "COMBINATIONS" in problem:
            every = [item for file in problem.files.values() for one in file for item in one.items]
            read = {(i.name, i.measure) for i in every} | {s for i in every for s in subjects(i)}
            self._only_counted = [name for name in self._counted if (name, "REPEATS") not in read]
            self.fresh = [] if ("DELETE", "") in read else self.order
        self.every_action = sum(action.bit for turn in self.turns for action in turn)

    def turn(self, here: Node) -> int:
        """Under SELECT, how many choices of its round have been made. Otherwise 0."""
        return here.depth % len(self.turns)

    def actions_at(self, here: Node) -> list[Action]:
        return self.turns[self.turn(here)]

    def take_as_a_repeat(self, repeat: Node, of: Node) -> None:
        """Note how it differs. Even a tally matters if it is a number in only one of them."""
        for name, _ in repeat.known.items() ^ of.known.items():
            one, other = repeat.value(name), of.value(name)
            if name in self._deciding or is_number(one) != is_number(other) or None in (one, other):
                self._differing.add(name)

    def overlooked(self) -> set[str]:
        """Names on which a decision has rested, and in which some repeat differed."""
        return (self._differing & self.consulted) - dict(self.standing).keys()

    def state(self, here: Node) -> Hashable:
        """The values of the facts that the problem says define the state."""
        if self.problem.state:
            return tuple([here.known.get(name) for name in self.problem.state])
        left_out = ACTION, self.problem.cost
        return frozenset(pair for pair in here.known.items() if pair[0] not in left_out)

    def identity(self, here: Node) -> Hashable:
        """What PRIOR MOVES compares, or COMBINATIONS."""
        turn = self.turn(here)
        if "COMBINATIONS" in self.problem:
            counts = [len(here.known.get(name, ())) for name in self._only_counted]
            facts = [here.known.get(name) for name in [*self.also_state, self.problem.cost]]
            return here.combination, here.choices(turn), *counts, *facts
        used = here.used if self.is_single or self.needs_every_action else 0
        taken = here.choices(turn) if "DIFFERENT" in self.problem else ()
        return self.whole_state(here), used, turn, taken

    def whole_state(self, here: Node) -> Hashable:
        """The state, with the other facts that have been found to matter."""
        return self.state(here), *(here.known.get(name) for name in self.also_state)

    def load(self, here: Node | None, without: Container[str] = ()) -> LimitedFacts:
        """Put a state's facts into the unit."""
        known = here.known.items() if here else ()
        given = [(name, value) for name, values in known if name not in without for value in values]
        if here and self.needs_every_action and here.used == self.every_action:
            given.append((EVERY_ACTION, None))
        self.unit.facts = facts = LimitedFacts(given + self.standing, self.problem.room + _SCRATCH)
        facts.unwatched = self._only_counted  # their order makes no difference
        return facts

    def kept(self, facts: LimitedFacts) -> Known:
        """What a state keeps of the facts in the unit."""
        known: dict[str, tuple[Value, ...]] = {}
        for name, value in facts.stack:
            known[name] = (*known.get(name, ()), value) if name in self._counted else (value,)
        for name in [EVERY_ACTION, *(name for name, _ in self.standing)]:
            known.pop(name, None)
        if sum(map(len, known.values())) > self.problem.room:
            raise LimitExceeded(
                f"a state needs over {self.problem.room} facts, which is all the room there "
                "is. If the problem is meant to, add the key word $FACTS = "
                f"{2 * self.problem.room}."
            )
        return known

    def note(self, facts: LimitedFacts) -> None:
        """Remember which names have been read."""
        self.consulted.update([name for name, how in facts.touched.items() if how == "read"])


def _turns(problem: Problem, order: Sequence[str]) -> list[list[Action]]:
    """The actions on offer. SELECT offers the values of each selection by turns."""
    bits = (1 << n for n in count())
    if not problem.selections:
        turns = [[Action(n, (ACTION, value_of(n)), n, next(bits)) for n in problem.actions]]
    else:
        turns = [
            [Action(stated((name, value)), (name, value), WORK_OUT, next(bits)) for value in values]
            for name, values in ((name, problem.selections[name]) for name in order)
        ]
    if "OPTIMISE" in problem:
        for turn in turns:
            turn.sort(key=lambda action: -_usefulness(problem, action))
    return turns


def _usefulness(problem: Problem, action: Action) -> int:
    """2 for each item of the goal that an action gives outright, and 1 for each that it might."""
    words = vocabulary(problem, action.file)
    words.values_given[action.fact[0]][action.fact[1]] = 0
    items = [item for statement in problem.file(GOAL) for item in statement.items]
    points = 0
    for item in items:
        gives_the_value = words.values_given[item.name].keys() & item.values
        if gives_the_value or (item.name in words.given and not item.relation):
            points += 2
        elif item.name in words.computed:
            points += 1
    return points
