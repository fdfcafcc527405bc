# Above: Memory was full before the end of layer 16
assert 1e13 < math.factorial(16) / 2 < 2e13
assert sum(sizes[:16]) < LIMIT < sum(sizes[:17])
assert all(1.9 <= b / a <= 2.5 for a, b in zip(sizes[1:], sizes[2:]))
assert sum(len(tiles.moves(GOAL[1 : n + 1] + "_" + GOAL[n + 1 :])) for n in range(16)) == 3 * 16

# Below: How many moves deeper
assert round(math.log(1000, branching)) == 10

# Above: More memory would be enough
assert search.a_star(START, GOAL, tiles.moves, manhattan, limit=2 * LIMIT).cost == 50
assert manhattan(START) == 38

# Below: Our board has one conflict
assert sorted(found) == ["4", "5"]
assert in_conflict(START[4:8], GOAL[4:8]) == {"4", "5"}
assert set().union(*(in_conflict(SWAPPED[line], GOAL[line]) for line in LINES)) == set("12EF")
assert manhattan(SWAPPED) == 4

# Above: they close only a sixth
assert 6 * (conflicts(START) - manhattan(START)) == 50 - manhattan(START)

# Below: Watch it on a small scramble
assert sorted({bound for _, bound in visits}) == [6, 8, 10]

# Above: Each full iteration is larger
rounds = list(nodes.values())
assert all(rounds[n] > sum(rounds[:n]) for n in range(1, len(rounds) - 1))
assert len(path) - 1 == search.a_star(path[0], GOAL, tiles.moves, manhattan).cost

# Below: It has only 16 × 15 × 14 × 13 states
assert len(corner) == 16 * 15 * 14 * 13
assert corner[squares_of("ABEF", START)] == 10
assert sum(tiles.apart(START.index(tile), GOAL.index(tile), 4) for tile in "ABEF") == 6

# Below: The gap was 12, and now
assert patterns(START) == 44
assert list(nodes) == [44, 46, 48, 50]
assert (path[0], path[-1], len(path) - 1) == (START, GOAL, 50)
assert all(there in tiles.moves(here) for here, there in zip(path, path[1:]))
assert sorted("".join(TABLES)) == sorted(GOAL[1:])
for left, board in enumerate(reversed(path)):
    for h in (manhattan, conflicts, patterns):
        assert h(board) <= left
        assert (left - h(board)) % 2 == 0
flip = dict(zip(GOAL, "".join(GOAL[column::4] for column in range(4))))
for board in path:  # as the solution of fifteen.mirror says
    mirrored = "".join(flip[tile] for column in range(4) for tile in board[column::4])
    assert patterns(mirrored) == patterns(board)
assert all(database(tile)[0,] == tiles.apart(0, GOAL.index(tile), 4) for tile in GOAL[1:])

# Below: How many times as many nodes
assert 18 < plain_nodes.total() / nodes.total() < 25
assert (len(plain_nodes), len(nodes)) == (7, 4)
rounds = list(plain_nodes.values())[:-1]
assert all(b > 3 * a for a, b in zip(rounds, rounds[1:]))

# Below: Its published length is 56 moves
assert (long_path[-1], len(long_path) - 1) == (GOAL, 56)
assert all(there in tiles.moves(here) for here, there in zip(long_path, long_path[1:]))

# Above: a large table has 5,765,760 entries
assert math.perm(16, 6) == 5_765_760

# Below: Here is Korf's board 1
assert run.cost == 57

# Above: a blind search gets to 10 moves
for one, furthest in zip(solvers.values(), (10, 40, 45, 50)):
    assert one(path[50 - furthest])
    assert furthest == 50 or not one(path[50 - furthest - 5])
