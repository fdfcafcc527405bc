WRONG = {
    "logic.predict-count": {
        "forgets the illegal": "how_many = 12",
        "requires the illegal": "how_many = 4",
    },
    "logic.predict-clash": {
        "no clash": "clashing = [1, 3, 5]",
        "not minimal": "clashing = [1, 2, 3, 4, 5]",
    },
    "logic.neighbours": {
        "says too little": [("OWNER = BEN; PET = FISH.", "")],
        "says too much": [("DOOR = RED.", "DOOR = RED; PET = CAT.")],
        "says the opposite": [("OWNER = ANN; DOOR = RED.\nEND.", "END. OWNER = ANN; DOOR = RED.")],
        "cannot be read": [("OWNER = BEN; PET", "OWNER = BEN; OWNER = ANN; PET")],
    },
    "logic.race": {
        "says too much": [("GUS; BEFORE", "GUS; JUST BEFORE")],
        "says too little": [("JUST AFTER", "AFTER")],
        "says the opposite": [("GUS; BEFORE", "GUS; AFTER")],
    },
    "logic.cafe": {
        "says too much": [("= IVY; DRINK = TEA & COCOA", "= IVY; DRINK = TEA")],
        "says too little": [("DRINK = JUICE; BILL = 4.", "")],
    },
    "logic.one-more": {
        "still loose": "one_more = 'OWNER = BEN; PET = FISH.'",
        "clashes": "one_more = 'OWNER = BEN; PET = CAT.'",
        "not one statement": "one_more = 'OWNER = BEN; PET = FISH. OWNER = BEN; DOOR = BLUE.'",
    },
    "logic.before": {
        "crosses off too little": [("m < n", "m <= n")],
        "crosses off too much": [("any(", "all(")],
        "no return": [("return options", "options")],
    },
    "logic.only-one": {
        "crosses off too little": [("for value in values if", "for value in options if")],
        "crosses off too much": [("== 1", ">= 1")],
    },
    "logic.set-your-own": {
        "still loose": [("SUBJECT = SOUP; COVER = PINK.", "")],
        "clashes": [("BIRDS; BEFORE", "BIRDS; JUST AFTER")],
        "a spare clue": [("COVER = PINK.", "COVER = PINK. PLACE = 1; SUBJECT = BIRDS.")],
        "too plain": [
            ("END.\nSUBJECT = BIRDS; COVER = GREY.", "SUBJECT = MAPS; COVER = GREY. END.")
        ],
    },
}
RIGHT = {
    "logic.neighbours": [
        [
            ("OWNER = ANN; PET = FISH.\nOWNER = BEN; PET = FISH.", ""),
            ("DOOR = RED.", "DOOR = RED. pet = fish, owner = cal."),
        ]
    ],
    "logic.race": [[("RUNNER = GUS; BEFORE; RUNNER = DEE", "RUNNER = DEE; AFTER; RUNNER = GUS")]],
}
