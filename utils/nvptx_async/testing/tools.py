"""The tools that RUN lines name, in our tests and in upstream's alike."""

import atexit
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from nvptx_async.testing.shell import plain

VERIFY = "-verify-machineinstrs"


def targets(tools: Path) -> list[str]:
    """The targets that the llc in `tools` has."""
    version = subprocess.check_output([tools / "llc", "--version"], text=True)
    return re.findall(r"^ +(\w+) +- ", version, re.MULTILINE)


def verifying(tools: Path, settings: Path | None = None) -> Path:
    """A folder whose llc and clang are those in `tools`, with the machine verifier on.

    clang also looks in `settings` for its .cfg files. The folder lasts as long as lit runs.
    """
    folder = Path(tempfile.mkdtemp(prefix="lit-"))
    atexit.register(shutil.rmtree, folder)
    driver = ["--start-no-unused-arguments", "-mllvm", VERIFY, "--end-no-unused-arguments"]
    driver += [f"--config-user-dir={settings}"] if settings else []
    for name in ("llc", "clang", "clang++"):
        tool = shlex.quote(str(tools / name))
        options = shlex.join([VERIFY] if name == "llc" else driver)
        (folder / name).write_text(
            "#!/bin/sh\n"
            f'[ "$1" != -cc1 ] || exec {tool} "$@" -mllvm {VERIFY}\n'
            f'exec {tool} {options} "$@"\n'
        )
        (folder / name).chmod(0o755)
    return folder


def use_tools(config: Any, folders: list[Path], resources: Path) -> None:
    """Take each tool from the first of `folders` that has it. `resources` are clang's."""
    path = [*map(str, folders), os.environ["PATH"]]
    config.environment["PATH"] = os.pathsep.join(path)
    config.environment["PYTHONDONTWRITEBYTECODE"] = "1"
    config.substitutions += [
        ("%clang_cc1", f"clang -cc1 -internal-isystem {plain(resources)}/include -nostdsysteminc"),
        ("%ptxas-verify", "ptxas -c -"),
        ("%python", shlex.quote(sys.executable)),
    ]
