"""Pack the examples, hardware tests and benchmarks for a machine with a Hopper GPU.

Copy the folder there and start its program `run`. That needs Python and a CUDA 13 driver, but no
network and none of this toolchain. Run utils/quickstart first.
"""

import argparse
import shutil
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from nvptx_async import runner
from nvptx_async.bench import ROOT, SOURCES, Tools, find_tools, run

MAX_BYTES = 40_000_000


@dataclass(frozen=True)
class Packer:
    """Each method makes the file `target` of the pack from `source`."""

    build: Path
    tools: Tools

    def program(self, source: Path, target: Path, *options: str) -> None:
        # With no PTX in it, a program runs on drivers that are older than the toolkit.
        link = ["--no-cuda-include-ptx=all", f"-L{self.tools.cuda}/lib64", "-lcudart_static", "-s"]
        run(self.tools.ours(source, *options, *link, "-o", target))

    def hardware_test(self, source: Path, target: Path) -> None:
        """The test's own RUN lines say how it is built."""
        with tempfile.TemporaryDirectory() as output:
            run([self.build / "bin/lit", "-v", "-Dhopper", f"-Doutput={output}", source])
            built = Path(output, "Hardware/Output", f"{source.name}.tmp")
            shutil.copy(built, target)
            shutil.rmtree(runner.cases_of(target), ignore_errors=True)
            if runner.cases_of(built).exists():
                sources = shutil.ignore_patterns("*.cu", "*.ll", "*.ptx")
                shutil.copytree(runner.cases_of(built), runner.cases_of(target), ignore=sources)

    def script(self, source: Path, target: Path) -> None:
        """NAME_peers.py calls our kernel in NAME_library.cu, and imports the other modules."""
        library = source.name.replace("_peers.py", "_library.cu")
        shared = (target.parent / library).with_suffix(".so")
        self.program(source.with_name(library), shared, "-shared", "-fPIC")
        shared.chmod(0o644)
        for module in source.parent.glob("*.py"):
            if not module.name.endswith("_peers.py"):
                shutil.copyfile(module, target.with_name(module.name))
        install(source, target)

    def recipes(self) -> dict[str, Callable[[Path], None]]:
        """How to make each program, by its path in the pack."""
        examples = [path for path in ROOT.glob("examples/*.cu") if "_sm1" not in path.name]
        kinds: list[tuple[str, Callable[[Path, Path], None], list[Path]]] = [
            ("examples", self.program, examples),
            ("tests", self.hardware_test, list(ROOT.glob("test/Hardware/*.cu"))),
            ("timings", self.program, [SOURCES / "gemm.cu"]),
            ("timings", self.script, list(SOURCES.glob("*_peers.py"))),
        ]
        return {
            f"{group}/{source.stem}": partial(make, source)
            for group, make, sources in kinds
            for source in sorted(sources)
        }


def install(source: Path, target: Path) -> None:
    shutil.copyfile(source, target)
    target.chmod(0o755)


def pack(packer: Packer, folder: Path, only: list[str]) -> None:
    recipes = packer.recipes()
    names = runner.select(list(recipes), only)
    if folder.exists() and any(folder.iterdir()) and not (folder / runner.LIST).exists():
        sys.exit(f"error: {folder} is neither empty nor a pack")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / runner.LIST).touch()
    install(Path(runner.__file__), folder / "run")
    for name in names:
        print(name, flush=True)
        target = folder / name
        target.parent.mkdir(exist_ok=True)
        target.unlink(missing_ok=True)
        recipes[name](target)
        present = [each for each in recipes if (folder / each).exists()]
        (folder / runner.LIST).write_text("".join(f"{each}\n" for each in present))

    size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    if size >= MAX_BYTES:
        sys.exit(f"error: {folder} has {size / 1e6:.1f} MB; the limit is {MAX_BYTES / 1e6:.0f}")
    print(f"Packed {size / 1e6:.1f} MB. Copy {folder} to the GPU machine and start its `run`.")


def main() -> None:
    parser = argparse.ArgumentParser(prog="utils/pack", description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder")
    parser.add_argument("folder", type=Path, help="a new folder, or a pack to update")
    parser.add_argument("only", nargs="*", help=runner.ONLY_HELP)
    options = parser.parse_args()
    try:
        pack(Packer(options.build, find_tools(options.build)), options.folder, options.only)
    except OSError as error:
        sys.exit(f"error: {error}")
