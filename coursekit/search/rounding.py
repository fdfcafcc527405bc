"""Sums of floats differ in their last digits with their order. Twelve digits are trusted."""

import math


def exceeds(value: float, bound: float) -> bool:
    """Greater, by more than rounding could explain.

    >>> 0.1 + 0.2 > 0.3, exceeds(0.1 + 0.2, 0.3), exceeds(1e15 + 1, 1e15)
    (True, False, True)
    """
    if value <= bound:
        return False
    if _is_exact(value) and _is_exact(bound):
        return True
    return not math.isclose(value, bound, rel_tol=1e-12)


def rounded(value: float) -> float:
    """A priority that ties with any other that is equal but for rounding."""
    return value if _is_exact(value) else float(f"{value:.12g}")


def _is_exact(value: float) -> bool:
    return not isinstance(value, float) or value.is_integer()
