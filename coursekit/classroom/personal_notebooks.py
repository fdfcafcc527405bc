"""`coursekit assign`: a notebook of personal puzzles for each student, and the teacher's key."""

import json
import re
from dataclasses import asdict
from itertools import zip_longest
from pathlib import Path
from typing import Any

from nbformat import v4
from tqdm import tqdm

from coursekit import spreadsheet, storage, tantalize
from coursekit.checks.personal import ANSWERS, TITLES, Puzzles
from coursekit.classroom import key as keys
from coursekit.classroom.copies import create
from coursekit.classroom.notebooks import KERNEL, as_bytes
from coursekit.classroom.personal_puzzles import LEVELS, puzzles_for
from coursekit.classroom.roster import Student, read_roster, words_in
from coursekit.display import gallery
from coursekit.errors import CourseError
from coursekit.puzzles import tiles
from coursekit.words import count

NOTEBOOK = "personal-puzzles.ipynb"


def assign(roster: Path, out: Path, seed: str, level: str) -> None:
    """Students who are in the folder's key already keep their puzzles, and their notebooks."""
    students, key_folder = [entry.student for entry in read_roster(roster).entries], out / "key"
    key = keys.read_key(out) if (key_folder / keys.FILE).exists() else keys.Key(seed, level, {})
    if (key.seed, key.level) != (seed, level):
        raise CourseError(
            f"{out} holds puzzles made with --seed {key.seed} --level {key.level}. Give those "
            "again to add students, or name a new --out folder. Nothing has been changed."
        )
    students = _as_in_the_key(students, key)
    for student in tqdm(students, "Setting puzzles", unit=" students", leave=False, disable=None):
        if student not in key.given:
            key.given[student] = puzzles_for(f"{seed}\n{student.code}", LEVELS[level])
    storage.make_folder(key_folder)
    storage.write(key_folder / keys.FILE, key.as_json())
    rows = [[s.name, s.id, s.email, s.folder, *_answers(mine)] for s, mine in key.given.items()]
    header = ["name", "id", "email", "folder", *ANSWERS.values()]
    storage.save(key_folder / "answers.csv", spreadsheet.as_csv([header, *rows]))
    files = {out / "students" / one.folder / NOTEBOOK: one for one in students}
    new = sum(create(file, _notebook(one, key.given[one])) for file, one in files.items())
    print(f"Wrote {count(new, 'notebook')} in {out / 'students'}.")
    if new < len(students):
        print(f"Left {len(students) - new:,} that were there already.")
    print(f"The key is in {key_folder}. Keep that from the students.")


def _as_in_the_key(students: list[Student], key: keys.Key) -> list[Student]:
    """Match the roster's students to the key's, whose names or identities may differ a little."""

    def signs(student: Student) -> list[tuple[str, str]]:
        name = " ".join(words_in(student.name))
        return [(name, sign) for sign in (student.email.lower(), student.id.lstrip("0")) if sign]

    by_code, listed = {old.code: old for old in key.given}, {new.code for new in students}
    left = [old for old in key.given if old.code not in listed]
    by_sign = {sign: old for old in left for sign in signs(old)}
    unlisted = [set(words_in(old.name)) for old in left if not signs(old)]
    found = []
    for new in students:
        old = by_code.get(new.code) or next(filter(None, map(by_sign.get, signs(new))), new)
        words = set(words_in(new.name))
        if signs(new) and old not in key.given and any(name <= words for name in unlisted):
            raise CourseError(
                f"{new.name!r} may be in the key already, with no identity to tell by. Use the "
                "earlier roster, or name a new --out folder. Nothing has been changed."
            )
        if old.name != new.name:
            if not set(words_in(old.name)) & words:
                raise CourseError(
                    f"{new.id or new.email!r} is {new.name!r} in the roster, and {old.name!r} in "
                    "the key. For another class, name a new --out folder. Nothing has been changed."
                )
            print(f"{new.name!r} keeps the notebook that was made for {old.name!r}.")
        found.append(old)
    return found


def _answers(mine: Puzzles) -> list[str]:
    rows = [tuple(row.values()) for row in tantalize.solve(mine.logic).solutions[0].rows]
    boards, trips = tiles.solve(mine.start, mine.goal).path, mine.river.solve().trips
    return [repr(answer) for answer in (boards, trips, mine.maze.solve().path, rows)]


def _notebook(student: Student, mine: Puzzles) -> bytes:
    # Character references keep a name from being read as Markdown, HTML or mathematics.
    name = re.sub(r"[^\w ]|_", lambda mark: f"&#{ord(mark[0])};", student.name)
    fields = "".join(f"    {field}={json.dumps(value)},\n" for field, value in asdict(mine).items())
    lists = "\n".join(
        f"- {line.lower().replace(' &', ',')}"
        for line in re.findall(r"(?m)^[A-Z]+: .* & .*", mine.logic)
    )
    clues = "\n".join(re.findall(r"(?m)^\* (.*)", mine.logic))
    tasks = [
        "Find a shortest path from the start to the goal. Give a list of "
        f'boards, from `"{mine.start}"` to `"{mine.goal}"`.',
        "Get everything across in the fewest trips. Give a list of loads, "
        f"over and back by turns, such as `[{tuple(mine.cargo[:2])}, (), ...]`.",
        "Find a shortest path that presses the buttons in order, and ends at "
        "the cheese. A button may not be stepped on before its turn. Give a list of `(x, y)` "
        f"squares, starting with `{mine.maze.start}`.",
        "The houses are numbered from left to right. Each has one of each "
        f"of these, and no two share any.\n\n{lists}\n\nThese are the clues.\n\n{clues}\n\nGive "
        'a list with a row for each house, such as `[(1, "cat", ...), ...]`.',
    ]
    boards = gallery({"start": mine.start, "goal": mine.goal}, tiles.draw)
    pictures = [
        _showing('gallery({"start": mine.start, "goal": mine.goal}, tiles.draw)', boards),
        _showing("mine.river", mine.river),
        _showing("mine.maze", mine.maze),
    ]
    cells = [
        v4.new_markdown_cell(
            f"# Puzzles for {name}\n\nNobody else in the class has these four. Write each answer "
            "in its cell, or work it out there with a program, and then run the check below it. "
            "Save this notebook, and hand it in.\n\nRun the next cell first."
        ),
        v4.new_code_cell(
            "from coursekit.checks.personal import Puzzles\nfrom coursekit.display import gallery\n"
            "from coursekit.puzzles import tiles\n\n"
            f"# Set {student.code}\nmine = Puzzles(\n{fields})"
        ),
    ]
    for (exercise, answer), task, picture in zip_longest(ANSWERS.items(), tasks, pictures):
        cells.append(v4.new_markdown_cell(f"## {TITLES[exercise]}\n\n{task}"))
        cells += [picture] if picture else []
        cells.append(v4.new_code_cell(f"{answer} = ...", metadata={"tags": [f"answer:{exercise}"]}))
        cells.append(v4.new_code_cell(f'mine.check("{exercise}", {answer})'))
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number:02}"
    metadata = {**KERNEL, "coursekit": {"set": student.code}}
    return as_bytes(v4.new_notebook(cells=cells, metadata=metadata))


def _showing(code: str, shown: Any) -> Any:
    """A cell of code, saved with its output."""
    data = {"text/html": shown._repr_html_(), "text/plain": str(shown)}
    return v4.new_code_cell(code, outputs=[v4.new_output("display_data", data)])
