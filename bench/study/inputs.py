"""The raw files that both sides start from."""

import shutil
from pathlib import Path

import pandas as pd
import torch
import transformers

from measuring import measure

VOCABULARY = "google-bert/bert-base-chinese"


def write_market(tidings: Path, folder: Path, stocks: int, days: int, news: float, seed: int) -> str:
    """Write KIND.csv, and KIND-next.csv with one more trading day, for prices and texts. Describe the first two."""
    source: list[str | Path] = [tidings, "-w", folder / "source", "--json"]
    sizes = f"--stocks={stocks}", f"--days={days + 1}", f"--news={news}", f"--seed={seed}"
    measure(*source, "demo", "--data-only", *sizes)
    last_day, counts = "", {}
    for kind, column in ("prices", "date"), ("texts", "time"):
        path = folder / f"{kind}.csv"
        measure(*source, "export", kind, "-o", path)
        rows = pd.read_csv(path, dtype=str)
        last_day = last_day or sorted(set(rows[column]))[-2]
        earlier = rows[column].str[:10] <= last_day
        rows[earlier].to_csv(path, index=False)
        rows[~earlier].to_csv(folder / f"{kind}-next.csv", index=False)
        counts[kind] = earlier.sum()
    shutil.rmtree(folder / "source")
    return f"{stocks} stocks by {days} days: {counts['prices']:,} prices and {counts['texts']:,} texts"


def write_checkpoint(folder: Path) -> None:
    """Write a Chinese BERT of BERT-tiny's shape, with random weights, since Google published none."""
    transformers.logging.disable_progress_bar()
    tokenizer = transformers.AutoTokenizer.from_pretrained(VOCABULARY)
    shape = {"num_hidden_layers": 2, "hidden_size": 128, "num_attention_heads": 2, "intermediate_size": 512}
    config = transformers.BertConfig(vocab_size=len(tokenizer), num_labels=3, **shape)
    torch.manual_seed(0)
    transformers.BertModel(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
