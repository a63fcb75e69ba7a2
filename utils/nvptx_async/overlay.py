"""The overlay: our own files at their in-tree paths, and the patches that hook them in."""

import os
import re
import subprocess
import tempfile
from pathlib import Path

PROJECTS = ("llvm", "clang")


class PatchError(Exception):
    """A patch does not fit the tree."""


def files(project_root: Path) -> list[Path]:
    """Our own files, relative to the root of an llvm-project checkout."""
    found = (p.relative_to(project_root) for d in PROJECTS for p in (project_root / d).rglob("*"))
    return sorted(p for p in found if p.parts[1] != "patches" and (project_root / p).is_file())


def patches(project_root: Path) -> list[Path]:
    """The patches, in the order in which they apply."""
    return [p for d in PROJECTS for p in sorted((project_root / d / "patches").glob("*.patch"))]


def patched_files(tree: Path, series: list[Path]) -> dict[Path, bytes]:
    """What the files of `tree` would hold after `series`. Changes nothing in `tree`."""
    names = {
        Path(name)
        for patch in series
        for name in re.findall(r"^\+\+\+ b/(\S+)", patch.read_text(), re.MULTILINE)
    }
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        for name in names:
            if (tree / name).is_file():
                (scratch / name).parent.mkdir(parents=True, exist_ok=True)
                (scratch / name).write_bytes((tree / name).read_bytes())
        for patch in series:
            result = subprocess.run(
                ["git", "apply", "--ignore-whitespace", patch.resolve()],
                cwd=scratch,
                env={**os.environ, "GIT_CEILING_DIRECTORIES": str(scratch.parent)},
                capture_output=True,
                text=True,
                check=False,
            )
            if result.returncode:
                raise PatchError(f"{patch} does not apply to {tree}:\n{result.stderr.strip()}")
        return {name: (scratch / name).read_bytes() for name in sorted(names)}
