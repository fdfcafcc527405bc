"""The exercises of lesson 10."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations, permutations, product
from operator import ne
from typing import Any

from coursekit import tantalize
from coursekit.checks import Attempt, Wrong, edit, exercise
from coursekit.checks.judges import a_number, as_number, in_order
from coursekit.checks.tantalize_judges import LIMIT, as_text, problem_in
from coursekit.core.constraints import arcs_of, solutions
from coursekit.display import Picture, layout, typed
from coursekit.display.queens import queens
from coursekit.logic import Clue, Puzzle, fast
from coursekit.tantalize.answers import Matching
from coursekit.words import quote, series


def _problem(title: str, selections: Mapping[str, str], required: str, illegal: str) -> str:
    lines = [f"SOLVE: {title}", "REQUIREMENTS. END.", " & ".join(f"{n}S" for n in selections)]
    lines += [f"{name}: {' & '.join(values.split())}" for name, values in selections.items()]
    goal = f"{next(iter(selections))} (NUMBER) = {len(next(iter(selections.values())).split())}."
    parts = ["* Required", required, "END.", "* Illegal", illegal, "END.", f"{goal} END."]
    return "\n".join([*lines, *parts]) + "\n"


def _starter(name: str, title: str, selections: Mapping[str, str]) -> str:
    return f'{name} = """\n{_problem(title, selections, "", "")}"""'


_PETS = {"OWNER": "ANN BEN CAL", "PET": "CAT DOG FISH", "DOOR": "RED GREEN BLUE"}
_CAFE = {"GUEST": "HAL IVY JO KIT", "BILL": "4 6 8 10", "DRINK": "TEA COFFEE COCOA JUICE"}

LOOSE = _problem("TWO CLUES", _PETS, "OWNER = ANN; PET = CAT.", "PET = DOG; DOOR = RED.")
MUDDLE = _problem(
    "NO SOLUTION",
    _PETS,
    "OWNER = ANN; DOOR = RED.\nOWNER = CAL; PET = FISH.\nPET = DOG; DOOR = GREEN.",
    "OWNER = ANN; PET = FISH.\nOWNER = BEN; DOOR = GREEN.",
)


def _puzzle(text: str, is_a_part: bool = False) -> Puzzle:
    if not (puzzle := problem_in(text, "REQUIREMENTS", is_a_part).puzzle):
        raise Wrong("This problem needs the key word REQUIREMENTS.", "no REQUIREMENTS")
    return puzzle


def _run_of(text: Any, _case: None) -> tantalize.Answer:
    return tantalize.solve(as_text(text, None), LIMIT)


def _tables(puzzle: Puzzle, clues: Sequence[Clue]) -> set[fast.Placing]:
    """Every table that meets these clues, with the first selection for its rows."""
    return set(fast.tally(replace(puzzle, scale=None), clues, 1_000, LIMIT).placings)


def _table(puzzle: Puzzle, placing: fast.Placing) -> Picture:
    return Matching(replace(puzzle, scale=0), placing).picture()


exercise(
    "logic.predict-count",
    starter="how_many = ...  # a whole number",
    call=as_number,
    picture=lambda *_: tantalize.solve(LOOSE).picture(),
    wrong={
        "forgets the illegal": (
            "That many have Ann with the cat, but some are illegal.",
            "how_many = 12",
        ),
        "requires the illegal": (
            "That many have the dog at the red door, which is illegal.",
            "how_many = 4",
        ),
        "forgets the required": (
            "That many avoid the illegal row, but Ann must have the cat.",
            "how_many = 24",
        ),
        "forgets the clues": ("That is the number with no clues.", "how_many = 36"),
        "orders the rows": ("The order of the rows does not count.", "how_many = 48"),
    },
    advice="Here are two of the solutions.",
    praise="The first clue keeps a third of the 36 tables, and the second two thirds of those.",
    hints=[
        "Ann has the cat. In how many ways can the others have the other two pets?",
        "Wherever the dog is, two of the six orders of the doors give it the red one.",
    ],
)


def _is_a_minimal_clash(_case: None, got: Any) -> bool:
    got, puzzle = in_order(got), _puzzle(MUDDLE)
    if not isinstance(got, list | tuple) or not got or not all(n in range(1, 6) for n in got):
        raise Wrong("Give a list of numbers from 1 to 5.", "not a list")
    chosen = [clue for clue in puzzle.clues if clue.number in got]
    if tables := _tables(puzzle, chosen):
        message = "Those clues can all hold at once, as they do here."
        raise Wrong(message, "no clash", _table(puzzle, min(tables)))
    for clue in chosen:
        if not _tables(puzzle, [other for other in chosen if other is not clue]):
            raise Wrong("They clash, but one of them is not needed for that.", "not minimal")
    return True


exercise(
    "logic.predict-clash",
    starter="clashing = ...  # a list of clue numbers",
    accept=_is_a_minimal_clash,
    wrong={"no clash": "clashing = [1, 3, 5]", "not minimal": "clashing = [1, 2, 3, 4, 5]"},
    right=["clashing = {5, 3, 2, 1}"],
    praise="Ann has the wrong door, Cal the wrong pet, and Ben is forbidden. Nobody is left.",
    hints=[
        "Who could have the dog and the green door? Show that each owner cannot.",
        "One of the five clues is not needed for that argument.",
    ],
)


# Statements that are not what a clue of the cafe says: required ones, illegal ones, and why.
_MISREADINGS = [
    ("GUEST = HAL; BILL >= 6.", "", "In clue 1, 6 itself is not more than 6."),
    ("GUEST = HAL; BILL = 8.", "", "Clue 1 allows 8 or 10."),
    ("GUEST = HAL; BILL = 10.", "", "Clue 1 allows 8 or 10."),
    ("GUEST = HAL; BILL < 6.", "", "In clue 1, more than 6 is BILL > 6."),
    ("GUEST = IVY; DRINK = TEA.", "", "Clue 2 allows either drink: list both, with &."),
    ("GUEST = IVY; DRINK = COCOA.", "", "Clue 2 allows either drink: list both, with &."),
    ("GUEST = JO; AFTER; DRINK = TEA.", "", "That allows Jo any larger bill, not only the next."),
    ("GUEST = JO; NEXT TO; DRINK = TEA.", "", "NEXT TO also allows Jo to pay 2 less."),
    ("GUEST = JO; JUST BEFORE; DRINK = TEA.", "", "That has Jo pay 2 less, and clue 3 says more."),
    ("GUEST = JO; BEFORE; DRINK = TEA.", "", "That has Jo pay less, and clue 3 says more."),
    ("GUEST = JO; DRINK = TEA.", "", "Clue 3 is about two guests, so it needs an order clue."),
    (
        "",
        "GUEST = KIT; DRINK = JUICE; BILL = 4.",
        "That forbids only that all three are one guest. No two of them may be.",
    ),
]


def _misreading(tables: set[fast.Placing]) -> str:
    """Advice, only for a statement that means just the same as a known mistake."""
    for required, illegal, why in _MISREADINGS:
        puzzle = _puzzle(_problem("THE CAFE", _CAFE, required, illegal))
        if _tables(puzzle, puzzle.clues) == tables:
            return why
    return ""


@cache
def _cafe_clues() -> list[tuple[int, bool, set[fast.Placing]]]:
    """For each part of a clue: the clue's number, whether it is required, and the tables it allows."""
    puzzle = _puzzle(_problem("THE CAFE", _CAFE, "", ""))
    words = " ".join(_CAFE.values()).split()
    parts: list[tuple[int, bool, Callable[[dict[str, int]], bool]]] = [
        (1, True, lambda paid: paid["HAL"] > 6),
        (2, True, lambda paid: paid["IVY"] in (paid["TEA"], paid["COCOA"])),
        (3, True, lambda paid: paid["JO"] == paid["TEA"] + 2),
        (4, True, lambda paid: paid["COFFEE"] == 10),
        (5, False, lambda paid: paid["KIT"] != paid["JUICE"]),
        (5, False, lambda paid: paid["KIT"] != 4),
        (5, False, lambda paid: paid["JUICE"] != 4),
        (6, False, lambda paid: paid["KIT"] != paid["COFFEE"]),
    ]
    bills = {}
    for table in _tables(puzzle, []):
        of_row = {row: int(word) for word, row in zip(words, table) if word.isdecimal()}
        bills[table] = {word: of_row[row] for word, row in zip(words, table)}
    return [(n, wanted, {t for t in bills if holds(bills[t])}) for n, wanted, holds in parts]


