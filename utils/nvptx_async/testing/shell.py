"""RUN lines in a checkout whose path has spaces.

lit pastes %s and %t into commands unquoted, so tests see such a folder through a link.
"""

import atexit
import shlex
import shutil
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

import lit.formats
import lit.Test


@cache
def plain(path: Path) -> Path:
    """A name for `path` that a shell command can hold unquoted. It lasts as long as lit runs."""
    # The LLVM source has a tilde in its name, which is harmless there.
    name = str(path).replace("~", "")
    if shlex.quote(name) == name:
        return path
    folder = tempfile.mkdtemp(prefix="lit-", dir="/tmp")
    atexit.register(shutil.rmtree, folder)
    link = Path(folder, "link")
    link.symlink_to(path)
    return link


class Shell(lit.formats.ShTest):  # type: ignore[misc]
    """Runs the tests under `source` in bash, with their temporary files under `output`.

    A test that names one of the `lacking` substitutions is unsupported.
    """

    def __init__(self, source: Path, output: Path, lacking: tuple[str, ...] = ()) -> None:
        super().__init__(execute_external=True)
        self.lacking = lacking
        output.mkdir(parents=True, exist_ok=True)
        self.source = plain(source)
        self.output = plain(output)

    def run(self, path: tuple[str, ...], config: Any, lit_config: Any) -> Any:
        suite = lit.Test.TestSuite(config.name, str(self.source), str(self.output), config)
        test = lit.Test.Test(suite, path, config)
        test.setResult(super().execute(test, lit_config))  # This honours XFAIL lines.
        return test.result

    def execute(self, test: Any, lit_config: Any) -> Any:
        text = Path(test.getSourcePath()).read_text(errors="replace")
        if needed := [name for name in self.lacking if name in text]:
            return lit.Test.Result(lit.Test.UNSUPPORTED, f"This build has no {needed[0]}")
        return self.run(test.path_in_suite, test.config, lit_config)
