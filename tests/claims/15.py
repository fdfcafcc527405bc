# Above: It is stuck, one attack from a solution
assert (climb.outcome, climb.cost) == ("local optimum", 1)
assert all(local.hill_climb(start, neighbours, attacks, seed=n).cost for n in range(40))

# Above: only three or four moves on average
assert round(success_rate(hill_climb, 1000), 2) == 0.14
starts = [random_board(random.Random(seed)) for seed in range(100)]
assert 3 < sum(local.hill_climb(rows, neighbours, attacks).steps for rows in starts) / 100 < 4
assert round(8**8 / 1e6) == 17

# Above: Only one reaches the
assert [way[-1] for way in climbs] == [6, 12, 16]

# Above: Our stuck board is the second kind
assert sorted(map(attacks, neighbours(climb.best)))[0] == 1

# Below: That is far better
assert success_rate(climb_sideways, 200) > 0.9
assert [attacks(rows) for rows in freed.visited()] == [1] * 6 + [0]
for seed in range(10):
    assert attacks(climb_sideways(climb.best, neighbours, attacks, random.Random(seed))) == 0

# Below: the shortest has a length of 454.5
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

# Below: The first makes the tour *longer*
assert [round(towns.length(tour)) for tour in way_out] == [500, 519, 481]
shuffled = [tuple(random.Random(seed).sample(tangle, 40)) for seed in range(28)]
climbs = [local.hill_climb(one, reversals, towns.length) for one in shuffled]
assert 2 <= sum(one.cost < SHORTEST + 0.1 for one in climbs) <= 6
assert round(sum(one.evaluations for one in climbs) / 28, -4) == 30_000
routes = {
    one: {frozenset(road) for road in zip(one, one[1:] + one[:1])} for one in reversals(stuck)
}
changed = [one for one in routes if routes[one] != routes[stuck]]
assert min(map(towns.length, changed)) > towns.length(stuck) > 1.03 * SHORTEST

# Above: At 0.5 it cannot cross the hill
path = views.play_annealing(HEIGHTS, start=6).follow([[heat, 3000] for heat in (0.5, 8, 2, 1)])
shares = [path[start : start + 3000].count(12) / 3000 for start in range(1, 12_000, 3000)]
assert shares[0] == 0 < shares[1] < 0.2 < shares[2] < shares[3]

# Above: what counts as a small rise
ends = [local.balls(HEIGHTS, 6, one).frame(60).description.split()[0] for one in (sudden, slow)]
assert int(ends[0]) < 50 < 90 < int(ends[1])

# Above: 0.61 × 0.61 = 0.37
assert [round(chance(*pair), 2) for pair in [(1, 2), (2, 2), (1, 1)]] == [0.61, 0.37, 0.37]
assert round(chance(10, 20), 2) == 0.61

# Above: That is the shortest tour
assert round(towns.length(tour), 1) == SHORTEST

# Below: one step in every 256
assert run.samples[1].step == 256

# Above: because it passes through 3
hot, cold = (excess(ten_runs(heat, heat)) for heat in (10, 0.1))
right, cooled = (excess(ten_runs(*heat, range(20))) for heat in [(3, 3), (20, 1)])
assert max(sum(cooled), sum(right)) / 2 < sum(cold) < sum(hot)
assert abs(right.count(0) - cooled.count(0)) <= 2

# Above: Now 3 is too hot
fixed, cooled = (excess(ten_runs(2 * hot, 2 * cold, range(10))) for hot, cold in [(3, 3), (20, 1)])
assert sum(cooled) / 10 < 4 < 8 < sum(fixed) / 10 < 13

# Above: both find the shortest tour less often
for heat in (1000, 1), (20, 0.001):
    tours = [anneal(tangle, two_opt, towns.length, *heat, random.Random(n)) for n in range(10)]
    assert sum(towns.length(one) < SHORTEST + 0.1 for one in tours) < 8

# Below: with its own queen lifted
assert [attackers(counts, 2, row) for row in range(10)] == list(views.attackers(ten, 2).values())

# Above: It takes fewer moves than there are queens
assert attacks(thousand) == 0
assert local.repairs(mess, made).samples[1].step == 4
board, counts, safe = list(mess), count_queens(mess), []
assert sum(attackers(counts, n, mess[n]) > 3 for n in range(1000)) > 850
for column, row in made:
    add(counts, column, board[column], -1)
    safe.append(attackers(counts, column, row) == 0)
    add(counts, column, row, 1)
    board[column] = row
assert len(made) < 1000
assert all(safe[:500])
assert not all(safe)

# Above: backtracking often makes a wrong choice
ours, theirs = zip(*solved.values())
assert ours == (10, 10)
assert theirs[0] > 5 > theirs[1]

# Above: has tried everything after 5 moves
assert (outcome, tries, attacks(rows), len(moves)) == ("impossible", 5, 1, 100_000)

# Above: happen to have a perfect child
assert [attacks(rows) > 0 for rows in family.values()] == [True, True, False]

# Above: the simpler method usually needs less
assert sorted(work["climbing with restarts"])[5] < sorted(work["genetic"])[5]
