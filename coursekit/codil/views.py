"""A CODIL text to edit, with its player. Importing this loads ipywidgets."""

from IPython.core.getipython import get_ipython

from coursekit.codil import pictures
from coursekit.codil.execution import Execution, run
from coursekit.display import Picture
from coursekit.display.workbench import Trial, Workbench

_PATIENCE = 5_000  # items to read after each key press


class CodilBench(Workbench):
    def trial(self, text: str) -> Trial:
        variables = getattr(get_ipython(), "user_ns", {})
        named = {name: one for name, one in variables.items() if isinstance(one, Execution)}
        done = run(text, named, _PATIENCE)
        return Trial(done.film(), f"{done.heading()} {done.reason}", not done)

    def blank(self) -> Picture:
        return pictures.ending(pictures.Scene())


def workbench(text: str) -> Workbench:
    return CodilBench("codil", text, "CODIL")
