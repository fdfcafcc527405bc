"""Bring a later edition of a notebook into a learner's copy, cell by cell.

A copy carries a *stamp*: the id and a hash of each cell as it was given. So a cell whose hash
differs is one that the learner has changed, and a cell with an unknown id is their own.
"""

import json
import re
from copy import deepcopy
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from coursekit.checks.masters import defined_in, tagged

Cell = dict[str, Any]
Notebook = dict[str, Any]

_YOURS = (
    "*The next cell is not as the new edition has it. Yours comes first, and then the new one.*"
)
_GONE = "*The exercise `{}` has left the course. Your answer to it comes next.*"
_UNSTAMPED: Notebook = {"metadata": {}}
NOTES = re.compile(f"{re.escape(_YOURS)}|{re.escape(_GONE.format('NAME'))}".replace("NAME", ".*"))


class Merge(NamedTuple):
    notebook: Notebook
    answers: int  # that were kept
    other_cells: int  # of the learner's own, or changed by them


def _hash(data: bytes) -> str:
    return sha256(data).hexdigest()[:10]


def hash_of(cell: Cell) -> str:
    text = re.sub(r"\r+\n?", "\n", "".join(cell["source"]))
    return _hash(text.strip().encode(errors="replace"))


def stamped(original: bytes) -> Notebook:
    """One of the course's notebooks, as a learner is given it."""
    notebook: Notebook = json.loads(original)
    given = " ".join(f"{cell['id']}:{hash_of(cell)}" for cell in notebook["cells"])
    stamp = {"edition": _edition(original), "given": given}
    notebook["metadata"]["coursekit"] = notebook["metadata"].get("coursekit", {}) | stamp
    return notebook


@lru_cache(maxsize=128)
def _edition(original: bytes) -> str:
    """The hash of an original. A teacher's handout has its own in its stamp already."""
    stamp = json.loads(original)["metadata"].get("coursekit", {})
    return str(stamp.get("edition") or _hash(original))


def as_bytes(notebook: Notebook) -> bytes:
    text = json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False)
    return f"{text}\n".encode(errors="backslashreplace")


def is_current(mine: Notebook, original: bytes) -> bool:
    return bool(mine["metadata"].get("coursekit", {}).get("edition") == _edition(original))


def is_a_copy_of(mine: Notebook, original: bytes, name: str) -> bool:
    """Whether most of that notebook's cells are here, under whatever name it has been saved."""
    have = {*map(hash_of, mine["cells"]), *_given(mine, "").values()}
    editions = (set(_given(one, name).values()) for one in (stamped(original), _UNSTAMPED))
    return any(2 * len(cells & have) > len(cells) for cells in editions)


def _given(notebook: Notebook, name: str) -> dict[str, str]:
    """Each cell's hash as it was given. Version 0.1.0 left no stamps, so a file here has those."""
    stamp = notebook["metadata"].get("coursekit", {}).get("given") or _first_edition().get(name, "")
    return dict(entry.split(":") for entry in stamp.split())


@cache
def _first_edition() -> dict[str, str]:
    stamps: dict[str, str] = json.loads(Path(__file__).with_name("first_edition.json").read_bytes())
    return stamps


def first_edition_hashes() -> str:
    """The stamps of all its sets, run together."""
    return " ".join(v for name, v in _first_edition().items() if name.startswith("exercises/"))


def _exercise(cell: Cell) -> str:
    return next(iter(tagged(cell, "answer", "written")), "")


def _origins(cells: list[Cell], given: dict[str, str], new: list[Cell]) -> list[str | None]:
    """For each of the learner's cells, the id that the course has or had for it, if any.

    Cutting and pasting a cell changes its id, so its exercise or its text serves too.
    """
    new_ids = {cell["id"] for cell in new}
    answers = {_exercise(cell): cell["id"] for cell in new if _exercise(cell)}
    origins: list[str | None] = []
    for cell in cells:
        id_ = cell.get("id")
        origin = id_ if id_ in given or id_ in new_ids else None
        if origin and _exercise(cell):  # an answer follows its exercise, wherever that has gone
            origin = answers.get(_exercise(cell), f"gone {id_}")
        origins.append(None if origin in origins else origin)
    by_text = {hashed: id_ for id_, hashed in given.items()}
    for n, cell in enumerate(cells):
        origin = answers.get(_exercise(cell)) or by_text.get(hash_of(cell))
        if not origins[n] and origin not in origins:
            origins[n] = origin
    return origins


