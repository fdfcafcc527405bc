"""Game search, against brute force, published counts, python-chess and an exact solver."""

import math
import random
import re
import tracemalloc
from dataclasses import replace
from functools import cache
from itertools import islice
from xml.etree import ElementTree

import chess as python_chess
import pytest

from coursekit import CourseError, games
from coursekit.core.games import random_playout
from coursekit.games import BOARD_GAMES, Rules, connect_four, monte_carlo, nim, tic_tac_toe
from coursekit.games.phases import steps_of
from coursekit.games.rules import in_full
from coursekit.games.views import play_game, strength_chart, study
from coursekit.pieces import checkers, chess, xiangqi

TIC, FOUR = tic_tac_toe.RULES, connect_four.RULES
SEARCHES = [games.minimax, games.alpha_beta, games.expectimax]


def random_game(seed, players=("max", "min")):
    """States are numbers. Some are shared, and a player may move twice running."""
    rng = random.Random(seed)
    moves = {
        n: rng.sample(range(n + 1, 25), rng.randint(1, 3)) if n < 18 else [] for n in range(25)
    }
    who = {n: rng.choice(players) for n in moves}
    for n in moves:
        if who[n] == "chance" and moves[n]:
            moves[n] = dict(zip(moves[n], [[1], [0.25, 0.75], [0.5, 0.3, 0.2]][len(moves[n]) - 1]))
    return Rules(moves.get, who.get, {n: rng.randint(-4, 4) for n in moves}.get)


def values_of(rules):
    """Backward induction, with no recursion."""
    values = {}
    for n in reversed(range(25)):
        if not (moves := rules.moves(n)):
            values[n] = rules.utility(n)
        elif rules.to_move(n) == "chance":
            values[n] = sum(p * values[there] for there, p in moves.items())
        else:
            values[n] = {"max": max, "min": min}[rules.to_move(n)](map(values.get, moves))
    return values


@pytest.mark.parametrize("search", SEARCHES)
def test_values_and_moves_agree_with_backward_induction(search):
    for seed in range(300):
        rules = random_game(
            seed, ["max", "min", "chance"][: 3 if search is games.expectimax else 2]
        )
        run, values = search(0, rules), values_of(rules)
        assert run.outcome == "solved"
        assert run.value == pytest.approx(values[0])
        assert rules.to_move(0) == "chance" or values[run.best] == pytest.approx(values[0])


def test_a_depth_limit_evaluates_only_unfinished_games_and_both_searches_agree():
    for seed in range(200):
        rules = random_game(seed)

        def evaluate(state, rules=rules):
            assert rules.moves(state)
            return state % 5 - 2

        slow, quick = (search(0, rules, seed % 4, evaluate) for search in SEARCHES[:2])
        assert (slow.value, slow.best) == (quick.value, quick.best)
        assert quick.examined <= slow.examined


def test_the_published_counts():
    run = games.alpha_beta(tic_tac_toe.START, TIC)
    assert (run.value, run.examined) == (0, 18_297)
    assert games.alpha_beta(*games.from_lists([[3, 12, 8], [2, 4, 6], [14, 5, 2]])).leaves == 7
    layer, sizes = {connect_four.START}, []
    for _ in range(8):
        sizes.append(len(layer))
        layer = {there for here in layer for there in FOUR.moves(here)}
    assert sizes == [1, 7, 49, 238, 1_120, 4_263, 16_422, 54_859]
    assert [games.alpha_beta((h, "max"), nim.RULES).value for h in [(1, 2, 3), (3, 4, 5)]] == [
        -1,
        1,
    ]


@pytest.mark.parametrize("search", [*SEARCHES, games.mcts])
def test_a_win_in_one_is_played_before_a_later_win(search):
    plain = Rules(TIC.moves, TIC.to_move, TIC.utility)
    for rules in plain, TIC:
        assert search("O..OX.X..", rules).best == "O.XOX.X.."  # the top middle would win later
    assert search(*games.from_lists([[[1]], 1])).best == (1,)
    assert search(*games.from_lists([[[-1]], -1], "min")).best == (1,)


