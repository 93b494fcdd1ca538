"""tokens.py QUESTION TOKENS PICTURE...: how long transformers takes over SmolVLM's first token, and over the rest."""
import json, pathlib, sys, time

import torch, transformers as hf
from PIL import Image

question, most, *paths = sys.argv[1:]
manifest = json.loads((pathlib.Path(__file__).parent / "../../models/manifest.json").read_text())
entry = next(entry for entry in manifest if entry["role"] == "captioner")
model = hf.AutoModelForImageTextToText.from_pretrained(entry["source"], revision=entry["revision"], dtype=torch.float32)
prepare = hf.AutoProcessor.from_pretrained(entry["source"], revision=entry["revision"])
chat = [{"role": "user", "content": [{"type": "image"}, {"type": "text", "text": question}]}]


class Clock(list):
    """Is given the prompt, then each token."""

    def put(self, _):
        self.append(time.perf_counter())

    def end(self):
        pass


def timed(path):
    picture, clock = Image.open(path).convert("RGB").resize((512, 512)), Clock()
    text = prepare.apply_chat_template(chat, add_generation_prompt=True)
    inputs = prepare(text=text, images=[picture], do_image_splitting=False, do_resize=False, return_tensors="pt")
    start = time.perf_counter()
    model.generate(**inputs, max_new_tokens=int(most), do_sample=False, streamer=clock)
    return {"first": clock[1] - start, "rest": clock[-1] - clock[1], "tokens": len(clock) - 2}


print(json.dumps([timed(path) for path in paths]))
