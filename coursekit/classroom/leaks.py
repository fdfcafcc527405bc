"""What would make a master's handout give an answer away, or lack something that it needs."""

import ast
import keyword
import os
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote, urlsplit

from nbformat import NotebookNode

from coursekit.checks import find, masters
from coursekit.checks.masters import Master, defined_in, names_given_by, needed_by, statements_of
from coursekit.classroom import notebooks
from coursekit.words import nearest, series

_LINK = re.compile(r"""(!?)\[[^]]*\]\(\s*<?([^)>]+?)>?(?:\s+["'][^)]*)?\)""")
_ADDRESS = re.compile(r"""\b(src|href)\s*=\s*["']([^"']+)|(?m:^ *\[[^]]+\]:() +(\S+))""")


def slips_in_the_cells(master: Master) -> Iterator[str]:
    """A misspelt tag, or a second copy of a solution."""
    for place, cell in enumerate(notebooks.read(master.file).cells):
        where, tags = _where(master, place), cell.metadata.get("tags", [])
        for tag in tags:
            word = tag.lower().partition(":")[0].strip()
            is_meant = nearest(word, ["solution", "written"], cutoff=0.8)
            if is_meant and not re.fullmatch(r"solution|written:[\w-]+\.[\w-]+", tag):
                yield f"{where} has the tag {tag!r}. Write solution, or as in written:jugs.why."
        for variable in master.variables.values():
            is_handed_out = place not in master.places.values() and "solution" not in tags
            if is_handed_out and variable in defined_in(master.code[place]):
                yield f"{where} also defines {variable}. Delete it, or tag it solution."


def faults_in_the_handout(master: Master) -> Iterator[str]:
    cells = enumerate(notebooks.read(master.file).cells)
    shown = {
        place: cell
        for place, cell in cells
        if "solution" not in cell.metadata.get("tags", []) and not masters.tagged(cell, "written")
    }
    yield from _only_for_a_solution(master, [n for n in shown if n not in master.places.values()])
    for place, cell in shown.items():
        yield from (f"{_where(master, place)} {lack}" for lack in _lacks(cell, master.file.parent))
    for name in master.places:
        exercise = find(name)
        if exercise.is_a_value and exercise.praise:
            value = re.escape(str(master.answer(name, master.solution(name))))
            if re.search(rf"(?<!\w){value}(?!\w)", exercise.praise.replace(",", "")):
                yield f"The praise of {name} holds its answer, and is in the handout. Reword it."


def _where(master: Master, place: int) -> str:
    return f"Cell {place + 1} of {master.file.name}"


def _only_for_a_solution(master: Master, given: list[int]) -> Iterator[str]:
    """Code that would be handed out, that a solution uses, and that no task or starter names."""
    exercises = list(map(find, master.places))
    statements = {node: place for place in given for node in statements_of(master.code[place])}
    prose = [*(master.texts[n] for n in given), *(hint for one in exercises for hint in one.hints)]
    uses = [one.starter_code for one in exercises] + _names_mentioned_in("\n".join(prose))
    in_use = needed_by(ast.parse("\n".join(uses)), list(statements))
    solutions = [node for name in master.places for node in statements_of(master.solution(name))]
    secrets: dict[int, list[str]] = {}
    for node in needed_by(ast.Module(solutions, []), list(statements)):
        if node not in in_use and not isinstance(node, ast.Import | ast.ImportFrom):
            secrets.setdefault(statements[node], []).extend(sorted(names_given_by(node)))
    for place, names in secrets.items():
        if names:
            yield (
                f"{_where(master, place)} defines {series(dict.fromkeys(names))}, which only a "
                "solution uses, and it would be handed out. Move that into the solution's cell. "
                f"If it is for students, name it in the task, as in `{names[0]}`."
            )


def _names_mentioned_in(prose: str) -> list[str]:
    """Find the names that are written as code. A plain word such as search may be only English."""
    code = " ".join(re.findall(r"`+([^`]+)`+", prose) + re.findall(r"\w+\(|\w*[_A-Z]\w+", prose))
    return [name for name in re.findall(r"[^\W\d]\w*", code) if not keyword.iskeyword(name)]


def _lacks(cell: NotebookNode, folder: Path) -> Iterator[str]:
    if cell.cell_type != "code":
        links = _LINK.findall(cell.source)
        links += [(a == "src", b or c) for a, b, _, c in _ADDRESS.findall(cell.source)]
        for is_a_picture, address in links:
            if not re.match(r"[A-Za-z][\w+.-]*:|//|#", address):
                yield from _lacks_file(unquote(urlsplit(address).path), folder, bool(is_a_picture))
        return
    for node in (n for top in statements_of(cell.source) for n in ast.walk(top)):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield from _lacks_file(node.value, folder, must_exist=False)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            start = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for module in dict.fromkeys(_own_module(start + n.name, folder) for n in node.names):
                if module:
                    yield (
                        f"imports from {module[0]}, which is not handed out. Move what it needs to "
                        f"solutions/public/{module[1]}.py, and import from public.{module[1]}, "
                        "both here and in your checks."
                    )


def _own_module(name: str, folder: Path) -> tuple[str, str] | None:
    """The file and the stem of a module that is the teacher's, and is not public."""
    stem = name.removeprefix("coursekit.checks.").partition(".")[0]
    part = "checks" if name.startswith("coursekit.checks.") else "solutions"
    return (f"{part}/{stem}.py", stem) if (folder.parent / part / f"{stem}.py").exists() else None


def _lacks_file(name: str, folder: Path, must_exist: bool) -> Iterator[str]:
    file = Path(os.path.normpath(folder / name))
    if os.path.isfile(file) and file.is_relative_to(folder.parent):
        is_a_set = file.parent == folder and file.suffix == ".ipynb"
        if not is_a_set and (os.path.isabs(name) or not file.is_relative_to(folder / "public")):
            yield (
                f"uses {name}, which the handout would lack. Put it in solutions/public/, and "
                f"write public/{file.name}."
            )
    elif must_exist:
        yield f"shows {name}, and there is no such file. Keep pictures in solutions/public/."
