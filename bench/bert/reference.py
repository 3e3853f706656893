"""Record what transformers makes of real checkpoints and real texts, for the Go tests to match.

Usage: reference.py FOLDER
"""

import json
import random
import sys
from dataclasses import asdict
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from transformers import AutoTokenizer

import corpora
from peer import Peer, Training

CHINESE = "google-bert/bert-base-chinese"
TINY = "google/bert_uncased_L-2_H-128_A-2"
FINE_TUNED = "cross-encoder/ms-marco-MiniLM-L6-v2"


def write_json(path: Path, value: object) -> None:
    """Write compact JSON with readable text."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value, ensure_ascii=False, separators=(",", ":")) + "\n", encoding="utf-8")


def tokens(model: str, texts: list[str]) -> dict[str, object]:
    """Return the token ids and offsets of texts."""
    encoded = AutoTokenizer.from_pretrained(model)(texts, return_offsets_mapping=True)
    return {"texts": texts, "ids": encoded["input_ids"], "offsets": encoded["offset_mapping"]}


def logits(model: str, texts: list[str]) -> dict[str, object]:
    """Return the logits of texts, and the classifier, which is random unless the checkpoint has one."""
    torch.manual_seed(0)
    peer = Peer(model)
    return {"classifier": classifier(peer), "texts": texts, "logits": peer.logits(texts).tolist()}


def steps(model: str, texts: list[str], learning_rate: float, max_grad_norm: float = 1.0) -> dict[str, object]:
    """Return the losses of six steps on one batch, without dropout, and the logits after the last."""
    torch.manual_seed(0)
    peer = Peer(model, dropout=False)
    start = classifier(peer)
    classes = [(i // 2) % peer.model.classifier.out_features if i % 2 else 0 for i in range(len(texts))]  # unbalanced
    windows, _, _ = peer.encode(texts)
    training = Training(6, len(windows), learning_rate, warmup=0.3, weight_decay=0.1, max_grad_norm=max_grad_norm)
    return {
        "classifier": start,
        "texts": texts,
        "classes": classes,
        "params": asdict(training),
        "losses": peer.fit(texts, classes, training),
        "logits": peer.logits(texts).tolist(),
    }


def classifier(peer: Peer) -> dict[str, object]:
    """Return the classifier's weights as they are now."""
    return {
        name: {"shape": list(value.shape), "values": value.flatten().tolist()}
        for name, value in peer.model.classifier.named_parameters(prefix="classifier")
    }


def main(folder: Path) -> None:
    """Write one file for each check of each checkpoint."""
    headlines, tweets = corpora.headlines(), corpora.tweets()
    some_headlines, some_tweets = random.Random(0).sample(headlines, 64), random.Random(0).sample(tweets, 256)
    for model in CHINESE, TINY:
        snapshot = str(Path(hf_hub_download(model, "config.json")).parent)
        record = tokens(model, headlines + tweets)
        write_json(folder / f"{Path(model).name}.tokens.json", {"folder": snapshot, **record})
    for model, texts in (CHINESE, some_headlines), (TINY, some_tweets), (FINE_TUNED, some_tweets):
        write_json(folder / f"{Path(model).name}.logits.json", {"model": model, **logits(model, texts)})
    for model, texts, rate in (CHINESE, some_headlines[:8], 1e-5), (TINY, some_tweets[:32], 3e-4):
        write_json(folder / f"{Path(model).name}.steps.json", {"model": model, **steps(model, texts, rate)})


if __name__ == "__main__":
    main(Path(sys.argv[1]))
