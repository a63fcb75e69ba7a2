"""Seeded properties of nvptx-raise-asm.

- Another spelling of an instruction is raised to the same IR.
- A damaged statement is raised whole or left as it is, and the IR stays valid.
- The ordinary instructions around a raised one compute what the PTX ISA says.
"""

import argparse
import operator
import random
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from asm_forms import Statement, instructions
from nvptx_async import description
from nvptx_async.kernels import IR_PRELUDE
from ptx import signed

# From the PTX ISA, not from the description.
ORDERED = re.compile(r"global|shared.*|row|col|L2::evict.*|[bsuf]\d+(x.*)?|bf16|tf32|u?e\dm\d")
DEFAULTS = {
    r"mbarrier\.arrive(?!.*\.(cta|cluster)\b)": ".release.cta",
    r"mbarrier\.t\w+_wait(?!.*\.(cta|cluster)\b)": ".acquire.cta",
    r"barrier\.cluster\.wait": ".acquire",
    r"bar\.": ".cta",
    r"st\.(bulk|async\.shared)": ".weak",
}
SPACES = [" ", "  ", "\t", "\n", " /* ; } */ ", " // bra x;\n"]
DAMAGE = [*'{}[],;|@!:$-+_.%"\\\0\1\2', "/*", "//", "$999", "${0:x}", ".reg .pred p;", "9" * 30]
MASK = 2**32 - 1


def bodies(functions: list[str], passes: str) -> list[str]:
    """Each of `functions` after `passes`, less its name. opt verifies them."""
    source = IR_PRELUDE + "".join(functions)
    output = subprocess.check_output(["opt", "-S", f"-passes={passes}"], input=source, text=True)
    found = re.findall(r"^define [^\n]*\n(.*?)^}", output, re.M | re.S)
    assert len(found) == len(functions)
    return found


def raised(statements: list[Statement], texts: list[str], passes: str) -> list[str]:
    pairs = enumerate(zip(statements, texts, strict=True))
    return bodies([s.function(f"f{i}", text) for i, (s, text) in pairs], passes)


def respell(statement: Statement, rng: random.Random) -> str:
    opcode = statement.variant.opcode
    spelled = opcode + "".join(more for start, more in DEFAULTS.items() if re.match(start, opcode))
    spelled = re.sub(r"\.shared(?=\.|$)", ".shared::cta", spelled)
    # The mnemonic can have up to three parts.
    parts = spelled.split(".")
    head, tail = parts[:3], parts[3:]
    ordered = [part for part in tail if ORDERED.fullmatch(part)]
    rng.shuffle(tail)
    tail = [ordered.pop(0) if ORDERED.fullmatch(part) else part for part in tail]

    text = statement.text().replace(opcode, ".".join(head + tail))
    text = re.sub(r"\$(\d+)", lambda m: rng.choice([m[0], f"${{{m[1]}}}"]), text)
    text = re.sub(r"(?<= )\d+(?=[,;])", lambda m: hex(int(m[0])), text)
    text = text.replace("]", " + 0 ]") if "{" not in statement.instruction else text
    return re.sub(" ", lambda _: rng.choice(SPACES), text)


def check_spellings(statements: list[Statement], rng: random.Random) -> Iterator[str]:
    texts = [respell(statement, rng) for statement in statements]
    plain = raised(statements, [s.text() for s in statements], "nvptx-raise-asm")
    other = raised(statements, texts, "nvptx-raise-asm")
    for text, one, two in zip(texts, plain, other, strict=True):
        if one != two or " asm " in two:
            yield f"{text!r} gives\n{two}and not\n{one}"


def damage(text: str, rng: random.Random) -> str:
    for _ in range(rng.randint(1, 2)):
        start = rng.randrange(len(text) + 1)
        piece = rng.choice([rng.choice(DAMAGE), "", text[rng.randrange(len(text) + 1) :][:12]])
        text = text[:start] + piece + text[start + rng.choice([0, 0, 1, 5]) :]
    return text


def check_damage(statements: list[Statement], rng: random.Random) -> Iterator[str]:
    texts = [damage(statement.text(), rng) for statement in statements]
    before = raised(statements, texts, "verify")
    after = raised(statements, texts, "nvptx-raise-asm")
    for text, old, new in zip(texts, before, after, strict=True):
        if old != new and ("@llvm.nvvm." not in new or re.search(r'asm sideeffect "[^"]', new)):
            yield f"{text!r} is half raised:\n{new}"
    if before == after or all(map(operator.ne, before, after)):
        yield "the damage should leave some statements valid, and some not"


