"""The exercises of lesson 15."""

import math
from collections import Counter
from random import Random
from typing import Any

from coursekit import local
from coursekit.checks import Wrong, edit, exercise
from coursekit.checks.judges import a_number, as_number
from coursekit.display import Picture, chart, gallery
from coursekit.guard import Stop
from coursekit.local import landscape
from coursekit.puzzles import Roads
from coursekit.words import count, number, quote

_SEARCHES = ["local.searches", "core.local"]
_COSTS = [6, 4, 1, 3, 6, 7, 8, 5, 4, 4, 2, 5, 7]

exercise(
    "local.predict-climb",
    call=as_number,
    picture=lambda *_: chart.lines({"cost": dict(enumerate(_COSTS))}, "state", "cost"),
    wrong={
        "sees too far": (
            "That is the best state, but the search sees only two neighbours.",
            "stops_at = 2",
        ),
        "crosses the plateau": (
            "It moves only to a cheaper neighbour.",
            "stops_at = 10",
            "stops_at = 9",
        ),
        "gives the cost": ("That is the cost there. Give the state.", "stops_at = 4"),
    },
    praise="It takes the steeper way, and stops where the ground is level.",
    hints=[
        "State 6 costs 8. Which of its two neighbours is cheaper?",
        "It stops when no neighbour is strictly cheaper.",
    ],
)

exercise(
    "local.predict-temperature",
    call=lambda answer, case: round(as_number(answer, case) + 1e-9, 2),
    wrong={
        "only one change": ("Both changes make the move less likely.", "chance = 0.25"),
        "halves twice": ("To double rise / temperature squares the probability.", "chance = 0.125"),
        "changes cancel": (
            "A larger rise and a lower temperature both work against it.",
            "chance = 0.5",
        ),
    },
    right=["chance = 0.0625", "chance = 0.06"],
    harmless=["1 / 16 -> 1 / 17"],  # which is 0.06 too
    praise="That is one in sixteen.",
    hints=["How many times as large has rise / temperature become?", "exp(4 * x) is exp(x) ** 4."],
)


def _climbed(answer: Any, case: tuple[list[int], int, int]) -> Any:
    (costs, start, sideways), calls = case, Counter[int]()

    def neighbours(n: int) -> list[int]:
        calls[n] += 1
        if calls[n] > 200:
            why = "goes back and forth on level ground. Count the sideways moves, and stop at the limit"
            raise Stop("walks the plateau for ever", why)
        return [near for near in (n + 1, n - 1) if 0 <= near < len(costs)]

    return answer(start, neighbours, costs.__getitem__, sideways)


_STAIRS = [5, 4, 4, 3, 3, 3, 1, 2]

exercise(
    "local.sideways",
    starter='''
        def climb(start, neighbours, cost, sideways):
            """The state where the climb stops."""
            here = start
            while True:
                there = min(neighbours(here), key=cost)
                if cost(there) >= cost(here):
                    return here
                here = there
    ''',
    cases=[
        ([2, 1, 2], 0, 0),
        ([2, 2, 1], 0, 0),
        ([2, 2, 1], 0, 1),
        ([2, 1, 2], 0, 1),
        ([3, 1, 1, 3], 0, 3),
    ]
    + [(_STAIRS, 0, sideways) for sideways in (0, 1, 2, 3)]
    + [(_COSTS, 6, 1)],
    hidden=lambda rng: (
        [*sorted(rng.choices(range(6), k=9), reverse=True), 9],
        0,
        rng.randint(0, 3),
    ),
    call=_climbed,
    describe=lambda case: (
        f"With the costs {case[0]}, from state {case[1]}, with sideways={case[2]}"
    ),
    picture=lambda case, _: landscape(case[0]),
    replaces=_SEARCHES,
    wrong={
        "walks the plateau for ever": (
            "Nothing limits its sideways moves. Count them.",
            edit(" and level_moves < sideways", ""),
        ),
        "counts them all": (
            "A move downhill starts the count again.",
            edit("level_moves = 0", "pass"),
        ),
        "one too many": (
            "With sideways=0, it makes no level move.",
            edit("< sideways", "<= sideways"),
        ),
        "one too few": (
            "With sideways=1, it may make one level move.",
            edit("< sideways", "< sideways - 1"),
        ),
        "goes uphill": (
            "A sideways move costs the same, and no more.",
            edit("cost(there) == cost(here) and ", ""),
        ),
    },
    hints=[
        "There are now three cases: the best neighbour is cheaper, costs the same, or costs more.",
        "Keep a count of the level moves. Set it to 0 after a move down, and stop if it has reached sideways.",
    ],
)

