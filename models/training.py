"""Trains either network for a number of steps, resuming from its checkpoint."""

import time
from collections.abc import Iterator
from pathlib import Path

import torch
from torch import Tensor

from models.networks import Finder, Reader
from models.samples import Batch

_MATRIX_RATE = 0.012
_OTHER_RATE = 0.003
_DECAY = 0.03
_MOMENTUM = 0.92
_COOLING_STEPS = 5000
_REPORT_STEPS = 250


def _orthogonalised(update: Tensor) -> Tensor:
    """Muon's Newton-Schulz step (Jordan et al., 2024).

    PyTorch's own Muon takes no convolution kernels, and insists on bfloat16.
    """
    matrix = update.reshape(len(update), -1)
    matrix = (matrix / (matrix.norm() + 1e-7)).contiguous()
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return matrix.reshape(update.shape)


def train(
    network: Finder | Reader, batches: Iterator[Batch], steps: int, checkpoint: Path, bfloat16: bool
) -> None:
    """Train up to step `steps`. The rate falls to nothing towards the end."""
    network.to(memory_format=torch.channels_last).train()
    named = dict(network.named_parameters())
    matrices = [p for name, p in named.items() if p.ndim > 1 and not name.startswith("head")]
    others = [p for name, p in named.items() if p.ndim == 1 or name.startswith("head")]
    adam = torch.optim.AdamW(others, _OTHER_RATE, betas=(0.9, 0.98), weight_decay=0)
    momenta = [torch.zeros_like(matrix) for matrix in matrices]
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["weights"])
        adam.load_state_dict(saved["adam"])
        done = saved["step"]

    total = 0.0
    started = time.monotonic()
    for step in range(done + 1, steps + 1):
        rate = min(1, (step - done) / 40, 0.01 + (steps - step) / _COOLING_STEPS)
        images, *labels = map(torch.from_numpy, next(batches))
        with torch.autocast("cpu", torch.bfloat16, enabled=bfloat16):
            loss = network.loss(images.contiguous(memory_format=torch.channels_last), *labels)
        network.zero_grad()
        loss.backward()
        adam.param_groups[0]["lr"] = _OTHER_RATE * rate
        adam.step()
        with torch.no_grad():
            for matrix, momentum in zip(matrices, momenta, strict=True):
                momentum.lerp_(matrix.grad, 1 - _MOMENTUM)
                update = matrix.grad.lerp(momentum, _MOMENTUM)
                update = _orthogonalised(update.bfloat16() if bfloat16 else update)
                matrix.mul_(1 - _MATRIX_RATE * rate * _DECAY)
                matrix.sub_(update, alpha=_MATRIX_RATE * rate)
        total += loss.item()
        if step % _REPORT_STEPS == 0 or step == steps:
            partial = checkpoint.with_suffix(".partial")
            state = {"weights": network.state_dict(), "adam": adam.state_dict(), "step": step}
            torch.save(state, partial)
            partial.replace(checkpoint)
            mean = total / _REPORT_STEPS
            seconds = time.monotonic() - started
            print(f"{checkpoint.stem} {step}/{steps}: loss {mean:.3f}, {seconds:.0f} s", flush=True)
            total = 0.0


def export(
    network: Finder | Reader, checkpoint: Path, shape: tuple[int, ...], target: Path
) -> None:
    network.load_state_dict(torch.load(checkpoint)["weights"])
    free_axes = {0: "count"} if isinstance(network, Reader) else {2: "height", 3: "width"}
    torch.onnx.export(
        network.eval(),
        (torch.zeros(shape),),
        target,
        input_names=["input"],
        dynamic_axes={"input": free_axes},
        opset_version=11,
        dynamo=False,
    )
