"""Compile a kernel for every instruction in the description, from IR or through its builtin.

Each is compiled for the oldest target and PTX version that the description gives it.
"""

from __future__ import annotations

import argparse
import random
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from nvptx_async import calls, description
from nvptx_async.description import Form, Operand, Values, Variant
from nvptx_async.kernels import CUDA_PRELUDE, IR_PRELUDE, Kernel, kernels

LANGUAGES = ("ir", "builtins")
# The address spaces of shared memory, whose pointers an option shortens to 32 bits.
SHORT_SPACES = (3, 7)


def _makes_new_instruction(form: Form, operand: Operand) -> bool:
    """Whether each value is an instruction of its own, and not just a number that one carries."""
    is_number = operand.kind == "Immediate" and (operand.bounds or operand.type.bits == 1)
    has_needs = any(operand.name in dict(needs.when.terms) for needs in form.needs)
    return has_needs or form.is_in_opcode(operand) or not (is_number or form.is_builder)


def select(form: Form, language: str = "ir") -> Iterator[Variant]:
    """Every instruction of `form` once, with seeded numbers, and every number at least once."""
    rng = random.Random(form.intrinsic + form.syntax)
    choices = {
        name: calls.builtin_values(form, operand) if language == "builtins" else operand.values
        for name, operand in form.operands.items()
    }
    used: set[tuple[str, int]] = set()

    def complete(given: Values) -> Iterator[Variant]:
        shuffled = {n: rng.sample(v, len(v)) for n, v in choices.items() if n not in given}
        values = next(form.assignments(shuffled, given), None)
        if values is not None:
            used.update(values.items())
            yield Variant(form, values)

    distinct = {n: v for n, v in choices.items() if _makes_new_instruction(form, form.operands[n])}
    for given in form.assignments(distinct, {}):
        yield from complete(given)
    for name, values in choices.items():
        for value in values:
            if (name, value) not in used and form.accepts({name: value}):
                yield from complete({name: value})


@dataclass(frozen=True, order=True)
class Setting:
    """What one file is compiled for."""

    target: str
    ptx: int
    short_pointers: bool = False

    @property
    def name(self) -> str:
        return f"{self.target}-ptx{self.ptx}{'-short' if self.short_pointers else ''}"

    def llc_options(self) -> list[str]:
        short = ["-nvptx-short-ptr"] if self.short_pointers else []
        return [f"-mcpu={self.target}", f"-mattr=+ptx{self.ptx}", *short]

    def clang_options(self) -> list[str]:
        """For CUDA, with no toolkit: one would bring its own PTX version."""
        short = ["-fcuda-short-ptr"] if self.short_pointers else []
        return [
            *("-x", "cuda", "--cuda-device-only", "-nocudainc", "-nocudalib", "-Wno-inline-asm"),
            *("--no-default-config", "--cuda-path=/nonexistent", "-ffreestanding"),
            *(f"--cuda-gpu-arch={self.target}", f"--cuda-feature=+ptx{self.ptx}", *short),
        ]


Plan = dict[Setting, list[Kernel]]


def plan(forms: Sequence[Form], wanted: Iterable[tuple[Variant, str, bool]]) -> Plan:
    """Sort into files each variant, with its target and whether its pointers are short."""
    items = list(wanted)
    files: Plan = defaultdict(list)
    for kernel, (variant, target, short) in zip(
        kernels(forms, (variant for variant, _, _ in items)), items, strict=True
    ):
        files[Setting(target, variant.ptx_on(target), short)].append(kernel)
    return files


def whole_plan(forms: Sequence[Form], language: str) -> Plan:
    """Every instruction, and each form with a shared pointer once more with short pointers."""
    wanted = []
    for form in calls.with_builtin(forms) if language == "builtins" else forms:
        variants = list(select(form, language))
        wanted += [(variant, variant.oldest_target, False) for variant in variants]
        if any(operand.type.address_space in SHORT_SPACES for operand in form.inputs):
            wanted.append((variants[-1], variants[-1].oldest_target, True))
    return plan(forms, wanted)


def compile_plan(files: Plan, language: str, folder: Path, tools: Path = Path()) -> None:
    """Write each file's source and PTX to `folder`. The default `tools` are those on PATH."""
    folder.mkdir(parents=True, exist_ok=True)
    for stale in folder.glob("sm_*-ptx*.*"):
        stale.unlink()
    for setting, members in files.items():
        command: list[str | Path]
        if language == "ir":
            source = folder / f"{setting.name}.ll"
            source.write_text(IR_PRELUDE + "".join(kernel.ir() for kernel in members))
            command = [tools / "llc", *setting.llc_options()]
        else:
            source = folder / f"{setting.name}.cu"
            source.write_text(CUDA_PRELUDE + "".join(kernel.cuda() for kernel in members))
            command = [tools / "clang", *setting.clang_options(), "-O1", "-S"]
        command += [source, "-o", source.with_suffix(".ptx")]
        if subprocess.run(command, check=False).returncode:
            sys.exit(f"error: {source} does not compile")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("description", type=Path, help="the description, as JSON")
    parser.add_argument("language", choices=LANGUAGES)
    parser.add_argument("output", type=Path, help="the folder for the sources and their PTX")
    parser.add_argument("--tools", type=Path, default=Path(), help="the folder of llc and clang")
    args = parser.parse_args()
    files = whole_plan(description.load(args.description), args.language)
    compile_plan(files, args.language, args.output, args.tools)


if __name__ == "__main__":
    main()
