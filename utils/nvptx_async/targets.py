"""Show measured speed-ups beside their targets, as a table and as a chart."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

LABEL_WIDTH, DECADE_WIDTH, ROW_HEIGHT = 390, 160, 26


@dataclass(frozen=True)
class Speedup:
    title: str
    factor: float
    target: float

    @property
    def met(self) -> bool:
        return self.factor >= self.target


def table(speedups: Sequence[Speedup]) -> str:
    rows = [
        f"| {s.title} | {s.factor:.1f} | {s.target:g}{'' if s.met else ', **missed**'} |"
        for s in speedups
    ]
    return "\n".join(["| CPU time | Times faster | Target |", "|---|---:|---|", *rows])


def chart(speedups: Sequence[Speedup]) -> str:
    """An SVG with a bar for each speed-up on a logarithmic scale, and a tick at its target."""

    def x(factor: float) -> int:
        return LABEL_WIDTH + round(DECADE_WIDTH * math.log10(max(factor, 1)))

    def text(left: int, top: int, words: str, anchor: str = "start") -> str:
        return f'<text x="{left}" y="{top}" text-anchor="{anchor}">{escape(words)}</text>'

    right = x(max(max(s.factor, s.target) for s in speedups)) + 10
    width, height = right + 50, ROW_HEIGHT * (len(speedups) + 1) + 10
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        ' font-family="sans-serif" font-size="13">',
        '<rect width="100%" height="100%" fill="white"/>',
        text(width // 2, 18, "Times faster, on a log scale. The tick is the target.", "middle"),
    ]
    for row, s in enumerate(speedups, start=1):
        top = ROW_HEIGHT * row + 6
        parts += [
            text(LABEL_WIDTH - 8, top + 13, s.title, "end"),
            f'<rect x="{LABEL_WIDTH}" y="{top}" width="{x(s.factor) - LABEL_WIDTH}" height="18"'
            f' fill="{"#3b7dd8" if s.met else "#e8a33d"}"/>',
            f'<rect x="{x(s.target) - 1}" y="{top - 2}" width="2" height="22"/>',
            text(right, top + 13, f"{s.factor:.1f}"),
        ]
    return "\n".join([*parts, "</svg>", ""])
