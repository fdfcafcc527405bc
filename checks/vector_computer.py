"""The exercises of lesson 02."""

import random
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Any, NamedTuple

from coursekit.checks import Attempt, Wrong, edit, exercise
from coursekit.checks.attempt import plain
from coursekit.checks.judges import Mistake
from coursekit.core.machine import MASK, MEMORY, SCALARS
from coursekit.display import Picture, layout
from coursekit.errors import CourseError
from coursekit.machine import Execution, Machine, pictures
from coursekit.words import quote

Vector = list[int]
Banks = dict[str, list[Any]]
Use = tuple[str, int]  # an instruction's operands, and the vector count

TOTAL = 6  # the cell for a result that is one number
_SCRATCH = 20  # a program may use the cells up to here as it likes
_AS_IN_THE_LESSON = 26, 51, 76


class Data(NamedTuple):
    size: int  # of a section
    a: Vector
    b: Vector
    places: tuple[int, int, int]  # of A, B and the result

    def cells(self) -> dict[int, int | None]:
        """What memory holds at the start, beyond the cells that are free to use."""
        empty = dict.fromkeys(range(_SCRATCH + 1, 101))
        a, b = enumerate(self.a, self.places[0]), enumerate(self.b, self.places[1])
        return empty | dict(a) | dict(b)

    def in_words(self) -> str:
        said = f"With A = {self.a}, B = {self.b} and a section size of {self.size}"
        if self.places == _AS_IN_THE_LESSON:
            return said
        return "{}, and with A at {}, B at {} and the result at {}".format(said, *self.places)


def _cases() -> Iterator[Data]:
    rng = random.Random(181)
    shapes = [(5, length) for length in (1, 2, 3, 5, 6, 7, 10, 11, 0)]
    shapes += [(size, length) for size in (1, 2, 3, 8) for length in range(10)]
    for size, length in shapes:
        a, b = (rng.choices(range(-9, 10), k=length) for _ in "ab")
        if length == 2:
            a, b = [-3, 4], [2, -5]
        if length == 3:
            a[1] = b[1] = 0
        yield Data(size, a, b, _AS_IN_THE_LESSON if size == 5 else (80, 63, 22))


def _any_case(rng: random.Random) -> Data:
    length = rng.randint(4, 11)
    a, b = (rng.choices(range(-99, 100), k=length) for _ in "ab")
    return Data(rng.choice([4, 6, 7]), a, b, (rng.randint(22, 28), rng.randint(82, 88), 45))


def _run(program: Any, data: Data) -> Execution:
    machine = Machine(section_size=data.size)
    machine.set_memory(2, [len(data.a), *data.places])
    machine.set_memory(data.places[0], data.a)
    machine.set_memory(data.places[1], data.b)
    try:
        return machine.run(program, limit=2_000)
    except CourseError as error:
        flaw = _number_for_register(program) if "no scalar register" in str(error) else None
        mistake, why = flaw or ("not a program", "")
        raise Wrong(f"{error} {why}".strip(), mistake) from None


def _banks(run: Execution, step: int) -> Banks:
    return run.replay().banks_at(step)


