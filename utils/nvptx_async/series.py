"""The overlay as a series for `git am`, with our tests and docs where LLVM has its own."""

import os
import re
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from nvptx_async import overlay
from nvptx_async.overlay import Changes

TESTS = {
    "Bitcode": "llvm/test/Bitcode/NVVMAsync",
    "CodeGen/NVPTX": "llvm/test/CodeGen/NVPTX/Async",
    "CodeGenCUDA": "clang/test/CodeGenCUDA/NVPTXAsync",
    "Hazards": "clang/test/CodeGenCUDA/NVPTXHazards",
    "Sema": "clang/test/Sema/NVPTXAsync",
    "Transforms": "llvm/test/Transforms/NVVMAsync",
    "Verifier": "llvm/test/Verifier/NVPTX/Async",
}
# What LLVM's lit does not offer: the CUDA toolkit, this repository, and bash.
NEEDS_OUR_LIT = re.compile(
    rb"(RUN|DEFINE):.*(%(build|cuda|cutlass|nvshmem|python|root|stock)"
    rb"|[ '](clang|clang\+\+|cuobjdump|nvdisasm|ptxas|for) |[$<]\(|\$\?)"
)
DOCS = Path("llvm/docs/NVPTXAsync")
INDEX = b"""\
---
orphan: true
---

# NVPTX's asynchronous instructions

```{toctree}
:glob:
:maxdepth: 1

*
reference/*
```
"""
AUTHOR = ("-c", "user.name=nvptx-async", "-c", "user.email=nvptx-async@example.invalid")


def contents(folder: Path) -> dict[Path, bytes]:
    found = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder): path.read_bytes() for path in found}


def tests(project_root: Path) -> Changes:
    """Those of our tests that LLVM's lit can run."""
    changes: Changes = {}
    for ours, place in TESTS.items():
        files = contents(project_root / "test" / ours)
        if files:
            settings = Path("lit.local.cfg")
            common = (project_root / "utils/in-tree" / settings).read_bytes()
            files[settings] = b"\n".join(filter(None, [common, files.get(settings)]))
        changes |= {place / n: text for n, text in files.items() if not NEEDS_OUR_LIT.search(text)}
    return changes


def docs(project_root: Path) -> Changes:
    """The manual, with the examples that it links to inside its folder."""
    changes: Changes = {DOCS / "index.md": INDEX}
    for name, text in contents(project_root / "docs").items():
        changes[DOCS / name] = text.replace(b"](../examples/", b"](examples/")
    for name, text in contents(project_root / "examples").items():
        changes[DOCS / "examples" / name] = text
    return changes


def commits(tree: Path, project_root: Path, before: Changes) -> Iterator[tuple[str, Changes]]:
    """Each message with its changes, for `tree` as the changes `before` leave it."""
    yield (
        "[NVPTX] Add the files of the asynchronous instructions\n\n"
        "Nothing builds them yet. The patches that follow hook them in.",
        {name: (project_root / name).read_bytes() for name in overlay.files(project_root)},
    )
    done = dict(before)
    for name, text in overlay.patches(project_root).items():
        changes = overlay.patch(tree, {name: text}, done)
        done |= changes
        yield re.split(r"^(?:diff --git |--- )", text, flags=re.MULTILINE)[0], changes
    yield "[NVPTX] Test the asynchronous instructions", tests(project_root)
    yield "[NVPTX][docs] Describe the asynchronous instructions", docs(project_root)


def keep_carriage_returns(mail: bytes) -> bytes:
    """git am drops them from a plain mail, and a few of LLVM's tests have them."""
    if b"\r" not in mail:
        return mail
    header, _, body = mail.partition(b"\n\n")
    header = re.sub(rb"\nContent-Transfer-Encoding:.*", b"", header)
    quoted = re.sub(rb"[=\r\x80-\xff]", lambda match: b"=%02X" % match[0][0], body)
    return header + b"\nContent-Transfer-Encoding: quoted-printable\n\n" + quoted


def mails(tree: Path, before: Changes, series: list[tuple[str, Changes]]) -> dict[str, bytes]:
    """The name and text of a mail for each commit. Reads `tree`, and writes nothing there."""
    with tempfile.TemporaryDirectory() as folder:
        scratch, output = Path(folder, "scratch"), Path(folder, "output")
        scratch.mkdir()

        def git(*arguments: str | Path) -> None:
            # No settings of the user's may change the mails.
            env = {"PATH": os.environ.get("PATH", os.defpath), "GIT_CONFIG_NOSYSTEM": "1"}
            subprocess.run(["git", *AUTHOR, *arguments], cwd=scratch, env=env, check=True)

        git("init", "--quiet", "--initial-branch=main")
        base = {name: overlay.read(tree, name, before) for _, step in series for name in step}
        for message, changes in [("Base", base), *series]:
            for name, text in changes.items():
                (scratch / name).parent.mkdir(parents=True, exist_ok=True)
                if text is None:
                    (scratch / name).unlink(missing_ok=True)
                else:
                    (scratch / name).write_bytes(text)
            git("add", "--all")
            git("commit", "--quiet", "--allow-empty", "--cleanup=whitespace", "-m", message)
        git("format-patch", "--quiet", "--no-signature", "-o", output, f"HEAD~{len(series)}")
        return {str(name): keep_carriage_returns(text) for name, text in contents(output).items()}
