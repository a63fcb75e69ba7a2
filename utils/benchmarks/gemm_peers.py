#!/usr/bin/env python3
"""Times examples/gemm_sm90.cu beside cuBLASLt in fp8, cuBLAS in bf16, and Triton in both."""

import contest  # First, as it explains a missing PyTorch.

# isort: split
from functools import partial

import torch
import triton_rivals
from rounds import Table
from triton.tools.tensor_descriptor import TensorDescriptor

# Those of gemm.cu.
SHAPES = [(size, size, size) for size in (2048, 4096, 6144, 8192)]
SHAPES += [(4096, 6144, 4096), (4096, 28672, 4096), (4096, 4096, 14336), (4096, 128256, 4096)]


def cublas(a, b, d):
    torch.mm(a, b.T, out=d)


def cublas_lt(one, a, b, d):
    torch._scaled_mm(a, b.T, one, one, out_dtype=d.dtype, use_fast_accum=True, out=d)


def ours(launch, a, b, d):
    launch(a, b, d, *d.shape, a.shape[1])


def in_triton(config, a, b, d):
    rows, columns, warps, stages = config
    depth = 128 // a.element_size()
    boxes = [(a, [rows, depth]), (b, [columns, depth]), (d, [rows, columns])]
    maps = [TensorDescriptor.from_tensor(*box) for box in boxes]
    sms = torch.cuda.get_device_properties(0).multi_processor_count
    triton_rivals.gemm[(sms,)](
        *maps, *d.shape, a.shape[1], rows, columns, depth, sms, num_warps=warps, num_stages=stages
    )


def add_row(table, dtype, sides, m, n, k):
    # Launches rotate through sets of inputs, so that none finds its own left in L2.
    sets = max(2, min(16, 200_000_000 // ((m + n) * k * dtype.itemsize)))
    a, b = (torch.randn(sets, rows, k, device="cuda").to(dtype) for rows in (m, n))

    def launch(multiply, d, index):
        multiply(a[index % sets], b[index % sets], d[index % sets])
        return d[index % sets]

    launches = {
        name: [partial(launch, multiply, contest.blank(sets, m, n)) for multiply in configs]
        for name, configs in sides.items()
    }
    expected = a[0].float() @ b[0].float().T
    contest.compare(table, f"{m} x {n} x {k}", 2 * m * n * k, expected, launches)


def main():
    contest.start()
    one = torch.ones((), device="cuda")
    for name, dtype, peer, multiply in [
        ("fp8", torch.float8_e4m3fn, "cuBLASLt", partial(cublas_lt, one)),
        ("bf16", torch.bfloat16, "cuBLAS", cublas),
    ]:
        sides = {
            "Ours": [partial(ours, contest.load("gemm_library.so", name))],
            peer: [multiply],
            "Triton": [partial(in_triton, config) for config in triton_rivals.GEMM_CONFIGS],
        }
        table = Table(f"{name} GEMM", [peer, "Triton"])
        for shape in SHAPES:
            add_row(table, dtype, sides, *shape)
        table.summarize()
    contest.finish()


main()
