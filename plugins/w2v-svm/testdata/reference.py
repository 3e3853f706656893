"""Record the decision values of scikit-learn's linear SVM on its Nystroem features, for svm_test.go."""

import json
from pathlib import Path

import numpy as np
from sklearn.kernel_approximation import Nystroem
from sklearn.svm import LinearSVC

TRAINING, LANDMARKS, C = 120, 40, 2.0

random = np.random.default_rng(1)
rows = random.normal(size=(TRAINING + 10, 4)).round(2)
classes = np.digitize(rows[:, 0] * rows[:, 1] + random.normal(0, 0.3, len(rows)), [-0.3, 0.3])[:TRAINING]
features = Nystroem(gamma=1 / (4 * rows[:TRAINING].var()), n_components=LANDMARKS).fit(rows[:LANDMARKS]).transform(rows)
machine = LinearSVC(C=C, tol=1e-10, dual=False).fit(features[:TRAINING], classes)
case = {"Rows": rows.tolist(), "Classes": classes.tolist(), "Landmarks": LANDMARKS, "C": C}
case["Decisions"] = machine.decision_function(features[TRAINING:]).ravel().tolist()
Path(__file__).with_suffix(".json").write_text(json.dumps(case, separators=(",", ":")) + "\n")
