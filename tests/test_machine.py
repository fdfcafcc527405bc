"""The vector machine, against the book's printed states and numpy."""

import random
import re
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest

from coursekit import CourseError
from coursekit.core.machine import INSTRUCTIONS
from coursekit.machine import Machine, computer
from coursekit.machine.formats import Instruction

EXAMPLE1 = "\nLOADVCT 2\nLOADV 2 3 1\nLOADV 3 4 1\nADDV 1 2 3\nSTOREV 1 5 1\n"
EXAMPLE2 = """
    LOOP: LOADVCT 2
          JUMPZ DONE     # when the vector count is zero
          LOADV 2 3 1
          LOADV 3 4 1
          ADDV 1 2 3
          STOREV 1 5 1
          JUMP LOOP
    DONE:
"""
A, B = [10, 9, 8, 7, 6, 5, 4], [1, 2, 3, 4, 5, 6, 7]


def ready(length, **sizes):
    machine = Machine(**sizes)
    machine.set_memory(2, [length, 26, 51, 76])
    machine.set_memory(26, A[:length])
    machine.set_memory(51, B[:length])
    return machine


def showmachine(count=0, job=None, a=(), b=(), result=(), v1=(), v2=(), v3=()):
    """The words of SHOWMACHINE, for a state as the book prints it."""

    def padded(values, size):
        return [*map(str, values), *"." * (size - len(values))]

    rows = zip((1, 26, 51, 76), ([".", *(job or [])], a, b, result))
    lines = [["MAIN", "MEMORY", "VCT"], *([str(n), ":", *padded(row, 25)] for n, row in rows), []]
    lines[1].append(str(count))
    vectors = [
        [name, *padded(v, 5)]
        for name, v in zip(("V1", "V2", "V3", "V4", "MASK"), (v1, v2, v3, (), ()))
    ]
    registers = [[f"S{n}", ".", *vector] for n, vector in enumerate([*vectors, []], 1)]
    return [*lines, ["SCALAR", "REGS", "VECTOR", "REGS"], *registers]


def shown(machine):
    return [line.split() for line in str(machine).splitlines()]


def test_every_state_that_the_book_prints_for_example1():
    assert shown(Machine()) == showmachine()
    machine, a, b, total = ready(3), A[:3], B[:3], [11] * 3
    assert shown(machine) == showmachine(0, [3, 26, 51, 76], a, b)
    run = machine.run(EXAMPLE1, stops=[2, 3, 4, 5])
    for line, state in [
        (2, showmachine(3, [0, 26, 51, 76], a, b)),
        (3, showmachine(3, [0, 29, 51, 76], a, b, v2=a)),
        (4, showmachine(3, [0, 29, 54, 76], a, b, v2=a, v3=b)),
        (5, showmachine(3, [0, 29, 54, 76], a, b, (), total, a, b)),
        (None, showmachine(3, [0, 29, 54, 79], a, b, total, total, a, b)),
    ]:
        assert (run.line, run.outcome, shown(machine)) == (line, "stop" if line else "done", state)
        run.resume()


def test_every_state_that_the_book_prints_for_example2():
    machine = ready(7)
    run = machine.run(EXAMPLE2, stops=[2])
    for state in [
        showmachine(5, [2, 26, 51, 76], A, B),
        showmachine(2, [0, 31, 56, 81], A, B, [11] * 5, [11] * 5, A[:5], B[:5]),
        showmachine(0, [0, 33, 58, 83], A, B, [11] * 7, [11] * 5, [5, 4, 8, 7, 6], [6, 7, 3, 4, 5]),
    ]:
        assert (run.line, shown(machine)) == (2, state)
        run.resume()
    assert run and (run.steps, run.cycles) == (16, 8 * 2 + 4 * (6 + 5) + 4 * (6 + 2))


def test_instructions_can_be_called_from_python():
    by_hand, by_program = ready(3), ready(3)
    by_hand.loadvct(2), by_hand.LOADV(2, 3, 1), by_hand.loadv(3, 4, 1), by_hand.addv(1, 2, 3)
    by_hand.storev(1, np.int64(5), 1)
    by_program.run(EXAMPLE1)
    assert str(by_hand) == str(by_program)