def _program(result: Callable[[Vector, Vector], Vector | int]) -> dict[str, Any]:
    """The fields of an exercise whose answer is a program that stores result(A, B).

    It has a judge because a verdict draws the run and reads the text, which no result holds.
    """

    def result_cells(data: Data) -> dict[int, int]:
        right = result(data.a, data.b)
        return {TOTAL: right} if isinstance(right, int) else dict(enumerate(right, data.places[2]))

    def wrong_cells(run: Execution, data: Data) -> list[tuple[int, Any, int | None]]:
        """Each with what it holds and what it should hold. Those of the result come first."""
        memory, written = dict(enumerate(_banks(run, run.steps)[MEMORY], 1)), result_cells(data)
        wanted = written | {cell: n for cell, n in data.cells().items() if cell not in written}
        return [(cell, memory[cell], n) for cell, n in wanted.items() if memory[cell] != n]

    def call(program: Any, data: Data) -> object:
        run = _run(program, data)
        return wrong_cells(run, data) if run else run.outcome

    def judge(attempt: Attempt) -> str:
        program, cases = attempt.value, [*_cases(), *attempt.further(_any_case)]
        for data in cases:
            attempt.play = partial(_run, program, data)
            if not (run := _run(program, data)):
                ending = "fault" if run.outcome == "fault" else "endless loop"
                mistake, why = _flaw_in(run) or (ending, "")
                message = f"{data.in_words()}, it does not finish. {run.reason}"
                raise Wrong(message, mistake, run.picture(), why)
            for cell, held, wanted in wrong_cells(run, data):
                holds = (
                    "has never been written" if held is None else f"holds {pictures.figure(held)}"
                )
                should = "be left alone" if wanted is None else f"hold {wanted}"
                mistake, why = _flaw_in(run) or _about_a_cell(data, cell, held, result_cells(data))
                message = f"{data.in_words()}, cell {cell} {holds}, and should {should}."
                raise Wrong(
                    message, mistake, run.replay().picture(run.steps, [(MEMORY, cell)]), why
                )
        attempt.play = partial(_run, program, cases[5])  # a full section, and then a short one
        if not any(statement.instruction.is_vector for statement in run.program.statements):
            raise Wrong("The results are right, but it never uses a vector register.", "no vectors")
        return f"It is right in all {len(cases)} cases, with lengths from 0 to 11 and five section sizes."

    return {"judge": judge, "cases": list(_cases()), "call": call}


def _about_a_cell(data: Data, cell: int, held: object, result: dict[int, int]) -> Mistake:
    if cell not in result:
        return "writes elsewhere", "That cell is no part of the result."
    if not data.a:
        return "an empty vector", "A length of 0 needs an answer too."
    if cell == TOTAL and held is None:
        return "total not stored", "After the loop, STORES the total in cell 6."
    return "", ""


def _number_for_register(program: str) -> Mistake | None:
    """The machine reads FILLV V1 1 as FILLV V1 S1, which a beginner does not mean."""
    pattern = r"^[^#;\n]*?\b(FILLV +V\d|(?:ADDS|SUBS|MULTS) +S\d +S\d|JUMPLT +S\d) +(-?\d+)\b"
    if not (found := re.search(pattern, program.upper(), re.MULTILINE)):
        return None
    return "number for register", (
        f"After {found[1]} comes a scalar register, so {found[2]} does not mean the number "
        f"{found[2]}. Put the number in a register with SETS, and name that register."
    )


