"""Compare llc's verdicts on the legality matrix with the description's and with ptxas's."""

import argparse
import random
import re
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import matrix
from matrix import Case
from nvptx_async import description
from nvptx_async.kernels import IR_PRELUDE
from nvptx_async.sweep import Setting

# What we refuse although ptxas takes it.
STRICTER = [
    # The ISA has this kind only on the sm_120 family.
    r"mma\S*kind::f8f6f4\.f..\.e(4m3|5m2)\.e(4m3|5m2)",
    # The ISA allows this shape only selectors 0 and 1.
    r"mma\.sp\S*m16n8k32\.row\.col\.f32\.f16\.f16\.f32 .*, 2;",
    # No count is negative, and in IR 2^31 is.
    r"\S*wait_group\S* (-1|2147483648);",
    # ptxas would cut the offset to 32 bits.
    r"tcgen05\.(ld|st)\S*16x32bx2\S* .*, (-2147483649|2147483648)\b",
]


def run(*command: str | Path) -> tuple[int, str]:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    return done.returncode, done.stderr


def write_module(cases: Sequence[Case], path: Path) -> Path:
    kernels = (case.ir(serial) for serial, case in enumerate(cases))
    path.write_text(IR_PRELUDE + matrix.SYMBOLS + "".join(kernels))
    return path


def check_llc(cases: Sequence[Case], source: Path, *options: str) -> Iterator[str]:
    """One run gives each case its verdict, and leaves PTX only if there is no error."""
    output = write_module(cases, source).with_suffix(".ptx")
    output.unlink(missing_ok=True)
    status, log = run("llc", *cases[0].setting.llc_options(), *options, source, "-o", output)
    fails = any(case.verdict == "error" for case in cases)
    if status != fails or output.exists() == fails or "LLVM ERROR" in log:
        yield f"{source}: llc exits with {status}: {log[-600:]}"
        return
    said: dict[int, str] = {}
    pattern = r"^(error|warning): .*?in function 'form(\d+)': (operand|.*)"
    for severity, serial, subject in re.findall(pattern, log, re.MULTILINE):
        # A lone instruction may well be a hazard too.
        if severity == "error" or subject == "operand":
            said[int(serial)] = severity
    for serial, case in enumerate(cases):
        if said.get(serial, "") != case.verdict:
            yield f"{case}: expected '{case.verdict}' of llc, not '{said.get(serial, '')}'"


def check_ptxas(cases: Sequence[Case], path: Path, tally: Counter[str]) -> Iterator[str]:
    """ptxas reads each instruction, on a line of its own, and refuses what we refuse."""
    setting = cases[0].setting
    head = [f".version {setting.ptx / 10}", f".target {setting.target}", ".address_size 64"]
    head.append(f".visible .entry k() {{ {matrix.PTX_PRELUDE}")
    path.write_text("\n".join([*head, *(case.ptx() for case in cases), "ret; }\n"]))
    _, log = run("ptxas", f"-arch={setting.target.replace('sm', 'compute')}", path)
    if re.search(r"fatal +: (?!Ptx assembly aborted)", log):
        yield f"{path}: ptxas gave up: {log[-300:]}"
        return
    refused = dict(re.findall(r"line (\d+); error +: (.*)", log))
    for line, case in enumerate(cases, len(head) + 1):
        if (str(line) in refused) == (case.verdict == "error"):
            tally["equal"] += 1
        elif case.verdict != "error":
            yield f"{case}: ptxas says: {refused[str(line)]}"
        elif any(re.match(pattern, case.ptx()) for pattern in STRICTER):
            tally["stricter"] += 1
        else:
            yield f"{setting.name}: ptxas takes {case.ptx()[:200]}"


def check_setting(
    cases: Sequence[Case], folder: Path, assemble: bool, tally: Counter[str]
) -> Iterator[str]:
    setting = cases[0].setting
    stem = folder / setting.name
    legal = [case for case in cases if case.verdict != "error"]
    illegal = [case for case in cases if case.verdict == "error"]
    if legal:
        yield from check_llc(legal, Path(f"{stem}-legal.ll"))
    if illegal:
        # The verifier would stop the run before the back end had its say.
        yield from check_llc(illegal, Path(f"{stem}-illegal.ll"), "-disable-verify")
    if setting.target in matrix.RENAMED:
        return
    if spelt := [case for case in cases if case.has_ptx]:
        yield from check_ptxas(spelt, Path(f"{stem}-spelt.ptx"), tally)
    if (output := Path(f"{stem}-legal.ptx")).exists():
        arch = setting.target if assemble else setting.target.replace("sm", "compute")
        status, log = run("ptxas", "-O0", f"-arch={arch}", output, "-o", folder / "out.cubin")
        if status:
            yield f"{output}: does not assemble: {log[:600]}"


def check_no_abort(legal: Sequence[Case], illegal: Sequence[Case], folder: Path) -> Iterator[str]:
    """However they are run, the tools end with a result or an error."""
    good = write_module(legal, folder / "good.ll")
    bad = write_module(illegal, folder / "bad.ll")
    commands: list[tuple[str | Path, ...]] = [
        ("llc", good),
        ("llc", "-mcpu=sm_999", good),
        ("llc", "-mtriple=x86_64", good),
        ("opt", "-O2", good),
        ("opt", "-O2", "-mtriple=x86_64", good),
        *((tool, bad) for tool in ("llc", "opt")),
        *(("clang", "--target=nvptx64-nvidia-cuda", "-O1", "-S", file) for file in (good, bad)),
    ]
    for target in ("sm_90a", "sm_103a", "sm_120a"):
        commands += [
            ("llc", f"-mcpu={target}", option, good) for option in ("-mtriple=nvptx", "-O0")
        ]
    for command in commands:
        status, log = run(*command, "-o", folder / "out")
        if status not in (0, 1) or re.search("Stack dump|LLVM ERROR|error in backend", log):
            yield f"{' '.join(map(str, command))}: exits with {status}: {log[-600:]}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("description", type=Path)
    parser.add_argument("part", choices=("targets", "bounds"))
    parser.add_argument("output", type=Path)
    args = parser.parse_args()
    args.output.mkdir(parents=True, exist_ok=True)

    forms = description.load(args.description)
    kernels = matrix.samples(forms)
    generate = matrix.on_targets if args.part == "targets" else matrix.at_bounds
    cases = [case for kernel in kernels for case in generate(kernel)]
    files: dict[Setting, list[Case]] = defaultdict(list)
    for case in cases:
        files[case.setting].append(case)

    # ptxas reads all that llc writes. It is slow to make machine code, so that is for a sample.
    assembled = files.keys() if args.part == "bounds" else random.Random(0).sample(sorted(files), 8)
    tally: Counter[str] = Counter()
    found: list[str] = []
    for setting, members in files.items():
        found += check_setting(members, args.output, setting in assembled, tally)
    if args.part == "bounds":
        legal = [Case(kernel, cases[0].setting, "") for kernel in kernels]
        found += check_no_abort(legal, [c for c in cases if c.verdict == "error"], args.output)

    verdicts = Counter(case.verdict for case in cases)
    print(f"{len(cases)} cases: {verdicts['error']} errors, {verdicts['warning']} warnings")
    print(f"ptxas: {tally['equal']} equal verdicts, {tally['stricter']} where we are stricter")
    print(f"{len(found)} faults")
    sys.exit("\n".join(found) or None)


if __name__ == "__main__":
    main()
