"""What an author says about an exercise. docs/authoring.md explains each field."""

import ast
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from pathlib import Path
from pkgutil import resolve_name
from random import Random
from textwrap import dedent
from types import CodeType, ModuleType
from typing import Any, NamedTuple

from coursekit.checks.attempt import Attempt
from coursekit.checks.masters import Master, masters_in, names_given_by, run_cell
from coursekit.errors import CourseError
from coursekit.words import count, quote

Case = Any
Judge = Callable[[Attempt], str]  # raises Wrong, or returns a word of praise


@dataclass(frozen=True)
class Edit:
    """Changes to a solution's text. Join several with +."""

    changes: tuple[tuple[str, str], ...]

    def __add__(self, other: "Edit") -> "Edit":
        return Edit(self.changes + other.changes)

    def applied_to(self, code: str) -> str:
        for old, new in self.changes:
            if not old or code.count(old) != 1:
                raise CourseError(
                    f"An edit replaces {quote(old)}, which is in the solution "
                    f"{count(code.count(old), 'time')}. Give text that is there exactly once."
                )
            code = code.replace(old, new)
        return code


def edit(old: str, new: str) -> Edit:
    """An answer that is the solution, with one piece of its text replaced."""
    return Edit(((old, new),))


class WrongAnswer(NamedTuple):
    mistake: str
    sentence: str  # empty for one that only proves that the mistake gets its name in another way
    code: str | Edit


@dataclass
class Declaration:
    name: str
    _: KW_ONLY
    hints: Sequence[str] = ()
    starter: str = ""
    replaces: Sequence[str] = ()
    # The cases
    cases: Sequence[Case] = ()
    hidden: Iterable[Case] | Callable[[Random], Case] = ()
    call: Callable[[Any, Case], Any] | None = None
    # Acceptance. With neither `accept` nor a judge, results are compared with the solution's.
    accept: Any = None
    judge: Judge | None = None
    any_order: bool = False
    # Diagnosis
    wrong: Mapping[str, Any] = field(default_factory=dict)
    # What a verdict says and shows
    praise: str = ""
    advice: str = ""
    draw: Callable[[Any], Any] | None = None
    describe: Callable[[Case], str] | None = None
    picture: Callable[[Case, Any], Any] | None = None
    play: Callable[[Any, Case], Any] | None = None
    # For proving
    right: Sequence[str | Edit] = ()
    harmless: Sequence[str] = ()
    recorded: Mapping[str, Any] | None = None  # what stands in for the master, where there is none
    course: Path | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.cases, list):
            self.cases = list(self.cases)
        if not callable(self.hidden):
            self.hidden = list(self.hidden)
        self.replaces = [self.replaces] if isinstance(self.replaces, str) else list(self.replaces)
        self.memo: dict[object, Any] = {}  # results of the solution and the wrong answers

    @property
    def master(self) -> Master:
        if not self._master:
            raise CourseError(f'No notebook in solutions/ has the cell check("{self.name}", ...).')
        return self._master

    @cached_property
    def _master(self) -> Master | None:
        masters = masters_in(self.course) if self.course else ()
        return next((master for master in masters if self.name in master.places), None)

    @cached_property
    def starter_code(self) -> str:
        return dedent(self.starter).strip() or self.master.starter(self.name)

    @cached_property
    def answer(self) -> str:
        """The name that the starter defines last."""
        return min(names_given_by(ast.parse(self.starter_code).body[-1]))

    @cached_property
    def starter_function(self) -> CodeType | None:
        """The starter's function, if the answer is to be a function."""
        if not isinstance(ast.parse(self.starter_code).body[-1], ast.FunctionDef):
            return None
        constants = compile(self.starter_code, "<starter>", "exec").co_consts
        return next(c for c in constants if isinstance(c, CodeType) and c.co_name == self.answer)

    @cached_property
    def parameters(self) -> tuple[str, ...]:
        code = self.starter_function
        return code.co_varnames[: code.co_argcount] if code else ()

    @property
    def is_a_value(self) -> bool:
        """Whether the answer is just one value, which a verdict must not give away."""
        return not self.starter_function and not self.cases

    @property
    def wrong_answers(self) -> list[WrongAnswer]:
        answers = []
        for mistake, given in self.wrong.items():
            sentence, *codes = given if isinstance(given, tuple | list) else ("", given)
            if not isinstance(sentence, str) or not codes:
                raise CourseError(
                    f"Write the wrong answer {mistake!r} as (a sentence, an edit), or as one edit."
                )
            answers += [WrongAnswer(mistake, sentence, code) for code in codes]
        return answers

    def code_of(self, given: str | Edit) -> str:
        if isinstance(given, Edit):
            return given.applied_to(self.master.solution(self.name))
        return dedent(given).strip()

    def wrong_code(self, mistake: str) -> str:
        return self.code_of(next(one.code for one in self.wrong_answers if one.mistake == mistake))

    def answer_from(self, code: str) -> object:
        """Run code in the solution's place. An exercise in a lesson has no master."""
        if self._master:
            return self._master.answer(self.name, code)
        return run_cell(code, {"__name__": "__main__"})[self.answer]

    @cached_property
    def banned(self) -> tuple[str, ...]:
        """The full name under which each of `replaces` is defined."""
        names = []
        for name in self.replaces:
            try:
                thing = resolve_name(f"coursekit.{name.removeprefix('coursekit.')}")
                thing = getattr(thing, "fget", thing)  # of a property
                if isinstance(thing, ModuleType):
                    names.append(thing.__name__)
                else:
                    names.append(f"{thing.__module__}.{thing.__qualname__}")
            except (ImportError, AttributeError, ValueError):
                raise CourseError(
                    f"replaces has {name!r}, which is no function, class or module of coursekit. "
                    "Name one as in 'search.a_star'."
                ) from None
            names.append(f"coursekit.core.{name.removeprefix('coursekit.')}")  # its plain version
        return tuple(names)

    def attempt(self, answer: object, further: int = 0) -> Attempt:
        return Attempt(self.answer, self.parameters, answer, self.banned, further)
