"""word2vec and a forest or an SVM in Python, on all cores. Usage: classic.py PLUGIN TEXTS.csv

It trains on a random four sixths of the distinct texts, and prints its accuracy on another sixth.
"""

import csv
import json
import os
import random
import sys
from pathlib import Path

import jieba
import numpy as np
from gensim.models import Word2Vec
from sklearn.ensemble import RandomForestClassifier
from sklearn.svm import SVC

with Path(sys.argv[2]).open(encoding="utf-8-sig", newline="") as file:
    labelled = [(row["body"], row["label"]) for row in csv.DictReader(file) if row["label"]]
random.Random(1).shuffle(labelled)
texts = [[word for word in jieba.cut(text.lower()) if word[0].isalpha()] for text, _ in labelled]
labels, train, test = np.array([label for _, label in labelled]), len(texts) * 4 // 6, len(texts) * 5 // 6

passes = min(max(5, round(1e6 / sum(map(len, texts[:train])))), 50)  # the plugins' rule
vectors = Word2Vec(texts[:train], sg=1, min_count=2, epochs=passes, workers=os.cpu_count()).wv
known = [[word for word in words if word in vectors] for words in texts]
rows = np.array([vectors[words].mean(axis=0) if words else np.zeros(vectors.vector_size) for words in known])
model = SVC() if sys.argv[1] == "w2v-svm" else RandomForestClassifier(200, min_samples_leaf=3, n_jobs=-1)
print(json.dumps({"accuracy": model.fit(rows[:train], labels[:train]).score(rows[test:], labels[test:])}))
