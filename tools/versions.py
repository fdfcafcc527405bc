"""Show that the course installs from wheels alone on each platform, without being on it.

With `--renew`, first write constraints.txt again, from the newest releases.
"""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

from packaging.version import Version

ROOT = Path(__file__).resolve().parents[1]
CONSTRAINTS = ROOT / "constraints.txt"

PYTHONS = ["3.11.0", "3.12.0", "3.13.0", "3.14.0", "3.15.0"]
FIRST_UNTRIED = "3.16"
SYSTEMS = ["manylinux_2_28", "apple-darwin", "pc-windows-msvc"]
PLATFORMS = [f"{chip}-{system}" for system in SYSTEMS for chip in ("x86_64", "aarch64")]
# PyYAML, which Jupyter needs, has never had a wheel for this pair. It builds with no compiler.
WITHOUT_PYYAML = "3.11.0", "aarch64-pc-windows-msvc"

HEADER = f"""\
# The newest releases that have been tried. These are ceilings, so that pip can take an older
# release where a platform has no wheel. Python {FIRST_UNTRIED} and later have no ceilings.
# To renew: make versions ARGS=--renew
"""


def resolve(python: str, platform: str, *options: str) -> dict[str, Version]:
    """The version of each package that would be installed there."""
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--system-certs"]
    command += [
        "pyproject.toml",
        "tests/nbgrader.txt",
        "--all-extras",
        "--only-binary",
        ":all:",
        *options,
    ]
    command += ["--python-version", python, "--python-platform", platform]
    if (python, platform) == WITHOUT_PYYAML:
        command += ["--no-binary", "pyyaml"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    if done.returncode:
        sys.exit(f"Python {python} on {platform} cannot install the course.\n{done.stderr}")
    pins = re.findall(r"(?m)^([\w.-]+)==(\S+)", done.stdout)
    return {name: Version(version) for name, version in pins}


def resolve_everywhere(*options: str) -> list[dict[str, Version]]:
    with ThreadPoolExecutor(4) as pool:
        return list(pool.map(lambda pair: resolve(*pair, *options), product(PYTHONS, PLATFORMS)))


def renew() -> None:
    newest: dict[str, Version] = {}
    for versions in resolve_everywhere():
        for name, version in versions.items():
            newest[name] = max(version, newest.get(name, version))
    lines = [
        f'{name}<={version}; python_version < "{FIRST_UNTRIED}"\n'
        for name, version in sorted(newest.items())
    ]
    CONSTRAINTS.write_text(HEADER + "".join(lines), encoding="utf-8", newline="\n")


def check() -> None:
    resolve_everywhere("--constraint", CONSTRAINTS.name)
    print(f"The course resolves for {len(PYTHONS)} Pythons on each of {len(PLATFORMS)} platforms.")


if __name__ == "__main__":
    if "--renew" in sys.argv:
        renew()
    check()