def _is_whole_parts(tables: set[fast.Placing]) -> bool:
    """Whether a statement says just what several clues do, as a list with & may."""
    parts = [allowed for _, _, allowed in _cafe_clues() if tables <= allowed]
    return len(parts) > 1 and tables == set.intersection(*parts)


def _says_each_clue(_case: None, text: str) -> bool:
    """Each clue of the task is said, and nothing more."""
    yours, ours = _puzzle(text), _puzzle(_problem("THE CAFE", _CAFE, "", ""))
    if (yours.names, yours.values) != (ours.names, ours.values):
        raise Wrong("Keep the starter's selections and values, in their order.", "other values")
    task: dict[int, set[fast.Placing]] = {}
    for number, _, allowed in _cafe_clues():
        task[number] = task.get(number, allowed) & allowed
    said = [(clue, _tables(yours, [clue])) for clue in yours.clues]
    joined = [clue for clue, tables in said if _is_whole_parts(tables)]
    for clue, tables in said:
        if clue in joined or any(allowed <= tables for allowed in task.values()):
            continue
        line = f"Line {clue.line} means: {clue.wording}"
        opposite = _tables(ours, []) - tables
        for number, is_required, allowed in _cafe_clues():
            if clue.is_required != is_required and opposite == allowed:
                place = "Required" if is_required else "Illegal"
                why = f"That is the opposite of clue {number}. Put it under {place}."
                raise Wrong(f"{line} {why}", "says the opposite")
        why = _misreading(tables)
        if not why and set.intersection(*task.values()) <= tables:
            why = "It is true of the solution, but leave such reasoning to the solver."
        raise Wrong(f"{line} No single clue says that. {why}".strip(), "says too much")
    for number, allowed in task.items():
        for_this_clue = [(clue, tables) for clue, tables in said if allowed <= tables]
        if loose := _tables(yours, [*joined, *(clue for clue, _ in for_this_clue)]) - allowed:
            part = "only part" if for_this_clue else "nothing"
            message = f"Your statements say {part} of clue {number}."
            for clue, tables in for_this_clue:
                if why := _misreading(tables):
                    message += f" See line {clue.line}. {why}"
            picture = layout.titled(f"this breaks clue {number}", _table(ours, min(loose)))
            raise Wrong(message, "says too little", picture)
    return True


