"""Runs the PTX of a pipeline for thread 0, so that wrong copies show without a GPU.

It knows the instructions that LLVM picks for these kernels, and refuses any other. A wgmma takes
effect at once: that nothing sees it early is the business of ptx_contract.
"""

import operator
import re
import struct
from collections.abc import Callable
from functools import cache

import pipelines as p
from pipelines_values import INPUTS, TILES, Arguments, Result, product
from ptx import signed
from ptx_contract_parser import Function, Instruction

# All address spaces are parts of one memory.
SHARED, TILES_AT, IN, OUT, LOCAL, PARAMETERS, END = (0x400, *range(0x8000, 0x38000, 0x8000))
UNDEFINED = 0xDEADDEADDEADDEAD
MOST_STEPS = 1_000_000
FLOAT_FORMATS = {16: "<e", 32: "<f"}
DESCRIPTOR_OFFSETS = p.CORE_BYTES >> 4 << 16 | p.CORE_BYTES >> 4 << 32
NO_EFFECT = ("fence", "bar", "barrier")


class MachineError(Exception):
    """The PTX did something that no pipeline should."""


def _permute(x: int, y: int, selectors: int) -> int:
    source = (x | y << 32).to_bytes(8, "little")
    picked = ((source[selectors >> i & 7], selectors >> i & 8) for i in range(0, 16, 4))
    return int.from_bytes(bytes(255 * (b >> 7) if sign else b for b, sign in picked), "little")


ARITHMETIC: dict[str, Callable[..., float]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "mad": lambda x, y, z: x * y + z,
    "fma": lambda x, y, z: x * y + z,
    "neg": operator.neg,
    "min": min,
    "max": max,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "not": operator.invert,
    "shl": lambda x, count: x << min(count & 0xFFFFFFFF, 64),
    "shr": lambda x, count: x >> min(count & 0xFFFFFFFF, 64),
    "prmt": _permute,
    "cvta": lambda address: address,
}


@cache
def _type(name: str) -> tuple[str, int]:
    """The letter and the width of a PTX type. A pair of halves has the width of one."""
    return ("b", 1) if name == "pred" else (name[0], int(name[1:].removesuffix("x2")))


