"""The exercises of lesson 05."""

from collections import Counter
from itertools import combinations, product
from random import Random
from typing import Any

from coursekit import search
from coursekit.checks import Wrong, edit, exercise, typed_tables
from coursekit.checks.attempt import no_return
from coursekit.checks.judges import as_number, draws
from coursekit.checks.personal import carried_out
from coursekit.checks.typed_tables import Header, Typed, free_cells, headers
from coursekit.core.crossing import BOTH, Cell, broken_rule
from coursekit.crossing import Crossing
from coursekit.crossing.pictures import banks_and_boat, scene, window
from coursekit.crossing.trips import in_words
from coursekit.display import Picture, layout
from coursekit.words import count, quote, series

LIBRARY = ["crossing"]

_PATTERN = "One item leaves 3 cells, two leave 9, and three leave 27. What does each new item do?"

exercise(
    "crossing.predict-cells",
    starter="survivors = ...  # a number",
    call=as_number,
    picture=lambda *_: layout.titled(
        "With two items, 9 of 16 cells are left", window(Crossing("ab"), reasons=BOTH).picture()
    ),
    wrong={
        "counts every cell": ("That is the whole table, with no cell struck.", "survivors = 4**6"),
        "counts the struck cells": ("That is how many are struck out.", "survivors = 4**6 - 3**6"),
        "forgets the boat": ("An item may be in the boat, as well as on a bank.", "survivors = 64"),
        "doubles": (f"That is twice 27, but the count grows faster. {_PATTERN}", "survivors = 54"),
        "adds": (f"That is 3 for each item, but choices multiply. {_PATTERN}", "survivors = 18"),
        "wrong power": (f"That is 6³, or 27 × 2³, and neither fits. {_PATTERN}", "survivors = 216"),
        "keeps the fraction": (
            f"That keeps 27 cells in every 64, but the fraction falls with each item. {_PATTERN}",
            "survivors = 4096 * 27 // 64",
        ),
        "wrong number of items": (
            "That is the count for another number of items. There are six.",
            *(f"survivors = 3**{items}" for items in (4, 5, 7)),
        ),
    },
    advice=_PATTERN,
    praise="Most of the 4,096 cells are struck out: each item has three places, not four.",
    hints=[
        "Forget the table, and think of one item. In a cell that is left, where can it be?",
        "Each item is on the left bank, on the right bank, or in the boat, whatever the others "
        "do. For three items that makes 3 × 3 × 3 cells.",
    ],
)


def _is_a_shortest_plan(_case: None, loads: Any) -> bool:
    river = Crossing("2w g 2c", "wg, g2c", seats=1)
    voyage, best = carried_out(river, loads), river.wave().last
    if len(voyage.trips) > best:
        said = f"plan works, in {len(voyage.trips)} trips. It can be done in {best}."
        raise Wrong(said, "not shortest", voyage.picture())
    return True


exercise(
    "crossing.plan",
    starter='plan = ...  # a list of loads, such as ["g", "", "w"]',
    accept=_is_a_shortest_plan,
    wrong={
        "forbidden": "plan = ['g', '', 'w', '', 'c']",
        "overloaded": "plan = ['g', '', 'ww']",
        "not there": "plan = ['g', 'c', 'w']",
        "unfinished": edit(', "", "g"]', "]"),
        "goes on too long": ("", edit('"g"]', '"g", "g"]'), edit('"g"]', '"g", ""]')),
        "not shortest": edit('["g"', '["g", "g", "g"'),
        "not a plan": "plan = ['goat', '']",
    },
    right=[edit("[", "[tuple(load) for load in [") + edit('"g"]', '"g"]]')],
    praise="It takes 11 trips, and no plan is shorter.",
    hints=[
        "The first trip must take the goat. After that, one thing can safely be left with it.",
        "Take a cabbage over to the goat. Now each bank has one cabbage, so the goat is safe on "
        "either, as long as no wolf is there.",
        "When the first wolf arrives, bring the goat back, and leave it while the second crosses.",
    ],
)


def _banks(cargo: Any) -> list[str]:
    """All that a bank can hold, in the order of the table's rows."""
    river = Crossing(cargo)
    return ["".join(river.load(bank)) for bank in range(river.size)]


