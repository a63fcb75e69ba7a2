"""Compare the machine code of each kernel header_X of a cubin with that of raw_X."""

import argparse
import difflib
from pathlib import Path

from nvptx_async import sass


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cubin", type=Path)
    kernels = {
        name: [instruction.text for instruction in code.instructions]
        for name, code in sass.functions(parser.parse_args().cubin).items()
    }
    for name in sorted(name.removeprefix("raw_") for name in kernels if name.startswith("raw_")):
        raw, header = kernels[f"raw_{name}"], kernels[f"header_{name}"]
        verdict = (
            "the same" if raw == header else "longer" if len(header) > len(raw) else "no longer"
        )
        print(f"{name}: {verdict}: {len(header)} instructions, and {len(raw)} from the builtins")
        for line in difflib.unified_diff(raw, header, "raw", "header", lineterm=""):
            print(line)


if __name__ == "__main__":
    main()