exercise(
    "logic.cafe",
    starter=_starter("cafe", "THE CAFE", _CAFE),
    call=as_text,
    accept=_says_each_clue,
    play=_run_of,
    wrong={
        "says too much": edit("TEA & COCOA", "TEA"),
        "says too little": edit("DRINK = JUICE; BILL = 4.", ""),
        "says the opposite": edit(
            "DRINK = COFFEE; BILL", "GUEST = KIT; DRINK = COFFEE.\nDRINK = COFFEE; BILL"
        ),
        "other values": edit("HAL & IVY", "IVY & HAL"),
    },
    right=[
        edit("KIT; DRINK = JUICE.", "KIT; DRINK = JUICE & COFFEE.")
        + edit("GUEST = KIT; DRINK = COFFEE.", "")
    ],
    harmless=["GUEST = HAL; BILL > 6. -> GUEST = HAL; BILL > 7."],
    praise="The hard part of a logic puzzle is often to see all that a sentence says.",
    hints=[
        "Clues 1 to 4 go under Required, and clues 5 and 6 under Illegal.",
        "BILL's values are numbers, so it gives the order. The next larger bill is always 2 more.",
        "Clue 5 is three illegal statements: one for each pair of the three.",
    ],
)


def _loose_with(extra: Any) -> str:
    return LOOSE.replace("* Required", as_text(extra, None).strip())


def _leaves_one(_case: None, extra: str) -> bool:
    puzzle = _puzzle(_loose_with(extra), is_a_part=True)
    if len(puzzle.clues) != 3:
        raise Wrong(f"Give one statement. This is {len(puzzle.clues) - 2}.", "not one statement")
    answer = tantalize.solve(_loose_with(extra))
    if len(answer.solutions) != 1:
        mistake = "still loose" if answer.solutions else "clashes"
        message = f"Yours is clue 1, and the old clues are 2 and 3. {answer.reason}"
        raise Wrong(message, mistake, answer.picture())
    return True


exercise(
    "logic.one-more",
    starter='one_more = "OWNER = ANN; PET = CAT."',
    call=as_text,
    accept=_leaves_one,
    play=lambda extra, _: tantalize.solve(_loose_with(extra)),
    wrong={
        "still loose": edit("; DOOR = BLUE", ""),
        "clashes": edit("FISH; DOOR = BLUE", "CAT"),
        "not one statement": edit("FISH;", "FISH. OWNER = BEN;"),
    },
    praise="One clue reduced eight solutions to one.",
    hints=[
        "Run tantalize.solve(LOOSE).solutions, and choose one to keep.",
        "A requirement may have three items, and so describe a whole row. Which row, once it is "
        "known, leaves no choice for the others?",
    ],
)

Domains = dict[str, set[int]]


def _as_rows(answer: Any, _case: None) -> list[int]:
    if not isinstance(answer, set | list | tuple) or not all(type(row) is int for row in answer):
        raise Wrong("Give a set of row numbers, such as {0, 1}.", "not a set")
    return sorted(set(answer))


exercise(
    "logic.predict-domain",
    starter="rows_left = ...  # a set of row numbers",
    call=_as_rows,
    picture=lambda *_: queens([1, 3, None, None, None, None], {(3, n): "?" for n in range(6)}),
    wrong={
        "forgets the diagonals": (
            "Those rows have no queen, but a queen also attacks along both of its diagonals.",
            "rows_left = {0, 2, 4, 5}",
        ),
        "forgets the rows": ("A queen also attacks along its row.", "rows_left = {0, 2, 3}"),
        "only the last queen": (
            "The values that the first queen removed do not come back.",
            "rows_left = {0, 2, 4}",
        ),
        "only the first queen": (
            "The second queen removes values too.",
            "rows_left = {0, 2, 3, 5}",
        ),
        "the removed values": (
            "Those are the rows that are removed. Give the ones that stay.",
            "rows_left = {1, 3, 4, 5}",
        ),
    },
    right=["rows_left = [2, 0]"],
    advice="Test each marked square against both queens.",
    praise="Two choices have removed four of its six values.",
    hints=[
        "Begin with all six rows. Remove those that the first queen attacks, and then the second.",
        "A queen that is 3 columns away attacks its own row, and the rows 3 above and 3 below.",
    ],
)


def _domains_picture(domains: Domains) -> Picture:
    rows = [[name, ", ".join(map(str, sorted(left))) or "none"] for name, left in domains.items()]
    return typed.table(["variable", "domain"], rows)


