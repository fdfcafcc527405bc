"""A learner's own copy of the course: make it, and bring it up to date."""

import json
import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from coursekit import storage
from coursekit.checks.courses import HANDOUT_MARK, is_a_handout
from coursekit.checks.courses import OURS as COURSE
from coursekit.classroom import editions
from coursekit.classroom.downloads import files_in
from coursekit.errors import CourseError
from coursekit.words import count


def own_folder(folder: Path) -> Path:
    folder = folder.expanduser().resolve()
    if folder == COURSE:
        raise CourseError(
            f"{folder} holds the originals of the course. Name a folder of your own, "
            "such as my-course."
        )
    return folder


def has_checks(folder: Path) -> bool:
    """Whether it is a teacher's course or a handout, to which our notebooks do not belong."""
    return (folder / "checks").is_dir() and not is_a_copy(folder)


def files_under(folder: Path, part: str) -> dict[str, bytes]:
    """The contents of each file in a part such as `public`, by its path from the folder."""
    return {f"{part}/{file.name}": storage.read(file.path) for file in files_in(folder / part)}


def is_a_copy(folder: Path) -> bool:
    return any(folder.glob("notebooks/*.ipynb")) or any(folder.glob("exercises/*.ipynb"))


def _originals(folder: Path, solutions: bool | None = None) -> list[Path]:
    """Unless told, a new copy gets the solutions, and an old one only if it has some."""
    if solutions is None:
        solutions = not is_a_copy(folder) or any(folder.glob("solutions/*.ipynb"))
    parts = ["solutions", "notebooks", "exercises"] if solutions else ["notebooks", "exercises"]
    return [original for part in parts for original in sorted((COURSE / part).glob("*.ipynb"))]


def new(folder: Path, solutions: bool | None) -> None:
    copied, kept = copy_course(folder, solutions)
    print(f"Copied {count(copied, 'notebook')} to {folder}.")
    if kept:
        print(f"Left {count(kept, 'notebook')} of yours untouched.")
    print(f'To open the course: coursekit lab "{folder}"')


def copy_course(folder: Path, solutions: bool | None = None) -> tuple[int, int]:
    """Add the notebooks that the folder lacks. Returns how many were copied, and how many kept."""
    if has_checks(folder := own_folder(folder)):
        raise CourseError(f"{folder} holds a teacher's sets. Give the course a folder of its own.")
    originals = _originals(folder, solutions)
    copied = sum(_copy(original, folder / original.relative_to(COURSE)) for original in originals)
    return copied, len(originals) - copied


def _copy(original: Path, file: Path) -> bool:
    return create(file, editions.as_bytes(editions.stamped(original.read_bytes())))


def _read(file: Path) -> editions.Notebook | None:
    """Read a learner's notebook. Returns None if it is damaged."""
    try:
        notebook: editions.Notebook = json.loads(storage.read(file))
        parts = [notebook["metadata"], *(cell["metadata"] for cell in notebook["cells"])]
        "".join(line for cell in notebook["cells"] for line in cell["source"])  # must be text
    except (CourseError, ValueError, LookupError, TypeError):
        return None
    return notebook if all(isinstance(part, dict) for part in parts) else None


class _Pair(NamedTuple):
    """An original, and a file that is a copy of it or else the place for one."""

    original: Path
    file: Path
    name: str  # of the original, in the course


def _outdated(folder: Path, handout: Path | None) -> Iterator[_Pair]:
    """Each notebook that is missing, damaged or of another edition, under whatever name."""
    originals = sorted(handout.glob("*.ipynb")) if handout else _originals(folder)
    places = {one: folder / one.relative_to(handout or COURSE) for one in originals}
    for original, place in places.items():
        name = "exercises/handout" if handout else original.relative_to(COURSE).as_posix()
        files = [place] if place.exists() else []
        for other in sorted(set(place.parent.glob("*.ipynb")) - set(places.values())):
            if (mine := _read(other)) and editions.is_a_copy_of(mine, original.read_bytes(), name):
                files.append(other)
        for file in files or [place]:
            if not (mine := _read(file)) or not editions.is_current(mine, original.read_bytes()):
                yield _Pair(original, file, name)


