WRONG = {
    "fifteen.predict-depth": {
        "multiplies the depth": "deepest = 30_000",
        "miscounts the steps": "deepest = 40",
    },
    "fifteen.predict-safe": {
        "counts a move twice": "safe = [1, 2, 3, 5]",
        "too cautious": "safe = [2, 3]",
    },
    "fifteen.step-aside": {
        "counts pairs": "def step_aside(p): return sum(a > b for a in p for b in p[p.index(a):])",
        "only neighbours": "def step_aside(p): return sum(a > b for a, b in zip(p, p[1:]))",
        "counts those that stay": [("len(places) - staying", "staying")],
    },
    "fifteen.branching": {
        "last ring only": "def branching_factor(n, depth): return n ** (1 / depth)",
        "whole numbers only": [("return low", "return round(low)")],
    },
    "fifteen.change": {
        "wrong sign": [("return ", "return 0 - ("), ("old, home, 4)", "old, home, 4))")],
        "not one tile": [(" - tiles.apart(old, home, 4)", "")],
        "uses the library": "def change(a, b): return manhattan(b) - manhattan(a)",
    },
    "fifteen.mirror": {
        "does not rename": [("GOAL[image[GOAL.index(tile)]]", "tile")],
        "does not flip": [("in flipped", "in board")],
    },
    "fifteen.rank": {
        "out of range": [("* 15", "* 16")],
        "two share a number": [(" - (b < c)", "")],
    },
    "fifteen.hasty": {"too slow": [("3 *", "1.1 *")], "too long": [("3 *", "50 *")]},
    "fifteen.contest": {
        "too high": "def champion(board): return manhattan(board) * 1.1",
        "not consistent": "def champion(b): return manhattan(b) + 4 * (manhattan(b) > 20)",
        "too weak": "def champion(board): return max(manhattan(board), 0)",
        "uses the library": "champion = tiles.linear_conflicts(GOAL)",
    },
}
RIGHT = {
    "fifteen.contest": [
        """
        def champion(board):
            lines = [slice(n, n + 4) for n in (0, 4, 8, 12)] + [slice(n, 16, 4) for n in range(4)]
            total = manhattan(board)
            for line in lines:
                home = GOAL[line]
                places = [home.index(tile) for tile in board[line] if tile in home and tile != "_"]
                total += 2 * (places != sorted(places))
            return total
        """
    ],
}