def _decode(bits: int, type_: str) -> float:
    letter, width = _type(type_)
    bits &= (1 << width) - 1
    if letter == "f":
        return float(struct.unpack(FLOAT_FORMATS[width], bits.to_bytes(width // 8, "little"))[0])
    return signed(bits, width) if letter == "s" else bits


def _encode(value: float, type_: str) -> int:
    letter, width = _type(type_)
    if letter != "f":
        return int(value) & (1 << width) - 1
    try:
        return int.from_bytes(struct.pack(FLOAT_FORMATS[width], value), "little")
    except OverflowError:  # Speculated work, or work on registers that nothing has set.
        return _encode(float("inf"), type_)


@cache
def _items(operand: str) -> list[str]:
    return re.findall(r"[^{}\[\]+,\s]+", operand)


class Machine:
    def __init__(self, function: Function, arguments: Arguments) -> None:
        self.function = function
        self.result = Result()
        self.registers = {"%tid.x": 0, "shared": SHARED}
        self.memory = bytearray(END)
        parameters = (TILES_AT, IN, OUT, arguments.flags, arguments.n0, arguments.n1)
        for address, data in (
            (SHARED, TILES),
            (TILES_AT, TILES),
            (IN, INPUTS),
            (OUT, self.result.out),
            (PARAMETERS, struct.pack("<6Q", *parameters)),
        ):
            self.memory[address : address + len(data)] = data
        for index in range(len(parameters)):
            self.registers[f"{function.name}_param_{index}"] = PARAMETERS + 8 * index

    def _read(self, name: str) -> int:
        if name in self.registers:
            return self.registers[name]
        if name[0] == "%":
            return UNDEFINED
        if name[0] == "!":
            return self._read(name[1:]) ^ 1
        if name.startswith("__local_depot"):
            return LOCAL
        return int(name[2:], 16) if name.startswith("0f") else int(name.removesuffix("U"), 0)

    def _address(self, operand: str, size: int) -> int:
        address = sum(map(self._read, _items(operand))) % 2**64
        if address % size or not SHARED <= address < END:
            raise MachineError(f"a bad access of {size} bytes at {address:#x}")
        return address

    def _access(self, parts: list[str], operands: list[str]) -> None:
        data, place = operands if parts[0] == "ld" else reversed(operands)
        (letter, width), names = _type(parts[-1]), _items(data)
        size = width // 8
        start = self._address(place, size * len(names))
        for index, name in enumerate(names):
            span = slice(start + index * size, start + (index + 1) * size)
            if parts[0] == "ld":
                bits = int.from_bytes(self.memory[span], "little", signed=letter == "s")
                self.registers[name] = bits
            else:
                self.memory[span] = (self._read(name) % 2**width).to_bytes(size, "little")

    def _move(self, type_: str, targets: list[str], sources: list[str]) -> None:
        width = _type(type_)[1]
        step = width // len(sources)
        bits = sum(self._read(name) % 2**step << i * step for i, name in enumerate(sources))
        step = width // len(targets)
        for index, name in enumerate(targets):
            self.registers[name] = (bits >> index * step) % 2**step

    def _compute(self, parts: list[str], inputs: list[int]) -> int:
        name, type_ = parts[0], parts[-1]
        if type_ == "f16x2":
            low, high = ([x >> shift for x in inputs] for shift in (0, 16))
            single = [*parts[:-1], "f16"]
            return self._compute(single, low) | self._compute(single, high) << 16
        if name == "selp":
            return _encode(inputs[0] if inputs[2] & 1 else inputs[1], "b" + type_[1:])
        values = [_decode(x, type_) for x in inputs]
        if name == "cvt":
            return _encode(values[0], parts[-2])
        if name == "setp" and hasattr(operator, parts[1][:2]):
            return int(getattr(operator, parts[1][:2])(*values))
        if name == "bfe":
            return _encode(_decode(inputs[0] >> inputs[1], f"{type_[0]}{inputs[2]}"), type_)
        if name not in ARITHMETIC:
            raise MachineError("this interpreter does not know the instruction")
        width = _type(type_)[1]
        if "wide" in parts:
            return _encode(values[0] * values[1] + sum(inputs[2:]), f"b{2 * width}")
        value = ARITHMETIC[name](*values)
        return _encode(int(value) >> width if "hi" in parts else value, type_)

    def _tile(self, operand: str) -> int:
        descriptor = self._read(operand) % 2**64
        if descriptor & ~0x3FFF != DESCRIPTOR_OFFSETS:
            raise MachineError(f"the descriptor is {descriptor:#x}")
        return ((descriptor & 0x3FFF) << 4) - SHARED

    def _mma(self, parts: list[str], operands: list[str]) -> None:
        type_ = next(t for t in p.TYPES if t == parts[-3])
        sparse, names, width = "sp" in parts, _items(operands[0]), _type(type_)[1]
        if sparse and self._read(operands[3]) % 2**32 != p.METADATA:
            raise MachineError("the metadata are wrong")
        a: int | tuple[int, ...]
        if operands[1].startswith("{"):
            a = tuple(self._read(name) % 2**32 for name in _items(operands[1]))
        else:
            a = self._tile(operands[1])
        shape = p.Variable("d", type_, len(names) * 32 // width, sparse)
        terms = iter(product(shape, a, self._tile(operands[2])))
        scale_d = self._read(operands[5 if sparse else 3]) & 1
        for name in names:
            old, self.registers[name] = self._read(name), 0
            for shift in range(0, 32, width):
                total = next(terms) + (_decode(old >> shift, type_) if scale_d else 0)
                self.registers[name] |= _encode(total, type_) << shift

    def _execute(self, instruction: Instruction) -> None:
        parts, operands = instruction.opcode.split("."), instruction.operands
        if parts[0] == "wgmma":
            if parts[1] == "mma_async":
                self._mma(parts, operands)
                operands = []
            self.result.trace.append(" ".join([parts[1], *operands]))
        elif parts[0] in ("ld", "st"):
            self._access(parts, operands)
        elif parts[0] == "mov":
            self._move(parts[-1], _items(operands[0]), _items(operands[1]))
        elif parts[0] not in NO_EFFECT:
            result = self._compute(parts, [*map(self._read, operands[1:])])
            # A comparison of pairs sets two predicates, as in %p1|%p2.
            for index, name in enumerate(operands[0].split("|")):
                self.registers[name] = result >> 16 * index

    def run(self) -> Result:
        index = 0
        for _ in range(MOST_STEPS):
            instruction = self.function.code[index]
            index += 1
            if instruction.guard and not self._read(instruction.guard) & 1:
                continue
            if instruction.opcode == "ret":
                self.result.out = self.memory[OUT : OUT + p.OUT_BYTES]
                return self.result
            if instruction.opcode.startswith("bra"):
                (index,) = self.function.targets(instruction)
                continue
            try:
                self._execute(instruction)
            except (MachineError, ValueError, OverflowError) as error:
                where = f"line {instruction.line}, {instruction.opcode}"
                raise MachineError(f"{where}: {error}") from error
        raise MachineError("the kernel does not end")
