"""Read and write users' files, with errors that a learner can act on."""

import os
import shutil
from itertools import count
from pathlib import Path
from secrets import token_hex

from bs4.dammit import UnicodeDammit

from coursekit.errors import CourseError

MOST_BYTES = 50_000_000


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
    return (
        data and UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    ) or ""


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
    if file.exists() and not os.access(file, os.W_OK):
        raise CourseError(f"{file.name} is read-only. Save under another name.")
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


def write_and_keep(file: Path, data: bytes) -> None:
    """For a file that we wrote before, and that its owner may have edited since."""
    if file.exists() and not data.startswith(earlier := read(file)):
        write(kept := earlier_name(file), earlier)
        print(f"The last {file.name} was different, and is kept as {kept.name}.")
    write(file, data)


def earlier_name(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}-earlier-{n}") for n in count(1))
    return next(name for name in names if not name.exists())
