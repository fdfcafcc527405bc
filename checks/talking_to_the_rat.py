"""The exercises of lesson 07."""

import random
from collections.abc import Iterator, Mapping
from dataclasses import replace
from operator import methodcaller
from typing import Any

from coursekit.checks import Attempt, Wrong, exercise, find
from coursekit.checks.judges import Mistake
from coursekit.display import layout
from coursekit.errors import CourseError
from coursekit.maze import GRAMMAR, Maze, parse, pictures
from coursekit.maze.grammar import VALID, Grammar, rules_of
from coursekit.words import count, quote

_PARSER = ["maze.grammar"]
_GRAMMAR_TEXT = (
    "{\n"
    + "".join(f"            {name!r}: {rule!r},\n" for name, rule in GRAMMAR.items()).replace(
        "'", '"'
    )
    + "        }"
)

CANDIDATES = [
    "he scurried 1 cells right",
    "the einstein ran 2 squares up",
    "it ran the square",
    "a rat moved 0 squares down",
    "the rodent pushed 3 button left",
    "he moved 2 squares",
]


def _any_words(rng: random.Random) -> str:
    return " ".join(rng.choices(["the", "a", "rat", "rodent", "he", "it", "moved", "7"], k=4))


@exercise(
    "talk.predict-sentences",
    starter="sentences = ...  # a list of numbers from 1 to 6",
    hints=[
        "Forget what the words mean. Note which rule each word is in, and compare with "
        "the two forms.",
        "A grammar this small lets through a good deal of nonsense. Three of the six are "
        "sentences.",
    ],
    wrong={
        "judges by meaning": "sentences = [1]",
        "too kind": "sentences = [1, 3, 4, 5]",
    },
)
def predict_sentences(attempt: Attempt) -> str:
    got = attempt.value
    if not isinstance(got, list | tuple) or not all(n in range(1, 7) for n in got):
        raise Wrong(
            f"sentences is {quote(got)}. Give a list of numbers from 1 to 6.", "not such a list"
        )
    for number, line in enumerate(CANDIDATES, 1):
        if (reading := parse(line)) and number not in got:
            message = f"Number {number} is a sentence, however odd it sounds."
            raise Wrong(message, "judges by meaning", reading.picture())
        if not reading and number in got:
            raise Wrong(
                f"Number {number} is not a sentence. {reading.reason}",
                "too kind",
                reading.picture(),
            )
    return "A grammar knows the shape of a sentence, and nothing of its sense."


exercise(
    "talk.words",
    starter='''
        def my_words(line):
            """The words of a line, in small letters, without its quotation marks and full stop."""
            return line.split(" ")
    ''',
    hints=[
        "line.split(), with nothing in the brackets, copes with any spaces and with a line end.",
        "line.strip() takes spaces off both ends, and .strip('\".') then takes off those "
        "two marks.",
    ],
    replaces=_PARSER,
    cases=[
        "he ran",
        '"he ran".',
        "He Ran",
        "he  ran",
        "he ran 12",
        '"it moved 3 squares left".\r\n',
        '"".',
    ],
    hidden=lambda rng: f' "{_any_words(rng).title()}".',
    wrong={
        "keeps the punctuation": (
            "The quotation marks and the full stop are not part of any word.",
            "def my_words(line): return line.strip().lower().split()",
        ),
        "keeps capitals": (
            "Make every letter small.",
            """def my_words(line): return line.strip().strip('".').split()""",
        ),
        "empty words": (
            "Two spaces separate words just as one does.",
            """def my_words(line): return line.strip().strip('".').lower().split(" ")""",
        ),
        "drops the number": (
            "A number is a word too.",
            """
            import re
            def my_words(line):
                return re.findall("[a-z]+", line.lower())
            """,
        ),
        "trips on the line end": (
            "Take the line end off first.",
            """def my_words(line): return line.strip('".').lower().split()""",
        ),
    },
    advice="Take off the line end, and then the quotation marks and the full stop. Make every "
    "letter small, and split at any run of spaces.",
    praise="The parser will never know how untidy the file was.",
)


