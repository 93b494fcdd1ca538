"""Writes what PyTorch makes of the inputs in describing.test.ts. Needs torch, torchvision, timm and transformers."""
import base64, json, pathlib
import numpy as np, torch, transformers as hf
from PIL import Image

here = pathlib.Path(__file__).parent
entries = {entry["role"]: entry for entry in json.loads((here / "../../models/manifest.json").read_text())}
y, x = np.indices((512, 512))
pixels = np.dstack([90 + y // 4, 150 + y // 6, 235 + 0 * y])
pixels[(x - 370) ** 2 + (y - 120) ** 2 < 3000] = 250, 220, 40
pixels[y > 330 + (x - 200) ** 2 // 900] = 50, 140, 60
picture = Image.fromarray(pixels.astype("uint8"))
QUESTIONS = ["Describe this painting.", "What is in the sky?"]
WORDS = "In 1889 Vincent van Gogh left Arles for Saint - Rémy , and the Dutch painter wrote to the Musée Granet .".split()
SENTENCES = ["A woman stands on a shell at the edge of the sea.", "Élisabeth Vigée Le Brun left Paris in 1789."]
PAIRS = [
    ("A dog lies at the feet of the shepherd, on the left.", "The dog is on the right."),
    ("The harbour is crowded with boats, and the tide is out. " * 14 + "Vigée Le Brun probably painted it in 1789.", "The artist may have made it in 1789."),
]
torch.set_grad_enabled(False)


def load(kind, role, **options):
    return kind.from_pretrained(entries[role]["source"], revision=entries[role]["revision"], **options)


def packed(tensor):
    return base64.b64encode(tensor.contiguous().numpy().tobytes()).decode()


def answers():
    model, prepare = load(hf.AutoModelForImageTextToText, "captioner", dtype=torch.float32), load(hf.AutoProcessor, "captioner")
    for question in QUESTIONS:
        chat = [{"role": "user", "content": [{"type": "image"}, {"type": "text", "text": question}]}]
        text = prepare.apply_chat_template(chat, add_generation_prompt=True)
        inputs = prepare(text=text, images=[picture], do_image_splitting=False, do_resize=False, return_tensors="pt")
        yield question, model.generate(**inputs, max_new_tokens=40, do_sample=False)[0, inputs.input_ids.shape[1] :].tolist()


def objects():
    inputs = load(hf.AutoImageProcessor, "detector")(images=picture, do_resize=False, return_tensors="pt")
    found = load(hf.DetrForObjectDetection, "detector")(**inputs)
    best = found.logits[0].softmax(-1).max(-1)
    return {"labels": " ".join(map(str, best.indices.tolist())), "probabilities": packed(best.values), "boxes": packed(found.pred_boxes)}


def tags():
    model, inputs = load(hf.AutoModelForTokenClassification, "tagger"), load(hf.AutoTokenizer, "tagger")(WORDS, is_split_into_words=True, return_tensors="pt")
    best = model(**inputs).logits[0, [inputs.word_ids().index(at) for at in range(len(WORDS))]].softmax(-1).max(-1)
    return {"words": " ".join(WORDS), "tags": " ".join(model.config.id2label[at] for at in best.indices.tolist()), "probabilities": packed(best.values)}


def vectors():
    model, tokenizer = load(hf.AutoModel, "reader"), load(hf.AutoTokenizer, "reader")
    for sentence in SENTENCES:
        yield sentence, packed(torch.nn.functional.normalize(model(**tokenizer(sentence, return_tensors="pt")).last_hidden_state.mean(1)))


def inferences():
    model, tokenizer = load(hf.AutoModelForSequenceClassification, "entailment", dtype=torch.float32), load(hf.AutoTokenizer, "entailment")
    for premise, hypothesis in PAIRS:
        classes = model(**tokenizer(premise, hypothesis, return_tensors="pt")).logits[0].softmax(-1).tolist()
        yield {"premise": premise, "hypothesis": hypothesis, **{name: classes[model.config.label2id[name]] for name in ("entailment", "contradiction")}}


reference = {"objects": objects(), "tags": tags(), "sentences": dict(vectors()), "answers": dict(answers()), "inferences": list(inferences())}
(here / "describing.reference.json").write_text(json.dumps(reference, indent=2, ensure_ascii=False) + "\n")
