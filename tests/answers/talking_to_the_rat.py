ACTION = '["verb", "adverb verb"]'

WRONG = {
    "talk.predict-sentences": {
        "judges by meaning": "sentences = [1]",
        "too kind": "sentences = [1, 3, 4, 5]",
    },
    "talk.words": {
        "keeps the punctuation": [(""".strip('".')""", "")],
        "keeps capitals": [(".lower()", "")],
        "empty words": [(".split()", ".split(' ')")],
        "trips on the line end": [(".strip()", "")],
    },
    "talk.subject": {
        "eats its argument": [("return words[1:]", "words.pop(0); return words")],
        "wrong length": [("words[2:]", "words[1:]")],
        "None for nothing left": [("words[1:]", "words[1:] or None")],
        "accepts too much": [(' and words[1] in ("rat", "rodent")', "")],
        "IndexError": [("len(words) >= 2 and ", "")],
    },
    "talk.adverbs": {
        "a bar": [(ACTION, '["verb | adverb verb"]')],
        "adverb required": [(ACTION, '["adverb verb"]')],
        "only one form": [("action article", "verb article")],
        "many adverbs": [(ACTION, '["verb", "adverb action"]')],
        "no adverb": [('"adverb": ', '"adverbs": ')],
        "not a grammar": [(ACTION, '"adverb verb"')],
    },
    "talk.sense": {
        "pushed moves": [('"scurried"]', '"scurried", "pushed"]')],
        "measures in buttons": [('"cells"]', '"cells", "button"]')],
        "refuses too much": [(', "scurried"', "")],
    },
    "talk.tell": {
        "does not join moves": [("runs and runs[-1][0] == direction", "False")],
        "drops the last run": [("in runs]", "in runs[:-1]]")],
        "goes astray": [('(0, -1): "up", (0, 1): "down"', '(0, 1): "up", (0, -1): "down"')],
        "not a valid sentence": [("he ran", "rat ran")],
    },
    "talk.brackets": {
        "calls itself first": [("item sentence", "sentence item")],
        "no long lists": [("item sentence", "item item")],
        "no list in brackets": [("( sentence )", "( item )")],
        "unbalanced": [('"NUMBER ( sentence )"', '"NUMBER (", ")"')],
    },
    "talk.count": {
        "one grammar only": [
            ("    if symbol", "    from coursekit.maze import GRAMMAR as grammar\n    if symbol")
        ],
        "a word is not 1": [("return 1", "return 0")],
        "adds within an alternative": [("ways = 1", "ways = 0"), ("*=", "+=")],
        "does not look inside": [("count_sentences(grammar, part)", "1")],
    },
}

RIGHT = {
    "talk.adverbs": [[(ACTION, '["adverb verb"]'), ('"slowly"]', '"slowly", ""]')]],
    "talk.tell": [[("he ran {length} cells", "The rodent scurried {length} square")]],
    "talk.brackets": [[('["item sentence", "item"]', '["item more"], "more": ["", "sentence"]')]],
}
