"""Breaks random pipelines, and checks that the compiler warns.

Each loses one fence, commit or wait, or has one wait weakened, so that it is no longer right as
written. The PTX must obey the rules of wgmma and compute the right values all the same. A warning
is due if the compiler had to add a fence or a wait for that. It is not always due otherwise: the
optimizer may have deleted the offending access, or moved it to a safe place.

With --ptxas, this also lists the pipelines with no warning that ptxas complains of when they are
written as inline assembly, and did not before they were broken.
"""

import argparse
import random
import sys
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path

import pipelines as p
from pipelines_check import ptx_faults, seed_range
from pipelines_order import is_right
from pipelines_random import generate
from pipelines_routes import ROUTES, compile_programs, complaints


def _mutants(program: p.Program) -> Iterator[p.Program]:
    """The program with one mistake, in each possible way, in a seeded order."""
    edits: list[tuple[int, int, p.Block]] = []
    for number, block in enumerate(p.blocks(program.body)):
        for index, statement in enumerate(block):
            if isinstance(statement, p.Sync):
                edits.append((number, index, []))
                if statement.pending is not None:
                    edits.append((number, index, [p.Sync(statement.kind, statement.pending + 1)]))
    random.Random(program.name).shuffle(edits)
    for number, index, replacement in edits:
        mutant = deepcopy(program)
        list(p.blocks(mutant.body))[number][index : index + 1] = replacement
        yield mutant


def broken(program: p.Program) -> p.Program | None:
    """None if the program has so much synchronization that it can lose any one piece."""
    return next((mutant for mutant in _mutants(program) if not is_right(mutant)), None)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where to leave the sources and the PTX")
    parser.add_argument("routes", nargs="+", choices=[r for r in ROUTES if r != "clang-O0"])
    parser.add_argument("--seeds", type=seed_range, required=True, metavar="FIRST[-LAST]")
    parser.add_argument("--ptxas", action="store_true")
    options = parser.parse_args()

    right = [generate(seed) for seed in options.seeds]
    wrong = [mutant for mutant in map(broken, right) if mutant]
    flagged: set[str] = set()
    if options.ptxas:
        before, after = (
            complaints(compile_programs(programs, "asm-O3", options.folder).ptx)
            for programs in (right, wrong)
        )
        flagged = after.keys() - before.keys()

    failed = False
    for route in options.routes:
        compiled = compile_programs(wrong, route, options.folder)
        warned = compiled.warned()
        faults = {
            (name, "unwarned" if kind == "order" else kind): details
            for name, kind, details in ptx_faults(wrong, compiled.ptx, exact=True)
            if kind != "order" or name not in warned
        }
        for (name, kind), details in faults.items():
            print(f"{route}: {name}: {kind}: {details}")
        print(f"{route}: {len(wrong)} wrong pipelines, {len(warned)} warned, {len(faults)} faults")
        if options.ptxas:
            missed = sorted(flagged - warned)
            print(f"{route}: ptxas flags {len(flagged)}, of which {len(missed)} unwarned:", *missed)
        failed |= bool(faults)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
