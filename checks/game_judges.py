"""Small games, written as lists inside lists, for the sets of lessons 13 and 14."""

from dataclasses import replace
from random import Random
from typing import Any

from coursekit import games
from coursekit.display import Picture

Tree = Any  # a number, or a list of trees

# The library's searches, for `replaces`.
SEARCHES = ["games.runs", "games.monte_carlo.mcts", "core.games.minimax", "core.games.alpha_beta"]
SEARCHES += ["core.games.expectimax", "core.games.grow"]


def game_of(tree: Tree, players: str) -> tuple[Any, Any]:
    """The start and the rules. `players` has + for MAX or - for MIN on each level, and repeats."""
    start, rules = games.from_lists(tree)
    names = ["max" if sign == "+" else "min" for sign in players]
    return start, replace(rules, to_move=lambda path: names[len(path) % len(names)])


def any_tree(rng: Random, depth: int, leaves: range = range(-9, 10)) -> Tree:
    if depth == 0:
        return rng.choice(leaves)
    return [
        any_tree(rng, rng.choice([0, *[depth - 1] * 4]), leaves)
        for _ in range(rng.choice([2, 2, 3]))
    ]


def on_a_tree(case: Any) -> str:
    tree = str(case[0])
    first = "MAX" if case[1][0] == "+" else "MIN"
    return f"On {tree if len(tree) < 60 else 'this tree'}, with {first} to move"


def tree_picture(tree: Tree, players: str) -> Picture:
    return games.draw_tree(*game_of(tree, players))
