"""`coursekit assign`: rosters, and puzzles checked by other means than those that set them."""

import json
import random
import re
from itertools import combinations, permutations, product

import networkx as nx
import openpyxl
import pytest

from coursekit import CourseError, search, tantalize
from coursekit.classroom.key import read_key
from coursekit.classroom.notebooks import read
from coursekit.classroom.personal_puzzles import LEVELS, puzzles_for
from coursekit.classroom.roster import read_roster
from coursekit.cli import main
from coursekit.puzzles import tiles
from tools.notebooks import executed

pytestmark = pytest.mark.slow

NAMES = ["Zoë O'Neil", "Sam Lee", "Sam Lee"]


def students_in(file):
    return [entry.student for entry in read_roster(file).entries]


def roster(tmp_path, data, name="roster.csv"):
    (tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return tmp_path / name


def assigned(tmp_path, text, out, *options):
    assert (
        main(["assign", str(roster(tmp_path, text)), "--out", str(tmp_path / out), *options]) == 0
    )
    files = (tmp_path / out / "students").glob("*/*.ipynb")
    return {file.parent.name: file.read_bytes() for file in files}


@pytest.mark.parametrize(
    "data",
    [
        "name\nZoë O'Neil\nSam Lee\nSam Lee\n",
        "Student,Name\n1,Zoë O'Neil\n2,Sam Lee\n2,Sam Lee\n",
        "sep=,\n# Exported today\n\nZoë O'Neil\nSam Lee\nSam Lee",
        "Zoë O'Neil\rSam Lee\rSam Lee",
        "\ufeffClass 9B, autumn\r\n\r\n NAME ,Mark\r\n Zoe\u0308  O'Neil,1\r\n,\r\nSam "
        "Lee,\r\nSam Lee,3",
        "sep=;\nSurname;First Name\nO'Neil;Zoë\nLee;Sam\nLee;Sam\n".encode("cp1252"),
        "Group\tStudent\nA\tZoë O'Neil\nB\tSam Lee\nB\tSam Lee\n".encode("utf-16"),
        'Name,Surname\n"Zoë","O\'Neil"\nSam,Lee\nName,Surname\nSam,Lee\n',
        "Student,Mark\n  Points Possible,9\nZoë O'Neil,\nSam Lee,\nSam Lee,\nTotal: 3 students,",
        "Students\nfirst_name,full name\nZoë,Zoë O'Neil\nSam,Sam Lee\nSam,Sam Lee\n",
    ],
)
def test_rosters_as_people_save_them(tmp_path, data):
    students = students_in(roster(tmp_path, data))
    assert [student.name for student in students] == NAMES
    assert students == students_in(roster(tmp_path, "\n".join(NAMES)))
    assert len({student.folder for student in students}) == 3


def test_a_workbook_and_a_single_column_with_commas(tmp_path):
    book = openpyxl.Workbook()
    for row in [["Class 9B"], [], ["Student ID", "Name"], [17, "Lee, Sam"]]:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    assert [(s.id, s.name) for s in students_in(tmp_path / "a.xlsx")] == [("17", "Lee, Sam")]
    assert students_in(roster(tmp_path, "Name\nLee, Sam\n"))[0].name == "Lee, Sam"


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ("", "0 students"),
        ("Name\n", "0 students"),
        ("Name,ID,,Name,ID\nAl,1,,Bo,2\n", "Two columns"),
        ("Class 7B\n\nAl\nBo\n", "may be a title"),
        ("Lee,Sam\nRay,Al\n", "which column"),
        ("Name,ID\nAl,1\nBo,1\n", "Rows 2 and 3"),
        ("Name,ID\nLee, Sam,1\n", "Row 2 has 3 cells"),
        ("Name,ID,Email\nLee, Ann,101,\n", "Row 2 has 4 cells"),
        ("Name,ID,Email\nLee,Ann,101,\n", "one name or two cells"),
        ("Name,ID,Email\nBo Ray,100\nLee, Ann,101\n", "Row 3: 'Lee, Ann' could be one name"),
        ("Name,ID\nAl,1\n\nGroup B,\nName,ID\nBo,2\n", "Row 4 may be a student"),
        ("Name,Mark\n,5\n", "Row 2 has no name"),
        ('Name\n"Al\nBo\n', "quotation mark"),
        ("Name\n" + "Al\n" * 5001, "5,001 students"),
    ],
    ids=lambda value: value[:12],
)
def test_a_roster_that_is_unclear_is_refused(tmp_path, data, words):
    with pytest.raises(CourseError, match=words):
        students_in(roster(tmp_path, data))


