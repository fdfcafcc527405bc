"""Read a notebook that has been handed in, and find which exercises it holds."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from coursekit import storage
from coursekit.checks import find
from coursekit.checks.courses import set_of
from coursekit.checks.masters import UNWRITTEN, Master
from coursekit.classroom import editions
from coursekit.classroom.assignment import PERSONAL, answers_of, masters, set_titles
from coursekit.classroom.downloads import File
from coursekit.errors import CourseError


@dataclass(frozen=True)
class HandIn:
    file: File
    sets: list[str]  # the ids of those that it has answers or checks of
    code: list[str]  # of each cell
    places: dict[str, int]  # the last cell that is tagged as each exercise's answer
    written: dict[str, str]  # the answers in words, by name
    text: str  # all its cells together
    damage: str
    unknown: list[str]  # exercises that it checks, and that no course in use has
    has_solutions: bool
    given: frozenset[str]  # the code that is still as its own edition had it

    @property
    def is_a_lesson(self) -> bool:
        return not self.sets and bool(
            re.search(r'## What you have learnt|check\("start\.', self.text)
        )

    def is_untouched(self, set_id: str) -> bool:
        """Whether it has only the code that this set was handed out with, and no words."""
        if set_id == PERSONAL or self.damage or any(self.written.values()):
            return False
        return not self._own_code(set_id)

    def has_answers(self, set_id: str) -> bool:
        own = self._own_code(set_id)
        is_typed_in = any(self.code[n] in own for n in self.places.values())
        answers = answers_of(set_id).values()
        return (
            is_typed_in
            or any(self.written.values())
            or any(defines(c, a) for c in own for a in answers)
        )

    def is_an_extract(self, set_id: str) -> bool:
        """Whether it has under half of the set, as a notebook for trying something out does."""
        names = answers_of(set_id)
        return 2 * sum(name in self.places or name in self.text for name in names) < len(names)

    def _own_code(self, set_id: str) -> set[str]:
        if set_id == PERSONAL:
            return set(self.code) - {f"{answer} = ..." for answer in answers_of(set_id).values()}
        master = masters()[set_id]
        given = {code for n, code in enumerate(master.code) if n not in master.places.values()}
        return (
            set(self.code)
            - given
            - self.given
            - {"", *(find(name).starter_code for name in master.places)}
        )


def defines(code: str, name: str) -> bool:
    assignment = rf"[\w ,*]*\b{name}\b[\w ,*]*(:[^=\n]*)?=(?!=)"
    others = rf"(def|class) +{name}\b|(from|import) .*\b{name}\b"
    return name in code and bool(
        re.search(rf"(?m)^(?:{others}|(?=\S)(?=.{{,300}}$){assignment}|{name} *=(?!=))", code)
    )


def read(file: File) -> HandIn:
    try:
        cells, damage = _cells(whole := storage.decoded(storage.read(file.path)))
    except CourseError as error:
        whole, cells, damage = "", [], str(error).replace(str(file.path), "It")
    text = "\n".join(map(_source, cells))
    sources = [_source(cell).encode(errors="replace").decode() for cell in cells]
    tags = [json.dumps(cell.get("metadata")) for cell in cells]
    places, tagged = _tagged("answer", tags), _tagged("written", tags)
    # One stray key turns an answer's cell into Raw or Markdown.
    code = [
        source if cell.get("cell_type") == "code" or '"answer:' in tag else ""
        for cell, source, tag in zip(cells, sources, tags)
    ]
    checked = re.findall(r"""\bcheck\(\s*["']([\w-]+\.[\w-]+)["']""", "\n".join(code))
    names, known = [*places, *checked, *tagged], set_titles()
    sets = [set_id for set_id in known if set_id in map(set_of, names)]
    unknown = [name for name in names if set_of(name) not in (*known, "start")]
    has_solutions = any(re.search('"solution"(?!:)', tag) for tag in tags)  # not nbgrader's key
    if not names and "## What you have learnt" not in text:
        sets = [set_id for set_id, title in known.items() if title == Path(file.name).stem]
    stamp = re.search(r'"given": *"([^"]*)"', whole)
    written: dict[str, str] = {}
    for master in (masters()[set_id] for set_id in sets if set_id != PERSONAL):
        own = [
            "" if is_code or n not in tagged.values() and _is_given(cell, master, stamp) else source
            for n, (cell, source, is_code) in enumerate(zip(cells, sources, code))
        ]
        written |= _words(master, own, tagged)
    hashes = "" if has_solutions else stamp[1] if stamp else editions.first_edition_hashes()
    given = frozenset(one for one in code if f":{editions.hash_of({'source': one})}" in hashes)
    return HandIn(file, sets, code, places, written, text, damage, unknown, has_solutions, given)


def _tagged(kind: str, tags: list[str]) -> dict[str, int]:
    """The last cell that has the tag `kind:NAME`, for each name."""
    return {
        name: n for n, tag in enumerate(tags) for name in re.findall(rf'"{kind}:([\w.-]+)"', tag)
    }


def _is_given(cell: dict[str, Any], master: Master, stamp: re.Match[str] | None) -> bool:
    """Whether a cell's text is the teacher's, who may have reworded it since."""
    text = _source(cell).strip()
    if editions.NOTES.fullmatch(text):
        return True
    if stamp:
        return f":{editions.hash_of({'source': text})}" in stamp[1] or text in master.prose.values()
    now = master.prose.get(str(cell.get("id")))  # which a student may have added to
    return text in master.prose.values() or (now is not None and now not in text)


def _words(master: Master, texts: list[str], tagged: dict[str, int]) -> dict[str, str]:
    """Each written answer: its cell, and the student's own cells that follow it.

    Where that is empty, the teacher is shown whatever else the student has written.
    """
    own = [text.replace(UNWRITTEN, "").strip() for text in texts]
    answers, used = {}, set[int]()
    for name in master.written:
        places = [tagged[name]] if name in tagged else []
        while places and any(own[places[-1] + 1 :][:1]) and places[-1] + 1 not in tagged.values():
            places.append(places[-1] + 1)
        answers[name] = "\n\n".join(own[n] for n in places).strip()
        used.update(places)
    others = "\n\n".join(text for n, text in enumerate(own) if text and n not in used)
    elsewhere = f"(Not in its cell. Elsewhere in the notebook:)\n\n{others}" if others else ""
    return {name: text or elsewhere for name, text in answers.items()}


def _cells(text: str) -> tuple[list[dict[str, Any]], str]:
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        return [cell for cell in json.loads(text)["cells"] if isinstance(cell, dict)], ""
    # A download that was cut short, or a bad merge, still has some whole cells.
    cells = []
    for start in list(re.finditer(r'\{\s*"(attachments|cell_type)"', text))[:2_000]:
        with suppress(ValueError, RecursionError):
            cells.append(json.JSONDecoder().raw_decode(text, start.start())[0])
    return cells, f"The file is damaged, and {len(cells) or 'none'} of its cells could be read."


def _source(cell: dict[str, Any]) -> str:
    source = cell.get("source")
    return "".join(map(str, source)) if isinstance(source, list | str) else ""