_TOWNS = local.Cities(
    {str(n): at for n, at in enumerate([(0, 0), (40, 5), (10, 30), (50, 35), (75, 10), (25, 55)])},
    "EUC_2D",
)


def _change_of(answer: Any, case: tuple[tuple[int, ...], int, int]) -> Any:
    asked = []

    def distance(here: int, there: int) -> float:
        asked.append(here)
        if len(asked) > 4:
            raise Stop(
                "measures the whole",
                "asks for more than four distances. Only two roads go, and two come",
            )
        return _TOWNS.distance(here, there)

    return answer(*case, distance)


def _both_tours(case: tuple[tuple[int, ...], int, int], _got: Any) -> Picture:
    tour, a, b = case
    return gallery(
        {"before": tour, "after": tour[:a] + tour[a:b][::-1] + tour[b:]},
        lambda one: _TOWNS.draw(one).scaled(0.7),
    )


exercise(
    "local.change",
    cases=[((0, 1, 2, 3, 4, 5), a, b) for a, b in [(1, 3), (1, 5), (2, 3), (0, 2), (4, 6)]]
    + [((3, 0, 5, 1, 4, 2), 2, 6)],
    hidden=lambda rng: (
        tuple(rng.sample(range(6), 6)),
        a := rng.randint(0, 3),
        a + rng.randint(2, 3),
    ),
    call=_change_of,
    describe=lambda case: f"For the tour {case[0]}, with a={case[1]} and b={case[2]}",
    picture=_both_tours,
    wrong={
        "gives the saving": (
            "Take the old roads from the new ones.",
            edit("return new", "return -new")
            + edit("- distance(before, first) -", "+ distance(before, first) +"),
        ),
        "includes b": (
            "tour[a:b] ends at tour[b - 1], and tour[b] is the town after it.",
            edit(
                "tour[b - 1], tour[b % len(tour)]", "tour[b % len(tour)], tour[(b + 1) % len(tour)]"
            ),
        ),
        "falls off the end": ("After the last town comes the first.", edit("b % len(tour)", "b")),
        "measures the whole": edit("return new", "return sum(map(distance, tour, tour)) + new"),
    },
    hints=[
        "Name four towns: the one before the part, its first, its last, and the one after it.",
        "The town after it is tour[b % len(tour)]. The new roads join 'before' to 'last', and 'first' to 'after'.",
    ],
)


def _share_taken(answer: Any, case: tuple[float, float]) -> float:
    """In 2,000 tries, the share is within 0.06 of the probability, but for one time in ten million."""
    rng = Random(0)
    taken = [answer(*case, rng) for _ in range(2_000)]
    if strange := [one for one in taken if one not in (True, False)]:
        raise Wrong(f"it returns {quote(strange[0])}. Return True or False.", "not True or False")
    return round(sum(map(bool, taken)) / len(taken), 2)


def _is_the_chance(case: tuple[float, float], share: float) -> bool:
    rise, temperature = case
    chance = 1 if rise <= 0 else math.exp(-rise / temperature) if temperature else 0
    if abs(share - chance) > (0.06 if 0 < chance < 1 else 0):
        raise Wrong(f"it takes the move {share:.0%} of the time, and should take it {chance:.0%}.")
    return True


