"""Make a learner's notebook from a master, and run a notebook for its outputs."""

import hashlib
import json
import os
from copy import deepcopy
from pathlib import Path
from subprocess import DEVNULL
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbformat import NotebookNode

from coursekit.checks import find, stamps
from coursekit.checks.masters import UNWRITTEN, read_master, tagged

KERNEL = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def read(path: Path) -> NotebookNode:
    notebook: NotebookNode = nbformat.read(path, as_version=4)
    return notebook


def as_bytes(notebook: NotebookNode) -> bytes:
    return f"{nbformat.writes(notebook)}\n".encode()


def exercise_of(cell: Any) -> str | None:
    """The name of the exercise that a notebook's cell answers."""
    return next(iter(tagged(cell, "answer")), None)


def with_tags(master: Path) -> NotebookNode:
    """A master, with each solution's cell tagged `answer:NAME`."""
    notebook = read(master)
    names = {place: name for name, place in read_master(master).places.items()}
    for place, cell in enumerate(notebook.cells):
        tags = [tag for tag in cell.metadata.pop("tags", []) if not tag.startswith("answer:")]
        if place in names:
            tags.append(f"answer:{names[place]}")
        if tags:
            cell.metadata["tags"] = tags
    return notebook


def without_explanations(master: NotebookNode) -> NotebookNode:
    notebook = deepcopy(master)
    notebook.cells = [c for c in notebook.cells if "solution" not in c.metadata.get("tags", [])]
    return notebook


def exercises_from(master: NotebookNode) -> NotebookNode:
    """Each solution gives way to its starter, and each cell tagged `solution` is dropped."""
    notebook = without_explanations(master)
    for cell in notebook.cells:
        if name := exercise_of(cell):
            cell.source = find(name).starter_code
        elif tagged(cell, "written"):
            cell.source = UNWRITTEN
            cell.pop("attachments", None)
    notebook.metadata["coursekit"] = {"generated": fingerprint(notebook)}
    return notebook


def fingerprint(notebook: NotebookNode) -> str:
    """Changes when someone types in a notebook, and not when they only run it."""
    sources = [cell.source for cell in notebook.cells if cell.source]
    return hashlib.sha256(json.dumps(sources).encode()).hexdigest()[:16]


def worked_in(path: Path) -> bool:
    try:
        notebook = read(path)
    except ValueError:
        return True
    return bool(notebook.metadata.get("coursekit", {}).get("generated") != fingerprint(notebook))


def executed(notebook: NotebookNode, folder: Path, allow_errors: bool = False) -> NotebookNode:
    """The notebook run from the top, with nothing left in it that differs from run to run."""
    notebook = deepcopy(notebook)
    stamp = {key: value for key, value in notebook.metadata.items() if key == "coursekit"}
    this_python = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    NotebookClient(
        notebook,
        km=this_python,
        timeout=120,
        allow_errors=allow_errors,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
    ).execute(
        cwd=str(folder), env=os.environ | {"TQDM_DISABLE": "1"}, stderr=DEVNULL, cleanup_kc=True
    )
    notebook.metadata = nbformat.from_dict(KERNEL | stamp)
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        cell.outputs = [one for one in cell.outputs if stamps.KEY not in one.get("metadata", {})]
        for output in cell.outputs:  # a widget is saved as its still picture
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    return notebook
