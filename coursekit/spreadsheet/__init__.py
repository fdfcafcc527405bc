"""Tables in CSV and xlsx files, as people and spreadsheets save them."""

from coursekit.spreadsheet.reader import read_table
from coursekit.spreadsheet.table import NO_RESULT, TOP, TOTALS, Row, Table, is_blank
from coursekit.spreadsheet.writer import as_csv, as_exported, unguarded

__all__ = [
    "NO_RESULT",
    "TOP",
    "TOTALS",
    "Row",
    "Table",
    "as_csv",
    "as_exported",
    "is_blank",
    "read_table",
    "unguarded",
]
