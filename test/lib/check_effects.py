"""Check what the optimizer may do around each described intrinsic.

Those that the description adds must have exactly its effects. LLVM's own may have stronger ones.
"""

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
READ, WRITE = "read", "write"
CONSTANT_SPACES = (4, 101)


@dataclass(frozen=True)
class Declaration:
    attributes: str
    parameters: list[str]

    def effects(self, location: str) -> set[str]:
        """What the `memory` attribute lets it do to `location`."""
        stated = re.search(r"memory\((.*?)\)", self.attributes)
        entries = (entry.rpartition(": ") for entry in stated[1].split(", ")) if stated else ()
        access = {where: how for where, _, how in entries} or {"": READ + WRITE}
        return {a for a in (READ, WRITE) if a in access.get(location, access.get("", ""))}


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

    def is_satisfied_by(self, left: list[str]) -> bool:
        form = self.variant.form
        if not form.upstream:
            return left == self.must_remain()
        # LLVM may know that a pointer is only read or only written.
        needed = set(self.must_remain())
        if self.pointer:
            needed -= set() if self.pointer.reads else {"store"}
            needed -= set() if self.pointer.writes else {"load"}
        return needed <= set(left)


def contradictions(form: Form) -> Iterator[str]:
    """What the PTX ISA says of an opcode's modifiers, against the form's own claims."""
    for modifiers in {frozenset(variant.opcode.split(".")) for variant in form.variants()}:
        if modifiers & {"aligned", "sync"} and not form.convergent:
            yield "is .aligned or .sync, but not convergent"
        orders = modifiers & {"acquire", "release", "acq_rel", "fence", "bar", "barrier"}
        if orders and form.memory != "NVAnyMemory":
            yield "orders other accesses, but claims not to touch them"
    accesses = any(o.reads or o.writes for o in form.inputs)
    if accesses and form.memory in ("NVPure", "NVHiddenState"):
        yield "accesses memory through an operand, but claims to touch none"


def pointer_weaknesses(variant: Variant, declared: Declaration) -> Iterator[str]:
    form = variant.form
    operands = [o for o in form.inputs for _ in calls.ir_names(variant, o)]
    outlives_call = form.memory == "NVAnyMemory" and form.operation.action in ("Issue", "Commit")
    for operand, attributes in zip(operands, declared.parameters, strict=True):
        if not operand.type.is_pointer:
            continue
        effects = declared.effects("argmem")
        if operand.reads and (READ not in effects or re.search("writeonly|readnone", attributes)):
            yield f"does not read {operand.name}"
        if operand.writes and (WRITE not in effects or re.search("readonly|readnone", attributes)):
            yield f"does not write {operand.name}"
        gives_address = form.memory == "NVPure" and form.results
        if "captures" in attributes and (outlives_call or gives_address):
            yield f"does not capture {operand.name}"
        if "noalias" in attributes:
            yield f"has {operand.name} noalias"


def weaknesses(variant: Variant, declared: Declaration) -> Iterator[str]:
    """Each promise of the declaration that the described instruction would break."""
    form = variant.form
    has = set(declared.attributes.split())
    if form.convergent and "convergent" not in has:
        yield "is not convergent"
    if "speculatable" in has and (form.convergent or form.memory != "NVPure"):
        yield "is speculatable"
    synchronizes = form.convergent or form.memory == "NVAnyMemory"
    if "nosync" in has and synchronizes and form.memory != "NVPure":
        yield "is nosync"
    if form.memory == "NVAnyMemory" and any(
        declared.effects(place) != {READ, WRITE} for place in ("", "argmem", "inaccessiblemem")
    ):
        yield "does not touch all memory"
    if form.memory == "NVHiddenState" and WRITE not in declared.effects("inaccessiblemem"):
        yield "has no side effect"
    yield from pointer_weaknesses(variant, declared)


def attribute_faults(variant: Variant, declared: Declaration) -> Iterator[str]:
    form = variant.form
    yield from weaknesses(variant, declared)
    wanted = MEMORY_ATTRIBUTES[form.memory] + ["convergent"] * form.convergent
    wanted += ["nosync"] * (form.memory == "NVPure")
    found = re.findall(r"memory\(.*?\)|convergent|nosync", declared.attributes)
    if not form.upstream and sorted(found) != sorted(wanted):
        yield f"has {found}, not {wanted}"


def declarations(module: str) -> dict[str, Declaration]:
    found = re.findall(r"; Function Attrs: (.*)\ndeclare .*?@([\w.]+)\((.*)\) #", module)
    return {
        name: Declaration(attributes, re.findall(r"(?:[^,(]|\(.*?\))+", parameters))
        for attributes, name, parameters in found
    }


def faults(forms: list[Form]) -> Iterator[str]:
    probes: list[Probe] = []
    for form in forms:
        variant = next(form.variants())
        accessed = [o for o in form.inputs if (o.reads or o.writes) and variant.is_present(o)]
        accessed = [o for o in accessed if o.type.address_space not in CONSTANT_SPACES]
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
    declared = declarations(parsed)
    bodies = dict(re.findall(r"^define .*?@(\w+)\(.*\n((?:  .*\n)*)", optimized, re.MULTILINE))

    for probe in probes:
        form = probe.variant.form
        found = []
        left = re.findall(r"\b(store(?= i32 1, (?!ptr %\.out))|call|load)\b", bodies[probe.name])
        if not probe.is_satisfied_by(left):
            place = probe.pointer.name if probe.pointer else "other memory"
            found.append(f"with {place}, opt leaves {left}, not {probe.must_remain()}")
        if not probe.pointer:
            found += attribute_faults(probe.variant, declared[calls.intrinsic_name(probe.variant)])
            found += [] if form.is_builder else set(contradictions(form))
        yield from (f"{form.intrinsic}: {fault}" for fault in found)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("description", type=Path)
    forms = description.load(parser.parse_args().description)
    found = list(faults(forms))
    print(f"{len({form.intrinsic for form in forms})} intrinsics, {len(found)} faults")
    sys.exit("\n".join(found) or None)


if __name__ == "__main__":
    main()
