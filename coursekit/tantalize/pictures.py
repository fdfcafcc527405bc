"""States, and routes on a board, drawn from plain values."""

from collections.abc import Callable, Mapping, Sequence
from itertools import combinations, pairwise, product

from coursekit.display import Picture, layout, palette, svg, typed
from coursekit.display.grid import Squares
from coursekit.words import count, number, series

Point = tuple[int, int]
Points = Sequence[Point]

_CROWN = Picture(32, 32, svg.tag("path", d="M8 26l-4-17l7 7l5-11l5 11l7-7l-4 17z"), "")


def state(here: object) -> Picture:
    """A card with a few of a state's facts on it."""
    facts = str(here).split(", ")
    lines = [typed.fitted(fact, 180) for fact in facts[:4]]
    if len(facts) > 4:
        lines[-1] += "…"
    width, height = typed.CHARACTER * max(map(len, lines)) + 10, 14 * len(lines) + 6
    box = svg.rect(0, 0, width, height, rx=4, fill=palette.WHITE, stroke=palette.LINE)
    text = "".join(typed.typed(5, 0.7 * n, line) for n, line in enumerate(lines))
    return Picture(width, height, box + text, str(here)).scaled(1.5)


def gauges(levels: Mapping[str, tuple[float, float]]) -> Picture:
    """A vessel for each name, from how much it holds and how much it can."""
    unit, vessels = 64 / max(size for _, size in levels.values()), []
    for name, (level, size) in levels.items():
        depth, top = unit * max(0, min(level, size)), 64 - unit * size
        water = svg.rect(4, 64 - depth, 40, depth, fill=palette.SKY)
        sides = svg.tag("path", d=f"M4 {top:.1f}V64H44V{top:.1f}", fill="none", stroke=palette.INK)
        figure = svg.text(24, 53, number(level), 20)
        vessel = Picture(48, 66, water + sides + figure, f"{name} = {number(level)}")
        vessels.append(vessel)
    return layout.row(vessels, gap=2)


def river(near: Point, far: Point, boat_is_near: bool) -> Picture:
    """Each bank's missionaries and cannibals. A bank where the first are outnumbered is marked."""
    height = 20 * max(near[0] + far[0], near[1] + far[1]) + 24
    parts = [svg.rect(46, 0, 36, height, fill=palette.PALE_BLUE)]
    for left, (missionaries, cannibals) in [(0, near), (82, far)]:
        is_unsafe = 0 < missionaries < cannibals
        fill = palette.PALE_RED if is_unsafe else palette.WOOD
        parts.append(svg.rect(left, 0, 46, height, fill=fill))
        if is_unsafe:
            parts.append(svg.text(left + 23, height - 10, "danger", 12, font_weight="bold"))
        for y in range(13, 13 + 20 * missionaries, 20):
            parts.append(svg.circle(left + 12, y, 9, fill=palette.WHITE, stroke=palette.INK))
            parts.append(svg.text(left + 12, y, "M", 11))
        for y in range(13, 13 + 20 * cannibals, 20):
            parts.append(svg.rect(left + 25, y - 9, 18, 18, fill=palette.INK))
            parts.append(svg.text(left + 34, y, "C", 11, fill=palette.WHITE))
    hull = f"M{47 if boat_is_near else 59} {height // 2 - 4}h22l-5 9h-12z"
    parts.append(svg.tag("path", d=hull, fill=palette.RED))
    said = (
        f"Near bank: {near[0]} M and {near[1]} C. Far bank: {far[0]} M and {far[1]} C. "
        f"The boat is on the {'near' if boat_is_near else 'far'} side."
    )
    return Picture(128, height, "".join(parts), said)


def queens(columns: Sequence[int]) -> Picture:
    """A queen in each row, from the top. A line joins any two that attack each other."""
    squares, places = Squares(range(1, 9), range(1, 9), 26, True), list(zip(columns, range(1, 9)))
    body = squares.ground(lambda square: palette.WOOD if sum(square) % 2 else palette.WHITE)
    attacks = [(a, b) for a, b in combinations(places, 2) if abs(a[0] - b[0]) in (0, b[1] - a[1])]
    for a, b in attacks:
        body += svg.line(squares.centre(a), squares.centre(b), palette.RED, 3)
    body += squares.marked_with([(place, _CROWN) for place in places], {})
    said = f"Queens in columns {series(columns, 8)}, with {count(len(attacks), 'attack')}."
    return squares.picture(body, said)


