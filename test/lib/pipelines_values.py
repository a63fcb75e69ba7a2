"""What a pipeline computes, for thread 0 of the warpgroup.

All data are small integers, so every result is exact. All threads have the same inputs, and the
rows of each core matrix repeat in pairs. So the four threads that share a row of A always hold the
same registers, and one thread can be interpreted alone.
"""

import random
import struct
from dataclasses import dataclass, field
from functools import cache
from operator import mul

import pipelines as p

FORMATS: dict[p.Type, str] = {"f32": "f", "f16": "e", "s32": "i", "a": "I"}
LARGEST_EXACT: dict[p.Type, int] = {"f32": 2**24, "f16": 2**11, "s32": 2**31 - 1, "a": 2**32 - 1}
UNWRITTEN = b"\xee"
UNWRITTEN_WORD = int.from_bytes(UNWRITTEN * 4)


def _pack(type_: p.Type, values: list[int]) -> bytes:
    return struct.pack(f"<{len(values)}{FORMATS[type_]}", *values)


def _make_inputs() -> tuple[bytes, bytes]:
    source = random.Random(0)

    def data(type_: p.Type, size: int, limit: int) -> bytes:
        count = size // struct.calcsize(FORMATS[type_])
        return _pack(type_, [source.randint(-limit, limit) for _ in range(count)])

    tiles = b"".join(data("f16", 32, 1) * 4 for _ in range(p.SHARED_BYTES // p.CORE_BYTES))
    size = p.ROWS_PER_TYPE * p.ROW_BYTES
    inputs = b"".join(data("f16", size, 1) if t == "a" else data(t, size, 3) for t in p.TYPES)
    return tiles, inputs


TILES, INPUTS = _make_inputs()


@dataclass(frozen=True)
class Arguments:
    flags: int
    n0: int
    n1: int


@dataclass
class Result:
    out: bytearray = field(default_factory=lambda: bytearray(UNWRITTEN * p.OUT_BYTES))
    # The fences, wgmmas, commits and waits that ran, in order.
    trace: list[str] = field(default_factory=list)

    def words(self) -> dict[int, int]:
        """The words that were written, by their index, with no sign on floating-point zeros."""
        halves = [0 if half == 0x8000 else half for half in memoryview(self.out).cast("H")]
        words = enumerate(
            low | high << 16 for low, high in zip(halves[::2], halves[1::2], strict=True)
        )
        return {index: word for index, word in words if word != UNWRITTEN_WORD}


def _tile_row(start: int, row: int, size: int) -> bytes:
    first = start + row // 8 * p.CORE_BYTES + row % 8 * 16
    return b"".join(TILES[first + k * p.CORE_BYTES :][:16] for k in range(size // 16))


@cache
def product(d: p.Variable, a: int | tuple[int, ...], b: int) -> list[int]:
    """Thread 0's part of A * B. `b` is an address in shared memory; `a` is that or registers."""

    def decode(raw: bytes) -> list[int]:
        return [int(x) for (x,) in struct.iter_unpack("b" if d.type == "s32" else "<e", raw)]

    if isinstance(a, int):
        rows = [decode(_tile_row(a, row, 32)) for row in (0, 8)]
    else:
        rows = [decode(_pack("a", [a[row]] * 4 + [a[row + 2]] * 4)) for row in (0, 1)]
    found = []
    for e in range(d.length):
        column = decode(_tile_row(b, e // 4 * 8 + e % 2, 64 if d.sparse else 32))
        if d.sparse:
            column = [x for k, x in enumerate(column) if k % 4 in (1, 2)]
        found.append(sum(map(mul, rows[e // 2 % 2], column)))
    return found


class Interpreter:
    def __init__(self, program: p.Program, arguments: Arguments) -> None:
        self.values = {variable: [0] * variable.length for variable in program.variables}
        self.scalars = dict(vars(arguments))
        self.result = Result()

    def _index(self, index: p.Index) -> int:
        return index.base + (self.scalars[index.counter] if index.counter else 0)

    def _holds(self, condition: p.Condition) -> bool:
        match condition:
            case p.Flag(bit):
                return bool(self.scalars["flags"] >> self._index(bit) & 1)
            case p.NotFirst(counter):
                return bool(self.scalars[counter])
        return condition

    @staticmethod
    def _exact(value: int, type_: p.Type) -> int:
        if abs(value) > LARGEST_EXACT[type_]:
            raise OverflowError
        return value

    def _evaluate(self, value: p.Expression, type_: p.Type, e: int) -> int:
        match value:
            case p.Input(row):
                start = (p.first_input_row(type_) + self._index(row)) * p.ROW_BYTES
                return int(struct.unpack_from(f"<{e + 1}{FORMATS[type_]}", INPUTS, start)[e])
            case p.Element(variable, shift):
                return self.values[variable][(e + shift) % variable.length]
            case p.Sign(of):
                return p.POSITIVE if self._evaluate(of, type_, e) > 0 else p.NOT_POSITIVE
            case p.Binary(operator, left, right):
                x, y = self._evaluate(left, type_, e), self._evaluate(right, type_, e)
                return self._exact(x + y if operator == "+" else x * y, type_)
        return value

    def _mma(self, mma: p.Mma) -> None:
        a: int | tuple[int, ...]
        if isinstance(mma.a, p.Variable):
            a = tuple(self.values[mma.a])
        else:
            a = self._index(mma.a) * p.CORE_BYTES
        terms = product(mma.d, a, self._index(mma.b) * p.CORE_BYTES)
        scale, d = self._holds(mma.scale_d), self.values[mma.d]
        d[:] = [self._exact(x * scale + y, mma.d.type) for x, y in zip(d, terms, strict=True)]
        self.result.trace.append("mma_async")

    def _loop(self, loop: p.Loop) -> str | None:
        trips = self.scalars[loop.trips] if isinstance(loop.trips, str) else loop.trips
        for trip in range(trips if loop.test_first else max(trips, 1)):
            self.scalars[loop.counter] = trip
            jump = self.run(loop.body)
            if jump in ("break", "return"):
                return jump if jump == "return" else None
        return None

    def run(self, block: p.Block) -> str | None:
        """Returns the kind of the jump that left the block, if one did."""
        for statement in block:
            jump: str | None = None
            match statement:
                case p.Sync(kind, pending):
                    self.result.trace.append(kind if pending is None else f"{kind} {pending}")
                case p.Mma():
                    self._mma(statement)
                case p.Assign(variable, elements, value):
                    for e in elements:
                        self.values[variable][e] = self._evaluate(value, variable.type, e)
                case p.Output(type_, row, elements, value):
                    raw = _pack(type_, [self._evaluate(value, type_, e) for e in elements])
                    start = self._index(row) * p.ROW_BYTES
                    start += elements.start * struct.calcsize(FORMATS[type_])
                    self.result.out[start : start + len(raw)] = raw
                case p.If(condition, then, otherwise):
                    jump = self.run(then if self._holds(condition) else otherwise)
                case p.Loop():
                    jump = self._loop(statement)
                case p.Jump():
                    jump = statement.kind
                case p.Helper(body):
                    jump = self.run(body)
            if jump:
                return jump
        return None


def expectations(program: p.Program, count: int) -> dict[Arguments, Result]:
    """The results of up to `count` different runs: the longest, then the shortest, then any."""
    source = random.Random(program.name)
    candidates = [Arguments(0, p.MAX_TRIPS, p.MAX_TRIPS - 1), Arguments(0xFFFF, 0, 0)]
    for _ in range(4 * count):
        trips = (source.randint(0, p.MAX_TRIPS) for _ in range(2))
        candidates.append(Arguments(source.getrandbits(16), *trips))
    found: dict[Arguments, Result] = {}
    for arguments in candidates:
        interpreter = Interpreter(program, arguments)
        try:
            interpreter.run(program.body)
        except OverflowError:
            continue
        if interpreter.result not in found.values():
            found[arguments] = interpreter.result
        if len(found) == count:
            break
    return found
