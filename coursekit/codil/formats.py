"""Read CODIL text: cut it into sentences, parse each, and spot the slips in its words."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, NamedTuple

from lark import Lark, Transformer, UnexpectedInput, v_args

from coursekit.codil import advice
from coursekit.codil.language import (
    LONGEST,
    MOST_DIGITS,
    SYSTEM_WORDS,
    ParseError,
    Quoted,
    in_capitals,
    is_a_join,
    simplest,
    subjects,
    written,
)
from coursekit.core.codil import Formula, Item, Operation, Statement, Subject, Value
from coursekit.words import quote

MOST_CHARACTERS = 1_000_000

_QUOTATION_MARKS = str.maketrans("“”„", '"""')
_PIECE = re.compile(r'(?:"[^"]*"|(?<=\d)\.(?=\d)|(?<=[ =<>(*/+,&-])\.(?=\d)|[^.:])+')
_JOINS = tuple(",;&+-*/")
_SUM_MARKS = re.compile(r"\b(?:ABS|MIN|MAX) ?\(|\( ?(?:NUMBER|REPEATS) ?\)|[-+*/(),]")


_GRAMMAR = r"""
    start:     signed (_AND signed)*
    ?signed:   item | _NOT item                      -> negated
    item:      subject                               -> bare
             | subject relation VALUE ("&" VALUE)*   -> literal
             | subject _IS comparing formula         -> computed
             | subject _BECOMES formula              -> becomes
    relation:  RELATION | _NOT
    comparing: RELATION -> relation | _NOT -> relation  // apart, so that no VALUE can follow
    subject:   NAME [MEASURE]
    ?formula:  sum | JOIN piece (_AND piece)* ")"    -> call
    ?piece:    sum | TEXT                            -> constant
    ?sum:      product | sum PLUS product            -> binary
    ?product:  factor | product TIMES factor         -> binary
    ?factor:   NUMBER -> constant | subject -> look_up | PLUS factor -> sign
             | "(" sum ")" | FUNCTION sum (_AND sum)* ")" -> call

    _AND: /[,;]/
    _NOT: /NOT\b/
    _IS: /IS\b/
    _BECOMES: /BECOMES\b( ?=)?/
    RELATION: /<>|!=|<=|>=|[=<>]/
    PLUS: /[-+]/
    TIMES: /[*\/]/
    MEASURE: /\( ?(NUMBER|REPEATS) ?\)/
    FUNCTION.2: /(ABS|MIN|MAX) ?\(/
    JOIN.2: /JOIN ?\((?! ?(NUMBER|REPEATS) ?\))/
    TEXT: /"[^"]*"/
    NUMBER: /\d*\.?\d+/
    NAME: /(?!(IS|NOT|BECOMES)\b)\$?[^\W\d][\w']*( (?!(IS|NOT|BECOMES)\b)[\w']+)*/
    VALUE: /"[^"]*"|[-+]? ?\d*\.?\d+(?! ?[\w'.])|\w[\w']*(( |(?<=\d)\.|(?<!\d)-(?!\d))[\w']+)*/
    %ignore " "
"""
_NUMBER = re.compile(r"[-+]? ?[0-9]*\.?[0-9]+")


class Sentence(NamedTuple):
    text: str
    line: int


def lines_of(text: object) -> list[str]:
    """The lines in capitals and with single spaces, except for what is in quotes."""
    if not isinstance(text, str):
        raise ParseError(0, f"CODIL is text, in a string, and this is {quote(text)}.")
    if len(text) > MOST_CHARACTERS:
        raise ParseError(
            0, f"The text has over {MOST_CHARACTERS:,} characters, which is the limit."
        )
    lines = map(advice.QUOTED.split, text.translate(_QUOTATION_MARKS).splitlines())
    return [
        "".join(part if n % 2 else in_capitals(part) for n, part in enumerate(parts)).strip()
        for parts in lines
    ]


def sentences(lines: list[str]) -> Iterator[Sentence]:
    """A line end closes a statement too, unless , ; & or a sign of arithmetic is at the break.

    >>> [s.text for s in sentences(["* A COMMENT", "X = 1.5. Y = 2,", "Z: END"])]
    ['X = 1.5', 'Y = 2, Z', 'END']
    """
    pending, is_open = None, False

    @cache
    def words_in_use() -> set[str]:
        return set(re.findall(r"[\w']+", " ".join(one for one in lines if one[:1] != "*")))

    for number, line in enumerate(lines, 1):
        if line.startswith("*") and pending and is_open:
            _refuse_a_product(pending, Sentence(line, number), words_in_use())
        if not line or line.startswith("*"):
            continue
        if "OBTAIN" in line and re.search(
            r'\bOBTAIN ?=[^".:]*\.(TXT|CODIL)\b', advice.unquoted(line)
        ):
            raise ParseError(number, advice.ON_DISK)
        for index, piece in enumerate(filter(None, map(str.strip, _PIECE.findall(line)))):
            if pending and is_open and not index and _runs_on(pending.text, piece):
                pending = Sentence(f"{pending.text} {piece}", pending.line)
            else:
                if pending:
                    yield pending
                    if index and "SAY" in pending.text and advice.ends_in_bare_words(pending.text):
                        _refuse_more_words(Sentence(piece, number))
                pending = Sentence(piece, number)
            if len(pending.text) > LONGEST:
                raise ParseError(pending.line, f"this statement has over {LONGEST:,} characters.")
        is_open = not line.endswith((".", ":"))
    if pending:
        yield pending


