"""Copy the course to a learner's own folder."""

from pathlib import Path

from coursekit.checks.courses import OURS as COURSE
from coursekit.errors import CourseError


def own_folder(folder: Path) -> Path:
    folder = folder.expanduser().resolve()
    if folder == COURSE:
        raise CourseError(
            f"{folder} holds the originals of the course. Name a folder of your own, "
            "such as my-course."
        )
    return folder


def copy_course(folder: Path, solutions: bool = True) -> tuple[int, int]:
    """Add the notebooks that the folder lacks. Returns how many were copied, and how many kept."""
    folder = own_folder(folder)
    copied = kept = 0
    for part in (
        ["notebooks", "exercises", "solutions"] if solutions else ["notebooks", "exercises"]
    ):
        try:
            (folder / part).mkdir(parents=True, exist_ok=True)
            for original in sorted((COURSE / part).glob("*.ipynb")):
                if create(folder / part / original.name, original.read_bytes()):
                    copied += 1
                else:
                    kept += 1
        except OSError as error:
            raise CourseError(
                f"The course cannot be copied to {folder / part}: {error.strerror}. "
                "Name a folder that you can write to."
            ) from None
    return copied, kept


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
