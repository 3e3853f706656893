"""The study in Python, from the raw files of the current folder to peer.pdf, on all cores.

It prints the seconds of each step, each fold's sizes and each factor's Rank IC, and leaves the factors in peer.npz.
"""

import json
import multiprocessing
import random
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import tomllib
import torch

import networks
import tearsheet
import words
from peer import Settings
from timeline import Array, Fold, Market, decayed_sum, folds, read_texts


def workers(fits: int) -> Executor:
    """On a CPU the networks are too small to keep several threads busy, so each core takes whole folds."""
    if networks.DEVICE == "cuda":
        return ThreadPoolExecutor(1)
    cores = multiprocessing.cpu_count()
    count = min(cores, fits)
    return ProcessPoolExecutor(count, multiprocessing.get_context("fork"), torch.set_num_threads, (cores // count,))


def timed(fit_and_score: Callable[[Fold], Array], fold: Fold) -> tuple[Array, float]:
    """Return a fold's test scores, and the seconds that they took."""
    random.seed(0)
    torch.manual_seed(0)
    start = time.perf_counter()
    return fit_and_score(fold), time.perf_counter() - start


def main() -> None:
    seconds: dict[str, float] = defaultdict(float)
    start = last = time.perf_counter()

    def lap(step: str) -> None:
        nonlocal last
        seconds[step], last = seconds[step] + time.perf_counter() - last, time.perf_counter()

    runs = tomllib.loads(Path(__file__).with_name("study.toml").read_text())["run"]
    params = {run["name"]: run.get("params") for run in runs}
    market = Market(Path("prices.csv"))
    lap("prices")
    texts = read_texts(Path("texts.csv"), market)
    contents, labels = texts["text"].to_numpy(), texts["label"].to_numpy(float)
    lap("texts")
    segmented = words.Words(contents.tolist())
    lap("segmenting")

    factors = {"lexicon": decayed_sum(market, texts, words.lexicon_scores(contents.tolist()))}
    lap("lexicon")
    settings = Settings(epochs=params["han"]["epochs"], patience=0)
    windows = networks.Windows(market, texts, settings)
    lap("han")

    models: dict[str, Callable[[Fold], Array]] = {  # the slowest first
        "han": partial(networks.han_scores, segmented, windows, settings),
        "bert": partial(networks.bert_scores, contents, labels, params["bert"]),
        "farmpredict": partial(words.farm_scores, segmented, labels),
        "sestm": partial(words.sestm_scores, segmented, labels),
    }
    schedules = dict.fromkeys(models, list(folds(market, market.days[texts["row"]], texts["known"].to_numpy())))
    schedules["han"] = list(folds(market, windows.day, windows.known))
    with workers(len(schedules["han"]) + len(schedules["bert"])) as pool:
        results = {name: pool.map(partial(timed, model), schedules[name]) for name, model in models.items()}
    for name, outcomes in results.items():
        scores = np.full(len(windows.day if name == "han" else texts), np.nan)
        for fold, (values, took) in zip(schedules[name], outcomes, strict=True):
            scores[fold.test], seconds[name] = values, seconds[name] + took
        factors[name] = windows.panel(scores) if name == "han" else decayed_sum(market, texts, scores)

    last = time.perf_counter()
    tables, charts = tearsheet.analyse(market, factors)
    tearsheet.write(Path("peer.pdf"), tables, charts)
    np.savez("peer.npz", allow_pickle=False, **factors)
    lap("report")
    sizes = {name: [[len(f.train), len(f.validation), len(f.test)] for f in each] for name, each in schedules.items()}
    rank_ic = tables["Leaderboard"]["Mean Rank IC"].to_dict()
    print(json.dumps({"seconds": seconds, "working": last - start, "folds": sizes, "rank_ic": rank_ic}))


if __name__ == "__main__":
    main()