def merged(mine: Notebook, original: bytes, name: str) -> Merge:
    """The new edition, with every answer and every cell that the learner made or changed."""
    notebook, given = stamped(original), _given(mine, name)
    new = {cell["id"]: cell for cell in notebook["cells"]}
    origins = _origins(mine["cells"], given, notebook["cells"])
    # What stands in the place of each new cell, and what comes before them all.
    places: dict[str, list[Cell]] = {"top": [], **{id_: [] for id_ in new}}
    place, answers, others = "top", set(), 0
    for cell, origin in zip(deepcopy(mine["cells"]), origins):
        text = hash_of(cell)
        was = given.get(cell.get("id", "")) or given.get(origin or "")
        is_changed = text != was and not (origin in new and text == hash_of(new[origin]))
        if origin and origin in new:
            place = origin
            places[place] += _in_place_of(new[origin], cell, is_changed, was, name)
        elif not origin:
            if not "".join(cell["source"]).strip():
                continue
            places[place].append(cell)
        elif is_changed and (exercise := _exercise(cell)):
            places[place] += [_note(_GONE.format(exercise), cell), _as_own(cell)]
        elif is_changed:
            places[place].append(_as_own(cell))
        if is_changed and _exercise(cell):
            answers.add(_exercise(cell))
        elif is_changed:
            others += 1
    defined = set[str]().union(*map(_names_from, mine["cells"]))
    for id_, cell in new.items():
        if _exercise(cell) and id_ in given and _names_from(cell) & defined:
            continue  # they have answered in a cell of their own, which the starter would undo
        is_deleted = given.get(id_) == hash_of(cell)  # by the learner, and it is no different now
        if id_ not in origins and (_exercise(cell) or not is_deleted):
            places[id_].append(cell)
    notebook["cells"] = _with_distinct_ids([cell for cells in places.values() for cell in cells])
    notebook["metadata"] = mine["metadata"] | {"coursekit": notebook["metadata"]["coursekit"]}
    return Merge(notebook, len(answers), others)


def _names_from(cell: Cell) -> set[str]:
    return defined_in("".join(cell["source"])) if cell.get("cell_type") == "code" else set()


def _in_place_of(new: Cell, cell: Cell, is_changed: bool, was: str | None, name: str) -> list[Cell]:
    kept = cell | {"id": new["id"], "metadata": cell["metadata"] | new["metadata"]}
    if not is_changed:
        # In an exercise set, the outputs are the learner's verdicts.
        has_verdicts = name.startswith("exercises/") and hash_of(cell) == hash_of(new)
        return [kept if has_verdicts else new]
    if _exercise(new) or was == hash_of(new):
        return [kept]
    return [_note(_YOURS, cell), _as_own(cell), new]  # last, so that the correction is what runs


def _note(text: str, about: Cell) -> Cell:
    return {
        "cell_type": "markdown",
        "id": f"note-{hash_of(about)}",
        "metadata": {},
        "source": [text],
    }


def _as_own(cell: Cell) -> Cell:
    metadata = {key: value for key, value in cell["metadata"].items() if key != "tags"}
    return cell | {"id": f"own-{hash_of(cell)}", "metadata": metadata}


def _with_distinct_ids(cells: list[Cell]) -> list[Cell]:
    taken: set[str] = set()
    for number, cell in enumerate(cells):
        if "id" not in cell or cell["id"] in taken:
            cell["id"] = f"own-{hash_of(cell)}-{number}"
        taken.add(cell["id"])
    return cells
