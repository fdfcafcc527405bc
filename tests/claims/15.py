# Above: It is stuck, one attack from a solution
assert (run.outcome, run.cost) == ("local optimum", 1)

# Below: About 14% of the time
assert round(success_rate(hill_climb, 1000), 2) == 0.14
starts = [random_board(random.Random(seed)) for seed in range(100)]
assert 3 < sum(local.hill_climb(rows, neighbours, attacks).steps for rows in starts) / 100 < 4
assert round(8**8 / 1e6) == 17

# Above: Only one reaches the
assert [climb[-1] for climb in climbs] == [3, 8, 14]

# Above: Our stuck board is on a plateau
assert sorted(map(attacks, neighbours(run.best)))[:2] == [1, 2]
ends = [hill_climb(rows, neighbours, attacks, random.Random(0)) for rows in starts]
level = [min(map(attacks, neighbours(rows))) == attacks(rows) for rows in ends if attacks(rows)]
assert sum(level) > 0.9 * len(level)

# Below: That is far better than 14%
assert success_rate(climb_sideways, 200) > 0.9
assert [attacks(rows) for rows in freed.visited()] == [1] * 8 + [0]
for seed in range(10):
    assert attacks(climb_sideways(run.best, neighbours, attacks, random.Random(seed))) == 0

# Below: The shortest has a length of 454.5
import math

import numpy as np

SHORTEST = 454.5
assert round(math.log10(math.factorial(39) / 2)) == 46
# Held and Karp's bound. A tour is a tree on the other towns, and two roads from town 0. A toll on
# each town changes every tour by the same amount, so the cheapest such shape is a lower bound.
roads = np.array([[towns.distance(a, b) for b in range(40)] for a in range(40)])
toll, at_least, pace = np.zeros(40), 0, 2
for _ in range(300):
    priced, degree, total = roads + toll + toll[:, None], np.zeros(40), -2 * toll.sum()
    near, source, left = priced[1].copy(), np.ones(40, int), np.arange(40) > 1
    while left.any():
        town = np.where(left, near, np.inf).argmin()
        total, left[town] = total + near[town], False
        degree[[town, source[town]]] += 1
        source[priced[town] < near] = town
        near = np.minimum(near, priced[town])
    two = 1 + priced[0, 1:].argsort()[:2]
    total, degree[0] = total + priced[0, two].sum(), 2
    degree[two] += 1
    at_least = max(at_least, total)
    if (degree == 2).all():
        break
    toll += pace * (SHORTEST - total) / ((degree - 2) ** 2).sum() * (degree - 2)
    pace *= 0.99
assert round(at_least, 1) == SHORTEST

# Below: most end in the wrong valley
shuffled = [tuple(random.Random(seed).sample(tangle, 40)) for seed in range(28)]
climbs = [local.hill_climb(one, reversals, towns.length) for one in shuffled]
assert 2 <= sum(one.cost < SHORTEST + 0.1 for one in climbs) <= 6
assert round(sum(one.evaluations for one in climbs) / 28, -4) == 30_000
assert min(map(towns.length, reversals(stuck))) > towns.length(stuck) - 1e-9 > 1.03 * SHORTEST
ball = play_annealing(HEIGHTS, start=3)
assert set(ball.follow([[0, 300]])) == {3}
assert set(ball.follow([[0, 300]] + [[8, 1]] * 4 + [[8, 300]] * 3)) == set(range(18))
assert ball.follow([[temperature, 300] for temperature in range(8, -1, -1)])[-1] == 14

# Below: what counts as a small rise
table = [[round(100 * exp(-rise / heat)) for rise in (1, 2, 4)] for heat in (8, 2, 1)]
assert table == [[88, 78, 61], [61, 37, 14], [37, 14, 2]]
assert round(exp(-10 / 20), 2) == 0.61

# Above: That is the shortest tour
assert round(towns.length(tour), 1) == SHORTEST
assert draw_tours(towns, {1: stuck, 2: tour}, True).svg.count('stroke-width="4.5"') > 2 * 6

# Below: one step in every 256
assert run.samples[1].step == 256

# Below: Which will give the worse tour
held = {}
for heat in (30, 10, 3, 0.1):
    tours = [anneal(tangle, two_opt, towns.length, heat, heat, random.Random(n)) for n in range(5)]
    held[heat] = sum(map(towns.length, tours)) / 5
assert held[30] > 1.5 * held[0.1]
assert held[3] < 1.03 * SHORTEST < held[0.1] < held[10]

# Above: cooling usually finds the shortest tour
assert sum(length < SHORTEST + 0.1 for length in lengths["cools"]) >= 8

# Above: both find the shortest tour less often
for heat in (1000, 1), (20, 0.001):
    tours = [anneal(tangle, two_opt, towns.length, *heat, random.Random(n)) for n in range(10)]
    assert sum(towns.length(one) < SHORTEST + 0.1 for one in tours) < 8

# Below: all begin in the top row
assert attacks(rows) == 0

# Below: how many moves will it take to repair
assert attacks(run.best) == 0
assert all(30 < local.queens(n).steps < 100 for n in (100, 1000, 2000))
assert repair([0] * 100, random.Random(0)) > 2 * repair([0] * 20, random.Random(0))

# Above: on eight of these boards it gave up
theirs, ours = lines["backtracking"], lines["min-conflicts"]
assert list(lines["backtracking gave up"].values()).count(10_000) == 8
assert max(ours.values()) < 1_000
assert any(theirs[n] and theirs[n] < ours[n] for n in ours)

# Above: has tried everything after 5 tries
assert local.backtrack_queens(3) == ("impossible", 5)

# Below: On its own square a queen is
assert numbers[0, 0] == numbers[1, 3] == 3
assert attacks(rows) == 0

# Above: Here the simpler method wins
assert sorted(work["hill climbing"])[5] < sorted(work["genetic"])[5]
