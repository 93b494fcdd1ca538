"""The nets of small-nets.ts in PyTorch.

With no argument, writes small-nets.json: each net's first 20 losses. With a JSON object of sizes, prints the
transformer's losses and the milliseconds of each step.
"""
import json, math, pathlib, sys, time
import torch
from torch import nn
from torch.nn import functional as F

SMALL = {"layers": 2, "width": 32, "tokens": 8, "batch": 6, "words": 23}
STEPS, WARM_UP, HEADS = 20, 4, 4


class Net(nn.Module):
    def __init__(self, width, words, **_):
        super().__init__()
        self.table, self.head = nn.Parameter(torch.empty(words, width)), nn.Linear(width, words)

    def forward(self, ids):
        return self.head(self.body(F.embedding(ids, self.table)))


class Block(nn.Module):
    def __init__(self, width):
        super().__init__()
        self.norm1, self.qkv, self.out = nn.LayerNorm(width), nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.norm2, self.fc1, self.fc2 = nn.LayerNorm(width), nn.Linear(width, 4 * width), nn.Linear(4 * width, width)

    def forward(self, x):
        q, k, v = self.qkv(self.norm1(x)).unflatten(2, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        x = x + self.out(F.scaled_dot_product_attention(q, k, v, is_causal=True).transpose(1, 2).flatten(2))
        return x + self.fc2(F.gelu(self.fc1(self.norm2(x)), approximate="tanh"))


class Transformer(Net):
    def __init__(self, layers, width, tokens, **sizes):
        super().__init__(width, **sizes)
        self.places = nn.Parameter(torch.empty(tokens, width))
        self.blocks = nn.Sequential(*(Block(width) for _ in range(layers)))

    def body(self, words):
        return self.blocks(words + self.places)


class Lstm(Net):
    def __init__(self, width, **sizes):
        super().__init__(width, **sizes)
        self.keys, self.query = nn.Linear(width, width), nn.Linear(width, width)
        self.score, self.gates = nn.Linear(width, 1), nn.Linear(3 * width, 4 * width)

    def body(self, words):
        hidden = cell = words.mean(1)
        states = []
        for word in words.unbind(1):
            shares = self.score((self.keys(words) + self.query(hidden)[:, None]).tanh()).softmax(1)
            enter, keep, fresh, leave = self.gates(torch.cat([word, (shares * words).sum(1), hidden], 1)).chunk(4, 1)
            cell = keep.sigmoid() * cell + enter.sigmoid() * fresh.tanh()
            hidden = leave.sigmoid() * cell.tanh()
            states.append(hidden)
        return torch.stack(states, 1)


class TextCnn(Net):
    def __init__(self, width, **sizes):
        super().__init__(width, **sizes)
        for size in (2, 3):
            self.add_module(str(size), nn.Linear(size * width, width // 2))

    def body(self, words):
        def convolve(size):
            layer = self.get_submodule(str(size))
            return F.conv1d(words.transpose(1, 2), layer.weight.unflatten(1, (size, -1)).transpose(1, 2), layer.bias)

        return torch.cat([convolve(size).relu().amax(2) for size in (2, 3)], 1)[:, None]


def train(kind, sizes):
    net = kind(**sizes)
    for name, parameter in net.named_parameters():
        centre, spread = (1, 0.1) if "norm" in name and "weight" in name else (0, parameter.shape[-1] ** -0.5)
        at = torch.arange(parameter.numel(), dtype=torch.float64)
        parameter.data = (centre + spread * (0.37 * (at * at % 9973) + 0.11 * at + len(name)).sin()).float().view_as(parameter)
    groups = [{"params": [p for p in net.parameters() if (p.dim() > 1) == bool(decay)], "weight_decay": decay} for decay in (0.05, 0)]
    optimiser = torch.optim.AdamW(groups, lr=0.003)
    rate = lambda step: (step + 1) / WARM_UP if step < WARM_UP else (1 + math.cos(math.pi * (step - WARM_UP) / (STEPS - WARM_UP))) / 2
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, rate)

    losses, milliseconds = [], []
    row, at = torch.arange(sizes["batch"])[:, None], torch.arange(sizes["tokens"] + 1)
    for step in range(STEPS):
        start = time.perf_counter()
        texts = (7 * row + 5 * step + at * (1 + row % 2)) % sizes["words"]
        logits = net(texts[:, :-1])
        loss = F.cross_entropy(logits.flatten(0, 1), texts[:, -logits.shape[1] :].flatten(), label_smoothing=0.1)
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(net.parameters(), 1)
        optimiser.step()
        schedule.step()
        losses.append(round(loss.item(), 6))
        milliseconds.append(1000 * (time.perf_counter() - start))
    return {"losses": losses, "milliseconds": milliseconds}


if len(sys.argv) > 1:
    print(json.dumps(train(Transformer, json.loads(sys.argv[1]))))
else:
    nets = {"transformer": Transformer, "lstm": Lstm, "textCnn": TextCnn}
    losses = {name: train(kind, SMALL)["losses"] for name, kind in nets.items()}
    pathlib.Path(__file__).with_suffix(".json").write_text(json.dumps(losses) + "\n")
