"""The most sentences a second that this machine could give a model in float32, if it did nothing but multiply.

python limit.py ARCHIVE SENTENCES
"""

import sys
from timeit import repeat

import numpy as np
import onnx.parser
import onnxruntime

import event_toolkit

SIZE = 2048


def machine_flops() -> float:
    """The speed of a large matrix product on all cores. numpy's reaches only half of it on some CPUs."""
    shape = f"float[{SIZE}, {SIZE}]"
    model = onnx.parser.parse_model(
        f'<ir_version: 9, opset_import: ["": 17]> product ({shape} x) => ({shape} y) {{ y = MatMul(x, x) }}'
    )
    session = onnxruntime.InferenceSession(model.SerializeToString())
    inputs = {"x": np.ones((SIZE, SIZE), np.float32)}
    return 2 * SIZE**3 / min(repeat(lambda: session.run(None, inputs), number=1, repeat=20))


def sentence_flops(archive: str, sentences: str) -> float:
    """A multiplication and an addition for each token and each weight of the encoders' and the head's matrices."""
    detector = event_toolkit.load(archive, device="cpu")
    parameters = [*detector.model.encoder.parameters(), *detector.model.head.parameters()]
    segments = map(detector.pipeline.segments, event_toolkit.read(sentences))
    tokens = np.mean([sum(len(segment.tokens) for segment in own) for own in segments])
    return 2 * tokens * sum(each.numel() for each in parameters if each.dim() == 2)


if __name__ == "__main__":
    print(machine_flops() / sentence_flops(*sys.argv[1:]))
