"""Rebuild the saved outputs of notebooks/ and solutions/, and generate exercises/.

Name lessons on the command line, such as `03`, to rebuild only those.
"""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from nbformat import NotebookNode

from coursekit.classroom import notebooks
from coursekit.classroom.notebooks import as_bytes, exercises_from, with_tags, worked_in
from tools import slides

ROOT = Path(__file__).resolve().parents[1]


def executed(notebook: NotebookNode) -> NotebookNode:
    with TemporaryDirectory() as scratch:
        shutil.copytree(ROOT / "exercises", Path(scratch, "exercises"))  # for lesson 00's progress
        (here := Path(scratch, "notebooks")).mkdir()
        shutil.copy(ROOT / "notebooks/00-start-here.ipynb", here)  # which also gives their order
        return notebooks.executed(notebook, here)


def rebuild(root: Path, lessons: tuple[str, ...]) -> None:
    def chosen(part: str) -> list[Path]:
        return [p for p in sorted(root.glob(f"{part}/*.ipynb")) if p.name.startswith(lessons or "")]

    if worked := [f"exercises/{path.name}" for path in chosen("exercises") if worked_in(path)]:
        sys.exit(
            f"Nothing was rebuilt, because someone has worked in {', '.join(worked)}. "
            "Move the file away to keep that work, or delete it. To change a task, edit solutions/."
        )
    built = {path: executed(with_tags(path)) for path in chosen("solutions")}
    for path in chosen("solutions"):
        built[root / "exercises" / path.name] = executed(exercises_from(built[path]))
    _write(root, built)
    built = {path: executed(with_tags(path)) for path in chosen("notebooks")}
    for path, lesson in built.items():
        if path.name[:2].isdecimal():
            slides.tag(lesson)
    _write(root, built)


def _write(root: Path, built: dict[Path, NotebookNode]) -> None:
    for path, notebook in built.items():
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(as_bytes(notebook))
        print("Built", path.relative_to(root))


if __name__ == "__main__":
    rebuild(ROOT, tuple(sys.argv[1:]))
