"""Check that the two kernels of each SAME of cuda_ptx.h assemble to the same machine code.

Both take the same parameters, so equal code means equal instructions on equal operands.
"""

from __future__ import annotations

import argparse
import difflib
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import sass

# What ptxas emits for a kernel that does nothing: the stack pointer's load, and the end.
BOILERPLATE = re.compile(r"(LDC|MOV|IMAD\.MOV\.U32) R1,.*|EXIT|BRA 0x\w+")


@dataclass(frozen=True)
class Kernel:
    ptx: str
    code: list[str]

    @property
    def is_empty(self) -> bool:
        return all(BOILERPLATE.fullmatch(instruction) for instruction in self.code)

    @property
    def opcodes(self) -> list[str]:
        return re.findall(r"^[\s{]*([a-z]\w*\.[^\s;]+)", self.ptx, re.MULTILINE)


def assemble(path: Path) -> dict[str, Kernel]:
    ptx = path.read_text()
    target = re.search(r"^\.target (\w+)", ptx, re.MULTILINE)
    if not target:
        sys.exit(f"{path} is not PTX")
    cubin = path.with_suffix(".cubin")
    subprocess.run(["ptxas", f"-arch={target[1]}", path, "-o", cubin], check=True)
    code = sass.functions(cubin)
    entries = re.findall(r"\.entry (\w+)\((.*?)// -- End function", ptx, re.DOTALL)
    return {name: Kernel(body, [i.text for i in code[name].instructions]) for name, body in entries}


def complaint(ours: Kernel, theirs: Kernel) -> str | None:
    if "begin inline asm" in ours.ptx:
        return "the first of the pair uses inline assembly"
    if "begin inline asm" not in theirs.ptx:
        return "the second of the pair uses no inline assembly, so no cuda::ptx"
    # Some fences only constrain ptxas, and leave no machine code to compare.
    left, right = (ours.opcodes, theirs.opcodes) if ours.is_empty else ([], [])
    difference = difflib.unified_diff(
        ours.code + left, theirs.code + right, "builtin", "cuda::ptx", n=20, lineterm=""
    )
    lines = list(difference)
    return "\n".join(["the code differs", *lines]) if lines else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ptx", type=Path, help="a test, compiled with optimization")
    kernels = assemble(parser.parse_args().ptx)
    pairs = [name.removeprefix("ours_") for name in kernels if name.startswith("ours_")]
    agreed = 0
    for pair in pairs:
        if problem := complaint(kernels[f"ours_{pair}"], kernels[f"theirs_{pair}"]):
            print(f"line {pair.partition('_')[0]}: {problem}")
        else:
            agreed += 1
    print(f"{agreed} of {len(pairs)} pairs agree")
    sys.exit(not pairs or agreed < len(pairs))


if __name__ == "__main__":
    main()