exercise(
    "local.accept",
    cases=[
        (-1, 1),
        (0, 1),
        (10, 10),
        (20, 10),
        (1, 10),
        (3, 0.5),
        (5, 0),
        (0, 0),
        (-5, 0),
        (10**9, 1),
        (-(10**9), 1),
    ],
    hidden=lambda rng: (rng.randint(-2, 9), rng.choice([0, 2, 5])),
    call=_share_taken,
    accept=_is_the_chance,
    describe=lambda case: f"With a rise of {number(case[0])} at a temperature of {case[1]}",
    replaces=_SEARCHES,
    wrong={
        "wrong sign": (
            "exp of a positive number is above 1. It needs a minus.",
            edit("exp(-rise", "exp(rise"),
        ),
        "test reversed": (
            "Take the move if the random number is below the probability.",
            edit("() <", "() >"),
        ),
        "multiplies": (
            "Divide the rise by the temperature.",
            edit("rise / temperature", "rise * temperature"),
        ),
        "divides by zero": (
            "Test for a temperature of 0 first.",
            edit("temperature == 0", "False"),
        ),
        "overflows": (
            "For a large fall, exp is too large for a float. Take every fall before you call it.",
            edit("if rise <= 0", "if rise <= 0 and temperature == 0"),
        ),
        "not True or False": edit("rng.random() < ", ""),
    },
    right=[
        edit(
            "rng.random() < exp(-rise / temperature)",
            "1 - rng.random() <= exp(-rise / temperature)",
        )
    ],
    praise="It takes each move as often as it should, and no number upsets it.",
    hints=[
        "Deal with rise <= 0 first, and then with a temperature of 0.",
        "Something happens with probability p if rng.random() < p.",
    ],
)

exercise(
    "local.schedule",
    cases=[(2, 1, 2), (4, 1, 3), (8, 1, 4), (100, 0.01, 5), (5, 5, 3), (20, 1, 30)],
    hidden=lambda rng: (rng.randint(10, 99), rng.uniform(0.1, 2), rng.randint(2, 9)),
    replaces=_SEARCHES,
    wrong={
        "never gets cold": (
            "Between n temperatures there are n - 1 gaps.",
            edit("(steps - 1)", "steps"),
        ),
        "takes away": (
            "Multiply by the same factor each time.",
            edit("hot * factor**n", "hot + (cold - hot) * n / (steps - 1)"),
        ),
        "warms up": ("The factor must be below 1.", edit("cold / hot", "hot / cold")),
        "skips the first": (
            "The first temperature is hot itself.",
            edit("factor**n", "factor ** (n + 1)"),
        ),
    },
    hints=[
        "hot * factor ** (steps - 1) must be cold.",
        "So the factor is (cold / hot) ** (1 / (steps - 1)).",
    ],
)

# Each move adds 1 to the state, so the states show which moves were taken.
_SLOPES = {
    "every move is downhill": lambda n: -n,
    "every move is uphill": lambda n: n,
    "the cost falls until state 5, and then rises": lambda n: abs(n - 5),
}
_STEPS = 2_000


