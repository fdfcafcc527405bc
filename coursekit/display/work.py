"""What a learner makes or plays in a widget. Each change is kept at once, and can be undone."""

import json
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, TypeVar

import ipywidgets

from coursekit import storage
from coursekit.display.box import Box, button
from coursekit.display.history import History, digest
from coursekit.display.svg import safe
from coursekit.display.work_files import Names, WorkFile
from coursekit.errors import CourseError

T = TypeVar("T")

PAUSE = 3  # seconds; a longer one ends a run of typing
_CELL = ""  # among the files that a value has come from or gone to, this stands for the cell


class Work(ipywidgets.HBox, Generic[T]):
    """A value, its history and its file, shown as a bar that says where the file is.

    The file is named after the starting value. So a cell that is run again finds its work, and
    a cell that has been given another start begins afresh. `setting` is anything else that
    should tell two widgets apart, and `formerly` is a setting under which work may have been kept.
    """

    def __init__(
        self,
        name: str,
        start: T,
        write: Callable[[T], str],
        read: Callable[[bytes], T],
        on_return: Callable[[], None],
        setting: str = "",
        formerly: str | None = None,
        is_a_game: bool = False,
    ) -> None:
        self._write, self._read, self._on_return = write, read, on_return
        self.start = self.value = start
        self._first, self._is_a_game = write(start), is_a_game
        self.undo_button = button(self.undo, "Take back the last change (Ctrl+Z)", "Undo", "undo")
        self.redo_button = button(self.redo, "Make it again (Ctrl+Shift+Z)", "Redo", "repeat")
        self.reset_button = button(
            self.reset,
            "Go back to what the cell gives. This can be undone",
            "Start again" if is_a_game else "Lesson's version",
        )
        self.note = ipywidgets.HTML().add_class("ck-note")
        super().__init__([self.undo_button, self.redo_button, self.reset_button, self.note])
        self.add_class("ck-controls").add_class("ck-work")
        self._names = Names(name, setting)
        self.file = self._names.file_for(self._first)
        self.places = [self.file]  # where to look for the work
        if formerly is not None:
            self.places.append(Names(name, formerly).file_for(self._first))
        self.note.tooltip = self.file.name
        self._draft_file = WorkFile(f"{self.file.path.stem}-typing.json")
        self._history_file = self.file.path.with_name(f".{self.file.path.name}.history")
        self._boxes: dict[str, Any] = {}
        self._run: tuple[object, float] = None, 0  # where the last change was typed, and when
        self._cells_files: set[str] = set()  # those from which the cell may load its start
        self._open(next((file for file in self.places if file.path.exists()), self.file))

    def _open(self, file: WorkFile) -> None:
        words = "" if self._is_a_game else f"Each change will be kept in {self.file.name}."
        try:
            if (kept := file.read(self._read)) is not None:
                self.value = kept
        except CourseError as error:
            words = f"{file.name} cannot be opened, and has been left as it is. {error}"
        self._history = History(self._write(self.value), _notes_on(self._first, _CELL))
        with suppress(CourseError):
            self._history.restore(storage.read(self._history_file))
        with suppress(CourseError):
            if isinstance(draft := self._draft_file.read(json.loads), dict):
                self._history.notes["typed"], self._boxes = draft.pop("typed", {}), draft
        self.is_begun = self._history.text != self._first
        self._say(f"This is your own work, from {file.name}." if self.is_begun else words)

    # The history

    def change(self, value: T, typed_in: object = None) -> None:
        """Changes that are typed in one box, with no pause between them, count as one."""
        if (text := self._write(value)) == self._history.text:
            return
        box, when = self._run
        if typed_in is not None and typed_in is box and time.monotonic() - when < PAUSE:
            self._history.undo()
        is_a_change = text != self._history.text  # not if the run has rubbed itself out
        if is_a_change:
            self._history.change(text)
        self._history.future.clear()
        self.value = value
        self._keep(typed_in if is_a_change else None)

    def replace(self, value: T, source: str = _CELL, data: bytes = b"") -> None:
        """Take up another value altogether. Unless it is a game, a copy of the old one stays."""
        text, is_own = self._write(value), self._history.text != self._first
        self._history.change(text, _notes_on(text, source, data))
        self.value = value
        self._keep(keeps_a_copy=is_own and not self._is_a_game)
        self._on_return()

    def reset(self) -> None:
        if self._history.text != self._first or self.typed:
            self.replace(self.start)

    def undo(self) -> None:
        if self._history.past:
            self._step(self._history.undo, back=self._history.redo)

    def redo(self) -> None:
        if self._history.future:
            self._step(self._history.redo, back=self._history.undo)

    def _step(self, go: Callable[[], None], back: Callable[[], None]) -> None:
        go()
        text = self._history.text
        try:
            self.value = self.start if text == self._first else self._read(_encoded(text))
        except CourseError as error:  # the rules of a game may have been changed since
            back()
            return self._say(f"That version can no longer be opened. {error}")
        self._keep()
        self._on_return()

    def end_run(self) -> None:
        self._run = None, 0

    def _keep(self, typed_in: object = None, keeps_a_copy: bool = False) -> None:
        try:
            note = self.file.write(_encoded(self._history.text), keeps_a_copy)
            storage.write(self._history_file, self._history.as_bytes())
        except CourseError as error:
            self._say(f"THIS CHANGE IS NOT KEPT. {error}")
        else:
            self.is_begun = True
            self._say(
                f"Your moves are saved. {note}"
                if self._is_a_game
                else f"Kept in {self.file.name}. {note}"
            )
        if self._draft_file.path.exists():
            self.keep_draft()
        self._run = typed_in, time.monotonic()

    def _say(self, words: str) -> None:
        self.note.value = safe(words.strip())
        self.undo_button.disabled = not self._history.past
        self.redo_button.disabled = not self._history.future

    # What has been typed, and is not yet part of the value

    @property
    def typed(self) -> dict[str, Any]:
        """Typing about this value. It leaves when the value is replaced, and returns with it."""
        typed: dict[str, Any] = self._history.notes["typed"]
        return typed

    def remember(self, name: str, box: Box) -> None:
        """Keep what is typed in a box, and give it what it had before."""

        def changed(_: object) -> None:
            self._boxes[name] = box.value
            self.keep_draft()

        if isinstance(kept := self._boxes.get(name), str):
            box.value = kept
        box.observe(changed, "value")

    def keep_draft(self) -> None:
        try:
            self._draft_file.write(_encoded(as_json({**self._boxes, "typed": self.typed})))
        except CourseError as error:
            self._say(f"THIS CHANGE IS NOT KEPT. {error}")

    # Files that the learner names. `read` gives the value that such a file holds.

    @property
    def is_saved(self) -> bool:
        """Whether the value is just as it was loaded or saved, or as the cell gave it."""
        return digest(self._history.text) in (text for _, text in self._seen.values())

    def load(self, file: Path, read: Callable[[Path], T]) -> None:
        self.replace(read(file), str(file.resolve()), storage.read(file))

    def may_replace(self, file: Path, read: Callable[[Path], T]) -> bool:
        """Whether the file holds nothing but this value, or the one that it has grown from."""
        if not file.is_file():
            return True
        data = storage.read(file)
        data_then, text_then = self._seen.get(str(file.resolve()), self._seen.get(_CELL, ("", "")))
        if digest(data) == data_then or self._was_saved_by_an_older_release(data):
            return True
        held = self._held_in(file, read)
        return held is not None and (held == self._history.text or digest(held) == text_then)

    def save(self, file: Path, read: Callable[[Path], T], write: Callable[[], str]) -> str:
        """Call `write`, and give its note. A cell that loads that file still finds this work."""
        place, text = str(file.resolve()), self._history.text
        held = self._held_in(file, read)
        leads_here = held and self._names.marked(held, "opens") == self.file.path.name
        if held == self._first or leads_here:
            self._cells_files.add(place)
        note = write()
        if place in self._cells_files:
            self._names.send(text, to=self.file)
        self._seen[place] = digest(storage.read(file)), digest(text)
        self._keep()
        return note

    @property
    def _seen(self) -> dict[str, tuple[str, str]]:
        """For each file that the value has come from or gone to: a hash of it, and of the text."""
        seen: dict[str, tuple[str, str]] = self._history.notes["seen"]
        return seen

    def _held_in(self, file: Path, read: Callable[[Path], T]) -> str | None:
        try:
            return self._write(read(file))
        except CourseError:
            return None

    def _was_saved_by_an_older_release(self, data: bytes) -> bool:
        return self._names.marked(data.decode(errors="replace"), "saved") == self.file.path.name


def _notes_on(text: str, source: str, data: bytes = b"") -> dict[str, Any]:
    return {"seen": {source: (digest(data), digest(text))}, "typed": {}}


def _encoded(text: str) -> bytes:
    return text.encode(errors="replace")


def as_json(value: object) -> str:
    return json.dumps(value, indent=1, ensure_ascii=False)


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

    def changed(event: Mapping[str, Any]) -> None:
        if not is_filling:
            work.change({field: one.value for field, one in controls.items()}, event["owner"])
            on_change()

    def on_return() -> None:
        fill()
        on_change()

    work = Work(f"{name}.json", start, as_json, read, on_return, setting)
    fill()
    for control in controls.values():
        control.observe(changed, "value")
    return work
