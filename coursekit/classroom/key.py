"""The teacher's key: who was given which puzzles. docs/formats.md describes its file."""

import json
from collections import defaultdict
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path

from coursekit import storage
from coursekit.checks.personal import Puzzles
from coursekit.classroom.roster import Student, words_in
from coursekit.errors import CourseError

FORMAT = 1
FILE = "key.json"


@dataclass(frozen=True)
class Key:
    seed: str
    level: str
    given: dict[Student, Puzzles]

    def as_json(self) -> bytes:
        students = [{**asdict(s), "puzzles": asdict(puzzles)} for s, puzzles in self.given.items()]
        key = {"format": FORMAT, "seed": self.seed, "level": self.level, "students": students}
        return json.dumps(key, indent=1).encode()

    def called(self, folder: str) -> list[Student]:
        """Those whom a hand-in's folder may be named after."""
        words = words_in(folder)
        if coded := [student for student in self.given if student.code in words]:
            return coded
        if words and (exact := self._by_words.get(tuple(sorted(words)))):
            return exact
        # As in leeann_101, or Ann Lee_5551: a school's system adds numbers of its own.
        alike = self._by_letters.get("".join(word for word in words if not word.isdigit()), [])
        return [student for student in alike if student.id in words] or alike

    @cached_property
    def _by_words(self) -> dict[tuple[str, ...], list[Student]]:
        """By the sorted words of a name, an identity or an email."""
        index = defaultdict(list)
        for student in self.given:
            names = student.name, student.id, student.email, student.email.partition("@")[0]
            for words in {tuple(sorted(words_in(name))) for name in names}:
                index[words].append(student)
        return index

    @cached_property
    def _by_letters(self) -> dict[str, list[Student]]:
        """By the words of a name run together, from any one of them round to the one before."""
        index = defaultdict(list)
        for student in self.given:
            name = words_in(student.name)
            for letters in {"".join(name[n:] + name[:n]) for n in range(len(name))}:
                index[letters].append(student)
        return index


def read_key(folder: Path) -> Key:
    file = next((f for f in (folder / FILE, folder / "key" / FILE) if f.is_file()), None)
    if not file:
        raise CourseError(
            f"{folder} has no {FILE}. Name the key folder that coursekit assign made."
        )
    try:
        key = json.loads(storage.read(file))
        if key["format"] > FORMAT:
            raise CourseError(f"{file} was written by a later coursekit. Upgrade to read it.")
        puzzles = [Puzzles(**one.pop("puzzles")) for one in key["students"]]
        students = [Student(**one) for one in key["students"]]
        return Key(key["seed"], key["level"], dict(zip(students, puzzles)))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise CourseError(
            f"{file} is damaged. Make it again: coursekit assign, with the same roster, seed and "
            "level and a new --out folder, gives the same key."
        ) from None
