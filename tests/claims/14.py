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

# Below: the rule went back to it
slots = play_slots(bounds=True, seed=32)
for _ in range(27):
    counts = [(sum(one), len(one), sum(map(len, slots.path[-1]))) for one in slots.path[-1]]
    assert slots.bounds() == [bound(*one, c=2) for one in counts]
    slots.follow_the_rule()
assert len(slots.path[-1][1]) > 15
assert (round(log(3), 1), round(log(1000), 1)) == (1.1, 6.9)

# Above: Here 1 is best
shares = {}
for c in (0, 0.5, 1, 2, 5, 20):
    shares[c] = [gamble(c, random.Random(seed)).count(1) / 300 for seed in range(20)]
assert max(shares, key=lambda c: sum(shares[c])) == 1
assert sum(share < 0.05 for share in shares[0]) > 5
assert max(shares[20]) < 0.5

# Below: From step 21
choosing = [step for step in run.film().steps if "highest" in run.film().frame(step).description]
assert choosing[0] == 21

# Below: Here is one of those choices
seven = games.mcts("X...O.O.X", tic, playouts=7, seed=5).tried
assert seven[0] == ("X.X.O.O.X", 3, 1)
assert path[:2] == ["X...O.O.X", run.best]
assert "1.0 + 1.6 = 2.6" in run.film().frame(29).description
assert round(bound(3, 3, 7, 2), 1) == 2.6

# Below: At the last step of the player
choice = games.mcts("X...O.O.X", tic, playouts=10, seed=5).film().frame(38)
assert "MIN takes the highest bound, 0.0 + 2.5" in choice.description
assert choice.svg.count("−1.0 + 2.5 = 1.5") == 3

# Above: the two corners are visited the least
early, late = (grow(trap, tic, playouts, random.Random(0)).children for playouts in (30, 1000))
assert max(early, key=lambda one: one.visits).state in corners
late.sort(key=lambda one: one.visits)
assert {one.state for one in late[:2]} == corners
for node in late[:2]:
    assert max(node.children, key=lambda reply: reply.visits).state in ("X.X.O.O.X", "X.O.O.X.X")
    assert node.total / node.visits > 0.2
assert len(table) * 6000 == 36_000
assert not any(mcts(trap, tic, 1000, random.Random(seed)) in corners for seed in range(10))

# Below: About 64, which is only nine
shares = {n: sum(some) / len(some) for n, some in scores.items()}
assert shares[16] < 0.3
assert 0.4 < shares[64] < 0.6
assert shares[256] > 0.75

# Above: the corner's average rises and stays high
corner, side = lines.values()
assert corner[30] < side[30]
assert all(corner[n] > side[n] + 0.1 for n in (400, 1000, 2000))

# Above: It chooses the centre
assert games.mcts(connect_four.START, four, playouts=20_000).best == connect_four.after("4")
