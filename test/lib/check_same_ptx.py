"""Compare our llc with the stock one, on upstream's tests that use no described instruction."""

import argparse
import re
import shlex
import subprocess
import sys
from pathlib import Path

from nvptx_async import description

# Inline assembly that the back end reads.
ASSEMBLY = re.compile(r"\basm\b.*(griddepcontrol|\.tensor|wgmma|mbarrier|tcgen05)")


def llc_options(test: str) -> list[str] | None:
    """The options of the first RUN line that compiles the test itself to PTX."""
    for command in re.findall(r"RUN: *llc ([^|\n]*)", re.sub(r"\\\n.*?RUN:", "", test)):
        options = re.sub(r"<? *%s|-o[ =]*\S+|2>&1|> *\S+", "", command)
        if "%s" in command and not re.search(r"%|-(debug|print|stop|start|run-pass)", options):
            return shlex.split(options)
    return None


def compile_with(llc: Path, options: list[str], test: Path) -> bytes | None:
    # Some of upstream's instructions fail the machine verifier, which lit may have turned on.
    command: list[str | Path] = [llc, *options, "-verify-machineinstrs=0", test, "-o", "-"]
    result = subprocess.run(command, capture_output=True, check=False)
    return None if result.returncode else result.stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("description", type=Path)
    parser.add_argument("stock", type=Path, help="the stock llc")
    parser.add_argument("tests", type=Path, help="a folder of tests")
    args = parser.parse_args()
    described = tuple({form.intrinsic + "." for form in description.load(args.description)})
    compared, different = 0, []
    for test in sorted(args.tests.glob("*.ll")):
        text = test.read_text(errors="replace")
        called = set(re.findall(r"@(llvm\.nvvm\.[\w.]+)", text))
        options = llc_options(text)
        if options is None or ASSEMBLY.search(text):
            continue
        if any(f"{name}.".startswith(described) for name in called):
            continue
        if wanted := compile_with(args.stock, options, test):
            compared += 1
            if compile_with(Path("llc"), options, test) != wanted:
                different.append(f"differs: llc {shlex.join(options)} {test}")
    print(f"{compared} files, {len(different)} differ")
    sys.exit("\n".join(different) or None)


if __name__ == "__main__":
    main()
