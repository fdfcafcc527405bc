"""What every widget of the course is built on: a picture, a caption and some controls."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets

from coursekit.display.picture import Picture
from coursekit.display.svg import safe


class Listener(anywidget.AnyWidget):
    """Reports its panel's keys, and clicks on parts of the picture that have a `data-pick`."""

    _esm = Path(__file__).with_name("panel.js").read_text(encoding="utf-8")
    _css = Path(__file__).with_name("panel.css").read_text(encoding="utf-8")
    watched = traitlets.List(traitlets.Unicode()).tag(sync=True)


class Panel(ipywidgets.VBox):
    """Controls above a caption above a picture, so that the controls never move."""

    def __init__(self, controls: Sequence[ipywidgets.Widget]) -> None:
        self.caption = ipywidgets.HTML().add_class("ck-caption")
        self.screen = ipywidgets.HTML(tabbable=True).add_class("ck-screen")
        self.shortcuts: dict[str, Callable[[], None]] = {}
        self.listener = Listener()
        self.listener.on_msg(self._heard)
        bar = ipywidgets.HBox(controls).add_class("ck-controls")
        super().__init__([bar, self.caption, self.screen, self.listener])
        self.add_class("ck-panel")

    def put_above(self, *widgets: ipywidgets.Widget) -> None:
        self.children: Sequence[ipywidgets.Widget] = [*widgets, *self.children]

    def show(self, picture: Picture) -> None:
        self.picture = picture
        self.screen.value = picture.svg
        self.caption.value = safe(picture.description)

    def bind(self, shortcuts: dict[str, Callable[[], None]]) -> None:
        self.shortcuts = shortcuts
        self.listener.watched = list(shortcuts)

    def pick(self, part: str) -> None:
        """Called when a part of the picture is clicked."""

    def still(self) -> Picture:
        """What stands in for the widget where there is no kernel."""
        return self.picture

    def _heard(self, _widget: object, event: dict[str, str], _buffers: object) -> None:
        if "pick" in event:
            self.pick(event["pick"])
        else:
            self.shortcuts[event["key"]]()

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        still = self.still()
        page = (
            f"<p>{safe(still.description)}</p><p>{still._repr_html_()}</p>"
            "<p><em>This is a still picture. Run the cell to get its controls.</em></p>"
        )
        live = super()._repr_mimebundle_(**options)
        return {**live, "text/html": page, "text/plain": still.description}


def button(
    action: Callable[[], None], tooltip: str, description: str = "", icon: str = ""
) -> ipywidgets.Button:
    control = ipywidgets.Button(description=description, icon=icon, tooltip=tooltip)
    control.layout.width = "auto" if description else "40px"
    control.on_click(lambda _: action())
    return control
