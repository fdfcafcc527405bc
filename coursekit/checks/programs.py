"""Try a learner's program on many lengths and section sizes, or an instruction on many states."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import product
from typing import Any

from coursekit.checks.attempt import Attempt, Wrong
from coursekit.checks.judging import Mistake
from coursekit.display import layout
from coursekit.errors import CourseError
from coursekit.machine import Machine, Run
from coursekit.machine.pictures import figure
from coursekit.machine.state import MEMORY, SCALARS
from coursekit.words import quote

Vector = list[int]
Result = Callable[[Vector, Vector], Vector | int]  # from A and B

TOTAL = 6  # the cell for a result that is one number
_SCRATCH = 20  # a program may use the cells up to here as it likes
_STEPS = 2_000


def _cases() -> Iterator[tuple[int, Vector, Vector, tuple[int, ...]]]:
    """Section size, A, B, and where A, B and the result are. The book's layout comes first."""
    chance = random.Random(181)
    shapes = [(5, length) for length in (1, 2, 3, 5, 6, 7, 10, 11, 0)]
    shapes += [(size, length) for size in (1, 2, 3, 8) for length in range(10)]
    for size, length in shapes:
        a, b = (chance.choices(range(-9, 10), k=length) for _ in "ab")
        if length == 2:
            a, b = [-3, 4], [2, -5]
        if length == 3:
            a[1] = b[1] = 0
        yield size, a, b, (26, 51, 76) if size == 5 else (80, 63, 22)


def _any_case(dice: random.Random) -> tuple[int, Vector, Vector, tuple[int, ...]]:
    length = dice.randint(4, 11)
    a, b = (dice.choices(range(-99, 100), k=length) for _ in "ab")
    return dice.choice([4, 6, 7]), a, b, (dice.randint(22, 28), dice.randint(82, 88), 45)


def judge_program(attempt: Attempt, result: Result, slips: Mapping[Mistake, Result]) -> str:
    """The answer is program text. A slip gives what a common mistake would."""
    program, cases = attempt.value, [*_cases(), *attempt.further(_any_case)]
    for size, a, b, places in cases:
        case = f"With A = {a}, B = {b} and a section size of {size}"
        machine, run = _run(program, size, a, b, places)
        if not run:
            mistake = "endless loop" if run.outcome == "limit" else "fault"
            raise Wrong(f"{case}, it does not finish. {run.reason}", mistake, run.picture())
        wanted = _memory_after(result(a, b), a, b, places)
        memory = dict(enumerate(machine.read_memory(1, 100), 1))
        cell = next((cell for cell in wanted if memory[cell] != wanted[cell]), None)
        if cell is None:
            continue
        mistake, why = "", ""
        if wanted[cell] == _memory_after([], a, b, places).get(cell) and cell != TOTAL:
            mistake, why = "writes elsewhere", "That cell is no part of the result."
        elif not a:
            mistake, why = "an empty vector", "A length of 0 needs an answer too."
        elif len(a) > size and _stops_early(memory, result(a[:size], b[:size]), places):
            mistake, why = "one section only", "It must go round again for the rest."
        elif len(a) > size and memory[TOTAL] == result(a[size:], b[size:]):
            mistake, why = "last section only", "Is the total set to 0 inside the loop?"
        elif places != cases[0][3] and _gives(program, result, size, a, b, cases[0][3]):
            mistake, why = (
                "fixed addresses",
                "The vectors have moved: take their addresses from cells 3 to 5.",
            )
        for named, slip in slips.items():
            if all(_gives(program, slip, *one) for one in [(size, a, b, places), cases[3]]):
                mistake, why = named
        held = "has never been written" if memory[cell] is None else f"holds {figure(memory[cell])}"
        should = "be left alone" if wanted[cell] is None else f"hold {wanted[cell]}"
        replay = run.replay()
        picture = replay.picture(replay.last, wrong=[(MEMORY, cell)])
        raise Wrong(
            f"{case}, cell {cell} {held}, and should {should}. {why}".strip(), mistake, picture
        )
    if not any(statement.instruction.is_vector for statement in run.program.statements):
        raise Wrong("The results are right, but it never uses a vector register.", "no vectors")
    return (
        f"It is right in all {len(cases)} cases, with lengths from 0 to 11 and five section sizes."
    )


def _run(
    program: Any, size: int, a: Vector, b: Vector, places: Sequence[int]
) -> tuple[Machine, Run]:
    machine = Machine(section_size=size)
    machine.set_memory(2, [len(a), *places])
    machine.set_memory(places[0], a)
    machine.set_memory(places[1], b)
    try:
        return machine, machine.run(program, limit=_STEPS)
    except CourseError as error:
        raise Wrong(str(error), "not a program") from None


