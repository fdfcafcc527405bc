"""Collections as people and spreadsheets save them."""

import csv
import io
import os
import random
import re
import sys
import zipfile
from collections import Counter
from datetime import datetime

import openpyxl
import pytest
from openpyxl.chart import BarChart
from openpyxl.comments import Comment
from openpyxl.styles import PatternFill
from pandas.testing import assert_frame_equal

from coursekit import CourseError
from coursekit import magazine as mg

HEADER = "issue,vol,no,year,mon,price,value,own,comment"
CLEAN = f"{HEADER}\n1,1,1,1928,JAN,0.05,1250.50,1,Café £5\n2,1,2,1928,SEP,0.10,600,0,\n"
GERMAN = CLEAN.replace(",", ";").replace(".", ",")
ROWS = [[1, 1, 1, 1928, "JAN", 0.05, 1250.5, 1, "Café £5"], [2, 1, 2, 1928, "SEP", 0.1, 600, 0, ""]]
both_formats = pytest.mark.parametrize("suffix", [".csv", ".xlsx"])


@pytest.fixture
def load(tmp_path):
    def load(content, name="mine.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return mg.load(tmp_path / name)

    return load


def workbook(**sheets):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(stream)
    return stream.getvalue()


def rewritten(data, old, new):
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(stream, "w") as target:
        for name in source.namelist():
            target.writestr(name, re.sub(old, new, source.read(name)))
    return stream.getvalue()


FORMS = {
    "clean": CLEAN,
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "UTF-16, big end first": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "Windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "semicolons and decimal commas": GERMAN,
    "a sep line": "sep=;\n" + GERMAN,
    "euros": GERMAN.replace("1250,50", "1.250,50 €").replace("0,05", "€ 0,05").encode("cp1252"),
    "French thousands": GERMAN.replace("1250,50", "1\u202f250,50\xa0EUR"),
    "dollars": CLEAN.replace("1250.50", '"$1,250.50 "').replace("0.05", "$.05"),
    "quoted decimal commas": CLEAN.replace("0.05", '"0,05"'),
    "a title": '"My" magazines; by issue, year and value\n\n,,,\n' + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n\n,,,,,,,,\n  \n"),
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "spaces after commas": CLEAN.replace(",", ", "),
    "columns in reverse": "\n".join(",".join(line.split(",")[::-1]) for line in CLEAN.splitlines()),
    "headings": CLEAN.replace(
        HEADER, "ISSUE,Volume ,No.,Year,Month,Price ($),VALUE,Owned,Comments"
    ),
    "month names": CLEAN.replace("JAN", "January").replace("SEP", "sept."),
    "month numbers": CLEAN.replace("JAN", "1").replace("SEP", "09"),
    "counts with decimals": CLEAN.replace(",1,Café", ",1.00,Café"),
    "scientific numbers": CLEAN.replace("0.05", "5.00E-02"),
    "yes and no": CLEAN.replace(",1,Café", ",Yes,Café").replace("600,0", "600,no"),
    "an empty cell for none": CLEAN.replace("600,0", "600,"),
    "number signs": CLEAN.replace("\n1,1,1", "\n#1,Vol. 1,No 1").replace("issue", "Issue #"),
    "a row of totals": CLEAN + "Total,,,,,0.15,1850.50,1,\n",
    "subtotals": CLEAN.replace("£5\n", "£5\n,,,,Subtotal:,0.05,1250.50\n"),
    "totals with no label": CLEAN + ",,,,,0.15,1850.50,1,\n",
    "a comma after each row": CLEAN.replace("£5", "£5,").replace(",0,\n", ",0,,\n"),
    "one currency in two spellings": CLEAN.replace("price,value", "Price (USD),Value ($)"),
    "a short row": CLEAN.replace(",0,\n", ",0\n"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_table(form, load):
    assert load(FORMS[form]).values.tolist() == ROWS
    assert_frame_equal(load(FORMS[form]), load(CLEAN))


def test_a_workbook_as_a_person_keeps_it(load):
    typed = ["2", 1.0, 2, "1928", 9, "$0.10", 599.9999999999999, 0, None]
    rows = [
        ["My magazines"],
        [],
        [None, *HEADER.upper().split(",")],
        [None, *ROWS[0]],
        [],
        [None, *typed],
    ]
    data = workbook(notes=[["Buy milk"]], shelf=rows)
    assert_frame_equal(load(data, "MINE.XLSX"), load(CLEAN))
    too_small = rewritten(data, rb'<dimension ref="[^"]*"', b'<dimension ref="A1:B4"')
    assert_frame_equal(load(too_small, "mine.xlsx"), load(CLEAN))


def test_a_formula_gives_its_saved_result_or_a_message(load):
    data = workbook(shelf=[HEADER.split(","), ROWS[0], [*ROWS[1][:6], "=2*300", 0]])
    with pytest.raises(CourseError, match="Row 3, column value.*formula"):
        load(data, "mine.xlsx")
    saved = rewritten(data, rb"</f><v ?/>|</f><v></v>", b"</f><v>600</v>")
    assert_frame_equal(load(saved, "mine.xlsx"), load(CLEAN))
    zero = rewritten(saved, b"<v>600</v>", b"<v>0</v>")
    with pytest.raises(CourseError, match="Row 3, column value.*formula"):
        load(zero, "mine.xlsx")
    assert load(rewritten(zero, b'fullCalcOnLoad="1"', b""), "mine.xlsx")["value"][1] == 0
    totals = workbook(shelf=[HEADER.split(","), *ROWS, [None] * 5 + ["=SUM(F2:F3)"]])
    assert_frame_equal(load(totals, "mine.xlsx"), load(CLEAN))


@pytest.mark.parametrize("header", [[HEADER.replace("own", "have").split(",")], []])
def test_a_second_sheet_of_issues_is_never_skipped(header, load):
    with pytest.raises(CourseError, match="old and new"):
        load(workbook(old=[HEADER.split(","), ROWS[0]], new=[*header, ROWS[1]]), "mine.xlsx")


def test_whole_amounts_beside_a_column_of_numbers_are_not_taken_for_a_slip(load):
    text = HEADER.replace("comment", "box") + "\n1,1,1,1990,JAN,5,10,1,4\n2,1,2,1990,FEB,1,250,1,4"
    assert list(load(text)["value"]) == [10, 250]


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".txt", ".xlsx"])
def test_cover_dates_are_kept_as_written_and_sorted_by_the_calendar(suffix, load, tmp_path):
    dates = ["Winter", "FEB", "Jan/Feb", "Summer", "Nov-Dec", "JAN"]
    mag = load(HEADER + "".join(f"\n{n},1,1,1990,{d},1.00,1.00,1," for n, d in enumerate(dates)))
    in_order = ["JAN", "Jan/Feb", "FEB", "Summer", "Nov-Dec", "Winter"]
    assert list(mg.sort_up(mag, "mon")["mon"]) == list(mag.sort_values("mon")["mon"]) == in_order
    mg.save(mag, tmp_path / f"saved{suffix}")
    assert_frame_equal(mg.load(tmp_path / f"saved{suffix}"), mag)


@both_formats
def test_extra_columns_are_kept(suffix, load, tmp_path):
    header = [*HEADER.split(",")[:8], "Box", "Code", "Grams", None, "Bought"]
    rows = [
        [*ROWS[0][:8], 4, "007", 80.5, "x", datetime(2020, 1, 2)],
        [*ROWS[1][:8], -2, "1", 2.25],
    ]
    mag = load(workbook(shelf=[header, *rows]), "old.xlsx")
    assert list(mag.columns[8:]) == ["comment", "Box", "Code", "Grams", "column 12", "Bought"]
    assert mag.iloc[:, 8:].values.tolist() == [
        ["", 4, "007", 80.5, "x", "2020-01-02"],
        ["", -2, "1", 2.25, "", ""],
    ]
    mg.save(mag, tmp_path / f"new{suffix}")
    assert_frame_equal(mg.load(tmp_path / f"new{suffix}"), mag)


@pytest.mark.parametrize(
    "old, new, message",
    [
        ("2,1,2", "1,1,2", "Row 4, column issue: '1'.*row 3"),
        (",own", ",stock", "row 2.* own"),
        (",comment", ",Value", "two.*'value'"),
        (",600,0", ",600,-1", "Row 4, column own: '-1'.*negative"),
        (",600,0", ",600,1.5", "Row 4, column own: '1.5'.*whole"),
        (",600,0", ",,0", "Row 4, column value.*empty"),
        ("1250.50,1,Café £5", "$1,250,1,", r"Row 3: '\$1,250'"),
        ("1250.50,1,Café £5", "1,250,1", "Row 3: '1,250'"),
        ("0.10,600,0,", "0,10,600,0,", "Row 4: '0,10'"),
        ("1928,SEP,0.10,600,0,", ",,0.10,600,0,Average", "Row 4, column mon"),
        ("price,value", "Price (¢),Value ($)", "Price.*Value"),
        ("price,value", "Price (¢),value", "Price.*value"),
        ("price,value", "Price (EUR),Value (£)", "EUR.*£"),
        (",0,\n", ",0,\n,,,,,0.10,9,1", "Row 5, column issue.*empty"),
        ("0.10", "cheap", "Row 4, column price: 'cheap'"),
        ("0.10", "10¢", "Row 4, column price: '10¢'"),
        ("0.10", "-$0.10", "Row 4, column price.*negative"),
        ("0.10", "0.105", "Row 4, column price: '0.105'.*cent"),
        ("600", "1.234", "Row 4, column value: '1.234'.*ambiguous"),
        ("600", '"1,234"', "Row 4, column value: '1,234'.*ambiguous"),
        ("600", '"1,23,4"', "Row 4, column value: '1,23,4'"),
        ("600", "nan", "Row 4, column value: 'nan'"),
        ("0.10,600", "$0.10,€600", "Row 4, column value: '€600'.*currency"),
        ("1928,SEP", "28,SEP", "Row 4, column year: '28'"),
        ("SEP", "Ju", "Row 4, column mon: 'Ju'"),
        ("Café £5", "Torn, but rare", "Row 3.*10 cells"),
        ("Café £5", '"Torn', "Row 3.*quotation mark"),
        (
            "Café £5\n2,1,2,1928,SEP,0.10,600,0,",
            '"\n2,1,2,1928,SEP,0.10,600,0,"',
            "Row 3.*runs on",
        ),
        (HEADER, "3,1,3,1928,OCT,0.05,550,1\n" + HEADER, "Row 2.*above"),
        (HEADER, "", "50 rows.*header"),
    ],
)
def test_a_fault_is_named_with_its_row_and_column(old, new, message, load):
    with pytest.raises(CourseError, match=message):
        load("A title\n" + CLEAN.replace(old, new))


def test_files_that_are_no_collection(load, tmp_path):
    two = workbook(mine=[HEADER.split(",")], yours=[HEADER.split(",")])
    for content, name, message in [
        (b"", "a.csv", "is a header"),
        (two, "a.csv", "not text"),
        (CLEAN, "a.xlsx", "not a readable xlsx"),
        (two[:900], "a.xlsx", "not a readable xlsx"),
        (two, "a.xlsx", "mine and yours"),
        (CLEAN, "a.ods", "a.ods.*csv"),
        (b"\n" * 50_000_001, "a.csv", "over 50 MB"),
        (HEADER + "\n1" * 250_001, "a.csv", "over 250,000"),
        (HEADER + ",x" * 100, "a.csv", "over 100 columns"),
    ]:
        with pytest.raises(CourseError, match=message):
            load(content, name)
    with pytest.raises(CourseError, match="cannot be read"):
        mg.load(tmp_path / "missing.csv")


PIECES = [
    "=1+1",
    "NA",
    "007",
    "null",
    '"',
    "'",
    "\n",
    "\r",
    "\r\n",
    "\t",
    " ",
    ",",
    ";",
    "é",
    "☃",
    "😀",
]
PIECES += ["\n2,1,2,1928,SEP,0.10,600,0,"]
PIECES += [
    "+",
    "-",
    "@",
    "=",
    "#N/A",
    "_x000D_",
    "_x005F_",
    "x005F_",
    "\x00",
    "\x1b",
    "\ufeff",
    "\x85",
    "<&>",
    "1e5",
]


def random_collection(seed, size=300):
    rng = random.Random(seed)

    def texts():
        return ["".join(rng.choices(PIECES, k=rng.randrange(5))) for _ in range(size)]

    mag = (
        mg.sample().sample(size, random_state=seed).assign(comment=texts(), **{"=Box, 2": texts()})
    )
    return mg.migrate(
        mag.assign(value=[rng.randrange(10 ** rng.randint(1, 11)) / 100 for _ in range(size)])
    )


@both_formats
def test_what_is_saved_loads_unchanged(suffix, tmp_path):
    for mag in [mg.empty(), mg.sample(), *map(random_collection, range(10))]:
        mg.save(mag, tmp_path / f"my magazines{suffix}")
        assert_frame_equal(mg.load(tmp_path / f"my magazines{suffix}"), mag, check_exact=True)
    assert not list(tmp_path.glob(".*"))


@both_formats
def test_a_column_of_numbers_stays_numbers_when_a_row_has_none(suffix, tmp_path):
    mag = mg.sample().head(2).assign(postage=[6, 4], grams=[80, 75.5])
    mag = mg.add(mag, **mg.sample().iloc[2].to_dict())
    mg.save(mag, tmp_path / f"mine{suffix}")
    assert_frame_equal(mg.load(tmp_path / f"mine{suffix}"), mag)
    assert (mag["postage"].sum(), mag["grams"].sum()) == (10, 155.5)


@both_formats
def test_a_column_of_long_numbers_keeps_each_of_them(suffix, tmp_path):
    barcodes = [9770000000011, 9770000000028, 9770000000035]
    mg.save(mg.sample().head(3).assign(barcode=barcodes), tmp_path / f"mine{suffix}")
    assert list(mg.load(tmp_path / f"mine{suffix}")["barcode"]) == barcodes


def test_no_saved_cell_is_a_formula(tmp_path):
    mag = random_collection(0, size=600)
    mg.save(mag, tmp_path / "m.csv")
    mg.save(mag, tmp_path / "m.xlsx")
    text = (tmp_path / "m.csv").read_bytes().decode("utf-8-sig")
    for separator in ",;\t":  # whichever the spreadsheet expects
        cells = [
            cell
            for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator)
            for cell in row
        ]
        assert not [cell for cell in cells if cell.lstrip(" ").startswith(tuple("=+-@"))]
    sheet = openpyxl.load_workbook(tmp_path / "m.xlsx").active
    assert {cell.data_type for row in sheet.iter_rows() for cell in row} == {"s", "n"}


