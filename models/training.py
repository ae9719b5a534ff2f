"""Trains a network for a number of steps, resuming from its checkpoint."""

import math
import time
from collections.abc import Iterator
from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor

from models.batches import Batch
from models.networks import Searcher, Shipped, Trained

HALVED = ".halved"
_MATRIX_RATE = 0.012
_OTHER_RATE = 0.003
_DECAY = 0.03
_MOMENTUM = 0.92
_COOLING_SHARE = 0.4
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
    network: Trained,
    batches: Iterator[Batch],
    steps: int,
    checkpoint: Path,
    bfloat16: bool,
    pace: float,
) -> None:
    """Train up to step `steps`, at `pace` times the usual rate, which falls towards the end."""
    network.to(memory_format=torch.channels_last).train()
    named = dict(network.named_parameters())
    matrices = [p for name, p in named.items() if p.ndim > 1 and "head" not in name]
    others = [p for name, p in named.items() if p.ndim == 1 or "head" in name]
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
        rate = pace * min(1, (step - done) / 40, 0.01 + (steps - step) / (_COOLING_SHARE * steps))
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


def export(network: Shipped, target: Path) -> None:
    free_axes = {2: "height", 3: "width"} if isinstance(network, Searcher) else {0: "count"}
    torch.onnx.export(
        network.eval(),
        (torch.zeros(network.input_shape),),
        target,
        input_names=["input"],
        dynamic_axes={"input": free_axes},
        opset_version=11,
        dynamo=False,
    )
    _halve(target)


def _halve(path: Path) -> None:
    """Stores the weights in 16 bits each. They are widened again as the file is loaded."""
    model = onnx.load(path)
    for tensor in model.graph.initializer:
        if tensor.data_type == onnx.TensorProto.FLOAT and math.prod(tensor.dims) > 1000:
            name = tensor.name
            halved = numpy_helper.to_array(tensor).astype("float16")
            tensor.CopyFrom(numpy_helper.from_array(halved, name + HALVED))
            widen = onnx.helper.make_node("Cast", [tensor.name], [name], to=onnx.TensorProto.FLOAT)
            model.graph.node.insert(0, widen)
    onnx.save(model, path)
