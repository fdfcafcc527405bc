"""Say what is wrong with a statement that cannot be read, and how to mend it."""

import re
from collections.abc import Iterator

from coursekit.codil.language import COMMANDS, SYSTEM_WORDS, meant, written
from coursekit.core.codil import Item, is_number

QUOTED = re.compile(r'("[^"]*")')
A_STOP_ENDS_SAY = (
    'A full stop or a colon ends what SAY says, unless it is in quotes: SAY = "Stop. Look: a cat!"'
)
ON_DISK = 'The name of a file on disk goes in quotes: OBTAIN = "zoo.txt".'

_SEMICOLON = "Put a semicolon between tests that must all be true."
_ALTERNATIVES = "Give each alternative a statement of its own."
WRONG_JOINS = {
    "AND": f"CODIL takes AND for part of a name or a value. {_SEMICOLON} In a list, write &.",
    "OR": f"CODIL takes OR for part of a name or a value. {_ALTERNATIVES}",
    "&": f"The sign & joins only the values of one name, as in LEGS = 2 & 4. {_SEMICOLON}",
    "|": f"The sign | is no part of CODIL. {_ALTERNATIVES}",
}


def unquoted(text: str) -> str:
    """The text with nothing between its quotation marks."""
    return QUOTED.sub('""', text)


def ends_in_bare_words(text: str) -> bool:
    """Whether a statement ends with SAY and some words that are not in quotes."""
    return bool(re.search(r'(^|[,;] ?)SAY ?=[^"]*$', unquoted(text)))


def how_to_say(text: str, place: int) -> str:
    """The mend for a statement that goes wrong at this place, if that is in the words of a SAY."""
    masked = QUOTED.sub(lambda found: '"' * len(found[0]), text)
    say = re.search(r"(^|[,;] ?)SAY ?= ?", masked)
    if not say or place < say.end() or not (words := text[say.end() :]):
        return ""
    if re.search("[,;].*([=<>]|BECOMES)", masked[say.end() :]):
        return ""  # further items, it seems, rather than words
    if '"' in words:
        return (
            'Put all the words in one pair of quotes, with no " inside. To say the value of a '
            'fact among them, write SAY IS = JOIN("The total is ", TOTAL).'
        )
    if words[0] == words[-1] == "'":
        words = words[1:-1]
    why = "A comma or a semicolon begins a new item. " if re.search("[,;]", words) else ""
    example = words if len(words) <= 80 else "Hello, world!"
    return f'{why}To say words with their punctuation, put them in quotes: SAY = "{example}".'


def item_texts(text: str) -> Iterator[str]:
    start = depth = 0
    for mark in re.finditer(r'"[^"]*"|[(),;]|$', text):
        depth += {"(": 1, ")": -1}.get(mark[0], 0)
        if mark[0] in ("", ",", ";") and not depth:
            yield text[start : mark.start()].strip()
            start = mark.end()


def wrong_join(item: str) -> str:
    """The word or sign, if any, by which an item joins two tests as other languages do."""
    item = re.sub(r"\bSAY\b.*", "", unquoted(item))
    if found := re.search(r"\b(AND|OR)\b|\|", item):
        return found[0]
    before, sign, after = item.partition("&")
    follows_a_value = re.search(r"(?<![<>])=|<>|\w NOT\b", before)
    begins_a_test = re.search(r"^&|[=<>]|\bNOT\b", after)
    return sign if begins_a_test or not follows_a_value else ""


def misread(text: str, place: int) -> str:
    """Why a statement stops fitting the grammar at this place."""
    before, rest = text[:place].strip(), text[place:]
    bare = unquoted(before)
    unclosed = bare.count("(") - bare.count(")")
    item = "".join(list(item_texts(bare + ")" * unclosed))[-1:])
    whole_item = item + re.split("[,;]", unquoted(text[len(before) :]))[0]
    is_formula = re.search(r"\b(IS|BECOMES)\b", item)
    if text.count('"') % 2:
        mend = "A quotation mark has no partner. Quoted text begins and ends on one line."
    elif saying := how_to_say(text, place):
        mend = saying
    elif join := wrong_join(whole_item):
        mend = WRONG_JOINS[join]
    elif unclosed and not rest or rest.startswith(")"):
        mend = "The brackets do not match."
    elif before.endswith(" IS"):
        mend = "IS needs a comparison after it, as in TOTAL IS = PRICE * 2."
    elif not rest:
        mend = "Something is missing from its end."
    elif is_formula and (rest[0] in '"&' or '"' in item or "JOIN" in item):
        mend = 'Text is built by one JOIN, with commas: LINE IS = JOIN("Room ", N + 1, "!").'
    elif measure := re.match(r"\( ?(\w+) ?\)", rest):
        mend = "The functions are ABS, MIN, MAX and JOIN. A name can have (NUMBER) or (REPEATS)."
        mend += meant(measure[1], [], ["NUMBER", "REPEATS"])
    elif re.search(r"\d,$", before) and rest[0].isdigit():
        mend = "A comma joins items, so write numbers like 1200 or 2.5."
    elif rest[0] in "+-*/(" and not is_formula and re.search("[=<>]", item):
        mend = 'Arithmetic needs IS, as in X IS = X + 1. Text needs quotes, as in "A-1".'
    elif rest[0] in "+-*/" and not is_formula:
        mend = "An item begins with one name. Put the arithmetic on the right: X IS = 15 - Y."
    elif rest[0] in "=<>" and re.search("[=<>]", item) and not before.endswith(tuple("=<>")):
        mend = "Is a semicolon or a full stop missing between two items?"
    else:
        mend = "An item looks like APE, LEGS = 4, LEGS > 2 or TOTAL IS = PRICE * 2."
    where = f"after {before[-60:]}" if before else "at the start"
    found = f"cannot read {rest[:30]}" if rest else "finds nothing"
    return f"{where}, CODIL {found}. {mend}"


def misused(item: Item, is_last: bool) -> str:
    """Why an item that fits the grammar has no meaning, if it has none."""
    name, values = item.name, item.values
    if name == "OBTAIN":
        return (
            "OBTAIN stands alone in its statement, and not inside a file or a TANTALIZE problem. "
            "Is an END missing?"
        )
    if name in ("CREATE", "END"):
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
        has_work = values or (name == "SAY" and item.formula)
        if item.relation != "=" or not has_work or item.measure:
            return f"{name} is followed by = and what it is to work on."
        if name.startswith("$") and not (type(values[0]) is int and 1 <= values[0] <= 1000):
            return f"{name} takes a whole number from 1 to 1000."
    if item.measure and not item.relation:
        return f"{item.text} is a number, so compare it with something: {item.text} > 0."
    if item.relation[:1] in ("<", ">") and item.relation != "<>":
        for word in (written(value) for value in values if not is_number(value)):
            if join := wrong_join(item.text):
                return WRONG_JOINS[join]
            return (
                f"{word} is a word here, and only numbers have an order. To compare with the "
                f"fact of that name, write {name} IS {item.relation} {word}."
            )
    return ""
