"""The collection's helpers, against the book's figures and exact arithmetic."""

import random
from fractions import Fraction

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from coursekit import CourseError
from coursekit import magazine as mg

MAG = mg.sample()
NEW = {
    "issue": 619,
    "vol": 58,
    "no": 5,
    "year": 1987,
    "mon": "feb",
    "price": 1.95,
    "value": 2,
    "own": 1,
}
YEAR_FROM_OCTOBER = [
    "OCT",
    "NOV",
    "DEC",
    "JAN",
    "FEB",
    "MAR",
    "APR",
    "MAY",
    "JUN",
    "JUL",
    "AUG",
    "SEP",
]


def rows(mag):
    return [tuple(row) for row in mag.iloc[:, :8].itertuples(index=False)]


def test_the_books_queries():
    shelf = mg.volume(MAG, 41)
    assert (mg.cost(shelf), mg.worth(shelf), round(mg.gain(shelf), 1)) == (6.65, 35.50, 433.8)
    assert list(MAG.pipe(mg.volume, 41).pipe(mg.need)["issue"]) == [
        401,
        402,
        403,
        405,
        406,
        410,
        411,
    ]
    assert round(mg.gain(shelf.assign(own=shelf["own"].clip(upper=1))) / 100, 2) == 4.32


def test_the_sample_has_the_books_29_rows():
    assert rows(mg.sort_down(MAG, "value").head(5)) == [
        (1, 1, 1, 1928, "JUN", 0.05, 625, 1),
        (2, 1, 2, 1928, "AUG", 0.05, 600, 1),
        (3, 1, 3, 1928, "OCT", 0.05, 550, 1),
        (4, 1, 4, 1928, "DEC", 0.05, 500, 1),
        (5, 1, 5, 1929, "JAN", 0.05, 500, 1),
    ]
    owned = [2, 0, 0, 0, 1, 0, 0, 1, 1, 2, 0, 0]
    assert rows(mg.volume(MAG, 41)) == [
        (400 + n, 41, n + 1, 1972 + (n > 2), month, 0.95, 5 if n > 2 else 5.25, owned[n])
        for n, month in enumerate(YEAR_FROM_OCTOBER)
    ]
    assert rows(mg.volume(MAG, 57)) == [
        (603 + n, 57, n + 1, 1985 + (n > 2), month, 1.95, 1.95, 1)
        for n, month in enumerate(YEAR_FROM_OCTOBER)
    ]


def test_the_sample_is_whole_in_order_and_never_shared():
    assert list(MAG.columns) == [
        "issue",
        "vol",
        "no",
        "year",
        "mon",
        "price",
        "value",
        "own",
        "comment",
    ]
    assert list(MAG["issue"]) == list(range(1, 619)) and rows(MAG)[-1][3:5] == (1987, "JAN")
    for order in (["year", "mon"], ["vol", "no"], ["price"]):
        assert MAG.sort_values(order, kind="stable").equals(MAG)
    assert MAG["value"][5:].max() < 500
    spoiled = mg.sample()
    spoiled.loc[0, "own"] = 9
    assert mg.sample().equals(MAG)


def test_money_is_exact():
    rng = random.Random(0)
    for _ in range(100):
        prices, values = ([rng.randrange(10 ** rng.randint(1, 9)) for _ in range(30)] for _ in "pv")
        owned = [rng.randrange(4) for _ in prices]
        mag = MAG.head(30).assign(
            price=[p / 100 for p in prices], value=[v / 100 for v in values], own=owned
        )
        paid, worth = (
            sum(Fraction(c, 100) * n for c, n in zip(cents, owned)) for cents in (prices, values)
        )
        assert (Fraction(str(mg.cost(mag))), Fraction(str(mg.worth(mag)))) == (paid, worth)
        assert mg.gain(mag) == float(100 * (worth - paid) / paid)


@pytest.mark.parametrize("nothing", [mg.volume(MAG, 99), mg.need(MAG), mg.empty()])
def test_nothing_costs_nothing_and_has_no_gain(nothing):
    assert (mg.cost(nothing), mg.worth(nothing), mg.gain(nothing)) == (0, 0, None)
    chained = nothing.pipe(mg.need).pipe(mg.volume, 99).pipe(mg.sort_up, "mon")
    assert list(chained.columns) == list(MAG.columns) and len(mg.listing(chained)) == 0


