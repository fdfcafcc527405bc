"""A record of what someone's own solver does to its domains. Nothing here solves anything."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from coursekit.display import Draw, Film, Picture
from coursekit.display.film import Shown
from coursekit.display.picture import drawn
from coursekit.errors import CourseError
from coursekit.logic.boards import Board, Domains, domains_picture, in_a_square
from coursekit.words import count, label, quote, series

MOST_VARIABLES, MOST_VALUES, MOST_STEPS = 200, 30, 2_000


class Snapshot(NamedTuple):
    domains: dict[Any, frozenset[Any]]
    sentence: str
    tried: tuple[Any, ...] = ()  # the variable that was given a value, if any


class Record(Shown):
    """Keeps a copy of the domains at each step, for the player, and counts the tries.

    >>> record = Record({"x": {1, 2}, "y": {1, 2}})
    >>> record.tried({"x": {1}, "y": {1, 2}}, "x")
    >>> record.note({"x": {1}, "y": {2}}, "They must differ.")
    >>> record.film().frame(2)
    They must differ. y loses 1. Tries so far: 1.
    """

    def __init__(self, domains: Domains, board: Board | None = None) -> None:
        first = _copied(domains)
        self.values = list(dict.fromkeys(v for d in first.values() for v in sorted(d, key=repr)))
        with suppress(TypeError):  # values of several kinds have no order
            self.values = sorted(self.values)
        if not 0 < len(self.values) <= MOST_VALUES:
            raise CourseError(
                f"A record draws from 1 to {MOST_VALUES} different values, and these domains "
                f"have {len(self.values):,}."
            )
        if board is not None and not isinstance(board, Board):
            raise CourseError(f"{quote(board)} is not a board. Make one with Board(places).")
        self.board = board or in_a_square(first)
        self.board.check(first)
        self.steps = [Snapshot(first, "These are the domains at the start.")]
        self.tries, self.left_out = 0, 0
        self.solution: dict[Any, Any] | None = None

    def tried(self, domains: Domains, variable: Any) -> None:
        """The solver has chosen a value for this variable, whose domain now holds only that."""
        if self._has_room():
            copy = self._checked(domains)
            if variable not in list(copy) or len(copy[variable]) != 1:
                raise CourseError(
                    f"tried needs a variable whose domain is the one value that is tried, and "
                    f"{quote(variable)} is not one. Set its domain first."
                )
            choice = f"{label(variable)} = {label(*copy[variable])}"
            goes_back = any(copy[v] - self.steps[-1].domains[v] for v in copy)
            sentence = f"Go back, and try {choice}." if goes_back else f"Try {choice}."
            self.steps.append(Snapshot(copy, sentence, (variable,)))
        self.tries += 1

    def note(self, domains: Domains, sentence: str = "") -> None:
        """Any other step. The player adds which values have gone since the step before."""
        if self._has_room():
            self.steps.append(Snapshot(self._checked(domains), str(sentence)[:300]))

    def finish(self, domains: Domains | None) -> None:
        """The search has ended, with one value in each domain, or else with None."""
        if domains is None:
            return self.note(self.steps[0].domains, "There is no solution.")
        copy = self._checked(domains)
        if unsettled := [variable for variable in copy if len(copy[variable]) != 1]:
            raise CourseError(
                f"finish needs None, or one value in each domain. See {series(unsettled)}."
            )
        self.solution = {variable: value for variable, (value,) in copy.items()}
        self.note(copy, "Solved.")

    def _has_room(self) -> bool:
        if len(self.steps) > MOST_STEPS:
            self.left_out += 1
        return not self.left_out

    def _checked(self, domains: Domains) -> dict[Any, frozenset[Any]]:
        copy, before = _copied(domains), self.steps[-1].domains
        if odd := sorted(copy.keys() ^ before.keys(), key=repr):
            raise CourseError(
                f"Each step needs the variables that the record began with, and no others. "
                f"This one differs in {series(odd)}."
            )
        if new := frozenset().union(*copy.values()).difference(self.values):
            raise CourseError(
                f"No domain had {quote(min(new, key=repr))} when the record began. Begin it with "
                "the full domains."
            )
        # Steps share the domains that did not change.
        return {v: before[v] if before[v] == copy[v] else copy[v] for v in before}

    def film(self, draw: Draw | None = None) -> Film:
        return Film(range(len(self.steps)), lambda number: self._frame(number, draw))

    def _frame(self, number: int, draw: Draw | None) -> Picture:
        domains, sentence, tried = self.steps[number]
        before = self.steps[max(0, number - 1)].domains
        lost = {v: before[v] - domains[v] for v in domains if before[v] - domains[v] and not tried}
        said = [sentence]
        for variable in list(lost)[:4]:
            values = [value for value in self.values if value in lost[variable]]
            said.append(f"{label(variable)} loses {series(values)}.")
        if len(lost) > 4:
            said.append(f"In all, {len(lost)} domains shrink.")
        if empty := [variable for variable in domains if not domains[variable]]:
            said.append(f"No value is left for {series(empty)}.")
        if tries := sum(bool(step.tried) for step in self.steps[: number + 1]):
            said.append(f"Tries so far: {tries:,}.")
        if self.left_out and number == MOST_STEPS:
            said.append(f"The record is full, and leaves out {count(self.left_out, 'later step')}.")
        if draw:
            picture = drawn(dict(domains), draw)
        else:
            picture = domains_picture(self.board, self.values, domains, lost, tried)
        return picture.saying(" ".join(said).strip() or "Nothing changes.")

    def __repr__(self) -> str:
        domains = self.steps[-1].domains
        settled = sum(len(domain) == 1 for domain in domains.values())
        state = f"Variables with one value left: {settled} of {len(domains)}."
        if self.left_out:
            state = f"Only the first {MOST_STEPS:,} steps are kept."
        return f"{state} Tries: {self.tries:,}." if self.tries else state


def _copied(domains: Domains) -> dict[Any, frozenset[Any]]:
    if not isinstance(domains, Mapping) or not 0 < len(domains) <= MOST_VARIABLES:
        raise CourseError(
            f"Domains are a dictionary of 1 to {MOST_VARIABLES} variables, such as "
            f"{{'x': {{1, 2}}}}, not {quote(domains)}."
        )
    copy = {}
    for variable, domain in domains.items():
        if isinstance(domain, Collection) and not isinstance(domain, str):
            with suppress(TypeError):  # a value that no set can hold
                if len(domain) <= MOST_VALUES:
                    copy[variable] = frozenset(domain)
        if variable not in copy:
            raise CourseError(
                f"The domain of {quote(variable)} is {quote(domain)}. A domain is a set or a list "
                f"of up to {MOST_VALUES} numbers, strings or tuples."
            )
    return copy
