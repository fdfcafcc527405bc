"""A text to edit, above a player of what it does."""

import re
from collections.abc import Mapping, Sequence
from textwrap import dedent
from typing import Any, NamedTuple

import ipywidgets

from coursekit.display.box import Box
from coursekit.display.film import Film
from coursekit.display.picture import Picture
from coursekit.display.player import Player
from coursekit.display.svg import safe
from coursekit.display.work import Work, work_in
from coursekit.errors import CourseError


class Trial(NamedTuple):
    """One run of the text."""

    film: Film
    verdict: str
    is_faulty: bool = False
    line: int = 0  # to point at; by default, the first that the verdict names


class Workbench(Player):
    """Each change runs the text again. A topic supplies `trial` and `blank`.

    The player shows a fault at once. Otherwise it stays on the step that the learner chose, or
    goes to the last if they chose none.
    """

    work: Work[dict[str, Any]]

    def __init__(
        self,
        name: str,
        text: str,
        placeholder: str,
        settings: Mapping[str, ipywidgets.ValueWidget] | None = None,
        tools: Sequence[ipywidgets.Widget] = (),
        setting: str = "",
    ) -> None:
        text = dedent(text).strip("\n")
        rows = min(20, max(6, text.count("\n") + 3))
        self.editor = Box(text, rows=rows, numbered=True, placeholder=placeholder)
        self.verdict = ipywidgets.HTML().add_class("ck-verdict")
        self._chosen: int | None = None
        self._is_running = False
        work = work_in(name, {"text": self.editor, **(settings or {})}, self.run_again, setting)
        super().__init__(self._tried().film)
        bar = ipywidgets.HBox(tools).add_class("ck-controls")
        self.put_above(self.editor.add_class("ck-code"), bar, self.verdict)
        self.keep(work)
        self.slider.observe(self._stepped, "value")
        if work.is_begun:
            self.run_again()

    def trial(self, text: str) -> Trial:
        raise NotImplementedError

    def blank(self) -> Picture:
        """What to show for a text that cannot be read."""
        raise NotImplementedError

    def stay(self) -> None:
        """Keep to this step after the next change, even if it is the first."""
        self._chosen = self.slider.value if self.slider.value < self.slider.max else None

    def _tried(self) -> Trial:
        try:
            trial = self.trial(self.editor.value)
        except CourseError as error:
            picture = self.blank().saying(str(error))
            trial = Trial(Film(range(1), lambda _: picture), str(error), is_faulty=True)
        named = re.search(r"\b[Ll]ine (\d+)", trial.verdict)
        self.editor.marked = trial.line or (int(named[1]) if named else 0)
        self.verdict.value = safe(trial.verdict)
        return trial

    def run_again(self) -> None:
        trial, self._is_running = self._tried(), True
        self.load(trial.film)
        self.go_to(self.slider.max if trial.is_faulty or self._chosen is None else self._chosen)
        self._is_running = False

    def _stepped(self, change: Mapping[str, int]) -> None:
        if not self._is_running:
            is_between = self.slider.min < change["new"] < self.slider.max
            self._chosen = change["new"] if is_between else None
