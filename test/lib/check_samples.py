"""Compile and assemble every fenced CUDA, C++ and LLVM sample of some Markdown pages.

A sample is a whole file for sm_90a, unless the file of contexts has an entry for its section or its
page. See test/Docs/Inputs/contexts.txt. A line that a comment marks with "error" or "warning" must
get a message with those words, and without such lines the sample must compile with none.
"""

import argparse
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

LANGUAGES = {"c++": "cuda", "cpp": "cuda", "cu": "cuda", "cuda": "cuda", "llvm": "llvm"}
BLOCK_OR_HEADING = re.compile(r"^ *```(\S*)[^\n]*\n(.*?)^ *```$|^#+ ([^\n]*)", re.M | re.S)
# In IR the comment stands above its line.
MARKED = {
    "cuda": re.compile(r"^.*// (error|warning)(?:: (.*))?$", re.M),
    "llvm": re.compile(r"^ *; (error|warning)(?:: (.*))?\n.*$", re.M),
}


@dataclass(frozen=True)
class Sample:
    page: Path
    section: str
    line: int
    language: str
    text: str

    def source(self, marked: bool) -> str:
        text = self.text if marked else MARKED[self.language].sub("", self.text)
        return f'#line {self.line} "{self.page}"\n{text}' if self.language == "cuda" else text


@dataclass
class Unit:
    """One file to compile: some samples in their context."""

    context: str = "SAMPLES"
    gpu: str = "sm_90a"
    samples: list[Sample] = field(default_factory=list)

    def source(self, marked: bool) -> str:
        pending = [sample.source(marked) for sample in self.samples]

        def fill(place: re.Match[str]) -> str:
            count = len(pending) if place[0] == "SAMPLES" else 1
            return "\n" + "".join(pending.pop(0) for _ in range(count))

        text = re.sub(r"\bSAMPLES?\b", fill, self.context)
        if pending:
            sys.exit(f"{self.samples[0].page}: a context has no place for one of its samples")
        return text

    def compile(self, marked: bool, options: list[str]) -> tuple[bool, str]:
        """Whether the unit compiles and assembles, and the messages."""
        command = ["llc", "-mtriple=nvptx64-nvidia-cuda", f"-mcpu={self.gpu}"]
        if self.samples[0].language == "cuda":
            # Relocatable code keeps device functions that nothing calls, but has no setmaxnreg.
            keep = [] if "__global__" in self.source(marked) else ["-fgpu-rdc"]
            command = ["clang++", "-x", "cuda", "--cuda-device-only", f"--offload-arch={self.gpu}"]
            command += ["-include", "cuda.h", "-include", "stdint.h", "-O2", "-S", *keep, *options]
        text, messages = self.source(marked), ""
        ptxas = ["ptxas", f"-arch={self.gpu}", "-", "-o", "/dev/null"]
        for step in ([*command, "-", "-o", "-"], ptxas):
            result = subprocess.run(step, input=text, capture_output=True, text=True, check=False)
            text, messages = result.stdout, messages + result.stderr
            if result.returncode:
                return False, messages
        return True, messages

    def faults(self, options: list[str]) -> Iterator[str]:
        place = f"{self.samples[0].page}:{self.samples[0].line}"
        compiles, messages = self.compile(False, options)
        if not compiles or messages:
            yield f"{place}: the sample does not compile cleanly\n{messages}"
        if marks := [mark for s in self.samples for mark in MARKED[s.language].findall(s.text)]:
            messages = self.compile(True, options)[1]
            for severity, words in marks:
                wanted = ".*".join(map(re.escape, words.split()))
                if not re.search(f"^(.*:\\d+: )?{severity}: .*{wanted}", messages, re.M):
                    yield f"{place}: the sample lacks its {severity}: {words}\n{messages}"


def samples(page: Path) -> Iterator[Sample]:
    text, section = page.read_text(), ""
    for match in BLOCK_OR_HEADING.finditer(text):
        if match[3]:
            section = "-".join(re.findall(r"\w+", match[3].lower()))
        elif match[1] in LANGUAGES:
            line = text.count("\n", 0, match.start(2)) + 1
            yield Sample(page, section, line, LANGUAGES[match[1]], match[2])


def units(pages: list[Path], contexts: str) -> list[Unit]:
    entries = re.findall(r"^--- (\S+) (\S+)\n(.*?)(?=^--- |\Z)", contexts, re.M | re.S)
    named = {name: Unit(context, gpu) for name, gpu, context in entries}
    alone = []
    for sample in (sample for page in pages for sample in samples(page)):
        page = sample.page.name
        if unit := named.get(f"{page}#{sample.section}", named.get(page)):
            unit.samples.append(sample)
        else:
            alone.append(Unit(samples=[sample]))
    if unused := [name for name, unit in named.items() if not unit.samples]:
        sys.exit(f"no sample has the context {unused[0]}")
    return [*named.values(), *alone]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=Path, nargs="+")
    parser.add_argument("--contexts", type=Path)
    parser.add_argument("--clang", action="append", default=[], help="an option for clang")
    parser.add_argument("--print", action="store_true", help="only print the samples")
    args = parser.parse_args()
    found = units(args.pages, args.contexts.read_text() if args.contexts else "")
    if args.print:
        print(*(unit.source(marked=False) for unit in found))
        return
    faults = [fault for unit in found for fault in unit.faults(args.clang)]
    print(f"{sum(len(unit.samples) for unit in found)} samples, {len(faults)} faults")
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