def board(
    names: tuple[str, str],
    across: range,
    up: range,
    examined: set[Point],
    route: Points,
    pixels: int = 208,
) -> Picture:
    """A square for each pair of whole numbers, with the route drawn over those examined."""
    side = min(26, pixels / max(len(across), len(up)))
    left, height = 26, side * len(up)

    def centre(point: Point) -> svg.Point:
        return left + side * (point[0] - across[0] + 0.5), height - side * (point[1] - up[0] + 0.5)

    parts = []
    for point in ((x, y) for x in across for y in up):
        x, y = centre(point)
        fill = palette.PALE_BLUE if point in examined else palette.WHITE
        parts.append(
            svg.rect(x - side / 2, y - side / 2, side, side, fill=fill, stroke=palette.STRUCK)
        )
        if point in examined:
            parts.append(svg.circle(x, y, side / 9, fill=palette.BLUE))
    for here, there in zip(route, route[1:]):
        parts.append(svg.arrow(centre(here), centre(there), palette.INK) if here != there else "")
    for letter, point in zip("SG", [*route[:1], *route[-1:]]):
        parts.append(svg.circle(*centre(point), 8, fill=palette.PALE_GREEN, stroke=palette.GREEN))
        parts.append(svg.text(*centre(point), letter, 11, font_weight="bold"))
    small = {"fill": palette.MUTED}
    for x in {across[0], across[-1]}:
        parts.append(svg.text(centre((x, 0))[0], height + 9, str(x), 11, **small))
    for y in {up[0], up[-1]}:
        parts.append(svg.text(left - 4, centre((0, y))[1], str(y), 11, "end", **small))
    width = left + side * len(across)
    parts.append(svg.text((left + width) / 2, height + 9, names[0][:12], 11, **small))
    turned = svg.text(-height / 2, 14, names[1][:12], 11, **small)
    parts.append(svg.tag("g", turned, transform="rotate(-90)"))
    return Picture(width, height + 16, "".join(parts), "")


def with_board_key(figure: Picture) -> Picture:
    square = svg.rect(0, 0, 16, 16, fill=palette.PALE_BLUE)
    square += svg.circle(8, 8, 2.5, fill=palette.BLUE)
    arrow = Picture(26, 16, svg.arrow((0, 8), (26, 8), palette.INK), "")
    return _keyed(figure, {"examined": Picture(16, 16, square, ""), "the path, from S to G": arrow})


def beam(
    paths: Sequence[Points], kept: Sequence[Points], rate: Callable[[Point], float], size: int
) -> Picture:
    """The rating at the end of each path, and whether that path is kept."""
    side = 32

    def centre(point: Point) -> svg.Point:
        return side * (point[0] - 0.5), side * (size - point[1] + 0.5)

    parts = [
        svg.rect(side * x, side * y, side, side, fill=palette.WHITE, stroke=palette.STRUCK)
        for x, y in product(range(size), repeat=2)
    ]
    for path in sorted(paths, key=lambda path: path in kept):
        colour, width = (palette.GREEN, 2.5) if path in kept else (palette.LINE, 1)
        parts += [svg.line(centre(a), centre(b), colour, width) for a, b in pairwise(path)]
    for point in sorted({point for path in paths for point in path[:-1]}):
        parts.append(svg.circle(*centre(point), 4, fill=palette.BLUE))
    parts += [_rated(centre(path[-1]), number(rate(path[-1])), path in kept) for path in paths]
    said = f"it keeps {series([f'{path[-1]} with rating {rate(path[-1])}' for path in kept])}"
    return Picture(side * size, side * size, "".join(parts), said)


def _rated(centre: svg.Point, rating: str, is_kept: bool) -> str:
    if is_kept:
        disc = svg.circle(
            *centre, 12, fill=palette.PALE_GREEN, stroke=palette.GREEN, stroke_width=2.5
        )
        return disc + svg.text(*centre, rating, 13, font_weight="bold")
    disc = svg.circle(*centre, 12, fill=palette.WHITE, stroke=palette.RED, stroke_dasharray="3 2")
    return disc + svg.text(*centre, rating, 13, fill=palette.MUTED)


def with_beam_key(figure: Picture) -> Picture:
    signs = {
        "examined": svg.circle(14, 14, 4, fill=palette.BLUE),
        "kept": _rated((14, 14), "", True),
        "forgotten": _rated((14, 14), "", False),
    }
    return _keyed(figure, {name: Picture(28, 28, signs[name], "").scaled(0.65) for name in signs})


def _keyed(figure: Picture, signs: Mapping[str, Picture]) -> Picture:
    key = layout.row([layout.row([sign, layout.words(name)], 6) for name, sign in signs.items()])
    return layout.column([figure, key]).saying(figure.description)
