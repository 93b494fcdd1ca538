"""Writes the reference files: what PyTorch makes of the inputs in models.test.ts. Needs torch and transformers."""
import base64, json, pathlib
import numpy as np, torch
from PIL import Image
from transformers import AutoImageProcessor, AutoModel, AutoTokenizer

here = pathlib.Path(__file__).parent
entry = json.loads((here / "../../models/manifest.json").read_text())[0]
model, prepare, tokenizer = (
    kind.from_pretrained(entry["source"], revision=entry["revision"]) for kind in (AutoModel, AutoImageProcessor, AutoTokenizer)
)
TEXTS = ["A painting by Élisabeth Vigée Le Brun", "Охотники на снегу, 1565", "a harbour at dawn, " * 20 + "in mist"]


def rings(width, height, seed):
    y, x, channel = np.indices((height, width, 3))
    return Image.fromarray((((x * x + seed * y * y) // (200 + 150 * channel) + 40 * seed) % 256).astype("uint8"))


def packed(vectors):
    return [base64.b64encode(vector.numpy().tobytes()).decode() for vector in torch.nn.functional.normalize(vectors)]


with torch.inference_mode():
    images = [rings(224, 224, 1), rings(224, 224, 3), rings(600, 400, 2)]
    pictures = model.vision_model(prepare(images=images, return_tensors="pt").pixel_values).pooler_output
    ids = tokenizer([text.lower() for text in TEXTS], padding="max_length", truncation=True, max_length=64, return_tensors="pt")
    texts = model.text_model(ids.input_ids).pooler_output
reference = {"pictures": packed(pictures), "texts": dict(zip(TEXTS, packed(texts)))}
(here / "siglip.reference.json").write_text(json.dumps(reference, indent=2, ensure_ascii=False) + "\n")

entry = json.loads((here / "../../models/manifest.json").read_text())[1]
model, prepare = (kind.from_pretrained(entry["source"], revision=entry["revision"]) for kind in (AutoModel, AutoImageProcessor))
with torch.inference_mode():
    pixels = prepare(images=[rings(168, 168, 1), rings(168, 168, 3)], do_resize=False, do_center_crop=False, return_tensors="pt")
    reference = {"pictures": packed(model(**pixels).pooler_output)}
words = AutoTokenizer.from_pretrained("google-bert/bert-base-uncased")
NAMES = ["Élisabeth Vigée Le Brun", "St. John the Baptist (Caravaggio, 1604–05)", "Jean-Léon Gérôme's 北 Study"]
reference["names"] = {name: words(name, add_special_tokens=False).input_ids for name in NAMES}
(here / "recognition.reference.json").write_text(json.dumps(reference, indent=2, ensure_ascii=False) + "\n")
