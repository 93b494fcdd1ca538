"""Writes what PyTorch makes of the inputs in explaining.test.ts. Needs torch, torchvision and transformers."""
import base64, json, pathlib
import numpy as np, torch, transformers as hf

here = pathlib.Path(__file__).parent
entries = {entry["role"]: entry for entry in json.loads((here / "../../models/manifest.json").read_text())}
y, x = np.indices((448, 448))
pixels = np.dstack([90 + y // 4, 150 + y // 6, 235 + 0 * y])
pixels[(x - 370) ** 2 + (y - 120) ** 2 < 3000] = 250, 220, 40
pixels[y > 330 + (x - 200) ** 2 // 900] = 50, 140, 60
SENTENCE, CANDIDATES = "The painter was born in [MASK] and died in [MASK].", "1675 ; Delft ;"
torch.set_grad_enabled(False)


def load(kind, role):
    return kind.from_pretrained(entries[role]["source"], revision=entries[role]["revision"])


def packed(tensor):
    return base64.b64encode(tensor.contiguous().numpy().tobytes()).decode()


def grid():
    inputs = load(hf.AutoImageProcessor, "backbone")(images=pixels.astype("uint8"), do_resize=False, return_tensors="pt")
    cells = load(hf.ResNetModel, "backbone")(**inputs).last_hidden_state[0].flatten(1)
    return {"byCell": packed(cells.mean(0)), "byChannel": packed(cells.mean(1)[::8])}


def blank():
    model, tokenizer = load(hf.BertForMaskedLM, "filler"), load(hf.AutoTokenizer, "filler")
    inputs = tokenizer(SENTENCE, CANDIDATES, return_tensors="pt")
    tokens = inputs.input_ids[0]
    logits = (model(**inputs).logits[0] - model.cls.predictions.bias)[tokens == tokenizer.mask_token_id]
    spelled = [tokenizer(name, add_special_tokens=False).input_ids for name in ["1675", "Delft"]]
    liking = torch.stack([logits[:, pieces].mean(1) for pieces in spelled], 1)
    return {"tokens": " ".join(map(str, tokens.tolist())), "liking": packed(liking)}


(here / "explaining.reference.json").write_text(json.dumps({"grid": grid(), "blank": blank()}, indent=2) + "\n")
