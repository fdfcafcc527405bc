"""Slips in Python itself, which may turn up in any exercise. Only a wrong answer is searched."""

import ast
import inspect
import linecache
import re
import traceback
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from types import CodeType
from typing import Any

from coursekit.checks.comparison import is_a_table
from coursekit.checks.masters import first_line_of
from coursekit.guard import is_learners
from coursekit.words import quote

Slip = tuple[str, str]  # its name, and what to say

_IN_PLACE = {"append", "extend", "insert", "sort", "reverse", "add", "update", "remove", "discard"}
_IN_PLACE |= {"appendleft", "clear"}
_ANEW = {"append": "{} + [{}]", "extend": "{} + {}", "add": "{} | {{{}}}", "reverse": "{}[::-1]"}
_ANEW["sort"] = "sorted({}, {})"
_A_METHOD = re.compile(r"'(builtin_function_or_method|method)'|method.* is not iterable")
_STR_AND_NUMBER = re.compile(
    r"'str'.*'(int|float)'|'(int|float)'.*'str'|concatenate str \(not \"(int|float)|"
    r"multiply sequence|not str$|'str' object cannot be interpreted|string formatting|"
    r"bad operand type .*'str'|type str doesn't define"
)


@dataclass
class Evidence:
    nodes: list[ast.AST]  # of the answer, and of the learner's functions that were running
    result: Any
    error: BaseException | None
    said: str  # by the error
    line: str  # the last of the learner's, if there was an error
    names: dict[str, Any]  # the variables that it could see


def slip_in(answer: object, result: Any, error: BaseException | None) -> Slip | None:
    frames = list(traceback.walk_tb(error.__traceback__)) if error else []
    own = [(frame, number) for frame, number in frames if is_learners(frame)]
    codes = [frame.f_code for frame, _ in own]
    if callable(answer) and inspect.isfunction(answer := inspect.unwrap(answer)):
        codes.append(answer.__code__)
    line, names = "", dict(getattr(answer, "__globals__", {}))
    for frame, number in own:
        line = linecache.getline(frame.f_code.co_filename, number)
        names |= frame.f_locals
    nodes = [node for code in codes for node in _nodes_of(code)]
    evidence = Evidence(nodes, result, error, str(error or ""), line, names)
    tests = (
        _changes_while_looping,
        _moves_of_two_arguments,
        _list_for_a_tuple,
        _uses_what_append_returns,
        _method_without_brackets,
        _loops_over_a_table,
        _digits_for_a_number,
        _or_a_constant,
        _returns_in_a_loop,
    )
    return next(filter(None, (test(evidence) for test in tests)), None)


def _nodes_of(code: CodeType) -> Iterable[ast.AST]:
    """Every node of a function's syntax tree, if Python still has its text."""
    with suppress(SyntaxError, ValueError):
        for node in ast.walk(ast.parse("".join(linecache.getlines(code.co_filename)))):
            is_a_function = isinstance(node, ast.FunctionDef | ast.Lambda)
            if is_a_function and first_line_of(node) == code.co_firstlineno:
                return ast.walk(node)
    return []


def _changes_while_looping(evidence: Evidence) -> Slip | None:
    kind = re.match(r"(?i)(set|dictionary|deque) .*during iteration", evidence.said)
    return kind and (
        "changes what it loops over",
        f"A {kind[1].lower()} may not be changed inside a loop over it. Loop over a copy, as in "
        "for x in list(xs), or collect the new items apart.",
    )


def _moves_of_two_arguments(evidence: Evidence) -> Slip | None:
    missing = re.search(r"(\S+)\(\) missing \d+ required positional", evidence.said)
    if not missing or not evidence.error:
        return None
    *_, (caller, _) = traceback.walk_tb(evidence.error.__traceback__)
    name = missing[1].rpartition(".")[2]
    owner = caller.f_locals.get("self")
    given = caller.f_locals.get("moves"), *(getattr(owner, n, None) for n in ("moves", "_moves"))
    if name not in (getattr(moves, "__name__", "") for moves in given):
        return None
    return "moves takes one state", (
        f"A search calls its move function with one state, and {name} needs more. Pass a "
        f"function that supplies the rest, as in lambda state: {name}(state, ...)."
    )


def _list_for_a_tuple(evidence: Evidence) -> Slip | None:
    if "unhashable type: 'list'" not in evidence.said:
        return None
    return "list for tuple", (
        "A list cannot be in a set, or be a dictionary's key. Wherever that value is made, which "
        "may be in an earlier answer, make a tuple: (x, y), and not [x, y]."
    )


