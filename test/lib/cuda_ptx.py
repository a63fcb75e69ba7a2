"""Check that the two kernels of each SAME of cuda_ptx.h assemble to the same machine code.

Both take the same parameters, so equal code means equal instructions on equal operands. Where
ptxas only chose other registers or another order, each operand is traced back through the PTX.
"""

from __future__ import annotations

import argparse
import difflib
import itertools
import re
import sys
from dataclasses import dataclass
from pathlib import Path

from nvptx_async import sass

# What ptxas emits for a kernel that does nothing: the stack pointer's load, and the end.
BOILERPLATE = re.compile(r"(LDC|MOV|IMAD\.MOV\.U32) R1,.*|EXIT|BRA 0x\w+")
REGISTER = r"%[a-z]+\d+"
# PTX that hands a value on, as far as telling one parameter from another goes.
COPY = re.compile(r"ld\.param\..*|mov\..*|cvta\..*|cvt\.u\d+\.u\d+")


@dataclass(frozen=True)
class Kernel:
    ptx: str
    code: list[str]

    @property
    def is_empty(self) -> bool:
        return all(BOILERPLATE.fullmatch(instruction) for instruction in self.code)

    @property
    def statements(self) -> list[tuple[str, str]]:
        """Each opcode of the PTX, with its operands."""
        pattern = r"^[\s{]*(?:@\S+\s+)?([a-z]\w*\.[^\s;]+)([^;]*);"
        return re.findall(pattern, self.ptx, re.MULTILINE)

    @property
    def work(self) -> list[str]:
        """The machine code, less its order, its registers, and the moves between them."""
        unnamed = (re.sub(r"\b(U?[RP])\d+|(?<=BRA)(.*)0x\w+", r"\1\2", i) for i in self.code)
        return sorted(i for i in unnamed if not re.fullmatch(r"U?MOV U?R, U?RZ?", i))

    @property
    def operands(self) -> list[str]:
        """The PTX's operands, with each register named after the parameter that it came from."""
        origins: dict[str, str] = {}
        fresh = (f"result{number}" for number in itertools.count())

        def origin(register: re.Match[str]) -> str:
            if register[0] not in origins:
                origins[register[0]] = next(fresh)
            return origins[register[0]]

        traced = []
        for opcode, operands in self.statements:
            text = re.sub(r"\s|\w+_(?=param_)", "", operands)
            copy = re.fullmatch(rf"({REGISTER}),(.*)", text) if COPY.fullmatch(opcode) else None
            if copy:
                origins[copy[1]] = re.sub(REGISTER, origin, copy[2])
            else:
                traced.append(re.sub(REGISTER, origin, text))
        return traced


def assemble(path: Path) -> dict[str, Kernel]:
    code, _ = sass.assemble(path)
    entries = re.findall(r"\.entry (\w+)\((.*?)// -- End function", path.read_text(), re.DOTALL)
    return {name: Kernel(body, [i.text for i in code[name].instructions]) for name, body in entries}


def difference(title: str, ours: list[str], theirs: list[str]) -> str | None:
    lines = difflib.unified_diff(ours, theirs, "builtin", "reference", n=20, lineterm="")
    return None if ours == theirs else "\n".join([title, *lines])


def complaint(ours: Kernel, theirs: Kernel, raised: bool) -> str | None:
    if "begin inline asm" in ours.ptx:
        return "the first of the pair uses inline assembly"
    if raised and "begin inline asm" in theirs.ptx:
        return "the second of the pair is not raised"
    if not raised and "begin inline asm" not in theirs.ptx:
        return "the second of the pair uses no inline assembly, so no cuda::ptx"
    if ours.is_empty:  # Some fences only constrain ptxas, and leave no machine code to compare.
        return difference(
            "the PTX differs", *([s[0] for s in k.statements] for k in (ours, theirs))
        )
    if ours.code == theirs.code:
        return None
    if ours.work != theirs.work:
        return difference("the code differs", ours.code, theirs.code)
    return difference("the operands differ", ours.operands, theirs.operands)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ptx", type=Path, help="a test, compiled with optimization")
    parser.add_argument("--raised", action="store_true", help="its inline assembly was raised")
    args = parser.parse_args()
    kernels = assemble(args.ptx)
    pairs = [name.removeprefix("ours_") for name in kernels if name.startswith("ours_")]
    agreed = 0
    for pair in pairs:
        if problem := complaint(kernels[f"ours_{pair}"], kernels[f"theirs_{pair}"], args.raised):
            print(f"line {pair.partition('_')[0]}: {problem}")
        else:
            agreed += 1
    print(f"{agreed} of {len(pairs)} pairs agree")
    sys.exit(not pairs or agreed < len(pairs))


if __name__ == "__main__":
    main()
