"""openvino-peer.py MODEL.onnx FOLDER: milliseconds for each JPEG's vector in OpenVINO, quantised to 8 bits by NNCF."""
import pathlib, sys, time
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
int8 = core.compile_model(nncf.quantize(fp32, samples, model_type=nncf.ModelType.TRANSFORMER, subset_size=32), "CPU")
int8(square(files[0]))
start = time.perf_counter()
vectors = [int8(square(file))[0].ravel() for file in files]
milliseconds = 1000 * (time.perf_counter() - start) / len(files)
print(f'\n{{"milliseconds": {milliseconds}, "cosine": {np.mean([a @ b for a, b in zip(expected, vectors)])}}}')
