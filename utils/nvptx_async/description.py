"""The description of the instructions, as `llvm-tblgen --dump-json` writes it.

llvm/include/llvm/IR/NVVMAsync/Schema.td says what each field means. This reading of it shares no
code with the compiler's, so each checks the other.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

# The targets that both llc and ptxas know, oldest first, with the PTX version that brought each.
TARGETS = {
    "sm_75": 63,
    "sm_80": 70,
    "sm_86": 71,
    "sm_89": 78,
    "sm_90": 78,
    "sm_90a": 80,
    "sm_100": 86,
    "sm_100a": 86,
    "sm_100f": 88,
    "sm_103": 88,
    "sm_103a": 88,
    "sm_103f": 88,
    "sm_110": 90,
    "sm_110a": 90,
    "sm_110f": 90,
    "sm_120": 87,
    "sm_120a": 87,
    "sm_120f": 88,
    "sm_121": 88,
    "sm_121a": 88,
    "sm_121f": 88,
}

Values = Mapping[str, int]


@dataclass(frozen=True)
class Type:
    ir: str
    bits: int
    takes: str
    register_bits: int
    address_space: int

    @property
    def is_pointer(self) -> bool:
        """Whether IR holds it as a pointer, which a builtin need not."""
        return self.ir.endswith("ptr")


@dataclass(frozen=True)
class Case:
    value: int
    spelling: str
    keyword: str
    encoding: int


@dataclass(frozen=True)
class Operand:
    kind: str
    name: str
    type: Type
    doc: str
    cases: tuple[Case, ...]
    bounds: range | None
    default: int | None
    overloaded: bool
    same_type_as: str
    in_flight: bool
    reads: bool
    writes: bool
    align: int
    aligned_as: str

    @property
    def is_constant(self) -> bool:
        return self.kind in ("Immediate", "Presence", "Implied")

    @property
    def is_sequence(self) -> bool:
        return self.kind in ("Vector", "List")

    @property
    def values(self) -> list[int]:
        """The values worth trying: every case, or the ends of a range. A scalar's is 0."""
        if self.kind == "Register":
            return [0]
        if self.bounds:
            return sorted({self.bounds[0], self.bounds[-1]})
        return [case.value for case in self.cases]

    def case(self, value: int) -> Case:
        found = (case for case in self.cases if case.value == value)
        return next(found, Case(value, "", "", value))


@dataclass(frozen=True)
class Condition:
    """For each operand that it names, the values with which it holds."""

    terms: tuple[tuple[str, frozenset[int]], ...]

    def holds(self, values: Values) -> bool:
        """False as long as an operand that it names has no value."""
        return all(values.get(name) in allowed for name, allowed in self.terms)


@dataclass(frozen=True)
class Needs:
    when: Condition
    ptx: int
    sm: int
    targets: tuple[str, ...]

    def allows(self, target: str) -> bool:
        number = int(re.sub(r"\D", "", target))
        return number >= self.sm and (not self.targets or target in self.targets)


@dataclass(frozen=True)
class Refusal:
    when: Condition
    why: str


@dataclass(frozen=True)
class Field:
    operand: str
    low: int
    width: int
    shift: int


@dataclass(frozen=True)
class Operation:
    builtin: str
    summary: str
    required: tuple[str, ...]
    optional: tuple[str, ...]
    action: str
    queue: str
    stock_builtin: bool

    @property
    def parameters(self) -> tuple[str, ...]:
        return self.required + self.optional


@dataclass(frozen=True, eq=False)
class Form:
    family: str  # The name of its file, less ".td".
    operation: Operation
    intrinsic: str
    results: tuple[Operand, ...]
    inputs: tuple[Operand, ...]
    syntax: str
    needs: tuple[Needs, ...]
    refusals: tuple[Refusal, ...]
    memory: str
    convergent: bool
    upstream: bool
    fields: tuple[Field, ...]
    fixed_bits: int
    base: str

    @cached_property
    def operands(self) -> dict[str, Operand]:
        return {operand.name: operand for operand in self.inputs + self.results}

    @property
    def is_builder(self) -> bool:
        return not self.syntax

    def is_in_opcode(self, operand: Operand) -> bool:
        return f"<{operand.name}>" in self.syntax.partition(" ")[0]

    def accepts(self, values: Values) -> bool:
        """Whether no rule is against these values, which may be those of only some operands."""
        return not any(refusal.when.holds(values) for refusal in self.refusals) and all(
            values.get(self.operands[name].same_type_as, value) == value
            for name, value in values.items()
        )

    def assignments(self, choices: Mapping[str, Sequence[int]], given: Values) -> Iterator[Values]:
        """Each legal way to add to `given` a value for every operand in `choices`."""
        name = next((name for name in choices if name not in given), None)
        if name is None:
            yield given
            return
        for value in choices[name]:
            if self.accepts(extended := {**given, name: value}):
                yield from self.assignments(choices, extended)

    def variants(self) -> Iterator[Variant]:
        choices = {name: operand.values for name, operand in self.operands.items()}
        return (Variant(self, values) for values in self.assignments(choices, {}))


