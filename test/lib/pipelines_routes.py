"""The ways in which a pipeline can become PTX.

clang-O0 to clang-O3  CUDA with the builtins
clang-g               the same at -O2, with debug information
asm-O3                CUDA with inline assembly and operand fences, to compare with
raised-O3             the same, with the assembly raised
STYLE-opt             IR in one of the styles of pipelines_ir, through opt -O3 and llc
STYLE-llc, STYLE-O0   the same IR through llc alone, at its default level and at -O0
"""

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pipelines as p
import pipelines_cuda
import pipelines_ir

TARGET = "sm_90a"
PASS = "nvptx-wgmma-pinning"
ROUTES = (
    *(f"clang-O{level}" for level in range(4)),
    "clang-g",
    *(f"{style}-{tool}" for style in pipelines_ir.STYLES for tool in ("opt", "llc", "O0")),
)


class ToolError(Exception):
    """A tool failed."""


@dataclass
class Compiled:
    ptx: Path
    # Remarks and warnings.
    messages: str

    def warned(self) -> set[str]:
        """The kernels that have a warning. llc names them, and clang gives a line."""
        names = set(re.findall(r"warning: in function '(\w+)'", self.messages))
        if lines := re.findall(r"\.cu:(\d+):\d+: warning:", self.messages):
            source = self.ptx.with_suffix(".cu").read_text()
            for kernel in re.finditer(r"void (\w+)\(.*?\n}", source, re.DOTALL):
                first, last = (source.count("\n", 0, end) + 1 for end in kernel.span())
                if any(first <= int(line) <= last for line in lines):
                    names.add(kernel[1])
        return names


def _run(*command: str | Path) -> str:
    done = subprocess.run(command, stderr=subprocess.PIPE, text=True, check=False)
    if done.returncode:
        raise ToolError(f"{' '.join(map(str, command))} failed:\n{done.stderr[:2000]}")
    return done.stderr


def compile_programs(programs: list[p.Program], route: str, folder: Path) -> Compiled:
    """Leaves the source and the PTX in `folder`, named after the route."""
    folder.mkdir(parents=True, exist_ok=True)
    front, back = route.split("-")
    ptx = folder / f"{route}.ptx"
    if front in ("clang", "asm", "raised"):
        printer = pipelines_cuda.Printer() if front == "clang" else pipelines_cuda.AssemblyPrinter()
        source = ptx.with_suffix(".cu")
        source.write_text(printer.source(programs))
        flags = ["--cuda-device-only", f"--cuda-gpu-arch={TARGET}", "-nogpuinc", "-nogpulib"]
        flags += ["-Wno-unknown-cuda-version", "-Wno-pass-failed", "-fno-caret-diagnostics"]
        flags += [f"-Rpass-missed={PASS}"] if front == "clang" else ["-fno-strict-aliasing"]
        flags += ["-mllvm", "-disable-nvptx-raise-asm"] if front == "asm" else []
        flags += ["-O2", "-g"] if back == "g" else [f"-{back}"]
        return Compiled(ptx, _run("clang++", *flags, "-S", source, "-o", ptx))

    source, remarks = ptx.with_suffix(".ll"), f"-pass-remarks-missed={PASS}"
    source.write_text(pipelines_ir.source(programs, front))
    _run("opt", "-passes=mem2reg", "-S", source, "-o", source)
    messages = ""
    if back == "opt":
        ssa, source = source, ptx.with_suffix(".opt.ll")
        messages += _run("opt", "-O3", f"-mcpu={TARGET}", remarks, "-S", ssa, "-o", source)
    level = "-O0" if back == "O0" else "-O2"
    messages += _run("llc", level, f"-mcpu={TARGET}", "-mattr=+ptx84", remarks, source, "-o", ptx)
    # Loops with convergent calls cannot always be unrolled as their hints ask.
    lines = [line for line in messages.splitlines() if "loop not unrolled" not in line]
    return Compiled(ptx, "\n".join(lines))


def assemble(ptx: Path) -> str:
    """Writes a cubin beside the PTX, and returns what ptxas said."""
    return _run("ptxas", f"-arch={TARGET}", ptx, "-o", ptx.with_suffix(".cubin"))


def complaints(ptx: Path) -> dict[str, str]:
    """The C75xx message that ptxas has for each kernel that gets one."""
    found = re.findall(r"\((C75\d\d)\).*function '(\w+)'", assemble(ptx))
    return {name: code for code, name in found}
