"""Report the plugin's accuracy on StockNet beside the PyTorch model's. Fail if it is significantly lower."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path
from statistics import mean
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

import stocknet_data
import training
from jobs import Example, Outcome, Plugin
from peer import Settings

Floats: TypeAlias = NDArray[np.float64]

SEEDS, RESAMPLES = range(1, 6), 2000
SETTINGS = Settings(days=stocknet_data.DAYS, max_words=32)
CANDIDATES = [replace(SETTINGS, scorer=scorer) for scorer in ("tanh", "sigmoid")]


def confusions(examples: list[Example], predictions: list[list[bool]]) -> Floats:
    """Count outcomes as [seed, day, label, prediction]."""
    days = {day: i for i, day in enumerate(sorted({example.day for example in examples}))}
    counts = np.zeros((len(predictions), len(days), 2, 2))
    for seed, predicted in enumerate(predictions):
        for example, up in zip(examples, predicted, strict=True):
            counts[seed, days[example.day], example.label, int(up)] += 1
    return counts


def metrics(counts: Floats) -> Floats:
    """Return accuracy in percent and MCC along a new first axis, from confusion matrices in the last two."""
    tn, fp, fn, tp = counts[..., 0, 0], counts[..., 0, 1], counts[..., 1, 0], counts[..., 1, 1]
    scale = np.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))
    return np.stack([100 * (tp + tn) / (tp + tn + fp + fn), (tp * tn - fp * fn) / np.maximum(scale, 1)])


def resampled(counts: Floats) -> Floats:
    """Return the seeds' mean metrics as [metric, resample]. Every model gets the same draws of whole days."""
    days = counts.shape[1]
    draws = np.random.default_rng(1).multinomial(days, np.full(days, 1 / days), RESAMPLES)
    return metrics(np.einsum("rd,sdlp->rslp", draws, counts)).mean(-1)


def print_row(name: str, by_seed: Floats, draws: Floats) -> None:
    cells = []
    for values, interval, digits in zip(by_seed, np.percentile(draws, [2.5, 97.5], axis=1).T, (2, 3), strict=True):
        spread = f" ± {values.std(ddof=1):.{digits}f}" if len(values) > 1 else ""
        cells += [f"{values.mean():.{digits}f}{spread}", f"{interval[0]:.{digits}f} to {interval[1]:.{digits}f}"]
    print(f"| {name} | {' | '.join(cells)} |")


def report(examples: list[Example], predictions: dict[str, list[list[bool]]]) -> float:
    """Print a table. Return the upper end of the interval of the plugin's accuracy less PyTorch's."""
    days, share = {example.day for example in examples}, mean(example.label for example in examples)
    print(f"\n{len(examples)} samples on {len(days)} days, {share:.1%} up\n")
    print("| Model | Accuracy, % | 95% interval | MCC | 95% interval |\n|---|---|---|---|---|")
    counts = {name: confusions(examples, predicted) for name, predicted in predictions.items()}
    by_seed = {name: metrics(c.sum(1)) for name, c in counts.items()}
    draws = {name: resampled(c) for name, c in counts.items()}
    for name in counts:
        print_row(name, by_seed[name], draws[name])
    for other in ("PyTorch", "Majority class"):
        print_row(f"Tidings less {other}", by_seed["Tidings"] - by_seed[other], draws["Tidings"] - draws[other])
    return float(np.percentile((draws["Tidings"] - draws["PyTorch"])[0], 97.5))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("driver", type=Path)
    parser.add_argument("data", type=Path, help="the folder of tweets.csv.gz and prices.csv.gz")
    arguments = parser.parse_args()
    job = stocknet_data.load(arguments.data, SETTINGS.per_day)
    for name, examples in (("training", job.train), ("validation", job.validation), ("test", job.test)):
        print(f"{name}: {len(examples)} samples, {sum(bool(e.items) for e in examples)} with a tweet")

    plugin = Plugin(arguments.driver, job)
    fits = {settings: [plugin.run(settings, seed) for seed in SEEDS] for settings in CANDIDATES}
    losses = {settings: mean(outcome.validation_loss for outcome, _ in fits[settings]) for settings in CANDIDATES}
    chosen = min(CANDIDATES, key=lambda settings: losses[settings])
    print(
        "validation loss:",
        {s.scorer: round(loss, 5) for s, loss in losses.items()},
        "chosen:",
        chosen.scorer,
        flush=True,
    )
    ours = [outcome for outcome, _ in fits[chosen]]
    theirs = [training.run(job, vectors, chosen, seed) for seed, (_, vectors) in zip(SEEDS, fits[chosen], strict=True)]
    print(f"PyTorch's validation loss: {mean(outcome.validation_loss for outcome in theirs):.5f}")

    majority = mean(example.label for example in job.train) > 0.5

    def compare(kept: list[int]) -> float:
        def predict(outcome: Outcome) -> list[bool]:
            return [majority if (up := outcome.up[i]) is None else up > 0.5 for i in kept]

        predictions = {"Tidings": list(map(predict, ours)), "PyTorch": list(map(predict, theirs))}
        return report([job.test[i] for i in kept], predictions | {"Majority class": [[majority] * len(kept)]})

    best_case = compare([i for i, up in enumerate(ours[0].up) if up is not None])
    print("\nWith the training set's majority class for the samples without a score:")
    compare(list(range(len(job.test))))
    if best_case < 0:
        sys.exit("the plugin is less accurate than the PyTorch model")


if __name__ == "__main__":
    main()
