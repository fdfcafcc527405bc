"""The exercises of lesson 01."""

import ast
import re
from collections.abc import Callable, Sequence
from inspect import signature
from itertools import accumulate
from random import Random
from typing import Any

import pandas as pd

from coursekit import magazine as mg
from coursekit.checks import Wrong, edit, exercise
from coursekit.checks.attempt import no_return
from coursekit.checks.comparison import cells_of, same
from coursekit.checks.judges import a_number, in_order
from coursekit.display import Picture, layout
from coursekit.guard import Stop
from coursekit.magazine import pictures
from coursekit.magazine.cells import cents
from coursekit.words import count, number, quote, series

Table = pd.DataFrame

SAMPLE = mg.sample()
VOLUME_41 = mg.volume(SAMPLE, 41)
_MOST_DRAWN = len(VOLUME_41)  # any longer table is the end of the sample

# Only its text tells one of these errors from another of the same type.
_ERRORS = {
    "truth value of a": (
        "if on many rows",
        "Python's if, and, or and not each need one True or False, and a column or a table has one "
        "for each row. Use a mask to choose rows, one mask after another for two conditions, or "
        "len(...) to count rows.",
    ),
    r"KeyError: \d": (
        "row label for position",
        'mag["value"][0] looks for the row labelled 0, which may have gone. Loop over the '
        'column itself: for value in mag["value"].',
    ),
    "KeyError: 'column'": (
        "quotes the parameter",
        "In quotation marks, that is the word itself. Write column without them.",
    ),
    "expected type bool, received type str": (
        "quotes True or False",
        "Write True and False without quotation marks.",
    ),
    r"literal for int\(\).*'\d+\.\d+'": (
        "int for money",
        "int reads only whole numbers. A price or a value needs float.",
    ),
    "(string to float|literal for int).*'cellar'": (
        "box as a number",
        "A box is text, and needs no converting.",
    ),
    "name '(cost|worth|need|volume|sort_down)' is not": ("forgets mg.", "Put mg. before it."),
}


def small(**columns: Sequence[object]) -> Table:
    """A collection with these columns and defaults for the others. Its rows are not labelled from 0."""
    size = len(next(iter(columns.values())))
    numbers = range(1, size + 1)
    defaults = {"issue": numbers, "vol": 1, "no": numbers, "year": 1950, "mon": "JAN"}
    table = mg.migrate(pd.DataFrame(defaults | {"price": 1, "value": 1, "own": 1} | columns))
    return table.set_axis(range(10, 10 + size))


EMPTY = small(own=[1]).head(0)


def any_table(rng: Random) -> Table:
    return small(
        issue=rng.sample(range(1, 600), 6),
        vol=rng.choices(range(1, 5), k=6),
        price=[rng.randint(1, 9) / 4 for _ in range(6)],
        value=[rng.randint(1, 200) / 20 for _ in range(6)],
        own=rng.choices([0, 0, 1, 1, 2, 3], k=6),
    )


def _arguments(case: Any) -> tuple[Any, ...]:
    """A case is a table, or a tuple that begins with one."""
    return case if isinstance(case, tuple) else (case,)


def _in_words(case: Any) -> str:
    mag, *others = _arguments(case)
    table = "this table" if len(mag) <= _MOST_DRAWN else f"mg.sample().tail({len(mag)})"
    return " and ".join([f"Given {table}", *map(quote, others)])


def _drawn(case: Any, _got: object = None, title: str = "the table") -> Picture:
    return layout.titled(title, pictures.rows(_arguments(case)[0], _MOST_DRAWN))


def _call(answer: Any, case: Any) -> Any:
    """The answer's result. It must leave its table as it was."""
    mag, *others = _arguments(case)
    copy = mag.copy()
    try:
        got = answer(copy, *others)
    except Exception as error:
        said = f"raises {type(error).__name__}: {str(error)[:300]}".rstrip(".")
        for pattern, (mistake, why) in _ERRORS.items():
            if re.search(pattern, said):
                stop = Stop(mistake, f"{said}. {why}".rstrip("."))
                raise stop.with_traceback(error.__traceback__) from None  # it shows their line
        raise
    if not copy.equals(mag):
        raise Wrong(
            "your function changes the table itself. Leave it as it was: work on mag.copy(), or "
            "use a method that returns a new table.",
            "changes its argument",
            layout.column([_drawn(mag), _drawn(copy, title="afterwards")]),
        )
    return in_order(got)


ON_TABLES: dict[str, Any] = {"call": _call, "describe": _in_words, "picture": _drawn}


def _is_the_table(got: Any, right: Table, mag: Table, verb: str = "returns") -> bool:
    """True, or else Wrong, which shows where the two first differ."""
    if same(got, right):
        return True
    said, marked, top = f"your function {verb}", [], 0
    if not isinstance(got, Table):
        message = f"{said} {quote(got)}, and a table is needed."
        raise no_return() if got is None and verb == "returns" else Wrong(message, "not a table")
    (headings, *yours), (names, *ours) = cells_of(got), cells_of(right)
    if headings != names:
        what = f"the columns {series(headings, 12)}. They should be {series(names, 12)}"
        mistake = "other columns"
    elif len(yours) != len(ours):
        what, mistake = f"{count(len(yours), 'row')}, not {len(ours)}", "other rows"
    else:
        cells = [(r, c) for r in range(len(ours)) for c in range(len(names))]
        marked = [(r, c) for r, c in cells if not same(yours[r][c], ours[r][c])]
        r, c = marked[0]
        what = f"{quote(yours[r][c])} in the column {names[c]}, where {quote(ours[r][c])} belongs"
        mistake, top = "", max(0, r - 4)
    marked = [(r - top, c) for r, c in marked]
    shown = [
        _drawn(mag),
        layout.titled("yours", pictures.rows(got.iloc[top:], 6, marked, "wrong")),
        layout.titled("the right table", pictures.rows(right.iloc[top:], 6)),
    ]
    raise Wrong(f"{said} a table with {what}.", mistake, layout.column(shown))


def _top_of_volume_41(issues: Sequence[int]) -> Picture:
    """The most valuable rows, with these issues marked."""
    by_value = mg.sort_down(VOLUME_41, "value")
    marked = [(row, 0) for row, issue in enumerate(by_value["issue"]) if issue in issues]
    return layout.titled("marked in volume 41, by value", pictures.rows(by_value, 5, marked))


