"""Time opt, llc and clang: beside the stock tools on inline assembly, and as inputs grow."""

import re
import resource
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from nvptx_async import description, kernels, sweep
from nvptx_async.targets import Speedup

REGISTERS = 128
FLOATS = "{" + ", ".join(["float"] * REGISTERS) + "}"
VECTOR = f"<{REGISTERS} x float>"
Command = list[str | Path]


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def measure(commands: Sequence[Command], runs: int) -> Cost:
    """The least CPU time of `commands` in turn, and the most memory that one takes."""

    def once(command: Command) -> Cost:
        # A child of this process would start out with our memory as its peak.
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        result = subprocess.run(
            ["/usr/bin/time", "-f", "%M", *command], capture_output=True, text=True, check=False
        )
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        if result.returncode:
            sys.exit(f"{result.stderr}error: this failed: {' '.join(map(str, command))}")
        seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
        return Cost(seconds, int(result.stderr.split()[-1]) / 1024)

    rounds = [[once(command) for command in commands] for _ in range(runs)]
    return Cost(
        min(sum(cost.seconds for cost in costs) for costs in rounds),
        max(cost.megabytes for cost in rounds[0]),
    )


# --- One main loop, as intrinsics and as inline assembly -----------------------------------------


def intrinsic_mma(step: int) -> str:
    return (
        f"%d{step + 1} = call {VECTOR} @llvm.nvvm.wgmma.mma_async.ss.bf16.bf16({VECTOR} %d{step},"
        f" i64 %a{step}, i64 %b, i1 true, i1 false, i1 false, i1 false, i1 false)"
    )


def tied_assembly(step: int, text: str, constraints: str, operands: str) -> str:
    """Assembly that updates the accumulator in place, as clang writes it."""
    parts = [f"%e{step}.{i} = extractvalue {FLOATS} %d{step}, {i}" for i in range(REGISTERS)]
    ties = ",".join(["=f"] * REGISTERS + [str(i) for i in range(REGISTERS)])
    arguments = ", ".join(f"float %e{step}.{i}" for i in range(REGISTERS))
    call = f'asm sideeffect "{text}", "{ties}{constraints}"({arguments}{operands})'
    return "\n".join([*parts, f"%d{step + 1} = call {FLOATS} {call}"])


def assembly_mma(step: int) -> str:
    registers = ",".join(f"${i}" for i in range(REGISTERS))
    text = (
        f"wgmma.mma_async.sync.aligned.m64n256k16.f32.bf16.bf16 {{{registers}}},"
        f" ${2 * REGISTERS}, ${2 * REGISTERS + 1}, 1, 1, 1, 0, 0;"
    )
    return tied_assembly(step, text, ",l,l", f", i64 %a{step}, i64 %b")


def main_loops(count: int, mmas: int, assembly: bool) -> str:
    """`count` kernels, each a loop of `mmas` m64n256 MMAs and an epilogue."""
    kind, mma = (FLOATS, assembly_mma) if assembly else (VECTOR, intrinsic_mma)
    # Assembly needs an operand fence, to keep the epilogue behind the wait.
    fence, last = (tied_assembly(mmas, "", "", ""), mmas + 1) if assembly else ("", mmas)
    extract = "extractvalue {} %d{}, {}" if assembly else "extractelement {} %d{}, i32 {}"
    loop = "\n".join(f"%a{i} = add i64 %a, {2 * i}\n{mma(i)}" for i in range(mmas))
    epilogue = "\n".join(
        f"%v{i} = {extract.format(kind, last, i)}\n"
        f"%p{i} = getelementptr float, ptr addrspace(1) %out, i32 {128 * i}\n"
        f"store float %v{i}, ptr addrspace(1) %p{i}"
        for i in range(REGISTERS)
    )
    body = f"""(ptr addrspace(1) %out, i64 %first, i64 %b, i64 %end) convergent {{
entry: br label %loop
loop:
%a = phi i64 [%first, %entry], [%next, %loop]
%d0 = phi {kind} [zeroinitializer, %entry], [%d{mmas}, %loop]
call void @llvm.nvvm.wgmma.fence.sync.aligned()
{loop}
call void @llvm.nvvm.wgmma.commit_group.sync.aligned()
call void @llvm.nvvm.wgmma.wait_group.sync.aligned(i64 1)
%next = add i64 %a, 1024
%done = icmp eq i64 %next, %end
br i1 %done, label %exit, label %loop
exit:
call void @llvm.nvvm.wgmma.wait_group.sync.aligned(i64 0)
{fence}
{epilogue}
ret void
}}
"""
    functions = (f"define ptx_kernel void @k{i}{body}" for i in range(count))
    return 'target triple = "nvptx64-nvidia-cuda"\n' + "".join(functions)