def _flaw_in(run: Execution) -> Mistake | None:
    """A mistake that the text shows, in a program that has failed."""
    statements, labels = run.program.statements, run.program.labels
    names = [statement.instruction.name for statement in statements]
    loads, stores = (
        [s.operands for s in statements if s.instruction.name == name]
        for name in ("LOADV", "STOREV")
    )
    if flaw := _number_for_register("\n".join(run.program.lines)):
        return flaw
    for _, address, _ in loads + stores:
        if address > _SCRATCH:
            return "address for pointer", (
                f"LOADV and STOREV take the cell of a pointer, such as 3. Cell {address} is not one."
            )
    if any(stride == 0 for *_, stride in loads + stores) and run.outcome == "done":
        return "a stride of 0", "A stride of 0 uses the same cell for every item."
    stored = [s.operands[1] for s in statements if s.instruction.name == "STORES"]
    if any(address == 2 for _, address, _ in loads) and 2 not in stored:
        return "length for pointer", "Cell 2 holds the length. The pointer to A is in cell 3."
    if "LOADVCT" not in names:
        return ("no count", "Without LOADVCT, the count stays 0.") if loads else None
    counting = names.index("LOADVCT")
    jumps = [labels[s.operands[-1]] for s in statements if "label" in s.instruction.kinds]
    returns_to = {names[target] for target in jumps if target < len(names)}
    if names.count("LOADVCT") == 1 and "JUMPZ" in returns_to and counting < min(jumps):
        return (
            "count outside the loop",
            "The loop never returns to LOADVCT, so the count stays the same.",
        )
    for statement in statements[:counting]:
        if statement.instruction.name == "FILLV" and f"of V{statement.operands[0]} " in run.reason:
            return (
                "fills too early",
                "Before the first LOADVCT the count is 0, so FILLV fills nothing.",
            )
    if unwritten := re.search(r"of V(\d) has never been written", run.reason):
        writers = {
            s.instruction.name
            for s in statements
            if s.instruction.kinds[:1] == ["vector register"] and s.operands[0] == int(unwritten[1])
        } - {"STOREV", "LESSV", "EQUALV"}
        if writers and writers <= {"COPYVM", "ADDVM"}:
            return "written only under the mask", (
                f"{min(writers)} writes only where the mask is 1. The other items of "
                f"V{unwritten[1]} need values too, so use a register that is already full."
            )
    if "of the mask" in run.reason and not {"LESSV", "EQUALV"} & set(names):
        return "no comparison", "A comparison, such as LESSV, must set the mask first."
    if run.outcome == "fault" and re.search(r"LOADV [^:]*: Cell (2[1-9]|[3-9]\d) ", run.reason):
        if len(loads) == 2 and loads[0][1] == loads[1][1]:
            return (
                "one pointer for two loads",
                "Both loads use one pointer. Cell 3 is for A, and cell 4 for B.",
            )
        return "reads outside the vector", (
            "That cell is outside the vector. Check where the pointer starts, and the stride."
        )
    return None


def _try_instruction(name: str, use: Use, function: Callable[..., object] | None) -> Execution:
    """Run one instruction, or `function` in its place, on a machine with its registers full."""
    operands, length = use
    machine = Machine(memory=25)
    machine.set_memory(1, [5, 9, 14, 19, length, 11, 12, 13])
    machine.set_memory(9, [[3, 1, 4, 1, 5], [2, 7, 4, 0, 6], [9, 6, 8, -2, 7]])
    machine.run("LOADVCT 1 \n LOADV V2 2 1 \n LOADV V3 3 1 \n LOADV V1 4 1")
    machine.run("EQUALV V1 V2 \n LOADVCT 5")
    machine.run("SETS S1 10 \n SETS S2 20 \n SETS S3 -4")
    if function:
        # Under the built-in's name, and with its parameters, whatever the learner calls theirs.
        stand_ins: dict[str, Callable[..., object]] = {
            "VVV": lambda m, v1, v2, v3: function(m, v1, v2, v3),
            "VV": lambda m, v1, v2: function(m, v1, v2),
            "SV": lambda m, s, v: function(m, s, v),
            "S": lambda m, s, address: function(m, s, address),
        }
        stand_in = stand_ins["".join(filter(str.isalpha, operands))]
        stand_in.__name__ = name
        machine.define(stand_in)
    return machine.run(f"{name} {operands}")


_PYTHON_ERRORS = {
    "'_Items'": (
        "whole lists",
        "m.v[...] is a list of items, and Python's arithmetic does not work item by item on a list.",
    ),
    "'int' object is not iterable": (
        "a number for a list",
        "An operand such as v2 is only the register's number. Its items are m.v[v2].",
    ),
}