@dataclass(frozen=True, eq=False)
class Variant:
    """A form with a value for each operand: one exact instruction."""

    form: Form
    values: Values

    @cached_property
    def needs(self) -> list[Needs]:
        return [needs for needs in self.form.needs if needs.when.holds(self.values)]

    @property
    def targets(self) -> tuple[str, ...]:
        return targets_with(tuple(self.needs))

    @property
    def ptx(self) -> int:
        """The PTX version that brought the instruction. Its target may need a later one."""
        return max((needs.ptx for needs in self.needs), default=0)

    @property
    def oldest_target(self) -> str:
        """The first of the targets that have it in the earliest PTX version."""
        return min(self.targets, key=self.ptx_on)

    def ptx_on(self, target: str) -> int:
        return max(self.ptx, TARGETS[target])

    def is_present(self, operand: Operand) -> bool:
        return bool(self.values.get(f"has_{operand.name}", 1))

    def length(self, operand: Operand) -> int:
        return self.values[operand.name] if operand.is_sequence else 1

    def registers(self, operand: Operand) -> int:
        if operand.is_constant or not self.is_present(operand):
            return 0
        per_register = max(operand.type.register_bits // operand.type.bits, 1)
        return self.length(operand) // per_register

    @property
    def opcode(self) -> str:
        return self.spell(self.form.syntax.partition(" ")[0])

    def spell(self, syntax: str) -> str:
        """`syntax` with each `<name>` replaced."""
        operands = self.form.operands
        return re.sub(r"<(\w+)>", lambda m: operands[m[1]].case(self.values[m[1]]).spelling, syntax)

    def text(self, registers: Callable[[Operand], str]) -> str:
        """The instruction less its semicolon, with `registers` for what is not constant."""

        def expand(match: re.Match[str]) -> str:
            operand = self.form.operands[match[1]]
            return str(self.values[operand.name]) if operand.is_constant else registers(operand)

        def is_printed(argument: str) -> bool:
            named = re.search(r"\$(\w+)", argument)
            return not named or self.is_present(self.form.operands[named[1]])

        arguments = filter(is_printed, self.form.syntax.partition(" ")[2].split(", "))
        printed = re.sub(r"\$(\w+)", expand, self.spell(", ".join(arguments)))
        return f"{self.opcode} {printed}".rstrip()


@cache
def targets_with(needs: tuple[Needs, ...]) -> tuple[str, ...]:
    return tuple(target for target in TARGETS if all(n.allows(target) for n in needs))


def load(path: Path) -> list[Form]:
    """The forms, file by file and line by line."""
    records = json.loads(path.read_bytes())

    def get(reference: Any) -> Any:
        return records[reference["def"]]

    @cache
    def operand(name: str) -> Operand:
        r = records[name]
        t, bounds = get(r["Type"]), get(r["Range"])
        cases = map(get, r["Cases"])
        return Operand(
            r["Kind"],
            r["Name"],
            Type(t["IR"], t["Bits"], t["Takes"], t["RegisterBits"], t["AddressSpace"]),
            r["Doc"],
            tuple(Case(c["Value"], c["Spelling"], c["Keyword"], c["Encoding"]) for c in cases),
            range(bounds["Min"], bounds["Max"] + 1, bounds["Step"]) or None,
            r["Default"] if r["Default"] >= 0 else None,
            bool(r["Overloaded"]),
            r["SameTypeAs"],
            bool(r["InFlight"]),
            bool(r["Reads"]),
            bool(r["Writes"]),
            r["Align"],
            r["AlignedAs"],
        )

    def operation(r: Any) -> Operation:
        effect = get(r["Effect"])
        return Operation(
            r["Builtin"],
            r["Summary"],
            tuple(r["Required"]),
            tuple(r["Optional"]),
            effect["Action"],
            effect["Queue"],
            bool(r["StockBuiltin"]),
        )

    def form(r: Any) -> Form:
        results = tuple(operand(o["def"]) for o in r["Results"])
        inputs = tuple(operand(o["def"]) for o in r["Inputs"])
        cases = {o.name: o.cases for o in results + inputs}

        def when(rule: Any) -> Condition:
            terms = []
            for term in map(get, rule["When"]):
                named = [c.value for c in cases[term["Operand"]] if c.keyword in term["Keywords"]]
                terms.append((term["Operand"], frozenset(term["Values"] + named)))
            return Condition(tuple(terms))

        needs, fields = map(get, r["Needs"]), map(get, r["Fields"])
        return Form(
            place(r)[0],
            operation(get(r["Operation"])),
            r["Intrinsic"],
            results,
            inputs,
            r["Syntax"],
            tuple(Needs(when(n), n["PTX"], n["SM"], tuple(n["Targets"])) for n in needs),
            tuple(Refusal(when(n), n["Why"]) for n in map(get, r["Refuse"])),
            r["Memory"]["def"],
            bool(r["Convergent"]),
            bool(r["Upstream"]),
            tuple(Field(f["Operand"], f["Low"], f["Width"], f["Shift"]) for f in fields),
            r["FixedBits"],
            r["Base"],
        )

    def place(r: Any) -> tuple[str, int, int]:
        file, _, line = r["!locs"][-1].rpartition(":")
        serial = int(r["!name"].rpartition("_")[2]) if r["!anonymous"] else 0
        return Path(file).stem, int(line), serial

    found = (records[name] for name in records["!instanceof"]["NVForm"])
    return [form(r) for r in sorted(found, key=place)]


def by_operation(forms: Sequence[Form]) -> dict[Operation, list[Form]]:
    operations: dict[Operation, list[Form]] = {}
    for form in forms:
        operations.setdefault(form.operation, []).append(form)
    return operations
