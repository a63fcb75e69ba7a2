"""Check what the optimizer may do around each intrinsic that the description adds."""

import argparse
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from nvptx_async import calls, description
from nvptx_async.description import Form, Operand, Variant

MEMORY_ATTRIBUTES = {
    "NVPure": ["memory(none)"],
    "NVHiddenState": ["memory(inaccessiblemem: readwrite)"],
    "NVOperandMemory": ["memory(argmem: readwrite)"],
    "NVAnyMemory": [],
}


@dataclass(frozen=True)
class Probe:
    """A function that stores, calls, loads and stores again, all at one address."""

    name: str
    variant: Variant
    pointer: Operand | None  # If none, it uses a variable that no operand points to.

    def ir(self) -> str:
        variant = self.variant
        parameters = ["ptr noalias %.out"]
        for operand in filter(variant.registers, variant.form.inputs):
            prefix = calls.ir_type(variant, operand) + " noalias" * operand.type.is_pointer
            parameters += (f"{prefix} {name}" for name in calls.ir_names(variant, operand))
        address = "ptr addrspace(3) @shared"
        if self.pointer:
            address = f"{calls.ir_type(variant, self.pointer)} %{self.pointer.name}"
        return f"""
define void @{self.name}({", ".join(parameters)}) convergent {{
  store i32 1, {address}
  {calls.ir_call(variant)}
  %.seen = load i32, {address}
  store i32 2, {address}
  store i32 %.seen, ptr %.out
  ret void
}}
"""

    def must_remain(self) -> list[str]:
        """What must be left of the first store, the call and the load."""
        form = self.variant.form
        if form.memory == "NVPure":
            return []
        if self.pointer and form.memory == "NVOperandMemory" and not self.pointer.writes:
            return ["store", "call"]
        if self.pointer or form.memory == "NVAnyMemory":
            return ["store", "call", "load"]
        return ["call"]


def contradictions(form: Form) -> Iterator[str]:
    """What the PTX ISA says of an opcode's modifiers, against the form's own claims."""
    for modifiers in {frozenset(variant.opcode.split(".")) for variant in form.variants()}:
        if "aligned" in modifiers and not form.convergent:
            yield "is .aligned, but not convergent"
        if modifiers & {"acquire", "release", "acq_rel"} and form.memory != "NVAnyMemory":
            yield "orders other accesses, but claims not to touch them"


def attribute_faults(variant: Variant, module: str) -> Iterator[str]:
    form = variant.form
    declared = re.search(
        rf"; Function Attrs: (.*)\ndeclare .*@{calls.intrinsic_name(variant)}\(", module
    )
    if not declared:
        yield "is not declared"
        return
    wanted = MEMORY_ATTRIBUTES[form.memory] + ["convergent"] * form.convergent
    wanted += ["nosync"] * (form.memory == "NVPure")
    found = re.findall(r"memory\(.*?\)|convergent|nosync", declared[1])
    if sorted(found) != sorted(wanted):
        yield f"has {found}, not {wanted}"


def faults(forms: list[Form]) -> Iterator[str]:
    probes: list[Probe] = []
    for form in forms:
        variant = next(form.variants())
        accessed = [o for o in form.inputs if (o.reads or o.writes) and variant.is_present(o)]
        for pointer in [None, *accessed]:
            probes.append(Probe(f"probe{len(probes)}", variant, pointer))
    # Nothing takes this variable's address, so only another thread can touch it during a call.
    source = 'target triple = "nvptx64-nvidia-cuda"\n'
    source += "@shared = internal addrspace(3) global i32 poison\n"
    source += "".join(probe.ir() for probe in probes)
    parsed, optimized = (
        subprocess.check_output(["opt", "-S", *options], input=source, text=True)
        for options in ([], ["-O3"])
    )
    declarations = "".join(re.findall(r"; Function Attrs: .*\ndeclare .*\n", parsed))
    bodies = dict(re.findall(r"^define .*?@(\w+)\(.*\n((?:  .*\n)*)", optimized, re.MULTILINE))

    for probe in probes:
        form = probe.variant.form
        found = []
        left = re.findall(r"\b(store(?= i32 1, (?!ptr %\.out))|call|load)\b", bodies[probe.name])
        if left != probe.must_remain():
            place = probe.pointer.name if probe.pointer else "other memory"
            found.append(f"with {place}, opt leaves {left}, not {probe.must_remain()}")
        if not probe.pointer:
            found += attribute_faults(probe.variant, declarations)
            found += [] if form.is_builder else set(contradictions(form))
        yield from (f"{form.intrinsic}: {fault}" for fault in found)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("description", type=Path)
    forms = [f for f in description.load(parser.parse_args().description) if not f.upstream]
    found = list(faults(forms))
    print(f"{len({form.intrinsic for form in forms})} intrinsics, {len(found)} faults")
    sys.exit("\n".join(found) or None)


if __name__ == "__main__":
    main()
