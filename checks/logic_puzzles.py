"""The exercises of lesson 10."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import replace

from coursekit import tantalize
from coursekit.checks import Attempt, Wrong, exercise
from coursekit.checks.judges import Mistake, a_number, as_text_answer
from coursekit.checks.model import Exercise
from coursekit.checks.tantalize_judges import problem_in
from coursekit.display import Picture, layout, typed
from coursekit.logic import Clue, Puzzle, fast
from coursekit.tantalize.answers import Matching
from coursekit.words import count, quote

_LIMIT = 20_000


def _problem(title: str, selections: Mapping[str, str], required: str, illegal: str) -> str:
    lines = [f"SOLVE: {title}", "REQUIREMENTS. END.", " & ".join(f"{n}S" for n in selections)]
    lines += [f"{name}: {' & '.join(values.split())}" for name, values in selections.items()]
    goal = f"{next(iter(selections))} (NUMBER) = {len(next(iter(selections.values())).split())}."
    parts = ["* Required", required, "END.", "* Illegal", illegal, "END.", f"{goal} END."]
    return "\n".join([*lines, *parts]) + "\n"


def _starter(name: str, title: str, selections: Mapping[str, str]) -> str:
    return f'{name} = """\n{_problem(title, selections, "", "")}"""'


_PETS = {"OWNER": "ANN BEN CAL", "PET": "CAT DOG FISH", "DOOR": "RED GREEN BLUE"}
_RACE = {"RUNNER": "DEE ED FLO GUS", "PLACE": "1 2 3 4", "SHIRT": "RED GREEN BLUE WHITE"}
_CAFE = {"GUEST": "HAL IVY JO KIT", "BILL": "4 6 8 10", "DRINK": "TEA COFFEE COCOA JUICE"}

LOOSE = _problem("LOOSE ENDS", _PETS, "OWNER = ANN; PET = CAT.", "PET = DOG; DOOR = RED.")
MUDDLE = _problem(
    "A MUDDLE",
    _PETS,
    "OWNER = ANN; DOOR = RED.\nOWNER = CAL; PET = FISH.\nPET = DOG; DOOR = GREEN.",
    "OWNER = ANN; PET = FISH.\nOWNER = BEN; DOOR = GREEN.",
)


def _puzzle(text: str) -> Puzzle:
    puzzle = tantalize.read(text).puzzle
    assert puzzle
    return puzzle


def _tally(puzzle: Puzzle, clues: Sequence[Clue], keep: int = 0) -> fast.Tally:
    return fast.tally(puzzle, clues, keep, _LIMIT)


def _tables(puzzle: Puzzle, clues: Sequence[Clue]) -> set[fast.Placing]:
    """Every table that meets these clues, with the first selection for its rows."""
    return set(_tally(replace(puzzle, scale=None), clues, keep=1_000).placings)


def _values(clues: Sequence[Clue]) -> set[int]:
    cases = [case for clue in clues for case in clue.cases]
    return {value for case in cases for group in case for value in group}


def _table(puzzle: Puzzle, placing: fast.Placing) -> Picture:
    return Matching(replace(puzzle, scale=0), placing).picture()


def _puzzle_in(attempt: Attempt, text: str | None = None) -> Puzzle:
    if not (puzzle := problem_in(attempt, text).puzzle):
        raise Wrong(
            "This is not a logic puzzle. Keep the key word REQUIREMENTS.", "no REQUIREMENTS"
        )
    return puzzle


def _judge_clues(
    attempt: Attempt, asked: Exercise, numbers: Sequence[int], traps: Mapping[int, str]
) -> None:
    """Each clue of the task is said, and nothing more.

    `numbers` gives, for each statement of the master's solution, the task's clue that it is from.
    """
    text = asked.master.answer(asked.name, asked.master.solution(asked.name))
    ours, yours = _puzzle(str(text)), _puzzle_in(attempt)
    if (yours.names, yours.values) != (ours.names, ours.values):
        raise Wrong("Keep the starter's selections and values, in their order.", "other values")
    statements: dict[int, list[Clue]] = {number: [] for number in sorted(numbers)}
    for number, clue in zip(numbers, ours.clues, strict=True):
        statements[number].append(clue)
    task = {number: _tables(ours, clues) for number, clues in statements.items()}
    about = {number: _values(clues) for number, clues in statements.items()}
    said = [(clue, _tables(yours, [clue])) for clue in yours.clues]
    solution = min(_tables(ours, ours.clues))
    for clue, tables in said:
        if any(allowed <= tables for allowed in task.values()):
            continue
        closest = min(task, key=lambda n: (len(about[n] ^ _values([clue])), len(task[n] ^ tables)))
        opposite = [
            n
            for n in task
            if not task[n] & tables and len(task[n] | tables) == len(_tables(ours, []))
        ]
        wording = f"Line {clue.line}, {clue.wording}"
        if opposite:
            why = (
                f"says the opposite of clue {opposite[0]}. Is it in the wrong list, or back "
                "to front?"
            )
            raise Wrong(f"{wording} {why}", "says the opposite", _table(ours, solution))
        picture = layout.titled(
            f"clue {closest} allows this, and your line does not",
            _table(ours, min(task[closest] - tables)),
        )
        why = f"does not follow from any one clue. It is most like clue {closest}."
        raise Wrong(f"{wording} {why} {traps.get(closest, '')}".strip(), "says too much", picture)
    for number, allowed in task.items():
        for_this_clue = [clue for clue, tables in said if allowed <= tables]
        if loose := _tables(yours, for_this_clue) - allowed:
            picture = layout.titled(f"this breaks clue {number}", _table(ours, min(loose)))
            message = f"Your statements say only part of clue {number}, or none of it."
            raise Wrong(f"{message} {traps.get(number, '')}".strip(), "says too little", picture)


@exercise(
    "logic.predict-count",
    starter="how_many = ...  # a whole number",
    hints=[
        "With Ann's pet settled, in how many ways can the other two pets be given out?",
        "Wherever the dog is, two of the six orders of the doors give it the red one.",
    ],
    wrong={
        "forgets the illegal": "how_many = 12",
        "requires the illegal": "how_many = 4",
    },
)
def predict_count(attempt: Attempt) -> str:
    got, answer = a_number(attempt.value, "how_many is"), tantalize.solve(LOOSE)
    if got == len(answer.solutions):
        return "The first clue keeps a third of the 36 tables, and the second two thirds of those."
    mistakes: dict[float, Mistake] = {
        12: ("forgets the illegal", "That many have Ann with the cat, but some are illegal."),
        4: ("requires the illegal", "That many have the dog at the red door, which is illegal."),
        48: ("orders the rows", "The same rows in another order are not another solution."),
    }
    mistake, why = mistakes.get(got, ("", "Here are two of them."))
    raise Wrong(f"There are not {got}. {why}", mistake, answer.picture())


@exercise(
    "logic.predict-clash",
    starter="clashing = ...  # a list of clue numbers",
    hints=[
        "Who could have the dog and the green door? Rule out each owner in turn.",
        "One of the five clues plays no part in that argument.",
    ],
    wrong={
        "no clash": "clashing = [1, 3, 5]",
        "not minimal": "clashing = [1, 2, 3, 4, 5]",
    },
)
def predict_clash(attempt: Attempt) -> str:
    got, puzzle = attempt.value, _puzzle(MUDDLE)
    if not isinstance(got, list | tuple) or not got or not all(n in range(1, 6) for n in got):
        raise Wrong(f"clashing is {quote(got)}. Give a list of numbers from 1 to 5.", "not a list")
    chosen = [clue for clue in puzzle.clues if clue.number in got]
    if tables := _tables(puzzle, chosen):
        message = "Those clues can all hold at once, as they do here."
        raise Wrong(message, "no clash", _table(puzzle, min(tables)))
    for clue in chosen:
        if not _tables(puzzle, [other for other in chosen if other is not clue]):
            raise Wrong("They clash, but they still do without one of them.", "not minimal")
    return "Ann has the wrong door, Cal the wrong pet, and Ben is forbidden. Nobody is left."


@exercise(
    "logic.neighbours",
    starter=_starter("neighbours", "NEIGHBOURS", _PETS),
    hints=[
        "What is so goes under Required, and what is not so under Illegal.",
        "Clue 3 forbids two things. That is two statements, or one with OWNER = ANN & BEN.",
    ],
    wrong={
        "says too little": '''
            neighbours = """
            SOLVE: NEIGHBOURS
            REQUIREMENTS. END.
            OWNERS & PETS & DOORS
            OWNER: ANN & BEN & CAL
            PET: CAT & DOG & FISH
            DOOR: RED & GREEN & BLUE
            PET = DOG; DOOR = BLUE.
            OWNER = ANN; DOOR = RED.
            END.
            OWNER = ANN; PET = FISH.

            END.
            OWNER (NUMBER) = 3. END.
            """
        ''',
        "says too much": '''
            neighbours = """
            SOLVE: NEIGHBOURS
            REQUIREMENTS. END.
            OWNERS & PETS & DOORS
            OWNER: ANN & BEN & CAL
            PET: CAT & DOG & FISH
            DOOR: RED & GREEN & BLUE
            PET = DOG; DOOR = BLUE.
            OWNER = ANN; DOOR = RED; PET = CAT.
            END.
            OWNER = ANN; PET = FISH.
            OWNER = BEN; PET = FISH.
            END.
            OWNER (NUMBER) = 3. END.
            """
        ''',
        "says the opposite": '''
            neighbours = """
            SOLVE: NEIGHBOURS
            REQUIREMENTS. END.
            OWNERS & PETS & DOORS
            OWNER: ANN & BEN & CAL
            PET: CAT & DOG & FISH
            DOOR: RED & GREEN & BLUE
            PET = DOG; DOOR = BLUE.
            END. OWNER = ANN; DOOR = RED.
            OWNER = ANN; PET = FISH.
            OWNER = BEN; PET = FISH.
            END.
            OWNER (NUMBER) = 3. END.
            """
        ''',
        "cannot be read": '''
            neighbours = """
            SOLVE: NEIGHBOURS
            REQUIREMENTS. END.
            OWNERS & PETS & DOORS
            OWNER: ANN & BEN & CAL
            PET: CAT & DOG & FISH
            DOOR: RED & GREEN & BLUE
            PET = DOG; DOOR = BLUE.
            OWNER = ANN; DOOR = RED.
            END.
            OWNER = ANN; PET = FISH.
            OWNER = BEN; OWNER = ANN; PET = FISH.
            END.
            OWNER (NUMBER) = 3. END.
            """
        ''',
    },
    right=[
        '''
            neighbours = """
            SOLVE: NEIGHBOURS
            REQUIREMENTS. END.
            OWNERS & PETS & DOORS
            OWNER: ANN & BEN & CAL
            PET: CAT & DOG & FISH
            DOOR: RED & GREEN & BLUE
            PET = DOG; DOOR = BLUE.
            OWNER = ANN; DOOR = RED. pet = fish, owner = cal.
            END.

            END.
            OWNER (NUMBER) = 3. END.
            """
        ''',
    ],
)
def neighbours(attempt: Attempt) -> str:
    traps = {3: "It is about both Ann and Ben."}
    _judge_clues(attempt, neighbours, [1, 2, 3, 3], traps)
    return "Every clue is there, and nothing else. Solve it, to see who has the cat."


@exercise(
    "logic.race",
    starter=_starter("race", "THE RACE", _RACE),
    hints=[
        "An order clue has a thing on each side: RUNNER = ED; BEFORE; RUNNER = FLO. Before means "
        "a smaller PLACE.",
        "To deny an order clue, put it under Illegal.",
    ],
    wrong={
        "says too much": '''
            race = """
            SOLVE: THE RACE
            REQUIREMENTS. END.
            RUNNERS & PLACES & SHIRTS
            RUNNER: DEE & ED & FLO & GUS
            PLACE: 1 & 2 & 3 & 4
            SHIRT: RED & GREEN & BLUE & WHITE
            RUNNER = GUS; JUST BEFORE; RUNNER = DEE.
            SHIRT = RED; JUST AFTER; RUNNER = ED.
            RUNNER = FLO; SHIRT = WHITE.
            SHIRT = BLUE; PLACE = 1.
            END.
            RUNNER = FLO; NEXT TO; RUNNER = GUS.
            RUNNER = GUS; PLACE = 1.
            END.
            RUNNER (NUMBER) = 4. END.
            """
        ''',
        "says too little": '''
            race = """
            SOLVE: THE RACE
            REQUIREMENTS. END.
            RUNNERS & PLACES & SHIRTS
            RUNNER: DEE & ED & FLO & GUS
            PLACE: 1 & 2 & 3 & 4
            SHIRT: RED & GREEN & BLUE & WHITE
            RUNNER = GUS; BEFORE; RUNNER = DEE.
            SHIRT = RED; AFTER; RUNNER = ED.
            RUNNER = FLO; SHIRT = WHITE.
            SHIRT = BLUE; PLACE = 1.
            END.
            RUNNER = FLO; NEXT TO; RUNNER = GUS.
            RUNNER = GUS; PLACE = 1.
            END.
            RUNNER (NUMBER) = 4. END.
            """
        ''',
        "says the opposite": '''
            race = """
            SOLVE: THE RACE
            REQUIREMENTS. END.
            RUNNERS & PLACES & SHIRTS
            RUNNER: DEE & ED & FLO & GUS
            PLACE: 1 & 2 & 3 & 4
            SHIRT: RED & GREEN & BLUE & WHITE
            RUNNER = GUS; AFTER; RUNNER = DEE.
            SHIRT = RED; JUST AFTER; RUNNER = ED.
            RUNNER = FLO; SHIRT = WHITE.
            SHIRT = BLUE; PLACE = 1.
            END.
            RUNNER = FLO; NEXT TO; RUNNER = GUS.
            RUNNER = GUS; PLACE = 1.
            END.
            RUNNER (NUMBER) = 4. END.
            """
        ''',
    },
    right=[
        '''
            race = """
            SOLVE: THE RACE
            REQUIREMENTS. END.
            RUNNERS & PLACES & SHIRTS
            RUNNER: DEE & ED & FLO & GUS
            PLACE: 1 & 2 & 3 & 4
            SHIRT: RED & GREEN & BLUE & WHITE
            RUNNER = DEE; AFTER; RUNNER = GUS.
            SHIRT = RED; JUST AFTER; RUNNER = ED.
            RUNNER = FLO; SHIRT = WHITE.
            SHIRT = BLUE; PLACE = 1.
            END.
            RUNNER = FLO; NEXT TO; RUNNER = GUS.
            RUNNER = GUS; PLACE = 1.
            END.
            RUNNER (NUMBER) = 4. END.
            """
        ''',
    ],
)
def race(attempt: Attempt) -> str:
    traps = {
        1: "Somewhere ahead is BEFORE, with Gus on its left.",
        2: "Right behind is JUST AFTER, with the red shirt on its left.",
        3: "It denies NEXT TO.",
    }
    _judge_clues(attempt, race, [1, 2, 4, 5, 3, 6], traps)
    return "Each side of an order clue is a row of its own."


@exercise(
    "logic.cafe",
    starter=_starter("cafe", "THE CAFE", _CAFE),
    hints=[
        "A clue may use any test that CODIL has: BILL > 6, or DRINK = TEA & COCOA for either.",
        "BILL's values are numbers, so it gives the order. The next bill up is always 2 more.",
        "Clue 5 is three illegal statements: one for each pair of the three.",
    ],
    wrong={
        "says too much": '''
            cafe = """
            SOLVE: THE CAFE
            REQUIREMENTS. END.
            GUESTS & BILLS & DRINKS
            GUEST: HAL & IVY & JO & KIT
            BILL: 4 & 6 & 8 & 10
            DRINK: TEA & COFFEE & COCOA & JUICE
            GUEST = HAL; BILL > 6.
            GUEST = IVY; DRINK = TEA.
            GUEST = JO; JUST AFTER; DRINK = TEA.
            DRINK = COFFEE; BILL = 10.
            END.
            GUEST = KIT; DRINK = JUICE.
            GUEST = KIT; BILL = 4.
            DRINK = JUICE; BILL = 4.
            GUEST = KIT; DRINK = COFFEE.
            END.
            GUEST (NUMBER) = 4. END.
            """
        ''',
        "says too little": '''
            cafe = """
            SOLVE: THE CAFE
            REQUIREMENTS. END.
            GUESTS & BILLS & DRINKS
            GUEST: HAL & IVY & JO & KIT
            BILL: 4 & 6 & 8 & 10
            DRINK: TEA & COFFEE & COCOA & JUICE
            GUEST = HAL; BILL > 6.
            GUEST = IVY; DRINK = TEA & COCOA.
            GUEST = JO; JUST AFTER; DRINK = TEA.
            DRINK = COFFEE; BILL = 10.
            END.
            GUEST = KIT; DRINK = JUICE.
            GUEST = KIT; BILL = 4.

            GUEST = KIT; DRINK = COFFEE.
            END.
            GUEST (NUMBER) = 4. END.
            """
        ''',
    },
    harmless=[
        "GUEST = HAL; BILL > 6. -> GUEST = HAL; BILL > 7.",
    ],
)
def cafe(attempt: Attempt) -> str:
    traps = {
        1: "6 itself is not more than 6.",
        2: "Either drink will do: list both with &.",
        3: "Exactly 2 more is the very next bill up.",
        5: "No two of the three are the same guest, and there are three pairs.",
    }
    _judge_clues(attempt, cafe, [1, 2, 3, 4, 5, 5, 5, 6], traps)
    return "The hard part of a logic puzzle is often to see all that a sentence says."


@exercise(
    "logic.one-more",
    starter='one_more = "OWNER = ANN; PET = CAT."',
    hints=[
        "Run tantalize.solve(LOOSE).solutions, and choose one to keep.",
        "A requirement may have three items, and so describe a whole row. Which row, once it is "
        "known, leaves no choice for the others?",
    ],
    wrong={
        "still loose": "one_more = 'OWNER = BEN; PET = FISH.'",
        "clashes": "one_more = 'OWNER = BEN; PET = CAT.'",
        "not one statement": """
            one_more = 'OWNER = BEN; PET = FISH. OWNER = BEN; DOOR = BLUE.'
        """,
    },
)
def one_more(attempt: Attempt) -> str:
    extra = as_text_answer(attempt).strip()
    puzzle = _puzzle_in(attempt, LOOSE.replace("* Required", extra))
    if len(puzzle.clues) != 3:
        raise Wrong(f"Give one statement. This is {len(puzzle.clues) - 2}.", "not one statement")
    answer = tantalize.solve(LOOSE.replace("* Required", extra))
    if len(answer.solutions) != 1:
        mistake = "still loose" if answer.solutions else "clashes"
        raise Wrong(f"With that as clue 1: {answer.reason}", mistake, answer.picture())
    return "One clue took eight solutions down to one."


Options = dict[str, set[int]]


def _options_picture(options: Options) -> Picture:
    rows = [[value, ", ".join(map(str, sorted(rows))) or "none"] for value, rows in options.items()]
    return typed.table(["value", "options"], rows)


def _runners(early: set[int], late: set[int]) -> tuple[Options, str, str]:
    return {"Ed": early, "Flo": late, "Gus": {0, 1}}, "Ed", "Flo"


def _random_runners(rng: random.Random, rows: int) -> tuple[Options, str, str]:
    early, late = rng.sample(range(rows), rows // 2), rng.sample(range(rows), rows // 2)
    return _runners(set(early), set(late))


exercise(
    "logic.before",
    cases=[
        _runners({0, 1}, {0, 1}),
        _runners({0, 1, 2}, {0, 1, 2}),
        _runners({1}, {0, 1, 2, 3}),
        _runners({0, 2}, {1}),
        _runners({1}, {0}),
        ({"Ed": {0, 1}, "Flo": {0, 1}, "Gus": {0, 1}}, "Gus", "Ed"),
        *(_random_runners(random.Random(seed), 6) for seed in range(20)),
    ],
    hidden=lambda rng: _random_runners(rng, 8),
    draw=_options_picture,
    praise="With a rule like that, the lesson's solver would understand order.",
    advice="Return every value's options, less just the rows that the order rules out.",
    hints=[
        "A row is still open to a only if some option of b is larger.",
        "Build two new sets, one for a and one for b, put them in options, and return it.",
    ],
    wrong={
        "crosses off too little": (
            "Two values cannot share a row here: a must be earlier, so use <.",
            """
                def before(options, a, b):
                    early = {m for m in options[a] if any(m <= n for n in options[b])}
                    late = {n for n in options[b] if any(m <= n for m in options[a])}
                    return options | {a: early, b: late}
            """,
        ),
        "crosses off too much": (
            "A row stays if any one option of the other value fits it. Not all need to.",
            """
                def before(options, a, b):
                    early = {m for m in options[a] if all(m < n for n in options[b])}
                    late = {n for n in options[b] if all(m < n for m in options[a])}
                    return options | {a: early, b: late}
            """,
        ),
        "narrows only one": (
            "The rule crosses off rows of b too: each needs an earlier row that a can be in.",
            """
                def before(options, a, b):
                    return options | {a: {m for m in options[a] if any(m < n for n in options[b])}}
            """,
        ),
        "no return": """
            def before(options, a, b):
                early = {m for m in options[a] if any(m < n for n in options[b])}
                late = {n for n in options[b] if any(m < n for m in options[a])}
                options | {a: early, b: late}
        """,
    },
)


def _pets(*rows: set[int]) -> tuple[Options, list[str]]:
    values = ["cat", "dog", "fish", "newt", "owl"][: len(rows)]
    return {**dict(zip(values, rows)), "Ann": {0, 1, 2}}, values


def _random_pets(rng: random.Random, size: int) -> tuple[Options, list[str]]:
    """Each pet has a row of its own among its options, so that they can all be placed."""
    own_rows = rng.sample(range(size), size)
    return _pets(*({row, *rng.sample(range(size), size - 3)} for row in own_rows))


exercise(
    "logic.only-one",
    cases=[
        _pets({0, 1}, {1}),
        _pets({0, 1}, {0, 1}),
        _pets({0, 1, 2}, {0, 1}, {0, 1}),
        _pets({1, 2}, {0, 1}, {1, 2}),
        _pets({0, 1}, {1, 2}, {2}),
        _pets({2}, {1, 2}, {0, 1}),
        _pets({1, 2}, {2, 3}, {3}, {0, 1}),
        *(_random_pets(random.Random(seed), 5) for seed in range(30)),
    ],
    hidden=lambda rng: _random_pets(rng, 4),
    draw=_options_picture,
    praise="The lesson's solver asks where a value can go. This asks what can go in a row.",
    advice="Return every value's options. Only a value that alone can fill some row changes.",
    hints=[
        "For each row, list the values that have it among their options. Is there just one?",
        "Decide everything from the options as they were given, and write into a copy.",
    ],
    wrong={
        "crosses off too little": (
            "Look only at the given values. Ann is of another selection.",
            """
                def only_one(options, values):
                    result = dict(options)
                    for row in range(len(values)):
                        takers = [value for value in options if row in options[value]]
                        if len(takers) == 1:
                            result[takers[0]] = {row}
                    return result
            """,
        ),
        "crosses off too much": (
            "A value must take a row only if no other of the values can.",
            """
                def only_one(options, values):
                    result = dict(options)
                    for row in range(len(values)):
                        takers = [value for value in values if row in options[value]]
                        if len(takers) >= 1:
                            result[takers[0]] = {row}
                    return result
            """,
        ),
        "applies the rule again": (
            "Judge by the options as they were given, and write the changes into a copy.",
            """
                def only_one(options, values):
                    for row in range(len(values)):
                        takers = [value for value in values if row in options[value]]
                        if len(takers) == 1:
                            options[takers[0]] = {row}
                    return options
            """,
        ),
    },
)


@exercise(
    "logic.set-your-own",
    starter=_starter("my_puzzle", "MY PUZZLE", {"FIRST": "A B C D", "PLACE": "1 2 3 4"}),
    hints=[
        "Write down the solution first. Then add true clues until the solver finds no other.",
        "Then take out each clue in turn. If there is still one solution, leave it out.",
    ],
    wrong={
        "still loose": '''
            my_puzzle = """
            SOLVE: THE BOOKSHELF
            REQUIREMENTS. END.
            PLACES & SUBJECTS & COVERS
            PLACE: 1 & 2 & 3 & 4
            SUBJECT: BIRDS & MAPS & POEMS & SOUP
            COVER: BLACK & GOLD & GREY & PINK
            SUBJECT = MAPS; JUST BEFORE; SUBJECT = SOUP.
            SUBJECT = SOUP; JUST BEFORE; COVER = GOLD.
            SUBJECT = BIRDS; BEFORE; SUBJECT = MAPS.

            END.
            SUBJECT = BIRDS; COVER = GREY.
            END.
            PLACE (NUMBER) = 4. END.
            """
        ''',
        "clashes": '''
            my_puzzle = """
            SOLVE: THE BOOKSHELF
            REQUIREMENTS. END.
            PLACES & SUBJECTS & COVERS
            PLACE: 1 & 2 & 3 & 4
            SUBJECT: BIRDS & MAPS & POEMS & SOUP
            COVER: BLACK & GOLD & GREY & PINK
            SUBJECT = MAPS; JUST BEFORE; SUBJECT = SOUP.
            SUBJECT = SOUP; JUST BEFORE; COVER = GOLD.
            SUBJECT = BIRDS; JUST AFTER; SUBJECT = MAPS.
            SUBJECT = SOUP; COVER = PINK.
            END.
            SUBJECT = BIRDS; COVER = GREY.
            END.
            PLACE (NUMBER) = 4. END.
            """
        ''',
        "a spare clue": '''
            my_puzzle = """
            SOLVE: THE BOOKSHELF
            REQUIREMENTS. END.
            PLACES & SUBJECTS & COVERS
            PLACE: 1 & 2 & 3 & 4
            SUBJECT: BIRDS & MAPS & POEMS & SOUP
            COVER: BLACK & GOLD & GREY & PINK
            SUBJECT = MAPS; JUST BEFORE; SUBJECT = SOUP.
            SUBJECT = SOUP; JUST BEFORE; COVER = GOLD.
            SUBJECT = BIRDS; BEFORE; SUBJECT = MAPS.
            SUBJECT = SOUP; COVER = PINK. PLACE = 1; SUBJECT = BIRDS.
            END.
            SUBJECT = BIRDS; COVER = GREY.
            END.
            PLACE (NUMBER) = 4. END.
            """
        ''',
        "too plain": '''
            my_puzzle = """
            SOLVE: THE BOOKSHELF
            REQUIREMENTS. END.
            PLACES & SUBJECTS & COVERS
            PLACE: 1 & 2 & 3 & 4
            SUBJECT: BIRDS & MAPS & POEMS & SOUP
            COVER: BLACK & GOLD & GREY & PINK
            SUBJECT = MAPS; JUST BEFORE; SUBJECT = SOUP.
            SUBJECT = SOUP; JUST BEFORE; COVER = GOLD.
            SUBJECT = BIRDS; BEFORE; SUBJECT = MAPS.
            SUBJECT = SOUP; COVER = PINK.
            SUBJECT = MAPS; COVER = GREY. END.
            END.
            PLACE (NUMBER) = 4. END.
            """
        ''',
    },
    harmless=[
        "PLACE: 1 & 2 & 3 & 4 -> PLACE: 1 & 2 & 3 & 5",
    ],
)
def set_your_own(attempt: Attempt) -> str:
    puzzle = _puzzle_in(attempt)
    if len(puzzle.names) < 3 or puzzle.size < 4:
        raise Wrong("Have three selections or more, with four values or more in each.", "too small")
    answer = tantalize.solve(as_text_answer(attempt).upper().replace("ONE SOLUTION", ""), _LIMIT)
    if not answer or len(answer.solutions) > 1:
        raise Wrong(
            answer.reason, "still loose" if answer.solutions else "clashes", answer.picture()
        )
    if puzzle.scale is None or all(clue.is_required for clue in puzzle.clues):
        raise Wrong("Use at least one order clue, and one illegal statement.", "too plain")
    for clue in puzzle.clues:
        others = [other for other in puzzle.clues if other is not clue]
        without = fast.tally(puzzle, others, 0, _LIMIT // len(puzzle.clues), most=2)
        if without.count == 1 and without.is_complete:
            message = f"The solution is still unique without line {clue.line}: {clue.text}"
            raise Wrong(message, "a spare clue", answer.picture())
    return f"One solution, from {count(len(puzzle.clues), 'clue')}, and each is needed."