def test_a_mangled_roster_is_read_or_refused(tmp_path):
    rng, read_well = random.Random(1), 0
    for _ in range(300):
        data = bytearray(b'Class\nID;First name;Last name\n1;Al;"Ray"\n2;Bo;Lee\n')
        for _ in range(rng.randint(1, 5)):
            data[rng.randrange(len(data))] = rng.choice(b'\0\xff\r\n";,\tax ')
        try:
            read_well += all(s.folder for s in students_in(roster(tmp_path, bytes(data))))
        except CourseError:
            continue
    assert read_well > 50


def test_awkward_names_do_no_harm(tmp_path):
    names = ["../x", "..\\x", "x", "CON", "José", "Jose", "李明", "=1+1", "<b>*$a$*</b>", "w" * 400]
    notebooks = assigned(tmp_path, "\n".join(["Name", *names]), "deep/out")
    assert len(notebooks) == len(names) and all(re.fullmatch(r"[\w-]{8,60}", f) for f in notebooks)
    assert {p.name for p in tmp_path.glob("deep/*")} == {"out"}
    titles = [json.loads(data)["cells"][0]["source"][0] for data in notebooks.values()]
    assert not any(re.search(r"[<*$\\]", title) for title in titles)
    assert '"\'=1+1"' in (tmp_path / "deep/out/key/answers.csv").read_text("utf-8")


def test_the_seed_decides_and_a_new_student_changes_nobody_elses(tmp_path):
    two = assigned(tmp_path, "Name,ID\nAl,1\nAl,2\n", "a")
    three = assigned(tmp_path, "ID,Name\n3,Al\n2,Al\n1,Al\n", "b")
    assert two.items() < three.items() and len(set(three.values())) == 3
    assert not two.items() & assigned(tmp_path, "Name,ID\nAl,1\n", "c", "--seed", "x").items()


def test_assigning_again_loses_nothing(tmp_path):
    (folder,) = assigned(tmp_path, "Name\nAl\n", "out")
    (tmp_path / "out/students" / folder / "personal-puzzles.ipynb").write_text("work")
    assert assigned(tmp_path, "Name\nAl\nBo\n", "out")[folder] == b"work"
    assigned(tmp_path, "Name\nCy\n", "out")
    again = ["assign", str(tmp_path / "roster.csv"), "--out", str(tmp_path / "out"), "--seed", "9"]
    assert main(again) == 2
    assert [student.name for student in read_key(tmp_path / "out").given] == ["Al", "Bo", "Cy"]


def test_a_notebook_runs_and_gives_no_answer_away(tmp_path):
    (folder,) = assigned(tmp_path, "Name\nAl\n", "out")
    notebook = executed(read(tmp_path / "out/students" / folder / "personal-puzzles.ipynb"))
    checks = [
        cell.outputs[0].data["text/plain"] for cell in notebook.cells if ".check(" in cell.source
    ]
    assert len(checks) == 4 and all(text.startswith("Not attempted") for text in checks)


def fewest_crossings(cargo, forbid):
    everything, graph = frozenset(cargo), nx.Graph()
    banks = [frozenset(bank) for n in range(len(cargo) + 1) for bank in combinations(cargo, n)]
    safe = [bank for bank in banks if not any(bank.issuperset(rule) for rule in forbid)]
    for left, right in product(safe, safe):
        if not left & right and len(everything - left - right) <= 2:
            graph.add_edge(("left", left), ("right", right))
    return nx.shortest_path_length(graph, ("right", frozenset()), ("left", frozenset()))


