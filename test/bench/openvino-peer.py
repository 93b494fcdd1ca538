"""openvino-peer.py MODEL.onnx FOLDER: milliseconds for each JPEG's vector in OpenVINO, quantised to 8 bits by NNCF, in its faster mode."""
import json, pathlib, sys, time
import nncf, numpy as np, openvino as ov
from PIL import Image

model, folder = sys.argv[1:]
files = sorted(pathlib.Path(folder).glob("*.jpg"))
square = lambda file: np.asarray(Image.open(file).convert("RGB").resize((224, 224), Image.BILINEAR))[None]
core = ov.Core()
fp32 = core.read_model(model)
fp32.reshape([1, 224, 224, 3])
exact = core.compile_model(fp32, "CPU", {"INFERENCE_PRECISION_HINT": "f32"})
expected = [exact(square(file))[0].ravel() for file in files[:32]]
samples = nncf.Dataset([square(file) for file in files[-32:]])
quantised = nncf.quantize(fp32, samples, model_type=nncf.ModelType.TRANSFORMER, subset_size=32)
vectors = [None] * len(files)
milliseconds = {}
for hint in ("LATENCY", "THROUGHPUT"):
    queue = ov.AsyncInferQueue(core.compile_model(quantised, "CPU", {"PERFORMANCE_HINT": hint}))
    queue.set_callback(lambda request, at: vectors.__setitem__(at, request.get_output_tensor().data.ravel().copy()))
    start = time.perf_counter()
    for at, file in enumerate(files):
        queue.start_async(square(file), at)
    queue.wait_all()
    milliseconds[hint] = 1000 * (time.perf_counter() - start) / len(files)
cosine = float(np.mean([a @ b for a, b in zip(expected, vectors)]))
print("\n" + json.dumps({"milliseconds": min(milliseconds.values()), "cosine": cosine}))
