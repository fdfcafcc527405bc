"""A CODIL text to edit, and pictures of two kinds of file. Importing this loads ipywidgets."""

from graphlib import CycleError, TopologicalSorter

from IPython.core.getipython import get_ipython

from coursekit.codil import pictures
from coursekit.codil.execution import Execution, run
from coursekit.codil.language import stated, subjects
from coursekit.core.codil import File
from coursekit.display import Picture
from coursekit.display.workbench import Trial, Workbench
from coursekit.errors import CourseError

_MOST_ITEMS = 5_000  # to read after each key press


class CodilBench(Workbench):
    def trial(self, text: str) -> Trial:
        done = run(text, getattr(get_ipython(), "user_ns", {}), _MOST_ITEMS)
        return Trial(done.film(), f"{done.heading()} {done.reason}", not done)

    def blank(self) -> Picture:
        return pictures.ending([])


def workbench(text: str) -> Workbench:
    return CodilBench("codil", text, "CODIL")


def condition(done: Execution, file: str) -> Picture:
    """The last time that a run tested this file: which items were true, false or not reached."""
    name, depth = file.upper(), 0
    file_read: File = ()
    results: dict[tuple[int, int], bool] = {}
    for step in done.steps:
        if step.decision == "condition" and step.statement.items[step.place].name == name:
            depth, facts, file_read, results = step.depth + 1, step.facts, (), {}
        elif step.depth < depth:
            depth = 0  # the test is over
        elif depth and step.depth == depth and step.decision != "condition":
            file_read = step.file
            row = next(n for n, one in enumerate(step.file) if one is step.statement)
            results[row, step.place] = step.decision != "false"
    if not done or not file_read:
        raise CourseError(f"The picture needs a finished run that tests a statement of {file}.")
    if len(file_read) > pictures.MOST_LINES:
        raise CourseError(f"The picture shows up to {pictures.MOST_LINES} statements.")
    return pictures.condition(name, file_read, results, [stated(fact) for fact in facts])


def dependencies(done: Execution, file: str) -> Picture:
    """What is worked out from what, in one of a run's files."""
    if file.upper() not in done.files:
        raise CourseError(f"This run has no file called {file}. CREATE or OBTAIN it first.")
    needs: dict[str, list[str]] = {}
    for statement in done.files[file.upper()]:
        if (last := statement.items[-1]).formula:
            names = [*needs.get(last.name, []), *(one.name for one in subjects(last))]
            needs[last.name] = list(dict.fromkeys(names))
    if not 0 < len(needs) <= 20:
        raise CourseError(f"The picture needs 1 to 20 names with IS, and {file} has {len(needs)}.")
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as error:
        raise CourseError(f"{error.args[1][0]} depends on itself, so it cannot be drawn.") from None
    return pictures.dependencies(needs)
