"""Write a set of similar names as a few patterns that stand for exactly that set."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

# The alternatives at one place of a name. "" stands for leaving it out.
Cell = tuple[str, ...]
Row = tuple[Cell, ...]


def factor(names: Iterable[Sequence[str]]) -> list[str]:
    """Join names, given as their parts, with `(a|b)` for a choice and `(a)?` for an option."""
    rows: list[Row] = list(dict.fromkeys(tuple((p,) for p in name if p) for name in names))
    while True:
        count = len(rows)
        for back in range(1, max(map(len, rows)) + 1):
            rows = _join_at(rows, back)
        if len(rows) == count:
            return ["".join(map(_spell, row)) for row in rows]


def _join_at(rows: list[Row], back: int) -> list[Row]:
    """Join the rows that differ only in the place that is `back` from their end."""
    groups: dict[Row, list[Row]] = defaultdict(list)
    for row in rows:
        if len(row) >= back:
            groups[_without(row, back)].append(row)
    position = {row: i for i, row in enumerate(rows)}
    joined: dict[int, Row] = {}
    # The longest go first, since they may take a shorter row as the case with nothing there.
    for rest in sorted(groups, key=len, reverse=True):
        members = [row for row in groups[rest] if row in position]
        if not members:
            continue
        cell = [part for row in members for part in row[-back]]
        if rest in position:
            members.append(rest)
            cell.append("")
        split = len(rest) - back + 1
        first = min(position.pop(row) for row in members)
        joined[first] = (*rest[:split], tuple(dict.fromkeys(cell)), *rest[split:])
    joined.update((i, row) for row, i in position.items())
    return list(dict.fromkeys(joined[i] for i in sorted(joined)))


def _without(row: Row, back: int) -> Row:
    return row[: len(row) - back] + row[len(row) - back + 1 :]


def _spell(cell: Cell) -> str:
    parts = _elide([part for part in cell if part])
    if "" in cell:
        return f"({'|'.join(parts)})?"
    if len(parts) == 1:
        return parts[0]
    joint = parts[0][0]
    if joint in "._" and all(part[0] == joint for part in parts):
        return f"{joint}({'|'.join(part[1:] for part in parts)})"
    return f"({'|'.join(parts)})"


def _elide(parts: list[str]) -> list[str]:
    """Put "..." for the middle of a long run of evenly spaced numbers at the end."""
    matches = [re.fullmatch(r"[a-z](\d+)", part) for part in parts]
    numbers = [int(match[1]) for match in matches if match]
    if len(numbers) != len(parts) or len(parts) < 2:
        return parts
    start = len(parts) - 2
    while start and numbers[start] - numbers[start - 1] == numbers[-1] - numbers[-2]:
        start -= 1
    return [*parts[: start + 2], "...", parts[-1]] if len(parts) - start > 5 else parts
