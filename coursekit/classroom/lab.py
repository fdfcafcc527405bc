"""Open JupyterLab on a learner's copy of the course."""

import os
from pathlib import Path

from coursekit.classroom.copies import copy_course, has_checks, outdated, own_folder
from coursekit.words import count

FIRST_LESSON = "notebooks/00-start-here.ipynb"


def open_lab(folder: Path, no_browser: bool = False, port: int | None = None) -> None:
    """Serve the folder on loopback, behind Jupyter's token, until the learner stops it."""
    from jupyterlab.labapp import LabApp

    folder = own_folder(folder)
    if not has_checks(folder) and not any(folder.glob("notebooks/*.ipynb")):
        copy_course(folder)
    elif not has_checks(folder) and (news := outdated(folder)):
        print(
            f"There is an update for {count(len(news), 'notebook')}. It keeps your work. To bring "
            f'it in, stop JupyterLab and run: coursekit update "{folder}"'
        )
    os.chdir(folder)
    options = [
        "--ServerApp.ip=127.0.0.1",
        f"--ServerApp.root_dir={folder}",
        "--ServerApp.allow_root=True",  # in a container there is often no other user
    ]
    if (folder / FIRST_LESSON).exists():
        options.append(f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}")
    if no_browser:
        options.append("--no-browser")
    if port is not None:
        options.append(f"--port={port}")
    print(
        "If no browser opens, or it cannot open a file, copy into it the address below that "
        "begins http://127.0.0.1, with its token.",
        flush=True,
    )
    LabApp.launch_instance(options)
