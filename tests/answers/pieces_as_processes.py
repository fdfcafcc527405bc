WRONG = {
    "pieces.predict": {
        "replies from the dead": [("(6, 5))]", "(6, 5)), (6, 5)]")],
        "wrong reply": [('("no", (5, 3))', '("no", (5, 5))')],
    },
    "pieces.camel": {
        "wrong leap": [("[1, 3]", "[1, 2]")],
        "never moves": [("[1, 3]", "[3, 1]")],
        "one way round": [("sorted([across, up])", "[across, up]")],
        "keeps the signs": [("abs", "")],
        "not True or False": [("return ", "")],
    },
    "pieces.berolina": {
        "goes backwards": [("(7, -1)", "(7, 1)")],
        "wrong double step": [(" and here[1] == home", "")],
    },
    "pieces.withdrawer": {
        "not a list": [("[(here[0] - dx // steps, here[1] - dy // steps)]", "(1, 2)")],
        "reaches too far": [(" // steps", "")],
        "not a queen's move": [("return []", "pass")],
    },
    "pieces.holes": {
        "not straight": [("return is_straight and", "return")],
        "crosses a hole": [("sorted([here[0], there[0]])", "[here[0], there[0]]")],
    },
    "pieces.clock": {
        "does not stop at zero": [("max(0, left[team] - used)", "left[team] - used")],
        "forgets": [("message = yield", "message = yield; left = dict.fromkeys(left, seconds)")],
        "ends too soon": [("while True", "if True")],
        "shares a variable": [("    left = {", "    global left\n    left = {")],
        "never receives": "def clock(me, seconds): return seconds",
        "crashes": [("me.send(asker, ", "me.send(team, ")],
        "endless loop": "def clock(me, seconds):\n    message = yield\n    while True: pass",
    },
    "pieces.undo": {
        "loses its trail": [("trail.append(square)", "trail = [square]")],
        "stays put": [("trail.append(square)", "trail.append(there)")],
        "crashes": [("if trail:", "if True:")],
    },
    "pieces.deadlock": {
        "deadlock": [("    me.send(partner, square)\n", "")],
        "wrong reports": [("me.name, new_square", "me.name, square")],
    },
    "pieces.claim": {
        "gives it twice": [("holders.setdefault(square, asker)", "pass")],
        "anyone can free": [("holders.get(square) == asker", "square in holders")],
        "a loser takes over": [("holders.setdefault(square, asker)", "holders[square] = asker")],
        "frees too much": [("del holders[square]", "holders.clear()")],
        "never frees": [("del holders[square]", "pass")],
    },
    "pieces.supervisor": {
        "no restart": [("me.watch(child)", "pass")],
        "restarts once": [("                me.watch(child)\n", "")],
        "revives the finished": [('reason == "done" or ', "")],
        "never gives up": [(" or crashes == 4", "")],
        "gives up early": [("== 4", "== 3")],
    },
}
RIGHT = {
    "pieces.camel": [
        "def camel(a, b, team): return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 == 10",
    ],
}
