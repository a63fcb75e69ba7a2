"""Write the reference: docs/reference.md, and a page for each file of the description."""

import argparse
import re
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, takewhile
from pathlib import Path

from nvptx_async import calls, description
from nvptx_async.description import Form, Needs, Operand, Variant
from nvptx_async.kernels import kernels
from nvptx_async.patterns import factor
from nvptx_async.sweep import select

NOTICE = "<!-- Generated from the description. To rewrite it: ninja -C build reference -->"

INTRODUCTION = """\
# Reference

Every operation, with its builtin, operands, intrinsics, PTX and targets, and an example that the
tests compile.

## How to read an entry

- In names and in PTX, `(a|b)` is a choice and `(a)?` may be left out. An optional operand goes with
  its modifier, as `cache_hint` does with `.L2::cache_hint`.
- A builtin's parameters in `[...]` can be left off the end, or skipped with `nullptr`. A result
  that is a parameter is an lvalue, which the builtin assigns.
- `T[n]` is an array, a vector or, for an input, a braced list such as `{x, y}`. `i32` is a signed
  or unsigned integer of 32 bits, and `b32` any plain data of that size. A quoted keyword is a
  string constant.
- A pointer can be in any address space, and is converted to the one shown. The exceptions are the
  builtins marked as clang's own, whose types are fixed.
- In an intrinsic, `T %x...` is one argument or struct member for each element, and `<N x T>` is a
  vector of the operand's length, or `T` when that is 1. A keyword is passed as the number beside it
  in the table, unless it is part of the name. `%has_x` says whether `%x` is used. The name ends
  with the overloaded types, shown as `.<x>`: `.v64f32` for `<64 x float>`, `.p3` for
  `ptr addrspace(3)`.
- Each group of PTX lines starts with the PTX version and the targets that it needs. A target can
  need a later version itself. Before PTX 9.0, sm_110 is named sm_101.

## Families
"""

SPACES = {0: "generic", 1: "global", 3: "shared", 4: "const", 7: "shared::cluster", 101: "param"}


def _unique(texts: Iterable[str]) -> list[str]:
    return [text for text in dict.fromkeys(texts) if text]


def _parts(name: str, joint: str) -> list[str]:
    return re.split(f"(?=[{joint}])", name)


def _block(language: str, lines: Iterable[str]) -> str:
    return "\n".join([f"```{language}", *lines, "```"])


def _paragraph(text: str, indent: str = "") -> str:
    return textwrap.fill(
        text, 100, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )


def _wrap(code: str, indent: str = "") -> str:
    """Break a declaration or a call after its commas."""
    glued = re.sub(r"(?<!,) ", "\0", indent + code)
    return _paragraph(glued, indent + "    ").replace("\0", " ")


def _numbers(values: Iterable[int]) -> str:
    """Such as "8, 16, 24, 32 to 256 by 16"."""
    rest, texts = sorted(set(values)), []
    while rest:
        step = rest[1] - rest[0] if len(rest) > 1 else 1
        run = next((i for i, n in enumerate(rest) if n != rest[0] + i * step), len(rest))
        run = run if run > 4 else 1
        texts.append(_range(range(rest[0], rest[run - 1] + 1, step)))
        rest = rest[run:]
    return ", ".join(texts)


def _range(bounds: range) -> str:
    if len(bounds) == 1:
        return str(bounds[0])
    return f"{bounds[0]} to {bounds[-1]}" + (f" by {bounds.step}" if bounds.step > 1 else "")


# --- The builtin and its operands ---


def _builtins(forms: Sequence[Form]) -> Iterator[str]:
    names = defaultdict(list)
    for form in forms:
        operation, result = form.operation, calls.returned(form)
        optional = [f"[{', '.join(operation.optional)}]"] if operation.optional else []
        parameters = ", ".join([*operation.required, *optional])
        head = f"{result.name} = " if result else ""
        names[head, parameters].append(_parts(operation.builtin, "_"))
    for (head, parameters), group in names.items():
        yield from (_wrap(f"{head}{name}({parameters})") for name in factor(group))


