"""Compare the machine code of wgmma from our intrinsics with that of inline assembly.

The assembly goes through the stock llc. It follows the grammar in the PTX ISA, and nothing here
reads the description.
"""

import argparse
import itertools
import random
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from nvptx_async import sass

FLOAT_N = range(8, 257, 8)
INTEGER_N = [8, 16, 24, *range(32, 257, 16)]
# The types of A and B, which pair freely; those of D; the dense K; the values of N.
KINDS = [
    (["f16"], ["f16", "f32"], 16, FLOAT_N),
    (["bf16"], ["f32"], 16, FLOAT_N),
    (["tf32"], ["f32"], 8, FLOAT_N),
    (["e4m3", "e5m2"], ["f16", "f32"], 32, FLOAT_N),
    (["s8", "u8"], ["s32"], 32, INTEGER_N),
    (["b1"], ["s32"], 256, INTEGER_N),
]
ELEMENTS = {"f16": "half", "f32": "float", "s32": "i32"}


@dataclass(frozen=True)
class Mma:
    a: str
    b: str
    d: str
    n: int
    k: int
    a_in_registers: bool
    selector: int | None  # None if it is dense.
    negate: list[bool]
    transpose: list[bool]
    satfinite: list[bool]

    @property
    def sp(self) -> str:
        return "" if self.selector is None else ".sp"

    @property
    def words(self) -> int:
        return self.n // (4 if self.d == "f16" else 2)

    def intrinsic(self) -> list[str]:
        vector, words = f"<{self.n // 2} x {ELEMENTS[self.d]}>", f"<{self.words} x i32>"
        a = "<4 x i32> %a" if self.a_in_registers else "i64 %a_desc"
        arguments = [f"{vector} %in", a, "i64 %b_desc"]
        arguments += ["i32 %metadata", f"i32 {self.selector}"] if self.sp else []
        arguments.append("i1 %scale_d")
        arguments += (f"i1 {flag:d}" for flag in self.negate + self.transpose + self.satfinite)
        name = f"mma_async{self.sp}.{'rs' if self.a_in_registers else 'ss'}.{self.a}.{self.b}"
        return [
            *_gather("c", self.words),
            *_gather("a", 4),
            "%scale_d = icmp ne i32 %scale, 0",
            f"%in = bitcast {words} %c to {vector}",
            "call void @llvm.nvvm.wgmma.fence.sync.aligned()",
            f"%out = call {vector} @llvm.nvvm.wgmma.{name}({', '.join(arguments)})",
            "call void @llvm.nvvm.wgmma.commit_group.sync.aligned()",
            "call void @llvm.nvvm.wgmma.wait_group.sync.aligned(i64 0)",
            f"%d = bitcast {vector} %out to {words}",
            *(f"%d{i} = extractelement {words} %d, i32 {i}" for i in range(self.words)),
        ]

    def assembly(self) -> list[str]:
        count = self.words
        a_words = [f"${2 * count + i}" for i in range(4)]
        a_desc, b_desc, metadata, scale = (f"${2 * count + i}" for i in range(4, 8))
        operands = ["{" + ", ".join(f"${i}" for i in range(count)) + "}"]
        operands += ["{" + ", ".join(a_words) + "}" if self.a_in_registers else a_desc, b_desc]
        operands += [metadata, str(self.selector)] if self.sp else []
        operands.append("p")
        operands += ("-1" if flag else "1" for flag in self.negate)
        operands += ("1" if flag else "0" for flag in self.transpose)
        opcode = f"wgmma.mma_async{self.sp}.sync.aligned.m64n{self.n}k{self.k}"
        opcode += ".satfinite" * any(self.satfinite) + f".{self.d}.{self.a}.{self.b}"
        opcode += ".and.popc" * (self.a == "b1")
        text = (
            f"{{ .reg .pred p; setp.ne.b32 p, {scale}, 0; wgmma.fence.sync.aligned; "
            f"{opcode} {', '.join(operands)}; "
            "wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0; }"
        )
        constraints = ["=r"] * count + [*map(str, range(count)), *"rrrrllrr", "~{memory}"]
        inputs = [f"i32 %c{i}" for i in range(count)] + [f"i32 %a{i}" for i in range(4)]
        inputs += ["i64 %a_desc", "i64 %b_desc", "i32 %metadata", "i32 %scale"]
        results = "{" + ", ".join(["i32"] * count) + "}"

        call = f'asm sideeffect "{text}", "{",".join(constraints)}"({", ".join(inputs)})'
        return [
            f"%out = call {results} {call}",
            *(f"%d{i} = extractvalue {results} %out, {i}" for i in range(count)),
        ]

    def kernel(self, name: str, inline: bool) -> str:
        """The accesses are volatile, so that they have the same order either way."""
        lines = []
        for operand, count in ("c", self.words), ("a", 4):
            for i in range(count):
                lines.append(f"%{operand}{i}.at = getelementptr i32, ptr %{operand}.at, i32 {i}")
                lines.append(f"%{operand}{i} = load volatile i32, ptr %{operand}{i}.at")
        lines += self.assembly() if inline else self.intrinsic()
        lines += (f"store volatile i32 %d{i}, ptr %c{i}.at" for i in range(self.words))
        parameters = "ptr %c.at, ptr %a.at, i64 %a_desc, i64 %b_desc, i32 %metadata, i32 %scale"
        body = "".join(f"  {line}\n" for line in [*lines, "ret void"])
        return f"define ptx_kernel void @{name}({parameters}) convergent {{\n{body}}}\n"