def _instruction(name: str, *operands: str) -> dict[str, Any]:
    """The fields of an exercise whose answer does just what this built-in instruction does."""

    def call(answer: Callable[..., object], use: Use) -> Banks:
        try:
            run = _try_instruction(name, use, answer)
        except TypeError as error:
            for words, (mistake, why) in _PYTHON_ERRORS.items():
                if words in str(error):
                    wrong = Wrong(f"{name.lower()} raises TypeError: {error}. {why}", mistake)
                    raise wrong.with_traceback(error.__traceback__) from None  # for its line
            raise
        if re.search("The mask takes .* given (True|False)", run.reason):
            why = "That is one answer for two whole lists. Compare each pair of items."
            raise Wrong(f"there is a fault. {run.reason} {why}", "whole lists", run.picture())
        if not run:
            raise Wrong(f"there is a fault. {run.reason}", "fault", run.picture())
        return _banks(run, 1)

    def wrong_places(use: Use, got: Banks) -> list[tuple[str, int]]:
        right = _banks(_try_instruction(name, use, None), 1)
        places = ((bank, cell) for bank in right for cell in range(len(right[bank])))
        return [(bank, cell + 1) for bank, cell in places if got[bank][cell] != right[bank][cell]]

    def accept(use: Use, got: Banks) -> bool:
        for bank, cell in wrong_places(use, got):
            run = _try_instruction(name, use, None)
            before, wanted = (_banks(run, step)[bank][cell - 1] for step in (0, 1))
            names = {
                MEMORY: f"cell {cell}",
                SCALARS: f"register S{cell}",
                MASK: f"item {cell} of the mask",
            }
            place = names.get(bank, f"item {cell} of {bank}")
            should = f"{'have stayed' if wanted == before else 'be'} {quote(wanted)}"
            raise Wrong(f"{place} ends as {quote(got[bank][cell - 1])}, and should {should}.")
        return True

    def picture(use: Use, got: Banks) -> Picture:
        marks = dict.fromkeys(wrong_places(use, got), "wrong")
        return layout.titled("after your instruction", pictures.machine(got, marks))

    return {
        "replaces": [f"core.machine.{name.lower()}"],
        "cases": [(one, length) for length, one in product([1, 3, 5, 0], operands)],
        "hidden": list(product(operands, [2, 4])),
        "call": call,
        "accept": accept,
        "describe": lambda use: f"On {name} {use[0]}, with a vector count of {use[1]}",
        "picture": picture,
    }


def _changes_nothing(assignment: str) -> dict[str, Any]:
    why = (
        f"Assign to the machine itself, as in {assignment} …. To assign to a variable, or to "
        "return a value, does nothing."
    )
    return {"changes nothing": (why, edit(assignment, "return"))}


_ALWAYS_S1 = "It always uses S1. Use the register that s names.", edit("m.s[s]", "m.s[1]")
_ONLY_A_NUMBER = "s is only a number. What it holds is m.s[s]."
_ONE_SECTION = "It must repeat for the other sections.", edit("JUMP LOOP", "")
_MOVED = "The vectors have moved: take their addresses from cells 3 to 5."

_LOOP = '''"""
        LOOP: LOADVCT 2
              JUMPZ DONE
              LOADV V2 3 1
              LOADV V3 4 1
              ADDV V1 V2 V3
              STOREV V1 5 1
              JUMP LOOP
        DONE:
        """'''
_BLANK = '''"""
        # Write your program here.
        """'''


def _as_counts(answer: Any, _case: None) -> Any:
    if not isinstance(counts := plain(answer), list | tuple):
        message = f"Your answer is {quote(counts)}. Give a list of numbers, such as [1, 2]."
        raise Wrong(message, "not a list")
    return counts


def _first_count(*_: object) -> Picture:
    machine = Machine(memory=25)
    machine.set_memory(2, 12)
    return machine.run("LOOP: LOADVCT 2  # the first time").picture()


