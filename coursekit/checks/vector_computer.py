"""The exercises of lesson 02."""

from collections.abc import Callable

from coursekit.checks.attempt import Attempt, Wrong
from coursekit.checks.exercise import exercise
from coursekit.checks.judging import Mistake
from coursekit.checks.programs import judge_instruction, judge_program
from coursekit.machine import Machine
from coursekit.machine.wiring import Wiring
from coursekit.words import quote

Slips = dict[Mistake, Callable[..., object]]

_LOOP = '''"""
        LOOP: LOADVCT 2
              JUMPZ DONE
              LOADV 2 3 1
              LOADV 3 4 1
              ADDV 1 2 3
              STOREV 1 5 1
              JUMP LOOP
        DONE:
        """'''
_BLANK = '''"""
        # Write your program here.
        """'''


@exercise(
    "machine.predict-counts",
    answer="counts",
    starter="counts = ...  # a list of numbers",
    hints=[
        "Each LOADVCT takes as much as fits in a section, from what is left in cell 2.",
        "How does the loop find out that it has finished? LOADVCT has to run for that too.",
    ],
)
def predict_counts(attempt: Attempt) -> str:
    machine, got = Machine(memory=25), attempt.value
    right: list[int] = []
    machine.set_memory(2, 12)
    while right[-1:] != [0]:
        machine.loadvct(2)
        right.append(machine.count)
    if not isinstance(got, list | tuple):
        raise Wrong(
            f"counts is {quote(got)}. Give a list of numbers, such as [1, 2].", "not a list"
        )
    if list(got) == right:
        return "Two full sections, a short one, and the 0 that ends the loop."
    mistake, why = "", f"It is not {quote(got)}. Follow cell 2 round the loop, until JUMPZ jumps."
    if list(got) == right[:-1]:
        mistake, why = (
            "forgets the last time",
            "Those are the sections. But the loop goes back to LOADVCT once more.",
        )
    elif list(got[:2]) in ([12, 7], [7, 2]):
        mistake, why = (
            "gives what is left",
            "That is what cell 2 holds. The count is what is taken from it.",
        )
    machine.set_memory(2, 12)
    raise Wrong(why, mistake, machine.run("LOOP: LOADVCT 2  # the first time").picture())


@exercise(
    "machine.squares",
    answer="squares",
    starter=f"\n        squares = {_LOOP}",
    hints=[
        "Only the arithmetic changes. The loop, the loads and the store can stay.",
        "MULTV 2 2 2 squares V2 where it is. Do the same for V3, and then subtract with SUBV.",
    ],
)
def squares(attempt: Attempt) -> str:
    return judge_program(
        attempt,
        lambda a, b: [x * x - y * y for x, y in zip(a, b)],
        {
            ("subtracts backwards", "SUBV 1 2 3 takes V3 from V2."): lambda a, b: [
                y * y - x * x for x, y in zip(a, b)
            ],
            ("squares the difference", "Square each first, and then subtract."): lambda a, b: [
                (x - y) ** 2 for x, y in zip(a, b)
            ],
        },
    )


@exercise(
    "machine.multv",
    answer="multv",
    starter='''
        def multv(m, v1, v2, v3):
            """Multiply v2 by v3, item by item, into v1."""
            ...
    ''',
    hints=[
        "v1, v2 and v3 are only the registers' numbers. m.v[v2] is what is in one.",
        "zip(m.v[v2], m.v[v3]) gives the pairs. Assign a list of their products to m.v[v1].",
    ],
    replaces=["machine.instructions.multv"],
)
def multv(attempt: Attempt) -> str:
    def fixed(m: Wiring, *_: int) -> None:
        m.v[1] = [a * b for a, b in zip(m.v[2], m.v[3])]

    def numbers(m: Wiring, v1: int, v2: int, v3: int) -> None:
        m.v[v1] = [v2 * v3] * m.count

    slips: Slips = {
        ("ignores its operands", "Use the registers that v1, v2 and v3 name."): fixed,
        ("multiplies the numbers", "v2 is a register's number. Its items are m.v[v2]."): numbers,
    }
    judge_instruction(attempt, "MULTV", ["1 2 3", "3 1 2", "2 2 2"], slips)
    return "It works for any registers, and leaves the items beyond the count alone."


@exercise(
    "machine.loads",
    answer="loads",
    starter='''
        def loads(m, s, address):
            """Copy the number at this address into scalar register s."""
            ...
    ''',
    hints=[
        "m.memory[address] is a cell, and m.s[s] is a scalar register.",
        "It is one assignment, with the register on the left.",
    ],
    replaces=["machine.instructions.loads"],
)
def loads(attempt: Attempt) -> str:
    def immediate(m: Wiring, s: int, address: int) -> None:
        m.s[s] = address

    def indirect(m: Wiring, s: int, address: int) -> None:
        m.s[s] = m.memory[m.memory[address]]

    slips: Slips = {
        ("loads the address", "Load what is in the cell, not the cell's address."): immediate,
        (
            "follows a pointer",
            "Unlike LOADV's, this address is that of the number itself.",
        ): indirect,
    }
    judge_instruction(attempt, "LOADS", ["1 6", "3 7", "6 22"], slips)
    return "One assignment is a whole instruction."


@exercise(
    "machine.stores",
    answer="stores",
    starter='''
        def stores(m, s, address):
            """Copy scalar register s into the cell at this address."""
            ...
    ''',
    hints=["It is LOADS the other way round.", "The cell, m.memory[address], goes on the left."],
    replaces=["machine.instructions.stores"],
)
def stores(attempt: Attempt) -> str:
    def number(m: Wiring, s: int, address: int) -> None:
        m.memory[address] = s

    def backwards(m: Wiring, s: int, address: int) -> None:
        m.s[s] = m.memory[address]

    slips: Slips = {
        ("stores the register's number", "s is only a number. What it holds is m.s[s]."): number,
        ("loads instead", "A store changes memory, and leaves the register as it is."): backwards,
    }
    judge_instruction(attempt, "STORES", ["1 6", "3 7", "2 25"], slips)
    return "It can store into a cell that has never been written, too."


