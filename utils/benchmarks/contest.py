"""Checks our kernel and its peers against a reference on a GPU, and times those that agree."""

import ctypes
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from rounds import Table, take_turns

try:
    import torch
    import triton
except ImportError as error:
    print(f"not run: this needs PyTorch and Triton ({error})")
    sys.exit(1)

# Starts the work on the set of inputs with this number, and returns where the result will be.
Launch = Callable[[int], torch.Tensor]

BATCH_FLOPS, MAX_BATCH = 1.4e12, 64  # About 2 ms in bf16.
PAUSE_CYCLES = 45_000_000  # About 25 ms.
# The largest error, as a share of the largest element. This admits fp8's short sums.
TOLERANCE = 0.03

failures: list[str] = []


def start() -> None:
    if not torch.cuda.is_available() or torch.cuda.get_device_capability() != (9, 0):
        print("not run: PyTorch finds no Hopper GPU")
        sys.exit(1)
    torch.manual_seed(0)
    print(
        f"{torch.cuda.get_device_name()}, PyTorch {torch.__version__}, "
        f"cuDNN {torch.backends.cudnn.version()}, Triton {triton.__version__}"
    )


def finish() -> None:
    sys.exit("\n".join(dict.fromkeys(failures)) or 0)


def load(library: str, name: str) -> Callable[..., None]:
    """A launcher of ours, which takes tensors and sizes, and uses PyTorch's stream."""
    function = ctypes.CDLL(str(Path(__file__).resolve().with_name(library)))[name]

    def call(*arguments: torch.Tensor | int) -> None:
        words = [each if isinstance(each, int) else each.data_ptr() for each in arguments]
        function(*map(ctypes.c_size_t, [*words, torch.cuda.current_stream().cuda_stream]))

    return call


def rate(launch: Launch, flops: float) -> float:
    """The TFLOP/s of a batch. It is queued during a pause, so that Python's time does not count."""
    batch = max(1, min(MAX_BATCH, round(BATCH_FLOPS / flops)))
    for pause in (1, 4, 16):
        awake, begin, end = (torch.cuda.Event(enable_timing=True) for _ in range(3))
        torch.cuda._sleep(pause * PAUSE_CYCLES)
        awake.record()
        for index in range(-batch // 2, batch):
            if index == 0:
                begin.record()
            launch(index)
        end.record()
        in_time = not awake.query()
        end.synchronize()
        if in_time:
            return batch * flops / begin.elapsed_time(end) / 1e9
    raise RuntimeError("the launches cannot be queued ahead of the GPU")


def check(launch: Launch, expected: torch.Tensor) -> None:
    error = ((launch(0) - expected).abs().max() / expected.abs().max()).item()
    if not error <= TOLERANCE:
        raise ArithmeticError(f"the result is off by {error:.3g} of its largest element")


def compare(
    table: Table, shape: str, flops: float, expected: torch.Tensor, sides: dict[str, list[Launch]]
) -> None:
    """Adds a row. A side may have several configurations, of which the fastest counts."""
    table.start(shape)
    best = {}
    for name, launches in sides.items():
        trials = {}
        for launch in launches:
            try:
                check(launch, expected)
                trials[launch] = rate(launch, flops)
            except Exception as error:  # One broken side should not cost the figures of the rest.
                failures.append(f"error: {name}: {type(error).__name__}: {str(error)[:300]}")
        if trials:
            best[name] = partial(rate, max(trials, key=trials.__getitem__), flops)
    table.finish(take_turns(best))


def blank(*shape: int) -> torch.Tensor:
    """Room for a result, in which an element that is not written shows."""
    return torch.full(shape, torch.nan, dtype=torch.bfloat16, device="cuda")
