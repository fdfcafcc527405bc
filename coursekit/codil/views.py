"""A CODIL text to edit, with its player. Importing this loads ipywidgets."""

from textwrap import dedent

import ipywidgets

from coursekit.codil.running import run
from coursekit.display import Film
from coursekit.display.player import Player
from coursekit.errors import CourseError

_PATIENCE = 5_000  # items to read after each key press


class Workbench(Player):
    """Runs the text again whenever it changes, and shows its last step."""

    def __init__(self, text: str) -> None:
        text = dedent(text).strip()
        super().__init__(run(text, limit=_PATIENCE).film())
        self.editor = ipywidgets.Textarea(text, rows=text.count("\n") + 3, placeholder="CODIL")
        self.editor.layout.width = "98%"
        self.editor.observe(lambda _: self._run(), "value")
        self.put_above(self.editor.add_class("ck-code"))

    def _run(self) -> None:
        try:
            self.load(run(self.editor.value, limit=_PATIENCE).film())
            self.go_to(self.slider.max)
        except CourseError as error:
            picture = self.picture.saying(str(error))
            self.load(Film(range(1), lambda _: picture))


def workbench(text: str) -> Workbench:
    return Workbench(text)
