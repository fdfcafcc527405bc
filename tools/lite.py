"""Build the course for JupyterLite, where Python runs in the browser."""

import argparse
import ast
import json
import re
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

import nbformat
from nbformat.v4 import new_code_cell

from coursekit.checks import find, recording
from coursekit.checks.masters import names_given_by, needed_by
from coursekit.classroom.copies import copy_course
from coursekit.classroom.notebooks import read
from tools.notebooks import ROOT
from tools.site import replace_folder

# Pure Python, and served with the site. The widgets' versions must match their front ends.
SERVED = ["anywidget", "beautifulsoup4", "et_xmlfile", "ipywidgets", "lark", "networkx", "openpyxl"]
SERVED += ["comm", "psygnal", "soupsieve", "tqdm", "typing_extensions"]
# These have compiled parts, and come with Pyodide. They are large, so a notebook loads only what
# its own imports do.
COMPILED = ["numpy", "matplotlib", "pandas"]
KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
_ANSWERS = "starter", "wrong", "right", "harmless", "hidden"
FIRST_CELL = ROOT / "tools/lite_cell.py"
WATCHER = ROOT / "tools/lite_watcher.js"
# What a notebook says that is not true in a browser, or not enough, and what to say instead.
REWORDED = {
    "notebooks/00-start-here.ipynb": {
        "**Shift + Enter** to run it.": (
            "**Shift + Enter** to run it. (That one only loads the course: you need not read it.)"
        ),
        "press the ■ button in the toolbar.": (
            "choose *Kernel → Restart Kernel* from the menu, and run the cells again from the "
            "top. (In a browser, the ■ button cannot stop a cell.)"
        ),
        "your own copy of the course, so change whatever you like.": (
            "your own copy of the course, so change whatever you like. It is kept only in this "
            "browser, and is lost if you clear the browser's data or close a private window. To "
            "keep a file, or hand it in, right-click it there and choose *Download*."
        ),
        "in the folder `my-work` beside the notebook,": (
            "in this browser, in the folder `my-work` beside the notebook,"
        ),
    },
    "notebooks/01-magazine-collection.ipynb": {
        "a page that you can open in a browser and print.": (
            "a page that you can download from the panel on the left, and print."
        ),
        "It goes in the same folder as this notebook.": (
            "It appears in the panel on the left, beside this notebook: right-click it, and "
            "choose *Download*."
        ),
    },
}


def build(out: Path, solutions: bool, pyodide: Path | None = None) -> None:
    def run(*command: object) -> None:
        done = subprocess.run(
            [sys.executable, "-m", *map(str, command)],
            cwd=ROOT,
            capture_output=True,
            errors="replace",
        )
        if done.returncode:
            sys.exit(done.stdout + done.stderr)

    with TemporaryDirectory() as name:
        scratch = Path(name)
        copy_course(scratch / "files", solutions)
        for notebook, changes in REWORDED.items():
            reword(scratch / "files" / notebook, changes)
        for path in scratch.glob("files/*/*.ipynb"):
            prepare(path)
        run("hatchling", "build", "-t", "wheel", "-d", scratch / "pypi")
        strip_the_course(next(scratch.glob("pypi/*.whl")))
        pins = [f"{package}=={version(package)}" for package in SERVED]
        pure = ["--no-deps", "--only-binary=:all:", "--platform=any", "--dest", scratch / "pypi"]
        run("pip", "download", *pure, *pins)
        # With no fallback, a name can only mean one of these wheels.
        settings = {"@jupyterlite/pyodide-kernel-extension:kernel": {"disablePyPIFallback": True}}
        page = {"litePluginSettings": settings, "exposeAppInBrowser": True}
        (scratch / "jupyter-lite.json").write_text(json.dumps({"jupyter-config-data": page}))
        if pyodide:
            shutil.copytree(pyodide, scratch / "static/pyodide")
        options = ["--lite-dir", scratch, "--output-dir", scratch / "site", "--no-sourcemaps"]
        run("jupyterlite_core", "build", "--apps", "lab", *options)
        add_the_watcher(scratch / "site/lab")
        replace_folder(scratch / "site", out)
    print(f"Built {out}. To try it: python -m http.server --bind 127.0.0.1 -d {out}")


