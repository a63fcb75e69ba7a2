"""Check PTX that was made from another project's code, and summarise its main loop.

No asynchronous instruction may be left as inline assembly, and ptxas may serialize nothing.
"""

import argparse
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from nvptx_async import sass

# From the PTX ISA, not from the description.
FAMILIES = re.compile(
    r"\b(wgmma|tcgen05|mbarrier|cp\.(reduce\.)?async|(st|red)\.async|fence\.(proxy|mbarrier_init)"
    r"|tensormap|prefetch\.tensormap|elect|mapa|setmaxnreg|(ld|st|mov)matrix|mma|bar|barrier"
    r"|clusterlaunchcontrol|griddepcontrol|createpolicy|multimem)\b[\w.:]*"
)
SLOWER = 1.02


def assemble(ptx: Path) -> tuple[sass.Code, sass.Code, str]:
    """The kernel with the shortest MMA loop, that loop, and what ptxas said."""
    functions, said = sass.assemble(ptx, "-v")
    loops = [(code, loop) for code in functions.values() for loop in code.mma_loops()]
    return *min(loops, key=lambda pair: len(pair[1])), said


def check(ptx: Path, stock: Path | None, longest: int | None) -> Iterator[str]:
    for block in re.findall(r"// begin inline asm(.*?)// end inline asm", ptx.read_text(), re.S):
        if left := FAMILIES.search(block):
            yield f"{left[0]} is left as inline assembly"
    kernel, loop, said = assemble(ptx)
    yield from (line for line in said.splitlines() if "(C75" in line)
    print(f"{ptx.stem}: local={kernel.local} loop: {loop}")
    if stock:
        _, before, _ = assemble(stock / ptx.name)
        print(f"  with the stock llc: {before}")
        longest = int(len(before) * SLOWER)
    if longest and len(loop) > longest:
        yield f"the main loop has {len(loop)} instructions, which is more than {longest}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ptx", type=Path, nargs="+")
    limit = parser.add_mutually_exclusive_group()
    limit.add_argument("--stock", type=Path, help="a folder of the same files from the stock llc")
    limit.add_argument("--longest", type=int, help="the limit on the main loop's instructions")
    args = parser.parse_args()
    faults = [f"{ptx}: {f}" for ptx in args.ptx for f in check(ptx, args.stock, args.longest)]
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
