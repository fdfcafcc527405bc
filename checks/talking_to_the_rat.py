"""The exercises of lesson 07."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, cycle, groupby, zip_longest
from random import Random
from typing import Any

from coursekit import search
from coursekit.checks import Attempt, Wrong, edit, exercise
from coursekit.checks.declaration import Edit
from coursekit.checks.judges import draws
from coursekit.core.grammar import Grammar
from coursekit.core.maze import DIRECTIONS, Square, way
from coursekit.display import Picture, layout
from coursekit.errors import CourseError
from coursekit.maze import GRAMMAR, Maze, generate, parse, pictures
from coursekit.maze.grammar import BAD_MOVE, BAD_SENTENCE, VALID, rules_of, words_of
from coursekit.words import count, quote

_PARSER = ["maze.grammar", "core.grammar"]
_RULES = "".join(f"    {name!r}: {rule!r},\n" for name, rule in GRAMMAR.items()).replace("'", '"')
_SUBJECTS = {**GRAMMAR, "sentence": ["subject"]}

CANDIDATES = [
    "he scurried 1 cells right",
    "the einstein ran 2 squares up",
    "it ran the square",
    "a rat moved 0 squares down",
    "the rodent pushed 3 button left",
    "he moved 2 squares",
]


def _any_words(rng: Random) -> str:
    return " ".join(rng.choices(["the", "a", "rat", "rodent", "he", "it", "moved", "7"], k=4))


def _require_strings(got: Any) -> None:
    if not isinstance(got, list | tuple) or not all(isinstance(one, str) for one in got):
        raise Wrong("Return a list of strings.", "not a list of strings")


def _are_the_sentences(_case: None, got: Any) -> bool:
    if not isinstance(got, list | tuple | set) or not all(n in range(1, 7) for n in got):
        raise Wrong("Give a list of numbers from 1 to 6.", "not such a list")
    for number, reading in enumerate(map(parse, CANDIDATES), 1):
        if reading and number not in got:
            why = f"Number {number} is a sentence, although it sounds strange."
            raise Wrong(why, "judges by meaning", reading.picture())
        if not reading and number in got:
            why = f"Number {number} is not a sentence. {reading.reason}"
            raise Wrong(why, "accepts too much", reading.picture())
    return True


exercise(
    "talk.predict-sentences",
    starter="sentences = ...  # a list of numbers from 1 to 6",
    accept=_are_the_sentences,
    any_order=True,
    wrong={
        "judges by meaning": "sentences = [1]",
        "lists the others": ("List the lines that the grammar accepts.", "sentences = [2, 4, 6]"),
        "accepts too much": "sentences = [1, 3, 4, 5]",
    },
    right=["sentences = {5, 3, 1}"],
    praise="A grammar knows the shape of a sentence, and nothing of its sense.",
    hints=[
        "Forget what the words mean. Note which rule each word is in, and compare with "
        "the two forms.",
        "A grammar this small accepts a lot of nonsense. Three of the six are sentences.",
    ],
)

_MARKS = """.strip('".')"""

exercise(
    "talk.words",
    starter='''
        def my_words(line):
            """The words of a line, in small letters, without its quotation marks and final dot."""
            return line.split(" ")
    ''',
    replaces=_PARSER,
    cases=["he ran", '"he ran".', "He Ran", "he  ran", "he ran 12"]
    + ['"it moved 3 squares left".\r\n', '"".'],
    hidden=lambda rng: f' "{_any_words(rng).title()}".',
    wrong={
        "does not split": ("Return a list of the words, not one string.", edit(".split()", "")),
        "keeps the quotation marks": ("Take off the quotation marks too.", edit("'\".'", "'.'")),
        "quotation marks first": (
            "The dot comes after the last quotation mark, so take off the dot first.",
            edit(_MARKS, """.strip('"').strip('.')"""),
        ),
        "keeps the punctuation": (
            "The quotation marks and the final dot are not part of any word.",
            edit(_MARKS, ""),
        ),
        "keeps capitals": ("Make every letter small.", edit(".lower()", "")),
        "empty words": (
            "Two spaces separate words just as one does.",
            edit("split()", "split(' ')"),
        ),
        "drops the number": (
            "A number is a word too.",
            "import re\ndef my_words(line): return re.findall('[a-z]+', line.lower())",
        ),
        "keeps the line end": ("Take the line end off first.", edit(".strip()", "")),
    },
    praise="The parser will never know what the file looked like.",
    hints=[
        "line.split(), with nothing in the brackets, works with any spaces and with a line end.",
        "line.strip() takes spaces off both ends, and .strip('\".') then takes off those "
        "two marks.",
    ],
)


def _leaving_the_list(answer: Any, words: list[str]) -> Any:
    lent = list(words)
    rest = answer(lent)
    if lent != words:
        why = f"after_subject leaves that list as {quote(lent)}. Use a slice, not pop."
        raise Wrong(why, "changes its argument")
    return rest


def _subject_picture(words: list[str], _got: Any) -> Picture:
    return (
        parse(" ".join(words[:1]), _SUBJECTS) or parse(" ".join(words[:2]), _SUBJECTS)
    ).picture()


_BEGINNINGS = ["he ran", "the rat ran", "it", "a rodent", "ran he", "rat ran", "the he ran"]
_BEGINNINGS += ["the ran", "the", "", "einstein the rat", "a rat a rat", "it ran", "ran rat"]
_BEGINNINGS += ["the rodent ran"]
_A_SUBJECT = "A subject is 'einstein', 'he' or 'it', or an article and then an animal."
_NO_TWO, _NO_ONE = edit("len(words) >= 2 and ", ""), edit("len(words) >= 1 and ", "")
_TWO_OR_NONE, _ONE_OR_NONE = edit("[2:]", "[2:] or None"), edit("[1:]", "[1:] or None")

exercise(
    "talk.subject",
    replaces=_PARSER,
    cases=[line.split() for line in _BEGINNINGS],
    hidden=[line.split() for line in draws(_any_words, 30)],
    call=_leaving_the_list,
    picture=_subject_picture,
    wrong={
        "returns the subject": (
            "That is the subject. Return the words that are left after it.",
            edit("[2:]", "[:2]") + edit("[1:]", "[:1]"),
        ),
        "[] for a failure": (
            "Return None for a failure. An empty list means a subject with nothing after it.",
            edit("return None", "return []"),
        ),
        "False for a failure": ("Return None for a failure.", edit("return None", "return False")),
        "wrong length": (
            "Slice off just the subject: one word for a name, or two for an article and an animal.",
            *(
                edit("[2:]", "[1:]"),
                edit("[2:]", "[3:]"),
                edit("[1:]", "[2:]"),
                edit("[1:]", "[:]"),
            ),
        ),
        "None for nothing left": (
            "A subject may have nothing after it. Then return an empty list.",
            *(_TWO_OR_NONE, _ONE_OR_NONE, _TWO_OR_NONE + _ONE_OR_NONE),
        ),
        "misses a subject": (
            _A_SUBJECT,
            *(edit(f'"{w}"', '""') for w in ("a", "the", "rat", "rodent", "einstein", "he", "it")),
            *(edit("len(words) >= 2", "False"), edit("len(words) >= 1", "False")),
        ),
        "accepts too much": (
            _A_SUBJECT,
            edit(' and words[1] in ("rat", "rodent")', ""),
            edit(' and words[0] in ("a", "the")', ""),
            edit('"it"', '"it", "rat", "rodent"'),
        ),
        "reads past the end": (
            "Test the length of the list before you read a word.",
            *(_NO_TWO, _NO_ONE, _NO_TWO + _NO_ONE, edit(">= 2", ">= 1")),
        ),
        "changes its argument": edit("return words[1:]", "words.pop(0); return words"),
    },
    advice=_A_SUBJECT,
    praise="It tells an empty remainder from a failure, as every part of a parser must.",
    hints=[
        "A subject is one word or two. Try each form, and slice off what it uses: "
        "words[1:] or words[2:].",
        "Test len(words) before you look at words[0] or words[1].",
    ],
)


def _some_sentences(grammar: Grammar) -> Iterator[str]:
    """Random sentences of a grammar, less any that grow too long."""
    rules, rng = rules_of(grammar), Random(7)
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


def _about_a_stray_word(grammar: Grammar, known: set[str]) -> str:
    """A sentence on any symbol in use that is neither a rule nor a word of the language."""
    rules = rules_of(grammar)
    used = search.distances("sentence", lambda name: chain(*rules.get(name, [])))
    for word in sorted(set(used) - set(rules) - known - {"NUMBER"}):
        why = f"{word!r} has no rule, so it counts as a word."
        if word.upper() == "NUMBER":
            why += " Write NUMBER in capitals."
        elif set(word) & set("()") and "(" in known:
            why += " Put a space on each side of a bracket."
        return why
    return ""


def _grammar_of(
    is_sentence: Callable[[str], bool], cases: list[str], examples: list[str], praise: str
) -> dict[str, Any]:
    """The fields of an exercise whose answer is a grammar for just these sentences.

    It needs a judge, since the answer is also tried on sentences that it makes itself.
    """
    known = {word for line in examples for word in line.split()}

    def reads(grammar: Grammar, line: str) -> bool | str:
        """A stray word is the better explanation, so it matches no wrong answer's result."""
        return _about_a_stray_word(grammar, known) or bool(parse(line, grammar))

    def judge(attempt: Attempt) -> str:
        grammar = attempt.value
        if isinstance(grammar, dict) and "|" in str(grammar):
            why = "A | is only a word here. Give each alternative a string of its own."
            raise Wrong(why, "a bar")
        try:
            samples = {
                line for line in [*examples, *_some_sentences(grammar)] if line.count(" ") < 20
            }
            for line in [*cases, *sorted(samples, key=lambda line: (len(line), line))]:
                reading, attempt.play = parse(line, grammar), partial(parse, line, grammar)
                if bool(reading) != is_sentence(line):
                    break
            else:
                return praise
        except CourseError as error:
            mistake = "calls itself first" if "its own name" in str(error) else "not a grammar"
            raise Wrong(str(error), mistake) from None
        if reading:
            mistake, why = "accepts too much", f"Your grammar accepts {line!r}, and should not."
        else:
            mistake, why = "refuses too much", f"Your grammar refuses {line!r}. {reading.reason}"
        if stray := _about_a_stray_word(grammar, known):
            mistake, why = "unknown word", f"{why} {stray}"
        raise Wrong(why, mistake, reading.picture())

    return {"judge": judge, "cases": cases, "call": reads}


