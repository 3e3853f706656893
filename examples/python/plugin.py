"""The example-python plugin: naive Bayes on words and pairs of Chinese characters."""

import json
import math
import re
from collections import Counter
from typing import Any

import plugin_pb2 as pb

from serve import Job, UnfitError, serve

SCHEMA = {
    "type": "object",
    "additionalProperties": False,
    "properties": {
        "smoothing": {
            "type": "number",
            "exclusiveMinimum": 0,
            "default": 1,
            "description": "Added to each word's counts of good and of bad texts",
        },
    },
}
WORD = re.compile(r"(?=([\u4e00-\u9fff]{2}|(?<![a-z])[a-z]+))")


def words(job: Job, sample: pb.Sample) -> list[str]:
    """Returns the different words of a sample, sorted so that sums over them repeat."""
    document = job.input.documents[sample.documents[0]]
    return sorted(set(WORD.findall(f"{document.title}\n{document.body}".lower())))


class NaiveBayes:
    def describe(self) -> pb.Description:
        return pb.Description(
            name="example-python",
            version="1",
            summary="Learns naive Bayes on words.",
            devices=["cpu"],
            schema_json=json.dumps(SCHEMA),
        )

    def plan(self, params: dict[str, Any]) -> pb.PlanResponse:
        """Asks for one text at a time, with its label or else its stock's return over the next 5 days."""
        return pb.PlanResponse(
            fields=["title", "body"], target="auto", target_horizon=5, aggregation="decayed-sum", aggregation_days=30
        )

    def fit(self, job: Job) -> list[pb.Finding]:
        """Weighs a word by the log of how much likelier it is in a good text than in a bad one."""
        good, bad = Counter[str](), Counter[str]()
        for i, example in enumerate(job.input.train):
            if i % 10_000 == 0:
                job.report("counting words", i, len(job.input.train))
            if example.target != 0:
                (good if example.target > 0 else bad).update(words(job, example.sample))
        if not good or not bad:
            raise UnfitError("it needs the words of both good and bad texts")
        extra, vocabulary = job.params["smoothing"], sorted(good | bad)
        scale = (bad.total() + extra * len(vocabulary)) / (good.total() + extra * len(vocabulary))
        weights = {word: math.log(scale * (good[word] + extra) / (bad[word] + extra)) for word in vocabulary}
        (job.artifact / "weights.json").write_text(json.dumps(weights))
        heaviest = sorted(weights, key=lambda word: -abs(weights[word]))[:20]
        column = pb.Column(name="log odds", values=[weights[word] for word in heaviest])
        return [pb.Finding(title="Heaviest words", chart="bars", labels=heaviest, columns=[column])]

    def score(self, job: Job) -> list[pb.Score]:
        """Gives the chance of good news less that of bad, or no opinion of a text without a known word."""
        weights: dict[str, float] = json.loads((job.artifact / "weights.json").read_text())
        known = ([weights[word] for word in words(job, sample) if word in weights] for sample in job.input.samples)
        return [pb.Score(value=math.tanh(sum(odds) / 2), abstain=not odds) for odds in known]


def main() -> None:
    serve(NaiveBayes())
