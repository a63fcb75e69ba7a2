"""Compile and assemble the examples of the reference, each for the target that it names."""

import argparse
import re
import subprocess
from collections import defaultdict
from pathlib import Path

from nvptx_async.sweep import Setting

EXAMPLE = re.compile(r"```cuda\n// Compiles for (\w+) with PTX (\d)\.(\d)\.\n(.*?)```", re.DOTALL)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=Path, nargs="+")
    sources: dict[Setting, str] = defaultdict(lambda: "#include <stdint.h>\n")
    entries = examples = 0
    for page in parser.parse_args().pages:
        text = page.read_text()
        entries += text.count("\n## ")
        for match in EXAMPLE.finditer(text):
            examples += 1
            line = text.count("\n", 0, match.start(4)) + 1
            sources[Setting(match[1], int(match[2] + match[3]))] += (
                f'namespace n{examples} {{\n#line {line} "{page.name}"\n{match[4]}}}\n'
            )
    for setting, source in sources.items():
        clang = ["clang", *setting.clang_options(), "-D__device__=__attribute__((device))"]
        ptx = subprocess.check_output(
            [*clang, "-fgpu-rdc", "-O1", "-S", "-", "-o", "-"], input=source, text=True
        )
        ptxas = ["ptxas", "-c", f"-arch={setting.target}", "-", "-o", "/dev/null"]
        subprocess.run(ptxas, input=ptx, text=True, check=True)
    print(f"{examples} examples compile; {entries - examples} entries have none")


if __name__ == "__main__":
    main()
