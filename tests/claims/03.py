# Above: Thirty states are few enough to draw
assert len(boards) == 30

# Above: One path has become four
assert len(paths) == 4

# Above: The paths of two moves wait behind
lengths_now = [len(path) - 1 for path in paths[1:] + extensions(paths, moves)]
assert lengths_now == sorted(lengths_now)
assert set(lengths_now) == {1, 2}

# Above: Four moves. Did you do as well?
assert len(search1(start, goal, moves)) == 5

# Below: It needs 26
assert run.examined == 26
assert sum(depth <= 3 for depth in search.distances(start, moves).values()) == 25

# Above: it examined 104 nodes
forgetful = search.watch(search1, start, "BBBW_", moves)
assert (forgetful.outcome, forgetful.examined) == ("impossible", 104)

# Above: Thirty states, each examined once
assert search.watch(breadth_first, start, "BBBW_", moves).examined == 30
games = [(first, last) for first in boards for last in boards]
assert all(search.breadth_first(*game, moves).path == breadth_first(*game, moves) for game in games)

# Above: No game needs more than five
assert max(lengths) == 5
assert lengths.total() == 900

# Above: it has reached its limit
assert search.breadth_first(1, 0, add_or_double, limit=1000).outcome == "limit"

# Below: find the two nodes for B
run = search.watch(depth_first, "S", "G", streets.moves)
assert (run.path, [town for _, town in run.tree()]) == (list("SCG"), list("SABCG"))
replay = run.replay()
nodes = [n for n in replay.nodes_at(2) if replay.record.states[n] == "B"]
assert [replay.mark(n, 2) for n in nodes] == ["replaced", "frontier"]

# Below: It has tens of thousands of moves
assert len(broad) == 5
assert 20_000 <= len(deep) < 100_000
assert deep[:4] != broad[:4]

# Above: To find a path of 31 moves
hardest = search.breadth_first("8672543_1", solved, tiles.moves)
assert (hardest.cost, hardest.examined, hardest.stored) == (31, 181_440, 181_440)
assert {len(moves(board)) for board in boards} == {4}
layers = Counter(search.distances("8672543_1", tiles.moves).values())
assert round(layers[14] ** (1 / 14), 1) == 1.7

# Above: The line of bidirectional search is less steep
assert max(distance.values()) == 31
assert round(sum(len(tiles.moves(board)) for board in distance) / len(distance), 1) == 2.7
near, far = ({name: solve(board_at[n]) for name, solve in solvers.items()} for n in (8, 18))
assert {one.cost for one in far.values()} == {18}
growth = {name: far[name].examined / near[name].examined for name in solvers}
assert 1 < growth["bidirectional"] == min(growth.values())

# Above: Nine characters can be arranged in 362,880 ways
assert len(set(permutations(solved))) == 362_880 == 2 * len(distance)

# Above: Swap two tiles, and the puzzle cannot be solved
assert "21345678_" not in distance
assert tiles.solve("213456789ABCDEF_", "123456789ABCDEF_").outcome == "impossible"
