"""The searches that programs call. Each checks its arguments, and runs one of `core`."""

import math
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from coursekit.core import games as core
from coursekit.core.games import Evaluate, Rules, State
from coursekit.display import Draw, Film, Picture, gallery, palette
from coursekit.display.result import Result
from coursekit.errors import CourseError
from coursekit.games.replay import Replay
from coursekit.games.rules import Checked, FullRules, HasChance, in_full, in_words, refuse_a_repeat
from coursekit.games.tree_pictures import tree_film
from coursekit.guard import guarded
from coursekit.search.rules import LIMIT, Halt, whole_number
from coursekit.words import count, name_of, quote

DEEPEST = 300  # moves in one line of play, well within Python's limit on recursion
SECONDS = 10  # for a learner's own search

Search = Callable[..., core.Choice]


@dataclass(frozen=True, repr=False)
class Run(Result):
    """What a search made of a state. Truthy when it has a value."""

    outcomes = {
        **Result.outcomes,
        "solved": ("Solved.", palette.GREEN),
        "estimated": ("Estimated.", palette.GREEN),
    }
    method: str
    state: State
    outcome: str
    reason: str
    value: float | None = None  # for MAX
    best: State = None  # the state to move to
    examined: int = 0  # nodes visited
    leaves: int = 0  # nodes that were given a value by `utility` or `evaluate`
    depth: int | None = None
    draw: Draw = field(default=FullRules.draw, compare=False)
    _film: Callable[[Draw], Film] | None = field(default=None, compare=False)

    def summary(self) -> str:
        return f"{self.reason} ({self.method}: {self.examined:,} examined)"

    def picture(self, draw: Draw | None = None) -> Picture:
        states = {"now": self.state} | ({} if self.best is None else {"its move": self.best})
        return gallery(states, draw or self.draw)

    def film(self, draw: Draw | None = None) -> Film:
        """The search is made again and recorded, so one that nobody plays stores nothing."""
        if self._film is None:
            return Film(range(1), lambda _: self.picture(draw).saying(repr(self)))
        return self._film(draw or self.draw)


def minimax(
    state: State,
    rules: Rules,
    depth: int | None = None,
    evaluate: Evaluate | None = None,
    limit: int = LIMIT,
) -> Run:
    """Try every line of play, to the end of the game or for `depth` moves."""
    return _run("minimax", core.minimax, state, rules, depth, evaluate, limit)


def alpha_beta(
    state: State,
    rules: Rules,
    depth: int | None = None,
    evaluate: Evaluate | None = None,
    limit: int = LIMIT,
) -> Run:
    """Find the value that minimax does, and skip the moves that cannot change it."""
    return _run("alpha-beta", core.alpha_beta, state, rules, depth, evaluate, limit)


def expectimax(
    state: State,
    rules: Rules,
    depth: int | None = None,
    evaluate: Evaluate | None = None,
    limit: int = LIMIT,
) -> Run:
    """Minimax, with the average wherever chance moves."""
    return _run("expectimax", core.expectimax, state, rules, depth, evaluate, limit)


def deepening(
    state: State, rules: Rules, evaluate: Evaluate | None = None, limit: int = 20_000
) -> Run:
    """Alpha-beta to depth 1, 2, 3 and so on, with `limit` nodes in all. The last to end counts."""
    run, examined = alpha_beta(state, rules, 1, evaluate, limit), 0
    while run.outcome == "estimated" and run.depth and run.depth < DEEPEST:
        deeper = alpha_beta(state, rules, run.depth + 1, evaluate, limit - examined - run.examined)
        if not deeper:
            examined += deeper.examined
            break
        run, examined = deeper, examined + run.examined
    return replace(run, method="iterative deepening", examined=examined + run.examined)


class _TooDeep(Exception):
    pass


def _too_deep(state: State) -> float:
    raise _TooDeep


