"""The exercises of lesson 08."""

import random
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import product
from math import gcd
from typing import Any, NamedTuple

from coursekit import codil
from coursekit.checks import Attempt, Wrong, edit, exercise
from coursekit.checks.attempt import plain
from coursekit.checks.judges import Mistake, as_text_answer
from coursekit.codil import pictures
from coursekit.codil.advice import WRONG_JOINS, wrong_join
from coursekit.codil.formats import slip_for
from coursekit.codil.language import stated
from coursekit.core.codil import File
from coursekit.display import Picture, layout, typed
from coursekit.errors import CourseError
from coursekit.words import count, quote, series

RIDDLE = """\
A = 1.
B = 2.
A = 2; B = 7.
B = 2; A = 5.
A > 3; B IS = A + B.
C < 9; A = 0.
A IS = B * C.
"""


class Trial(NamedTuple):
    """A case for a file of CODIL."""

    in_words: str
    given: str  # the statements that come before the use of the file
    right: str  # the result
    table: Sequence[str] = ()  # a file of records to draw, with its name first


def _program(
    file: str,
    words: str,
    cases: Iterable[Trial],
    result: Callable[[codil.Execution], str],
    praise: str,
    says: str = "leaves {}, and it should leave {}",
    hidden: Callable[[random.Random], Trial] | Sequence[Trial] = (),
    use: str = "",
    flaws: Mapping[str, Mistake] = {},
    about: Callable[[Trial, codil.Execution], Mistake | None] = lambda *_: None,
) -> dict[str, Any]:
    """The fields of an exercise whose answer creates this file, which needs these `words`.

    `flaws` are patterns that explain a wrong result if the text has them, and `about` may add a
    fact about one. It has a judge because a verdict draws the run and passes on CODIL's notes.
    """
    visible = list(cases)

    def statements(yours: codil.Execution, trial: Trial) -> str:
        return f"{_settings(yours)}{trial.given}{use or f'{file}.'}"

    def run_of(yours: codil.Execution, trial: Trial) -> codil.Execution:
        text = f"OBTAIN = YOURS. {statements(yours, trial)}"
        return codil.run(text, {"yours": yours}, folder=None)

    def notes_on(yours: codil.Execution, run: codil.Execution) -> str:
        notes = [*_notes(run), *_slips(yours.files[file], [file, *words.split()])]
        return " ".join(dict.fromkeys(notes + (_notes(yours) if yours.steps else [])))

    def call(text: str, trial: Trial) -> object:
        run = run_of(yours := _read(text, file), trial)
        # A flaw is the true cause, so the result must be like that of no other mistake.
        flaw = _flaw_in(yours, notes_on(yours, run), flaws)
        return result(run) if run and not flaw else None

    def judge(attempt: Attempt) -> str:
        yours = _read(as_text_answer(attempt), file)
        for trial in [*visible, *attempt.further(hidden)]:
            attempt.play = partial(run_of, yours, trial)
            if (run := run_of(yours, trial)) and result(run) == trial.right:
                continue
            used = re.sub(
                r"^(.{100,150}\. ).{100,}END", r"\1(and many more) END", statements(yours, trial)
            )
            attempt.case = f"The check used your file like this:\n{used}"
            notes = notes_on(yours, run)
            mistake, why = _flaw_in(yours, notes, flaws) or about(trial, run) or (_ending(run), "")
            did = (
                f"{says.format(result(run), trial.right)}."
                if run
                else f"stops. {_split_reason(run)[0]}"
            )
            message = f"{trial.in_words}, your file {did} {notes}".strip()
            raise Wrong(message, mistake, _picture(trial, run), why)
        attempt.play = partial(run_of, yours, visible[len(visible) // 2])
        return praise

    return {"judge": judge, "cases": visible, "call": call}


def _picture(trial: Trial, run: codil.Execution) -> Picture:
    if not run:
        film = run.film()
        return film.frame(film.steps[-1])
    if not trial.table:
        return run.picture()
    name, *records = trial.table
    return layout.row([typed.table([name], [[one] for one in records[:8]]), run.picture()])


def _read(text: str, file: str) -> codil.Execution:
    """The learner's text, run by itself."""
    try:
        yours = codil.run(text, folder=None)
    except CourseError as error:
        joins = [f"joins with {join}" for join, why in WRONG_JOINS.items() if why in str(error)]
        mistake = joins[0] if joins else "cannot be read"
        raise Wrong(f"CODIL cannot read your text. {error}", mistake) from None
    if file not in yours.files:
        why = ["Keep the starter's CREATE and END.", *_notes(yours)] if yours else [yours.reason]
        raise Wrong(f"Your text creates no file called {file}. {' '.join(why)}", "no such file")
    return yours


def _settings(yours: codil.Execution) -> str:
    """Such as $FACTS = 50. What else stands outside the file is the learner's own trial of it."""
    obeyed = [step for step in yours.steps if step.decision == "obeyed" and not step.name]
    items = [step.statement.items[-1] for step in obeyed]
    return "".join(f"{item.text}. " for item in items if item.name[0] == "$")


def _split_reason(run: codil.Execution) -> list[str]:
    """How a run ended, and then each of CODIL's notes on it."""
    return re.split(r" (?=Line \d+: |MEMORY was full)", run.reason)


def _notes(run: codil.Execution) -> list[str]:
    return _split_reason(run)[1:]


def _ending(run: codil.Execution) -> str:
    if "no room" in run.reason:
        return "fills the facts"
    return {"done": "", "fault": "fault", "limit": "endless"}[run.outcome]


def _slips(file: File, words: list[str]) -> Iterator[str]:
    """CODIL doubts few of the words in a file, as it does not know which ones are expected."""
    for statement in file:
        for item in (item for item in statement.items if item.name != "SAY"):
            for word in [item.name, *item.values]:
                if isinstance(word, str) and word not in words and slip_for(word, words):
                    yield f"Line {statement.line}: is {word} a slip for {slip_for(word, words)}?"


def _flaw_in(yours: codil.Execution, notes: str, flaws: Mapping[str, Mistake]) -> Mistake | None:
    for statement in (one for file in yours.files.values() for one in file):
        for item in statement.items:
            if item.name not in yours.files and (join := wrong_join(item.text)):
                why = f"Line {statement.line}: {WRONG_JOINS[join]}"
                return f"joins with {join}", "" if why in notes else why
    if " a slip for " in notes:
        return "a likely misspelling", ""
    if "Is IS missing?" in notes:
        return "no IS", "To use the value of another fact, write IS, as in A IS > B."
    statements = " ".join(str(one) for file in yours.files.values() for one in file)
    return next((flaw for pattern, flaw in flaws.items() if re.search(pattern, statements)), None)


def _with_facts(right: str, **facts: object) -> Trial:
    """A fact that is None is not known, and one that is True has no value."""
    known = {name.upper(): value for name, value in facts.items() if value is not None}
    items = [name if value is True else f"{name} = {value}" for name, value in known.items()]
    given = "".join(f"{item}. " for item in items)
    return Trial(f"Given {series(items) if items else 'no facts'}", given, right)


def _with_records(in_words: str, file: str, records: list[str], right: str) -> Trial:
    return Trial(in_words, f"CREATE = {file}. {' '.join(records)} END. ", right, [file, *records])


def _newest(name: str) -> Callable[[codil.Execution], str]:
    def result(run: codil.Execution) -> str:
        value = dict(run.facts).get(name)
        if isinstance(value, str):
            return f"the word {value} in {name}"
        return f"no {name}" if value is None else stated((name, value))

    return result


def _as_a_pair(answer: Any, _case: None) -> Any:
    if not isinstance(pair := plain(answer), list | tuple) or list(map(type, pair)) != [int, int]:
        message = f"Your answer is {quote(pair)}. Give two whole numbers: A, then B."
        raise Wrong(message, "not a pair")
    return pair


exercise(
    "codil.predict",
    starter="a_and_b = ...  # two numbers, as in (3, 4)",
    call=_as_a_pair,
    picture=lambda *_: codil.run(RIDDLE).film().frame(3),
    wrong={
        "oldest wins": (
            "Those are the oldest facts. A new fact of a name hides the old.",
            "a_and_b = 1, 2",
        ),
        "unknown is zero": (
            "C is not 0. It is not known, so the last two do nothing.",
            *(f"a_and_b = 0, {b}" for b in (7, 2, 12, 0)),
        ),
        "misses a new fact": (
            "The fifth statement tests the newest A, which is over 3.",
            "a_and_b = 5, 2",
        ),
        "ignores a test": (
            "A = 2 is false in the third statement, so its last item is not obeyed.",
            "a_and_b = 5, 12",
        ),
        "other order": ("Give A first, and then B.", "a_and_b = 7, 5"),
        "obeys a test": (
            "In the third statement, A = 2 is not last, so it is a test.",
            "a_and_b = 2, 7",
        ),
    },
    advice="Here are the facts after a few steps.",
    praise="An item is a test unless it is last, and what is not known is not true.",
    hints=[
        "Write the facts down as you go. In each statement, only the last item is obeyed.",
        "Nothing is ever known about C. A test of it is false, and arithmetic with it does nothing.",
    ],
)


def _facts(facts: Sequence[tuple[str, Any]]) -> Picture:
    return pictures.ending(list(map(stated, facts)))


def _some_facts(rng: random.Random, amount: int) -> tuple[list[tuple[str, int]], str]:
    return [(rng.choice("XY"), rng.randrange(3)) for _ in range(amount)], rng.choice("XY")


_COUNT = "values[:-1].count(values[-1])"

exercise(
    "codil.repeats",
    starter='''
        def repeats(facts, wanted):
            """How many older facts of this name have the same value as the newest."""
            return len([value for name, value in facts if name == wanted])
    ''',
    cases=[
        ([("X", 1)], "X"),
        ([("X", 1), ("X", 1)], "X"),
        ([("X", 1), ("X", 2)], "X"),
        ([("Y", 1), ("X", 1)], "X"),
        ([], "X"),
        ([("Y", 1), ("Y", 1)], "Y"),
        ([("X", 1), ("X", 1), ("X", 2)], "X"),
        ([("X", 1), ("X", 1), ("Y", 2)], "X"),
        *(_some_facts(random.Random(amount), amount) for amount in range(3, 20)),
    ],
    hidden=lambda rng: _some_facts(rng, 12),
    draw=_facts,
    wrong={
        "counts the newest": ("The newest fact is no repeat of itself.", edit("[:-1]", "")),
        "counts other names": (
            "Only the facts of the wanted name matter.",
            edit(" if name == wanted", ""),
        ),
        "starts from the oldest": (
            "The newest fact is the last in the list.",
            edit(_COUNT, "values[1:].count(values[0])"),
        ),
        "counts every repeat": (
            "Count only the repeats of the newest value.",
            edit(_COUNT, "len(values) - len(set(values))"),
        ),
        "counts other values": (
            "An older fact counts only if its value equals the newest.",
            edit(_COUNT, "len(values) - 1"),
        ),
        "IndexError": (
            "With no fact of that name, the answer is 0.",
            edit(" if values else 0", ""),
        ),
    },
    praise="The library's CODIL has both counts built in: X (NUMBER) and X (REPEATS).",
    hints=[
        "Collect the values of that name in a list. The newest is the last.",
        "values[:-1] is all but the last, and a list has a count method. Remember the empty list.",
    ],
)


def _fares() -> Iterator[Trial]:
    prices = {30: 5, 10: 2, 2: 0, 70: 3, 4: 0, 5: 2, 15: 2, 16: 5, 64: 5, 65: 3, None: 5}
    for day, (age, usual) in product([None, "MONDAY", "SUNDAY"], prices.items()):
        price = min(usual, 2) if day == "SUNDAY" else usual
        yield _with_facts(f"PRICE = {price}", age=age, day=day)


def _about_a_fare(trial: Trial, run: codil.Execution) -> Mistake | None:
    obeyed = [step.statement for step in run.steps if step.decision == "obeyed"]
    pricing = [one for one in obeyed if one.items[-1].name == "PRICE"]
    if not run:
        return None
    if pricing and pricing[-1].items[-1].relation[:1] in ("<", ">"):
        return "obeys a test", "The last item is obeyed, so it must give a price."
    if not re.search(rf"PRICE[A-Z ]*=? ?{trial.right[-1]}", str(run.files)):
        return "a missing rule", f"No statement says {trial.right}."
    if "SUNDAY" in trial.given:
        return "no Sunday price", "On a Sunday nobody pays more than 2, and other prices stay."
    if trial.right in map(stated, run.facts):
        why = f"The right price is hidden by line {pricing[-1].line}: {pricing[-1]}"
        return "hidden by a newer fact", why
    return None


_SUNDAY = "DAY = SUNDAY; PRICE > 2; PRICE = 2."

exercise(
    "codil.fare",
    starter='''
        fare = """
        CREATE = FARE.
        AGE < 5; PRICE = 0.
        AGE < 16; PRICE = 2.
        AGE > 64; PRICE = 3.
        PRICE = 5.
        END.
        """
    ''',
    **_program(
        "FARE",
        "AGE DAY PRICE SUNDAY",
        cases=_fares(),
        result=_newest("PRICE"),
        praise="The rule comes first and the exceptions last, because the newest fact wins.",
        about=_about_a_fare,
    ),
    wrong={
        "raises a fare": ("Sunday lowers a price, and never raises one.", edit("PRICE > 2; ", "")),
        "needs an age": (
            "Someone whose age is not known pays in full.",
            edit("PRICE = 5", "AGE > 0; PRICE = 5"),
        ),
        "off by one": (
            "That age is exactly at the limit of a rule.",
            *(edit("< 16", test) for test in ("<= 16", "< 15")),
            *(edit("< 5", test) for test in ("<= 5", "< 4")),
            *(edit("> 64", test) for test in (">= 64", "> 65")),
        ),
        "no Sunday price": edit(_SUNDAY, ""),
        "a missing rule": edit("AGE > 64; PRICE = 3.", ""),
        "hidden by a newer fact": edit("END.", "AGE < 16; PRICE = 2. END."),
        "obeys a test": edit("PRICE > 2; PRICE = 2", "PRICE <= 2"),
        "joins with &": edit("SUNDAY;", "SUNDAY &"),
        "cannot be read": edit("END.", ""),
        "no such file": edit("FARE", "FAIR"),
    },
    harmless=[f"{_SUNDAY} -> DAY = SUNDAY; PRICE >= 2; PRICE = 2."],
    hints=[
        "Every statement is read, and the newest PRICE wins. So the general rule goes first, and "
        "the exceptions after it.",
        "For Sunday, test the day and then the price that the other statements have arrived at.",
    ],
)


def _dosing(weight: int | None, age: float | None = None, limit: int | None = None) -> Trial:
    right = "no DOSE"
    if weight is not None:
        drops = 3 * weight / (2 if age is not None and age < 1 else 1)
        right = f"DOSE = {min(drops, limit or drops):g}"
    return _with_facts(right, weight=weight, age=age, limit=limit)


_HALF, _LIMIT = "AGE < 1; DOSE IS = DOSE / 2.", "DOSE IS > LIMIT; DOSE IS = LIMIT."

exercise(
    "codil.dose",
    starter='''
        medicine = """
        CREATE = MEDICINE.

        END.
        """
    ''',
    **_program(
        "MEDICINE",
        "AGE DOSE LIMIT WEIGHT",
        cases=[
            *(_dosing(*facts) for facts in product([20, 4], [4, 0, 1, None], [None, 50, 25])),
            *(_dosing(None, 0), _dosing(None, 4, 50), _dosing(20, 0.5)),
        ],
        hidden=lambda rng: _dosing(2 * rng.randint(1, 40), rng.randrange(3), rng.randint(9, 150)),
        result=_newest("DOSE"),
        praise="IS calculates in a test too, and a gap in the facts stops only what needs it.",
    ),
    wrong={
        "no IS": edit("IS = LIMIT", "= LIMIT"),
        "cannot be read": edit("DOSE IS > LIMIT", "DOSE > LIMIT"),
        "no half": ("An animal under 1 gets half.", edit(_HALF, "")),
        "halves at 1": ("An age of 1 is not under 1.", edit("AGE <", "AGE <=")),
        "halves the unknown": (
            "With no AGE, the animal is not known to be under 1.",
            edit("AGE <", "NOT AGE >="),
        ),
        "no limit": ("The dose is never more than the LIMIT.", edit(_LIMIT, "")),
        "always the limit": ("A smaller dose stays as it is.", edit("DOSE IS > LIMIT; ", "")),
        "limits too early": (
            "Take half first, and then compare with the LIMIT.",
            edit(_HALF, "") + edit("END.", f"{_HALF} END."),
        ),
    },
    right=[edit(_LIMIT, "DOSE IS = MIN(DOSE, LIMIT).")],
    harmless=[f"{_LIMIT} -> DOSE IS >= LIMIT; DOSE IS = LIMIT."],
    hints=[
        "Write three statements: the usual dose, then the half, then the limit.",
        "A right side that uses a fact needs IS, in a test too: DOSE IS > LIMIT.",
    ],
)


def _animals() -> Iterator[Trial]:
    animals = ["GOLDFISH", "CAT", "COBRA", "SHREW"]
    for wild, weight, animal in product([None, True], [4, 60, 50, 49.5, None], animals):
        is_small = weight is not None and weight < 50
        is_a_pet = animal == "GOLDFISH" or (animal in ("CAT", "SHREW") and is_small and not wild)
        yield _with_facts(
            "a pet" if is_a_pet else "not a pet", animal=animal, weight=weight, wild=wild
        )


_USE_MAMMAL = "Use the file MAMMAL, which knows every mammal."

exercise(
    "codil.pet",
    starter='''
        pet = """
        CREATE = PET.

        END.
        """
    ''',
    **_program(
        "PET",
        "ANIMAL GOLDFISH MAMMAL WEIGHT WILD",
        cases=_animals(),
        result=lambda run: "a pet" if "YES" in run.printed else "not a pet",
        praise="The file reads much like the sentence, which is what CODIL was for.",
        says="finds that it is {}, but it is {}",
        use="CREATE = MAMMAL. ANIMAL = CAT & DOG & FOX & SHREW. END. PET; SAY = YES.",
        flaws={
            r"(^|[.;] )PET\b": (
                "concludes itself",
                "A condition has only tests, and no conclusion: take the item PET out of it.",
            ),
            r"[=&] ?MAMMAL\b": (
                "a file as a value",
                "A file's name is a whole item: write only MAMMAL.",
            ),
            r"(^|[.;] )GOLDFISH\b": ("a value as a name", "The fact to test is ANIMAL = GOLDFISH."),
            r"\bWILD ?[=<>!]": ("gives WILD a value", "WILD has no value. The test is NOT WILD."),
        },
    ),
    wrong={
        "or for and": (
            "Tests that must all be true go in one statement.",
            edit("MAMMAL;", "MAMMAL."),
            edit("50;", "50."),
            edit("MAMMAL;", "MAMMAL.") + edit("50;", "50."),
        ),
        "misses the goldfish": (
            "In a condition even the last item is a test. A goldfish needs a statement in which "
            "every item is true.",
            edit("WILD.", "WILD;"),
            edit("ANIMAL = GOLDFISH.", ""),
        ),
        "lets in the wild": (
            "NOT WILD is true only when WILD is not a fact.",
            edit("; NOT WILD", ""),
        ),
        "wrong weight": (
            "The weight must be known, and be under 50.",
            *(edit("WEIGHT < 50", test) for test in ("NOT WEIGHT >= 50", "NOT WEIGHT > 50")),
            *(edit("< 50", test) for test in ("<= 50", "<= 49", "> 50")),
        ),
        "no test of weight": ("Nothing tests the WEIGHT.", edit("WEIGHT < 50; ", "")),
        "misses a mammal": (
            _USE_MAMMAL,
            edit("MAMMAL", "ANIMAL = CAT & DOG"),
            edit("MAMMAL; WEIGHT < 50; NOT WILD.", ""),
        ),
        "no test of the kind": (_USE_MAMMAL, edit("MAMMAL; ", "")),
        "concludes itself": edit("WILD.", "WILD; PET.") + edit("GOLDFISH.", "GOLDFISH; PET."),
        "a file as a value": edit("MAMMAL", "ANIMAL = MAMMAL"),
        "a value as a name": edit("ANIMAL = ", ""),
        "gives WILD a value": edit("NOT WILD", "WILD = NO"),
        "joins with AND": (
            "",
            edit("MAMMAL;", "MAMMAL AND"),
            edit("MAMMAL;", "MAMMAL AND") + edit("50;", "50 AND"),
        ),
        "joins with OR": edit("WILD.\n", "WILD OR "),
        "joins with &": edit("50;", "50 &"),
        "a likely misspelling": edit("MAMMAL", "MAMAL"),
    },
    hints=[
        "Items side by side mean and. Statements one under another mean or.",
        "You need two statements. The first is MAMMAL, then a test of the weight, then NOT WILD.",
    ],
)

_IS_CHASED = {
    "DAYS = 30, BORROWER = PUPIL": True,
    "DAYS = 3, BORROWER = PUPIL": False,
    "DAYS = 21, BORROWER = PUPIL": False,
    "DAYS = 22, BORROWER = VISITOR": True,
    "DAYS = 30, BORROWER = STAFF": False,
    "DAYS = 30": True,
    "BORROWER = PUPIL": False,
    "DAYS > 100, BORROWER = PUPIL": True,
}


def _loans() -> Iterator[Trial]:
    for loan, is_chased in _IS_CHASED.items():
        right = "'TITLE = EMMA.'" if is_chased else "nothing"
        yield _with_records(f"For the loan {loan}", "LOANS", [f"TITLE = EMMA, {loan}."], right)


def _lines(lines: Sequence[str]) -> str:
    return series(map(quote, lines))


def _about_a_title(trial: Trial, run: codil.Execution) -> Mistake | None:
    if run and run.printed and trial.right != "nothing":
        return "prints something else", "Print the fact once, with PRINT = TITLE."
    return None


_NOT_STAFF = "NOT BORROWER = STAFF"

exercise(
    "codil.records",
    starter='''
        overdue = """
        CREATE = CHASE.
        EACH = LOANS; PRINT = TITLE.
        END.
        """
    ''',
    **_program(
        "CHASE",
        "BORROWER DAYS LOANS STAFF TITLE",
        cases=_loans(),
        result=lambda run: _lines([line.upper() for line in run.printed]),
        praise="With gaps in the records, not known to be and known not to be are different things.",
        says="prints {}, and it should print {}",
        about=_about_a_title,
    ),
    wrong={
        "drops the unknown": (
            "A missing borrower is not known to be staff.",
            edit(_NOT_STAFF, "BORROWER <> STAFF"),
        ),
        "chases the unknown": ("It is not known to be overdue.", edit("DAYS >", "NOT DAYS <=")),
        "off by one": (
            "The test must be false for 21 days, and true for 22.",
            edit(">", ">="),
            edit("21", "22"),
        ),
        "chases staff": ("Staff are left out.", edit(f"{_NOT_STAFF};", "")),
        "no test of days": ("It is not overdue yet.", edit("DAYS > 21;", "")),
        "only pupils": ("Only staff are left out.", edit(_NOT_STAFF, "BORROWER = PUPIL")),
        "reversed test": (
            "It prints a loan of 3 days: is < in place of >?",
            edit(">", "<"),
            edit(">", "<="),
        ),
        "only staff": ("It prints the same loan for STAFF: is NOT missing?", edit("NOT ", "")),
        "prints something else": edit("PRINT", "SAY"),
        "joins with AND": edit("21;", "21 AND"),
        "joins with OR": edit(_NOT_STAFF, "BORROWER <> STAFF OR NOT BORROWER"),
    },
    hints=[
        "Put the tests between EACH and PRINT.",
        "BORROWER <> STAFF is false if the borrower is not known. NOT BORROWER = STAFF is true.",
    ],
)


Pairs = list[tuple[str, int]]


def _question(rng: random.Random) -> tuple[list[Pairs], Pairs]:
    def pairs(amount: int) -> Pairs:
        return [(name, rng.randint(0, 1)) for name in rng.sample("ABCD", amount)]

    return [pairs(2) for _ in range(rng.randint(1, 3))], pairs(2) + pairs(1)


_A, _B = ("A", 1), ("B", 1)

exercise(
    "codil.maybe",
    starter='''
        def ask(file, facts):
            """Whether this condition is true: "yes", "no" or "maybe"."""
            known = dict(facts)  # the newest value of each name
            for statement in file:
                if all(name in known and known[name] == value for name, value in statement):
                    return "yes"
            return "no"
    ''',
    cases=[
        *(([[_A]], facts) for facts in ([_A], [("A", 2)], [], [("A", 0)], [("A", 2), _A])),
        *product([[[_A, _B]], [[_A], [_B]]], [[_A], [_B], [("A", 2)], [("B", 2)], [_A, _B]]),
        ([], [_A]),
        *(_question(random.Random(seed)) for seed in range(12)),
    ],
    hidden=_question,
    wrong={
        "never maybe": (
            "A name that is not known may have the value.",
            edit('= "maybe"', '= "no"'),
        ),
        "maybe too soon": (
            "A later statement may still be yes, so try them all.",
            edit('answer = "maybe"', 'return "maybe"'),
        ),
        "no too soon": (
            "One false statement does not decide the file.",
            edit("continue", 'return "no"'),
        ),
        "forgets a maybe": (
            "An earlier statement was maybe, and a later no does not change that.",
            edit("continue", 'answer = "no"; continue'),
        ),
        "a gap hides a no": (
            "One false test makes a statement no, even if another name is not known.",
            edit("if any(", "if all(name in known for name, _ in statement) and any("),
        ),
    },
    praise="Your interpreter now knows when it does not know.",
    hints=[
        "First decide for one statement. Look for a false test before you look for a gap.",
        'Return "yes" at once. For "maybe", only make a note, and go on to the next statement.',
    ],
)


def _reminding(title: str, days: int | None) -> Trial:
    right = ["Please ask at the desk."]
    if days is not None:
        right = [f"{title} is {count(days - 21, 'day')} late."] if days > 21 else []
    return _with_facts(_lines(right), title=f'"{title}"', days=days)


def _about_a_reminder(trial: Trial, run: codil.Execution) -> Mistake | None:
    if not run:
        return None
    if trial.right == "nothing":
        return "not late yet", "A book is late only after 21 days."
    if not run.printed:
        return "says nothing", "Either no test is true, or JOIN needs a name that is not known."
    if len(run.printed) > 1:
        return "says two things", "Every statement is read, so only one may pass its tests."
    said, wanted = run.printed[0], trial.right.strip("'")
    if said.replace(" ", "") == wanted.replace(" ", ""):
        return "wrong spaces", "JOIN adds no spaces. It keeps those inside the quotation marks."
    if said + "." == wanted:
        return "no full stop", "The sentence's full stop goes inside the quotation marks."
    if said.upper().rstrip(".") == wanted.upper().rstrip("."):
        return "wrong capitals", "Type the text exactly, inside double quotation marks."
    if "TITLE" in said or "DAYS" in said:
        return "a name as text", "Put the name of a fact outside the quotation marks, in a JOIN."
    return "wrong text", ""


exercise(
    "codil.reminder",
    starter='''
        reminder = """
        CREATE = REMIND.

        END.
        """
    ''',
    **_program(
        "REMIND",
        "DAYS TITLE",
        cases=[
            *(_reminding(*loan) for loan in [("Emma", 30), ("Kim", 23), ("Kim", 22), ("Kim", 21)]),
            *(
                _reminding(*loan)
                for loan in [("Emma", 3), ("Kim", None), ("Don Quixote", 22), ("Emma", 0)]
            ),
        ],
        hidden=lambda rng: _reminding("Ivanhoe", rng.randint(23, 99)),
        result=lambda run: _lines(run.printed),
        praise="The records stay as data, and one file turns any of them into a sentence.",
        says="says {}, and it should say {}",
        about=_about_a_reminder,
    ),
    wrong={
        "counts every day": ("The first 21 days are not late.", edit("DAYS - 21", "DAYS")),
        "subtracts backwards": (
            "Subtract 21 from DAYS, and not DAYS from 21.",
            edit("DAYS - 21", "21 - DAYS"),
        ),
        "one days": (
            "One day needs a statement of its own, which says day and not days.",
            edit("1 day", "1 days"),
        ),
        "drops the unknown": (
            "Only NOT DAYS is true when the days are not known.",
            edit("NOT DAYS", "DAYS = 0"),
            edit("NOT DAYS", "DAYS = UNKNOWN"),
        ),
        "wrong text": edit("is 1", "was 1"),
        "wrong spaces": edit('" is "', '"is"'),
        "wrong capitals": edit("Please", "PLEASE"),
        "no full stop": edit("desk.", "desk"),
        "a name as text": edit('TITLE, " is ",', '"TITLE is ",'),
        "says two things": edit("> 22", "> 21"),
        "not late yet": edit("> 22", "<> 22"),
        "joins with AND": edit("DAYS = 22", "DAYS > 21 AND DAYS < 23"),
    },
    hints=[
        "Write three statements, each with one test: for DAYS = 22, for more days, and for days "
        "that are not known, which is NOT DAYS.",
        'One of them is: DAYS > 22; SAY IS = JOIN(TITLE, " is ", DAYS - 21, " days late.").',
    ],
)


def _basket(*things: tuple[int, int | None]) -> Trial:
    records = [f"PRICE = {p}" + (f", QUANTITY = {q}." if q else ".") for p, q in things]
    total = sum(price * (quantity or 1) for price, quantity in things)
    in_words = f"For a basket of {count(len(things), 'record')}"
    return _with_records(in_words, "BASKET", records, f"TOTAL = {total}")


def _any_basket(rng: random.Random, size: int) -> Trial:
    return _basket(*((rng.randint(1, 20), rng.choice([None, 2, 3, 10])) for _ in range(size)))


def _about_forgetting(_trial: Trial, run: codil.Execution) -> Mistake | None:
    if run and any(step.statement.items[-1].name == "$FORGET" for step in run.steps):
        return "forgets too much", "Has $FORGET dropped a fact that was needed later?"
    return None


_LONE_PRICE = "EACH = BASKET; NOT QUANTITY; TOTAL BECOMES TOTAL + PRICE."

exercise(
    "codil.total",
    starter='''
        bill = """
        CREATE = BILL.

        END.
        """
    ''',
    **_program(
        "BILL",
        "BASKET PRICE QUANTITY TOTAL",
        cases=[
            *(_basket((3, 2)), _basket((3, 2), (5, 4)), _basket(), _basket((7, None))),
            *(_basket((3, 2), (7, None), (2, 5)), _any_basket(random.Random(8), 60)),
        ],
        hidden=lambda rng: _any_basket(rng, 3),
        result=_newest("TOTAL"),
        praise="Sixty records went through, and the facts never filled.",
        about=_about_forgetting,
    ),
    wrong={
        "no start": (
            "Arithmetic with TOTAL in it does nothing until TOTAL has a value. Start it at 0.",
            edit("TOTAL = 0.", ""),
        ),
        "skips a lone price": (
            "With no QUANTITY, there is one of the thing.",
            edit(_LONE_PRICE, ""),
        ),
        "ignores the quantity": (
            "Multiply each PRICE by its QUANTITY.",
            edit(_LONE_PRICE, "") + edit(" * QUANTITY", ""),
            edit(" * QUANTITY", ""),
        ),
        "counts twice": (
            "It also adds a PRICE alone, when there is a QUANTITY.",
            edit("NOT QUANTITY;", ""),
        ),
        "keeps only the last": (
            "Add each share to the TOTAL so far.",
            edit("TOTAL + PRICE *", "PRICE *"),
            edit("TOTAL + PRICE *", "PRICE *") + edit("TOTAL + PRICE.", "PRICE."),
            edit("TOTAL + PRICE *", "PRICE *") + edit(_LONE_PRICE, ""),
        ),
        "fills the facts": edit("BECOMES TOTAL + PRICE *", "IS = TOTAL + PRICE *"),
        "forgets too much": edit("TOTAL = 0.", "$FORGET = 2. TOTAL = 0."),
        "joins with AND": edit("BASKET; NOT", "BASKET AND NOT"),
        "a likely misspelling": edit("* QUANTITY", "* QUANTTY"),
    },
    right=[edit(_LONE_PRICE, "") + edit("TOTAL = 0.", "total = 0. quantity = 1")],
    hints=[
        "Start TOTAL at 0. Then one statement with EACH can add a record's share to it.",
        "IS adds a new fact for every record, and the facts hold only 31. BECOMES does not.",
        "Arithmetic with an unknown name does nothing. Add a second EACH for records "
        "with NOT QUANTITY.",
    ],
)


def _dividing(a: int, b: int) -> Trial:
    return _with_facts(f"ANSWER = {gcd(a, b)}", a=a, b=b)


def _about_a_divisor(_trial: Trial, run: codil.Execution) -> Mistake | None:
    facts = dict(run.facts)
    if not run:
        if any(isinstance(value, int) and value <= 0 for _, value in run.facts):
            why = "It makes a number 0 or less. Subtract only a smaller from a larger."
            return "subtracts too much", why
    elif isinstance(facts.get("ANSWER"), str):
        return "no IS", "To copy a fact, write ANSWER BECOMES A."
    elif facts.get("A") != facts.get("B"):
        return "stops early", "A and B still differ, so DIVISOR must go on."
    return None


exercise(
    "codil.euclid",
    starter='''
        euclid = """
        CREATE = DIVISOR.

        END.
        """
    ''',
    **_program(
        "DIVISOR",
        "ANSWER",
        cases=[
            *(_dividing(*pair) for pair in [(4, 4), (6, 3), (3, 6), (6, 4), (4, 6)]),
            *(_dividing(*pair) for pair in [(21, 13), (12, 30), (100, 2), (91, 1001)]),
        ],
        hidden=lambda rng: _dividing(7 * rng.randint(1, 30), 7 * rng.randint(1, 30)),
        result=_newest("ANSWER"),
        praise="A file that uses itself, behind a test, is a loop.",
        flaws={r"^(?!.*\bANSWER\b)": ("no answer", "No statement gives ANSWER a value.")},
        about=_about_a_divisor,
    ),
    wrong={
        "endless": edit("A IS <> B; ", ""),
        "stops early": edit("A IS <> B; DIVISOR.", ""),
        "no IS": ("", edit("ANSWER BECOMES", "ANSWER ="), edit("A IS <> B", "A <> B")),
        "fills the facts": edit("ANSWER BECOMES", "ANSWER IS ="),
        "subtracts too much": edit("A IS > B", "A IS >= B"),
        "no answer": edit("ANSWER BECOMES A.", ""),
        "joins with OR": edit("A IS <> B", "A IS > B OR B IS > A"),
    },
    right=[
        edit("= DIVISOR.", "= DIVISOR. $FORGET = 20.")
        + edit("A BECOMES", "A IS =")
        + edit("B BECOMES", "B IS =")
        + edit("ANSWER BECOMES", "ANSWER IS =")
    ],
    hints=[
        "To compare two facts, use IS: A IS > B. To replace one, use A BECOMES A - B.",
        "Four statements will do: shrink A, shrink B, use DIVISOR again if A IS <> B, and "
        "ANSWER BECOMES A. With IS there, every reading would add a fact.",
    ],
)

Needs = dict[str, list[str]]

_DEAD_ENDS = [
    ({"A": ["X"], "B": ["Z"]}, ["X"]),
    ({"A": ["B"], "B": ["A"]}, ["X"]),
    ({"A": ["X", "Y"]}, ["Y"]),
]


def _calculation(rng: random.Random, size: int) -> tuple[Needs, list[str]]:
    names = rng.sample("ABCDEFGHIJKL", size)
    chain = [(name, ["X", *names[:n]][-rng.randint(1, 3) :]) for n, name in enumerate(names)]
    return dict(rng.sample(chain, size)), ["X"]


def _is_in_working_order(case: tuple[Needs, list[str]], got: Any) -> bool:
    needs, known = case
    if case in _DEAD_ENDS:
        if got is not None:
            why = "Some name can never be worked out, so the answer is None."
            raise Wrong(why, "misses a dead end")
        return True
    if not isinstance(got, list | tuple):
        raise Wrong("There is an order, so return it as a list.", "no list")
    if sorted(map(str, got)) != sorted(needs):
        raise Wrong("List each name in needs once, and no others.", "wrong names")
    for place, name in enumerate(got):
        for missing in (need for need in needs[name] if need not in [*known, *got[:place]]):
            raise Wrong(f"{name} needs {missing}, which is not known by then.", "too early")
    return True


def _needs_table(case: tuple[Needs, list[str]], _got: Any) -> Picture:
    return typed.table(["name", "needs"], [[name, ", ".join(n)] for name, n in case[0].items()])


exercise(
    "codil.working-order",
    replaces=["codil"],
    cases=[
        ({"A": ["X"]}, ["X"]),
        ({"B": ["A"], "A": ["X"]}, ["X"]),
        ({"A": ["X"], "C": ["A", "B"], "B": ["A"]}, ["X"]),
        ({"C": ["B"], "B": ["A"], "A": ["X"]}, ["X"]),
        *_DEAD_ENDS,
        ({}, ["X"]),
        ({"B": ["A", "Z"], "A": ["Y"]}, ["Y", "Z"]),
        *(_calculation(random.Random(size), size) for size in (5, 8, 12)),
    ],
    hidden=lambda rng: _calculation(rng, 7),
    accept=_is_in_working_order,
    picture=_needs_table,
    wrong={
        "gives up": (
            "Going through needs once is not enough to find it.",
            edit("while", "if")
            + edit("return order", "return order if order == [*needs] else None"),
            """
                def working_order(needs, known):
                    for name in needs:
                        if not set(needs[name]) <= set(known):
                            return None
                        known = [*known, name]
                    return list(needs)
            """,
        ),
        "too early": "def working_order(needs, known): return list(needs)",
        "misses a dead end": edit("return None", "return order"),
        "wrong names": edit("return order", "return known + order"),
    },
    praise="A spreadsheet does a topological sort like yours whenever you change a cell.",
    hints=[
        "Go through needs again and again. Take a name when all that it needs is known, and from "
        "then on count it as known too.",
        "Stop when a whole iteration takes nothing new. If any name is left over, return None.",
    ],
)