exercise(
    "magazine.predict-order",
    starter="issues = ...  # a list of issue numbers",
    hints=[
        "Work from the inside out. Which three rows are left after the sort and head(3)?",
        "need comes last, so it can only choose among those three. Look at their own column.",
    ],
    wrong={
        "steps swapped": (
            "That is what you would get if need came before head(3).",
            "issues = [401, 402, 403]",
        ),
        "keeps what is owned": (
            "That is the one that you own. need keeps the rows where own is 0.",
            "issues = [400]",
        ),
        "ties reversed": (
            "Those are the right issues. But rows that tie keep the order that they had.",
            "issues = [402, 401]",
        ),
        "gives the no column": (
            "Those are from the column no. Give the numbers in the column issue.",
            "issues = [2, 3]",
        ),
        "gives the row labels": (
            "Those are the bold labels of the right rows. Give the numbers in the column issue.",
            "issues = [400, 401]",
        ),
        "forgets need": (
            "Those are the top three, but one of them is owned.",
            "issues = [400, 401, 402]",
        ),
    },
    draw=_top_of_volume_41,
    advice="Follow the steps from the inside out, and give a list of numbers, such as [1, 2].",
    praise="Three rows go in to need, and only two come out. The order of the steps matters.",
)


def _is_sorted_up(case: tuple[Table, str], got: Any) -> bool:
    mag, column = case
    right = mg.sort_up(mag, column)
    sorted_column = list(right[column])
    try:
        return _is_the_table(got, right, mag)
    except Wrong as wrong:
        if wrong.mistake or sorted_column not in (list(got[column]), list(got[column])[::-1]):
            raise
        if list(got[column]) != sorted_column:
            why = "The lowest should come first."
            raise Wrong(wrong.message, "sorts down", wrong.picture, why) from None
        why = (
            "Rows that tie must keep their order. Use a stable sort, and do not reverse the rows "
            "afterwards, as that reverses the ties too."
        )
        raise Wrong(wrong.message, "shuffles the ties", wrong.picture, why) from None


exercise(
    "magazine.sort-up",
    starter='''
        def sort_up(mag, column):
            """The rows in increasing order of a column. Rows that tie keep their order."""
            return mag.sort_values(column, ascending=False, kind="stable")
    ''',
    replaces=["magazine.sort_up"],
    cases=[
        (small(value=[2, 1]), "value"),
        (small(value=[5, 3, 3]), "value"),
        (small(issue=[9, 4], value=[3, 3]), "value"),
        (small(own=[1, 0, 2]), "own"),
        (small(mon=["APR", "JAN", "FEB"]), "mon"),
        (SAMPLE.tail(200), "own"),
    ],
    hidden=lambda rng: (any_table(rng), rng.choice(["vol", "price"])),
    **ON_TABLES,
    accept=_is_sorted_up,
    wrong={
        "always by value": (
            "It always sorts by value. Use the parameter column, with no quotation marks.",
            edit("(column,", '("value",'),
        ),
        "sorts down": edit('True, kind="stable"', "False"),
        "shuffles the ties": edit('True, kind="stable")', 'False, kind="stable")[::-1]'),
        "quotes the parameter": edit("(column,", '("column",'),
        "quotes True or False": edit("True", '"True"'),
        "changes its argument": edit("return", "mag[column] = sorted(mag[column])\n    return"),
        "uses the library": "sort_up = lambda mag, column: mg.sort_up(mag, column)",
        "not a table": edit('"stable")', '"stable")[column]'),
    },
    right=[edit('"stable")', '"stable").reset_index(drop=True)')],
    advice="The rows should be in increasing order of that column.",
    praise="The lowest comes first, ties keep their order, and months go by the calendar.",
    hints=[
        "One argument of sort_values decides the direction.",
        "Change ascending. Do not just reverse the rows: that would reverse the ties too.",
    ],
)

_SPARES = 'mg.worth(doubles.assign(own=doubles["own"] - 1))'
_ALL_ROWS = edit('mag[mag["own"] > 1]', "mag")
_NO_BRACKETS = edit(_SPARES, '(doubles["value"] * doubles["own"] - 1).sum()')
_COLUMN = edit(_SPARES, 'doubles["value"] * (doubles["own"] - 1)')

exercise(
    "magazine.spares",
    starter='''
        def spare_worth(mag):
            """What you would get by selling every copy but one of each issue."""
            return (mag["value"] * mag["own"]).sum()
    ''',
    cases=[small(own=[copies], value=[5]) for copies in (2, 1, 0, 3)]
    + [EMPTY, small(own=[3, 0, 2, 1], value=[1.1, 20, 0.35, 7])],
    hidden=any_table,
    **ON_TABLES,
    wrong={
        "negative spares": (
            "An issue that you do not own has no spares, not -1.",
            _ALL_ROWS,
            _ALL_ROWS + edit(_SPARES, '(mag["value"] * (mag["own"] - 1)).sum()'),
        ),
        "sells the last copy": ("Keep one copy of each issue.", edit(" - 1", "")),
        "one spare at most": ("Three copies make two spares.", edit('doubles["own"] - 1', "1")),
        "uses the price": ("A spare sells for its value, not its price.", edit(".worth", ".cost")),
        "needs brackets": (
            "Subtract 1 from the copies before you multiply: use brackets.",
            _NO_BRACKETS,
            _NO_BRACKETS + _ALL_ROWS,
        ),
        "does not add up": (
            "That is a whole column. Add it up, with .sum().",
            _COLUMN,
            _COLUMN + _ALL_ROWS,
        ),
        "if on many rows": edit('mag[mag["own"] > 1]', 'mag if mag["own"] > 1 else None'),
        "row label for position": edit(_SPARES, 'mag["value"][0]'),
        "forgets mg.": edit("mg.worth", "worth"),
    },
    right=["spare_worth = lambda m: (m.value * (m.own - 1).clip(lower=0)).sum()"],
    praise="It sells the spares, and nothing else.",
    hints=[
        "An issue with own copies has own - 1 spares. Is that true when own is 0?",
        'First choose the rows where mag["own"] > 1, and add up over those alone.',
    ],
)


def _is_the_gain(mag: Table, got: Any) -> bool:
    """It may be rounded to one decimal, as the task's example is."""
    right, said = mg.gain(mag), "my_gain returns"
    if right is None:
        if got is not None:
            raise Wrong("Nothing was paid, so it should return None.", "no None")
    elif isinstance(got, list):
        raise Wrong("That is a whole column. Add it up, with .sum().", "does not add up")
    elif abs(a_number(got, said) - right) > 0.051:
        raise Wrong(f"{said} {number(got)}, and should return {number(right)}.")
    return True


_RISE = "(mg.worth(mag) - paid)"

