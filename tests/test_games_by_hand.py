"""The steps of game search that a learner makes by hand."""

import math
import random
import re

import pytest

from coursekit import CourseError, games
from coursekit.games.cuts import play_cuts
from coursekit.games.leaves import play_leaves, play_minimax
from coursekit.games.order import draw_proof, play_order
from coursekit.games.replay import alpha_beta_replay
from coursekit.games.selecting import play_selecting
from coursekit.games.slots import PULLS, draw_pulls, play_slots


@pytest.mark.parametrize("seed", range(10))
def test_the_leaves_that_alpha_beta_reads_prove_the_value_and_one_fewer_does_not(seed):
    values = iter(random.Random(seed).sample(range(-20, 20), 12))
    tree = [[[next(values), next(values)] for _ in range(2)] for _ in range(3)]
    (start, rules), read = games.from_lists(tree), []
    spy = games.Rules(
        rules.moves, rules.to_move, lambda end: read.append(end) or rules.utility(end)
    )
    value = games.alpha_beta(start, spy).value
    game = play_leaves(tree)
    numbers = {node.state: n for n, node in enumerate(game.tree.states)}
    for leaf in dict.fromkeys(read):
        assert "proved" not in game.caption.value
        assert game.tree.could_matter(numbers[leaf])
        game.pick(str(numbers[leaf]))
    assert not any(game.tree.could_matter(leaf) for leaf in game.tree.leaves)
    assert play_leaves(tree).tree.limits(0) == (value, value)


def test_a_hidden_leaf_is_not_in_the_picture():
    game = play_leaves([[777, 888], 999])
    game.pick("3")
    assert [f">{leaf}<" in game.screen.value for leaf in (777, 888, 999)] == [True, False, False]


@pytest.mark.parametrize("tree", [5, "ab", [1, "a"], list(range(17)), [1, []]])
def test_what_is_not_a_small_tree_of_numbers_is_refused(tree):
    with pytest.raises(CourseError):
        play_leaves(tree)


def test_each_machine_wins_as_often_as_it_is_said_to():
    wins = {0.3: 0, 0.5: 0, 0.7: 0}
    for seed in range(40):
        slots = play_slots(seed=seed)
        for machine, chance in enumerate(slots.chances):
            wins[chance] += slots.follow([machine] * PULLS)[-1][machine].count(1) / (40 * PULLS)
    assert list(wins.values()) == pytest.approx(list(wins), abs=0.04)


def test_the_chances_are_told_after_the_last_pull_and_there_is_no_other():
    slots = play_slots()
    for _ in range(PULLS):
        assert "%" not in slots.caption.value
        slots.pick("0")
    assert "70%" in slots.caption.value
    slots.pick("1")
    assert [len(results) for results in play_slots().path[-1]] == [PULLS, 0, 0]


def test_the_rule_pulls_the_best_machine_most():
    pulls = {0.3: 0, 0.5: 0, 0.7: 0}
    for seed in range(10):
        slots = play_slots(bounds=True, seed=seed)
        for _ in range(PULLS):
            slots.follow_the_rule()
        for chance, results in zip(slots.chances, slots.path[-1]):
            pulls[chance] += len(results)
    assert sum(pulls.values()) == 10 * PULLS
    assert pulls[0.3] < pulls[0.5] < pulls[0.7]


def test_the_gamblers_share_is_that_of_the_best_machine():
    assert "25%" in draw_pulls([[0, 1, 2, 2], [2, 2, 2, 1]], [0.1, 0.9, 0.5]).description


@pytest.mark.parametrize("seed", range(5))
def test_whatever_is_clicked_the_value_is_that_of_minimax(seed):
    start, rules = games.random_tree(2, seed=seed)
    game, rng = play_minimax(start, rules), random.Random(seed)
    game.restart()
    while 0 not in game.path[-1]:
        game.pick(str(rng.randrange(13)))
    assert game.path[-1][0] == games.minimax(start, rules).value
    assert [game.path[-1][node] for node in game.tree.path_at(0)] == [game.path[-1][0]] * 3
    assert play_minimax(start, rules).path == game.path


