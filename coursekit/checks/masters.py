"""A set's master: the notebook with its tasks and solutions.

An exercise is known there by its check cell, `check("set.name", variable)`. The code cell before
that one holds its solution.
"""

import ast
import json
import linecache
import re
from collections import Counter
from contextlib import AbstractContextManager, chdir, nullcontext
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from symtable import symtable
from textwrap import dedent
from typing import Any

from coursekit.errors import CourseError

CHECK = re.compile(r"""(?m)^check\(\s*["']([^"']+)["']\s*,\s*(\w+)\s*\)""")
UNWRITTEN = "*Double-click here, and write your answer in place of this line.*"


@dataclass(frozen=True)
class Master:
    file: Path
    code: list[str]  # of each cell; empty for one of text
    places: dict[str, int]  # the cell of each exercise's solution
    variables: dict[str, str]  # the name that each exercise's answer has
    written: list[str]  # the names of the answers that are written in words
    titles: dict[str, str]  # the heading above each exercise, of either kind, in order
    texts: list[str]  # of each cell; empty for one of code
    prose: dict[str, str]  # the text of each cell that is not code, by its id

    def solution(self, name: str) -> str:
        return self.code[self.places[name]]

    def starter(self, name: str) -> str:
        """The solution with nothing left but its first line and its docstring."""
        solution, variable = self.solution(name), self.variables[name]
        for node in statements_of(solution):
            if isinstance(node, ast.FunctionDef) and node.name == variable:
                first = node.body[0]
                if first.lineno == node.lineno:
                    return f"def {variable}({ast.unparse(node.args)}):\n    ..."
                end = first.end_lineno if ast.get_docstring(node) else first_line_of(first) - 1
                lines = solution.splitlines()[node.lineno - 1 : end]
                while not lines[-1].strip() or lines[-1].lstrip().startswith("#"):
                    lines.pop()
                return "\n".join([*lines, " " * first.col_offset + "..."])
        return f"{variable} = ..."

    def answer(self, name: str, code: str, module: str = "__main__") -> object:
        """Run code in the solution's place, after whatever it needs from the cells above."""
        names: dict[str, Any] = {"__name__": module}
        above = [node for cell in self.code[: self.places[name]] for node in statements_of(cell)]
        needed = ast.Module(needed_by(ast.parse(dedent(code)), above), [])
        with beside_public(self.file.parent):
            exec(compile(needed, str(self.file), "exec"), names)
            run_cell(code, names)
        if self.variables[name] not in names:
            raise NameError(f"it does not define {self.variables[name]}")
        return names[self.variables[name]]


def run_cell(code: str, names: dict[str, Any]) -> dict[str, Any]:
    """Run code as a notebook does, leaving its text where a traceback can find it."""
    code = dedent(code)
    file = f"<cell {hash(code):x}>"
    linecache.cache[file] = len(code), None, code.splitlines(keepends=True), file
    exec(compile(code, file, "exec"), names)
    return names


def beside_public(folder: Path) -> AbstractContextManager[None]:
    """While this lasts, a path such as public/map.svg leads to this folder's file."""
    return chdir(folder) if (folder / "public").is_dir() else nullcontext()


def masters_in(course: Path) -> list[Master]:
    return [read_master(file) for file in sorted((course / "solutions").glob("*.ipynb"))]


def read_master(file: Path) -> Master:
    return _read(file, file.stat().st_mtime_ns)


@lru_cache(maxsize=64)
def _read(file: Path, _changed: int) -> Master:
    try:
        cells = json.loads(file.read_bytes())["cells"]
        code = ["".join(cell["source"]) if cell["cell_type"] == "code" else "" for cell in cells]
        written = {name: n for n, cell in enumerate(cells) for name in tagged(cell, "written")}
        texts = ["" if source else "".join(cell["source"]) for cell, source in zip(cells, code)]
    except (ValueError, LookupError, TypeError):
        raise CourseError(f"{file} is not a notebook that can be read.") from None
    places, variables = {}, {}
    for index, source in enumerate(code):
        for name, variable in CHECK.findall(source):
            earlier = [n for n in range(index) if variable in defined_in(code[n])]
            if not earlier or variable in defined_in(source):
                raise CourseError(
                    f"In {file.name}, the check of {name} needs a cell of its own, below the cell "
                    f"that defines {variable}."
                )
            places[name], variables[name] = earlier[-1], variable
    titles = {}
    for name, place in sorted((places | written).items(), key=lambda pair: pair[1]):
        headings = re.findall(r"(?m)^##+ +(.*\S)", "\n".join(texts[:place]))
        titles[name] = headings[-1].replace("`", "").replace("\\", "") if headings else name
    shared = {title for title, uses in Counter(titles.values()).items() if uses > 1}
    titles |= {name: f"{title}: {name}" for name, title in titles.items() if title in shared}
    ids = [cell.get("id", f"cell-{n}") for n, cell in enumerate(cells)]
    prose = {id_: text.strip() for id_, text in zip(ids, texts) if text}
    return Master(file, code, places, variables, list(written), titles, texts, prose)


def tagged(cell: dict[str, Any], *kinds: str) -> list[str]:
    """The names in a cell's tags of these kinds, such as coins.why in `written:coins.why`."""
    tags = (tag.partition(":") for tag in cell["metadata"].get("tags", []))
    return [name for kind, _, name in tags if kind in kinds and name]


@lru_cache(maxsize=1024)
def statements_of(source: str) -> list[ast.stmt]:
    try:
        return ast.parse(re.sub(r"(?m)^[%!]", "#", source)).body
    except SyntaxError:
        return []


def defined_in(source: str) -> set[str]:
    return {name for node in statements_of(source) for name in names_given_by(node)}


def names_given_by(statement: ast.stmt) -> set[str]:
    """The names that a statement of a module binds."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return {(alias.asname or alias.name).partition(".")[0] for alias in statement.names}
    names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}


def first_line_of(node: Any) -> int:
    """The number of the line at which a statement begins, with any decorators."""
    return int(min(one.lineno for one in [node, *getattr(node, "decorator_list", [])]))


@lru_cache(maxsize=4096)
def globals_in(statement: ast.stmt) -> set[str]:
    """The names in a statement, less the parameters and local variables of its functions."""
    tables, names = [symtable(ast.unparse(statement), "<cell>", "exec")], set()
    for table in tables:
        tables += table.get_children()
        names |= {symbol.get_name() for symbol in table.get_symbols() if symbol.is_global()}
    return names


def needed_by(code: ast.Module, above: list[ast.stmt]) -> list[ast.stmt]:
    """The statements that give or change a name that the code uses, however indirectly."""
    imports = [node for node in above if isinstance(node, ast.Import | ast.ImportFrom)]
    imported = {name for node in imports for name in names_given_by(node)}

    def affected_by(statement: ast.stmt) -> set[str]:
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            return {statement.name}
        parts = (n for n in ast.walk(statement) if isinstance(n, ast.Attribute | ast.Subscript))
        changed = {part.value.id for part in parts if isinstance(part.value, ast.Name)}
        return names_given_by(statement) | (changed - imported)

    names, chosen = set[str]().union(*map(globals_in, code.body)), list[ast.stmt]()
    while (
        more := [one for one in above if "*" in affected_by(one) or affected_by(one) & names]
    ) != chosen:
        chosen = more
        names = names.union(*map(globals_in, chosen))
    return chosen
