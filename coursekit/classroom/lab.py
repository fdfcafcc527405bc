"""Open JupyterLab on a learner's copy of the course."""

import os
from pathlib import Path
from typing import Any

from coursekit.classroom.copying import copy_course, own_folder

FIRST_LESSON = "notebooks/00-start-here.ipynb"
_WIDGET = "application/vnd.jupyter.widget-view+json"


def open_lab(folder: Path, browser: bool = True, port: int | None = None) -> None:
    """Serve the folder on loopback, behind Jupyter's token, until the learner stops it."""
    from jupyterlab.labapp import LabApp

    folder = own_folder(folder)
    if not any(folder.glob("notebooks/*.ipynb")):
        copy_course(folder)
    os.chdir(folder)
    options = [
        "--ServerApp.ip=127.0.0.1",
        f"--ServerApp.root_dir={folder}",
        "--ServerApp.allow_root=True",  # in a container there is often no other user
        f"--ContentsManager.pre_save_hook={__name__}.before_saving",
    ]
    if (folder / FIRST_LESSON).exists():
        options.append(f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}")
    if not browser:
        options.append("--no-browser")
    if port is not None:
        options.append(f"--port={port}")
    print(
        "If no browser opens, or it cannot open a file, copy into it the address below that "
        "begins http://127.0.0.1, with its token.",
        flush=True,
    )
    LabApp.launch_instance(options)


def before_saving(model: dict[str, Any], **_: object) -> None:
    if model.get("type") == "notebook" and model.get("content"):
        keep_stills(model["content"])


def keep_stills(notebook: dict[str, Any]) -> None:
    """Save each widget as its still picture.

    A saved pointer to a live widget shows "model not found" once its kernel has gone, unless the
    widget's state is saved too.
    """
    if "widgets" in notebook.get("metadata", {}):
        return
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            if "text/html" in output.get("data", {}):
                output["data"].pop(_WIDGET, None)