def test_only_the_highest_bound_is_accepted():
    run = games.mcts("..O.OXXXO", games.tic_tac_toe.RULES, playouts=12)
    game, choices = play_selecting(run), 0
    while "has the most visits" not in game.caption.value:
        picks = re.findall('data-pick="([^"]+list)"', svg := game.screen.value.replace("−", "-"))
        bounds = [float(one) for one in re.findall(r"= (-?[\d.]+)<", svg)]
        if "that MIN selects" in game.caption.value:
            assert not bounds
            parts = re.findall(r"for MAX: ([-+\d.]+)<.*?bonus: ([\d.]+)<", svg)
            bounds = [float(bonus) - float(average) for average, bonus in parts]
        rows = list(zip(bounds, picks, strict=True))
        if not rows:
            game.go_on.click()
            continue
        sums, choices = sorted(rows), choices + 1
        if sums[0][0] < sums[-1][0]:
            game.pick(sums[0][1])
            assert "another is higher" in game.caption.value
        game.pick(next(pick for bound, pick in sums if bound > sums[-1][0] - 1e-9))
    assert choices > 9
    assert "has the most visits" in play_selecting(run).caption.value
    with pytest.raises(CourseError):
        play_selecting(games.minimax(*games.from_lists([1, 2])))
    with pytest.raises(CourseError):
        play_selecting(run, after=12)


def decisions(tree, is_max, alpha, beta, made):
    """Alpha-beta on lists, which notes what each value does."""
    values = []
    for n, child in enumerate(tree, 1):
        is_a_node = isinstance(child, list)
        values.append(decisions(child, not is_max, alpha, beta, made) if is_a_node else child)
        new = (max(alpha, values[-1]), beta) if is_max else (alpha, min(beta, values[-1]))
        made.append("Neither" if new == (alpha, beta) else "α rises" if is_max else "β falls")
        alpha, beta = new
        made += ["Cut" if alpha >= beta else "Go on"] * (n < len(tree))
        if alpha >= beta:
            break
    return max(values) if is_max else min(values)


@pytest.mark.parametrize("seed", range(40))
def test_only_the_decisions_of_alpha_beta_are_accepted(seed):
    rng, made = random.Random(seed), []

    def grown(depth):
        if not depth or depth < 4 and rng.random() < 0.2:
            return rng.randrange(-3, 6)
        return [grown(depth - 1) for _ in range(rng.choice([1, 2, 2, 2]))]

    decisions(tree := grown(4), True, -math.inf, math.inf, made)
    game = play_cuts(tree)
    for n, right in enumerate(made):
        for wrong in {"α rises", "β falls", "Neither", "Go on", "Cut"} - {right}:
            game.make(wrong)
        assert game.work.value == made[:n]
        game.make(right)
    assert "Done!" in play_cuts(tree).caption.value


@pytest.mark.parametrize("tree", [5, "ab", [1, "a"], list(range(40)), [1, []]])
def test_cuts_need_a_small_tree_of_numbers(tree):
    with pytest.raises(CourseError):
        play_cuts(tree)


def test_every_order_reads_the_leaves_that_are_black_and_the_best_reads_eleven():
    game, rng = play_order(), random.Random(0)
    for _ in range(30):
        game.pick(rng.choice(re.findall('data-pick="([^"]+)"', game.screen.value)))
        black = re.findall(r'y="224.9"[^>]*fill="#22262b"', game.screen.value)
        assert 11 <= len(black) == games.alpha_beta((), game.path[-1]).leaves
    for _ in range(15):  # the hints lead to the end
        if "11 of" not in game.caption.value:
            game.make(list(game._helpful(alpha_beta_replay((), game.path[-1]))))
    assert "11 of" in game.caption.value
    game.restart()
    for path in re.findall('data-pick="([^"]*2)"', game.screen.value):  # the last is the best
        game.pick(path)
    assert "11 of the 27 leaves. No order does better" in play_order().caption.value
    assert "3 of the 27" in draw_proof("max").description
    assert "9 of the 27" in draw_proof("min").description
