"""Items, statements and files, and the grammar that reads them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, NamedTuple

from lark import Lark, Transformer, UnexpectedInput, v_args

from coursekit.codil.errors import Slip
from coursekit.codil.sentences import Sentence
from coursekit.codil.values import MOST_DIGITS, Number, Value, is_number, simplest, written
from coursekit.words import nearest, series

_GRAMMAR = r"""
    start:     signed (_AND signed)*
    ?signed:   item | _NOT item                      -> negated
    item:      subject                               -> bare
             | subject relation VALUE ("&" VALUE)*   -> literal
             | subject _IS comparing sum             -> computed
             | subject _BECOMES sum                  -> becomes
    relation:  RELATION | _NOT
    comparing: RELATION -> relation | _NOT -> relation  // apart, so that no VALUE can follow
    subject:   NAME [MEASURE]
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
    NUMBER: /\d*\.?\d+/
    NAME: /(?!(IS|NOT|BECOMES)\b)\$?[^\W\d][\w']*( (?!(IS|NOT|BECOMES)\b)[\w']+)*/
    VALUE: /"[^"]*"|[-+]? ?\d*\.?\d+(?! ?[\w'.])|\w[\w']*(( |(?<=\d)\.|(?<!\d)-(?!\d))[\w']+)*/
    %ignore " "
