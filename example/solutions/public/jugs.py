"""What students get of the jugs' checks. They can read this, so it holds no solution."""

from coursekit.checks import Wrong
from coursekit.tantalize.pictures import gauges


def draw(jugs):
    return gauges({"small": (jugs[0], 3), "large": (jugs[1], 5)})


def fills_the_tank(litres, got):
    """Many answers are right, so this tests what any of them must be like."""
    small, large = got
    if small != int(small) or large != int(large):
        raise Wrong("Use whole jugs only.", "part of a jug")
    if 3 * small + 5 * large != litres:
        raise Wrong(f"That leaves {3 * small + 5 * large} litres in the tank.")
    return True
