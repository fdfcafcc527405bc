"""Divide a text into statements and files, and fetch the files that it OBTAINs."""

import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from coursekit import storage
from coursekit.codil.advice import ON_DISK
from coursekit.codil.formats import Sentence, lines_of, named_by, sentences, statement
from coursekit.codil.language import ParseError, meant
from coursekit.core.codil import File, Files, Statement
from coursekit.errors import CourseError
from coursekit.words import did_you_mean

MOST_ON_DISK = 50  # files that one run may obtain


class Reader:
    """Reads one text, and each file on disk that it needs, once."""

    def __init__(self, earlier: Mapping[str, Files]) -> None:
        self.earlier = earlier  # the files of earlier runs, by the runs' names
        self.obtained: dict[Path, Files] = {}
        self.open: list[Path] = []

    def parts(self, text: str, folder: Path | None) -> Iterator[Statement | Files]:
        """Statements to read, and files to create, in their order."""
        rest = sentences(lines_of(text))
        for sentence in rest:
            if on_disk := re.fullmatch(r'OBTAIN ?= ?"([^"]*)"', sentence.text):
                try:
                    yield self._from_disk(on_disk[1], folder)
                except CourseError as error:
                    raise ParseError(sentence.line, str(error)) from None
            elif name := named_by("OBTAIN", sentence):
                if name not in self.earlier:
                    raise ParseError(
                        sentence.line,
                        f"there is nothing called {name} to obtain. First run the cell that begins "
                        f"%%codil {name.lower()}.{meant(name, self.earlier)} {ON_DISK}",
                    )
                yield self.earlier[name]
            elif name := named_by("CREATE", sentence):
                yield {name: _file(name, sentence.line, rest)}
            elif sentence.text == "END":
                raise ParseError(
                    sentence.line, "this END has no file to end. One begins CREATE = NAME."
                )
            else:
                yield statement(sentence)

    def _from_disk(self, name: str, folder: Path | None) -> Files:
        if folder is None:
            raise CourseError(
                f'this text must stand by itself, so it cannot obtain "{name}" from the disk. '
                "Copy the statements that it needs into it."
            )
        path = _path_to(name, folder)
        if path in self.open:
            circle = [*self.open[self.open.index(path) :], path]
            raise CourseError(
                f"{' obtains '.join(one.name for one in circle)}, which has no end. "
                "Take out one OBTAIN: a file may use another's names without it."
            )
        if path not in self.obtained:
            if len(self.obtained) + len(self.open) >= MOST_ON_DISK:
                raise CourseError(f"a run may obtain up to {MOST_ON_DISK} files from the disk.")
            self.open.append(path)
            self.obtained[path] = self._created_in(path)
            self.open.pop()
        return self.obtained[path]

    def _created_in(self, path: Path) -> Files:
        text, files = storage.decoded(storage.read(path)), dict[str, File]()
        if "\0" in text:
            raise CourseError(f"{path.name} is not plain text. Save it as a .txt file.")
        try:
            for part in self.parts(text, path.parent):
                if not isinstance(part, Statement):
                    files |= part
        except ParseError as error:
            why = str(error)
            raise CourseError(f"in {path.name}, {why[0].lower()}{why[1:]}") from None
        if not files:
            raise CourseError(
                f"{path.name} creates no file, so there is nothing to obtain. Put CREATE = and a "
                "name before its statements, and END after them."
            )
        return files


def _path_to(name: str, folder: Path) -> Path:
    path = folder / (os.path.expanduser(name) if name.startswith(("~/", "~\\")) else name)
    if os.path.isfile(path):
        return path.resolve()
    try:
        beside = [one.name for one in path.parent.iterdir() if one.is_file()]
    except (OSError, ValueError):
        beside = []
    mend = did_you_mean(path.name, sorted(beside), cutoff=0.55) or " Check its name and folder."
    raise CourseError(f'there is no file "{name[:200]}" in {os.path.abspath(folder)}.{mend}')


def _file(name: str, line: int, text: Iterator[Sentence]) -> File:
    statements: list[Statement] = []
    for sentence in text:
        if sentence.text == "END":
            return tuple(statements)
        statements.append(statement(sentence))
    raise ParseError(line, f"the file {name} is never closed. Put END after its last statement.")