def _walked(answer: Any, case: tuple[str, float]) -> tuple[Any, int, list[float]]:
    """What it returns, how many steps it takes, and the share of moves taken in each tenth."""
    (slope, scale), stood = case, list[int]()

    def neighbour(n: int, _rng: Random) -> int:
        stood.append(n)
        return n + 1

    best = answer(
        0, neighbour, lambda n: scale * _SLOPES[slope](n), 10 * scale, scale / 10, _STEPS, Random(0)
    )
    marks = stood[:: _STEPS // 10] + stood[-1:]
    return best, len(stood), [round((b - a) / (_STEPS / 10), 2) for a, b in zip(marks, marks[1:])]


def _anneals(case: tuple[str, float], result: Any) -> bool:
    (best, steps, shares), slope = result, case[0]
    a_number(best, "it returns")
    if abs(steps - _STEPS) > 1:
        raise Wrong(
            f"it asks for {count(steps, 'neighbour')} in {_STEPS:,} steps. Ask for one at each.",
            "other steps",
        )
    right = [
        1 if "downhill" in slope else math.exp(-1 / (10 * 0.01 ** ((n + 0.5) / 10)))
        for n in range(10)
    ]
    lines = {"yours": dict(enumerate(shares, 1)), "right": dict(enumerate(right, 1))}
    picture = chart.lines(lines, "tenth of the run", "share of moves taken")  # type: ignore[arg-type]
    said = f"it takes {shares[0]:.0%} of the moves at first, and {shares[9]:.0%} at the end."
    if max(abs(a - b) for a, b in zip(shares, right)) > 0.2:  # over five standard errors
        if "downhill" in slope:
            mistake, why = (
                "refuses a fall",
                "Take every move that lowers the cost. The rise is new minus old.",
            )
        elif min(shares) > 0.98:
            mistake, why = (
                "wrong sign",
                "The probability is exp(-rise / temperature), with a minus.",
            )
        elif max(shares) < 0.05:
            mistake, why = "never goes up", "While it is hot, it should take most small rises."
        elif min(shares) > 0.75:
            mistake, why = "never cools", "Lower the temperature after every step."
        else:
            mistake, why = (
                "other schedule",
                "Measure each rise from the state that you stand on. Multiply the temperature by one factor, which brings hot to cold at the last step.",
            )
        raise Wrong(f"{said} {why}", mistake, picture)
    wanted = steps if "downhill" in slope else 5 if "5" in slope else 0
    if best == -wanted * case[1] != wanted:
        raise Wrong(f"it returns {best}, which is a cost. Return the state.", "gives the cost")
    if best != wanted:
        mistake = "last for best" if best > wanted else "misses the best"
        raise Wrong(
            f"it returns {best}, but the cheapest state that it stood on is {wanted}. Keep the best, and test each new state against it.",
            mistake,
        )
    return True


exercise(
    "local.anneal",
    cases=[(slope, scale) for scale in (1, 1000) for slope in _SLOPES],
    hidden=lambda rng: (rng.choice(list(_SLOPES)), rng.choice([0.01, 7, 10**6])),
    call=_walked,
    accept=_anneals,
    describe=lambda case: f"From state 0, where each move adds 1 and {case[0]}",
    replaces=_SEARCHES,
    wrong={
        "wrong sign": edit(
            "accepts(cost(there) - cost(here), temperature, rng)",
            "cost(there) < cost(here) or rng.random() < exp((cost(there) - cost(here)) / temperature)",
        ),
        "refuses a fall": edit("cost(there) - cost(here)", "cost(here) - cost(there)"),
        "last for best": edit("return best", "return here"),
        "gives the cost": edit("return best", "return cost(best)"),
        "never cools": edit("temperature, rng)", "hot, rng)"),
        "never goes up": edit("temperature, rng)", "0, rng)"),
        "other schedule": edit(
            "schedule(hot, cold, steps)", "[hot + (cold - hot) * n / steps for n in range(steps)]"
        ),
        "misses the best": edit("< cost(best)", "> cost(best)"),
        "other steps": edit("here = there", "here = neighbour(here, rng)"),
    },
    right=[
        edit(
            "schedule(hot, cold, steps)",
            "[hot * (cold / hot) ** (n / steps) for n in range(steps)]",
        )
    ],
    praise="It climbs while it is hot, stops as it cools, and remembers its best state.",
    hints=[
        "Keep two states: the one that you stand on, and the best so far. Both begin as the start.",
        "For each temperature: make a neighbour, work out its cost minus yours, and ask accepts.",
        "After each step, compare the state that you stand on with the best.",
    ],
)


def _reshared(answer: Any, state: tuple[int, ...]) -> dict[tuple[int, ...], int]:
    """How often it moves each choice of boxes, in 1,500 tries."""
    rng, moved = Random(0), Counter[tuple[int, ...]]()
    for _ in range(1_500):
        got = answer(state, rng)
        if not isinstance(got, tuple) or len(got) != len(state) or set(got) - {0, 1}:
            raise Wrong(
                f"it returns {quote(got)}. A state is a tuple with 0 or 1 for each box.",
                "not a state",
            )
        moved[tuple(box for box in range(len(state)) if got[box] != state[box])] += 1
    return dict(moved)


def _moves_one_or_two(state: tuple[int, ...], moved: dict[tuple[int, ...], int]) -> bool:
    if () in moved:
        raise Wrong(
            "it sometimes changes nothing. Choose two different boxes, and move both.",
            "stays still",
        )
    if any(len(boxes) > 2 for boxes in moved):
        raise Wrong("it sometimes moves more than two boxes.", "moves too many")
    singles = sum(times for boxes, times in moved.items() if len(boxes) == 1) / 1_500
    if abs(singles - 0.5) > 0.08:
        raise Wrong(f"it moves just one box {singles:.0%} of the time, and not half.", "uneven")
    if len(moved) < len(state) + math.comb(len(state), 2):
        raise Wrong("there is a box, or a pair, that it never moves.", "misses a box")
    return True


exercise(
    "local.share",
    cases=[(0, 1), (0, 0), (0, 0, 1), (1, 0, 1, 1, 0)],
    hidden=lambda rng: tuple(rng.choices([0, 1], k=rng.randint(2, 6))),
    call=_reshared,
    describe=lambda state: f"Given the state {state}",
    accept=_moves_one_or_two,
    wrong={
        "not a state": edit("tuple(", "list("),
        "stays still": edit("1 - who", "1"),
        "uneven": edit("rng.choice([1, 2])", "1"),
        "misses a box": edit("range(len(state))", "range(max(2, len(state) - 1))"),
    },
    praise="Every box and every pair can move, and the old state is left as it was.",
    hints=[
        "rng.sample(range(len(state)), 2) gives two different boxes, and rng.choice([1, 2]) how many to take.",
        "Make a list of the state, set each chosen item to 1 minus itself, and return a tuple.",
    ],
)

_PALETTE = ["red", "green", "blue"]


def _coloured(colours: str, borders: str) -> tuple[Any, ...]:
    names = {colour[0]: colour for colour in _PALETTE}
    given = {region: names[letter] for region, letter in zip("ABCDEF", colours)}
    return "A", given, [tuple(pair) for pair in borders.split()], _PALETTE


exercise(
    "local.recolour",
    cases=[
        _coloured("rr", "AB"),
        _coloured("rr", "BA"),
        _coloured("gr", "AB"),
        _coloured("rrg", "AB BC"),
    ]
    + [
        _coloured("rrg", "AB CA"),
        _coloured("rrgb", "AB AC AD"),
        _coloured("rrgbr", "AB CA AD EA BC"),
    ],
    hidden=lambda rng: _coloured(
        "".join(rng.choices("rgb", k=6)),
        " ".join(rng.sample(["AB", "CA", "AD", "EA", "AF", "BC"], 5)),
    ),
    any_order=True,
    picture=lambda case, _: (
        Roads([tuple(f"{r} {case[1][r]}" for r in pair) for pair in case[2]])
        .picture()
        .at_most(420, 260)
    ),
    wrong={
        "one direction": (
            "The region may be either item of a border.",
            edit("if b == region", "if False"),
        ),
        "only free colours": (
            "If every colour has a conflict, give the least bad.",
            edit("== fewest", "== 0"),
        ),
        "only the first": (
            "Several colours may be equally safe.",
            edit("== fewest]", "== fewest][:1]"),
        ),
        "counts each colour once": (
            "Two neighbours of one colour are two conflicts.",
            edit("fewest = min", "around = list(set(around))\n    fewest = min"),
        ),
        "must change": (
            "Its present colour may be among the safest.",
            edit("== fewest]", "== fewest and colour != colours[region]]"),
        ),
    },
    hints=[
        "First make a list of the colours of the region's neighbours. Look at both ends of each border.",
        "around.count(colour) is that colour's conflicts. Find the lowest count, and keep each colour that has it.",
    ],
)
