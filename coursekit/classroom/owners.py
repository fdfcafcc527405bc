"""Whose hand-in is whose. Each belongs to exactly one student, or else is unmatched."""

from collections import defaultdict
from collections.abc import Sequence

from coursekit.classroom.downloads import Submission
from coursekit.classroom.roster import Entry, Student, words_in
from coursekit.classroom.sheets import Sheet


def sheets_for(submissions: list[Submission], entries: Sequence[Entry]) -> list[Sheet]:
    """A sheet for each student who has handed in, and for each hand-in that is unmatched."""
    fits = [[entry for entry in entries if _fits(one, entry)] for one in submissions]
    claims = defaultdict(list)
    for one, fitting in zip(submissions, fits):
        if len(fitting) == 1:
            claims[fitting[0]].append(one)
    sheets: dict[object, Sheet] = {}
    for one, fitting in zip(submissions, fits):
        sheet = Sheet(one.label)
        if len(fitting) > 1:
            sheet.private_notes.append(f"Unmatched: {len(fitting)} students fit this name.")
        elif fitting and any(_are_two_people(one, other) for other in claims[fitting[0]]):
            sheet.private_notes.append(f"Unmatched: {one.system} has two students of this name.")
        elif fitting:
            sheet = sheets.get(fitting[0]) or Sheet(
                one.label, entry=fitting[0], late=fitting[0].late
            )
            if sheet.student != one.label:
                sheet.private_notes.append(f"This includes {one.label!r}, the same student.")
            if one.system == "Canvas" and not _has_letters(one.name, fitting[0]):
                sheet.private_notes.append(
                    f"If {one.name!r} is a group, only this member has the mark."
                )
        elif entries:
            sheet.private_notes.append("Unmatched: no student fits this name.")
        sheet.files += one.files
        if one.is_late:
            sheet.late = "late"
        sheets[sheet.entry or one.label] = sheet
    return list(sheets.values())


def _are_two_people(one: Submission, other: Submission) -> bool:
    return one.system == other.system in ("Canvas", "Moodle") and one.ids != other.ids


def _fits(one: Submission, entry: Entry) -> bool:
    if one.system == "Blackboard":
        return not entry.identities.isdisjoint(map(str.casefold, one.ids))
    if one.system == "Canvas":
        if entry.system == "Canvas":
            return one.ids[0] == entry.system_id
        # Another list's numbers may be its own, so the name has to bear one out.
        is_named = "".join(words_in(one.name)) == "".join(entry.words)
        return is_named or (one.ids[0] in entry.identities and _has_letters(one.name, entry))
    if one.system == "Moodle":
        if entry.system == "Moodle":  # a group's number may also be some student's
            letters = "".join(words_in(one.name))
            is_named = letters == "participant" or "".join(entry.words) in letters
            return one.ids[0] == entry.system_id and is_named
        return sorted(words_in(one.name)) == sorted(entry.words)
    return tuple(sorted(words_in(one.label))) in entry.labels or one.label.endswith(
        entry.student.code
    )


def _has_letters(name: str, entry: Entry) -> bool:
    return sorted("".join(words_in(name))) == sorted("".join(entry.words))


def in_the_key(entry: Entry, entries: Sequence[Entry], known: Sequence[Student]) -> Student | None:
    """The key's student for a roster's: by an identity, or by a name that is unique in both."""
    same = [s for s in known if {s.id.casefold(), s.email.casefold()} & entry.identities]
    same = [s for s in same if set(words_in(s.name)) & set(entry.words)]
    if not same and sum(sorted(other.words) == sorted(entry.words) for other in entries) == 1:
        same = [s for s in known if sorted(words_in(s.name)) == sorted(entry.words)]
    return same[0] if len(same) == 1 else None
