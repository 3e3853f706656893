"""Train and score the PyTorch model, with the plugin's optimiser, schedule and early stopping."""

import copy
import math
import re
import time
from collections import Counter

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from jobs import Example, Job, Outcome, Vectors
from peer import HAN, PADDING, Settings

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
WORD = re.compile(r"[^\W\d_][^\W_]*")


class Padded:
    """Examples with a known word, as padded tensors on the device. Making them is never timed."""

    def __init__(self, examples: list[Example], news: list[list[int]], s: Settings) -> None:
        longest = max(map(len, news))
        table = torch.tensor([words + [PADDING] * (longest - len(words)) for words in [*news, []]], dtype=torch.int32)
        self.kept = [i for i, example in enumerate(examples) if any(news[document] for document, _ in example.items)]
        rows = [[[len(news)] * s.per_day for _ in range(s.days)] for _ in self.kept]
        for row, i in zip(rows, self.kept, strict=True):
            filled: Counter[int] = Counter()
            for document, age in examples[i].items:
                row[s.days - 1 - age][filled[age]] = document
                filled[age] += 1
        self.ids = table[torch.tensor(rows)].to(DEVICE)
        self.labels = torch.tensor([examples[i].label for i in self.kept], device=DEVICE)


def logits_of(model: HAN, examples: Padded, batch_size: int) -> Tensor:
    model.eval()
    with torch.inference_mode():
        return torch.cat([model(ids) for ids in examples.ids.split(batch_size)])


def fit(model: HAN, train: Padded, validation: Padded, s: Settings) -> tuple[float, float]:
    """Leave the model at its best check. Return that validation loss, and the seconds that an epoch took."""
    learned = [(name, p) for name, p in model.named_parameters() if p.requires_grad]
    decaying = {name for name, _ in learned if "weight" in name and "embedding" not in name}
    groups = [
        {"params": [p for name, p in learned if (name in decaying) == decays], "weight_decay": s.weight_decay * decays}
        for decays in (False, True)
    ]
    optimiser = torch.optim.AdamW(groups, lr=s.learning_rate, fused=True)
    steps = math.ceil(len(train.kept) / s.batch_size)
    total, warmup = s.epochs * steps, math.ceil(0.05 * s.epochs * steps)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda i: min(i / warmup, (total - i) / (total - warmup)))
    batches = (batch for _ in range(s.epochs) for batch in torch.randperm(len(train.kept)).split(s.batch_size))
    best, best_weights, misses, start = math.inf, model.state_dict(), 0, time.perf_counter()
    for step, batch in enumerate(batches, 1):
        model.train()
        cross_entropy(model(train.ids[batch]), train.labels[batch]).backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1, foreach=True)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        if 2 * step // steps > 2 * (step - 1) // steps:
            loss, misses = (
                cross_entropy(logits_of(model, validation, s.batch_size), validation.labels).item(),
                misses + 1,
            )
            if loss < best:
                best, best_weights, misses = loss, copy.deepcopy(model.state_dict()), 0
            if 0 < s.patience <= misses:
                break
    seconds = (time.perf_counter() - start) * steps / step
    model.load_state_dict(best_weights)
    return best, seconds


def run(job: Job, vectors: Vectors, s: Settings, seed: int) -> Outcome:
    """Fit from the given word vectors, and score."""
    index = {word: i for i, word in enumerate(vectors.words)}
    news = [[index[w] for w in WORD.findall(text.lower()) if w in index][: s.max_words] for text in job.documents]
    train, validation, test = (Padded(examples, news, s) for examples in (job.train, job.validation, job.test))
    torch.manual_seed(seed)
    model = HAN(vectors.table, s).to(DEVICE)
    loss, epoch_seconds = fit(model, train, validation, s)
    start = time.perf_counter()
    up = dict(zip(test.kept, logits_of(model, test, s.batch_size).softmax(-1)[:, -1].tolist(), strict=True))
    scoring_seconds = time.perf_counter() - start
    return Outcome([up.get(i) for i in range(len(job.test))], loss, epoch_seconds, scoring_seconds)
