# Above: So the 9 is at address
assert memory[27] == 9

# Below: What is `memory[memory[3] + 2]`
assert memory[memory[3] + 2] == 8

# Below: with the same memory
first = ready([10, 9, 8], [1, 2, 3])
assert first.read_memory(1, 100) == [memory.get(address) for address in range(1, 101)]
assert len(first.vector(4)) == 5

# Below: three places in each register turn white
assert machine.count == 3

# Above: That is a working computer
assert [state["memory"][address] for address in (76, 77, 78)] == [11, 11, 11]
assert [state["memory"][address] for address in (2, 3, 4, 5)] == [0, 29, 54, 79]

# Below: everything is ready for the next
assert [state["memory"][address] for address in range(76, 83)] == [11] * 7

# Below: what will V2 hold?
assert machine.vector(2) == [5, 4, 8, 7, 6]
assert machine.read_memory(76, 7) == [11] * 7
assert machine.read_memory(3, 3) == [33, 58, 83]

# Above: Why does the program never end
assert ready([1], [1]).run(EXAMPLE2.replace("JUMPZ DONE", ""), limit=500).outcome == "limit"
for size in range(1, 11):
    other = ready([1] * 10, [2] * 10, size)
    other.run(EXAMPLE2)
    assert other.read_memory(76, 11) == [3] * 10 + [None]

# Below: Cell 7 now holds 27
assert machine.read_memory(76, 7) == [3, -1, 4, 3, -1, -4, None]
other = ready(temperatures, [])
assert other.run(POINTER + CHANGES, stops=["LOOP"]).steps == 7
assert other.read_memory(2, 6) == [6, 26, 51, 76, None, 27]

# Above: the last two are wrong
assert [state["memory"][address] for address in range(76, 83)] == [10, 20, 30, 40, 50, 22, 32]

# Above: **Find the bug**
assert state["registers"]["V1"] == [state["memory"][address] for address in (26, 29, 32, 35, 38)]
assert state["memory"][3] == 31
assert state["memory"][41] == 60

# Above: Now the arrow points to the 60
assert state["memory"][state["memory"][3]] == 60

# Above: The library's machine does not have it
assert [state["memory"][address] for address in range(76, 83)] == [10, 20, 30, 40, 50, 60, 70]
other = ready(matrix, [])
other.set_memory(2, 7)
other.run(COLUMN + COLUMN)
assert other.read_memory(76, 7) == [10, 20, 30, 40, 50, 60, 70]

# Below: That is their **dot product**
assert machine.read_memory(6) == [sum(a * b for a, b in zip(prices, quantities))]

# Above: What if we forget
assert ready(prices, quantities).run(DOT.replace("SETS S1 0", "")).outcome == "fault"

# Below: replace every negative item by 0
assert machine.read_memory(76, 7) == [3, 0, 4, 0, 0, 9, 0]

# Above: so five items cost 11
assert ready([1] * 5, []).run("LOADVCT 2").cycles == 2
assert ready([1] * 5, []).run("LOADVCT 2 \n LOADV V1 3 1").cycles == 2 + 11

# Above: Which program is fastest
scalar, five, twelve = programs.values()
assert scalar(1).cycles < min(five(1).cycles, twelve(1).cycles)
assert five(6).cycles / 6 > five(5).cycles / 5
assert len({scalar(n + 1).cycles - scalar(n).cycles for n in range(1, 25)}) == 1
assert twelve(24).cycles < five(24).cycles
