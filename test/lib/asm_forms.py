"""Each variant of the description as inline assembly in IR, written as a program would."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from nvptx_async import kernels, sweep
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
        tied = [i for i, _ in enumerate(self.outputs) if form.results[0] in form.inputs]
        self.inputs += [(str(i), self.outputs[i][1]) for i in tied]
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

    def call(self, text: str, arguments: Sequence[str]) -> str:
        types = [kind for _, kind in self.outputs]
        result = f"{{{', '.join(types)}}}" if len(types) > 1 else "".join(types) or "void"
        constraints = [f"={c}" for c, _ in self.outputs] + [c for c, _ in self.inputs]
        escaped = "".join(
            c if " " <= c <= "~" and c not in '"\\' else f"\\{ord(c):02X}" for c in text
        )
        values = (f"{kind} {a}" for (_, kind), a in zip(self.inputs, arguments, strict=True))
        return (
            f'{"%all = " if types else ""}call {result} asm sideeffect "{escaped}", '
            f'"{",".join([*constraints, "~{memory}"])}"({", ".join(values)})'
        )

    def function(self, name: str, text: str) -> str:
        """A function that only runs `text`, on its arguments."""
        arguments = [f"%in{i}" for i in range(len(self.inputs))]
        parameters = (f"{kind} {a}" for (_, kind), a in zip(self.inputs, arguments, strict=True))
        call = self.call(text, arguments)
        result = call.partition("call ")[2].partition(" asm")[0]
        return (
            f"define {result} @{name}({', '.join(parameters)}) {{\n  {call}\n"
            f"  ret {result}{' %all' if self.outputs else ''}\n}}\n"
        )


def kernel(around: kernels.Kernel) -> str:
    """A kernel that loads each input and stores each output, in an order that is fixed."""
    statement = Statement(around.variant)

    def plain(variant: Variant) -> str:
        other = Statement(variant)
        return other.call(other.text(), [])

    def access(slot: str, index: int, line: Callable[[str], str]) -> list[str]:
        find = f"%{slot}.at = getelementptr i128, ptr addrspace(1) %io, i32 {index}"
        return [find, line(f"ptr addrspace(1) %{slot}.at, align 16")]

    lines: list[str] = []
    for i, (_, kind) in enumerate(statement.inputs):
        lines += access(f"in{i}", i, f"%in{i} = load volatile {kind}, ".__add__)
    lines += map(plain, around.before)
    call = statement.call(statement.text(), [f"%in{i}" for i in range(len(statement.inputs))])
    lines += [call, *map(plain, around.after)]
    for i, (_, kind) in enumerate(statement.outputs):
        value = "%all"
        if len(statement.outputs) > 1:
            value, whole = f"%out{i}", call.partition("call ")[2].partition(" asm")[0]
            lines.append(f"{value} = extractvalue {whole} %all, {i}")
        lines += access(f"out{i}", i, f"store volatile {kind} {value}, ".__add__)
    body = "".join(f"  {line}\n" for line in [*lines, "ret void"])
    return f"define ptx_kernel void @{around.name}(ptr addrspace(1) %io) #0 {{\n{body}}}\n"


def instructions(forms: Sequence[Form]) -> list[Variant]:
    """Those of the sweep."""
    return [variant for form in forms if not form.is_builder for variant in sweep.select(form)]
