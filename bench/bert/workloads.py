"""The models and texts of the benchmarks."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import torch
import transformers
from transformers import AutoTokenizer, BertConfig, BertForSequenceClassification

import corpora
from peer import chunks
from reference import CHINESE

BATCH_SIZE = 32
VALIDATION_SIZE = 2
# The batches to train on and to score: on a CPU, and on a GPU, where a fit has three epochs.
BATCHES = {
    ("tiny", "headlines"): ((16, 64), (200, 200)),
    ("tiny", "abstracts"): ((4, 16), (100, 200)),
    ("base", "headlines"): ((8, 8), (90, 200)),
    ("base", "abstracts"): ((3, 2), (30, 200)),
}


@dataclass(frozen=True)
class Labelled:
    """Texts and their classes."""

    texts: list[str]
    classes: list[int]


@dataclass(frozen=True)
class Workload:
    """What both sides are given. The validation texts also serve to warm up."""

    name: str
    model: str
    device: str
    precision: str
    epochs: int
    training: Labelled
    validation: Labelled
    scoring: list[str]
    only_mkl: bool = False


def save_model(size: str, folder: Path) -> None:
    """Write bert-base-chinese, or TinyBERT's shape with random weights and that vocabulary, with a new classifier."""
    torch.manual_seed(0)
    if size == "base":
        model = BertForSequenceClassification.from_pretrained(CHINESE)
    else:
        shape = {"num_hidden_layers": 4, "hidden_size": 312, "intermediate_size": 1200}
        model = BertForSequenceClassification(BertConfig.from_pretrained(CHINESE, **shape))
    model.save_pretrained(folder)
    AutoTokenizer.from_pretrained(CHINESE).save_pretrained(folder)


def by_length(corpus: list[str]) -> list[list[str]]:
    """Deal the distinct texts, since the plugin scores a repeated one once, into full batches of similar length."""
    texts = list(dict.fromkeys(corpus))
    lengths = [len(ids) for ids in AutoTokenizer.from_pretrained(CHINESE)(texts)["input_ids"]]
    batches = chunks(sorted(range(len(texts)), key=lengths.__getitem__), BATCH_SIZE)
    return [[texts[i] for i in batch] for batch in batches if len(batch) == BATCH_SIZE]


def draw(batches: list[list[str]], count: float) -> Labelled:
    """Take whole batches, from short to long, so that the peer pads a sample no more than it would the corpus."""
    taken = min(max(1, round(count)), len(batches))
    texts = [text for i in range(taken) for text in batches[(2 * i + 1) * len(batches) // (2 * taken)]]
    return Labelled(random.Random(0).sample(texts, len(texts)), [i % 2 for i in range(len(texts))])


def workloads(folder: Path, scale: float, only: str) -> Iterator[Workload]:
    """Yield those whose name holds only, for the GPU if there is one. Their models go into the folder."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    cuda = torch.cuda.is_available()
    precision = "bfloat16" if cuda and torch.cuda.is_bf16_supported(including_emulation=False) else "float32"
    texts = {"headlines": by_length(corpora.headlines()), "abstracts": by_length(corpora.passages())}
    for (size, kind), counts in BATCHES.items():
        if only not in (name := f"BERT-{size}, {kind}"):
            continue
        if not (model := folder / size).exists():
            save_model(size, model)
        training, scoring = (draw(texts[kind], scale * count) for count in counts[cuda])
        validation = Labelled(scoring.texts[:VALIDATION_SIZE], scoring.classes[:VALIDATION_SIZE])
        device, epochs = ("cuda", 3) if cuda else ("cpu", 1)
        yield Workload(name, str(model), device, precision, epochs, training, validation, scoring.texts)