def _cell(river: Crossing, left: str, right: str) -> Cell:
    return river.bank(Counter(left)), river.bank(Counter(right))


def _any_rules(rng: Random, cargo: str) -> list[str]:
    return ["".join(rng.sample(cargo, size)) for size in (2, 2, 3)]


def _every_cell(*puzzles: tuple[str, list[str], int]) -> list[tuple[Any, ...]]:
    return [(*pair, *puzzle) for puzzle in puzzles for pair in product(_banks(puzzle[0]), repeat=2)]


def _table_picture(case: tuple[str, str, str, list[str], int], _got: Any) -> Picture:
    left, right, cargo, rules, seats = case
    river = Crossing(cargo, rules, seats)
    return window(river).picture(marks={_cell(river, left, right): "pointed at"})


_SHARED, _BROKEN = "any(item in right for item in left)", "all(item in bank for item in rule)"
_FIRST_RULE = "Your results are those of the first rule alone. Try every rule before you decide."
_SIDE_BY_SIDE = "The test `rule in bank` finds letters only if they are side by side."
_RIGHT_BANK = "What is on the right bank is not in the boat either."

exercise(
    "crossing.strike",
    replaces=LIBRARY,
    cases=_every_cell(("w", [], 1), ("wg", ["wg"], 1))
    + _every_cell(("wgc", ["wg", "gc"], 1), ("wgc", ["wg", "gc"], 2))
    + _every_cell(("wgcd", ["wg", "gc", "wdg"], 1), ("abcd", ["ad", "bcd"], 2)),
    hidden=_every_cell(*draws(lambda rng: ("pqrs", _any_rules(rng, "pqrs"), 2), 2)),
    picture=_table_picture,
    wrong={
        "compares whole banks": (
            "The test `left in right` looks for the whole string, and is true if left is empty. "
            "Test each letter.",
            edit(_SHARED, "left in right"),
        ),
        "misses both banks": (
            "One item on both banks is enough to strike the cell, and that test comes first.",
            *(edit(_SHARED, test) for test in ("left == right != ''", "False")),
        ),
        "sees both banks": (
            "No item is on both banks. Ask whether any letter of left is in right.",
            *(edit("any(item in", test) for test in ("all(item in", "any(item not in")),
        ),
        "forgets the right bank": (_RIGHT_BANK, edit(" - len(right)", "")),
        "miscounts the seats": (
            "The boat holds what is on neither bank. It is overloaded if it has more items than seats.",
            *(edit("> seats", test) for test in (">= seats", "> seats + 1", "< 0")),
            *(edit(f"- len({bank})", f"+ len({bank})") for bank in ("left", "right")),
        ),
        "wrong order": (
            "The test of the boat comes before the rules.",
            edit("> seats", "> seats and not {left, right} & set(rules)"),
            edit(
                "> seats",
                f"> seats and not any({_BROKEN} for bank in (left, right) for rule in rules)",
            ),
        ),
        "checks one bank only": (
            "Try the rules on both banks.",
            *(edit("in (left, right)", f"in [{bank}]") for bank in ("left", "right")),
        ),
        "first rule only": (_FIRST_RULE, edit("in rules", "in rules[:1]")),
        "letters side by side": (
            f"{_SIDE_BY_SIDE} Test each letter.",
            edit(_BROKEN, "rule in bank"),
        ),
        "misses a rule": (
            "A bank that holds every letter of a rule breaks it, whatever else it holds.",
            *(edit(_BROKEN, test) for test in ("rule == bank", "set(rule) == set(bank)", "False")),
        ),
        "strikes too much": (
            "A rule is broken only if all its letters are on one bank.",
            *(edit("all(item in", test) for test in ("any(item in", "all(item not in")),
        ),
        "not a reason": ("If no test strikes the cell, return 'free'.", edit('n "free"', "n None")),
        "uses the library": "strike = lambda l, r, c, f, s: Crossing(c, f, s).table()",
    },
    praise="It agrees with every cell of every table.",
    hints=[
        "Make the three tests in the order of the task, and return at the first that strikes.",
        "The boat holds len(cargo) - len(left) - len(right) items. A bank breaks a rule if every "
        "letter of the rule is in it; try each rule on each of the two banks.",
    ],
)