exercise(
    "machine.predict-counts",
    starter="counts = ...  # a list of numbers",
    call=_as_counts,
    picture=_first_count,
    wrong={
        "forgets the last time": (
            "Those are the sections. But the loop goes back to LOADVCT once more.",
            "counts = [5, 5, 2]",
        ),
        "gives what is left": (
            "That is what cell 2 holds. The count is what is taken from it.",
            *(f"counts = [7, 2{end}]" for end in ("", ", 0", ", 0, 0", ", -3")),
            *(f"counts = [12, 7, 2{end}]" for end in ("", ", 0", ", 0, 0")),
        ),
        "always a full section": (
            "After two sections, fewer than 5 items are left.",
            *(f"counts = [5, 5, 5{end}]" for end in ("", ", 0", ", 5")),
        ),
        "adds up the counts": (
            "The count is the size of this section alone.",
            *(f"counts = [5, 10, {end}]" for end in ("12", "12, 0", "12, 12", "15")),
        ),
    },
    advice="Follow cell 2 through the loop, until JUMPZ jumps.",
    praise="Two full sections, a short one, and the 0 that ends the loop.",
    hints=[
        "Each LOADVCT takes as much as fits in a section, from what is left in cell 2.",
        "How does the loop find out that it has finished? LOADVCT has to run for that too.",
    ],
)

exercise(
    "machine.squares",
    starter=f"\n        squares = {_LOOP}",
    **_program(lambda a, b: [x * x - y * y for x, y in zip(a, b)]),
    wrong={
        "subtracts backwards": ("SUBV V1 V2 V3 takes V3 from V2.", edit("V1 V2 V3", "V1 V3 V2")),
        "squares the difference": (
            "Square each first, and then subtract.",
            edit("MULTV V2 V2 V2", "SUBV V2 V2 V3") + edit("SUBV V1 V2 V3", "MULTV V1 V2 V2"),
        ),
        "doubles": (
            "That is 2A − 2B. To square, multiply a register by itself.",
            edit("MULTV V2", "ADDV V2") + edit("MULTV V3", "ADDV V3"),
        ),
        "adds the squares": ("That is A² + B². Subtract with SUBV.", edit("SUBV", "ADDV")),
        "stores A²": (
            "That is just A². Store the register that SUBV writes.",
            edit("V1 5", "V2 5"),
        ),
        "squares only A": ("That is A² − B. Square B too.", edit("MULTV V3 V3 V3", "")),
        "one section only": _ONE_SECTION,
        "endless loop": edit("JUMPZ DONE", ""),
        "not a program": edit("V2 V2 V2", "V2 V2"),
        "fault": edit("STOREV V1", "STOREV V4"),
        "count outside the loop": edit("LOOP: LOADVCT 2", "LOADVCT 2\nLOOP:"),
        "address for pointer": edit("LOADV V2 3", "LOADV V2 26"),
    },
    right=[
        edit("MULTV V2 V2 V2", "addv v4, v2, v3")
        + edit("MULTV V3 V3 V3", "subv 1 2 3")
        + edit("SUBV V1 V2 V3", "multv 1 1 4")
    ],
    hints=[
        "Only the arithmetic changes. The loop, the loads and the store can stay.",
        "MULTV V2 V2 V2 squares V2 where it is. Do the same for V3, and then subtract with SUBV.",
    ],
)

exercise(
    "machine.multv",
    **_instruction("MULTV", "V1 V2 V3", "V3 V1 V2", "V2 V2 V2"),
    wrong={
        "adds": ("It adds the items. Multiply them.", edit("a * b", "a + b")),
        "result in the last": (
            "The result goes in the first operand, v1.",
            edit("(m, v1, v2, v3)", "(m, v2, v3, v1)"),
        ),
        "ignores its operands": (
            "Use the registers that v1, v2 and v3 name.",
            edit("[v1]", "[1]") + edit("[v2]", "[2]") + edit("[v3]", "[3]"),
        ),
        "multiplies the numbers": (
            "v2 is a register's number. Its items are m.v[v2].",
            edit("a * b", "v2 * v3"),
        ),
        **_changes_nothing("m.v[v1] ="),
        "whole lists": "def multv(m, v1, v2, v3): m.v[v1] = m.v[v2] * m.v[v3]",
        "a number for a list": edit("m.v[v2], m.v[v3]", "v2, v3"),
        "fault": "def multv(m, v1, v2, v3): m.v[v1][0] = m.v[v2][0] * m.v[v3][0]",
        "uses the library": "from coursekit.core.machine import multv",
    },
    right=[
        "import numpy as np\ndef multv(m, a, b, c): m.v[a] = np.array(m.v[b]) * np.array(m.v[c])"
    ],
    praise="It works for any registers, and leaves the items beyond the count alone.",
    hints=[
        "v1, v2 and v3 are only the registers' numbers. m.v[v2] is what is in one.",
        "zip(m.v[v2], m.v[v3]) gives the pairs. Assign a list of their products to m.v[v1].",
    ],
)