def opt_and_llc(tools: Path, source: Path, options: list[str]) -> list[Command]:
    optimized = source.with_suffix(".bc")
    return [
        [tools / "opt", "-O3", *options, source, "-o", optimized],
        [tools / "llc", *options, optimized, "-o", source.with_suffix(".ptx")],
    ]


def beside_assembly(ours: Path, stock: Path, folder: Path, runs: int) -> list[Speedup]:
    speedups = []
    print("| opt and llc | Stock, on assembly | Ours, on intrinsics | Faster | Ours, on assembly |")
    print("|---|---:|---:|---:|---:|")
    for count, mmas in ((40, 4), (12, 24), (1, 300), (1000, 1)):
        costs = []
        for tools, assembly in ((stock, True), (ours, False), (ours, True)):
            source = folder / "loops.ll"
            source.write_text(main_loops(count, mmas, assembly))
            costs.append(measure(opt_and_llc(tools, source, ["-mcpu=sm_90a"]), runs))
        peer, own, raised = (f"{cost.seconds:.2f} s, {cost.megabytes:.0f} MB" for cost in costs)
        ratio = costs[0].seconds / costs[1].seconds
        print(f"| {count} x {mmas} MMAs | {peer} | {own} | {ratio:.1f} | {raised} |", flush=True)
        speedups.append(Speedup(f"opt and llc on {count} x {mmas} MMAs, beside stock", ratio, 5))
    return speedups


# --- Growth --------------------------------------------------------------------------------------


def repeated(source: str, marker: str, count: int) -> str:
    """`source` with its run of calls `count` times over. The operands are loaded only once."""
    lines = source.splitlines(keepends=True)
    at = [index for index, line in enumerate(lines) if marker in line]
    calls = "".join(lines[at[0] : at[-1] + 1])
    unnamed = re.sub(r"(%\.all|auto \w+) = ", "", calls)
    return "".join([*lines[: at[0]], unnamed * (count - 1), calls, *lines[at[-1] + 1 :]])


def repeated_ir(kernel: kernels.Kernel, count: int) -> str:
    prelude = kernels.IR_PRELUDE.replace('"nvptx-async-no-warn"="all"', "")
    source = repeated(kernel.ir(), "@llvm.nvvm.", count)
    form = kernel.variant.form
    # What is updated in place goes from each call to the next, as it does in CUDA.
    for operand in set(form.inputs) & set(form.results):
        lines, last = source.splitlines(keepends=True), f"%{operand.name},"
        for index, line in enumerate(lines):
            if form.intrinsic in line:
                name = "" if "%.all" in line else f"%.{index} = "
                lines[index] = name + line.replace(f"%{operand.name},", last)
                last = f"%.{index},"
        source = "".join(lines)
    return prelude + source


def repeated_cuda(kernel: kernels.Kernel, count: int) -> str:
    return kernels.CUDA_PRELUDE + repeated(kernel.cuda(), "__nvvm_", count)


def growth(ours: Path, forms_file: Path, folder: Path, runs: int) -> None:
    forms = description.load(forms_file)
    chosen: dict[str, description.Form] = {}
    for form in forms:
        # Repeating a pure operation would leave just one.
        if form.memory != "NVPure" and not form.operation.stock_builtin:
            # The first form of each family that starts work, or else its first.
            best = chosen.setdefault(form.family, form)
            if form.operation.action == "Issue" and best.operation.action != "Issue":
                chosen[form.family] = form

    print("| 10,000 operations, and the factor from 1,000 | opt and llc | clang |\n|---|---:|---:|")
    for family, form in chosen.items():
        (kernel,) = kernels.kernels(forms, [next(sweep.select(form, "builtins"))])
        target = kernel.variant.oldest_target
        setting = sweep.Setting(target, kernel.variant.ptx_on(target))

        def cell(name: str, text: Callable[[int], str], commands: list[Command]) -> str:
            costs = []
            for count in (1000, 10000):
                (folder / name).write_text(text(count))
                costs.append(measure(commands, runs))
            small, big = costs
            return (
                f"{big.seconds:.2f} s (x{big.seconds / small.seconds:.1f}),"
                f" {big.megabytes:.0f} MB (x{big.megabytes / small.megabytes:.1f})"
            )

        clang: Command = [ours / "clang++", *setting.clang_options(), "-O3", "-S"]
        clang += [folder / "grow.cu", "-o", folder / "grow.ptx"]
        llvm = opt_and_llc(ours, folder / "grow.ll", setting.llc_options())
        from_ir = cell("grow.ll", partial(repeated_ir, kernel), llvm)
        from_cuda = cell("grow.cu", partial(repeated_cuda, kernel), [clang])
        print(f"| {family} | {from_ir} | {from_cuda} |", flush=True)