def _run(
    method: str, search: Search, state: State, rules: Rules, depth: Any, evaluate: Any, limit: int
) -> Run:
    full, depth = in_full(rules), None if depth is None else whole_number(depth, "depth")
    checked = Checked(full, whole_number(limit, "limit"), allows_chance=search is core.expectimax)
    guess = checked.guessing(evaluate)
    reach, guess = (DEEPEST, _too_deep) if depth is None or depth > DEEPEST else (depth, guess)
    result = partial(Run, method, state, depth=depth, draw=full.draw)
    try:
        value, best = search(state, checked.rules, reach, guess)
        checked.stop_if_over_the_limit()
    except Halt as halt:
        reason = f"{halt} Give a smaller depth, or a larger limit."
        return result("limit", reason, examined=min(checked.examined, limit))
    except _TooDeep as error:
        frames = (frame for frame, _ in traceback.walk_tb(error.__traceback__))
        if full is not rules:  # the games that we ship all end
            path = [one.f_locals["state"] for one in frames if one.f_code is search.__code__]
            refuse_a_repeat(path, "Add a rule that ends it, or give the search a depth.")
        reason = f"A game can last over {DEEPEST} moves from here. Give a depth of up to {DEEPEST}."
        return result("limit", reason, examined=checked.examined)
    is_a_win = full.win <= abs(value) < math.inf and search is not core.expectimax
    is_solved = is_a_win or not checked.guesses
    reason = _value_in_words(value, full, depth, is_solved, is_a_win, best is None)

    def film(draw: Draw) -> Film:
        replay = Replay(state, full, depth, shows_bounds=search is core.alpha_beta)
        search(replay.start, replay.rules, reach, replay.guessing(guess))
        return tree_film(replay.finished(), draw, reason)

    return result(
        "solved" if is_solved else "estimated",
        reason,
        value,
        best if best is None else win_at_once(state, full, value, best),
        checked.examined,
        checked.endings + checked.guesses,
        _film=film,
    )


def win_at_once(state: State, rules: Rules, value: float, best: State) -> State:
    """A move that ends the game with a gain as great as this value, or else `best`."""
    sign = 1 if rules.to_move(state) == "max" else -1
    for there in rules.moves(state) if sign * value > 0 else ():
        is_over = not any(True for _ in rules.moves(there))
        if is_over and sign * rules.utility(there) >= sign * value:
            return there
    return best


def _value_in_words(
    value: float, rules: FullRules, depth: Any, is_solved: bool, is_a_win: bool, is_a_leaf: bool
) -> str:
    if is_a_win:
        return f"{'MAX' if value > 0 else 'MIN'} {'has won' if is_a_leaf else 'wins by force'}."
    worth = f"worth {in_words(value, rules)} to MAX"
    if is_solved:
        return f"With the best play on both sides, the game is {worth}."
    return f"Looking {count(depth, 'move')} ahead, the game seems to be {worth}."


def watch(
    function: Callable[..., Any],
    state: State,
    rules: Rules,
    depth: int | None = None,
    evaluate: Evaluate | None = None,
) -> Run:
    """Replay a search of your own, which returns the value for MAX, from the leaves that it reads.

    It is called with the state and the rules, and then with `depth` and `evaluate` if given.
    """
    full, name = in_full(rules), name_of(function)
    try:
        truth = alpha_beta(state, rules, depth, evaluate)
    except HasChance:
        truth = expectimax(state, rules, depth, evaluate)
    if truth.value is None:
        raise CourseError(f"This game is too large to watch. {truth.reason}")
    has_alpha = "alpha" in getattr(getattr(function, "__code__", None), "co_varnames", ())
    replay = Replay(state, full, depth, shows_bounds=has_alpha or None)
    guess = replay.guessing(Checked(full, LIMIT, True).guessing(evaluate))
    more = [one for one, given in ((depth, depth), (guess, evaluate)) if given is not None]
    ending = guarded(lambda: function(replay.start, replay.rules, *more), SECONDS)
    print(ending.printed, end="")
    replay.finished()
    value = ending.value[0] if isinstance(ending.value, tuple) and ending.value else ending.value
    outcome, reason = "fault", f"{name} returned {quote(value)}. "
    if ending.mistake:
        outcome = "limit" if ending.mistake == "endless loop" else "fault"
        reason = f"{name} {ending.what}. {ending.where}".strip()
    elif _agrees(value, truth.value):
        outcome, reason = truth.outcome, reason + truth.reason
    else:
        reason += f"The right value is {in_words(truth.value, full)}."
        if replay.wrong_cut:
            reason += f" Its first wrong cut: {replay.wrong_cut.caption}"
    film = partial(tree_film, replay, ending=reason, blames=outcome == "fault")
    value = None if outcome in ("fault", "limit") else value
    return Run(
        name,
        state,
        outcome,
        reason,
        value,
        None,
        replay.examined,
        replay.leaves,
        depth,
        full.draw,
        film,
    )


def _agrees(value: Any, truth: float) -> bool:
    try:
        return math.isclose(value, truth, abs_tol=1e-12)
    except TypeError:
        return False
