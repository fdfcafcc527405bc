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

# Below: the third branch begins with
assert games.watch(alpha_beta, root, points).leaves == 7
assert "α=3, β=∞" in games.watch(alpha_beta, root, points).film().frame(10).svg
said = [games.watch(alpha_beta, root, points).film().frame(n).description for n in (6, 8)]
assert "α rises to 3" in said[0]
assert "β falls to 2" in said[1]

# Below: Three of the eight leaves are never read
read = []
spy = games.Rules(
    deeper.moves, deeper.to_move, lambda end: read.append(deeper.utility(end)) or read[-1]
)
assert (alpha_beta(top, spy), read) == (7, [4, 7, 8, 2, 3])

# Below: So the 9 is cut
assert games.watch(alpha_beta, *games.from_lists([5, [[[2, 9], 7], 8]])).leaves == 4
cuts = [film.frame(step).description for step in film.steps]
assert sum("Cut, as α = 5 and β = 2" in caption for caption in cuts) == 1

# Below: examines a thirtieth of the nodes
full = games.minimax(tic_tac_toe.START, tic_tac_toe.RULES)
assert (full.value, full.examined, full.leaves) == (0, 549_946, 255_168)
assert alpha_beta(tic_tac_toe.START, tic_tac_toe.RULES) == 0
assert round(full.examined / games.alpha_beta(tic_tac_toe.START, tic_tac_toe.RULES).examined) == 30

# Below: Here is one tree with 27 leaves
assert "27 of the 27" in pruned("worst").description
assert "11 of the 27" in pruned("best").description

# Above: To show that MAX can get 21
assert games.minimax(*games.random_tree(3, "best")).value == 21

# Above: In the best, it reads only 161
assert games.alpha_beta(*games.random_tree(10, "best")).leaves == 2 * 3**5 - 1
assert 3**4 < lines["best"][8] == 161 < 3**5
assert lines["best"][8] < lines["random"][8] < 0.75 * 3**8 < lines["worst"][8]
assert all(n == 3 ** ceil(d / 2) + 3 ** floor(d / 2) - 1 for d, n in lines["best"].items())

# Below: Here is one of each kind
assert [connect_four.after("33464").lines()[n] for n in kinds.values()] == [
    title[:4] for title in kinds
]

# Above: That is the board in the picture
assert evaluate(board) == connect_four.open_lines(board) == 17

# Above: The bottom square of the centre
assert [evaluate(there) for there in four.moves(connect_four.START)] == [3, 4, 5, 7, 5, 4, 3]

# Below: in this game its utility is over a million
assert four.utility(connect_four.after("1212121")) > 1_000_000
assert len(board.lines()) == 69
for depth in range(4):
    assert (
        look_ahead(board, four, depth, evaluate)
        == games.minimax(board, four, depth, evaluate).value
    )

# Below: How many moves ahead must O look
hasty, careful = choose(board, four, 2, evaluate), choose(board, four, 4, evaluate)
assert (hasty, careful) == tuple(map(connect_four.after, ["334644", "334642"]))
assert games.alpha_beta(hasty, four, 3).reason == "MAX wins by force."
assert games.alpha_beta(hasty, four, 2).value == games.alpha_beta(careful, four, 3).value == 0
assert short_sighted(board) == path[0]
assert short_sighted(path[1]) == path[2]
assert four.utility(path[3]) > 0

# Above: four of the seven moves lose
assert [opinions(depth).description.count("MAX wins") for depth in (3, 4)] == [0, 4]

assert all(
    look_ahead(there, four, 1, evaluate) > look_ahead(there, four, 2, evaluate)
    for there in four.moves(board)
)
assert choose(board, four, 3, evaluate) == choose(board, four, 4, evaluate)

# Above: lets us look one move deeper
assert connect_four.column(opening, centre_first(opening)[0]) == 4
assert quick < games.alpha_beta(opening, four, 5, evaluate).examined

# Below: which column it liked at each depth
assert think(connect_four.after("11223")) == connect_four.after("112234")

# Below: *both* branches return 3
assert [alpha_beta((0,), tie), alpha_beta((1,), tie, 3)] == [3, 3]

# Below: So we must remember a successor
assert choose_quickly(top_of_tie, tie, 2, None) == (0,)

# Below: their formula lies exactly
assert fewest == lines["best"]

# Below: have only 5,478 different states
assert len(table) == 5_478

# Below: MAX should throw with 7 or less
assert round(games.expectimax((10, 0, "max"), dice).value, 2) == 0.71
for total in range(4, 11):  # with less, a throw has no risk
    assert (games.expectimax((total, 0, "max"), dice).best[2] == "max throws") == (total <= 7)

# Above: And here is a whole game
assert [round(value, 2) for value in outcomes.values()] == [0.23, 0.71, -1, -1, -1, -1]
assert mate.winner() == "white" and "R" in repr(first) and "R" not in repr(reply)
mate = games.alpha_beta(puzzle, games.BOARD_GAMES, depth=3)
for answer in games.BOARD_GAMES.moves(first):
    end = games.alpha_beta(answer, games.BOARD_GAMES, depth=1).best
    assert (
        (end.pieces[1, 7].letter == "R") if "R" in repr(answer) else end.pieces[2, 7].letter == "P"
    )
assert (mate.reason, mate.best.pieces[1, 6].letter) == ("MAX wins by force.", "R")
