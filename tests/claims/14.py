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

# Below: Which of the three do we pull next?
a, b, c = parts.values()
assert sum(b) > max(sum(a), sum(c)) and a[0] > b[0] and c[1] > b[1]
assert (round(b[1], 2), round(c[1], 2)) == (0.96, 1.36)
assert (round(a[1], 2), round(log(100), 1), round(log(1000), 1)) == (0.51, 4.6, 6.9)

# Above: Those who only explore
exploit, both, explore = (line[990] for line in lines.values())
assert 40 < exploit < 80
assert both > 90
assert 30 < explore < 37

# Below: Only the free corner saves X
run = games.mcts("X...O.O.X", tic, playouts=20, seed=5)
assert path[:2] == ["X...O.O.X", run.best]
assert run.tried[0][1] > 1.5 * run.tried[1][1]
assert run.film().frame(37).description.count("MIN takes the highest bound, 0.0 + 2.5") == 1
assert run.film().frame(29).description.startswith("Playout 8. Select")

# Below: After seven playouts
seven = games.mcts("X...O.O.X", tic, playouts=7, seed=5).tried
assert seven[0] == ("X.X.O.O.X", 3, 1) and {one[1:] for one in seven[1:]} == {(1, -1)}
assert "result is 0" in games.draw_phases("X...O.O.X", tic, 8, seed=5).description
assert (round(bound(3, 3, 7, 2), 1), round(bound(-1, 1, 7, 2), 1)) == (2.6, 1.8)

# Above: Then the corner's rises, and stays high
corner, side = lines.values()
assert all(corner[n] > side[n] + 0.1 for n in (400, 1000, 2000))

# Above: This X chooses the winning reply
assert max(corner.children, key=lambda reply: reply.visits).state == "X.X.O.O.X"
assert max(reply.visits for reply in corner.children) > corner.visits / 2

# Above: The corners are now visited the least
assert set(sorted(visits, key=visits.get)[:2]) == corners
assert len(table) * 6000 == 36_000
assert not any(mcts(trap, tic, 1000, random.Random(seed)) in corners for seed in range(10))

# Below: The line crosses at about 70
shares = {n: sum(some) / len(some) for n, some in scores.items()}
assert shares[24] < shares[8] < 0.5 < shares[200]
assert 0.35 < shares[64] < 0.65
assert shares[600] > 0.75

# Above: It chooses the centre
assert games.mcts(connect_four.START, four, playouts=20_000).best == connect_four.after("4")
