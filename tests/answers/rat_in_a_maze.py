INSIDE = "0 <= x < len(rows[0]) and 0 <= y < len(rows)"
LEGAL = "path[step] not in maze.neighbours(path[step - 1])"

WRONG = {
    "maze.predict-positions": {
        "counts orders": "positions = 480, 100",
        "forgets the empty set": "positions = 320, 80",
    },
    "maze.neighbours": {
        "off the board": [(INSIDE, "x < len(rows[0]) and y < len(rows)")],
        "into a wall": [('rows[y][x] != "#"', "True")],
        "not one move": [("[(x, y - 1),", "[(x - 1, y - 1), (x, y - 1),")],
        "misses a move": [("0 <= y", "0 < y")],
        "IndexError": [("rows[y][x]", "rows[x][y]")],
    },
    "maze.wave": {
        "wrong distance": [("pop(0)", "pop()")],
        "leaves a square out": [("while frontier", "while frontier and maze.goal not in numbers")],
        "uses the library": "wave_numbers = lambda m: search.distances(m.start, m.neighbours)",
    },
    "maze.in-order": {
        "blocks a pressed button": [("button <=", "button ==")],
        "button too early": [("+ 1:", "+ 2:")],
        "misses a move": [(" + 1:", ":")],
        "not a frozenset": [("pressed | {button}", "set(pressed) | {button}")],
        "wrong buttons pressed": [("pressed | {button}", "pressed")],
    },
    "maze.first-bad-step": {
        "off by one": [("return step", "return step - 1")],
        "misses: wrong start": [("path[0] != maze.start", "False")],
        "misses: not one move": [(LEGAL, "not maze.is_free(path[step])")],
    },
    "maze.fool-nearest": {
        "not by enough": "trap = '1..S.2.G'",
        "not fooled": "trap = 'S12G'",
        "a tie": "trap = '1.S.2G'",
        "impossible": "trap = '1#S2G'",
        "not such a maze": "trap = '1.S.G'",
    },
    "maze.key-and-door": {
        "too short": [("has_key or there != door", "True")],
        "too long": [("p[0] == maze.goal", "p == (maze.goal, True)")],
        "finds no path": [("lambda p: p[0] == maze.goal", "maze.goal")],
        "counts squares": [(".cost", ".cost + 1")],
    },
    "maze.one-wall": {
        "too short": [(" and not used", "")],
        "finds no path": """
            def with_hammer(maze):
                frontier, seen = [(maze.start, False, 0)], {maze.start}
                for (x, y), used, moves in frontier:
                    if (x, y) == maze.goal:
                        return moves
                    for there in [(x, y - 1), (x - 1, y), (x + 1, y), (x, y + 1)]:
                        wall = not maze.is_free(there)
                        if maze.is_inside(there) and there not in seen and not (wall and used):
                            seen.add(there)
                            frontier.append((there, used or wall, moves + 1))
        """,
    },
    "maze.fewest-turns": {
        "too many": [("in (None, there[1])", "== there[1]")],
        "too few": [("cost).cost", "cost).cost or 0")],
    },
}

RIGHT = {
    "maze.neighbours": [[("return [(x, y) for", "return [[x, y] for")]],
    "maze.fewest-turns": [
        """
        def fewest_turns(maze):
            def runs(square):
                for dx, dy in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
                    x, y = square
                    while maze.is_free((x + dx, y + dy)):
                        x, y = x + dx, y + dy
                        yield x, y
            run = search.breadth_first(maze.start, maze.goal, runs)
            return run.cost - 1 if run else None
        """
    ],
}