@cache
def exact(columns, sign):
    """Connect Four on a tuple of columns of signs: 1 if the player to move wins."""
    other = "XO"[sign == "X"]

    def at(x, y):
        return columns[x][y : y + 1] if 0 <= x < 7 and y >= 0 else ""

    for x in range(7):
        for y in range(len(columns[x])):
            for dx, dy in (1, 0), (0, 1), (1, 1), (1, -1):
                if all(at(x + n * dx, y + n * dy) == other for n in range(4)):
                    return -1
    after = [
        (*columns[:x], c + sign, *columns[x + 1 :]) for x, c in enumerate(columns) if len(c) < 6
    ]
    return max((-exact(one, other) for one in after), default=0)


def endings(number, empty):
    rng = random.Random(0)
    while number:
        board = connect_four.START
        for _ in range(42 - empty):
            if not (safe := [there for there in FOUR.moves(board) if FOUR.moves(there)]):
                break
            board = rng.choice(safe)
        else:
            number -= 1
            yield board


def test_connect_four_endings_agree_with_a_plain_solver():
    results = set()
    for board in [*endings(25, empty=8), *endings(12, empty=4)]:
        columns = tuple("".join(column).strip(".")[::-1] for column in zip(*board.rows()))
        value = games.alpha_beta(board, FOUR).value
        results.add(truth := exact(columns, "X"))
        assert (value > 0) - (value < 0) == truth
    assert results == {1, 0, -1}


def test_the_quick_playout_and_test_for_the_end_equal_the_plain_ones():
    for seed in range(200):
        board = connect_four.after("4453"[: seed % 5])
        end = FOUR.playout(board, FOUR, random.Random(seed))
        assert end == random_playout(board, FOUR, random.Random(seed))
        assert FOUR.has_ended(end)
        assert not FOUR.has_ended(board)
        assert ("XXXX" in end.lines()) == (FOUR.utility(end) > 0)
    assert len(end.lines()) == 69
    assert connect_four.central(connect_four.after("4")) == 7


@pytest.mark.parametrize("size", [10**7, 1e300, math.inf])
def test_a_win_outranks_any_evaluation(size):
    board = connect_four.after("112233")
    run = games.alpha_beta(board, FOUR, 1, lambda _: size)
    assert run.best == connect_four.after("1122334")
    assert "force" not in games.alpha_beta(connect_four.START, FOUR, 2, lambda _: size).reason


def mates_in(board, moves):
    def forces(move):
        board.push(move)
        replies = list(board.legal_moves)
        result = board.is_checkmate() or (moves > 1 and bool(replies) and all(map(loses, replies)))
        board.pop()
        return result

    def loses(reply):
        board.push(reply)
        result = bool(mates_in(board, moves - 1))
        board.pop()
        return result

    return [move.uci() for move in list(board.legal_moves) if forces(move)]


def test_mates_agree_with_python_chess():
    fens = ["6rk/6pp/8/6N1/8/8/8/K7 w - - 0 1", "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"]
    rng = random.Random(0)
    while len(fens) < 30:
        board = python_chess.Board(None)
        board.turn = rng.random() < 0.5
        letters = "kKQR" if board.turn else "Kkqr"
        for letter, square in zip(letters, [rng.randrange(8), *rng.sample(range(8, 64), 3)]):
            board.set_piece_at(square, python_chess.Piece.from_symbol(letter))
        fens += [board.fen()] if board.is_valid() else []
    found = 0
    for fen in fens:
        position, mates = chess.from_fen(fen), mates_in(python_chess.Board(fen), 2)
        run = games.alpha_beta(position, BOARD_GAMES, 3)
        assert ("by force" in run.reason) == bool(mates)
        if mates:
            found += 1
            assert repr(position.moves()[BOARD_GAMES.moves(position).index(run.best)]) in mates
    assert 5 < found < 30


@pytest.mark.parametrize("game", [chess, checkers, xiangqi])
def test_every_board_game_ends_with_a_winner_or_a_draw(game):
    values = set()
    for seed in range(8):
        position, rng = game.start(), random.Random(seed)
        while moves := position.moves():
            assert position.winner() is None
            position = position.after(rng.choice(moves))
        assert position.played < 1_000
        assert (position.winner() is None) == ("drawn" in position.status())
        values.add(BOARD_GAMES.utility(position))
    assert len(values) > 1


def test_a_mate_on_the_last_quiet_move_counts():
    position = chess.from_fen("6rk/6pp/8/6N1/8/8/8/K7 w - - 99 80")
    assert games.alpha_beta(position, BOARD_GAMES, 1).best.winner() == "white"


