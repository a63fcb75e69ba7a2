"""Make Triton generate its PTX with our llc. It needs only this file and Triton 3.6 or later."""

from __future__ import annotations

import hashlib
import importlib
import re
import shutil
import struct
import subprocess
from contextvars import ContextVar
from pathlib import Path
from typing import Any

# The last that the stock llc knows too.
LATEST_PTX = 90

# LLVM 22 reads only those decimal literals that are exact, and no words.
_FLOAT = re.compile(
    r'(?P<skip>"[^"]*"|;.*|[%@!][-\w.$]+|[-\w.$]+:)'
    r"|\b(?P<type>half|bfloat|float|double)\b"
    r"|(?<![\w.])(?P<value>[-+]inf|[-+]qnan|f0x[0-9A-Fa-f]+|[-+]?\d+\.\d*(?:[eE][-+]?\d+)?)(?![\w.])"
)


def _hexadecimal(literal: str, kind: str) -> str:
    """`literal` as LLVM 22 writes the bits of a number of type `kind`."""
    if literal.startswith("f0x"):
        data = bytes.fromhex(literal[3:])
    else:
        value = float(literal.replace("qnan", "nan"))
        data = struct.pack({"half": ">e", "double": ">d"}.get(kind, ">f"), value)
        if kind == "bfloat":
            data = ((int.from_bytes(data, "big") + 0x8000) >> 16).to_bytes(2, "big")
    if kind == "float":
        data = struct.pack(">d", *struct.unpack(">f", data))
    return {"half": "0xH", "bfloat": "0xR"}.get(kind, "0x") + data.hex().upper()


def for_llvm_22(ir: str) -> str:
    """Rewrite the floating-point literals of later versions of LLVM."""
    kind = "double"

    def rewrite(match: re.Match[str]) -> str:
        nonlocal kind
        kind = match["type"] or kind
        return _hexadecimal(match["value"], kind) if match["value"] else match[0]

    return _FLOAT.sub(rewrite, ir)


def use_llc(llc: str | Path) -> None:
    """From now on, compile NVIDIA kernels with `llc`, which is a path or a name on PATH."""
    found = shutil.which(llc)
    if not found:
        raise FileNotFoundError(f"no llc at {llc}")
    nvidia: Any = importlib.import_module("triton.backends.nvidia.compiler")
    stat = Path(found).stat()
    build = hashlib.sha1(f"{found} {stat.st_size} {stat.st_mtime_ns}".encode()).hexdigest()

    # Triton names an old PTX version to LLVM, and afterwards writes the true one into the text.
    version: ContextVar[int] = ContextVar("version")
    plain_make_ptx = nvidia.CUDABackend.make_ptx

    def make_ptx(backend: Any, ir: str, metadata: Any, options: Any, capability: int) -> Any:
        version.set(nvidia.get_ptx_version_from_options(options, backend.target.arch))
        return plain_make_ptx(backend, ir, metadata, options, capability)

    def translate(
        ir: str, triple: str, cpu: str, _features: str, flags: Any, fuse: bool, *_: Any, **__: Any
    ) -> str:
        command = [found, "-O3", f"-mtriple={triple}", f"-mcpu={cpu}"]
        command.append(f"-mattr=+ptx{min(version.get(), LATEST_PTX)}")
        command += [f"-fp-contract={'fast' if fuse else 'on'}", *{f"-{flag}" for flag in flags}]
        if "-p3:32" in ir and "nvptx-short-ptr" not in flags:
            command.append("-nvptx-short-ptr")
        return subprocess.check_output(command, input=for_llvm_22(ir), text=True)

    nvidia.CUDABackend.make_ptx = make_ptx
    nvidia.llvm.translate_to_asm = translate
    # Triton's cache must not mix these kernels with its own.
    plain_hash = nvidia.CUDABackend.hash
    nvidia.CUDABackend.hash = lambda backend: f"{plain_hash(backend)}-{build}"