def _element(form: Form, operand: Operand) -> str:
    element = operand.type
    if element.takes == "Pointer" and not form.operation.stock_builtin:
        return f"{SPACES[element.address_space]} pointer"
    if element.is_pointer and element.takes == "Integer":
        return f"i{element.bits} address in tensor memory"
    if element.takes in ("Bits", "Integer"):
        return f"{'b' if element.takes == 'Bits' else 'i'}{element.bits}"
    return calls.c_type(form, operand)


def _takes(uses: Sequence[tuple[Form, Operand]]) -> str:
    """What a parameter accepts in any of the forms."""
    operands = [operand for _, operand in uses]
    cases = [case for operand in operands for case in operand.cases]
    ranges = _unique(_range(operand.bounds) for operand in operands if operand.bounds)
    if operands[0].is_constant:
        if all(operand.type.bits == 1 for operand in operands):
            return "constant `bool`"
        numbered = {case for o in operands if o.kind == "Immediate" for case in o.cases}
        keywords: dict[str, list[int]] = defaultdict(list)
        for case in sorted(cases, key=lambda case: case.value):
            keywords[case.keyword] += [case.value] if case in numbered else []
        keywords.pop("", None)
        texts = [f'`"{word}"` {_numbers(numbers)}'.strip() for word, numbers in keywords.items()]
        plain = _unique([_numbers(case.value for case in cases if not case.keyword), *ranges])
        return ", ".join(texts) or f"constant: {', or '.join(plain)}"

    lengths: dict[str, list[int]] = defaultdict(list)
    for form, operand in uses:
        if operand.is_sequence:
            lengths[_element(form, operand)] += operand.values
    scalars = _unique(f"`{_element(*use)}`" for use in uses if not use[1].is_sequence)
    sequences = [f"`{element}[{_numbers(values)}]`" for element, values in lengths.items()]
    allowed = _numbers(case.value for o in operands if not o.is_sequence for case in o.cases)
    align = min(operand.align for operand in operands)
    notes = _unique([allowed, *ranges, f"aligned to {align}" if align > 1 else ""])
    return ", ".join([" or ".join(scalars + sequences), *notes])


def _operands(forms: Sequence[Form]) -> str:
    uses = defaultdict(list)
    for form in forms:
        for name, operand in form.operands.items():
            if operand.kind != "Presence":
                uses[name].append((form, operand))
    parameters = _unique(name for form in forms for name in form.operation.parameters)
    rows = []
    for name in _unique([*parameters, *uses]):
        operands = [operand for _, operand in uses[name]]
        defaults = _unique(_default(o, operands) for o in operands)
        meaning = " ".join(_unique(operand.doc for operand in operands))
        if name not in parameters and all(o in form.inputs for form, o in uses[name]):
            meaning += " Only in IR."
        rows.append(f"| `{name}` | {_takes(uses[name])} | {', '.join(defaults)} | {meaning} |")
    heading = ["| Operand | Takes | Default | Meaning |", "|---|---|---|---|"]
    return "\n".join(heading + rows) if rows else ""


def _default(operand: Operand, namesakes: Sequence[Operand]) -> str:
    """The keyword of a default may be known only to another form."""
    value = operand.default
    if value is None:
        return ""
    owner = next((other for other in namesakes if value in other.values), operand)
    return f"`{calls.c_constant(owner, value)}`"


# --- The intrinsics ---


def _intrinsics(forms: Sequence[Form]) -> Iterator[str]:
    def declare(operand: Operand) -> str:
        element = calls.ir_element(operand.type)
        if operand.kind == "Vector":
            lengths = {n for form in forms for n in form.operands.get(operand.name, operand).values}
            return f"<{'N' if len(lengths) > 1 else operand.values[0]} x {element}> %{operand.name}"
        immarg = " immarg" if operand.is_constant else ""
        return f"{element}{immarg} %{operand.name}{'...' if operand.kind == 'List' else ''}"

    names = defaultdict(list)
    for form in forms:
        results = ", ".join(map(declare, form.results)) or "void"
        is_struct = sum(o.values[0] if o.kind == "List" else 1 for o in form.results) > 1
        results = f"{{{results}}}" if is_struct else results.partition(" %")[0]
        suffix = "".join(f".<{operand.name}>" for operand in calls.overloaded(form))
        inputs = ", ".join(declare(o) for o in form.inputs if o.kind != "Implied")
        names[results, suffix, inputs].append(_parts(form.intrinsic, "."))
    for (results, suffix, inputs), group in names.items():
        *heads, last = (f"{results} @{name}{suffix}" for name in factor(group))
        arguments = f"({inputs})"
        if heads or len(last + arguments) > 100:
            yield from (*heads, last, _wrap(arguments, "    "))
        else:
            yield last + arguments