BODIES = {
    "ADDV 1 2 3": np.add,
    "SUBV 1 2 3": np.subtract,
    "MULTV 1 2 3": np.multiply,
    "SUBV 1 2 2 \n ADDV 1 1 2 \n LESSV 2 3 \n COPYVM 1 3": np.maximum,
    "FILLV 1 2 \n EQUALV 2 3 \n ADDVM 1 2 3": lambda a, b: np.where(a == b, a + b, -7),
}


def test_sectioned_loops_agree_with_numpy():
    rng = random.Random(0)
    for _ in range(600):
        size = rng.randint(1, 9)
        length = rng.choice([0, 1, size, size + 1, 2 * size, rng.randrange(30)])
        strides = [rng.randint(-4, 4), rng.randint(-4, 4), rng.choice([-3, -1, 1, 2, 4])]
        body, operation = rng.choice(list(BODIES.items()))
        memory = np.array(rng.choices([-3, -1, 0, 0.5, 2, 3], k=800))
        memory[1:5] = length, 150, 400, 650
        machine = Machine(800, size)
        machine.set_memory(1, memory)
        run = machine.run(
            "SETS 1 0 \n SETS 2 -7 \n L: LOADVCT 2 \n JUMPZ END \n LOADV 2 3 {} \n LOADV 3 4 {} \n"
            "{body} \n STOREV 1 5 {} \n SUMV 1 1 \n JUMP L \n END:".format(*strides, body=body)
        )
        a, b, result = (
            int(first) - 1 + stride * np.arange(length)
            for first, stride in zip(memory[2:5], strides)
        )
        memory[result] = operation(memory[a], memory[b])
        memory[1:5] += np.array([-1, *strides]) * length
        assert run and machine.read_memory(1, 800) == memory.tolist()
        assert machine.scalar(1) == memory[result].sum()


def test_scalar_arithmetic_and_branches():
    machine = Machine()
    machine.set_memory(2, [10, 30, 30])
    run = machine.run("""
              LOADS 1 2       ; store the factorials up to this, and read the first back
              SETS 2 0
              SETS 3 1
              SETS 4 1
        MORE: ADDS 2 2 4
              MULTS 3 3 2
              STOREN 3 3 2
              JUMPLT 2 1 MORE
              LOADN 5 4 2
              SUBS 5 5 4
              JUMPSZ 5 END
              SETS 3 -1
        END:  STORES 3 1
    """)
    assert run and machine.read_memory(30, 19)[::2] == np.cumprod(range(1, 11)).tolist()
    assert machine.read_memory(1, 4) == [3628800, 10, 50, 32] and run.cycles == 2 * run.steps


def test_a_masked_write_leaves_the_other_items_unwritten():
    machine = ready(5)
    machine.run("LOADVCT 2 \n LOADV 2 3 1 \n SETS 1 8 \n FILLV 3 1 \n LESSV 2 3 \n COPYVM 1 2")
    assert (machine.mask, machine.vector(1)) == ([0, 0, 0, 1, 1], [None, None, None, 7, 6])


def random_program(rng):
    lines = []
    for instruction in map(Instruction, rng.choices(INSTRUCTIONS, k=12)):
        choices = {"label": ["TOP", "END"], "address": [2, 3, 4, 5, 5, 30], "stride": [-1, 0, 1, 9]}
        lines.append(
            " ".join(
                [
                    instruction.name,
                    *(str(rng.choice(choices.get(k, [1, 2, 3]))) for k in instruction.kinds),
                ]
            )
        )
    return "TOP: " + "\n".join(lines) + "\nEND:"


def test_stepping_back_restores_everything_and_a_fault_changes_nothing():
    rng, outcomes = random.Random(1), Counter()
    for trial in range(300):
        length = [0, 5, 6][trial % 3]
        machine = ready(length)
        if trial >= 3:
            machine.run("SETS 1 1\nSETS 2 2\nSETS 3 0" + EXAMPLE1 + "LESSV 2 3")
            machine.set_memory(2, [length, 26, 51, 76])
        run, states = machine.start(EXAMPLE2 if trial < 3 else random_program(rng)), [str(machine)]
        while len(states) < 40 and run.step().outcome != "fault":
            states.append(str(machine))
            if run:
                break
        outcomes[run.outcome] += 1
        assert str(machine) == states[-1]
        replay = run.replay()
        for step in rng.choices(range(len(states)), k=3):
            view = Machine()
            view._banks = replay.banks_at(step)
            assert str(view) == states[step]
        for state in states[-2::-1]:
            run.back()
            assert str(machine) == state
        assert (run.back().steps, run.cycles) == (0, 0)
    assert min(outcomes[name] for name in ("done", "fault", "stop")) > 20


