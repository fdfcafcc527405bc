"""The exercises of lesson 09."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations_with_replacement, pairwise, permutations, product
from math import nan
from random import Random
from typing import Any

from coursekit import tantalize
from coursekit.checks import Wrong, edit, exercise
from coursekit.checks.judges import Mistake, as_number
from coursekit.checks.tantalize_judges import (
    LIMIT,
    State,
    answer_to,
    as_text,
    judge_space,
    problem_in,
    problem_judge,
    shortest,
)
from coursekit.codil.language import plain, subjects
from coursekit.core.codil import Fault, Statement
from coursekit.display import Picture, typed
from coursekit.tantalize import Answer, moving, pictures
from coursekit.tantalize.answers import SearchAnswer
from coursekit.tantalize.moving import Space
from coursekit.tantalize.problem import GOAL, ILLEGAL, Problem
from coursekit.tantalize.strategies import rating_for
from coursekit.words import count, quote, series


def _starter(name: str, text: str) -> str:
    return f'{name} = """\n{text.strip()}\n"""'


def _outline(name: str, title: str) -> str:
    parts = ["The key words, then END", "ACTIONS: and their names", "START: and each other action"]
    comments = "".join(f"* {part}\n\n" for part in [*parts, "ILLEGAL:", "GOAL:", "STATE:"])
    return _starter(name, f"SOLVE: {title}\n{comments}")


def _another_theft(*_: object) -> Picture:
    answer = tantalize.solve(tantalize.example("old-hindu").replace("ONE SOLUTION.", ""))
    picture: Picture = answer.solutions[1].picture()
    return picture


exercise(
    "tantalize.predict",
    starter="how_many = ...  # a whole number",
    call=as_number,
    picture=_another_theft,
    wrong={
        "merges identical actions": (
            "The watchmen do the same, but their order still counts.",
            "how_many = 1",
        ),
        "counts first choices": (
            "Any of three can come next. In how many ways can it go on?",
            "how_many = 3",
        ),
        "repeats an action": ("With SINGLE ACTIONS, a watchman comes once.", "how_many = 27"),
        "counts apples": ("That is the number of apples. Count the orders.", "how_many = 36"),
        "any action first": (
            "An action in which nothing is obeyed is not available.",
            "how_many = 24",
        ),
    },
    advice="Here is one solution. What could be different?",
    praise="The escape comes first, and then the watchmen in any order.",
    hints=[
        "A solution is an order of the four actions. Which of them can come first?",
        "IDENTICAL saves typing, but the three watchmen are still three different actions.",
    ],
)


def _cannot_be_measured(_case: None, got: Any) -> bool:
    if not isinstance(got, list | tuple) or [type(n) for n in got] != [int] * 3:
        raise Wrong(
            "Give three whole numbers: two sizes, and then the amount.", "not three numbers"
        )
    (small, large), amount = sorted(got[:2]), got[2]
    if small < 1 or large > 20:
        raise Wrong("Each jug must hold from 1 to 20 litres.", "other sizes")
    if not 1 <= amount <= large:
        raise Wrong(f"The amount must fit in the large jug: from 1 to {large}.", "does not fit")
    if large % small == 0:
        raise Wrong(f"{large} is a multiple of {small}, so her claim does not apply.", "a multiple")
    if small % 2 == large % 2 == 0:
        raise Wrong("Both sizes are even, so her claim does not apply.", "both even")
    numbers = {"5": small, "8": large}
    problem = re.sub("[58]", lambda n: str(numbers[n[0]]), tantalize.example("water-jugs"))
    goal = f"CREATE = GOAL. SMALL = {amount}. LARGE = {amount}. END. TRY AGAIN."
    if answer := tantalize.solve(problem + goal):
        message = f"Jugs of {small} and {large} can measure {amount}, as this solution shows."
        raise Wrong(message, "can be measured", answer.solutions[0].picture())
    return True


exercise(
    "tantalize.cannot-measure",
    starter="numbers = ...  # the small size, the large size and the amount, as in (5, 8, 2)",
    accept=_cannot_be_measured,
    wrong={
        "can be measured": "numbers = (5, 8, 2)",
        "both even": "numbers = (4, 6, 1)",
        "a multiple": "numbers = (3, 9, 1)",
        "does not fit": "numbers = (5, 8, 9)",
    },
    right=["numbers = [15, 10, 12]"],
    harmless=["(6, 9, 1) -> (6, 9, 2)"],
    praise="A number above 2 divides both sizes, and so it divides every amount.",
    hints=[
        "Try jugs of 4 and 6 litres, and read the solver's reason. What do the amounts share?",
        "If both sizes are even, every amount is even. Can a number other than 2 do the same?",
    ],
)


def _is_the_lift(problem: Problem) -> None:
    def moves(here: State) -> list[State]:
        return [(floor,) for floor in (here[0] + 8, here[0] - 11) if 0 <= floor <= 20]

    def why_not(here: State, there: State) -> Mistake:
        if there[0] in (here[0] + 8, here[0] - 11):
            why = "There is no such floor. Too low and too high need an illegal statement each."
            return "leaves the building", why
        return "", ""

    judge_space(problem, ["FLOOR"], (0,), moves, lambda s: s == (1,), why_not)


exercise(
    "tantalize.lift",
    starter=_outline("lift", "THE LIFT"),
    judge=problem_judge(_is_the_lift, shortest(12, "Twelve presses, to go up one floor.")),
    wrong={
        "leaves the building": edit("< 0.", "< 0;"),
        "misses a move": edit("> 20", ">= 20"),
        "wrong start": edit("FLOOR = 0", "FLOOR = 2"),
        "no START": edit("START & ", ""),
        "an action is not listed": edit(" & DOWN", ""),
        "cannot be read": edit("UP: FLOOR IS", "UP: FLOOR"),
        "shortest by luck": edit("SHORTEST", "ONE SOLUTION"),
    },
    right=[
        edit("FLOOR IS = FLOOR + 8", "floor <= 12, floor becomes floor + 8")
        + edit(" FLOOR > 20.", "")
    ],
    hints=[
        "Follow the form of the lesson's WATER JUGS. The actions might be START & UP & DOWN.",
        "There are six ENDs: after the key words, START, UP, DOWN, the illegal and the goal.",
        "The illegal statements are FLOOR < 0. and FLOOR > 20. Use SHORTEST and PRIOR MOVES.",
    ],
)


def _are_the_lamps(problem: Problem) -> None:
    def moves(here: State) -> list[State]:
        a, b, c = here
        return [(1 - a, 1 - b, c), (1 - a, 1 - b, 1 - c), (a, 1 - b, 1 - c)]

    def why_not(here: State, there: State) -> Mistake:
        changed = [lamp for lamp, old, new in zip("ABC", here, there) if old != new]
        why = (
            f"That changes {series(changed)}. A switch changes A and B, or B and C, or all three, "
            "whether they are on or off."
        )
        return "changes other lamps", why if {*there} <= {0, 1} else "A lamp is either 0 or 1."

    judge_space(problem, "ABC", (0, 0, 0), moves, lambda s: s == (0, 1, 0), why_not)


def _lights_the_lamp(answer: Answer) -> str:
    if not answer:
        raise Wrong("There is a solution, but the solver does not find it.", "no solution")
    return "Both mistakes made text that could be read, and that meant something else."


exercise(
    "tantalize.switches",
    starter=_starter(
        "lamps",
        """
