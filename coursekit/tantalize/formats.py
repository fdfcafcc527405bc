"""Read a problem's text: the answers to the paper's questions, one after another."""

import re
from collections import deque
from dataclasses import replace
from importlib.resources import files
from itertools import takewhile
from os import PathLike
from pathlib import Path
from typing import Any

from coursekit import storage
from coursekit.codil.formats import Sentence, lines_of, named_by, sentences, statement, value_of
from coursekit.codil.language import SYSTEM_WORDS, ParseError, Quoted, meant, written
from coursekit.core.codil import File, Item, Value, is_number
from coursekit.errors import CourseError
from coursekit.tantalize.clues import puzzle_of
from coursekit.tantalize.keywords import FILE_WORDS, check_keyword, check_together
from coursekit.tantalize.problem import (
    GOAL,
    ILLEGAL,
    NO_START,
    RATING,
    REQUIREMENTS,
    START,
    TRY_AGAIN,
    Problem,
    proofread,
)
from coursekit.tantalize.sums import LookAhead
from coursekit.words import nearest, quote

MOST_ACTIONS, MOST_ATTEMPTS = 1_000, 100
OPENING = "TYPE SOLVE: AND A TITLE"
DESCRIPTION = "TYPE IN A TEXT DESCRIPTION OF THE PROBLEM, ETC"
NOT_LISTED = "which is not in the list of actions."

_SEVERAL = re.compile(r"\S+ (TO|THROUGH) \S+|FROM .+ TO .+|[0-9.]+(( ?[-…] ?| )[0-9.]+)+")
_LIKE_END = re.compile("EDN|NED|E+N+D+S?|EN|ND|ED|[WR]ND|E[BM]D|EN[SF]")
_HEADER = re.compile(r"(SOLVE|SUPERSOLVE ?:? ?([0-9]{1,9})) ?[:=] ?(.*?)[. ]*$")


_FOLDER = files("coursekit.tantalize") / "problems"
EXAMPLES = sorted(file.name.removesuffix(".txt") for file in _FOLDER.iterdir())


class Unfinished(ParseError):
    """The text is sound so far, but a question is still to be answered."""

    def __init__(self, question: str, message: str) -> None:
        super().__init__(0, message)
        self.question = question


def read(text: str) -> Problem:
    """Read a problem, and check it for slips."""
    lines = lines_of(text)
    first = next((n for n, line in enumerate(lines) if _HEADER.fullmatch(line)), None)
    if first is None:
        raise _no_header(lines)
    _, size, title = _HEADER.findall(lines[first])[0]
    if size and not int(size):
        raise ParseError(
            first + 1, "SUPERSOLVE's number is the size of MEMORY, which is 1 or more."
        )
    reader = _Reader([""] * (first + 1) + lines[first + 1 :])
    try:
        problem = reader.problem(title or "THE PROBLEM", int(size) if size else None)
    except ParseError as error:
        raise reader.mistyped_end() or reader.stray_label(error) or error from None
    if stray := reader.stray_label(None):
        raise stray
    return problem


def load(file: str | PathLike[str]) -> str:
    """The text of a problem file."""
    return storage.decoded(storage.read(Path(file)))


def example(name: str) -> str:
    """The text of one of the problems that come with the course."""
    if name not in EXAMPLES:
        raise CourseError(
            f"There is no example called {quote(name)}. Did you mean "
            f"{nearest(str(name).lower(), EXAMPLES)!r}? tantalize.EXAMPLES lists them."
        )
    return (_FOLDER / f"{name}.txt").read_text(encoding="utf-8")


def _no_header(lines: list[str]) -> ParseError:
    form = "A problem begins with SOLVE: and its title, or with SUPERSOLVE:5: and its title."
    for number, line in enumerate(lines, 1):
        if line.endswith(".TXT"):
            return ParseError(0, "That is a file's name. Read the file with tantalize.load(name).")
        if line and not line.startswith("*"):
            word = re.split("[ :]", line)[0]
            slip = "" if word.endswith("SOLVE") else meant(word, ["SOLVE", "SUPERSOLVE"])
            return ParseError(number, f"cannot begin with {line[:40]}.{slip} {form}")
    return Unfinished(OPENING, f"The text is empty. {form}")


