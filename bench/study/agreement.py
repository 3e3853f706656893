"""Checks that both sides did the same work, and that an updated workspace equals a fresh one."""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

from measuring import Timing
from tearsheet import HORIZON, correlations
from timeline import Market
from workspace import FACTORS, Study, Workspace

# What the peer may differ by even where seeds change nothing, as by the number of FarmPredict's factors.
RANK_IC_SLACK, CORRELATION_SLACK = 0.01, 0.03
SEED_MULTIPLE = 3
LEAST_SHARE = 2 / 3  # however much the seeds differ


def check_folds(ours: Study, peer: Timing) -> None:
    """Each fold must have as many training, validation and test samples on both sides."""
    for name, theirs in peer.output["folds"].items():
        sizes = [[fold[part] for part in ("train", "validation", "test")] for fold in ours.runs()[name]["schedule"]]
        if sizes != theirs:
            sys.exit(f"the folds of {name} hold {sizes} samples, and the peer's {theirs}")


def check_update(updated: Workspace, fresh: Workspace, device: str) -> None:
    """Only a CPU repeats a fit, so on a GPU the networks' values are not compared."""
    fresh.study("", "-next")
    for name in FACTORS:
        tolerance = np.inf if device == "cuda" and name in ("bert", "han") else 1e-5
        pd.testing.assert_frame_equal(updated.factor(name), fresh.factor(name), rtol=0, atol=tolerance, obj=name)
    print("After one more day, every factor equals that of a fresh workspace given all the data.\n")


def check_quality(workspace: Workspace, ours: Study, peer: Timing, reseeded: Workspace) -> None:
    """Print each factor's Rank IC and its mean daily rank correlation with ours, for the peer and another seed."""
    market, other_ics = Market(Path("prices.csv")), reseeded.study("", seed=1).rank_ics()
    own, other, theirs = workspace.factors(market), reseeded.factors(market), np.load("peer.npz")
    print("| Factor | Rank IC | Python's | Another seed's | Correlation with Python's | With another seed's |")
    print("|---" * 6 + "|")
    apart = []
    for name in FACTORS:
        ic, peer_ic, other_ic = ours.rank_ics()[name], peer.output["rank_ic"][name], other_ics[name]
        with_peer, with_other = (np.nanmean(correlations(own[name], side[name])) for side in (theirs, other))
        print(f"| {name} | {ic:.4f} | {peer_ic:.4f} | {other_ic:.4f} | {with_peer:.4f} | {with_other:.4f} |")
        daily, other_daily = (correlations(side[name], market.forward(HORIZON)) for side in (own, other))
        if not (
            abs(ic - peer_ic) <= RANK_IC_SLACK + np.sqrt(np.nanmean((daily - other_daily) ** 2))
            and 1 - with_peer <= CORRELATION_SLACK + SEED_MULTIPLE * (1 - with_other)
            and min(ic, peer_ic) >= LEAST_SHARE * max(ic, peer_ic)
            and with_peer >= LEAST_SHARE * with_other
        ):
            apart.append(name)
    print()
    if apart:
        sys.exit(f"the two sides differ by more than seeds explain in {', '.join(apart)}")