def reword(path: Path, changes: dict[str, str]) -> None:
    notebook = read(path)
    for old, new in changes.items():
        cells = [cell for cell in notebook.cells if old in cell.source]
        if not cells:
            sys.exit(f'{path.name} no longer says "{old}" Update REWORDED in tools/lite.py.')
        for cell in cells:
            cell.source = cell.source.replace(old, new)
    nbformat.write(notebook, path)


def add_the_watcher(app: Path) -> None:
    shutil.copy(WATCHER, app)
    page = (app / "index.html").read_text(encoding="utf-8")
    script = f'<script type="module" src="{WATCHER.name}"></script>'
    (app / "index.html").write_text(page.replace("</body>", f"{script}</body>"), encoding="utf-8")


def prepare(path: Path) -> None:
    """Give a notebook the browser's kernel, and a first cell that loads the library."""
    notebook = read(path)
    notebook.metadata.kernelspec = KERNEL
    if all(cell.cell_type != "code" for cell in notebook.cells):  # such as the glossary
        return nbformat.write(notebook, path)
    lists = json.dumps(_compiled_needs(notebook)), json.dumps([*SERVED, "coursekit-notebooks"])
    source = f"{FIRST_CELL.read_text('utf-8')}\n\nawait load_the_course({', '.join(lists)})"
    folded = {"jupyter": {"source_hidden": True}}  # to its first line
    notebook.cells.insert(1, new_code_cell(source, id="load", metadata=folded))
    nbformat.write(notebook, path)


def _compiled_needs(notebook: nbformat.NotebookNode) -> list[str]:
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    imports = re.findall(r"(?m)^(?:import .*|from \S+ import (?:\([^)]*\)|.*))", code)
    program = "\n".join([*imports, "import numpy, sys", "print(*sys.modules)"])
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    return [package for package in COMPILED if package in loaded]


def without_answers(file: Path) -> bytes:
    """A file of our checks, with recorded results in place of the master and the wrong answers."""
    tree = ast.parse(file.read_bytes())
    for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
        if ast.unparse(call.func) == "exercise":
            exercise = find(ast.literal_eval(call.args[0]))
            results = json.dumps(recording.encoded(recording.results_of(exercise)))
            call.keywords = [one for one in call.keywords if one.arg not in _ANSWERS] + [
                ast.keyword("starter", ast.Constant(exercise.starter_code)),
                ast.keyword("recorded", ast.parse(f"_recorded({results!r})", mode="eval").body),
            ]
    roots = [node for node in tree.body if not _is_private(node)]
    needed = needed_by(ast.Module(roots, []), tree.body)  # the rest served only those answers
    tree.body = [node for node in tree.body if node in roots or node in needed]
    reader = "import json as _json\nfrom coursekit.checks.recording import decoded as _decoded\n"
    reader += "def _recorded(text): return _decoded(_json.loads(text))\n"
    return (reader + ast.unparse(tree)).encode()


def _is_private(node: ast.stmt) -> bool:
    is_plain = isinstance(node, ast.Assign | ast.FunctionDef)
    names = names_given_by(node) if is_plain and not getattr(node, "decorator_list", []) else ()
    return bool(names) and all(name.startswith("_") for name in names)


def strip_the_course(wheel: Path) -> None:
    """The wheel carries every solution, and the browser gets none."""
    with ZipFile(wheel) as whole:
        kept = {n: whole.read(n) for n in whole.namelist() if not n.startswith("coursekit/course/")}
    for file in sorted(ROOT.glob("checks/*.py")):
        kept[f"coursekit/course/checks/{file.name}"] = without_answers(file)
    with ZipFile(wheel, "w", ZIP_DEFLATED) as lean:
        for name, content in kept.items():
            lean.writestr(name, content)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--solutions", action="store_true", help="include solutions/")
    parser.add_argument("--pyodide", type=Path, metavar="DIR", help="serve this copy of Pyodide")
    given = parser.parse_args()
    build(ROOT / "build/lite", given.solutions, given.pyodide)
