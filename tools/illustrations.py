"""Run the code of the page on one's own problem, which makes its pictures and the README's."""

import re
import shutil
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

DOCS = Path(__file__).resolve().parents[1] / "docs"
PICTURES = "hanoi.gif", "hanoi.png", "metro.png", "terrain.gif"


def run_the_page() -> dict[str, object]:
    """The names that it defines. Its files are left in the current folder."""
    page, names = (DOCS / "your-own-problem.md").read_text(encoding="utf-8"), {}
    exec("".join(re.findall(r"(?s)```python\n(.*?)```", page)), names)
    return names


if __name__ == "__main__":
    with TemporaryDirectory() as scratch, chdir(scratch):
        run_the_page()
        for name in PICTURES:
            shutil.copy(name, DOCS)
