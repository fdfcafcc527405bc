WRONG = {
    "codil.predict": {
        "oldest wins": "a_and_b = (1, 2)",
        "unknown is zero": "a_and_b = [0, 7]",
        "obeys a test": "a_and_b = 2, 7",
    },
    "codil.repeats": {
        "counts the newest": [("values[:-1].count", "values.count")],
        "counts other names": [(" if name == wanted", "")],
        "starts from the oldest": [("[:-1].count(values[-1])", "[1:].count(values[0])")],
        "IndexError": [(" if values else 0", "")],
    },
    "codil.fare": {
        "hidden by a newer fact": [("END.", "AGE < 16; PRICE = 2. END.")],
        "no Sunday price": [("DAY = SUNDAY; PRICE > 2; PRICE = 2.", "")],
        "raises a fare": [("PRICE > 2; ", "")],
        "needs an age": [("PRICE = 5.", "AGE > 0; PRICE = 5.")],
        "cannot be read": [("END.", "")],
        "no such file": [("= FARE", "= FAIR")],
    },
    "codil.pet": {
        "or for and": [("MAMMAL;", "MAMMAL.")],
        "misses the goldfish": [("WILD.", "WILD;")],
        "lets in the wild": [("; NOT WILD", "")],
        "wrong weight": [("WEIGHT < 50", "NOT WEIGHT >= 50")],
        "misses a mammal": [("MAMMAL", "ANIMAL = CAT & DOG")],
    },
    "codil.records": {
        "drops the unknown": [("NOT BORROWER = STAFF", "BORROWER <> STAFF")],
        "chases the unknown": [("DAYS > 21", "NOT DAYS <= 21")],
        "off by one": [("> 21", ">= 21")],
        "chases staff": [("NOT BORROWER = STAFF;", "")],
    },
    "codil.total": {
        "fills the facts": [("BECOMES", "IS =")],
        "no start": [("TOTAL = 0.", "")],
        "skips a lone price": [("NOT QUANTITY;", "NOT PRICE;")],
        "keeps only the last": [("TOTAL + PRICE *", "PRICE *")],
    },
    "codil.euclid": {
        "endless": [("A IS <> B; ", "")],
        "stops early": [("A IS <> B; DIVISOR.", "")],
        "no IS": [("ANSWER BECOMES A", "ANSWER = A")],
        "fills the facts": [("ANSWER BECOMES", "ANSWER IS =")],
    },
    "codil.working-order": {
        "too early": "def working_order(needs, known): return list(needs)",
        "misses a dead end": [("return None", "return order")],
        "wrong names": [("    return order", "    return known + order")],
    },
}
RIGHT = {
    "codil.total": [
        "bill = 'create = bill. total = 0. quantity = 1. "
        "each = basket, total becomes total + price * quantity. end'"
    ],
    "codil.euclid": [[("BECOMES", "IS ="), ("= DIVISOR.", "= DIVISOR. $FORGET = 20.")]],
}
