WRONG = {
    "tantalize.predict": {
        "merges identical actions": "how_many = 1",
        "any action first": "how_many = 24",
    },
    "tantalize.jugs": {
        "an old size": [("LARGE, 4 -", "LARGE, 5 -")],
        "wrong goal": [("LARGE = 6", "SMALL = 2")],
        "not the shortest": [("SHORTEST.", "")],
        "never finishes": [("SHORTEST. PRIOR MOVES.", "")],
    },
    "tantalize.lift": {
        "leaves the building": [("FLOOR < 0. FLOOR", "FLOOR < 0; FLOOR")],
        "misses a move": [("> 20", ">= 20")],
        "wrong start": [("FLOOR = 0.", "FLOOR = 2.")],
        "cannot be read": [("FLOOR IS = FLOOR + 8", "FLOOR = FLOOR + 8")],
    },
    "tantalize.switches": {
        "wrong goal": [("A = 0; B = 1; C", "A = 0. B = 1. C")],
        "undoes itself": [
            ("A IS = 1 - A.", "A = 0; A = 1. A = 1; A = 0."),
            ("B IS = 1 - B.", "B = 0; B = 1. B = 1; B = 0."),
            ("C IS = 1 - C.", "C = 0; C = 1. C = 1; C = 0."),
        ],
    },
    "tantalize.river": {
        "something is eaten": [("GOAT IS <> FARMER; GOAT IS = WOLF.", "")],
        "fetches from afar": [
            ("WOLF IS = FARMER; ROW WOLF", "ROW WOLF"),
            ("ROW. WOLF IS = FARMER", "ROW. WOLF IS = 1 - WOLF"),
            ("GOAT IS <> FARMER; GOAT IS = WOLF.", "GOAT = 0; WOLF = 0; FARMER = 1."),
        ],
    },
    "tantalize.glasses": {
        "never finishes": [("PRIOR MOVES.", "")],
        "wrong goal": [("UP = 7", "UP = 9")],
        "turns what is not there": [("UP >= 1; ", "")],
    },
    "tantalize.rating": {
        "upside down": "rating = 'RATING IS = ABS(X - 14) + ABS(Y - 9)'",
        "too weak": "rating = 'RATING IS = X - 14 + Y - 9'",
        "not a rating": "rating = 'X + Y'",
    },
    "tantalize.lock": {
        "repeats a digit": [("SINGLE ACTIONS.", "")],
        "breaks a clue": [("A IS <= D.", "")],
        "misses a code": [("SELECT.", "SELECT. ONE SOLUTION.")],
        "not a code": [("(NUMBER) = 4. END", "(NUMBER) = 3. END")],
    },
    "tantalize.pack": {
        "does not tighten": [("TERMINATE. BEST IS = WORTH. END.", "")],
        "no solution": [(" BEST = 0.", "")],
        "packs twice": [("SINGLE ACTIONS.", "")],
        "too heavy": [("> 10", "> 12")],
        "stops short": [("> 10", "> 9")],
        "wrong figures": [("WORTH + 9", "WORTH + 8")],
    },
}
RIGHT = {
    "tantalize.lift": [
        [
            ("FLOOR IS = FLOOR + 8", "floor <= 12, floor becomes floor + 8"),
            ("FLOOR > 20.", ""),
            ("START & UP & DOWN", "Start & Plus Eight & Minus Eleven"),
        ]
    ],
    "tantalize.rating": ["rating = 'rating is = -max(abs(x - 14), abs(y - 9))'"],
}
