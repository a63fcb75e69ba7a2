"""The overlay: our own files at their in-tree paths, and the patches that hook them in."""

import os
import re
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path

PROJECTS = ("llvm", "clang")
LEFT_BY_EDITORS = re.compile(r"^[.#]|(~|\.orig|\.rej)$")

# New contents for some files of a tree. None stands for a file that does not exist.
Changes = dict[Path, bytes | None]


class OverlayError(Exception):
    """The overlay does not fit the tree."""


def files(project_root: Path) -> list[Path]:
    """Our own files, relative to the root of an llvm-project checkout."""
    found = (path for project in PROJECTS for path in (project_root / project).rglob("*"))
    names = (path.relative_to(project_root) for path in found if path.is_file())
    return sorted(
        name
        for name in names
        if name.parts[1] != "patches" and not LEFT_BY_EDITORS.search(name.name)
    )


def patches(project_root: Path) -> dict[str, str]:
    """The name and text of each patch, in the order in which they apply."""
    return {
        str(path.relative_to(project_root)): path.read_text(encoding="utf-8")
        for project in PROJECTS
        for path in sorted((project_root / project / "patches").glob("*.patch"))
    }


def read(tree: Path, name: Path, changes: Changes) -> bytes | None:
    """What file `name` of `tree` holds after `changes`."""
    if name in changes:
        return changes[name]
    return (tree / name).read_bytes() if (tree / name).is_file() else None


def patch(
    tree: Path, series: Mapping[str, str], earlier: Changes | None = None, reverse: bool = False
) -> Changes:
    """What `series`, or undoing it, makes of `tree` after the `earlier` changes. Writes nothing.

    A file with CRLF line endings keeps them.
    """
    pattern = re.compile(r"^(?:--- a|\+\+\+ b)/([^\t\n]+)", re.MULTILINE)
    names = sorted({Path(name) for text in series.values() for name in pattern.findall(text)})
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        crlf = set()
        for name in names:
            if (contents := read(tree, name, earlier or {})) is None:
                continue
            if contents.count(b"\r\n") == contents.count(b"\n") > 0:
                crlf.add(name)
                contents = contents.replace(b"\r\n", b"\n")
            (scratch / name).parent.mkdir(parents=True, exist_ok=True)
            (scratch / name).write_bytes(contents)
        for title in reversed(list(series)) if reverse else series:
            if complaint := _git_apply(scratch, series[title], reverse):
                problem = "cannot be taken out of" if reverse else "does not apply to"
                raise OverlayError(f"{title} {problem} {tree}:\n{complaint}")
        changes = {name: read(scratch, name, {}) for name in names}
    return changes | {n: c.replace(b"\n", b"\r\n") for n in crlf if (c := changes[n]) is not None}


def _git_apply(folder: Path, text: str, reverse: bool) -> str:
    """Patch `folder`, whatever repository or git settings surround it, and say what failed."""
    result = subprocess.run(
        ["git", "apply", "--whitespace=nowarn", *(["--reverse"] if reverse else [])],
        input=text,
        cwd=folder,
        env={
            "PATH": os.environ.get("PATH", os.defpath),
            "GIT_CEILING_DIRECTORIES": str(folder.parent),
            "GIT_CONFIG_NOSYSTEM": "1",
        },
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    return (result.stderr.strip() or "git apply failed") if result.returncode else ""
