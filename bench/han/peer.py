"""HAN in PyTorch, written from the formulas, in the usual padded form."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

PADDING = -1


@dataclass(frozen=True)
class Settings:
    """The plugin's parameters of the same names."""

    days: int = 10
    per_day: int = 5
    max_words: int = 64
    classes: int = 2
    word_attention: bool = True
    news_attention: bool = True
    time_attention: bool = True
    scorer: str = "tanh"
    attention_width: int = 32
    hidden: int = 64
    dropout: float = 0.1
    finetune: bool = False
    epochs: int = 10
    batch_size: int = 128
    learning_rate: float = 1e-3
    weight_decay: float = 0.01
    patience: int = 4


class Attention(nn.Module):  # type: ignore[misc]
    """A weighted sum over the second last dimension, or a masked mean if it is off."""

    def __init__(self, on: bool, inputs: int, s: Settings) -> None:
        super().__init__()
        self.on, self.tanh = on, s.scorer == "tanh"
        if on:
            self.layer = nn.Linear(inputs, s.attention_width if self.tanh else 1)
        if on and self.tanh:
            self.context = nn.Linear(s.attention_width, 1, bias=False)

    def forward(self, x: Tensor, mask: Tensor, theta: Tensor | float = 1.0) -> tuple[Tensor, Tensor]:
        if self.on:
            scores = self.context(self.layer(x).tanh()) if self.tanh else self.layer(x).sigmoid()
            weights = (theta * scores.squeeze(-1)).masked_fill(~mask, -1e9).softmax(-1) * mask
        else:
            weights = mask.to(x.dtype) / mask.sum(-1, keepdim=True).clamp(min=1)
        return (weights.unsqueeze(-2) @ x).squeeze(-2), weights


class HAN(nn.Module):  # type: ignore[misc]
    """Reads word ids of shape [sample, day, news, word], oldest day first."""

    def __init__(self, vectors: Tensor, s: Settings) -> None:
        super().__init__()
        width = vectors.shape[1]
        self.embedding = nn.Embedding.from_pretrained(vectors.clone(), freeze=not s.finetune)
        self.word = Attention(s.word_attention, width, s)
        self.news = Attention(s.news_attention, width, s)
        self.time = Attention(s.time_attention, 2 * s.hidden, s)
        self.theta = nn.Parameter(torch.ones(s.days)) if s.time_attention else 1.0
        self.gru = nn.GRU(width, s.hidden, batch_first=True, bidirectional=True)
        self.hidden = nn.Linear(2 * s.hidden, s.hidden)
        self.output = nn.Linear(s.hidden, s.classes)
        self.dropout = nn.Dropout(s.dropout)

    def attend(self, ids: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Return the logits, and the weights of words, news and days."""
        has_word = ids != PADDING
        has_news = has_word.any(-1)
        news, word_weights = self.word(self.embedding(ids.clamp(min=0)), has_word)
        days, news_weights = self.news(self.dropout(news), has_news)
        summary, day_weights = self.time(self.gru(days)[0], has_news.any(-1), self.theta)
        return self.output(self.hidden(self.dropout(summary)).relu()), word_weights, news_weights, day_weights

    def forward(self, ids: Tensor) -> Tensor:
        return self.attend(ids)[0]
