"""The three games, against published perft counts and against python-chess."""

import random
import re

import chess as peer
import networkx as nx
import pytest

from coursekit import CourseError
from coursekit.pieces import (
    Board,
    Shell,
    checkers,
    chess,
    perft,
    referee,
    shortest_route,
    views,
    xiangqi,
)
from coursekit.pieces.board import marks_of
from coursekit.pieces.game import Position

KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
ENDGAME = "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1"
PROMOTIONS = "r3k2r/1P4P1/8/2pP4/8/8/1p4p1/R3K2R w KQkq c6 0 1"


def square(name):
    return ord(name[0]) - 96, int(name[1:])


def placed(module, text, side=0):
    marks = {square(word[1:]): word[0] for word in text.split()}
    return Position(module.GAME, module.GAME.set_up(marks), side)


class Match:
    def __init__(self, position, seed=None):
        self.shell = Shell(seed)
        self.referee = self.shell.spawn(referee, position)

    def ask(self, *request):
        self.shell.send(self.referee, (self.shell, *request))
        (reply,) = self.shell.flush()
        return reply

    def play(self, move):
        return self.ask("play", move.here, move.there, *move.becomes)

    def pieces_say(self):
        """Where every living piece believes that it is."""
        for process in self.shell.scheduler.living:
            if process is not self.referee:
                self.shell.send(process, (self.shell, "location"))
        return sorted(self.shell.flush())


@pytest.mark.parametrize(
    ("position", "counts"),
    [
        (chess.start(), [20, 400, 8902, 197281]),
        (chess.from_fen(KIWIPETE), [48, 2039, 97862]),
        (chess.from_fen(ENDGAME), [14, 191, 2812, 43238]),
        (checkers.start(), [7, 49, 302, 1469, 7361, 36768]),
        (xiangqi.start(), [44, 1920, 79666]),
    ],
    ids=["chess", "kiwipete", "endgame", "checkers", "xiangqi"],
)
def test_perft(position, counts):
    assert [perft(position, depth) for depth in range(len(counts) + 1)] == [1, *counts]


@pytest.mark.parametrize("fen", [chess.START, KIWIPETE, ENDGAME, PROMOTIONS])
def test_the_referee_agrees_with_python_chess(fen):
    for seed in range(4):
        rng, board, match = random.Random(seed), peer.Board(fen), Match(chess.from_fen(fen), seed)
        for _ in range(120):
            moves = {repr(move): move for move in match.ask("moves")}
            assert sorted(moves) == sorted(move.uci() for move in board.legal_moves), board.fen()
            if not moves:
                assert ("Checkmate" in match.ask("position").status()) == board.is_checkmate()
                break
            rare = [m for m in moves.values() if m.partner or m.takes not in ((), (m.there,))]
            move = rng.choice(rare if rare and rng.random() < 0.5 else list(moves.values()))
            assert match.play(move)[0] == "yes"
            board.push_uci(repr(move))
        assert match.ask("position") == chess.from_fen(board.fen(en_passant="fen"))
        assert match.pieces_say() == sorted(match.ask("position").pieces)


@pytest.mark.parametrize("game", [checkers, xiangqi, chess])
def test_processes_and_plain_functions_play_the_same_game(game):
    for seed in range(3):
        rng, position, match = random.Random(seed), game.start(), Match(game.start(), seed)
        for _ in range(100):
            moves = position.moves()
            assert match.ask("moves") == moves
            here, there = rng.choice(list(position.pieces)), rng.choice(list(position.game.board))
            if (here, there) not in [move[:2] for move in moves]:
                verdict, reason = match.ask("play", here, there)
                assert verdict == "no" and reason.endswith(".")
            if moves:
                position = position.after(move := rng.choice(moves))
                assert match.play(move) == ("yes", position.status())
        assert match.pieces_say() == sorted(position.pieces)


def fen(placement, rest="w - -"):
    return chess.from_fen(f"{placement} {rest}")


