"""Read what the quick build needs to know from an LLVM tree: its CMake lists and its includes."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

LIBRARY = re.compile(r"add_(llvm_component_library|llvm_target|clang_library)\(\s*(\w+)")
TABLEGEN = re.compile(r"set\(LLVM_TARGET_DEFINITIONS (\S+)\)|\b(clang_)?tablegen\(([^)]*)\)")
# Conditions are ignored, and a macro that names a .def file counts: too many edges are harmless.
INCLUDE = re.compile(rb'^[ \t#]*(?:include[ \t]*["<]|define \w+ "(?=\S+\.def"))([^">\n]+)', re.M)


@dataclass(frozen=True)
class Table:
    """One run of TableGen. Paths are relative to the root of the tree."""

    tool: str
    input: str
    output: str
    options: tuple[str, ...]


class Tree:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.files = {
            os.path.relpath(os.path.join(parent, name), root)
            for parent, _, names in os.walk(root)
            for name in names
        }
        self.lists = {
            os.path.dirname(name): re.sub(r"#.*", "", (root / name).read_text())
            for name in sorted(self.files)
            if name.endswith("/CMakeLists.txt")
        }
        self.tables = {table.output: table for table in self._tables()}
        self.libraries = {
            ("LLVM" if kind == "llvm_target" else "") + name: folder
            for folder, text in self.lists.items()
            for kind, name in LIBRARY.findall(text)
        }
        self.includes = cache(self._includes)

    def _tables(self) -> Iterator[Table]:
        for folder, text in self.lists.items():
            source = ""
            for definitions, clang, call in TABLEGEN.findall(text):
                source = definitions or source
                words = call.replace('"', "").split()
                if clang:
                    source = words[words.index("SOURCE") + 1]
                    words = ["CLANG", *words[: words.index("SOURCE")]]
                if words:
                    path = source.replace("${LLVM_MAIN_INCLUDE_DIR}", "/llvm/include")
                    path = path.replace("${PROJECT_SOURCE_DIR}", "/llvm")
                    path = os.path.normpath(os.path.join(folder, path)).lstrip("/")
                    yield Table(words[0], path, f"{folder}/{words[1]}", tuple(words[2:]))

    def sources(self, folder: str) -> list[str]:
        """The C++ files that the CMake list of `folder` names."""
        names = (f"{folder}/{name}" for name in re.findall(r"[\w/.-]+\.cpp\b", self.lists[folder]))
        return sorted(self.files.intersection(names))

    def _includes(self, name: str) -> set[str]:
        """Every path that an include of file `name` may mean, whether it exists or not."""
        if name not in self.files:
            return set()
        folders = (os.path.dirname(name), private_folder(name), "llvm/include", "clang/include")
        return {
            os.path.normpath(f"{folder}/{include.decode()}")
            for include in INCLUDE.findall((self.root / name).read_bytes())
            for folder in folders
        }


def closure(names: Iterable[str], neighbours: Callable[[str], set[str]]) -> set[str]:
    """`names`, and all that `neighbours` leads to from them."""
    seen = set(names)
    pending = list(seen)
    while pending:
        new = neighbours(pending.pop()) - seen
        seen |= new
        pending += new
    return seen


def private_folder(name: str) -> str:
    """The folder of private headers that file `name` has on its include path."""
    parts = Path(name).parent.parts
    return "/".join(parts[: 4 if parts[1:3] == ("lib", "Target") else 3])
