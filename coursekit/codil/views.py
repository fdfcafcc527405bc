"""A CODIL text to edit, and a picture of a calculation. Importing this loads ipywidgets."""

from graphlib import CycleError, TopologicalSorter

from IPython.core.getipython import get_ipython

from coursekit.codil import pictures
from coursekit.codil.execution import Execution, run
from coursekit.codil.language import subjects
from coursekit.display import Picture
from coursekit.display.workbench import Trial, Workbench
from coursekit.errors import CourseError

_MOST_ITEMS = 5_000  # to read after each key press


class CodilBench(Workbench):
    def trial(self, text: str) -> Trial:
        variables = getattr(get_ipython(), "user_ns", {})
        named = {name: one for name, one in variables.items() if isinstance(one, Execution)}
        done = run(text, named, _MOST_ITEMS)
        return Trial(done.film(), f"{done.heading()} {done.reason}", not done)

    def blank(self) -> Picture:
        return pictures.ending([])


def workbench(text: str) -> Workbench:
    return CodilBench("codil", text, "CODIL")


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
