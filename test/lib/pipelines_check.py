"""Compiles pipelines that are right as written, and checks what comes out.

The PTX must obey the rules of wgmma and compute the right values. Except at clang -O0, it must run
exactly the fences, commits and waits of its source, and the compiler must have nothing to say.
The tools come from PATH.
"""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

import pipelines as p
from pipelines_machine import Machine, MachineError
from pipelines_random import chain, generate
from pipelines_reduce import reduce
from pipelines_routes import ROUTES, ToolError, compile_programs, complaints
from pipelines_values import expectations
from ptx_contract import Checker
from ptx_contract_parser import Function, parse

RUNS = 4

# The name of a program, the kind of fault, and the details.
Fault = tuple[str, str, str]


def _run_faults(program: p.Program, function: Function, exact: bool) -> Iterator[Fault]:
    for arguments, expected in expectations(program, RUNS).items():
        try:
            result = Machine(function, arguments).run()
        except MachineError as error:
            yield program.name, "values", f"with {arguments}, {error}"
            return
        if result.out != expected.out and result.words() != expected.words():
            yield program.name, "values", f"the output is wrong with {arguments}"
        if exact and result.trace != expected.trace:
            yield program.name, "order", f"{result.trace} ran in place of {expected.trace}"


def _ptxas_faults(programs: list[p.Program], ptx: Path) -> Iterator[Fault]:
    """ptxas complains of some right programs, so a complaint counts if inline assembly has none."""
    ours = complaints(ptx)
    if suspects := [program for program in programs if program.name in ours]:
        peer = complaints(compile_programs(suspects, "asm-O3", ptx.parent).ptx)
        for name in sorted(ours.keys() - peer.keys()):
            yield name, "ptxas", f"{ours[name]}, which inline assembly does not get"


def faults(programs: list[p.Program], route: str, folder: Path, ptxas: bool) -> Iterator[Fault]:
    exact = route != "clang-O0"
    try:
        compiled = compile_programs(programs, route, folder)
        if ptxas:
            yield from _ptxas_faults(programs, compiled.ptx)
    except ToolError as error:
        yield "all", "tool", str(error)
        return
    if exact and compiled.messages:
        yield "all", "remark", compiled.messages
    yield from ptx_faults(programs, compiled.ptx, exact)


def ptx_faults(programs: list[p.Program], ptx: Path, exact: bool) -> Iterator[Fault]:
    """With `exact`, any change to the order of fences, wgmmas, commits and waits is one too."""
    functions = {function.name: function for function in parse(ptx.read_text())}
    for program in programs:
        for violation in Checker(functions[program.name]).violations():
            yield program.name, "contract", f"line {violation.line}: {violation.message}"
        yield from _run_faults(program, functions[program.name], exact)


def seed_range(text: str) -> range:
    first, _, last = text.partition("-")
    return range(int(first), int(last or first) + 1)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where to leave the sources and the PTX")
    parser.add_argument("routes", nargs="+", choices=(*ROUTES, "asm-O3", "raised-O3"))
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--seeds", type=seed_range, metavar="FIRST[-LAST]")
    source.add_argument("--chain", type=int, metavar="LENGTH")
    parser.add_argument("--ptxas", action="store_true", help="ask ptxas for its opinion too")
    parser.add_argument("--reduce", metavar="KIND", help="shrink the first seed's fault")
    parser.add_argument("--skip", type=int, action="append", default=[], metavar="SEED")
    options = parser.parse_args()

    if options.seeds:
        programs = [generate(seed) for seed in options.seeds if seed not in options.skip]
    else:
        programs = [chain(options.chain)]
    if options.reduce:

        def fails(program: p.Program) -> bool:
            found = faults([program], options.routes[0], options.folder, options.ptxas)
            return any(kind == options.reduce for _, kind, _ in found)

        programs = [reduce(programs[0], fails)]

    failed = False
    for route in options.routes:
        first: dict[tuple[str, str], str] = {}
        for name, kind, details in faults(programs, route, options.folder, options.ptxas):
            first.setdefault((name, kind), details)
        for (name, kind), details in first.items():
            print(f"{route}: {name}: {kind}: {details}")
        print(f"{route}: {len(programs)} pipelines, {len(first)} faults")
        failed |= bool(first)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
