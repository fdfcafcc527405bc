"""Changes to a collection. Each returns a new table, and leaves the old one as it was."""

import pandas as pd

from coursekit.errors import CourseError
from coursekit.magazine import cells
from coursekit.magazine.columns import (
    COLUMNS,
    REQUIRED,
    cells_of,
    collection,
    name_in,
    read_argument,
    read_column,
    tidy,
)
from coursekit.words import series


def empty() -> pd.DataFrame:
    """A collection with no issues yet."""
    return tidy(pd.DataFrame(columns=COLUMNS))


def migrate(old: pd.DataFrame) -> pd.DataFrame:
    """The table with every standard column: one of eight columns gains empty comments."""
    return tidy(old)


def add(mag: pd.DataFrame, /, **row: object) -> pd.DataFrame:
    """The table with a new issue at the end. Give every column but the comment, by name."""
    mag = tidy(mag)
    row = {name_in(mag, name): cell for name, cell in row.items()}
    if missing := [name for name in REQUIRED if name not in row]:
        raise CourseError(
            f"The new issue has no {series(missing, 8)}. Give each by name, as in own=1."
        )
    issue = read_argument(row["issue"], "issue")
    if issue in mag["issue"].values:
        raise CourseError(f"Issue {issue} is in the collection already. Use edit to change it.")
    columns = [[*cells_of(mag[name]), row.get(name)] for name in mag.columns]
    return collection(list(mag.columns), columns, lambda _: f"issue {issue}")


def edit(mag: pd.DataFrame, /, issue: int, **changes: object) -> pd.DataFrame:
    """The table with some of one issue's cells changed, as in edit(mag, 404, own=2)."""
    mag = tidy(mag)
    row = row_of(mag, issue)
    columns = {name: cells_of(mag[name]) for name in mag.columns}
    for name, cell in changes.items():
        columns[name_in(mag, name)][row] = cell
    return collection(list(columns), list(columns.values()), lambda _: f"issue {issue}")


def remove(mag: pd.DataFrame, issue: int) -> pd.DataFrame:
    """The table without one issue."""
    row, kept = row_of(mag, issue), mag.reset_index(drop=True)
    return kept.drop(index=row).reset_index(drop=True)


def row_of(mag: pd.DataFrame, issue: int) -> int:
    issues, issue = read_column(mag, "issue", cells.whole), read_argument(issue, "issue")
    if issue not in issues:
        raise CourseError(f"Issue {issue} is not in the collection. Check the number, or add it.")
    return issues.index(issue)
