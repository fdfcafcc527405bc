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

# Above: Those who only explore
exploit, both, explore = (line[990] for line in lines.values())
assert 40 < exploit < 80
assert both > 95
assert 30 < explore < 37

# Below: Only the free corner saves X
run = games.mcts("X.O.O...X", tic, playouts=24, seed=2)
assert run.best == "X.O.O.X.X"
assert run.tried[0][1] >= 2 * run.tried[1][1]

# Above: The corners are now visited the least
assert set(sorted(visits, key=visits.get)[:2]) == corners
assert len(table) * 6000 == 36_000
assert not any(mcts(trap, tic, 1000, random.Random(seed)) in corners for seed in range(10))

# Below: Roughly 50, which is only seven
shares = {n: sum(some) / len(some) for n, some in scores.items()}
assert shares[8] < shares[24] < 0.5 < shares[200]
assert 0.35 < shares[64] < 0.65
assert shares[600] > 0.75

# Above: It chooses the centre
assert games.mcts(connect_four.START, four, playouts=20_000).best == connect_four.after("4")
