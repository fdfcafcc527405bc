"""Rebuild the saved outputs of notebooks/ and solutions/, and generate exercises/.

In a solution, a cell tagged `answer:NAME` becomes that exercise's starter, and a cell tagged
`solution` is dropped. Name lessons on the command line, such as `03`, to rebuild only those.
"""

import hashlib
import json
import os
import sys
from copy import deepcopy
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from coursekit.checks import find
from coursekit.classroom.copying import KERNEL, exercise_of

ROOT = Path(__file__).resolve().parents[1]


def read(path: Path) -> NotebookNode:
    return nbformat.read(path, as_version=4)


def fingerprint(notebook: NotebookNode) -> str:
    """Changes when someone types in a notebook, and not when they only run it."""
    sources = [cell.source for cell in notebook.cells if cell.source]
    return hashlib.sha256(json.dumps(sources).encode()).hexdigest()[:16]


def exercises_from(solution: NotebookNode) -> NotebookNode:
    notebook = deepcopy(solution)
    notebook.cells = [c for c in notebook.cells if "solution" not in c.metadata.get("tags", [])]
    for cell in notebook.cells:
        if name := exercise_of(cell):
            cell.source = find(name).starter
    notebook.metadata["coursekit"] = {"generated": fingerprint(notebook)}
    return notebook


def worked_in(path: Path) -> bool:
    try:
        notebook = read(path)
    except ValueError:
        return True
    return notebook.metadata.get("coursekit", {}).get("generated") != fingerprint(notebook)


def executed(notebook: NotebookNode) -> NotebookNode:
    """The notebook run from the top, with nothing left in it that differs from run to run."""
    notebook = deepcopy(notebook)
    stamp = {key: value for key, value in notebook.metadata.items() if key == "coursekit"}
    os.environ["TQDM_DISABLE"] = "1"  # a progress bar differs from run to run
    with TemporaryDirectory() as scratch:
        NotebookClient(
            notebook,
            kernel_name="python3",
            timeout=60,
            record_timing=False,
            store_widget_state=False,
            coalesce_streams=True,
        ).execute(cwd=scratch)
    notebook.metadata = nbformat.from_dict(KERNEL | stamp)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):  # a widget is saved as its still picture
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    return notebook


def rebuild(root: Path, lessons: tuple[str, ...]) -> None:
    def chosen(part: str) -> list[Path]:
        return [p for p in sorted(root.glob(f"{part}/*.ipynb")) if p.name.startswith(lessons or "")]

    if worked := [f"exercises/{path.name}" for path in chosen("exercises") if worked_in(path)]:
        sys.exit(
            f"Nothing was rebuilt, because someone has worked in {', '.join(worked)}. "
            "Move the file away to keep that work, or delete it. To change a task, edit solutions/."
        )
    built = {path: executed(read(path)) for path in chosen("notebooks") + chosen("solutions")}
    for path in chosen("solutions"):
        built[root / "exercises" / path.name] = executed(exercises_from(built[path]))
    for path, notebook in built.items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
        print("Built", path.relative_to(root))


if __name__ == "__main__":
    rebuild(ROOT, tuple(sys.argv[1:]))