exercise(
    "magazine.gain",
    replaces=["magazine.gain"],
    cases=[small(value=[3]), small(value=[3, 9], own=[1, 0]), small(value=[3, 9], own=[2, 1])]
    + [small(price=[4]), small(own=[0]), EMPTY, small(price=[0]), small(value=[0]), VOLUME_41],
    hidden=any_table,
    **ON_TABLES,
    accept=_is_the_gain,
    wrong={
        "a ratio": ("That is a fraction. Multiply by 100 for per cent.", edit("100 * ", "")),
        "includes the cost": (
            "That is worth as a percentage of cost. The gain is only the rise.",
            edit(_RISE, "mg.worth(mag)"),
        ),
        "counts each issue once": (
            "Two copies cost twice as much, and are worth twice as much.",
            edit("paid = ", 'mag = mag[mag["own"] > 0].assign(own=1)\n    paid = '),
        ),
        "counts issues not owned": (
            "Multiply each issue by the copies owned.",
            edit("paid = ", "mag = mag.assign(own=1)\n    paid = "),
        ),
        "divides by the worth": (
            "Divide the rise by the cost, not by the worth.",
            edit("/ paid", "/ mg.worth(mag)"),
        ),
        "subtracts backwards": ("The rise is the worth minus the cost.", edit("100", "-100")),
        "needs brackets": (
            "Put brackets around the subtraction, so that it is done first.",
            edit(_RISE, "mg.worth(mag) - paid"),
        ),
        "divides by zero": (
            "Nothing was paid. Test for a cost of 0 before you divide.",
            edit("paid == 0", "False"),
            edit("paid == 0", "len(mag) == 0"),
            edit("paid == 0", 'mag["own"].sum() == 0'),
        ),
        "no None": edit("return None", "return 0"),
    },
    right=[edit("return 100", "return round(100") + edit("/ paid", "/ paid, 1)")],
    praise=f"Volume 41 has gained {mg.gain(VOLUME_41):.1f} per cent.",
    hints=[
        "mg.cost(mag) and mg.worth(mag) give the two totals. The rise is the difference.",
        "Divide the rise by the cost, and multiply by 100. Test for a cost of 0 first.",
    ],
)


def _is_labelled(mag: Table, got: Any) -> bool:
    right = mag.copy()
    right.insert(0, "title", list(mg.listing(mag).index))
    return _is_the_table(got, right, mag)


_TITLES = '["GAZ" if issue < 300 else "WORLD" for issue in mag["issue"]]'

exercise(
    "magazine.labels",
    replaces=["magazine.listing"],
    cases=[small(issue=issues) for issues in ([1, 618], [299, 300, 301], [400, 5, 300], [])],
    hidden=lambda rng: small(issue=rng.sample(range(1, 700), 4)),
    **ON_TABLES,
    accept=_is_labelled,
    wrong={
        "off by one": (
            "Issue 299 is the last GAZ, and issue 300 is the first WORLD.",
            edit("< 300", "<= 300"),
            edit("< 300", "< 299"),
        ),
        "titles swapped": ("The early issues are GAZ.", edit("< 300", ">= 300")),
        "all the same": (
            "Every row gets GAZ. Test each row's number in the column issue.",
            edit('mag["issue"]', "mag.index"),
        ),
        "small letters": (
            "Write the titles in capitals.",
            edit('"GAZ" if', '"gaz" if') + edit('else "WORLD"', 'else "world"'),
            edit('"GAZ" if', '"Gaz" if') + edit('else "WORLD"', 'else "World"'),
            edit('else "WORLD"', 'else "World"'),
        ),
        "labels do not line up": (
            "pandas matches a Series by row label. Use a list.",
            edit(_TITLES, f'__import__("pandas").Series({_TITLES})'),
        ),
        "no return": (
            "insert changes a table, and gives None. Return the table, on a line of its own.",
            edit("table.insert", "return table.insert"),
        ),
        "changes its argument": edit("mag.copy()", "mag"),
        "other columns": edit("insert(0", "insert(9"),
    },
    right=[edit(_TITLES, '__import__("numpy").where(mag["issue"] >= 300, "WORLD", "GAZ")')],
    praise="It goes by the issue number, wherever the row may be.",
    hints=[
        'Make a list with one label for each number in mag["issue"].',
        'On a copy of the table, copy.insert(0, "title", labels) puts the list in as column 0. '
        "insert changes the copy and returns None, so return the copy on a line of its own.",
    ],
)

exercise(
    "magazine.migrate",
    replaces=["magazine.migrate"],
    cases=[table.drop(columns="comment") for table in (small(own=[1]), small(own=[0, 2]), EMPTY)]
    + [small(comment=["Signed by the editor", ""])],
    hidden=lambda rng: any_table(rng).drop(columns="comment"),
    **ON_TABLES,
    accept=lambda mag, got: _is_the_table(got, mg.migrate(mag), mag),
    wrong={
        "wipes the comments": (
            "A migration may be run twice, and must lose nothing.",
            edit('"comment" not in table.columns', "True"),
        ),
        "not empty text": (
            "Where there is no comment, put the empty string.",
            *(edit('= ""', f"= {cell}") for cell in ("None", "' '", "0", "float('nan')")),
        ),
        "changes its argument": edit("mag.copy()", "mag"),
    },
    right=["with_comments = lambda m: m if 'comment' in m else m.assign(comment='')"],
    praise="It brings an old table up to date, and is safe to run twice.",
    hints=[
        'On a copy, copy["comment"] = "" makes a column with that value in every row.',
        'Test "comment" in mag.columns first, so that you do not erase what is there.',
    ],
)

_KINDS: dict[str, Callable[[str], object]] = {"vol": int, "no": int, "year": int, "mon": str.upper}
_KINDS |= {"price": float, "value": float, "own": int}
_NEGATIVE = "accepts a negative", "No number may be below 0."
_RUNS = "runs the text", "Typed text is data. With eval, a line could do anything that Python can."
_BAD_LINES = {
    "58 5 1987 FEB 1.95 2.50": ("miscounts", "That is only six values."),
    "58 5 1987 FEB 1.95 2.50 1 1": ("miscounts", "That is eight values."),
    "": ("miscounts", "That is no values."),
    "58 5 1987 FEB cheap 2.50 1": ("accepts a word", "A price is a number."),
    "58 5 1987 FOO 1.95 2.50 1": ("accepts any month", "FOO is not a month."),
    "58 5 1987 FEB 1.95 2.50 1.5": ("accepts half a copy", "own is a whole number."),
    "58 5 1987 FEB 1.95 2.50 -1": _NEGATIVE,
    "58 5 1987 FEB -1.95 2.50 1": _NEGATIVE,
    "58 5 1987 FEB 1.95 -2.50 1": _NEGATIVE,
    "-58 5 1987 FEB 1.95 2.50 1": _NEGATIVE,
    "58 -5 1987 FEB 1.95 2.50 1": _NEGATIVE,
    "58 5 -1987 FEB 1.95 2.50 1": _NEGATIVE,
    "58.5 5 1987 FEB 1.95 2.50 1": ("accepts a fraction", "vol is a whole number."),
    "58 5.5 1987 FEB 1.95 2.50 1": ("accepts a fraction", "no is a whole number."),
    "58 5 1987.5 FEB 1.95 2.50 1": ("accepts a fraction", "year is a whole number."),
    "58 2+3 1987 FEB 1.95 2.50 1": _RUNS,
}


def _parsing(answer: Any, line: str) -> Any:
    if hasattr(answer, "__code__") and {"eval", "exec"} & set(answer.__code__.co_names):
        raise Wrong(f"Your function uses eval or exec. {_RUNS[1]}", _RUNS[0])
    try:
        return answer(line)
    except ValueError as error:
        if line not in _BAD_LINES:
            raise
        why = "The line is not valid, so catch that error with except ValueError: and return None"
        stop = Stop("error not caught", f"raises ValueError: {error}. {why}")
        raise stop.with_traceback(error.__traceback__) from None


