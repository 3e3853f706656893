"""The baseline for `tidings classify`, on its split: python tfidf.py TEXTS.csv RESULT.json

TEXTS.csv is from `tidings export texts`, and RESULT.json from `tidings classify --json`.
"""

import json
import sys
from pathlib import Path

import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score, roc_auc_score
from sklearn.pipeline import make_pipeline


def main() -> None:
    """Fit character 1- to 3-grams with C = 10 on the titles, and print the test part's figures."""
    texts = pd.read_csv(sys.argv[1]).dropna(subset="label").drop_duplicates("title")
    result = json.loads(Path(sys.argv[2]).read_text())
    train, test = (texts[texts.time.str[:10].between(result[p]["from"], result[p]["to"])] for p in ("train", "test"))
    model = make_pipeline(TfidfVectorizer(analyzer="char", ngram_range=(1, 3)), LogisticRegression(C=10, max_iter=1000))
    model.fit(train.title, train.label)
    accuracy = accuracy_score(test.label, model.predict(test.title))
    auc = roc_auc_score(test.label, model.predict_proba(test.title)[:, 1])
    print(f"{len(train)} training and {len(test)} test texts: accuracy {accuracy:.4f}, AUC {auc:.4f}")


if __name__ == "__main__":
    main()
