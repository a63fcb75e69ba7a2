"""Refuse an LLVM source tree that is not the one the installed libraries were built from."""

import argparse
import filecmp
import sys
from pathlib import Path


def mismatch(source: Path, prefix: Path, version: str) -> str | None:
    """Say how `source` differs from the packages installed under `prefix`, if it does."""
    changelog = source / "debian/changelog"
    if not changelog.is_file():
        return "it is not Debian's source package, whose patches the libraries have"
    found = changelog.read_text().partition("(")[2].partition(")")[0]
    if found != version:
        return f"it is version {found}"
    for project in ("llvm", "clang"):
        headers = source / project / "include"
        for installed in (prefix / "include" / project).rglob("*.*"):
            header = headers / installed.relative_to(prefix / "include")
            if header.is_file() and not filecmp.cmp(header, installed, shallow=False):
                return f"{header} differs from {installed}"
    return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("prefix", type=Path)
    parser.add_argument("version")
    args = parser.parse_args()
    if reason := mismatch(args.source, args.prefix, args.version):
        sys.exit(f"{args.source} is not the source of the installed LLVM {args.version}: {reason}")


if __name__ == "__main__":
    main()
