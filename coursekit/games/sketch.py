"""The four phases of Monte Carlo tree search, sketched on a tree of circles."""

from coursekit.display import Picture, layout, palette, svg

# Each node is named by its way down from the root, and has a place and its visits.
_TREE = {
    "": (92, 16, 8),
    "a": (34, 62, 2),
    "b": (100, 62, 5),
    "c": (160, 62, 1),
    "aa": (20, 108, 1),
    "ba": (68, 108, 1),
    "bb": (108, 108, 2),
    "bc": (148, 108, 1),
    "bba": (84, 154, 1),
    "bbb": (130, 154, 0),
}
_NEW = "bbb"
_PHASES = {
    "1. Select": "by the highest bounds",
    "2. Expand": "one new node",
    "3. Simulate": "random moves, not kept",
    "4. Back up": "one more visit each",
}


def draw_phases() -> Picture:
    """One iteration. Each circle has its visits, and what a phase works on is coloured."""
    panels = []
    for phase, (title, words) in enumerate(_PHASES.items(), 1):
        lit = [["", "b", "bb"], [_NEW], [], ["", "b", "bb", _NEW]][phase - 1]
        edges = nodes = ""
        for name, (x, y, visits) in _TREE.items():
            if name == _NEW and phase == 1:
                continue
            above, is_lit = _TREE[name[:-1]][:2], name in lit
            edges += svg.line(
                above, (x, y), *((palette.GREEN, 4) if is_lit else (palette.LINE, 1.3))
            )
            fill, edge = (
                (palette.PALE_GREEN, palette.GREEN) if is_lit else (palette.WHITE, palette.LINE)
            )
            nodes += svg.circle(x, y, 14, fill=fill, stroke=edge, stroke_width=2)
            nodes += svg.text(x, y, str(visits + (is_lit and phase == 4)), 15)
        if phase > 2:
            colour = palette.GREEN if phase == 3 else palette.LINE
            for n in range(8):
                nodes += svg.circle(
                    130 + (0, 7, 2, -6, -9, -2, 5, 0)[n], 177 + 10 * n, 3, fill=colour
                )
            nodes += svg.text(130, 263, "+1 or −1", 14)
        heading = layout.words(title, 16, palette.INK), layout.words(words)
        panels.append(
            layout.column([*heading, Picture(180, 274, edges + nodes, "")], 4, centre=True)
        )
    return layout.row(panels, gap=20).saying(
        "Select, expand, simulate and back up, on a small tree."
    )