SOLVE: THREE LAMPS
SHORTEST. PRIOR MOVES. END.
ACTIONS: START & LEFT & MIDDLE & RIGHT
START: A = 0. B = 0. C = 0. END.
LEFT: A = 0; A = 1.   A = 1; A = 0.   B = 0; B = 1.   B = 1; B = 0.   END.
MIDDLE: A = 0; A = 1.   A = 1; A = 0.   B = 0; B = 1.   B = 1; B = 0.
    C = 0; C = 1.   C = 1; C = 0.   END.
RIGHT: B = 0; B = 1.   B = 1; B = 0.   C = 0; C = 1.   C = 1; C = 0.   END.
ILLEGAL: END.
GOAL: A = 0. B = 1. C = 0. END.
STATE: A & B & C
""",
    ),
    judge=problem_judge(_are_the_lamps, _lights_the_lamp),
    wrong={
        "wrong goal": edit("A = 0; B = 1;", "A = 0. B = 1."),
        "undoes itself": edit(
            "LEFT: A IS = 1 - A. B IS = 1 - B.", "LEFT: A = 0; A = 1. A = 1; A = 0."
        ),
        "changes other lamps": edit("RIGHT: B IS = 1 - B.", "RIGHT:"),
        "state too small": edit("A & B & C", "B"),
    },
    hints=[
        "Follow A = 0; A = 1. and then A = 1; A = 0. by hand, starting with A at 0.",
        "One statement can change a lamp either way: A IS = 1 - A.",
        "In a goal, statements one after another mean or. Items in one statement mean and.",
    ],
)


def _is_the_river(problem: Problem) -> None:
    def crossings(here: State) -> Iterator[State]:
        for cargo in range(4):
            if here[cargo] == here[0]:
                yield tuple(1 - bank if n in (0, cargo) else bank for n, bank in enumerate(here))

    def is_safe(there: State) -> bool:
        farmer, wolf, goat, cabbage = there
        return bool(goat == farmer or goat not in (wolf, cabbage))

    def why_not(here: State, there: State) -> Mistake:
        if there in crossings(here):
            return "something is eaten", "The goat is left with the wolf or the cabbage."
        if here[0] == there[0]:
            return "crosses alone", "The farmer must cross too, because only he can row."
        if any(here[n] != there[n] and here[n] != here[0] for n in (1, 2, 3)):
            return "fetches from afar", "He can take only what is on his own bank."
        return "", ""

    def why_allowed(here: State, there: State) -> str:
        taken = [name.lower() for name, a, b in zip(names, here, there) if a != b][1:]
        way = "back" if here[0] else "across"
        return f"The farmer may row {way} {f'with the {taken[0]}' if taken else 'alone'}."

    def moves(here: State) -> Iterator[State]:
        return filter(is_safe, crossings(here))

    names = ["FARMER", "WOLF", "GOAT", "CABBAGE"]
    judge_space(problem, names, (0,) * 4, moves, all, why_not, why_allowed)


exercise(
    "tantalize.river",
    starter=_outline("river", "WOLF, GOAT AND CABBAGE"),
    judge=problem_judge(_is_the_river, shortest(7, "Seven crossings, and no fewer will do.")),
    wrong={
        "something is eaten": edit("GOAT IS <> FARMER; GOAT IS = WOLF.", ""),
        "crosses alone": edit("ROW. GOAT IS = FARMER", "GOAT IS = 1 - GOAT"),
        "fetches from afar": edit("WOLF IS = FARMER; ", "")
        + edit("WOLF IS = FARMER", "WOLF IS = 1 - WOLF")
        + edit("GOAT IS <> FARMER; GOAT IS = WOLF", "GOAT = 0; WOLF = 0; FARMER = 1"),
        "state too small": edit("FARMER & WOLF & GOAT & CABBAGE", "GOAT"),
    },
    hints=[
        "There are four crossings: alone, or with one of the three. X IS = 1 - X moves X across.",
        "He can take the wolf only if WOLF IS = FARMER, and then two things must happen. A "
        "statement obeys only one item, so put the two in a file of your own.",
        "CREATE = ROW WOLF. WOLF IS = 1 - WOLF. FARMER IS = 1 - FARMER. END. The action is then "
        "WOLF IS = FARMER; ROW WOLF. One illegal statement is WOLF IS = GOAT; GOAT IS <> FARMER.",
    ],
)


def _are_the_glasses(problem: Problem) -> None:
    def moves(here: State) -> list[State]:
        return [(here[0] + 4 - 2 * k,) for k in range(5) if k <= here[0] and 4 - k <= 7 - here[0]]

    def why_not(here: State, there: State) -> Mistake:
        if there[0] in range(here[0] - 4, here[0] + 5, 2):
            return "turns what is not there", "There are not enough glasses that way up."
        if isinstance(there[0], int):
            return "turns another number", "Turning four glasses changes UP by 0, 2 or 4."
        return "", ""

    judge_space(problem, ["UP"], (0,), moves, lambda s: s == (7,), why_not)
    space = Space(problem, LIMIT)
    start = moving.start(space)
    if not moving.is_goal(space, replace(start, known={**start.known, "UP": (7,)})):
        raise Wrong("Your goal would not be met by UP = 7.", "wrong goal")


def _is_a_proof(answer: Answer) -> str:
    if answer.outcome != "impossible":
        raise Wrong("The solver has no proof.", "never finishes", answer.picture())
    return "An even number stays even."


exercise(
    "tantalize.glasses",
    starter=_outline("glasses", "SEVEN GLASSES"),
    judge=problem_judge(_are_the_glasses, _is_a_proof, limit=1_000),
    wrong={
        "never finishes": edit("PRIOR MOVES.", ""),
        "wrong goal": edit("UP = 7", "UP = 9"),
        "turns what is not there": edit("UP >= 1; ", ""),
        "turns another number": edit("UP + 4", "UP + 3"),
    },
    harmless=[
        "RAISE FOUR: UP <= 3; UP IS = UP + 4. END. -> RAISE FOUR: UP < 3; UP IS = UP + 4. END.",
        "RAISE THREE: UP >= 1; UP <= 4; UP IS = UP + 2. END. -> RAISE THREE: UP > 1; UP <= 4; UP IS = UP + 2. END.",
        "RAISE THREE: UP >= 1; UP <= 4; UP IS = UP + 2. END. -> RAISE THREE: UP >= 2; UP <= 4; UP IS = UP + 2. END.",
        "RAISE THREE: UP >= 1; UP <= 4; UP IS = UP + 2. END. -> RAISE THREE: UP >= 1; UP <= 5; UP IS = UP + 2. END.",
        "RAISE ONE: UP >= 3; UP <= 6; UP IS = UP - 2. END. -> RAISE ONE: UP > 3; UP <= 6; UP IS = UP - 2. END.",
        "RAISE ONE: UP >= 3; UP <= 6; UP IS = UP - 2. END. -> RAISE ONE: UP >= 4; UP <= 6; UP IS = UP - 2. END.",
        "RAISE ONE: UP >= 3; UP <= 6; UP IS = UP - 2. END. -> RAISE ONE: UP >= 3; UP <= 7; UP IS = UP - 2. END.",
    ],
    hints=[
        "Turning four changes UP by 4, 2, 0, -2 or -4, according to how many of them were up.",
        "To turn three that are down and one that is up, UP must be from 1 to 4. Put such tests "
        "in the action: UP >= 1; UP <= 4; UP IS = UP + 2.",
        "The solver can finish only if it notices repeats: PRIOR MOVES.",
    ],
)


def _errand(rating: str) -> Problem:
    """The knight's problem, with this rating."""
    text = (
        tantalize.example("knight")
        .replace("> 8", "> 20")
        .replace("X = 8; Y = 8", "X = 14; Y = 9")
        .replace("SHORTEST.", "ONE SOLUTION. DYNAMIC.\n" + rating.strip().replace("\n", " "))
    )
    return problem_in(text, is_a_part=True)


