"""Sort a folder of hand-ins by who handed them in, under the names that a school's system gives."""

import os
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from coursekit.errors import CourseError

# Ann Lee_5551_assignsubmission_file, as a folder or with _work.ipynb after it
_MOODLE = re.compile(r"(.+?)(?:_(\d+))?_assignsubmission_[a-z0-9]+(?:_(.*))?")
# Homework 3_alee_attempt_2026-03-01-09-30-00_work.ipynb, and a receipt that ends .txt
_BLACKBOARD = re.compile(r"(.+?_.+?)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)")
# leeann_LATE_101_9001_work.ipynb, or anon_x7Qa2_9001_work.ipynb. 9001 is the upload's number.
_UPLOAD = r"_(?:(\d+)_(.+)|(?:text|link)\.html)"
_ANONYMOUS = re.compile(rf"()(LATE_)?(anon_[A-Za-z0-9]{{5}}){_UPLOAD}")
_NAME = r"[\w\x80-\U0010ffff]*?"  # \w alone would leave out accents and vowel signs
_CANVAS = [re.compile(rf"({name})_(LATE_)?(\d+){_UPLOAD}") for name in (_NAME, rf"{_NAME}_\d+")]


class File(NamedTuple):
    path: Path
    name: str  # as the student had it, from the top of their hand-in
    time: float  # of its upload or, failing that, its last change. Only the order has a meaning.


@dataclass
class Submission:
    label: str  # its folder's name, or the part of its files' names that is the student's
    system: str = ""
    name: str = ""
    ids: tuple[str, ...] = ()  # the system's for the student; Blackboard's may be any of several
    is_late: bool = False
    files: list[File] = field(default_factory=list)


def is_a_notebook(name: str) -> bool:
    """A browser may add an ending, as in work.ipynb.json."""
    return ".ipynb" in map(str.lower, Path(name).suffixes[-2:])


def files_in(folder: Path) -> list[File]:
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in sorted(folders) if not _is_hidden(name)]
        for path in (Path(parent, name) for name in sorted(names) if not _is_hidden(name)):
            if path.is_file():
                found.append(File(path, path.relative_to(folder).as_posix(), path.stat().st_mtime))
    return found


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name in ("__MACOSX", "__pycache__")


def submissions_in(
    folder: Path, leave_out: list[Path], canvas_ids: Collection[str]
) -> list[Submission]:
    if not folder.is_dir():
        raise CourseError(f"{folder} is not a folder. Name one that has a folder for each student.")
    ours = {path.resolve() for path in leave_out}
    entries = sorted(folder.iterdir(), key=lambda path: (path.name.casefold(), path.name))
    entries = [
        e for e in entries if not _is_hidden(e.name) and e.resolve() not in ours and e.exists()
    ]
    named = dict(_from_moodle(entries)) | dict(_from_blackboard(entries))
    named |= _from_canvas([e for e in entries if e.is_file() and e not in named], canvas_ids)
    others = [e for e in entries if e.is_file() and e not in named and not is_a_notebook(e.name)]
    for other in others:
        print(f"{other.name!r} is nobody's hand-in.")
    found: dict[str, Submission] = {}
    for entry in (entry for entry in entries if entry not in others):
        if entry in named:
            one = named[entry]
        elif entry.is_dir():
            one = Submission(entry.name, files=files_in(entry))
        else:  # a loose notebook may read the files beside it
            one = Submission(entry.stem, files=[_loose(path) for path in (entry, *others)])
        first = found.setdefault(one.label, one)
        if first is not one:
            first.files += one.files
            first.is_late |= one.is_late
    return list(found.values())


def _loose(path: Path, name: str = "") -> File:
    return File(path, name or path.name, path.stat().st_mtime)


def _from_moodle(entries: list[Path]) -> Iterator[tuple[Path, Submission]]:
    for entry in entries:
        if found := _MOODLE.fullmatch(entry.name):
            name, number, own_name = found.groups()
            files = files_in(entry) if entry.is_dir() else [_loose(entry, own_name)]
            label = f"{name}_{number}" if number else name
            yield entry, Submission(label, "Moodle", name, (number or "",), files=files)


def _from_blackboard(entries: list[Path]) -> Iterator[tuple[Path, Submission]]:
    matches = {
        e: found for e in entries if e.is_file() and (found := _BLACKBOARD.fullmatch(e.name))
    }
    # A title and a username may both hold underscores, but the title is the same for everyone.
    shared = len(os.path.commonprefix([found[1] for found in matches.values()]))
    for entry, found in matches.items():
        label, stamp, own_name = found.groups()
        ids = tuple(label[n + 1 :] for n in range(shared) if label[n] == "_")
        file = File(entry, own_name or "receipt.txt", _as_time(stamp.replace("-", "")))
        yield entry, Submission(label, "Blackboard", ids=ids, files=[file])


def _from_canvas(entries: list[Path], known: Collection[str]) -> dict[Path, Submission]:
    named = {}
    for entry in entries:
        # A group may be called team_1, so that there are two ways to read the numbers.
        readings = [m for pattern in (_ANONYMOUS, *_CANVAS) if (m := pattern.fullmatch(entry.name))]
        for found in sorted(readings, key=lambda found: found[3] not in known)[:1]:
            name, late, id_, upload, own_name = found.groups()
            # Canvas calls a second data.txt data-1.txt, which may also be its real name.
            names = {own_name or "text.html"}
            if own_name and not is_a_notebook(own_name):
                names.add(re.sub(r"-\d+(?=\.\w+$|$)", "", own_name, count=1))
            files = [File(entry, one, _as_time(upload or "0")) for one in sorted(names)]
            label = f"{name}_{id_}" if name else id_
            named[entry] = Submission(label, "Canvas", name, (id_,), bool(late), files)
    # Names such as hw_3_2026001_ann.ipynb have the same shape, and would all be one student's.
    ids = {one.ids[0] for one in named.values()}
    notebooks = sum(is_a_notebook(entry.name) for entry in named)
    return {} if len(ids) == 1 and notebooks > 1 and ids.isdisjoint(known) else named


def _as_time(number: str) -> float:
    """Turn uploads' numbers into times a minute apart, so that no two seem saved together."""
    return 60.0 * int(number)
