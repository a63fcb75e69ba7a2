"""Print the CUDA that TileLang generates for a GEMM on sm_90a. This needs no GPU."""

import importlib.abc
import importlib.machinery
import sys
from unittest import mock

import tvm_ffi  # noqa: F401 (It must see that there is no torch.)


class NoTorch(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """TileLang imports torch, which is gigabytes, but needs it only to run a kernel."""

    def find_spec(self, name, path, target=None):
        is_torch = name.partition(".")[0] == "torch"
        return importlib.machinery.ModuleSpec(name, self, is_package=True) if is_torch else None

    def create_module(self, spec):
        return mock.MagicMock(name=spec.name, __path__=[], __version__="2.9.0")

    def exec_module(self, module):
        pass


sys.meta_path.append(NoTorch())

import tilelang  # noqa: E402
import tilelang.language as T  # noqa: E402

SIZE, M, N, K = 4096, 128, 128, 64


@T.prim_func
def gemm(
    a: T.Tensor((SIZE, SIZE), "bfloat16"),
    b: T.Tensor((SIZE, SIZE), "bfloat16"),
    c: T.Tensor((SIZE, SIZE), "bfloat16"),
):
    with T.Kernel(SIZE // N, SIZE // M, threads=128) as (x, y):
        left = T.alloc_shared((M, K), "bfloat16")
        right = T.alloc_shared((N, K), "bfloat16")
        total = T.alloc_fragment((M, N), "float32")
        T.clear(total)
        for k in T.Pipelined(SIZE // K, num_stages=3):
            T.copy(a[y * M, k * K], left)
            T.copy(b[x * N, k * K], right)
            T.gemm(left, right, total, transpose_B=True)
        T.copy(total, c[y * M, x * N])


with tilelang.tvm.target.Target({"kind": "cuda", "arch": "sm_90a"}) as target:
    print(tilelang.lower(gemm, target=target).kernel_source)
