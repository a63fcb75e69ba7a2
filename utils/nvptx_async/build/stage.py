"""Lay out LLVM with our overlay and patches, as a tree of links.

Only patched files are copies. The fetched source stays as it is, so checkouts can share it, and an
edit to one of our files needs no new staging.
"""

import argparse
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from nvptx_async import overlay

STAGED = (
    "clang/include",
    "clang/lib",
    "clang/tools/clang-linker-wrapper",
    "clang/tools/clang-nvlink-wrapper",
    "clang/tools/driver",
    "llvm/include",
    "llvm/lib",
    "llvm/tools/llc",
    "llvm/tools/opt",
    "third-party/siphash",
)


def walk(root: Path, folder: str) -> Iterator[Path]:
    for parent, _, names in os.walk(root / folder):
        yield from (Path(parent, name).relative_to(root) for name in names)


def write(path: Path, contents: bytes) -> None:
    """Make `path` a file of its own, and touch it only if its contents change."""
    if path.is_symlink() or not path.exists() or path.read_bytes() != contents:
        path.unlink(missing_ok=True)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents)


def stage(source: Path, project_root: Path, tree: Path) -> None:
    copies = overlay.patched_files(source, overlay.patches(project_root))
    links = {name: source / name for folder in STAGED for name in walk(source, folder)}
    links |= {name: project_root / name for name in overlay.files(project_root)}

    for name in set(walk(tree, ".")) - links.keys() - copies.keys():
        (tree / name).unlink()
    for name, contents in copies.items():
        write(tree / name, contents)
    for name in links.keys() - copies.keys():
        path, target = tree / name, links[name]
        if path.is_symlink() and path.readlink() == target:
            continue
        if path.exists() and target.is_relative_to(source):
            # It was patched, or of another LLVM. A link would look older than its object file.
            write(path, target.read_bytes())
        else:
            path.unlink(missing_ok=True)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.symlink_to(target)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("project_root", type=Path)
    parser.add_argument("tree", type=Path)
    args = parser.parse_args()
    try:
        stage(args.source, args.project_root, args.tree)
    except overlay.PatchError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
