"""Run with build/bin/lit, which supplies the parameters. -Dbin=DIR tests another toolchain."""

import os
import platform
from pathlib import Path

if "build" not in lit_config.params:
    lit_config.fatal("run these tests with utils/check or build/bin/lit")

from nvptx_async.testing.shell import Shell, plain
from nvptx_async.testing.tools import use_tools

root, build, tools, cuda, cutlass, nvshmem, resources = (
    Path(lit_config.params[name]).resolve()
    for name in ("root", "build", "bin", "cuda", "cutlass", "nvshmem", "resources")
)
folders = [tools, build / "bin"]
for tool in ("llc", "opt", "clang", "ptxas", "cuobjdump", "nvdisasm", "FileCheck"):
    if not any((folder / tool).exists() for folder in folders):
        lit_config.fatal(f"{tools} has no {tool}; utils/check builds and installs it")

config.name = "nvptx-async"
config.suffixes = [".c", ".cpp", ".cu", ".ll", ".mir", ".td", ".test"]
config.excludes = ["Inputs", "lib"]
config.available_features.add(f"{platform.machine()}-host")
config.test_exec_root = str(build / "test")
config.test_format = Shell(root / "test", build / "test")

use_tools(config, folders, resources)
config.environment["PYTHONPATH"] = os.pathsep.join([str(root / "utils"), str(root / "test/lib")])
config.substitutions += [
    ("%cuda_root", str(plain(cuda))),
    ("%cuda", f"clang++ -x cuda --cuda-device-only --cuda-path={plain(cuda)}"),
    ("%cutlass", str(plain(cutlass))),
    ("%nvshmem", str(plain(nvshmem))),
    ("%root", str(plain(root))),
    ("%build", str(plain(build))),
    ("%stock", lit_config.params["stock"]),
]
