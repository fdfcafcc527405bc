"""A learner's own copy of the course: make it, and bring it up to date."""

import json
import os
from collections.abc import Iterator
from pathlib import Path

from coursekit import storage
from coursekit.checks.courses import OURS as COURSE
from coursekit.classroom import editions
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


def is_a_copy(folder: Path) -> bool:
    return any(folder.glob("notebooks/*.ipynb")) or any(folder.glob("exercises/*.ipynb"))


def _originals(folder: Path, solutions: bool | None = None) -> list[Path]:
    """Unless told, a new copy gets the solutions, and an old one only if it has some."""
    if solutions is None:
        solutions = not is_a_copy(folder) or any(folder.glob("solutions/*.ipynb"))
    parts = ["solutions", "notebooks", "exercises"] if solutions else ["notebooks", "exercises"]
    return [original for part in parts for original in sorted((COURSE / part).glob("*.ipynb"))]


def copy_course(folder: Path, solutions: bool | None = None) -> tuple[int, int]:
    """Add the notebooks that the folder lacks. Returns how many were copied, and how many kept."""
    folder = own_folder(folder)
    originals = _originals(folder, solutions)
    copied = sum(_copy(original, folder / original.relative_to(COURSE)) for original in originals)
    return copied, len(originals) - copied


def _copy(original: Path, file: Path) -> bool:
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        return create(file, editions.as_bytes(editions.stamped(original.read_bytes())))
    except OSError as error:
        raise CourseError(
            f"The course cannot be copied to {file.parent}: {error.strerror}. "
            "Name a folder that you can write to."
        ) from None


def _read(file: Path) -> editions.Notebook | None:
    """A learner's notebook, or None if it is damaged."""
    try:
        notebook: editions.Notebook = json.loads(storage.read(file))
        parts = [notebook["metadata"], *(cell["metadata"] for cell in notebook["cells"])]
        "".join(line for cell in notebook["cells"] for line in cell["source"])
    except (CourseError, ValueError, LookupError, TypeError):
        return None
    return notebook if all(isinstance(part, dict) for part in parts) else None


def _pairs(folder: Path) -> Iterator[tuple[Path, Path]]:
    """Each original, with each file that is a copy of it, or else with the place for one."""
    places = {original: folder / original.relative_to(COURSE) for original in _originals(folder)}
    for original, place in places.items():
        name = original.relative_to(COURSE).as_posix()
        files = [place] if place.exists() else []
        for other in sorted(set(place.parent.glob("*.ipynb")) - set(places.values())):
            if (mine := _read(other)) and editions.is_a_copy_of(mine, original.read_bytes(), name):
                files.append(other)
        yield from ((original, file) for file in files or [place])


def _outdated(folder: Path) -> list[tuple[Path, Path]]:
    return [
        (original, file)
        for original, file in _pairs(folder)
        if not ((mine := _read(file)) and editions.is_current(mine, original.read_bytes()))
    ]


def outdated(folder: Path) -> list[Path]:
    """The files that `update` would write."""
    return [file for _, file in _outdated(folder) if _read(file) or not file.exists()]


def update(folder: Path) -> int:
    """Bring each notebook up to date. Returns 1 if one is still out of date, and otherwise 0."""
    folder = own_folder(folder)
    if not is_a_copy(folder):
        raise CourseError(
            f"{folder} is not a copy of the course. Name yours, or make one with coursekit new."
        )
    changes, renewed, left = 0, 0, 0
    for original, file in _outdated(folder):
        name = file.relative_to(folder).as_posix()
        try:
            news = _renew(original, file, folder)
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
        print(f"Updated {count(changes, 'notebook')} in all.")
    if left:
        print(f"{count(left, 'notebook')} could not be updated.")
    elif not changes:
        print("Your copy is up to date.")
    return 1 if left and outdated(folder) else 0


def _renew(original: Path, file: Path, folder: Path) -> str:
    """Replace a notebook whole, after keeping the old one. Says what there is to tell, if any."""
    if not file.exists():
        _copy(original, file)
        return "added."
    if not (mine := _read(file)):
        raise CourseError("It cannot be read. Rename it to get a new one.")
    if not os.access(file, os.W_OK):
        raise CourseError("It is read-only. Allow writing to it, and update again.")
    merge = editions.merged(mine, original.read_bytes(), original.relative_to(COURSE).as_posix())
    place = folder / "earlier" / file.relative_to(folder)
    storage.make_folder(place.parent)
    kept = storage.keep(file, place).relative_to(folder)
    storage.write(file, editions.as_bytes(merge.notebook))
    if not (merge.answers or merge.other_cells):
        return ""
    yours = f"{count(merge.answers, 'answer')} and {count(merge.other_cells, 'other cell')}"
    return f"updated, keeping {yours} of yours. Your old copy is {kept}."


def create(path: Path, content: bytes) -> bool:
    """Write a file unless there is one of that name, and say whether it was written."""
    try:
        file = path.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()  # half a notebook would pass for the learner's work, and never be replaced
        raise
    return True
