"""A hand-in as the statements that grading runs, with the course's checks in place of its own."""

import ast
import re
import warnings
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from IPython.core.inputtransformer2 import TransformerManager

from coursekit.checks.masters import first_line_of
from coursekit.classroom.handins import HandIn

INSIDE = '__import__("sys").modules["coursekit.classroom.in_kernel"]'
# What follows nbgrader's checks, and what loads the course in JupyterLite.
_ELSEWHERE = "display(verdict)", "assert verdict, verdict.status", "await load_the_course("


class CellStatement(NamedTuple):
    cell: int  # counted from 1
    place: int  # in its cell
    code: str
    checks: tuple[str, ...] = ()  # the exercises that it checks
    is_added: bool = False  # by grading, for an exercise that has no check
    ends_a_cell: bool = False  # so that its value becomes `_`


def plan(hand_in: HandIn, answers: Mapping[str, str]) -> list[CellStatement]:
    """An exercise with no check gets one after its answer's cell, or else at the end."""
    statements = []
    for cell, source in enumerate(hand_in.code, 1):
        pieces = [code for code in split(source) if not code.strip("#\n").startswith(_ELSEWHERE)]
        for place, code in enumerate(pieces, 1):
            code, checks = _with_our_checks(code, answers)
            is_last = place == len(pieces)
            statements.append(CellStatement(cell, place, code, checks, ends_a_cell=is_last))
    checked = {name for statement in statements for name in statement.checks}
    for name in (name for name in answers if name not in checked):
        cell = hand_in.places.get(name, len(hand_in.code)) + 1
        statements.append(our_check(name, cell, len(statements) + 1))
    return sorted(statements)


def our_check(name: str, cell: int, place: int) -> CellStatement:
    return CellStatement(cell, place, f"{INSIDE}.check_by_name({name!r})", (name,), is_added=True)


def _with_our_checks(code: str, answers: Mapping[str, str]) -> tuple[str, tuple[str, ...]]:
    """Grading's check is called whatever the notebook has done with the name `check`."""
    tree = _tree(code) if "check" in code else None
    names = []
    for call in _calls(tree) if tree else ():
        function = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
        name = getattr(call.args[0], "value", None) if call.args else None
        if function == "check" and isinstance(name, str) and name in answers:
            call.func = ast.parse(f"{INSIDE}.check", mode="eval").body
            names.append(name)
    return ast.unparse(tree) if tree and names else code, tuple(names)


def _calls(tree: ast.AST) -> Iterator[ast.Call]:
    """Those that are made on the spot, and not by a function later."""
    nodes = [tree]
    for node in nodes:
        if isinstance(node, ast.Call):
            yield node
        if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda):
            nodes += ast.iter_child_nodes(node)


def _tree(code: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(code)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def split(source: str) -> list[str]:
    """A cell's top-level statements. Comments stand in for the lines above, to keep the numbers."""
    if (whole := _parsed(source)) is not None:
        return whole
    pieces, line = [], 0
    for piece in re.split(r"(?m)^(?=(?:def|class|import|from) )", source):
        padded = "#\n" * line + piece
        pieces += [padded] if (parsed := _parsed(padded)) is None else parsed
        line += piece.count("\n")
    return pieces


def _parsed(source: str) -> list[str] | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            code = TransformerManager().transform_cell(source)
            body = ast.parse(code).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    lines, starts, end = re.split(r"\r\n?|\n", code), [], 0
    for node in body:
        if (first := first_line_of(node)) > end:
            starts.append(first - 1)
        end = node.end_lineno or first
    ends = [*starts[1:], len(lines)]
    return ["#\n" * min(a, 1_000) + "\n".join(lines[a:b]) for a, b in zip(starts, ends)]
