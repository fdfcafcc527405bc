# Above: so trip 3 is the
third = river.check(["goat", "", "wolf"]).trips[2]
assert (river.label(third.left), river.label(third.right)) == ("c", "g")

# Above: a row for each of those eight
assert len(all_banks("wgc")) == 8

# Below: Only ten of the 64 cells are free
assert table.cells.size == 64
assert table.counts["free"] == len(free) == 10
names = ["".join(item[0] for item in bank) for bank in table.banks]
assert [(names[r], names[c]) for r, c in zip(*(table.cells == 0).nonzero())] == free

# Above: continue the route with your finger
assert river.solve().crossings == 7
one, other = river.solve().plans()
assert one[:2] == other[:2]
assert {one[2], other[2]} == {("wolf",), ("cabbage",)}
assert one[3] == other[3] == ("goat",)
assert [river.label(river.check(plan).route[4][0]) for plan in (one, other)] == ["g", "g"]

# Above: So seven trips are enough
assert number_cells(free)["", "wc"] == 7
assert number_cells(free) == {
    (left, right): table.wave().numbers[names.index(left), names.index(right)]
    for left, right in free
}

# Below: Here each wave wrote ten numbers
assert river.wave().crossings == rows[""] == 7
assert len(number_cells(free)) == len(rows) + len(columns) == 10
assert len(number_cells(many)) > 5 * (len(many_rows) + len(many_columns))

# Below: either way gives a shortest route
loads = [aboard(left, right, "wgc") for left, right in trace_back(free, rows, columns)]
assert Crossing("w g c", "wg, gc").check(loads)
assert loads == ["".join(item[0] for item in load) for load in river.solve().trips]  # as drawn

# Below: we have the method that we wanted
for rules in ([], ["ab"], ["ab", "bc"], ["ab", "bc", "ac"], ["ab", "ac", "ad"], ["abc", "cd"]):
    for seats in range(4):
        puzzle, found = Crossing("abcd", rules, seats), solve("abcd", rules, seats)
        assert (found and len(found)) == puzzle.solve().crossings
        assert found is None or puzzle.check(found)

# Below: nine in all
assert with_dog.check(plan)
assert len(plan) == Crossing("w g c d", "wg, gc").solve().crossings == 9

# Above: The picture is a proof
assert solve("wWgc", ["wg", "Wg", "gc"], seats=1) is None
stuck = free_cells("wWgc", ["wg", "Wg", "gc"], seats=1)
stuck_rows, stuck_columns = number_headers(stuck)
assert all((left in stuck_rows) == (right in stuck_columns) for left, right in stuck)

# Above: Find a puzzle that needs three seats
assert Crossing("2w g c", "wg, gc", seats=2).solve()
assert not Crossing("w g 3c", "wg, gc").solve()
assert Crossing("w g 3c", "wg, g3c").solve()
assert Crossing("3w 3g", "wg").solve().smallest_boat == 3

# Below: Here is a harder cargo
rules = ["wg", "Wg", "wd", "Wd", "dg", "gc"]
assert Crossing("wWgcd", rules, seats=2).check(solve("wWgcd", rules, seats=2))

# Below: three cases, where there were four
assert (Crossing("2w").size, Crossing("w W").size) == (3, 4)
assert sum(herd.cargo.values()) == 61

# Above: The top row, `""`, gets 7 again
graph = state_graph(river.start, river.moves)
assert graph.number_of_edges() == len(free) == 10
assert river.solve().count == 2
for side, on_left in graph:
    left = "".join(item[0] for item in on_left)
    assert aboard(left, "", "wgc") in columns if side == "left" else left in rows

# Above: trying all sequences is far too slow
sequences, searched, waved = views.efforts(Crossing("abcdefghijk", "ab", seats=3)).values()
assert sequences > 1000 * searched
assert searched > waved

# Above: four missionaries and four cannibals
four = Crossing("4m 4c", outnumbered, seats=2, rowers="m c").solve()
assert not four
assert four.smallest_boat == 3

# Above: with 11 trips
assert mission.solve().crossings == 11

# Above: Its wave for the dog's puzzle ends on 10
assert with_dog.solve().crossings + 1 == 10