@exercise(
    "talk.subject",
    hints=[
        "A subject is one word or two. Try each form, and slice off what it uses: "
        "words[1:] or words[2:].",
        "Test len(words) before you look at words[0] or words[1].",
    ],
    replaces=_PARSER,
    wrong={
        "eats its argument": """
            def after_subject(words):
                if len(words) >= 2 and words[0] in ("a", "the") and words[1] in ("rat", "rodent"):
                    return words[2:]
                if len(words) >= 1 and words[0] in ("einstein", "he", "it"):
                    words.pop(0); return words
                return None
        """,
        "wrong length": """
            def after_subject(words):
                if len(words) >= 2 and words[0] in ("a", "the") and words[1] in ("rat", "rodent"):
                    return words[1:]
                if len(words) >= 1 and words[0] in ("einstein", "he", "it"):
                    return words[1:]
                return None
        """,
        "None for nothing left": """
            def after_subject(words):
                if len(words) >= 2 and words[0] in ("a", "the") and words[1] in ("rat", "rodent"):
                    return words[2:]
                if len(words) >= 1 and words[0] in ("einstein", "he", "it"):
                    return words[1:] or None
                return None
        """,
        "accepts too much": """
            def after_subject(words):
                if len(words) >= 2 and words[0] in ("a", "the"):
                    return words[2:]
                if len(words) >= 1 and words[0] in ("einstein", "he", "it"):
                    return words[1:]
                return None
        """,
        "IndexError": """
            def after_subject(words):
                if words[0] in ("a", "the") and words[1] in ("rat", "rodent"):
                    return words[2:]
                if len(words) >= 1 and words[0] in ("einstein", "he", "it"):
                    return words[1:]
                return None
        """,
    },
)
def subject(attempt: Attempt) -> str:
    lines = [
        "he ran",
        "the rat ran",
        "it",
        "a rodent",
        "ran he",
        "rat ran",
        "the he ran",
        "the ran",
        "the",
        "",
    ]
    for line in [*lines, "einstein the rat", "a rat a rat", *attempt.further(_any_words, 30)]:
        given = line.split()
        ends = [
            n for n in (1, 2) if parse(" ".join(given[:n]), {**GRAMMAR, "sentence": ["subject"]})
        ]
        lent, right = given[:], given[ends[0] :] if ends else None
        got = attempt.using(methodcaller("__call__", lent), attempt.given(given))
        if lent != given:
            message = (
                f"Given {given}, after_subject leaves that list as {quote(lent)}. Use a "
                "slice, not pop."
            )
            raise Wrong(message, "eats its argument")
        if got == right:
            continue
        mistake, why = (
            "wrong length",
            f"The subject is {' '.join(given[: ends[0]]) if ends else ''!r}.",
        )
        if right is None:
            mistake, why = (
                "accepts too much",
                "A subject is einstein, he or it, or an article and an animal.",
            )
        elif got is None:
            mistake = "None for nothing left" if not right else "misses a subject"
        picture = (
            parse(line, {**GRAMMAR, "sentence": ["subject"]}).picture() if right is None else None
        )
        raise Wrong(
            f"Given {given}, after_subject returns {quote(got)}, not {right}. {why}",
            mistake,
            picture,
        )
    return "It tells an empty remainder from a failure, as every part of a parser must."


def _some_sentences(grammar: Grammar) -> Iterator[str]:
    """Random sentences of a grammar, less any that grow too long."""
    rules, rng = rules_of(grammar), random.Random(7)
    for _ in range(150):
        made, to_do = [], ["sentence"]
        for _ in range(120):
            symbol = to_do.pop()
            if symbol in rules:
                to_do += reversed(rng.choice(rules[symbol]))
            else:
                made.append(str(rng.randint(1, 9)) if symbol == "NUMBER" else symbol)
            if not to_do:
                yield " ".join(made)
                break


def _judge_grammar(attempt: Attempt, name: str, telling: Mapping[str, Mistake]) -> None:
    """The answer accepts just what the solution does: on the telling lines, and on samples."""
    master = find(name).master
    right: Any = master.answer(name, master.solution(name))
    grammar = attempt.value
    if "|" in repr(grammar):
        raise Wrong("A | is only a word here. Give each alternative a string of its own.", "a bar")
    try:
        samples = {
            line
            for one in (right, grammar, GRAMMAR)
            for line in _some_sentences(one)
            if line.count(" ") < 20
        }
        for line in [*telling, *sorted(samples, key=lambda line: (len(line), line))]:
            ours, theirs = parse(line, right), parse(line, grammar)
            if ours and not theirs:
                mistake, why = telling.get(line, ("refuses too much", ""))
                raise Wrong(
                    f"Your grammar refuses {line!r}. {theirs.reason} {why}".strip(),
                    mistake,
                    theirs.picture(),
                )
            if theirs and not ours:
                mistake, why = telling.get(line, ("accepts too much", ""))
                known = {w for choices in right.values() for one in choices for w in one.split()}
                if strange := [w for w in line.split() if w not in known and not w.isdigit()]:
                    why = f"{strange[0]!r} has no rule, so it counts as a word."
                raise Wrong(
                    f"Your grammar accepts {line!r}, and should not. {why}".strip(),
                    mistake,
                    theirs.picture(),
                )
    except CourseError as error:
        raise Wrong(
            str(error), "calls itself first" if "its own name" in str(error) else "not a grammar"
        ) from None


