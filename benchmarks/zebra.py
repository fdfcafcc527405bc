"""Every solution of the zebra puzzle, from a problem that has already been read or built."""

from benchmarks.timing import Work, compare, faster

SELECTIONS = [
    "ENGLAND SPAIN UKRAINE NORWAY JAPAN",
    "RED GREEN IVORY YELLOW BLUE",
    "DOG SNAILS FOX HORSE ZEBRA",
    "COFFEE TEA MILK JUICE WATER",
    "CHESS DARTS GOLF POKER TENNIS",
]
TOGETHER = "ENGLAND RED, SPAIN DOG, COFFEE GREEN, UKRAINE TEA, CHESS SNAILS, DARTS YELLOW"
TOGETHER += ", POKER JUICE, JAPAN TENNIS"
NEXT_TO = "GOLF FOX, DARTS HORSE, NORWAY BLUE"


def ours() -> Work:
    from coursekit import tantalize

    problem = tantalize.read(tantalize.example("zebra"))
    return lambda: [
        {value: row["HOUSE"] for row in one.rows for name, value in row.items() if name != "HOUSE"}
        for one in tantalize.solve(problem).solutions
    ]


def with_constraint() -> Work:
    from constraint import AllDifferentConstraint, AllEqualConstraint, InSetConstraint, Problem

    problem = Problem()
    for values in map(str.split, SELECTIONS):
        problem.addVariables(values, range(1, 6))
        problem.addConstraint(AllDifferentConstraint(), values)
    for pair in TOGETHER.split(","):
        problem.addConstraint(AllEqualConstraint(), pair.split())
    for pair in NEXT_TO.split(","):
        problem.addConstraint(lambda a, b: abs(a - b) == 1, pair.split())
    problem.addConstraint(lambda a, b: a == b + 1, ["GREEN", "IVORY"])
    problem.addConstraint(InSetConstraint([3]), ["MILK"])
    problem.addConstraint(InSetConstraint([1]), ["NORWAY"])
    return problem.getSolutions


def main() -> None:
    solvers = {"ours": ours, "python-constraint2": with_constraint}
    faster(compare("The zebra puzzle", solvers, 200), "python-constraint2", 3)