@exercise(
    "machine.sumv",
    answer="sumv",
    starter='''
        def sumv(m, s, v):
            """Add up the items of v, and add that to what s already holds."""
            ...
    ''',
    hints=[
        "Python's sum adds up m.v[v].",
        "The old value of m.s[s] must be part of the new one: use +=.",
    ],
    replaces=["machine.instructions.sumv"],
)
def sumv(attempt: Attempt) -> str:
    def forgetful(m: Wiring, s: int, v: int) -> None:
        m.s[s] = sum(m.v[v])

    why = "Add to the register, so that a total can be carried from one section to the next."
    judge_instruction(attempt, "SUMV", ["1 2", "3 1"], {("forgets the old total", why): forgetful})
    return "It adds to the total, so it can be used in a loop."


@exercise(
    "machine.sum-loop",
    answer="add_up",
    starter=f"\n        add_up = {_BLANK}",
    hints=[
        "It is the dot product with less in it: one load, and no multiplying.",
        "SETS a scalar to 0 before the loop, SUMV into it inside, and STORES it after DONE.",
    ],
)
def sum_loop(attempt: Attempt) -> str:
    slips: dict[Mistake, Callable[[list[int], list[int]], int]] = {
        ("adds up B", "Cell 3 points to A, and cell 4 to B."): lambda a, b: sum(b)
    }
    return judge_program(attempt, lambda a, b: sum(a), slips)


@exercise(
    "machine.lessv",
    answer="lessv",
    starter='''
        def lessv(m, v1, v2):
            """Set the mask to 1 where v1 is less than v2, and to 0 elsewhere."""
            ...
    ''',
    hints=[
        "Assign a whole list to m.mask, as you did to a vector register.",
        "True and False will do for 1 and 0.",
    ],
    replaces=["machine.instructions.lessv"],
)
def lessv(attempt: Attempt) -> str:
    def comparing(test: Callable[[float, float], bool]) -> Callable[..., None]:
        def instruction(m: Wiring, v1: int, v2: int) -> None:
            m.mask = map(test, m.v[v1], m.v[v2])

        return instruction

    slips: Slips = {
        ("equal is not less", "Where the two are equal, the mask is 0."): comparing(
            lambda a, b: a <= b
        ),
        ("compares backwards", "It is 1 where the first is the smaller."): comparing(
            lambda a, b: a > b
        ),
    }
    judge_instruction(attempt, "LESSV", ["2 3", "3 2", "1 1"], slips)
    return "Every item gets its own answer, with no jump."


@exercise(
    "machine.larger",
    answer="larger",
    starter=f"\n        larger = {_LOOP}",
    hints=[
        "Suppose that A is the larger everywhere. Where would that be wrong?",
        "LESSV 2 3 marks the places where B wins. COPYVM 2 3 then mends just those. Store V2.",
    ],
)
def larger(attempt: Attempt) -> str:
    why = "COPYVM copies where the mask is 1: there, the first register of LESSV is the smaller."
    return judge_program(
        attempt,
        lambda a, b: list(map(max, a, b)),
        {("takes the smaller", why): lambda a, b: list(map(min, a, b))},
    )


@exercise(
    "machine.count-negatives",
    answer="negatives",
    starter=f"\n        negatives = {_BLANK}",
    hints=[
        "SUMV cannot add up the mask. Can you make a vector register that looks like the mask?",
        "Keep a 0 and a 1 in scalar registers. In the loop, FILLV one register with zeros and "
        "another with ones. Compare A with the zeros, COPYVM the ones over them, and SUMV that.",
    ],
)
def count_negatives(attempt: Attempt) -> str:
    return judge_program(
        attempt,
        lambda a, b: sum(x < 0 for x in a),
        {
            ("counts the positives", "LESSV 1 2 marks where V1 is the smaller."): lambda a, b: sum(
                x > 0 for x in a
            ),
            ("adds them up", "Count them: each adds 1."): lambda a, b: sum(x for x in a if x < 0),
        },
    )


@exercise(
    "machine.interleave",
    answer="interleave",
    starter=f"\n        interleave = {_BLANK}",
    hints=[
        "Store each vector with a stride of 2. But they cannot share one pointer, "
        "since each store moves it on.",
        "Before the loop, make a second pointer in a spare cell, such as 7: LOADS cell 5, "
        "add 1, and STORES it.",
    ],
)
def interleave(attempt: Attempt) -> str:
    def woven(a: list[int], b: list[int]) -> list[int]:
        return [item for pair in zip(a, b) for item in pair]

    return judge_program(
        attempt,
        woven,
        {
            ("B first", "The result begins with an item of A."): lambda a, b: woven(b, a),
            (
                "no stride",
                "With a stride of 1, each section goes down in one piece.",
            ): lambda a, b: a + b,
        },
    )


@exercise(
    "machine.reverse",
    answer="reverse",
    starter=f"\n        reverse = {_BLANK}",
    hints=[
        "A stride may be negative. Where must the pointer begin, to walk backwards through A?",
        "The last item of A is at its address + its length - 1. Work that out with scalar "
        "instructions, and put it in cell 3, before LOADVCT starts to eat the length.",
    ],
)
def reverse(attempt: Attempt) -> str:
    return judge_program(
        attempt,
        lambda a, b: a[::-1],
        {("only copies", "That is A in its own order."): lambda a, b: a},
    )