@exercise(
    "talk.adverbs",
    starter=f"\n        with_adverbs = {_GRAMMAR_TEXT}",
    hints=[
        "Make a rule for adverb. Then either write each form twice, or make a rule for a "
        "verb with or without one.",
        'For example "action": ["verb", "adverb verb"], and use action in both forms of sentence.',
    ],
    wrong={
        "a bar": """
            with_adverbs = {
                "sentence": ["subject action NUMBER object direction", "subject action article object"],
                "action": ["verb | adverb verb"],
                "adverb": ["quickly", "slowly"],
                "subject": ["article animal", "einstein", "he", "it"],
                "article": ["a", "the"],
                "animal": ["rat", "rodent"],
                "verb": ["ran", "moved", "scurried", "pushed"],
                "object": ["square", "squares", "cell", "cells", "button"],
                "direction": ["up", "down", "left", "right"],
            }
        """,
        "adverb required": """
            with_adverbs = {
                "sentence": ["subject action NUMBER object direction", "subject action article object"],
                "action": ["adverb verb"],
                "adverb": ["quickly", "slowly"],
                "subject": ["article animal", "einstein", "he", "it"],
                "article": ["a", "the"],
                "animal": ["rat", "rodent"],
                "verb": ["ran", "moved", "scurried", "pushed"],
                "object": ["square", "squares", "cell", "cells", "button"],
                "direction": ["up", "down", "left", "right"],
            }
        """,
        "only one form": """
            with_adverbs = {
                "sentence": ["subject action NUMBER object direction", "subject verb article object"],
                "action": ["verb", "adverb verb"],
                "adverb": ["quickly", "slowly"],
                "subject": ["article animal", "einstein", "he", "it"],
                "article": ["a", "the"],
                "animal": ["rat", "rodent"],
                "verb": ["ran", "moved", "scurried", "pushed"],
                "object": ["square", "squares", "cell", "cells", "button"],
                "direction": ["up", "down", "left", "right"],
            }
        """,
        "many adverbs": """
            with_adverbs = {
                "sentence": ["subject action NUMBER object direction", "subject action article object"],
                "action": ["verb", "adverb action"],
                "adverb": ["quickly", "slowly"],
                "subject": ["article animal", "einstein", "he", "it"],
                "article": ["a", "the"],
                "animal": ["rat", "rodent"],
                "verb": ["ran", "moved", "scurried", "pushed"],
                "object": ["square", "squares", "cell", "cells", "button"],
                "direction": ["up", "down", "left", "right"],
            }
        """,
        "no adverb": """
            with_adverbs = {
                "sentence": ["subject action NUMBER object direction", "subject action article object"],
                "action": ["verb", "adverb verb"],
                "adverbs": ["quickly", "slowly"],
                "subject": ["article animal", "einstein", "he", "it"],
                "article": ["a", "the"],
                "animal": ["rat", "rodent"],
                "verb": ["ran", "moved", "scurried", "pushed"],
                "object": ["square", "squares", "cell", "cells", "button"],
                "direction": ["up", "down", "left", "right"],
            }
        """,
        "not a grammar": """
            with_adverbs = {
                "sentence": ["subject action NUMBER object direction", "subject action article object"],
                "action": "adverb verb",
                "adverb": ["quickly", "slowly"],
                "subject": ["article animal", "einstein", "he", "it"],
                "article": ["a", "the"],
                "animal": ["rat", "rodent"],
                "verb": ["ran", "moved", "scurried", "pushed"],
                "object": ["square", "squares", "cell", "cells", "button"],
                "direction": ["up", "down", "left", "right"],
            }
        """,
    },
    right=[
        """
            with_adverbs = {
                "sentence": ["subject action NUMBER object direction", "subject action article object"],
                "action": ["adverb verb"],
                "adverb": ["quickly", "slowly", ""],
                "subject": ["article animal", "einstein", "he", "it"],
                "article": ["a", "the"],
                "animal": ["rat", "rodent"],
                "verb": ["ran", "moved", "scurried", "pushed"],
                "object": ["square", "squares", "cell", "cells", "button"],
                "direction": ["up", "down", "left", "right"],
            }
        """,
    ],
)
def adverbs(attempt: Attempt) -> str:
    telling = {
        "he quickly ran 2 cells up": ("no adverb", ""),
        "he ran 2 cells up": ("adverb required", "The adverb may be left out."),
        "he slowly pushed a button": ("only one form", "Both forms may have an adverb."),
        "he quickly 2 cells up": (
            "adverb for verb",
            "An adverb comes before the verb, and does not replace it.",
        ),
        "he slowly slowly ran 2 cells up": ("many adverbs", "There is one adverb at most."),
    }
    _judge_grammar(attempt, "talk.adverbs", telling)
    return "The language has grown, and the parser has not changed by a line."


