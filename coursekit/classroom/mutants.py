"""Make small changes to a solution, to find the wrong answers that its check would let through."""

import ast
import re
from collections.abc import Iterator
from copy import deepcopy
from random import Random
from typing import Any

from coursekit.checks.attempt import Attempt, plain
from coursekit.checks.cases import arguments_of, cases_of, outcome_of
from coursekit.checks.comparison import not_data, same
from coursekit.checks.model import Exercise
from coursekit.checks.rules import Rule
from coursekit.guard import guarded
from coursekit.words import quote

_MORE_DRAWS = 6  # times as many hidden cases, to see whether a change that passes is harmless

_OTHER_OPERATOR: dict[type, Any] = {
    **{ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt},
    **{ast.Eq: ast.GtE, ast.NotEq: ast.Lt, ast.In: ast.NotIn, ast.NotIn: ast.In},
    **{ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Add, ast.Div: ast.FloorDiv},
    **{ast.FloorDiv: ast.Div, ast.Mod: ast.FloorDiv, ast.And: ast.Or, ast.Or: ast.And},
}
_OTHER_NAME = {"min": "max", "max": "min", "any": "all", "all": "any", "sorted": "list"}
_OTHER_TEXT = {"<": "<=", "<=": "<", ">": ">=", ">=": ">", "+": "-", "-": "+"}


def holes_in(exercise: Exercise) -> Iterator[str]:
    """Each change to the solution that alters what it does, and that grading would still pass."""
    master, name = exercise.master, exercise.name
    solution = master.answer(name, master.solution(name))
    usual, again = _tried(exercise, solution, 1)[1], _tried(exercise, solution, 1)[1]
    is_ruled = isinstance(exercise.accept, Rule)  # which accepts nothing but what is right
    seconds = max(0.2, min(3, 3 * usual.seconds))
    for change, code in mutants(master.solution(name)):
        made = guarded(lambda code=code: master.answer(name, code), 1)  # type: ignore[misc]
        if change in exercise.harmless or made.mistake:
            continue
        has_passed, attempt = _tried(exercise, made.value, 1, seconds)
        if has_passed:
            difference = (
                _in_value(solution, made.value)
                or ("" if is_ruled else _on_the_same_cases(usual, again, attempt))
                or _on_more_draws(exercise, made.value)
                or _on_varied_cases(exercise, solution, made.value)
            )
            if difference:
                yield f"{change!r} still passes. {difference}"


def _tried(
    exercise: Exercise, answer: object, further: int, seconds: float = 3
) -> tuple[bool, Attempt]:
    attempt = exercise.attempt(answer, further)
    attempt.seconds_a_case = seconds
    return bool(exercise.verdict_on(attempt, diagnoses=False)), attempt


def _differ(one: object, other: object) -> bool:
    """Whether both are data, and differ by more than their order."""
    return not not_data([one, other]) and not same(one, other, any_order=True)


def _in_value(solution: object, answer: object) -> str:
    """Report any change to a value or a program's text, as it cannot be called."""
    return "It is another answer." if _differ(plain(solution), plain(answer)) else ""


def _on_the_same_cases(usual: Attempt, again: Attempt, changed: Attempt) -> str:
    """Report a result that differs from the solution's, since the check may accept too many."""
    for (case, right), (_, twice), (its_case, got) in zip(
        usual.results, again.results, changed.results
    ):
        if case != its_case or not callable(usual.answer):
            break
        if not _differ(right, twice) and _differ(right, got):
            return f"{case}, it gives {quote(got)}, and the solution gives {quote(right)}."
    return ""


def _on_more_draws(exercise: Exercise, answer: object) -> str:
    verdict = exercise.verdict_on(exercise.attempt(answer, _MORE_DRAWS), diagnoses=False)
    return "" if verdict or verdict.mistake == "too slow" else verdict.message


def _on_varied_cases(exercise: Exercise, solution: object, answer: object) -> str:
    if exercise.judge or exercise.accept or exercise.call or not exercise.parameters:
        return ""
    rng, attempt, other = Random(0), exercise.attempt(solution, 1), exercise.attempt(answer)
    columns = list(zip(*(arguments_of(exercise, c).values() for c in cases_of(exercise, attempt))))
    varied = [tuple(_varied(list(column), rng) for column in columns) for _ in range(150)]
    attempt.seconds_a_case = other.seconds_a_case = 0.5
    for arguments in sorted(varied, key=lambda arguments: len(repr(arguments))):
        case = arguments if len(arguments) > 1 else arguments[0]
        if (right := outcome_of(exercise, attempt, case)).was_stopped:
            break
        if not right.failure:
            got = outcome_of(exercise, other, case)
            if got.failure or not same(got.value, right.value, exercise.any_order):
                did = got.failure.mistake if got.failure else quote(got.value)
                said = f"{attempt.given(*arguments)}, it gives {did}"
                return f"{said}, and the solution gives {quote(right.value)}."
    return ""


