"""The variables of a learner's running code, copied so that they can be shown afterwards.

A copy has a bounded size, whatever the size of the value.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count, islice
from queue import Queue
from types import FrameType, ModuleType
from typing import Any

from coursekit.words import quote

_WHOLE, _FIRST, _LAST = 16, 7, 5  # of a container longer than _WHOLE, only its ends are kept
_MOST_SORTED = 200  # a set has no ends, and its first items by name are slow to find
_MOST_ITEMS, _DEEPEST = 600, 6  # in one variable
_BRACKETS = {"list": ("[", "]"), "tuple": ("(", ")"), "dict": ("{", "}"), "set": ("{", "}")}


@dataclass(frozen=True)
class Words:
    """Stands for a value that is not kept."""

    text: str


GAP = Words("…")


@dataclass(frozen=True)
class Pair:
    key: Any
    value: Any


@dataclass(frozen=True)
class Bag:
    """A container as it was. GAP stands for any items that are left out."""

    kind: str
    size: int
    items: tuple[Any, ...]
    is_object: bool = False  # whose items are its fields

    @property
    def brackets(self) -> tuple[str, str]:
        return _BRACKETS.get(self.kind, (f"{self.kind}(", ")"))


@dataclass(frozen=True)
class Rows:
    """The top of a table of pandas."""

    size: int
    header: list[str]
    rows: list[list[str]]


def variables(frame: FrameType) -> dict[str, Any]:
    """A function's own variables, and any global container that it names."""
    named = {name: frame.f_globals.get(name) for name in frame.f_code.co_names}
    values = dict(frame.f_locals)
    values |= {
        f"{name} (global)": value
        for name, value in named.items()
        if isinstance(value, list | deque | dict | set) and name not in values
    }
    return {
        name: kept(value)
        for name, value in values.items()
        if not name.startswith(".") and not callable(value) and not isinstance(value, ModuleType)
    }


def is_container(value: object) -> bool:
    """Whether it is a container, or an object that holds one, as a priority queue holds a list."""
    if isinstance(value, Bag) and value.is_object:
        return any(isinstance(one, Pair) and isinstance(one.value, Bag) for one in value.items)
    return isinstance(value, Bag)


def kept(value: object) -> Any:
    return _kept(value, _DEEPEST, count())


def _kept(value: Any, depth: int, used: Iterator[int]) -> Any:
    if value is None or isinstance(value, str | int | float):
        return value
    if not depth or next(used) > _MOST_ITEMS:
        return GAP
    kind, module = type(value).__name__, str(type(value).__module__).partition(".")[0]

    def bag(size: int, items: list[Any]) -> Bag:
        return Bag(kind, size, tuple(_kept(item, depth - 1, used) for item in items))

    if isinstance(value, Pair):
        return Pair(_kept(value.key, depth, used), _kept(value.value, depth, used))
    if isinstance(value, Queue):
        value = value.queue
    if module == "pandas" and hasattr(value, "columns"):
        top = value.iloc[:5, :12].to_numpy(object).tolist()
        header = list(map(str, value.columns[:12]))
        return Rows(len(value), header, [list(map(str, row)) for row in top])
    if module in ("numpy", "pandas") and hasattr(value, "tolist"):
        if not value.ndim:
            return value.tolist()
        items = list(islice(value, _WHOLE))
        if module == "pandas" and hasattr(value, "items"):  # a row, or a column
            items = [Pair(*pair) for pair in islice(value.items(), _WHOLE)]
        return bag(len(value), items if len(value) <= _WHOLE else [*items[:_FIRST], GAP])
    if isinstance(value, dict):
        pairs = [pair if pair is GAP else Pair(*pair) for pair in _ends(value.items())]
        return bag(len(value), pairs)
    if isinstance(value, set | frozenset):
        if len(value) > _MOST_SORTED:
            return bag(len(value), [GAP])
        return bag(len(value), _ends(sorted(value, key=_order)))
    if isinstance(value, list | tuple | deque):
        copy = bag(len(value), _ends(value))
        if isinstance(value, tuple) and not any(isinstance(i, Bag | Words) for i in copy.items):
            return value  # it cannot change
        return copy
    if hasattr(type(value), "_as_variables"):  # one of ours, which knows what is worth showing
        return _kept(value._as_variables(), depth, used)
    hashing: object = type(value).__hash__
    if isinstance(value, Words) or hashing not in (None, object.__hash__):
        return value  # what can be a state does not change
    if module == "coursekit":
        return Words(f"<{kind}>" if " at 0x" in quote(value) else quote(value))
    if isinstance(fields := getattr(value, "__dict__", None), dict):
        # A node's parent has a parent too, so a field of the same class is not followed.
        own = list(islice(fields.items(), _WHOLE))
        if depth < _DEEPEST:  # one of many, so it has to be brief
            items = [GAP if type(one) is type(value) else one for _, one in own]
        else:
            items = [Pair(Words(n), _in_brief(v) if type(v) is type(value) else v) for n, v in own]
        return replace(bag(len(fields), items), is_object=True)
    return Words(f"<{kind}>")


def _in_brief(value: object) -> Words:
    first = next(iter(vars(value).values()), "")
    name = quote(first) if isinstance(first, str | int | tuple) else ""
    return Words(f"{type(value).__name__}({name}…)")


def _order(item: Any) -> tuple[int, Any]:
    if isinstance(item, int | float):
        return 0, item
    return 1, item if isinstance(item, str) else quote(item)


def _ends(items: Any) -> list[Any]:
    if len(items) <= _WHOLE:
        return list(items)
    return [*islice(items, _FIRST), GAP, *reversed(list(islice(reversed(items), _LAST)))]


def plain(value: Any) -> Any:
    """The list, tuple, set or dictionary that a whole Bag stands for. Otherwise, TypeError."""
    if isinstance(value, Words | Rows) or (isinstance(value, Bag) and value.is_object):
        raise TypeError
    if isinstance(value, Pair):
        return plain(value.key), plain(value.value)
    if not isinstance(value, Bag):
        return value
    make: Any = {"tuple": tuple, "dict": dict, "set": set, "frozenset": frozenset}
    return make.get(value.kind, list)(map(plain, value.items))


def written(value: Any) -> str:
    """
    >>> written(kept({"a": deque(range(20)), "b": {2, 1}}))
    "{'a': deque(0, 1, 2, 3, 4, 5, 6, …, 15, 16, 17, 18, 19), 'b': {1, 2}}"
    """
    if isinstance(value, Words):
        return value.text
    if isinstance(value, Rows):
        return f"a table of {value.size:,} by {len(value.header)}"
    if isinstance(value, Pair):
        return f"{written(value.key)}: {written(value.value)}"
    if not isinstance(value, Bag):
        return quote(value)
    if value.kind == "set" and not value.size:
        return "set()"
    left, right = value.brackets
    return left + ", ".join(written(item) for item in value.items) + right