exercise(
    "machine.loads",
    **_instruction("LOADS", "S1 6", "S3 7", "S6 22"),
    wrong={
        "loads the address": (
            "Load what is in the cell, not the cell's address.",
            edit("m.memory[address]", "address"),
        ),
        "follows a pointer": (
            "Unlike LOADV's, this address is that of the number itself.",
            edit("[address]", "[m.memory[address]]"),
        ),
        "stores instead": (
            "A load changes the register, so m.s[s] goes on the left.",
            "def loads(m, s, address): m.memory[address] = m.s[s]",
        ),
        "ignores its operands": _ALWAYS_S1,
        **_changes_nothing("m.s[s] ="),
    },
    praise="One assignment is a whole instruction.",
    hints=[
        "m.memory[address] is a cell, and m.s[s] is a scalar register.",
        "It is one assignment, with the register on the left.",
    ],
)

exercise(
    "machine.stores",
    **_instruction("STORES", "S1 6", "S3 7", "S2 25"),
    wrong={
        "stores the register's number": (_ONLY_A_NUMBER, edit("m.s[s]", "s")),
        "loads instead": (
            "A store changes memory, and leaves the register as it is.",
            "def stores(m, s, address): m.s[s] = m.memory[address]",
        ),
        "follows a pointer": (
            "Unlike STOREV's, this address is the cell to write.",
            edit("[address]", "[m.memory[address]]"),
        ),
        "adds to the cell": ("A store replaces what the cell held.", edit(" = ", " += ")),
        "ignores its operands": _ALWAYS_S1,
        **_changes_nothing("m.memory[address] ="),
    },
    praise="It can store into a cell that has never been written, too.",
    hints=["It is LOADS in the other direction.", "The cell, m.memory[address], goes on the left."],
)

exercise(
    "machine.sumv",
    **_instruction("SUMV", "S1 V2", "S3 V1"),
    wrong={
        "forgets the old total": (
            "Add to the register, so that a total can be carried from one section to the next.",
            edit("+=", "="),
        ),
        "adds the register's number": (_ONLY_A_NUMBER, edit("+=", "= s +")),
        "keeps the last item": (
            "Each item replaces the one before. Add it, with +=.",
            edit("m.s[s] += sum(m.v[v])", "for item in m.v[v]: m.s[s] = item"),
        ),
        **_changes_nothing("m.s[s] +="),
        "IndexError": edit("m.v[v]", "m.v[v][n] for n in range(5)"),
    },
    right=["def sumv(it, total, items):\n    for x in it.v[items]: it.s[total] += x"],
    praise="It adds to the total, so it can be used in a loop.",
    hints=[
        "Python's sum adds up m.v[v].",
        "The old value of m.s[s] must be part of the new one: use +=.",
    ],
)

