# Above: We could make all 3⁷ = 2,187 colourings
assert 3 ** len(REGIONS) == 2_187
assert len(colours) == 7

# Above: That took 95 tries
from itertools import permutations, product


def found(record):
    assert record.steps[-1].sentence == "Solved."
    return record.solution


every = [dict(zip(REGIONS, c)) for c in product(["blue", "green", "red"], repeat=7)]
proper = [one for one in every if all(one[a] != one[b] for a, b in BORDERS)]
assert len(proper) == 18
assert found(plain) == proper[0]
assert plain.tries == 95
assert [step.sentence for step in plain.steps[1:3]] == ["Try WA = blue.", "Try NSW = blue."]
assert not any(one["WA"] == one["NSW"] for one in proper)
assert borders["T"] == []
on_the_island = [s.domains for s in plain.steps if s.tried == ("T",)]
assert [d["T"] for d in on_the_island if d["NSW"] == {"blue"}] == [{"blue"}, {"green"}, {"red"}]

# Above: Now it takes 23 tries
assert forward.tries == 23
assert found(forward) == proper[0]
assert forward.steps[7].domains["Q"] == forward.steps[7].domains["SA"] == {"red"}
assert forward.steps[6].tried == ("NT",)
assert forward.steps[8].sentence == "Try Q = red."

# Above: It takes 17 tries
assert consistent.tries == 17
assert found(consistent) == proper[0]
assert next(s for s in consistent.steps if s.tried == ("T",)).domains["NSW"] == {"blue"}

# Above: There are 51 empty squares
assert sum(len(domain) > 1 for domain in easy.values()) == 51
assert solve(easy, grid, no_conflict).tries == 37_652
run = solve(easy, grid, arc_consistency)
assert run.tries == 51
first_try = next(n for n, step in enumerate(run.steps) if step.tried)
assert run.steps[first_try - 1].domains == run.steps[-1].domains
assert "".join(map(str, found(run).values())) == (
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
)

# Below: has only 17 digits given
assert sum(len(domain) == 1 for domain in hard.values()) == 17
run = solve(hard, grid, forward_checking, fewest_values)
assert any(step.sentence.startswith("Go back") for step in run.steps)
assert "".join(map(str, found(run).values())) == (
    "417369825632158947958724316825437169791586432346912758289643571573291684164875293"
)

# Below: Each group has 120 orders
assert len(list(permutations(GROUPS[0]))) == 120
assert round(120 ** len(GROUPS) / 1e9) == 25
assert len(CLUES) == 12
where = found(reasoned)
assert next(n for n, step in enumerate(reasoned.steps) if step.tried) > 10
assert (where["water"], where["zebra"]) == (where["Norway"], where["Japan"]) == (1, 5)

# Below: That took 23 tries
assert reasoned.tries == sum(len(domain) > 1 for domain in houses.values()) == 23
assert list(tries.values()) == [3_051, 191, 23]
pairs_of_steps = zip(reasoned.steps, reasoned.steps[1:])
guesses = [b for a, b in pairs_of_steps if b.tried and len(a.domains[b.tried[0]]) > 1]
assert guesses

# Above: Column 4 has only two values left
assert [len(columns[column]) for column in range(3, 8)] == [3, 2, 3, 3, 4]

# Above: Row 2 would remove six dots
assert fewest_values(columns, [3, 4, 5, 6, 7]) == 4
assert costs == {(4, 2): "−6", (4, 7): "−4"}
assert least_constraining(columns, attacks, 4) == [7, 2]


def is_peaceful(rows):
    return all(
        len({r + slope * c for c, r in enumerate(rows)}) == len(rows) for slope in (-1, 0, 1)
    )


peaceful = [rows for rows in permutations(range(8)) if is_peaceful(rows)]
assert [rows[4] for rows in peaceful if rows[:3] == (0, 6, 3)] == [7]

# Below: For 14 queens
assert (neither.tries, mrv.tries, both.tries) == (1_484, 124, 47)
assert list(both.solution) == list(range(14))
assert is_peaceful(list(both.solution.values()))
sixteen = *n_queens(16), forward_checking, fewest_values
assert solve(*sixteen, sort=least_constraining).tries > solve(*sixteen).tries

# Above: The eight queens have 92 solutions
assert sorted(tuple(one.values()) for one in eight) == peaceful
assert len(eight) == 92
assert list(solutions(houses, street)) == [where]

# Below: On these 13 sizes of board
boards = [(*n_queens(n), forward_checking, fewest_values) for n in range(8, 21)]
saved = [solve(*one).tries - solve(*one, sort=least_constraining).tries for one in boards]
assert (sum(n > 0 for n in saved), sum(n < 0 for n in saved)) == (7, 6)
assert min(saved) < -200

# Above: does MRV save tries
looks = no_conflict, forward_checking, arc_consistency
runs = [solve(houses, street, look, c) for look in looks for c in (in_order, fewest_values)]
assert [run.tries for run in runs] == [3_051, 3_051, 191, 48, 23, 38]
assert not any(step.sentence.startswith("Go back") for step in runs[4].steps)

# Above: Tries are not the whole cost
import random

# All six solvers agree with brute force, on problems with and without a solution.
rng, outcomes = random.Random(10), set()
for _ in range(150):
    start = {v: set(rng.sample(range(4), rng.randint(1, 4))) for v in "abcde"}
    tests = [different, different, same, next_to, just_right_of]
    rules = [(a, rng.choice(tests), b) for a, b in (rng.sample("abcde", 2) for _ in range(4))]
    every = [dict(zip(start, values)) for values in product(*start.values())]
    right = [one for one in every if all(test(one[a], one[b]) for a, test, b in rules)]
    outcomes.add(bool(right))
    for look, choose in product(looks, (in_order, fewest_values)):
        run = solve(start, arcs_of(start, rules), look, choose)
        assert found(run) in right if right else run.steps[-1].sentence == "There is no solution."
assert outcomes == {True, False}

# Above: How many solutions are there without clue 4
assert tantalize.solve(train).count == 1
vague = tantalize.solve(train.replace("SURNAME = SMITH; JOB = FIREMAN.", ""))
jobs = [{row["SURNAME"]: row["JOB"] for row in one.rows} for one in vague.solutions]
assert [one["JONES"] for one in jobs] == ["GUARD", "GUARD"]
assert {one["SMITH"] for one in jobs} == {"DRIVER", "FIREMAN"}
assert any(step.kind == "guess" for step in vague.deductions)

# Above: Here we add a new clue 1
clash = tantalize.solve(train.replace("* Required", "SURNAME = JONES; JOB = DRIVER.")).clash
assert repr(clash[0]) == "Clue 1: SURNAME = JONES; JOB = DRIVER."
assert repr(clash[1]) == "Clue 2: SURNAME = ROBINSON; HOME = LEEDS."

# Below: Your solver had to guess on the zebra
assert guesses
assert zebra.count == 1
assert not any(step.kind == "guess" for step in zebra.deductions)

# Above: This hard Sudoku
rows = ["530070000", "600195000", "098000060", "800060003", "400803001", "700020006"]
rows += ["060000280", "000419005", "000080079"]
assert sudoku("".join(rows)) == sudoku("\n".join(rows)) == sudoku(" | ".join(rows)) == easy