def _is_parsed(line: str, got: Any) -> bool:
    if line in _BAD_LINES:
        mistake, why = _BAD_LINES[line]
        if got is not None:
            raise Wrong(f"parse_line returns {quote(got)}, not None. {why}", mistake)
        return True
    right = {name: kind(word) for (name, kind), word in zip(_KINDS.items(), line.split())}
    if got is None:
        raise Wrong("All seven values are valid.", "refuses a good line")
    if not isinstance(got, dict) or got.keys() != right.keys():
        raise Wrong(f"It should be a dictionary with the keys {series(right, 7)}.")
    for name in (name for name in right if not same(got[name], right[name])):
        said = f"parse_line returns {quote(got[name])} for {name!r}, not {right[name]!r}."
        if isinstance(got[name], str) and name != "mon":
            raise Wrong(f"{said} Turn the words into numbers.", "leaves text")
        raise Wrong(said)
    return True


exercise(
    "magazine.parse-line",
    replaces=["magazine"],
    cases=["58 5 1987 FEB 1.95 2.50 1", "1 2 1928 AUG 0 0 0", "1 2 1928 aug 0.05 600 1"]
    + [" 7  08 1935   Dec 0.1 0 2 ", *_BAD_LINES],
    hidden=lambda rng: " ".join(map(str, any_table(rng)[list(_KINDS)].iloc[0])),
    call=_parsing,
    accept=_is_parsed,
    wrong={
        "refuses 0": ("0 is not negative.", edit("< 0", "<= 0"), edit("< 0", "< 1")),
        "small letters": (
            "A month may be typed in small letters, and is returned in capitals.",
            edit("if mon.upper()", "if mon"),
            edit("= mon.upper()", "= mon"),
        ),
        "extra spaces": ("Spaces may come in any number.", edit("split()", 'split(" ")')),
        "int for money": (
            "It accepts only whole prices. Use float.",
            edit("float(price), value=float", "int(price), value=int"),
        ),
        "runs the text": edit("int(no)", "eval(no)"),
        "leaves text": edit("return row", 'return row | {"vol": vol}'),
        "miscounts": edit("split()", "split()[:7]"),
        "accepts any month": edit("mon.upper() not in MONTHS or ", ""),
        "accepts a negative": edit("min(row.values())", 'row["own"]'),
        "accepts half a copy": edit("int(own)", "float(own)"),
        "accepts a fraction": edit("int(vol)", "float(vol)"),
        "error not caught": edit("ValueError", "KeyError"),
    },
    praise="It reads good lines, refuses bad ones, and never runs what was typed.",
    hints=[
        "line.split() cuts at any run of spaces. Return None unless it gives seven words.",
        "int(word) and float(word) raise ValueError if the word is not a number. Put the "
        "conversions under try:, and return None under except ValueError:.",
        "Then test the rest: the month, in capitals, must be in MONTHS, and no number below 0.",
    ],
)

Change = tuple[Table, int, str, float, bool]  # the last is what confirm says


def _confirming(answer: Any, case: Change) -> tuple[Any, list[object]]:
    """The result, and all that was passed to confirm."""
    shown = []

    def confirm(row: object) -> bool:
        shown.append(row)
        return case[-1]

    confirm.__qualname__ = "confirm"  # as Python's own error messages should call it
    return _call(answer, (*case[:-1], confirm)), shown


def _is_confirmed(case: Change, result: tuple[Any, list[object]]) -> bool:
    (mag, issue, column, value, reply), (got, shown) = case, result
    if len(shown) != 1:
        message = f"careful_edit calls confirm {count(len(shown), 'time')}. Call it once."
        raise Wrong(message, "asks twice" if shown else "never asks")
    changed = mg.edit(mag, issue, **{column: value})
    _is_the_table(shown[0], changed[changed["issue"] == issue], mag, "passes confirm")
    if got is None:
        raise Wrong("careful_edit returns None.", "no return", advice="Is a return missing?")
    return _is_the_table(got, changed if reply else mag, mag)


_THREE = small(issue=[7, 8, 9], own=[1, 0, 1])
_ROW = 'changed[changed["issue"] == issue]'

exercise(
    "magazine.confirm-edit",
    starter='''
        def careful_edit(mag, issue, column, value, confirm):
            """The changed table if confirm(changed_row) says True, or else the old one."""
            changed = mag.copy()
            changed.loc[changed["issue"] == issue, column] = value
            return changed
    ''',
    cases=[(_THREE, 8, "own", 2, True), (_THREE, 8, "own", 2, False)]
    + [(_THREE, 7, "value", 4.5, True)],
    hidden=lambda rng: (_THREE, 9, "own", rng.randint(2, 9), rng.random() < 0.5),
    call=_confirming,
    accept=_is_confirmed,
    describe=lambda case: "Asked to set issue {}'s {} to {}, with confirm saying {}".format(
        *case[1:]
    ),
    picture=_drawn,
    wrong={
        "shows the old row": (
            "That is the row as it was. Pass the changed row.",
            edit(_ROW, 'mag[mag["issue"] == issue]'),
        ),
        "other rows": (
            "That is the whole table. Pass only the changed row.",
            edit(_ROW, "changed"),
            edit(_ROW, "mag"),
        ),
        "returns the row": (
            "That is only the changed row. Return the whole table.",
            edit("return changed", f"return {_ROW}"),
        ),
        "ignores the answer": (
            "Choose the table to return by what confirm says.",
            edit("return mag", "return changed"),
            edit("return changed", "return mag"),
            edit(f"confirm({_ROW})", f"not confirm({_ROW})"),
        ),
        "never asks": edit(f"confirm({_ROW})", "confirm"),
        "asks twice": edit(f"confirm({_ROW})", f"confirm({_ROW}) and confirm({_ROW})"),
        "changes its argument": edit("mag.copy()", "mag"),
    },
    praise="It shows the new row first, and No really means no.",
    hints=[
        'The changed row, as a table of one row, is changed[changed["issue"] == issue].',
        "Pass that to confirm, once. Return changed if it says True, and mag if it does not.",
    ],
)