"""
_NUMBER = re.compile(r"[-+]? ?[0-9]*\.?[0-9]+")

COMMANDS = ("PRINT", "SAY", "DELETE", "REMEMBER", "$FACTS", "$FORGET", "$MEMORY")
SYSTEM_WORDS = (*COMMANDS, "CREATE", "END", "OBTAIN", "EACH", "MEMORY", "$CHANGED")


class Subject(NamedTuple):
    name: str
    measure: str = ""  # NUMBER or REPEATS


class Operation(NamedTuple):
    symbol: str
    operands: int


Formula = tuple[Number | Subject | Operation, ...]  # each operation follows its operands


@dataclass(frozen=True)
class Item:
    name: str
    measure: str = ""
    relation: str = ""  # empty for a bare name
    values: tuple[Value, ...] = ()
    formula: Formula = ()
    negated: bool = False
    text: str = ""

    @property
    def can_be_obeyed(self) -> bool:
        return not (self.negated or self.measure or self.relation == "<>")

    @property
    def changes_itself(self) -> bool:
        """Whether it is like X IS = X + 1, which can only be meant as a command."""
        symbols = {part.symbol for part in self.formula if isinstance(part, Operation)}
        plain = not self.measure and symbols.isdisjoint(["ABS", "MIN", "MAX"])
        return self.relation == "=" and plain and Subject(self.name) in self.subjects()

    def subjects(self) -> list[Subject]:
        """The facts that its formula looks up."""
        return [part for part in self.formula if isinstance(part, Subject)]


@dataclass(frozen=True)
class Statement:
    items: tuple[Item, ...]
    line: int

    def __repr__(self) -> str:
        return "; ".join(item.text for item in self.items) + "."


File = tuple[Statement, ...]
Files = Mapping[str, File]


def value_of(text: str) -> Value:
    """A number if it looks like one, and otherwise words."""
    if not _NUMBER.fullmatch(text):
        return text.strip('"')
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

    def constant(self, digits: str) -> Formula:
        number = value_of(digits)
        if not isinstance(number, int | Fraction):
            raise ValueError("A number has only the digits 0 to 9.")
        return (number,)

    def look_up(self, subject: Subject) -> Formula:
        return (subject,)

    def sign(self, symbol: str, formula: Formula) -> Formula:
        return (*formula, Operation("MINUS", 1)) if symbol == "-" else formula

    def call(self, opening: str, *arguments: Formula) -> Formula:
        name = opening.strip(" (")
        if (name == "ABS") != (len(arguments) == 1):
            raise ValueError("ABS takes one number, and MIN and MAX take two or more.")
        return (*(part for one in arguments for part in one), Operation(name, len(arguments)))


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", transformer=_Build())


@lru_cache(maxsize=4096)
def _items(text: str) -> tuple[Item, ...]:
    items: Any = _parser().parse(text)
    return tuple(replace(item, text=words) for item, words in zip(items, _item_texts(text)))


def _item_texts(text: str) -> Iterator[str]:
    start = depth = 0
    for mark in re.finditer(r'"[^"]*"|[(),;]|$', text):
        depth += {"(": 1, ")": -1}.get(mark[0], 0)
        if mark[0] in ("", ",", ";") and not depth:
            yield text[start : mark.start()].strip()
            start = mark.end()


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
        raise Slip(line, _misread(text[:place].strip(), text[place:])) from None
    except ValueError as error:
        raise Slip(line, f"{text[:60]} cannot be read. {error}") from None
    for index, item in enumerate(items):
        if why := _misused(item, is_last=index == len(items) - 1):
            raise Slip(line, why)
    return Statement(items, line)


def _misread(before: str, rest: str) -> str:
    item = "".join(list(_item_texts(before + ")" * (before.count("(") - before.count(")"))))[-1:])
    is_formula = re.search(r"\b(IS|BECOMES)\b", item)
    if before.count("(") != before.count(")") and not rest or rest.startswith(")"):
        mend = "The brackets do not match."
    elif before.endswith(" IS"):
        mend = "IS needs a comparison after it, as in TOTAL IS = PRICE * 2."
    elif not rest:
        mend = "Something is missing from its end."
    elif measure := re.match(r"\( ?(\w+) ?\)", rest):
        mend = "The functions are ABS, MIN and MAX, and a name can have (NUMBER) or (REPEATS)."
        mend += meant(measure[1], [], _MEASURES)
    elif re.search(r"\d,$", before) and rest[0].isdigit():
        mend = "A comma joins items, so write numbers like 1200 or 2.5."
    elif rest[0] in "+-*/(" and not is_formula and re.search("[=<>]", item):
        mend = 'Arithmetic needs IS, as in X IS = X + 1. Put other marks in quotes: "A-1".'
    elif rest[0] in "+-*/" and not is_formula:
        mend = "An item begins with one name. Put the arithmetic on the right: X IS = 15 - Y."
    elif rest[0] in "=<>" and re.search("[=<>]", item) and not before.endswith(tuple("=<>")):
        mend = "Is a semicolon or a full stop missing between two items?"
    else:
        mend = "An item looks like APE, LEGS = 4, LEGS > 2 or TOTAL IS = PRICE * 2."
    where = f"after {before[-60:]}" if before else "at the start"
    found = f"cannot read {rest[:30]}" if rest else "finds nothing"
    return f"{where}, CODIL {found}. {mend}"


_MEASURES = ("NUMBER", "REPEATS")


def _misused(item: Item, is_last: bool) -> str:
    """Why an item that fits the grammar has no meaning, if it has none."""
    name, values = item.name, item.values
    if name in ("CREATE", "END", "OBTAIN"):
        return f"{name} stands alone in its statement, and not inside a file. Is an END missing?"
    first, _, rest = name.partition(" ")
    if rest and first in (*COMMANDS, "EACH") and not item.relation:
        return f"{first} needs an equals sign: {first} = {rest}."
    if name.startswith("$") and name not in SYSTEM_WORDS:
        return (
            f"there is no {name}.{meant(name, [word for word in SYSTEM_WORDS if word[0] == '$'])}"
        )
    if (name in COMMANDS or item.relation == "BECOMES") and (not is_last or item.negated):
        return f"{item.text} is a command, and only the last item of a statement is obeyed."
    if name == "EACH" and (is_last or len(values) != 1 or item.negated):
        return "EACH takes one file, and then what to do, as in EACH = ANIMALS; PRINT = NAME."
    if (name in COMMANDS or name == "EACH") and item.text != "PRINT":
        if item.relation != "=" or not values or item.measure:
            return f"{name} is followed by = and what it is to work on."
        if name.startswith("$") and not (type(values[0]) is int and 1 <= values[0] <= 1000):
            return f"{name} takes a whole number from 1 to 1000."
    if item.measure and not item.relation:
        return f"{item.text} is a number, so compare it with something: {item.text} > 0."
    if item.relation[:1] in ("<", ">") and item.relation != "<>":
        for word in (written(value) for value in values if not is_number(value)):
            return (
                f"{word} is a word here, and only numbers have an order. To compare with the "
                f"fact of that name, write {name} IS {item.relation} {word}."
            )
    return ""


def meant(word: str, known: Iterable[str], others: Iterable[str] = ()) -> str:
    """Offer the nearest of all these words or, if none is near, list the `known` ones."""
    known = list(known)
    if closest := nearest(word, [*known, *others], cutoff=0.62):
        return f" Did you mean {closest}?"
    return f" Those that are known: {series(known, 20)}." if known else ""


def named_by(keyword: str, sentence: Sentence) -> str:
    """The NAME in `CREATE = NAME`, or nothing if the sentence is something else."""
    if not re.match(rf"{keyword}\b", sentence.text):
        return ""
    found = re.fullmatch(rf"{keyword} ?= ?([^\W\d][\w' ]*)", sentence.text)
    if not found or re.search(r"\b(IS|NOT|BECOMES)\b", found[1]):
        raise Slip(sentence.line, f"write {keyword} = and a name, in a statement by itself.")
    if found[1] in SYSTEM_WORDS:
        raise Slip(sentence.line, f"{found[1]} is one of CODIL's own words. Choose another name.")
    return found[1]
