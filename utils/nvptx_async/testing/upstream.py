"""Run upstream's tests on our tools. A failure is excused only if the stock tools share it."""

import copy
import os
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import lit.Test

from nvptx_async.testing.shell import Shell
from nvptx_async.testing.tools import targets, use_tools, verifying

SUFFIXES = {".c", ".cl", ".cpp", ".cu", ".hip", ".ll", ".mir", ".py"}
# Generators whose output has RUN lines. Upstream does not run them either.
GENERATORS = {"cmpxchg.py", "fence.py"}
SUBSTITUTIONS = [
    ("%clangxx", "clang++"),
    ("%clang", "clang"),
    ("%itanium_abi_triple", "x86_64-unknown-linux-gnu"),
    ("%ms_abi_triple", "x86_64-pc-windows-msvc"),
]


def features(tools: Path, ptxas: Path) -> set[str]:
    """What REQUIRES and %if may ask about: our targets, and what our ptxas can assemble."""

    def ask(tool: Path, option: str) -> str:
        return subprocess.check_output([tool, option], text=True)

    return {
        "ptxas",
        "shell",
        "system-linux",
        *(f"{target}-registered-target" for target in targets(tools)),
        *(["asserts"] if "with assertions" in ask(tools / "llc", "--version") else []),
        *(f"ptxas-isa-{version}" for version in ask(ptxas, "--list-version").split()),
        *(f"ptxas-{gpu}" for gpu in re.findall(r"'(sm_\w+)'", ask(ptxas, "--help"))),
    }


def last_run_line(result: Any) -> list[str]:
    return re.findall(r"RUN: at line \d+", result.output)[-1:]


class Toolchain:
    """One set of tools, with the copy of the tests that goes with it."""

    def __init__(self, config: Any, folders: list[Path], resources: Path, shell: Shell) -> None:
        self.shell = shell
        self.config = copy.deepcopy(config)
        self.config.substitutions = []
        use_tools(self.config, folders, resources)
        self.config.substitutions += SUBSTITUTIONS

    def run(self, name: Path, lit_config: Any, ptxas: bool = True) -> Any:
        config = copy.copy(self.config)
        config.available_features = {
            feature for feature in config.available_features if ptxas or "ptxas" not in feature
        }
        return self.shell.run(name.parts, config, lit_config)


class UpstreamTests:
    """A lit test format. The tests are those that `patterns` match, and those that we patch."""

    def __init__(self, ours: Toolchain, stock: Toolchain, patterns: list[str]) -> None:
        self.ours = ours
        self.stock = stock
        tree = ours.shell.source
        # The rest of the tree is links into the fetched source.
        copies = (Path(parent, name) for parent, _, names in os.walk(tree) for name in names)
        self.patched = {path.relative_to(tree) for path in copies if not path.is_symlink()}
        matched = {path.relative_to(tree) for pattern in patterns for path in tree.glob(pattern)}
        self.names = sorted(
            name
            for name in matched | self.patched
            if name.suffix in SUFFIXES and name.name not in GENERATORS
            if "Inputs" not in name.parts
        )

    def getTestsInDirectory(
        self, suite: Any, folder: tuple[str, ...], lit_config: Any, config: Any
    ) -> Iterator[Any]:
        self.depth = len(folder)
        for name in self.names:
            yield lit.Test.Test(suite, folder + name.parts, config)

    def execute(self, test: Any, lit_config: Any) -> Any:
        name = Path(*test.path_in_suite[self.depth :])
        # Where ptxas rejects stock PTX too, the remaining RUN lines must still get their turn.
        for ptxas in (True, False):
            result = self.ours.run(name, lit_config, ptxas)
            if not result.code.isFailure or name in self.patched:
                return result
            stock = self.stock.run(name, lit_config, ptxas)
            if stock.code != result.code or last_run_line(stock) != last_run_line(result):
                return result
        return lit.Test.Result(lit.Test.XFAIL, f"The stock tools fail alike.\n{result.output}")


def use_upstream_tests(config: Any, params: dict[str, str], patterns: list[str]) -> None:
    build, tools, stock, resources = (
        Path(params[name]).resolve() for name in ("build", "bin", "stock", "resources")
    )
    config.available_features = features(tools, build / "bin/ptxas")

    def path(first: Path) -> list[Path]:
        return [verifying(first), first] if "verify" in params else [first]

    output = build / "test/Upstream"
    ours = Shell(build / "upstream", output / "ours")
    theirs = Shell(build / "stock", output / "stock")
    config.test_format = UpstreamTests(
        Toolchain(config, [*path(tools), build / "bin", stock], resources, ours),
        Toolchain(config, [*path(stock), build / "bin"], resources, theirs),
        patterns,
    )
