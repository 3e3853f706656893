"""Time the plugin beside the PyTorch model, in turns, and measure its memory on a large market."""

import argparse
import sys
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import numpy as np
import torch

import gru
import stocknet_data
import training
from devices import device_name
from jobs import Example, Job, Plugin
from peer import Settings
from races import Race, report

# The sigmoid scorer and frozen vectors are the PyTorch model's fastest setting.
SETTINGS = Settings(scorer="sigmoid", epochs=1 if training.DEVICE == "cpu" else 5, patience=0)
EPOCH_TARGET = None if training.DEVICE == "cpu" else 3
# Word vectors are learned before the epoch, and their quality does not affect speed.
BRIEF_WORD2VEC = 200_000
VOCABULARY, MEMORY_LIMIT_MB = 30_000, 4000


def market(stocks: int, days: int) -> Job:
    """Five items a stock and calendar day, of 16 to 64 words under Zipf's law. Every sample is also scored."""
    random, s = np.random.default_rng(1), SETTINGS
    words = np.array([f"w{rank}" for rank in range(VOCABULARY)], dtype=object)

    def text() -> str:
        ranks = VOCABULARY ** random.random(random.integers(16, s.max_words + 1))
        return " ".join(words[ranks.astype(int)])

    places = [(document, age) for age in reversed(range(s.days)) for document in range(s.per_day)]
    examples = [
        Example([(((day - age) * stocks + stock) * s.per_day + i, age) for i, age in places], int(random.integers(2)))
        for day in range(s.days - 1, days)
        if (date(2021, 1, 1) + timedelta(day)).weekday() < 5
        for stock in range(stocks)
    ]
    split = len(examples) * 4 // 5
    return Job([text() for _ in range(stocks * days * s.per_day)], examples[:split], examples[split:], examples)


def timed(work: str, seconds: list[tuple[float, float]], target: float | None = None) -> Race:
    return Race(work, "PyTorch", [a for a, _ in seconds], [b for _, b in seconds], target, device_name())


def race(name: str, driver: Path, job: Job, s: Settings, rounds: int) -> list[Race]:
    plugin, pairs = Plugin(driver, job), []
    for seed in range(rounds):
        ours, vectors = plugin.run(s, seed, vector_budget=BRIEF_WORD2VEC)
        theirs = training.run(job, vectors, s, seed)
        if [up is None for up in ours.up] != [up is None for up in theirs.up]:
            sys.exit(f"{name}: the two sides scored different samples")
        if not abs(ours.validation_loss - theirs.validation_loss) < 0.03:
            sys.exit(f"{name}: the validation losses are {ours.validation_loss} and {theirs.validation_loss}")
        pairs.append((ours, theirs))
    epochs = [(a.epoch_seconds, b.epoch_seconds) for a, b in pairs]
    return [
        timed(f"HAN, {name}: an epoch of {len(job.train):,}", epochs, EPOCH_TARGET),
        timed(f"HAN, {name}: score {len(job.test):,}", [(a.scoring_seconds, b.scoring_seconds) for a, b in pairs]),
    ]


def speed(driver: Path, stocknet: Path, rounds: int) -> list[Race]:
    job = market(stocks=30 if training.DEVICE == "cpu" else 100, days=200)
    races = race("generated news", driver, job, SETTINGS, rounds)
    if stocknet.is_dir():
        job = stocknet_data.load(stocknet, SETTINGS.per_day)
        train, validation, test = ([e for e in part if e.items] for part in (job.train, job.validation, job.test))
        job = Job(job.documents, train, validation, train + validation + test)
        races += race("StockNet", driver, job, replace(SETTINGS, days=stocknet_data.DAYS, max_words=32), rounds)
    return races


def titles(driver: Path, rounds: int) -> Race:
    """Time rpnn's epochs on titles of 4 to 20 words."""
    random, count = np.random.default_rng(1), 30_000 if training.DEVICE == "cpu" else 200_000
    texts = [(5000 ** random.random(random.integers(4, 21))).astype(int).tolist() for _ in range(count)]
    examples, split = [Example([(i, 0)], int(random.integers(2))) for i in range(count)], count * 4 // 5
    job = Job([" ".join(f"w{word}" for word in words) for words in texts], examples[:split], examples[split:], [])
    plugin, params = Plugin(driver, job), {"epochs": gru.EPOCHS, "patience": 0, "vector_budget": BRIEF_WORD2VEC}
    labels = [example.label for example in examples]
    seconds = [
        (plugin.fit("rpnn", params, seed).epoch_seconds, gru.epoch_seconds(texts, labels, split))
        for seed in range(rounds)
    ]
    return timed(f"RPNN, generated titles: an epoch of {split:,}", seconds, EPOCH_TARGET)


def memory(driver: Path) -> None:
    job = market(stocks=300, days=3 * 365)
    sizes = f"{len(job.documents):,} texts, {len(job.test):,} samples"
    plugin = Plugin(driver, replace(job, test=[]))
    del job
    outcome, _ = plugin.run(Settings(epochs=1), 1, vector_budget=BRIEF_WORD2VEC)
    print(f"{sizes}: a peak of {plugin.peak_megabytes:,.0f} MB, and {outcome.epoch_seconds:.0f} s an epoch")
    if plugin.peak_megabytes >= MEMORY_LIMIT_MB:
        sys.exit(f"that is over {MEMORY_LIMIT_MB} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["speed", "memory"])
    parser.add_argument("driver", type=Path)
    parser.add_argument("--stocknet", type=Path, default=Path("stocknet"), help="timed too if the folder exists")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    if arguments.what == "speed":
        print(f"PyTorch {torch.__version__}, {torch.get_num_threads()} threads", file=sys.stderr)
        races = speed(arguments.driver, arguments.stocknet, arguments.rounds)
        report("han", [*races, titles(arguments.driver, arguments.rounds)])
    else:
        memory(arguments.driver)


if __name__ == "__main__":
    main()