def _guides_the_knight(_case: None, rating: str) -> bool:
    if not rating.strip().upper().startswith("RATING"):
        raise Wrong("Give one statement, which begins RATING IS =.", "not a rating")
    answer = answer_to(problem := _errand(rating))
    assert isinstance(answer, SearchAnswer)
    if answer and answer.examined <= 30:
        return True
    squares = {(plain(p.value("X")), plain(p.value("Y"))) for p in answer.met}
    board = pictures.board(("X", "Y"), range(1, 21), range(1, 21), squares, [])

    def rate(x: int, y: int) -> float:
        space = Space(problem, LIMIT)
        here = replace(moving.start(space), known={"X": (x,), "Y": (y,)})
        rated = rating_for(space, here)
        try:
            return float(rated(here)) if rated else nan
        except (Fault, OverflowError):
            return nan  # which is neither above nor below anything

    best = max(product(range(1, 21), repeat=2), key=lambda square: rate(*square))
    sides = {"X": [(13, 9), (15, 9)], "Y": [(14, 8), (14, 10)]}
    rising = [name for name in sides if all(rate(*one) > rate(14, 9) for one in sides[name])]
    mistake, why = "too weak", ""
    if rising:
        mistake = "upside down"
        why = f"It rises with the distance in {series(rising)}, but a higher rating is better."
    elif best == (9, 14):
        mistake, why = "swaps X and Y", "It is highest at X = 9, Y = 14. Are X and Y exchanged?"
    elif rate(*best) > rate(14, 9):
        why = f"It is highest at {best}, and it should be highest at the goal, (14, 9)."
    elif flat := [name for name in sides if any(rate(*one) == rate(14, 9) for one in sides[name])]:
        why = f"Near the goal, it does not fall with the distance in {series(flat)}."
    message = f"It examines {answer.examined} squares, and 30 are allowed. {why}"
    raise Wrong(message.strip(), mistake, board.saying("The squares examined"))


