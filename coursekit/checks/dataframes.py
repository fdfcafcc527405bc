"""Small collections to try a learner's helper on, and the comparison of two tables."""

import re
from collections.abc import Callable, Sequence
from random import Random
from typing import Any

import pandas as pd

from coursekit import magazine as mg
from coursekit.checks.attempt import Attempt, Wrong
from coursekit.checks.judging import Mistake
from coursekit.display import Picture, layout
from coursekit.magazine import drawing
from coursekit.magazine.columns import cells_of
from coursekit.words import count, quote, series

_PANDAS_ERRORS = {
    "truth value of a": (
        "if on many rows",
        "An if needs one True or False, and a column or a table has one for each row. Use a mask "
        "to choose rows, or len(...) to count them.",
    ),
    r"KeyError: \d": (
        "row label for position",
        'mag["value"][0] looks for the row labelled 0, which may have gone. Loop over the '
        'column itself: for value in mag["value"].',
    ),
    "name '(cost|worth|need|volume|sort_down)' is not": ("forgets mg.", "Put mg. before it."),
}


def small(**columns: Sequence[object]) -> pd.DataFrame:
    """A collection with these columns and dull others. Its rows are not labelled from 0."""
    size = len(next(iter(columns.values())))
    numbers = range(1, size + 1)
    dull = {"issue": numbers, "vol": 1, "no": numbers, "year": 1950, "mon": "JAN"}
    table = mg.migrate(pd.DataFrame(dull | {"price": 1, "value": 1, "own": 1} | columns))
    return table.set_axis(range(10, 10 + size))


def any_table(dice: Random) -> pd.DataFrame:
    return small(
        issue=dice.sample(range(1, 600), 6),
        vol=dice.choices(range(1, 5), k=6),
        price=[dice.randint(1, 9) / 4 for _ in range(6)],
        value=[dice.randint(1, 200) / 20 for _ in range(6)],
        own=dice.choices([0, 0, 1, 1, 2, 3], k=6),
    )


def case_of(*arguments: object) -> str:
    return "Given this table" + (f" and {series(map(quote, arguments))}" if arguments else "")


def given(mag: pd.DataFrame) -> Picture:
    return layout.titled("the table", drawing.rows(mag))


def put_to(attempt: Attempt, mag: pd.DataFrame, *more: object, case: str = "") -> Any:
    """Call `answer(mag, *more)`, which must leave its table as it was."""
    lent, case = mag.copy(), case or case_of(*more)
    is_all_drawn = len(mag) <= drawing.MOST_ROWS
    attempt.case = "" if is_all_drawn else f"The whole table, as CSV:\n{mag.to_csv(index=False)}"
    try:
        got = attempt.using(lambda answer: answer(lent, *more), case, lambda: given(mag))
    except Wrong as wrong:
        for pattern, (mistake, advice) in _PANDAS_ERRORS.items():
            if re.search(pattern, wrong.message):
                raise Wrong(f"{wrong.message} {advice}", mistake, wrong.picture) from None
        raise
    if not lent.equals(mag):
        raise Wrong(
            f"{case}, {attempt.name} changes the table itself. Leave it as it was: work on "
            "mag.copy(), or use a method that returns a new table.",
            "changes its argument",
            layout.column([given(mag), layout.titled("afterwards", drawing.rows(lent))]),
        )
    return got


def judge_table(
    attempt: Attempt,
    case: str,
    got: Any,
    right: pd.DataFrame,
    name_it: Callable[[pd.DataFrame], Mistake | None] = lambda _: None,
    mag: pd.DataFrame | None = None,
) -> None:
    """`got` has the columns and cells of `right`. Row labels and dtypes may differ."""
    said = f"{case}, {attempt.name} returns"
    if not isinstance(got, pd.DataFrame):
        name, mend = (
            ("no return", " A return is missing, or returns None, as insert does.")
            if got is None
            else ("not a table", "")
        )
        picture = layout.titled("the right table", drawing.rows(right))
        raise Wrong(f"{said} {quote(got)}, and a table is needed.{mend}", name, picture)
    marked, first = [], 0
    if list(got.columns) != list(right.columns):
        what = f"the columns {series(got.columns, 12)}. They should be {series(right.columns, 12)}."
        mistake: Mistake | None = "other columns", ""
    elif len(got) != len(right):
        what, mistake = f"{count(len(got), 'row')}, not {len(right)}.", ("other rows", "")
    else:
        yours, ours = ([cells_of(table[name]) for name in right] for table in (got, right))
        cells = [
            (r, c) for r in range(len(right)) for c in range(len(ours)) if yours[c][r] != ours[c][r]
        ]
        if not cells:
            return
        row, column = cells[0]
        what = (
            f"{quote(got.iloc[:, column].tolist()[row])} in the column {right.columns[column]}, "
            f"where {quote(ours[column][row])} belongs."
        )
        first = max(0, row - 4)
        mistake, marked = name_it(got), [(r - first, c) for r, c in cells]
    name, why = mistake or ("", "")
    shown = [
        layout.titled("yours", drawing.rows(got.iloc[first:], 6, marked, "wrong")),
        layout.titled("the right table", drawing.rows(right.iloc[first:], 6)),
    ]
    raise Wrong(
        f"{said} {what} {why}".strip(),
        name,
        layout.column(shown if mag is None else [given(mag), *shown]),
    )
