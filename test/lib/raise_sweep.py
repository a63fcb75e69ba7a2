"""Write every instruction of the sweep as inline assembly, and check that it is raised to itself.

For a seeded share of them, also compare the machine code with what the stock llc makes of the
same assembly.
"""

import argparse
import random
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import asm_forms
from nvptx_async import description, sass, sweep
from nvptx_async.description import Form, Variant
from nvptx_async.kernels import IR_PRELUDE, kernels

# What only moves a value or widens an address.
MOVES = {"MOV", "UMOV", "IMAD.MOV", "IMAD.MOV.U32", "HFMA2", "HFMA2.MMA", "CS2R"}


def check_raised(variants: list[Variant], folder: Path) -> list[str]:
    statements = map(asm_forms.Statement, variants)
    source = folder / "all.ll"
    source.write_text(
        IR_PRELUDE + "".join(s.function(f"f{i}", s.text()) for i, s in enumerate(statements))
    )
    command = ["opt", "-passes=nvptx-raise-asm", "-disable-output", str(source)]
    command += ["-pass-remarks=nvptx-raise-asm", "-pass-remarks-missed=nvptx-raise-asm"]
    remarks = subprocess.run(command, check=True, stderr=subprocess.PIPE, text=True).stderr
    return [
        f"{variant.opcode}: {remark}"
        for variant, remark in zip(variants, remarks.splitlines(), strict=True)
        if f"raised {variant.opcode} from" not in remark
    ]


def machine_code(
    llc: Path, source: Path, setting: sweep.Setting, raised: bool
) -> dict[str, Counter[str]]:
    ptx = source.with_suffix(".ours.ptx" if raised else ".stock.ptx")
    # The stock llc knows no version after 9.0, but copies assembly whatever the version.
    options = sweep.Setting(setting.target, setting.ptx if raised else min(setting.ptx, 90))
    subprocess.run([llc, *options.llc_options(), source, "-o", ptx], check=True)
    text = ptx.read_text()
    if ("inline asm" in text) == raised:
        sys.exit(f"{ptx} {'has' if raised else 'lacks'} inline assembly")
    ptx.write_text(re.sub(r"\.version \S+", f".version {setting.ptx / 10}", text, count=1))
    functions, _ = sass.assemble(ptx)
    return {
        name: Counter(i.opcode for i in code.instructions if i.opcode not in MOVES)
        for name, code in functions.items()
    }


def check_machine_code(
    forms: list[Form], variants: list[Variant], stock_llc: Path, folder: Path
) -> list[str]:
    # One file for each target: a process costs more than a kernel.
    files: dict[str, list[Variant]] = {}
    for variant in variants:
        common = (target for target in ("sm_90a", "sm_100a") if target in variant.targets)
        files.setdefault(next(common, variant.oldest_target), []).append(variant)
    faults = []
    for target, members in files.items():
        setting = sweep.Setting(target, max(variant.ptx_on(target) for variant in members))
        in_file = kernels(forms, members)
        source = folder / f"{target}.ll"
        source.write_text(IR_PRELUDE + "".join(map(asm_forms.kernel, in_file)))
        ours = machine_code(Path("llc"), source, setting, True)
        theirs = machine_code(stock_llc, source, setting, False)
        for kernel in in_file:
            one, other = ours[kernel.name], theirs[kernel.name]
            if one != other:
                change = f"gains {dict(one - other)}, loses {dict(other - one)}"
                faults.append(f"{source}: {kernel.name}, {kernel.variant.opcode}, {change}")
    return faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("description", type=Path)
    parser.add_argument("stock_llc", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--all", action="store_true", help="not just one for each builtin")
    args = parser.parse_args()
    args.output.mkdir(parents=True, exist_ok=True)

    forms = description.load(args.description)
    variants = asm_forms.instructions(forms)
    faults = check_raised(variants, args.output)
    print(f"{len(variants) - len(faults)} of {len(variants)} instructions are raised")
    if not args.all:
        random.Random(0).shuffle(variants)
        variants = list({variant.form.operation: variant for variant in variants}.values())
    differ = check_machine_code(forms, variants, args.stock_llc, args.output)
    print(f"{len(variants) - len(differ)} of {len(variants)} have the same machine instructions")
    sys.exit("\n".join(faults + differ) or None)


if __name__ == "__main__":
    main()
