"""Record what Python's xgboost makes of a small sparse matrix. Usage: reference.py FILE"""

import json
import sys
from pathlib import Path
from typing import Any

import numpy as np
import xgboost
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

ROWS, COLUMNS, TRAINING, TREES, PATIENCE = 400, 30, 300, 200, 10
SHARED = {"tree_method": "hist", "max_depth": "5", "eta": "0.05", "subsample": "0.85", "seed": "7"}


def listed(x: csr_matrix) -> dict[str, Any]:
    """Spell a matrix as the Go type does."""
    return {"Width": COLUMNS, "Starts": x.indptr.tolist(), "Columns": x.indices.tolist(), "Values": x.data.tolist()}


def case(x: csr_matrix, labels: NDArray[np.float64], objective: str) -> dict[str, Any]:
    """Fit with early stopping, and predict the held-out rows."""
    params = SHARED | {"objective": objective}
    train, held = xgboost.DMatrix(x[:TRAINING], labels[:TRAINING]), xgboost.DMatrix(x[TRAINING:], labels[TRAINING:])
    booster = xgboost.train(
        params, train, TREES, evals=[(held, "held")], early_stopping_rounds=PATIENCE, verbose_eval=0
    )
    best = booster[: booster.best_iteration + 1]
    gains = best.get_score(importance_type="total_gain")
    return {
        "Params": params,
        "Labels": labels.tolist(),
        "Grown": booster.num_boosted_rounds(),
        "Kept": best.num_boosted_rounds(),
        "Margins": best.predict(held, output_margin=True).tolist(),
        "Contributions": best.predict(held, pred_contribs=True)[:5].tolist(),
        "Gains": [gains.get(f"f{column}", 0) for column in range(COLUMNS)],
    }


def main() -> None:
    """Write a regression and a classification."""
    random = np.random.default_rng(1)
    counts = random.poisson(0.2, (ROWS, COLUMNS)).astype(np.float32)
    target = (counts[:, 0] - counts[:, 1] + counts[:, 2] * counts[:, 3] + random.normal(0, 0.5, ROWS)).round(3)
    x = csr_matrix(counts)
    cases = [case(x, target, "reg:squarederror"), case(x, (target > 0) * 1.0, "binary:logistic")]
    whole = {"Training": listed(x[:TRAINING]), "Held": listed(x[TRAINING:]), "Trees": TREES, "Patience": PATIENCE}
    Path(sys.argv[1]).write_text(json.dumps(whole | {"Cases": cases}, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
