"""Find the slips in a problem. All its words are in its own text, so a stray one stands out."""

import re
from collections.abc import Mapping

from coursekit.codil.formats import Vocabulary, slip_for
from coursekit.codil.language import COMMANDS, SYSTEM_WORDS, File, Slip, is_number, meant, written
from coursekit.tantalize.clues import ORDER, ORDERS
from coursekit.tantalize.problem import (
    ACTION,
    EVERY_ACTION,
    GOAL,
    ILLEGAL,
    RATING,
    REQUIREMENTS,
    START,
    TERMINATE,
    TRY_AGAIN,
    WORK_OUT,
    Problem,
)

_CONDITIONS = (ILLEGAL, GOAL, REQUIREMENTS)
_SPARE = ("nothing uses", "nothing tests")
_ONLY_THE_LAST = "is not last, so it is only a test. To have it obeyed, end it with a full stop."
_NOT_IN_A_PROBLEM = ("REMEMBER", "MEMORY", "$CHANGED", "$FORGET", "$MEMORY", "$FACTS")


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


def proofread(problem: Problem, lines: Mapping[str, int]) -> None:
    """Raise at the first slip. `lines` says where each answer began."""
    words = vocabulary(problem)
    for name, values in {**problem.selections, ACTION: (START, *problem.actions)}.items():
        words.given.setdefault(name, 0)
        words.values_given[name] |= dict.fromkeys(values, 0)
    for name in problem.state:
        words.asked.setdefault(name, lines["STATE"])
    slips = [
        *_unknown_names(problem, words),
        *_unknown_values(words),
        *_tests_in_the_dark(problem),
        *(slip for name, use in uses(problem) for slip in _misplaced(problem.files[name], use)),
    ]
    if slips:
        # A word that is missing is surer evidence than one that is spare.
        raise Slip(*min(slips, key=lambda slip: (slip[1].startswith(_SPARE), slip)))
    if not problem.file(GOAL) and EVERY_ACTION not in problem and REQUIREMENTS not in problem:
        raise Slip(lines[GOAL], "the goal is empty, so nothing can meet it. Is an END misplaced?")
    if RATING in problem.files and RATING not in vocabulary(problem, RATING).given:
        raise Slip(lines[RATING], "this file never gives a rating. End it with RATING IS = ...")
    if not problem.state and "BACKTRACK" in problem:
        raise Slip(lines["BACKTRACK"], "BACKTRACK needs the items that define the state named.")
    if TERMINATE in problem.files:
        kept = vocabulary(problem, TERMINATE).given
        changing = [*vocabulary(problem, WORK_OUT, *problem.actions).given, *problem.selections]
        for name in kept if TRY_AGAIN not in kept else ():
            if name in changing and name not in problem.files:
                raise Slip(
                    kept[name],
                    f"what TERMINATE gives stands for the rest of the search, but {name} changes "
                    "as the search goes. Keep it under another name, such as BEST.",
                )


def _unknown_names(problem: Problem, words: Vocabulary) -> list[tuple[int, str]]:
    ours = [*problem.files, *SYSTEM_WORDS, EVERY_ACTION, TRY_AGAIN]
    ours += ORDERS if REQUIREMENTS in problem else []
    known = [*words.given, *ours]
    facts = [name for name in words.given if name not in ours and name != ACTION]
    facts += ORDERS if REQUIREMENTS in problem else []
    slips = [
        (
            line,
            f"nothing gives {name} a value.{_as_a_value(name, words) or meant(name, facts, ours)}",
        )
        for name, line in words.asked.items()
        if name not in known and not (REQUIREMENTS in problem and re.fullmatch(ORDER, name))
    ]
    for name, line in words.given.items():
        if name not in (*words.founded, *problem.selections, ACTION):
            start = f"START, as in CREATE = START. {name} = 0. END" if problem.selections else START
            slips.append((line, f"{name} never gets a first value. Give it one in {start}."))
    wanted = [*(name for name in words.asked if name in words.given), *ours, RATING]
    for name, line in words.given.items():
        if line and name not in wanted and (closest := slip_for(name, wanted)):
            slips.append((line, f"nothing uses {name}. Did you mean {closest}?"))
    return slips


def _as_a_value(word: str, words: Vocabulary) -> str:
    names = [name for name, values in words.values_given.items() if word in values]
    return f" It is a value, so write {names[0]} = {word}, with no IS." if names else ""


def _unknown_values(words: Vocabulary) -> list[tuple[int, str]]:
    slips = []
    anything = {value for values in words.values_given.values() for value in values}
    for name, asked in words.values_asked.items():
        possible = anything if name in words.computed else words.values_given[name].keys()
        for value, line in asked.items() if name in words.given else ():
            if isinstance(value, str) and value not in possible:
                others = sorted(written(one) for one in possible if isinstance(one, str))
                mend = meant(value, others)
                if value in words.given and not slip_for(value, others):
                    mend = f" To compare with the fact {value}, put IS after {name}."
                elif " OR " in value:
                    mend = f" For either, write {value.replace(' OR ', ' & ')}."
                slips.append((line, f"{name} is never {value}.{mend}"))
    for name, given in words.values_given.items():
        asked = words.values_asked[name]
        tested = [value for value in asked if isinstance(value, str)]
        is_numeric = name in words.computed or any(map(is_number, [*given, *asked]))
        for value, line in given.items():
            if not line or not isinstance(value, str) or value in asked:
                continue
            if value in words.given and is_numeric:
                copy = f"To copy the fact {value}, write {name} IS = {value}."
                slips.append((line, f"this makes {name} the word {value}. {copy}"))
            elif closest := slip_for(value, tested):
                slips.append((line, f"nothing tests for {value}. Did you mean {closest}?"))
    return slips


def _tests_in_the_dark(problem: Problem) -> list[tuple[int, str]]:
    """START begins with no facts, so it cannot test one that it has not yet given."""
    known = set[str]()
    for statement in problem.file(START):
        if any(item.name in (*problem.files, "EACH") for item in statement.items):
            break
        for item in statement.items[:-1]:
            if item.name not in known and item.can_be_obeyed:
                return [(statement.line, f"{item.text} {_ONLY_THE_LAST}")]
        known.add(statement.items[-1].name)
    return []


def _misplaced(file: File, use: str) -> list[tuple[int, str]]:
    slips = []
    for statement in file:
        last = statement.items[-1]
        is_a_test = not last.can_be_obeyed or last.relation[:1] in ("<", ">")
        if use == "command" and is_a_test:
            why = (
                f"{last.text} is a test, but the last item of a statement is obeyed. Follow it "
                "with a semicolon and what to do. (Or is an END missing before this line?)"
            )
            slips.append((statement.line, why))
        if use == "condition" and (last.name in COMMANDS or last.relation == "BECOMES"):
            slips.append((statement.line, f"{last.text} is a command, and this is a condition."))
        for item in statement.items:
            if use == "command" and item is not last and item.changes_itself:
                slips.append((statement.line, f"{item.text} {_ONLY_THE_LAST}"))
            if item.name in _NOT_IN_A_PROBLEM:
                slips.append((statement.line, f"{item.name} cannot be used in a problem's files."))
    return slips
