"""Build the course as a static site, whose players need no kernel."""

import argparse
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbformat.v4 import new_code_cell
from sphinx.cmd.build import build_main

from coursekit.classroom.notebooks import read
from coursekit.display import standalone
from tools.notebooks import ROOT, executed

WEB = ROOT / "tools/web"
GUIDES = ["learning", "your-own-problem", "teaching", "grading", "publishing", "authoring"]
BACKGROUND = ["formats", "architecture", "contributing", "performance", "sources", "reconstruction"]
_STILL = "This is a still picture. Run the cell to get its controls."
_PLAYERS_AS_HTML = """
from coursekit.display import notes as _notes, player as _player, standalone as _standalone

def _as_html(self, **_):
    page = _standalone.element(self.film, most=200, at_end=not self.is_folded)
    return {"text/html": _notes.under_a_fold(page) if self.is_folded else page}

_player.Player._repr_mimebundle_ = _as_html
"""


def build(out: Path, solutions: bool) -> int:
    """Returns Sphinx's exit status. A warning, such as a broken link, is a failure."""
    parts = {"Lessons": "notebooks", "Exercises": "exercises"} | (
        {"Solutions": "solutions"} if solutions else {}
    )
    with TemporaryDirectory() as scratch:
        source, built = Path(scratch, "source"), Path(scratch, "html")
        shutil.copytree(ROOT / "docs", source / "docs")
        shutil.copytree(WEB, source, dirs_exist_ok=True)
        shutil.copy(ROOT / "LICENSE", source)
        shutil.copytree(ROOT / "coursekit/core", source / "coursekit/core")  # for README's links
        contents = {title: _stage(part, source) for title, part in parts.items()}
        contents["Guides"] = [f"docs/{page}" for page in GUIDES]
        topics = sorted(f"docs/library/{page.stem}" for page in ROOT.glob("docs/library/*.md"))
        contents["Library"] = [*topics, "reference"]
        contents["Background"] = [f"docs/{page}" for page in BACKGROUND]
        trees = "".join(
            f"\n```{{toctree}}\n:hidden:\n:caption: {title}\n" + "\n".join(pages) + "\n```\n"
            for title, pages in contents.items()
        )
        readme = (ROOT / "README.md").read_text(encoding="utf-8")
        (source / "index.md").write_text(readme + trees, encoding="utf-8")
        if status := build_main(["-q", "-W", "-d", f"{scratch}/trees", str(source), str(built)]):
            return status
        replace_folder(built, out)
    print(f"Built {out / 'index.html'}")
    return 0


def replace_folder(built: Path, out: Path) -> None:
    """Whole, so that solutions from an earlier build cannot linger."""
    shutil.rmtree(out, ignore_errors=True)
    shutil.copytree(built, out)


def _with_players(path: Path) -> nbformat.NotebookNode:
    """A saved notebook has only a still of each player, so one that has any is run again."""
    notebook = read(path)
    if _STILL not in path.read_text(encoding="utf-8"):
        return notebook
    notebook.cells.insert(0, new_code_cell(_PLAYERS_AS_HTML))
    notebook = executed(notebook)
    del notebook.cells[0]
    outputs = (
        output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])
    )
    for data in [data for data in outputs if "<ck-player" in data.get("text/html", "")][:1]:
        data["text/html"] += standalone.SCRIPT
    return notebook


def _stage(part: str, source: Path) -> list[str]:
    (source / part).mkdir()
    pages, paths = [], sorted(ROOT.glob(f"{part}/*.ipynb"))
    with ThreadPoolExecutor(2) as pool:
        notebooks = dict(zip(paths, pool.map(_with_players, paths)))
    for path in paths:
        notebook = notebooks[path]
        first = notebook.cells[0]
        if path.name[:2].isdecimal():
            first.source = re.sub("^# ", f"# {path.name[:2]} ", first.source)
        for cell in notebook.cells:  # JupyterLab's anchors keep their capitals, and Sphinx's do not
            cell.source = re.sub(r"(\]\(|\.ipynb)#[^)]+", lambda link: link[0].lower(), cell.source)
            if cell.metadata.get("jupyter", {}).get("source_hidden"):
                cell.metadata.tags = ["hide-input"]
        for output in (output for cell in notebook.cells for output in cell.get("outputs", [])):
            if "text/html" in output.get("data", {}):
                page = re.sub(r'(href="[^":]*)\.ipynb', r"\1.html", output.data["text/html"])
                output.data["text/html"] = page.replace(
                    _STILL, "In the notebook, this has controls."
                )
        nbformat.write(notebook, source / part / path.name)
        pages.append(f"{part}/{path.stem}")
    return pages


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--solutions", action="store_true", help="include solutions/")
    raise SystemExit(build(ROOT / "build/site", parser.parse_args().solutions))
