"""Questions about a collection. Those that return a table can be nested, or chained with .pipe."""

from operator import mul

import pandas as pd

from coursekit.magazine import cells
from coursekit.magazine.columns import name_in, read_argument, read_column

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