exercise(
    "machine.sum-loop",
    starter=f"\n        add_up = {_BLANK}",
    **_program(lambda a, b: sum(a)),
    wrong={
        "last section only": (
            "Is the total set to 0 inside the loop?",
            edit("SUMV", "SETS S1 0\nSUMV"),
        ),
        "adds up B": ("Cell 3 points to A, and cell 4 to B.", edit("V1 3", "V1 4")),
        "starts at 1": ("It is always 1 too high. Start the total at 0.", edit("S1 0", "S1 1")),
        "one section only": _ONE_SECTION,
        "fault": edit("SETS S1 0", ""),
        "total not stored": edit("STORES S1 6", ""),
        "an empty vector": edit("STORES S1 6", "") + edit("JUMP LOOP", "STORES S1 6\nJUMP LOOP"),
        "writes elsewhere": edit("STORES S1 6", "STORES S1 6\nSTORES S1 76"),
        "no vectors": edit("LOOP: LOADVCT 2", "LOADS S2 2\nSETS S3 1")
        + edit("JUMPZ DONE", "LOOP: JUMPSZ S2 DONE\nSUBS S2 S2 S3")
        + edit("LOADV V1", "LOADN S4")
        + edit("SUMV S1 V1", "ADDS S1 S1 S4"),
    },
    hints=[
        "Begin with the lesson's DOT. You need only one load, and no multiplying.",
        "SETS a scalar to 0 before the loop, SUMV into it inside, and STORES it after DONE.",
    ],
)

exercise(
    "machine.lessv",
    **_instruction("LESSV", "V2 V3", "V3 V2", "V1 V1"),
    wrong={
        "equal is not less": ("Where the two are equal, the mask is 0.", edit("<", "<=")),
        "compares backwards": ("It is 1 where the first is the smaller.", edit("<", ">")),
        "the opposite": ("Every item is the opposite: 1 means less.", edit("<", ">=")),
        "writes a register": ("The result goes in m.mask.", edit("m.mask", "m.v[v1]")),
        **_changes_nothing("m.mask ="),
        "whole lists": "def lessv(m, v1, v2): m.mask = m.v[v1] < m.v[v2]",
    },
    right=["import numpy as np\ndef lessv(m, v1, v2): m.mask = np.less(m.v[v1], m.v[v2])"],
    praise="Every item gets its own answer, with no jump.",
    hints=[
        "Assign a whole list to m.mask, as you did to a vector register.",
        "True and False can be used for 1 and 0.",
    ],
)

_STORE_THE_COPY = "Store the register that COPYVM changes."

exercise(
    "machine.larger",
    starter=f"\n        larger = {_LOOP}",
    **_program(lambda a, b: list(map(max, a, b))),
    wrong={
        "takes the smaller": (
            "COPYVM copies where the mask is 1: there, the first register of LESSV is the smaller.",
            edit("LESSV V2 V3", "LESSV V3 V2"),
        ),
        "stores A": (f"The result is just A. {_STORE_THE_COPY}", edit("VM V2 V3", "VM V3 V2")),
        "stores B": (f"The result is just B. {_STORE_THE_COPY}", edit("V2 5", "V3 5")),
        "adds": (
            "Where B is larger, it adds the two. Copy with COPYVM.",
            edit("COPYVM", "ADDVM V2"),
        ),
        "one section only": _ONE_SECTION,
        "written only under the mask": edit("COPYVM V2", "COPYVM V1") + edit("V2 5", "V1 5"),
        "no comparison": edit("LESSV V2 V3", ""),
    },
    hints=[
        "Suppose that A is the larger everywhere. Where would that be wrong?",
        "LESSV V2 V3 marks the places where B is larger. COPYVM V2 V3 then replaces just those. Store V2.",
    ],
)

