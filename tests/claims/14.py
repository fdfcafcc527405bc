# Above: The centre is the lowest, by far
replies = tic.moves("X........")
assert [board for board in replies if games.alpha_beta(board, tic).value == 0] == ["X...O...."]
for seed in range(5):
    some = averages("X........", tic, random.Random(seed), 500)
    assert min(some, key=some.get) == "X...O...."

# Above: More playouts would not help
corners = {"X.O.O...X", "X...O.O.X"}
assert set(sorted(table, key=table.get)[:2]) == corners
assert {board for board in table if games.alpha_beta(board, tic).value == 1} == corners
assert tic.utility(path[-1]) == 1


def exact(board):
    options = tic.moves(board)
    return sum(map(exact, options)) / len(options) if options else tic.utility(board)


assert set(sorted(table, key=exact)[:2]) == corners
assert sorted(games.alpha_beta(b, tic, 2).value for b in tic.moves("X.O.O...X")) == [-1] * 4 + [1]

# Above: may give up the best machine
slots = play_slots(seed=32)
assert (slots.chances[1], slots.follow([1])[-1][1]) == (0.7, [-1])
assert (round(log(3), 1), round(log(1000), 1)) == (1.1, 6.9)

# Above: The rule went back to it
pulled = [0, 1, 2]
while len(pulled) < 30:
    sums = [bound(sum(one), len(one), len(pulled), 2) for one in slots.follow(pulled)[-1]]
    pulled.append(sums.index(max(sums)))
assert pulled.count(1) > 15

# Above: Those who only explore
exploit, both, explore = (line[1000] for line in lines.values())
assert 40 < exploit < 80
assert both > 85
assert 30 < explore < 37
shares = {c: [gamble(c, random.Random(n)).count(best) / 10 for n in range(60)] for c in (0.5, 1, 5)}
assert mean(shares[1]) > max(mean(shares[0.5]), both) > mean(shares[5])
assert min(shares[0.5]) < 50 < min(shares[1])

# Below: Here is step 29
seven = games.mcts("X...O.O.X", tic, playouts=7, seed=5).tried
assert seven[0] == ("X.X.O.O.X", 3, 1)
assert path[:2] == ["X...O.O.X", run.best]
assert run.film().frame(29).description.startswith("Iteration 8. Select")
assert ["highest bound" in run.film().frame(step).description for step in (17, 21)] == [False, True]
assert round(bound(3, 3, 7, 2), 1) == 2.6

# Below: Now go to the last step
run = games.mcts("X...O.O.X", tic, playouts=10, seed=5)
assert "MIN takes the highest bound, 0.0 + 2.5" in run.film().frame(37).description
assert run.film().frame(37).svg.count("−1.0 + 2.5 = 1.5") == 3
assert round(bound(0, 1, 5, 2), 1) == 2.5

# Above: are now visited the least
assert {one.state for one in sorted(root.children, key=lambda one: one.visits)[:2]} == corners
assert len(table) * 6000 == 36_000
assert not any(mcts(trap, tic, 1000, random.Random(seed)) in corners for seed in range(10))

# Above: This X has found the winning reply
assert (round(table[node.state], 2), round(node.total / node.visits, 2)) == (-0.18, 0.26)
assert max(node.children, key=lambda reply: reply.visits).state == "X.X.O.O.X"
assert max(reply.visits for reply in node.children) > node.visits / 2

# Below: About 64, which is only nine
shares = {n: sum(some) / len(some) for n, some in scores.items()}
assert shares[24] < shares[8] < 0.5 < shares[200]
assert 0.4 < shares[64] < 0.5
assert shares[600] > 0.75

# Above: the corner's average rises and stays high
corner, side = lines.values()
assert corner[30] < side[30]
assert all(corner[n] > side[n] + 0.1 for n in (400, 1000, 2000))

# Above: It chooses the centre
assert games.mcts(connect_four.START, four, playouts=20_000).best == connect_four.after("4")
