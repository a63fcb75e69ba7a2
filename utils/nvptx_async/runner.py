#!/usr/bin/env python3
"""Run the programs of a pack on GPU 0: first the checks, then the timings.

The exit status is 0 only if all that were chosen ran and passed.
"""

# utils/pack copies this file into the pack, so it imports only the standard library.

import argparse
import contextlib
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

LIST = "programs.txt"
# The seconds that a program of each group gets.
LIMITS = {"examples": 30, "tests": 45, "timings": 120}
ALIASES = {"check": ["examples", "tests"], "time": ["timings"]}
ONLY_HELP = "`check`, `time`, or names of groups and programs; the default is all"
# How long a killed program has to go. The driver may never let it.
GRACE = 5
SHOWN_LINES = 12


def cases_of(program: Path) -> Path:
    """If this folder exists, it is the program's argument."""
    return program.with_name(f"{program.name}.cases")


def select(programs: list[str], only: list[str]) -> list[str]:
    """Programs are named GROUP/NAME, and keep their order."""
    chosen = set() if only else set(programs)
    for word in only:
        wanted = set(ALIASES.get(word, [word]))
        found = {name for name in programs if wanted & {name, *name.split("/")}}
        if not found:
            sys.exit(f"error: no program matches '{word}'; there are: {' '.join(programs)}")
        chosen |= found
    return [name for name in programs if name in chosen]


def environment() -> dict[str, str]:
    """Adds the NVIDIA libraries that came with PyTorch, so that all timings use one cuBLAS."""
    folders = [str(lib) for site in sys.path for lib in Path(site).glob("nvidia/*/lib")]
    path = os.pathsep.join(filter(None, [os.environ.get("LD_LIBRARY_PATH"), *folders]))
    return {**os.environ, "LD_LIBRARY_PATH": path, "PYTHONUNBUFFERED": "1"}


def execute(program: Path, limit: float) -> tuple[str, str]:
    """Returns the verdict and the output."""
    # Unbuffered, the output of a program that hangs ends with the case that it is in.
    command: list[str | Path] = ["stdbuf", "-o0"] if shutil.which("stdbuf") else []
    command += [program, cases_of(program)] if cases_of(program).exists() else [program]
    with tempfile.TemporaryFile() as file:
        try:
            process = subprocess.Popen(command, stdout=file, stderr=file, env=environment())
        except OSError as error:
            return "FAILED", str(error)
        try:
            status = process.wait(limit)
        except subprocess.TimeoutExpired:
            status = None
            process.kill()
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(GRACE)
        file.seek(0)
        output = file.read().decode(errors="replace").rstrip()
    if status is None:
        return "TIMED OUT", output
    if output.startswith("not run:"):
        return "NOT RUN", output
    if status < 0:
        output = f"{output}\n{signal.strsignal(-status)}".lstrip()
    return "FAILED" if status else "passed", output


def excerpt(name: str, verdict: str, output: str) -> list[str]:
    lines = output.splitlines()
    if name.startswith("timings/"):
        return lines
    if verdict == "passed":
        return lines[-1:]
    half = SHOWN_LINES // 2
    return lines if len(lines) <= SHOWN_LINES else [*lines[:half], "...", *lines[-half:]]


def describe_gpu() -> str:
    query = ["nvidia-smi", "--id=0", "--query-gpu=name,driver_version,power.limit"]
    try:
        return subprocess.check_output([*query, "--format=csv,noheader"], text=True, timeout=10)
    except (OSError, subprocess.SubprocessError):
        return "nvidia-smi finds no GPU"


def seconds(text: str) -> float:
    if not float(text) > 0:
        raise argparse.ArgumentTypeError("must be above 0")
    return float(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help=ONLY_HELP)
    parser.add_argument("--total", type=seconds, default=460, help="seconds for all (460)")
    parser.add_argument("--each", type=seconds, help="seconds for a program (30 to 120)")
    parser.add_argument("--log", default=os.devnull, help="a file for the whole output")
    options = parser.parse_intermixed_args()
    deadline = time.monotonic() + options.total
    folder = Path(__file__).resolve().parent
    try:
        names = select((folder / LIST).read_text().split(), options.only)
        log = Path(options.log).open("w", buffering=1)  # noqa: SIM115
    except OSError as error:
        sys.exit(f"error: {error}")
    if not names:
        sys.exit(f"error: {folder} holds no programs")

    gpu = describe_gpu().strip()
    print(gpu, file=log)
    print(gpu, flush=True)
    verdicts: Counter[str] = Counter()
    for name in names:
        start = time.monotonic()
        limit = min(options.each or LIMITS[name.partition("/")[0]], deadline - start)
        verdict, output = (
            execute(folder / name, limit) if limit > 0 else ("NOT RUN", "the total time is up")
        )
        verdicts[verdict] += 1
        title = f"{name}: {verdict} ({time.monotonic() - start:.1f} s)"
        print(title, output, sep="\n", file=log)
        print(title, *excerpt(name, verdict, output), sep="\n  ", flush=True)
    print(", ".join(f"{count} {verdict.lower()}" for verdict, count in verdicts.items()))
    sys.exit(set(verdicts) != {"passed"})


if __name__ == "__main__":
    main()
