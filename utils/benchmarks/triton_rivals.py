"""The peers in Triton. Both use TMA, and need sizes that are multiples of their tiles."""

import triton
import triton.language as tl

# The rows and columns of a tile, the warps, and the stages.
GEMM_CONFIGS = [(128, 256, 8, 3), (128, 128, 4, 4)]
ATTENTION_CONFIGS = [(128, 128, 8, 3), (128, 128, 8, 2), (128, 64, 8, 3), (64, 64, 4, 2)]


@triton.jit
def gemm(a, b, d, m, n, k, M: tl.constexpr, N: tl.constexpr, K: tl.constexpr, SMS: tl.constexpr):
    """Persistent. Tiles are numbered down the columns of bands that are 8 tiles high."""
    columns = n // N
    for tile in tl.range(tl.program_id(0), m // M * columns, SMS, flatten=True):
        row = (tile // (8 * columns) * 8 + tile % 8) * M
        column = tile // 8 % columns * N
        total = tl.zeros((M, N), tl.float32)
        for step in range(k // K):
            total = tl.dot(a.load([row, step * K]), b.load([column, step * K]).T, total)
        d.store([row, column], total.to(tl.bfloat16))


@triton.jit
def attention(q, k, v, o, length, scale, M: tl.constexpr, N: tl.constexpr, D: tl.constexpr):
    """The heads lie one below the other. `scale` includes log2(e)."""
    row = tl.program_id(0) * M
    first = row // length * length
    queries = q.load([row, 0])
    peak = tl.full((M,), float("-inf"), tl.float32)
    mass = tl.zeros((M,), tl.float32)
    total = tl.zeros((M, D), tl.float32)
    for key in range(first, first + length, N):
        scores = tl.dot(queries, k.load([key, 0]).T)
        new_peak = tl.maximum(peak, tl.max(scores, 1) * scale)
        weights = tl.exp2(scores * scale - new_peak[:, None])
        factor = tl.exp2(peak - new_peak)
        mass = mass * factor + tl.sum(weights, 1)
        total = tl.dot(weights.to(tl.bfloat16), v.load([key, 0]), total * factor[:, None])
        peak = new_peak
    o.store([row, 0], (total / mass[:, None]).to(tl.bfloat16))
