"""The helpers that programs call. A table may have been made by hand, so each checks the cells
that it needs, and gives the core a clean copy of those.
"""

import pandas as pd

from coursekit.core import magazine as core
from coursekit.errors import CourseError
from coursekit.magazine import cells
from coursekit.magazine.cells import COLUMNS, REQUIRED, name_in, read_argument, read_column, tidy
from coursekit.words import series


def volume(mag: pd.DataFrame, vol: int) -> pd.DataFrame:
    """The issues of one volume."""
    return _rows(mag, core.volume(_clean(mag, "vol"), read_argument(vol, "volume")))


def need(mag: pd.DataFrame) -> pd.DataFrame:
    """The issues of which you have no copy."""
    return _rows(mag, core.need(_clean(mag, "own")))


def sort_down(mag: pd.DataFrame, column: str) -> pd.DataFrame:
    """Highest first. Rows that tie keep their order, and months go by the calendar."""
    return _rows(mag, core.sort_down(_sort_keys(mag, column), "key"))


def sort_up(mag: pd.DataFrame, column: str) -> pd.DataFrame:
    """Lowest first. Rows that tie keep their order, and months go by the calendar."""
    return _rows(mag, core.sort_up(_sort_keys(mag, column), "key"))


def cost(mag: pd.DataFrame) -> float:
    """What was paid for all the copies owned."""
    return core.cost(_clean(mag, "price", "own"))


def worth(mag: pd.DataFrame) -> float:
    """What all the copies owned are worth now."""
    return core.worth(_clean(mag, "value", "own"))


def gain(mag: pd.DataFrame) -> float | None:
    """The rise from cost to worth, in per cent. It is undefined, None, if nothing was paid."""
    return core.gain(_clean(mag, "price", "own", "value"))


def _clean(mag: pd.DataFrame, *columns: str) -> pd.DataFrame:
    """These columns as checked numbers, with the rows numbered from 0."""
    readers = {"price": cells.money, "value": cells.money}
    return pd.DataFrame({n: read_column(mag, n, readers.get(n, cells.whole)) for n in columns})


def _sort_keys(mag: pd.DataFrame, column: str) -> pd.DataFrame:
    name = name_in(mag, column)
    if name != "mon":
        return mag[name].reset_index(drop=True).to_frame("key")
    dates = read_column(mag, name, cells.month)
    calendar = sorted(set(dates), key=cells.calendar_order)
    return pd.DataFrame({"key": pd.Categorical(dates, calendar, ordered=True)})


def _rows(mag: pd.DataFrame, chosen: pd.DataFrame) -> pd.DataFrame:
    """The caller's own rows, for those that the core has chosen from a clean copy."""
    return mag.take(chosen.index.to_numpy()).copy()


def totals(mag: pd.DataFrame) -> str:
    rise = gain(mag)
    percent = "undefined, as nothing was paid" if rise is None else f"{rise:,.1f}%"
    return f"Cost {cost(mag):,.2f}, worth {worth(mag):,.2f}, gain {percent}."


def listing(mag: pd.DataFrame) -> pd.DataFrame:
    """The table for reading: capitals on the headings, two decimals, and GAZ or WORLD in front."""
    titles = core.titles(_clean(mag, "issue"))
    return for_reading(mag).set_axis(titles)


def for_reading(mag: pd.DataFrame) -> pd.DataFrame:
    money = {
        name: [f"{amount:.2f}" for amount in read_column(mag, name, cells.money)]
        for name in ("price", "value")
    }
    return mag.assign(**money).rename(columns={name: name.title() for name in cells.READERS})


# Changes


def empty() -> pd.DataFrame:
    """A collection with no issues yet."""
    return tidy(pd.DataFrame(columns=COLUMNS))


def migrate(old: pd.DataFrame) -> pd.DataFrame:
    """The table with every standard column: one of eight columns gains empty comments."""
    return tidy(old)


def add(mag: pd.DataFrame, /, **row: object) -> pd.DataFrame:
    """The table with a new issue at the end. Give every column but the comment, by name."""
    mag = tidy(mag)
    row = _by_column(mag, row)
    if missing := [name for name in REQUIRED if name not in row]:
        raise CourseError(
            f"The new issue has no {series(missing, 8)}. Give each by name, as in own=1."
        )
    issue = read_argument(row["issue"], "issue")
    if issue in mag["issue"].values:
        raise CourseError(f"Issue {issue} is in the collection already. Use edit to change it.")
    added = core.add(mag.astype(object), {name: row.get(name) for name in mag.columns})
    return tidy(added, place=lambda _: f"issue {issue}")  # any fault is in the new row


def edit(mag: pd.DataFrame, /, issue: int, **changes: object) -> pd.DataFrame:
    """The table with some of one issue's cells changed, as in edit(mag, 404, own=2)."""
    mag = tidy(mag)
    changes = _by_column(mag, changes)
    edited = core.edit(mag.astype(object), _existing_issue(mag, issue), changes)
    return tidy(edited, place=lambda _: f"issue {issue}")


def remove(mag: pd.DataFrame, issue: int) -> pd.DataFrame:
    """The table without one issue."""
    kept = core.remove(_clean(mag, "issue"), _existing_issue(mag, issue))
    return _rows(mag, kept).reset_index(drop=True)


def _by_column(mag: pd.DataFrame, given: dict[str, object]) -> dict[str, object]:
    """The cells, under the table's own names for their columns."""
    row = {name_in(mag, name): cell for name, cell in given.items()}
    # In a table, NaN would pass for an empty cell, and so for no copies. As text it is refused.
    if row.get("own") is not None and pd.isna(row["own"]) is True:
        row["own"] = str(row["own"])
    return row


def _existing_issue(mag: pd.DataFrame, issue: int) -> int:
    issues, issue = read_column(mag, "issue", cells.whole), read_argument(issue, "issue")
    if issue not in issues:
        raise CourseError(f"Issue {issue} is not in the collection. Check the number, or add it.")
    if issues.count(issue) > 1:
        raise CourseError(f"Issue {issue} is in the table more than once. Keep one row for it.")
    return issue
