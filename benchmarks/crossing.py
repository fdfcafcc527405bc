"""A crossing of 16 different items beside networkx, and the cost of the largest allowed."""

from functools import partial
from itertools import combinations
from string import ascii_lowercase

from benchmarks.timing import Work, compare, faster, within

ITEMS, SEATS = 16, 2


def with_networkx() -> Work:
    """Banks are bit masks, and the first two items may not be left together."""
    import networkx as nx

    def work() -> int:
        everything, graph = 2**ITEMS - 1, nx.Graph()
        for left in range(everything + 1):
            if left & 3 != 3:
                rest = [1 << bit for bit in range(ITEMS) if not left >> bit & 1]
                loads = (sum(load) for n in range(SEATS + 1) for load in combinations(rest, n))
                rights = (everything - left - load for load in loads)
                graph.add_edges_from((left, ~right) for right in rights if right & 3 != 3)
        return nx.shortest_path_length(graph, ~0, 0)

    return work


def ours(items: int) -> Work:
    from coursekit.crossing import Crossing

    return lambda: Crossing(ascii_lowercase[:items], "ab", SEATS).solve().crossings


def main() -> None:
    solvers = {"ours": partial(ours, ITEMS), "networkx": with_networkx}
    faster(compare("A crossing of 16 items", solvers), "networkx", 100)
    within(compare("A crossing of 24 items", {"ours": partial(ours, 24)}, 1)["ours"], 500)