def _every_load(*boats: tuple[dict[str, int], int]) -> list[tuple[Any, ...]]:
    return [
        (left, right, weights, capacity)
        for weights, capacity in boats
        for left, right in product(reversed(_banks(list(weights))), repeat=2)
        if set(left).isdisjoint(right)
    ]


def _boat_picture(case: tuple[str, str, dict[str, int], int], _got: Any) -> Picture:
    left, right, weights, _ = case
    river = Crossing(list(weights), seats=len(weights))
    weight = sum(weights[item] for item in weights if item not in left + right)
    return layout.titled(
        f"the load weighs {weight}", scene(river, *_cell(river, left, right), "over")
    )


exercise(
    "crossing.heavy-cargo",
    starter='''
        def too_heavy(left, right, weights, capacity):
            """Is the boat overloaded, when these are the banks?"""
            aboard = [item for item in weights if item not in left and item not in right]
            return len(aboard) > capacity
    ''',
    cases=_every_load(({"g": 3}, 3), ({"g": 3}, 2), ({"w": 4, "g": 3, "c": 1}, 4)),
    hidden=_every_load(*draws(lambda rng: ({item: rng.randint(1, 6) for item in "pqr"}, 7), 3)),
    picture=_boat_picture,
    wrong={
        "forgets the right bank": (_RIGHT_BANK, edit(" and item not in right", "")),
        "weighs the banks": (
            "Your results are those of what is on the banks. The boat holds the rest.",
            edit("not in left and item not in right", "in left or item in right"),
        ),
        "weighs the whole cargo": (
            "Your results are those of the whole cargo. Weigh only what is on neither bank.",
            edit("in aboard", "in weights"),
        ),
        "weighs one item": (
            "Add the weights together before you compare.",
            edit("sum(weights[item]", "any(weights[item] > capacity") + edit(") > capacity", ")"),
        ),
        "refuses a full boat": ("A load of exactly the capacity is allowed.", edit(">", ">=")),
        "True and False swapped": (
            "Every answer is the opposite of the right one: True means too heavy.",
            edit(">", "<="),
        ),
        "not True or False": (
            "That is the weight. Compare it with capacity.",
            edit("> capacity", ""),
        ),
    },
    right=[edit("> capacity", "> __import__('numpy').int64(capacity)")],
    advice="The boat holds what is on neither bank. It is too heavy if that weighs more than capacity.",
    praise="Only the table has changed. The same wave would solve this new kind of puzzle.",
    hints=[
        "The starter finds what is aboard, and that part is right. But it counts the items.",
        "Add up weights[item] for each item aboard. A load of exactly the capacity is allowed.",
    ],
)


def _every_bank(*rule_lists: list[str]) -> list[tuple[str, list[str]]]:
    return [(bank, rules) for rules in rule_lists for bank in sorted(_banks("2w g 4c"), key=len)]


def _bank_picture(case: tuple[str, list[str]], _got: Any) -> Picture:
    bank, rules = case
    river = Crossing("2w g 4c", rules)
    trouble = [("left", kind) for kind in broken_rule(river, river.bank(Counter(bank)))]
    shown = banks_and_boat("wgc", {"left": Counter(bank), "right": {}}, "right", trouble)
    return layout.titled("the bank in question is on the left", shown)


_ENOUGH = "all(bank.count(item) >= rule.count(item) for item in rule)"

