"""What a problem's text shows about how its facts depend on one another."""

import math
from collections import defaultdict
from collections.abc import Iterator

from coursekit.codil.language import Item, Number, Statement, written
from coursekit.tantalize.problem import EVERY_ACTION, GOAL, RATING, WORK_OUT, Problem
from coursekit.tantalize.proofreading import uses, vocabulary


def deciding_names(problem: Problem) -> set[str]:
    """The names that are tested or are in the state, and those that they are worked out from.

    Any other only keeps a tally, and its value cannot change what happens.
    """
    deciding = set(problem.state)
    sources: dict[str, set[str]] = defaultdict(set)
    for file, use in uses(problem):
        for statement in problem.files[file] if file != RATING else ():
            for item in statement.items:
                is_test = use == "condition" or (
                    use == "command" and item is not statement.items[-1]
                )
                names = {subject.name for subject in item.subjects()}
                if is_test:
                    deciding |= {item.name, *names}
                else:
                    sources[item.name] |= names
    waiting = list(deciding)
    while waiting:
        new = sources[waiting.pop()] - deciding
        deciding |= new
        waiting += new
    return deciding


def most_rounds(problem: Problem) -> float:
    """Under SELECT, the rounds after which a goal that counts the choices cannot be met."""
    commands = [one.items[-1] for one in _in_order(problem, WORK_OUT, set())]
    changed = {item.name for item in commands}
    changed |= {written(name) for item in commands if item.name == "DELETE" for name in item.values}

    def most(item: Item) -> float:
        is_a_count = item.measure == "NUMBER" and item.name in problem.selections.keys() - changed
        numbers = [value for value in item.values if isinstance(value, Number)]
        if is_a_count and numbers and not item.negated and item.relation in ("=", "<=", "<"):
            return float(min(max(numbers), 10**9))
        return math.inf

    return max((min(map(most, one.items)) for one in problem.file(GOAL)), default=math.inf)


def builds_on_earlier_rounds(problem: Problem) -> bool:
    """Whether anything is counted, or WORK OUT reads a fact that it has yet to give."""
    words = vocabulary(problem)
    if words.counted or EVERY_ACTION in problem or EVERY_ACTION in words.asked:
        return True
    read: set[str] = set()
    for statement in _in_order(problem, WORK_OUT, set()):
        *tests, last = statement.items
        read |= {item.name for item in tests}
        read |= {subject.name for item in statement.items for subject in item.subjects()}
        given = map(written, last.values) if last.name == "DELETE" else [last.name]
        if any(name in read and name not in problem.files for name in given):
            return True
    return False


def _in_order(problem: Problem, file: str, opened: set[str]) -> Iterator[Statement]:
    """A file's statements, each followed by those of the files that it names."""
    opened.add(file)
    for statement in problem.file(file):
        yield statement
        for item in statement.items:
            if item.name in problem.files and item.name not in opened:
                yield from _in_order(problem, item.name, opened)
