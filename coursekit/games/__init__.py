"""Game search: minimax, alpha-beta, expectimax and Monte Carlo tree search, for any game."""

from coursekit.core.games import Rules
from coursekit.games import connect_four, nim, tic_tac_toe
from coursekit.games.board_games import BOARD_GAMES
from coursekit.games.lists import from_lists, random_tree
from coursekit.games.monte_carlo import mcts
from coursekit.games.numbers import draw_depths, draw_moves, draw_shape, draw_two_moves, draw_visits
from coursekit.games.runs import Run, alpha_beta, deepening, expectimax, minimax, watch
from coursekit.games.sketch import draw_phases
from coursekit.games.tree_pictures import draw_alpha_beta, draw_tree

__all__ = [
    "BOARD_GAMES",
    "Rules",
    "Run",
    "alpha_beta",
    "connect_four",
    "deepening",
    "draw_alpha_beta",
    "draw_depths",
    "draw_moves",
    "draw_phases",
    "draw_shape",
    "draw_tree",
    "draw_two_moves",
    "draw_visits",
    "expectimax",
    "from_lists",
    "mcts",
    "minimax",
    "nim",
    "random_tree",
    "tic_tac_toe",
    "watch",
]