def test_an_apostrophe_that_guards_nothing_is_kept(load):
    for comment in ("'tis rare", "'-' means none", "'=1+1"):
        assert load(CLEAN.replace("Café £5", comment))["comment"][0] == comment


@both_formats
def test_a_failed_save_leaves_the_old_file(suffix, tmp_path, monkeypatch):
    file = tmp_path / f"mine{suffix}"
    mg.save(mg.sample().head(3), file)
    before = file.read_bytes()
    with pytest.raises(CourseError, match="negative"):
        mg.save(mg.sample().assign(own=-1), file)

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(CourseError, match="No space left"):
        mg.save(mg.sample(), file)
    assert file.read_bytes() == before and list(tmp_path.iterdir()) == [file]


def _title(book):
    book.active.insert_rows(1)
    book.active["A1"] = "My magazines"


@pytest.mark.parametrize(
    "change",
    [
        _title,
        lambda book: setattr(book.active["A2"], "comment", Comment("A gift", "me")),
        lambda book: setattr(book.active["A2"], "hyperlink", "scans/1.pdf"),
        lambda book: setattr(book.active["A2"], "fill", PatternFill("solid", fgColor="FFFF00")),
        lambda book: book.create_sheet("plot").add_chart(BarChart()),
        lambda book: book.create_sheet("accounts").append(["rent", 500]),
        lambda book: book.active.delete_rows(1),
    ],
)
def test_a_workbook_that_holds_anything_more_is_kept_whole(change, tmp_path, capsys):
    mg.save(mg.sample().head(3), file := tmp_path / "mine.xlsx")
    change(book := openpyxl.load_workbook(file))
    book.save(file)
    before = file.read_bytes()
    for size in (4, 5):
        mg.save(mg.sample().head(size), file)
    assert [kept.read_bytes() for kept in tmp_path.glob("*earlier*")] == [before]
    assert capsys.readouterr().out.count("kept as mine-earlier-1.xlsx") == 1
    assert len(mg.load(file)) == 5


