"""The paper's questions and answers, and the same at a terminal."""

import re
from dataclasses import dataclass
from pathlib import Path

from coursekit import storage
from coursekit.codil.language import ParseError
from coursekit.errors import CourseError
from coursekit.tantalize.formats import OPENING, Unfinished, load, read
from coursekit.tantalize.solver import solve

EDITING = "To change any line, type its number, a colon and the new line, or nothing to empty it."


@dataclass(frozen=True)
class Dialogue:
    """The lines typed so far, each with the question that it answered."""

    turns: tuple[tuple[str, str], ...] = ()
    question: str = OPENING  # empty once the problem is complete
    objection: str = ""  # a slip in an earlier line, which only a later one has shown up
    at_fault: int = 0  # that line, which the next one typed will replace

    @property
    def text(self) -> str:
        """The problem file."""
        return "".join(f"{line}\n" for _, line in self.turns)

    def after(self, line: str) -> "Dialogue":
        """One more line. `3: text` replaces line 3. A line that cannot be read raises."""
        if self.at_fault and not re.match(r" *\d+ *:", line):
            line = f"{self.at_fault}:{line}"
        number, colon, new = line.partition(":")
        if colon and number.strip().isdecimal() and len(number) < 9:
            index = int(number) - 1
            if not 0 <= index < len(self.turns):
                raise CourseError(f"There is no line {index + 1} to replace.")
            changed = self.turns[index][0], new.strip()
            return _checked((*self.turns[:index], changed, *self.turns[index + 1 :]), index + 1)
        return _checked((*self.turns, (self.question, line)), len(self.turns) + 1)

    @staticmethod
    def of(text: str) -> "Dialogue":
        """The dialogue in which these lines were typed, sound or not."""
        dialogue = Dialogue()
        for line in text.splitlines():
            asked = dialogue.turns[-1][0] if dialogue.objection else dialogue.question
            dialogue = _checked((*dialogue.turns, (asked, line)), None)
        return dialogue


def _checked(turns: tuple[tuple[str, str], ...], newest: int | None) -> Dialogue:
    dialogue = Dialogue(turns, "")
    last = turns[-1] if turns else ("", "")
    if last[1].rstrip().endswith((",", ";", "&")) and not last[1].lstrip().startswith("*"):
        return Dialogue(turns, last[0])  # the statement goes on
    try:
        read(dialogue.text)
    except Unfinished as unfinished:
        return Dialogue(turns, unfinished.question)
    except ParseError as error:
        if error.line == newest:
            raise
        again = f"TYPE LINE {error.line} AGAIN" if error.line else "CHANGE A LINE"
        return Dialogue(turns, again, f"{error} {EDITING}", error.line)
    return dialogue


def problem_file(name: str) -> Path:
    file = Path(name.strip()).expanduser()
    if not file.name:
        raise CourseError("Give the file a name.")
    return file if file.suffix else file.with_suffix(".txt")


def _save(text: str, name: str) -> Path:
    """Write a problem file, but never over another."""
    file = problem_file(name)
    if file.exists() and load(file) != text:
        raise CourseError(f"{file} exists already, and has been left as it is. Use another name.")
    storage.write(file, text.encode())
    return file


def at_the_terminal(file: Path | None) -> int:
    """Report on a problem file, or ask for a problem. The status is 0 if it was solved."""
    if file:
        print(answer := solve(load(file)))
        return 0 if answer else 1
    print(f"{EDITING}\nTo leave, type QUIT.")
    dialogue = Dialogue()
    try:
        while dialogue.question:
            dialogue = _ask(dialogue)
        print(answer := solve(dialogue.text))
    except (EOFError, KeyboardInterrupt, CourseError) as error:
        print(f"\n{error}" if isinstance(error, CourseError) else "\nThe problem is unfinished.")
        _offer_to_save(dialogue)
        return 2
    _offer_to_save(dialogue)
    return 0 if answer else 1


def _ask(dialogue: Dialogue) -> Dialogue:
    if dialogue.objection:
        print(dialogue.objection)
    if dialogue.at_fault:
        print(f"It was: {dialogue.turns[dialogue.at_fault - 1][1]}")
    if dialogue.objection or not dialogue.turns or dialogue.turns[-1][0] != dialogue.question:
        print(dialogue.question)
    while True:
        try:
            line = input(f"{dialogue.at_fault or len(dialogue.turns) + 1}< ")
            if line.strip().upper() == "QUIT":
                raise EOFError
            return dialogue.after(line)
        except CourseError as error:
            print(f"{error}\nPlease type the line again.")


def _offer_to_save(dialogue: Dialogue) -> None:
    while dialogue.turns:
        try:
            name = input("SAVE AS (a file name, or nothing)? ").strip()
            if name.upper() not in ("", "QUIT"):
                print(f"Saved {_save(dialogue.text, name)}.")
            return
        except CourseError as error:
            print(error)
        except (EOFError, KeyboardInterrupt):
            return print()
