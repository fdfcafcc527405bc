"""Chess perft(4) from the start. Both sides count the last moves without making them."""

from benchmarks.timing import Work, compare, faster


def ours() -> Work:
    from coursekit.pieces import chess, perft

    return lambda: perft(chess.start(), 4)


def with_python_chess() -> Work:
    import chess

    def games(board: chess.Board, depth: int) -> int:
        if depth == 1:
            return board.legal_moves.count()
        total = 0
        for move in board.legal_moves:
            board.push(move)
            total += games(board, depth - 1)
            board.pop()
        return total

    return lambda: games(chess.Board(), 4)


def main() -> None:
    solvers = {"ours": ours, "python-chess": with_python_chess}
    faster(compare("Chess perft(4)", solvers, 1), "python-chess", 1 / 3)
