# Above: It returns a move every time
assert [by_key_words(line) for line in lines] == [(3, "down"), (2, "up"), (1, "left")]

# Below: A sentence has two forms
assert len(successors(start, GRAMMAR)) == 2
assert len(successors(first_form, GRAMMAR)) == 4

# Above: The library's `parse` tries the same choices
looked_for, plain_matches = [], matches


def noting(terminal, word):
    looked_for.append((terminal, word))
    return plain_matches(terminal, word)


matches = noting
assert backtrack(start, GRAMMAR)
matches = plain_matches
tries = parse("he pushed a button").tries[:-1]  # its last try is for the end
assert looked_for == [(one.wanted, start[1][one.at]) for one in tries]
assert looked_for.count(("he", "he")) == looked_for.count(("pushed", "pushed")) == 2
assert ("NUMBER", "a") in looked_for

# Above: It refuses them all
for line in [*lines, "he ran 2 squares up down"]:
    assert my_parse(line, GRAMMAR) is None
    assert not parse(line)

# Above: Word 4, `squares`
assert parse("the rat ran squares 2 up").reason.startswith(
    "Word 4 is 'squares', where a number from 1 up, 'a' or 'the'"
)

# Below: so eight rules now describe
assert len(LONGER) == len(GRAMMAR) + 1 == 8
assert line.count("then") == 4
assert my_parse(line, LONGER)

# Above: It never reads a word
import pytest

with pytest.raises(RecursionError):
    my_parse(line, LONGER | {"sentence": ["sentence then clause", "clause"]})
assert my_parse(line, LONGER)

# Above: So a line can be wrong in two
assert obey(maze, maze.start, my_parse("he ran 3 cells up", GRAMMAR)) is None

# Above: The rat has reached the cheese
assert walked[-1] == larger.goal
STEPS["up"], STEPS["down"] = STEPS["down"], STEPS["up"]
for here, line, there in zip(path, tell(path), path[1:]):
    assert obey(larger, here, my_parse(line, GRAMMAR)) == there
STEPS["up"], STEPS["down"] = STEPS["down"], STEPS["up"]

# Above: Those nested tuples are the first parse tree
for line in ["the rat ran 2 squares up", "it pushed the button"]:
    assert parse(line).tree == tree_of(line)