def tables_that_fit_the_english(text):
    lists = [line.lower().split(" & ") for line in re.findall(r"(?m)^[A-Z]+: (.* & .*)", text)]
    tests = {
        " does not go with ": lambda a, b: a != b,
        " goes with ": lambda a, b: a == b,
        " is somewhere to the left of ": lambda a, b: a < b,
        " is just to the left of ": lambda a, b: a + 1 == b,
        " is next door to ": lambda a, b: abs(a - b) == 1,
    }
    clues = re.findall(
        rf"\* \d+\. (.*)({'|'.join(tests)})(.*)\.",
        re.sub(r"house |the (?!left)| door(?! to)", "", text.lower()),
    )
    orders = product([lists[0]], *map(permutations, lists[1:]))
    homes = ({value: n for order in table for n, value in enumerate(order)} for table in orders)
    return len(clues), sum(all(tests[t](at[a], at[b]) for a, t, b in clues) for at in homes)


@pytest.mark.parametrize("name", LEVELS)
def test_puzzles_are_of_just_their_level(name):
    level = LEVELS[name]
    for seed in "abcd":
        mine = puzzles_for(seed, level)
        assert search.bidirectional(mine.start, mine.goal, tiles.moves).cost == level.tile_moves
        assert fewest_crossings(mine.cargo, mine.forbid) == level.crossings
        assert search.breadth_first(*mine.maze.puzzle("c")).cost == level.maze_moves
        assert tables_that_fit_the_english(mine.logic) == (level.clues, 1)


def test_personal_answers_right_and_wrong():
    mine = puzzles_for("a", LEVELS["easy"])
    boards, squares = tiles.solve(mine.start, mine.goal).path, mine.maze.solve().path
    trips, rows = mine.river.solve().trips, tantalize.solve(mine.logic).solutions[0].rows
    typed = [[str(value).lower() for value in row.values()] for row in rows[::-1]]
    swapped = [[a[0], *b[1:]] for a, b in zip(typed, typed[::-1])]
    for name, answer, mistake in [
        ("eights", boards, ""),
        ("eights", boards[:2] + boards, "not shortest"),
        ("crossing", trips, ""),
        ("crossing", trips[:1] * 2 + trips, "not shortest"),
        ("crossing", 7, "not a plan"),
        ("maze", squares, ""),
        ("maze", squares[:2] + squares, "not shortest"),
        ("maze", squares[:-1], "no cheese"),
        ("logic", rows, ""),
        ("logic", typed, ""),
        ("logic", swapped, "breaks a clue"),
        ("logic", typed[:-1], "not a table"),
    ]:
        verdict = mine.check(f"personal.{name}", answer)
        assert (bool(verdict), verdict.mistake) == (not mistake, mistake) and "hint" not in str(
            verdict
        )


def test_a_roster_that_is_exported_again_has_the_same_students(tmp_path):
    first = assigned(tmp_path, "Name,ID,Email\nAl Ray,7,\nBo Li,,b@x.org\nCy Do,9,\n", "a")
    again = "Name,ID,Email\nAl Ray,007,\nBo Li,8,B@x.org\nCy Doe,9,\n"
    (tmp_path / "a/key/answers.csv").write_text("my notes")
    assert assigned(tmp_path, again, "a") == first
    assert (tmp_path / "a/key/answers-earlier-1.csv").read_text() == "my notes"


def test_another_class_with_the_same_numbers_is_refused(tmp_path, capsys):
    assigned(tmp_path, "Name,ID\nAl Ray,1\n", "a")
    other = roster(tmp_path, "Name,ID\nCy Do,1\n")
    assert main(["assign", str(other), "--out", str(tmp_path / "a")]) == 2
    assert "another class" in capsys.readouterr().err


def test_the_sheet_with_the_class_is_found_and_two_are_refused(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    for title in "AB":
        sheet = book.create_sheet(title)
        sheet.append(["Name"]), sheet.append([f"Al {title}"])
        book.save(tmp_path / f"{title}.xlsx")
    assert [student.name for student in students_in(tmp_path / "A.xlsx")] == ["Al A"]
    with pytest.raises(CourseError, match="each have a class list"):
        students_in(tmp_path / "B.xlsx")
