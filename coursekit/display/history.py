"""A text with Undo and Redo, small enough to be written to a file after every key."""

import json
from dataclasses import dataclass, field
from hashlib import sha256
from os.path import commonprefix
from typing import Any, NamedTuple

_MOST_CHANGES, _MOST_CHARACTERS = 500, 2_000_000


class Edit(NamedTuple):
    """So many lines, from this one on, give way to others."""

    line: int
    removed: int
    added: str
    notes: dict[str, Any] | None  # those of the text that it leads to, if they are different

    def applied_to(self, text: str) -> str:
        lines = text.splitlines(keepends=True)
        return "".join([*lines[: self.line], self.added, *lines[self.line + self.removed :]])


def edit_between(text: str, other: str, notes: dict[str, Any] | None = None) -> Edit:
    """
    >>> edit_between("a\\nb\\nc\\n", "a\\nB\\nc\\n")
    Edit(line=1, removed=1, added='B\\n', notes=None)
    """
    old, new = text.splitlines(keepends=True), other.splitlines(keepends=True)
    head = len(commonprefix([old, new]))
    tail = len(commonprefix([old[head:][::-1], new[head:][::-1]]))
    return Edit(head, len(old) - head - tail, "".join(new[head : len(new) - tail]), notes)


@dataclass
class History:
    """`notes` are about the text. A change that brings another text altogether brings its own."""

    text: str
    notes: dict[str, Any]
    past: list[Edit] = field(default_factory=list)
    future: list[Edit] = field(default_factory=list)

    def change(self, text: str, notes: dict[str, Any] | None = None) -> None:
        self._go_to(text, notes, self.past)
        self.future.clear()
        del self.past[:-_MOST_CHANGES]
        while sum(len(edit.added) for edit in self.past[:-1]) > _MOST_CHARACTERS:
            del self.past[0]

    def undo(self) -> None:
        edit = self.past.pop()
        self._go_to(edit.applied_to(self.text), edit.notes, self.future)

    def redo(self) -> None:
        edit = self.future.pop()
        self._go_to(edit.applied_to(self.text), edit.notes, self.past)

    def _go_to(self, text: str, notes: dict[str, Any] | None, way_back: list[Edit]) -> None:
        way_back.append(edit_between(text, self.text, None if notes is None else self.notes))
        self.text, self.notes = text, self.notes if notes is None else notes

    def as_bytes(self) -> bytes:
        """All but the text, which has a file of its own, under a hash that ties the two."""
        body = json.dumps([self.notes, self.past, self.future])
        return f"{digest(self.text + body)}\n{body}".encode()

    def restore(self, data: bytes) -> None:
        """Take up what `as_bytes` gave, unless that or the text has been changed since."""
        seal, _, body = data.decode(errors="replace").partition("\n")
        if seal == digest(self.text + body):
            self.notes, past, future = json.loads(body)
            self.past, self.future = ([Edit(*edit) for edit in edits] for edits in (past, future))


def digest(data: str | bytes) -> str:
    return sha256(data.encode(errors="replace") if isinstance(data, str) else data).hexdigest()