class _Reader:
    """Takes the answers from the text, in the order of the questions."""

    def __init__(self, lines: list[str]) -> None:
        self.rest = deque(sentences(lines))
        self.taken: list[Sentence] = []
        self.files: dict[str, File] = {}
        self.lines: dict[str, int] = {}  # where each key word, and each answer, begins
        self.keywords: dict[str, Item] = {}
        self.actions: list[str] = []  # as listed, with any START
        self.headings: list[str] = []
        self.text = lines
        self.strays: list[tuple[str, Sentence]] = []  # labels, each with the description it is in

    def problem(self, title: str, memory: int | None) -> Problem:
        self._keywords()
        parts: dict[str, Any] = {}
        if "CHEAPEST" in self.keywords:
            parts["cost"] = self.keywords["CHEAPEST"].values[0]
        if REQUIREMENTS in self.keywords or "SELECT" in self.keywords:
            parts["selections"] = self._selections()
            if REQUIREMENTS in self.keywords:
                self._describe(REQUIREMENTS, "TYPE IN REQUIREMENTS")
            self._describe(ILLEGAL, "TYPE IN A DESCRIPTION OF ANY ILLEGAL SITUATION")
            self._describe(GOAL, "TYPE IN A DESCRIPTION OF THE GOAL")
        else:
            parts["actions"] = self._actions()
            self._describe(ILLEGAL, "DESCRIBE ILLEGAL CONDITIONS")
            self._describe(GOAL, "TYPE IN GOAL")
            question = "WHICH ITEMS DEFINE THE STATE OF THE PROBLEM\nITEM = ?"
            self._skip_label("STATE", question)
            state = self._names(question, "STATE")
            parts["state"] = () if state == ["NONE"] else tuple(state)
        keywords = {word: item.values for word, item in self.keywords.items()}
        problem = self._finished(Problem(title, memory, keywords, dict(self.files), **parts))
        for _ in range(MOST_ATTEMPTS):
            if not self.rest:
                return problem
            problem = self._again(problem)
        raise ParseError(self.taken[-1].line, f"a text may TRY AGAIN under {MOST_ATTEMPTS} times.")

    def _finished(self, problem: Problem) -> Problem:
        words = [*self.keywords, *(word for word in FILE_WORDS if word in self.files)]
        check_together({word: self.lines[word] for word in words})
        proofread(problem, self.lines)
        if "LOOK AHEAD" in problem:
            LookAhead(problem, self.lines["LOOK AHEAD"])  # it refuses a goal that is not sums
        if REQUIREMENTS not in problem:
            return problem
        puzzle = puzzle_of(problem.selections, problem.files, self.headings[0], self.lines[GOAL])
        return replace(problem, puzzle=puzzle)

    def _keywords(self) -> None:
        while (sentence := self._answer(DESCRIPTION)).text != "END":
            if sentence.text in FILE_WORDS:
                self._create(sentence.text, sentence.line)
                continue
            if _is_a_list(sentence):
                raise ParseError(
                    sentence.line, "this is a list, but the key words have had no END yet."
                )
            said = statement(sentence._replace(text=sentence.text.replace("OPTIMIZE", "OPTIMISE")))
            if said.items[-1].name == RATING:
                self.files[RATING] = (*self.files.get(RATING, ()), said)
                self.lines[RATING] = said.line
                continue
            for item in said.items:
                check_keyword(item, said.line)
                if item.name in self.keywords and item.name in ("CHEAPEST", "IDENTICAL"):
                    raise ParseError(said.line, f"{item.name} is here twice. Give it only once.")
                self.keywords[item.name], self.lines[item.name] = item, said.line

    def _actions(self) -> tuple[str, ...]:
        self._skip_label("ACTIONS", "ACTION = ?")
        self.actions = names = self._names("ACTION = ?", "the actions")
        line = self.taken[-1].line
        for name in names:
            if name in (*SYSTEM_WORDS, *FILE_WORDS, ILLEGAL, GOAL, *self.files):
                raise ParseError(
                    line, f"{name} already has a meaning. Give the action another name."
                )
        shared = self._shared(names)
        for name in names:
            if name not in shared:
                self._describe(name, f"TYPE IN A DESCRIPTION OF {name}")
            elif name == shared[0]:
                self._describe(name, "TYPE IN SHARED FILE")
                self.files |= dict.fromkeys(shared, self.files[name])
        return tuple(name for name in names if name != START)

    def _shared(self, names: list[str]) -> list[str]:
        """The actions that IDENTICAL gives one description."""
        if not (identical := self.keywords.get("IDENTICAL")):
            return []
        listed = [written(value) for value in identical.values]
        for name in listed:
            if name not in names:
                raise ParseError(
                    self.lines["IDENTICAL"], f"{name} is no action.{meant(name, names)}"
                )
        if identical.relation == "=":
            return [name for name in names if name in listed]
        return [name for name in names if name not in listed and name != START]

    def _selections(self) -> dict[str, tuple[Value, ...]]:
        selections: dict[str, tuple[Value, ...]] = {}
        self.headings = self._names("SELECT = ?", "the selections")
        for heading in self.headings:
            question = f"TYPE IN {heading}\nSELECT NAME = ?"
            text, line = self._answer(question)
            if "=" in text and "&" in text:  # HAT = PINK & KHAKI, for HAT: PINK & KHAKI
                text, _, values = text.partition("=")
                self.rest.appendleft(Sentence(values, line))
            name = text.strip()
            if not re.fullmatch(r"[^\W\d][\w' ]*", name) or name in (*SYSTEM_WORDS, *selections):
                raise ParseError(
                    line,
                    f"{heading} needs a name of its own, a colon and its values, as in "
                    f"HAT: PINK & KHAKI, but here is {name[:40]}. Give one such line for each "
                    "heading, with no full stop inside it, or remove a heading that is not needed.",
                )
            selections[name] = self._values(question, name)
        return selections

    def _values(self, question: str, name: str) -> tuple[Value, ...]:
        """A selection's values: a list, or a range such as 0 TO 9."""
        values = tuple(map(value_of, self._names(question, name)))
        text, line = self.taken[-1].text.upper(), self.taken[-1].line
        if ends := re.fullmatch(r"(-?[0-9]{1,9}) TO (-?[0-9]{1,9})", text.strip()):
            first, last = map(int, ends.groups())
            if not 0 <= last - first < MOST_ACTIONS:
                raise ParseError(
                    line, f"a range goes upwards, through up to {MOST_ACTIONS:,} numbers."
                )
            return tuple(range(first, last + 1))
        words = [value for value in values if isinstance(value, str) and f'"{value}"' not in text]
        if len(values) == 1 or any(map(is_number, values)):
            for word in filter(_SEVERAL.fullmatch, words):
                raise ParseError(
                    line,
                    f"{word[:40]} would be one value. For several, write a list such as 1 & 2 & 3, "
                    "or one range such as 1 TO 3. If it is one value, put it in quotation marks.",
                )
        return values

    def _names(self, question: str, subject: str) -> list[str]:
        text, line = self._answer(question)
        self.lines[subject] = line
        names: list[str] = [Quoted(name.strip().strip('"')) for name in text.split("&")]
        if re.fullmatch('[^=<>"]*[,;][^=<>"]*', text):
            raise ParseError(
                line, f"join the names in a list with &: {re.sub(' ?[,;]', ' &', text[:60])}."
            )
        if text == "END" or not all(names) or re.search("[=<>,;]", re.sub('"[^"]*"', "", text)):
            raise ParseError(
                line,
                f"the question here is {_asked(question)}, which takes a list such as A & B, but "
                f"the answer is {text[:40]}. {self._so_far()}",
            )
        if len(names) > MOST_ACTIONS:
            raise ParseError(line, f"a list may have up to {MOST_ACTIONS:,} names.")
        try:
            values = list(map(value_of, names))
        except ValueError as error:
            raise ParseError(line, f"{text[:40]} cannot be read. {error}") from None
        if len(set(values)) < len(names):
            twice = max(names, key=lambda name: values.count(value_of(name)))
            raise ParseError(line, f"{twice} is in this list twice. Give each its own name.")
        return names

    def _is_label(self, sentence: Sentence) -> bool:
        """Whether it is a name that begins its line, and is followed by a colon."""
        name, line = sentence.text, self.text[sentence.line - 1]
        return line.startswith((f"{name}:", f"{name} :")) and not re.search("[=<>]", name)

    def _skip_label(self, label: str, question: str) -> None:
        """A list may have a label too. Where no list follows it, that word is the list itself."""
        first = self._answer(question)
        if first.text == label and self._is_label(first) and self.rest:
            second = self.rest[0]
            if _is_a_list(second) or (label == "STATE" and second.line == first.line):
                return
        self.rest.appendleft(self.taken.pop())

    def _describe(self, name: str, question: str) -> None:
        if (first := self._answer(question)).text != name:  # it may have a label, as in START:
            self.rest.appendleft(self.taken.pop())
        self.lines[name] = first.line
        for sentence in takewhile(lambda one: one.text != "END", self.rest):
            if sentence.text != name and self._is_label(sentence):
                self.strays.append((name, sentence))
        self.files[name] = self._file(question)

    def _file(self, question: str) -> File:
        statements = []
        while (sentence := self._next(question)).text != "END":
            if _is_a_list(sentence):
                raise ParseError(
                    sentence.line,
                    f"the question here is {_asked(question)}, which takes statements and then "
                    f"END, but the answer is a list. {self._so_far()}",
                )
            statements.append(statement(sentence))
        return tuple(statements)

    def _create(self, name: str, line: int) -> None:
        self.lines[name] = line
        self.files[name] = self._file(f"TYPE IN {name}")

    def _again(self, problem: Problem) -> Problem:
        """After the last answer come new versions of files, and then TRY AGAIN."""
        first = self.rest[0]
        if first.text != TRY_AGAIN and not named_by("CREATE", first):
            raise ParseError(
                first.line,
                f"the last question has been answered, but the text goes on. {self._so_far()}",
            )
        while (sentence := self._next("CREATE A FILE, OR TRY AGAIN")).text != TRY_AGAIN:
            if not (name := named_by("CREATE", sentence)):
                raise ParseError(sentence.line, "only CREATE or TRY AGAIN can come here.")
            self._create(name, sentence.line)
        return self._finished(replace(problem, files=dict(self.files), earlier=problem))

    def _answer(self, question: str) -> Sentence:
        """The beginning of an answer. Files of the user's own may be created before any."""
        while name := named_by("CREATE", sentence := self._next(question)):
            if name in (*self.files, ILLEGAL, GOAL, REQUIREMENTS):
                raise ParseError(sentence.line, f"{name} is taken. Give this file another name.")
            self._create(name, sentence.line)
        return sentence

    def _next(self, question: str) -> Sentence:
        if not self.rest:
            message = f"The text ends, but this is still to be answered: {_asked(question)}."
            raise Unfinished(question, f"{message} {self._so_far()}")
        self.taken.append(self.rest.popleft())
        return self.taken[-1]

    def _so_far(self) -> str:
        begun = [f"{name} at line {self.lines[name]}" for name in self.files if name in self.lines]
        read = f" So far these began: {', '.join(begun[-12:])}." if begun else ""
        if self.actions and START not in self.files and GOAL in self.files:
            read += f" {NO_START}"  # its description may have put all the others out of step
        return f"Every description finishes with one END, even if it is empty.{read}"

    def stray_label(self, error: ParseError | None) -> ParseError | None:
        """A label out of its place reads as a command, which a sound problem may intend.

        So it is blamed only if reading has ended in an `error`, or if two labels are exchanged.
        """
        parts = {*self.actions, ILLEGAL, GOAL}
        out_of_step = {name for name, (label, _) in self.strays if label in parts}
        has_failed = error is not None and not isinstance(error, Unfinished)
        for name, (label, line) in self.strays:
            is_first = line == self.lines[name]
            if label in parts and (error or label in out_of_step):
                why = f"{name} has had no END yet"
                if is_first:
                    why = (
                        f"{name} must come here. Describe the actions in the order of their list, "
                        "then ILLEGAL, even if it is empty, and then GOAL"
                    )
                return ParseError(line, f"this begins {label}, but {why}.")
            if has_failed and is_first and self.actions and label not in (*self.files, "STATE"):
                why = NO_START if label == START else f"this describes {label}, {NOT_LISTED}"
                return ParseError(line, why)
        return None

    def mistyped_end(self) -> ParseError | None:
        for text, line in self.taken:
            if text != "END" and _LIKE_END.fullmatch(text):
                return ParseError(line, f"{text} is not known. Did you mean END?")
        return None


def _is_a_list(sentence: Sentence) -> bool:
    return "&" in sentence.text and not re.search(r"[=<>]|\bNOT\b", sentence.text)


def _asked(question: str) -> str:
    """A question without the prompt on its second line."""
    return question.partition("\n")[0]
