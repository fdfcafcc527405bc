"""The teacher's key: who was given which puzzles. docs/formats.md describes its file."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from coursekit import storage
from coursekit.checks.personal import Puzzles
from coursekit.classroom.roster import Student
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
