"""The cases and named mistakes of solutions/01-jugs.ipynb. This file is never handed out."""

from public.jugs import draw, fills_the_tank

from coursekit.checks import edit, exercise

exercise(
    "jugs.pour",
    cases=[(1, 0), (0, 2), (3, 4), (2, 5), (3, 2)],
    hidden=lambda rng: (rng.randint(0, 3), rng.randint(0, 5)),
    wrong={
        "overflows": ("The large jug holds only 5.", edit("min(small, 5 - large)", "small")),
        "spills": ("What does not fit stays behind.", edit("small - flow", "0")),
    },
    hints=["How much room is left in the large jug?"],
    draw=draw,
)

exercise(
    "jugs.measure",
    cases=[3, 1, 0, 4],
    hidden=lambda rng: rng.randint(5, 99),
    accept=fills_the_tank,
    wrong={
        "swaps the jugs": (
            "The small jugs come first.",
            edit("2 * litres, -litres", "-litres, 2 * litres"),
        ),
        "part of a jug": edit("2 * litres, -litres", "litres / 3, 0"),
    },
    right=[edit("2 * litres, -litres", "-3 * litres, 2 * litres")],
    hints=["Solve it for 1 litre first."],
    praise="Any whole number of litres can be measured.",
)
