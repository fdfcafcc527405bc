"""Read cargo, rules and boat loads, as lists of names or in letters such as "2w g 5c"."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from itertools import islice
from numbers import Integral

import numpy as np

from coursekit.core.crossing import Bank, Group, River, table_size
from coursekit.errors import CourseError
from coursekit.words import cut, quote, series

Written = str | Iterable[str]
Rule = Callable[[Counter[str]], object]  # says whether a group is forbidden

MOST_ITEMS = 1_000
MOST_RULES = 1_000
MOST_BANKS = 2**24
MOST_ROWS = 4096  # the same, for whatever needs the whole table
MOST_TRIPS = 100_000
_LONGEST_LIST = 20_000  # so that an endless iterator is not read for ever
_TERM = re.compile(r"([0-9]{0,9})([^\W\d_])")


def read_cargo(cargo: Written) -> Group:
    """
    >>> read_cargo("2w g") == read_cargo("wwg") == read_cargo(["w", "w", "g"]) == {"w": 2, "g": 1}
    True
    """
    if isinstance(cargo, str):
        words = _words(cargo)
        if len(words) > 1 and any(len(word) > 1 and word.isalpha() for word in words):
            raise CourseError(
                f"The cargo {quote(cargo)} seems to hold whole words, but in a string each letter "
                "is one item. Use letters, as in '2w g c', or a list, as in ['wolf', 'goat']."
            )
    group = _group(cargo, "The cargo")
    if not group:
        raise CourseError("There is no cargo. Name something to carry, as in 'w g c'.")
    if sum(group.values()) > MOST_ITEMS:
        raise CourseError(
            f"The cargo has over {MOST_ITEMS:,} items, which is the limit. Carry fewer."
        )
    require_size(group, MOST_BANKS, "a puzzle")
    return group


def require_size(cargo: Group, most: int, purpose: str, advice: str = "") -> None:
    """Refuse a cargo whose table has more than so many rows."""
    if (rows := table_size(cargo)) > most:
        raise CourseError(
            f"That is too much cargo for {purpose}. Its table has {cut(f'{rows:,}', 30)} rows, and "
            f"the limit is {most:,}, enough for {most.bit_length() - 1} different items. "
            + (advice or "Carry fewer, or make some alike, as in '5w'.")
        )


def read_rules(forbid: str | Iterable[Written], cargo: Collection[str]) -> list[Group]:
    """
    >>> read_rules("wg, g5c", "wgc")
    [{'w': 1, 'g': 1}, {'g': 1, 'c': 5}]
    """
    items = [forbid] if isinstance(forbid, str) else _items(forbid, "forbid")
    if any(map(callable, items)):
        raise CourseError(
            "forbid has a function in a list. Give one function, without a list, and join its "
            "tests with `or`."
        )
    written: list[Written] = []
    for item in items[: MOST_RULES + 1]:
        written += _split_rules(item) if isinstance(item, str) else [item]
    if len(written) > MOST_RULES:
        raise CourseError(f"There are over {MOST_RULES:,} rules, which is the limit. Use fewer.")
    names = [rule for rule in written if isinstance(rule, str)]
    parted = len(written) > 1 and all(rule in names and rule in cargo for rule in written)
    if parted or names and any(len(kind) > 1 for kind in cargo):
        raise CourseError(
            f"forbid is {quote(forbid)}. Keep each rule's members together: in letters, as in "
            "'wg, gc', or in a list with a tuple of names for each rule, "
            f"as in [{tuple(cargo)[:2]!r}]."
        )
    rules = [
        _in_cargo(_group(rule, "The rule"), cargo, f"The rule {quote(rule)}") for rule in written
    ]
    if {} in rules:
        raise CourseError(
            "One rule names nothing. Remove it, or name who may not be left together."
        )
    return rules


def read_function(rule: Rule, cargo: Group) -> frozenset[Bank]:
    """The groups that the function forbids. It is asked once about each, but for the empty one."""
    require_size(cargo, MOST_ROWS, "a rule function")
    river, forbidden = River(cargo, [], 0), set()
    for bank in range(1, river.size):
        group = river.group(bank)
        try:
            answer = rule(Counter(group))
        except Exception as error:
            raise CourseError(
                f"The rule fails on the group {quote(group)}, with {type(error).__name__}: "
                f"{error}. It must take one Counter, and return True or False."
            ) from error
        if not isinstance(answer, Integral | np.bool_):
            raise CourseError(
                f"The rule returns {quote(answer)} for the group {quote(group)}. It must return "
                "True if the group is forbidden, and False if it is not."
            )
        if answer:
            forbidden.add(bank)
    return frozenset(forbidden)


def read_rowers(rowers: Written | None, cargo: Group) -> tuple[str, ...]:
    """The kinds that can row. There are none if a farmer rows."""
    if rowers is None:
        return ()
    require_size(cargo, MOST_ROWS, "a puzzle with rowers")
    group = _read_load(rowers, cargo, "rowers")
    if not group:
        raise CourseError("rowers names nobody. Name who can row, or leave it out for a farmer.")
    counted = [kind for n, kind in _TERM.findall(rowers) if n] if isinstance(rowers, str) else []
    for kind, amount in group.items():
        if amount != cargo[kind] and (amount > 1 or kind in counted):
            raise CourseError(
                f"rowers counts {amount} of {quote(kind)}, but all of one kind are alike. Name "
                "the kind with no count, or make those who can row a kind of their own."
            )
    return tuple(kind for kind in cargo if kind in group)


def read_seats(seats: object) -> int:
    if not isinstance(seats, Integral) or isinstance(seats, bool) or int(seats) < 0:
        raise CourseError(
            f"seats is {quote(seats)}. Give the number of seats, not counting a farmer's: "
            "a whole number, 0 or more."
        )
    return int(seats)


def read_plan(plan: Iterable[Written], cargo: Collection[str]) -> Iterator[Group]:
    """Each load is read only when it is needed, so that a plan's first fault is the one found."""
    if isinstance(plan, str) or not isinstance(plan, Iterable):
        raise CourseError(
            f"The plan is {quote(plan)}. Give a list of loads, with () or '' for an empty boat."
        )
    for number, load in enumerate(plan, 1):
        if number > MOST_TRIPS:
            raise CourseError(f"The plan has over {MOST_TRIPS:,} trips, which is the limit.")
        yield _read_load(load, cargo, f"Trip {number}")


