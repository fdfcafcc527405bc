"""A river crossing in words: its letters, its trips, and why a trip is not allowed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from string import ascii_letters

from coursekit.core import crossing as core
from coursekit.core.crossing import Bank, Group, River, broken_rule
from coursekit.words import count, series

Trouble = tuple[tuple[str, str], ...]  # the places and kinds at fault

REASONS = {
    core.FREE: "free",
    core.BOTH: "both banks",
    core.OVERLOADED: "overloaded",
    core.FORBIDDEN: "forbidden",
}


class LetteredRiver(River):
    """A river with a letter for each kind of item, and a description in words."""

    @property
    def reasons(self) -> dict[int, str]:
        """What a cell of this puzzle's table can be."""
        return REASONS | {core.NO_ROWER: "no rower"} if self.rowers else REASONS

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
        seats = count(self.seats, "seat")
        text = f"Carry {in_words(self.cargo)} across, with {seats} beside the farmer."
        if self.rowers:
            who = "anyone" if len(self.rowers) == len(self.cargo) else f"only {series(self.rowers)}"
            text = f"Take {in_words(self.cargo)} across, in a boat with {seats}. Rowers: {who}."
        if self.forbidden is not None:
            where = "on a bank or in the boat" if self.rowers else "on a bank without the farmer"
            groups = count(len(self.forbidden), "group")
            return f"{text} The rule forbids {groups}, {where}."
        rules = [in_words(rule) for rule in self.rules[:12]]
        if len(self.rules) > 12:
            rules.append("…")
        if rules:
            text += f" Never {'together' if self.rowers else 'leave alone'}: {'; '.join(rules)}."
        return text


def boat_loads(river: River, at_hand: list[tuple[str, int]], seats: int) -> Iterator[Bank]:
    """Every load that fits in the seats, from so many of each kind. The first is the empty one."""
    yield 0
    if seats == 0:
        return
    for index, (kind, amount) in enumerate(at_hand):
        for taken in range(1, min(amount, seats) + 1):
            for rest in boat_loads(river, at_hand[index + 1 :], seats - taken):
                yield taken * river.units[kind] + rest


# Checking a plan.


@dataclass(frozen=True)
class Trip:
    """The banks while the boat is in midstream. Trips count from 1, and odd ones go over."""

    number: int
    left: Bank
    right: Bank
    mistake: str = ""  # "not there", "overloaded", "no rower" or "forbidden"
    why: str = ""
    trouble: Trouble = ()


def side_after(trips: Sequence[Trip]) -> str:
    """The bank at which the boat lands."""
    return "right" if len(trips) % 2 else "left"


def banks_after(river: River, trips: Sequence[Trip]) -> dict[str, Bank]:
    """What is on the "left" and on the "right", once the boat has landed and been unloaded."""
    if side_after(trips) == "right":
        return {"left": trips[-1].left, "right": river.everything - trips[-1].left}
    right = trips[-1].right if trips else 0
    return {"left": river.everything - right, "right": right}


def next_trip(river: River, earlier: Sequence[Trip], load: Group) -> Trip:
    """The trip that carries this load after those, with its mistake if it is not allowed."""
    number, side, banks = len(earlier) + 1, side_after(earlier), banks_after(river, earlier)
    at_hand = river.group(banks[side])
    missing = {kind: n for kind, n in load.items() if at_hand.get(kind, 0) < n}
    if not missing:
        banks[side] -= river.bank(load)
    left, right = banks["left"], banks["right"]
    if missing:
        who = "boat" if river.rowers else "farmer"
        why = f"The {who} cannot take {in_words(missing)}: the {side} bank has {in_words(at_hand)}."
        return Trip(number, left, right, "not there", why)
    cell = core.strike(river, left, right)
    if cell == core.OVERLOADED:
        seats = count(river.seats, "seat") + ("" if river.rowers else " for cargo")
        why = f"The boat has {seats}, not {sum(load.values())}."
        return Trip(number, left, right, "overloaded", why, tuple(("boat", kind) for kind in load))
    if not river.can_row(river.bank(load)):
        why = f"The boat has no rower. It needs one of {series(river.rowers, 24)}."
        return Trip(number, left, right, "no rower", why, tuple(("boat", kind) for kind in load))
    if cell == core.FORBIDDEN and (river.rowers or river.forbidden):
        return Trip(number, left, right, "forbidden", *_first_trouble(river, side, banks))
    if cell == core.FORBIDDEN:
        rule = broken_rule(river, banks[side])
        harm = f"there is trouble with {in_words(rule)}"
        if len(rule) == 2:
            harm = " eats ".join(in_words({kind: n}) for kind, n in rule.items())
        why = f"On the {side} bank, with the farmer gone, {harm}."
        return Trip(number, left, right, "forbidden", why, tuple((side, kind) for kind in rule))
    return Trip(number, left, right)


def _first_trouble(river: River, side: str, banks: dict[str, Bank]) -> tuple[str, Trouble]:
    """The first forbidden group of a trip from this side: in words, and as places and kinds."""
    other = "right" if side == "left" else "left"
    behind, ahead, load = banks[side], banks[other], river.aboard(*banks.values())
    moments = [(f"The {side} bank is left with", {side: behind})]
    if river.rowers:
        moments = [
            (f"Before the boat leaves, the {side} bank holds", {side: behind, "boat": load}),
            *moments,
            ("The boat holds", {"boat": load}),
            (f"When the boat lands, the {other} bank holds", {other: ahead, "boat": load}),
        ]
    words, places = next(m for m in moments if broken_rule(river, sum(m[1].values())))
    why = f"{words} {in_words(river.group(sum(places.values())))}, which is forbidden."
    return why, tuple((place, kind) for place, bank in places.items() for kind in river.group(bank))


def trip_in_words(number: int, load: Group) -> str:
    way = "over" if number % 2 else "back"
    return f"{way} with {in_words(load)}" if load else f"{way} alone"


def in_words(group: Group) -> str:
    """
    >>> in_words({"wolf": 1, "cabbage": 5}), in_words({"w": 2, "g": 1})
    ('the wolf and 5 × cabbage', '2w and g')
    """

    def some(kind: str, amount: int) -> str:
        if len(kind) == 1:
            return f"{amount}{kind}" if amount > 1 else kind
        if amount > 1:
            return f"{amount} × {kind}"
        return f"the {kind}" if kind.islower() else kind

    return series([some(kind, amount) for kind, amount in group.items()], 24)