def _uses_what_append_returns(evidence: Evidence) -> Slip | None:
    if "None" not in (evidence.said or quote(evidence.result)):
        return None
    for node in evidence.nodes:
        used = node.args if isinstance(node, ast.Call) else []
        if isinstance(node, ast.Assign | ast.AugAssign | ast.Return | ast.Attribute):
            used = [node.value] if node.value else []
        elif isinstance(node, ast.For):
            used = [node.iter]
        for call in (one for one in used if isinstance(one, ast.Call)):
            method = call.func.attr if isinstance(call.func, ast.Attribute) else ""
            owner = ast.unparse(call.func).rpartition(".")[0]
            if method in _IN_PLACE and not inspect.ismodule(evidence.names.get(owner)):
                why = f"{method} changes what it is called on, and returns None."
                if method in _ANEW:
                    given = ", ".join(map(ast.unparse, [*call.args, *call.keywords]))
                    anew = _ANEW[method].format(owner, given).replace(", )", ")")
                    why += f" For a new one, write {anew}."
                if owner.isidentifier() or method not in _ANEW:
                    why += f" To change {owner} itself, give that call a line of its own."
                return f"uses what {method} returns", why
    return None


def _method_without_brackets(evidence: Evidence) -> Slip | None:
    called = {id(node.func) for node in evidence.nodes if isinstance(node, ast.Call)}
    bare = [n for n in evidence.nodes if isinstance(n, ast.Attribute) and id(n) not in called]
    alone = [n.value for n in evidence.nodes if isinstance(n, ast.Expr) and n.value in bare]
    is_met = re.search("<(built-in|bound) method", quote(evidence.result))
    if not (alone or is_met or _A_METHOD.search(evidence.said)):
        return None
    methods = {name for kind in (str, list, dict, set) for name in dir(kind)} | {"popleft"}
    example = ast.unparse(next(iter(alone or [n for n in bare if n.attr in methods]), ast.Pass()))
    mend = (
        "" if example == "pass" else f" Write {example}(...), and not {example} or {example}[...]."
    )
    return "method without brackets", f"A method runs only with round brackets after it.{mend}"


def _loops_over_a_table(evidence: Evidence) -> Slip | None:
    tables = [one for one in evidence.names.values() if is_a_table(one)]
    headings = {heading for table in tables for heading in table if "str" in evidence.said}
    for node in evidence.nodes:
        if isinstance(node, ast.For | ast.comprehension):
            item, table = ast.unparse(node.target), ast.unparse(node.iter)
            value = evidence.names.get(item)
            is_a_heading = isinstance(value, str) and value in headings and table.endswith(")")
            is_used = re.search(rf"\b{re.escape(item)}\b", evidence.line)
            if is_used and (is_a_heading or is_a_table(evidence.names.get(table))):
                return "loops over a table", (
                    f"A loop over a table gives {item} the names of the columns, and not the rows. "
                    f"Loop over one column, or over {table}.itertuples()."
                )
    return None


def _digits_for_a_number(evidence: Evidence) -> Slip | None:
    if not isinstance(evidence.error, TypeError) or not _STR_AND_NUMBER.search(evidence.said):
        return None
    for name in re.findall(r"[^\W\d]\w*", evidence.line):
        value = evidence.names.get(name)
        items = list(value)[:100] if isinstance(value, list | tuple | str) else []
        for one in (value, *items):
            if isinstance(one, str) and re.fullmatch(r"\s*-?\d+(\.\d+)?\s*", one):
                kind = "float" if "." in one else "int"
                return "string for number", (
                    f"{quote(one)} is a string, though it looks like a number. "
                    f"{kind}({quote(one)}) makes the number."
                )
    return None


def _or_a_constant(evidence: Evidence) -> Slip | None:
    for node in evidence.nodes:
        match node:
            case ast.BoolOp(_, [ast.Compare(left, [ast.Eq() | ast.NotEq() as op], [first]), *rest]):
                if all(isinstance(one, ast.Constant) for one in [first, *rest]):
                    values = ", ".join(map(ast.unparse, [first, *rest]))
                    test = "in" if isinstance(op, ast.Eq) else "not in"
                    return "compares only the first", (
                        f"In {ast.unparse(node)}, only {ast.unparse(first)} is compared with "
                        f"{ast.unparse(left)}. Write {ast.unparse(left)} {test} ({values})."
                    )
    return None


def _returns_in_a_loop(evidence: Evidence) -> Slip | None:
    def always_returns(body: list[ast.stmt]) -> bool:
        last = body[-1] if body else None
        if isinstance(last, ast.If):
            return always_returns(last.body) and always_returns(last.orelse)
        return isinstance(last, ast.Return)

    for loop in evidence.nodes if not evidence.error else ():
        if not isinstance(loop, ast.For | ast.While) or not always_returns(loop.body):
            continue
        if not any(isinstance(node, ast.Continue) for node in ast.walk(loop)):
            return "returns inside the loop", (
                f"The return in line {loop.body[-1].end_lineno} is inside the loop, so the loop "
                "ends in its first iteration. Should it be indented less?"
            )
    return None
