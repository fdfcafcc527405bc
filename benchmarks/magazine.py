"""Loading 100,000 issues, beside pandas' own readers, which check nothing."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import Work, compare, measure

ROWS = 100_000


def saving(file: Path, rows: int = ROWS) -> Work:
    import pandas as pd

    from coursekit import magazine as mg

    table = pd.concat([mg.sample()] * (rows // 618 + 1)).head(rows).assign(issue=range(rows))
    return lambda: mg.save(table, file)


def loading(file: Path, reader: str) -> Work:
    import pandas as pd

    from coursekit import magazine as mg

    read = mg.load if reader == "ours" else getattr(pd, reader)
    return lambda: mg.worth(read(file))


def main() -> None:
    with TemporaryDirectory() as scratch:
        for peer, name in [("read_csv", "big.csv"), ("read_excel", "big.xlsx")]:
            measure(partial(saving, file := Path(scratch) / name))
            compare(f"Loading {name}", {r: partial(loading, file, r) for r in ("ours", peer)}, 1)
