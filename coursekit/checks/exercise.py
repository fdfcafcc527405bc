"""An exercise: its starter, its hints, and the judge that tries an answer."""

import ast
import dis
import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from textwrap import dedent
from types import CodeType
from typing import Any

from coursekit.checks.attempt import Attempt, Wrong
from coursekit.checks.verdict import Verdict
from coursekit.words import quote

Judge = Callable[[Attempt], str]  # raises Wrong, or returns a word of praise


@dataclass(frozen=True)
class Exercise:
    name: str
    answer: str  # the one name that the starter defines
    starter: str
    hints: Sequence[str]
    judge: Judge
    banned: tuple[str, ...]

    def check(self, answer: object, further: bool = False) -> Verdict:
        untouched = self._starter_code()
        if (
            answer is ...
            or answer is None
            or _is_unchanged(answer, untouched)
            or self._is_starter_value(answer)
        ):
            message = f"Write your answer in {self.answer}, run its cell, and then run this one."
            return Verdict(self.name, "not attempted", message)
        parameters = untouched.co_varnames[: untouched.co_argcount] if untouched else ()
        attempt = Attempt(self.answer, parameters, answer, self.banned, further)
        try:
            if untouched:
                self._require_function(answer, parameters)
            return Verdict(self.name, "right", self.judge(attempt))
        except Wrong as wrong:
            evidence = wrong.mistake, wrong.picture, f"{attempt.details}\n{attempt.case}".strip()
            return Verdict(self.name, "wrong", wrong.message, *evidence, bool(self.hints))

    def _starter_code(self) -> CodeType | None:
        """The starter's function, if the answer is to be a function."""
        constants = compile(self.starter, "<starter>", "exec").co_consts
        codes = (c for c in constants if isinstance(c, CodeType) and c.co_name == self.answer)
        return next(codes, None)

    def _is_starter_value(self, answer: object) -> bool:
        """Whether the answer is still the program or the grammar that the starter gave."""
        last = ast.parse(self.starter).body[-1]
        given = ast.literal_eval(last.value) if isinstance(last, ast.Assign) else ...
        if isinstance(answer, str) and isinstance(given, str):
            return answer.split() == given.split()
        return isinstance(answer, dict) and repr(answer) == repr(given)

    def _require_function(self, answer: Any, parameters: tuple[str, ...]) -> None:
        if not callable(answer):
            raise Wrong(
                f"check needs the function itself, and was given {quote(answer)}. "
                f"Write {self.answer} with no brackets after it.",
                "not a function",
            )
        if inspect.isfunction(answer):
            try:
                inspect.signature(answer, follow_wrapped=False).bind(*parameters)
            except TypeError:
                raise Wrong(
                    f"The check calls {self.answer}({', '.join(parameters)}), which does not fit "
                    "your function's parameters. Keep the starter's first line.",
                    "other parameters",
                ) from None


def exercise(
    name: str, answer: str, starter: str, hints: Sequence[str], replaces: Sequence[str] = ()
) -> Callable[[Judge], Exercise]:
    """Make a judge into an exercise. An answer may not call the functions that it `replaces`."""
    banned = tuple(f"coursekit.{function}" for function in replaces)
    return lambda judge: Exercise(name, answer, dedent(starter).strip(), hints, judge, banned)


def _is_unchanged(answer: object, starter: CodeType | None) -> bool:
    code = getattr(answer, "__code__", None)
    return bool(starter and isinstance(code, CodeType) and _actions(code) == _actions(starter))


def _actions(code: CodeType) -> list[object]:
    """What code does, without its comments, docstring, name or place in a file."""
    actions: list[object] = []
    for op in dis.get_instructions(code):
        if op.opname != "NOP":
            operand = None if op.opcode in dis.hasjrel else op.argval
            actions += [op.opname, _actions(operand) if isinstance(operand, CodeType) else operand]
    return actions
