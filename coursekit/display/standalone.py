"""A film outside the notebook: as HTML that needs no kernel and no network, or as a GIF."""

import gzip
import json
import re
from base64 import b64encode
from dataclasses import replace
from pathlib import Path

from coursekit.display import files, layout, palette
from coursekit.display.film import Film
from coursekit.display.picture import Picture
from coursekit.display.svg import safe

MOST_IN_A_PAGE, MOST_IN_A_GIF = 1_000, 200
_NARROWEST_GIF = 480  # to leave room for the caption

SCRIPT = f"<script>{Path(__file__).with_suffix('.js').read_text(encoding='utf-8')}</script>"


def sample(steps: range, most: int) -> list[int]:
    """All the steps, or else the first few and then an even spread that ends with the last.

    >>> sample(range(1, 101), 8)
    [1, 2, 18, 34, 51, 67, 83, 100]
    """
    if len(steps) <= most:
        return list(steps)
    first = most // 4
    rest, spread = steps[first - 1 :], most - first
    return [*steps[:first], *(rest[n * (len(rest) - 1) // spread] for n in range(1, spread + 1))]


def _sample_in_words(kept: list[int], steps: range) -> str:
    if len(kept) == len(steps):
        return ""
    return f"This run is long, so this is a sample: {len(kept):,} of its {len(steps):,} steps."


def element(film: Film, most: int, at_end: bool = False) -> str:
    """A player, for a page that has `SCRIPT`. Without scripts, it is its last frame.

    Frames have most of their tags in common, so each tag is stored once, and a frame is a list of
    their numbers. Each number is stored as its difference from the last, which compresses better.
    """
    steps = sample(film.steps, most)
    numbers: dict[str, int] = {}
    frames, captions = [], []
    for step in steps:
        picture = film.frame(step)
        tags = re.findall("<[^<]*", picture.saying("").svg)
        places = [numbers.setdefault(tag, len(numbers)) for tag in tags]
        frames.append([place - before for place, before in zip(places, [0, *places])])
        captions.append(picture.description)
    data = {
        "tags": list(numbers),
        "frames": frames,
        "captions": captions,
        "steps": steps,
        "note": _sample_in_words(steps, film.steps),
    }
    packed = gzip.compress(json.dumps(data, separators=(",", ":")).encode(), mtime=0)
    return (
        f'<ck-player film="{b64encode(packed).decode()}" start="{len(steps) - 1 if at_end else 0}">'
        f"<p>{safe(picture.description)}</p><p>{picture._repr_html_()}</p></ck-player>"
    )


def page(film: Film, title: str) -> bytes:
    allowed = (
        "default-src 'none'; img-src data:; script-src 'unsafe-inline'; style-src 'unsafe-inline'"
    )
    return (
        '<!doctype html>\n<html lang="en"><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{allowed}">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<meta name="color-scheme" content="light dark"><title>{safe(title)}</title>'
        f'<body style="font-family: {palette.FONT}; max-width: 1000px; margin: auto; padding: 1em">'
        f"{element(film, MOST_IN_A_PAGE)}{SCRIPT}"
        # The player is all that the page has, so it takes the keys wherever the focus is.
        '<script>onkeydown = (key) => document.querySelector("ck-player").onkeydown?.(key)</script>'
        "</html>\n"
    ).encode()


def gif(film: Film) -> bytes:
    """Each frame under its caption."""
    steps = sample(film.steps, MOST_IN_A_GIF)
    frames = [film.frame(step) for step in steps]
    width = max(_NARROWEST_GIF, *(frame.width for frame in frames))
    height = max(frame.height for frame in frames)
    note = _sample_in_words(steps, film.steps)
    captions = [layout.paragraph(frame.description, width, 14, palette.INK) for frame in frames]
    room = max(caption.height for caption in captions)

    def captioned(frame: Picture, caption: Picture) -> bytes:
        parts = [replace(caption, height=room), replace(frame, width=width, height=height)]
        if note:
            parts.append(layout.paragraph(note, width))
        return layout.column(parts).png(zoom=1)

    return files.gif(map(captioned, frames, captions))
