"""The book's MAGAZINE dialogue as a form: add or edit an issue, review it, and only then commit."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import ipywidgets
import pandas as pd

from coursekit.display import Picture, layout
from coursekit.display.panel import Panel, button
from coursekit.errors import CourseError
from coursekit.magazine import drawing
from coursekit.magazine.columns import COLUMNS, read_argument, tidy
from coursekit.magazine.editing import add, edit, remove
from coursekit.magazine.files import load, save
from coursekit.magazine.queries import totals
from coursekit.words import count, quote

_BEGIN = "Type an issue number, or click a square on the shelf."


class Form(Panel):
    """`form.mag` is the collection as it now stands."""

    def __init__(self, mag: pd.DataFrame, file: str) -> None:
        self._tables = [tidy(mag)]  # the last is the present one; Undo goes back
        self._saved = self._tables[0]
        self._origin: tuple[Path, int] | None = None  # the file that this table belongs to
        self._loads: list[pd.DataFrame] = []
        self._on_yes: Callable[[], None] | None = None
        self._filled: dict[str, str] = {}  # what the fields held when the issue was looked up
        self._draft: dict[str, str] = {}  # what was typed, kept in case it is for a new issue
        self._is_new = True
        self.fields = {name: _field(name) for name in COLUMNS}
        self.file = _field("file", file)
        actions: dict[str, tuple[Callable[[], None], str]] = {
            "Review": (self._review, "Show the row as it would be"),
            "Remove": (self._offer_removal, "Take this issue out of the collection"),
            "Yes": (self._yes, "Go ahead"),
            "No": (partial(self._tell, "Nothing has been changed."), "Leave things as they are"),
            "Undo": (self._undo, "Take back the last change"),
            "Load": (self._load, "Replace the table with the file's"),
            "Save": (self._offer_save, "Write the table to the file"),
        }
        self.buttons = {
            n: button(partial(self._try, act), tip, n) for n, (act, tip) in actions.items()
        }
        *editing, load_button, save_button = self.buttons.values()
        lines = [list(self.fields.values()), [*editing, self.file, load_button, save_button]]
        super().__init__([ipywidgets.HBox(line).add_class("ck-controls") for line in lines])
        self.fields["issue"].observe(lambda _: self._try(self._look_up), "value")
        for field in [*list(self.fields.values())[1:], self.file]:
            field.observe(
                lambda _: self._on_yes and self._tell("That question is withdrawn."), "value"
            )
        self._tell(_BEGIN)

    @property
    def mag(self) -> pd.DataFrame:
        return self._tables[-1].copy()

    def pick(self, part: str) -> None:
        self.fields["issue"].value = part

    def _try(self, action: Callable[[], None]) -> None:
        try:
            action()
        except CourseError as error:
            self._tell(str(error))

    def _issue(self) -> int:
        if not self.fields["issue"].value.strip():
            raise CourseError(_BEGIN)
        return read_argument(self.fields["issue"].value, "issue")

    def _row(self, mag: pd.DataFrame) -> pd.DataFrame:
        return mag[mag["issue"] == self._issue()]

    def _look_up(self, news: str = "") -> None:
        self._on_yes = None
        if news and not self.fields["issue"].value.strip().isdecimal():
            return self._tell(news)
        row = self._row(self._tables[-1])
        if news:
            self._draft = {}
        elif self._is_new or self._typed():
            self._draft = self._typed()
        self._is_new = not len(row)
        for name in COLUMNS[1:]:
            cell = row[name].iloc[0] if len(row) else self._draft.get(name, "")
            self.fields[name].value = f"{cell:.2f}" if isinstance(cell, float) else str(cell)
        self._filled = {name: field.value for name, field in self.fields.items()}
        advice = "Change what you like" if len(row) else "It is new. Fill in its columns"
        message = news or f"Issue {self._issue()}. {advice}, and press Review."
        self._tell(message, drawing.rows(row) if len(row) else None, row)

    def _review(self) -> None:
        typed, old = (
            {name: field.value for name, field in self.fields.items()},
            self._row(self._tables[-1]),
        )
        if not len(old):
            changed = add(self.mag, **typed)
            question = f"Add issue {self._issue()} as shown?"
            return self._ask(
                question, partial(self._commit, changed, "Added."), drawing.rows(self._row(changed))
            )
        changed = edit(
            self.mag, self._issue(), **{n: t for n, t in typed.items() if t != self._filled[n]}
        )
        both = pd.concat([old, self._row(changed)])
        names = [name for name in COLUMNS if both[name].nunique() > 1]
        if not names:
            return self._tell("That changes nothing.", drawing.rows(old), old)
        changes = "; ".join(f"{n} from {' to '.join(map(quote, both[n].tolist()))}" for n in names)
        picture = drawing.rows(both, marked=[(1, COLUMNS.index(name)) for name in names])
        self._ask(f"Change {changes}?", partial(self._commit, changed, "Changed."), picture)

    def _offer_removal(self) -> None:
        commit = partial(self._commit, remove(self.mag, self._issue()), "Removed.")
        self._ask(
            f"Remove issue {self._issue()}?", commit, drawing.rows(self._row(self._tables[-1]))
        )

    def _commit(self, mag: pd.DataFrame, news: str) -> None:
        self._tables.append(mag)
        self._look_up(news)

    def _undo(self) -> None:
        if len(self._tables) == 1:
            return self._tell("There is nothing to undo.")
        undone = self._tables.pop()
        if any(undone is loaded for loaded in self._loads):
            self._origin = None  # the table no longer comes from any file
        self._look_up("Undone.")

    def _path(self) -> Path:
        return Path(self.file.value.strip()).expanduser().absolute()

    def _stamp(self) -> tuple[Path, int]:
        """The file named in the form, and when it last changed."""
        return self._path(), self._path().stat().st_mtime_ns

    def _load(self) -> None:
        self._saved = load(self._path())
        self._loads.append(self._saved)
        self._origin = self._stamp()
        self._commit(self._saved, f"Loaded {self._path().name}. Undo brings back the table before.")

    def _typed(self) -> dict[str, str]:
        """What has been typed about an issue, and is not yet in the table."""
        now = {name: self.fields[name].value for name in COLUMNS[1:]}
        in_table = dict.fromkeys(now, "") if self._is_new else self._filled
        return now if any(now[name] != in_table[name] for name in now) else {}

    def _offer_save(self) -> None:
        if self._typed():
            question = "What you typed is not in the table until you Review it. Save without it?"
            return self._ask(question, self._offer_to_replace)
        self._offer_to_replace()

    def _offer_to_replace(self) -> None:
        path = self._path()
        if path.is_file() and self._origin != self._stamp():
            return self._ask(
                f"{path.name} holds something other than this table. Replace it?",
                self._save,
            )
        self._save()

    def _save(self) -> None:
        save(self.mag, self._path())
        self._saved, self._origin = self._tables[-1], self._stamp()
        self._tell(f"Saved {self._path().name}.")

    def _yes(self) -> None:
        if self._on_yes:
            self._on_yes()

    def _ask(self, question: str, on_yes: Callable[[], None], rows: Picture | None = None) -> None:
        self._tell(f"{question} Press Yes or No.", rows, on_yes=on_yes)

    def _tell(
        self,
        message: str,
        rows: Picture | None = None,
        chosen: pd.DataFrame | None = None,
        on_yes: Callable[[], None] | None = None,
    ) -> None:
        self._on_yes, mag = on_yes, self._tables[-1]
        self.buttons["Yes"].disabled = self.buttons["No"].disabled = on_yes is None
        self.buttons["Yes"].button_style = "primary" if on_yes else ""
        unsaved = "" if mag is self._saved else " Not saved yet."
        status = layout.words(
            f"{count(len(mag), 'issue')}. {totals(mag)}{unsaved}", colour="inherit"
        )
        top = rows or Picture(1, 1, "", "")
        # Room for two rows, so that the shelf stays still.
        top = Picture(top.width, 66, top.body, "")
        shelf = drawing.shelf(mag, chosen if chosen is not None and len(chosen) else None)
        self.show(layout.column([top, shelf, status]).saying(message))


def _field(name: str, value: str = "") -> ipywidgets.Widget:
    kind = ipywidgets.Textarea if name == "comment" else ipywidgets.Text
    width = {"comment": "98%", "file": "240px"}.get(name, "94px")
    style = {"description_width": "auto"}
    return kind(value, description=name, style=style, layout={"width": width})


def form(mag: pd.DataFrame, file: str = "my-collection.csv") -> Form:
    """Edit a copy of a collection. Nothing is written until Save is pressed."""
    return Form(mag, file)
