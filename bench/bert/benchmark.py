"""Time the plugin's fine-tuning and scoring beside transformers, in turns."""

import argparse
import sys
import tempfile
from pathlib import Path

import torch
import transformers
from torch._inductor.utils import fresh_cache

from devices import device_name
from races import Race, report
from sides import TASKS, Outcome, Transformers, run_plugin
from workloads import Workload, workloads


def require_agreement(work: Workload, ours: Outcome, theirs: Outcome) -> None:
    """Stop unless both sides computed the same logits."""
    difference = float((torch.tensor(ours.logits) - torch.tensor(theirs.logits)).abs().max())
    print(f"{work.name}: the logits differ by at most {difference:.1e}", file=sys.stderr)
    if not difference < (1e-4 if work.precision == "float32" else 0.1):
        sys.exit("that is more than rounding explains")


def races(work: Workload, peer: str, ours: list[Outcome], theirs: list[Outcome], target: float | None) -> list[Race]:
    """Return a race for each task."""
    names = f"fine-tune on {work.epochs * len(work.training.texts):,}", f"score {len(work.scoring):,}"
    found = []
    for name, task in zip(names, TASKS, strict=True):
        a, b = ([outcome.seconds(task) for outcome in side] for side in (ours, theirs))
        found.append(Race(f"{work.name}: {name}", peer, a, b, target, device_name()))
    return found


def against_eager(work: Workload, test_binary: str, rounds: int) -> list[Race]:
    """Race transformers as it comes."""
    peer, ours, theirs = Transformers(work), [], []
    for _ in range(rounds):
        ours.append(run_plugin(work, test_binary))
        theirs.append(peer.run(work))
        require_agreement(work, ours[-1], theirs[-1])
    target = 2 if work.device == "cuda" else 1.5 if "tiny" in work.name else 1
    return races(work, "transformers", ours, theirs, target)


def against_compiled(work: Workload, test_binary: str, rounds: int) -> list[Race]:
    """Race torch.compile. Its first run compiles from an empty cache; the others repeat it, and may not compile."""
    torch.compiler.reset()
    peer, ours, theirs = Transformers(work), [], []
    with fresh_cache(), torch._dynamo.config.patch(recompile_limit=64, fail_on_recompile_limit_hit=True):
        peer.peer.model.compile(dynamic=True)
        first = peer.run(work)
        with torch.compiler.set_stance("fail_on_recompile"):
            for _ in range(rounds):
                ours.append(run_plugin(work, test_binary))
                theirs.append(peer.run(work))
                require_agreement(work, ours[-1], theirs[-1])
    return [
        *races(work, "torch.compile, once compiled", ours, theirs, None),
        *races(work, "torch.compile, with compiling", ours, [first], None),
    ]


def main() -> None:
    """Run every workload."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("test_binary", help="built by go test -c ./plugins/bert")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the number of texts")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", default="", help="run the rows whose name holds this")
    parser.add_argument(
        "--compile",
        action=argparse.BooleanOptionalAction,
        default=torch.cuda.is_available(),
        help="also race torch.compile, as is the default on a GPU",
    )
    arguments = parser.parse_args()

    print(f"transformers {transformers.__version__} on torch {torch.__version__}", file=sys.stderr)
    found = []
    with tempfile.TemporaryDirectory() as folder:
        works = list(workloads(Path(folder), arguments.scale, arguments.only))
        for race in [against_eager, against_compiled] if arguments.compile else [against_eager]:
            found += [row for work in works for row in race(work, arguments.test_binary, arguments.rounds)]
            report("bert", found)  # now, so that a compiler's failure does not cost the eager rows


if __name__ == "__main__":
    main()