# No program can tell whether every sentence is true, and an honest wording must not be refused. So
# a description fails only if it makes one of these false claims, or is not about a collection.
_GIVES = (
    r"^(it |this )?(gives|returns|shows|lists|finds|selects|keeps|tells)( you)?( all| only| just)?"
)
_ISSUES = r"( the| every)?( same)? (issues?|rows?|magazines?|ones)"
_LOW = r"(low(est|er)?|small(est|er)?|cheap(est|er)?|least|oldest|earliest)"
_HIGH = r"(high(est|er)?|large(st|r)?|big(gest|ger)?|greatest|dearest|most|newest|latest)"
_FILLER = r"( (valuable|expensive|values?|prices?|issues?|rows?|ones?|comes?|is|are|the))*"
_DESTROYS = r"^(deletes|erases|destroys) (?!.*(other|except|but|not|own))"
_COUNTS = rf"(^counts|{_GIVES}) (how many|the number of) (issues|rows|volumes|magazines|copies)"
_NOT_A_TABLE = [_DESTROYS, _COUNTS, r"^(adds up|sums|totals) "]
_NOT_A_TOTAL = [_DESTROYS, _COUNTS, rf"{_GIVES}{_ISSUES}(,| of| that| you)", r"average|^sorts"]
_NOT_A_TOTAL += [rf"the ({_LOW}|{_HIGH}){_FILLER} (issue|magazine|copy)\b"]
_THE_NEEDED = rf"{_GIVES}{_ISSUES} (of which |that |which )?you (need|lack|have no|do not)"
_FALSE_CLAIMS = {
    "volume": [
        *_NOT_A_TABLE,
        rf"^(?!.*vol)({_THE_NEEDED}|sorts)|loud|first \d+ rows|^removes vol",
        rf"{_GIVES}{_ISSUES} (except|that are not\W*$)",
    ],
    "need": [
        *_NOT_A_TABLE,
        rf"{_GIVES}{_ISSUES} (of which |that |which )?you (already |still )?(own|have)"
        r"( already| today| a copy| spare copies| at least \w+)?(\.|$)",
        r"^(?!.*(need|miss|own|lack|\bno)).*(of volume|^sorts)|not need|(need|want) to sell",
    ],
    "sort_down": [
        *_NOT_A_TABLE,
        rf"{_THE_NEEDED}|(?<!non-)increasing|ascending|random",
        rf"{_LOW}{_FILLER} (first|at the top)|{_HIGH}{_FILLER} (last|at the (bottom|end))",
        rf"{_LOW}{_FILLER} (up )?to{_FILLER} {_HIGH}|(start|begin)\w* (with|from) the {_LOW}",
    ],
    "cost": [
        *_NOT_A_TOTAL,
        r"buy(ing)? (all )?(the )?(missing|rest|issues (that )?you (still )?need)",
        r"^(?!.*(pa(id|y)|spen|bought|gave|purchas|invest|original|cost|price))"
        r"[^,.;]*(worth|sell|fetch|value)",
    ],
    "worth": [
        *_NOT_A_TOTAL,
        r"^(?!.*(worth|valu|sell|sold|fetch|would|today|current))[^,.;]*"
        r"\b(paid|spent|profit|gain|(original|purchase) price)",
    ],
    "edit": [
        *_NOT_A_TABLE,
        rf"{_THE_NEEDED}|^(removes|deletes) issue|without issue|adds (a new issue|issue \d)",
        r"\bin.place\b(?! of)|(changes|modifies|alters) (the original|(\w+ ){1,2}itself)",
    ],
}
_ON_THE_SUBJECT = (
    r"\b(issue|row|table|mag|collect|cop[iy]|column|cell|vol|year|own|ha(ve|s)|need|miss|lack|gap"
    r"|want|buy|bought|shop|sort|order|rank|first|last|top|high|large|big|expens|cheap|pa(id|y)"
    r"|spen|price|cost|money|total|sum|amount|much|worth|valu|sell|sold|fetch|chang|edit|set|updat"
    r"|correct|alter|modif|fix|record|replac|mistake|number|data|entr|shel[fv]|absent|\d)"
)
# What follows one of these words is denied, or is said of something else.
_DENIED = r"\b(not|never|nothing|unlike|rather than|instead of|whereas|whatever|opposite|sort_up)\b"
_NUMBERS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_IN_BRACKETS = r"(?:[^()\n]|\((?:[^()\n]|\([^()\n]*\))*\))*"
_CALL = rf"\b(?:{'|'.join(_FALSE_CLAIMS)})\(\s*[A-Za-z_]{_IN_BRACKETS}\)"
# A passage ends at a blank line, or before a line or a sentence that is about something else.
_BREAK = rf"\n *\n(?=\S)|(?:\n|[.;] )(?=[^\n.;]*(?:{_CALL}|comment))"


def _passage_on(helper: str, text: str) -> tuple[str, str, str]:
    """The words before its example call, the call, and the words after it."""
    passages = [
        (passage[: call.start()], call[0], " ".join(passage[call.end() :].split()))
        for passage in re.split(_BREAK, text)
        for call in re.finditer(_CALL, passage)
        if call[0].startswith(helper)
    ]
    if not passages:
        message = f"A reader cannot tell how to call {helper}. Begin a line with {helper}(mag...)."
        raise Wrong(message, "no example" if helper in text else "leaves one out")
    explained = [one for one in passages if len(re.findall(r"\w+", one[2])) >= 4]
    if not explained:
        message = (
            f"After the call of {helper}, say what it gives. The check reads only those words."
        )
        raise Wrong(message, "no explanation")
    return min(explained, key=lambda one: len(re.findall(r"\w+", one[0])))


def _can_be_called(helper: str, example: str) -> bool:
    """Whether the arguments fit. One that is only sketched, as in edit(mag, ...), does."""
    try:
        call: Any = ast.parse(example, mode="eval").body
        signature(getattr(mg, helper)).bind(*call.args, **{str(k.arg): k for k in call.keywords})
    except TypeError:
        return "..." in example
    except (SyntaxError, ValueError):
        pass
    return True


def _has_other_numbers(example: str, claim: str) -> bool:
    """Whether the words are about another volume, issue or number of copies than the call is."""
    for digit, word in enumerate(_NUMBERS):
        claim = re.sub(rf"\b{word}\b", str(digit), claim)
    for in_the_call, in_the_words in [
        (r"^volume\(\w+, *(\d+)", r"\bvolume \d+"),
        (r"^edit\(\w+, *(\d+)", r"\bissue \d\d+"),
        (r"^edit\(.*own *= *(\d+)", r"\bown \d+ of|\bown to \d+|\d+ copies"),
    ]:
        given = re.search(in_the_call, example)
        if given and re.search(in_the_words, claim) and given[1] not in re.findall(r"\d+", claim):
            return True
    return False


def _require_true(helper: str, before: str, example: str, after: str) -> None:
    words = re.sub(r"^\W+", "", after).rstrip(".")
    said = f"After {example} you say {quote(words)}."
    mend = "Try that call in a cell, with mg. before it, and say what it gives."
    claim = re.sub(r"n['’]t\b", " not", words.lower())
    claim = re.sub(rf"{_DENIED}(?! need)((?! but )[^,.;:)])*", r"\1", claim)
    is_of_two_helpers = re.search(_CALL, before) or re.match(rf"(and |or )?{_CALL}", words)
    if not _can_be_called(helper, example):
        raise Wrong(f"The call {example} does not work. See help(mg.{helper}).", "bad example")
    if re.search("|".join(_FALSE_CLAIMS[helper]), claim) and not is_of_two_helpers:
        raise Wrong(f"{said} That is not what {helper} does. {mend}", "untrue")
    if _has_other_numbers(example, claim):
        raise Wrong(f"{said} The numbers there do not agree with the call.", "other numbers")
    if not re.search(_ON_THE_SUBJECT, words.lower()):
        why = f"The check cannot find there what {helper} does. It knows only plain English."
        raise Wrong(f"{said} {why} {mend}", "does not say what it does")


