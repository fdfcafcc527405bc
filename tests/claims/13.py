# Above: Every one loses
assert [minimax(there, rules) for there in moves(start)] == [-1] * 10
assert all(moves(there) == nim.moves(there) for there in moves(start))

# Above: find the one move that wins for MAX
assert sorted(minimax(there, rules) for there in moves(small)) == [-1, -1, 1]

# Below: Will any leaf of the third be skipped?
assert games.watch(alpha_beta, root, tree).leaves == 7
assert games.watch(alpha_beta, *games.from_lists([[3, 12, 8], [2, 4, 6], [2, 14, 5]])).leaves == 5

# Below: They agree that it is a draw
full = games.minimax(tic_tac_toe.START, tic_tac_toe.RULES)
assert (full.value, full.examined, full.leaves) == (0, 549_946, 255_168)
assert alpha_beta(tic_tac_toe.START, tic_tac_toe.RULES) == 0

# Above: at depth 8 it reads 161 leaves of 6,561
assert lines["best order"] == lines["Knuth and Moore"]
assert (lines["best order"][8], 3**8) == (161, 6_561)
assert lines["best order"][8] < lines["random order"][8] < lines["worst order"][8]

# Below: in this game its utility is over a million
assert four.utility(connect_four.after("1212121")) > 1_000_000
assert len(board.lines()) == 69
for depth in range(4):
    assert (
        look_ahead(board, four, depth, evaluate)
        == games.minimax(board, four, depth, evaluate).value
    )

# Below: It takes the centre, which
assert (hasty, reply, careful) == tuple(map(connect_four.after, ["334644", "3346442", "334642"]))
assert games.alpha_beta(hasty, four, 3).reason == "MAX wins by force."
assert games.alpha_beta(hasty, four, 2).value == games.alpha_beta(careful, four, 3).value == 0

# Above: Everything in this opponent is yours
assert think(connect_four.after("11223")) == connect_four.after("112234")

# Below: have only 5,478 different states
assert len(table) == 5_478

# Below: MAX should throw with 7 or less
for total in range(4, 11):  # with less, a throw has no risk
    assert (games.expectimax((total, 0, "max"), dice).best[2] == "max throws") == (total <= 7)

# Above: And here is a whole game
mate = games.alpha_beta(puzzle, games.BOARD_GAMES, depth=3)
assert (mate.reason, mate.best.pieces[1, 6].letter) == ("MAX wins by force.", "R")