exercise(
    "tantalize.rating",
    starter='rating = "RATING IS = X + Y."',
    call=as_text,
    accept=_guides_the_knight,
    play=lambda rating, _: tantalize.solve(_errand(as_text(rating, None)), LIMIT),
    wrong={
        "upside down": "rating = 'RATING IS = ABS(X - 14) + ABS(Y - 9)'",
        "swaps X and Y": edit("ABS(X - 14) - ABS(Y - 9)", "ABS(X - 9) - ABS(Y - 14)"),
        "too weak": "rating = 'RATING IS = X - 14 + Y - 9'",
        "not a rating": "rating = 'X + Y'",
    },
    right=["rating = 'rating is = -max(abs(x - 14), abs(y - 9))'"],
    praise="The solver examines no more than 30 of the 400 squares.",
    hints=[
        "The goal is not in a corner now, so going as far as possible is no longer good.",
        "ABS(X - 14) is how far X is from 14, in either direction. A higher rating is better, so "
        "subtract the distances from something.",
    ],
)


def _broken_clue(code: tuple[Any, ...]) -> Mistake | None:
    if len(code) != 4 or not all(digit in range(1, 7) for digit in code):
        return "not a code", "A code is four values of DIGIT, each from 1 to 6."
    a, b, c, d = (int(str(digit)) for digit in code)
    rules = [
        (len(set(code)) == 4, "repeats a digit", "SINGLE ACTIONS uses each value only once."),
        (a > d, "breaks a clue", "The first digit must be larger than the last."),
        (b == 2 * c, "breaks a clue", "The second digit must be twice the third."),
        (a + b + c + d == 14, "breaks a clue", "The digits must add up to 14."),
    ]
    return next(((mistake, why) for holds, mistake, why in rules if not holds), None)


def _codes_of(answer: Answer) -> list[tuple[Any, ...]]:
    return [tuple(v for name, v in one.facts if name == "DIGIT") for one in answer.solutions]


def _refusal(problem: Problem, code: Sequence[int]) -> str:
    """The illegal statement that stops these digits from being chosen, if one does."""
    space = Space(problem, 20 * LIMIT)
    here = moving.start(space)
    for digit in code:
        tried = {action.fact: there for action, there in moving.attempts(space, here)}
        if isinstance(there := tried.get(("DIGIT", digit), ""), str):
            return there if "illegal" in there else ""
        here = there
    return ""


def _selects(problem: Problem) -> None:
    if "SELECT" not in problem:
        raise Wrong("This problem needs the key word SELECT.", "no SELECT")


def _finds_every_code(answer: Answer) -> str:
    problem, codes = answer.problem, _codes_of(answer)
    right = [code for code in permutations(range(1, 7), 4) if not _broken_clue(code)]
    missed = [code for code in right if code not in codes]
    for code in missed:
        if refusal := _refusal(problem, code):
            message = (
                f"The code {series(code)} fits, but the solver refuses it. {refusal} An illegal "
                "statement must be true only when a clue is broken."
            )
            raise Wrong(message, "forbids a code", answer.picture())
    for code, solution in zip(codes, answer.solutions):
        if fault := _broken_clue(code):
            items = [Statement((i,), one.line) for one in problem.file(ILLEGAL) for i in one.items]
            apart = replace(problem, files={**problem.files, ILLEGAL: tuple(items)})
            if sorted(_codes_of(tantalize.solve(apart, LIMIT)), key=repr) == right:
                fault = (
                    "joins the clues",
                    (
                        "An illegal statement refuses a code only when all its items are true. Give "
                        "each clue a statement of its own, with a full stop."
                    ),
                )
            message = f"One of your solutions is {series(code, 8)}. {fault[1]}"
            raise Wrong(message, fault[0], solution.picture())
    if missed:
        why = "ONE SOLUTION stops it early." if "ONE SOLUTION" in problem else ""
        message = f"The code {series(missed[0])} fits, but the solver does not find it. {why}"
        raise Wrong(message, "misses a code", answer.picture())
    return f"There are {len(codes)} codes to try, out of 1,296."


exercise(
    "tantalize.lock",
    starter=_starter(
        "lock",
        "SOLVE: THE LOCK\n* Key words, and WORK OUT\n\n* The heading, and the values of DIGIT\n\n"
        "* Illegal\n\n* The goal",
    ),
    judge=problem_judge(_selects, _finds_every_code, "SELECT"),
    wrong={
        "repeats a digit": edit(" SINGLE ACTIONS.", ""),
        "breaks a clue": edit("A IS <= D.", ""),
        "joins the clues": edit("<= D.\n", "<= D; ") + edit("* C.\n", "* C; "),
        "forbids a code": edit("A IS <= D", "A IS > D"),
        "misses a code": edit("SELECT.", "SELECT. ONE SOLUTION."),
        "not a code": edit("= 4. END", "= 3. END"),
        "no SELECT": edit("SELECT.", ""),
        "a heading is missing": edit("DIGITS\n", ""),
    },
    harmless=["A IS <= D. -> A IS < D.", "ILLEGAL: -> nothing"],
    hints=[
        "Start from the example in the task. In WORK OUT, name each digit as it comes: "
        "DIGIT (NUMBER) = 1; A IS = DIGIT.",
        "Say what is illegal, which is the opposite of each clue: A IS <= D. A test of a digit "
        "that has not been chosen yet is not true, so it does no harm.",
    ],
)

PACK = {"TENT": (5, 9), "STOVE": (4, 7), "ROPE": (3, 4), "CAMERA": (2, 4), "BOOK": (1, 1)}
_BEST_WORTH = 17


