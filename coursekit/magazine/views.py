"""A collection's plot, browser, report and form. Importing this loads ipywidgets."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from string import Template

import ipywidgets
import pandas as pd

from coursekit.display import Film, Picture, chart, files, layout
from coursekit.display.box import Box, button
from coursekit.display.notes import Listing
from coursekit.display.panel import Panel
from coursekit.display.svg import safe
from coursekit.display.typed import LINE
from coursekit.display.work import Work
from coursekit.errors import CourseError
from coursekit.magazine import formats, helpers, pictures
from coursekit.magazine.cells import COLUMNS, read_argument, rows_of, text, tidy
from coursekit.magazine.pictures import choosing, shelf
from coursekit.words import count, quote, series

__all__ = ["browser", "choosing", "form", "query", "report", "shelf", "value_plot"]

_PAGE, _PREVIEW = 10, 15  # rows in the browser, and in a report that a notebook shows
_NOTES = 44  # the height of a table's notes on the rows and columns that it leaves out


def value_plot(mag: pd.DataFrame) -> Picture:
    """What the copies owned in each volume are worth, against what they cost."""
    mag = tidy(mag)
    if mag.empty:
        raise CourseError("There are no issues in this table, so there is nothing to plot.")
    amounts = pd.DataFrame({"worth": mag["value"] * mag["own"], "cost": mag["price"] * mag["own"]})
    amounts = amounts.groupby(mag["vol"]).sum().round(2)
    lines = {str(name): {vol: n or None for vol, n in amounts[name].items()} for name in amounts}
    best = f"volume {amounts['worth'].idxmax()}, at {amounts['worth'].max():,.2f}"
    words = f"Worth and cost for {count(len(amounts), 'volume')}. The most valuable is {best}."
    if not amounts.to_numpy().any():
        return layout.words("No copy that is owned has a cost or a worth.").saying(words)
    return chart.lines(lines, "volume", "total for the copies owned (log scale)", "y").saying(words)


def _selection(mag: pd.DataFrame, chosen: pd.DataFrame, page: int = 0) -> Picture:
    """The chosen issues on the shelf, above a page of their rows."""
    rows = pictures.rows(chosen.iloc[page * _PAGE :], _PAGE)
    height = LINE * (1 + _PAGE) + _NOTES
    whole = layout.column([shelf(mag, chosen), Picture(layout.PAGE, height, rows.body, "")])
    return whole.saying(f"{count(len(chosen), 'issue')}. {helpers.totals(chosen)}")


def query(mag: pd.DataFrame, steps: Mapping[str, Callable[[pd.DataFrame], pd.DataFrame]]) -> Film:
    """A chain of named steps, each from a table to a table, to be played one at a time."""
    names, tables = ["The whole collection"], [mag]
    for name, step in steps.items():
        names.append(f"After {name}")
        tables.append(step(tables[-1]))
        if not isinstance(tables[-1], pd.DataFrame):
            raise CourseError(f"The step {name!r} does not return a table, so it cannot be played.")

    def frame(step: int) -> Picture:
        picture = _selection(mag, tables[step])
        return picture.saying(f"{names[step]}: {picture.description}")

    return Film(range(len(tables)), frame)


class Browser(Panel):
    def __init__(self, mag: pd.DataFrame) -> None:
        self.mag = tidy(mag)
        look = {"style": {"description_width": "auto"}, "layout": {"width": "auto"}}
        volumes = ["all", *sorted(set(self.mag["vol"].tolist()))]
        self.volume = ipywidgets.Dropdown(options=volumes, description="Volume", **look)
        self.needed = ipywidgets.Checkbox(description="Needed only", indent=False, **look)
        self.column = ipywidgets.Dropdown(options=COLUMNS, description="Sort by", **look)
        self.direction = ipywidgets.Dropdown(options=["up", "down"], **look)
        self.page = ipywidgets.IntSlider(1, 1, 1, description="Page", style=look["style"])
        filters = [self.volume, self.needed, self.column, self.direction]
        super().__init__([*filters, self.page])
        for control in filters:
            control.observe(lambda _: self._choose(), "value")
        self.page.observe(lambda _: self._redraw(), "value")
        self._choose()

    def pick(self, part: str) -> None:
        self.volume.value = int(self.mag.loc[self.mag["issue"] == int(part), "vol"].iloc[0])

    def _choose(self) -> None:
        chosen = self.mag
        if self.volume.value != "all":
            chosen = helpers.volume(chosen, self.volume.value)
        if self.needed.value:
            chosen = helpers.need(chosen)
        sort = helpers.sort_up if self.direction.value == "up" else helpers.sort_down
        self.chosen = sort(chosen, self.column.value)
        self.page.value, self.page.max = 1, max(1, math.ceil(len(self.chosen) / _PAGE))
        self._redraw()

    def _redraw(self) -> None:
        self.show(_selection(self.mag, self.chosen, self.page.value - 1))


def browser(mag: pd.DataFrame) -> Browser:
    """Filter and sort a collection, with live totals."""
    return Browser(mag)


@dataclass(frozen=True, repr=False, eq=False)
class Report:
    """A collection's totals, shelf and rows. A notebook shows only the first rows."""

    mag: pd.DataFrame
    title: str

    def _summary(self) -> str:
        size = f"{count(len(self.mag), 'issue')}, of which {len(helpers.need(self.mag)):,} needed."
        return f"{size} {helpers.totals(self.mag)}"

    def _html(self, most_rows: int) -> str:
        header, *rows = rows_of(helpers.for_reading(self.mag.head(most_rows)))
        table = Listing(list(map(str, header)), [list(map(text, row)) for row in rows])
        parts = [
            f"<h2>{safe(self.title)}</h2>",
            f"<p>{self._summary()}</p>",
            f"<p>{shelf(self.mag)._repr_html_()}</p>",
            table._repr_html_(),
        ]
        if (hidden := len(self.mag) - most_rows) > 0:
            parts.append(f"<p><em>The saved report has {hidden:,} more rows.</em></p>")
        return "".join(parts)

    def save(self, path: files.FilePath) -> None:
        """Write the whole report, as a web page that needs no other file. Print it from there."""
        template = Template((Path(__file__).parent / "templates/report.html").read_text("utf-8"))
        page = template.substitute(title=safe(self.title), body=self._html(len(self.mag)))
        files.save(path, "A report", {".html": page.encode})

    def __repr__(self) -> str:
        return f"{self.title}: {self._summary()}"

    def _repr_html_(self) -> str:
        return self._html(_PREVIEW)


