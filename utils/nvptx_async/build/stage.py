"""Lay out LLVM with our overlay and patches, as a tree of links.

Only patched files are copies. The fetched source stays as it is, so checkouts can share it, and an
edit to one of our files needs no new staging.
"""

import argparse
import os
import shutil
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


def stage(source: Path, project_root: Path, patched: overlay.Changes, tree: Path) -> None:
    """Lay out the code in `tree`, touching only what has changed since the last time."""
    links = {name: source / name for folder in STAGED for name in walk(source, folder)}
    for name in overlay.files(project_root):
        if (source / name).exists():
            raise overlay.OverlayError(f"{name} is one of LLVM's files; change it with a patch")
        links[name] = project_root / name
    links = {name: target for name, target in links.items() if name not in patched}
    copies = {name: contents for name, contents in patched.items() if contents is not None}

    for name in set(walk(tree, ".")) - links.keys() - copies.keys():
        (tree / name).unlink()
    for name, contents in copies.items():
        write(tree / name, contents)
    for name, target in links.items():
        path = tree / name
        if path.is_symlink() and path.readlink() == target:
            continue
        if os.path.lexists(path) and target == source / name:
            # It was patched, or of another LLVM. A link would look older than its object file.
            write(path, target.read_bytes())
        else:
            path.unlink(missing_ok=True)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.symlink_to(target)


def stage_tests(source: Path, patched: overlay.Changes, tree: Path) -> None:
    """Make `tree` look like `source` with the `patched` files. All the rest is a few links."""
    shutil.rmtree(tree, ignore_errors=True)
    folders = {folder for name in patched for folder in name.parents} | {Path()}
    for folder in sorted(folders):
        (tree / folder).mkdir()
        for target in (source / folder).glob("*"):
            name = folder / target.name
            if name not in folders and name not in patched:
                (tree / name).symlink_to(target)
    for name, contents in patched.items():
        if contents is not None:
            write(tree / name, contents)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("project_root", type=Path)
    parser.add_argument("tree", type=Path, help="receives the code")
    parser.add_argument("tests", type=Path, help="receives upstream's tests")
    args = parser.parse_args()
    try:
        patched = overlay.patch(args.source, overlay.patches(args.project_root))
        tests = {name: patched.pop(name) for name in list(patched) if name.parts[1] == "test"}
        stage(args.source, args.project_root, patched, args.tree)
        stage_tests(args.source, tests, args.tests)
    except overlay.OverlayError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
