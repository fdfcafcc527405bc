"""Find the notebooks that students have handed in, and work out which set each belongs to."""

import json
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from coursekit import storage
from coursekit.checks import personal
from coursekit.checks.courses import courses, set_of
from coursekit.checks.masters import Master, masters_in
from coursekit.classroom.notebooks import UNWRITTEN
from coursekit.errors import CourseError

PERSONAL = "personal"
_MOODLE = re.compile(r"_assignsubmission_file_?$")  # Ann Lee_5551_assignsubmission_file
_CANVAS = re.compile(r"([^\W\d_]+)(?:_LATE)?_(\d+)_\d{3,}_")  # leeann_101_9001_work.ipynb


@dataclass(frozen=True)
class HandIn:
    file: Path
    set: str  # the first word of its exercises' names; empty if there is no telling
    code: list[str]  # of each cell
    text: str  # all its cells and tags together
    damage: str
    written: dict[str, str]  # the answers in words, by name
    unknown: str = ""  # an exercise that it checks, and that no course in use has

    @property
    def has_solutions(self) -> bool:
        return "\ntag solution\n" in self.text


def masters() -> dict[str, Master]:
    """Each set's master, by its id: ours in their order, and then the teacher's."""
    found = (master for course in reversed(courses()) for master in masters_in(course))
    return {
        set_of([*one.places, *one.written][0]): one for one in found if one.places or one.written
    }


def answers_of(prefix: str) -> dict[str, str]:
    """Each exercise of a set, with the name of its answer."""
    return personal.ANSWERS if prefix == PERSONAL else masters()[prefix].variables


def set_files() -> dict[str, Path]:
    return {prefix: master.file for prefix, master in masters().items()}


def defines(code: str, name: str) -> bool:
    return bool(re.search(rf"(?m)^(def +{name}\b|{name} *[:=](?!=))", code))


def students_in(folder: Path, leave_out: list[Path]) -> dict[str, list[Path]]:
    """Each student's files. A student is a folder, a loose notebook, or a name that Canvas gave."""
    if not folder.is_dir():
        raise CourseError(f"{folder} is not a folder. Name one that has a folder for each student.")
    students: dict[str, list[Path]] = {}
    ours = {path.resolve() for path in leave_out}
    for entry in sorted(folder.iterdir(), key=lambda path: (path.name.casefold(), path.name)):
        if _is_hidden(entry.name) or entry.resolve() in ours:
            continue
        if entry.is_dir():
            files = (f for f in sorted(entry.rglob("*")) if f.is_file())
            visible = [f for f in files if not any(map(_is_hidden, f.relative_to(entry).parts))]
            students.setdefault(_MOODLE.sub("", entry.name) or entry.name, []).extend(visible)
        elif canvas := _CANVAS.match(entry.name):
            students.setdefault("_".join(canvas.groups()), []).append(entry)
        elif is_a_notebook(entry):
            students.setdefault(entry.stem, []).append(entry)
        else:
            print(f"Passed over {entry.name!r}, which is not a folder or a notebook.")
    return students


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def is_a_notebook(file: Path) -> bool:
    """A browser may add an ending, as in work.ipynb.json."""
    return ".ipynb" in map(str.lower, file.suffixes[-2:]) and file.is_file()


def read(file: Path) -> HandIn | None:
    """A hand-in, or None if the file is one of the lessons."""
    try:
        cells, damage = _cells(storage.decoded(storage.read(file)))
    except CourseError as error:
        cells, damage = [], str(error)
    sources = [_source(cell) for cell in cells]
    code = [text if _is_code(cell) else "" for cell, text in zip(cells, sources)]
    tags = re.findall(
        r'"(answer:[\w.-]+|solution)"', json.dumps([c.get("metadata") for c in cells])
    )
    text = "\n".join([*sources, *(f"tag {tag}" for tag in tags), ""])
    written = {
        name: source.replace(UNWRITTEN, "").strip()
        for cell, source in zip(cells, sources)
        for name in re.findall(r'"written:([\w.-]+)"', json.dumps(cell.get("metadata")))
    }
    names = [*re.findall(r"(?:answer:|check\([\"'])([\w-]+\.[\w-]*)", text), *written]
    known = [*set_files(), PERSONAL]
    if mentions := Counter(prefix for prefix in map(set_of, names) if prefix in known):
        return HandIn(file, mentions.most_common(1)[0][0], code, text, damage, written)
    if "## What you have learnt" in text or 'check("start.' in text:
        return None
    if names:
        return HandIn(file, "", code, text, damage, written, unknown=names[0])
    return HandIn(file, _set_by_name(file) or _set_by_answers(code), code, text, damage, written)


def _cells(text: str) -> tuple[list[dict[str, Any]], str]:
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        return [cell for cell in json.loads(text)["cells"] if isinstance(cell, dict)], ""
    # A download that was cut short, or a bad merge, still has some whole cells.
    cells = []
    for start in list(re.finditer(r'\{\s*"(attachments|cell_type)"', text))[:2_000]:
        with suppress(ValueError, RecursionError):
            cells.append(json.JSONDecoder().raw_decode(text, start.start())[0])
    return cells, f"The file is damaged, and {len(cells) or 'none'} of its cells could be read."


def _is_code(cell: dict[str, Any]) -> bool:
    """One stray key turns an answer's cell into Raw or Markdown."""
    return cell.get("cell_type") == "code" or '"answer:' in json.dumps(cell.get("metadata"))


def _source(cell: dict[str, Any]) -> str:
    source = cell.get("source")
    return "".join(map(str, source)) if isinstance(source, list | str) else ""


def _set_by_name(file: Path) -> str:
    titles = {
        prefix: master.stem.lstrip("0123456789-").lower() for prefix, master in set_files().items()
    }
    name = re.sub("[ _]", "-", file.name.lower())
    return next((p for p, title in {PERSONAL: PERSONAL, **titles}.items() if title in name), "")


def _set_by_answers(code: list[str]) -> str:
    whole = "\n".join(code)
    scores = Counter(
        {
            p: sum(defines(whole, a) for a in answers_of(p).values())
            for p in [*set_files(), PERSONAL]
        }
    )
    (best, score), (_, second) = scores.most_common(2)
    return best if score > second else ""