exercise(
    "crossing.counted-rules",
    starter='''
        def is_safe(bank, rules):
            """May this bank be left alone? A letter may now come more than once."""
            return not any(all(item in bank for item in rule) for rule in rules)
    ''',
    replaces=LIBRARY,
    cases=_every_bank(["wg"], ["gcc"], ["wc"], ["gc"], ["ww"], ["wg", "gccc"], ["cgc", "wwg"], []),
    hidden=_every_bank(*draws(lambda rng: _any_rules(rng, "wwgcccc"), 3)),
    picture=_bank_picture,
    wrong={
        "first rule only": (_FIRST_RULE, edit("in rules", "in rules[:1]")),
        "misses a rule": (
            "One broken rule is enough.",
            edit("any(", "all("),
            edit("not any(", "not rules or not all("),
        ),
        "True and False swapped": (
            "Every answer is the opposite of the right one: True means safe.",
            edit("not any", "any"),
        ),
        "letters side by side": (
            f"{_SIDE_BY_SIDE} Count each letter.",
            edit(_ENOUGH, "rule in bank"),
        ),
        "compares the wrong way": (
            "A rule is broken by at least so many, not by at most so many.",
            edit(">=", "<="),
        ),
        "wants the exact number": (
            "A bank with more than the rule names breaks it too.",
            edit(">=", "=="),
        ),
        "wants one more": (
            "Exactly as many as the rule names are enough to break it.",
            edit(">=", ">"),
        ),
        "ignores the counts": (
            "Compare how many of each letter the bank has with how many the rule has.",
            edit("rule.count(item)", "1"),
        ),
        "any letter breaks a rule": (
            "A rule is broken only if the bank has enough of all its letters.",
            edit("all(", "any("),
        ),
        "too strict": (
            "Count each letter, not the whole bank.",
            edit("bank.count(item)", "len(bank)"),
        ),
        "not True or False": (
            "A safe bank needs return True.",
            edit("in rules)", "in rules) and None"),
        ),
    },
    advice="A bank is unsafe if, for some rule, it has at least as many of each letter as the rule.",
    praise="It counts, and it takes a rule to mean at least so many.",
    hints=[
        "item in bank asks only whether there is one. bank.count(item) says how many.",
        "A rule is broken if, for each of its letters, the bank has at least as many as the rule.",
    ],
)

TABLES: list[Typed] = [
    ["."],
    ["#.", "##", ".."],
    ["#..", "..."],
    ["##.", ".#."],
    ["##.", ".#.", "..#"],
    ["##.", "..#", ".#."],
    ["#.#", "..#", "#.."],
    ["###.", "#.#.", "..##", ".#.#"],
    ["##.##", "#..#.", "###..", ".##.#", ".####"],
    ["####.#", "#.#.##", "##.#.#", "#..###", ".##.#.", ".####."],
]
Step = tuple[Typed, Header, Header, int]


def _any_table(rng: Random) -> Typed:
    """One with a route through it."""
    while True:
        table = ["".join(rng.choices(".#", [1, 2], k=6)) for _ in range(6)]
        if headers(table)[0][0]:
            return table


def _odd_steps(tables: list[Typed]) -> list[Step]:
    """Until row 0 has its number, or the wave has died out."""
    steps = []
    for table in tables:
        for n in range(1, max(filter(None, headers(table)[0])) + 3, 2):
            rows, columns = headers(table, n - 1)
            if rows[0] is None:
                steps.append((table, rows, columns, n))
    return steps


def _step_picture(step: Step, _got: Any) -> Picture:
    table, rows, columns, n = step
    before = typed_tables.draw(table, (rows, columns))
    after = typed_tables.draw(table, headers(table, n), newest=n)
    return layout.flow(
        [layout.titled("before this iteration", before), layout.titled("after it", after)]
    )


_FREE_CELL = 'any(table[r][c] == "." for c in frontier)'

