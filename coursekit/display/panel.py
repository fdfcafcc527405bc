"""What every widget of the course is built on: a picture, a caption and some controls."""

import traceback
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

import anywidget
import ipywidgets
import traitlets

from coursekit.display.notes import UNFOLD, under_a_fold
from coursekit.display.picture import Picture
from coursekit.display.svg import safe
from coursekit.display.work import Work
from coursekit.errors import CourseError


class Listener(anywidget.AnyWidget):
    """Reports its panel's keys, and clicks on parts of the picture that have a `data-pick`."""

    _esm = Path(__file__).with_name("panel.js").read_text(encoding="utf-8")
    _css = Path(__file__).with_name("panel.css").read_text(encoding="utf-8")
    watched = traitlets.List(traitlets.Unicode()).tag(sync=True)
    ahead = traitlets.List(traitlets.Unicode()).tag(sync=True)  # keys that fetch frames when held
    drags = traitlets.Bool().tag(sync=True)  # over a `data-drag` or a `data-squares`
    panel_id = traitlets.Unicode().tag(sync=True)
    still = traitlets.Dict().tag(sync=True)  # what to save, if not what was first shown


class Panel(ipywidgets.VBox):
    """Controls above a caption above a picture, so that the controls never move."""

    children: Sequence[ipywidgets.Widget]
    is_folded = False

    def __init__(self, controls: Sequence[ipywidgets.Widget]) -> None:
        self.caption = ipywidgets.HTML().add_class("ck-caption")
        self.screen = ipywidgets.HTML(tabbable=True).add_class("ck-screen")
        self.work: Work[Any] | None = None
        self.shortcuts: dict[str, Callable[[], None]] = {}
        self.listener = Listener()
        self.listener.on_msg(self._heard)
        self.bar = ipywidgets.HBox(controls).add_class("ck-controls")
        super().__init__([self.bar, self.caption, self.screen, self.listener])
        self.add_class("ck-panel")
        if type(self).pick is not Panel.pick:
            self.add_class("ck-picks")  # only then do the parts of a picture look clickable
        self.listener.panel_id = self.model_id

    def put_below(self, *widgets: ipywidgets.Widget) -> None:
        self.children = [*self.children, *widgets]

    def put_above(self, *widgets: ipywidgets.Widget) -> None:
        self.children = [*widgets, *self.children]

    def fold(self) -> Self:
        self.children = [ipywidgets.Accordion([ipywidgets.VBox(self.children)], titles=[UNFOLD])]
        self.is_folded = True
        self._offer_still()
        return self

    def show(self, picture: Picture) -> None:
        self.picture = picture
        self.screen.value = picture.svg
        self.caption.value = safe(picture.description)
        self._offer_still()

    def keep(self, work: Work[Any]) -> None:
        """Show where the learner's work is kept, and have the notebook saved with its picture."""
        self.work = work
        self.put_above(work)
        self.bind({"undo": work.undo, "redo": work.redo})
        self._offer_still()

    def _offer_still(self) -> None:
        if self.work:
            self.listener.still = self._as_output()

    def bind(self, shortcuts: Mapping[str, Callable[[], None]]) -> None:
        self.shortcuts |= shortcuts
        self.listener.watched = list(self.shortcuts)

    def pick(self, part: str) -> None:
        """Called when a part of the picture is clicked."""

    def drag(self, reports: Sequence[tuple[str, str]]) -> None:
        """Called with the latest of a drag: "begin", "move" or "end", each with its part."""

    def still(self) -> Picture:
        """What stands in for the widget where there is no kernel."""
        return self.picture

    def report(self, error: Exception) -> None:
        """Put an error in the caption. JupyterLab would only write it in a log that is hidden."""
        words = str(error)
        if not isinstance(error, CourseError):
            where = traceback.extract_tb(error.__traceback__)[-1]
            words = f"{type(error).__name__} in {where.name}, at line {where.lineno}: {error}"
        self.caption.value = safe(words)

    def _heard(self, _widget: object, event: dict[str, Any], _buffers: object) -> None:
        reply = {}
        try:
            reply = self.answer_to(event)
        except Exception as error:
            self.report(error)
            raise
        finally:
            self.listener.send(reply)  # which also says that it is ready for more

    def answer_to(self, event: dict[str, Any]) -> dict[str, Any]:
        if "pick" in event:
            self.pick(event["pick"])
        elif "drags" in event:
            self.drag(event["drags"])
        else:
            self.shortcuts[event["key"]]()
        return {}

    def _as_output(self) -> dict[str, str]:
        still, mend = self.still(), "Run the cell to get its controls."
        if self.work and self.work.is_begun:
            mend = (
                f"Choose Run → Run All Cells to go on with your work, from {self.work.file.name}."
            )
        page = (
            f"<p>{safe(still.description)}</p><p>{still._repr_html_()}</p>"
            f"<p><em>This is a still picture. {safe(mend)}</em></p>"
        )
        if self.is_folded:
            page = under_a_fold(page)
        return {"text/html": page, "text/plain": still.description}

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        return {**super()._repr_mimebundle_(**options), **self._as_output()}
