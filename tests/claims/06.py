# Above: It says that there is no path
assert first_attempt(maze) is None
assert maze.solve("c")

# Above: The rat must come *back*
assert first_attempt(corridor) is None
assert neighbours(corridor, (0, 0)) == [(1, 0)]

# Above: That works in the corridor
assert corridor.check(second_attempt(corridor), "b")

# Above: It presses button 2 first
found, best = second_attempt(two_buttons), two_buttons.solve("b").path
assert [n for n in map(two_buttons.button_at, found) if n] == [2, 1, 2]
assert [n for n in map(two_buttons.button_at, best) if n] == [1, 2]
assert len(found) - 1 == 28

# Above: Their futures differ
_, fed, in_corridor = corridor.puzzle("b")
rats = [((3, 0), frozenset()), ((3, 0), frozenset({1}))]
assert [search.breadth_first(rat, fed, in_corridor).cost for rat in rats] == [7, 1]

# Above: It saves 10 moves
assert squares_of(third_attempt(two_buttons)) == best
assert len(found) - len(best) == 10
film = views.wave(two_buttons, "b")
assert "enters the layer for 2." in film.frame(5).description
assert "enters the layer for 1." in film.frame(6).description

# Above: The wave reaches the cheese early
assert two_buttons.solve("a").cost < two_buttons.solve("b").cost

# Above: The search stops at the nearest goal state
assert run.cost == 6
states = search.distances(start, lambda state: moves(two_buttons, state))
assert sum(map(is_goal, states)) == 3
first, _, in_order = maze.puzzle("c")
assert {tuple(sorted(p)) for _, p in search.distances(first, in_order)} == {(), (1,), (1, 2)}

# Below: even though the walls stay the same
assert len({generate(15, 15, n, seed=1).rows for n in (0, 2, 4, 6, 8)}) == 1

# Below: The maze with two buttons becomes this map
places = dict(zip("S12G", [two_buttons.start, *two_buttons.buttons, two_buttons.goal]))
for (a, b), length in {"S1": 6, "S2": 5, "12": 11, "1G": 12, "2G": 1}.items():
    assert search.distances(places[a], two_buttons.neighbours)[places[b]] == length

# Above: it finds an equally short path
assert round(9 * len(search.distances(medium.start, medium.neighbours)), -2) == 1_200
slow, quick = third_attempt(medium), fourth_attempt(medium)
assert len(medium.buttons) == 8
assert slow.cost == quick.cost
assert (quick.examined, slow.examined) == (1_026, 14_470)

# Below: The search chooses the order of the buttons
assert large.check(path, "b")
assert len(path) - 1 == run.cost == large.solve("b").cost

# Below: This one can be solved as kind b
assert blocked.solve("b")
assert not blocked.solve("c")

# Above: It is our first maze
assert loaded == maze

# Below: all three ways to the cheese
assert [what for what, path in steps].count("An answer") == 3
assert effort(5) == "5 by 5: backtracking tries 153,745 paths, and we examine 25 squares"