def _choice(sizes: str, borders: str, waiting: str) -> tuple[Domains, dict[str, Any], list[str]]:
    domains = {name: set(range(1, int(size) + 1)) for name, size in zip("ABCDEF", sizes)}
    pairs = borders.split()
    neighbours = {a: [b for b in domains if a + b in pairs or b + a in pairs] for a in domains}
    return domains, neighbours, list(waiting)


def _random_choice(rng: random.Random) -> tuple[Domains, dict[str, Any], list[str]]:
    borders = rng.sample([a + b for a, b in combinations("ABCDEF", 2)], 7)
    waiting = "".join(sorted(rng.sample("ABCDEF", 4)))
    sizes = "".join(rng.choice("223") if name in waiting else "1" for name in "ABCDEF")
    return _choice(sizes, " ".join(borders), waiting)


_DEGREE = "sum(other in waiting for other in neighbours[variable])"

exercise(
    "logic.choose",
    cases=[
        _choice("32", "AB", "AB"),
        _choice("122", "BC", "BC"),
        _choice("222", "AB BC", "ABC"),
        _choice("323", "AB AC", "ABC"),
        _choice("22311", "AD AE BC", "ABC"),
        _choice("122", "BC", "CB"),
        _choice("21", "AB", "AB"),
        *(_random_choice(random.Random(seed)) for seed in range(20)),
    ],
    hidden=_random_choice,
    wrong={
        "ignores the neighbours": (
            "When domains are equally small, it takes the first, and does not compare their "
            "waiting neighbours.",
            edit(", -degree", ""),
        ),
        "counts every neighbour": (
            "Count only the neighbours that are still waiting.",
            edit(_DEGREE, "len(neighbours[variable])"),
        ),
        "fewest neighbours": (
            "Among equal domains it takes the fewest waiting neighbours. Take the most.",
            edit("-degree", "degree"),
        ),
        "fewest of all neighbours": (
            "Among equal domains it takes the fewest neighbours. Take the most, and count only "
            "those that are waiting.",
            edit(_DEGREE, "-len(neighbours[variable])"),
        ),
        "neighbours first": (
            "The size of the domain comes first. Neighbours decide only between equal sizes.",
            edit("len(domains[variable]), -degree", "-degree, len(domains[variable])"),
        ),
        "ignores the domains": (
            "It compares only the neighbours. The size of the domain comes first.",
            edit("len(domains[variable]), ", ""),
        ),
        "most values": ("It takes the largest domain. Take the smallest.", edit("len(", "-len(")),
        "not only the waiting": (
            "Choose among the waiting variables only.",
            edit("min(waiting", "min(domains"),
        ),
        "last of equals": (
            "Of variables that are equal in both ways, take the first in waiting.",
            edit("min(waiting", "min(waiting[::-1]"),
        ),
        "equals by name": (
            "Of variables that are equal in both ways, take the first in waiting, not the first "
            "in the alphabet.",
            edit("min(waiting", "min(sorted(waiting)"),
        ),
    },
    praise="Among equal domains, it takes the variable whose choice affects the most others.",
    hints=[
        "First write a function that counts the waiting neighbours of one variable.",
        "Python compares tuples by their first items, and then by their second. min returns the "
        "first of several equal items.",
        "Use min with a key that returns two numbers. To prefer a large count, make it negative.",
    ],
)


def _runners(early: set[int], late: set[int]) -> tuple[Domains, str, str]:
    return {"Ed": early, "Flo": late, "Gus": {0, 1}}, "Ed", "Flo"


