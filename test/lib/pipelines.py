"""A small language of wgmma pipelines, which tests generate, print as CUDA or IR, and interpret.

Each program is a kernel (tiles, in, out, flags, n0, n1) for one warpgroup. It copies `tiles` to
shared memory. Each thread has its own part of `in` and `out`, which are made of rows that hold one
variable each. `flags` decides the branches, and n0 and n1 are trip counts.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

# The elements of accumulators, and "a" for the four words of a register A.
Type = Literal["f32", "f16", "s32", "a"]
TYPES: tuple[Type, ...] = ("f32", "f16", "s32", "a")

MAX_TRIPS = 3
ROW_BYTES = 256
ROWS_PER_TYPE = 8
IN_BYTES = len(TYPES) * ROWS_PER_TYPE * ROW_BYTES
OUT_ROWS = 64
OUT_BYTES = OUT_ROWS * ROW_BYTES
# Both offsets of the descriptors, and the distance between tiles, are one 8x16-byte core matrix.
CORE_BYTES = 128
SHARED_BYTES = 32 * CORE_BYTES
# Keeps elements 1 and 2 of every four.
METADATA = 0x99999999
# What Sign gives: pairs of small halves, which serve as bytes too.
POSITIVE, NOT_POSITIVE = 0x3C003C00, 0x0000BC00


@dataclass(frozen=True)
class Variable:
    name: str
    type: Type
    length: int
    sparse: bool = False
    # How CUDA holds it. "half" is the upper half of a longer array.
    storage: Literal["array", "vector", "member", "half"] = "array"


@dataclass(frozen=True)
class Index:
    """A constant, plus the counter of a loop if there is one."""

    base: int
    counter: str | None = None


@dataclass(frozen=True)
class Flag:
    bit: Index


@dataclass(frozen=True)
class NotFirst:
    counter: str


Condition = bool | Flag | NotFirst


@dataclass(frozen=True)
class Input:
    row: Index


@dataclass(frozen=True)
class Element:
    """The element `shift` places after the one being computed, going round."""

    variable: Variable
    shift: int = 0


@dataclass(frozen=True)
class Sign:
    """Makes a word of A from an accumulator, as attention kernels do."""

    of: Element


@dataclass(frozen=True)
class Binary:
    operator: Literal["+", "*"]
    left: "Expression"
    right: "Expression"


Expression = int | Input | Element | Sign | Binary


@dataclass
class Sync:
    kind: Literal["fence", "commit_group", "wait_group"]
    pending: int | None = None


@dataclass
class Mma:
    d: Variable
    a: Variable | Index
    b: Index
    scale_d: Condition = True


@dataclass
class Assign:
    """Sets the elements one after another."""

    variable: Variable
    elements: range
    value: Expression


@dataclass
class Output:
    type: Type
    row: Index
    elements: range
    value: Expression
    # If set, only this many threads take part, as at the edge of a matrix.
    threads: int | None = None


@dataclass
class If:
    condition: Condition
    then: "Block"
    otherwise: "Block" = field(default_factory=list)


@dataclass
class Loop:
    counter: str
    trips: int | str
    body: "Block"
    test_first: bool = True
    unroll: int | None = None


@dataclass
class Jump:
    kind: Literal["break", "continue", "return"]


@dataclass
class Helper:
    """Statements that CUDA puts in a function of their own."""

    body: "Block"


Statement = Sync | Mma | Assign | Output | If | Loop | Jump | Helper
Block = list[Statement]


@dataclass
class Program:
    name: str
    variables: list[Variable]
    body: Block
    # Whether the pointers are `restrict`, which lets loads and stores move further.
    restrict: bool = False


def blocks(block: Block) -> Iterator[Block]:
    """The block, and all those inside it."""
    yield block
    for statement in block:
        for inner in children(statement):
            yield from blocks(inner)


def children(statement: Statement) -> list[Block]:
    if isinstance(statement, If):
        return [statement.then, statement.otherwise]
    return [statement.body] if isinstance(statement, Loop | Helper) else []


def reads(value: Expression) -> set[Variable]:
    match value:
        case Element(variable) | Sign(Element(variable)):
            return {variable}
        case Binary(_, left, right):
            return reads(left) | reads(right)
    return set()


def first_input_row(type_: Type) -> int:
    return TYPES.index(type_) * ROWS_PER_TYPE


def intrinsic_name(mma: Mma) -> str:
    """The part of the name that the intrinsic and the builtin share."""
    source = "rs" if isinstance(mma.a, Variable) else "ss"
    types = "s8.s8" if mma.d.type == "s32" else "f16.f16"
    return f"wgmma.mma_async{'.sp' * mma.d.sparse}.{source}.{types}"
