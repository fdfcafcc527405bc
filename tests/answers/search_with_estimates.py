DISTANCE = "abs(row - home_row) + abs(column - home_column)"
IMPROVES = "there not in fewest or len(path) < fewest[there]"
COMBINED = "max(estimate(position) for estimate in estimates)"
KNIGHT = "math.ceil((dx + dy) / 3)"

WRONG = {
    "estimates.predict-order": {
        "gives the path": "order = 'SBDG'",
        "stops on sight of the goal": "order = 'SACG'",
        "ignores the estimate": "order = 'SABCDEG'",
        "stops too soon": "order = 'SACBD'",
    },
    "estimates.count-loops": {
        "skips the last loop": [("path, loops\n", "path, loops - 1\n")],
        "no pair for None": [("None, loops", "None")],
    },
    "estimates.misplaced": {
        "counts the blank": [(' and here != "_"', "")],
        "counts tiles at home": [("here != there", "here == there")],
        "one goal only": [("zip(board, goal)", "zip(board, '12345678_')")],
        "no return": [("return sum", "sum")],
        "other parameters": "my_misplaced = lambda board: 0",
        "uses the library": "my_misplaced = lambda board, goal: tiles.misplaced(goal)(board)",
    },
    "estimates.manhattan": {
        "counts the blank": [('"12345678"', "board")],
        "no abs": [(DISTANCE, "row - home_row + column - home_column")],
        "distance in the string": [(DISTANCE, "abs(board.index(tile) - goal.index(tile))")],
        "splits the difference": [
            (DISTANCE, "sum(divmod(abs(board.index(tile) - goal.index(tile)), 3))")
        ],
        "divides with /": [
            ("abs(row - home_row)", "abs(board.index(tile) / 3 - goal.index(tile) / 3)")
        ],
        "counts misplaced tiles": [(DISTANCE, "(row, column) != (home_row, home_column)")],
        "one goal only": [("goal.index(tile)", "int(tile) - 1")],
    },
    "estimates.eights-loops": {
        "skips the last loop": "eights_loops = 5, 5",
        "blind search": "eights_loops = 34, 6",
        "not a pair": "eights_loops = 6",
    },
    "estimates.moves-so-far": {
        "ignores moves so far": [("len(path) - 1 + ", "")],
        "keeps the first way in": [(IMPROVES, "there not in fewest")],
        "ignores the estimate": [(" + estimate(path[-1])", "")],
        "goes round in circles": [(IMPROVES, "there not in path")],
        "stops on sight of the goal": [
            (
                f"if {IMPROVES}",
                f"if there == goal: return path + [there]\n            if {IMPROVES}",
            )
        ],
        "never reopens": [
            ("paths.remove(path)", "paths.remove(path); fewest[path[-1]] = 0"),
        ],
    },
    "estimates.fool-best-first": {
        "not fooled": "trap = ['SA', 'AG'], {'S': 2, 'A': 1, 'G': 0}",
        "too high": [('"A": 1', '"A": 7')],
        "missing estimate": [(', "G": 0', "")],
        "no path": [('"AG", ', ""), ('"CG"', '"DG"'), ('"G": 0', '"G": 0, "D": 0')],
        "bad map": "trap = ['S-A', 'A-G'], {}",
        "not a pair": "trap = ['SA', 'AG']",
    },
    "estimates.combine": {
        "adds them": [("max(", "sum(")],
        "takes the lowest": [("max(", "min(")],
        "takes the average": [(COMBINED, "sum(e(position) for e in estimates) / len(estimates)")],
        "IndexError": [(COMBINED, "max(estimates[0](position), estimates[1](position))")],
    },
    "estimates.knight": {
        "too high": [(KNIGHT, "dx + dy")],
        "too timid": [(KNIGHT, "(dx + dy) // 3")],
        "no abs": [("abs(square[0] - goal[0])", "3 * (square[0] - goal[0]) // 4")],
    },
    "estimates.heavy-tiles": {
        "ignores the weights": [("int(tile) * ", "")],
        "too high": [("int(tile) * ", "8 * ")],
        "too timid": [(DISTANCE, "(row, column) != (home_row, home_column)")],
    },
}

RIGHT = {
    "estimates.misplaced": [
        "my_misplaced = lambda b, g: np.sum([x not in (y, '_') for x, y in zip(b, g)])"
    ],
    "estimates.moves-so-far": [
        [("min(paths,", "min(paths[::-1],")],
    ],
    "estimates.fool-best-first": [
        "trap = ['SA', 'AG', 'SB', 'BC', 'CD', 'DG'], dict(S=1, A=1, B=0.5, C=0, D=0.5, G=0)"
    ],
    "estimates.combine": [
        [(COMBINED, "max(estimates.pop()(position) for _ in range(len(estimates)))")]
    ],
    "estimates.knight": [
        [(KNIGHT, "max(dx, dy) / 2")],
        [(KNIGHT, "(dx + dy) / 3")],
        [(KNIGHT, "math.hypot(dx, dy) / math.sqrt(5)")],
    ],
}
