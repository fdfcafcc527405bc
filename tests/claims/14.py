# Above: They close in on 0.3
import statistics

import pytest

for n, dots in zip((4, 16, 64, 256), spread.values()):
    assert 0.75 < statistics.stdev(dots) * sqrt(n) < 1.05
assert round(statistics.mean(dots), 1) == 0.3

# Above: But the lowest is in the right place
assert [games.alpha_beta(board, tic).value for board in tic.moves(corner)] == [1, 1, 1, 0] + [1] * 4
for seed in range(5):
    rng = random.Random(seed)
    assert min(tic.moves(corner), key=lambda one: average(one, tic, 500, rng)) == "X...O...."

# Above: four bad replies hide the one good one
corners, table = {"X.O.O...X", "X...O.O.X"}, tic.moves(trap)
assert plain(trap)[0] in corners
assert {board for board in table if games.alpha_beta(board, tic).value == 1} == corners
assert {games.alpha_beta(board, tic).value for board in set(table) - corners} == {0}


def exact(board):
    options = tic.moves(board)
    return sum(map(exact, options)) / len(options) if options else tic.utility(board)


assert set(sorted(table, key=exact)[:2]) == corners
after_corner, after_side = ([exact(b) for b in tic.moves(one)] for one in (a_corner, a_side))
assert [round(max(one), 1) for one in (after_corner, after_side)] == [0.5, 0.3]
assert [sum(after_corner) / 5, sum(after_side) / 5] == pytest.approx([-0.17, -0.09], abs=0.011)

# Above: it may only have been unlucky
slots = play_slots(seed=91)
assert (slots.chances[1], slots.follow([1])[-1][1]) == (0.7, [-1])

# Below: the rule went back to C
slots = play_slots(bounds=True, seed=61)
for _ in range(27):
    counts = [(sum(one), len(one), sum(map(len, slots.path[-1]))) for one in slots.path[-1]]
    assert slots.bounds() == [bound(*one, c=2) for one in counts]
    slots.follow_the_rule()
assert (slots.chances[2], slots.path[-1][2][0]) == (0.7, -1)
assert len(slots.path[-1][2]) > 15
assert [round(log(n), 1) for n in (3, 3000)] == [1.1, 8]

# Above: At 2, nobody is
stuck, blue = {}, {}
for c in (0, 1, 2, 5):
    pulls = [gamble(c, random.Random(seed)).count(1) for seed in range(500)]
    stuck[c], blue[c] = sum(n < 100 for n in pulls), sum(pulls)
assert stuck[0] > 100 > 10 > stuck[1] > stuck[2] == 0
assert blue[1] > blue[2] > blue[5]

# Below: only B blocks
tree = games.mcts(small, tic, playouts=3, seed=1102).phases(tic_tac_toe.draw).tree
assert [games.minimax(node.state, tic).value for node in tree.names] == [-1, 0, -1]
assert [node.total for node in tree.names] == [1, 0, -1]

# Above: A's average has fallen from 1 to 0
a, b, _ = games.mcts(small, tic, playouts=12, seed=1102).phases(tic_tac_toe.draw).tree.names
assert (a.total, min(reply.total for reply in a.children), b.visits - a.visits) == (0, -2, 2)
assert min(reply.visits for reply in b.children) == 2  # the worse for O has had a second visit

# Below: is far ahead
for seed in range(10):
    visits = {one.state: one.visits for one in grow(small, tic, 100, random.Random(seed)).children}
    assert visits[tic.moves(small)[1]] > 60

# Below: So the corner's average rises
for playouts in (50, 100, 200, 400, 1000):
    tried = grow(trap, tic, playouts, random.Random(305)).children
    assert (min(tried, key=lambda one: one.total / one.visits).state == a_corner) == (
        playouts < 200
    )
at_corner, at_side = lines.values()
assert at_corner[30] < at_side[30]
assert all(at_corner[n] > at_side[n] + 0.1 for n in (300, 1000))

# Above: MCTS succeeds with a few hundred
early, late = (grow(trap, tic, playouts, random.Random(0)).children for playouts in (30, 1000))
assert max(early, key=lambda one: one.visits).state in corners
late.sort(key=lambda one: one.visits)
assert {one.state for one in late[:2]} == corners
for node in late[:2]:
    assert max(node.children, key=lambda reply: reply.visits).state in ("X.X.O.O.X", "X.O.O.X.X")
    assert node.total / node.visits > 0.2
for seed in range(10):
    tried = grow(trap, tic, 400, random.Random(seed)).children
    assert max(tried, key=lambda one: one.visits).state not in corners

# Above: ends by blocking in column 2
threat, columns = connect_four.after("36474"), []
for playouts, seed in [(100, 3), (10_000, 3), *((3000, seed) for seed in range(6))]:
    tried = grow(threat, four, playouts, random.Random(seed)).children
    columns.append(connect_four.column(threat, max(tried, key=lambda one: one.visits).state))
assert columns[:2] == [4, 2]
assert set(columns[2:]) <= {1, 2, 5}

# Above: knowledge helps alpha-beta a lot
blind, yours = ([sum(some) / 30 for some in row.values()] for row in scores.values())
assert blind == sorted(blind)
assert yours == sorted(yours)
assert 0.4 < yours[-1] < 0.65 < 0.8 < blind[-2]

# Below: that one move gets most of the playouts
tried = grow(connect_four.after("41414"), four, 2000, random.Random(0)).children
assert [one.state for one in tried if one.visits > 1000] == [connect_four.after("414144")]

# Above: It chooses the centre
for key in (lambda one: one.visits), (lambda one: one.total / one.visits):
    assert max(opening.children, key=key).state == connect_four.after("4")