def _random_runners(rng: random.Random, rows: int) -> tuple[Domains, str, str]:
    early, late = rng.sample(range(rows), rows // 2), rng.sample(range(rows), rows // 2)
    return _runners(set(early), set(late))


_EARLY, _LATE = "any(x < y for y", "any(x < y for x"

exercise(
    "logic.before",
    replaces=["core.constraints"],
    cases=[
        _runners({0, 1}, {0, 1}),
        _runners({0, 1, 2}, {0, 1, 2}),
        _runners({1}, {0, 1, 2, 3}),
        _runners({0, 2}, {1}),
        _runners({1}, {0}),
        ({"Ed": {0, 1}, "Flo": {0, 1}, "Gus": {0, 1}}, "Gus", "Ed"),
        *(_random_runners(random.Random(seed), 6) for seed in range(20)),
    ],
    hidden=lambda rng: _random_runners(rng, 8),
    draw=_domains_picture,
    wrong={
        "removes too little": (
            "It lets the two be equal. a must be less than b, so use <.",
            edit(_EARLY, "any(x <= y for y") + edit(_LATE, "any(x <= y for x"),
        ),
        "removes too much": (
            "A value stays if any one value of the other variable supports it. Not all need to.",
            edit(_EARLY, "all(x < y for y") + edit(_LATE, "all(x < y for x"),
        ),
        "narrows only one": (
            "The constraint removes values of b too: each needs a smaller value of a.",
            edit(", b: late", ""),
        ),
        "an empty domain": (
            "The domain of a has become empty. Compute both new sets from the domains as given.",
            edit("any(x < y for x in domains[a])", "y > min(early)"),
        ),
        "narrows only b": (
            "The constraint removes values of a too: each needs a larger value of b.",
            edit("a: early, ", ""),
        ),
        "the other order": (
            "It makes b less than a. The task asks for a less than b.",
            edit(_EARLY, "any(x > y for y") + edit(_LATE, "any(x > y for x"),
        ),
        "loses the others": (
            "Return the other variables too, with their domains unchanged.",
            edit("domains | ", ""),
        ),
        "removes only the ends": (
            "It removes just the largest value of a and the smallest of b. Compare each value "
            "with the other domain.",
            edit("a: early", "a: domains[a] - {max(domains[a])}")
            + edit("b: late", "b: domains[b] - {min(domains[b])}"),
        ),
    },
    praise="Both arcs of the constraint are now consistent.",
    hints=[
        "A value of a may stay only if some value of b is larger.",
        "Build two new sets, one for a and one for b, put them in domains, and return it.",
    ],
)


def _jobs(days: int, pairs: str) -> tuple[Domains, list[tuple[str, ...]]]:
    names = sorted(set(pairs) - {" "})
    return {name: set(range(1, days + 1)) for name in names}, list(map(tuple, pairs.split()))


def _random_jobs(rng: random.Random) -> tuple[Domains, list[tuple[str, ...]]]:
    """Each job has a day in its domain that puts them all in order."""
    names = rng.sample("ABCDE", 5)
    domains = {name: {2 * n + 1, *rng.sample(range(1, 10), 4)} for n, name in enumerate(names)}
    return dict(sorted(domains.items())), rng.sample(list(combinations(names, 2)), 5)


exercise(
    "logic.propagate",
    replaces=["core.constraints"],
    cases=[
        _jobs(2, "AB"),
        _jobs(3, "AB BC"),
        _jobs(3, "BC AB"),
        _jobs(5, "AB BC CD"),
        _jobs(4, "AB AC BD CD"),
        *(_random_jobs(random.Random(seed)) for seed in range(10)),
        _jobs(14, "AB CD EF GH IJ KL BC DE FG HI JK LM"),
    ],
    hidden=_random_jobs,
    draw=_domains_picture,
    wrong={
        "each pair once": (
            "That is the result of applying each pair once. Repeat until nothing changes. If "
            "you have such a loop, make sure that it compares with a real copy of the old "
            "domains.",
            edit("  old = dict(domains)", "  old = domains"),
        ),
        "each pair twice": (
            "That is the result of applying each pair twice. A longer chain needs more: repeat "
            "until nothing changes.",
            edit("while domains != old", "for _ in range(2)"),
        ),
        "one direction": (
            "It narrows only the first variable of each pair. A constraint has two arcs.",
            edit(" if y > min(domains[a])", ""),
        ),
        "the other direction": (
            "It narrows only the second variable of each pair. A constraint has two arcs.",
            edit(" if x < max(domains[b])", ""),
        ),
        "allows equal days": (
            "It lets two jobs of a pair have the same day. The first must be earlier.",
            edit("x < max", "x <= max") + edit("y > min", "y >= min"),
        ),
        "changes nothing": (
            "The domains come back as they were given. If you call before, keep what it returns.",
            edit("while domains != old", "while old"),
        ),
        "only the first pair": (
            "It uses only the first pair. Is the return inside the loop?",
            edit("in pairs:", "in pairs[:1]:"),
        ),
    },
    praise="A removal at one end of a chain reaches the other end.",
    hints=[
        "Apply each pair once, and look at the example. Is there more to remove?",
        "Keep a copy of the domains before you apply the pairs. Stop when they change nothing.",
        "old = domains is not a copy: it is a second name for the same dictionary.",
    ],
)


def _pets(*houses: set[int]) -> tuple[Domains, list[str]]:
    group = ["cat", "dog", "fish", "horse", "owl"][: len(houses)]
    return {**dict(zip(group, houses)), "Ann": {0, 1, 2}}, group


def _random_pets(rng: random.Random, size: int) -> tuple[Domains, list[str]]:
    """They can all be placed. None is placed yet, so no other pet's domain is plainly too large."""
    others = [[other for other in range(size) if other != house] for house in range(size)]
    return _pets(*({house, rng.choice(others[house])} for house in rng.sample(range(size), size)))


exercise(
    "logic.only-one",
    cases=[
        _pets({0, 1}, {0, 1}),
        _pets({0, 1, 2}, {0, 1}, {0, 1}),
        _pets({1, 2}, {0, 1}, {1, 2}),
        _pets({0}, {1, 2}, {1, 2}),
        _pets({0, 1}, {1, 2, 3}, {2, 3}, {2, 3}),
        *(_random_pets(random.Random(seed), 5) for seed in range(30)),
    ],
    hidden=lambda rng: _random_pets(rng, 5),
    draw=_domains_picture,
    wrong={
        "looks outside the group": (
            "Look only at the variables of the group. Ann is not a pet, so she can share a house "
            "with one.",
            edit("in group if", "in domains if"),
        ),
        "removes too much": (
            "A variable must take a house only if no other in the group can.",
            edit("== 1", ">= 1"),
        ),
        "applies the rule again": (
            "Your extra removal is true, but it depends on an earlier one, and the task applies "
            "the rule only once. Read the domains as they were given, and write into a copy.",
            edit("dict(domains)", "domains"),
        ),
        "changes nothing": (
            "The domains come back as they were given. Look for a house that is in only one "
            "domain of the group.",
            edit("return result", "return domains"),
        ),
        "loses the others": (
            "Return the variables outside the group too, with their domains unchanged.",
            edit("dict(domains)", "{variable: domains[variable] for variable in group}"),
        ),
        "uses its own changes": (
            "The extra removal is true, but it needs the rule a second time. Write into a copy.",
            """
                def only_one(domains, group):
                    for pet in group:
                        others = [domains[other] for other in group if other != pet]
                        domains[pet] = domains[pet].difference(*others) or domains[pet]
                    return domains
            """,
        ),
        "not a set": (
            "A domain is always a set, even when it holds one house.",
            edit("{house}", "house"),
        ),
        "only three houses": (
            "It looks only at houses 0, 1 and 2. There are as many houses as pets in the group.",
            edit("len(group)", "3"),
        ),
        "misses house 0": (
            "The houses are numbered from 0, and it does not look at house 0.",
            edit("len(group)", "1, len(group) + 1"),
        ),
        "stops at the first": (
            "It stops after the first such house. There may be several.",
            edit("{house}", "{house}; break"),
        ),
    },
    praise="The lesson's solver asks where a pet can go. This asks which pet can go in a house.",
    hints=[
        "For each house, list the variables of the group that have it in their domains. Is there "
        "just one?",
        "Decide everything from the domains as they were given, and write into a copy.",
    ],
)

Map = tuple[list[str], list[tuple[str, ...]], list[str]]


def _map(regions: str, borders: str, colours: int) -> Map:
    names = ["red", "green", "blue", "white"]
    return list(regions), list(map(tuple, borders.split())), names[:colours]


def _random_map(rng: random.Random) -> Map:
    pairs = rng.sample(list(combinations("ABCDEF", 2)), 7)
    return _map("ABCDEF", " ".join("".join(rng.sample(p, 2)) for p in pairs), rng.randint(3, 4))


_MAPS = [
    _map("A", "", 2),
    _map("AB", "AB", 3),
    _map("AB", "BA", 2),
    _map("ABC", "AB BC CA", 2),
    _map("ABC", "AB BC CA", 3),
    _map("ABCD", "AB BC CD DA", 3),
    *(_random_map(random.Random(seed)) for seed in range(6)),
]


def _proper(regions: list[str], borders: list[tuple[str, ...]], colours: list[str]) -> int:
    """By testing every full colouring."""
    every = (dict(zip(regions, choice)) for choice in product(colours, repeat=len(regions)))
    return sum(all(one[a] != one[b] for a, b in borders) for one in every)


_NEVER_UNDONE = """
    def colourings(regions, borders, colours, chosen=None):
        if not regions:
            return 1
        region, total, chosen = regions[0], 0, chosen or {{}}
        near = [a if b == region else b for a, b in borders if region in (a, b)]
        used = [chosen.get(other) for other in near]
        for colour in colours:
            if colour not in {used}:
                chosen[region] = colour
                total += colourings(regions[1:], borders, colours, chosen)
        return total
"""


@exercise(
    "logic.colourings",
    replaces=["core.constraints"],
    cases=_MAPS,
    wrong={
        "stops at the first": (
            "It never counts more than one. Add the counts of every try.",
            edit("return count({})", "return min(1, count({}))"),
        ),
        "one end of a border": (
            "It looks along each border in one direction only. Look from both ends.",
            edit("if b == region", "if False"),
            edit("if a == region", "if False"),
        ),
        "ignores the borders": (
            "That is the count with no test of the borders.",
            edit(" if c not in used", ""),
        ),
        "never undoes a choice": (
            "Colours from an earlier try are still there. Remove each after its try, or use a copy.",
            _NEVER_UNDONE.format(used="used"),
            _NEVER_UNDONE.format(used="map(chosen.get, near)"),
        ),
        "never counts one": (
            "It always gives 0. A fully coloured map counts as 1.",
            edit("return 1", "return 0"),
        ),
    },
    hints=[
        "Write a helper that is given the colours chosen so far, and returns how many ways there "
        "are to finish. If every region has a colour, that is 1.",
        "For the next region, try each colour that no neighbour has yet, and add the counts. A "
        "neighbour may be at either end of a border.",
    ],
)
def colourings(attempt: Attempt) -> str:
    """The large map is not one of the cases, since several wrong answers never finish it."""
    for one in [*_MAPS, *attempt.further(_random_map)]:
        said = f"{attempt.given(*one)}, colourings returns"
        if (got := a_number(attempt(*one), said)) != _proper(*one):
            raise Wrong(f"{said} {quote(got)}, not {_proper(*one)}.")
    # Each region touches the two before it, so the first two colours decide all the others.
    regions = [f"R{n}" for n in range(24)]
    borders = [(a, b) for n, a in enumerate(regions) for b in regions[n + 1 : n + 3]]
    case = "On a map of 24 regions, with 3 colours"
    try:
        got = attempt(regions, borders, ["red", "green", "blue"], case=case)
    except Wrong as wrong:
        if wrong.mistake != "endless loop":
            raise
        raise Wrong(
            f"{case}, colourings takes too long, though it is right on small maps. Test the "
            "borders after each choice, and not only when every region has a colour.",
            "too slow",
        ) from None
    if a_number(got, f"{case}, colourings returns") != 3 * 2:
        raise Wrong(f"{case}, colourings returns {quote(got)}, not 6.")
    return "It goes back after a solution, just as it does after a conflict."


Party = tuple[list[str], list[tuple[str, ...]], list[tuple[str, ...]]]


def _party(size: int, friends: str, enemies: str) -> Party:
    names = dict(zip("ABCDE", ["Ann", "Ben", "Cal", "Dee", "Eve"][:size]))
    pairs = [[(names[a], names[b]) for a, b in text.split()] for text in (friends, enemies)]
    return list(names.values()), list(pairs[0]), list(pairs[1])


def _random_party(rng: random.Random) -> Party:
    one, two, three = (a + b for a, b in rng.sample(list(combinations("ABCDE", 2)), 3))
    guests, friends, enemies = _party(5, one, f"{two} {three}")
    return rng.sample(guests, 5), friends, enemies


def _seatings(model: Any, party: Party) -> list[tuple[int, ...]]:
    """The guests' chairs, in each solution of a learner's model."""
    guests = list(party[0])
    match made := model(*party):
        case (dict(domains), list(rules)) if set(domains) == set(guests):
            chairs = set(range(len(guests)))
        case _:
            form = "Return a dictionary with a domain for each guest, and a list of constraints."
            raise Wrong(f"The result is {quote(made)}. {form}", "not a model")
    for guest, domain in domains.items():
        if not isinstance(domain, set | list | tuple | range) or not chairs.issuperset(domain):
            message = f"{guest}'s domain is {quote(domain)}. Give a set of chairs from {chairs}."
            raise Wrong(message, "not chairs")
    for rule in rules:
        match rule:
            case (a, test, b) if a in guests and b in guests and a != b and callable(test):
                continue
        message = "Each constraint is a tuple of a guest, a function and another guest."
        raise Wrong(message, "not a constraint")
    every = (dict(zip(guests, one)) for one in product(*(sorted(domains[g]) for g in guests)))
    return [tuple(at.values()) for at in every if all(test(at[a], at[b]) for a, test, b in rules)]


def _is_every_good_seating(party: Party, seatings: list[tuple[int, ...]]) -> bool:
    guests, friends, enemies = party

    def is_good(at: dict[str, int]) -> bool:
        beside = [(at[a] - at[b]) % len(at) in (1, len(at) - 1) for a, b in friends + enemies]
        return at[guests[0]] == 0 and beside == [True] * len(friends) + [False] * len(enemies)

    good = {one for one in permutations(range(len(guests))) if is_good(dict(zip(guests, one)))}
    for one in sorted(good ^ set(map(tuple, seatings))):
        fault = "forbids {}, which meets every rule" if one in good else "allows {}"
        raise Wrong(f"your model {fault.format(quote(dict(zip(guests, one))))}.")
    return True


exercise(
    "logic.seating",
    cases=[
        _party(3, "", ""),
        _party(4, "BC", ""),
        _party(4, "AB", ""),
        _party(4, "", "AB"),
        _party(5, "CA DE", "BD"),
        (["Jo", "Hal", "Ivy"], [], [("Hal", "Jo")]),
        (["Jo", "Hal", "Ivy", "Kit"], [], [("Hal", "Ivy")]),
    ],
    hidden=_random_party,
    call=_seatings,
    accept=_is_every_good_seating,
    wrong={
        "shares a chair": (
            "No clue says so, but every two guests need different chairs.",
            edit("combinations(guests, 2)", "[]"),
        ),
        "the host moves": (
            "The first guest must have chair 0. Put that in the domain.",
            edit("domains[guests[0]] = {0}", "pass"),
        ),
        "a straight table": (
            "The table is a circle, so the last chair is next to chair 0.",
            edit("in (1, len(guests) - 1)", "== 1"),
        ),
        "forgets the friends": (
            "Friends must sit next to each other.",
            edit("in friends", "in []"),
        ),
        "forgets the enemies": (
            "Enemies must not sit next to each other.",
            edit("in enemies", "in []"),
        ),
        "not chairs": edit("range(len(guests))", "range(1, len(guests) + 1)"),
        "not a constraint": edit("(a, not_beside, b)", "(a, b)"),
        "not a model": edit("return domains, constraints", "return domains"),
    },
    praise="Your solver can now seat any party, and not one line of it had to change.",
    hints=[
        "Begin as the zebra does: every guest may have every chair, except the first guest.",
        "There are three kinds of constraint. Two are in the lists. The third is like APART.",
        "Define the tests inside seating, where they can use len(guests). With 5 chairs, two are "
        "next to each other if their numbers differ by 1 or by 4.",
    ],
)


def _domains_and_borders(value: Any) -> tuple[dict[Any, set[Any]], list[tuple[Any, Any]]]:
    try:
        given, pairs = value
        domains = {variable: set(domain) for variable, domain in given.items()}
        borders = [(a, b) for a, b in pairs]
        unknown = [end for border in borders for end in border if end not in domains]
    except (AttributeError, TypeError, ValueError):
        raise Wrong("Give a dictionary of sets, and a list of pairs.", "not a puzzle") from None
    if unknown:
        raise Wrong(f"{quote(unknown[0])} is in a pair, and has no domain.", "not a puzzle")
    if len(domains) > 8 or not all(0 < len(domain) <= 3 for domain in domains.values()):
        raise Wrong("Use up to 8 variables, each with 1, 2 or 3 values.", "wrong size")
    if any(a == b for a, b in borders):
        raise Wrong("A pair must have two different variables.", "not a puzzle")
    return domains, borders


def _is_consistent_but_impossible(_case: None, got: Any) -> bool:
    domains, borders = _domains_and_borders(got)
    arcs = [*borders, *((b, a) for a, b in borders)]
    for a, b in arcs:
        if len(domains[b]) == 1 and domains[b] <= domains[a]:
            raise Wrong(
                f"The value {series(domains[b])} of {a} has no support in {b}, which has only that "
                "value. Arc consistency would remove it.",
                "not arc consistent",
            )
    for chosen in solutions(domains, arcs_of(domains, [(a, ne, b) for a, b in borders])):
        raise Wrong(f"It has a solution: {quote(chosen)}.", "has a solution")
    for three in combinations(domains, 3):
        if all(pair in arcs for pair in combinations(three, 2)):
            message = (
                f"{series(three)} are all neighbours of each other. Find a puzzle without that."
            )
            raise Wrong(message, "a triangle")
    return True


exercise(
    "logic.impossible",
    starter="impossible = ...  # a dictionary of domains, and a list of pairs",
    accept=_is_consistent_but_impossible,
    wrong={
        "has a solution": edit(', ("E", "A")', ""),
        "not arc consistent": edit('"A": {1, 2}', '"A": {1}'),
        "a triangle": edit('("E", "A")', '("C", "A")'),
    },
    right=[
        """
            impossible = (
                {"A": {1, 2}, "B": {1, 3}, "C": {3, 4}, "D": {1, 4}}
                | {"E": {2, 3}, "F": {3, 4}, "G": {2, 4}},
                ["AB", "BC", "CD", "DA", "AE", "EF", "FG", "GA"],
            )
        """
    ],
    praise="Every arc is consistent, and only a search shows that there is no solution.",
    hints=[
        "If every domain has two values, every value has support. So give them all {1, 2}.",
        "Along a chain of neighbours, the values must go 1, 2, 1, 2. What if its ends are joined?",
    ],
)


def _is_a_good_puzzle(_case: None, text: str) -> bool:
    puzzle = _puzzle(text)
    if len(puzzle.names) < 3 or puzzle.size < 4:
        raise Wrong("Have three selections or more, with four values or more in each.", "too small")
    answer = tantalize.solve(text.upper().replace("ONE SOLUTION", ""), LIMIT)
    if not answer or len(answer.solutions) > 1:
        mistake = "still loose" if answer.solutions else "clashes"
        raise Wrong(answer.reason, mistake, answer.picture())
    if puzzle.scale is None or all(clue.is_required for clue in puzzle.clues):
        raise Wrong("Use at least one order clue, and one illegal statement.", "too plain")
    for clue in puzzle.clues:
        others = [other for other in puzzle.clues if other is not clue]
        without = fast.tally(puzzle, others, 0, LIMIT // len(puzzle.clues), most=2)
        if without.count == 1 and without.is_complete:
            message = f"The solution is still unique without line {clue.line}: {clue.text}"
            raise Wrong(message, "a spare clue", answer.picture())
    return True


exercise(
    "logic.set-your-own",
    starter=_starter("my_puzzle", "MY PUZZLE", {"FIRST": "A B C D", "PLACE": "1 2 3 4"}),
    call=as_text,
    accept=_is_a_good_puzzle,
    play=_run_of,
    wrong={
        "still loose": edit("SUBJECT = SOUP; COVER = PINK.", ""),
        "clashes": edit("BIRDS; BEFORE", "BIRDS; JUST AFTER"),
        "a spare clue": edit("= PINK.", "= PINK. PLACE = 1; SUBJECT = BIRDS."),
        "a heading is missing": edit(" & COVERS", ""),
        "too plain": edit(
            "END.\nSUBJECT = BIRDS; COVER = GREY.", "SUBJECT = MAPS; COVER = GREY. END."
        ),
    },
    harmless=["PLACE: 1 & 2 & 3 & 4 -> PLACE: 1 & 2 & 3 & 5"],
    praise="It has one solution, and each clue is needed.",
    hints=[
        "Write down the solution first. Then add true clues until the solver finds no other.",
        "Then remove each clue in turn. If there is still one solution, leave it out.",
    ],
)
