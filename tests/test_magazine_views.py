"""The collection's pictures, report, browser and form."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from coursekit import CourseError
from coursekit import magazine as mg
from coursekit.display import layout, palette
from coursekit.magazine import pictures, views

MAG = mg.sample()


def squares(picture):
    """For each issue drawn: whether it looks owned, and whether it stands out."""
    groups = [g for g in ElementTree.fromstring(picture.svg).iter() if g.get("data-pick")]
    return {
        int(g.get("data-pick")): (g[0].get("fill") == palette.BLUE, g.get("opacity") == "1")
        for g in groups
    }


def press(form, *buttons, **typed):
    for name, text in typed.items():
        form.fields[name].value = text
    for name in buttons:
        assert not form.buttons[name].disabled
        form.buttons[name].click()
    return form.picture.description


def test_the_shelf_shows_each_issue():
    drawn = squares(views.shelf(MAG, mg.volume(MAG, 41)))
    assert drawn == {
        issue: (own > 0, vol == 41) for issue, vol, own in MAG[["issue", "vol", "own"]].values
    }
    assert "Only 60 of 618" in views.shelf(MAG.assign(vol=MAG["issue"])).svg
    assert squares(views.shelf(mg.empty())) == {}


def test_a_mask_has_an_arrow_for_each_row_that_it_keeps():
    table = mg.volume(MAG, 41)
    picture = views.choosing(table, table["own"] == 0)
    assert picture.svg.count("points=") == 7
    assert "7 of 12 rows" in picture.description
    assert "first 12 rows" in views.choosing(MAG, MAG["year"] < 0).svg
    for mask in (True, table["own"], MAG["own"] == 0):
        with pytest.raises(CourseError, match="mask"):
            views.choosing(table, mask)


def test_the_plot_holds_each_volumes_totals():
    worth, cost = views.value_plot(MAG).lines.values()
    totals = {vol: mg.worth(mg.volume(MAG, vol)) for vol in range(1, 59)}
    assert worth == {vol: total for vol, total in totals.items() if total} and cost[41] == 6.65
    assert "No copy" in views.value_plot(mg.need(MAG)).svg


def test_the_plot_draws_no_line_across_a_volume_with_no_copies():
    def paths(mag):
        return len(re.findall("<path|<polyline", views.value_plot(mag).svg))

    assert paths(MAG.assign(own=(MAG["vol"] != 30) * 1)) == paths(MAG.assign(own=1)) + 2


def test_a_query_plays_step_by_step():
    film = views.query(MAG, {"41": lambda mag: mg.volume(mag, 41), "need": mg.need})
    frames = [film.frame(step) for step in film.steps]
    assert [sum(bold for _, bold in squares(frame).values()) for frame in frames] == [618, 12, 7]
    assert len({(frame.width, frame.height) for frame in frames}) == 1
    with pytest.raises(CourseError, match="'cost'"):
        views.query(MAG, {"cost": mg.cost})


def test_the_report_is_whole_and_comments_stay_text(tmp_path):
    mag = mg.edit(MAG, 618, comment="<script>é</script>")
    views.report(mag, "<i>Mine").save(tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert (
        page.count("<tr>") == 619
        and "&lt;script&gt;é" in page
        and "<script" not in page
        and "<i>" not in page
    )
    assert "<script" not in views.browser(mag.tail(1)).screen.value
    with pytest.raises(CourseError, match=r"\.html"):
        views.report(mag).save(tmp_path / "mine.csv")


def test_the_browser_filters_sorts_and_totals():
    browser = views.browser(MAG)
    browser.page.value = 62
    browser.pick("404")
    assert browser.caption.value == "12 issues. Cost 6.65, worth 35.50, gain 433.8%."
    browser.needed.value, browser.column.value, browser.direction.value = True, "mon", "down"
    assert list(browser.chosen["issue"]) == [402, 401, 411, 410, 406, 405, 403]
    assert "gain undefined" in browser.caption.value and (browser.page.value, browser.page.max) == (
        1,
        1,
    )


def test_the_form_asks_before_it_edits_and_can_undo():
    form = views.form(MAG)
    assert "own from 1 to 3" in press(form, "Review", issue="404", own="3")
    press(form, "No")
    assert form.mag.equals(MAG)
    press(form, "Review", "Yes")
    assert form.mag.equals(mg.edit(MAG, 404, own=3)) and MAG.equals(mg.sample())
    press(form, "Remove", "Yes")
    assert len(form.mag) == 617
    press(form, "Undo", "Undo")
    assert form.mag.equals(MAG) and form.fields["own"].value == "1"
    assert form.buttons["Undo"].disabled
    press(form, "Redo")
    assert form.fields["own"].value == "3"


def test_the_form_adds_to_an_empty_collection_and_keeps_what_was_typed():
    form = views.form(mg.empty())
    row = {
        "issue": "1",
        "vol": "1",
        "no": "1",
        "year": "2020",
        "mon": "May",
        "price": "cheap",
        "value": "3,50",
        "own": "1",
    }
    assert "column price: 'cheap'" in press(form, "Review", **row)
    assert "Add issue 1" in press(form, "Review", price="2")
    press(form, own="2")
    assert form.buttons["Yes"].disabled, "the question was about other values"
    press(form, "Review", "Yes")
    assert form.mag.values.tolist() == [[1, 1, 1, 2020, "MAY", 2, 3.5, 2, ""]]


def test_mending_a_new_issues_number_keeps_what_was_typed():
    form = views.form(MAG)
    press(form, issue="691", comment="A long story")
    for typed, comment in [("69", ""), ("61", ""), ("619", "A long story")]:
        press(form, issue=typed)
        assert form.fields["comment"].value == comment


def test_saving_asks_after_a_load_is_undone_and_when_typing_is_unreviewed(tmp_path):
    mg.save(MAG, file := tmp_path / "mine.csv")
    form = views.form(mg.empty(), str(file))
    assert "Replace it?" in press(form, "Load", "Undo", "Save")
    press(form, "Load")
    assert "Save without it?" in press(form, "Save", issue="404", own="2")
    assert mg.load(file).equals(MAG)


def test_one_files_table_is_not_saved_over_another_unasked(tmp_path):
    comics, magazines = tmp_path / "comics.csv", tmp_path / "magazines.csv"
    mg.save(MAG.head(3), comics)
    mg.save(MAG, magazines)
    form = views.form(mg.empty())
    for file, action in [(magazines, "Load"), (comics, "Load"), (magazines, "Save")]:
        form.file.value = str(file)
        caption = press(form, action)
    assert "Replace it?" in caption and mg.load(magazines).equals(MAG)


def test_the_form_never_overwrites_a_file_unasked(tmp_path):
    file, mine = tmp_path / "mine.csv", MAG.head(2).assign(box="attic")
    mg.save(mine, file)
    form = views.form(MAG, str(file))
    assert "Replace it?" in press(form, "Save")
    press(form, "No", "Load")
    press(form, "Review", "Yes", "Save", issue="2", comment="signed")
    assert mg.load(file).equals(mg.edit(mine, 2, comment="signed"))
    file.write_bytes(file.read_bytes().replace(b"attic", b"shed"))
    assert "Replace it?" in press(form, "Save")
    press(form, "Undo", "Undo")
    assert form.mag.equals(MAG)
    form.file.value = "no such file.csv"
    assert "cannot be read" in press(form, "Load") and form.mag.equals(MAG)


def test_an_unconfirmed_edit_stays_with_its_issue():
    form = views.form(MAG)
    press(form, issue="404", comment="Signed")
    press(form, issue="619")
    assert form.fields["comment"].value == ""
    press(form, vol="58")
    again = views.form(MAG)
    assert (again.fields["issue"].value, again.fields["vol"].value) == ("619", "58")
    assert "comment is not confirmed" in press(again, issue="404")
    assert (again.fields["comment"].value, again.fields["vol"].value) == ("Signed", "41")
    assert "issue 404 and a new issue" in press(again, "Save")


def test_a_form_that_starts_from_its_own_file_finds_changes_made_after_a_save():
    mg.save(MAG.head(3), "mine.csv")
    for copies in "567":
        form = views.form(mg.load("mine.csv"), "mine.csv")
        assert "Saved" in press(form, "Review", "Yes", "Save", issue="1", own=copies)
        press(form, "Review", "Yes", issue="2", own=copies)
        assert views.form(mg.load("mine.csv"), "mine.csv").mag.equals(form.mag)


def test_after_a_restart_the_form_asks_only_about_a_file_that_has_changed():
    press(views.form(MAG), "Review", "Yes", "Save", issue="404", own="3")
    assert "Changed since" not in (form := views.form(MAG)).screen.value
    assert press(form, "Review", "Yes", "Save", own="4") == "Saved my-collection.csv."
    assert not list(Path().glob("*earlier*"))

    file = Path("my-collection.csv")
    file.write_bytes(edited := file.read_bytes().replace(b'""', b'"from outside"', 1))
    mg.load(file)  # in another cell, which the form knows nothing of
    assert "Replace it?" in press(form := views.form(MAG), "Save")
    assert "my-collection-earlier-1.csv" in press(form, "Yes")
    assert Path("my-collection-earlier-1.csv").read_bytes() == edited


def test_unconfirmed_typing_leaves_with_its_table_and_returns_with_it():
    mg.save(MAG.head(3), "comics.csv")
    form = views.form(MAG, "comics.csv")
    press(form, "Load", issue="2", comment="About a magazine")
    assert form.fields["comment"].value == ""
    assert (form := views.form(MAG, "comics.csv")).fields["comment"].value == ""
    press(form, "Undo")
    assert (len(form.mag), form.fields["comment"].value) == (618, "About a magazine")


def test_a_report_replaces_an_earlier_one(tmp_path):
    for title in ("First", "Second"):
        views.report(MAG.head(2), title).save(tmp_path / "report.html")
    assert [file.name for file in tmp_path.glob("*.html")] == ["report.html"]
    assert "<h2>Second</h2>" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_a_notebook_shows_only_a_reports_first_rows():
    page = views.report(MAG)._repr_html_()
    assert page.count("<tr>") == 16
    assert "603" in page


def test_rows_say_what_they_leave_out():
    wide = MAG.assign(**{f"note {n}": "long " * 20 for n in range(5)})
    picture = pictures.rows(wide)
    assert picture.width <= layout.PAGE
    assert "of 14 columns fit" in picture.svg
    assert "610 rows not shown" in picture.svg
    assert "columns fit" not in pictures.rows(MAG[[]]).svg