def report(mag: pd.DataFrame, title: str = "My collection") -> Report:
    """A report to read in the notebook, or to save and print."""
    return Report(tidy(mag), title)


_BEGIN = "Type an issue number, or click a square on the shelf."
_DETAILS = COLUMNS[1:]
_NEW = "new"


class Form(Panel):
    """Add or edit an issue, review it, and then confirm. `form.mag` is the collection now."""

    def __init__(self, mag: pd.DataFrame, file: str) -> None:
        self.tables = Work(
            "collection.csv",
            tidy(mag),
            lambda table: formats.as_bytes(table, ".csv").decode(),
            lambda data: formats.from_bytes(data, ".csv"),
            self._look_up,
            str(file),
        )
        self._on_yes: Callable[[], None] | None = None
        self._draft_key = _NEW  # the issue that the fields are about, as its key in `_drafts`
        self._filled = dict.fromkeys(_DETAILS, "")  # what the table has for that issue
        self._is_filling = False
        self.fields = {name: _field(name) for name in COLUMNS}
        self.file = _field("file", str(file))
        self.tables.remember("issue", self.fields["issue"])
        self.tables.remember("file", self.file)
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
        self.buttons |= {"Undo": self.tables.undo_button, "Redo": self.tables.redo_button}
        self._try(self._look_up)
        self.keep(self.tables)
        self.fields["issue"].observe(lambda _: self._try(self._look_up), "value")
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

    @property
    def _drafts(self) -> dict[str, dict[str, str]]:
        """For each issue, and for a new one, what has been typed and not yet confirmed."""
        return self.tables.typed

    def _unconfirmed(self) -> dict[str, str]:
        """The fields that differ from the table."""
        typed = {name: self.fields[name].value for name in _DETAILS}
        return {name: typed[name] for name in typed if typed[name] != self._filled[name]}

    def _typing(self) -> None:
        if self._is_filling:
            return
        self._drafts[self._draft_key] = self._unconfirmed()
        if not self._drafts[self._draft_key]:
            del self._drafts[self._draft_key]
        self.tables.keep_draft()
        if self._on_yes:
            self._tell("That question is withdrawn.")

    def _look_up(self, news: str = "") -> None:
        """Fill the fields from the table, and then from what was typed about that issue."""
        try:
            row, trouble = self._row(self.tables.value), ""
        except CourseError as error:
            row, trouble = self.tables.value[:0], str(error)
        self._draft_key, self._is_filling = str(self._issue()) if len(row) else _NEW, True
        draft = self._drafts.get(self._draft_key, {})
        for name in _DETAILS:
            cell = row[name].iloc[0] if len(row) else ""
            self._filled[name] = f"{cell:.2f}" if isinstance(cell, float) else str(cell)
            self.fields[name].value = draft.get(name, self._filled[name])
        self._is_filling = False
        advice = "Change what you like" if len(row) else "It is new. Fill in its columns"
        if draft and len(row):
            advice = f"Your change of {series(draft, 8)} is not confirmed yet. Check it"
        message = news or trouble or f"Issue {self._issue()}. {advice}, and press Review."
        if len(row):
            self._tell(message, pictures.rows(row), row)
        else:
            self._tell(message)

    def _review(self) -> None:
        typed = {name: field.value for name, field in self.fields.items()}
        issue, old = self._issue(), self._row(self.tables.value)
        if not len(old):
            added = helpers.add(self.mag, **typed)
            commit, row = partial(self._commit, added, "Added."), self._row(added)
            return self._ask(f"Add issue {issue} as shown?", commit, pictures.rows(row))
        changed = helpers.edit(self.mag, issue, **self._unconfirmed())
        both = pd.concat([old, self._row(changed)])
        names = [name for name in COLUMNS if both[name].nunique() > 1]
        if not names:
            return self._tell("That changes nothing.", pictures.rows(old), old)
        changes = "; ".join(f"{n} from {' to '.join(map(quote, both[n].tolist()))}" for n in names)
        picture = pictures.rows(both, marked=[(1, COLUMNS.index(name)) for name in names])
        self._ask(f"Change {changes}?", partial(self._commit, changed, "Changed."), picture)

    def _offer_removal(self) -> None:
        commit = partial(self._commit, helpers.remove(self.mag, self._issue()), "Removed.")
        self._ask(f"Remove issue {self._issue()}?", commit, pictures.rows(self._row(self.mag)))

    def _commit(self, mag: pd.DataFrame, news: str) -> None:
        self.tables.change(mag)
        self._drafts.pop(self._draft_key, None)
        self.tables.keep_draft()
        self._look_up(news)

    def _path(self) -> Path:
        return Path(self.file.value.strip()).expanduser().absolute()

    def _load(self) -> None:
        before = "the table before" + (", and what you typed about it" if self._drafts else "")
        self.tables.load(self._path(), formats.read)
        self._look_up(f"Loaded {self._path().name}. Undo brings back {before}.")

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
        if self.tables.may_replace(self._path(), formats.read):
            return self._save(is_own=True)
        self._ask(
            f"{self._path().name} holds something other than this table. Replace it? A copy of it "
            "will be kept.",
            partial(self._save, is_own=False),
        )

    def _save(self, is_own: bool) -> None:
        write = partial(formats.write, self.mag, self._path(), lambda _: is_own)
        note = self.tables.save(self._path(), formats.read, write)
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
        unsaved = "" if self.tables.is_saved else " Changed since the last Save or Load."
        status = layout.words(
            f"{count(len(mag), 'issue')}. {helpers.totals(mag)}{unsaved}", colour="inherit"
        )
        top = rows or Picture(1, 1, "", "")
        # Room for a header, two rows and a note, so that the shelf stays still.
        top = Picture(top.width, 3 * LINE + 22, top.body, "")
        issues = shelf(mag, chosen)
        self.show(layout.column([top, issues, status]).saying(message))


def _field(name: str, value: str = "") -> Box:
    width = {"comment": "98%", "file": "240px", "mon": "114px"}.get(name, "102px")
    return Box(value, width, label=name, rows=2 if name == "comment" else 1)


def form(mag: pd.DataFrame, file: str = "my-collection.csv") -> Form:
    """Edit a copy of a collection. `file` is written only when Save is pressed."""
    return Form(mag, file)
