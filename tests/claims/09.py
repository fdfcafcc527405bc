# Below: The newest `SMALL` is 3
assert results["POUR INTO LARGE"] == (3, 8)

# Above: there are only two useful things to do
assert len(expand(JUGS, [[(0, 0)]], [(0, 0)])) == 2

# Below: the first solution that it finds is a shortest one
assert len(pourings) - 1 == 4

# Above: we forgot the far one
assert any(0 < 3 - m < 3 - c for m, c, _ in path)
assert not any(0 < m < c for m, c, _ in path)

# Above: That takes 11 crossings
assert len(path) - 1 == 11
assert not any(0 < m < c or 0 < 3 - m < 3 - c for m, c, _ in path)

# Below: Only 11 states can be reached
assert (path, len(examined)) == (None, 11)

# Above: It finds the same solution as your solver
assert [(n.value("SMALL"), n.value("LARGE")) for n in jugs.solutions[0].nodes] == solve(JUGS)[0]

# Above: it examined 575 of the 576 squares
assert (len(blind_path) - 1, len(set(blind_examined))) == (16, 575)
assert {(1, 24), (24, 1)} <= set(blind_examined)

# Above: the path that was made first is kept
assert [path[-1] for path in frontier] == [p[-1] for p in longer if sum(p[-1]) == 11][:3]

# Above: the solver examined 46 squares instead of 575
wide, narrow = searches["beam search, width 3"], searches["beam search, width 1"]
assert (len(wide[0]) - 1, len(wide[1])) == (16, 46)
assert (len(narrow[0]) - 1, len(narrow[1])) == (20, 21)
assert any(x >= 23 and y <= 12 for x, y in narrow[0])
assert {(23, 24), (24, 23), (23, 23)} & set(narrow[0])
larger, _ = beam_search(knight(25) | {"rating": "RATING IS = X + Y."}, 3)
wider, _ = beam_search(knight(25) | {"rating": "RATING IS = X + Y."}, 5)
assert len(larger) - 3 == len(wider) - 1 == (24 + 24) / 3

# Below: At the third crossing, one cannibal or two could go
assert path is None
assert examined[2:] == [(3, 2, 1), (3, 1, -1)]
third = [p[-1] for p in expand(RATED_RIVER, [examined[:3]], examined[:3])]
assert third == [(3, 1, -1), (3, 0, -1)]
assert rate(RATED_RIVER, third[0]) == rate(RATED_RIVER, third[1])
assert set(successors(RATED_RIVER, examined[-1])) <= set(examined)

# Above: All three paths are shortest ones
for small in PUZZLES["jugs"], PUZZLES["river"]:
    (blind, by_blind), (beamed, by_beam) = solve(small), beam_search(small, 10)
    assert (len(blind), len(by_blind)) == (len(beamed), len(by_beam))
    assert beam_search(small, 9) == beam_search(small, 1000)
assert (len(path) - 1, len(examined)) == (26, 243)
assert (40 + 40) - (1 + 1) == 78 == 3 * 26
assert len(beam_search(PUZZLES["knight"], 1)[0]) - 1 > 26
better, _ = beam_search(knight(40) | {"rating": "RATING IS = MIN(X, Y)."}, 1)
assert len(better) - 1 == 26

# Above: its path is two moves longer
assert len(greedy.path) == len(wide[0]) + 2
assert greedy.examined < len(wide[1])

# Above: Depth first reaches the goal by accident
assert [len(answer.solutions[0].actions) for answer in answers.values()] == [56, 6, 6, 6, 6, 6]
assert answers["breadth first"].examined == 64
assert answers["greedy, with DISTANCE"].examined > 50

# Below: which needs no guess
assert colours.count == 1
assert all(deduction.is_certain for deduction in colours.deductions)
assert len(tantalize.read(school).puzzle.clues) == 12

# Below: It is Alice in both
assert wearers == ["ALICE", "ALICE"]

# Below: there are 7,962,624 of them
left = list(views.shrinking({"": school}).lines[""].values())
assert left[0] == 24**5 == 7_962_624
assert all(before >= 2 * later for before, later in zip(left, left[1:]))