def _varied(values: list[Any], rng: Random) -> Any:
    """A value like these: a number in their range, or a sequence of their items."""
    value = rng.choice(values)
    if all(type(one) is int for one in values):
        return rng.choice([value, rng.randint(min(values), max(values))])
    if not value or type(value) not in (list, tuple, str) or rng.random() < 0.3:
        return value
    alike = [one for one in values if type(one) is type(value)]
    if isinstance(value, str):
        return "".join(rng.sample(value, len(value)))
    if isinstance(value, tuple) and len(set(map(len, alike))) == 1:
        return tuple(_varied(list(column), rng) for column in zip(*alike))
    items = [item for one in alike for item in one]
    return type(value)(rng.choice(items) for _ in value)


def mutants(code: str) -> list[tuple[str, str]]:
    """Each small change to some code: its description, and the changed code.

    >>> [change for change, _ in mutants("x = a < 2")]
    ['a < 2 -> a <= 2', 'a < 2 -> a < 3', 'a < 2 -> a < 1']
    """
    tree, found = ast.parse(code), {}
    for parent in ast.walk(tree):
        for node in ast.iter_child_nodes(parent):
            for new, change in _changes(node, parent):
                found[ast.unparse(_replaced(tree, node, new))] = change
    return [(change, changed) for changed, change in found.items()]


def _replaced(tree: ast.AST, old: ast.AST, new: ast.AST) -> ast.AST:
    """Copy a tree with one node replaced, by telling `deepcopy` that `new` is the copy of `old`."""
    return deepcopy(tree, {id(old): new})


def _changes(node: ast.AST, parent: ast.AST) -> Iterator[tuple[ast.AST, str]]:
    """Each node that could stand in this one's place, with a description of the change."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str) and "\n" in node.value:
        for text, change in _text_changes(node.value):  # a program in another language
            yield ast.Constant(text), change
    for new in _other_nodes(node):
        shown = node, new
        if isinstance(node, ast.Constant | ast.Name) and isinstance(parent, ast.expr):
            shown = parent, _replaced(parent, node, new)  # a bare number or name says little
        yield new, " -> ".join(ast.unparse(one).partition("\n")[0] for one in shown)


def _other_nodes(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):
            yield from (ast.Constant(value + step) for step in (1, -1))
        case ast.Name(name, ast.Load()) if name in _OTHER_NAME:
            yield ast.Name(_OTHER_NAME[name], ast.Load())
        case ast.Compare(left, operators, others):
            for n, operator in enumerate(operators):
                if other := _OTHER_OPERATOR.get(type(operator)):
                    yield ast.Compare(left, [*operators[:n], other(), *operators[n + 1 :]], others)
        case ast.BinOp(left, operator, right) if type(operator) in _OTHER_OPERATOR:
            yield ast.BinOp(left, _OTHER_OPERATOR[type(operator)](), right)
        case ast.BoolOp(operator, values):
            yield ast.BoolOp(_OTHER_OPERATOR[type(operator)](), values)
            yield from values
        case ast.UnaryOp(_, operand):
            yield operand
        case ast.Call(ast.Name("abs"), [argument]):
            yield argument
            yield ast.Call(ast.Name("min", ast.Load()), [node, ast.Constant(2)], [])
        case ast.List(items, ast.Load()) if len(items) > 2:
            yield from (ast.List(items[:n] + items[n + 1 :], ast.Load()) for n in range(len(items)))
        case ast.comprehension(target, source, tests) if tests:
            yield ast.comprehension(target, source, [], 0)
        case ast.Return(ast.Name() | ast.ListComp() as value):
            yield ast.Return(ast.BinOp(value, ast.Mult(), ast.Constant(2)))
        case ast.Expr(ast.Call()) | ast.AugAssign() | ast.If() | ast.Break() | ast.Continue():
            yield ast.Pass()


def _text_changes(text: str) -> Iterator[tuple[str, str]]:
    lines = text.split("\n")
    for n, line in enumerate(lines):
        others = [""] if line.strip() else []
        for found in re.finditer(r"\b[0-9]+\b|[<>]=?|[-+]", line):
            new = _OTHER_TEXT.get(found[0]) or str(int(found[0]) + 1)
            others.append(line[: found.start()] + new + line[found.end() :])
        for other in others:
            change = f"{line.strip()} -> {other.strip() or 'nothing'}"
            yield "\n".join([*lines[:n], other, *lines[n + 1 :]]), change
