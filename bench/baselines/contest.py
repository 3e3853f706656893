"""Time the word2vec baselines beside classic.py on FinFE, in turns. Usage: contest.py TIDINGS FINFE_TRAIN.csv"""

import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from measuring import measure

ROUNDS = 3

print("| Plugin | Tidings, s | Python, s | Ratio | Accuracy | Python's |\n|---|---|---|---|---|---|")
with tempfile.TemporaryDirectory() as folder:
    workspace, exported = Path(folder, "workspace"), Path(folder, "texts.csv")
    tidings = [sys.argv[1], "-w", str(workspace), "--json"]
    for plugin in ("w2v-forest", "w2v-svm"):
        pairs = []
        for _ in range(ROUNDS):
            loading = measure(*tidings, "import", "texts", sys.argv[2], "--name", "finfe")
            ours = measure(*tidings, "classify", plugin, "--texts", "finfe")
            measure(*tidings, "export", "texts", "-o", exported)
            shutil.rmtree(workspace)
            theirs = measure(sys.executable, Path(__file__).with_name("classic.py"), plugin, exported)
            pairs.append((loading.wall + ours.wall, theirs.wall))
        a, b = (statistics.median(side) for side in zip(*pairs, strict=True))
        accuracies = f"{ours.output['test']['accuracy']:.3f} | {theirs.output['accuracy']:.3f}"
        print(f"| `{plugin}` | {a:.1f} | {b:.1f} | {b / a:.1f} | {accuracies} |", flush=True)
