"""Run with build/bin/lit, which supplies the parameters. docs/building.md lists the options."""

import os
import platform
from pathlib import Path

if "build" not in lit_config.params:
    lit_config.fatal("run these tests with utils/check or build/bin/lit")

from nvptx_async.testing.shell import Shell, plain
from nvptx_async.testing.tools import targets, use_tools, verifying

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
output = Path(lit_config.params.get("output", build / "test")).resolve()
config.test_exec_root = str(output)
config.unsupported = "nvptx64" not in targets(next(f for f in folders if (f / "llc").exists()))

# Only the quick build has the stock tools, and the folders that it makes from them.
stock = lit_config.params.get("stock")
lacking = () if stock else ("%stock", "%build/stock", "%build/src", "%build/generated")
config.test_format = Shell(root / "test", output, lacking)
if stock:
    config.available_features.add("quick-build")
    config.substitutions.append(("%stock", stock))
if "compare" in lit_config.params:
    config.available_features.add("other-build")
    config.substitutions.append(
        ("%other", str(plain(Path(lit_config.params["compare"]).resolve())))
    )
if "verify" in lit_config.params:
    folders.insert(0, verifying(tools, build / "bin"))

use_tools(config, folders, resources)
config.environment["PYTHONPATH"] = os.pathsep.join([str(root / "utils"), str(root / "test/lib")])
config.substitutions += [
    ("%cuda_root", str(plain(cuda))),
    ("%cuda", f"clang++ -x cuda --cuda-device-only --cuda-path={plain(cuda)}"),
    ("%cutlass", str(plain(cutlass))),
    ("%nvshmem", str(plain(nvshmem))),
    ("%root", str(plain(root))),
    ("%build", str(plain(build))),
]
