"""The facts of one puzzle: its cargo, its rules, its boat, and which cells they allow."""

import math
from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate
from numbers import Integral
from operator import mul
from string import ascii_letters

import numpy as np
from numpy.typing import NDArray

from coursekit.crossing.notation import Group, Written, read_cargo, read_rules
from coursekit.crossing.pictures import BOTH, FORBIDDEN, FREE, OVERLOADED
from coursekit.errors import CourseError
from coursekit.words import count, quote, series

# What lies on a bank, as one number: a digit for each kind, saying how many. With no two items
# alike, that is binary. 0 is an empty bank, and what is not on `bank` is `everything - bank`.
Bank = int
Banks = NDArray[np.int32]
Load = tuple[str, ...]

MOST_BANKS = 2**24


class River:
    def __init__(
        self, cargo: Written, forbid: str | Iterable[Written] = (), seats: int = 1
    ) -> None:
        self.cargo = read_cargo(cargo)
        bases = [amount + 1 for amount in self.cargo.values()]
        self.size = math.prod(bases)  # how many different things a bank can hold
        if self.size > MOST_BANKS:
            raise CourseError(
                f"This cargo can lie on a bank in more than {MOST_BANKS:,} ways, which is the "
                "limit: that of 24 different items. Carry fewer, or make some alike, as in '5w'."
            )
        self.rules = read_rules(forbid, self.cargo)
        if not isinstance(seats, Integral) or isinstance(seats, bool) or seats < 0:
            raise CourseError(
                f"seats is {quote(seats)}. Give the number of seats beside the farmer's: "
                "a whole number, 0 or more."
            )
        self.seats: int = int(seats)
        self.everything: Bank = self.size - 1
        # One of each kind, as a bank.
        self.units: dict[str, Bank] = dict(zip(self.cargo, accumulate([1, *bases], mul)))

    def bank(self, group: Group) -> Bank:
        return sum(self.units[kind] * amount for kind, amount in group.items())

    def group(self, bank: Bank) -> Group:
        amounts = {kind: int(bank) // self.units[kind] % (n + 1) for kind, n in self.cargo.items()}
        return {kind: amount for kind, amount in amounts.items() if amount}

    def load(self, bank: Bank) -> Load:
        return tuple(kind for kind, amount in self.group(bank).items() for _ in range(amount))

    @cached_property
    def safe(self) -> NDArray[np.bool_]:
        """For each bank, whether it may be left unattended. Everything else asks this array."""
        kinds = list(self.cargo)[::-1]
        safe = np.ones([self.cargo[kind] + 1 for kind in kinds], dtype=bool)
        for rule in self.rules:
            safe[tuple(slice(rule.get(kind, 0), None) for kind in kinds)] = False
        return safe.ravel()

    def cells(self, lefts: Iterable[Bank], rights: Iterable[Bank]) -> NDArray[np.uint8]:
        """Part of the table: for each left and right bank, FREE or the first reason against."""
        left, right = np.asarray(lefts, np.int32)[:, None], np.asarray(rights, np.int32)[None, :]
        cells = np.where(self.safe[left] & self.safe[right], np.uint8(FREE), np.uint8(FORBIDDEN))
        doubled, aboard = np.zeros(cells.shape, bool), np.zeros(cells.shape, np.int16)
        for kind, amount in self.cargo.items():
            ashore = [
                (b // self.units[kind] % (amount + 1)).astype(np.int16) for b in (left, right)
            ]
            afloat = amount - ashore[0] - ashore[1]
            doubled |= afloat < 0
            aboard += afloat
        cells[aboard > self.room] = OVERLOADED
        cells[doubled] = BOTH
        return cells

    @property
    def room(self) -> int:
        """The seats that could ever be filled."""
        return min(self.seats, sum(self.cargo.values()))

    def broken_rule(self, bank: Bank) -> Group:
        """Why an unsafe bank is unsafe."""
        held = self.group(bank)
        return next(r for r in self.rules if all(held.get(kind, 0) >= n for kind, n in r.items()))

    @cached_property
    def letters(self) -> dict[str, str]:
        """A letter for each kind, to head the table's rows and columns."""
        letters = {kind: kind for kind in self.cargo if len(kind) == 1}
        for kind in self.cargo:
            choices = kind[0] + kind[0].swapcase() + kind + ascii_letters
            free = next(c for c in choices if c.isalpha() and c not in letters.values())
            letters.setdefault(kind, free)
        return letters

    def label(self, bank: Bank) -> str:
        """A bank in letters, such as "2wg"."""
        terms = (
            f"{n if n > 1 else ''}{self.letters[kind]}" for kind, n in self.group(bank).items()
        )
        return "".join(terms) or "–"

    def __str__(self) -> str:
        rules = "; ".join(map(in_words, self.rules[:12])) + "; …" * (len(self.rules) > 12)
        never = f" Never leave alone: {rules}." if rules else ""
        seats = count(self.seats, "seat")
        return f"Carry {in_words(self.cargo)} across, with {seats} beside the farmer.{never}"


def trip_in_words(number: int, load: Group) -> str:
    return f"{'over' if number % 2 else 'back'} {f'with {in_words(load)}' if load else 'alone'}"


def in_words(group: Group) -> str:
    """
    >>> in_words({"wolf": 1, "cabbage": 5}), in_words({"w": 2, "g": 1})
    ('the wolf and 5 × cabbage', '2w and g')
    """

    def some(kind: str, amount: int) -> str:
        if len(kind) == 1:
            return f"{amount}{kind}" if amount > 1 else kind
        return f"{amount} × {kind}" if amount > 1 else f"the {kind}" if kind.islower() else kind

    return series([some(kind, amount) for kind, amount in group.items()], 24)
