"""A graph of YOLOv8n's shape with random weights, built in memory as a yardstick for speed.

Box decoding and non-maximum suppression are left out, which only makes the yardstick faster.
"""

from functools import partial

import numpy as np
import onnxruntime
from onnx import TensorProto, helper, numpy_helper

PUBLISHED_WEIGHTS = 3_151_904  # with batch norms folded


class Graph:
    def __init__(self):
        self.nodes, self.weights, self.channels = [], [], {"image": 3}
        self.random = np.random.default_rng(0)

    def node(self, kind, inputs, channels, **attributes):
        name = f"n{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, inputs, [name], **attributes))
        self.channels[name] = channels
        return name

    def constant(self, array):
        self.weights.append(numpy_helper.from_array(array, f"w{len(self.weights)}"))
        return self.weights[-1].name

    def conv(self, x, channels, size=1, stride=1, activate=True):
        shape = channels, self.channels[x], size, size
        kernel = self.random.normal(0, (2 / np.prod(shape[1:])) ** 0.5, shape).astype(np.float32)
        inputs = [x, self.constant(kernel), self.constant(np.full(channels, 0.1, np.float32))]
        y = self.node("Conv", inputs, channels, strides=[stride] * 2, pads=[size // 2] * 4)
        return (
            self.node("Mul", [y, self.node("Sigmoid", [y], channels)], channels) if activate else y
        )

    def join(self, *parts):
        return self.node("Concat", parts, sum(self.channels[part] for part in parts), axis=1)

    def c2f(self, x, channels, repeats=1, shortcut=False):
        y, half = self.conv(x, channels), channels // 2
        parts = [f"{y}a", f"{y}b"]
        self.nodes.append(helper.make_node("Split", [y], parts, axis=1))
        self.channels |= dict.fromkeys(parts, half)
        for _ in range(repeats):
            z = self.conv(self.conv(parts[-1], half, 3), half, 3)
            parts.append(self.node("Add", [parts[-1], z], half) if shortcut else z)
        return self.conv(self.join(*parts), channels)

    def up(self, x):
        return self.node(
            "Resize", [x, "", self.constant(np.float32([1, 1, 2, 2]))], self.channels[x]
        )


def build():
    g = Graph()
    x, stages = g.conv("image", 16, 3, 2), []
    for channels, repeats in ((32, 1), (64, 2), (128, 2), (256, 1)):
        x = g.c2f(g.conv(x, channels, 3, 2), channels, repeats, shortcut=True)
        stages.append(x)
    pools = [g.conv(x, 128)]
    for _ in range(3):
        pools.append(g.node("MaxPool", pools[-1:], 128, kernel_shape=[5, 5], pads=[2] * 4))
    top = g.conv(g.join(*pools), 256)
    middle = g.c2f(g.join(g.up(top), stages[2]), 128)
    p3 = g.c2f(g.join(g.up(middle), stages[1]), 64)
    p4 = g.c2f(g.join(g.conv(p3, 64, 3, 2), middle), 128)
    p5 = g.c2f(g.join(g.conv(p4, 128, 3, 2), top), 256)
    heads = [
        g.conv(g.conv(g.conv(p, n, 3), n, 3), n, activate=False)
        for p in (p3, p4, p5)
        for n in (64, 80)
    ]
    count = sum(np.prod(weight.dims) for weight in g.weights)
    assert abs(count - PUBLISHED_WEIGHTS) < 100, count
    graph = helper.make_graph(
        g.nodes,
        "yolov8n",
        [helper.make_tensor_value_info("image", TensorProto.FLOAT, [1, 3, 640, 640])],
        [helper.make_tensor_value_info(head, TensorProto.FLOAT, None) for head in heads],
        g.weights,
    )
    return helper.make_model(
        graph, opset_imports=[helper.make_opsetid("", 13)], ir_version=8
    ).SerializeToString()


def yardstick():
    """A function that runs the network once, on the calling thread."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    image = {"image": np.random.default_rng(0).random((1, 3, 640, 640), np.float32)}
    return partial(onnxruntime.InferenceSession(build(), options).run, None, image)
