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
slots = play_slots(seed=91)
assert (slots.chances[1], slots.follow([1])[-1][1]) == (0.7, [-1])

# Below: the rule went back to it
slots = play_slots(bounds=True, seed=61)
for _ in range(27):
    counts = [(sum(one), len(one), sum(map(len, slots.path[-1]))) for one in slots.path[-1]]
    assert slots.bounds() == [bound(*one, c=2) for one in counts]
    slots.follow_the_rule()
assert (slots.chances[2], slots.path[-1][2][0]) == (0.7, -1)
assert len(slots.path[-1][2]) > 15
rng = random.Random(0)
for pulls, error in (25, 0.2), (100, 0.1):
    squares = [(sum(rng.choices([1, -1], k=pulls)) / pulls) ** 2 for _ in range(500)]
    assert round(sqrt(sum(squares) / 500), 1) == error
assert (round(log(3), 1), round(log(1000), 1)) == (1.1, 6.9)

# Above: At 2, nobody is
stuck, blue = {}, {}
for c in (0, 1, 2, 5):
    pulls = [gamble(c, random.Random(seed)).count(1) for seed in range(500)]
    stuck[c], blue[c] = sum(n < 100 for n in pulls), sum(pulls)
assert stuck[0] > 100 > 10 > stuck[1] > stuck[2] == 0
assert blue[1] > blue[2] > blue[5]

# Below: Only A blocks
tree = games.mcts(small, tic, playouts=3).phases(tic_tac_toe.draw).tree
assert [games.minimax(node.state, tic).value for node in tree.names] == [0, -1, -1]
assert [node.total for node in tree.names] == [0, 1, -1]

# Above: So B's total fell
tree = games.mcts(small, tic, playouts=11).phases(tic_tac_toe.draw).tree
a, b, _ = tree.names
assert a.visits > b.visits
assert max(b.children, key=lambda reply: reply.visits).total == -2

# Below: So the corner's average rises
corner, side = lines.values()
assert corner[30] < side[30]
assert all(corner[n] > side[n] + 0.1 for n in (400, 1000, 2000))

# Above: the two corners are visited the least
early, late = (grow(trap, tic, playouts, random.Random(0)).children for playouts in (30, 1000))
assert max(early, key=lambda one: one.visits).state in corners
late.sort(key=lambda one: one.visits)
assert {one.state for one in late[:2]} == corners
for node in late[:2]:
    assert max(node.children, key=lambda reply: reply.visits).state in ("X.X.O.O.X", "X.O.O.X.X")
    assert node.total / node.visits > 0.2
assert len(table) * 6000 == 36_000
for seed in range(10):
    assert most_visited(grow(trap, tic, 1000, random.Random(seed))).state not in corners

# Above: It spends its playouts
tried = grow(connect_four.after("33464"), four, 3000, random.Random(0)).children
losing = [one for one in tried if games.alpha_beta(one.state, four, 3).value > 0]
assert len(losing) == 4
assert max(tried, key=lambda one: one.visits).state == connect_four.after("334642")
assert sum(one.visits for one in losing) < 3000 / 4

# Below: About 400
central, yours = ([sum(some) / 30 for some in row.values()] for row in scores.values())
assert central == sorted(central)
assert yours == sorted(yours)
assert 0.4 < yours[-1] < 0.65 < 0.75 < central[-1]

# Above: It chooses the centre
for key in (lambda one: one.visits), (lambda one: one.total / one.visits):
    assert max(opening.children, key=key).state == connect_four.after("4")
