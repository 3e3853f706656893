"""The peer's neural models, from the peers of bench/bert and bench/han."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import torch
from bert.peer import Peer, Training
from gensim.models import Word2Vec
from torch import Tensor

import training
from peer import HAN, PADDING, Settings
from timeline import Array, Fold, Market
from words import Words

DEVICE = training.DEVICE
BERT_BATCH, MIN_DOCUMENTS = 32, 5
training.INFERENCE_BATCH = 1024  # SparseHAN's samples are small


def bert_scores(texts: Array, labels: Array, params: dict[str, Any], fold: Fold) -> Array:
    values, classes = np.unique(labels[fold.train], return_inverse=True)
    bfloat16 = DEVICE == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)
    peer = Peer(params["model"], DEVICE, bfloat16=bfloat16)
    settings = Training(params["epochs"], BERT_BATCH, params["learning_rate"])
    peer.fit(texts[fold.train].tolist(), classes.tolist(), settings)
    peer.logits(texts[fold.validation].tolist())  # the one check of the validation loss
    return np.asarray(peer.logits(texts[fold.test].tolist()).softmax(-1).numpy() @ values)


class SparseHAN(HAN):  # type: ignore[misc]
    """Reads text numbers of shape [sample, day, news]. Most places are empty, so it encodes only the others."""

    def __init__(self, vectors: Tensor, texts: Tensor, s: Settings) -> None:
        super().__init__(vectors, s)
        self.texts = texts.to(DEVICE)

    def forward(self, numbers: Tensor) -> Tensor:
        has_day = (numbers != PADDING).any(-1)
        numbers = numbers[has_day]
        has_news = numbers != PADDING
        ids = self.texts[numbers[has_news]]
        news = self.dropout(self.word(self.embedding(ids.clamp(min=0)), ids != PADDING)[0])
        days = self.news(scatter(news, has_news), has_news)[0]
        summary = self.time(self.gru(scatter(days, has_day))[0], has_day, self.theta)[0]
        return self.output(self.hidden(self.dropout(summary)).relu())


def scatter(rows: Tensor, mask: Tensor) -> Tensor:
    return rows.new_zeros(*mask.shape, rows.shape[1]).index_put((mask,), rows)


@dataclass(frozen=True)
class Samples:
    """What training.fit reads."""

    kept: Array
    ids: Tensor
    labels: Tensor


class Windows:
    """Each stock's recent texts on each trading day that has some, and whether it then beat the market."""

    def __init__(self, market: Market, texts: pd.DataFrame, s: Settings) -> None:
        places = texts.groupby(["day", "stock"]).cumcount(ascending=False)
        texts, places = texts[places < s.per_day], places[places < s.per_day]
        origin = min(texts["day"].min(), market.days[0] - s.days)
        by_day = np.full((market.days[-1] - origin + 1, len(market.tickers), places.max() + 1), PADDING, np.int32)
        by_day[texts["day"] - origin, texts["stock"], places] = texts.index
        windows = by_day[market.days[:, None] - origin + np.arange(1 - s.days, 1)].swapaxes(1, 2)
        self.shape, self.cells = market.price.shape, (windows != PADDING).any(axis=(2, 3)).nonzero()
        self.numbers, rows = windows[self.cells], self.cells[0]
        returns = pd.DataFrame(market.forward(1))
        self.excess = returns.sub(returns.mean(axis=1), axis=0).to_numpy()[self.cells]
        self.day = market.days[rows]
        self.known = np.where(np.isnan(self.excess), np.inf, market.days.take(rows + 2, mode="clip"))

    def panel(self, scores: Array) -> Array:
        """Place each sample's score at its day and stock."""
        values = np.full(self.shape, np.nan)
        values[self.cells] = scores
        return values

    def samples(self, kept: Array) -> Samples:
        ids, labels = torch.tensor(self.numbers[kept]), torch.tensor(self.excess[kept] > 0).long()
        return Samples(kept, ids.to(DEVICE), labels.to(DEVICE))


def han_scores(words: Words, windows: Windows, s: Settings, fold: Fold) -> Array:
    documents = np.setdiff1d(windows.numbers[fold.train], PADDING)
    known = set(words.spellings[words.spread(documents) >= MIN_DOCUMENTS])
    sentences = [[word for word in words.texts[i] if word in known] for i in documents]
    passes = min(max(5, round(1e6 / sum(map(len, sentences)))), 50)  # the plugin's rule
    learned = Word2Vec(sentences, sg=1, min_count=1, epochs=passes, workers=torch.get_num_threads()).wv
    vectors = torch.tensor(learned.vectors - learned.vectors.mean(axis=0))

    index = learned.key_to_index
    texts = [[index[word] for word in text if word in index][: s.max_words] for text in words.texts]
    longest = max(map(len, texts))
    padded = torch.tensor([text + [PADDING] * (longest - len(text)) for text in texts])
    model = SparseHAN(vectors / vectors.square().mean().sqrt(), padded, s).to(DEVICE)
    train, validation, test = map(windows.samples, (fold.train, fold.validation, fold.test))
    training.fit(model, train, validation, s)
    centre, up = (training.logits_of(model, part).softmax(-1)[:, 1] for part in (validation, test))
    return np.asarray(2 * (up - centre.mean()).cpu().numpy())
