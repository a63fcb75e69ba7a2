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
# Many files include these, but our change to them is narrow: only files that match are stale.
# test/Build/numbering.test checks that the rest of each is as installed.
NARROW = {
    INTRINSIC_COUNT: rb"\bnum_intrinsics\b",
    # The patches change builtins' targets and types, and add or move none.
    "clang/include/clang/Basic/BuiltinsNVPTX.inc": rb'BuiltinsNVPTX.inc"\n#undef GET_BUILTIN_INFOS',
    # New GPUs renumber those after sm_90a. An enumerator can only be named with its scope.
    "clang/include/clang/Basic/OffloadArch.h": rb"\bOffloadArch::(?!UN|SM_90\b)|Is\w+OffloadArch\(",
    # New CUDA versions come last, so only the two that name the latest change.
    "clang/include/clang/Basic/Cuda.h": rb"\bCudaVersion::\w+_SUPPORTED\b",
    # It uses both: inline in version(), and for a bitset that keeps its size.
    "clang/include/clang/Driver/CudaInstallationDetector.h": rb"\bCudaInstallation\W+version\(",
}
CONFIG = "llvm/include/llvm/Config/config.h"


class PlanError(Exception):
    """The quick build cannot show that its result would be right."""


def holds_intrinsic_ids(table: Table) -> bool:
    """Whether a new nvvm intrinsic changes `table`. Targets are numbered in alphabetical order."""
    options = " ".join(table.options)
    prefix = re.search(r"-intrinsic-prefix=(\w+)", options)
    return prefix[1] >= "nvvm" if prefix else bool(re.search(r"-gen-intrinsic|-isel", options))


class Plan:
    def __init__(self, tree: Tree, stock: Path, generated: Path) -> None:
        self.tree = tree
        self.generated = generated
        self.edited = {name for name in tree.files if differs(tree.root / name, stock / name)}
        self.edited_tables = {n for n, table in tree.tables.items() if self._reads_edited(table)}
        self.renumbered = {n for n, table in tree.tables.items() if holds_intrinsic_ids(table)}
        self.changed_tables = self.edited_tables | self.renumbered
        if unknown := sorted(name for name in self.edited_tables if "${" in name):
            raise PlanError(f"cannot tell which files include {unknown[0]}, which a patch changes")
        configured = {str(path.relative_to(generated)) for path in generated.rglob("*.def")}
        changed = self.edited | self.changed_tables | configured
        changed -= NARROW.keys()
        users = re.compile(b"|".join(NARROW.values()))
        code = [name for name in tree.files if name.endswith((".cpp", ".h", ".inc", ".def"))]
        changed |= {
            name
            for name in code
            if name not in NARROW and users.search((tree.root / name).read_bytes())
        }
        self.included_by = defaultdict(set)
        for name in code:
            for include in tree.includes(name):
                self.included_by[include].add(name)
        self.stale = self._includers(changed)

    def _reads_edited(self, table: Table) -> bool:
        # Every target reads the intrinsics, but takes only their numbers from them.
        read = closure([table.input], lambda n: set() if n == INTRINSICS else self.tree.includes(n))
        return table.input.startswith(NVPTX) or not self.edited.isdisjoint(read - {INTRINSICS})

    def _includers(self, changed: set[str]) -> set[str]:
        return closure(changed, self.included_by.__getitem__)

    def library_sources(self, archives: list[Path]) -> list[str]:
        """The stale files of the linked libraries, and all of the NVPTX back end."""
        found: list[str] = []
        for archive in archives:
            sources = self.tree.sources(self.tree.libraries[archive.stem.removeprefix("lib")])
            members = subprocess.check_output(["ar", "t", archive], text=True).split()
            known = {os.path.basename(name) + ".o" for name in sources}
            if unknown := [m for m in members if m.endswith(".cpp.o") and m not in known]:
                raise PlanError(f"cannot tell whether {archive} is stale: no source for {unknown}")
            found += self.stale.intersection(sources)
        for folder in self.tree.libraries.values():
            if folder.startswith(NVPTX):
                found += self.tree.sources(folder)
        return sorted(set(found))

    def check_config(self, sources: list[str]) -> None:
        """Refuse code that reads a setting which our stand-in for config.h does not give."""
        template = (self.tree.root / f"{CONFIG}.cmake").read_text()
        missing = set(re.findall(r"^#(?:cmake)?define\w* +([A-Z_][A-Z_0-9]+)", template, re.M))
        missing -= set(re.findall(r"\w+", (self.generated / CONFIG).read_text()))
        readers = self._includers({CONFIG}).intersection(sources)
        for name in sorted(closure(readers, self.tree.includes) & self.tree.files):
            text = re.sub(r"//.*", "", (self.tree.root / name).read_text())
            if used := sorted(missing.intersection(re.findall(r"\w+", text))):
                raise PlanError(f"{name} reads {', '.join(used)}; add that to cmake/config.h.in")

    def table_calls(self, sources: list[str], prefix: Path) -> Iterator[str]:
        """Provide every public table, and the private ones that `sources` include."""
        included = closure(sources, self.tree.includes)
        for name, table in sorted(self.tree.tables.items()):
            public = "/include/" in name
            root, after = "${SRC}", ""
            if name not in self.changed_tables:
                root = "${PROJECT_BINARY_DIR}/stock"
                installed = prefix / name.partition("/")[2]
                if public and "${" not in name and installed.exists():
                    yield f'plan_installed_table("{installed}" {name})'
                if public:
                    continue
            elif not public and name not in self.edited_tables:
                # The host's tables are slow to make, and only the numbering can change them.
                after = f" AFTER {INTRINSIC_COUNT}"
            if public or name in included:
                paths = f'"{root}" {table.input} {name}'
                yield f"plan_table({table.tool} {paths}{after} OPTIONS {' '.join(table.options)})"

    def calls(self, archives: list[Path], prefix: Path) -> Iterator[str]:
        targets = {"recompiled": self.library_sources(archives)}
        targets |= {tool: self.tree.sources(folder) for tool, folder in TOOLS.items()}
        sources = [name for names in targets.values() for name in names]
        self.check_config(sources)
        yield from self.table_calls(sources, prefix)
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
    parser.add_argument("prefix", type=Path, help="where they are installed")
    parser.add_argument("generated", type=Path, help="holds the headers that CMake configured")
    parser.add_argument("output", type=Path)
    parser.add_argument("archives", nargs="+", type=Path, help="the libraries that are linked")
    args = parser.parse_args()
    try:
        plan = Plan(Tree(args.tree), args.stock, args.generated)
        calls = list(plan.calls(args.archives, args.prefix))
    except PlanError as error:
        sys.exit(f"The quick build would be unsound: {error}")
    args.output.write_text("".join(f"{call}\n" for call in calls))


if __name__ == "__main__":
    main()
