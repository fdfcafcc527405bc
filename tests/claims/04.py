# Below: Of its four successors, three look like progress
assert sorted(map(differences, options)) == [4, 4, 4, 5]

# Above: This finds the same path, and examines only 6
blind = search.breadth_first(start, goal, marbles.moves)
ours = search.watch(search2, start, goal, marbles.moves, differences)
theirs = search.best_first(start, goal, marbles.moves, differences)
assert blind.path == ours.path == theirs.path
assert (blind.examined, ours.examined, theirs.examined, ours.expanded) == (26, 6, 6, 5)

# Below: Five tiles are misplaced, and there are eight arrows
assert (misplaced(puzzle), manhattan(puzzle)) == (5, 8)
assert pictures.manhattan(puzzle, solved).body.count("<polygon") == 8
assert pictures.manhattan(puzzle, solved).description.endswith("2 + 1 + 2 + 1 + 2 = 8")

# Below: It has 32 moves
blind = search.breadth_first(puzzle, solved, tiles.moves)
assert (len(greedy) - 1, blind.cost) == (32, 8)
assert search.watch(search2, puzzle, solved, tiles.moves, manhattan).examined < blind.examined

# Above: that way costs 3 + 9 + 3 = 15
assert search2("S", "G", valley.moves, direct) == list("SABG")
assert search.best_first("S", "G", valley.moves, direct).cost == 15
assert search.uniform_cost("S", "G", valley.moves).cost == 10
import math

drawn = valley._drawing(720).centres
unit = math.dist(drawn["S"], drawn["G"]) / 8
for town in valley.towns:
    assert direct(town) == int(math.dist(drawn[town], drawn["G"]) / unit + 1e-9)
    for other, length in valley.moves(town).items():
        assert length >= math.dist(drawn[town], drawn[other]) / unit - 1e-9

# Above: It finds the cheaper road
assert a_star("S", "G", valley.moves, direct, valley.cost) == list("SCDG")
run = search.a_star("S", "G", valley.moves, direct)
assert [town for _, town in run.tree()] == list("SACDG")
assert (3 + direct("A"), 2 + direct("C"), direct("B")) == (9, 9, 2)

# Below: finds an optimal path, of 8 moves
assert len(best) - 1 == 8

# Above: Greedy search runs straight over the hill
assert {y for _, y in three["greedy"].path} == {terrain.start[1]}
assert three["greedy"].examined < three["A*"].examined < three["uniform cost"].examined / 2
assert three["greedy"].cost > three["A*"].cost == three["uniform cost"].cost
assert "Paint the terrain" in repr(play(three, on=terrain).children)

# Above: Three nodes are on the frontier
assert search.audit(direct, "G", valley.moves, cost=valley.cost).admissible
assert pictures.last_frontier(valley, "S", "G", direct).description.split("; ") == [
    "G has g = 10 and h = 0, and g + true cost left = 10",
    "E has g = 2 and h = 10, and g + true cost left = 14",
    "B has g = 12 and h = 2, and g + true cost left = 15",
    "the path that A* returns costs 10.",
]

# Above: One jump solves that board, and h is 2
audit = search.audit(differences, goal, marbles.moves)
assert (differences(audit.overestimates[0]), audit.distances[audit.overestimates[0]]) == (2, 1)

# Above: It is too high in 720 of the 900
assert len(boards) == 30
assert sum(len(report.overestimates) for report in reports) == 720
assert search.audit(marbles.misplaced(goal), goal, marbles.moves).admissible

# Above: it is never more than 1 too high
for end in boards:
    for first, truth in search.distances(end, marbles.moves).items():
        assert differences(first, end) <= truth + 1
        assert search.a_star(first, end, marbles.moves, differences_from(end)).cost == truth

# Below: which costs 11 in all, and not 10
run = search.a_star("S", "G", valley.moves, flooded, valley.cost)
assert (run.path, run.cost) == (list("SCG"), 11)
bars = pictures.last_frontier(valley, "S", "G", flooded).description
assert "D has g = 5 and h = 12, and g + true cost left = 10" in bars

# Below: Far fewer nodes are examined, and the path is longer
assert runs["weight 5"].cost > runs["weight 2"].cost == runs["weight 1"].cost == 31
assert 5 * runs["weight 5"].examined < runs["weight 1"].examined

# Above: would answer 8 here, and the right answer is 6
audit = search.audit(uneven, "G", streets.moves, start="S", cost=streets.cost)
assert (audit.admissible, audit.consistent) == (True, False)
expanded = []
run = search.a_star(
    "S", "G", lambda t: expanded.append(t) or streets.moves(t), uneven, streets.cost
)
assert (expanded, run.cost) == (list("SBAB"), 6)
assert streets.cost("S", "B") + streets.cost("B", "G") == 8

# Below: Nothing lies above the line
assert report.admissible
assert report.consistent
assert sum(truth - manhattan(board) >= 8 for board, truth in report.distances.items()) > 50_000

# Above: A better heuristic makes the line lower
easier, harder = ([one(board_at[n]).examined for one in solvers.values()] for n in (10, 18))
assert harder == sorted(harder, reverse=True)
assert harder[0] / easier[0] > harder[2] / easier[2] < harder[1] / easier[1]

# Below: Here it makes A\* return a dearer path
assert two["Manhattan"].cost > two["another heuristic"].cost + 2
assert round(two["another heuristic"].cost, 9) == round(search.uniform_cost(*ends).cost, 9)

# Above: The table assumes that every move
# The figures of exercise 5.
from coursekit.checks.search_with_estimates import BOARDS, GOAL

assert sorted(b for b, d in search.distances(GOAL, tiles.moves).items() if d == 10) == BOARDS
guides = tiles.misplaced(GOAL), tiles.manhattan(GOAL)
loops = [[search.best_first(b, GOAL, tiles.moves, h).examined for h in guides] for b in BOARDS]
assert (len(loops), sum(a > b for a, b in loops), sum(a < b for a, b in loops)) == (376, 348, 28)
assert [search.best_first("2831647_5", GOAL, tiles.moves, h).examined for h in guides] == [6, 6]
assert loops[BOARDS.index("_82173654")] == [12, 200]
