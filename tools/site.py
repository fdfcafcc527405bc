"""Build the course as a static site, from the notebooks' saved outputs."""

import argparse
import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from sphinx.cmd.build import build_main

from coursekit.classroom.notebooks import read
from tools.notebooks import ROOT

WEB = ROOT / "tools/web"
GUIDES = ["learning", "teaching", "grading", "publishing", "authoring"]
BACKGROUND = ["formats", "architecture", "contributing", "performance", "sources", "reconstruction"]
_STILL = "This is a still picture. Run the cell to get its controls."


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


def _stage(part: str, source: Path) -> list[str]:
    (source / part).mkdir()
    pages = []
    for path in sorted(ROOT.glob(f"{part}/*.ipynb")):
        notebook = read(path)
        first = notebook.cells[0]
        first.source = re.sub("^# ", f"# {path.name[:2]} ", first.source)
        for output in (output for cell in notebook.cells for output in cell.get("outputs", [])):
            if "text/html" in output.get("data", {}):
                page = output.data["text/html"]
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
