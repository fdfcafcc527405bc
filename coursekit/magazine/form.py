"""The book's MAGAZINE dialogue as a form: add or edit an issue, review it, and only then commit."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import ipywidgets
import pandas as pd

from coursekit.display import Picture, layout
from coursekit.display.box import Box
from coursekit.display.panel import Panel, button
from coursekit.display.work import Work
from coursekit.errors import CourseError
from coursekit.magazine import drawing, files, finding
from coursekit.magazine.columns import COLUMNS, read_argument, tidy
from coursekit.magazine.editing import add, edit, remove
from coursekit.magazine.queries import totals
from coursekit.words import count, quote, series

_BEGIN = "Type an issue number, or click a square on the shelf."
_DETAILS = COLUMNS[1:]
_NEW = "new"


class Form(Panel):
    """`form.mag` is the collection as it now stands."""

    def __init__(self, mag: pd.DataFrame, file: str) -> None:
        self.tables = Work(
            "collection.csv",
            tidy(mag),
            lambda table: files.as_bytes(table, ".csv"),
            lambda data: finding.read(data, ".csv"),
            self._returned,
            str(file),
        )
        self._saved = self.tables.start
        self._origin: tuple[Path, int] | None = None  # the file that this table belongs to
        self._on_yes: Callable[[], None] | None = None
        self._owner = _NEW  # the issue that the fields are about
        self._filled = dict.fromkeys(_DETAILS, "")  # what the table has for that issue
        self._is_filling = False
        self._is_cells_file = False  # whether Save replaces the table that the cell starts from
        draft = self.tables.read_draft()
        # For each issue, and for a new one, what has been typed and not yet confirmed.
        self._drafts: dict[str, dict[str, str]] = draft.get("typed", {})
        self.fields = {name: _field(name) for name in COLUMNS}
        self.fields["issue"].value = draft.get("issue", "")
        self.file = _field("file", draft.get("file", str(file)))
        actions: dict[str, tuple[Callable[[], None], str]] = {
            "Review": (self._review, "Show the row as it would be"),
            "Remove": (self._offer_removal, "Take this issue out of the collection"),
            "Yes": (self._yes, "Go ahead"),
            "No": (partial(self._tell, "Nothing has been changed."), "Leave things as they are"),
            "Load": (self._load, "Replace the table with the file's"),
            "Save": (self._offer_save, "Write the table to the file"),
        }
        self.buttons = {
            n: button(partial(self._try, act), tip, n) for n, (act, tip) in actions.items()
        }
        *editing, load_button, save_button = self.buttons.values()
        lines = [list(self.fields.values()), [*editing, self.file, load_button, save_button]]
        super().__init__([ipywidgets.HBox(line).add_class("ck-controls") for line in lines])
        self.buttons["Undo"] = self.tables.undo_button
        self._try(self._look_up)
        self.keep(self.tables)
        self.fields["issue"].observe(lambda _: self._renumbered(), "value")
        for field in [*(self.fields[name] for name in _DETAILS), self.file]:
            field.observe(lambda _: self._typing(), "value")

    @property
    def mag(self) -> pd.DataFrame:
        return self.tables.value.copy()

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

    def _renumbered(self) -> None:
        self._try(self._look_up)
        self._keep_drafts()

    def _typing(self) -> None:
        if self._is_filling:
            return
        typed = {name: self.fields[name].value for name in _DETAILS}
        self._drafts[self._owner] = {n: typed[n] for n in typed if typed[n] != self._filled[n]}
        self._keep_drafts()
        if self._on_yes:
            self._tell("That question is withdrawn.")

    def _keep_drafts(self) -> None:
        self._drafts = {issue: typed for issue, typed in self._drafts.items() if typed}
        boxes = {"issue": self.fields["issue"].value, "file": self.file.value}
        self.tables.keep_draft({**boxes, "typed": self._drafts})

    def _look_up(self, news: str = "") -> None:
        """Fill the fields from the table, and then from what was typed about that issue."""
        try:
            row, trouble = self._row(self.tables.value), ""
        except CourseError as error:
            row, trouble = self.tables.value[:0], str(error)
        self._owner, self._is_filling = str(self._issue()) if len(row) else _NEW, True
        draft = self._drafts.get(self._owner, {})
        for name in _DETAILS:
            cell = row[name].iloc[0] if len(row) else ""
            self._filled[name] = f"{cell:.2f}" if isinstance(cell, float) else str(cell)
            self.fields[name].value = draft.get(name, self._filled[name])
        self._is_filling = False
        advice = "Change what you like" if len(row) else "It is new. Fill in its columns"
        if draft and len(row):
            advice = f"Your change of {series(draft, 8)} is not confirmed yet. Check it"
        message = news or trouble or f"Issue {self._issue()}. {advice}, and press Review."
        self._tell(message, drawing.rows(row) if len(row) else None, row)

    def _review(self) -> None:
        typed, old = (
            {name: field.value for name, field in self.fields.items()},
            self._row(self.tables.value),
        )
        if not len(old):
            changed = add(self.mag, **typed)
            question = f"Add issue {self._issue()} as shown?"
            return self._ask(
                question, partial(self._commit, changed, "Added."), drawing.rows(self._row(changed))
            )
        changed = edit(
            self.mag,
            self._issue(),
            **{n: typed[n] for n in _DETAILS if typed[n] != self._filled[n]},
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
            f"Remove issue {self._issue()}?", commit, drawing.rows(self._row(self.tables.value))
        )

    def _commit(self, mag: pd.DataFrame, news: str) -> None:
        self.tables.change(mag)
        self._drafts.pop(self._owner, None)
        self._keep_drafts()
        self._look_up(news)

    def _returned(self) -> None:
        self._origin = None  # the table may no longer be the one that came from the file
        self._look_up("The table is as it was before.")

    def _path(self) -> Path:
        return Path(self.file.value.strip()).expanduser().absolute()

    def _stamp(self) -> tuple[Path, int]:
        """The file named in the form, and when it last changed."""
        return self._path(), self._path().stat().st_mtime_ns

    def _load(self) -> None:
        self._saved, self._origin = files.load(self._path()), self._stamp()
        self.tables.change(self._saved)
        self._look_up(f"Loaded {self._path().name}. Undo brings back the table before.")

    def _offer_save(self) -> None:
        if self._drafts:
            issues = series("a new issue" if n == _NEW else f"issue {n}" for n in self._drafts)
            question = (
                f"What you typed about {issues} is not in the table until you Review it. "
                "Save without it?"
            )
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
        with suppress(CourseError):
            if self._is_cells_file or files.load(self._path()).equals(self.tables.start):
                self._is_cells_file = True
                self.tables.will_start_from(self.mag)
        note = files.write(self.mag, self._path())
        self._saved, self._origin = self.tables.value, self._stamp()
        self._tell(f"Saved {self._path().name}. {note}".strip())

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
        self._on_yes, mag = on_yes, self.tables.value
        self.buttons["Yes"].disabled = self.buttons["No"].disabled = on_yes is None
        self.buttons["Yes"].button_style = "primary" if on_yes else ""
        unsaved = "" if mag is self._saved else " Changed since the last Save or Load."
        status = layout.words(
            f"{count(len(mag), 'issue')}. {totals(mag)}{unsaved}", colour="inherit"
        )
        top = rows or Picture(1, 1, "", "")
        # Room for two rows, so that the shelf stays still.
        top = Picture(top.width, 66, top.body, "")
        shelf = drawing.shelf(mag, chosen if chosen is not None and len(chosen) else None)
        self.show(layout.column([top, shelf, status]).saying(message))


def _field(name: str, value: str = "") -> Box:
    width = {"comment": "98%", "file": "240px", "mon": "114px"}.get(name, "102px")
    return Box(value, width, label=name, rows=2 if name == "comment" else 1)


def form(mag: pd.DataFrame, file: str = "my-collection.csv") -> Form:
    """Edit a copy of a collection. `file` is written only when Save is pressed."""
    return Form(mag, file)
