"""Train and score the PyTorch model, with the plugin's optimiser, schedule and early stopping."""

import copy
import math
import re
import time
from itertools import chain

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import cross_entropy

from jobs import Example, Job, Outcome, Vectors
from peer import HAN, PADDING, Settings

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
INFERENCE_BATCH = 1024 if DEVICE == "cuda" else 128
WORD = re.compile(r"[^\W\d_][^\W_]*")


class Padded:
    """Examples with a known word, read from raw text into padded tensors on the device."""

    def __init__(self, examples: list[Example], documents: list[str], words: list[str], s: Settings) -> None:
        counts = [len(example.items) for example in examples]
        flat = chain.from_iterable(chain.from_iterable(example.items for example in examples))
        document, age = np.fromiter(flat, np.int64).reshape(-1, 2).T
        used, item = np.unique(document, return_inverse=True)
        table = word_table([documents[i] for i in used.tolist()], words, s.max_words)
        day = np.repeat(np.arange(len(examples)), counts) * s.days + s.days - 1 - age  # never falls
        rows = np.full((len(examples), s.days, s.per_day), len(used))
        rows.reshape(-1, s.per_day)[day, np.arange(len(day)) - np.searchsorted(day, day)] = item
        self.kept = np.flatnonzero((table[rows, 0] != PADDING).any((1, 2))).tolist()
        self.ids = torch.from_numpy(table).to(DEVICE)[torch.from_numpy(rows[self.kept]).to(DEVICE)]
        self.labels = torch.tensor([examples[i].label for i in self.kept], device=DEVICE)


def word_table(texts: list[str], words: list[str], most: int) -> NDArray[np.int32]:
    """Return a padded row of each text's known words, and then an empty row."""
    index = {word: i for i, word in enumerate(words)}
    news = [[index[w] for w in WORD.findall(text.lower()) if w in index][:most] for text in [*texts, ""]]
    lengths = np.array([len(ids) for ids in news])
    table = np.full((len(news), lengths.max()), PADDING, np.int32)
    table[np.arange(lengths.max()) < lengths[:, None]] = np.fromiter(chain.from_iterable(news), np.int32)
    return table


def logits_of(model: HAN, examples: Padded) -> Tensor:
    model.eval()
    with torch.inference_mode():
        return torch.cat([model(ids) for ids in examples.ids.split(INFERENCE_BATCH)])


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
            loss, misses = cross_entropy(logits_of(model, validation), validation.labels).item(), misses + 1
            if loss < best:
                best, best_weights, misses = loss, copy.deepcopy(model.state_dict()), 0
            if 0 < s.patience <= misses:
                break
    seconds = (time.perf_counter() - start) * steps / step
    model.load_state_dict(best_weights)
    return best, seconds


def run(job: Job, vectors: Vectors, s: Settings, seed: int) -> Outcome:
    """Fit from the given word vectors, and score. An epoch's time leaves out reading the texts; scoring's does not."""
    train, validation = (Padded(examples, job.documents, vectors.words, s) for examples in (job.train, job.validation))
    torch.manual_seed(seed)
    model = HAN(vectors.table, s).to(DEVICE)
    loss, epoch_seconds = fit(model, train, validation, s)
    start = time.perf_counter()
    test = Padded(job.test, job.documents, vectors.words, s)
    up = dict(zip(test.kept, logits_of(model, test).softmax(-1)[:, -1].tolist(), strict=True))
    scoring_seconds = time.perf_counter() - start
    return Outcome([up.get(i) for i in range(len(job.test))], loss, epoch_seconds, scoring_seconds)
