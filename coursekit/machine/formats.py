"""Read a program's text, and check all that can be checked before it runs."""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from textwrap import dedent
from typing import Any

from coursekit.core.machine import MEMORY, SCALARS
from coursekit.errors import CourseError
from coursekit.machine.state import Banks, numbered, storable, vector_names
from coursekit.words import count, did_you_mean, quote, series

MOST_LINES = 10_000
_LONGEST = 1_000_000
_NAME = r"[A-Z_][A-Z0-9_]*"
_NUMBER = re.compile(r"[+-]?([0-9]{1,30}(\.[0-9]*)?|\.[0-9]+)")


def kind_of(parameter: str) -> str:
    """
    >>> [kind_of(name) for name in ("v2", "s", "address", "label", "stride", "size")]
    ['vector register', 'scalar register', 'address', 'label', 'stride', 'number']
    """
    stem = parameter.lower().rstrip("0123456789")
    registers = {"v": "vector register", "s": "scalar register"}
    return registers.get(stem, stem if stem in ("address", "label", "stride") else "number")


class Instruction:
    """A function of the machine and then the operands, under the function's own name."""

    def __init__(self, function: Callable[..., object]) -> None:
        if not (
            inspect.isfunction(function)
            and re.fullmatch(_NAME, function.__name__.upper())
            and function.__code__.co_argcount
        ):
            raise CourseError(
                "An instruction is a function made with def. Its first parameter is the machine, "
                f"and the rest are its operands, as in def negv(m, v). This is {quote(function)}."
            )
        self.function, self.name = function, function.__name__.upper()
        code = function.__code__
        self.kinds = [kind_of(name) for name in code.co_varnames[1 : code.co_argcount]]
        self.is_vector = "vector register" in self.kinds

    def operands(self, given: Sequence[object], banks: Banks) -> tuple[Any, ...]:
        if len(given) != len(self.kinds):
            kinds = f" ({', '.join(self.kinds)})" if self.kinds else ""
            raise CourseError(
                f"{self.name} takes {count(len(self.kinds), 'operand')}{kinds}, not {len(given)}."
            )
        return tuple(_operand(word, kind, banks) for word, kind in zip(given, self.kinds))


def _operand(word: Any, kind: str, banks: Banks) -> object:
    if kind == "label":
        return word
    if isinstance(word, str):
        digits = word.removeprefix(kind[0].upper()) if "register" in kind else word
        if not _NUMBER.fullmatch(digits):
            form = f"one such as {kind[0].upper()}1" if "register" in kind else "a number"
            raise CourseError(f"{quote(word)} stands where the {kind} belongs. Write {form}.")
        word = float(digits) if "." in digits else int(digits)
    if kind == "stride" and storable(word) % 1:
        raise CourseError(f"A stride is a whole number, not {word}.")
    sizes = {
        "vector register": len(vector_names(banks)),
        "scalar register": len(banks[SCALARS]),
        "address": len(banks[MEMORY]),
    }
    return numbered(word, sizes[kind], kind) if kind in sizes else storable(word)


@dataclass(frozen=True)
class ProgramLine:
    line: int
    text: str
    instruction: Instruction
    operands: tuple[Any, ...]

    def operands_of(self, kind: str) -> list[Any]:
        return [one for one, its in zip(self.operands, self.instruction.kinds) if its == kind]


@dataclass(frozen=True)
class Program:
    lines: list[str]  # as typed; the first is line 1
    statements: list[ProgramLine]
    labels: dict[str, int]  # the statement that each stands before

    @cached_property
    def pointers(self) -> list[int]:
        """The cells that it uses as pointers: each address that goes with a stride."""
        strided = [one for one in self.statements if "stride" in one.instruction.kinds]
        return sorted({cell for one in strided for cell in one.operands_of("address")})

    def line_of(self, statement: int) -> int | None:
        """The line of the statement with this index, or None for the end of the program."""
        return self.statements[statement].line if statement < len(self.statements) else None

    def stops(self, stops: Iterable[int | str]) -> set[int]:
        """The statements at these lines or labels. A line with none stands for the next."""
        if isinstance(stops, str) or not isinstance(stops, Iterable):
            stops = [stops]
        found = set()
        for stop in stops:
            if isinstance(stop, str) and stop.upper() in self.labels:
                found.add(self.labels[stop.upper()])
            elif stop in range(1, len(self.lines) + 1):
                found.add(sum(statement.line < int(stop) for statement in self.statements))
            else:
                raise CourseError(
                    f"There is nowhere called {quote(stop)} to stop. Give a label, or a line "
                    f"from 1 to {len(self.lines)}."
                )
        return found


def assemble(text: str, instructions: Mapping[str, Instruction], banks: Banks) -> Program:
    """Line 1 is the first line that is not blank, so that a triple-quoted program starts there."""
    if not isinstance(text, str):
        raise CourseError(
            f"A program is a string, with an instruction on each line, not {quote(text)}."
        )
    if len(text) > _LONGEST or len(text.splitlines()) > MOST_LINES:
        raise CourseError(
            f"The program is over the limit of {MOST_LINES:,} lines or {_LONGEST:,} characters."
        )
    text = "\n".join(text.lstrip("\ufeff").expandtabs(8).splitlines())
    lines = dedent(text).strip("\n").splitlines()
    statements: list[ProgramLine] = []
    labels: dict[str, int] = {}

    def at_line(number: int, why: object) -> CourseError:
        return CourseError(f"Line {number}, {quote(lines[number - 1].strip())}: {why}")

    for number, line in enumerate(lines, 1):
        plain = line.upper().replace("¯", "-").replace("−", "-")
        without_comment = re.split("[#;⍝]", plain)[0]
        *names, code = without_comment.split(":")
        for name in map(str.strip, names):
            if not re.fullmatch(_NAME, name):
                raise at_line(number, "A label is one word that begins with a letter, as in LOOP:")
            if name in labels:
                raise at_line(number, f"The label {name} is used twice. Rename one.")
            labels[name] = len(statements)
        if words := code.replace(",", " ").split():
            if words[0] not in instructions:
                mend = did_you_mean(words[0], instructions)
                if not mend and (len(words) == 1 or words[1] in instructions):
                    mend = " A label needs a colon."
                raise at_line(number, f"There is no instruction {words[0][:40]}.{mend}")
            instruction = instructions[words[0]]
            try:
                operands = instruction.operands(words[1:], banks)
            except CourseError as error:
                raise at_line(number, error) from None
            statements.append(ProgramLine(number, " ".join(words), instruction, operands))
    mend = f"The labels are {series(labels)}." if labels else "Mark a line with it, and a colon."
    for statement in statements:
        for label in statement.operands_of("label"):
            if label not in labels:
                raise at_line(statement.line, f"There is no label {label[:40]}. {mend}")
    return Program(lines, statements, labels)
