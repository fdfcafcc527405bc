"""Maze files, the assignment's own among them, and the commands that read them."""

import random
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

import networkx as nx
import pytest
from test_maze import EXAMPLE, random_maze

from coursekit import CourseError
from coursekit.cli import main
from coursekit.maze import Maze

FACTS = "info(3, 2, c).\nwall(1,0).\nbutton(0,1,1).\nnum_buttons(1).\nstart(0,0).\ngoal(2,0).\n"
MAP = "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n"
SMALL = Maze.from_drawing("S#G\n1..")


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def load(content, name="m.pl"):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return Maze.load(name)


@pytest.mark.parametrize(
    "name, lengths",
    [
        ("example_mazeInfo_lf.pl", [8, 10, 10]),
        ("example_mazeInfo_crlf.pl", [8, 10, 10]),
        ("student_mazeA1.pl", [4, 4, 4]),
        ("student_mazeC1.pl", [16, 16, None]),
        ("student_mazeC3.pl", [9, 21, 25]),
    ],
)
def test_the_assignments_mazes(name, lengths, data):
    maze = Maze.load(data / "maze" / name)
    assert [maze.solve(kind).cost for kind in "abc"] == lengths
    assert maze == EXAMPLE or name.startswith("student")


def test_the_malformed_maze_is_refused_with_all_its_faults(data):
    with pytest.raises(CourseError) as refusal:
        Maze.load(data / "maze/student_maze_malformed.pl")
    assert re.findall(
        r"Line (\d+): the (\w+) .* is (off the board|on the wall)", str(refusal.value)
    ) == [
        ("16", "wall", "off the board"),
        ("24", "wall", "off the board"),
        ("26", "button", "on the wall"),
        ("33", "goal", "off the board"),
    ]


def test_the_assignments_sentences_and_students_paths(data):
    folder = data / "maze"
    maze, verdicts = str(folder / "example_mazeInfo_lf.pl"), Path("NL-parse-solution.txt")
    for name in ("example_NL-input_lf.txt", "example_NL-input_crlf.txt"):
        assert main(["maze", "follow", maze, str(folder / name)]) == 0
        assert verdicts.read_bytes() == (folder / "example_NL-parse-solution_lf.txt").read_bytes()
    main(["maze", "follow", maze, str(folder / "student_NL-input_a.txt")])
    assert (
        verdicts.read_text() == "Valid move\nValid move\nNot a valid sentence\nNot a valid move\n"
    )
    for number, statuses in [(1, [0, 0, 0]), (2, [0, 0, 1])]:
        path = str(folder / f"student_path_example_{number}.txt")
        assert [main(["maze", "check", maze, path, "--kind", kind]) for kind in "abc"] == statuses


def test_moving_ai_maps_agree_with_networkx(data):
    files = sorted(data.glob("maps/*.map"))
    for file in files:
        rows = file.read_text().split()[7:]
        free = {
            (x, y) for y, row in enumerate(rows) for x, square in enumerate(row) if square == "."
        }
        graph = nx.Graph(
            ((x, y), n) for x, y in free for n in [(x + 1, y), (x, y + 1)] if n in free
        )
        start, goal = random.Random(0).sample(sorted(free), 2)
        assert Maze.load(file, start, goal).solve().cost == nx.shortest_path_length(
            graph, start, goal
        )
    assert files


