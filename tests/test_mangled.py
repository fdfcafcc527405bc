"""The smaller readers, on mangled input: a result or a CourseError. The larger have their own."""

import random
import re

import pytest

from coursekit import CourseError
from coursekit.classroom import handins, statements
from coursekit.classroom.assignment import read_assignment
from coursekit.classroom.downloads import File
from coursekit.classroom.key import Key, read_key
from coursekit.classroom.personal_puzzles import LEVELS, puzzles_for
from coursekit.classroom.roster import Student
from coursekit.maze import GRAMMAR, Maze, formats, parse
from coursekit.pieces import Board, chess
from coursekit.puzzles import Roads, marbles, tiles
from coursekit.tantalize.dialogue import Dialogue
from tools.notebooks import ROOT

MAZE = Maze.from_drawing("S..\n.#1\n..G")
KEY = Key("0", "easy", {Student("Al"): puzzles_for("a", LEVELS["easy"])}).as_json().decode()
NOTEBOOK = re.sub("base64,[^\\\\]*", "", (ROOT / "exercises/08-codil.ipynb").read_text("utf-8"))


def key(text, folder):
    (folder / "key.json").write_text(text, encoding="utf-8")
    return read_key(folder)


def hand_in(text, folder):
    (folder / "a.ipynb").write_text(text, encoding="utf-8")
    cells = handins.read(File(folder / "a.ipynb", "a.ipynb", 0)).code
    return [statements.split(source) for source in cells[:4]]


def assignment(text, folder):
    (folder / "a.toml").write_text(text, encoding="utf-8")
    return read_assignment(folder / "a.toml")


def dialogue(text, _):
    talk = Dialogue()
    for line in text.splitlines():
        talk = talk.after(line)
    return talk


def grammar(text, _):
    rules = {rule.partition("=")[0]: rule.partition("=")[2].split("|") for rule in text.split("\n")}
    return parse("the rat ran 2 cells up", rules).picture()


READERS = {
    "sentence": ('"the rat ran 2 squares down".', lambda text, _: MAZE.listen([text]).picture()),
    "grammar": ("\n".join(f"{name}={'|'.join(r)}" for name, r in GRAMMAR.items()), grammar),
    "path": ("[0,0]\n[1,0]\n[2,0]\n", lambda text, _: MAZE.check(formats.read_path(text))),
    "roads": ("SA AB BG", lambda text, _: Roads(text.split()).picture()),
    "tiles": ("1 2 3 4 5 6 _ 7 8", lambda t, _: tiles.solve(t.replace(" ", ""), "12345678_", 99)),
    "marbles": ("W W _ B B", lambda text, _: marbles.moves(text.replace(" ", ""))),
    "board": (". . #\n. . .", lambda text, _: Board.from_drawing(text)._repr_html_()),
    "chess": ("r . k\np # .\n. . P\nK . R", lambda text, _: chess.from_drawing(text).moves()),
    "dialogue": (
        "SOLVE: A\nEND.\nSTART & UP\nN = 0. END.\n4: N = 1. END.\nN IS = N + 1.",
        dialogue,
    ),
    "key": (KEY, key),
    "assignment": ('title = "A b c d"\n[points]\n"search.farthest" = 2\n', assignment),
    "hand-in": (NOTEBOOK, hand_in),
}


@pytest.mark.parametrize("name", READERS)
def test_mangled_input_gives_a_result_or_a_course_error(name, tmp_path):
    text, read = READERS[name]
    rng, pieces, results = random.Random(name), re.findall(r"\w+|\s+|\S", text), 0
    strays = ["", "\0", "²", "٣", "é", "-1", "9" * 5000, "null", "[]", "\n"]
    for _ in range(200):
        mangled = pieces[:]
        for _ in range(rng.randint(1, 3)):
            mangled[rng.randrange(len(pieces))] = rng.choice(rng.choice([pieces, strays]))
        try:
            read("".join(mangled), tmp_path)
            results += 1
        except CourseError:
            continue
    assert results > 2
