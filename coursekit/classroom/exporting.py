"""`coursekit nbgrader`: the exercise sets, as the source folder of an nbgrader course."""

import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from coursekit import storage
from coursekit.checks import find
from coursekit.classroom.copying import create, exercise_of
from coursekit.classroom.handins import set_files
from coursekit.words import count

# nbgrader's own stub raises an error, which would follow our starters.
_CONFIG = """c = get_config()
c.CourseDirectory.course_id = "coursekit"
c.ClearSolutions.code_stub = {"python": "# Write your answer above."}
c.Execute.timeout = 90
"""
_TEST = """verdict = {check}
display(verdict)
assert verdict, verdict.status
### BEGIN HIDDEN TESTS
assert {further}
### END HIDDEN TESTS"""


def export(folder: Path) -> None:
    """Files that are there already are left as they are."""
    new = 0
    for master in set_files().values():
        storage.make_folder(assignment := folder / "source" / master.stem)
        notebook = _as_source(nbformat.read(master, as_version=4))
        new += create(assignment / master.name, nbformat.writes(notebook).encode())
    if not create(folder / "nbgrader_config.py", _CONFIG.encode()):
        print(
            "nbgrader_config.py has been left as it was. These settings suit the "
            f"course:\n{_CONFIG}"
        )
    print(f"Wrote {count(new, 'assignment')} in {folder / 'source'}.")


def _as_source(notebook: NotebookNode) -> NotebookNode:
    notebook.cells = [c for c in notebook.cells if "solution" not in c.metadata.get("tags", [])]
    name = ""
    for cell in notebook.cells:
        role = {"grade": False, "solution": False, "locked": True, "grade_id": cell.id}
        if answered := exercise_of(cell):
            name, starter = answered, find(answered).starter
            cell.source = f"{starter}\n### BEGIN SOLUTION\n{cell.source}\n### END SOLUTION"
            role |= {"solution": True, "locked": False, "grade_id": name.replace(".", "-")}
        elif cell.source.startswith("check("):
            further = f"{cell.source.removesuffix(')')}, further=True)"
            cell.source = _TEST.format(check=cell.source, further=further)
            role |= {"grade": True, "points": 1, "grade_id": f"check-{name.replace('.', '-')}"}
        elif cell.cell_type == "markdown":
            # The lessons are not beside an assignment, so links to them would lead nowhere.
            cell.source = re.sub(r"\[([^]]+)\]\(\.\./[^)]+\)", r"\1", cell.source)
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
        cell.metadata["nbgrader"] = {**role, "task": False, "schema_version": 3}
    return notebook