def _packs_the_best(answer: Answer) -> str:
    problem, worths = answer.problem, []
    things = typed.table(["", "kg", "worth"], [[n, str(w), str(v)] for n, (w, v) in PACK.items()])
    for solution in answer.solutions:
        names, picture = solution.actions, solution.picture()
        if not set(names) <= set(PACK):
            raise Wrong(f"Call the actions {series(PACK)}, after START.", "other names", things)
        if len(set(names)) < len(names):
            raise Wrong(f"{solution} packs a thing twice.", "packs twice", picture)
        weight, worth = (sum(PACK[name][column] for name in names) for column in (0, 1))
        facts = dict(solution.facts)
        if (facts.get("WEIGHT"), facts.get("WORTH")) != (weight, worth):
            message = f"After {solution}, WEIGHT should be {weight} and WORTH {worth}."
            raise Wrong(message, "wrong figures", picture)
        if weight > 10:
            raise Wrong(f"{solution} weighs {weight} kg.", "too heavy", picture)
        worths.append(worth)
    if not worths:
        goal = problem.file(GOAL)
        needed = {one.name for statement in goal for i in statement.items for one in subjects(i)}
        unknown = sorted(
            {"WEIGHT", "WORTH", *needed} - {*moving.start(Space(problem, LIMIT)).known}
        )
        why = f"No legal load meets your goal: {' '.join(map(str, goal))}"
        if unknown:
            why = f"START gives no value to {series(unknown)}, and what is not known is not true."
        raise Wrong(f"The solver finds no solution. {why}", "no solution")
    if len(worths) < 2 or worths != sorted(set(worths)):
        why = "Each should be worth more than the one before."
        if "ONE SOLUTION" in problem:
            why = "ONE SOLUTION stops it before it can find a better one."
        elif "TERMINATE" not in problem.files:
            why += " That needs a file TERMINATE, which raises BEST."
        message = f"The solver finds {count(len(worths), 'solution')}, worth {series(worths)}."
        raise Wrong(f"{message} {why}", "does not tighten")
    if worths[-1] < _BEST_WORTH:
        message = (
            f"The last solution is worth {worths[-1]}, and a better load weighs 10 kg or less. "
            "Is too much illegal? A load of just 10 kg is allowed."
        )
        raise Wrong(message, "stops short", answer.picture())
    # A thing that is in none of the solutions must be described correctly too.
    space = Space(problem, 20 * LIMIT)
    alone = {one.action: one for one in moving.moves(space, moving.start(space))}
    for name, (weight, worth) in PACK.items():
        if name not in alone:
            raise Wrong(f"{name} cannot be put in the empty bag.", "misses a thing", things)
        if (alone[name].value("WEIGHT"), alone[name].value("WORTH")) != (weight, worth):
            message = f"With only {name} packed, WEIGHT should be {weight} and WORTH {worth}."
            raise Wrong(message, "a wrong thing", things)
    return f"The loads were worth {series(worths, 12)}, and the last cannot be beaten."


exercise(
    "tantalize.pack",
    starter=_outline("pack", "THE BACKPACK"),
    judge=problem_judge(None, _packs_the_best),
    wrong={
        "does not tighten": edit("TERMINATE. BEST IS = WORTH. END.", ""),
        "no solution": edit(" BEST = 0.", ""),
        "packs twice": edit("SINGLE ACTIONS.", ""),
        "too heavy": edit("> 10", "> 12"),
        "stops short": edit("> 10", "> 9"),
        "wrong figures": edit("WORTH + 9", "WORTH + 8"),
        "a wrong thing": edit("WEIGHT + 3", "WEIGHT + 4"),
        "misses a thing": edit("WEIGHT + 3", "WEIGHT + 30"),
        "other names": edit("& TENT", "& HUT") + edit("TENT:", "HUT:"),
    },
    harmless=[
        "START: WEIGHT = 0. WORTH = 0. BEST = 0. END. -> START: WEIGHT = 0. WORTH = 0. BEST = 1. END.",
    ],
    hints=[
        "Follow the example. Each thing is an action that adds to WEIGHT and to WORTH, and "
        "SINGLE ACTIONS stops it from being packed twice.",
        "START gives BEST = 0, and the goal is WORTH IS > BEST. Among the key words put "
        "TERMINATE. BEST IS = WORTH. END.",
    ],
)


def _are_the_stamps(problem: Problem) -> None:
    def moves(here: State) -> list[State]:
        return [(here[0] + stamp,) for stamp in (3, 5, 7) if here[0] + stamp <= 20]

    judge_space(problem, ["TOTAL"], (0,), moves, lambda s: s == (20,))


def _finds_each_way_once(answer: Answer) -> str:
    found: dict[tuple[int, ...], object] = {}
    for solution in answer.solutions:
        totals = [0, *(row["TOTAL"] for row in solution.rows)]
        way = tuple(sorted(after - before for before, after in pairwise(totals)))
        if way in found:
            message = (
                f"Two of your {answer.count} solutions use the same stamps: {found[way]}, and "
                f"{solution}. Which key word counts them as one?"
            )
            raise Wrong(message, "counts every order", solution.picture())
        found[way] = solution
    for way in (one for n in range(7) for one in combinations_with_replacement((3, 5, 7), n)):
        if sum(way) == 20 and way not in found:
            words = [w for w in ("SHORTEST", "PRIOR MOVES", "ONE SOLUTION") if w in answer.problem]
            why = f"{words[0]} makes it leave out some solutions." if words else ""
            message = f"The solver does not find {series(way)}. {why}"
            raise Wrong(message, "misses a way", answer.picture())
    return f"There are {len(found)} ways, and each is found once."


exercise(
    "tantalize.stamps",
    starter=_outline("stamps", "STAMPS"),
    judge=problem_judge(_are_the_stamps, _finds_each_way_once),
    wrong={
        "counts every order": edit("COMBINATIONS.", ""),
        "misses a way": edit("COMBINATIONS", "PRIOR MOVES"),
        "allows too much": edit("TOTAL > 20.", ""),
    },
    hints=[
        "There are three actions after START, and each adds one stamp's value to TOTAL.",
        "The only key word is COMBINATIONS. TOTAL > 20 is illegal, and the goal is TOTAL = 20.",
    ],
)