# Each computes the register d from a and b, and the predicate p.
SCALARS: dict[str, Callable[[int, int, bool], int]] = {
    "mov.b32 {d}, {a}": lambda a, b, p: a,
    "not.b32 {d}, {a}": lambda a, b, p: ~a,
    "add.s32 {d}, {a}, {b}": lambda a, b, p: a + b,
    "sub.u32 {d}, {a}, {b}": lambda a, b, p: a - b,
    "and.b32 {d}, {a}, {b}": lambda a, b, p: a & b,
    "or.b32 {d}, {a}, {b}": lambda a, b, p: a | b,
    "xor.b32 {d}, {a}, {b}": lambda a, b, p: a ^ b,
    "selp.b32 {d}, {a}, {b}, p": lambda a, b, p: a if p else b,
    "cvt.s32.s8 {d}, {a}": lambda a, b, p: signed(a, 8),
    "cvt.u16.u32 {d}, {a}": lambda a, b, p: a & 0xFFFF,
}


def random_program(rng: random.Random) -> tuple[str, list[int], list[int]]:
    """A text, and the values of its three registers before and after."""
    start = [rng.choice([0, 1, MASK, rng.getrandbits(32)]) for _ in range(3)]
    values, p, skipping = list(start), False, False
    lines = ["{ .reg .pred p; mov.pred p, 0; cp.async.commit_group;"]
    lines += (f"mov.b32 ${i}, ${i};" for i in range(3))
    for block in range(3):
        for _ in range(4):
            d, a, b = (rng.randrange(3) for _ in range(3))
            guard = rng.choice(["", "", "@p ", "@!p "])
            runs = not skipping and (not guard or p == (guard == "@p "))
            if (kind := rng.random()) < 0.15 and guard:
                lines.append(f"{guard}bra L{block};")
                skipping |= runs
            elif kind < 0.4:
                name, sign = rng.choice(["eq", "ne", "lt", "le", "gt", "ge"]), rng.choice("su")
                lines.append(f"{guard}setp.{name}.{sign}32 p, ${a}, ${b};")
                x, y = (signed(values[i]) if sign == "s" else values[i] for i in (a, b))
                p = getattr(operator, name)(x, y) if runs else p
            else:
                pattern, compute = rng.choice(list(SCALARS.items()))
                lines.append(guard + pattern.format(d=f"${d}", a=f"${a}", b=f"${b}") + ";")
                values[d] = compute(values[a], values[b], p) & MASK if runs else values[d]
        lines.append(f"L{block}:")
        skipping = False
    return " ".join([*lines, "}"]), start, values


def check_scalars(count: int, rng: random.Random) -> Iterator[str]:
    programs = [random_program(rng) for _ in range(count)]
    kind = "{ i32, i32, i32 }"

    def listed(values: list[int]) -> str:
        return ", ".join(f"i32 {signed(value)}" for value in values)

    functions = [
        f"define {kind} @f{i}() {{\n"
        f'%r = call {kind} asm "{text}", "=r,=r,=r,0,1,2"({listed(start)})'
        f"\nret {kind} %r\n}}\n"
        for i, (text, start, _) in enumerate(programs)
    ]
    folded = bodies(functions, "nvptx-raise-asm,sccp,simplifycfg,instsimplify")
    for (text, start, end), body in zip(programs, folded, strict=True):
        if f"ret {kind} {f'{{ {listed(end)} }}' if any(end) else 'zeroinitializer'}" not in body:
            yield f"{text} on {start} should give {end}:\n{body}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("description", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=500)
    args = parser.parse_args()
    rng = random.Random(args.seed)

    # By operation first, or most would be wgmma.
    by_operation = description.by_operation(description.load(args.description)).values()
    groups = [forms for forms in by_operation if not forms[0].is_builder]
    statements = [
        Statement(rng.choice(instructions([rng.choice(rng.choice(groups))])))
        for _ in range(args.count)
    ]
    faults = [
        *check_spellings(statements, rng),
        *check_damage(statements * 3, rng),
        *check_scalars(args.count, rng),
    ]
    print(f"{len(faults)} faults")
    sys.exit("\n".join(faults[:5]) or None)


if __name__ == "__main__":
    main()
