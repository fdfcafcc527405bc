"""A CODIL text to edit, with its player. Importing this loads ipywidgets."""

from coursekit.codil.running import run
from coursekit.display.player import Workbench

_PATIENCE = 5_000  # items to read after each key press


def workbench(text: str) -> Workbench:
    return Workbench(text, lambda typed: run(typed, limit=_PATIENCE).film(), "CODIL")
