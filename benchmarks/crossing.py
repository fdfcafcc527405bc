"""A crossing of 16 different items beside networkx, and the cost of the largest allowed."""

import resource
import time
from itertools import combinations
from string import ascii_lowercase

import networkx as nx

from benchmarks.timing import compare
from coursekit.crossing import Crossing

ITEMS, SEATS = 16, 2


def with_networkx() -> int:
    """Banks are bit masks, and the first two items may not be left together."""
    everything, graph = 2**ITEMS - 1, nx.Graph()
    for left in range(everything + 1):
        if left & 3 != 3:
            rest = [1 << bit for bit in range(ITEMS) if not left >> bit & 1]
            loads = (sum(load) for size in range(SEATS + 1) for load in combinations(rest, size))
            rights = (everything - left - load for load in loads)
            graph.add_edges_from((left, ~right) for right in rights if right & 3 != 3)
    return nx.shortest_path_length(graph, ~0, 0)


def solve(items: int) -> int | None:
    return Crossing(ascii_lowercase[:items], "ab", SEATS).solve().crossings


if __name__ == "__main__":
    began = time.process_time()
    solve(24)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024  # Linux counts in kB
    print(f"24 items: {time.process_time() - began:.1f} s, {peak} MB")
    compare({"networkx": with_networkx, "solve": lambda: solve(ITEMS)}, repeats=3)
