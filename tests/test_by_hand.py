"""Any problem, played by clicking."""

import os
import subprocess
import sys

import pytest

from coursekit import CourseError
from coursekit.search.views import by_hand


def doubling(n):
    return [n + 1, 2 * n]


def played(game, *clicks):
    for click in clicks:
        game.pick(str(click))
    return game


def test_clicks_are_moves_that_are_kept_and_can_be_undone():
    game = played(by_hand(2, 6, doubling), 1, 1, 9)
    assert game.path == [2, 3, 4]
    again = by_hand(2, 6, doubling)
    assert again.path == [2, 3, 4]
    again.undo()
    assert "no shorter way" in played(again, 2, 1).caption.value
    assert again.path == [2, 3, 6]
    assert by_hand(2, 7, doubling).path == [2]


def test_a_longer_or_dearer_way_is_compared_with_the_best():
    assert "done in 2" in played(by_hand(2, 6, doubling), 1, 1, 1, 1).caption.value
    roads = {"S": {"G": 9, "A": 1}, "A": {"G": 0.5}, "G": {}}
    assert "done for 1.5" in played(by_hand("S", "G", roads.get), 1).caption.value
    assert "Undo" in played(by_hand("S", "X", roads.get), 1).caption.value


def test_states_with_no_repr_can_be_played():
    class Cell:
        def __init__(self, n):
            self.n = n

    def moves(cell):
        return map(Cell, doubling(cell.n))

    played(by_hand(Cell(3), lambda cell: cell.n == 13, moves), 2, 2)
    assert by_hand(Cell(3), lambda cell: cell.n == 13, moves).path[-1].n == 12


def test_a_game_is_found_again_when_sets_have_another_order():
    program = (
        "from coursekit.search.hand import by_hand\n"
        "game = by_hand(frozenset('abcde'), frozenset(), lambda s: {s - {x} for x in s})\n"
        "print(sorted(game.path[-1])); game.pick('1'); print(sorted(game.path[-1]))"
    )
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", program], env=os.environ | {"PYTHONHASHSEED": seed}
        ).splitlines()
        for seed in "12"
    )
    assert first[0] != first[1] == second[0]


@pytest.mark.parametrize(
    "moves", [lambda n: None, lambda n: [[n]], lambda n: range(999), lambda n: [(n + 1, 5)]]
)
def test_a_bad_move_function_is_refused(moves):
    with pytest.raises(CourseError):
        by_hand(0, 1, moves)
