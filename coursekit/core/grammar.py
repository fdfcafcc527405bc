"""Sentences for the rat, as in lesson 07: a grammar, a parser, and what a sentence means.

>>> tree = Parser(GRAMMAR, "he ran 2 squares left".split()).parse()
>>> tree[:4]
('sentence', ('subject', 'he'), ('verb', 'ran'), ('NUMBER', '2'))
>>> corridor = Maze((".....",), start=(4, 0), goal=(0, 0), buttons=(), kind="a")
>>> obey(corridor, corridor.start, tree)
((2, 0), True)
>>> tell(corridor, [(4, 0), (3, 0), (2, 0)])
['the rat ran 2 squares left']

This parser backtracks, as the lesson's does, and also builds the tree. It reads any grammar that
has a rule called "sentence", unless a rule leads back to itself before taking a word.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from .maze import DIRECTIONS, Maze, Square, way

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
END = "the end of the sentence"


class Try(NamedTuple):
    """One look at one word, with the tree as it then stood."""

    at: int
    wanted: str
    matched: bool
    open_nodes: tuple[Tree, ...]  # from the root down, each with its finished children


class Parser:
    """Recursive descent: to read a name, try each of its alternatives in turn."""

    def __init__(self, grammar: Grammar, words: list[str]) -> None:
        self.rules = {name: [one.split() for one in choices] for name, choices in grammar.items()}
        self.words = words
        self.tries: list[Try] = []

    def parse(self) -> Tree | None:
        """The tree of the first way to read all the words as a sentence, or None."""
        for tree, end in self.symbol("sentence", 0, ()):
            if self.look(END, end, (tree,)):
                return tree
        return None

    def symbol(self, symbol: str, at: int, above: tuple[Tree, ...]) -> Iterator[tuple[Tree, int]]:
        """Every way to read this symbol from word `at`: its tree, and where it ends.

        `above` holds the unfinished trees that it is a part of. They are only for the record.
        """
        if symbol in self.rules:
            for symbols in self.rules[symbol]:
                yield from self.sequence((symbol,), symbols, at, above)
        elif self.look(symbol, at, above):
            word = self.words[at]
            leaf = ("NUMBER", word) if symbol == "NUMBER" else word
            yield leaf, at + 1

    def sequence(
        self, node: Tree, symbols: Sequence[str], at: int, above: tuple[Tree, ...]
    ) -> Iterator[tuple[Tree, int]]:
        """Every way to read these symbols one after another, as further children of the node."""
        if not symbols:
            yield node, at
            return
        for child, end in self.symbol(symbols[0], at, (*above, node)):
            yield from self.sequence((*node, child), symbols[1:], end, above)

    def look(self, wanted: str, at: int, open_nodes: tuple[Tree, ...]) -> bool:
        """Whether word `at` is the one that is wanted."""
        word = self.words[at] if at < len(self.words) else END
        is_a_number = bool(re.fullmatch("0*[1-9][0-9]*", word))  # from 1 up
        matched = is_a_number if wanted == "NUMBER" else word == wanted
        self.tries.append(Try(at, wanted, matched, open_nodes))
        return matched


# What the sentences mean


def parts_of(tree: Tree) -> dict[str, Any]:
    """The first child of each part of a sentence, as in {"verb": "ran", "direction": "up", ...}."""
    return {part[0]: part[1] for part in tree[1:]}


def obey(maze: Maze, rat: Square, tree: Tree) -> tuple[Square, bool]:
    """Where a sentence leads and True, or else the square at which it fails and False."""
    parts = parts_of(tree)
    if "direction" not in parts:  # it is about a button: the form alone decides the meaning
        return rat, maze.button_at(rat) is not None
    dx, dy = DIRECTIONS[parts["direction"]]
    for _ in range(int(parts["NUMBER"].lstrip("0")[:9])):  # nine digits pass any maze's edge
        rat = rat[0] + dx, rat[1] + dy
        if not maze.is_free(rat):
            return rat, False
    return rat, True


def tell(maze: Maze, path: Sequence[Square]) -> list[str]:
    """A sentence for each straight run of a path, and one for each button when it is first met."""
    sentences, pressed, run = [], set(), 0
    ways = [None, *map(way, path, path[1:]), None]  # into each square, and out of the last
    for step, here in enumerate(path):
        button = maze.button_at(here)
        is_new = button is not None and button not in pressed
        if step > 0:
            run += 1
        if run and (is_new or ways[step + 1] != ways[step]):
            sentences.append(
                f"the rat ran {run} {'square' if run == 1 else 'squares'} {ways[step]}"
            )
            run = 0
        if is_new:
            sentences.append("the rat pushed the button")
            pressed.add(button)
    return sentences
