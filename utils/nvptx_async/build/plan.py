"""Derive what the quick build must generate and compile, and write it as CMake calls.

An installed object is stale when its source, or anything that it includes, differs from what it
was built with. All that follows from the staged tree: no file is listed by hand.
"""

import argparse
import filecmp
import os
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from nvptx_async.build.tree import Table, Tree, closure, private_folder

TOOLS = {
    "llc": "llvm/tools/llc",
    "opt": "llvm/tools/opt",
    "clang": "clang/tools/driver",
    "clang-linker-wrapper": "clang/tools/clang-linker-wrapper",
    "clang-nvlink-wrapper": "clang/tools/clang-nvlink-wrapper",
}
NVPTX = "llvm/lib/Target/NVPTX"
INTRINSICS = "llvm/include/llvm/IR/Intrinsics.td"
INTRINSIC_COUNT = "llvm/include/llvm/IR/IntrinsicEnums.inc"
# Nearly every file includes these, but our change to them is one name: only its users are stale.
NARROW = {INTRINSIC_COUNT: rb"\bnum_intrinsics\b"}


def holds_intrinsic_ids(table: Table) -> bool:
    """Whether a new nvvm intrinsic changes `table`. Targets are numbered in alphabetical order."""
    options = " ".join(table.options)
    prefix = re.search(r"-intrinsic-prefix=(\w+)", options)
    return prefix[1] >= "nvvm" if prefix else bool(re.search(r"-gen-intrinsic|-isel", options))


class Plan:
    def __init__(self, tree: Tree, stock: Path, generated: Path) -> None:
        self.tree = tree
        self.edited = {name for name in tree.files if differs(tree.root / name, stock / name)}
        self.changed_tables = {
            name
            for name, table in tree.tables.items()
            if holds_intrinsic_ids(table) or self._reads_edited_file(table)
        }
        configured = {str(path.relative_to(generated)) for path in generated.rglob("*.def")}
        changed = self.edited | self.changed_tables | configured
        changed -= NARROW.keys()
        users = re.compile(b"|".join(NARROW.values()))
        self.code = [name for name in tree.files if name.endswith((".cpp", ".h", ".inc", ".def"))]
        changed |= {
            name
            for name in self.code
            if name not in NARROW and users.search((tree.root / name).read_bytes())
        }
        self.stale = self._includers(changed)

    def _reads_edited_file(self, table: Table) -> bool:
        # Every target reads the intrinsics, but takes only their numbers from them.
        read = closure([table.input], lambda n: set() if n == INTRINSICS else self.tree.includes(n))
        return table.input.startswith(NVPTX) or not self.edited.isdisjoint(read - {INTRINSICS})

    def _includers(self, changed: set[str]) -> set[str]:
        included_by = defaultdict(set)
        for name in self.code:
            for include in self.tree.includes(name):
                included_by[include].add(name)
        return closure(changed, included_by.__getitem__)

    def library_sources(self, archives: list[Path]) -> list[str]:
        """The stale files of the linked libraries, and all of the NVPTX back end."""
        found = []
        for archive in archives:
            sources = self.tree.sources(self.tree.libraries[archive.stem.removeprefix("lib")])
            members = subprocess.check_output(["ar", "t", archive], text=True).split()
            known = {os.path.basename(name) + ".o" for name in sources}
            if unknown := [m for m in members if m.endswith(".cpp.o") and m not in known]:
                sys.exit(f"cannot tell whether {archive} is stale: no source for {unknown}")
            found += self.stale.intersection(sources)
        for folder in self.tree.libraries.values():
            if folder.startswith(NVPTX):
                found += self.tree.sources(folder)
        return sorted(set(found))

    def table_calls(self, sources: list[str]) -> Iterator[str]:
        """The tables that `sources` include, less those that are installed and unchanged."""
        for name in sorted(closure(sources, self.tree.includes) & self.tree.tables.keys()):
            table = self.tree.tables[name]
            root, after = "${SRC}", ""
            if name not in self.changed_tables:
                if "/include/" in name:
                    continue
                root = "${PROJECT_BINARY_DIR}/stock"
            elif "/lib/Target/" in name and not name.startswith(NVPTX):
                # The host's tables are slow to make, and only the numbering can change them.
                after = f" AFTER {INTRINSIC_COUNT}"
            options = " ".join(table.options)
            yield f'plan_table({table.tool} "{root}" {table.input} {name}{after} OPTIONS {options})'

    def calls(self, archives: list[Path]) -> Iterator[str]:
        targets = {"recompiled": self.library_sources(archives)}
        targets |= {tool: self.tree.sources(folder) for tool, folder in TOOLS.items()}
        yield from self.table_calls([name for names in targets.values() for name in names])
        for target, names in targets.items():
            yield from (f"plan_sources({target} {private_folder(name)} {name})" for name in names)


def differs(staged: Path, stock: Path) -> bool:
    if staged.is_symlink():
        return staged.readlink() != stock
    return not stock.exists() or not filecmp.cmp(staged, stock, shallow=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path, help="the staged tree")
    parser.add_argument("stock", type=Path, help="the source of the installed libraries")
    parser.add_argument("generated", type=Path, help="holds the headers that CMake configured")
    parser.add_argument("output", type=Path)
    parser.add_argument("archives", nargs="+", type=Path, help="the libraries that are linked")
    args = parser.parse_args()
    plan = Plan(Tree(args.tree), args.stock, args.generated)
    args.output.write_text("".join(f"{call}\n" for call in plan.calls(args.archives)))


if __name__ == "__main__":
    main()
