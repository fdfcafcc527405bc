PRODUCTS = "[a * b for a, b in zip(m.v[v2], m.v[v3])]"

WRONG = {
    "machine.predict-counts": {
        "forgets the last time": "counts = [5, 5, 2]",
        "gives what is left": "counts = [7, 2, 0, 0]",
    },
    "machine.squares": {
        "subtracts backwards": [("SUBV 1 2 3", "SUBV 1 3 2")],
        "squares the difference": [("MULTV 2 2 2", "SUBV 2 2 3"), ("SUBV 1 2 3", "MULTV 1 2 2")],
        "one section only": [("JUMP LOOP", "")],
        "endless loop": [("JUMPZ DONE", "")],
        "not a program": [("MULTV 2 2 2", "MULTV 2 2")],
        "fault": [("STOREV 1", "STOREV 4")],
    },
    "machine.multv": {
        "ignores its operands": [("[v1]", "[1]"), ("[v2]", "[2]"), ("[v3]", "[3]")],
        "multiplies the numbers": [(PRODUCTS, "[v2 * v3 for _ in range(m.count)]")],
        "changes nothing": [("m.v[v1] =", "return")],
        "TypeError": [(PRODUCTS, "m.v[v2] * m.v[v3]")],
        "fault": [(f"m.v[v1] = {PRODUCTS}", "m.v[v1][0] = m.v[v2][0] * m.v[v3][0]")],
        "uses the library": "from coursekit.machine.instructions import multv",
    },
    "machine.loads": {
        "loads the address": [("m.memory[address]", "address")],
        "follows a pointer": [("[address]", "[m.memory[address]]")],
    },
    "machine.stores": {
        "stores the register's number": [("m.s[s]", "s")],
        "loads instead": [("m.memory[address] = m.s[s]", "m.s[s] = m.memory[address]")],
    },
    "machine.sumv": {
        "forgets the old total": [("+=", "=")],
        "IndexError": [("sum(m.v[v])", "sum(m.v[v][n] for n in range(5))")],
    },
    "machine.sum-loop": {
        "last section only": [("LOADV 1 3 1", "LOADV 1 3 1\nSETS 1 0")],
        "adds up B": [("LOADV 1 3", "LOADV 1 4")],
        "fault": [("SETS 1 0", "")],
        "an empty vector": [("DONE: STORES 1 6", "DONE:"), ("SUMV 1 1", "SUMV 1 1\nSTORES 1 6")],
        "one section only": [("JUMP LOOP", "")],
        "writes elsewhere": [("STORES 1 6", "STORES 1 6\nSTORES 1 76")],
        "no vectors": [
            ("LOOP: LOADVCT 2", "LOADS 2 2\nSETS 3 1\nLOOP: JUMPSZ 2 DONE"),
            ("JUMPZ DONE", "SUBS 2 2 3"),
            ("LOADV 1 3 1", "LOADN 4 3 1"),
            ("SUMV 1 1", "ADDS 1 1 4"),
        ],
    },
    "machine.lessv": {
        "equal is not less": [("a < b", "a <= b")],
        "compares backwards": [("a < b", "a > b")],
        "fault": [("[a < b for a, b in zip(m.v[v1], m.v[v2])]", "m.v[v1] < m.v[v2]")],
    },
    "machine.larger": {
        "takes the smaller": [("LESSV 2 3", "LESSV 3 2")],
        "fault": [("COPYVM 2 3", "COPYVM 1 3"), ("STOREV 2", "STOREV 1")],
    },
    "machine.count-negatives": {
        "counts the positives": [("LESSV 1 2", "LESSV 2 1")],
        "adds them up": [("COPYVM 2 3", "COPYVM 2 1")],
    },
    "machine.interleave": {
        "B first": [("LOADV 1 3", "LOADV 1 4"), ("LOADV 2 4", "LOADV 2 3")],
        "no stride": [("STOREV 1 5 2", "STOREV 1 5 1"), ("STOREV 2 7 2", "STOREV 2 5 1")],
        "fixed addresses": [("LOADS 1 5", "SETS 1 76")],
    },
    "machine.reverse": {
        "only copies": [("STORES 1 3", ""), ("3 -1", "3 1")],
        "fault": [("SUBS 1 1 2", "")],
    },
}

RIGHT = {
    "machine.squares": [
        [
            ("MULTV 2 2 2", "addv v4, v2, v3"),
            ("MULTV 3 3 3", "subv 1 2 3"),
            ("SUBV 1 2 3", "multv 1 1 4"),
        ]
    ],
    "machine.multv": [[(PRODUCTS, "np.array(m.v[v2]) * np.array(m.v[v3])")]],
    "machine.sumv": [
        "def sumv(machine, total, items):\n    for x in machine.v[items]: machine.s[total] += x"
    ],
    "machine.lessv": [[("[a < b for a, b in zip(m.v[v1], m.v[v2])]", "np.less(m.v[v1], m.v[v2])")]],
    "machine.reverse": [
        [
            ("LOADS 1 3", "LOADS 1 5"),
            ("STORES 1 3", "STORES 1 5"),
            ("3 -1", "3 1"),
            ("5 1\n", "5 -1\n"),
        ]
    ],
}
