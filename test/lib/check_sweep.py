"""Compile a sweep, and compare each kernel's PTX with the description's prediction."""

import argparse
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import prediction
import ptx
from nvptx_async import calls, description, sweep
from nvptx_async.description import Form, Variant


def every_target(forms: Sequence[Form]) -> sweep.Plan:
    """For each operation and each set of targets that it has, one instruction on all of them."""
    samples: dict[object, Variant] = {}
    for form in calls.with_builtin(forms):
        for variant in sweep.select(form, "builtins"):
            samples.setdefault((form.operation, variant.targets, variant.ptx), variant)
    return sweep.plan(forms, ((v, target, False) for v in samples.values() for target in v.targets))


def faults(files: sweep.Plan, folder: Path) -> Iterator[str]:
    for setting, kernels in files.items():
        path = folder / f"{setting.name}.ptx"
        text = path.read_text()
        if f".version {setting.ptx / 10}\n.target {setting.target}\n" not in text:
            yield f"{path}: has another version or target"
        bodies = dict(ptx.kernels(text))
        for kernel in kernels:
            try:
                prediction.check(kernel, bodies[kernel.name], setting.short_pointers)
            except ptx.PTXError as error:
                yield f"{path}: {kernel.name} ({kernel.variant.form.intrinsic}): {error}"


def rejections(files: sweep.Plan, folder: Path) -> Iterator[str]:
    for setting in files:
        path = folder / f"{setting.name}.ptx"
        command: list[str | Path] = ["ptxas", "-O0", f"-arch={setting.target}", path]
        command += ["-o", folder / "assembled.cubin"]
        assembled = subprocess.run(command, capture_output=True, text=True, check=False)
        if assembled.returncode:
            yield f"{path}: does not assemble:\n{assembled.stderr}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("description", type=Path)
    parser.add_argument("language", choices=sweep.LANGUAGES)
    parser.add_argument("output", type=Path)
    parser.add_argument("--every-target", action="store_true", help=every_target.__doc__)
    parser.add_argument("--assemble", action="store_true", help="run ptxas on each file too")
    args = parser.parse_args()

    forms = description.load(args.description)
    files = every_target(forms) if args.every_target else sweep.whole_plan(forms, args.language)
    sweep.compile_plan(files, args.language, args.output)
    found = list(faults(files, args.output))
    if args.assemble:
        found += rejections(files, args.output)
    print(f"{sum(map(len, files.values()))} kernels in {len(files)} files, {len(found)} faults")
    sys.exit("\n".join(found[:50]) or None)


if __name__ == "__main__":
    main()