def _is_help(_case: None, text: Any) -> bool:
    if not isinstance(text, str):
        raise Wrong("A string is needed.", "not text")
    if " ".join(mg.DESCRIBE.split()) in " ".join(text.split()):
        raise Wrong("That is the library's own text. Write yours.", "uses the library")
    passages = {helper: _passage_on(helper, text.replace("mg.", "")) for helper in _FALSE_CLAIMS}
    if len(set(re.findall(r"[a-z]+", text.lower()))) < 20:
        raise Wrong("It says the same of every helper. Say what each one gives.", "no explanation")
    for helper, passage in passages.items():
        _require_true(helper, *passage)
    if "comment" not in text.lower():
        raise Wrong("It never mentions the comment column, which is new.", "out of date")
    return True


_PAID, _SELLS = "what you paid for your copies", "what your copies would sell for today"
_EDITED = "gives a new table, in which you own two of issue 404"

exercise(
    "magazine.describe",
    starter='DESCRIBE = ...  # a string of several lines, between """ and """',
    accept=_is_help,
    wrong={
        "uses the library": "DESCRIBE = mg.DESCRIBE",
        "no example": "DESCRIBE = 'volume need sort_down cost worth edit comment'",
        "leaves one out": edit("need(mag)", "It"),
        "no explanation": edit(f" adds up {_PAID}.", ""),
        "out of date": edit("comment", "last"),
        "bad example": ("", edit("(mag, 41)", "(mag)"), edit("own=2", '"own", 2')),
        "other numbers": ("", edit("(mag, 41)", "(mag, 42)"), edit("own=2", "own=3")),
        "untrue": (
            "",
            edit(_PAID, _SELLS),
            edit(_SELLS, _PAID),
            edit(_PAID, "the average price of an issue"),
            edit("just the issues of", "every issue except"),
            edit("of which you have no copy", "that you already own"),
            edit("most valuable first", "cheapest first"),
            edit("most valuable first", "most valuable last"),
            edit(_EDITED, "deletes issue 404 from the table"),
            edit(_EDITED, "changes the table itself, in place"),
            edit("of which you have no copy", "that you do not need"),
        ),
        "does not say what it does": edit(_EDITED, "makes a nice cup of tea"),
    },
    right=[
        edit("cost(mag)", "cost(volume(mag, 41))"),
        edit(_PAID, "the money spent, and not what it is worth today"),
        edit(f"adds up {_SELLS}", "is like cost(mag), but at today's values"),
        edit("gives just the issues of", "hides everything except"),
        edit("of which you have no copy", "that you don't own"),
        edit("gives the issues of which you have no copy", "removes the issues that you own"),
        edit("with the most valuable first", "from the highest value to the lowest"),
        edit(_EDITED, "corrects one issue. It does not change the table itself"),
        """
        DESCRIBE = '''
        - mg.volume(mag, n)
              Picks out the rows of a single volume.
        - mg.need(mag)
              Shows the gaps in your collection.
        - mg.sort_down(mag, "year")
              Puts the newest first, and the oldest last.
        - mg.cost(mag)
              How much it all set you back.
        - mg.worth(mag)
              What a dealer would pay you.
        - mag = mg.edit(mag, ...)
              Records that something is different.
        Write anything that you like under comment.
        '''
        """,
    ],
    praise="Nothing is missing, and the check finds nothing untrue. Only a reader can say whether "
    "it is all true and clear: try it on a friend.",
    hints=[
        "Give each helper a line: how to call it, and then what comes back.",
        "For example: need(mag) gives the issues of which you own no copy.",
    ],
)

_COMPLETE = "len(mg.need(mg.volume(mag, vol))) == 0"
_VOLUMES = 'sorted(set(mag["vol"]))'

exercise(
    "magazine.complete-volumes",
    cases=[small(own=copies) for copies in ([1], [0], [1, 1], [1, 0], [2, 0], [2, 1])]
    + [small(vol=[9, 2, 5, 2], own=[1, 1, 0, 3]), EMPTY, SAMPLE.tail(120)]
    + [small(vol=[1, 2, 2, 3, 3, 4], own=[1, 2, 1, 1, 0, 1]).reset_index(drop=True)],
    hidden=any_table,
    **ON_TABLES,
    wrong={
        "includes a gap": (
            "Every issue of the volume must be owned.",
            edit(_COMPLETE, 'mg.volume(mag, vol)["own"].mean() >= 1'),
            edit(_COMPLETE, 'mg.volume(mag, vol)["own"].any()'),
            edit("== 0", "<= 1"),
            edit("== 0", ">= 0"),
        ),
        "misses a volume": (
            "Spare copies do no harm.",
            edit(_COMPLETE, 'set(mg.volume(mag, vol)["own"]) == {1}'),
        ),
        "the opposite": ("It lists the volumes that do have a gap.", edit("== 0", "> 0")),
        "tests the whole table": (
            "Ask what is needed from each volume alone.",
            edit("mg.volume(mag, vol)", "mag"),
        ),
        "looks at the labels": (
            "With a column, 'in' looks at the row labels, not the values. Make it a list first.",
            edit(_COMPLETE, 'vol not in mg.need(mag)["vol"]'),
            edit(_COMPLETE, '0 not in mg.volume(mag, vol)["own"]'),
        ),
        "not in the table": (
            "List only volumes that the table has.",
            edit(_VOLUMES, "range(1, 59)"),
            edit(_VOLUMES, 'range(1, max(mag["vol"], default=0) + 1)'),
        ),
        "repeats a volume": (
            "List each volume once.",
            edit(_VOLUMES, 'sorted(mag["vol"])'),
            edit(_VOLUMES, 'mag["vol"]'),
            edit("== 0]", "== 0] * 2"),
        ),
        "out of order": (
            "List the volumes in increasing order.",
            edit(_VOLUMES, 'mag["vol"].unique()'),
            edit("sorted", "list"),
        ),
        "not a list of numbers": ("Give numbers, not strings.", edit("[vol for", "[str(vol) for")),
    },
    right=["complete_volumes = lambda m: m.groupby('vol').min().query('own > 0').index"],
    praise="It lists just the volumes with no gaps.",
    hints=[
        'sorted(set(mag["vol"])) gives each volume number once.',
        "Nest two helpers: a volume is complete when len(mg.need(mg.volume(mag, vol))) is 0.",
    ],
)


def _needing(issues: list[int]) -> Table:
    """A table that lacks these issues, and has issue 20."""
    return small(issue=[*issues, 20], own=[0] * len(issues) + [1])


