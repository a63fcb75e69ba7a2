"""Fills a folder for test/Hardware/wgmma-pipelines.cu: a cubin for each route, and the cases."""

import argparse
from pathlib import Path

import pipelines as p
from pipelines_check import RUNS, seed_range
from pipelines_random import generate
from pipelines_routes import ROUTES, assemble, compile_programs
from pipelines_values import INPUTS, TILES, UNWRITTEN_WORD, expectations


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seeds", type=seed_range, required=True, metavar="FIRST[-LAST]")
    options = parser.parse_args()

    programs = [generate(seed) for seed in options.seeds]
    for route in ROUTES:
        assemble(compile_programs(programs, route, options.folder).ptx)
    lines = [f"{p.OUT_BYTES // 4} {UNWRITTEN_WORD}"]
    for program in programs:
        for arguments, result in expectations(program, RUNS).items():
            words = result.words()
            numbers = [arguments.flags, arguments.n0, arguments.n1, len(words)]
            numbers += [number for pair in words.items() for number in pair]
            lines.append(" ".join([program.name, *map(str, numbers)]))
    (options.folder / "cases.txt").write_text("\n".join(lines) + "\n")
    (options.folder / "tiles.bin").write_bytes(TILES)
    (options.folder / "in.bin").write_bytes(INPUTS)


if __name__ == "__main__":
    main()
