"""Measure the project beside its peers; with no command, all of it. Run utils/quickstart first."""

import argparse
import re
import resource
import shlex
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from nvptx_async import compile_speed, sass, targets
from nvptx_async.targets import Speedup

ROOT = Path(__file__).resolve().parents[2]
SOURCES = ROOT / "utils/benchmarks"
EXAMPLE = SOURCES / "gemm_bf16.cu"

Command = list[str | Path]


@dataclass(frozen=True)
class Tools:
    clang: Path
    cuda: Path
    cutlass: Path
    stock: Path
    output: Path

    def ours(self, *arguments: str | Path, gpu: str = "90a") -> Command:
        return [self.clang, f"--cuda-gpu-arch=sm_{gpu}", "-O3", *arguments]

    def nvcc(self, *arguments: str | Path, gpu: str = "90a") -> Command:
        target = f"-gencode=arch=compute_{gpu},code=sm_{gpu}"
        return [self.cuda / "bin/nvcc", target, "-O3", "-std=c++17", "-cubin", *arguments]

    def cutlass_kernel(self, source: Path, gpu: str = "90a") -> Command:
        options = ["-DNDEBUG", "--expt-relaxed-constexpr", f"-I{self.cutlass}"]
        return self.nvcc(*options, source, gpu=gpu)


def find_tools(build_folder: Path) -> Tools:
    """CMake records where CUDA and CUTLASS are in the settings that it gives to lit."""
    clang, lit = build_folder / "bin/clang++", build_folder / "bin/lit"
    if not (clang.exists() and lit.exists()):
        sys.exit(f"error: {build_folder} holds no compiler; run utils/quickstart first")
    settings = dict(re.findall(r'"(\w+)": r?"+(.*?)"+,', lit.read_text()))
    output = build_folder / "bench"
    output.mkdir(exist_ok=True)
    return Tools(
        clang, Path(settings["cuda"]), Path(settings["cutlass"]), Path(settings["stock"]), output
    )


def run(command: Command) -> float:
    """Returns the CPU seconds, user and system, of the command and its children."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    try:
        result = subprocess.run(command, capture_output=True, text=True, check=False)
    except OSError as error:
        sys.exit(f"error: cannot run {command[0]}: {error.strerror}")
    if result.returncode:
        output = result.stdout + result.stderr
        sys.exit(f"{output}error: this failed: {shlex.join(map(str, command))}")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def build(tools: Tools) -> None:
    program = tools.output / "gemm"
    runtime = [f"-L{tools.cuda}/lib64", "-lcudart_static"]
    run(tools.ours(SOURCES / "gemm.cu", *runtime, "-o", program))
    print(f"Copy {program} to a machine with a Hopper GPU and cuBLAS 13, and run it there.")


def time_compilers(tools: Tools, runs: int) -> list[Speedup]:
    bare = tools.ours(
        "--cuda-device-only", "-nogpuinc", "-nogpulib", "-c", SOURCES / "gemm_bare.cu"
    )
    # Each job has the name of its cubin, a title and a command.
    jobs = [
        ("ours", "The example, with our clang", tools.ours("--cuda-device-only", "-c", EXAMPLE)),
        ("bare", "The same, without the CUDA headers", bare),
        (
            "inline_asm",
            "The example on inline assembly, with nvcc",
            tools.nvcc("-include", SOURCES / "inline_asm.h", EXAMPLE),
        ),
        (
            "plain",
            "A plain GEMM on inline assembly, with nvcc",
            tools.nvcc(SOURCES / "assembly_gemm.cu"),
        ),
        (
            "cutlass",
            "CUTLASS's kernel, with nvcc",
            tools.cutlass_kernel(SOURCES / "cutlass_gemm.cu"),
        ),
    ]
    rounds = [
        [run([*command, "-o", tools.output / f"{name}.cubin"]) for name, _, command in jobs]
        for _ in range(runs)
    ]
    medians = [statistics.median(times) for times in zip(*rounds, strict=True)]
    print(f"| {'From source to cubin':42} | CPU s | Relative |\n|{'-' * 44}|------:|---------:|")
    for (_, title, _), seconds in zip(jobs, medians, strict=True):
        print(f"| {title:42} | {seconds:5.2f} | {seconds / medians[0]:8.2f} |")
    print(f"\nMedians of {runs}. The cubins are in {tools.output}.")
    ours, no_headers, _, plain, cutlass = medians
    return [
        Speedup("GEMM to cubin, beside CUTLASS", cutlass / ours, 50),
        Speedup("GEMM with no CUDA headers, beside nvcc on assembly", plain / no_headers, 2),
    ]


def count_loops(tools: Tools) -> None:
    """The sm_90 cubins are those that time_compilers left."""
    example = tools.ours("--cuda-device-only", "-c", ROOT / "examples/gemm_sm100.cu", gpu="100a")
    run([*example, "-o", tools.output / "ours_sm100.cubin"])
    peer = tools.cutlass_kernel(ROOT / "test/Peers/cutlass-sm100.cu", gpu="100a")
    run([*peer, "-o", tools.output / "cutlass_sm100.cubin"])

    def length(name: str) -> int:
        found = sass.functions(tools.output / f"{name}.cubin", tools.clang.parent / "cuobjdump")
        loops = (loop for code in found.values() for loop in code.mma_loops())
        return min(len(loop) * 4 // loop.mmas for loop in loops)

    print("| Main loop, instructions per 4 MMAs | Ours | CUTLASS |\n|---|---:|---:|")
    for gpu, suffix in (("sm_90a", ""), ("sm_100a", "_sm100")):
        ours, cutlass = length(f"ours{suffix}"), length(f"cutlass{suffix}")
        print(f"| {gpu} | {ours}{', **missed**' if ours > cutlass else ''} | {cutlass} |")


def time_targets(tools: Tools, runs: int) -> None:
    speedups = time_compilers(tools, runs)
    print()
    count_loops(tools)
    print()
    speedups += compile_speed.beside_assembly(tools.clang.parent, tools.stock, tools.output, runs)
    chart = tools.output / "compile-time.svg"
    chart.write_text(targets.chart(speedups))
    print(f"\n{targets.table(speedups)}\n\nThe chart is {chart}.")


def main() -> None:
    parser = argparse.ArgumentParser(prog="utils/bench", description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder")
    parser.add_argument("--runs", type=int, default=3, help="how often to run each tool")
    parser.add_argument(
        "command",
        nargs="?",
        choices=["compile", "growth", "gpu"],
        help="time the compilers and count the main loops; time each family as its input grows;"
        " build the program that times the GEMM beside cuBLAS",
    )
    options = parser.parse_args()
    if options.runs < 1:
        parser.error("--runs must be at least 1")
    tools = find_tools(options.build)
    if options.command in ("compile", None):
        time_targets(tools, options.runs)
    if options.command in ("growth", None):
        forms = options.build / "description.json"
        compile_speed.growth(tools.clang.parent, forms, tools.output, options.runs)
    if options.command in ("gpu", None):
        build(tools)