def _runs_on(before: str, after: str) -> bool:
    return before.endswith(_JOINS) or after.startswith(_JOINS)


def _refuse_more_words(sentence: Sentence) -> None:
    """What follows a SAY on its line, and is no statement, may be meant as more of its words."""
    text = sentence.text
    if re.match(r"END$|(CREATE|OBTAIN) ?=", text) or text.endswith(_JOINS) or len(text) > LONGEST:
        return
    try:
        statement(sentence)
    except ParseError as error:
        why = str(error).removeprefix(f"Line {sentence.line}: ")
        raise ParseError(sentence.line, f"{why} {advice.A_STOP_ENDS_SAY}") from None


def _refuse_a_product(before: Sentence, comment: Sentence, words_in_use: set[str]) -> None:
    """A comment that could be the rest of the sum above it is not guessed at."""
    last_item = advice.unquoted(before.text).rpartition(";")[2]
    if before.text.endswith(_JOINS) or not re.search(r"\b(IS|BECOMES)\b", last_item):
        return
    rest = _PIECE.findall(comment.text)[0].partition(";")[0]
    words = _SUM_MARKS.sub(" ", rest).replace(".", " ").split()
    if words and all(word.isdigit() or word in words_in_use for word in words):
        raise ParseError(
            comment.line,
            f"a line that begins with * is a comment, but {comment.text[:40]} could be the rest "
            f"of the sum on line {before.line}. To multiply, move the * to the end of the line "
            "above. If it is a comment, end the line above with a full stop.",
        )


def value_of(text: str) -> Value:
    """A number if it looks like one, and otherwise words."""
    if not _NUMBER.fullmatch(text):
        return Quoted(text.strip('"')) if '"' in text else text
    if sum(map(str.isdigit, text)) > MOST_DIGITS:
        raise ValueError(f"A number may have up to {MOST_DIGITS} digits.")
    return simplest(Fraction(text.replace(" ", "")))


@v_args(inline=True)
class _Build(Transformer[Any, Any]):
    def start(self, *items: Item) -> tuple[Item, ...]:
        return items

    def negated(self, item: Item) -> Item:
        return replace(item, negated=True)

    def bare(self, subject: Subject) -> Item:
        return Item(*subject)

    def literal(self, subject: Subject, relation: str, *values: str) -> Item:
        return Item(*subject, relation, tuple(value_of(str(value)) for value in values))

    def computed(self, subject: Subject, relation: str, formula: Formula) -> Item:
        return Item(*subject, relation, formula=formula)

    def becomes(self, subject: Subject, formula: Formula) -> Item:
        return Item(*subject, "BECOMES", formula=formula)

    def relation(self, symbol: str = "<>") -> str:
        return symbol.replace("!=", "<>")

    def subject(self, name: str, measure: str | None) -> Subject:
        return Subject(str(name), (measure or "").strip("( )"))

    def binary(self, left: Formula, symbol: str, right: Formula) -> Formula:
        return (*left, *right, Operation(str(symbol), 2))

    def constant(self, text: str) -> Formula:
        value = value_of(text)
        if not isinstance(value, int | Fraction | Quoted):
            raise ValueError("A number has only the digits 0 to 9.")
        return (value,)

    def look_up(self, subject: Subject) -> Formula:
        return (subject,)

    def sign(self, symbol: str, formula: Formula) -> Formula:
        return (*formula, Operation("MINUS", 1)) if symbol == "-" else formula

    def call(self, opening: str, *arguments: Formula) -> Formula:
        name = opening.strip(" (")
        if name != "JOIN" and (name == "ABS") != (len(arguments) == 1):
            raise ValueError("ABS takes one number, and MIN and MAX take two or more.")
        return (*(part for one in arguments for part in one), Operation(name, len(arguments)))


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", transformer=_Build())


@lru_cache(maxsize=4096)
def _items(text: str) -> tuple[Item, ...]:
    items: Any = _parser().parse(text)
    return tuple(replace(item, text=words) for item, words in zip(items, advice.item_texts(text)))


def statement(sentence: Sentence) -> Statement:
    """
    >>> statement(Sentence("AGE > 17, FARE IS = 2 * (ZONES + 1)", 1))
    AGE > 17; FARE IS = 2 * (ZONES + 1).
    """
    text, line = sentence
    try:
        items = _items(text)
    except UnexpectedInput as error:
        at_end = getattr(getattr(error, "token", None), "type", "") == "$END"
        place = len(text) if at_end else error.pos_in_stream or 0
        raise ParseError(line, advice.misread(text, place)) from None
    except ValueError as error:
        raise ParseError(line, f"{text[:60]} cannot be read. {error}") from None
    for index, item in enumerate(items):
        is_last = index == len(items) - 1
        if why := advice.misused(item, is_last):
            if item.name == "SAY" and not is_last:  # a comma may have cut its words short
                why += f" {advice.how_to_say(text, len(text))}"
            raise ParseError(line, why.strip())
    return Statement(items, line)


