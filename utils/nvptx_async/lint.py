"""Run every formatter and linter on our own files, and on none of LLVM's."""

import argparse
import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from nvptx_async import overlay, venv

FOLDERS = (".ci", "clang", "examples", "llvm", "test", "utils")
PROGRAMS = (".c", ".cpp", ".cu")
HEADERS = (".cuh", ".h")
# Tests and examples follow CUDA's names, and define functions only for others to look at.
NOT_FOR_PROGRAMS = "-readability-identifier-naming,-misc-use-internal-linkage"


@dataclass(frozen=True)
class Job:
    title: str
    command: Sequence[str | Path]
    # The stock clang-tidy does not know our builtins, and some tests are wrong on purpose.
    may_not_compile: bool = False

    def findings(self) -> str:
        result = subprocess.run(
            self.command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False
        )
        if self.may_not_compile and "Error while processing" in result.stdout:
            return "".join(re.findall(r"^.* \[(?!clang-diag)[\w,-]+\]\n", result.stdout, re.M))
        return (result.stdout or "failed") if result.returncode else ""


class Linters:
    """Works in the root of the repository."""

    def __init__(self, build: Path, llvm_tools: Path, cache: Path) -> None:
        self.build = build
        self.llvm_tools = llvm_tools
        self.python = venv.install(Path("cmake/linters.txt").resolve(), cache) / "bin/python"
        found = (path for folder in FOLDERS for path in Path(folder).rglob("*") if path.is_file())
        self.files = sorted(path for path in found if "__pycache__" not in path.parts)
        self.cxx = [path for path in self.files if path.suffix in PROGRAMS + HEADERS]
        self.py = self._written_in("python", ".py", ".cfg")

    def _written_in(self, language: str, *suffixes: str) -> list[Path]:
        shebang = re.compile(rb"#!.*" + language.encode())
        return [p for p in self.files if p.suffix in suffixes or shebang.match(p.read_bytes())]

    def format(self) -> Iterator[Job]:
        ruff = [str(self.python), "-m", "ruff"]
        yield Job("clang-format", [self.llvm_tools / "clang-format", "-i", *self.cxx])
        yield Job("ruff imports", [*ruff, "check", "--no-cache", "--select=I", "--fix", *self.py])
        yield Job("ruff format", [*ruff, "format", "--no-cache", *self.py])

    def check(self, includes: list[Path]) -> Iterator[Job]:
        ruff = [str(self.python), "-m", "ruff"]
        mypy = [str(self.python), "-m", "mypy", f"--cache-dir={self.build}/mypy"]
        yield Job("clang-format", [self.llvm_tools / "clang-format", "-n", "-Werror", *self.cxx])
        yield Job("ruff format", [*ruff, "format", "--no-cache", "--diff", *self.py])
        yield Job("ruff", [*ruff, "check", "--no-cache", *self.py])
        yield Job("mypy", [*mypy, "utils/nvptx_async", "test/lib"])
        yield Job("shellcheck", ["shellcheck", "-x", *self._written_in("sh", ".sh")])
        yield from self._tidy_overlay()
        yield from self._tidy_programs(includes)

    def _tidy(self) -> list[str | Path]:
        return [self.llvm_tools / "clang-tidy", "--quiet", "--config-file=.clang-tidy"]

    def _tidy_overlay(self) -> Iterator[Job]:
        ours = overlay.files(Path())
        headers = [name for name in ours if name.suffix in HEADERS]
        # clang-tidy does not look into system headers, which saves most of its time.
        flags = [f"--system-header-prefix={project}/" for project in overlay.PROJECTS]
        flags += [
            f"--no-system-header-prefix={Path(*name.parts[2:])}"
            for name in headers
            if name.parts[1] == "include"
        ]
        # libstdc++ 12's stable_sort calls a function that it has deprecated itself.
        flags += ["-Wall", "-Wextra", "-Wno-unused-parameter", "-Wno-deprecated-declarations"]
        options = [
            *(f"--extra-arg={flag}" for flag in flags),
            f"--header-filter=/({'|'.join(name.name for name in headers)})$",
            f"-p={self.build}",
        ]
        commands = json.loads((self.build / "compile_commands.json").read_text())
        compiled = {Path(command["file"]) for command in commands}
        for name in (name for name in ours if name.suffix == ".cpp"):
            staged = self.build / "src" / name
            if staged not in compiled:
                sys.exit(f"{name} is not built: no patch adds it to a CMakeLists.txt")
            yield Job(f"clang-tidy {name}", [*self._tidy(), *options, staged])

    def _tidy_programs(self, includes: list[Path]) -> Iterator[Job]:
        common = ["-w", "-ferror-limit=0", "-Itest/lib", "-Iclang/lib/Headers"]
        common += [f"-isystem{p}" for p in includes]
        languages = {
            ".c": ["--target=nvptx64"],
            ".cpp": ["-std=c++20"],
            ".cu": ["-std=c++20", "--cuda-host-only", f"--config={self.build}/bin/clang.cfg"],
        }
        options = [f"--checks={NOT_FOR_PROGRAMS}", "--header-filter=.*"]
        for path in self.cxx:
            if path.suffix in PROGRAMS and path.parts[0] not in overlay.PROJECTS:
                command = [*self._tidy(), *options, path, "--", *common, *languages[path.suffix]]
                yield Job(f"clang-tidy {path}", command, may_not_compile=True)


def run(jobs: list[Job], workers: int) -> None:
    failed = 0
    with ThreadPoolExecutor(workers) as pool:
        for job, findings in zip(jobs, pool.map(Job.findings, jobs), strict=True):
            print(f"FAILED {job.title}\n{findings}" if findings else f"ok {job.title}", flush=True)
            failed += bool(findings)
    if failed:
        sys.exit(f"{failed} of {len(jobs)} linter runs failed; utils/check --format fixes layout")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("root", "build", "llvm_tools", "cache"):
        parser.add_argument(name, type=Path)
    parser.add_argument("includes", nargs="*", type=Path, help="headers that tests include")
    parser.add_argument("--format", action="store_true", help="rewrite the files")
    args = parser.parse_args()
    os.chdir(args.root)
    linters = Linters(args.build, args.llvm_tools, args.cache)
    if args.format:
        run(list(linters.format()), workers=1)
    else:
        run(list(linters.check(args.includes)), len(os.sched_getaffinity(0)))


if __name__ == "__main__":
    main()