exercise(
    "magazine.wanted-list",
    cases=[_needing(issues) for issues in ([5], [], [5, 7], [5, 6], [5, 6, 7, 9])]
    + [_needing([1, 4, 5, 6, 10, 11]), _needing([10, 3, 9, 2])],
    hidden=lambda rng: _needing(rng.sample(range(21, 35), 8)),
    **ON_TABLES,
    wrong={
        "a run of one": (
            "A single issue is written as just its number.",
            edit("first == last", "False"),
        ),
        "a run of two": (
            "Two numbers in a row are a run too.",
            edit('f"{first}-', 'f"{first}, {last}" if last == first + 1 else f"{first}-'),
        ),
        "no space": ("Put a comma and a space between them.", edit('", ".join', '",".join')),
        "spaces in a run": ("Put no spaces around the dash.", edit("}-{", "} - {")),
        "a stray separator": (
            'Use ", ".join(...): it puts them only between.',
            edit("in runs)", 'in runs) + ", "'),
            edit("in runs)", 'in runs) + (", " if runs else "")'),
            edit("return ", 'return (", " if runs else "") + '),
        ),
        "lists what is owned": ("Choose the needed issues first.", edit("mg.need(mag)", "mag")),
        "uses the row labels": (
            "Those are row labels. Use the column issue.",
            edit('["issue"]', ".index"),
        ),
        "assumes a sorted table": ("The table may be in any order.", edit("sorted", "list")),
        "drops the last run": (
            "The last run is lost: nothing comes after it to end it.",
            edit("in runs)", "in runs[:-1])"),
        ),
        "not a string": ("It should be one string.", edit('", ".join', "list")),
    },
    praise="Every needed issue is there, and every run is shortened.",
    hints=[
        'Begin with the sorted list of numbers: sorted(mg.need(mag)["issue"]).',
        "Keep a list of runs, each a pair [first, last]. A number that is last + 1 for the latest "
        "run extends it. Any other begins a new run.",
        'Turn each run into "first" or "first-last", and put them together with ", ".join(...).',
    ],
)


def _is_a_fullest_basket(case: tuple[Table, float], got: Any) -> bool:
    needed, budget = mg.need(case[0]), cents(case[1])
    if not isinstance(got, list | tuple) or not all(isinstance(n, int | float) for n in got):
        raise Wrong("That is not a list of issue numbers.", "not a list of numbers")
    prices = dict(zip(needed["issue"], map(cents, needed["value"])))
    for place, issue in enumerate(got):
        if issue not in prices or issue in got[:place]:
            again = " twice" if issue in prices else ""
            raise Wrong(f"Issue {quote(issue)} is not needed{again}.", "buys what is not needed")
    if (spent := sum(prices[issue] for issue in got)) > budget:
        raise Wrong(f"That costs {spent / 100:.2f}.", "overspends")
    totals = [total for total in accumulate(sorted(prices.values())) if total <= budget]
    if len(got) < len(totals):
        why = f"{count(len(totals), 'issue')} can be bought for {totals[-1] / 100:.2f}."
        raise Wrong(why, "buys too few")
    return True


_CHEAPEST = 'mg.sort_up(mg.need(mag), "value")'
_PAYS = "left -= round(100 * value)"
_SKIPS = edit(_PAYS, f"if round(100 * value) > left:\n            continue\n        {_PAYS}")
_IN_FLOATS = edit("round(100 * budget)", "budget") + edit(_PAYS, "left -= value")

exercise(
    "magazine.shopping",
    cases=[
        (small(value=[2], own=[0]), 5),
        (small(value=[2], own=[0]), 1),
        (small(value=[2, 1], own=[0, 1]), 5),
        (small(value=[2], own=[0]), 2),
        (small(value=[4, 2, 2], own=[0, 0, 0]), 4.5),
        (small(value=[3, 3, 3], own=[0, 0, 0]), 7),
        (small(value=[1], own=[1]), 9),
        (small(value=[0.2, 0.1], own=[0, 0]), 0.3),
        (small(value=[0.28, 0.01], own=[0, 0]), 0.29),
        (small(value=[2.01], own=[0]), 2),  # int(100 * 2.01) is 200
        (small(value=[5.25, 7.5, 2.5, 1.5], price=[1, 2, 0.5, 1.5], own=[0, 0, 0, 0]), 8),
        (VOLUME_41, 25.25),
    ],
    hidden=lambda rng: (any_table(rng), rng.randint(3, 15)),
    call=_call,
    accept=_is_a_fullest_basket,
    any_order=True,
    describe=lambda case: f"Given this table and a budget of {case[1]}",
    picture=_drawn,
    wrong={
        "gives the values": (
            "Those are values. Return the issues' numbers.",
            edit("append(issue)", "append(value)"),
        ),
        "pays the old price": (
            "An issue is on sale at its value, not at its price.",
            edit('["value"]', '["price"]'),
            edit('["value"]', '["price"]') + edit('"value")', '"price")'),
        ),
        "most expensive first": (
            "It begins with the most expensive. Begin with the cheapest.",
            edit("sort_up", "sort_down"),
            edit("sort_up", "sort_down") + _SKIPS,
        ),
        "does not sort": (
            "It buys in the table's order. Begin with the cheapest.",
            edit(_CHEAPEST, "mg.need(mag)"),
            edit(_CHEAPEST, "mg.need(mag)") + _SKIPS,
        ),
        "stops after one": (
            "It stops after the first issue. Is the return inside the loop?",
            edit("return basket", "return basket[:1]"),
            edit("return basket", "    return basket"),
        ),
        "keeps the last cent": (
            "You may spend the whole budget.",
            edit(">= 0", "> 0"),
            edit(">= 0", "> 0") + _IN_FLOATS,
        ),
        "trips over a float": (
            "Work in whole cents, made with round(100 * value): floats are not exact.",
            _IN_FLOATS,
            edit("round(100 * budget)", "100 * budget") + edit(_PAYS, "left -= 100 * value"),
            edit("round(100 * budget)", "int(100 * budget)"),
        ),
        "a cent over": (
            "Work in whole cents, made with round: int can lose one.",
            edit(_PAYS, "left -= int(100 * value)"),
        ),
        "buys what is not needed": edit("mg.need(mag)", "mag"),
        "overspends": edit("left >= 0", "True"),
    },
    right=[edit("mg.need(mag)", "mg.need(mag)[::-1]"), edit("return basket", "return set(basket)")],
    praise="It buys as many as possible, and can spend the last cent.",
    hints=[
        "To get the most issues, buy the cheapest first. Which two helpers give you that order?",
        'Go through zip(table["issue"], table["value"]), and stop when the next costs too much.',
        "In floats, 0.1 + 0.2 is more than 0.3. Work in cents, with round(100 * value).",
    ],
)

Dialogue = tuple[Table, int, list[str]]  # the last is the replies to its questions