def test_monte_carlo_blocks_for_either_side_on_every_seed_and_repeats_itself():
    for seed in range(25):
        assert games.mcts("XX..O....", TIC, 300, seed).best == "XXO.O...."
        assert games.mcts("OO..X...X", TIC, 300, seed).best == "OOX.X...X"
        assert games.mcts(connect_four.after("11223"), FOUR, seed=seed).best == connect_four.after(
            "112234"
        )
    assert games.mcts(connect_four.START, FOUR, 200, 3) == games.mcts(
        connect_four.START, FOUR, 200, 3
    )


def test_monte_carlo_finds_good_moves_at_any_scale_and_with_dice():
    good = 0
    for seed in range(60):
        rules = random_game(seed, ["max", "min", "chance"])
        rules = replace(rules, utility=lambda n, u=rules.utility, k=seed % 9 - 4: u(n) * 10.0**k)
        values, best = values_of(rules), games.mcts(0, rules, 500).best
        good += best is None or abs(values[best] - values[0]) <= 0.5 * 10.0 ** (seed % 9 - 4)
    assert good >= 56


def test_limits_are_kept_and_said():
    for run in (
        games.minimax(tic_tac_toe.START, TIC, limit=100),
        games.alpha_beta(connect_four.START, FOUR, 1, limit=5),
        games.alpha_beta(0, Rules(lambda n: [n + 1], lambda n: "max", abs)),
        games.mcts(0, Rules(lambda n: [n + 1], lambda n: "max", abs)),
        games.mcts(tic_tac_toe.START, TIC, limit=100),
    ):
        assert (run.outcome, run.value, run.best, bool(run)) == ("limit", None, None, False)
        assert run.film().frame(run.film().steps[-1]).svg
    run = games.deepening(connect_four.START, FOUR, connect_four.central, limit=2_000)
    assert run.examined <= 2_000
    assert (
        run.value
        == games.alpha_beta(connect_four.START, FOUR, run.depth, connect_four.central).value
    )


def one_move(player="max", moves=(1,), utility=1):
    return Rules(lambda n: [] if n else moves, lambda n: player, lambda n: utility)


@pytest.mark.parametrize("search", [games.expectimax, games.mcts])
@pytest.mark.parametrize(
    "rules, place",
    [
        (Rules(lambda n: [1 - n], lambda n: "max", abs), "for ever"),
        (one_move(utility="win"), "'win'"),
        (one_move(utility=math.nan), "nan"),
        (one_move(utility=True), "True"),
        (one_move(player="X"), "'X'"),
        (one_move(moves=None), "None"),
        (one_move("chance", {1: 0.5, 2: 0.4}), "0.9"),
        (one_move("chance", {1: 2, 2: -1}), "from 0 to 1"),
        (one_move("chance", [1, 2]), "dictionary"),
        (TIC.moves, "Rules"),
    ],
)
def test_bad_rules_are_refused(search, rules, place):
    with pytest.raises(CourseError, match=place):
        search(0, rules)


def test_a_search_that_nobody_plays_keeps_no_tree():
    tracemalloc.start()
    games.alpha_beta(connect_four.START, FOUR, 6, connect_four.central)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100_000


def pruning(state, rules, alpha=-math.inf, beta=math.inf, cuts=lambda a, b: a >= b):
    if not rules.moves(state):
        return rules.utility(state)
    is_max = rules.to_move(state) == "max"
    for there in reversed(rules.moves(state)):
        value = pruning(there, rules, alpha, beta, cuts)
        alpha, beta = (max(alpha, value), beta) if is_max else (alpha, min(beta, value))
        if cuts(alpha, beta):
            break
    return alpha if is_max else beta


def test_a_right_search_is_replayed_with_no_wrong_cut_and_a_wrong_value_has_one():
    faults = 0
    for seed in range(150):
        rules = random_game(seed)
        run = games.watch(pruning, 0, rules)
        film = run.film()
        assert run.value == values_of(rules)[0]
        assert not any("could still" in film.frame(step).description for step in film.steps[-9:])
        hasty = games.watch(lambda s, r: pruning(s, r, cuts=lambda a, b: a >= b - 2), 0, rules)
        faults += hasty.outcome == "fault"
        assert hasty or "first wrong cut" in hasty.reason
    assert faults > 3


