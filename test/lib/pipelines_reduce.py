"""Shrinks a pipeline that shows a fault, keeping it right as written."""

from collections.abc import Callable, Iterator
from copy import deepcopy

import pipelines as p
from pipelines_order import is_right


def _is_well_formed(block: p.Block, counters: frozenset[str] = frozenset()) -> bool:
    """Whether jumps and counters still have their loops."""
    for statement in block:
        inside = counters | {statement.counter} if isinstance(statement, p.Loop) else counters
        if not all(_is_well_formed(inner, inside) for inner in p.children(statement)):
            return False
        if isinstance(statement, p.Jump) and statement.kind != "return" and not counters:
            return False
        if not _counters(statement) <= counters:
            return False
    return True


def _counters(node: object) -> set[str]:
    """The counters that a statement or operand itself reads."""
    if isinstance(node, p.Index | p.NotFirst):
        return {node.counter} if node.counter else set()
    return {c for part in getattr(node, "__dict__", {}).values() for c in _counters(part)}


def _replacements(block: p.Block, index: int) -> Iterator[tuple[int, p.Block]]:
    """How many statements from `index` on to replace, and with what."""
    statement = block[index]
    for count in (4, 2, 1):
        yield count, []
    for inner in p.children(statement):
        yield 1, inner
    if isinstance(statement, p.Mma):
        plain = p.Index(0)
        a = statement.a if isinstance(statement.a, p.Variable) else plain
        for simpler in (p.Mma(statement.d, plain, plain), p.Mma(statement.d, a, plain)):
            if simpler == statement:
                break
            yield 1, [simpler]


def _smaller(program: p.Program) -> Iterator[p.Program]:
    for number, block in enumerate(p.blocks(program.body)):
        for index in range(len(block)):
            for count, replacement in _replacements(block, index):
                copy = deepcopy(program)
                list(p.blocks(copy.body))[number][index : index + count] = deepcopy(replacement)
                if _is_well_formed(copy.body) and is_right(copy):
                    yield copy


def reduce(program: p.Program, fails: Callable[[p.Program], bool]) -> p.Program:
    """Goes round the possible steps until none of them keeps the fault."""
    position = 0
    while True:
        steps = list(_smaller(program))
        order = [*range(min(position, len(steps)), len(steps)), *range(min(position, len(steps)))]
        found = next((index for index in order if fails(steps[index])), None)
        if found is None:
            return program
        program, position = steps[found], found
