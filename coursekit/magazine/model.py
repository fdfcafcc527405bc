"""A collection is a table with a row for each issue: the questions to ask of it, and its changes.

No function changes the table that it is given. Those that return a table can be nested, or
chained with .pipe.
"""

import random
from operator import mul

import numpy as np
import pandas as pd

from coursekit.errors import CourseError
from coursekit.magazine import cells
from coursekit.magazine.cells import (
    COLUMNS,
    MONTHS,
    REQUIRED,
    cells_of,
    collection,
    name_in,
    read_argument,
    read_column,
    tidy,
)
from coursekit.words import series

FIRST_WORLD = 300  # the issue with which The APL Gazette became APL2 World


def volume(mag: pd.DataFrame, vol: int) -> pd.DataFrame:
    """The issues of one volume."""
    return _where(mag, "vol", vol)


def need(mag: pd.DataFrame) -> pd.DataFrame:
    """The issues of which you have no copy."""
    return _where(mag, "own", 0)


def _where(mag: pd.DataFrame, column: str, wanted: int) -> pd.DataFrame:
    numbers, wanted = read_column(mag, column, cells.whole), read_argument(wanted, "volume")
    return mag.loc[[number == wanted for number in numbers]].copy()


def sort_down(mag: pd.DataFrame, column: str) -> pd.DataFrame:
    """Highest first. Rows that tie keep their order, and months go by the calendar."""
    return _sorted(mag, column, ascending=False)


def sort_up(mag: pd.DataFrame, column: str) -> pd.DataFrame:
    """Lowest first. Rows that tie keep their order, and months go by the calendar."""
    return _sorted(mag, column, ascending=True)


def _sorted(mag: pd.DataFrame, column: str, ascending: bool) -> pd.DataFrame:
    name = name_in(mag, column)
    keys = mag[name].reset_index(drop=True)
    if name == "mon":
        dates = read_column(mag, name, cells.month)
        calendar = sorted(set(dates), key=cells.calendar_order)
        keys = pd.Series(pd.Categorical(dates, calendar, ordered=True))
    return mag.take(keys.sort_values(ascending=ascending, kind="stable").index.to_numpy())


def cost(mag: pd.DataFrame) -> float:
    """What was paid for all the copies owned."""
    return _cents(mag, "price") / 100


def worth(mag: pd.DataFrame) -> float:
    """What all the copies owned are worth now."""
    return _cents(mag, "value") / 100


def gain(mag: pd.DataFrame) -> float | None:
    """The rise from cost to worth, in per cent. It is undefined, None, if nothing was paid."""
    paid = _cents(mag, "price")
    return 100 * (_cents(mag, "value") - paid) / paid if paid else None


def _cents(mag: pd.DataFrame, column: str) -> int:
    """Totals are added in whole cents, since a float cannot hold 0.95 exactly."""
    return sum(
        map(mul, read_column(mag, column, cells.cents), read_column(mag, "own", cells.whole))
    )


def totals(mag: pd.DataFrame) -> str:
    rise = gain(mag)
    percent = "undefined, as nothing was paid" if rise is None else f"{rise:,.1f}%"
    return f"Cost {cost(mag):,.2f}, worth {worth(mag):,.2f}, gain {percent}."


def listing(mag: pd.DataFrame) -> pd.DataFrame:
    """The table for reading: capitals on the headings, two decimals, and GAZ or WORLD in front."""
    labels = ["GAZ" if n < FIRST_WORLD else "WORLD" for n in read_column(mag, "issue", cells.whole)]
    return for_reading(mag).set_axis(labels)


def for_reading(mag: pd.DataFrame) -> pd.DataFrame:
    money = {
        name: [f"{amount / 100:.2f}" for amount in read_column(mag, name, cells.cents)]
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


# The sample collection: the 29 rows that the book prints, and 589 invented to fit round them

_SEED = 1928
_VOLUME_SIZES = [10] * 39 + [9, 12] + [13] * 11 + [12] * 4 + [12, 4]

# Dates run evenly between these issues, so that in the 1970s some months have two.
_DATES = {
    1: (1928, 6),
    4: (1928, 12),
    5: (1929, 1),
    400: (1972, 10),
    411: (1973, 9),
    412: (1973, 10),
    602: (1985, 9),
    603: (1985, 10),
    618: (1987, 1),
}
_PRICE_FROM = {
    1928: 5,
    1935: 10,
    1946: 25,
    1955: 35,
    1962: 50,
    1968: 75,
    1971: 95,
    1976: 125,
    1980: 150,
    1984: 195,
}
_VALUE_TREND = {6: 42_000, 30: 16_000, 120: 4_500, 300: 1_100, 400: 525, 412: 480, 602: 200}

# The printed rows: value in cents, and copies owned.
_PRINTED = {
    **dict(enumerate(zip([62_500, 60_000, 55_000, 50_000, 50_000], [1] * 5), 1)),
    **dict(enumerate(zip([525] * 3 + [500] * 9, [2, 0, 0, 0, 1, 0, 0, 1, 1, 2, 0, 0]), 400)),
    **dict.fromkeys(range(603, 615), (195, 1)),
}
_COMMENTS = {299: "The last APL Gazette", 300: "The first APL2 World"}


def sample() -> pd.DataFrame:
    """All 618 issues of an imaginary magazine, APL2 World. The same every time."""
    rng = random.Random(_SEED)
    places = [(vol, no + 1) for vol, size in enumerate(_VOLUME_SIZES, 1) for no in range(size)]
    months = [12 * year + month - 1 for year, month in _DATES.values()]
    rows = []
    for issue, (vol, no) in enumerate(places, 1):
        year, month = divmod(int(np.interp(issue, list(_DATES), months) + 1e-9), 12)
        price = max(cents for since, cents in _PRICE_FROM.items() if since <= year)
        trend = np.interp(issue, list(_VALUE_TREND), list(_VALUE_TREND.values()))
        value = price
        if issue <= 602:
            value = max(price, 25 * round(trend * (0.85 + 0.3 * rng.random()) / 25))
        owned = rng.random() < 0.3 + 0.65 * issue / len(places)  # the old ones are harder to find
        copies = 2 if rng.random() < 0.12 else 1
        value, own = _PRINTED.get(issue, (value, copies if owned else 0))
        comment = _COMMENTS.get(issue, "")
        rows.append([issue, vol, no, year, MONTHS[month], price / 100, value / 100, own, comment])
    return tidy(pd.DataFrame(rows, columns=COLUMNS))
