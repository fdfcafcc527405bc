"""Tables in CSV and xlsx files, as people and spreadsheets save them."""

from coursekit.spreadsheet.reader import read_table
from coursekit.spreadsheet.table import NO_RESULT, TOP, Row, Table, is_blank
from coursekit.spreadsheet.writer import as_csv, unguarded

__all__ = ["NO_RESULT", "TOP", "Row", "Table", "as_csv", "is_blank", "read_table", "unguarded"]
