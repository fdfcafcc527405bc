"""Read a notebook that has been handed in, and find which exercises it holds."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from coursekit import storage
from coursekit.checks import find
from coursekit.checks.courses import set_of
from coursekit.classroom.assignment import PERSONAL, answers_of, masters, set_titles
from coursekit.classroom.downloads import File
from coursekit.classroom.notebooks import UNWRITTEN
from coursekit.errors import CourseError


@dataclass(frozen=True)
class HandIn:
    file: File
    sets: list[str]  # the ids of those that it has answers or checks of
    code: list[str]  # of each cell
    places: dict[str, int]  # the last cell that is tagged as each exercise's answer
    written: dict[str, str]  # the answers in words, by name
    text: str  # all its cells together
    damage: str
    unknown: list[str]  # exercises that it checks, and that no course in use has
    has_solutions: bool

    @property
    def is_a_lesson(self) -> bool:
        return not self.sets and bool(
            re.search(r'## What you have learnt|check\("start\.', self.text)
        )

    def is_untouched(self, set_id: str) -> bool:
        """Whether it has only the code that this set was handed out with, and no words."""
        if set_id == PERSONAL or self.damage or any(self.written.values()):
            return False
        master = masters()[set_id]
        given = {code for n, code in enumerate(master.code) if n not in master.places.values()}
        given |= {"", *(find(name).starter_code for name in answers_of(set_id))}
        return given.issuperset(self.code)


def read(file: File) -> HandIn:
    try:
        cells, damage = _cells(storage.decoded(storage.read(file.path)))
    except CourseError as error:
        cells, damage = [], str(error).replace(str(file.path), "It")
    sources = [_source(cell) for cell in cells]
    tags = [json.dumps(cell.get("metadata")) for cell in cells]
    places = {
        name: n for n, tag in enumerate(tags) for name in re.findall(r'"answer:([\w.-]+)"', tag)
    }
    # One stray key turns an answer's cell into Raw or Markdown.
    code = [
        source if cell.get("cell_type") == "code" or '"answer:' in tag else ""
        for cell, source, tag in zip(cells, sources, tags)
    ]
    written = {
        name: source.replace(UNWRITTEN, "").strip()
        for source, tag in zip(sources, tags)
        for name in re.findall(r'"written:([\w.-]+)"', tag)
    }
    checked = re.findall(r"""\bcheck\(\s*["']([\w-]+\.[\w-]+)["']""", "\n".join(code))
    names, known = [*places, *checked, *written], set_titles()
    sets = [set_id for set_id in known if set_id in map(set_of, names)]
    unknown = [name for name in names if set_of(name) not in (*known, "start")]
    text, has_solutions = "\n".join(sources), any('"solution"' in tag for tag in tags)
    if not names and "## What you have learnt" not in text:
        sets = [set_id for set_id, title in known.items() if title == Path(file.name).stem]
    return HandIn(file, sets, code, places, written, text, damage, unknown, has_solutions)


def _cells(text: str) -> tuple[list[dict[str, Any]], str]:
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        return [cell for cell in json.loads(text)["cells"] if isinstance(cell, dict)], ""
    # A download that was cut short, or a bad merge, still has some whole cells.
    cells = []
    for start in list(re.finditer(r'\{\s*"(attachments|cell_type)"', text))[:2_000]:
        with suppress(ValueError, RecursionError):
            cells.append(json.JSONDecoder().raw_decode(text, start.start())[0])
    return cells, f"The file is damaged, and {len(cells) or 'none'} of its cells could be read."


def _source(cell: dict[str, Any]) -> str:
    source = cell.get("source")
    return "".join(map(str, source)) if isinstance(source, list | str) else ""
