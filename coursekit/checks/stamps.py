"""Each check leaves a stamp in its cell: an output that shows nothing, but is saved with it.

So a notebook tells which verdict is the latest, however the check was called or shown.
"""

import builtins
import json
import re
import time
from pathlib import Path
from typing import Any, NamedTuple

from coursekit.checks.masters import tagged
from coursekit.checks.verdict import LOOKS

KEY = "coursekit verdicts"  # in the output's metadata

_CHECKED = re.compile(r"""(?m)^[^#\n]*\bcheck\(\s*["']([\w-]+\.[\w.-]+)["']""")


class Stamp(NamedTuple):
    name: str
    status: str
    time: float  # 0 for a verdict that is known only by its words


class Saved(NamedTuple):
    """The exercises and the verdicts that are saved in one notebook."""

    file: Path
    headings: dict[str, str]  # above each exercise that it answers or checks, in order
    stamps: list[Stamp]


LATEST: dict[str, Stamp] = {}  # of each exercise, in this kernel


def note_verdict(name: str, status: str) -> None:
    LATEST[name] = Stamp(name, status, time.time())
    stamp([LATEST[name]])


def stamp(stamps: list[Stamp]) -> None:
    shell: Any = getattr(builtins, "get_ipython", lambda: None)()
    if stamps and hasattr(shell, "kernel"):
        shell.display_pub.publish({}, {KEY: list(map(list, stamps))})


def saved_in(file: Path) -> Saved:
    saved, heading = Saved(file, {}, []), ""
    try:
        for cell in json.loads(file.read_bytes())["cells"]:
            source = "".join(cell["source"])
            if cell["cell_type"] != "code":
                heading = next(iter(re.findall(r"(?m)^## +(.*\S)", source)[-1:]), heading)
                continue
            for name in tagged(cell, "answer"):
                saved.headings[name] = heading
            for name in (checked := _CHECKED.findall(source)):
                saved.headings.setdefault(name, heading)
            saved.stamps.extend(_stamps(cell["outputs"]) or _unstamped(cell["outputs"], checked))
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return Saved(file, {}, [])  # a damaged notebook shows no verdicts
    return saved


def _stamps(outputs: list[dict[str, Any]]) -> list[Stamp]:
    found = (one for output in outputs for one in output.get("metadata", {}).get(KEY, []))
    stamps = (Stamp(str(name), status, float(when)) for name, status, when in found)
    return [one for one in stamps if one.status in LOOKS]


def _unstamped(outputs: list[dict[str, Any]], checked: list[str]) -> list[Stamp]:
    """The verdict in a cell that was last run with a release that left no stamps."""
    for output in outputs if checked else ():
        said = "".join(output.get("data", {}).get("text/plain", output.get("text", "")))
        if said.startswith("Not attempted."):
            break
        # A verdict that is played is saved as its last step, which ends with the verdict.
        if found := re.search(r"(?:^|\. )(Right|Not yet)\.", said):
            return [Stamp(checked[-1], "right" if found[1] == "Right" else "wrong", 0)]
    return []
