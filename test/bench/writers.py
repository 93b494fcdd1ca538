"""pycocoevalcap's figures for the pairs of tokens in a JSON file, or PyTorch's ResNet grids for raw pictures."""
import contextlib, json, sys


def captions(path):
    from pycocoevalcap.bleu.bleu import Bleu
    from pycocoevalcap.cider.cider import Cider
    from pycocoevalcap.rouge.rouge import Rouge

    pairs = json.load(open(path))
    texts = [{at: [" ".join(pair[side])] for at, pair in enumerate(pairs)} for side in ["reference", "said"]]
    with contextlib.redirect_stdout(sys.stderr):
        bleu, rouge, cider = (scorer.compute_score(*texts)[0] for scorer in [Bleu(4), Rouge(), Cider()])
    print(json.dumps([*bleu, rouge, cider]))


def grids(folder, *paths):
    import numpy as np, torch, transformers as hf

    model = hf.ResNetModel.from_pretrained(folder)
    mean, spread = torch.tensor([0.485, 0.456, 0.406]), torch.tensor([0.229, 0.224, 0.225])
    for path in paths:
        pixels = torch.from_numpy(np.fromfile(path, "uint8").reshape(1, 448, 448, 3))
        grid = model(((pixels / 255 - mean) / spread).permute(0, 3, 1, 2)).last_hidden_state
        grid.detach().permute(0, 2, 3, 1).contiguous().numpy().tofile(path + ".grid")


globals()[sys.argv[1]](*sys.argv[2:])
