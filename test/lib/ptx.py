"""Run the part of PTX that moves and repacks bits, to see which values reach an instruction."""

from __future__ import annotations

import operator
import re
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass

# Where each state space lies among generic addresses, by LLVM's number for it. The GPU has no gap
# between some of these, but one shows that an address was converted, and to which space.
SPACES = {"global": 1, "shared": 3, "const": 4, "shared::cluster": 7, "param": 101}
WINDOW_BYTES = 1 << 40

BINARY: dict[str, Callable[[int, int], int]] = {
    "add": operator.add,
    "sub": operator.sub,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "shl": operator.lshift,
    "shr": operator.rshift,
}


class PTXError(Exception):
    """The code is not what it should be."""


@dataclass
class Statement:
    opcode: str
    operands: str

    @staticmethod
    def parse(text: str) -> Statement:
        opcode, *operands = text.split()
        return Statement(opcode, "".join(operands))

    def __str__(self) -> str:
        return f"{self.opcode} {self.operands}"


def kernels(ptx: str) -> Iterator[tuple[str, str]]:
    """The name and the body of each kernel."""
    for text in re.sub(r"//.*", "", ptx).split(".entry ")[1:]:
        yield text[: text.index("(")], text[text.index("{") : text.rindex("}")]


def statements(body: str) -> list[Statement]:
    """The instructions of code with no branches."""
    texts = (text.lstrip("{} \t\n") for text in body.split(";"))
    return [Statement.parse(text) for text in texts if text and not text.startswith(".")]


def signed(value: int, bits: int = 32) -> int:
    """The low `bits` of `value`, as a number in two's complement."""
    value &= (1 << bits) - 1
    return value - (value >> (bits - 1) << bits)


class Machine:
    """One thread of a kernel whose only parameter points to `memory`."""

    def __init__(self, memory: bytearray) -> None:
        self.memory = memory
        self.registers: dict[str, int] = {}

    def read(self, operand: str, kind: str = "b128") -> int:
        """A register or a number, as a value of PTX type `kind`."""
        if operand in self.registers:
            value = self.registers[operand]
        elif operand[0] in "-0123456789":
            value = int(operand.removesuffix("U"), 0)
        else:
            value = zlib.crc32(operand.encode())  # Any bits will do for what was never written.
        bits = _bits(kind)
        return signed(value, bits) if kind[0] == "s" else value % (1 << bits)

    def run(self, statement: Statement) -> None:
        name, *modifiers = statement.opcode.split(".")
        operands = re.findall(r"[^,{}\[\]]+", statement.operands)
        if name == "ret":
            return
        if name in ("ld", "st") and set(modifiers[:-1]) <= {"global", "nc", "v2", "v4", "v8"}:
            self._access(name == "ld", operands, modifiers[-1])
        elif name == "mov" and statement.operands[0] == "{":
            *parts, whole = operands
            bits = _bits(modifiers[-1]) // len(parts)
            for i, part in enumerate(parts):
                self.registers[part] = (self.read(whole) >> (i * bits)) % (1 << bits)
        else:
            value = self._compute(name, modifiers, operands[1:])
            if value is None:
                raise PTXError(f"unexpected instruction: {statement}")
            self.registers[operands[0]] = value

    def _access(self, is_load: bool, operands: list[str], kind: str) -> None:
        base, _, offset = operands.pop(-1 if is_load else 0).partition("+")
        address = self.read(base) % WINDOW_BYTES + int(offset or 0)
        size = _bits(kind) // 8
        if address + size * len(operands) > len(self.memory):
            raise PTXError(f"an access at {address} leaves the buffer")
        for operand in operands:
            place = slice(address, address := address + size)
            if is_load:
                loaded = self.memory[place]
                self.registers[operand] = int.from_bytes(loaded, "little", signed=kind[0] == "s")
            else:
                self.memory[place] = self.read(operand, f"b{size * 8}").to_bytes(size, "little")

    def _compute(self, name: str, modifiers: list[str], operands: list[str]) -> int | None:
        if name == "ld" and modifiers[0].startswith("param"):
            return SPACES["global"] * WINDOW_BYTES
        if not modifiers or not re.fullmatch(r"[bsuf]\d+|pred", kind := modifiers[-1]):
            return None
        match name, modifiers[:-1]:
            case "mov", []:
                bits = _bits(kind) // len(operands)
                return sum(self.read(o, f"b{bits}") << (i * bits) for i, o in enumerate(operands))
            case "cvt", [to] if to[0] in "su":
                return self.read(operands[0], kind) % (1 << _bits(to))
            case "cvta", ["to", space]:
                return self.read(operands[0], kind) - SPACES[space] * WINDOW_BYTES
            case "cvta", [space]:
                return self.read(operands[0], kind) + SPACES[space] * WINDOW_BYTES
            case "setp", ["eq" | "ne" as test]:
                is_equal = self.read(operands[0], kind) == self.read(operands[1], kind)
                return is_equal == (test == "eq")
            case "selp", []:
                return self.read(operands[0 if self.read(operands[2], "pred") else 1], kind)
            case "prmt", []:
                low, high, picks = (self.read(operand, kind) for operand in operands)
                pool = (high << 32 | low).to_bytes(8, "little")
                return int.from_bytes((pool[picks >> i & 7] for i in (0, 4, 8, 12)), "little")
            case "bfe", [] if kind[0] == "u":
                value, low, width = (self.read(operand, kind) for operand in operands)
                return (value >> low) % (1 << width)
            case "mul", ["wide"]:
                return self.read(operands[0], kind) * self.read(operands[1], kind)
            case _, [] if name in BINARY:
                return BINARY[name](self.read(operands[0], kind), self.read(operands[1], kind))
        return None


def _bits(kind: str) -> int:
    return 1 if kind == "pred" else int(kind[1:])
