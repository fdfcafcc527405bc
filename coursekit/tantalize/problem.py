"""A problem as it is described: its key words, how its facts depend on each other, its slips."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from coursekit.codil.formats import Spelling, Vocabulary, slip_for
from coursekit.codil.language import (
    COMMANDS,
    SYSTEM_WORDS,
    ParseError,
    can_be_obeyed,
    changes_itself,
    meant,
    subjects,
    written,
)
from coursekit.codil.unit import ROOM
from coursekit.core.codil import File, Files, Item, Number, Operation, Statement, Subject, Value
from coursekit.core.tantalize import GOAL as GOAL
from coursekit.core.tantalize import ILLEGAL as ILLEGAL
from coursekit.logic.reasoning import Puzzle

# Files that the solver reads of its own accord.
START, WORK_OUT = "START", "WORK OUT"
RATING, TERMINATE, REQUIREMENTS = "RATING", "TERMINATE", "REQUIREMENTS"
EVERY_ACTION, TRY_AGAIN, ACTION = "EVERY ACTION", "TRY AGAIN", "ACTION"

NO_START = (
    "The list of actions has no START. Only an action with that name gives the first facts, so "
    "begin the list with START, and describe it before the others."
)

MOST_ROWS = 12  # in a logic puzzle

# How many places the second thing may be after the first.
ORDERS = {
    "BEFORE": range(1, MOST_ROWS),
    "AFTER": range(-MOST_ROWS, 0),
    "JUST BEFORE": range(1, 2),
    "JUST AFTER": range(-1, 0),
    "NEXT TO": range(-1, 2, 2),
}
ORDER = rf"({'|'.join(ORDERS)})(?: IN (.+))?"


_CONDITIONS = (ILLEGAL, GOAL, REQUIREMENTS)
_UNUSED = ("nothing uses", "nothing tests")
_ONLY_THE_LAST = "is not last, so it is only a test. To have it obeyed, end it with a full stop."
_NOT_IN_A_PROBLEM = ("REMEMBER", "MEMORY", "$CHANGED", "$FORGET", "$MEMORY", "$FACTS")


Selections = Mapping[str, tuple[Value, ...]]
_MOST_SLIPS = 20  # of one kind: each suggestion reads all the known words


@dataclass(frozen=True, repr=False)
class Problem:
    """The answers to TANTALIZE's questions."""

    title: str
    memory: int | None  # the 5 of SUPERSOLVE:5
    keywords: Mapping[str, tuple[Any, ...]]  # each with its values
    files: Files  # the actions, ILLEGAL, GOAL and the rest, by name
    actions: tuple[str, ...] = ()
    selections: Selections = field(default_factory=dict)
    state: tuple[str, ...] = ()
    cost: str = ""  # the TIME of CHEAPEST = TIME
    also_state: frozenset[str] = frozenset()  # left out of the state, and found to matter
    puzzle: Puzzle | None = None  # the clues, under REQUIREMENTS
    earlier: "Problem | None" = None  # what it was before TRY AGAIN

    def __contains__(self, keyword: str) -> bool:
        return keyword in self.keywords

    def file(self, name: str) -> File:
        return self.files.get(name, ())

    @property
    def room(self) -> int:
        return int(self.keywords.get("$FACTS", [ROOM])[0])

    def __repr__(self) -> str:
        return f"<the problem {self.title}>"


def uses(problem: Problem, *commands: str) -> set[tuple[str, str]]:
    """Each file that is within reach of these commands, or of the whole problem, with its use."""
    roots = commands or (*problem.actions, START, WORK_OUT, RATING, TERMINATE, *_CONDITIONS)
    waiting = [(name, "condition" if name in _CONDITIONS else "command") for name in roots]
    found = set()
    while waiting:
        name, use = waiting.pop()
        if name in problem.files and (name, use) not in found:
            found.add((name, use))
            for statement in problem.files[name]:
                for item in statement.items:
                    is_last = item is statement.items[-1]
                    if item.name == "EACH":
                        waiting.append((written(item.values[0]), "data"))
                    elif not item.relation:
                        waiting.append((item.name, use if is_last else "condition"))
    return found


def vocabulary(problem: Problem, *commands: str) -> Vocabulary:
    words = Vocabulary()
    for name, use in sorted(uses(problem, *commands)):
        words.learn(problem.files[name], use)
    return words


