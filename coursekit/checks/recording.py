"""An exercise as a handout holds it: only the parts named here, and only as data.

A function is recorded by its name if it is in `public/` or the library, and otherwise not at all.
"""

import json
import sys
from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from pkgutil import resolve_name
from typing import Any

from coursekit.checks.acceptance import facts_of, may_be_none, right_hashes, right_outcome
from coursekit.checks.cases import arguments_of, cases_of
from coursekit.checks.comparison import cells_of, is_a_table
from coursekit.checks.declaration import Case
from coursekit.checks.diagnosis import recorded_symptoms
from coursekit.checks.model import FORMAT, Exercise
from coursekit.checks.rules import Rule, puzzle_in
from coursekit.errors import CourseError
from coursekit.guard import Stop
from coursekit.search import distances
from coursekit.words import quote

FILE = "exercises.json"  # in a handout's checks/
MOST_STATES = 5_000  # for which a function in a case is written out as a table

_JUDGING, _SHOWING = ("judge", "accept", "call"), ("draw", "describe", "picture", "play")
_CONTAINERS = {"tuple": tuple, "set": set, "frozenset": frozenset}


def private_parts(exercise: Exercise) -> list[str]:
    """The fields, such as `accept`, whose functions cannot be handed out."""
    parts = {part: getattr(exercise, part) for part in (*_JUDGING, *_SHOWING)}
    return [p for p, f in parts.items() if f and not isinstance(f, Rule) and not _public_name(f)]


def is_for_grading_only(exercise: Exercise) -> bool:
    return not set(private_parts(exercise)).isdisjoint(_JUDGING)


def results_of(exercise: Exercise) -> dict[str, Any]:
    """Record the results of the solution and the wrong answers, to use in place of their code."""
    record: dict[str, Any] = {"format": FORMAT, "wrong": []}
    if exercise.judge and not exercise.cases:
        return record
    cases = list(enumerate(cases_of(exercise, exercise.attempt(None))))
    if isinstance(exercise.accept, Rule):
        record["facts"] = [facts_of(exercise, *case) for case in cases]
    elif not exercise.accept and exercise.is_a_value:
        record["hashes"] = right_hashes(exercise)
    elif not exercise.accept:
        record["results"] = [right_outcome(exercise, *case)[:2] for case in cases]
    return record | {"wrong": recorded_symptoms(exercise), "may be none": may_be_none(exercise)}


def as_bytes(exercises: Iterable[Exercise]) -> bytes:
    lines = (f"{json.dumps(one.name)}: {json.dumps(_record(one))}" for one in exercises)
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def _record(exercise: Exercise) -> dict[str, Any]:
    fields: dict[str, Any] = {"starter": exercise.starter_code, "hints": list(exercise.hints)}
    if is_for_grading_only(exercise):
        return fields | {"recorded": encoded({"format": FORMAT, "grading only": True})}
    for part in ("praise", "advice", "any_order", "replaces"):
        fields[part] = getattr(exercise, part)
    for part in (*_JUDGING, *_SHOWING):
        if isinstance(function := getattr(exercise, part), Rule):
            fields[part] = {"rule": function.kind}
        elif function and (name := _public_name(function)):
            fields[part] = {"name": name}
    try:
        cases = exercise.cases
        if not _public_name(cases):
            cases = [_with_tables(exercise, case) for case in cases]
        return fields | {"cases": encoded(cases), "recorded": encoded(results_of(exercise))}
    except TypeError as error:
        raise CourseError(
            f"{exercise.name} has {error} in a case, and a handout holds only data. Define that, "
            "or the whole list of cases, in a file of solutions/public/, and import it from there."
        ) from None


def from_record(name: str, record: Mapping[str, Any]) -> Exercise:
    fields = {}
    for part, value in record.items():
        try:
            fields[part] = decoded(value)
        except (ImportError, AttributeError) as error:
            if part not in _SHOWING:
                raise CourseError(
                    f"The check of {name} needs the folder public, as your teacher gave it, beside "
                    f"this notebook ({error}). Copy it from the handout."
                ) from None
    return Exercise(name, **fields)


