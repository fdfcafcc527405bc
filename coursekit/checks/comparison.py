"""When two results count as the same. docs/authoring.md states these rules."""

import math
from collections import Counter
from hashlib import sha256
from numbers import Real
from typing import Any

TOLERANCE = 1e-9  # relative
_NEARLY_ZERO = 1e-12  # where the right result is 0, and so nothing can be relative to it
COLLECTIONS = list, tuple, set, frozenset


def same(got: Any, right: Any, any_order: bool = False) -> bool:
    """Compare two plain values. Anything that is not data equals nothing, not even itself.

    >>> same((0.1 + 0.2, 2.0), [0.3, 2]), same(0, 6.7e-11)
    (True, False)
    >>> same([2, 10], {10, 2}), same({2, 10}, [2, 10])
    (True, False)
    """
    if isinstance(right, Real):
        return isinstance(got, Real) and _is_close(got, right)
    if isinstance(right, dict):
        return isinstance(got, dict) and _pair_off(list(got.items()), list(right.items()))
    if isinstance(right, set | frozenset) or (any_order and isinstance(right, list | tuple)):
        return isinstance(got, COLLECTIONS) and _pair_off(list(got), list(right))
    if isinstance(right, list | tuple):
        is_alike = isinstance(got, list | tuple) and len(got) == len(right)
        return is_alike and all(map(same, got, right))
    if is_a_table(right):
        return is_a_table(got) and same(cells_of(got), cells_of(right))
    if isinstance(right, str | bytes):
        return isinstance(got, str | bytes) and got == right
    return got is None and right is None


def _is_close(got: Any, right: Any) -> bool:
    if got == right or (got != got and right != right):
        return True
    if isinstance(got, int) and isinstance(right, int):
        return False
    try:
        if isinstance(right, int) and round(got) != right:
            return False
        return math.isclose(got, right, rel_tol=TOLERANCE, abs_tol=0 if right else _NEARLY_ZERO)
    except (OverflowError, ValueError):  # too large for a float, or not finite
        return False


def _pair_off(got: list[Any], right: list[Any]) -> bool:
    return len(got) == len(right) and not first_without_a_partner(got, right)


def first_without_a_partner(items: list[Any], others: list[Any]) -> list[Any]:
    """Pair off equal items. Returns a list of the first that is left over, or an empty list."""
    if any(map(not_data, items)):
        return [next(item for item in items if not_data(item))]
    alike = Counter(map(_written, items)) & Counter(map(_written, others))  # most pair off so
    rest = _without(others, alike.copy())
    for item in _without(items, alike):
        partner = next((n for n, other in enumerate(rest) if same(item, other)), None)
        if partner is None:
            return [item]
        del rest[partner]
    return []


def _without(items: list[Any], texts: Counter[str]) -> list[Any]:
    left = []
    for item in items:
        texts[text := _written(item)] -= 1
        if texts[text] < 0:
            left.append(item)
    return left


def not_data(value: Any) -> str:
    """The type of the first part that cannot be compared, or nothing if all can."""
    if isinstance(value, dict):
        value = list(value.items())
    elif is_a_table(value):
        value = cells_of(value)
    if isinstance(value, COLLECTIONS):
        return next(filter(None, map(not_data, value)), "")
    if value is None or isinstance(value, str | bytes | int | float):
        return ""
    return "class" if isinstance(value, type) else type(value).__name__


def is_a_table(value: object) -> bool:
    return type(value).__name__ == "DataFrame" and type(value).__module__.startswith("pandas")


def cells_of(table: Any) -> list[list[Any]]:
    """A table's headings and then its rows. Row labels are left out."""
    return [list(table.columns), *table.astype(object).to_numpy().tolist()]


def _written(value: Any, scale: float = 1, digits: int = 17, any_order: bool = False) -> str:
    """Write a value as text, alike for a list and a tuple, 2 and 2.0, and any order of a set."""
    if is_a_table(value):
        return "table" + _written(cells_of(value), scale, digits)
    if isinstance(value, dict):
        return "dict" + _written(list(value.items()), scale, digits, any_order=True)
    if isinstance(value, COLLECTIONS):
        items = [_written(item, scale, digits) for item in value]
        if any_order or isinstance(value, set | frozenset):
            return "{" + ", ".join(sorted(items)) + "}"
        return "[" + ", ".join(items) + "]"
    if isinstance(value, float) and math.isfinite(value) and _is_close(value, round(value)):
        value = round(value)
    if isinstance(value, float):
        return f"{value * scale:.{digits}g}"
    return hex(value) if isinstance(value, int) else repr(value)


def hashes_of(name: str, right: Any, any_order: bool) -> list[str]:
    """Hash an exercise's value, so that `has_hash` can test an answer without showing the value.

    A float is rounded to nine digits, and may be at the edge of two roundings.
    """
    scales = 1 - TOLERANCE / 2, 1, 1 + TOLERANCE / 2
    return sorted({_hash(name, _written(right, scale, 9, any_order)) for scale in scales})


def has_hash(name: str, got: Any, hashes: list[str]) -> bool:
    if isinstance(got, Real) and not isinstance(got, int | float):
        got = float(got)
    if not_data(got):
        return False
    return any(_hash(name, _written(got, 1, 9, any_order)) in hashes for any_order in (False, True))


def _hash(name: str, text: str) -> str:
    return sha256(f"{name} {text}".encode(errors="replace")).hexdigest()[:16]
