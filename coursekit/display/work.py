"""What a learner makes in a widget. Each change is kept at once, in a file beside the notebook."""

import json
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, Generic, TypeVar

import ipywidgets

from coursekit import storage
from coursekit.display.panel import button
from coursekit.display.svg import safe
from coursekit.errors import CourseError

T = TypeVar("T")

FOLDER = "my-work"
_MOST_UNDONE = 500


class WorkFile:
    """A file that is written only after a change, and never loses what someone else put in it."""

    def __init__(self, name: str) -> None:
        self.name, self.path = f"{FOLDER}/{name}", Path(FOLDER, name).absolute()
        self._known: bytes | None = None

    def read(self, parse: Callable[[bytes], T]) -> T | None:
        if not self.path.exists():
            return None
        try:
            value = parse(data := storage.read(self.path))
        except (ValueError, LookupError, TypeError):
            raise CourseError("It is not as this widget wrote it.") from None
        self._known = data
        return value

    def write(self, data: bytes, replaces: bool = True) -> str:
        """Returns a note, if what was there has been kept."""
        storage.make_folder(self.path.parent)
        note = storage.write_and_keep(self.path, data, lambda old: replaces and old == self._known)
        self._known = data
        return note


class Work(ipywidgets.HBox, Generic[T]):
    """A value, its history and its file, shown as a bar that says where the file is.

    The file is named after the starting value. So a cell that is run again finds its work, and
    a cell that has been given another start begins afresh. `setting` is anything else that
    should tell two widgets apart.
    """

    def __init__(
        self,
        name: str,
        start: T,
        write: Callable[[T], bytes],
        read: Callable[[bytes], T],
        on_return: Callable[[], None],
        setting: str = "",
    ) -> None:
        self._name, self._setting, self._write, self._on_return = (
            Path(name),
            setting,
            write,
            on_return,
        )
        self.start, self._history = start, deque([start], _MOST_UNDONE)
        self.note = ipywidgets.HTML().add_class("ck-note")
        self.undo_button = button(self.undo, "Take back the last change", "Undo", "undo")
        self.reset_button = button(
            self.reset, "Go back to what the cell gives. This can be undone", "Lesson's version"
        )
        super().__init__([self.undo_button, self.reset_button, self.note])
        self.add_class("ck-controls").add_class("ck-work")
        self._folder, first = Path(FOLDER).absolute(), write(start)
        self.file = WorkFile(self._name_for(first))
        if (other := self._marked(first, "opens")) and not self.file.path.exists():
            self.file = WorkFile(other)
        self._draft = WorkFile(f"{self.file.path.stem}-typing.json")
        self.is_begun, self._opened = False, None
        try:
            kept = self.file.read(read)
        except CourseError as error:
            self._say(f"{self.file.name} cannot be opened, and has been left as it is. {error}")
            return
        if kept is None or write(kept) == first:
            self._say(f"Each change will be kept in {self.file.name}.")
        else:
            self._history.append(kept)
            self.is_begun, self._opened = True, kept
            self._say(f"This is your own work, from {self.file.name}.")

    @property
    def value(self) -> T:
        return self._history[-1]

    def change(self, value: T) -> None:
        self._history.append(value)
        self._keep()

    def undo(self) -> None:
        if len(self._history) == 1:
            return self._say("There is nothing to undo.")
        # Undoing the opening of the file takes back all of the earlier work, so a copy stays.
        self._keep(replaces=self._history.pop() is not self._opened)
        self._on_return()

    def reset(self) -> None:
        if self._write(self.value) != self._write(self.start):
            self._history.append(self.start)
            self._keep(replaces=False)
            self._on_return()

    def read_draft(self) -> dict[str, Any]:
        """What had been typed, and was not yet part of the value."""
        with suppress(CourseError):
            if isinstance(draft := self._draft.read(json.loads), dict):
                return draft
        return {}

    def keep_draft(self, draft: Mapping[str, Any]) -> None:
        try:
            self._draft.write(as_json(draft))
        except CourseError as error:
            self._say(f"THIS CHANGE IS NOT KEPT. {error}")

    def save_as(self, file: Path, data: bytes) -> None:
        """Write a file of the learner's naming, but over no file that this work did not save."""
        if file.exists() and (old := storage.read(file)) != data:
            if old == self._write(self.start) or self._marked(old, "opens") == self.file.path.name:
                self.will_start_from(self.value)
            elif self._marked(old, "saved") != self.file.path.name:
                raise CourseError(f"{file} exists already, and is left as it is. Use another name.")
        storage.write(file, data)
        self._mark(data, "saved")

    def will_start_from(self, value: T) -> None:
        """The cell may load the file just saved. Then it must still find this work."""
        self._mark(self._write(value), "opens")

    def _name_for(self, data: bytes) -> str:
        code = sha256(self._setting.encode(errors="replace") + data).hexdigest()[:6]
        return f"{self._name.stem}-{code}{self._name.suffix}"

    def _marker(self, data: bytes, kind: str) -> Path:
        return self._folder / f".{self._name_for(data)}.{kind}"

    def _marked(self, data: bytes, kind: str) -> str:
        """The name of the work that has saved these bytes, or that a start like them opens."""
        marker = self._marker(data, kind)
        return Path(storage.decoded(storage.read(marker))).name if marker.exists() else ""

    def _mark(self, data: bytes, kind: str) -> None:
        with suppress(CourseError):  # the bar has said already that nothing can be kept here
            storage.make_folder(self._folder)
            storage.write(self._marker(data, kind), self.file.path.name.encode())

    def _keep(self, replaces: bool = True) -> None:
        try:
            note = self.file.write(self._write(self.value), replaces)
        except CourseError as error:
            return self._say(f"THIS CHANGE IS NOT KEPT. {error}")
        self.is_begun = True
        self._say(f"Kept in {self.file.name}. {note}")

    def _say(self, words: str) -> None:
        self.note.value = safe(words.strip())


def work_in(
    name: str, controls: Mapping[str, Any], on_change: Callable[[], None], setting: str = ""
) -> Work[dict[str, Any]]:
    """Keep the values of some controls, and give them any values that were kept before."""
    start = {field: control.value for field, control in controls.items()}
    is_filling = False

    def read(data: bytes) -> dict[str, Any]:
        values = json.loads(data)
        if any(type(values[field]) is not type(start[field]) for field in start):
            raise TypeError
        return {field: values[field] for field in start}

    def fill() -> None:
        nonlocal is_filling
        is_filling = True
        for field, control in controls.items():
            if isinstance(control, ipywidgets.IntSlider):
                control.max = max(control.max, work.value[field])
            control.value = work.value[field]
        is_filling = False

    def changed(_: object) -> None:
        if not is_filling:
            work.change({field: control.value for field, control in controls.items()})
            on_change()

    def on_return() -> None:
        fill()
        on_change()

    work = Work(f"{name}.json", start, as_json, read, on_return, setting)
    fill()
    for control in controls.values():
        control.observe(changed, "value")
    return work


def as_json(value: object) -> bytes:
    return json.dumps(value, indent=1, ensure_ascii=False).encode(errors="replace")
