"""The searches that programs call. Each checks its arguments, and runs one of `core`."""

import math
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from itertools import chain, islice
from numbers import Real
from random import Random
from typing import Any

from coursekit.core import local as core
from coursekit.core.local import Cost, State
from coursekit.errors import CourseError
from coursekit.guard import guarded
from coursekit.local.placing import queens_run
from coursekit.local.runs import Record, Run, roughly
from coursekit.search.rules import listed, require_function, whole_number
from coursekit.words import label, name_of, number, quote

Neighbour = Callable[[State, Random], State]

MOST_QUEENS, _MOST_PLAYED = 50_000, 2_000
SECONDS = 10  # for a learner's own search
_TRIALS = 200  # random moves, to measure the costs before annealing
_PATIENCE = 500  # steps of min-conflicts before it starts again


class _CheckedCost:
    def __init__(self, cost: Cost) -> None:
        require_function(cost, "cost")
        self.cost, self.calls = cost, 0

    def of(self, state: State) -> Any:
        self.calls += 1
        value = self.cost(state)
        if (type(value) is int or isinstance(value, Real)) and value == value:
            return value
        raise CourseError(
            f"For {label(state)}, {name_of(self.cost)} returned {quote(value)}. A cost is a "
            "number, and lower is better."
        )


def _require_a_copy(function: Callable[[State], object], start: State, name: str) -> None:
    """A function that changed its state would spoil the best one, which is kept and not copied."""
    state = deepcopy(start)
    if function(state) is None:
        raise CourseError(f"From {label(start)}, {name} returned None. Is a return missing?")
    if quote(state) != quote(start) or _differ(state, start):
        raise CourseError(
            f"{name} changes the state that it is given. Make a copy, as with list(state), and "
            "change that."
        )


def _differ(state: Any, start: Any) -> bool:
    if hasattr(start, "tolist"):
        return bool(state.tolist() != start.tolist())
    return isinstance(start, list | dict | set) and state != start


def _recorded(walk: core.Walk, steps: int) -> Record:
    record = Record()
    for state, cost in islice(walk, steps + 1):
        record.add(state, cost)
    return record


def _best_in_words(record: Record) -> str:
    return f"The best state that it met costs {roughly(record.lowest)}."


def hill_climb(
    start: State,
    neighbours: Callable[[State], Any],
    cost: Cost,
    sideways: int = 0,
    seed: int = 0,
    steps: int = 100_000,
) -> Run:
    """Move to a cheapest neighbour, until none is cheaper. On a tie, choose at random."""
    options, checked = listed(neighbours), _CheckedCost(cost)
    _require_a_copy(options, start, name_of(neighbours))
    sideways = whole_number(sideways, "number of sideways moves")
    walk = core.hill_climb(start, options, checked.of, Random(seed), sideways)
    record = _recorded(walk, whole_number(steps, "number of steps"))
    outcome, reason = "out of steps", _best_in_words(record)
    if next(walk, None) is None:
        outcome = "local optimum"
        reason = f"It ends at a cost of {number(record.lowest)}, where no neighbour is cheaper."
        record.best = record.with_the_last()[-1].state  # one before it may have had a way down
    samples = record.with_the_last()
    return Run(
        "hill climbing",
        outcome,
        reason,
        record.best,
        record.lowest,
        record.steps,
        checked.calls,
        samples,
    )


