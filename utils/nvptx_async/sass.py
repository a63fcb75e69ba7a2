"""Read the machine code of a cubin. As a program, summarise each function and its MMA loops."""

from __future__ import annotations

import argparse
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Instruction:
    address: int
    text: str  # With its predicate, without its semicolon.

    @property
    def opcode(self) -> str:
        """The mnemonic with its modifiers."""
        return next(word for word in self.text.split() if not word.startswith("@"))

    @property
    def mnemonic(self) -> str:
        return self.opcode.partition(".")[0]

    @property
    def is_mma(self) -> bool:
        # ptxas commits a group with an MMA that has no descriptor when it has no real one to mark.
        matches = re.fullmatch(r"[BHIQ]GMMA|UTC\w*MMA", self.mnemonic)
        return bool(matches) and "gdesc[URZ]" not in self.text


@dataclass(frozen=True)
class Code:
    """A function or a loop, less the NOPs that pad it."""

    instructions: tuple[Instruction, ...]

    def __len__(self) -> int:
        return len(self.instructions)

    @property
    def mmas(self) -> int:
        return sum(i.is_mma for i in self.instructions)

    @property
    def waits(self) -> int:
        """Waits for wgmma. A loop that ptxas has serialized has one for each MMA."""
        return sum(i.opcode.startswith("WARPGROUP.DEPBAR") for i in self.instructions)

    @property
    def local(self) -> int:
        """Accesses to local memory, which is where spills go."""
        return sum(i.mnemonic in ("LDL", "STL") for i in self.instructions)

    def __str__(self) -> str:
        return f"instructions={len(self)} mma={self.mmas} waits={self.waits} local={self.local}"

    def mma_loops(self) -> list[Code]:
        """The loops that hold an MMA and no other such loop, in order of address."""
        loops = {}
        for index, branch in enumerate(self.instructions):
            target = re.search(r"0x(\w+)$", branch.text)
            if branch.mnemonic != "BRA" or not target or self._leaves_retry_stub(index):
                continue
            span = range(int(target[1], 16), branch.address + 1)
            body = Code(tuple(i for i in self.instructions if i.address in span))
            if body.mmas:
                loops[span] = body
        return [
            loops[span]
            for span in sorted(loops, key=lambda span: span.start)
            if not any(inner != span and inner[0] in span and inner[-1] in span for inner in loops)
        ]

    def _leaves_retry_stub(self, index: int) -> bool:
        """ptxas retries an mbarrier wait after the function's end, and jumps back from there."""
        before = self.instructions[max(index - 3, 0) : index]
        is_unconditional = self.instructions[index].text.startswith("BRA 0x")
        return is_unconditional and any("TRYWAIT" in i.opcode for i in before)


def functions(cubin: Path, cuobjdump: str | Path = "cuobjdump") -> dict[str, Code]:
    listing = subprocess.check_output([cuobjdump, "-sass", cubin], text=True)
    found: dict[str, list[Instruction]] = {}
    code: list[Instruction] = []
    for line in listing.splitlines():
        if start := re.match(r"\s*Function : (\S+)", line):
            code = found.setdefault(start[1], [])
        elif (match := re.match(r"\s*/\*([0-9a-f]+)\*/\s+(.*?)\s*;", line)) and match[2] != "NOP":
            code.append(Instruction(int(match[1], 16), match[2]))
    return {name: Code(tuple(code)) for name, code in found.items()}


def assemble(ptx: Path, *options: str) -> tuple[dict[str, Code], str]:
    """The functions of a PTX file on the target that it names, and what ptxas said."""
    target = re.search(r"^\.target (\w+)", ptx.read_text(), re.MULTILINE)
    if not target:
        sys.exit(f"{ptx} is not PTX")
    cubin = ptx.with_suffix(".cubin")
    command = ["ptxas", *options, f"-arch={target[1]}", str(ptx), "-o", str(cubin)]
    done = subprocess.run(command, stderr=subprocess.PIPE, text=True, check=False)
    if done.returncode:
        sys.exit(f"{ptx} does not assemble:\n{done.stderr}")
    return functions(cubin), done.stderr


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cubins", nargs="+", type=Path)
    for cubin in parser.parse_args().cubins:
        for name, code in functions(cubin).items():
            print(f"{name}: {code}")
            for loop in code.mma_loops():
                print(f"  loop: {loop}")


if __name__ == "__main__":
    main()
