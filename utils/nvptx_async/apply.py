"""Put our files and patches on an llvm-project checkout, or take them off again.

Nothing is written until every step is known to work. The file .nvptx-async.json in the checkout
records what was put there, so that a later version can replace it.
"""

import argparse
import hashlib
import json
import os
import re
import signal
import sys
from dataclasses import asdict, dataclass
from pathlib import Path

from nvptx_async import overlay, series
from nvptx_async.overlay import Changes, OverlayError

ROOT = Path(__file__).resolve().parents[2]
RECORD = Path(".nvptx-async.json")


@dataclass(frozen=True)
class Record:
    """One version of the overlay: the digests of its files, and the text of its patches."""

    files: dict[str, str]
    patches: dict[str, str]


def digest(contents: bytes) -> str:
    # git may change the line endings of a file once it has been committed.
    return hashlib.sha256(contents.replace(b"\r\n", b"\n")).hexdigest()


def describe(project_root: Path) -> Record:
    names = overlay.files(project_root)
    files = {str(name): digest((project_root / name).read_bytes()) for name in names}
    return Record(files, overlay.patches(project_root))


def version(path: Path) -> str:
    """The LLVM version that a CMake file sets, as MAJOR.MINOR."""
    return ".".join(re.findall(r"set\(LLVM_(?:VERSION_)?M(?:AJ|IN)OR (\d+)\)", path.read_text()))


def check_version(tree: Path) -> None:
    version_file = tree / "cmake/Modules/LLVMVersion.cmake"
    needed = [version_file, *(tree / project / "CMakeLists.txt" for project in overlay.PROJECTS)]
    wanted = version(ROOT / "cmake/Settings.cmake")
    if missing := [path.relative_to(tree) for path in needed if not path.is_file()]:
        raise OverlayError(f"{tree} is no llvm-project {wanted} checkout: it has no {missing[0]}")
    if (found := version(version_file)) != wanted:
        raise OverlayError(f"{tree} is LLVM {found}, but the patches are for LLVM {wanted}")


def applied(tree: Path, current: Record) -> Record:
    """The version of the overlay that `tree` has."""
    if (tree / RECORD).exists():
        try:
            return Record(**json.loads((tree / RECORD).read_text()))
        except (TypeError, ValueError) as error:
            raise OverlayError(f"{tree / RECORD} is damaged: {error}") from error
    # A fork may have committed our changes without the record.
    try:
        overlay.patch(tree, current.patches, reverse=True)
    except OverlayError:
        return Record({}, {})
    return current


def removal(tree: Path, previous: Record, current: Record) -> Changes:
    """The changes that take the `previous` version off `tree`."""
    changes = overlay.patch(tree, previous.patches, reverse=True)
    for name in previous.files:
        contents = overlay.read(tree, Path(name), {})
        known = (previous.files[name], current.files.get(name))
        if contents is not None and digest(contents) not in known:
            raise OverlayError(f"{tree / name} has changes that would be lost; move it away")
        changes[Path(name)] = None
    return changes | {RECORD: None}


def addition(tree: Path, project_root: Path, current: Record, earlier: Changes) -> Changes:
    """The changes that put the `current` version on `tree`, after the `earlier` ones."""
    changes = overlay.patch(tree, current.patches, earlier)
    for name in map(Path, current.files):
        ours = (project_root / name).read_bytes()
        present = overlay.read(tree, name, {})
        if present is not None and digest(present) == digest(ours):
            changes[name] = present
        elif overlay.read(tree, name, earlier) is None:
            changes[name] = ours
        else:
            raise OverlayError(f"{tree / name} exists and is not ours; move it away")
    return changes | {RECORD: json.dumps(asdict(current), indent=1).encode() + b"\n"}


def check_writable(path: Path) -> None:
    folder = next(parent for parent in path.parents if os.path.lexists(parent))
    if path.is_symlink() or path.is_dir() or not folder.is_dir():
        raise OverlayError(f"cannot write {path}: something else is in its way")
    if not all(os.access(p, os.W_OK) for p in (path, folder) if p.exists()):
        raise OverlayError(f"cannot write {path}: permission denied")


def write(path: Path, contents: bytes | None) -> None:
    if contents is not None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents)
        return
    path.unlink()
    for folder in path.parents:
        if any(folder.iterdir()):
            break
        folder.rmdir()


def plan(tree: Path, project_root: Path, undo: bool) -> Changes:
    """The files to write or remove, all of them checked."""
    check_version(tree)
    current = describe(project_root)
    changes = removal(tree, applied(tree, current), current)
    if not undo:
        changes |= addition(tree, project_root, current, changes)
    changes = {name: new for name, new in changes.items() if new != overlay.read(tree, name, {})}
    for name in changes:
        check_writable(tree / name)
    return changes


def write_series(tree: Path, project_root: Path, folder: Path) -> None:
    """Write the mails that put the overlay on `tree`, or on `tree` less any that it has."""
    check_version(tree)
    if folder.exists() and any(folder.iterdir()):
        raise OverlayError(f"{folder} is not empty, and git am would take older patches too")
    current = describe(project_root)
    before = removal(tree, applied(tree, current), current)
    record: Changes = {RECORD: addition(tree, project_root, current, before)[RECORD]}
    commits = list(series.commits(tree, project_root, before))
    commits.append(("Record the version of nvptx-async\n\nutils/apply can then update it.", record))
    mails = series.mails(tree, before, [(message, step) for message, step in commits if step])
    for name, contents in mails.items():
        write(folder / name, contents)
        print("wrote", folder / name)


def main(project_root: Path = ROOT) -> None:
    parser = argparse.ArgumentParser(prog="utils/apply", description=__doc__)
    parser.add_argument("tree", metavar="DIR", type=Path, help="the root of the checkout")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--undo", action="store_true", help="take our changes off")
    mode.add_argument(
        "--series", metavar="OUT", type=Path, help="leave DIR as it is; write patches for git am"
    )
    args = parser.parse_args()
    try:
        if args.series:
            write_series(args.tree, project_root, args.series)
            return
        changes = plan(args.tree, project_root, args.undo)
    except (OverlayError, OSError) as error:
        sys.exit(f"error: {error}\nNothing was changed.")
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Half of the changes would be of no use.
    for name, contents in sorted(changes.items()):
        write(args.tree / name, contents)
        print("removed" if contents is None else "wrote", name)
    if not changes:
        print("Nothing to undo." if args.undo else "Already up to date.")
