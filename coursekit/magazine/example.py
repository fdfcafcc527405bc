"""The sample collection: the 29 rows that the book prints, and 589 invented to fit round them."""

import random

import numpy as np
import pandas as pd

from coursekit.magazine.cells import COLUMNS, MONTHS, tidy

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