def test_a_text_file_that_holds_anything_more_is_kept_whole(tmp_path):
    file, some = tmp_path / "mine.csv", mg.sample().head(3)
    file.write_bytes(f"My magazines\n{CLEAN}".encode())
    for mag in (some.assign(box=1), some, some.head(2)):
        mg.save(mag, file)
    first, boxed, unrelated = sorted(tmp_path.glob("*earlier*"))
    assert first.read_bytes().startswith(b"My magazines")
    assert "box" in mg.load(boxed)
    assert mg.load(unrelated).equals(some)


@pytest.mark.skipif(sys.platform == "win32", reason="links and modes are POSIX's")
def test_a_save_keeps_links_and_permissions(tmp_path):
    file, link = tmp_path / "mine.csv", tmp_path / "link.csv"
    file.touch(0o600)
    link.symlink_to(file)
    mg.save(mg.sample(), link)
    assert link.is_symlink() and len(mg.load(file)) == 618 and file.stat().st_mode & 0o777 == 0o600


def test_100_000_rows(load):
    mag = load(
        HEADER
        + "".join(f"\n{n},1,1,1950,{n % 12 + 1},0.10,0.{n % 100:02},1," for n in range(100_000))
    )
    assert (len(mag), mg.cost(mag), mg.worth(mag)) == (100_000, 10_000, 49_500)


