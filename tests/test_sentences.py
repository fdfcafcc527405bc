"""The grammar, against a regular expression for the same language."""

import random
import re

import pytest
from test_maze import EXAMPLE

from coursekit import CourseError
from coursekit.maze import GRAMMAR, Maze, parse

SUBJECT, VERB = "((a|the) (rat|rodent)|einstein|he|it)", "(ran|moved|scurried|pushed)"
OBJECT = "(squares?|cells?|button)"
LANGUAGE = re.compile(
    f"{SUBJECT} {VERB} ([1-9][0-9]* {OBJECT} (up|down|left|right)|(a|the) {OBJECT})"
)


def leaves(tree):
    return (
        [tree] if isinstance(tree, str) else [word for child in tree[1:] for word in leaves(child)]
    )


def test_the_parser_accepts_just_the_language():
    rng, accepted = random.Random(0), 0
    words = [word for name in list(GRAMMAR)[2:] for word in GRAMMAR[name]]
    words += ["he", "einstein", "0", "12", "-1", "²", "1.5", "number", "NUMBER", "verb"]
    for _ in range(3000):
        line = rng.choice(
            ["the rat ran 2 squares up", "it pushed a button", "he moved 1 cell left"]
        ).split()
        at = rng.randrange(len(line) + 1)
        line[at : at + rng.randrange(2)] = rng.choices(words, k=rng.randrange(2))
        result = parse(" ".join(line))
        assert bool(result) == bool(LANGUAGE.fullmatch(" ".join(line)))
        accepted += bool(result)
        assert leaves(result.tree) == line if result else result.expected and result.picture()
    assert accepted > 500


@pytest.mark.parametrize(
    "line, word, expected",
    [
        ("the rat ran squares 2 up", "squares", ["NUMBER", "a", "the"]),
        ("a einstein moved 1 cell down", "einstein", ["rat", "rodent"]),
        ("he ran 2 cells", None, ["up", "down", "left", "right"]),
        ("he ran 2 cells up down", "down", ["the end of the sentence"]),
        ('"".', None, ["a", "the", "einstein", "he", "it"]),
    ],
)
def test_the_word_at_fault_and_what_was_expected(line, word, expected):
    result = parse(line)
    assert (result.tree, result.word, result.expected) == (None, word, expected)
    film = result.film()
    assert len({(f.width, f.height) for f in map(film.frame, film.steps)}) == 1
    assert film.frame(film.steps[-1]).description.endswith(result.reason)


def test_follow():
    lines = [
        '"The rat ran 2 squares up".\r\n',
        "",
        '"".',
        "it pushed 3 button left",
        "he ran 1 cell down.",
    ]
    lines += [
        "he ran the square",
        "he ran 1 cell up",
        "he ran 9" + "9" * 5000 + " cells up",
        "he ran 1 cell up",
    ]
    good, garbled, bad = "Valid move", "Not a valid sentence", "Not a valid move"
    assert EXAMPLE.follow(lines) == [good, garbled, good, good, good, good, bad]
    assert EXAMPLE.follow("he ran 4 cells up") == [bad], "the far square is free, but not the way"
    assert EXAMPLE.follow(["he pushed the button"]) == [bad] and EXAMPLE.follow([]) == []


@pytest.mark.parametrize(
    "grammar, message",
    [
        ({"sentence": ["sentence a", "a"]}, "sentence.*own name"),
        ({"sentence": ["a sentence", "a sentence", "b"]}, "50,000"),
        ({"sentence": ["x x x x x x x x x x sentence"], "x": [""]}, "deep"),
        ({"start": ["a"]}, "'sentence'"),
        ({"sentence": "a"}, "'a'.*list"),
    ],
)
def test_a_bad_grammar_gets_a_message(grammar, message):
    with pytest.raises(CourseError, match=message):
        parse("a " * 30, grammar)


@pytest.mark.parametrize(
    "kind, pushes, has_it",
    [("a", "", True), ("b", "", False), ("b", "2", False), ("b", "21", True)]
    + [("c", "12", True), ("c", "21", False)],
)
def test_the_rat_has_the_cheese_only_by_the_rules_of_its_maze(kind, pushes, has_it):
    lines = []
    for button in pushes:
        lines += [
            f"he ran {button} cells right",
            "he pushed the button",
            f"he ran {button} cells left",
        ]
    journey = Maze.from_drawing(f"kind {kind}\nS12G").listen([*lines, "he ran 3 cells right"])
    assert journey.rat == (3, 0)
    assert ("reached the cheese" in journey.reason) == has_it
    assert ("That is the cheese!" in journey.picture().description) == has_it