# --- PTX ---


def _needs(all_needs: Sequence[Needs]) -> str:
    ptx = max((needs.ptx for needs in all_needs), default=0)
    lowest = max((needs.sm for needs in all_needs), default=0)
    where = f"sm_{lowest} or later" if lowest else "any target"
    if any(needs.targets for needs in all_needs):
        targets = description.targets_with(tuple(all_needs))
        where = ", ".join(factor(_parts(target, "_af") for target in sorted(targets)))
    return f"PTX {ptx / 10}, {where}" if ptx else where


def _syntax(variant: Variant) -> list[str]:
    """The parts of an instruction, with the name of each operand in its place."""
    opcode, _, arguments = variant.form.syntax.partition(" ")
    parts = [
        word for part in re.split(r"(<\w+>)", opcode) for word in _parts(variant.spell(part), ".")
    ]
    for i, argument in enumerate(re.findall(r"(?:\[.*?\]|[^,\s])+", arguments)):
        text = (", " if i else " ") + re.sub(r"[$<>]", "", argument)
        name = re.sub(r"\W", "", argument)
        parts.append(f"({text})?" if f"has_{name}" in variant.form.operands else text)
    return parts


def _ptx(forms: Sequence[Form]) -> Iterator[str]:
    groups = defaultdict(list)
    for variant in (variant for form in forms for variant in select(form)):
        groups[variant.ptx, _needs(variant.needs)].append(_syntax(variant))
    for (_, needs), group in sorted(groups.items(), key=lambda item: item[0][0]):
        yield f"// {needs}"
        yield from factor(group)


def _fields(forms: Sequence[Form]) -> str:
    places = _unique(
        f"`{field.operand}`{f' / {1 << field.shift}' if field.shift else ''} at bit {field.low}"
        for form in forms
        for field in sorted(form.fields, key=lambda field: field.low)
    )
    verb = f"What it adds to `{forms[0].base}`" if forms[0].base else "Its fields"
    sentences = [f"This is integer arithmetic, which folds. {verb}: {', '.join(places)}."]
    for form in forms:
        for needs in form.needs:
            terms = []
            for name, values in needs.when.terms:
                constants = (calls.c_constant(form.operands[name], n) for n in sorted(values))
                terms.append(f"`{name}` is {' or '.join(constants)}")
            when = f"When {' and '.join(terms)}, it" if terms else "It"
            sentences.append(f"{when} needs {_needs([needs])}.")
    return " ".join(_unique(sentences))


# --- Examples ---


def _plain_variants(form: Form) -> Iterator[Variant]:
    """The first variants, defaults first. A small shape may rule a default out, so take many."""
    choices = {
        name: sorted(calls.builtin_values(form, operand), key=lambda n: n != operand.default)
        for name, operand in form.operands.items()
    }
    return (Variant(form, values) for values in islice(form.assignments(choices, {}), 5000))


def _example(forms: Sequence[Form], all_forms: Sequence[Form]) -> list[str]:
    """A function with the first of the calls that have the fewest arguments."""
    variants = (variant for form in calls.with_builtin(forms) for variant in _plain_variants(form))
    variant = min(variants, key=lambda variant: calls.builtin_call(variant).count(","))
    form = variant.form
    (kernel,) = kernels(all_forms, [variant])
    result = calls.returned(form)
    parameters, body = [], []

    def spell(operand: Operand) -> str:
        return operand.name if operand.default is None else ""

    for name in form.operation.parameters:
        operand = form.operands.get(name)
        if not operand or not variant.registers(operand) or not spell(operand):
            continue
        if operand.in_flight:
            body.append(f"{calls.c_declaration(variant, operand)} = {{}}")
        elif operand.is_sequence:
            parameters.append(calls.c_declaration(variant, operand, f"(&{name})"))
        else:
            reference = "&" if operand in form.results else ""
            parameters.append(calls.c_declaration(variant, operand, reference + name))
    body += map(calls.builtin_call, kernel.before)
    body.append(("return " if result else "") + calls.builtin_call(variant, spell))
    body += map(calls.builtin_call, kernel.after)
    target = variant.oldest_target
    return [
        f"// Compiles for {target} with PTX {variant.ptx_on(target) / 10}.",
        _wrap(f"__device__ {'auto' if result else 'void'} example({', '.join(parameters)}) {{"),
        *(_wrap(f"{line};", "  ") for line in body),
        "}",
    ]


