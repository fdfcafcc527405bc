"""Connect Four: alpha-beta with one evaluation and one order of moves, and random playouts."""

from typing import Any

from benchmarks.timing import Work, compare, faster

DEPTH, PLAYOUTS = 8, 10_000


def _weights() -> list[int]:
    """What `central` gives for one disc, at 7 * column + row."""
    from coursekit.games import connect_four

    return [connect_four.central(connect_four.Board(1 << square, 0)) for square in range(49)]


def ours() -> Work:
    from coursekit.games import alpha_beta, connect_four

    return lambda: (
        alpha_beta(connect_four.START, connect_four.RULES, DEPTH, connect_four.central).value
    )


def with_open_spiel() -> Work:
    import pyspiel
    from open_spiel.python.algorithms.minimax import alpha_beta_search

    game, weights = pyspiel.load_game("connect_four"), _weights()

    def evaluate(state: Any) -> float:
        tops, total, sign = [0, 7, 14, 21, 28, 35, 42], 0, 1
        for column in state.history():
            total, sign = total + sign * weights[tops[column]], -sign
            tops[column] += 1
        return total / 1000  # its wins are worth 1

    return lambda: round(1000 * alpha_beta_search(game, None, evaluate, DEPTH, 0)[0])


def with_aima3() -> Work:
    from aima3.games import ConnectFour, alphabeta_cutoff_search

    weights = _weights()

    class Upright(ConnectFour):
        def actions(self, state: Any) -> list[tuple[int, int]]:
            return [(x, y) for x, y in state.moves if y == 1 or (x, y - 1) in state.board]

    def evaluate(state: Any) -> float:
        discs = state.board.items()
        return 10**6 * state.utility or sum(
            weights[7 * x + y - 8] * (1 if who == "X" else -1) for (x, y), who in discs
        )

    game = Upright()
    return lambda: alphabeta_cutoff_search(game.initial, game, DEPTH - 1, eval_fn=evaluate)[0]


def our_column() -> Work:
    from coursekit.games import alpha_beta, connect_four

    start, rules = connect_four.START, connect_four.RULES
    return lambda: (
        1 + rules.moves(start).index(alpha_beta(start, rules, DEPTH, rules.evaluate).best)
    )


def our_playouts() -> Work:
    from coursekit.games import connect_four, mcts

    return lambda: mcts(connect_four.START, connect_four.RULES, PLAYOUTS).leaves


def python_bot() -> Work:
    import numpy as np
    import pyspiel
    from open_spiel.python.algorithms import mcts

    game, rng = pyspiel.load_game("connect_four"), np.random.RandomState(0)
    evaluator = mcts.RandomRolloutEvaluator(1, rng)
    bot = mcts.MCTSBot(game, 2, PLAYOUTS, evaluator, solve=False, random_state=rng)
    return lambda: bot.mcts_search(game.new_initial_state()).explore_count


def compiled_bot() -> Work:
    import pyspiel

    game = pyspiel.load_game("connect_four")
    evaluator = pyspiel.RandomRolloutEvaluator(1, 0)
    bot = pyspiel.MCTSBot(game, evaluator, 2, PLAYOUTS, 1000, False, 0, False)
    return lambda: bot.mcts_search(game.new_initial_state()).explore_count


def main() -> None:
    title = f"Connect Four, alpha-beta to depth {DEPTH}"
    faster(compare(title, {"ours": ours, "open_spiel": with_open_spiel}), "open_spiel", 1)
    # aima3 gives only its move.
    faster(compare(title, {"ours": our_column, "aima3": with_aima3}), "aima3", 2.5)
    bots = {"ours": our_playouts, "open_spiel's Python": python_bot, "its C++": compiled_bot}
    faster(compare(f"Connect Four, {PLAYOUTS:,} playouts", bots), "open_spiel's Python", 4)
