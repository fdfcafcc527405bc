"""A magazine collection, as in lesson 01: a table with one row for each issue.

No function changes the table that it is given. Those that return a table can be nested.

>>> mag = pd.DataFrame({
...     "issue": [400, 401, 412],
...     "vol":   [41, 41, 42],
...     "price": [0.95, 0.95, 1.25],  # what one copy cost
...     "value": [5.25, 5.00, 4.75],  # what one copy is worth now
...     "own":   [2, 0, 0],           # how many copies you have
... })
>>> list(need(volume(mag, 41))["issue"])
[401]
>>> cost(edit(mag, 412, {"own": 1}))
3.15
"""

from typing import Any

import pandas as pd

FIRST_WORLD_ISSUE = 300  # here the magazine changed its name, from The APL Gazette to APL2 World


# Choosing and arranging rows


def volume(mag: pd.DataFrame, vol: int) -> pd.DataFrame:
    """The issues of one volume."""
    return mag[mag["vol"] == vol]


def need(mag: pd.DataFrame) -> pd.DataFrame:
    """The issues of which you have no copy."""
    return mag[mag["own"] == 0]


def sort_down(mag: pd.DataFrame, column: str) -> pd.DataFrame:
    """Highest first. Rows that tie keep their order."""
    return mag.sort_values(column, ascending=False, kind="stable")


def sort_up(mag: pd.DataFrame, column: str) -> pd.DataFrame:
    """Lowest first. Rows that tie keep their order."""
    return mag.sort_values(column, kind="stable")


def titles(mag: pd.DataFrame) -> list[str]:
    """For each issue, the short name that the magazine then had."""
    return ["GAZ" if issue < FIRST_WORLD_ISSUE else "WORLD" for issue in mag["issue"]]


# Totals


def cents(mag: pd.DataFrame, column: str) -> int:
    """The price or the value of all the copies owned. In cents, as 0.95 is not exact as a float."""
    total = 0
    for amount, copies in zip(mag[column], mag["own"]):
        total += round(100 * amount) * copies
    return total


def cost(mag: pd.DataFrame) -> float:
    """What was paid for all the copies owned."""
    return cents(mag, "price") / 100


def worth(mag: pd.DataFrame) -> float:
    """What all the copies owned are worth now."""
    return cents(mag, "value") / 100


def gain(mag: pd.DataFrame) -> float | None:
    """The rise from cost to worth, in per cent. It is undefined, None, if nothing was paid."""
    paid = cents(mag, "price")
    if paid == 0:
        return None
    return 100 * (cents(mag, "value") - paid) / paid


# Changes


def add(mag: pd.DataFrame, row: dict[str, Any]) -> pd.DataFrame:
    """The table with a new issue at the end. `row` has a value for each column."""
    return pd.concat([mag, pd.DataFrame([row])], ignore_index=True)


def edit(mag: pd.DataFrame, issue: int, changes: dict[str, Any]) -> pd.DataFrame:
    """The table with some of one issue's cells changed."""
    changed = mag.reset_index(drop=True)  # a copy whose rows are numbered afresh, with no repeats
    for row in changed.index[changed["issue"] == issue]:
        for column, value in changes.items():
            changed.at[row, column] = value
    return changed


def remove(mag: pd.DataFrame, issue: int) -> pd.DataFrame:
    """The table without one issue."""
    return mag[mag["issue"] != issue]