def _says_each_spelling(answer: Answer) -> str:
    sounds = product(["Ch", "Tch", "Tsch"], ["sh", "ch", "sch"], ["v", "ff"])
    is_allowed = {f"{a}eby{b}e{c}": (a == "Tsch") == (b == "sch") for a, b, c in sounds}
    said = answer.printed
    picture = typed.table(["your problem says"], [[name] for name in said[:20] or ["(nothing)"]])
    if not said:
        why = "TERMINATE must SAY each one, and its JOIN may use only names that are known."
        message = f"Your problem says nothing. {why if answer.solutions else ''}"
        raise Wrong(message, "says nothing", picture)
    for name in said:
        message = f"Your problem says {quote(name)}"
        if name not in is_allowed and name.capitalize() in is_allowed:
            why = "Only the first letter is a capital. Text keeps small letters in quotation marks."
            raise Wrong(f"{message}. {why}", "wrong capitals", picture)
        if name not in is_allowed:
            why = "A spelling has five parts, as in Ch, eby, sh, e and v, with nothing between."
            raise Wrong(f"{message}. {why}", "not a spelling", picture)
        if not is_allowed[name]:
            has, lacks = ("Tsch", "sch") if name.startswith("Tsch") else ("sch", "Tsch")
            why = f"It has {has} without {lacks}, and no illegal statement refuses that."
            raise Wrong(f"{message}. {why}", "mixes the languages", picture)
        if said.count(name) > 1:
            raise Wrong(f"{message} {said.count(name)} times.", "says one twice", picture)
    for name in is_allowed:
        if is_allowed[name] and name not in said:
            message = f"Your problem never says {quote(name)}, which the rules allow."
            raise Wrong(message, "misses a spelling", picture)
    return f"A librarian must look under {len(said)} spellings."


exercise(
    "tantalize.spellings",
    starter=_starter("spellings", tantalize.example("spellings")),
    judge=problem_judge(None, _says_each_spelling, "SELECT"),
    wrong={
        "mixes the languages": edit('OPENING <> "Tsch"; MIDDLE = "sch".', ""),
        "misses a spelling": edit('MIDDLE <> "sch"', 'MIDDLE = "sch" & "sh" & "ch"'),
        "not a spelling": edit('"e", ', ""),
        "wrong capitals": edit('"v" & "ff"', "V & FF"),
        "says nothing": edit("GOAL: ENDING", 'GOAL: ENDING = "v"; ENDING = "ff"'),
        "says one twice": edit("TERMINATE:", 'TERMINATE: SAY = "Chebyshev".'),
        "a heading is missing": edit(" & LAST SOUND", ""),
    },
    hints=[
        "You need three selections, and so three headings. The letters that never change go in "
        "the JOIN, in quotation marks.",
        "Two things are illegal: Tsch without sch, and sch without Tsch. The first is "
        'OPENING = "Tsch"; MIDDLE <> "sch".',
    ],
)


def _score(guess: Sequence[int], secret: Sequence[int]) -> str:
    bulls = sum(a == b for a, b in zip(guess, secret))
    return f"{count(bulls, 'bull')} and {count(len({*guess} & {*secret}) - bulls, 'cow')}"


def _scores_the_same(_case: None, got: Any) -> bool:
    umpires = 4, 2, 7, 1
    is_four = isinstance(got, list | tuple) and [type(n) for n in got] == [int] * 4
    if not is_four or not all(0 <= n <= 9 for n in got):
        raise Wrong("Give four digits from 0 to 9, as in (4, 2, 7, 1).", "not four digits")
    if len(set(got)) < 4:
        raise Wrong("The four digits of a secret must all be different.", "repeats a digit")
    if tuple(got) == umpires:
        raise Wrong("That is the umpire's own secret. Find another.", "the same secret")
    for guess in (1, 2, 3, 4), (5, 6, 7, 8), (2, 4, 7, 1):
        if _score(guess, got) != _score(guess, umpires):
            message = (
                f"With your secret, the guess {''.join(map(str, guess))} scores "
                f"{_score(guess, got)}. The umpire said {_score(guess, umpires)}."
            )
            rows = [["your secret", *map(str, got)], ["the guess", *map(str, guess)]]
            raise Wrong(message, "another score", typed.table(["place", *"1234"], rows))
    return True


exercise(
    "tantalize.other-secret",
    starter="secret = ...  # four digits, as in (4, 2, 7, 1)",
    accept=_scores_the_same,
    wrong={
        "not four digits": "secret = 2174",
        "repeats a digit": "secret = (2, 2, 7, 1)",
        "the same secret": "secret = (4, 2, 7, 1)",
        "another score": "secret = (1, 2, 7, 4)",
    },
    right=["secret = [1, 4, 7, 2]"],
    praise="Three secrets fit those scores, so the fourth guess had one chance in three.",
    hints=[
        "The third guess has 2 bulls and 2 cows, so you know all four digits.",
        "The second guess tells you where the 7 is. That leaves six orders of the others to try.",
    ],
)


def _is_the_machine(problem: Problem) -> None:
    def prices(n: int) -> list[tuple[int, int]]:
        return [(there, price) for there, price in [(n + 1, 1), (2 * n, 5)] if there <= 30]

    def moves(here: State) -> list[State]:
        return [(n,) for n, _ in prices(here[0])]

    def why_not(here: State, there: State) -> Mistake:
        if there[0] in (here[0] + 1, 2 * here[0]):
            return "goes over 30", "N may never be over 30. Make that illegal."
        return "", ""

    judge_space(problem, "N", (1,), moves, lambda s: s == (30,), why_not)
    space = Space(problem, 20 * LIMIT)
    reached = {1: moving.start(space)}
    if reached[1].value("COST") != 0:
        raise Wrong("Nothing is spent at first, so START must give COST = 0.", "wrong start")
    for n in range(1, 30):
        spent = plain(reached[n].value("COST"))
        for there in moving.moves(space, reached[n]):
            after, cost = plain(there.value("N")), plain(there.value("COST"))
            if (after, cost) not in [(n, spent), *((to, spent + price) for to, price in prices(n))]:
                message = (
                    f"From N = {n}, {there.action} takes COST from {spent} to {cost}. To add one "
                    "costs 1, and to double costs 5."
                )
                raise Wrong(message, "wrong price")
            reached[after] = there


