"""Record the PyTorch model's logits, attention and gradients, in float64, for the plugin's quick tests."""

import json
import random
from dataclasses import asdict, replace
from pathlib import Path

import torch
from torch import Tensor

from peer import HAN, PADDING, Settings

OUTPUT = Path(__file__).parents[2] / "plugins/han/testdata/reference.json"
VOCABULARY, WIDTH, DOCUMENTS = 12, 5, 14
BASE = Settings(days=4, per_day=3, max_words=6, attention_width=3, hidden=3, dropout=0, finetune=True)
CASES = {
    "tanh": replace(BASE, classes=3),
    "sigmoid": replace(BASE, scorer="sigmoid"),
    "frozen": replace(BASE, finetune=False),
    "no word attention": replace(BASE, word_attention=False),
    "no news attention": replace(BASE, news_attention=False, scorer="sigmoid"),
    "no time attention": replace(BASE, time_attention=False),
}
# Documents by day, oldest day first. The windows slide over shared days, some of them empty; document 0 has no word.
TIMELINE = [[1, 2, 3], [], [4], [5, 0, 6], [0], [7, 8], [], [], [9], [10, 11, 1]]
SAMPLES = [TIMELINE[start : start + BASE.days] for start in range(7)] + [[[12, 13], [], [], []]]


def in_plugin_layout(arrays: dict[str, Tensor]) -> dict[str, dict[str, list[float]]]:
    """Join the GRU's two directions as the plugin stores them."""

    def both(name: str) -> list[Tensor]:
        return [arrays.pop(f"gru.{name}_l0"), arrays.pop(f"gru.{name}_l0_reverse")]

    arrays["gru.input.weight"] = torch.cat(both("weight_ih"))
    arrays["gru.input.bias"] = torch.cat(both("bias_ih"))
    arrays["gru.state.weight"] = torch.stack(both("weight_hh")).transpose(1, 2)
    arrays["gru.state.bias"] = torch.stack(both("bias_hh")).unsqueeze(1)
    return {name: {"shape": list(array.shape), "values": rounded(array)} for name, array in arrays.items()}


def rounded(values: Tensor) -> list[float]:
    return [round(value, 8) for value in values.flatten().tolist()]


def record(s: Settings, news: list[list[int]]) -> dict[str, object]:
    ids = torch.full((len(SAMPLES), s.days, s.per_day, s.max_words), PADDING)
    for i, sample in enumerate(SAMPLES):
        for day, documents in enumerate(sample):
            for place, document in enumerate(documents):
                ids[i, day, place, : len(news[document])] = torch.tensor(news[document])
    model = HAN(torch.zeros(VOCABULARY, WIDTH), s).double()
    for parameter in model.parameters():  # large enough that no gradient is near the tolerance
        parameter.data = (0.7 * torch.randn_like(parameter)).round(decimals=2)
    classes = torch.arange(len(SAMPLES)) % s.classes
    logits, word_weights, news_weights, day_weights = model.attend(ids)
    torch.nn.functional.cross_entropy(logits, classes, reduction="sum").backward()
    return {
        "params": asdict(s) | {"width": WIDTH},
        "classes": classes.tolist(),
        "weights": in_plugin_layout(dict(model.named_parameters())),
        "gradients": in_plugin_layout({name: p.grad for name, p in model.named_parameters() if p.requires_grad}),
        "logits": rounded(logits),
        "words": rounded(word_weights[ids != PADDING]),
        "news": rounded(news_weights[(ids != PADDING).any(-1)]),
        "days": rounded(day_weights.flip(-1)),
    }


def main() -> None:
    torch.manual_seed(1)
    draw = random.Random(1)
    news = [draw.choices(range(VOCABULARY), k=draw.randint(1, BASE.max_words) if i else 0) for i in range(DOCUMENTS)]
    cases = {name: record(settings, news) for name, settings in CASES.items()}
    OUTPUT.write_text(json.dumps({"news": news, "samples": SAMPLES, "cases": cases}, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