_EXAMPLES = list(_some_sentences(GRAMMAR))
_BEFORE_A_VERB = f"(?=(?:{'|'.join(GRAMMAR['verb'])}) )"
_WITH_ADVERBS = [
    re.sub(_BEFORE_A_VERB, adverb, line)
    for line, adverb in zip(_EXAMPLES, cycle(["quickly ", "slowly "]))
]


def _has_one_adverb_at_most(line: str) -> bool:
    return bool(parse(re.sub(f" (quickly|slowly) {_BEFORE_A_VERB}", " ", line, count=1)))


_ACTION = '"verb", "adverb verb"'

exercise(
    "talk.adverbs",
    starter=f"with_adverbs = {{\n{_RULES}}}",
    **_grammar_of(
        _has_one_adverb_at_most,
        ["he ran quickly 2 cells up", "he quickly 2 cells up", "he quickly ran 2 cells up"]
        + ["he slowly ran 2 cells up", "he ran 2 cells up", "he slowly pushed a button"]
        + ["he slowly slowly ran 2 cells up"],
        _EXAMPLES + _WITH_ADVERBS,
        praise="The language has grown, and the parser has not changed by a line.",
    ),
    wrong={
        "adverb after the verb": (
            "The adverb comes before the verb.",
            edit("adverb verb", "verb adverb"),
        ),
        "adverb for verb": (
            "An adverb comes before the verb, and does not replace it.",
            edit("adverb verb", "adverb"),
        ),
        "misses an adverb": (
            "Both quickly and slowly may come before the verb.",
            *(edit(', "slowly"', ""), edit('"quickly", ', ""), edit(_ACTION, '"verb"')),
        ),
        "adverb required": ("The adverb may be left out.", edit(_ACTION, '"adverb verb"')),
        "only one form": (
            "Both forms of sentence may have an adverb.",
            *(edit("action article", "verb article"), edit("action NUMBER", "verb NUMBER")),
        ),
        "many adverbs": ("There is one adverb at most.", edit("adverb verb", "adverb action")),
        "a bar": edit(_ACTION, '"verb | adverb verb"'),
        "unknown word": edit('"adverb":', '"adverbs":'),
        "not a grammar": edit(f"[{_ACTION}]", '"adverb verb"'),
    },
    right=[edit(_ACTION, '"adverb verb"') + edit('"slowly"', '"slowly", ""')],
    hints=[
        "Make a rule for adverb. Then either write each form twice, or make a rule for a "
        "verb with or without one.",
        'For example "action": ["verb", "adverb verb"], and use action in both forms of sentence.',
    ],
)