def outdated(folder: Path, handout: Path | None = None) -> list[Path]:
    """The notebooks that `update` would write."""
    return [file for _, file, _ in _outdated(folder, handout) if _read(file) or not file.exists()]


def update(folder: Path, handout: Path | None = None) -> int:
    """Bring each notebook up to date. Returns 1 if one is still out of date, and otherwise 0."""
    folder = own_folder(folder)
    _require_a_copy(folder, handout)
    work = [(pair.file, partial(_renew, pair, folder)) for pair in _outdated(folder, handout)]
    others = files_under(handout, "checks") | files_under(handout, "public") if handout else {}
    for name, data in others.items():
        if not (file := folder / name).is_file() or storage.read(file) != data:
            work.append((file, partial(_replace, file, data, folder)))
    changes, renewed, left = 0, 0, 0
    for file, step in work:
        name = file.relative_to(folder).as_posix()
        try:
            news = step()
        except CourseError as error:
            print(f"{name}: left as it is. {error}")
            left += 1
            continue
        if news:
            print(f"{name}: {news}")
        changes, renewed = changes + 1, renewed + (not news)
    if renewed:
        print(f"Renewed {count(renewed, 'notebook')} that you had not changed.")
    if changes:
        print(f"Updated {count(changes, 'file' if handout else 'notebook')} in all.")
    if left:
        print(f"{count(left, 'file')} could not be updated.")
    elif not changes:
        print("Your copy is up to date.")
    for depth in ("", "*/", "*/*/") if not handout else ():
        for mark in sorted(folder.glob(f"{depth}checks/{HANDOUT_MARK}")):
            print(_needs_its_handout(mark.parents[1]))
    return 1 if left and outdated(folder, handout) else 0


def _needs_its_handout(folder: Path) -> str:
    return (
        f"The sets in {folder} are your teacher's. To take their corrections, get the new handout "
        f'and run: coursekit update "{folder}" --from HANDOUT'
    )


def _require_a_copy(folder: Path, handout: Path | None) -> None:
    if not handout and not is_a_copy(folder):
        if is_a_handout(folder):
            raise CourseError(_needs_its_handout(folder))
        raise CourseError(
            f"{folder} is not a copy of the course. Name yours, or make one with coursekit new."
        )
    if handout and not (is_a_handout(handout) and all(map(_read, handout.glob("*.ipynb")))):
        raise CourseError(
            f"{handout} is not a whole handout. Name the folder that has the new notebooks and "
            "checks in it. If it is a zip file, unpack it first."
        )
    if handout and (folder == handout or not any(folder.glob("*.ipynb"))):
        raise CourseError(f"Name first the folder that has your own notebooks, and not {folder}.")


def _renew(pair: _Pair, folder: Path) -> str:
    """Update one notebook. Returns what to tell the learner: nothing, if it had no work in it."""
    if _copy(pair.original, pair.file):
        return "added."
    if not (mine := _read(pair.file)):
        raise CourseError("It cannot be read. Rename it to get a new one.")
    merge = editions.merged(mine, pair.original.read_bytes(), pair.name)
    kept = _replace(pair.file, editions.as_bytes(merge.notebook), folder)
    if not (merge.answers or merge.other_cells):
        return ""
    yours = f"{count(merge.answers, 'answer')} and {count(merge.other_cells, 'other cell')}"
    return kept.replace("updated.", f"updated, keeping {yours} of yours.")


def _replace(file: Path, data: bytes, folder: Path) -> str:
    """Replace a file whole or not at all, and only after the old one has been kept."""
    if create(file, data):
        return "added."
    if not os.access(file, os.W_OK):
        raise CourseError("It is read-only. Allow writing to it, and update again.")
    storage.make_folder((place := folder / "earlier" / file.relative_to(folder)).parent)
    kept = storage.keep(file, place).relative_to(folder)
    storage.write(file, data)
    return f"updated. Your old copy is {kept}."


def create(path: Path, content: bytes) -> bool:
    """Write a file unless there is one of that name, and say whether it was written."""
    if is_new := not os.path.lexists(path):
        storage.make_folder(path.parent)
        storage.write(path, content)
    return is_new