exercise(
    "crossing.wave-step",
    replaces=LIBRARY,
    cases=_odd_steps([*TABLES, ["##", ".#"]]),
    hidden=_odd_steps(draws(_any_table, 10)),
    any_order=True,
    describe=lambda step: "On this table, with rows {1}, columns {2} and n = {3}".format(*step),
    picture=_step_picture,
    wrong={
        "uses struck cells": (
            "Your rows come from struck cells. A free cell is a dot.",
            edit('"."', '"#"'),
        ),
        "finds no row": (
            "It finds no row in any table. Does it look at the columns numbered n - 1?",
            edit("n - 1", "n"),
        ),
        "skips the number 0": (
            "Only the first iteration is wrong. Python counts 0 as false, so compare with == or is None.",
            edit("if columns[c]", "if columns[c] and columns[c]"),
        ),
        "swaps row and column": (
            "A cell is table[row][column], with the row first.",
            edit("[r][c]", "[c][r]"),
        ),
        "numbers a row twice": (
            "A row that has a number keeps it.",
            edit("rows[r] is None and ", ""),
        ),
        "misses a row": (
            "Look at every column numbered n - 1. A free cell in any one of them is enough.",
            edit("len(columns)", "min(len(rows), len(columns))"),
            edit("any(", "all("),
            edit("in frontier", "in frontier[:1]"),
        ),
        "no free cell": (
            "A row needs a free cell in a column that is numbered n - 1.",
            edit('table[r][c] == "."', "True"),
            edit(f" and {_FREE_CELL}", ""),
            edit(" if columns[c] == n - 1", ""),
        ),
        "lists a row twice": (
            "Two free cells may lead to one row. List it once.",
            edit(f"and {_FREE_CELL}", 'for c in frontier if table[r][c] == "."'),
        ),
        "not a list of rows": (
            "Return the index of each row, and not its text.",
            edit("r for r", "table[r] for r"),
            "new_rows = lambda table, rows, columns, n: [table[0]]",
        ),
    },
    right=[edit("return [", "return {") + edit("frontier)\n    ]", "frontier)\n    }")],
    advice="A row gets n if it has no number yet, and has a free cell in a column numbered n - 1.",
    praise="With the rows and columns swapped, the same code makes the even trips.",
    hints=[
        "Look at each row whose number is still None. Does it have a free cell in a column that "
        "is numbered n - 1?",
        "The cell in row r and column c is table[r][c]. Be careful: the first column's number is 0, "
        "which Python counts as false, so compare with == and with is None.",
    ],
)


def _is_a_shortest_route(case: tuple[Typed, Header, Header], got: Any) -> bool:
    table, rows, columns = case
    needed = f"The route needs {count(rows[0] or 0, 'cell')}, one for each trip."
    if got is None:
        raise no_return()
    if got == []:
        raise Wrong(needed, "too few cells")
    cells = got if isinstance(got, list | tuple) else []
    route = [tuple(cell) if isinstance(cell, list) else cell for cell in cells]
    everywhere = list(product(range(len(rows)), range(len(columns))))
    if not route or any(cell not in everywhere for cell in route):
        raise Wrong(
            "Return a list of (row, column) pairs, within the table.", "not a list of cells"
        )

    def fault(step: int, mistake: str, why: str) -> Wrong:
        marks = {route[step]: "wrong" if route[step] in free_cells(table) else "pointed at"}
        return Wrong(
            why, mistake, typed_tables.draw(table, (rows, columns), route[: step + 1], marks)
        )

    if route[0][1] != 0:
        raise fault(0, "wrong start", f"The first trip is in column 0, and {route[0]} is not.")
    for step, (before, cell) in enumerate(zip([route[0], *route], route)):
        if cell not in free_cells(table):
            raise fault(step, "struck cell", f"The cell {cell} is struck out.")
        if cell[0] != before[0] and cell[1] != before[1]:
            raise fault(step, "not a rook's move", f"{before} and {cell} share no row or column.")
    if route[-1][0] != 0:
        for step in (step for step, (row, _) in enumerate(route) if row == 0):
            why = f"It reaches row 0 at {route[step]}, so it should end there. But it goes on."
            raise fault(step + 1, "goes on too long", why)
        raise fault(len(route) - 1, "wrong end", "The last trip is in row 0.")
    if len(route) != rows[0]:
        raise fault(len(route) - 1, "not shortest", needed)
    return True


_LAST_CHOICES = edit("            ][0]", "            ][-1]") + edit('"."][0]', '"."][-1]')
_BACKWARDS, _SWAPPED = edit("route[::-1]", "route"), edit("((row, column))", "((column, row))")