def _result_cells(result: Vector | int, places: Sequence[int]) -> dict[int, int]:
    return {TOTAL: result} if isinstance(result, int) else dict(enumerate(result, places[2]))


def _memory_after(
    result: Vector | int, a: Vector, b: Vector, places: Sequence[int]
) -> dict[int, int | None]:
    """What each cell must hold, those of the result first."""
    before = (
        dict.fromkeys(range(_SCRATCH + 1, 101))
        | dict(enumerate(a, places[0]))
        | dict(enumerate(b, places[1]))
    )
    written = _result_cells(result, places)
    return {**written, **{cell: value for cell, value in before.items() if cell not in written}}


def _stops_early(memory: Mapping[int, object], first: Vector | int, places: Sequence[int]) -> bool:
    """Whether memory holds just what the first section alone would give."""
    cells = _result_cells(first, places)
    return memory.items() >= cells.items() and (TOTAL in cells or memory[max(cells) + 1] is None)


def _gives(
    program: str, slip: Result, size: int, a: Vector, b: Vector, places: Sequence[int]
) -> bool:
    machine, _ = _run(program, size, a, b, places)
    return all(
        machine.read_memory(cell) == [n] for cell, n in _result_cells(slip(a, b), places).items()
    )


def judge_instruction(
    attempt: Attempt, name: str, uses: Sequence[str], slips: Mapping[Mistake, Callable[..., object]]
) -> None:
    """The answer does to the whole machine just what the built-in instruction of this name does."""
    lengths = 1, 3, 5, 0, *attempt.further(lambda dice: dice.choice([2, 4]), 4)
    for length, operands in product(dict.fromkeys(lengths), uses):
        case, tried = (
            f"On {name} {operands}, with a vector count of {length}",
            partial(_try, name, operands, length),
        )
        run = attempt.using(tried, case)
        if not run:
            raise Wrong(f"{case}, there is a fault. {run.reason}", "fault", run.picture())
        if not (differences := _differences(run, tried(None))):
            continue
        mistake, why = "", ""
        idle = (
            "changes nothing",
            "Assign to the machine itself, as in m.v[v] = … or m.s[s] = …. To assign to "
            "a variable, or to return a value, does nothing.",
        )
        fuller = partial(_try, name, uses[0], 5)
        other = attempt.second_opinion(partial(attempt.using, fuller, case))
        for named, slip in {**slips, idle: lambda *_: None}.items():
            if other and not _differences(run, tried(slip)) + _differences(other, fuller(slip)):
                mistake, why = named
        (bank, cell), got, wanted = differences[0]
        place = {MEMORY: f"cell {cell}", SCALARS: f"S{cell}"}.get(bank, f"item {cell} of {bank}")
        after = run.replay().picture(1, wrong=[where for where, _, _ in differences])
        before = run.replay().state_at(0).banks[bank][cell - 1]
        should = f"{'have stayed' if wanted == before else 'be'} {quote(wanted)}"
        raise Wrong(
            f"{case}, {place} ends as {quote(got)}, and should {should}. {why}".strip(),
            mistake,
            layout.titled("after your instruction", after),
        )


def _try(name: str, operands: str, length: int, function: Callable[..., object] | None) -> Run:
    """Run one instruction, or `function` in its place, on a machine with its registers full."""
    machine = Machine(memory=25)
    machine.set_memory(1, [5, 9, 14, 19, length, 11, 12, 13])
    machine.set_memory(9, [[3, 1, 4, 1, 5], [2, 7, 4, 0, 6], [9, 6, 8, -2, 7]])
    machine.run("LOADVCT 1 \n LOADV 2 2 1 \n LOADV 3 3 1 \n LOADV 1 4 1 \n EQUALV 1 2 \n LOADVCT 5")
    machine.run("SETS 1 10 \n SETS 2 20 \n SETS 3 -4")
    if function:
        # Under the built-in's name, taking plain numbers whatever its parameters are called.
        two, three = (lambda m, a, b: function(m, a, b)), (lambda m, a, b, c: function(m, a, b, c))
        stand_in = two if len(operands.split()) == 2 else three
        stand_in.__name__ = name
        machine.define(stand_in)
    return machine.run(f"{name} {operands}")


def _differences(run: Run, other: Run) -> list[tuple[tuple[str, int], object, object]]:
    ours, theirs = (one.replay().state_at(one.steps).banks for one in (run, other))
    return [
        ((bank, cell), got, wanted)
        for bank in ours
        for cell, (got, wanted) in enumerate(zip(ours[bank], theirs[bank]), 1)
        if got != wanted
    ]
