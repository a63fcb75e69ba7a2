"""The cases of the legality matrix, and the verdict that the description gives each."""

from __future__ import annotations

import random
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from nvptx_async import calls, sweep
from nvptx_async.description import TARGETS, Form, Operand, Variant
from nvptx_async.kernels import Kernel, kernels

VERSIONS = [63, 64, 65, *range(70, 79), *range(80, 89), 90, 91, 92]
# llc has these too. CUDA 13's ptxas has only their later name, sm_110.
RENAMED = {"sm_101": 86, "sm_101a": 86, "sm_101f": 88}
ALL_TARGETS = {**TARGETS, "sm_87": 74, "sm_88": 90, **RENAMED}
ALIGNED = 1 << 12
PARAMETER_SPACE = 101
SYMBOLS = "".join(
    f"@symbol{space} = addrspace({space}) global [2048 x i8] undef, align 1024\n"
    for space in (1, 3, 4)
)


@dataclass(frozen=True)
class Case:
    kernel: Kernel
    setting: sweep.Setting
    verdict: str  # "error", "warning" or "".
    # The constants that are given for run-time operands, by name.
    constants: Mapping[str, str] = field(default_factory=dict)
    # Whether PTX can say what the case asks for, so that ptxas has a verdict too.
    has_ptx: bool = True

    def ir(self, serial: int) -> str:
        text = replace(self.kernel, serial=serial).ir()
        return text.replace(calls.ir_call(self.kernel.variant), self._call())

    def _call(self) -> str:
        call = calls.ir_call(self.kernel.variant)
        return re.sub(r"%(\w+)(\.\d+)?", lambda m: self.constants.get(m[1], m[0]), call)

    def ptx(self) -> str:
        """The instruction as the description spells it, with registers that PTX_PRELUDE has."""
        variant = self.kernel.variant

        def registers(operand: Operand) -> str:
            first = 128 * list(variant.form.operands).index(operand.name)
            numbers = range(first, first + variant.registers(operand))
            return ", ".join(f"%b{operand.type.register_bits}_{n}" for n in numbers)

        return variant.text(registers) + ";"

    def __str__(self) -> str:
        return f"{self.setting.name}: {self._call()[:300]}"


PTX_PRELUDE = ".reg .pred %b1_<4096>;" + "".join(
    f" .reg .b{bits} %b{bits}_<4096>;" for bits in (8, 16, 32, 64, 128)
)


def samples(forms: Sequence[Form]) -> list[Kernel]:
    """A seeded instruction of each form, for each set of targets and PTX version that it has."""
    groups: dict[object, list[Variant]] = {}
    for form in forms:
        for variant in sweep.select(form):
            groups.setdefault((form, variant.targets, variant.ptx), []).append(variant)
    rng = random.Random(0)
    return kernels(forms, map(rng.choice, groups.values()))


def on_targets(kernel: Kernel) -> Iterator[Case]:
    """On every target: in the version that brought it, the one before, and the latest."""
    variant = kernel.variant
    for target, lowest in ALL_TARGETS.items():
        floor = max(variant.ptx, lowest)
        has_it = all(needs.allows(target) for needs in variant.needs)
        before = max(VERSIONS[max(VERSIONS.index(floor) - 1, 0)], lowest)
        for ptx in {before, floor, VERSIONS[-1]}:
            is_renamed = target in RENAMED and ptx >= TARGETS["sm_110"] and bool(variant.needs)
            verdict = "" if has_it and ptx >= floor and not is_renamed else "error"
            setting = sweep.Setting(target, ptx)
            yield Case(kernel, setting, verdict, has_ptx=not variant.form.is_builder)


def _allowed(operand: Operand) -> Sequence[int]:
    return operand.bounds or sorted(case.value for case in operand.cases)


def _past_bounds(operand: Operand) -> list[int]:
    """The values next to the allowed ones, less those that the type wraps into them."""
    allowed = _allowed(operand)
    step = operand.bounds.step if operand.bounds else 1
    near = {allowed[0] - step, allowed[0] + 1, allowed[-1] + step, -1}
    size = 1 << operand.type.bits
    return sorted(v for v in near if not any(v + wrap in allowed for wrap in (0, size, -size)))


def _shows(form: Form, name: str) -> bool:
    """Whether the PTX tells the value of an operand."""
    return name in re.findall(r"[$<](\w+)", form.syntax) or form.operands[name].kind == "Implied"


def _alignment(variant: Variant, operand: Operand) -> int:
    data = variant.form.operands.get(operand.aligned_as)
    return variant.length(data) * data.type.bits // 8 if data else operand.align


def _symbol(operand: Operand) -> str:
    """An address in one of SYMBOLS as a constant of the operand's type, if that can hold one."""
    wanted, space = calls.ir_element(operand.type), operand.type.address_space
    home = space if space in (1, 4) else 1 if operand.name == "map" and not space else 3
    pointer = f"ptr addrspace({home})"
    address = f"getelementptr (i8, {pointer} @symbol{home}, i64 1024)"
    if wanted in ("i32", "i64"):
        return f"ptrtoint ({pointer} {address} to {wanted})"
    if operand.type.takes != "Pointer" or space == PARAMETER_SPACE:
        return ""
    return address if space == home else f"addrspacecast ({pointer} {address} to {wanted})"


def at_bounds(kernel: Kernel) -> Iterator[Case]:
    """Each operand at and past its bounds, and each combination that is refused."""
    variant, form = kernel.variant, kernel.variant.form
    setting = sweep.Setting(variant.targets[-1], VERSIONS[-1])

    def refused(values: dict[str, int], has_ptx: bool) -> Case:
        changed = replace(kernel, variant=Variant(form, {**variant.values, **values}))
        return Case(changed, setting, "error", has_ptx=has_ptx and not form.is_builder)

    for operand in filter(variant.is_present, form.inputs):
        if operand.kind == "Immediate":
            is_printed = operand.name in re.findall(r"\$(\w+)", form.syntax)
            for value in _past_bounds(operand):
                yield refused({operand.name: value}, is_printed)
        elif operand.type.takes == "Pointer" and (align := _alignment(variant, operand)) > 1:
            for offset, verdict in ((align, ""), (align // 2, "warning")):
                address = f"inttoptr (i64 {ALIGNED + offset} to {calls.ir_element(operand.type)})"
                yield Case(kernel, setting, verdict, {operand.name: address}, has_ptx=False)
        elif operand.kind == "Register" and (allowed := _allowed(operand)):
            for value in (allowed[0], allowed[-1], *_past_bounds(operand)):
                verdict = "" if value in allowed else "warning"
                yield Case(kernel, setting, verdict, {operand.name: str(value)}, has_ptx=False)
    # A pattern may print any constant as an immediate, which PTX may not have in that place.
    free = [o for o in form.inputs if not o.is_constant and (o.is_sequence or not _allowed(o))]
    integers = [o for o in free if calls.ir_type(variant, o).startswith("i")]
    for operands, constant in ((free, "zeroinitializer"), (free, "poison"), (integers, "-1")):
        if operands:
            yield Case(kernel, setting, "", {o.name: constant for o in operands}, has_ptx=False)
    if symbols := {o.name: _symbol(o) for o in free if o.kind == "Register" and _symbol(o)}:
        for target in {setting.target, variant.oldest_target}:
            yield Case(kernel, replace(setting, target=target), "", symbols, has_ptx=False)
    for refusal in form.refusals:
        if all(values for _, values in refusal.when.terms):
            given = {name: min(values) for name, values in refusal.when.terms}
            yield refused(given, all(_shows(form, name) for name in given))