@pytest.mark.parametrize(
    ("position", "move", "words"),
    [
        (chess.start(), "e7 e5", "white's turn"),
        (chess.start(), "e4 e5", "no piece on e4"),
        (chess.start(), "a1 a3", "blocked by the pawn on a2"),
        (chess.start(), "g1 g3", "does not move like that"),
        (chess.start(), "g1 e2", "your own piece"),
        (chess.start(), "e2 d3", "only to capture"),
        (chess.start(), "e2 e9", "not one of this game's squares"),
        (fen("4k3/8/8/8/8/4p3/4P3/4K3"), "e2 e3", "cannot capture that way"),
        (fen("4k3/4r3/8/8/8/8/4B3/4K3"), "e2 d3", "in check from the rook on e7"),
        (fen("4k3/8/8/8/8/8/8/4K2R"), "e1 g1", "never moved"),
        (fen("4k3/8/8/8/8/8/8/RN2K3", "w Q -"), "e1 c1", "must be empty"),
        (fen("4k3/4r3/8/8/8/8/8/4K2R", "w K -"), "e1 g1", "out of check"),
        (fen("4k3/5r2/8/8/8/8/8/4K2R", "w K -"), "e1 g1", "across f1"),
        (fen("4k3/6r1/8/8/8/8/8/4K2R", "w K -"), "e1 g1", "in check from the rook on g7"),
        (fen("4k3/8/8/K1pP3r/8/8/8/8", "w - c6"), "d5 c6", "in check from the rook on h5"),
        (fen("7k/5Q2/6K1/8/8/8/8/8", "b - -"), "h8 g8", "Stalemate"),
        (fen("7k/6Q1/6K1/8/8/8/8/8", "b - -"), "h8 g8", "Checkmate: white wins"),
        (placed(checkers, "Mc3 Mg3 md4"), "g3 h4", "compulsory, and the man on c3 can"),
        (placed(checkers, "Mc3 Md4 ma7"), "c3 e5", "over one of the other side's"),
        (placed(checkers, "Mc3 ma7"), "c3 b2", "does not move like that"),
        (xiangqi.start(), "b3 b8", "exactly one piece"),
        (xiangqi.start(), "d1 c2", "leave its palace"),
        (xiangqi.start(), "b1 d2", "blocked by the elephant on c1"),
        (placed(xiangqi, "Ke1 ke10 He5"), "e5 c6", "generals facing"),
        (placed(xiangqi, "Kd1 ke10"), "d1 e1", "generals facing"),
        (placed(xiangqi, "Ke1 kd10 ce8 Ra2"), "a2 e2", "check from the cannon"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_has_its_reason(position, move, words):
    verdict, reason = Match(position).ask("play", *map(square, move.split()))
    assert verdict == "no" and words in reason


def test_a_multiple_jump_goes_on_until_the_man_is_crowned():
    match = Match(placed(checkers, "Mb4 Mh2 mc5 me7 mg7"))
    assert match.ask("play", (2, 4), (4, 6)) == ("yes", "Black must jump again.")
    assert "must go on" in match.ask("play", (8, 2), (7, 3))[1]
    assert match.ask("play", (4, 6), (6, 8)) == ("yes", "White to move.")
    assert match.ask("position") == placed(checkers, "Kf8 Mh2 mg7", side=1)
    assert any("promote" in event.text for event in match.shell.history().events)


def test_the_referee_ends_a_race():
    def hand(me, judge, here, shell):
        me.send(judge, (me, "play", here, (6, 3)))
        me.send(shell, (here, (yield judge)[0]))

    winners = set()
    for seed in range(10):
        match = Match(chess.start(), seed)
        for here in [(7, 1), (6, 2)]:
            match.shell.spawn(hand, match.referee, here, match.shell)
        (winner,) = [here for here, verdict in match.shell.flush() if verdict == "yes"]
        winners.add(winner)
        assert match.pieces_say() == sorted(match.ask("position").pieces)
    assert len(winners) == 2


def test_a_board_and_a_piece_of_ones_own():
    position = chess.from_drawing("..k..\n.....\n.....\nR.#.Z\n.K...", Z=chess.knight)
    rook = {move.there for move in position.moves() if move.here == (1, 2)}
    assert (2, 2) in rook and (4, 2) not in rook
    with pytest.raises(CourseError, match="TypeError"):
        chess.from_drawing("k.K", Z=lambda here: True)
    assert "hole" in position.choose((1, 2), (4, 2))
    assert {move.there for move in position.moves() if move.here == (5, 2)} == {
        (3, 1),
        (3, 3),
        (4, 4),
    }


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (" w KQkq - 0 1", "", "For example"),
        ("/8/8/8/8", "/8/8/8", "8 ranks.* 7"),
        ("/8/8/8/8", "/8/7/8/8", "Rank 5 .* has 7 squares"),
        ("RNBQ", "RXBQ", "Rank 1 .* 'X'"),
        (" w ", " x ", "'x'"),
        ("KQkq", "KQx", "'KQx'"),
        ("BNR", "BN1", "castling right K"),
        ("- 0", "e3 0", "rank 6"),
        ("- 0", "e6 0", "e6.* pawn"),
        ("0 1", "0 one", "'one'"),
        ("qkb", "qqb", "black has 0"),
        ("RNBQ", "PNBQ", "pawn .* a1"),
        ("/8/8/8/8", "/5N2/8/8/8", "check .* f6"),
    ],
)
def test_a_bad_fen_gets_its_cause(old, new, words):
    with pytest.raises(CourseError, match=words):
        chess.from_fen(chess.START.replace(old, new))


def test_fen_as_people_paste_it():
    for text in [
        f'  "{KIWIPETE}"\r\n',
        KIWIPETE.replace(" ", " \t"),
        KIWIPETE[:-4].replace(" w", " W"),
    ]:
        assert chess.from_fen(text) == chess.from_fen(KIWIPETE)


def test_mangled_fen_is_read_as_python_chess_reads_it_or_refused():
    rng, accepted = random.Random(4), 0
    for _ in range(800):
        text = list(rng.choice([KIWIPETE, ENDGAME, PROMOTIONS]))
        text[rng.randrange(len(text))] = rng.choice([*"KQRBNPkqrbnp18/ -9é", ""])
        try:
            position = chess.from_fen("".join(text))
        except CourseError:
            continue
        accepted += 1
        board = peer.Board(" ".join("".join(text).replace(" B ", " b ").split()[:4]))
        assert sorted(map(repr, position.moves())) == sorted(m.uci() for m in board.legal_moves)
    assert accepted > 50


def test_perft_has_a_limit():
    for arguments in [(chess.start(), 9, 500), (chess.start(), -1), (chess.START, 1)]:
        with pytest.raises(CourseError):
            perft(*arguments)


def test_routes_agree_with_networkx():
    rng = random.Random(5)
    for _ in range(30):
        board = Board(rng.sample(list(Board.rectangle(6, 5)), 20))
        graph = nx.Graph([(a, b) for a in board for b in board if chess.knight(a, b, "") or a == b])
        start, goal = rng.sample(list(board), 2)
        expected = nx.single_source_shortest_path_length(graph, start).get(goal)
        assert shortest_route(chess.knight, start, goal, board).cost == expected
    with pytest.raises(CourseError, match="here, there, team"):
        shortest_route(lambda here: True, (1, 1), (2, 2))


def test_the_board_is_played_by_clicks():
    table = views.board(chess.from_fen(PROMOTIONS))
    table.choice.value = "knight"
    table.pick("2 7")
    assert "2 legal squares" in table.caption.value
    table.pick("2 5")
    assert "No. The pawn on b7" in table.caption.value
    table.pick("1 8")
    assert marks_of(repr(table.position).rpartition("\n")[0])[1, 8] == "N"
    assert re.search("promote", table.screen.value) and table.film().frame(table.film().steps[-1])
    table.undo()
    assert table.position == chess.from_fen(PROMOTIONS)


def test_the_designer_says_why_a_goal_is_out_of_reach():
    designer = views.designer(chess.bishop)
    assert "has 7 moves. It reaches h8 in 1 move" in designer.caption.value
    designer.pick("2 1")
    assert "visits only 32 squares" in designer.caption.value


def test_the_board_announces_check_and_a_further_jump_and_plays_after_an_undo():
    def click(table, *squares):
        for square in squares:
            table.pick(square)
        return table.caption.value

    table = views.board(chess.start())
    click(table, "5 2", "5 4", "6 7", "6 6")
    steps = len(table.film().steps)
    assert click(table, "4 1", "8 5").startswith("Check! Black to move.")
    assert click(table, "7 7").startswith("Check!")
    table.undo()
    assert len(table.film().steps) == steps
    table.restart()
    table.undo()
    assert len(table.film().steps) == steps
    rng, table = random.Random(1), views.board(checkers.start())
    while not table.position.jumper:
        move = rng.choice(table.position.moves())
        said = click(table, *("{} {}".format(*square) for square in move[:2]))
    assert "must jump again" in said
