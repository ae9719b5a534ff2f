"""Turns exported weights back into a network that can be trained further.

Exporting folds each batch normalisation into the layer before it. This unfolds them, so that the
weights in git serve as a checkpoint on any machine.
"""

from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

from models.networks import Shipped
from models.training import HALVED


def load_exported(network: Shipped, exported: Path, images: Tensor) -> None:
    """`images` is a batch of inputs, on which the unfolded network answers as the file does."""
    saved = _layers(exported)
    modules = [m for m in network.modules() if not list(m.children())]
    with torch.no_grad():
        for module, following in zip(modules, [*modules[1:], None], strict=True):
            if not isinstance(module, nn.Conv2d | nn.Linear):
                continue
            weight, bias = saved.pop(0)
            module.weight[:] = weight
            if module.bias is not None:
                module.bias[:] = bias
            else:
                _unfold(network, module, following, bias, images)


def _layers(exported: Path) -> list[tuple[Tensor, Tensor]]:
    """The weight and bias of each layer, in order, with any normalisation folded in."""
    graph = onnx.load(exported).graph
    stored = {
        t.name.removesuffix(HALVED): torch.tensor(numpy_helper.to_array(t)).float()
        for t in graph.initializer
    }
    layers = []
    for node in graph.node:
        values = [stored[name] for name in node.input if name in stored]
        if node.op_type in ("Conv", "Gemm"):
            layers.append((values[0], values[1]))
        elif node.op_type == "MatMul":
            layers.append((values[0].T, torch.zeros(values[0].shape[1])))
        elif node.op_type == "BatchNormalization":
            gain, shift, mean, variance = values
            gain = gain / (variance + 1e-5).sqrt()
            layers[-1] = layers[-1][0] * gain[:, None], shift - mean * gain
    return layers


def _unfold(
    network: nn.Module, layer: nn.Module, norm: nn.Module, bias: Tensor, images: Tensor
) -> None:
    """Give `layer` filters of unit length, as training expects, and let `norm` undo the change."""
    lengths = layer.weight.flatten(1).norm(dim=1) + 1e-6
    layer.weight /= lengths.reshape(-1, *[1] * (layer.weight.ndim - 1))
    outputs: list[Tensor] = []
    hook = layer.register_forward_hook(lambda _layer, _input, output: outputs.append(output))
    network.eval()(images)
    hook.remove()
    variance, mean = torch.var_mean(outputs[0].transpose(0, 1).flatten(1), dim=1)
    norm.running_mean[:], norm.running_var[:] = mean, variance
    norm.weight[:] = (variance + norm.eps).sqrt() * lengths
    norm.bias[:] = mean * lengths + bias
