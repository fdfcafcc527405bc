"""Read and write users' files, with errors that a learner can act on."""

import filecmp
import os
import shutil
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from secrets import token_hex

from bs4.dammit import UnicodeDammit

from coursekit.errors import CourseError
from coursekit.words import quote

MOST_BYTES = 50_000_000


def named(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or "\n" in str(path):
        raise CourseError(f"{quote(path)} is not a file's name. Give one such as 'mine.txt'.")
    return Path(path).expanduser()


def read(file: Path) -> bytes:
    try:
        with file.open("rb") as stream:
            data = stream.read(MOST_BYTES + 1)
    except OSError as error:
        raise CourseError(
            f"{file} cannot be read: {error.strerror}. Check its name and folder."
        ) from None
    if len(data) > MOST_BYTES:
        raise CourseError(f"{file.name} is over {MOST_BYTES // 10**6} MB, which is the limit.")
    return data


def decoded(data: bytes) -> str:
    if not data:
        return ""
    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CourseError(
            f"The folder {folder} cannot be made: {error.strerror}. Name one that you can write to."
        ) from None


def write(file: Path, data: bytes) -> None:
    """Replace the file whole, or not at all."""
    file = file.resolve()  # so that a link goes on pointing at it
    draft = file.with_name(f".{token_hex(6)}.draft")
    _require_writable(file)
    try:
        try:
            with draft.open("xb") as stream:
                if file.exists():
                    shutil.copymode(file, draft)
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise CourseError(
            f"{file} cannot be written: {error.strerror}. Check that its folder exists, and that "
            "no other program has it open. Nothing has been changed."
        ) from None


def write_and_keep(file: Path, data: bytes, may_go: Callable[[bytes], bool] | None = None) -> str:
    """Write a file. Unless the old one `may_go`, keep it beside the new, and return a note of that.

    By default it may go if it is the beginning of the new one.
    """
    kept = None
    if file.is_file():
        old = read(file) if file.stat().st_size <= MOST_BYTES else None
        if old is None or not (old in (b"", data) or (may_go or data.startswith)(old)):
            _require_writable(file)
            kept = keep(file)
    write(file, data)
    return f"The {file.name} that was there is kept as {kept.name}." if kept else ""


def save(file: Path, data: bytes, may_go: Callable[[bytes], bool] | None = None) -> None:
    """`write_and_keep`, with its note printed."""
    if note := write_and_keep(file, data, may_go):
        print(note)


def keep(file: Path, place: Path | None = None) -> Path:
    """Copy a file to a name such as notes-earlier-1.txt, unless there is such a copy already.

    The name is made from that of `place`, if it is given.
    """
    try:
        for kept in _earlier_names(place or file):
            if not kept.exists():
                return Path(shutil.copy2(file, kept))
            if filecmp.cmp(file, kept, shallow=False):
                break
    except OSError as error:
        raise CourseError(
            f"No copy of {file} can be kept beside it: {error.strerror}. It is left as it is."
        ) from None
    return kept


def earlier_name(path: Path) -> Path:
    return next(name for name in _earlier_names(path) if not name.exists())


def _earlier_names(path: Path) -> Iterator[Path]:
    return (path.with_stem(f"{path.stem}-earlier-{n}") for n in count(1))


def _require_writable(file: Path) -> None:
    if file.exists() and not os.access(file, os.W_OK):
        raise CourseError(f"{file.name} is read-only. Save under another name.")