@exercise(
    "talk.sense",
    starter=f"\n        sensible = {_GRAMMAR_TEXT}",
    hints=[
        "The trouble is that both forms share one verb rule and one object rule. Split them.",
        "A rule may hold plain words: the second form can be 'subject pushed article button'.",
    ],
    wrong={
        "pushed moves": """
            sensible = {
                "sentence": ["subject verb NUMBER unit direction", "subject pushed article button"],
                "subject": ["article animal", "einstein", "he", "it"],
                "article": ["a", "the"],
                "animal": ["rat", "rodent"],
                "verb": ["ran", "moved", "scurried", "pushed"],
                "unit": ["square", "squares", "cell", "cells"],
                "direction": ["up", "down", "left", "right"],
            }
        """,
        "measures in buttons": """
            sensible = {
                "sentence": ["subject verb NUMBER unit direction", "subject pushed article button"],
                "subject": ["article animal", "einstein", "he", "it"],
                "article": ["a", "the"],
                "animal": ["rat", "rodent"],
                "verb": ["ran", "moved", "scurried"],
                "unit": ["square", "squares", "cell", "cells", "button"],
                "direction": ["up", "down", "left", "right"],
            }
        """,
        "refuses too much": """
            sensible = {
                "sentence": ["subject verb NUMBER unit direction", "subject pushed article button"],
                "subject": ["article animal", "einstein", "he", "it"],
                "article": ["a", "the"],
                "animal": ["rat", "rodent"],
                "verb": ["ran", "moved"],
                "unit": ["square", "squares", "cell", "cells"],
                "direction": ["up", "down", "left", "right"],
            }
        """,
    },
    right=[
        """
            sensible = {
                **GRAMMAR,
                "sentence": [GRAMMAR["sentence"][0], "subject pushed article button"],
                "verb": GRAMMAR["verb"][:-1],
                "object": GRAMMAR["object"][:-1],
            }
        """,
    ],
)
def sense(attempt: Attempt) -> str:
    telling = {
        "he pushed a button": ("loses the button", ""),
        "he ran a button": ("any verb presses", "Only pushed goes with a button."),
        "he pushed a cell": ("pushes a square", "Only a button can be pushed."),
        "he pushed 2 cells up": ("pushed moves", "pushed is not a way to move."),
        "he ran 2 button up": ("measures in buttons", "A distance is in squares or cells."),
    }
    _judge_grammar(attempt, "talk.sense", telling)
    return "Finer rules let a grammar carry a little of the meaning."


