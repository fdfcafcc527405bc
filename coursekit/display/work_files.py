"""The files in which a widget keeps a learner's work. docs/formats.md describes them."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from coursekit import storage
from coursekit.display.history import digest
from coursekit.errors import CourseError

T = TypeVar("T")

FOLDER = "my-work"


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

    def write(self, data: bytes, keeps_a_copy: bool = False) -> str:
        """Returns a note, if what was there has been kept."""
        storage.make_folder(self.path.parent)
        note = storage.write_and_keep(
            self.path, data, lambda old: old == self._known and not keeps_a_copy
        )
        self._known = data
        return note


class Names:
    """A file is named after its widget, a setting, and the text from which the work started.

    A hidden marker can send a start to the work that has another name.
    """

    def __init__(self, widget: str, setting: str) -> None:
        self._widget, self._setting = Path(widget), setting
        self._folder = Path(FOLDER).absolute()

    def file_for(self, start: str) -> WorkFile:
        own = WorkFile(self._name(start))
        other = self.marked(start, "opens")
        return WorkFile(other) if other and not own.path.exists() else own

    def marked(self, text: str, kind: str) -> str:
        marker = self._folder / f".{self._name(text)}.{kind}"
        return Path(storage.decoded(storage.read(marker))).name if marker.exists() else ""

    def send(self, start: str, to: WorkFile) -> None:
        with suppress(CourseError):  # the widget says already that nothing can be kept here
            storage.make_folder(self._folder)
            storage.write(self._folder / f".{self._name(start)}.opens", to.path.name.encode())

    def _name(self, start: str) -> str:
        return f"{self._widget.stem}-{digest(self._setting + start)[:6]}{self._widget.suffix}"