@pytest.mark.parametrize(
    "content, name",
    [
        ("".join(reversed(FACTS.splitlines(True))), "m.pl"),
        (FACTS.replace("\n", " "), "m.pl"),
        (FACTS.replace("\n", "\r\n").encode("utf-16"), "M.PL"),
        (FACTS.replace("\n", "\r").encode("utf-8-sig"), "m.pl"),
        (FACTS.upper().replace(",", " ,\n\t").replace("(", "( "), "m.pl"),
        ("% Café. wall(2,1).\n/* start(1,1).\n 50% */".encode("cp1252") + FACTS.encode(), "m.pl"),
        (":- module(m, [info/3]).\n:- dynamic wall/2.\n" + FACTS + "wall(1,0).", "m.pl"),
        (":- dynamic(wall/2), dynamic(button/3).\n" + FACTS, "m.pl"),
        (":- dynamic((wall/2, button/3)),\n  dynamic goal/2, start/2.\n" + FACTS, "m.pl"),
        (":- use_module(library(lists)).\n" + FACTS + "wall(_,_) :- fail.", "m.pl"),
        (FACTS.replace("c)", "'c')").replace("wall(", "wall /* one */ (") + ". .", "m.pl"),
        (FACTS + "wall(1,0).\n" * 2500 + "wall(0,0) :- false.", "m.pl"),
        (FACTS.replace("num_buttons(1).", "").rstrip(".\n"), "m.pl"),
        ("\r\n  s # g\r\n\r\n  1 . .  \r\n", "m.txt"),
    ],
    ids=lambda value: repr(value)[-40:],
)
def test_one_maze_however_it_is_saved(content, name):
    assert load(content, name) == SMALL


@pytest.mark.parametrize(
    "content, name, message",
    [
        (FACTS + "wall(0,0).", "m.pl", "Line 5: the start at (0, 0) is on the wall of line 7"),
        (FACTS + "/*\n*/ wall(3,0).", "m.pl", "Line 8: the wall at (3, 0) is off the board"),
        (FACTS + "start(1,1).", "m.pl", "Line 7: start contradicts line 5"),
        (FACTS + "button(1,1,1).", "m.pl", "Line 7: button 1 is already at (0, 1)"),
        (FACTS + "button(0,1,2).", "m.pl", "Line 7: button 1 is already on (0, 1)"),
        (FACTS + "button(1,1,2).", "m.pl", "Line 4: num_buttons says 1, but the file has 2"),
        (FACTS.replace("0,1,1", "0,1,2"), "m.pl", "Line 3: there can be no button 2"),
        (
            FACTS.replace("(1,0).", "(1,0)"),
            "m.pl",
            "Line 2: 'wall(1,0) button(0,1,1)' is not a fact",
        ),
        (
            FACTS.replace("wall(1,0)", "wall(X,0)"),
            "m.pl",
            "Line 2: write 'wall(x,0)' as wall(x, y)",
        ),
        (FACTS + "wall(X,1) :- shell(ls).", "m.pl", "Line 7"),
        (FACTS + ":- dynamic(wall/2)\nwall(1,1).", "m.pl", "Line 7: ':- dynamic(wall/2) wall"),
        (FACTS + ":- dynamic(wall/2),\nwall(1,1).", "m.pl", "Line 7: ':- dynamic(wall/2), wall"),
        (FACTS + ":- dynamic wall/2\nwall(1,1).", "m.pl", "Line 7: ':- dynamic wall/2 wall"),
        (FACTS + ":- assert(wall(1,1)).", "m.pl", "Line 7: ':- assert(wall(1,1))' is not a fact"),
        (FACTS + ":- dynamic(wall/2.", "m.pl", "Line 7: ':- dynamic(wall/2' is not a fact"),
        (FACTS + "wall(1).\nwal(1,1).", "m.pl", "Line 7: write 'wall(1)'"),
        (FACTS + "\n\nwall(1,\n1", "m.pl", "Line 9: 'wall(1, 1' is not a fact"),
        (FACTS + "wall(1,\n0)\n.\n" * 1500 + "wall(3,0).", "m.pl", "Line 4507: the wall at (3, 0)"),
        (FACTS.replace(", c", ", d"), "m.pl", "Line 1: write"),
        (FACTS.replace("3, 2", "9999, 9999"), "m.pl", "limit is 4,000,000"),
        ("/* open\n" + FACTS, "m.pl", "Line 1: this comment is never closed"),
        ("", "m.pl", "no info fact"),
        ("S.G\n..", "m.txt", "Line 2 has 2 squares, and should have 3"),
        ("\nS.G\n.x.", "m.txt", "Line 3: 'X' means nothing"),
        ("S.G\nS..", "m.txt", "Line 2: this is a second S"),
        ("S2G", "m.txt", "has no 1"),
        (MAP + "...\n", "m.map", "ends after 3 rows"),
        (MAP.replace("@", "?"), "m.map", "Line 5: '?' means nothing"),
        ("S.G", "m.map", "a map begins with"),
    ],
    ids=lambda value: repr(value)[-40:],
)
def test_a_faulty_maze_is_refused_with_its_line(content, name, message):
    with pytest.raises(CourseError, match=re.escape(message)):
        load(content, name)