@exercise(
    "talk.tell",
    hints=[
        "First turn the path into a list of directions, one for each move. Up is y - 1.",
        "Keep a list of [direction, length] runs. A direction that equals the last run's "
        "adds 1 to it.",
    ],
    replaces=_PARSER,
    wrong={
        "does not join moves": """
            def my_tell(path):
                names = {(0, -1): "up", (0, 1): "down", (-1, 0): "left", (1, 0): "right"}
                runs = []
                for (x, y), (next_x, next_y) in zip(path, path[1:]):
                    direction = names[next_x - x, next_y - y]
                    if False:
                        runs[-1][1] += 1
                    else:
                        runs.append([direction, 1])
                return [f"he ran {length} cells {direction}" for direction, length in runs]
        """,
        "drops the last run": """
            def my_tell(path):
                names = {(0, -1): "up", (0, 1): "down", (-1, 0): "left", (1, 0): "right"}
                runs = []
                for (x, y), (next_x, next_y) in zip(path, path[1:]):
                    direction = names[next_x - x, next_y - y]
                    if runs and runs[-1][0] == direction:
                        runs[-1][1] += 1
                    else:
                        runs.append([direction, 1])
                return [f"he ran {length} cells {direction}" for direction, length in runs[:-1]]
        """,
        "goes astray": """
            def my_tell(path):
                names = {(0, 1): "up", (0, -1): "down", (-1, 0): "left", (1, 0): "right"}
                runs = []
                for (x, y), (next_x, next_y) in zip(path, path[1:]):
                    direction = names[next_x - x, next_y - y]
                    if runs and runs[-1][0] == direction:
                        runs[-1][1] += 1
                    else:
                        runs.append([direction, 1])
                return [f"he ran {length} cells {direction}" for direction, length in runs]
        """,
        "not a valid sentence": """
            def my_tell(path):
                names = {(0, -1): "up", (0, 1): "down", (-1, 0): "left", (1, 0): "right"}
                runs = []
                for (x, y), (next_x, next_y) in zip(path, path[1:]):
                    direction = names[next_x - x, next_y - y]
                    if runs and runs[-1][0] == direction:
                        runs[-1][1] += 1
                    else:
                        runs.append([direction, 1])
                return [f"rat ran {length} cells {direction}" for direction, length in runs]
        """,
    },
    right=[
        """
            def my_tell(path):
                names = {(0, -1): "up", (0, 1): "down", (-1, 0): "left", (1, 0): "right"}
                runs = []
                for (x, y), (next_x, next_y) in zip(path, path[1:]):
                    direction = names[next_x - x, next_y - y]
                    if runs and runs[-1][0] == direction:
                        runs[-1][1] += 1
                    else:
                        runs.append([direction, 1])
                return [f"The rodent scurried {length} square {direction}" for direction, length in runs]
        """,
    ],
)
def tell(attempt: Attempt) -> str:
    maze = Maze.from_drawing(".....\n.....\n..S..\n.....\n....G")
    paths = [
        [(3, 2)],
        [(2, 1)],
        [(2, 3), (2, 4)],
        [(1, 2), (0, 2), (0, 1)],
        [(3, 2), (2, 2), (1, 2)],
        [],
    ]
    for end in attempt.further(lambda rng: (rng.choice([0, 4]), rng.randrange(5)), 5):
        paths.append((replace(maze, goal=end).solve().path or [])[1:])
    for path in (
        [maze.start, *rest] for rest in [*paths, [(2, 1), (3, 1), (3, 0), (4, 0), (4, 1), (4, 2)]]
    ):
        wanted = layout.titled(
            "the path to tell", pictures.maze(replace(maze, goal=path[-1]), path=path, room=190)
        )
        got, said = attempt(path), f"Given {path}, my_tell returns"
        if not isinstance(got, list | tuple) or not all(isinstance(line, str) for line in got):
            raise Wrong(
                f"{said} {quote(got)}, not a list of strings.", "not a list of strings", wanted
            )
        journey, right = maze.listen(got), maze.listen(maze.tell(path))
        corners = [turn.rat for turn in journey.turns]
        if bad := next((turn for turn in journey.turns if turn.verdict != VALID), None):
            mistake, why = bad.verdict.lower(), bad.why
        elif corners == [turn.rat for turn in right.turns]:
            continue
        elif journey.rat == path[-1] and len(got) > len(right.turns):
            mistake, why = "does not join moves", f"{count(len(right.turns), 'sentence')} will do."
        else:
            mistake = "drops the last run" if len(got) < len(right.turns) else "goes astray"
            way = f", by way of {quote(corners[:-1])}" if len(corners) > 1 else ""
            why = f"That leaves the rat at {journey.rat}{way}."
        raise Wrong(f"{said} {quote(got)}. {why}", mistake, wanted)
    return "The rat, told your sentences, walks just the path that they came from."