def _conversing(answer: Any, case: Dialogue) -> Any:
    """The answer's result. It must ask for every reply, and for no more."""
    mag, issue, replies = case
    questions = []

    def ask(question: str = "") -> str:
        questions.append(question)
        if len(questions) > len(replies):
            raise Stop("asks too much", f"asks more than {count(len(replies), 'question')}")
        return replies[len(questions) - 1]

    got = _call(answer, (mag, issue, ask))
    if len(questions) < len(replies):
        raise Stop("asks too little", f"asks only {count(len(questions), 'question')}")
    return got


def _dialogue_in_words(case: Dialogue) -> str:
    _, issue, replies = case
    noun = "reply" if len(replies) == 1 else "replies"
    return f"For issue {issue}, with the {noun} {' and '.join(map(quote, replies))}"


ON_DIALOGUES = ON_TABLES | {"call": _conversing, "describe": _dialogue_in_words}


def _is_added(case: Dialogue, got: Any) -> bool:
    mag, issue, (line, box) = case
    boxed = mag.assign(box=mag.get("box", ""))
    right = mg.add(boxed, issue=issue, box=box, **dict(zip(_KINDS, line.split())))
    return _is_the_table(got, right, mag)


_LINE, _BOXED = "2 3 1951 FEB 4 5 6", small(box=["attic", "shed"])
_IS_OLD = '"box" not in mag.columns'

exercise(
    "magazine.box-add",
    starter='''
        def add_boxed(mag, issue, ask):
            """The table with a box column, and with a new issue, whose box is asked for last."""
            vol, no, year, mon, price, value, own = ask("vol no year mon price value own? ").split()
            return mg.add(
                mag, issue=issue, vol=vol, no=no, year=year, mon=mon, price=price, value=value, own=own
            )
    ''',
    cases=[(_BOXED, 7, [_LINE, "shed"]), (_BOXED, 7, [_LINE, "top shelf"])]
    + [(small(own=[1, 2]), 7, [_LINE, "attic"])],
    hidden=[(small(box=["", "Box 2"]), 7, [_LINE, "Box 10"])],
    **ON_DIALOGUES,
    accept=_is_added,
    wrong={
        "wipes the boxes": (
            "Make the column only if the table does not have it.",
            edit(_IS_OLD, "True"),
            edit("not in", "in"),
        ),
        "one box for all": (
            "Only the new row goes in that box.",
            edit("box=box,\n    )", ").assign(box=box)"),
        ),
        "box not stored": ("Pass the reply to mg.add, as box=...", edit("box=box,", "")),
        "splits the box": (
            "A box's name may have spaces, so keep the whole reply.",
            edit('box? ")', 'box? ").split()[0]'),
            edit('box? ")', 'box? ").split()'),
        ),
        "needs the column": (
            "This table has no box column yet, so make one first.",
            edit(_IS_OLD, "False"),
            edit(_IS_OLD, 'mag["box"] is None'),
        ),
        "asks too little": edit('ask("Which box? ")', '""'),
    },
    praise="An old table gains the column, and a new one keeps its boxes.",
    hints=[
        "There are three changes: make the column if it is missing, ask for the box, and pass it on.",
        'Exercise 6 made a missing column. Once the table has it, mg.add accepts box="attic".',
    ],
)


def _is_edited(case: Dialogue, got: Any) -> bool:
    mag, issue, (column, *reply) = case
    return _is_the_table(got, mg.edit(mag, issue, **{column: reply[0]}) if reply else mag, mag)


_STORED = small(issue=[7, 8, 9], box=["attic", "", "shed"])
_REPLIES = [["box", "cellar"], ["box", "12"], ["own", "3"], ["value", "2.5"], ["price", "0.5"]]

exercise(
    "magazine.box-edit",
    starter='''
        def edit_boxed(mag, issue, ask):
            """The table with one issue's price, value, own or box changed."""
            column = ask("Change price, value or own? ")
            if column not in ("price", "value", "own"):
                return mag
            amount = ask("To what? ")
            changed = mag.copy()
            changed.loc[changed["issue"] == issue, column] = (
                int(amount) if column == "own" else float(amount)
            )
            return changed
    ''',
    cases=[(_STORED, 8, replies) for replies in [*_REPLIES, ["year"]]],
    hidden=[(_STORED, 8, ["box", "Top Shelf"]), (_STORED, 8, ["own", "0"])],
    **ON_DIALOGUES,
    accept=_is_edited,
    wrong={
        "changes every row": (
            "Choose the one row with .loc and a mask.",
            edit('.loc[changed["issue"] == issue, column]', "[column]"),
        ),
        "box as a number": edit('"box": str', '"box": float'),
        "int for money": edit('"value": float', '"value": int'),
        "asks too little": edit(', "box": str', ""),
        "asks too much": edit("return mag", 'ask("To what? ")'),
    },
    praise="The box can be changed, and the other columns behave as they did.",
    hints=[
        "Two lines know the columns: the one that refuses, and the one that converts the reply.",
        "A box is text, so its reply needs no converting, even if it is written in digits.",
    ],
)

exercise(
    "magazine.box-listing",
    cases=[
        small(issue=[7], box=["attic"]),
        small(issue=[7, 8], box=["attic", "attic"]),
        small(issue=[7, 8], box=["shed", "attic"]),
        small(issue=[9, 7], box=["shed", "shed"]),
        small(issue=[7, 8], own=[2, 0], box=["attic", "shed"]),
        small(issue=[7, 8], box=["", "attic"]),
        small(issue=[100, 99, 5], box=["shed", "shed", "attic"]),
        small(issue=[7], own=[0], box=[""]),
        small(box=["shed", "hall", "attic", "loft", "desk", "porch", "cellar", "garage"]),
    ],
    hidden=lambda rng: any_table(rng).assign(box=rng.choices(["", "attic", "shed"], k=6)),
    **ON_TABLES,
    wrong={
        "repeats a box": (
            "Each box has one line. A set keeps one of each name.",
            edit('set(owned["box"])', 'owned["box"]'),
        ),
        "commas": ("Put only a space between the numbers.", edit('" ".join', '", ".join')),
        "one string": (
            "Return the list of lines, without joining them.",
            edit("return lines", 'return "\\n".join(lines)'),
        ),
        "lists what is not owned": (
            "An issue of which you have no copy is in no box.",
            edit("> 0", ">= 0"),
        ),
        "issues out of order": (
            "Sort the issues of each box, while they are still numbers.",
            edit("issues = sorted", "issues = list"),
        ),
        "sorts the numbers as text": (
            'As text, "100" comes before "99". Sort the numbers first, and write them afterwards.',
            edit('["issue"])', '["issue"], key=str)'),
        ),
        "no name for no box": (
            "Where the box is empty text, write ? for its name.",
            edit("box or '?'", "box"),
        ),
        "changes its argument": edit("return lines", 'mag["own"] = 0\n    return lines'),
    },
    praise="The new column can now be added, changed and listed.",
    hints=[
        "Loop over the boxes in order. For each, a mask chooses its rows.",
        'sorted(set(mag["box"])) gives each box once. Choose the rows with copies before that.',
    ],
)
