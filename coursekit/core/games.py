"""Games for two players, as in lessons 13 and 14: minimax, alpha-beta and Monte Carlo tree search.

The players are MAX, who wants a high value, and MIN, who wants a low one. In this game they take
turns to take one stick or two, and whoever takes the last wins. A state is (sticks, player).

>>> def moves(state):
...     sticks, player = state
...     other = "min" if player == "max" else "max"
...     return [(sticks - taken, other) for taken in (1, 2) if taken <= sticks]
>>> rules = Rules(moves, lambda state: state[1], lambda state: 1 if state[1] == "min" else -1)
>>> alpha_beta((5, "max"), rules)
(1, (3, 'min'))

That is the value for MAX, and the state to move to. Who moves is always asked of `to_move`, and
never worked out from the depth, since in some games a player moves twice running.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from random import Random
from typing import Any

State = Any
Evaluate = Callable[[State], float]  # a guess at the value of a game that is not over
Choice = tuple[float, State]  # a value, and the successor that gives it, or None at a leaf


@dataclass(frozen=True)
class Rules:
    """Any game, as three functions."""

    moves: Callable[[State], Any]  # a list of successors, which is empty when the game is over
    to_move: Callable[[State], str]  # "max", "min", or "chance": then moves is {state: probability}
    utility: Callable[[State], float]  # the value of a finished game, for MAX

    def is_over(self, state: State) -> bool:
        """A subclass may know a quicker way."""
        return not self.moves(state)


def no_guess(state: State) -> float:
    return 0


def minimax(
    state: State, rules: Rules, depth: float = math.inf, evaluate: Evaluate = no_guess
) -> Choice:
    """Try every move, and every reply, for `depth` moves or to the end of the game."""
    if depth == 0 and not rules.is_over(state):
        return evaluate(state), None
    successors = rules.moves(state)
    if not successors:
        return rules.utility(state), None
    values = []
    for there in successors:
        value, _ = minimax(there, rules, depth - 1, evaluate)
        values.append(value)
    best = max(values) if rules.to_move(state) == "max" else min(values)
    return best, successors[values.index(best)]


def alpha_beta(
    state: State,
    rules: Rules,
    depth: float = math.inf,
    evaluate: Evaluate = no_guess,
    alpha: float = -math.inf,
    beta: float = math.inf,
) -> Choice:
    """Give the same as minimax, but leave out the moves that cannot matter.

    On the way here, MAX had a choice that was worth `alpha`, and MIN one that was worth `beta`.
    """
    if depth == 0 and not rules.is_over(state):
        return evaluate(state), None
    successors = rules.moves(state)
    if not successors:
        return rules.utility(state), None
    is_max = rules.to_move(state) == "max"
    best_value, best = -math.inf if is_max else math.inf, successors[0]
    for there in successors:
        value, _ = alpha_beta(there, rules, depth - 1, evaluate, alpha, beta)
        # A value that only equals the best may be just a bound, so it never replaces the best.
        if is_max and value > best_value:
            best_value, best = value, there
            alpha = max(alpha, value)
        elif not is_max and value < best_value:
            best_value, best = value, there
            beta = min(beta, value)
        if alpha >= beta:
            break  # the other player will never let the game come here
    return best_value, best


def expectimax(
    state: State, rules: Rules, depth: float = math.inf, evaluate: Evaluate = no_guess
) -> Choice:
    """Minimax for a game with dice: where chance moves, the value is the average."""
    if depth == 0 and not rules.is_over(state):
        return evaluate(state), None
    successors = rules.moves(state)
    if not successors:
        return rules.utility(state), None
    player, values = rules.to_move(state), []
    for there in successors:
        value, _ = expectimax(there, rules, depth - 1, evaluate)
        values.append(value)
    if player == "chance":
        return sum(p * value for p, value in zip(successors.values(), values) if p), None
    best = max(values) if player == "max" else min(values)
    return best, successors[values.index(best)]


# Monte Carlo tree search needs no evaluation. It judges a state by playing on from it at random.

Playout = Callable[[State, Rules, Random], State]


def random_move(successors: Any, rng: Random) -> State:
    if isinstance(successors, dict):  # chance
        return rng.choices(list(successors), list(successors.values()))[0]
    return rng.choice(successors)


def random_playout(state: State, rules: Rules, rng: Random) -> State:
    """The state in which a random game from here ends."""
    while successors := rules.moves(state):
        state = random_move(successors, rng)
    return state


@dataclass(eq=False, slots=True)
class Node:
    state: State
    parent: "Node | None"
    successors: Any
    player: str  # who moves here
    children: list["Node"] = field(default_factory=list)  # the successors that have been tried
    visits: int = 0  # the playouts that have passed through here
    total: float = 0  # of their values, for MAX


def new_node(state: State, parent: Node | None, rules: Rules, rng: Random) -> Node:
    successors = rules.moves(state)
    player = rules.to_move(state) if successors else ""
    if player != "chance":
        successors = list(successors)
        rng.shuffle(successors)  # they are tried in this order
    node = Node(state, parent, successors, player)
    if parent:
        parent.children.append(node)
    return node


def grow(
    root: Node, rules: Rules, rng: Random, explore: float, playout: Playout = random_playout
) -> Iterator[tuple[Node, State]]:
    """Make one playout each time that the caller asks. Yield where it began, and where it ended."""
    lowest, highest = math.inf, -math.inf
    while True:
        # The lesson's results run from -1 to 1. Here they may have any scale, so we measure it.
        scale = highest - lowest if highest > lowest else 1
        leaf = select_and_expand(root, rules, rng, explore * scale)
        ending = playout(leaf.state, rules, rng)
        value = rules.utility(ending)
        lowest, highest = min(lowest, value), max(highest, value)
        back_up(leaf, value)
        yield leaf, ending


def select_and_expand(node: Node, rules: Rules, rng: Random, explore: float) -> Node:
    """Go down the tree until a move has not been tried, and add a node for that."""
    while node.successors:
        if node.player == "chance":
            there = random_move(node.successors, rng)
            known = [child for child in node.children if child.state == there]
            if not known:
                return new_node(there, node, rules, rng)
            node = known[0]
        elif len(node.children) < len(node.successors):
            return new_node(node.successors[len(node.children)], node, rules, rng)
        else:
            node = most_promising(node, explore)
    return node  # the game is over


def most_promising(node: Node, explore: float) -> Node:
    """The child with the highest upper confidence bound, for the player who is choosing."""
    sign, log_visits = 1 if node.player == "max" else -1, math.log(node.visits)
    best, highest = node.children[0], -math.inf
    for child in node.children:
        bound = sign * child.total / child.visits + explore * math.sqrt(log_visits / child.visits)
        if bound > highest:
            best, highest = child, bound
    return best


def back_up(node: Node | None, value: float) -> None:
    while node:
        node.visits += 1
        node.total += value
        node = node.parent


def most_visited(node: Node) -> Node:
    """The move to play. Of those that were visited as often, it is the one that did best."""
    sign = 1 if node.player == "max" else -1
    return max(node.children, key=lambda child: (child.visits, sign * child.total))
