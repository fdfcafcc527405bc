"""A report fit to print: a web page that needs no other file."""

import os
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from coursekit import storage
from coursekit.display.notes import Table
from coursekit.display.svg import safe
from coursekit.errors import CourseError
from coursekit.magazine.cells import text
from coursekit.magazine.columns import rows_of, tidy
from coursekit.magazine.drawing import shelf
from coursekit.magazine.queries import for_reading, need, totals
from coursekit.words import count

_PREVIEW = 15
_STYLE = """
body { font: 10pt Georgia, serif; color: black; margin: 2em auto; max-width: 52em }
img { max-width: 100% }
table { border-collapse: collapse; width: 100% }
th, td { padding: 2px 6px; text-align: right; vertical-align: top }
th { border-bottom: 1px solid black }
td { border-bottom: 1px solid #ddd }
tr > :nth-child(n+9) { text-align: left; white-space: pre-wrap; overflow-wrap: anywhere }
tr { break-inside: avoid }
@page { margin: 18mm }
@media print { body { margin: 0 } }
"""


@dataclass(frozen=True, repr=False, eq=False)
class Report:
    mag: pd.DataFrame
    title: str

    def _summary(self) -> str:
        size = f"{count(len(self.mag), 'issue')}, of which {len(need(self.mag)):,} needed."
        return f"{size} {totals(self.mag)}"

    def _body(self, most: int) -> str:
        shown = for_reading(self.mag.head(most))
        table = Table(
            list(shown.columns), [list(map(text, row)) for row in list(rows_of(shown))[1:]]
        )
        rest = f"<p><em>The saved report has {len(self.mag) - most:,} more rows.</em></p>"
        return (
            f"<h2>{safe(self.title)}</h2><p>{self._summary()}</p><p>{shelf(self.mag)._repr_html_()}</p>"
            f"{table._repr_html_()}{rest * (most < len(self.mag))}"
        )

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the whole report. Open it in a browser to print it."""
        if Path(path).suffix.lower() != ".html":
            raise CourseError(f"A report is a web page, so end its name with .html, not {path}.")
        head = f'<meta charset="utf-8"><title>{safe(self.title)}</title><style>{_STYLE}</style>'
        page = (
            f'<!doctype html><html lang="en">{head}<body>{self._body(len(self.mag))}</body></html>'
        )
        storage.save(Path(path), page.encode(), may_go=lambda old: _STYLE.encode() in old)

    def __repr__(self) -> str:
        return f"{self.title}: {self._summary()}"

    def _repr_html_(self) -> str:
        return self._body(_PREVIEW)


def report(mag: pd.DataFrame, title: str = "My collection") -> Report:
    return Report(tidy(mag), title)
