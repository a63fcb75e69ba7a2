"""A small stand-in for LLVM, its installed libraries and our overlay."""

import difflib
import tempfile
import unittest
from pathlib import Path


def write(root: Path, files: dict[str, str]) -> None:
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(text.encode())


def diff(name: str, old: str | None, new: str) -> str:
    """A patch, with a reason on top, that turns file `name` from `old` into `new`."""
    lines = difflib.unified_diff(
        (old or "").splitlines(keepends=True),
        new.splitlines(keepends=True),
        "/dev/null" if old is None else f"a/{name}",
        f"b/{name}",
    )
    return "The reason.\n\n" + "".join(lines)


class FolderTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="a space ")))
