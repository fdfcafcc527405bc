COUNTED = "bank.count(item) >= rule.count(item)"
WEIGHT = "sum(weights[item] for item in aboard) > capacity"

WRONG = {
    "crossing.predict-cells": {
        "counts every cell": "survivors = 64 * 64",
        "counts the struck cells": "survivors = 4096 - 729",
        "forgets the boat": "survivors = 64",
        "": "survivors = 54",
    },
    "crossing.plan": {
        "forbidden": "plan = ['g', '', 'w', '', 'c']",
        "overloaded": "plan = ['g', '', 'ww']",
        "not there": "plan = ['g', 'c', 'w']",
        "unfinished": [(', "", "g"]', "]")],
        "not shortest": [('["g", ', '["g", "g", "g", ')],
        "not a plan": "plan = ['goat', '']",
    },
    "crossing.strike": {
        "checks one bank only": [("(left, right):", "[left]:")],
        "misses a rule": [("all(item in bank for item in rule)", "rule == bank")],
        "miscounts the seats": [("> seats", ">= seats")],
        "strikes too much": [("all(item in bank", "any(item in bank")],
        "misses both banks": [("any(item in right for item in left)", "left == right != ''")],
        "not a reason": [('    return "free"', "    return None")],
        "wrong order": [
            ("len(right) > seats:", "len(right) > seats and not {left, right} & set(rules):")
        ],
        "uses the library": "strike = lambda l, r, c, f, s: Crossing(c, f, s).table()",
    },
    "crossing.heavy-cargo": {
        "refuses a full boat": [("> capacity", ">= capacity")],
        "weighs one item": [(WEIGHT, "any(weights[item] > capacity for item in aboard)")],
        "upside down": [("> capacity", "<= capacity")],
        "": [(WEIGHT, "sum(weights.values()) > capacity")],
    },
    "crossing.counted-rules": {
        "wants the exact number": [(">=", "==")],
        "misses a rule": [(">=", ">")],
        "ignores the counts": [(COUNTED, "bank.count(item) >= 1")],
        "too strict": [("any(all(", "any(any(")],
    },
    "crossing.wave-step": {
        "numbers a row twice": [("rows[r] is None and ", "")],
        "misses a row": [("range(len(columns))", "range(min(len(rows), len(columns)))")],
        "no free cell": [('table[r][c] == "."', "True")],
        "not a list of rows": "new_rows = lambda table, rows, columns, n: [table[0]]",
        "lists a row twice": """
            def new_rows(table, rows, columns, n):
                pairs = [(r, c) for r in range(len(rows)) for c in range(len(columns))]
                wanted = None, n - 1, "."
                return [r for r, c in pairs if (rows[r], columns[c], table[r][c]) == wanted]
        """,
    },
    "crossing.trace-back": {
        "backwards": [("route[::-1]", "route")],
        "struck cell": [(' and table[r][column] == "."', "")],
        "not a list of cells": [("(row, column))", "(column, row))")],
        "wrong start": [("rows[0], 0, -1", "rows[0], rows[0] > 1 and 2, -1")],
        "not a rook's move": [("route[::-1]", "route[::-2]")],
        "not shortest": [("route[::-1]", "route[::-1] + route[:1]")],
    },
    "crossing.turn-back": {
        "never turns back": "awkward = ['#..', '..#', '#..']",
        "no route": "awkward = ['##.', '..#', '#.#']",
        "not a table": "awkward = ['##.', '..']",
    },
    "crossing.smallest-boat": {
        "too many seats": [("return seats", "return seats + 1")],
        "too few seats": [(".solve():", ".solve() and seats < 3:")],
        "uses the library": "smallest_boat = lambda c, f: Crossing(c, f).solve().smallest_boat",
    },
    "crossing.spare-seat": {
        "unfinished": [("plan[:-1]", "plan")],
        "not there": [("troublemakers + item", "troublemakers + others[0]")],
        "overloaded": "shuttle = lambda troublemakers, others: [troublemakers + others]",
        "forbidden": "shuttle = lambda troublemakers, others: [others[0], '', troublemakers]",
    },
}

RIGHT = {
    "crossing.plan": [
        "plan = [('g',), (), ('c',), (), ('w',), ('g',), ('w',), (), ('c',), (), ('g',)]"
    ],
    "crossing.heavy-cargo": [
        [("sum(weights[item] for item in aboard)", "np.sum([weights[i] for i in aboard])")]
    ],
    "crossing.trace-back": [[("][0]", "][-1]")], [("route[::-1]", "np.array(route[::-1])")]],
    "crossing.turn-back": ["awkward = ['#.##', '#..#', '##..', '.##.']"],
    "crossing.smallest-boat": [
        [("seats = 1", "seats = 0; print(Crossing(cargo, forbid, 0).solve())")]
    ],
    "crossing.spare-seat": [
        [("in others", "in reversed(others)")],
        "shuttle = lambda t, o: [list(load) for x in o for load in (t + x, t)][:-1]",
    ],
}
