"""The cases, named mistakes and judges of solutions/01-jugs.ipynb."""

from coursekit.checks import Wrong, exercise
from coursekit.tantalize.pictures import gauges


def draw(jugs):
    return gauges({"small": (jugs[0], 3), "large": (jugs[1], 5)})


exercise(
    "jugs.pour",
    cases=[(1, 0), (0, 2), (3, 4), (2, 5), (3, 2)],
    hidden=lambda rng: (rng.randint(0, 3), rng.randint(0, 5)),
    wrong={
        "overflows": ("The large jug holds only 5.", "def pour(j): return 0, j[0] + j[1]"),
        "spills": ("What does not fit stays behind.", "def pour(j): return 0, min(5, sum(j))"),
    },
    hints=["How much room is left in the large jug?"],
    draw=draw,
)


@exercise(
    "jugs.measure",
    wrong={"wrong amount": "def measure(litres): return litres, litres"},
    right=["def measure(litres): return -3 * litres, 2 * litres"],
    hints=["Solve it for 1 litre first."],
)
def measure(attempt):
    """Many answers are right, so this one needs a judge."""
    for litres in [3, 1, 0, 4, *attempt.further(lambda rng: rng.randint(5, 99))]:
        got = attempt(litres)
        said = f"measure({litres}) returns {got!r}"
        if not isinstance(got, list | tuple) or [type(n) for n in got] != [int, int]:
            raise Wrong(f"{said}. Return two whole numbers.", "not a pair")
        total = 3 * got[0] + 5 * got[1]
        if total != litres:
            raise Wrong(f"{said}, which leaves {total} litres in the tank.", "wrong amount")
    return "Any whole number of litres can be measured."