def test_what_is_saved_loads_unchanged_or_is_refused():
    saved = Counter()
    for maze in map(random_maze, range(150)):
        for name in ("m.pl", "m.txt", "m.map"):
            try:
                maze.save(name)
            except CourseError as error:
                assert "Save this maze as .pl" in str(error)
                continue
            saved[name] += 1
            if name == "m.map":
                assert Maze.load(name, maze.start, maze.goal) == replace(maze, kind="a")
            else:
                assert Maze.load(name) == maze
    assert saved["m.pl"] == 150 and min(saved.values()) > 15


def test_a_mangled_file_gives_a_maze_or_a_message():
    rng, outcomes = random.Random(0), Counter()
    for name, text in [("m.pl", FACTS), ("m.map", MAP), ("m.txt", "S#G.\n1...\n....")] * 300:
        mangled = list(text)
        mangled[rng.randrange(len(text))] = rng.choice(["", *"0129-.,()%#S \n\x00²", "/*"])
        try:
            outcomes[name, bool(load("".join(mangled), name).solve().reason)] += 1
        except CourseError:
            outcomes[name, False] += 1
    assert len(outcomes) == 6


def test_the_commands(capsys):
    SMALL.save("my maze.pl")
    assert main(["maze", "solve", "my maze.pl"]) == 0
    assert Path("path-solution.txt").read_bytes() == b"[0,0]\n[0,1]\n[1,1]\n[2,1]\n[2,0]\n"
    for content, status, words in [
        ("[[0, 0], [0, 1], [1, 1], [2, 1], [2, 0]].", 0, "Valid"),
        ("(0,0) (0,1)\r\n\r\n1,1\r\n[2,1][2,0]", 0, "Valid"),
        ("[0,0]\n[1,0]", 1, "Step 1, to (1, 0), is into a wall"),
        ("[0,0]\n[0,1,1]", 1, "Line 2"),
        ("", 1, "empty"),
    ]:
        Path("theirs.txt").write_text(content)
        capsys.readouterr()
        assert main(["maze", "check", "my maze.pl", "theirs.txt"]) == status
        assert words in capsys.readouterr().out
    Maze.from_drawing("S#G").save("shut.txt")
    assert main(["maze", "solve", "shut.txt"]) == 1 and main(["maze", "solve", "missing.pl"]) == 2


def test_a_map_keeps_its_start_and_goal(tmp_path):
    for drawing in ("..G\n.#.\n.S.", "S.\n.G"):
        Maze.from_drawing(drawing).save(tmp_path / "mine.map")
        assert Maze.load(tmp_path / "mine.map") == Maze.from_drawing(drawing)
    assert len(list(tmp_path.iterdir())) == 1


def test_saving_keeps_a_file_that_holds_more_than_a_maze(tmp_path):
    (tmp_path / "m.pl").write_bytes(b"% mine\ninfo(2, 1, a). start(0, 0). goal(1, 0).")
    Maze.load(tmp_path / "m.pl").save(tmp_path / "m.pl")
    assert (tmp_path / "m-earlier-1.pl").read_bytes().startswith(b"% mine")


def test_the_commands_keep_an_old_answer_and_leave_no_stale_one(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, text in [("a", "S.G"), ("b", "S#G"), ("c", "S"), ("path-solution.txt", "mine")]:
        Path(name).write_bytes(text.encode())
    for failing, status in [("b", 1), ("c", 2)]:
        assert main(["maze", "solve", "a"]) == main(["maze", "solve", "a"]) == 0
        assert main(["maze", "solve", failing]) == status
        assert not Path("path-solution.txt").exists()
    kept = [file.read_bytes() for file in sorted(tmp_path.glob("*earlier*"))]
    assert kept == [b"mine", b"[0,0]\n[1,0]\n[2,0]\n"]
    assert "kept as path-solution-earlier-1.txt" in capsys.readouterr().out
