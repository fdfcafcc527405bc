EDGES = "0 <= r < 3 and 0 <= c < 3"

WRONG = {
    "search.predict-order": {
        "gives the path": "order = 'SBFG'",
        "depth first": "order = 'SBDCG'",
        "goal jumps the queue": "order = 'SBEDFG'",
        "sorts the frontier": "order = 'SBEADFCG'",
        "goes on too long": "order = 'SBEDFACGH'",
        "": "order = 'SEBDFACG'",
    },
    "search.count-loops": {
        "skips the last loop": [("path, loops\n", "path, loops - 1\n")],
        "one too many": [("loops = 0", "loops = 1")],
        "no pair for None": [("None, loops", "None")],
        "not a pair": [("path, loops\n", "path\n")],
        "counts the frontier": [("path, loops\n", "path, len(seen)\n")],
        "": [("        loops += 1\n", ""), ("seen.add(there)", "seen.add(there); loops += 1")],
        "pair reversed": [("path, loops\n", "loops, path\n")],
        "counts the path": [("path, loops\n", "path, len(path)\n")],
    },
    "search.ask-to-continue": {
        "asks only once": [("loops % 20 == 0", "loops == 20")],
        "asks at once": [("loops = 0", "loops = -1")],
        "wrong way to stop": [('return "stopped"', "return None")],
        "ignores the answer": [('return "stopped"', "pass")],
        "stops on True": [("not ask(loops)", "ask(loops)")],
        "not a path": [("return path", "return path, loops")],
        "asks for input": [("ask(loops):", "input('Go on?'):")],
        "asks too soon": [
            ("if path[-1] == goal:", "if (loops % 20 or ask(loops)) and path[-1] == goal:"),
            ("if loops % 20 == 0 and", "if False and"),
        ],
    },
    "search.tile-moves": {
        "wraps round the side": [(EDGES, "0 <= 3 * r + c < 9")],
        "wraps round the top": [(EDGES, "r < 3 and 0 <= c < 3")],
        "misses a move": [(EDGES, "0 < r < 3 and 0 <= c < 3")],
        "IndexError": [(EDGES, "0 <= r and 0 <= c < 3")],
        "not a string": [('"".join(squares)', "squares")],
        "no return": [("return boards", "print(boards)")],
        "repeats a move": [("return boards", "return boards * 2")],
        "stays still": [("boards = []", "boards = [board]")],
        "not a neighbour": [("(row - 1, column)", "(row - 1, column - 1)")],
        "loses a piece": [('squares[3 * r + c], "_"', "squares[3 * r + c], squares[3 * r + c]")],
        "moves pile up": [
            ("            squares = list(board)\n", ""),
            ("boards = []", "boards, squares = [], list(board)"),
            ('squares[3 * r + c], "_"', "squares[3 * r + c], squares[blank]"),
        ],
        "uses the library": "def my_moves(board):\n    return tiles.moves(board)",
    },
    "search.eights-loops": {
        "skips the last loop": "eights_loops = 33",
        "counts the path": "eights_loops = 5",
        "another order of moves": "eights_loops = 61",
        "not a number": "eights_loops = (['2831647_5'], 34)",
    },
    "search.hop-moves": {
        "wrong way": [("0 <= hole", "-len(board) <= hole")],
        "misses a hop": [('(blank - 2, "W"), ', "")],
        "misses a step": [('(blank + 1, "B"), ', "")],
        "hops too far": [('[(blank - 2, "W")', '[(blank - 3, "W"), (blank - 2, "W")')],
    },
    "search.breadth-first": {
        "not shortest": [("popleft", "pop")],
        "backwards": [("path[::-1]", "path")],
        "leaves out the start": [("path[::-1]", "path[-2::-1]")],
        "no None": [("    return None", "    return []")],
        "finds no path": [("frontier.append(there)", "frontier.append(there); break")],
        "goes round in circles": [
            ("if there not in parents:", "if True:"),
            ("parents[there] = here", "parents.setdefault(there, here)"),
        ],
        "path for position": [("moves(here)", "moves([here])")],
        "misses the start": """
            def my_breadth_first(start, goal, moves):
                paths, seen = [[start]], {start}
                for path in paths:
                    for there in set(moves(path[-1])) - seen:
                        if there == goal:
                            return path + [there]
                        seen.add(there)
                        paths.append(path + [there])
        """,
        "examined, not path": """
            def my_breadth_first(start, goal, moves):
                order = [start]
                for n, here in enumerate(order):
                    if here == goal:
                        return order[: n + 1]
                    order += [there for there in moves(here) if there not in order]
        """,
        "uses the library": """
            from coursekit.search import bidirectional as other
            def my_breadth_first(start, goal, moves):
                return other(start, goal, moves).path
        """,
    },
    "search.farthest": {
        "misses one": [("return layer", "return layer[-1:]")],
        "not a list": [("return layer", "return layer[-1]")],
        "one layer too far": [("return layer", "return next_layer")],
        "includes a nearer one": [("return layer", "return seen")],
    },
    "search.count-shortest": {
        "drops a second way in": [("next_layer.get(there, 0) + ways", "ways")],
        "goes round in circles": [("seen.update(next_layer)", "pass")],
        "counts no path": [("layer.get(goal, 0)", "layer.get(goal)")],
        "counts longer paths": """
            def count_shortest(start, goal, moves, trail=()):
                if start == goal:
                    return 1
                onward = [there for there in moves(start) if there not in trail]
                return sum(count_shortest(there, goal, moves, (*trail, start)) for there in onward)
        """,
        "follows every path": """
            def count_shortest(start, goal, moves):
                ends, seen = [start], {start}
                while ends and goal not in ends:
                    ends = [there for here in ends for there in moves(here) if there not in seen]
                    seen.update(ends)
                return ends.count(goal)
        """,
    },
}

BOOKS_SEARCH1 = """
    def counted_search(start, goal, moves):
        paths, loops = [[start]], 0
        while paths:
            loops += 1
            if paths[0][-1] == goal:
                return paths[0], loops
            known = [position for path in paths for position in path]
            paths = paths[1:] + [paths[0] + [p] for p in moves(paths[0][-1]) if p not in known]
        return None, loops
"""

RIGHT = {
    "search.predict-order": ["order = list('SBEDFACG')", "order = 's, b, e, d, f, a, c, g'"],
    "search.count-loops": [BOOKS_SEARCH1, [("path, loops\n", "[tuple(path), np.int64(loops)]\n")]],
    "search.tile-moves": [
        [("return boards", "return set(boards)")],
        [("return boards", "return np.array(boards)")],
        [("return boards", "yield from reversed(boards)")],
    ],
    "search.eights-loops": ["eights_loops = np.int64(34)", "eights_loops = 34.0"],
    "search.breadth-first": [
        [("in moves(here)", "in reversed(moves(here))")],
        [("path[::-1]", "reversed(path)")],
        [("path[::-1]", "deque(path[::-1])")],
        [("path[::-1]", "np.array(path[::-1])")],
        BOOKS_SEARCH1 + "    my_breadth_first = lambda *puzzle: counted_search(*puzzle)[0]",
    ],
    "search.farthest": [[("return layer", "return set(layer)")]],
}
