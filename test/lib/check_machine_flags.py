"""Check that each described instruction is selected with flags as strong as its effects."""

import argparse
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from nvptx_async import description, sweep
from nvptx_async.description import Form
from nvptx_async.kernels import IR_PRELUDE

LOAD, STORE, SIDE_EFFECTS, CONVERGENT = "MayLoad", "MayStore", "UnmodeledSideEffects", "Convergent"
# What a kernel needs to fetch its operands and store its results.
PLUMBING = re.compile(r"(LD|ST)V?_i\d+.*|cvta_.*|Return")


def read_flags(table: Path) -> dict[str, set[str]]:
    rows = re.findall(r"^ *\{ \d+,(.*)\}, +// (\w+)$", table.read_text(), re.MULTILINE)
    return {opcode: set(re.findall(r"MCID::(\w+)", row)) for row, opcode in rows}


def missing_flags(form: Form, flags: set[str]) -> set[str]:
    needed = {CONVERGENT} if form.convergent else set()
    if form.memory == "NVAnyMemory":
        needed |= {LOAD, STORE, SIDE_EFFECTS}
    if form.memory == "NVHiddenState" and STORE not in flags:
        needed.add(SIDE_EFFECTS)
    for operand in form.inputs:
        needed |= {LOAD} if operand.reads else set()
        needed |= {STORE} if operand.writes else set()
    return needed - flags


def selected_opcodes(forms: list[Form]) -> Iterator[tuple[Form, set[str]]]:
    """Each form, with the opcodes that one of its variants becomes."""
    for form in forms:
        if not form.upstream and not form.is_builder:
            yield form, {"ASYNC_" + form.intrinsic.removeprefix("llvm.nvvm.").replace(".", "_")}
    # LLVM has an opcode for each variant and pointer size, and not one for each intrinsic.
    upstream = [form for form in forms if form.upstream]
    for setting, kernels in sweep.whole_plan(upstream, "ir").items():
        mir = subprocess.check_output(
            ["llc", "-O0", "-stop-after=finalize-isel", *setting.llc_options()],
            input=IR_PRELUDE + "".join(kernel.ir() for kernel in kernels),
            text=True,
        )
        bodies = dict(re.findall(r"^name: +(\w+)$.*?^body:(.*?)^\.\.\.$", mir, re.M | re.S))
        for kernel in kernels:
            opcodes = re.findall(r"^    (?:%.*? = )?(\w+)", bodies[kernel.name], re.M)
            yield kernel.variant.form, {o for o in opcodes if not PLUMBING.fullmatch(o)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("description", type=Path)
    parser.add_argument("table", type=Path, help="NVPTXGenInstrInfo.inc")
    args = parser.parse_args()
    flags = read_flags(args.table)
    checked, faults = 0, set()
    for form, opcodes in selected_opcodes(description.load(args.description)):
        checked += 1
        # Moves and conversions have no flags, so the best match is the instruction itself.
        missing = min((missing_flags(form, flags[opcode]) for opcode in opcodes), key=len)
        if missing:
            faults.add(f"{form.intrinsic}: lacks {', '.join(sorted(missing))}")
    print(f"{checked} instructions, {len(faults)} faults")
    sys.exit("\n".join(sorted(faults)) or None)


if __name__ == "__main__":
    main()
