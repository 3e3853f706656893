"""The study in Python, from the raw files of the current folder to peer.pdf, in one process on all cores.

It prints the seconds of each step, each fold's sizes and each factor's Rank IC, and leaves the factors in peer.npz.
"""

import json
import random
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import tomllib
import torch

import networks
import tearsheet
import words
from peer import Settings
from timeline import Array, Fold, Market, decayed_sum, folds, read_texts


def main() -> None:
    seconds: dict[str, float] = {}
    sizes: dict[str, list[list[int]]] = {}
    last = time.perf_counter()

    def lap(step: str) -> None:
        nonlocal last
        seconds[step], last = time.perf_counter() - last, time.perf_counter()

    def walk(name: str, day: Array, known: Array, fit_and_score: Callable[[Fold], Array]) -> Array:
        scores, schedule = np.full(len(day), np.nan), list(folds(market, day, known))
        for fold in schedule:
            scores[fold.test] = fit_and_score(fold)
        sizes[name] = [[len(fold.train), len(fold.validation), len(fold.test)] for fold in schedule]
        return scores

    random.seed(0)
    torch.manual_seed(0)
    runs = tomllib.loads(Path(__file__).with_name("study.toml").read_text())["run"]
    params = {run["name"]: run.get("params") for run in runs}
    market = Market(Path("prices.csv"))
    lap("prices")
    texts = read_texts(Path("texts.csv"), market)
    contents, labels = texts["text"].to_numpy(), texts["label"].to_numpy(float)
    lap("texts")
    segmented = words.Words(contents.tolist())
    lap("segmenting")

    factors = {}
    of_labels: dict[str, Callable[[Fold], Array]] = {
        "bert": lambda fold: networks.bert_scores(contents, labels, fold, params["bert"]),
        "farmpredict": lambda fold: words.farm_scores(segmented, labels, fold),
        "sestm": lambda fold: words.sestm_scores(segmented, labels, fold),
    }
    for name, model in of_labels.items():
        scores = walk(name, market.days[texts["row"]], texts["known"].to_numpy(), model)
        factors[name] = decayed_sum(market, texts, scores)
        lap(name)
    settings = Settings(epochs=params["han"]["epochs"], patience=0)
    windows = networks.Windows(market, texts, settings)
    factors["han"] = np.full(market.price.shape, np.nan)
    factors["han"][windows.cells] = walk(
        "han", windows.day, windows.known, lambda fold: networks.han_scores(segmented, windows, fold, settings)
    )
    lap("han")
    factors["lexicon"] = decayed_sum(market, texts, words.lexicon_scores(contents.tolist()))
    lap("lexicon")

    tables, charts = tearsheet.analyse(market, factors)
    tearsheet.write(Path("peer.pdf"), tables, charts)
    np.savez("peer.npz", allow_pickle=False, **factors)
    lap("report")
    print(json.dumps({"seconds": seconds, "folds": sizes, "rank_ic": tables["Leaderboard"]["Mean Rank IC"].to_dict()}))


if __name__ == "__main__":
    main()