@pytest.mark.parametrize("column", MAG.columns)
def test_sorts_are_stable_and_months_go_by_the_calendar(column):
    by_hand = MAG.assign(mon=MAG["mon"].astype(str)).set_axis(
        [0] * 618
    )  # as a learner might make it
    calendar = YEAR_FROM_OCTOBER[3:] + YEAR_FROM_OCTOBER[:3]
    key = dict(
        zip(MAG["issue"], map(calendar.index, MAG["mon"]) if column == "mon" else MAG[column])
    )
    for sort, reverse in ((mg.sort_up, False), (mg.sort_down, True)):
        assert list(sort(by_hand, column.upper())["issue"]) == sorted(
            key, key=key.get, reverse=reverse
        )


def test_no_helper_changes_its_argument_or_shares_its_cells():
    mag = mg.sample()
    results = [mg.need(mag), mg.volume(mag, 1), mg.sort_up(mag, "own"), mg.sort_down(mag, "mon")]
    results += [
        mg.listing(mag),
        mg.migrate(mag),
        mg.add(mag, **NEW),
        mg.edit(mag, 1, own=5),
        mg.remove(mag, 2),
    ]
    for result in results:
        result.iloc[0, 0] = -1
    assert_frame_equal(mag, MAG)


def test_add_edit_and_remove():
    mag = mg.add(MAG.assign(box="attic"), **NEW)
    assert list(mag.iloc[-1]) == [619, 58, 5, 1987, "FEB", 1.95, 2, 1, "", ""]
    mag = mg.edit(mag, 619, own="2", value="$2.50", comment="=1+1", box="shed")
    assert list(mag.iloc[-1])[-4:] == [2.5, 2, "=1+1", "shed"]
    assert_frame_equal(mg.remove(mag, 619).drop(columns="box"), MAG)
    assert_frame_equal(mg.add(mg.empty(), **NEW), mg.add(MAG, **NEW).tail(1).reset_index(drop=True))
    assert mg.cost(mg.edit(mg.sort_down(MAG, "value"), 401, own=1).pipe(mg.volume, 41)) == 7.60


def test_an_eight_column_table_migrates():
    old = MAG.drop(columns="comment")
    assert_frame_equal(mg.migrate(old), MAG.assign(comment=""), check_dtype=False)
    assert_frame_equal(mg.migrate(MAG), MAG)


def test_the_listing_labels_and_describe():
    listing = mg.listing(mg.sort_down(MAG, "issue").iloc[317:321])
    assert list(zip(listing.index, listing["Issue"])) == [
        ("WORLD", 301),
        ("WORLD", 300),
        ("GAZ", 299),
        ("GAZ", 298),
    ]
    assert mg.listing(MAG)["Value"].iloc[0] == "625.00"
    assert all(f"{name}(" in mg.DESCRIBE for name in mg.__all__ if name != "DESCRIBE")


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: mg.volume(41, MAG), "first argument"),
        (lambda: mg.volume(MAG, "forty"), "volume.*'forty'"),
        (lambda: mg.sort_up(MAG, "vlaue"), "'vlaue'.*'value'"),
        (lambda: mg.cost(MAG.drop(columns="own")), "'own'"),
        (lambda: mg.cost(MAG.assign(price=float("nan"))), "Row 0, column price"),
        (lambda: mg.add(MAG, **NEW | {"issue": 5}), "Issue 5 .*already"),
        (lambda: mg.add(MAG, issue=619), "vol, no, year"),
        (lambda: mg.add(MAG, **NEW, coment="x"), "'coment'.*'comment'"),
        (
            lambda: mg.add(MAG, **NEW | {"price": 1.955}),
            "Issue 619, column price: 1.955",
        ),
        (lambda: mg.edit(MAG, 700, own=1), "Issue 700"),
        (lambda: mg.edit(MAG, 7, own=-1), "Issue 7, column own: -1"),
        (lambda: mg.edit(MAG, 7, own="some"), "column own: 'some'"),
        (lambda: mg.edit(MAG, 7, own=10**5000), "column own.*999,999,999"),
        (lambda: mg.edit(MAG, 7, mon=13), "column mon: 13"),
        (lambda: mg.edit(MAG, 7, comment="x" * 40_000), "32,767"),
        (lambda: mg.remove(MAG, 0), "Issue 0"),
        (
            lambda: mg.migrate(pd.concat([MAG, MAG.head(1)])),
            "Row 618, column issue.*row 0",
        ),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises(CourseError, match=message):
        call()
