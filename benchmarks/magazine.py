"""Loading 100,000 issues, beside pandas' own readers, which check nothing."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from benchmarks.timing import compare
from coursekit import magazine as mg

ROWS = 100_000


def worth(read: Callable[[Path], pd.DataFrame], file: Path) -> float:
    return mg.worth(read(file))


if __name__ == "__main__":
    mag = pd.concat([mg.sample()] * 162).head(ROWS).assign(issue=range(ROWS))
    with TemporaryDirectory() as scratch:
        for peer, name in [(pd.read_csv, "big.csv"), (pd.read_excel, "big.xlsx")]:
            mg.save(mag, file := Path(scratch) / name)
            readers = {peer.__name__: peer, "load": mg.load}
            compare({n: partial(worth, read, file) for n, read in readers.items()}, repeats=2)
