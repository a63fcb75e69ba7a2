"""Each variant of the description as inline assembly in IR, written as a program would."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from nvptx_async import calls, kernels, sweep
from nvptx_async.description import Form, Operand, Variant

# For each width of register: its constraint. Bytes have none.
CONSTRAINTS = {1: "b", 16: "h", 32: "r", 64: "l", 128: "q"}
FLOATS = {"float": "f", "double": "d"}


@dataclass
class Statement:
    """One instruction, and the operands of the assembly around it."""

    variant: Variant
    # The constraint and IR type of each.
    outputs: list[tuple[str, str]] = field(default_factory=list)
    inputs: list[tuple[str, str]] = field(default_factory=list)
    before: list[str] = field(default_factory=list)
    after: list[str] = field(default_factory=list)
    instruction: str = ""

    def __post_init__(self) -> None:
        form = self.variant.form
        names: dict[str, list[str]] = {}
        for operand in form.results + form.inputs:
            if operand.name not in names:
                count = self.variant.registers(operand)
                names[operand.name] = [self._add(operand) for _ in range(count)]
        if form.results and form.results[0] in form.inputs:
            self.inputs += [(str(i), kind) for i, (_, kind) in enumerate(self.outputs)]
        self.instruction = self.variant.text(lambda operand: ", ".join(names[operand.name]))

    def _add(self, operand: Operand) -> str:
        name = f"${len(self.outputs) + len(self.inputs)}"
        is_result = operand in self.variant.form.results
        element, bits = operand.type, operand.type.register_bits
        is_mapa = ".u64" in self.variant.opcode and not operand.reads and not operand.writes
        if element.address_space in sweep.SHORT_SPACES and not is_mapa:
            bits = 32
        held = (CONSTRAINTS[max(bits, 16) if bits > 1 else 1], f"i{bits}")
        if element.ir in FLOATS:
            held = (FLOATS[element.ir], element.ir)
        (self.outputs if is_result else self.inputs).append(held)
        if bits != 8:
            return name
        byte = f"byte{name[1:]}"
        self.before.append(f".reg .b8 {byte};")
        if is_result:
            self.after.append(f"cvt.u16.u8 {name}, {byte};")
        else:
            self.before.append(f"cvt.u8.u16 {byte}, {name};")
        return byte

    def text(self) -> str:
        return " ".join(["{", *self.before, f"{self.instruction};", *self.after, "}"])

    @property
    def result(self) -> str:
        return calls.ir_returned([kind for _, kind in self.outputs])

    @property
    def parameters(self) -> str:
        return ", ".join(f"{kind} %in{i}" for i, (_, kind) in enumerate(self.inputs))

    def call(self, text: str) -> str:
        """Runs `text` on %in0, %in1 and so on, and names any result %all."""
        constraints = [f"={c}" for c, _ in self.outputs] + [c for c, _ in self.inputs]
        escaped = "".join(
            c if " " <= c <= "~" and c not in '"\\' else f"\\{ord(c):02X}" for c in text
        )
        return (
            f'{"%all = " if self.outputs else ""}call {self.result} asm sideeffect "{escaped}", '
            f'"{",".join([*constraints, "~{memory}"])}"({self.parameters})'
        )

    def function(self, name: str, text: str) -> str:
        """A function that only runs `text`, on its arguments."""
        return (
            f"define {self.result} @{name}({self.parameters}) {{\n  {self.call(text)}\n"
            f"  ret {self.result}{' %all' if self.outputs else ''}\n}}\n"
        )


def kernel(around: kernels.Kernel) -> str:
    """A kernel that loads each input and stores each output, in an order that is fixed."""
    statement = Statement(around.variant)

    def plain(variant: Variant) -> str:
        other = Statement(variant)
        return other.call(other.text())

    def access(slot: str, index: int, start: str) -> list[str]:
        find = f"%{slot}.at = getelementptr i128, ptr addrspace(1) %io, i32 {index}"
        return [find, f"{start}, ptr addrspace(1) %{slot}.at, align 16"]

    lines: list[str] = []
    for i, (_, kind) in enumerate(statement.inputs):
        lines += access(f"in{i}", i, f"%in{i} = load volatile {kind}")
    lines += map(plain, around.before)
    lines += [statement.call(statement.text()), *map(plain, around.after)]
    for i, (_, kind) in enumerate(statement.outputs):
        value = "%all"
        if len(statement.outputs) > 1:
            value = f"%out{i}"
            lines.append(f"{value} = extractvalue {statement.result} %all, {i}")
        lines += access(f"out{i}", i, f"store volatile {kind} {value}")
    body = "".join(f"  {line}\n" for line in [*lines, "ret void"])
    return f"define ptx_kernel void @{around.name}(ptr addrspace(1) %io) #0 {{\n{body}}}\n"


def instructions(forms: Sequence[Form]) -> list[Variant]:
    """Those of the sweep."""
    return [variant for form in forms if not form.is_builder for variant in sweep.select(form)]
