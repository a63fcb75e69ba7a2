"""The tools that RUN lines name, in our tests and in upstream's alike."""

import os
import shlex
import sys
from pathlib import Path
from typing import Any

from nvptx_async.testing.shell import plain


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
