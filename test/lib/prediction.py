"""Check that the PTX of a sweep's kernel does what the description predicts, and nothing else.

The kernel is run on a buffer of seeded noise. Each register of the instruction must then hold the
bytes of its own operand, and what the instruction writes must reach its own place in the buffer.
"""

import random
import re

import ptx
from nvptx_async.description import Operand, Variant
from nvptx_async.kernels import Kernel, Slot
from ptx import Machine, PTXError, Statement

# The values of each operand's registers, by its name.
Registers = dict[str, list[int]]


def check(kernel: Kernel, body: str, short_pointers: bool) -> None:
    """Raise PTXError unless `body` is right for `kernel`."""
    rng = random.Random(kernel.serial)
    variant = kernel.variant
    inputs = _invent(variant, kernel.inputs, rng)
    results = _invent(variant, kernel.results, rng)
    pending = [*kernel.before, variant, *kernel.after]
    if variant.form.is_builder:
        results = {variant.form.results[0].name: [_descriptor(variant, inputs)]}
        pending = []

    size = max((slot.offset + slot.size for slot in kernel.inputs + kernel.results), default=0)
    memory = bytearray(rng.randbytes(size + 32))  # A load may be widened.
    _write(memory, kernel.inputs, inputs)
    machine = Machine(memory.copy())
    _write(memory, kernel.results, results)

    wanted = [(step, _pattern(step, short_pointers)) for step in pending]
    for statement in ptx.statements(body):
        if wanted and statement.opcode == wanted[0][1].opcode:
            step, pattern = wanted.pop(0)
            _execute(machine, statement, step, pattern, inputs, results)
            continue
        try:
            machine.run(statement)
        except PTXError as error:
            raise PTXError(f"{error}; next expected: {wanted[0][1]}" if wanted else error) from None
    if wanted:
        raise PTXError(f"no {wanted[0][1].opcode}")
    if machine.memory != memory:
        raise PTXError("the results are not stored in their places")


def _pattern(variant: Variant, short_pointers: bool) -> Statement:
    """The instruction, with `$NAME.N` for each register."""
    text = variant.text(lambda o: ",".join(f"${o.name}.{i}" for i in range(variant.registers(o))))
    if short_pointers and "[" not in text:
        # It computes with its pointers, so its type is theirs.
        text = text.replace(".u64 ", ".u32 ")
    return Statement.parse(text)


def _execute(
    machine: Machine,
    statement: Statement,
    variant: Variant,
    pattern: Statement,
    inputs: Registers,
    results: Registers,
) -> None:
    actual, wanted = (re.split(r"([\[\]{},|]+)", s.operands) for s in (statement, pattern))
    if len(actual) != len(wanted):
        raise PTXError(f"found {statement}, not {pattern}")
    written = {}
    for word, expected in zip(actual, wanted, strict=True):
        if not expected.startswith("$"):
            if word != expected and not _is_same_number(word, expected):
                raise PTXError(f"found {statement}, not {pattern}")
            continue
        name, _, index = expected[1:].partition(".")
        if name in inputs:
            bits = _data_bits(variant, variant.form.operands[name])
            if machine.read(word, f"b{bits}") != inputs[name][int(index)] % (1 << bits):
                raise PTXError(f"{word} does not hold {name}[{index}] in {statement}")
        if name in results:
            written[word] = results[name][int(index)]
    machine.registers.update(written)


def _is_same_number(word: str, expected: str) -> bool:
    return word.startswith("0x") and expected.isdigit() and int(word, 16) == int(expected)


def _data_bits(variant: Variant, operand: Operand) -> int:
    """How many bits of each register are the operand's."""
    return operand.type.bits * variant.length(operand) // variant.registers(operand)


def _invent(variant: Variant, slots: list[Slot], rng: random.Random) -> Registers:
    registers: Registers = {}
    truth = rng.getrandbits(1)
    for operand in (slot.operand for slot in slots):
        bits = _data_bits(variant, operand)
        if operand.bounds:
            values = [rng.choice(operand.bounds)]
        elif operand.cases and not operand.is_sequence:
            values = [rng.choice(operand.cases).value]
        elif operand.type.takes == "Pointer":
            values = [rng.randrange(0, 1 << 18, operand.align)]
        elif bits == 1:
            values = [truth := truth ^ 1]  # So that two of them differ.
        else:
            values = [rng.getrandbits(bits) for _ in range(variant.registers(operand))]
        registers[operand.name] = values
    return registers


def _write(memory: bytearray, slots: list[Slot], registers: Registers) -> None:
    for slot in slots:
        element, values = slot.operand.type, registers[slot.operand.name]
        window = element.address_space * ptx.WINDOW_BYTES if element.takes == "Pointer" else 0
        size = slot.size // len(values)
        data = (((window + value) % (1 << 8 * size)).to_bytes(size, "little") for value in values)
        memory[slot.offset : slot.offset + slot.size] = b"".join(data)


def _descriptor(variant: Variant, inputs: Registers) -> int:
    form = variant.form
    start = inputs[form.base][0] if form.base else form.fixed_bits
    words = [start, start >> 32]
    for field in form.fields:
        operand = form.operands[field.operand]
        if operand.is_constant:
            value = operand.case(variant.values[operand.name]).encoding
        else:
            value = inputs[operand.name][0]
        words[field.low // 32] += (value >> field.shift) % (1 << field.width) << field.low % 32
    return sum(word % (1 << 32) << 32 * i for i, word in enumerate(words))