def _is_the_cheapest(answer: Answer) -> str:
    if answer.problem.cost != "COST" or not answer:
        message = (
            "The machine is described correctly, but the solver has not shown which path costs "
            "least. Look at the key words."
        )
        raise Wrong(message, "not the cheapest", answer.picture())
    return "The cheapest path is not the one with the fewest presses."


exercise(
    "tantalize.machine",
    starter=_outline("machine", "THE NUMBER MACHINE"),
    judge=problem_judge(_is_the_machine, _is_the_cheapest),
    wrong={
        "not the cheapest": edit("CHEAPEST = COST", "SHORTEST"),
        "wrong price": edit("COST + 5", "COST + 2"),
        "wrong start": edit("COST = 0", "COST = 1"),
        "goes over 30": edit("N > 30.", ""),
        "state too small": edit("STATE: N", "STATE: COST"),
    },
    hints=[
        "START gives N = 1 and COST = 0. Each action changes N, and then adds its price to COST.",
        "The key words are CHEAPEST = COST and PRIOR MOVES. The state is only N.",
    ],
)


def _has_the_letters(problem: Problem) -> None:
    if not set(problem.selections) >= set("BASELGM"):
        raise Wrong(f"Make a selection for each of {series('BASELGM', 7)}.", "other letters")
    for letter in "BASELGM":
        zero = {0} if letter in "BG" else set()  # these two may leave it out
        if {*problem.selections[letter], *zero} != set(range(10)):
            message = (
                f"{letter} could be any digit. Write {letter}: 0 TO 9, and let the solver choose."
            )
            raise Wrong(message, "other digits")


def _adds_up(answer: Answer) -> str:
    if not answer:
        message = "The solver finds no solution, but there is one. Check each word's formula."
        raise Wrong(f"{message} Is too much illegal?", "no solution")
    for solution in answer.solutions:
        digits = {letter: str(solution.rows[-1].get(letter)) for letter in "BASELGM"}
        base, ball, total = ("".join(map(digits.__getitem__, w)) for w in ("BASE", "BALL", "GAMES"))
        written = f"{base} + {ball} = {total}"
        said, picture = f"One of your solutions is {written}.", solution.picture()
        if not set(digits.values()) <= set("0123456789"):
            raise Wrong(f"{said} Each letter is one digit, from 0 to 9.", "not a digit", picture)
        if len(set(digits.values())) < len(digits):
            why = "Two letters have the same digit. DIFFERENT forbids that."
            raise Wrong(f"{said} {why}", "repeats a digit", picture)
        if int(base) + int(ball) != int(total):
            why = "That is not true. Check each word's formula, and the goal."
            raise Wrong(f"{said} {why}", "does not add up", picture)
        if "0" in (base[0], total[0]):
            why = "No number may begin with 0. Make that illegal."
            raise Wrong(f"{said} {why}", "begins with 0", picture)
    return f"{written}."


_DIGITS = " ".join(f"{letter}: 0 TO 9." for letter in "BASELGM")

exercise(
    "tantalize.games",
    starter=_starter("games", tantalize.example("send-more-money")),
    judge=problem_judge(_has_the_letters, _adds_up, "SELECT"),
    wrong={
        "other letters": edit("* L + L", "* K + K") + edit("& L", "& K") + edit("L:", "K:"),
        "repeats a digit": edit("DIFFERENT.", ""),
        "begins with 0": edit("B = 0. G = 0.", ""),
        "does not add up": edit("BASE + BALL.", "BASE + BALL + 1."),
        "no solution": edit("G = 0.", "G < 2."),
        "other digits": edit("M: 0", "M: 1"),
        "a heading is missing": edit(" & M", ""),
    },
    harmless=[
        f"{_DIGITS} -> {_DIGITS.replace('B: 0', 'B: 1')}",
        f"{_DIGITS} -> {_DIGITS.replace('G: 0', 'G: 1')}",
        "B = 0. G = 0. END. -> B = 1. G = 0. END.",
    ],
    hints=[
        "There are seven letters: B, A, S, E, L, G and M. Each needs a heading and a selection.",
        "BALL IS = 1000 * B + 100 * A + 10 * L + L. The letters that cannot be 0 are B and G.",
    ],
)


# The exercises on the learner's own solver. A puzzle is a dictionary, as in the lesson.

Puzzle = dict[str, Any]


def _numbers(goal: str, most: int, *steps: str) -> Puzzle:
    """From 1, by steps such as "+ 3", without going over the most."""
    words = {"+": "ADD", "-": "SUBTRACT", "*": "MULTIPLY BY"}
    return {
        "names": ["N"],
        "start": (1,),
        "actions": {words[step[0]] + step[1:]: f"N IS = N {step}." for step in steps},
        "illegal": f"N < 1. N > {most}.",
        "goal": goal,
        "rating": "RATING IS = N.",
    }


def _any_numbers(rng: Random) -> Puzzle:
    steps = f"+ {rng.randint(2, 4)}", f"- {rng.randint(1, 4)}", f"* {rng.randint(2, 3)}"
    return _numbers(f"N = {rng.randint(5, 16)}.", 16, *steps)


_STREETS = {
    "names": ["X", "Y"],
    "start": (0, 0),
    "actions": {"EAST": "X IS = X + 1.", "NORTH": "Y IS = Y + 1."},
    "illegal": "X > 3. Y > 3. X = 1; Y = 2.",
    "goal": "X = 3; Y = 3.",
}


def _parts(puzzle: Puzzle) -> Picture:
    start = " ".join(f"{name} = {n}." for name, n in zip(puzzle["names"], puzzle["start"]))
    rest = [[part, puzzle[part]] for part in ("illegal", "goal", "rating") if part in puzzle]
    return typed.table(["start", start], [*map(list, puzzle["actions"].items()), *rest])


