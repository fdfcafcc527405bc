"""Imports run one way, and a model loads nothing heavy."""

import ast
import subprocess
import sys
from pkgutil import resolve_name

import networkx as nx

from tools.notebooks import ROOT

TOPICS = ["crossing", "machine", "magazine", "maze", "pieces", "puzzles", "tantalize", "codil"]
TOPICS = ["games", "local", *TOPICS, "logic", "processes"]
BUILT_ON = [("tantalize", "codil"), ("tantalize", "logic"), ("pieces", "processes")]
BUILT_ON += [("games", "pieces")]
# Each may import only from those after it.
LAYERS = ["__main__", "cli", "classroom", "checks", *TOPICS, "search", "display"]
LAYERS += [
    "spreadsheet",
    "storage",
    "drawings",
    "__init__",
    "guard",
    "snapshots",
    "words",
    "errors",
    "core",
]


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("coursekit"):
            yield from (f"{node.module}.{alias.name}".split(".")[1:] for alias in node.names)


def test_imports_run_down_the_layers():
    for path in (ROOT / "coursekit").rglob("*.py"):
        layer = path.relative_to(ROOT / "coursekit").parts[0].removesuffix(".py")
        for name in imports(path):
            assert LAYERS.index(name[0]) >= LAYERS.index(layer), (path, name)
            if (layer, name[0]) not in BUILT_ON:
                assert name[0] == layer or not {name[0], layer} <= set(TOPICS), (path, name)
            assert "views" not in name or path.stem == "views", (path, name)


def test_models_and_checks_load_no_heavy_library():
    program = (
        "import sys, coursekit.search, coursekit.checks\n"
        "assert 'coursekit.puzzles' not in sys.modules\n"
        "names = coursekit.checks.courses.declared_in(coursekit.checks.courses.OURS)\n"
        "coursekit.checks.exercises(*{n.partition('.')[0] for n in names} - {'magazine'})\n"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "coursekit.puzzles.tiles" in loaded
    assert not {"matplotlib", "ipywidgets", "networkx", "pandas", "IPython"} & set(loaded)


def test_the_benchmarks_import_only_what_the_library_has():
    for path in (ROOT / "benchmarks").glob("*.py"):
        for *module, name in imports(path):
            assert resolve_name(".".join(["coursekit", *module, name])) is not None


def test_no_module_imports_itself_by_way_of_others():
    """A package's __init__ only gathers names, so it is left out."""
    files = [path for path in (ROOT / "coursekit").rglob("*.py") if path.stem != "__init__"]
    modules = {path.relative_to(ROOT / "coursekit").with_suffix("").parts: path for path in files}
    graph = nx.DiGraph(
        (module, other)
        for module, path in modules.items()
        for name in imports(path)
        for other in (tuple(name), tuple(name[:-1]))
        if other in modules
    )
    assert len(graph) > 100
    assert not list(nx.simple_cycles(graph))