@pytest.mark.parametrize(
    "program, message",
    [
        ("LOADS 1 9", "Line 1.*Cell 9"),
        ("LOADVCT 2\n\nADDV 1 2 3", "Line 3.*Item 1 of V2"),
        ("LOADVCT 2\nLOADV 1 3 1\nCOPYVM 2 1", "Item 1 of the mask"),
        ("LOADVCT 2\nLOADV 1 3 1\nSTOREV 1 5 9", "Line 3.*address 103"),
        ("LOADVCT 2\nLOADV 1 3 -9", "Line 2.*address -1"),
        ("SETS 1 -2\nSTORES 1 2\nLOADVCT 2", "Line 3.*count.* -2"),
        ("SETS 1 2.5\nSTORES 1 2\nLOADVCT 2", "Line 3.*count.* 2.5"),
        ("SETS 1 2.5\nSTORES 1 2\nLOADN 1 2 1", "Line 3.*address 2.5"),
        ("SETS 1 3\nL: MULTS 1 1 1\nJUMP L", "Overflow"),
    ],
)
def test_a_fault_names_its_line_and_cause(program, message):
    machine = ready(7)
    run = machine.run(program)
    assert not run and run.outcome == "fault"
    assert re.search(message, run.reason)
    assert machine.read_memory(76, 25) == [None] * 25


@pytest.mark.parametrize(
    "line, message",
    [
        ("LAODV 1 3 1", "LOADV"),
        ("AGAIN ADDV 1 2 3", "colon"),
        ("JUMP NOWHERE", "label NOWHERE"),
        ("TOP:", "twice"),
        ("MY LABEL: JUMP TOP", "one word"),
        ("ADDV 1 2", "3 operands"),
        ("ADDV 1 2 5", "vector register 5"),
        ("ADDV S1 2 3", "'S1'.*vector register"),
        ("LOADS 0 2", "scalar register 0"),
        ("LOADS 1 101", "address 101"),
        ("LOADV 1 3 0.5", "stride"),
        ("SETS 1 1+1", "number"),
    ],
)
def test_bad_text_is_refused_with_its_line_before_anything_runs(line, message):
    machine = ready(3)
    with pytest.raises(CourseError, match=f"^Line 2, .*{message}"):
        machine.run(f"TOP: LOADVCT 2\n{line}")
    assert str(machine) == str(ready(3))


@pytest.mark.parametrize(
    "text",
    [
        EXAMPLE2.lower(),
        "\ufeff" + EXAMPLE2.replace("\n", "\r\n").replace("    ", "\t"),
        EXAMPLE2.replace("LOOP: ", "Loop :").replace("#", "⍝").replace("1 2 3", "V1, v2,V3"),
        EXAMPLE2.replace("LOOP: ", "# a note: with a colon\n\nLOOP:\n").replace(" ", "\xa0"),
    ],
)
def test_one_program_however_it_is_typed(text):
    typed, clean = ready(7), ready(7)
    assert typed.run(text) and clean.run(EXAMPLE2) and str(typed) == str(clean)


def test_mangled_text_gives_a_run_or_a_message():
    rng, outcomes = random.Random(2), Counter()
    for _ in range(1500):
        text = list(EXAMPLE2)
        for _ in range(rng.randint(1, 2)):
            text[rng.randrange(len(text))] = rng.choice(" \n:#-.,0159Vß²\x00")
        try:
            outcomes[ready(7).run("".join(text), limit=100).outcome] += 1
        except CourseError:
            outcomes["refused"] += 1
    assert outcomes.keys() == {"done", "fault", "limit", "refused"}


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda m: Machine(section_size=0), "section_size"),
        (lambda m: Machine(memory=10**9), "memory.*10,000,000"),
        (lambda m: m.set_memory(99, [1, 2, 3]), "address 99"),
        (lambda m: m.set_memory(0, 1), "address 0"),
        (lambda m: m.set_memory(1, [1, "2"]), "'2'"),
        (lambda m: m.set_memory(1, float("nan")), "nan"),
        (lambda m: m.read_memory(100, 2), "address 100"),
        (lambda m: m.vector(5), "vector register 5"),
        (lambda m: m.loads(1, 9), "Cell 9"),
        (lambda m: m.jump("L"), "JUMP.*label"),
        (lambda m: m.run(["ADDV 1 2 3"]), "string"),
        (lambda m: m.run("JUMP L\n" * 10_001), "10,000 lines"),
        (lambda m: m.run(EXAMPLE1, stops=[9]), "9.*1 to 5"),
        (lambda m: m.run(EXAMPLE1, limit=-1), "whole number"),
        (lambda m: m.define(lambda m: None), "def"),
    ],
)
def test_a_bad_call_names_its_cause_and_changes_nothing(call, message):
    machine = ready(3)
    with pytest.raises(CourseError, match=message):
        call(machine)
    assert str(machine) == str(ready(3))