def test_a_mangled_file_gives_a_table_or_a_message(load):
    rng, outcomes = random.Random(0), Counter()
    originals = {"m.csv": CLEAN.encode(), "m.xlsx": workbook(shelf=[HEADER.split(","), *ROWS])}
    for name in ["m.csv"] * 400 + ["m.xlsx"] * 60:
        data = bytearray(originals[name])
        for _ in range(rng.randint(1, 3)):
            data[rng.randrange(len(data))] = rng.choice(b'0019",;.\n\r\x00\xff-e$ ')
        try:
            outcomes[len(load(bytes(data), name)) > 0] += 1
        except CourseError:
            outcomes["refused"] += 1
    assert outcomes[True] > 20 and outcomes["refused"] > 20


def test_a_stale_table_does_not_overwrite_a_cell_that_was_edited_in_the_file(tmp_path):
    mg.save(mg.sample(), file := tmp_path / "mine.csv")
    stale = mg.load(file)
    mg.save(mg.edit(stale, 1, own=7), other := tmp_path / "other.csv")
    file.write_bytes(other.read_bytes())
    mg.save(stale, file)
    assert (tmp_path / "mine-earlier-1.csv").read_bytes() == other.read_bytes()
    mg.save(mg.edit(stale, 1, own=2), file)
    assert not (tmp_path / "mine-earlier-2.csv").exists()