exercise(
    "machine.count-negatives",
    starter=f"\n        negatives = {_BLANK}",
    **_program(lambda a, b: sum(x < 0 for x in a)),
    wrong={
        "counts the positives": (
            "LESSV V1 V2 marks where V1 is the smaller.",
            edit("V1 V2", "V2 V1"),
        ),
        "counts every item": (
            "That is the length of A. Add 1 only where the mask is 1.",
            edit("SUMV S1 V2", "SUMV S1 V3"),
        ),
        "counts the zeros too": ("0 is not below 0. Compare A with zeros.", edit("V1 V2", "V1 V3")),
        "counts downwards": ("Each one adds -1. It should add 1.", edit("S3 1", "S3 -1")),
        "adds them up": ("Count them: each adds 1.", edit("V2 V3", "V2 V1")),
        "fills from the total": (
            "FILLV copies the total, which SUMV changes. Keep the 0 in another register.",
            edit("V2 S2", "V2 S1"),
        ),
        "one section only": _ONE_SECTION,
        "last section only": (
            "Is the total set to 0 inside the loop?",
            edit("SUMV", "SETS S1 0\nSUMV"),
        ),
        "number for register": edit("V3 S3", "V3 1"),
        "fills too early": edit("FILLV V3 S3", "") + edit("LOOP:", "FILLV V3 S3\nLOOP:"),
    },
    hints=[
        "SUMV cannot add up the mask. Can you make a vector register that looks like the mask?",
        "Keep a 0 and a 1 in scalar registers. In the loop, FILLV one register with zeros and "
        "another with ones. Compare A with the zeros, COPYVM the ones over them, and SUMV that.",
    ],
)

_ONE_POINTER = edit("V2 7", "V2 5")
_NO_STRIDE = edit("V1 5 2", "V1 5 1") + edit("V2 7 2", "V2 7 1")

exercise(
    "machine.interleave",
    starter=f"\n        interleave = {_BLANK}",
    **_program(lambda a, b: [item for pair in zip(a, b) for item in pair]),
    wrong={
        "B first": (
            "The result begins with an item of A.",
            edit("V1 3", "V1 4") + edit("V2 4", "V2 3"),
        ),
        "no stride": (
            "With a stride of 1, a section is stored in one piece. Each store must skip every "
            "second cell.",
            _NO_STRIDE + _ONE_POINTER,
            _NO_STRIDE,
        ),
        "one pointer for two stores": (
            "Both stores use one pointer, and each moves it.",
            _ONE_POINTER,
        ),
        "fixed addresses": (_MOVED, edit("LOADS S1 5", "SETS S1 76")),
        "one section only": _ONE_SECTION,
    },
    hints=[
        "Store each vector with a stride of 2. But they cannot share one pointer, "
        "since each store moves it on.",
        "Before the loop, make a second pointer in a spare cell, such as 7: LOADS cell 5, "
        "add 1, and STORES it.",
    ],
)

_STORES_BACKWARDS = edit("V1 3 -1", "V1 3 1") + edit("V1 5 1", "V1 5 -1")
_FROM_THE_END = (
    _STORES_BACKWARDS + edit("LOADS S1 3", "LOADS S1 5") + edit("STORES S1 3", "STORES S1 5")
)

exercise(
    "machine.reverse",
    starter=f"\n        reverse = {_BLANK}",
    **_program(lambda a, b: a[::-1]),
    wrong={
        "one cell too far": (
            "It is reversed, but one cell too far on. The last place is the first + length - 1.",
            _FROM_THE_END + edit("SUBS S1 S1 S2", ""),
        ),
        "only copies": (
            "That is A in its own order.",
            edit("STORES S1 3", "") + edit("V1 3 -1", "V1 3 1"),
        ),
        "stores before the result": (
            "A negative stride must start from the last place, so move the pointer there first.",
            _STORES_BACKWARDS + edit("STORES S1 3", ""),
        ),
        "fixed addresses": (
            _MOVED,
            edit("LOADS S1 3", "SETS S1 26"),
            _FROM_THE_END + edit("LOADS S1 5", "SETS S1 76"),
        ),
        "one section only": (
            *_ONE_SECTION,
            _FROM_THE_END + edit("JUMP LOOP", ""),
        ),
        "reads outside the vector": edit("SUBS S1 S1 S2", ""),
    },
    right=[_FROM_THE_END],
    hints=[
        "A stride may be negative. Where must the pointer begin, to walk backwards through A?",
        "The last item of A is at its address + its length - 1. Work that out with scalar "
        "instructions, and put it in cell 3, before LOADVCT changes the length.",
    ],
)