def test_a_cell_holds_the_range_that_an_overflow_names():
    machine = Machine()
    machine.set_memory(1, ends := [-(2**63), 2**63 - 1])
    assert machine.read_memory(1, 2) == ends
    for number in (-(2**63) - 1, 2**63, 2.0**63):
        with pytest.raises(CourseError, match=re.escape("-2**63 to 2**63 - 1")):
            machine.set_memory(1, number)


def test_stops_at_labels_and_at_the_first_line():
    run = ready(7).run(EXAMPLE2, stops="loop")
    assert [run.steps, run.resume().steps, run.resume().steps] == [0, 7, 14] and run.resume()
    assert Machine().run("# nothing to do")


def test_an_endless_program_stops_and_can_be_inspected():
    machine = Machine()
    run = machine.run("SETS 1 0\nSETS 2 1\nL: ADDS 1 1 2\nJUMP L", limit=1000)
    assert (run.outcome, run.steps, machine.scalar(1)) == ("limit", 1000, 499)
    assert run.back().back() is run and machine.scalar(1) == 498
    assert run.resume(12).steps == 1010
    assert Machine().run("L: JUMP L").steps == 200_000


def test_an_earlier_run_still_plays_but_cannot_move():
    machine = ready(3)
    first = machine.run(EXAMPLE1)
    before = first.picture().svg
    machine.set_memory(76, [0, 0, 0])
    assert first.picture().svg == before
    with pytest.raises(CourseError, match="changed since"):
        first.back()


def test_a_learners_instruction_belongs_to_one_machine():
    def powv(m, v, exponent):
        m.v[v] = [item**exponent for item in m.v[v]]

    machine = ready(3)
    machine.define(powv)
    run = machine.run("LOADVCT 2\nLOADV 1 3 1\npowv 1 2")
    assert machine.vector(1)[:3] == [100, 81, 64] and run.cycles == 2 + 9 + 9
    assert run.back().line == 3 and machine.vector(1)[:3] == [10, 9, 8]
    with pytest.raises(CourseError, match="instruction POWV"):
        ready(3).run("POWV 1 2")


def spins(m):
    while True:
        m.memory[2] = 0


def crashes(m):
    m.memory[2] = 0
    m.s[1] = 1 / m.memory[2]


def strays(m):
    m.memory[2] = 0
    m.jump("nowhere")


def pokes(m):
    m.v[1][0] = 5


@pytest.mark.parametrize(
    "function, message",
    [
        (spins, "still running"),
        (crashes, "m.s[1] = 1 / m.memory[2]"),
        (strays, "no label"),
        (pokes, "one item at a time"),
    ],
)
def test_a_learners_instruction_that_fails_is_a_fault(function, message, monkeypatch):
    monkeypatch.setattr(computer, "_SECONDS", 0.2)
    machine = ready(3)
    machine.define(function)
    run = machine.run(function.__name__)
    assert run.outcome == "fault" and message in run.reason and str(machine) == str(ready(3))


@pytest.mark.skipif(sys.platform != "linux", reason="reads peak memory as Linux reports it")
def test_100_000_steps_on_100_000_cells_fit_in_200_mb():
    program = f"""
from coursekit.machine import Machine
machine = Machine(memory=100_000)
machine.set_memory(1, range(1000, 101_000))
machine.set_memory(2, [90_000, 30, 20, 10])
run = machine.run({EXAMPLE2!r}, limit=100_000)
run.film().frame(0)
print(run.steps, open('/proc/self/status').read())
"""
    words = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert words[0] == "100000" and int(words[words.index("VmHWM:") + 1]) < 200_000
