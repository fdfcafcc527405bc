"""The exercises of lesson 01."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from itertools import accumulate, groupby
from typing import Any

import pandas as pd

from coursekit import magazine as mg
from coursekit.checks.attempt import Attempt, Wrong
from coursekit.checks.dataframes import any_table, case_of, given, judge_table, put_to, small
from coursekit.checks.exercise import exercise
from coursekit.checks.judging import Mistake, a_number
from coursekit.display import layout
from coursekit.magazine import drawing
from coursekit.magazine.cells import cents
from coursekit.words import count, number, quote


def _volume_41() -> pd.DataFrame:
    return mg.volume(mg.sample(), 41)


@exercise(
    "magazine.predict-order",
    answer="issues",
    starter="issues = ...  # a list of issue numbers",
    hints=[
        "Work from the inside out. Which three rows are left after the sort and head(3)?",
        "need comes last, so it can only choose among those three. Look at their own column.",
    ],
)
def predict_order(attempt: Attempt) -> str:
    by_value, got = mg.sort_down(_volume_41(), "value"), attempt.value
    if not isinstance(got, list | tuple) or any(isinstance(n, str) for n in got):
        raise Wrong(
            f"issues is {quote(got)}. Give a list of numbers, such as [1, 2].", "not a list"
        )
    if list(got) == mg.need(by_value.head(3))["issue"].tolist():
        return "Three rows go in to need, and only two come out. The order of the steps matters."
    mistake, why = "", f"It is not {quote(got)}. Follow the steps from the inside out."
    if list(got) == mg.need(by_value).head(3)["issue"].tolist():
        mistake, why = "steps swapped", "That is what you would get if need came before head(3)."
    elif list(got) == by_value.head(3)["issue"].tolist():
        mistake, why = "forgets need", "Those are the top three, but one of them is owned."
    raise Wrong(why, mistake, layout.titled("volume 41, by value", drawing.rows(by_value, 5)))


@exercise(
    "magazine.sort-up",
    answer="sort_up",
    starter='''
        def sort_up(mag, column):
            """The rows in increasing order of a column. Rows that tie keep their order."""
            return mag.sort_values(column, ascending=False, kind="stable")
    ''',
    hints=[
        "One argument of sort_values decides the direction.",
        "Change ascending. Do not just reverse the rows: that would reverse the ties too.",
    ],
    replaces=["magazine.queries.sort_up"],
)
def sort_up(attempt: Attempt) -> str:
    cases = [(small(value=[2, 1]), "value"), (small(value=[5, 3, 3]), "value")]
    cases += [(small(issue=[9, 4], value=[3, 3]), "value")]
    cases += [(small(own=[1, 0, 2]), "own"), (small(mon=["APR", "JAN", "FEB"]), "mon")]
    cases += attempt.further(lambda dice: (any_table(dice), dice.choice(["vol", "price"])))
    for mag, column in [*cases, (mg.sample().tail(200), "own")]:
        right = mg.sort_up(mag, column)

        def name_it(
            got: pd.DataFrame, column: str = column, right: pd.DataFrame = right
        ) -> Mistake:
            if got[column].tolist() == right[column].tolist():
                return (
                    "shuffles the ties",
                    "Rows that tie must keep their order: use a stable sort.",
                )
            if got[column].tolist() == right[column].tolist()[::-1]:
                return "sorts down", "The lowest should come first."
            return "", f"The rows are not in order of {column}."

        judge_table(attempt, case_of(column), put_to(attempt, mag, column), right, name_it, mag)
    return "The lowest comes first, ties stay put, and months go by the calendar."


def _judge_total(
    attempt: Attempt,
    tables: list[pd.DataFrame],
    right: Callable[[pd.DataFrame], float | None],
    slips: Mapping[Mistake, Callable[[pd.DataFrame], float]],
    tolerance: float,
) -> None:
    """The answer is one number. A slip is named only if it explains the last table too."""
    said = f"Given this table, {attempt.name} returns"
    for mag in [*tables, *attempt.further(any_table)]:
        got, expected = put_to(attempt, mag), right(mag)
        if expected is None:
            if got is not None:
                message = f"{said} {quote(got)}. Nothing was paid, so it should return None."
                raise Wrong(message, "no None", given(mag))
        elif abs(a_number(got, said, partial(given, mag)) - expected) > tolerance:
            other = attempt.second_opinion(partial(put_to, attempt, tables[-1]))
            mistake, why = "", ""
            for named, slip in slips.items() if isinstance(other, int | float) else []:
                if max(abs(slip(mag) - got), abs(slip(tables[-1]) - other)) < 0.06:
                    mistake, why = named
            message = f"{said} {number(got)}, and should return {number(expected)}. {why}"
            raise Wrong(message.strip(), mistake, given(mag))


@exercise(
    "magazine.gain",
    answer="my_gain",
    starter='''
        def my_gain(mag):
            """The rise from cost to worth, in per cent, or None if nothing was paid."""
            ...
    ''',
    hints=[
        "mg.cost(mag) and mg.worth(mag) give the two totals. The rise is the difference.",
        "Divide the rise by the cost, and multiply by 100. Test for a cost of 0 first.",
    ],
    replaces=["magazine.queries.gain"],
)
def gain(attempt: Attempt) -> str:
    def once(mag: pd.DataFrame) -> float:
        return mg.gain(mag.assign(own=mag["own"].clip(upper=1))) or 0

    slips: dict[Mistake, Callable[[pd.DataFrame], float]] = {
        ("a ratio", "That is a fraction. Multiply by 100 for per cent."): lambda m: (
            (mg.gain(m) or 0) / 100
        ),
        (
            "includes the cost",
            "That is worth as a percentage of cost. The gain is only the rise.",
        ): lambda m: (mg.gain(m) or 0) + 100,
        (
            "counts each issue once",
            "Two copies cost twice as much, and are worth twice as much.",
        ): once,
        ("counts issues not owned", "Weigh each issue by the copies owned."): lambda m: (
            mg.gain(m.assign(own=1)) or 0
        ),
    }
    tables = [small(value=[3]), small(value=[3, 9], own=[1, 0]), small(value=[3, 9], own=[2, 1])]
    tables += [small(price=[4]), small(own=[0]), small(own=[1]).head(0), small(price=[0])]
    tables += [small(value=[0])]
    _judge_total(attempt, [*tables, _volume_41()], mg.gain, slips, tolerance=0.051)
    return f"Volume 41 has gained {mg.gain(_volume_41()):.1f} per cent."


@exercise(
    "magazine.spares",
    answer="spare_worth",
    starter='''
        def spare_worth(mag):
            """What you would get by selling every copy but one of each issue."""
            return (mag["value"] * mag["own"]).sum()
    ''',
    hints=[
        "An issue with own copies has own - 1 spares. Is that true when own is 0?",
        'First choose the rows where mag["own"] > 1, and add up over those alone.',
    ],
)
def spares(attempt: Attempt) -> str:
    def total(copies: Callable[[int], int]) -> Callable[[pd.DataFrame], float]:
        return lambda mag: sum(value * copies(own) for value, own in zip(mag["value"], mag["own"]))

    slips = {
        ("negative spares", "An issue that you do not own has no spares, not -1."): total(
            lambda n: n - 1
        ),
        ("sells the last copy", "Keep one copy of each issue."): total(lambda n: n * (n > 1)),
        ("one spare at most", "Three copies make two spares."): total(lambda n: n > 1),
    }
    tables = [small(own=[n], value=[5]) for n in (2, 1, 0, 3)]
    tables += [small(own=[1]).head(0), small(own=[3, 0, 2, 1], value=[1.1, 20, 0.35, 7])]
    _judge_total(attempt, tables, total(lambda n: max(0, n - 1)), slips, tolerance=0.001)
    return "It sells the spares, and nothing else."


@exercise(
    "magazine.labels",
    answer="labelled",
    starter='''
        def labelled(mag):
            """The table with a new first column, title, which is "GAZ" or "WORLD"."""
            ...
    ''',
    hints=[
        'Make a list with one label for each number in mag["issue"].',
        'On a copy of the table, copy.insert(0, "title", labels) puts the list in as column 0. '
        "insert changes the copy and returns None, so return the copy on a line of its own.",
    ],
    replaces=["magazine.queries.listing"],
)
def labels(attempt: Attempt) -> str:
    more = attempt.further(lambda dice: dice.sample(range(1, 700), 4))
    for issues in ([1, 618], [299, 300, 301], [400, 5, 300], [], *more):
        mag = small(issue=issues)
        right = mag.copy()
        right.insert(0, "title", list(mg.listing(mag).index))

        def name_it(got: pd.DataFrame, issues: list[int] = issues) -> Mistake | None:
            if got["title"].isna().any():
                return "labels do not line up", "pandas matches a Series by row label. Use a list."
            if got["title"].tolist() == ["GAZ" if n <= 300 else "WORLD" for n in issues]:
                return "off by one", "Issue 300 is the first WORLD."
            return None

        judge_table(attempt, case_of(), put_to(attempt, mag), right, name_it, mag)
    return "It goes by the issue number, wherever the row may be."


@exercise(
    "magazine.migrate",
    answer="with_comments",
    starter='''
        def with_comments(mag):
            """The table with a last column, comment, whether or not it had one before."""
            ...
    ''',
    hints=[
        'On a copy, copy["comment"] = "" makes a column with that value in every row.',
        'Test "comment" in mag.columns first, so that you do not wipe out what is there.',
    ],
    replaces=["magazine.editing.migrate"],
)
def migrate(attempt: Attempt) -> str:
    for right in (
        small(own=[1]),
        small(own=[0, 2]),
        small(own=[1]).head(0),
        *attempt.further(any_table),
    ):
        got = put_to(attempt, right.drop(columns="comment"))
        judge_table(
            attempt,
            "Given a table of eight columns",
            got,
            right,
            lambda _: ("not empty text", "Where there is no comment, put the empty string."),
        )
    kept = small(comment=["Signed by the editor", ""])
    wiped = "wipes the comments", "A migration may be run twice, and must lose nothing."
    judge_table(
        attempt,
        "Given a table that has comments already",
        put_to(attempt, kept),
        kept,
        lambda _: wiped,
    )
    return "It brings an old table up to date, and is safe to run twice."


@exercise(
    "magazine.parse-line",
    answer="parse_line",
    starter='''
        def parse_line(line):
            """A dictionary of the seven values typed on a line, or None if they will not do."""
            ...
    ''',
    hints=[
        "line.split() cuts at any run of spaces. Return None unless it gives seven words.",
        "int(word) and float(word) raise ValueError if the word is not a number. Put the "
        "conversions under try:, and return None under except ValueError:.",
        "Then test the rest: the month, in capitals, must be in MONTHS, and no number below 0.",
    ],
    replaces=["magazine"],
)
def parse_line(attempt: Attempt) -> str:
    code = attempt.using(lambda answer: getattr(answer, "__code__", None), "When it is read")
    running = (
        "runs the text",
        "Typed text is data. With eval, a line could do anything that Python can.",
    )
    if code and {"eval", "exec"} & set(code.co_names):
        raise Wrong(f"parse_line uses eval or exec. {running[1]}", running[0])
    names = ["vol", "no", "year", "mon", "price", "value", "own"]
    good = {
        "58 5 1987 FEB 1.95 2.50 1": ([58, 5, 1987, "FEB", 1.95, 2.5, 1], ("", "")),
        "1 2 1928 AUG 0 0 0": (
            [1, 2, 1928, "AUG", 0.0, 0.0, 0],
            ("refuses 0", "0 is not negative."),
        ),
        "1 2 1928 aug 0.05 600 1": (
            [1, 2, 1928, "AUG", 0.05, 600.0, 1],
            ("small letters", "A month may be typed in small letters."),
        ),
        " 7  08 1935   Dec 0.1 0 2 ": (
            [7, 8, 1935, "DEC", 0.1, 0.0, 2],
            ("extra spaces", "Spaces may come in any number."),
        ),
    }
    for row in attempt.further(lambda dice: any_table(dice)[names].to_numpy(object)[0].tolist()):
        good[" ".join(map(str, row))] = row, ("", "")
    for line, (values, (mistake, why)) in good.items():
        got, right = attempt(line), dict(zip(names, values))
        if got != right:
            if isinstance(got, dict) and isinstance(got.get("vol"), str):
                mistake, why = "leaves text", "Turn the words into numbers."
            differs = [n for n in names if got.get(n) != right[n]] if isinstance(got, dict) else []
            what = f"{quote(got.get(differs[0]))} for {differs[0]!r}" if differs else quote(got)
            wanted = repr(right[differs[0]] if differs else right)
            raise Wrong(
                f"Given {line!r}, parse_line returns {what}, not {wanted}. {why}".strip(), mistake
            )
    bad = {
        "58 5 1987 FEB 1.95 2.50": ("miscounts", "That is only six values."),
        "58 5 1987 FEB 1.95 2.50 1 1": ("miscounts", "That is eight values."),
        "": ("miscounts", "That is no values."),
        "58 5 1987 FEB cheap 2.50 1": ("accepts a word", "A price is a number."),
        "58 5 1987 FOO 1.95 2.50 1": ("accepts any month", "FOO is not a month."),
        "58 5 1987 FEB 1.95 2.50 1.5": ("accepts half a copy", "own is a whole number."),
        "58 5 1987 FEB 1.95 2.50 -1": ("accepts a negative", "No number may be below 0."),
        "58 5 1987 FEB -1.95 2.50 1": ("accepts a negative", "No number may be below 0."),
        "58 2+3 1987 FEB 1.95 2.50 1": running,
    }
    for line, (mistake, why) in bad.items():
        if (got := attempt(line)) is not None:
            raise Wrong(
                f"Given {line!r}, parse_line returns {quote(got)}, not None. {why}", mistake
            )
    return "It reads good lines, refuses bad ones, and never runs what was typed."


@exercise(
    "magazine.confirm-edit",
    answer="careful_edit",
    starter='''
        def careful_edit(mag, issue, column, value, confirm):
            """The changed table if confirm(changed_row) says True, or else the old one."""
            changed = mag.copy()
            changed.loc[changed["issue"] == issue, column] = value
            return changed
    ''',
    hints=[
        'The changed row, as a table of one row, is changed[changed["issue"] == issue].',
        "Pass that to confirm, once. Return changed if it says True, and mag if it does not.",
    ],
)
def confirm_edit(attempt: Attempt) -> str:
    mag = small(issue=[7, 8, 9], own=[1, 0, 1])
    for issue, column, value, reply in [
        (8, "own", 2, True),
        (8, "own", 2, False),
        (7, "value", 4.5, True),
        *attempt.further(lambda dice: (9, "own", dice.randint(2, 9), dice.random() < 0.5), 4),
    ]:
        _judge_confirming(attempt, mag, issue, column, value, reply)
    return "It shows the new row first, and No really means no."


def _judge_confirming(
    attempt: Attempt, mag: pd.DataFrame, issue: int, column: str, value: float, reply: bool
) -> None:
    shown: list[object] = []

    def confirm(row: object) -> bool:
        shown.append(row)
        return reply

    confirm.__qualname__ = "confirm"  # as Python's own error messages should call it
    case = f"Asked to set issue {issue}'s {column} to {value}, with confirm saying {reply}"
    got, changed = (
        put_to(attempt, mag, issue, column, value, confirm, case=case),
        mg.edit(mag, issue, **{column: value}),
    )
    if len(shown) != 1:
        message = f"{case}, careful_edit calls confirm {count(len(shown), 'time')}. Call it once."
        raise Wrong(message, "asks twice" if shown else "never asks")
    row = changed[changed["issue"] == issue]
    try:
        judge_table(attempt, case, shown[0], row, lambda _: ("shows the old row", ""))
    except Wrong as wrong:
        fault = "the row as it was" if wrong.mistake == "shows the old row" else "something else"
        message = (
            f"{case}, careful_edit should pass confirm the changed row, as a table of one row. "
            f"It passes {fault}."
        )
        raise Wrong(message, wrong.mistake, wrong.picture) from None
    judge_table(attempt, case, got, changed if reply else mag, lambda _: ("ignores the answer", ""))


@exercise(
    "magazine.describe",
    answer="DESCRIBE",
    starter='DESCRIBE = ...  # a string of several lines, between """ and """',
    hints=[
        "Give each helper a line: how to call it, and then what comes back.",
        "For example: need(mag) gives the issues of which you own no copy.",
    ],
)
def describe(attempt: Attempt) -> str:
    text = attempt.value
    if not isinstance(text, str):
        raise Wrong(f"DESCRIBE is {quote(text)}, and a string is needed.", "not text")
    if " ".join(mg.DESCRIBE.split()) in " ".join(text.split()):
        raise Wrong("That is the library's own text. Write yours.", "uses the library")
    for helper in ("volume", "need", "sort_down", "cost", "worth", "edit"):
        explained = re.findall(
            rf"\b{helper}\((?:\w+\()*\s*[A-Za-z_][^\n]*?\)+(.*\n?[^()\n]*)", text
        )
        if not explained:
            mistake = "no example" if helper in text else "leaves one out"
            raise Wrong(
                f"A reader cannot tell how to call {helper}. Show a call: {helper}(mag...).",
                mistake,
            )
        if max(len(re.findall(r"\w+", words)) for words in explained) < 4:
            message = f"It shows how to call {helper}, but not what for. Say that after the call."
            raise Wrong(message, "no explanation")
    if len(set(re.findall(r"[a-z]+", text.lower()))) < 20:
        raise Wrong("It says the same of every helper. Say what each one gives.", "no explanation")
    if "comment" not in text.lower():
        raise Wrong("It never mentions the comment column, which is new.", "out of date")
    return "Nothing is missing. Whether it is clear, only a reader can say: try it on a friend."


def _judge_list(attempt: Attempt, mag: pd.DataFrame, case: str, got: Any, what: str) -> list[Any]:
    if not isinstance(got, list | tuple) or not all(isinstance(n, int | float) for n in got):
        message = f"{case}, {attempt.name} returns {quote(got)}, not a list of {what} numbers."
        raise Wrong(message, "not a list of numbers", given(mag))
    return list(got)


@exercise(
    "magazine.complete-volumes",
    answer="complete_volumes",
    starter='''
        def complete_volumes(mag):
            """The numbers of the volumes from which nothing is needed, in increasing order."""
            ...
    ''',
    hints=[
        'sorted(set(mag["vol"])) gives each volume number once.',
        "Nest two helpers: a volume is complete when len(mg.need(mg.volume(mag, vol))) is 0.",
    ],
)
def complete_volumes(attempt: Attempt) -> str:
    tables = [
        small(own=[1]),
        small(own=[0]),
        small(own=[1, 1]),
        small(own=[1, 0]),
        small(own=[2, 0]),
    ]
    tables += [small(own=[2, 1]), small(vol=[9, 2, 5, 2], own=[1, 1, 0, 3]), small(own=[1]).head(0)]
    for mag in [*tables, mg.sample().tail(120), *attempt.further(any_table)]:
        got = _judge_list(attempt, mag, case_of(), put_to(attempt, mag), "volume")
        right = sorted(set(mag["vol"]) - set(mg.need(mag)["vol"]))
        if got == right:
            continue
        mistake, why = "misses a volume", "Spare copies do no harm."
        if set(got) - set(mag["vol"]):
            mistake, why = "not in the table", "List only volumes that the table has."
        elif set(got) - set(right):
            mistake, why = "includes a gap", "Every issue of the volume must be owned."
        elif set(got) == set(right):
            mistake = "repeats a volume" if len(got) > len(right) else "out of order"
            why = "List each volume once, in increasing order."
        message = (
            f"Given this table, complete_volumes returns {quote(got)}, not {quote(right)}. {why}"
        )
        raise Wrong(message, mistake, given(mag))
    return "It lists just the volumes with no gaps."


@exercise(
    "magazine.wanted-list",
    answer="wanted",
    starter='''
        def wanted(mag):
            """The issues needed, with runs shortened, as in "401-403, 405"."""
            ...
    ''',
    hints=[
        'Begin with the sorted list of numbers: sorted(mg.need(mag)["issue"]).',
        "Keep a list of runs, each a pair [first, last]. A number that is last + 1 for the latest "
        "run extends it. Any other begins a new run.",
        'Turn each run into "first" or "first-last", and put them together with ", ".join(...).',
    ],
)
def wanted_list(attempt: Attempt) -> str:
    cases: list[tuple[list[int], Mistake]] = [
        ([5], ("a run of one", "A single issue stands alone.")),
        ([], ("nothing needed", "With nothing needed, return an empty string.")),
        ([5, 7], ("", "Part them with a comma and a space.")),
        ([5, 6], ("a run of two", "Two in a row are a run too.")),
        ([5, 6, 7, 9], ("", "")),
        ([1, 4, 5, 6, 10, 11], ("", "")),
        ([10, 3, 9, 2], ("assumes a sorted table", "The table may be in any order.")),
    ]
    cases += attempt.further(lambda dice: (dice.sample(range(21, 35), 8), ("", "")))
    for issues, (mistake, why) in cases:
        mag = small(issue=[*issues, 20], own=[0] * len(issues) + [1])
        runs = [
            [n for _, n in run]
            for _, run in groupby(enumerate(sorted(issues)), lambda p: p[1] - p[0])
        ]
        right = ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
        got = put_to(attempt, mag)
        if not isinstance(got, str) or got != right:
            if not isinstance(got, str):
                mistake, why = "not a string", ""
            elif got.strip(", ") == right:
                mistake, why = "a stray separator", 'Use ", ".join(...): it puts them only between.'
            elif issues and not got:
                mistake, why = "drops the last run", "The last run has nothing after it to end it."
            message = f"Given this table, wanted returns {quote(got)}, not {right!r}. {why}"
            raise Wrong(message.strip(), mistake, given(mag))
    return "That will fit on a postcard."


@exercise(
    "magazine.shopping",
    answer="shopping",
    starter='''
        def shopping(mag, budget):
            """The numbers of as many needed issues as the budget will buy, at their values."""
            ...
    ''',
    hints=[
        "To get the most issues, buy the cheapest first. Which two helpers give you that order?",
        'Go through zip(table["issue"], table["value"]), and stop when the next is too dear.',
        "In floats, 0.1 + 0.2 is more than 0.3. Work in cents, with round(100 * value).",
    ],
)
def shopping(attempt: Attempt) -> str:
    cases = [
        ([2], [0], 5),
        ([2], [0], 1),
        ([2, 1], [0, 1], 5),
        ([2], [0], 2),
        ([4, 2, 2], [0] * 3, 4.5),
    ]
    cases += [([3, 3, 3], [0] * 3, 7), ([1], [1], 9)]
    tables = [(small(value=values, own=owned), budget) for values, owned, budget in cases]
    tables += [
        (small(value=[0.2, 0.1], own=[0, 0]), 0.3),
        (small(value=[0.28, 0.01], own=[0, 0]), 0.29),
    ]
    tables += attempt.further(lambda dice: (any_table(dice), dice.randint(3, 15)))
    for mag, budget in [*tables, (_volume_41(), 25.25)]:
        case = f"Given this table and a budget of {budget}"
        got = _judge_list(attempt, mag, case, put_to(attempt, mag, budget, case=case), "issue")
        prices = dict(zip(mg.need(mag)["issue"], map(cents, mg.need(mag)["value"])))
        totals = [total for total in accumulate(sorted(prices.values())) if total <= cents(budget)]
        if unwanted := [
            issue for n, issue in enumerate(got) if issue not in prices or issue in got[:n]
        ]:
            mistake, why = "buys what is not needed", f"Issue {quote(unwanted[0])} is not needed."
        elif (spent := sum(prices[issue] for issue in got)) > cents(budget):
            mistake, why = "overspends", f"That costs {spent / 100:.2f}."
        elif len(got) < len(totals):
            mistake, why = (
                "buys too few",
                f"{count(len(totals), 'issue')} can be had for {totals[-1] / 100:.2f}.",
            )
            if totals[-1] == cents(budget):
                mistake = "trips over a float" if budget % 1 else "keeps the last cent"
                why += " Floats are not exact, so work in whole cents." if budget % 1 else ""
        else:
            continue
        raise Wrong(f"{case}, shopping returns {quote(got)}. {why}", mistake, given(mag))
    return "It buys as many as can be had, down to the last cent."