def _gather(name: str, count: int) -> list[str]:
    """Make the vector %NAME of the words %NAME0, %NAME1 and so on."""
    steps = ["poison", *(f"%{name}.{i}" for i in range(count - 1)), f"%{name}"]
    return [
        f"{steps[i + 1]} = insertelement <{count} x i32> {steps[i]}, i32 %{name}{i}, i32 {i}"
        for i in range(count)
    ]


def sample(rng: random.Random) -> list[Mma]:
    """Every pair of types, dense and sparse, with A in each place; N and the flags are random."""

    def flags(count: int) -> list[bool]:
        return [rng.random() < 0.5 for _ in range(count)]

    found = []
    for types, accumulators, k, columns in KINDS:
        both = (False, True)
        for a, b, d, sparse, registers in itertools.product(types, types, accumulators, both, both):
            if sparse and a == "b1":
                continue
            selector = rng.randrange(2 if k <= 16 else 1) if sparse else None
            negate = flags(0 if d == "s32" else 2)
            transpose = flags((1 if registers else 2) if a in ("f16", "bf16") else 0)
            satfinite = flags(a in ("s8", "u8"))
            shape = rng.choice(columns), 2 * k if sparse else k
            found.append(Mma(a, b, d, *shape, registers, selector, negate, transpose, satfinite))
    return found


def machine_code(llc: Path, mmas: list[Mma], inline: bool, stem: Path) -> list[sass.Code]:
    source = 'target triple = "nvptx64-nvidia-cuda"\n'
    source += "".join(mma.kernel(f"mma{i}", inline) for i, mma in enumerate(mmas))
    ir, ptx = stem.with_suffix(".ll"), stem.with_suffix(".ptx")
    ir.write_text(source)
    subprocess.run([llc, "-mcpu=sm_90a", "-mattr=+ptx84", ir, "-o", ptx], check=True)
    functions, _ = sass.assemble(ptx)
    return [functions[f"mma{i}"] for i in range(len(mmas))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stock_llc", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()

    args.output.mkdir(parents=True, exist_ok=True)
    mmas = sample(random.Random(args.seed))
    ours = machine_code(Path("llc"), mmas, False, args.output / "intrinsics")
    theirs = machine_code(args.stock_llc, mmas, True, args.output / "assembly")
    differ = [
        f"mma{i} differs: {mma}"
        for i, (mma, one, other) in enumerate(zip(mmas, ours, theirs, strict=True))
        if one != other or one.mmas != 1
    ]
    print(f"{len(mmas) - len(differ)} of {len(mmas)} kernels have the same machine code")
    sys.exit("\n".join(differ) or None)


if __name__ == "__main__":
    main()