def _read_load(load: Written, cargo: Collection[str], where: str) -> Group:
    """One name may stand alone, without a list round it."""
    if isinstance(load, str) and load and (load in cargo or any(len(kind) > 1 for kind in cargo)):
        load = [load]
    elif isinstance(load, str):
        where = f"{where} is {quote(load)}, and in a string each letter is one item. It"
    return _in_cargo(_group(load, where), cargo, where)


def _split_rules(text: str) -> list[Written]:
    """Commas separate the rules. So do spaces, in "wg gc", but not in "g 5c"."""
    rules: list[Written] = []
    for piece in re.split("[,;\n]", text):
        words = piece.split()
        groups = [word for word in words if len(_TERM.findall(word)) > 1]
        if groups != words and (groups or len(set(words)) < len(words)):
            raise CourseError(
                f"It is not clear whether {quote(piece.strip())} is one rule or several. "
                "Write each rule without spaces, and put commas between them, as in 'wg, g5c'."
            )
        if groups:
            rules += groups
        elif words:
            rules.append(piece.strip())
    return rules


def _group(written: object, what: str) -> Group:
    if not isinstance(written, str):
        names = _items(written, what)
        for name in names:
            if not isinstance(name, str) or not name.strip() or name[0].isdigit():
                raise CourseError(
                    f"{what} holds {quote(name)}, which is not a name. A name is a string that "
                    "does not begin with a digit. For two of a kind, list the name twice."
                )
            if "," in name:
                raise CourseError(
                    f"{what} holds {quote(name)}. Put each name in its own quotation marks."
                )
        return dict(Counter(map(str, names)))
    group: Group = {}
    for word in _words(written):
        terms = [(int(amount or 1), letter) for amount, letter in _TERM.findall(word)]
        if _TERM.sub("", word) or not all(amount for amount, _ in terms):
            raise CourseError(
                f"{what} holds {quote(word)}, which cannot be read. Write one letter for each "
                "kind, with any count, from 1 up, just before it, as in '2w g 5c'."
            )
        for amount, letter in terms:
            group[letter] = group.get(letter, 0) + amount
    return group


def _words(text: str) -> list[str]:
    return re.sub("[,;]", " ", text).split()


def _items(written: object, what: str) -> list[Written]:
    if isinstance(written, Mapping | bytes) or not isinstance(written, Iterable):
        raise CourseError(f"{what} is {quote(written)}. Give a string of letters, or a list.")
    items = list(islice(written, _LONGEST_LIST))
    return sorted(items, key=repr) if isinstance(written, set | frozenset) else items


def _in_cargo(group: Group, cargo: Collection[str], where: str) -> Group:
    for name in group:
        if name not in cargo:
            case = " Capitals matter." if name.lower() in map(str.lower, cargo) else ""
            raise CourseError(
                f"{where} names {quote(name)}, which is not in the cargo. "
                f"The cargo has {series(cargo, 24)}.{case}"
            )
    return group
