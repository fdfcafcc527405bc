# Above: All ten are −1
assert [minimax(there, rules) for there in moves(start)] == [-1] * 10
assert all(moves(there) == nim.moves(there) for there in moves(start))
assert all(-1 in [minimax(reply, rules) for reply in moves(there)] for there in moves(start))

# Below: The number that you found
by_hand = play_minimax(small, rules)
for _ in range(4):
    for node in range(1, len(by_hand.tree.parents)):
        by_hand.pick(str(node))
assert by_hand.path[-1][0] == 1
assert [there for there in moves(small) if minimax(there, rules) == 1] == [((1, 1), "min")]

# Above: β go back to ∞
assert games.watch(alpha_beta, root, points).leaves == 7
assert "α=3, β=∞" in games.watch(alpha_beta, root, points).film().frame(10).svg
said = [games.watch(alpha_beta, root, points).film().frame(n).description for n in (6, 8)]
assert "α rises to 3" in said[0]
assert "β falls to 2" in said[1]

# Above: the whole last pair is cut
read, (top, deeper) = [], games.from_lists([[[4, 7], [8, 1]], [[2, 3], [9, 6]]])
spy = games.Rules(
    deeper.moves, deeper.to_move, lambda end: read.append(deeper.utility(end)) or read[-1]
)
assert alpha_beta((1, 0), deeper, 7) == 3
assert (alpha_beta(top, spy), read) == (7, [4, 7, 8, 2, 3])

# Below: minimax examines 549,946 nodes
full = games.minimax(tic_tac_toe.START, tic_tac_toe.RULES)
assert (full.value, full.examined, full.leaves) == (0, 549_946, 255_168)
assert alpha_beta(tic_tac_toe.START, tic_tac_toe.RULES) == 0
assert round(full.examined / games.alpha_beta(tic_tac_toe.START, tic_tac_toe.RULES).examined) == 30

# Below: makes no cut at all
assert [games.alpha_beta(*games.random_tree(3, o)).leaves for o in ("worst", "best")] == [27, 11]

# Above: the best order reads 161 leaves
assert lines["best order"] == fewest
assert (lines["minimax"][4], fewest[8], lines["minimax"][5]) == (81, 161, 243)

# Below: Here is one of each kind
assert [connect_four.after("36474").lines()[n] for n in kinds.values()] == [
    title[:4] for title in kinds
]

# Above: That is the board in the picture
assert evaluate(board) == connect_four.open_lines(board) == 23

# Above: The bottom square of the centre
assert [evaluate(there) for there in four.moves(connect_four.START)] == [3, 4, 5, 7, 5, 4, 3]

# Below: Under each of O's seven moves
assert "43, 39, 41, 31, 43, 39, 43" in games.draw_two_moves(board, four, evaluate).description

# Below: in this game its utility is over a million
assert four.utility(connect_four.after("1212121")) > 1_000_000
assert len(board.lines()) == 69
for depth in range(4):
    assert (
        look_ahead(board, four, depth, evaluate)
        == games.minimax(board, four, depth, evaluate).value
    )

# Below: see the danger come into sight
chosen = [choose(board, four, opinions(board, four, depth, evaluate)) for depth in (1, 2, 3, 4)]
hasty, careful = map(connect_four.after, ["364744", "364742"])
assert chosen == [hasty, hasty, hasty, careful]
assert games.alpha_beta(hasty, four, 3).reason == "MAX wins by force."
assert games.alpha_beta(hasty, four, 2).value == games.alpha_beta(careful, four, 3).value == 0
assert [n for n, v in enumerate(opinions(board, four, 4, evaluate).values(), 1) if v < 1e6] == [
    1,
    2,
    5,
]
assert [seen_at(depth).description.count("MAX wins") for depth in (3, 4)] == [0, 4]

# Below: it could see only the first two boards
assert short_sighted(board) == path[0]
assert short_sighted(path[1]) == path[2]
assert four.utility(path[3]) > 0
assert evaluate(path[1]) < 100
by_depth = [sum(opinions(board, four, depth, evaluate).values()) for depth in (1, 2, 3)]
assert by_depth[0] < by_depth[1] > by_depth[2]

# Above: buys a whole move of depth
assert connect_four.column(opening, centre_first(opening)[0]) == 4
assert quick < games.alpha_beta(opening, four, 5, evaluate).examined

# Below: what your program thought at each depth
assert think(connect_four.after("11223"))[0] == connect_four.after("112234")

# Above: the 9 is cut
assert games.watch(alpha_beta, *games.from_lists([5, [[[2, 9], 7], 8]])).leaves == 4

# Below: That takes 1 × 3 × 1
assert games.minimax(*games.random_tree(3, "best")).value == 21

# Below: have only 5,478 different states
assert len(table) == 5_478

# Below: MAX should throw with 7 or less
assert round(games.expectimax((10, 0, "max"), dice).value, 2) == 0.71
for total in range(4, 11):  # with less, a throw has no risk
    assert (games.expectimax((total, 0, "max"), dice).best[2] == "max throws") == (total <= 7)

# Above: The lines cross between 7 and 8
assert [round(value, 2) for value in outcomes.values()] == [0.23, 0.71, -1, -1, -1, -1]

# Above: The rook goes to a6
mate = games.alpha_beta(puzzle, games.BOARD_GAMES, depth=3)
for answer in games.BOARD_GAMES.moves(mate.best):
    end = games.alpha_beta(answer, games.BOARD_GAMES, depth=1).best
    assert end.winner() == "white"
    assert (
        (end.pieces[1, 7].letter == "R") if "R" in repr(answer) else end.pieces[2, 7].letter == "P"
    )
assert (mate.reason, mate.best.pieces[1, 6].letter) == ("MAX wins by force.", "R")