def test_a_watched_search_may_have_a_depth_and_sort_its_moves():
    def mine(state, rules, depth, evaluate):
        if depth == 0:
            return evaluate(state), None
        pick = max if rules.to_move(state) == "max" else min
        ordered = sorted(rules.moves(state), key=evaluate)
        return pick((mine(there, rules, depth - 1, evaluate)[0], there) for there in ordered)

    run = games.watch(mine, connect_four.START, FOUR, 2, connect_four.central)
    assert (run.outcome, run.leaves, run.examined) == ("estimated", 49, 57)
    assert games.watch(lambda state, rules: 1 / 0, tic_tac_toe.START, TIC).film().frame(0).svg


def test_every_film_has_sound_frames_of_one_size():
    runs = [search(0, random_game(1)) for search in (*SEARCHES, lambda *game: games.mcts(*game, 9))]
    runs += [
        games.expectimax(0, random_game(2, ["chance", "max"])),
        games.alpha_beta(24, random_game(1)),
    ]
    runs += [games.alpha_beta("X...O....", TIC), games.alpha_beta(checkers.start(), BOARD_GAMES, 2)]
    for run in runs:
        film = run.film()
        frames = [film.frame(step) for step in [*film.steps[:40], film.steps[-1]]]
        assert len({(frame.width, frame.height) for frame in frames}) == 1
        assert ElementTree.fromstring(frames[-1].svg) is not None
        assert run._repr_html_()


def clicked(game, *parts):
    for part in parts:
        game.pick(part)
    return game


def perfect(state):
    return games.alpha_beta(state, TIC)


def test_a_game_is_played_kept_and_undone_a_turn_at_a_time():
    game = clicked(play_game(tic_tac_toe.START, TIC, perfect), "1", "1", "2", "4")
    assert game.path[-1] == "XXOXO.O.."
    assert "You lose" in game.caption.value
    again = play_game(tic_tac_toe.START, TIC, perfect)
    again.undo()
    assert again.path[-1] == "XXO.O...."
    again.pass_the_move()
    assert again.path[-1] == "XXO.O.X.."


def test_any_game_is_played_by_its_cards_and_dice_are_thrown():
    for seed in range(12):
        rules = random_game(seed, ["max", "min", "chance"])
        game = play_game(0, rules, draw=lambda n: f"state {n}")
        game.restart()
        for _ in range(25):
            game.pass_the_move() if rules.to_move(game.path[-1]) == "chance" else game.pick("1")
        assert all(there in rules.moves(here) for here, there in zip(game.path, game.path[1:]))
        assert "over" in game.caption.value


def test_a_piece_is_moved_in_two_clicks_and_a_promotion_is_chosen():
    def first(position):
        return BOARD_GAMES.moves(position)[0]

    game = play_game(chess.from_fen("8/P6k/7p/8/8/8/8/K7 w - - 0 1"), BOARD_GAMES, first)
    clicked(game, "1 1", "1 7", "1 8")
    assert len(game.path) == 1
    assert clicked(game, "2").path[1].pieces[1, 8].letter == "R"


@pytest.mark.parametrize("opponent", [lambda state: 1 / 0, lambda state: "XXXXXXXXX"])
def test_a_faulty_opponent_is_reported_and_the_move_is_kept(opponent):
    game = clicked(play_game(tic_tac_toe.START, TIC, opponent), "5")
    assert game.path[-1] == "....X...."
    assert "ZeroDivisionError" in game.caption.value or "XXXXXXXXX" in game.caption.value


def test_the_strength_chart_takes_only_scores():
    assert "75% with 10" in strength_chart({"<b>": {10: [1, 0.5]}}).description
    with pytest.raises(CourseError):
        strength_chart({"it": {10: [2]}})


def test_the_player_shows_the_bounds_by_which_the_search_chose():
    for seed in range(20):
        rules = random_game(seed, ["max", "min", "chance"])
        search = monte_carlo._Search(0, in_full(rules), seed, 1, 10**6)
        results = ((*one, search.rules.utility(one[1])) for one in islice(search.playouts(), 30))
        steps = list(steps_of(search.root, results, 1))
        assert steps[-1].counts[search.root] == (search.root.total, 30)
        for step in (step for step in steps if step.bounds):
            highest = max(map(sum, step.bounds.values()))
            assert sum(step.bounds[step.way[-1]]) == pytest.approx(highest)