exercise(
    "crossing.trace-back",
    replaces=LIBRARY,
    cases=[(table, *headers(table)) for table in TABLES],
    hidden=[(table, *headers(table)) for table in draws(_any_table, 10)],
    accept=_is_a_shortest_route,
    describe=lambda case: "On this table, with rows {1} and columns {2}".format(*case),
    picture=lambda case, _: typed_tables.draw(case[0], case[1:]),
    wrong={
        "no return": (
            "A function gives None if it has no return, and so does a list's reverse().",
            edit("route[::-1]", "route.reverse()"),
        ),
        "backwards": (
            "Your route runs from the last trip to the first.",
            _BACKWARDS,
            _BACKWARDS + _LAST_CHOICES,
        ),
        "swaps row and column": (
            "Each of your cells has its column first.",
            _SWAPPED,
            _SWAPPED + _LAST_CHOICES,
        ),
        "too few cells": edit("0, -1)", "1, -1)"),
        "not a list of cells": edit("((row, column))", "(row)"),
        "wrong start": edit("0, -1)", "rows[0] > 1 and 2, -1)"),
        "struck cell": edit(' and table[r][column] == "."', ""),
        "not a rook's move": edit("[::-1]", "[::-2]"),
        "wrong end": edit("route[::-1]", "route[:0:-1] or route"),
        "goes on too long": edit("route[::-1]", "route[::-1] + route[1:2]"),
        "not shortest": edit("route[::-1]", "route[::-1] + route[:1]"),
    },
    right=[_LAST_CHOICES, edit("route[::-1]", "__import__('numpy').array(route[::-1])")],
    # The last choice is as good as the first: any shortest route will do.
    harmless=[
        "[c for c in range(len(columns)) if columns[c] == n - 1 and table[row][c] == '.'][0] -> [c for c in range(len(columns)) if columns[c] == n - 1 and table[row][c] == '.'][-1]",
        "[r for r in range(len(rows)) if rows[r] == n - 1 and table[r][column] == '.'][0] -> [r for r in range(len(rows)) if rows[r] == n - 1 and table[r][column] == '.'][-1]",
    ],
    praise="It finds a shortest route through every table, with no searching at all.",
    hints=[
        "Begin in row 0, whose number n is the number of trips. Find a column numbered n - 1 "
        "that meets it in a free cell: that cell is the last trip.",
        "Now stay in that column, and find a row numbered n - 2 that meets it in a free cell. Go "
        "on in this way: when n is odd you choose a column, and when it is even, a row.",
        "Loop with for n in range(rows[0], 0, -1), add one cell each time, and reverse the list.",
    ],
)


def _route_through(table: Typed, may_turn_back: bool) -> list[Cell]:
    """A shortest one, or an empty list."""
    cells = free_cells(table)

    def moves(here: Cell | None) -> list[Cell]:
        if here is None:
            return [cell for cell in cells if cell[1] == 0]
        in_line = [(r, c) for r, c in cells if r == here[0] or c == here[1]]
        return [(r, c) for r, c in in_line if may_turn_back or (r <= here[0] and c >= here[1])]

    run = search.breadth_first(None, lambda cell: cell is not None and cell[0] == 0, moves)
    return (run.path or [None])[1:]


def _always_turns_back(_case: None, table: Any) -> bool:
    if not (
        isinstance(table, list | tuple)
        and 0 < len(table) <= 12
        and all(isinstance(row, str) and set(row) <= set(".#") for row in table)
        and all(0 < len(row) == len(table[0]) <= 12 for row in table)
    ):
        raise Wrong(
            "Give a list of up to 12 strings, all of one length up to 12, made of . for a free "
            "cell and # for a struck one.",
            "not a table",
        )
    if not _route_through(table, may_turn_back=True):
        why = "No route leads from column 0 to row 0. The headers show where the wave dies out."
        raise Wrong(why, "no route", typed_tables.draw(table, headers(table)))
    if onward := _route_through(table, may_turn_back=False):
        why = f"This route never goes down or left: {quote(onward)}."
        raise Wrong(why, "never turns back", typed_tables.draw(table, route=onward))
    return True


exercise(
    "crossing.turn-back",
    starter='awkward = ...  # a list of strings, such as ["#.", ".."]',
    accept=_always_turns_back,
    wrong={
        "never turns back": "awkward = ['#..', '..#', '#..']",
        "no route": "awkward = ['##.', '..#', '#.#']",
        "not a table": "awkward = ['##.', '..']",
    },
    right=["awkward = ['#.##', '#..#', '##..', '.##.']"],
    praise="There is a route, and every route goes down or to the left somewhere.",
    hints=[
        "Draw the route first, with a step down or to the left in it. Then strike out every cell "
        "that is not on it.",
        "The rook jumps over struck cells, so look for shorter routes along every row and column. "
        "Three rows and three columns are enough.",
        "Start in the middle of column 0. Go right, then down, then right, and then up to row 0.",
    ],
)


