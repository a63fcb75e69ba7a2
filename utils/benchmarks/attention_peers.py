#!/usr/bin/env python3
"""Times examples/attention_sm90.cu beside cuDNN and Triton."""

import contest  # First, as it explains a missing PyTorch.

# isort: split
import math
from functools import partial

import torch
import triton_rivals
from rounds import Table
from torch.nn.attention import SDPBackend, sdpa_kernel
from triton.tools.tensor_descriptor import TensorDescriptor

# Each shape has this many tokens, so that the inputs are four times the size of L2.
TOKENS, HEADS, SIZE = 16384, 16, 128
LENGTHS = [1024, 2048, 4096, 8192, 16384]


def ours(forward, q, k, v, o, _):
    batch, heads, length, _ = q.shape
    forward(q, k, v, o, batch * heads, length)
    return o


def cudnn(q, k, v, _):
    with sdpa_kernel(SDPBackend.CUDNN_ATTENTION):
        return torch.nn.functional.scaled_dot_product_attention(q, k, v)


def in_triton(config, q, k, v, o, _):
    rows, keys, warps, stages = config
    maps = [
        TensorDescriptor.from_tensor(tensor.view(-1, SIZE), [height, SIZE])
        for tensor, height in [(q, rows), (k, keys), (v, keys), (o, rows)]
    ]
    scale = math.log2(math.e) / math.sqrt(SIZE)
    triton_rivals.attention[(TOKENS * HEADS // rows,)](
        *maps, q.shape[2], scale, rows, keys, SIZE, num_warps=warps, num_stages=stages
    )
    return o


def reference(q, k, v):
    """The definition in fp32, a head at a time."""
    heads = zip(*(tensor.float().flatten(0, 1) for tensor in (q, k, v)), strict=True)
    results = [(x @ y.T / math.sqrt(SIZE)).softmax(1) @ z for x, y, z in heads]
    return torch.stack(results).view(q.shape)


def main():
    contest.start()
    forward = contest.load("attention_library.so", "forward")
    table = Table("Attention, batch x heads x length x size", ["cuDNN", "Triton"])
    for length in LENGTHS:
        shape = (TOKENS // length, HEADS, length, SIZE)
        inputs = [torch.randn(shape, device="cuda").bfloat16() for _ in "qkv"]
        sides = {
            "Ours": [partial(ours, forward, *inputs, contest.blank(*shape))],
            "cuDNN": [partial(cudnn, *inputs)],
            "Triton": [
                partial(in_triton, config, *inputs, contest.blank(*shape))
                for config in triton_rivals.ATTENTION_CONFIGS
            ],
        }
        flops = 4 * math.prod(shape) * length
        contest.compare(table, " x ".join(map(str, shape)), flops, reference(*inputs), sides)
    table.summarize()
    contest.finish()


main()
