SORT = 'mag.sort_values(column, ascending=True, kind="stable")'
GAIN = "100 * (mg.worth(mag) - paid) / paid"
TITLES = '["GAZ" if issue < 300 else "WORLD" for issue in mag["issue"]]'
ROW = 'confirm(changed[changed["issue"] == issue])'
COMPLETE = "len(mg.need(mg.volume(mag, vol))) == 0"

WRONG = {
    "magazine.predict-order": {
        "steps swapped": "issues = [401, 402, 403]",
        "forgets need": "issues = [400, 401, 402]",
    },
    "magazine.sort-up": {
        "shuffles the ties": [(SORT, SORT.replace("True", "False") + "[::-1]")],
        "sorts down": [(SORT, "mag.sort_values(column, ascending=False)")],
        "changes its argument": [("    return", "    mag['own'] = 0\n    return")],
        "": [("sort_values(column", "sort_values('value'")],
        "uses the library": [(SORT, "mg.sort_up(mag, column)")],
        "not a table": [(SORT, "sorted(mag[column])")],
    },
    "magazine.spares": {
        "negative spares": "spare_worth = lambda mag: (mag['value'] * (mag['own'] - 1)).sum()",
        "sells the last copy": [(" - 1))", "))")],
        "if on many rows": "spare_worth = lambda mag: 1 if mag['own'] > 1 else 0",
        "row label for position": "spare_worth = lambda mag: mag['value'][0]",
        "forgets mg.": [("mg.worth", "worth")],
        "one spare at most": [('doubles["own"] - 1', "1")],
    },
    "magazine.gain": {
        "a ratio": [("100 * ", "")],
        "includes the cost": [("(mg.worth(mag) - paid)", "mg.worth(mag)")],
        "counts each issue once": [("paid = ", "mag = mag[mag.own > 0].assign(own=1); paid = ")],
        "counts issues not owned": [("paid = ", "mag = mag.assign(own=1); paid = ")],
        "no None": [("return None", "return 0")],
        "ZeroDivisionError": [("paid == 0", "len(mag) == 0")],
    },
    "magazine.labels": {
        "off by one": [("< 300", "<= 300")],
        "changes its argument": [("mag.copy()", "mag")],
        "other columns": [("insert(0", "insert(9")],
        "no return": [("    table.insert", "    return table.insert")],
        "labels do not line up": [(TITLES, f"type(mag['issue'])({TITLES})")],
    },
    "magazine.migrate": {
        "wipes the comments": [('"comment" not in table.columns', "True")],
        "not empty text": [('= ""', "= None")],
        "changes its argument": [("mag.copy()", "mag")],
    },
    "magazine.parse-line": {
        "runs the text": [("int(no)", "eval(no)")],
        "leaves text": [("int(vol)", "vol"), (" or min(row.values()) < 0", "")],
        "refuses 0": [("< 0", "<= 0")],
        "small letters": [("mon.upper()", "mon")],
        "extra spaces": [("split()", "split(' ')")],
        "miscounts": [("split()", "split()[:7]")],
        "accepts any month": [("mon.upper() not in MONTHS or ", "")],
        "accepts a negative": [("min(row.values())", "row['own']")],
        "accepts half a copy": [("int(own)", "float(own)")],
        "ValueError": [("except ValueError", "except KeyError")],
    },
    "magazine.confirm-edit": {
        "shows the old row": [(ROW, "confirm(mag[mag['issue'] == issue])")],
        "other rows": [(ROW, "confirm(changed)")],
        "ignores the answer": [("    return mag", "    return changed")],
        "never asks": [(ROW, "confirm")],
        "changes its argument": [("mag.copy()", "mag")],
    },
    "magazine.describe": {
        "uses the library": "DESCRIBE = mg.DESCRIBE",
        "no example": "DESCRIBE = 'volume need sort_down cost worth edit comment'",
        "no explanation": [(" adds up what you paid for your copies.", "")],
        "out of date": [("comment", "last")],
    },
    "magazine.complete-volumes": {
        "includes a gap": [
            (COMPLETE, "mg.volume(mag, vol)['own'].sum() >= len(mg.volume(mag, vol))")
        ],
        "misses a volume": [(COMPLETE, "(mg.volume(mag, vol)['own'] == 1).all()")],
        "not in the table": [('sorted(set(mag["vol"]))', "range(1, 59)")],
        "repeats a volume": [('set(mag["vol"])', 'mag["vol"]')],
        "out of order": [('sorted(set(mag["vol"]))', 'mag["vol"].unique()')],
    },
    "magazine.wanted-list": {
        "a run of one": [("if first == last", "if False")],
        "a stray separator": [("in runs)", "in runs) + ', '")],
        "drops the last run": [("in runs)", "in runs[:-1])")],
        "assumes a sorted table": [("sorted(", "list(")],
    },
    "magazine.shopping": {
        "buys what is not needed": [("mg.need(mag)", "mag")],
        "buys too few": [("sort_up", "sort_down")],
        "keeps the last cent": [("left >= 0", "left > 0")],
        "trips over a float": [("round(100 * budget)", "budget"), ("round(100 * value)", "value")],
        "overspends": [("left >= 0", "True")],
    },
}

RIGHT = {
    "magazine.sort-up": [[(SORT, SORT + ".reset_index(drop=True)")]],
    "magazine.spares": ["spare_worth = lambda m: (m.value * (m.own - 1).clip(lower=0)).sum()"],
    "magazine.gain": [[(GAIN, f"round({GAIN}, 1)")]],
    "magazine.labels": [[(TITLES, "np.where(mag['issue'] >= 300, 'WORLD', 'GAZ')")]],
    "magazine.migrate": ["with_comments = lambda m: m if 'comment' in m else m.assign(comment='')"],
    "magazine.complete-volumes": [
        "complete_volumes = lambda m: m.groupby('vol').min().query('own > 0').index"
    ],
    "magazine.describe": [[("cost(mag)", "cost(volume(mag, 41))")]],
    "magazine.shopping": [[("mg.need(mag)", "mg.need(mag)[::-1]")]],
}
