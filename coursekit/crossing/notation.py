"""Read cargo, rules and boat loads, as lists of names or in letters such as "2w g 5c"."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from coursekit.errors import CourseError
from coursekit.words import quote, series

Group = dict[str, int]  # how many of each kind, in the order in which they were named
Written = str | Iterable[str]

MOST_ITEMS = 1_000
MOST_RULES = 1_000
_LONGEST = 20_000
_TERM = re.compile(r"([0-9]{0,9})([^\W\d_])")


def read_cargo(cargo: Written) -> Group:
    """
    >>> read_cargo("2w g") == read_cargo("wwg") == read_cargo(["w", "w", "g"]) == {"w": 2, "g": 1}
    True
    """
    if isinstance(cargo, str):
        words = _words(cargo, "The cargo")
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
    return group


def read_rules(forbid: str | Iterable[Written], cargo: Collection[str]) -> list[Group]:
    """
    >>> read_rules("wg, g5c", "wgc")
    [{'w': 1, 'g': 1}, {'g': 1, 'c': 5}]
    """
    written = [
        rule
        for item in (
            [forbid] if isinstance(forbid, str) else _items(forbid, "forbid")[: MOST_RULES + 1]
        )
        for rule in (_split_rules(item) if isinstance(item, str) else [item])
    ]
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
    rules = [_known(_group(rule, "The rule"), cargo, f"The rule {quote(rule)}") for rule in written]
    if {} in rules:
        raise CourseError(
            "One rule names nothing. Remove it, or name who may not be left together."
        )
    return rules


def read_load(load: Written, cargo: Collection[str], where: str) -> Group:
    """A boat load or a bank. One name may stand alone."""
    if isinstance(load, str) and load and (load in cargo or any(len(kind) > 1 for kind in cargo)):
        load = [load]
    elif isinstance(load, str):
        where = f"{where} is {quote(load)}, and in a string each letter is one item. It"
    return _known(_group(load, where), cargo, where)


def _split_rules(text: str) -> list[Written]:
    """Commas part the rules. So do spaces, in "wg gc", but not in "g 5c"."""
    rules: list[Written] = []
    for piece in re.split("[,;\n]", _short(text, "forbid")):
        words = piece.split()
        groups = [word for word in words if len(_TERM.findall(word)) > 1]
        if groups != words and (groups or len(set(words)) < len(words)):
            raise CourseError(
                f"It is not clear whether {quote(piece.strip())} is one rule or several. "
                "Write each rule without spaces, and put commas between them, as in 'wg, g5c'."
            )
        rules += groups or [piece.strip()] * bool(words)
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
    for word in _words(written, what):
        terms = [(int(amount or 1), letter) for amount, letter in _TERM.findall(word)]
        if _TERM.sub("", word) or not all(amount for amount, _ in terms):
            raise CourseError(
                f"{what} holds {quote(word)}, which cannot be read. Write one letter for each "
                "kind, with any count, from 1 up, just before it, as in '2w g 5c'."
            )
        for amount, letter in terms:
            group[letter] = group.get(letter, 0) + amount
    return group


def _words(text: str, what: str) -> list[str]:
    return re.sub("[,;]", " ", _short(text, what)).split()


def _short(text: str, what: str) -> str:
    if len(text) > _LONGEST:
        raise CourseError(f"{what} is over {_LONGEST:,} characters long, which is the limit.")
    return text


def _items(written: object, what: str) -> list[Written]:
    if isinstance(written, Mapping | bytes) or not isinstance(written, Iterable):
        raise CourseError(f"{what} is {quote(written)}. Give a string of letters, or a list.")
    items = [item for item, _ in zip(written, range(_LONGEST))]
    return sorted(items, key=repr) if isinstance(written, set | frozenset) else items


def _known(group: Group, cargo: Collection[str], where: str) -> Group:
    for name in group:
        if name not in cargo:
            case = " Capitals matter." * (name.lower() in map(str.lower, cargo))
            raise CourseError(
                f"{where} names {quote(name)}, which is not in the cargo. "
                f"The cargo has {series(cargo, 24)}.{case}"
            )
    return group
