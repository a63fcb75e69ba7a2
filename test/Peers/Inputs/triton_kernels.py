"""Matmul and attention kernels in Triton, compiled ahead of time with no GPU."""

import argparse
import os
from pathlib import Path

import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget

import nvptx_async.triton


@triton.jit
def matmul(a, b, c, k_size, M: tl.constexpr, N: tl.constexpr, K: tl.constexpr):
    row, column = tl.program_id(0) * M, tl.program_id(1) * N
    total = tl.zeros((M, N), tl.float32)
    for k in range(tl.cdiv(k_size, K)):
        total = tl.dot(a.load([row, k * K]), b.load([column, k * K]).T, total)
    c.store([row, column], total.to(tl.bfloat16))


@triton.jit
def specialized_matmul(a, b, c, size, M: tl.constexpr, N: tl.constexpr, K: tl.constexpr):
    """It makes its own tensor maps. On sm_100 it has warps of their own for the loads."""
    left = tl.make_tensor_descriptor(a, [size, size], [size, 1], [M, K])
    right = tl.make_tensor_descriptor(b, [size, size], [size, 1], [N, K])
    out = tl.make_tensor_descriptor(c, [size, size], [size, 1], [M, N])
    row, column = tl.program_id(0) * M, tl.program_id(1) * N
    total = tl.zeros((M, N), tl.float32)
    for k in tl.range(0, size, K, warp_specialize=True):
        total = tl.dot(left.load([row, k]), right.load([column, k]).T, total)
    out.store([row, column], total.to(tl.bfloat16))


@triton.jit
def pointer_matmul(a, b, c, k_size, M: tl.constexpr, N: tl.constexpr, K: tl.constexpr):
    rows = tl.program_id(0) * M + tl.arange(0, M)
    columns = tl.program_id(1) * N + tl.arange(0, N)
    total = tl.zeros((M, N), tl.float32)
    for k in range(0, k_size, K):
        ks = k + tl.arange(0, K)
        left = tl.load(a + rows[:, None] * k_size + ks[None, :])
        right = tl.load(b + columns[None, :] * k_size + ks[:, None])
        total = tl.dot(left, right, total)
    tl.store(c + rows[:, None] * k_size + columns[None, :], total.to(tl.bfloat16))


@triton.jit
def attention(q, k, v, out, length, scale, M: tl.constexpr, N: tl.constexpr, D: tl.constexpr):
    row = tl.program_id(0) * M
    query = q.load([row, 0])
    peak = tl.full((M,), float("-inf"), tl.float32)
    weight = tl.zeros((M,), tl.float32)
    total = tl.zeros((M, D), tl.float32)
    for start in range(0, length, N):
        scores = tl.dot(query, k.load([start, 0]).T) * scale
        new_peak = tl.maximum(peak, tl.max(scores, 1))
        shares = tl.exp2(scores - new_peak[:, None])
        decay = tl.exp2(peak - new_peak)
        weight = weight * decay + tl.sum(shares, 1)
        total = tl.dot(shares.to(tl.bfloat16), v.load([start, 0]), total * decay[:, None])
        peak = new_peak
    out.store([row, 0], (total / weight[:, None]).to(tl.bfloat16))


def tile(rows, columns):
    return f"tensordesc<bf16[{rows}, {columns}]>"


MATMUL_SIZES = {"M": 128, "N": 256, "K": 64}
# The types of the arguments, and the constants.
KERNELS = {
    "matmul": (matmul, [tile(128, 64), tile(256, 64), tile(128, 256), "i32"], MATMUL_SIZES),
    "pointer_matmul": (pointer_matmul, ["*bf16"] * 3 + ["i32"], MATMUL_SIZES),
    "specialized_matmul": (specialized_matmul, ["*bf16"] * 3 + ["i32"], MATMUL_SIZES),
    "attention": (
        attention,
        [tile(128, 64), tile(64, 64), tile(64, 64), tile(128, 64), "i32", "fp32"],
        {"M": 128, "N": 64, "D": 64},
    ),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kernels", nargs="*", metavar="KERNEL:SM", help="by default, all")
    parser.add_argument("--llc", required=True)
    parser.add_argument("-o", dest="folder", type=Path, required=True, help="for KERNEL-SM.ptx")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    os.environ["TRITON_DEFAULT_FP_FUSION"] = "1"  # Or Triton 3.9 warns.

    nvptx_async.triton.use_llc(args.llc)
    for wanted in args.kernels or [f"{name}:{sm}" for name in KERNELS for sm in (90, 100)]:
        name, sm = wanted.split(":")
        function, types, constants = KERNELS[name]
        signature = dict(
            zip(function.arg_names, types + ["constexpr"] * len(constants), strict=True)
        )
        aligned = {
            (i,): [["tt.divisibility", 16]] for i, t in enumerate(types) if t in ("*bf16", "i32")
        }
        kernel = triton.compile(
            triton.compiler.ASTSource(function, signature, constants, aligned),
            target=GPUTarget("cuda", int(sm), 32),
            options={"num_warps": 8, "num_stages": 3},
        )
        (args.folder / f"{name}-{sm}.ll").write_text(kernel.asm["llir"])
        (args.folder / f"{name}-{sm}.ptx").write_text(kernel.asm["ptx"])


if __name__ == "__main__":
    main()
