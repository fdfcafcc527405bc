"""A text box that both the learner and the kernel may write in, however slow the kernel is."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar

import anywidget
import ipywidgets
import traitlets


class Box(anywidget.AnyWidget):
    """With `on_line`, Enter empties the box and hands over what was in it."""

    _esm = Path(__file__).with_name("box.js").read_text(encoding="utf-8")
    _last_heard: ClassVar[float] = 0  # the stamp of the latest key, in any box

    value = traitlets.Unicode()  # sent by `_tell`, so that the browser can refuse a stale one
    first = traitlets.Unicode().tag(sync=True)
    label = traitlets.Unicode().tag(sync=True)
    placeholder = traitlets.Unicode().tag(sync=True)
    rows = traitlets.Int(1).tag(sync=True)
    numbered = traitlets.Bool().tag(sync=True)
    marked = traitlets.Int().tag(sync=True)  # the line to point at, or 0
    sends_lines = traitlets.Bool().tag(sync=True)

    def __init__(
        self,
        value: str = "",
        width: str = "98%",
        on_line: Callable[[str], None] | None = None,
        **options: Any,
    ) -> None:
        super().__init__(value=value, first=value, sends_lines=bool(on_line), **options)
        self.layout.width, self._on_line = width, on_line
        self.on_msg(self._heard)
        self.observe(lambda _: self._tell(), "value")

    def enter(self, line: str) -> None:
        """What Enter does."""
        self.value = ""
        if self._on_line:
            self._on_line(line)

    def _heard(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        """A view that has just been drawn sends an empty message. Every message is answered."""
        Box._last_heard = message.get("stamp", Box._last_heard)
        if "line" in message:
            self.enter(message["line"])
        elif "text" in message:
            self.value = message["text"]
        self._tell()

    def _tell(self) -> None:
        self.send({"text": self.value, "heard": Box._last_heard})


def button(
    action: Callable[[], None], tooltip: str, description: str = "", icon: str = ""
) -> ipywidgets.Button:
    control = ipywidgets.Button(description=description, icon=icon, tooltip=tooltip)
    control.layout.width = "auto" if description else "40px"
    control.on_click(lambda _: action())
    return control