def anneal(
    start: State,
    neighbour: Neighbour,
    cost: Cost,
    steps: int = 100_000,
    seed: int = 0,
    hot: float | None = None,
    cold: float | None = None,
) -> Run:
    """Simulated annealing. A temperature that is not given is chosen from some trial moves."""
    require_function(neighbour, "neighbour")
    checked, rng, steps = _CheckedCost(cost), Random(seed), whole_number(steps, "number of steps")
    for trial in map(Random, range(10)):
        _require_a_copy(lambda state: neighbour(state, trial), start, name_of(neighbour))  # noqa: B023
    for name, given in (("hot", hot), ("cold", cold)):
        if given is not None and not (isinstance(given, Real) and 0 <= given < math.inf):
            raise CourseError(f"{name} is {quote(given)}. A temperature is a number, 0 or more.")
    if hot is None or cold is None:
        usual, small = _changes(start, neighbour, checked.of, rng)
        hot = max(usual, cold or 0) if hot is None else hot
        cold = min(hot / 100, small / 10 or hot) if cold is None else cold
    if cold > hot or cold == 0 < hot:
        raise CourseError(
            f"It cannot cool from {number(hot)} to {number(cold)} by multiplying. Give a cold that "
            "is above 0, and no higher than hot."
        )

    def temperature(step: int) -> float:
        return hot and hot * math.pow(cold / hot, max(0, step - 1) / max(1, steps - 1))

    temperatures = core.cooling(hot, cold, steps)
    record = _recorded(core.anneal(start, neighbour, checked.of, temperatures, rng), steps)
    return Run(
        "annealing", "out of steps", _best_in_words(record), record.best, record.lowest, steps,
        checked.calls, record.with_the_last(), temperature,
    )  # fmt: skip


def _changes(start: State, neighbour: Neighbour, cost: Cost, rng: Random) -> tuple[float, float]:
    """A usual and a small change in cost, on a random walk. Both are 0 on level ground."""
    here, changes, before = start, [], cost(start)
    for _ in range(_TRIALS):
        here = neighbour(here, rng)
        changes.append(float(abs((after := cost(here)) - before)))
        before = after
    sizes = sorted(change for change in changes if 0 < change < math.inf) or [0]
    return sizes[len(sizes) // 2], sizes[len(sizes) // 10]


def queens(n: int, seed: int = 0, steps: int = 10_000) -> Run:
    """Place n queens by min-conflicts. `best` has the row, from 0, of each column's queen."""
    if not 1 <= (n := whole_number(n, "number of queens")) <= MOST_QUEENS:
        raise CourseError(f"Give from 1 to {MOST_QUEENS:,} queens, and not {n:,}.")
    rng, record = Random(seed), Record()
    starts = iter(lambda: islice(core.min_conflicts(n, rng), _PATIENCE), None)
    for rows, attacks in islice(
        chain.from_iterable(starts), whole_number(steps, "number of steps") + 1
    ):
        record.add(rows, attacks)
        if n > _MOST_PLAYED:
            record.samples.clear()
        if not attacks:
            break
    return queens_run(record, n, record.with_the_last() if n <= _MOST_PLAYED else [])


def watch(
    function: Callable[..., Any],
    start: State,
    neighbours: Callable[..., Any],
    cost: Cost,
    *more: Any,
) -> Run:
    """Call `function(start, neighbours, cost, *more)`, which returns a state, and record it.

    It stands on each state that it passes to `neighbours`. That may be annealing's `neighbour` too.
    """
    require_function(neighbours, "neighbours")
    name, checked, record = name_of(function), _CheckedCost(cost), Record()
    ours, is_a_climber = _CheckedCost(cost), [True]

    def spy(state: State, *rng: Any) -> Any:
        is_a_climber[0] = not rng
        record.add(state if isinstance(state, tuple | str) else deepcopy(state), ours.of(state))
        return neighbours(state, *rng)

    ending = guarded(lambda: function(start, spy, checked.of, *more), SECONDS)
    print(ending.printed, end="")
    if not record.samples:
        record.add(start, ours.of(start))
    best, lowest, outcome = record.best, record.lowest, "fault"
    reason = f"{name} returned {quote(ending.value)}, which is not a state that has a cost."
    if ending.mistake:
        outcome = "limit" if ending.mistake == "endless loop" else "fault"
        reason = f"{name} {ending.what}. {ending.where}".strip()
    elif ending.value is not None:
        with suppress(Exception):  # it may have returned anything
            reason = f"{name} returned a state that costs {roughly(got := ours.of(ending.value))}."
            if got > lowest:
                reason += f" But it had stood on one that costs {roughly(lowest)}."
            else:
                best, lowest, outcome = ending.value, got, "out of steps"
                if is_a_climber[0] and all(ours.of(one) >= got for one in neighbours(best)):
                    outcome, reason = "local optimum", f"{reason} No neighbour is cheaper."
    return Run(
        name, outcome, reason, best, lowest, record.steps, checked.calls, record.with_the_last()
    )