def _any_path(rng: Random) -> tuple[Puzzle, list[State]]:
    path = [(1,)]
    for _ in range(rng.randint(3, 5)):
        path.append((rng.choice([path[-1][0] + 1, path[-1][0] + 2, path[-1][0] * 2]),))
    return _numbers(f"N = {path[-1][0]}.", 99, *rng.sample(["+ 1", "+ 2", "* 2"], 3)), path


exercise(
    "tantalize.name-the-actions",
    cases=[
        (_numbers("N = 4.", 10, "+ 3", "* 2"), [(1,), (4,)]),
        (_numbers("N = 1.", 10, "+ 3", "* 2"), [(1,)]),
        (_numbers("N = 8.", 10, "+ 3", "* 2"), [(1,), (4,), (8,)]),
        (_numbers("N = 4.", 10, "+ 1", "* 2"), [(1,), (2,), (4,)]),
        (_STREETS, [(0, 0), (1, 0), (1, 1), (2, 1), (2, 2), (2, 3), (3, 3)]),
    ],
    hidden=_any_path,
    describe=lambda case: f"For the puzzle below and the path {case[1]}",
    picture=lambda case, _: _parts(case[0]),
    wrong={
        "gives the statements": (
            "Those are the actions' statements. Their names are the dictionary's keys.",
            edit("append(name)", "append(action)"),
        ),
        "every action that fits": (
            "Two actions make the same step here. Name only the first.",
            edit("break", "pass"),
        ),
        "the last action that fits": (
            "When two actions make the same step, name the first and not the last.",
            edit('puzzle["actions"].items()', 'reversed(puzzle["actions"].items())'),
        ),
        "always from the start": (
            "Each action begins at the state before it on the path, and not at the start.",
            edit("puzzle, here,", "puzzle, path[0],"),
        ),
    },
    praise="Now your solver can say what to do, and not only where it has been.",
    hints=[
        "Take the states in pairs: path[0] with path[1], then path[1] with path[2], and so on.",
        'For each pair, loop over puzzle["actions"].items(), and try each action with after.',
        "When an action gives the second state, append its name, and leave that loop with break.",
    ],
)

_ENDING = '"unknown" if has_forgotten else "impossible"'

exercise(
    "tantalize.beam-outcome",
    starter='''
        def beam_outcome(puzzle, width):
            """One of "found", "impossible" and "unknown"."""
            frontier, examined = [[puzzle["start"]]], []
            while frontier:
                for path in frontier:
                    examined.append(path[-1])
                    if meets(puzzle, path[-1], "goal"):
                        return path, examined
                frontier = keep_best(puzzle, expand(puzzle, frontier, examined), width)
            return None, examined
    ''',
    cases=[
        (_numbers(f"N = {goal}.", 10, "+ 3", "* 2"), width)
        for goal, width in [(1, 1), (7, 5), (9, 5), (7, 1), (7, 2), (9, 3), (9, 2), (8, 1)]
    ]
    + [(_numbers("N = 4.", 5, "+ 2", "- 2"), 1), (_numbers("N = 3.", 4, "+ 3", "* 2"), 1)],
    hidden=lambda rng: (_any_numbers(rng), rng.randint(1, 4)),
    describe=lambda case: f"For the puzzle below and a width of {case[1]}",
    picture=lambda case, _: _parts(case[0]),
    wrong={
        "claims a proof": (
            "The search forgot a path, which might have led to the goal. It has no proof.",
            edit(_ENDING, '"impossible"'),
        ),
        "never sure": (
            "The search forgot nothing, so it has examined every state that can be reached.",
            edit(_ENDING, '"unknown"'),
        ),
        "full is not forgetting": (
            "When there are exactly as many paths as the width, all of them are kept.",
            edit("> width", ">= width"),
        ),
        "gives up at once": (
            "After it forgets a path, the search goes on, and may still find the goal.",
            edit("has_forgotten = True", 'return "unknown"'),
        ),
    },
    praise='It says "impossible" only when it has a proof.',
    hints=[
        "Keep a variable that says whether any path has been forgotten so far. It begins as False.",
        "Give the result of expand a name. Paths are forgotten if it has more than width of them.",
    ],
)

exercise(
    "tantalize.count-shortest",
    cases=[
        _numbers("N = 1.", 10, "+ 3", "* 2"),
        _numbers("N = 7.", 10, "+ 3", "* 2"),
        _numbers("N = 9.", 10, "+ 3", "* 2"),
        _numbers("N = 4.", 10, "+ 1", "+ 2"),
        _numbers("N = 2.", 10, "+ 1", "* 2"),
        _numbers("N = 6.", 10, "+ 1", "+ 2"),
        _numbers("N > 3.", 10, "+ 1", "+ 2"),
        _numbers("N = 4.", 5, "+ 2", "- 2"),
        _STREETS,
    ],
    hidden=_any_numbers,
    describe=lambda _: "For the puzzle below",
    picture=lambda puzzle, _: _parts(puzzle),
    wrong={
        "one way to each state": (
            "Several ways may lead to one state. Add them up, and do not keep only one.",
            edit("further.get(there, 0) + ways", "ways"),
        ),
        "counts the last actions": (
            "If three ways lead to a state, each of its actions makes three longer ways, not one.",
            edit("0) + ways", "0) + 1"),
        ),
        "one goal state only": (
            "Several states of the frontier meet this goal. Count the ways to all of them.",
            edit("found += ways", "found = found or ways"),
            edit("found += ways", "found = ways"),
        ),
        "merges actions": (
            "Two actions with the same result make two solutions.",
            edit("in successors(puzzle, state)", "in set(successors(puzzle, state))"),
        ),
    },
    praise="It counts every shortest solution, and no longer one.",
    hints=[
        "Follow solve, but let the frontier be a dictionary: from each state to the number of "
        'ways that lead to it. It begins as {puzzle["start"]: 1}.',
        "The ways to a new state are the ways to each state that leads to it, added up.",
        "Test the whole frontier before you return, as several of its states may meet the goal.",
    ],
)