# --- Pages ---


def _entries(forms: Sequence[Form]) -> list[list[Form]]:
    """The forms of each entry. Operations that differ only in their types share one."""
    entries: dict[object, list[Form]] = defaultdict(list)
    for operation, own in description.by_operation(forms).items():
        main = (o for f in own for o in f.operands.values() if o.name not in operation.optional)
        docs = frozenset(operand.doc for operand in main)
        entries[operation.summary, operation.required, operation.stock_builtin, docs] += own
    return list(entries.values())


def _title(forms: Sequence[Form]) -> str:
    names = _unique(form.operation.builtin for form in forms)
    words = zip(*(name.split("_") for name in names), strict=False)
    common = [same[0] for same in takewhile(lambda same: len(set(same)) == 1, words)]
    return "_".join(common if len(names) == 1 else [*common, "*"])


def _entry(forms: Sequence[Form], all_forms: Sequence[Form]) -> Iterator[str]:
    first = forms[0]
    stock = " This builtin is clang's own." if first.operation.stock_builtin else ""
    yield f"## `{_title(forms)}`"
    yield _paragraph(first.operation.summary + stock)
    yield _block("c++", _builtins(forms))
    yield _operands(forms)
    rules = _unique(refusal.why for form in forms for refusal in form.refusals)
    yield "The compiler enforces these rules:" if rules else ""
    yield "\n".join(_paragraph(f"- {rule}", "  ") for rule in rules)
    yield _block("llvm", _intrinsics(forms))
    yield _paragraph(_fields(forms)) if first.is_builder else _block("ptx", _ptx(forms))
    yield _block("cuda", _example(forms, all_forms))


def _opening_comment(source: Path) -> str:
    """The first paragraph of a family's file, below the licence."""
    comment = re.split(r"//===-+===//\n", source.read_text())[2]
    return " ".join(re.sub(r"^// ?", "", comment, flags=re.M).strip().split("\n\n")[0].split())


def pages(forms: Sequence[Form], sources: Path) -> dict[Path, str]:
    """The text of each page, by its path under docs."""
    texts = {}
    index = [NOTICE, "", INTRODUCTION, "| Family | Holds | Builtins |", "|---|---|---|"]
    for family in _unique(form.family for form in forms):
        own = [form for form in forms if form.family == family]
        about = _opening_comment(sources / f"{family}.td")
        page = Path("reference", re.sub(r"\B(?=[A-Z])", "-", family).lower() + ".md")
        blocks = [NOTICE, f"# {family}", _paragraph(about)]
        blocks.append("[The index](../reference.md) explains the notation.")
        blocks += (block for entry in _entries(own) for block in _entry(entry, forms))
        texts[page] = "\n\n".join(filter(None, blocks)) + "\n"
        count = len(description.by_operation(own))
        index.append(f"| [{family}]({page.as_posix()}) | {about} | {count} |")
    texts[Path("reference.md")] = "\n".join(index) + "\n"
    return texts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("description", type=Path, help="the description, as JSON")
    parser.add_argument("sources", type=Path, help="the folder of its TableGen files")
    parser.add_argument("docs", type=Path, help="the folder to write to")
    args = parser.parse_args()

    (args.docs / "reference").mkdir(parents=True, exist_ok=True)
    for old in args.docs.glob("reference/*.md"):
        old.unlink()
    for page, text in pages(description.load(args.description), args.sources).items():
        (args.docs / page).write_text(text)


if __name__ == "__main__":
    main()
