"""A game's three functions, checked and counted; and what the games that we ship add to them."""

import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from numbers import Real
from typing import Any, cast

from coursekit.core.games import Evaluate, Playout, Rules, State, no_guess, random_playout
from coursekit.display import Draw, Picture, as_text
from coursekit.display.svg import Point
from coursekit.errors import CourseError
from coursekit.search.rules import Halt, as_list, require_function
from coursekit.words import label, name_of, number, quote

Clicks = tuple[str, ...]  # the parts of a board that are clicked to make one move


@dataclass(frozen=True)
class FullRules(Rules):
    """Rules, with what only the game's author can know."""

    draw: Draw = as_text
    win: float = math.inf  # a utility of this size or more is a win; evaluations are kept below it
    evaluate: Evaluate = no_guess  # for an opponent that is given none
    playout: Playout = random_playout  # a quicker one must make the same moves from the same seed
    clicks: Callable[[State], Sequence[Clicks]] | None = None  # for each successor, in order
    # A board to click on, given the state, the one before it, and the clicks so far.
    board: Callable[[State, State, Clicks], Picture] | None = None
    has_ended: Callable[[State], bool] | None = None  # a quicker way than to list the moves
    # For each successor, where on the board its move is made, with the board's height as 1.
    spots: Callable[[State], Sequence[Point]] | None = None


class HasChance(CourseError):
    """A search that knows only two players has met a state where chance moves."""


def in_full(rules: Any) -> FullRules:
    if not isinstance(rules, Rules):
        raise CourseError(
            f"The rules are {quote(rules)}. After the state, give Rules(moves, to_move, utility)."
        )
    for name in ("moves", "to_move", "utility"):
        require_function(getattr(rules, name), name)
    return rules if isinstance(rules, FullRules) else FullRules(**vars(rules))


class Checked:
    """Stands in for some rules. It checks each result, and has a limit on the nodes."""

    def __init__(self, given: FullRules, limit: float, allows_chance: bool) -> None:
        self.given, self.limit, self._allows_chance = given, limit, allows_chance
        self.examined = self.endings = self.guesses = 0
        self._probabilities: object = None  # the latest state whose were found to be sound
        self._has_ended = given.has_ended or (lambda state: not self._listed(state))
        self.rules = cast(Rules, self)

    def is_over(self, state: State) -> bool:
        if self._has_ended(state):
            return True  # it is counted when its moves are asked for
        self.examined += 1
        return False

    def moves(self, state: State) -> Any:
        self.examined += 1
        self.stop_if_over_the_limit()
        return self._listed(state)

    def stop_if_over_the_limit(self) -> None:
        if self.examined > self.limit:
            raise Halt(f"It has examined {self.limit:,} nodes, and has not finished.")

    def _listed(self, state: State) -> Any:
        result = self.given.moves(state)
        if type(result) is list:
            return result
        if isinstance(result, Mapping) and result and self.given.to_move(state) == "chance":
            self._probabilities = state
            return _probabilities(state, result)
        return as_list(result, self.given.moves, state)

    def to_move(self, state: State) -> str:
        player = self.given.to_move(state)
        if player == "max" or player == "min":
            return player
        if player != "chance":
            raise CourseError(
                f"For {label(state)}, {name_of(self.given.to_move)} returned {quote(player)}. "
                "Who is to move is 'max', 'min' or 'chance'."
            )
        if not self._allows_chance:
            raise HasChance(f"Chance moves at {label(state)}. Use games.expectimax or games.mcts.")
        if self._probabilities is not state:
            _probabilities(state, self.given.moves(state))
        return player

    def utility(self, state: State) -> Any:
        self.endings += 1
        return _a_number(self.given.utility(state), self.given.utility, state)

    def guessing(self, evaluate: Evaluate | None) -> Evaluate:
        """Wrap `evaluate`. A huge guess is shrunk, keeping its order, so that a win outranks it."""
        evaluate, win = no_guess if evaluate is None else evaluate, self.given.win
        require_function(evaluate, "evaluate")
        half = win / 2

        def guess(state: State) -> Any:
            self.guesses += 1
            value = evaluate(state)
            if type(value) is not int:
                value = _a_number(value, evaluate, state)
            if -half <= value <= half:
                return value
            size = min(win - half**2 / abs(value), math.nextafter(win, 0))
            return size if value > 0 else -size

        return guess


def _a_number(value: Any, function: object, state: State) -> Any:
    if isinstance(value, Real) and not isinstance(value, bool) and value == value:
        return value
    mend = (
        "Is a return missing?" if value is None else "Give 1 for a win for MAX, and -1 for a loss."
    )
    raise CourseError(
        f"For {label(state)}, {name_of(function)} returned {quote(value)}, and a value must be a "
        f"number. {mend}"
    )


def _probabilities(state: State, moves: Any) -> dict[State, float]:
    said = f"Chance moves at {label(state)}, so the moves are a dictionary of probabilities"
    if not isinstance(moves, Mapping) or not all(
        isinstance(p, Real) and 0 <= float(p) <= 1 for p in moves.values()
    ):
        raise CourseError(f"{said}, each from 0 to 1. They are {quote(moves)}.")
    if abs((total := math.fsum(moves.values())) - 1) > 1e-9:
        raise CourseError(
            f"{said}. They add up to {total:.10g}, and not 1. If two throws lead to one state, add "
            "their probabilities together."
        )
    return dict(moves)


def refuse_a_repeat(path: Sequence[State], mend: str) -> None:
    """A line of play has gone on too long. Has it come back to a state that it has had?"""
    with suppress(ValueError):  # arrays cannot be compared
        if path[-1] in path[:-1]:
            raise CourseError(
                f"This game can go on for ever: it comes back to {label(path[-1])}. {mend}"
            ) from None


def in_words(value: float, rules: FullRules) -> str:
    """A value as it is written under a node."""
    if 1 < rules.win <= abs(value) < math.inf:
        return "win" if value > 0 else "loss"
    return in_figures(value)


def in_figures(value: float) -> str:
    if abs(value) == math.inf:
        return "∞" if value > 0 else "−∞"
    return number(round(value, 2) if abs(value) > 0.1 else value).replace("-", "−")
