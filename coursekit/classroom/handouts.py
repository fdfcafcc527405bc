"""A course's checks as learners may have them: with no solution, wrong answer or hidden case."""

import ast
import re
from collections.abc import Iterable
from pathlib import Path

from coursekit.checks import comparison, find
from coursekit.checks.masters import names_given_by, names_in
from coursekit.errors import CourseError

_PRIVATE = ("hidden", "wrong", "right", "harmless", "starter")


def public_checks(course: Path, notebooks: Iterable[str]) -> dict[str, str]:
    """Each file of `checks/` that learners need, given the code of their notebooks.

    Only what the exercises and that code can reach is kept, and no comment is.
    """
    files = sorted((course / "checks").glob("*.py"))
    trees = {file.stem: _without_secrets(ast.parse(file.read_bytes())) for file in files}
    code, kept = "\n".join(notebooks), dict[str, str]()
    while True:
        users = "\n".join([code, *kept.values()])
        texts = {
            stem: _reachable(tree, _imported(stem, tree, users)) for stem, tree in trees.items()
        }
        if texts == kept:
            return {f"{stem}.py": text for stem, text in texts.items() if text}
        kept = texts


def _declaration(statement: ast.stmt) -> ast.Call | None:
    calls = (
        [statement.value]
        if isinstance(statement, ast.Expr)
        else getattr(statement, "decorator_list", [])
    )
    return next(
        (c for c in calls if isinstance(c, ast.Call) and ast.unparse(c.func) == "exercise"), None
    )


def _without_secrets(tree: ast.Module) -> ast.Module:
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "further":
            node.args, node.keywords = [], []
    for call in filter(None, map(_declaration, tree.body)):
        exercise = find(ast.literal_eval(call.args[0]))
        given: dict[str, object] = {"starter": exercise.starter_code}
        if not exercise.judge:
            given["recorded"] = comparison.record(exercise)
        call.keywords = [keyword for keyword in call.keywords if keyword.arg not in _PRIVATE]
        for field, value in given.items():
            call.keywords.append(ast.keyword(field, _literal(value, exercise.name)))
    return tree


def _literal(value: object, name: str) -> ast.expr:
    if isinstance(value, dict):
        keys, values = (
            [_literal(part, name) for part in parts] for parts in (value, value.values())
        )
        return ast.Dict(list(keys), values)
    if isinstance(value, list | tuple | set | frozenset):
        items = [_literal(item, name) for item in value]
        return (
            ast.Tuple(items, ast.Load())
            if isinstance(value, tuple)
            else ast.List(items, ast.Load())
        )
    if value is None or isinstance(value, str | bytes | int | float):
        return ast.Constant(value)
    raise CourseError(
        f"The solution of {name} gives a {type(value).__name__}. Without a judge, results must be "
        "made of numbers, strings, lists, tuples, sets and dictionaries."
    )


def _imported(stem: str, tree: ast.Module, users: str) -> set[str]:
    """The names that other code takes from this file."""
    lists = re.findall(rf"from (?:coursekit\.checks)?\.{stem} import (\([^)]*\)|.*)", users)
    names = set(re.findall(r"\w+|\*", " ".join(lists))) | set(
        re.findall(rf"\b{stem}\.(\w+)", users)
    )
    if "*" in names or re.search(rf"import .*\b{stem} as ", users):
        return {name for statement in tree.body for name in names_given_by(statement)}
    is_imported_whole = re.search(rf"from (coursekit\.checks|\.) import .*\b{stem}\b", users)
    return names | {"__doc__"} if is_imported_whole else names


def _reachable(tree: ast.Module, names: set[str]) -> str:
    def is_needed(statement: ast.stmt) -> bool:
        given = names_given_by(statement)
        if not given and not isinstance(statement, ast.Assert):  # it changes what another gave
            parts = (n for n in ast.walk(statement) if isinstance(n, ast.Attribute | ast.Subscript))
            given = {part.value.id for part in parts if isinstance(part.value, ast.Name)}
        return bool(_declaration(statement) or "*" in given or given & names)

    chosen: list[ast.stmt] = []
    while (more := list(filter(is_needed, tree.body))) != chosen:
        chosen = more
        names = names.union(*map(names_in, chosen))
    if not chosen and not names:
        return ""
    return ast.unparse(ast.fix_missing_locations(ast.Module(chosen, []))) + "\n"
