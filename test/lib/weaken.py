"""Delete or weaken each fence and wait of some CUDA files in turn, and say which get a warning.

The files are compiled to IR once. Each mutant is that IR less one source line's calls, through llc.
"""

import argparse
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

SYNC = re.compile(
    r"call [^@]*@llvm\.nvvm\."
    r"((?:wgmma|cp\.async|cp\.async\.bulk|tcgen05)\.(?:fence|commit|wait)[\w.]*"
    r"|fence\.proxy[\w.]*|mbarrier\.try\.wait[\w.]*)\((.*)\)(?:.*!srcloc (!\d+))?"
)


def mutants(ir: str) -> Iterator[tuple[str, str]]:
    """Pairs of a name and the changed module."""
    lines = ir.split("\n")
    sites: dict[tuple[str, str, str], list[int]] = {}
    for index, line in enumerate(lines):
        if call := SYNC.search(line):
            name, arguments, place = call.groups("")
            count = re.fullmatch(r"i\d+ (\d+)", arguments)
            sites.setdefault((name, count[1] if count else "", place), []).append(index)
    for (name, pending, _), indices in sites.items():
        deleted, weakened = lines.copy(), lines.copy()
        for index in indices:
            result = re.match(r"\s*(%\S+) = ", lines[index])
            deleted[index] = f"{result[1]} = or i1 true, true" if result else ""
            weakened[index] = re.sub(
                r"\((i\d+) (\d+)\)", lambda m: f"({m[1]} {int(m[2]) + 1})", lines[index], count=1
            )
        yield f"delete {name} {pending}".strip(), "\n".join(deleted)
        if pending:
            yield f"weaken {name} {pending}", "\n".join(weakened)


def warnings(ir: str, target: str) -> list[str]:
    command = ["llc", f"-mcpu={target}", "-nvptx-async-strict", "-filetype=null"]
    result = subprocess.run(command, input=ir, text=True, capture_output=True, check=True)
    return sorted(set(re.findall(r"warning: .*\[([\w-]+)\]$", result.stderr, re.MULTILINE)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", metavar="FILE:TARGET")
    for item in parser.parse_args().files:
        name, target = item.rsplit(":", 1)
        command = ["clang++", "--cuda-device-only", f"--cuda-gpu-arch={target}", "-O3", "-w"]
        ir = subprocess.check_output([*command, "-S", "-emit-llvm", name, "-o", "-"], text=True)
        print(f"{Path(name).name}: as written: {', '.join(warnings(ir, target)) or 'silent'}")
        for change, mutant in mutants(ir):
            print(f"  {change}: {', '.join(warnings(mutant, target)) or 'silent'}")


if __name__ == "__main__":
    main()
