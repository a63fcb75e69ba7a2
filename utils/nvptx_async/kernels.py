"""A kernel that runs one variant, in IR and in CUDA.

Its one parameter points to a buffer. It loads each input from there and stores each result there,
so every operand is a register, and the PTX shows where each came from.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from nvptx_async import calls
from nvptx_async.description import Form, Operand, Variant

SLOT_BYTES = 16
THREADS = 128

CUDA_PRELUDE = f"""\
#include <stdint.h>
#define KERNEL extern "C" __attribute__((global, launch_bounds({THREADS}, 1))) void
struct alignas({SLOT_BYTES}) Slot {{}};
template <class T, int N> using Vector = T __attribute__((ext_vector_type(N)));
"""
# An instruction without its partners is often a hazard, so those warnings are off.
IR_PRELUDE = f"""\
target triple = "nvptx64-nvidia-cuda"
attributes #0 = {{
  convergent "nvvm.maxntid"="{THREADS}" "nvvm.minctasm"="1" "nvptx-async-no-warn"="all"
}}
"""


@dataclass(frozen=True)
class Slot:
    """The place of an operand in the buffer."""

    operand: Operand
    offset: int
    size: int

    @property
    def end(self) -> int:
        """Where the next slot starts."""
        return self.offset + self.size + -self.size % SLOT_BYTES


def element_bytes(operand: Operand) -> int:
    return max(operand.type.bits // 8, 1)


@dataclass(frozen=True)
class Kernel:
    serial: int
    variant: Variant
    # What must surround it: for registers that stay in flight, a fence, a commit and a wait.
    before: tuple[Variant, ...] = ()
    after: tuple[Variant, ...] = ()

    @property
    def name(self) -> str:
        return f"form{self.serial}"

    @cached_property
    def inputs(self) -> list[Slot]:
        return self._lay_out(self.variant.form.inputs, 0)

    @cached_property
    def results(self) -> list[Slot]:
        return self._lay_out(self.variant.form.results, self.inputs[-1].end if self.inputs else 0)

    def _lay_out(self, operands: tuple[Operand, ...], offset: int) -> list[Slot]:
        slots = []
        for operand in filter(self.variant.registers, operands):
            size = self.variant.length(operand) * element_bytes(operand)
            slots.append(Slot(operand, offset, size))
            offset = slots[-1].end
        return slots

    def ir(self) -> str:
        lines = [line for slot in self.inputs for line in self._load(slot)]
        lines += map(calls.ir_call, self.before)
        lines.append(
            ("%.all = " if self.variant.form.results else "") + calls.ir_call(self.variant)
        )
        lines += map(calls.ir_call, self.after)
        lines += (line for slot in self.results for line in self._store(slot))
        body = "".join(f"  {line}\n" for line in [*lines, "ret void"])
        return f"define ptx_kernel void @{self.name}(ptr %.io) #0 {{\n{body}}}\n"

    def _places(self, slot: Slot, suffix: str) -> list[tuple[str, str, str]]:
        """For each IR value: its name, the line that finds its address, and that address."""
        places = []
        for i, name in enumerate(calls.ir_names(self.variant, slot.operand)):
            offset = slot.offset + i * element_bytes(slot.operand)
            align = min(offset & -offset or SLOT_BYTES, SLOT_BYTES)
            line = f"{name}.{suffix} = getelementptr i8, ptr %.io, i64 {offset}"
            places.append((name, line, f"ptr {name}.{suffix}, align {align}"))
        return places

    def _load(self, slot: Slot) -> list[str]:
        wanted = calls.ir_type(self.variant, slot.operand)
        held, convert, _ = _held_as(slot.operand, wanted)
        lines = []
        for name, find, address in self._places(slot, "from"):
            lines += [find, f"{name}{'.held' if convert else ''} = load {held}, {address}"]
            if convert:
                lines.append(f"{name} = {convert} {held} {name}.held to {wanted}")
        return lines

    def _store(self, slot: Slot) -> list[str]:
        variant = self.variant
        members = [name for o in variant.form.results for name in calls.ir_names(variant, o)]
        made = calls.ir_type(variant, slot.operand)
        held, _, convert = _held_as(slot.operand, made)
        lines = []
        for name, find, address in self._places(slot, "to"):
            value = "%.all"
            if len(members) > 1:
                value, whole = f"{name}.new", calls.ir_result_type(variant)
                lines.append(f"{value} = extractvalue {whole} %.all, {members.index(name)}")
            if convert:
                lines.append(f"{name}.kept = {convert} {made} {value} to {held}")
                value = f"{name}.kept"
            lines += [find, f"store {held} {value}, {address}"]
        return lines

    def cuda(self) -> str:
        returned = calls.returned(self.variant.form)
        operands = dict.fromkeys(slot.operand for slot in self.inputs + self.results)
        lines = [self._declare(operand) for operand in operands if operand != returned]
        for slot in self.inputs:
            place = f"io + {slot.offset // SLOT_BYTES}"
            lines.append(f"__builtin_memcpy(&{slot.operand.name}, {place}, {slot.size})")
        call = calls.builtin_call(self.variant, self._pass)
        if returned:
            cast = "(void *)" if returned.type.takes == "Pointer" else ""
            call = f"auto {returned.name} = {cast}{call}"
        lines += [*map(calls.builtin_call, self.before), call, *map(calls.builtin_call, self.after)]
        for slot in self.results:
            place = f"io + {slot.offset // SLOT_BYTES}"
            lines.append(f"__builtin_memcpy({place}, &{slot.operand.name}, {slot.size})")
        body = "".join(f"  {line};\n" for line in lines)
        return f"KERNEL {self.name}(Slot *io) {{\n{body}}}\n"

    # The kernels take turns at the three ways to pass a sequence: array, vector and braced list.
    def _declare(self, operand: Operand) -> str:
        if operand.type.takes == "Pointer":
            return f"void *{operand.name}"
        length = self.variant.length(operand)
        if length > 1 and self.serial % 3 == 1:
            return f"Vector<{calls.c_type(self.variant.form, operand)}, {length}> {operand.name}"
        return calls.c_declaration(self.variant, operand)

    def _pass(self, operand: Operand) -> str:
        form = self.variant.form
        if form.operation.stock_builtin and operand.type.takes == "Pointer":
            return f"({calls.c_type(form, operand)}){operand.name}"
        if operand.is_sequence and operand not in form.results and self.serial % 3 == 2:
            elements = (f"{operand.name}[{i}]" for i in range(self.variant.length(operand)))
            return f"{{{', '.join(elements)}}}"
        return operand.name


def kernels(forms: Sequence[Form], variants: Iterable[Variant]) -> list[Kernel]:
    """A kernel for each of `variants`. `forms` has the fences, commits and waits to use."""
    steps: dict[tuple[str, str], Variant] = {}
    for form in forms:
        if all(operand.is_constant for operand in form.operands.values()):
            steps.setdefault((form.operation.queue, form.operation.action), next(form.variants()))

    def around(variant: Variant, *actions: str) -> tuple[Variant, ...]:
        if not any(operand.in_flight for operand in variant.form.operands.values()):
            return ()
        keys = [(variant.form.operation.queue, action) for action in actions]
        return tuple(steps[key] for key in keys if key in steps)

    return [
        Kernel(serial, variant, around(variant, "Fence"), around(variant, "Commit", "Wait"))
        for serial, variant in enumerate(variants)
    ]


def _held_as(operand: Operand, ir_type: str) -> tuple[str, str, str]:
    """The type that the buffer holds, as C would, and the casts from it and to it, if any."""
    element = operand.type
    if element.bits == 1:
        return "i8", "trunc", "zext"
    if not element.address_space:
        return ir_type, "", ""
    if element.takes == "Pointer":
        return "ptr", "addrspacecast", "addrspacecast"
    return f"i{element.bits}", "inttoptr", "ptrtoint"