def _solved_picture(case: tuple[str, str], got: Any) -> Picture:
    """A plan for the smallest boat. If `got` is too few, how the wave dies with one seat less."""
    seats = Crossing(*case).solve().smallest_boat or 1
    if isinstance(got, int) and got < seats:
        seats -= 1
    return layout.titled(f"with {count(seats, 'seat')}", Crossing(*case, seats).solve().picture())


exercise(
    "crossing.smallest-boat",
    replaces=["crossing.puzzle.CrossingSolution.smallest_boat"],  # the function of the property
    cases=[("w", ""), ("w g c", "wg, gc"), ("a b c", "ab, bc, ac"), ("2w g c", "wg, gc")]
    + [("2w g d c", "wg, wd, dg, gc"), ("3w 3g", "wg"), ("7w", "ww"), ("9w 4g", "wg")],
    hidden=lambda rng: ("2p q 3r s", ", ".join(_any_rules(rng, "pqrs"))),
    picture=_solved_picture,
    wrong={
        "always one seat": (
            "It returns 1 for every cargo. Does it test the result of solve(), and go on if that is false?",
            edit(".solve()", ""),
        ),
        "counts the trips": (
            "That is the number of trips. Return the number of seats.",
            edit("return seats", "return Crossing(cargo, forbid, seats).solve().crossings"),
        ),
        "stops too soon": (
            "For smaller boats it returns a number. Does your loop try this size?",
            *(edit("return seats", f"return seats if seats <= {n} else None") for n in range(2, 6)),
        ),
        "too few seats": (
            "That boat is too small. Go on until solve() finds a plan.",
            *(edit(".solve()", f".solve() and seats < {n}") for n in range(2, 6)),
            edit("return seats", "return seats - 1"),
        ),
        "too many seats": (
            "A smaller boat is enough. Try every size from 1, and return the first that works.",
            edit("return seats", "return seats + 1"),
            edit("seats = 1", "seats = 2"),
            edit("+= 1", "+= 2"),
        ),
        "no return": edit("return seats", "print(seats)"),
        "uses the library": "smallest_boat = lambda c, f: Crossing(c, f).solve().smallest_boat",
    },
    right=[edit("seats = 1", "seats = 0; print(Crossing(cargo, forbid, 0).solve())")],
    praise="It finds the smallest boat for every cargo.",
    hints=[
        "Crossing(cargo, forbid, seats).solve() is true exactly when that boat is large enough.",
        "Try 1 seat, then 2, and so on. Do not stop at a fixed number: a boat for the "
        "whole cargo always works, so the loop will end.",
    ],
)


def _ferries_everything(case: tuple[str, str], loads: Any) -> bool:
    troublemakers, cargo = case[0], "".join(case)
    rules = [(one, other) for one in troublemakers for other in Counter(cargo) if other != one]
    return bool(carried_out(Crossing(cargo, rules, seats=len(troublemakers) + 1), loads))


exercise(
    "crossing.spare-seat",
    replaces=LIBRARY,
    cases=[("a", "x"), ("a", "xy"), ("a", "xxyy"), ("ab", "xxy"), ("abc", "wxyz"), ("", "xy")],
    hidden=lambda rng: ("de"[: rng.randint(1, 2)], "".join(rng.choices("pqr", k=5))),
    accept=_ferries_everything,
    wrong={
        "goes on too long": ("", edit("plan[:-1]", "plan"), edit("plan[:-1]", "plan[:-1] + ['']")),
        "unfinished": edit("in others", "in others[:1]"),
        "not there": edit("+ item", "+ others[0]"),
        "overloaded": edit("plan[:-1]", "[troublemakers + others]"),
        "forbidden": edit("plan[:-1]", "[others[0], '', troublemakers]"),
    },
    right=[
        edit("in others", "in reversed(others)"),
        *(edit("plan[:-1]", f"map({kind}, plan[:-1])") for kind in ("list", "set")),
    ],
    praise="With that one spare seat there is always a plan, and it needs no search.",
    hints=[
        "The troublemakers can stay in the boat until the end.",
        "Take them over with one of the others, and bring them back. Repeat for the rest.",
        "The last trip over must not be followed by a trip back.",
    ],
)


