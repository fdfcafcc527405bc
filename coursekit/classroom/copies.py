"""A learner's own copy of the course: make it, and bring it up to date."""

import json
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


def outdated(folder: Path) -> list[Path]:
    """The files that `update` would write."""

    def is_outdated(original: Path, file: Path) -> bool:
        mine = _read(file)
        return not editions.is_current(mine, original.read_bytes()) if mine else not file.exists()

    return [file for original, file in _pairs(folder) if is_outdated(original, file)]


def update(folder: Path) -> None:
    """Each notebook is replaced whole or not at all, and only after its old file has been kept."""
    folder = own_folder(folder)
    if not is_a_copy(folder):
        raise CourseError(
            f"{folder} is not a copy of the course. Name yours, or make one with coursekit new."
        )
    changes, renewed = 0, 0
    for original, file in _pairs(folder):
        name, data = file.relative_to(folder).as_posix(), original.read_bytes()
        if not file.exists():
            _copy(original, file)
            print(f"{name}: added.")
        elif not (mine := _read(file)):
            print(f"{name}: left as it is, as it cannot be read. Rename it to get a new one.")
            continue
        elif editions.is_current(mine, data):
            continue
        else:
            merge = editions.merged(mine, data, original.relative_to(COURSE).as_posix())
            storage.make_folder((folder / "earlier" / name).parent)
            kept = storage.keep(file, folder / "earlier" / name).relative_to(folder)
            storage.write(file, editions.as_bytes(merge.notebook))
            if merge.answers or merge.other_cells:
                yours = (
                    f"{count(merge.answers, 'answer')} and {count(merge.other_cells, 'other cell')}"
                )
                print(f"{name}: updated, keeping {yours} of yours. Your old copy is {kept}.")
            else:
                renewed += 1
        changes += 1
    if renewed:
        print(f"Renewed {count(renewed, 'notebook')} that you had not changed.")
    print(
        f"Updated {count(changes, 'notebook')} in all." if changes else "Your copy is up to date."
    )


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