def named_by(keyword: str, sentence: Sentence) -> str:
    """The NAME in `CREATE = NAME`, or nothing if the sentence is something else."""
    if not re.match(rf"{keyword}\b", sentence.text):
        return ""
    found = re.fullmatch(rf"{keyword} ?= ?([^\W\d][\w' ]*)", sentence.text)
    if not found or re.search(r"\b(IS|NOT|BECOMES)\b", found[1]):
        mend = f" {advice.ON_DISK}" if keyword == "OBTAIN" else ""
        raise ParseError(
            sentence.line, f"write {keyword} = and a name, in a statement by itself.{mend}"
        )
    if found[1] in SYSTEM_WORDS:
        raise ParseError(
            sentence.line, f"{found[1]} is one of CODIL's own words. Choose another name."
        )
    return found[1]


class Vocabulary:
    """The names and values that statements give and ask for, each with its first line."""

    def __init__(self) -> None:
        self.given: dict[str, int] = {}
        self.asked: dict[str, int] = {}
        self.computed: set[str] = set()
        self.has_joins = False  # if so, a computed name may be a word that stands nowhere
        self.initialised: set[str] = set()  # given a value that does not need an earlier one
        self.counted: set[str] = set()
        self.values_given: dict[str, dict[Value, int]] = defaultdict(dict)
        self.values_asked: dict[str, dict[Value, int]] = defaultdict(dict)

    def learn(self, statements: Iterable[Statement], use: str) -> None:
        """Note the words of statements that serve as a "command", a "condition" or "data"."""
        for statement in statements:
            line = statement.line
            for item in statement.items:
                for name, measure in [(item.name, item.measure), *subjects(item)]:
                    if measure:
                        self.counted.add(name)
                for subject in subjects(item):
                    self.asked.setdefault(subject.name, line)
                if item.name in SYSTEM_WORDS:
                    if item.name in ("PRINT", "DELETE", "EACH"):
                        for value in item.values:
                            self.asked.setdefault(written(value), line)
                    continue
                gives = use == "data" or use == "command" and item is statement.items[-1]
                (self.given if gives else self.asked).setdefault(item.name, line)
                self.has_joins |= gives and is_a_join(item.formula)
                if gives and item.formula:
                    self.computed.add(item.name)
                if gives and Subject(item.name) not in subjects(item):
                    self.initialised.add(item.name)
                for value in item.values:
                    values = self.values_given if gives else self.values_asked
                    values[item.name].setdefault(value, line)


def slip_for(word: str, known: Iterable[str]) -> str:
    """A known word that one slip of the fingers would turn into this one, if there is any.

    >>> slip_for("MAMAL", ["MAMMAL"]), slip_for("ROOM A", ["ROOM B"]), slip_for("JUG1", ["JUG2"])
    ('MAMMAL', '', '')
    """
    return next((other for other in known if _one_slip_apart(word, other)), "")


class Spelling:
    """An index for `slip_for`. Two words a slip apart are the same once a letter is left out."""

    def __init__(self, known: Iterable[str]) -> None:
        self._known = list(known)
        self._places: dict[int, list[int]] = defaultdict(list)
        for place, word in enumerate(self._known):
            for key in _shortenings(word):
                self._places[key].append(place)

    def slip_for(self, word: str) -> str:
        places = {place for key in _shortenings(word) for place in self._places.get(key, ())}
        return slip_for(word, (self._known[place] for place in sorted(places)))


def _shortenings(word: str) -> set[int]:
    shorter = (word[:n] + word[n + 1 :] for n in range(min(len(word), 100) + 1))
    return {hash(word), hash(word.replace(" ", "")), *map(hash, shorter)}


def _one_slip_apart(typed: str, known: str) -> bool:
    if typed == known or abs(len(typed) - len(known)) > 1:
        return False
    if typed.replace(" ", "") == known.replace(" ", ""):
        return True
    first = next((n for n, pair in enumerate(zip(typed, known)) if pair[0] != pair[1]), None)
    first = min(len(typed), len(known)) if first is None else first
    a, b = typed[first:], known[first:]
    word = known[:first].rpartition(" ")[2] + b.partition(" ")[0]
    if len(word) < 4 or (a[:1] + b[:1]).isdigit():
        return False
    return a[1:] in (b, b[1:]) or a == b[1:] or a[1::-1] + a[2:] == b


def register_magic(shell: Any, name: str, work: Callable[[str], object]) -> None:
    """`%%name variable` hands the cell to `work`, and keeps what that returns."""

    def magic(line: str, cell: str) -> object:
        variable = line.strip()
        if variable and not variable.isidentifier():
            raise ParseError(
                1, f"only a name for the result may follow %%{name}, as in %%{name} mine."
            )
        result = work("\n" + cell)  # so that lines are numbered as they are in the cell
        if variable:
            shell.user_ns[variable] = result
        return result

    shell.register_magic_function(magic, "cell", name)