def _forbidden_groups(couples: Any, case: tuple[str, int]) -> set[str]:
    """Those of the answer's puzzle, which must have the right people and the right boat."""
    (people, seats), river = case, couples(*case)
    if not isinstance(river, Crossing):
        raise Wrong("couples returns no Crossing. Return the puzzle, unsolved.", "not a puzzle")
    if river.cargo != Counter(people):
        mistake, why = "wrong people", f"carries {in_words(river.cargo)}. Carry the people."
    elif not river.rowers:
        mistake, why = "has a farmer", "has a farmer. Name the rowers, and there will be none."
    elif len(river.rowers) < len(people):
        mistake, why = "too few rowers", f"has only {series(river.rowers)} as rowers, not everyone."
    elif river.seats != seats:
        mistake = "wrong seats"
        why = f"has {count(river.seats, 'seat')}. With rowers, seats is the whole boat."
    else:
        return {
            "".join(sorted(river.load(b))) for b in range(1, river.size) if broken_rule(river, b)
        }
    raise Wrong(f"your puzzle {why}", mistake, scene(river, river.everything, 0, "left"))


def _forbids_the_jealous(case: tuple[str, int], forbidden: set[str]) -> bool:
    people, seats = case
    groups = (g for size in range(len(people)) for g in combinations(sorted(people), size + 1))
    for group in map("".join, groups):
        men = [person for person in group if person.isupper()]
        alone = [person for person in group if person.upper() not in group]
        if bool(men and alone) == (group in forbidden):
            continue
        if men and alone:
            mistake = "allows too much"
            why = f"{alone[0]} is with {men[0]}, and her husband {alone[0].upper()} is not there."
        elif men:
            mistake, why = "forbids too much", "no wife in it is without her husband."
        else:
            mistake, why = "forbids wives alone", "no man is there, so it is allowed."
        river = Crossing(people, seats=seats, rowers=people)
        bank, marks = river.bank(Counter(group)), tuple(("right", person) for person in group)
        picture = scene(river, river.everything - bank, bank, "right", marks)
        verb = "forbids" if group in forbidden else "allows"
        raise Wrong(f"your rule {verb} the group {group}. But {why}", mistake, picture)
    return True


exercise(
    "crossing.couples",
    cases=[("Aa", 2), ("AaBb", 2), ("AaBbCc", 2), ("PQRSpqrs", 3)],
    hidden=[("xXyYzZ", 4), ("EeFfGgHhKk", 3)],
    call=_forbidden_groups,
    accept=_forbids_the_jealous,
    wrong={
        "True and False swapped": (
            "Every answer is the opposite of the right one: True means forbidden.",
            edit("forbid=jealous", "forbid=lambda group: not jealous(group)"),
        ),
        "not a puzzle": edit("rowers=people)", "rowers=people).solve()"),
        "wrong people": edit("    def jealous", "    people = 'AaBb'\n    def jealous"),
        "has a farmer": edit(", rowers=people", ""),
        "too few rowers": edit("rowers=people", "rowers=people[::2]"),
        "wrong seats": edit("seats=seats", "seats=seats - 1"),
        "forbids wives alone": edit("has_man and ", ""),
        "forbids too much": edit(
            "return has_man", "return sum(map(str.isupper, group)) > 1 or has_man"
        ),
        "allows too much": edit("has_man and", "has_man and len(group) == 2 and"),
    },
    right=[edit("Crossing(people", "Crossing(sorted(people)") + edit("=people", "=set(people)")],
    praise="Your rule judges every group rightly. Now solve it for three couples, and for four.",
    hints=[
        "Write the rule as a function of one group, and pass it as forbid, with no brackets after "
        "its name. Everyone is a rower, so the rowers are the people.",
        "A group with no man is always allowed. person.isupper() is true for a man, and "
        "person.upper() is a wife's husband.",
        "A group is forbidden if it has any man, and also any wife whose husband is not in it.",
    ],
)