def deciding_names(problem: Problem) -> set[str]:
    """The names that are tested or are in the state, and those that they are worked out from.

    Any other only keeps a tally, and its value cannot change what happens.
    """
    deciding = set(problem.state)
    sources: dict[str, set[str]] = defaultdict(set)
    for file, use in uses(problem):
        if file == RATING:
            continue
        for statement in problem.files[file]:
            for item in statement.items:
                is_last = item is statement.items[-1]
                names = {subject.name for subject in subjects(item)}
                if use == "condition" or (use == "command" and not is_last):
                    deciding |= {item.name, *names}
                else:
                    sources[item.name] |= names
                    if item.name == problem.cost and not _only_adds(item):
                        deciding.add(item.name)
    deciding |= sources[problem.cost] - {problem.cost}
    waiting = list(deciding)
    while waiting:
        new = sources[waiting.pop()] - deciding
        deciding |= new
        waiting += new
    return deciding


def _only_adds(item: Item) -> bool:
    """Whether a formula at most adds to its own fact, so that less before is never more after."""
    has_it: list[bool] = []
    for part in item.formula:
        if isinstance(part, Operation):
            operands = has_it[-part.operands :]
            if any(operands) and part.symbol != "+":
                return False
            has_it[-part.operands :] = [any(operands)]
        else:
            has_it.append(isinstance(part, Subject) and part.name == item.name)
    return True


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
        read |= {subject.name for item in statement.items for subject in subjects(item)}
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


def proofread(problem: Problem, lines: Mapping[str, int]) -> None:
    """Raise at the first slip. `lines` says where each answer began."""
    words = vocabulary(problem)
    for name, values in {**problem.selections, ACTION: (START, *problem.actions)}.items():
        words.given.setdefault(name, 0)
        words.values_given[name] |= dict.fromkeys(values, 0)
    for name in problem.state:
        words.asked.setdefault(name, lines["STATE"])
    if problem.cost:
        words.asked.setdefault(problem.cost, lines["CHEAPEST"])
    slips = [
        *_unknown_names(problem, words),
        *_unknown_values(words),
        *_tests_before_facts(problem),
        *(slip for name, use in uses(problem) for slip in _misplaced(problem.files[name], use)),
    ]
    if slips:
        # A word that is missing is surer evidence than one that is unused.
        raise ParseError(*min(slips, key=lambda slip: (slip[1].startswith(_UNUSED), slip)))
    for part, why in _what_is_lacking(problem):
        raise ParseError(lines[part], why)
    if TERMINATE in problem.files:
        kept = vocabulary(problem, TERMINATE).given
        changing = [*vocabulary(problem, WORK_OUT, *problem.actions).given, *problem.selections]
        for name in kept:
            if TRY_AGAIN not in kept and name in changing and name not in problem.files:
                raise ParseError(
                    kept[name],
                    f"what TERMINATE gives stands for the rest of the search, but {name} changes "
                    "as the search goes. Keep it under another name, such as BEST.",
                )


def _what_is_lacking(problem: Problem) -> Iterator[tuple[str, str]]:
    """Each file or key word that lacks something which it needs, with the mend."""
    if not problem.file(GOAL) and EVERY_ACTION not in problem and REQUIREMENTS not in problem:
        yield GOAL, "the goal is empty, so nothing can meet it. Is an END misplaced?"
    if RATING in problem.files and RATING not in vocabulary(problem, RATING).given:
        yield RATING, "this file never gives a rating. End it with RATING IS = ..."
    if problem.cost and problem.cost not in vocabulary(problem, START).given:
        yield "CHEAPEST", f"START must begin the cost, as in {problem.cost} = 0."
    if "DIFFERENT" in problem and len(problem.selections) == 1:
        yield "DIFFERENT", "DIFFERENT needs two selections. For one, use SINGLE ACTIONS."
    if not problem.state and "BACKTRACK" in problem:
        yield "BACKTRACK", "BACKTRACK needs the items that define the state named."


