"""Build the GPU benchmark, or time the compilers. Run utils/quickstart first."""

import argparse
import re
import resource
import shlex
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from nvptx_async import compile_speed, targets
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

    def ours(self, *arguments: str | Path) -> Command:
        return [self.clang, "--cuda-gpu-arch=sm_90a", "-O3", *arguments]

    def nvcc(self, *arguments: str | Path) -> Command:
        target = "-gencode=arch=compute_90a,code=sm_90a"
        return [self.cuda / "bin/nvcc", target, "-O3", "-std=c++17", "-cubin", *arguments]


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
            "cutlass",
            "CUTLASS's kernel, with nvcc",
            tools.nvcc(
                "-DNDEBUG",
                "--expt-relaxed-constexpr",
                f"-I{tools.cutlass}",
                SOURCES / "cutlass_gemm.cu",
            ),
        ),
    ]
    rounds = [
        [run([*command, "-o", tools.output / f"{name}.cubin"]) for name, _, command in jobs]
        for _ in range(runs)
    ]
    medians = [statistics.median(times) for times in zip(*rounds, strict=True)]
    print(f"| {'From source to cubin':41} | CPU s | Relative |\n|{'-' * 43}|------:|---------:|")
    for (_, title, _), seconds in zip(jobs, medians, strict=True):
        print(f"| {title:41} | {seconds:5.2f} | {seconds / medians[0]:8.2f} |")
    print(f"\nMedians of {runs}. The cubins are in {tools.output}.")
    ours, no_headers, inline_asm, cutlass = medians
    return [
        Speedup("GEMM to cubin, beside CUTLASS", cutlass / ours, 50),
        Speedup("GEMM with no CUDA headers, beside nvcc on assembly", inline_asm / no_headers, 2),
    ]


def time_targets(tools: Tools, runs: int) -> None:
    speedups = time_compilers(tools, runs)
    print()
    speedups += compile_speed.beside_assembly(tools.clang.parent, tools.stock, tools.output, runs)
    chart = tools.output / "compile-time.svg"
    chart.write_text(targets.chart(speedups))
    print(f"\n{targets.table(speedups)}\n\nThe chart is {chart}.")


def main() -> None:
    parser = argparse.ArgumentParser(prog="utils/bench", description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("gpu", help="build the program that times the GEMM beside cuBLAS")
    timer = commands.add_parser("compile", help="time the compilers beside their peers")
    timer.add_argument("--runs", type=int, default=3, help="how often to run each compiler")
    growth = commands.add_parser("growth", help="time each family as its input grows")
    growth.add_argument("--runs", type=int, default=3, help="how often to run each tool")
    options = parser.parse_args()
    tools = find_tools(options.build)
    if options.command == "gpu":
        build(tools)
    elif options.runs < 1:
        parser.error("--runs must be at least 1")
    elif options.command == "compile":
        time_targets(tools, options.runs)
    else:
        forms = options.build / "description.json"
        compile_speed.growth(tools.clang.parent, forms, tools.output, options.runs)
