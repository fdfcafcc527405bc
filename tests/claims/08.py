# Below: what are the facts?
assert codil.run("X = 1. X = 2; Y = 5. X = 3.").facts == [("X", 1), ("X", 3)]

# Above: That is a working interpreter
assert first_interpreter(text) == codil.run(text).facts

# Below: so the division is done first
from itertools import product

for signs in product("+-*/", repeat=3):
    formula = "48 {} 8 {} 4 {} 2".format(*signs)
    assert calculate(formula, []) == eval(formula)
assert codil.run("WEIGHT = 1. MEAT = WEIGHT.").facts[-1] == ("MEAT", "WEIGHT")

# Below: Is `DANGEROUS` true for him?
assert is_true(dangerous, [("ANIMAL", "LION")], kinds)
assert draw("ANIMAL = LION.").description.endswith("DANGEROUS is true.")

# Below: What is the newest `ANIMAL` at the end?
assert [value for _, value in run(KINDS + "ANIMAL = RABBIT. BIG CAT.")] == [
    "RABBIT",
    "LION",
    "TIGER",
]

# Above: Kaa is not there
from contextlib import redirect_stdout
from io import StringIO


def printed(text):
    """What the lesson's interpreter prints, which must agree with the library's."""
    with redirect_stdout(StringIO()) as out:
        facts = run(text)
    lines, theirs = out.getvalue().replace(".0", "").splitlines(), codil.run(text)
    assert facts == theirs.facts
    assert lines == [line.rstrip(".") for line in theirs.printed]
    return [line.split(" = ")[-1] for line in lines]


assert printed(RESIDENTS + "EACH = RESIDENTS; WEIGHT < 100; PRINT = NAME.") == ["SIMBA", "PETER"]
assert run(RESIDENTS + "EACH = RESIDENTS; WEIGHT < 100; PRINT = NAME.") == []

# Above: Three animals are dangerous
assert printed(ZOO) == ["SHERE", "LEO", "KAA", "20"]
assert run(ZOO) == [("MEAT", 0), ("MEAT", 10), ("MEAT", 11), ("MEAT", 20)]

# Above: Now be the keeper
leopard = ZOO.replace("NAME = KAA", "NAME = SPOT, ANIMAL = LEOPARD, WEIGHT = 60. NAME = KAA")
leopard = leopard.replace("= BIG CAT.", "= BIG CAT. ANIMAL = LEOPARD.")
assert printed(leopard) == ["SHERE", "LEO", "SPOT", "KAA", "23"]
weighing = ZOO.replace("= VISIT.", "= VISIT. NOT WEIGHT; SAY = WEIGH THIS ONE.")
assert printed(weighing).count("WEIGH THIS ONE") == 1
assert "LEO" not in printed(ZOO.replace("NOT AGE < 1", "AGE >= 1"))

# Above: One file can be used in three ways
assert printed(KINDS + "BIG CAT; SAY = RUN.") == []
assert printed(KINDS + "BIG CAT. BIG CAT; SAY = RUN.") == ["RUN"]
assert printed(KINDS + "EACH = BIG CAT; PRINT = ANIMAL.") == ["LION", "TIGER"]

# Below: How many readings
known = [set(dict(run(STOCK + "COSTS. " * n))) for n in range(5)]
assert [new - old for old, new in zip(known, known[1:])] == [
    {"ORDERS", "AVERAGE STOCK"},
    {"ORDERING", "VALUE HELD"},
    {"HOLDING"},
    {"TOTAL"},
]

# Below: each name comes after all those that it needs
names = [name.removesuffix(" IS") for ((name, _, _),) in learnt]
for place, ((_, _, formula),) in enumerate(learnt):
    assert not [name for name in names[place:] if name in formula]
for batch in 100, 200, 400:
    assert total_cost(batch) == 1200 / batch * 30 + batch / 2 * 8 * 0.25

# Below: CODIL has this built in
assert thinking.printed == ["TOTAL = 380."]
assert [statement.partition(" IS")[0] for statement, _ in thinking.memory] == names

# Below: at most 31 items
assert codil.run(ADD_UP).printed == [f"SUM = {sum(range(101))}."]
assert "the facts hold 31 items" in codil.run(ADD_UP.replace("BECOMES", "IS =")).reason

# Above: The first search finds sample C
second = notes.printed.index("THESE MELT BELOW 500")
assert any(line.startswith("SAMPLE = C") for line in notes.printed[:second])
assert "SAMPLE = C." not in notes.printed[second:]
