"""Compare the PTX of the tools on PATH with another build's, for the sweep and the examples."""

import argparse
import re
import shutil
import subprocess
import sys
from pathlib import Path

from nvptx_async import description, sweep


def compile_example(source: Path, tools: Path, cuda: Path, folder: Path) -> None:
    suffix = re.search(r"_sm(\d+)$", source.stem)
    number = int(suffix[1]) if suffix else 90
    gpu = f"sm_{number}{'a' if number >= 90 else ''}"
    command: list[str | Path] = [tools / "llc", f"-mcpu={gpu}"]
    if source.suffix == ".cu":
        command = [tools / "clang++", "-O3", "-S", "--cuda-device-only", f"--offload-arch={gpu}"]
        command.append(f"--cuda-path={cuda}")
    subprocess.run([*command, source, "-o", folder / f"{source.stem}.ptx"], check=True)


def code(path: Path) -> list[str]:
    """The words of a PTX file. Its comments name values, which only some builds of clang keep."""
    return re.sub(r"//.*", "", path.read_text()).split()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("description", "examples", "other", "cuda", "output"):
        parser.add_argument(name, type=Path)
    args = parser.parse_args()
    shutil.rmtree(args.output, ignore_errors=True)
    ours, theirs = args.output / "ours", args.output / "theirs"
    forms = description.load(args.description)
    plans = {language: sweep.whole_plan(forms, language) for language in sweep.LANGUAGES}
    for tools, folder in ((Path(), ours), (args.other, theirs)):
        for language, plan in plans.items():
            sweep.compile_plan(plan, language, folder / language, tools)
        for source in [*args.examples.glob("*.cu"), *args.examples.glob("*.ll")]:
            compile_example(source, tools, args.cuda, folder)
    names = sorted(path.relative_to(ours) for path in ours.rglob("*.ptx"))
    different = [name for name in names if code(ours / name) != code(theirs / name)]
    print(f"{len(names)} files, {len(different)} differ")
    sys.exit("\n".join(f"differ: {ours / name} {theirs / name}" for name in different) or None)


if __name__ == "__main__":
    main()
