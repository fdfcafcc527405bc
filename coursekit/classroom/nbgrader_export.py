"""`coursekit nbgrader`: the exercise sets, as the source folder of an nbgrader course."""

import re
from pathlib import Path

from nbformat import NotebookNode

from coursekit.checks import find
from coursekit.checks.courses import OURS
from coursekit.checks.masters import CHECK, masters_in, tagged
from coursekit.checks.recording import is_for_grading_only
from coursekit.classroom import notebooks
from coursekit.classroom.copies import create
from coursekit.classroom.teachers_course import beside_the_notebooks, prove, put
from coursekit.words import count

# nbgrader's own stub raises an error, which would follow our starters.
_CONFIG = """c = get_config()
c.CourseDirectory.course_id = "coursekit"
c.ClearSolutions.code_stub = {"python": "# Write your answer above."}
c.Execute.timeout = 90
"""
_TEST = """verdict = {check}
display(verdict)
{visible}### BEGIN HIDDEN TESTS
{course}assert {further}
### END HIDDEN TESTS"""


def export(folder: Path, course: Path | None = None) -> None:
    """Export our sets, or else a teacher's. Notebooks that are there already are left alone."""
    masters, new = prove(course) if course else masters_in(OURS), 0
    checks = beside_the_notebooks(masters) if course else {}
    for master in masters:
        file = folder / "source" / master.file.stem / master.file.name
        new += create(file, notebooks.as_bytes(_as_source(master.file, course)))
        put(checks, file.parent)
    if not create(folder / "nbgrader_config.py", _CONFIG.encode()):
        print("nbgrader_config.py has been left as it was. These settings suit the course:")
        print(_CONFIG)
    print(f"Wrote {count(new, 'assignment')} in {folder / 'source'}.")


def _as_source(master: Path, course: Path | None) -> NotebookNode:
    notebook = notebooks.without_explanations(notebooks.with_tags(master))
    # The checks that go with an assignment have no hidden cases, so a hidden test fetches them.
    fetch = (
        f"import coursekit.checks\ncoursekit.checks.use_course({str(course)!r})\n" if course else ""
    )
    for number, cell in enumerate(notebook.cells):
        role: dict[str, object] = {"grade": False, "solution": False, "locked": True}
        role["grade_id"] = cell.get("id", f"cell-{number}")
        if name := notebooks.exercise_of(cell):
            starter = find(name).starter_code
            cell.source = f"{starter}\n### BEGIN SOLUTION\n{cell.source}\n### END SOLUTION"
            role |= {"solution": True, "locked": False, "grade_id": name.replace(".", "-")}
        elif names := tagged(cell, "written"):
            role |= {"solution": True, "locked": False, "grade_id": names[0].replace(".", "-")}
            role |= {"grade": True, "points": 1}
        elif cell.cell_type == "code" and (check := CHECK.search(cell.source)):
            further = f"{check[0].removesuffix(')')}, further=True)"
            is_hidden = course and is_for_grading_only(find(check[1]))
            visible = "" if is_hidden else "assert verdict, verdict.status\n"
            cell.source = _TEST.format(
                check=check[0], visible=visible, course=fetch, further=further
            )
            role |= {"grade": True, "points": 1, "grade_id": f"check-{check[1].replace('.', '-')}"}
        elif cell.cell_type == "markdown":
            # The lessons are not beside an assignment, so links to them would lead nowhere.
            cell.source = re.sub(r"\[([^]]+)\]\(\.\./[^)]+\)", r"\1", cell.source)
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
        cell.metadata["nbgrader"] = {**role, "task": False, "schema_version": 3}
    return notebook