@pytest.mark.parametrize("depth", range(7))
def test_the_order_of_a_random_tree_changes_the_work_and_not_the_value(depth):
    runs = [games.alpha_beta(*games.random_tree(depth, o, 3)) for o in ("best", "random", "worst")]
    assert len({run.value for run in runs}) == 1
    assert runs[0].leaves == 3 ** math.ceil(depth / 2) + 3 ** (depth // 2) - 1 <= runs[1].leaves


def test_a_search_that_has_an_alpha_shows_it_though_it_makes_no_cut():
    def search(state, rules, alpha=-math.inf):
        values = [search(there, rules) for there in rules.moves(state)]
        best = max if rules.to_move(state) == "max" else min
        return best(values) if values else rules.utility(state)

    film = games.watch(search, *games.from_lists([[2, 1], [4, 3]])).film()
    assert "α = 1" in film.frame(6).description
    assert len({(film.frame(step).width, film.frame(step).height) for step in film.steps}) == 1


def test_moves_that_have_no_picture_are_drawn_with_their_numbers():
    start, rules = games.from_lists([[1, 2], [3, 4]])
    assert ">37<" in games.draw_moves(start, rules, {(1,): 37}).svg


@pytest.mark.parametrize(
    "state, rules",
    [
        (((2, 0, 5), "min"), games.nim.RULES),
        ("X...O..X.", TIC),
        (games.connect_four.after("4444441"), games.connect_four.RULES),
    ],
)
def test_a_moves_number_is_where_that_move_is_clicked(state, rules):
    board = rules.board(state, None, ())
    scale = board.height / (110 if rules.win > 1 else 66 if rules is TIC else 72)
    margin = (4, 3) if rules is games.nim.RULES else (0, 0)
    parts = {one.get("data-pick"): one for one in ElementTree.fromstring(board.svg).iter()}
    assert len(rules.spots(state)) == len(rules.moves(state))
    for (part,), spot in zip(rules.clicks(state), rules.spots(state)):
        for share, edge, near, side in zip(spot, margin, "xy", ("width", "height")):
            at = share * board.height / scale - edge - float(parts[part].get(near))
            assert -3 < at < float(parts[part].get(side)) + 3


def test_a_study_moves_for_both_sides_and_asks_only_about_unfinished_games():
    asked = []
    game = clicked(study("XX.OO....", TIC, lambda board: asked.append(board) or 77), "9")
    assert game.path == ["XX.OO....", "XX.OO...X"]
    assert not any(TIC.is_over(board) for board in asked)
    assert game.screen.value.count(">77<") == 3
    assert "You" not in clicked(game, "6").caption.value


@pytest.mark.parametrize("value", [lambda board: 1 / 0, lambda board: None])
def test_a_faulty_adviser_is_reported_and_the_game_goes_on(value):
    game = clicked(play_game(tic_tac_toe.START, TIC, perfect, value=value), "5")
    assert len(game.path) == 3
    assert "ZeroDivisionError" in game.caption.value or "None" in game.caption.value


def test_what_the_opponent_prints_is_shown_as_text_until_the_move_is_undone():
    game = clicked(play_game(tic_tac_toe.START, TIC, lambda s: print("<b>") or perfect(s)), "5")
    assert "&lt;b&gt;" in game.caption.value
    game.undo()
    assert "&lt;" not in game.caption.value


def test_an_opponents_picture_is_shown_with_its_move_even_after_undo():
    def opponent(board):
        table = {depth: dict.fromkeys(TIC.moves(board), 770 + depth) for depth in (1, 2)}
        return perfect(board), games.draw_depths(board, TIC, table)

    game = clicked(play_game(tic_tac_toe.START, TIC, opponent), "5")
    assert (len(game.path), game.screen.value.count(">772<")) == (3, 8)
    assert clicked(game, "9").screen.value.count(">772<") == 6
    game.undo()
    assert game.screen.value.count(">772<") == 8
    game.undo()
    assert ">772<" not in game.screen.value


def test_a_moves_column_is_the_one_that_was_played():
    for column in range(1, 8):
        for height in range(6):
            before, now = (connect_four.after(str(column) * n) for n in (height, height + 1))
            assert connect_four.column(before, now) == column


def test_the_picture_of_two_moves_has_the_values_of_minimax():
    board, evaluate = connect_four.after("4453"), connect_four.open_lines
    rules = connect_four.RULES
    values = [games.minimax(there, rules, 1, evaluate).value for there in rules.moves(board)]
    said = games.draw_two_moves(board, rules, evaluate).description.replace("−", "-")
    assert [int(value) for value in re.findall(r"-?\d+", said)] == values
    with pytest.raises(CourseError):
        games.draw_two_moves(connect_four.after("1212121"), rules, evaluate)
