"""A recursive-descent parser for any small grammar, and the grammar of the rat's sentences."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from coursekit.display import Draw, Film, Picture
from coursekit.display.result import Result
from coursekit.errors import CourseError
from coursekit.maze import pictures
from coursekit.words import quote

Grammar = Mapping[str, Sequence[str]]
Tree = Any  # (name, child, ...), where a child is a tree or a word

# Each name has its alternatives. A symbol with no rule of its own is a word, except for NUMBER.
GRAMMAR = {
    "sentence": ["subject verb NUMBER object direction", "subject verb article object"],
    "subject": ["article animal", "einstein", "he", "it"],
    "article": ["a", "the"],
    "animal": ["rat", "rodent"],
    "verb": ["ran", "moved", "scurried", "pushed"],
    "object": ["square", "squares", "cell", "cells", "button"],
    "direction": ["up", "down", "left", "right"],
}

_END = "the end of the sentence"
_DEEPEST = 60
_MOST_TRIES = 50_000


def words_of(line: str) -> list[str]:
    """
    >>> words_of('"It moved 3 squares left".')
    ['it', 'moved', '3', 'squares', 'left']
    """
    if not isinstance(line, str):
        raise CourseError(f"A sentence is a string, not {quote(line)}.")
    return line.strip().rstrip(". ").strip('"“”').rstrip(". ").lower().split()


class Try(NamedTuple):
    """One look at one word, with the tree as it then stood."""

    at: int
    wanted: str
    matched: bool
    open_nodes: tuple[Tree, ...]  # from the root down, each with its finished children


class Parse(Result):
    """Truthy when the words are a sentence. Otherwise `word` is the one at fault."""

    def __init__(self, line: str, grammar: Grammar) -> None:
        self.words, self._rules = words_of(line), rules_of(grammar)
        self.tries: list[Try] = []
        self.tree: Tree | None = None
        for tree, at in self._symbol("sentence", 0, ()):
            if self._look(_END, at, (tree,)):
                self.tree = tree
                break
        self.at = max(one.at for one in self.tries)  # the furthest that any attempt came
        failed = [one.wanted for one in self.tries if one.at == self.at and not self.tree]
        self.expected = list(dict.fromkeys(failed))
        self.word = self.words[self.at] if self.at < len(self.words) and not self.tree else None
        self.outcome, self.reason = "valid" if self.tree else "not valid", self._reason()

    def _look(self, wanted: str, at: int, open_nodes: tuple[Tree, ...]) -> bool:
        if len(self.tries) > _MOST_TRIES:
            raise CourseError(
                f"The parser has given up after {_MOST_TRIES:,} tries. The grammar offers too many "
                "ways to read the same words."
            )
        word = self.words[at] if at < len(self.words) else _END
        matched = (
            bool(re.fullmatch("0*[1-9][0-9]*", word)) if wanted == "NUMBER" else word == wanted
        )
        self.tries.append(Try(at, wanted, matched, open_nodes))
        return matched

    def _symbol(self, symbol: str, at: int, above: tuple[Tree, ...]) -> Iterator[tuple[Tree, int]]:
        """Every way to read this symbol from word `at`: its tree, and where it ends."""
        if len(above) > _DEEPEST:
            raise CourseError(_too_deep(above))
        if symbol in self._rules:
            for symbols in self._rules[symbol]:
                yield from self._sequence((symbol,), symbols, at, above)
        elif self._look(symbol, at, above):
            yield ("NUMBER", self.words[at]) if symbol == "NUMBER" else self.words[at], at + 1

    def _sequence(
        self, node: Tree, symbols: Sequence[str], at: int, above: tuple[Tree, ...]
    ) -> Iterator[tuple[Tree, int]]:
        if not symbols:
            yield node, at
            return
        for child, end in self._symbol(symbols[0], at, (*above, node)):
            yield from self._sequence((*node, child), symbols[1:], end, above)

    def _reason(self) -> str:
        if self.tree:
            return "It is a sentence."
        wanted = [_in_words(symbol) for symbol in self.expected]
        choices = " or ".join(filter(None, [", ".join(wanted[:-1]), wanted[-1]]))
        found = (
            "The words run out"
            if self.word is None
            else f"Word {self.at + 1} is {quote(self.word)}"
        )
        return f"{found}, where {choices} was expected."

    def picture(self) -> Picture:
        """The tree, or as much of one as the furthest attempt grew."""
        if self.tree:
            return pictures.parse_tree(self.words, self.tree)
        furthest = next(one for one in self.tries if one.at == self.at)
        return pictures.parse_tree(self.words, _grown(furthest, ()), self.at, failed=True)

    def film(self, draw: Draw | None = None) -> Film:
        """One frame for each word that the parser looks for."""
        trees = [_grown(one, self.words) for one in self.tries[:2000]]
        depth = max(map(pictures.height_of, trees))

        def frame(step: int) -> Picture:
            one = self.tries[step - 1]
            back = step > 1 and one.at < self.tries[step - 2].at
            caption = f"That way fails, so back up to word {one.at + 1}. " * back
            place = f"For {one.open_nodes[-1][0]}, look" if one.wanted != _END else "Look"
            caption += f"{place} for {_in_words(one.wanted)}: {'yes' if one.matched else 'no'}."
            caption += f" {self!r}" * (step == len(self.tries))
            picture = pictures.parse_tree(
                self.words, _grown(one, self.words), one.at, not one.matched, depth
            )
            return picture.saying(caption)

        return Film(range(1, len(self.tries) + 1), frame)

    def heading(self) -> str:
        return "Valid." if self else "Not a sentence."


def _too_deep(open_nodes: tuple[Tree, ...]) -> str:
    unbegun = [node[0] for node in open_nodes[-_DEEPEST // 2 :] if len(node) == 1]
    if len(unbegun) < _DEEPEST // 2:
        return (
            f"The tree goes over {_DEEPEST} levels deep, which is the limit. Shorten the sentence."
        )
    name = max(unbegun, key=unbegun.count)
    return (
        f"The rule for {name} begins with its own name, so the parser calls it for ever. Put the "
        f"name later in the rule. Or if you meant the word {name!r}, call the rule something else."
    )


def _in_words(symbol: str) -> str:
    return {"NUMBER": "a number from 1 up", _END: _END}.get(symbol, repr(symbol))


def _grown(one: Try, words: Sequence[str]) -> Tree:
    """The open nodes closed up into one tree, with the word just matched."""
    children: tuple[Tree, ...] = ()
    if one.matched and one.at < len(words):
        children = (("NUMBER", words[one.at]) if one.wanted == "NUMBER" else words[one.at],)
    for node in reversed(one.open_nodes):
        children = ((*node, *children),)
    return children[0]


def rules_of(grammar: Grammar) -> dict[str, list[list[str]]]:
    if not isinstance(grammar, Mapping) or "sentence" not in grammar:
        raise CourseError("A grammar is a dictionary of rules, and one must be called 'sentence'.")
    for name, choices in grammar.items():
        if not (
            isinstance(choices, list | tuple)
            and choices
            and all(isinstance(c, str) and len(c.split()) < 13 for c in choices)
        ):
            raise CourseError(
                f"The rule for {name} is {quote(choices)}. Give a list of alternatives, each a "
                "string of up to 12 symbols, such as ['a', 'the']."
            )
    return {name: [choice.split() for choice in choices] for name, choices in grammar.items()}


def parse(line: str, grammar: Grammar = GRAMMAR) -> Parse:
    """
    >>> parse("it pushed a button").tree[1:3]
    (('subject', 'it'), ('verb', 'pushed'))
    >>> parse("the rat ran squares 2 up")
    Not a sentence. Word 4 is 'squares', where a number from 1 up, 'a' or 'the' was expected.
    """
    return Parse(line, grammar)