@exercise(
    "talk.brackets",
    starter="nested = ...  # a grammar: a dictionary with a rule called sentence",
    hints=[
        "A sentence is one item, or an item and then a sentence. What is an item?",
        'An item is a direction, or "NUMBER ( sentence )". The brackets are just words.',
    ],
    wrong={
        "calls itself first": """
            nested = {
                "sentence": ["sentence item", "item"],
                "item": ["direction", "NUMBER ( sentence )"],
                "direction": ["up", "down", "left", "right"],
            }
        """,
        "no long lists": """
            nested = {
                "sentence": ["item item", "item"],
                "item": ["direction", "NUMBER ( sentence )"],
                "direction": ["up", "down", "left", "right"],
            }
        """,
        "no list in brackets": """
            nested = {
                "sentence": ["item sentence", "item"],
                "item": ["direction", "NUMBER ( item )"],
                "direction": ["up", "down", "left", "right"],
            }
        """,
        "unbalanced": """
            nested = {
                "sentence": ["item sentence", "item"],
                "item": ["direction", "NUMBER (", ")"],
                "direction": ["up", "down", "left", "right"],
            }
        """,
    },
    right=[
        """
            nested = {
                "sentence": ["item more"], "more": ["", "sentence"],
                "item": ["direction", "NUMBER ( sentence )"],
                "direction": ["up", "down", "left", "right"],
            }
        """,
    ],
)
def brackets(attempt: Attempt) -> str:
    telling = {
        "up": ("no single direction", ""),
        "up left down right up": (
            "no long lists",
            "A rule can use its own name, to go on for ever.",
        ),
        "2 ( up )": ("no brackets", "NUMBER is in capitals, and each bracket has spaces round it."),
        "2 ( up left )": ("no list in brackets", ""),
        "2 ( up ) left": ("nothing after brackets", ""),
        "2 ( 3 ( 2 ( up ) ) )": ("no nesting", "What is inside brackets is a whole sentence."),
        "2 ( up": ("unbalanced", "Put both brackets in one alternative."),
        "2 ( )": ("empty brackets", "Brackets hold at least one item."),
    }
    _judge_grammar(attempt, "talk.brackets", telling)
    return "No list of key words could match brackets to any depth. Two rules do."


exercise(
    "talk.count",
    hints=[
        "A symbol that has no rule is a word, and can be written in just 1 way.",
        "Within one alternative, multiply the counts of its symbols, calling your own function for "
        "each. Then add up the alternatives.",
    ],
    cases=[
        ({"way": ["up", "down"]}, "up"),
        ({"way": ["up", "down"]}, "way"),
        ({"pair": ["up down"]}, "pair"),
        ({"pair": ["way way"], "way": ["up", "down", "left"]}, "pair"),
        (GRAMMAR, "rat"),
        (GRAMMAR, "verb"),
        (GRAMMAR, "subject"),
        (GRAMMAR, "sentence"),
    ],
    hidden=lambda rng: (
        {"tale": [_any_words(rng) for _ in range(3)], "a": ["one", "some rat"], "rat": ["x", "y"]},
        "tale",
    ),
    wrong={
        "one grammar only": (
            "Use the grammar that is passed in.",
            """
            def count_sentences(grammar, symbol):
                from coursekit.maze import GRAMMAR as grammar
                if symbol not in grammar:
                    return 1
                total = 0
                for alternative in grammar[symbol]:
                    ways = 1
                    for part in alternative.split():
                        ways *= count_sentences(grammar, part)
                    total += ways
                return total
            """,
        ),
        "a word is not 1": (
            "A plain word can be written in one way.",
            """
            def count_sentences(grammar, symbol):
                if symbol not in grammar:
                    return 0
                total = 0
                for alternative in grammar[symbol]:
                    ways = 1
                    for part in alternative.split():
                        ways *= count_sentences(grammar, part)
                    total += ways
                return total
            """,
        ),
        "adds within an alternative": (
            "Symbols in a row multiply.",
            """
            def count_sentences(grammar, symbol):
                if symbol not in grammar:
                    return 1
                total = 0
                for alternative in grammar[symbol]:
                    ways = 0
                    for part in alternative.split():
                        ways += count_sentences(grammar, part)
                    total += ways
                return total
            """,
        ),
        "does not look inside": (
            "A symbol may have a rule of its own. Call your function to count its ways.",
            """
            def count_sentences(grammar, symbol):
                if symbol not in grammar:
                    return 1
                total = 0
                for alternative in grammar[symbol]:
                    ways = 1
                    for part in alternative.split():
                        ways *= 1
                    total += ways
                return total
            """,
        ),
        "does not add": (
            "Alternatives add up.",
            """
            def count_sentences(grammar, symbol):
                if symbol not in grammar:
                    return 1
                for alternative in grammar[symbol]:
                    ways = 1
                    for part in alternative.split():
                        ways *= count_sentences(grammar, part)
                return ways
            """,
        ),
    },
    advice="A word counts as 1. Symbols in a row multiply, and alternatives add up.",
    praise="Seven rules describe 840 sentences, before we even choose the number.",
)