def _unknown_names(problem: Problem, words: Vocabulary) -> list[tuple[int, str]]:
    ours = [*problem.files, *SYSTEM_WORDS, EVERY_ACTION, TRY_AGAIN]
    facts = [name for name in words.given if name not in ours and name != ACTION]
    if REQUIREMENTS in problem:
        ours, facts = [*ours, *ORDERS], [*facts, *ORDERS]
    slips = []
    for name, line in words.asked.items():
        is_an_order = REQUIREMENTS in problem and re.fullmatch(ORDER, name)
        if name not in words.given and name not in ours and not is_an_order:
            mend = _as_a_value(name, words) or meant(name, facts, ours)
            slips.append((line, f"nothing gives {name} a value.{mend}"))
    for name, line in words.given.items():
        if name not in (*words.initialised, *problem.selections, ACTION):
            mend = "Give it one in START."
            if problem.selections:
                mend = f"Give it one in START, as in CREATE = START. {name} = 0. END."
            elif START not in problem.files:
                mend = NO_START
            slips.append((line, f"{name} never gets a first value. {mend}"))
    wanted = dict.fromkeys([*(name for name in words.asked if name in words.given), *ours, RATING])
    spelling = Spelling(wanted)
    for name, line in words.given.items():
        if line and name not in wanted and (closest := spelling.slip_for(name)):
            slips.append((line, f"nothing uses {name}. Did you mean {closest}?"))
    return slips


def _as_a_value(word: str, words: Vocabulary) -> str:
    names = [name for name, values in words.values_given.items() if word in values]
    return f" It is a value, so write {names[0]} = {word}, with no IS." if names else ""


def _unknown_values(words: Vocabulary) -> list[tuple[int, str]]:
    slips: list[tuple[int, str]] = []
    anything = {value for values in words.values_given.values() for value in values}
    for name, asked in words.values_asked.items():
        if name not in words.given or (words.has_joins and name in words.computed):
            continue
        possible = anything if name in words.computed else words.values_given[name].keys()
        for value, line in asked.items():
            if isinstance(value, str) and value not in possible and len(slips) < _MOST_SLIPS:
                others = sorted(written(one) for one in possible if isinstance(one, str))
                mend = meant(value, others)
                if value in words.given and not slip_for(value, others):
                    mend = f" To compare with the fact {value}, put IS after {name}."
                elif " OR " in value:
                    mend = f" For either, write {value.replace(' OR ', ' & ')}."
                slips.append((line, f"{name} is never {value}.{mend}"))
    for name, given in words.values_given.items():
        asked = words.values_asked[name]
        tested = Spelling(value for value in asked if isinstance(value, str))
        is_numeric = name in words.computed or any(isinstance(v, Number) for v in [*given, *asked])
        for value, line in given.items():
            if not line or not isinstance(value, str) or value in asked:
                continue
            if value in words.given and is_numeric:
                copy = f"To copy the fact {value}, write {name} IS = {value}."
                slips.append((line, f"this makes {name} the word {value}. {copy}"))
            elif closest := tested.slip_for(value):
                slips.append((line, f"nothing tests for {value}. Did you mean {closest}?"))
    return slips


def _tests_before_facts(problem: Problem) -> list[tuple[int, str]]:
    """START begins with no facts, so it cannot test one that it has not yet given."""
    known = set[str]()
    for statement in problem.file(START):
        if any(item.name in (*problem.files, "EACH") for item in statement.items):
            break
        for item in statement.items[:-1]:
            if item.name not in known and can_be_obeyed(item):
                return [(statement.line, f"{item.text} {_ONLY_THE_LAST}")]
        known.add(statement.items[-1].name)
    return []


def _misplaced(file: File, use: str) -> list[tuple[int, str]]:
    slips = []
    for statement in file:
        last = statement.items[-1]
        is_a_test = not can_be_obeyed(last) or last.relation[:1] in ("<", ">")
        if use == "command" and is_a_test:
            why = (
                f"{last.text} is a test, but the last item of a statement is obeyed. Follow it "
                "with a semicolon and what to do. (Or is an END missing before this line?)"
            )
            slips.append((statement.line, why))
        if use == "command" and statement.items[0].text == last.text == TERMINATE:
            slips.append((statement.line, "TERMINATE begins a file. Is an END missing before it?"))
        if use == "condition" and (last.name in COMMANDS or last.relation == "BECOMES"):
            slips.append((statement.line, f"{last.text} is a command, and this is a condition."))
        for item in statement.items:
            if use == "command" and item is not last and changes_itself(item):
                slips.append((statement.line, f"{item.text} {_ONLY_THE_LAST}"))
            if item.name in _NOT_IN_A_PROBLEM:
                slips.append((statement.line, f"{item.name} cannot be used in a problem's files."))
    return slips