class Lookup:
    """Stands in for a function of a state, by looking up its results in a table."""

    def __init__(self, name: str, results: dict[Any, Any]) -> None:
        self.__name__, self.results = name, results

    def __call__(self, state: Any) -> Any:
        if isinstance(state, list | set | dict) or state not in self.results:
            raise Stop(
                "not a state", f"passes {quote(state)} to {self.__name__}, which takes a state"
            )
        return deepcopy(self.results[state])

    def __repr__(self) -> str:
        return f"<{self.__name__}>"


def _with_tables(exercise: Exercise, case: Case) -> Case:
    """Where the states are known, a private function among the arguments becomes a table."""
    arguments = arguments_of(exercise, case)
    private = {n: f for n, f in arguments.items() if callable(f) and not _public_name(f)}
    if not private or not isinstance(exercise.accept, Rule):
        return case
    start, _, moves = puzzle_in(arguments, exercise.accept.moves, exercise.accept.goal)
    try:
        states = distances(start, moves, MOST_STATES)
    except CourseError:
        raise TypeError(f"a function of over {MOST_STATES:,} states") from None

    for name, function in private.items():
        results = {}
        for state in states:
            result = function(state)
            results[state] = list(result) if isinstance(result, Iterator) else result
        arguments[name] = Lookup(name, results)
    return tuple(arguments.values())


def _public_name(value: object) -> str:
    for module in [name for name in sorted(sys.modules) if name.partition(".")[0] == "public"]:
        for name, one in vars(sys.modules[module]).items():
            if one is value and not name.startswith("__"):
                return f"{module}:{name}"
    module, name = (str(getattr(value, part, "<")) for part in ("__module__", "__qualname__"))
    is_the_librarys = module.startswith("coursekit.") and not module.startswith("coursekit.checks")
    if is_the_librarys and "<" not in name and resolve_name(f"{module}:{name}") is value:
        return f"{module}:{name}"
    return ""


def encoded(value: Any) -> Any:
    """Turn a value into data that JSON can hold, or raise TypeError."""
    kind = type(value)
    if kind is int and abs(value) > 10**100:
        return {"hex": hex(value)}
    if value is None or kind in (bool, int, float, str):
        return value
    try:
        if kind is list:
            return list(map(encoded, value))
        if kind in _CONTAINERS.values():
            items = value if kind is tuple else sorted(value, key=repr)
            return {kind.__name__: list(map(encoded, items))}
        if kind is dict:
            return {"dict": [[encoded(key), encoded(item)] for key, item in value.items()]}
    except TypeError:
        if not _public_name(value):
            raise
    if name := _public_name(value):
        return {"name": name}
    if kind is bytes:
        return {"bytes": value.hex()}
    if kind is Lookup:
        return {"function": [value.__name__, encoded(value.results)]}
    if kind.__module__ == "numpy":
        return {"array" if value.ndim else "scalar": [encoded(value.tolist()), str(value.dtype)]}
    if is_a_table(value):
        return {"table": [encoded(cells_of(value)), encoded(list(value.index))]}
    raise TypeError(f"a {kind.__name__}")


def decoded(data: Any) -> Any:
    if isinstance(data, list):
        return list(map(decoded, data))
    if not isinstance(data, dict):
        return data
    ((kind, parts),) = data.items()
    parts = decoded(parts)
    match kind:
        case "dict":
            return dict(parts)
        case "hex":
            return int(parts, 16)
        case "bytes":
            return bytes.fromhex(parts)
        case "name":
            return resolve_name(parts)
        case "rule":
            return Rule(parts)
        case "function":
            return Lookup(*parts)
        case "array" | "scalar":
            return resolve_name("numpy:array")(*parts)[()]
        case "table":
            (headings, *rows), labels = parts
            return resolve_name("pandas:DataFrame")(rows, labels, headings)
    return _CONTAINERS[kind](parts)