def _is_sensible(line: str) -> bool:
    words = line.split()
    is_press = not set(words) & set(DIRECTIONS)
    return bool(parse(line)) and ("pushed" in words) == ("button" in words) == is_press


_PRESSES = [f"{who} pushed {a} button" for who in _some_sentences(_SUBJECTS) for a in ("a", "the")]
_A_PRESS = '"subject pushed article button"'

exercise(
    "talk.sense",
    starter=f"sensible = {{\n{_RULES}}}",
    **_grammar_of(
        _is_sensible,
        ["he ran a button", "he pushed button", "he pushed a button", "he pushed a cell"]
        + ["he pushed 2 cells up", "he ran 2 button up"],
        _EXAMPLES + _PRESSES,
        praise="Finer rules let a grammar carry a little of the meaning.",
    ),
    wrong={
        "any verb presses": (
            "Only pushed goes with a button.",
            edit("subject pushed", "subject verb"),
            edit(_A_PRESS, f'{_A_PRESS}, "subject verb article button"'),
        ),
        "no article": ("A push still needs a or the.", edit("article button", "button")),
        "refuses a press": ("A push is still a sentence.", edit(f", {_A_PRESS}", "")),
        "pushes a square": (
            "Only a button can be pushed.",
            edit("article button", "article unit"),
            edit(_A_PRESS, f'{_A_PRESS}, "subject pushed article unit"'),
        ),
        "pushed moves": ("A move cannot use pushed.", edit('"ran"', '"ran", "pushed"')),
        "measures in buttons": (
            "A distance is in squares or cells.",
            edit('"cells"', '"cells", "button"'),
        ),
        "refuses too much": edit(', "scurried"', ""),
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
    hints=[
        "The trouble is that both forms share one verb rule and one object rule. Split them.",
        "A rule may hold plain words: the second form can be 'subject pushed article button'.",
    ],
)

_FIELD = Maze.from_drawing(".....\n.....\n..S..\n.....\n....G")


def _tells_each_run(path: list[Square], got: Any) -> bool:
    _require_strings(got)
    runs = [(len([*moves]), name) for name, moves in groupby(map(way, path, path[1:]))]
    lines = [line for line in got if line.strip()]
    for line in lines:
        if "0" in line.split():
            raise Wrong("Every straight run has at least 1 move.", "a run of 0")
        if not (reading := parse(line)):
            raise Wrong(
                f"{quote(line)} is not a sentence. {reading.reason}", "not a valid sentence"
            )
    in_all = f"The path has {count(len(runs), 'straight run')}, and each needs one sentence."
    if len(lines) > len(runs) > 0 and _FIELD.listen(lines).rat == path[-1]:
        raise Wrong(in_all, "does not join moves")
    for number, (words, (length, name)) in enumerate(zip(map(words_of, lines), runs), 1):
        if words[-1] != name:
            raise Wrong(f"Run {number} of the path goes {name}.", "wrong direction")
        if int(words[-3]) != length:
            raise Wrong(f"Run {number} of the path has {count(length, 'move')}.", "wrong distance")
    if len(lines) != len(runs):
        is_one_short = len(lines) == len(runs) - 1
        raise Wrong(in_all, "drops the last run" if is_one_short else "wrong number of runs")
    return True


def _path_picture(path: list[Square], _got: Any) -> Picture:
    picture = pictures.maze(replace(_FIELD, goal=path[-1]), path=path, room=190)
    return layout.titled("the path to tell", picture)


_WALKS = [[(3, 2)], [(2, 1)], [(2, 3), (2, 4)], [(1, 2), (0, 2), (0, 1)], [(3, 2), (2, 2), (1, 2)]]
_WALKS += [[], [(2, 1), (3, 1), (3, 0), (4, 0), (4, 1), (4, 2)]]

exercise(
    "talk.tell",
    replaces=_PARSER,
    cases=[[_FIELD.start, *walk] for walk in _WALKS],
    hidden=lambda rng: replace(_FIELD, goal=(rng.choice([0, 4]), rng.randrange(5))).solve().path,
    accept=_tells_each_run,
    picture=_path_picture,
    wrong={
        "wrong distance": edit("+= 1", "+= 0"),
        "does not join moves": edit("runs and runs[-1][0] == direction", "False"),
        "a run of 0": edit("[direction, 1]", "[direction, 0]"),
        "drops the last run": edit("in runs]", "in runs[:-1]]"),
        "wrong direction": edit('"up", (0, 1): "down"', '"down", (0, 1): "up"'),
        "not a valid sentence": edit("he ran", "rat ran"),
    },
    right=[edit("he ran {length} cells", "The rodent scurried {length} square")],
    praise="The rat, told your sentences, walks just the path that they came from.",
    hints=[
        "First turn the path into a list of directions, one for each move. Up is y - 1.",
        "Keep a list of [direction, length] runs. A direction that equals the last run's "
        "adds 1 to it.",
    ],
)


def _is_nested(line: str) -> bool:
    """Replace the innermost brackets by a direction, until none are left."""
    directions = f"(?:(?:{'|'.join(DIRECTIONS)}) )+"
    text, changes = " ".join(line.split()) + " ", 1
    while changes:
        text, changes = re.subn(rf"(?<!\S)0*[1-9]\d* \( {directions}\) ", "up ", text)
    return bool(re.fullmatch(directions, text))


def _nested_examples() -> list[str]:
    rng, examples = Random(7), list(DIRECTIONS)
    for _ in range(150):
        one, other = rng.choices([line for line in examples if line.count(" ") < 8], k=2)
        examples += [f"{one} {other}", f"{rng.randint(1, 9)} ( {one} )"]
    return examples


_LIST, _NEST = '"item sentence", "item"', '"NUMBER ( sentence )"'

exercise(
    "talk.brackets",
    starter="nested = ...  # a grammar: a dictionary with a rule called sentence",
    **_grammar_of(
        _is_nested,
        ["up", "up left down right up", "2 ( up )", "2 ( up left )", "2 ( up ) left"]
        + ["2 ( 3 ( 2 ( up ) ) )", "2 ( up", "( up )", "2 ( )"],
        _nested_examples(),
        praise="No list of key words could match brackets to any depth. Two rules do.",
    ),
    wrong={
        "no single direction": (
            "One direction alone is a sentence.",
            *(edit(_LIST, '"item sentence"'), edit(_LIST, '"item sentence", "item item"')),
        ),
        "no long lists": (
            "A rule can use its own name, to repeat any number of times.",
            *(edit("item sentence", "item item"), edit(_LIST, '"item"')),
        ),
        "no brackets": ("An item may be a number and then brackets.", edit(f", {_NEST}", "")),
        "no list in brackets": (
            "Brackets may hold more than one item.",
            *(edit("( sentence )", "( item )"), edit("( sentence )", "( direction )")),
        ),
        "nothing after brackets": (
            "More items may follow a closing bracket.",
            edit("item sentence", "direction sentence"),
        ),
        "no nesting": (
            "What is inside brackets is a whole sentence.",
            edit(_NEST, '"NUMBER ( direction )", "NUMBER ( direction direction )"'),
        ),
        "unbalanced": ("Put both brackets in one alternative.", edit(_NEST, '"NUMBER (", ")"')),
        "no number": (
            "Brackets always have a number before them.",
            *(edit("NUMBER (", "("), edit(_NEST, f'{_NEST}, "( sentence )"')),
        ),
        "empty brackets": ("Brackets hold at least one item.", edit(_LIST, '"item sentence", ""')),
        "calls itself first": edit("item sentence", "sentence item"),
    },
    right=[edit(f"[{_LIST}]", '["item more"], "more": ["", "sentence"]')],
    hints=[
        "A sentence is one item, or an item and then a sentence. What is an item?",
        'An item is a direction, or "NUMBER ( sentence )". The brackets are just words.',
    ],
)

exercise(
    "talk.count",
    cases=[
        ({"way": ["up", "down"]}, "up"),
        ({"way": ["up", "down"]}, "way"),
        ({"pair": ["up down"]}, "pair"),
        ({"pair": ["way way"], "way": ["up", "down", "left"]}, "pair"),
        ({"pair": ["a a"], "a": ["up", "down"]}, "pair"),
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
        "does not split": (
            "An alternative is one string. Split it, or your loop will go through its letters.",
            edit(".split()", ""),
        ),
        "multiplies from 0": (
            "Every rule gives 0. A product must start at 1.",
            edit("ways = 1", "ways = 0"),
        ),
        "one grammar only": (
            "Use the grammar that is passed in.",
            edit("if symbol", "grammar = GRAMMAR\n    if symbol"),
        ),
        "a word is not 1": (
            "A plain word can be written in one way.",
            edit("return 1", "return 0"),
        ),
        "adds within an alternative": (
            "Symbols in a row multiply.",
            edit("ways = 1", "ways = 0") + edit("*=", "+="),
        ),
        "does not look inside": (
            "A symbol may have a rule of its own. Call your function to count its ways.",
            edit("count_sentences(grammar, part)", "1"),
        ),
        "does not add": ("Alternatives add up.", edit("total +=", "total =")),
    },
    praise="Seven rules describe 840 sentences, before we even choose the number.",
    hints=[
        "A symbol that has no rule is a word, and can be written in just 1 way.",
        "Within one alternative, multiply the counts of its symbols, calling your own function for "
        "each. Then add up the alternatives.",
    ],
)


def _any_wording(rng: Random, symbols: str) -> list[str]:
    words = []
    for symbol in symbols.split():
        words += _any_wording(rng, rng.choice(GRAMMAR[symbol])) if symbol in GRAMMAR else [symbol]
    return words


def _garbled(rng: Random, words: list[str]) -> list[str]:
    """With one word lost, moved, added or changed. Now and then that is still a sentence."""
    words = list(words)
    taken = [words.pop(rng.randrange(len(words)))]
    other = _any_wording(rng, rng.choice([*list(GRAMMAR)[1:], "never", "-1", "2", "cheese"]))
    at = rng.randrange(len(words) + 1)
    words[at:at] = rng.choice([[], taken, taken + other, other])
    return words


def _any_notes(rng: Random, side: int = 5) -> tuple[Maze, list[str]]:
    """A trip to the cheese in varied words, with garbled lines in it and any moves after it."""
    maze = generate(side + 2, side, 2, loops=0.6, seed=rng.randrange(10**6))
    lines = []
    for told in map(str.split, maze.tell(maze.solve().path or [])):
        ending = "article object" if told[-1] == "button" else f"{told[-3]} object {told[-1]}"
        words = _any_wording(rng, f"subject verb {ending}")
        garbled = (" ".join(_garbled(rng, words)) for _ in range(2))
        lines += [*(line for line in garbled if not parse(line)), " ".join(words)]
    for number in (1, 2, 3, side + 2, 1):
        lines.append(" ".join(_any_wording(rng, f"subject verb {number} object direction")))
    return maze, lines


def _are_the_verdicts(case: tuple[Maze, list[str]], got: Any) -> bool:
    _require_strings(got)
    journey, verdicts = case[0].listen(case[1]), (VALID, BAD_MOVE, BAD_SENTENCE)
    for other in (one for one in got if one not in verdicts):
        why = f"verdicts_for says {quote(other)}. Use exactly these: {verdicts}."
        raise Wrong(why, "other words")
    # A verdict on a blank line would put all the later ones beside the wrong lines.
    is_shifted = len(got) > len(journey.turns) and not all(map(str.strip, case[1]))
    for number, (verdict, turn) in enumerate(zip_longest(got, journey.turns), 1):
        if turn is None or is_shifted:
            given = count(len(got), "verdict")
            why = f"verdicts_for gives {given}, and should give {len(journey.turns)}."
            raise Wrong(why, "too many verdicts", journey.picture())
        if verdict != turn.verdict:
            gives = f"gives {quote(verdict) if verdict else 'no verdict'} for {quote(turn.line)}"
            why = f"verdicts_for {gives}. It should be {turn.verdict!r}. {turn.why}"
            mistake = "wrong verdict" if verdict else "too few verdicts"
            is_too_kind = verdict and turn.verdict == BAD_SENTENCE
            advice = "Every word must have its place in the grammar." if is_too_kind else ""
            raise Wrong(why, mistake, journey.film().frame(number), advice)
    return True


def _with_a_subject(symbols: str) -> Edit:
    grammar = {**GRAMMAR, "subject": [*GRAMMAR["subject"], symbols]}
    return edit("STEPS = ", f"GRAMMAR = {grammar}\nSTEPS = ")


_ROOM = Maze.from_drawing("S1.#G\n..2..")
_RIGHT, _DOWN, _PRESS = "he ran 1 cell right", "he ran 1 cell down", "he pushed the button"
_NOTES = [[_RIGHT], [_DOWN], ["he ran 1 cell left"], [_PRESS], [_RIGHT, "he ran 1 cell left"]]
_NOTES += [[_DOWN, _DOWN], ["he ran 2 cells down"], ["he ran 3 cells right"]]
_NOTES += [["he ran 4 cells right"], [_RIGHT, _PRESS], ["right ran he cell 1"]]
_NOTES += [["he never ran 1 cell right"], ["he ran 1 cell right down"], ["he ran 0 cells right"]]
_NOTES += [["the einstein ran 1 cell right"], ["rat ran 1 cell right"]]
_NOTES += [["he ran", "the", "he ran 1", _RIGHT], ["he ran 1 cell up", _RIGHT]]
_NOTES += [["he pushed 1 button right"], [_DOWN, "he ran 2 cells right", _PRESS]]
_NOTES += [[_RIGHT, _PRESS, "it ran a square", "he ran 10 cells down"]]
_NOTES += [['"He ran  1 cell right".\r\n'], [_RIGHT, "\n", _PRESS], []]
_BLOCKED, _REFUSED = "not maze.is_free(rat)", 'after("sentence", words) != []'

exercise(
    "talk.parser",
    replaces=_PARSER,
    cases=[(_ROOM, lines) for lines in _NOTES]
    + [_any_notes(Random(side), side) for side in (3, 5, 7, 9, 15, 25)],
    hidden=_any_notes,
    accept=_are_the_verdicts,
    describe=lambda case: f"In this maze, with the lines {quote(case[1])}",
    picture=lambda case, _: pictures.maze(case[0], room=260),
    wrong={
        "key words": (
            "The right words are not enough. They must come in the grammar's order.",
            """
            def verdicts_for(maze, lines):
                steps = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
                (x, y), said = maze.start, []
                for words in map(str.split, lines):
                    numbers = [int(word) for word in words if word.isdigit()]
                    ways = [steps[word] for word in words if word in steps]
                    if numbers and ways:
                        way = [(x + n * ways[0][0], y + n * ways[0][1]) for n in range(numbers[0] + 1)]
                        if not all(map(maze.is_free, way)):
                            return [*said, "Not a valid move"]
                        x, y = way[-1]
                    elif "button" in words and (x, y) not in maze.buttons:
                        return [*said, "Not a valid move"]
                    said.append("Valid move" if numbers and ways or "button" in words else "Not a valid sentence")
                return said
            """,
        ),
        "words left over": (
            "When the sentence is over, there must be no words left.",
            edit(_REFUSED, '(rest := after("sentence", words)) is None')
            + edit(
                "= carry_out(maze, rat, words", "= carry_out(maze, rat, words[: -len(rest) or None]"
            ),
            edit("!= []", "is None"),
        ),
        "accepts zero": ("A number is 1 or more.", edit("> 0", ">= 0")),
        "article before a name": (
            "Only an animal has an article.",
            _with_a_subject("article subject"),
        ),
        "no article": ("An animal needs an article.", _with_a_subject("animal")),
        "judges by meaning": (
            "The form alone decides, even if the words are strange.",
            edit(_REFUSED, f'{_REFUSED} or ("pushed" in words and words[-1] in STEPS)'),
            edit(_REFUSED, f'{_REFUSED} or ("pushed" in words) == (words[-1] in STEPS)'),
        ),
        "line not cleaned": (
            "Clean each line first, as in exercise 2.",
            edit(f"{_MARKS}.lower()", ""),
        ),
        "judges a blank line": ("A blank line gets no verdict.", edit("not line.strip()", "False")),
        "up is down": ("Down is y + 1, and up is y - 1.", edit("rat[1] + dy", "rat[1] - dy")),
        "too few steps": (
            "Take as many steps as the number says.",
            edit("range(int(words[-3]))", "range(1)"),
            edit("range(int(words[-3]))", "range(1, int(words[-3]))"),
        ),
        "off the board": (
            "Your rat can leave the board. maze.is_free is false there.",
            *(edit(_BLOCKED, f"maze.is_inside(rat) and {_BLOCKED}"), edit(_BLOCKED, "False")),
        ),
        "into a wall": (
            "Your rat goes through walls. Use maze.is_free.",
            edit(_BLOCKED, "not maze.is_inside(rat)"),
        ),
        "jumps a wall": (
            "Test every square on the way.",
            edit(f"    if {_BLOCKED}:\n    ", f"if {_BLOCKED}:\n"),
        ),
        "forgets where the rat is": (
            "Each move begins where the one before it ended.",
            edit("= carry_out(maze, rat", "= carry_out(maze, maze.start"),
        ),
        "presses nothing": (
            "A push needs a button under the rat.",
            edit("rat in maze.buttons", "True"),
        ),
        "keeps the buttons in order": (
            "Here any button may be pushed at any time.",
            edit("rat, verdicts =", "pressed, rat, verdicts = set(),")
            + edit(
                "if rat is None:",
                "pressed |= {rat} if words[-1] not in STEPS else set()\n        "
                "if rat is None or pressed != set(maze.buttons[: len(pressed)]):",
            ),
        ),
        "stops at a bad sentence": (
            "Go on after a line that is not a sentence.",
            edit("continue\n        rat =", "break\n        rat ="),
        ),
        "goes on after a bad move": (
            "Stop at the first move that is not valid.",
            edit("rat = carry_out", "before, rat = rat, carry_out")
            + edit("break", "rat = before\n            continue"),
        ),
        "other words": edit('"Valid move"', '"valid"'),
    },
    right=[
        """
            import re
            def verdicts_for(maze, lines):
                form = "(?:(?:a|the) (?:rat|rodent)|einstein|he|it) (?:ran|moved|scurried|pushed) "
                form += "(?:([1-9][0-9]*) (?:squares?|cells?|button) (up|down|left|right)|(?:a|the) (?:squares?|cells?|button))"
                steps = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
                (x, y), said = maze.start, []
                for line in filter(str.strip, lines):
                    found = re.fullmatch(form, " ".join(line.strip().strip('".').lower().split()))
                    if not found:
                        said.append("Not a valid sentence")
                        continue
                    dx, dy = steps.get(found[2], (0, 0))
                    way = [(x + n * dx, y + n * dy) for n in range(1, int(found[1] or 1) + 1)]
                    if not (all(map(maze.is_free, way)) if found[2] else (x, y) in maze.buttons):
                        return [*said, "Not a valid move"]
                    x, y = way[-1]
                    said.append("Valid move")
                return said
        """,
    ],
    praise="Every verdict is right. No list of key words could have given them.",
    hints=[
        "Split the work in three: is this line a sentence, where does it leave the rat, and a loop "
        "that gives the verdicts. The lesson's my_parse and obey do the first two. Copy "
        "their helpers too.",
        "In the loop, keep the rat's square in a variable. After a line that is not a sentence, "
        "continue. After a move that cannot be made, break.",
        "Or extend exercise 3 to any symbol: after(symbol, words) tries each "
        "alternative in GRAMMAR[symbol]. A sentence is words for which it leaves [].",
    ],
)
