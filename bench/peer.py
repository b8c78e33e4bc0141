"""The real BERTopic, for RunLens to be measured against. It prints one line of JSON for each file.

    peer.py quality MODEL FILE [MODEL FILE ...]    scores against the file's `label` column
    peer.py speed MODEL FILE                       embeds, clusters and names the file's `text` column

Needs `pip install bertopic`.
"""

import csv
import json
import sys
from importlib.metadata import version
from statistics import mean

from bertopic import BERTopic
from sentence_transformers import SentenceTransformer
from sklearn.metrics import adjusted_mutual_info_score, normalized_mutual_info_score
from umap import UMAP

SEEDS = (0, 1, 2)
# The default way to reassign outliers goes by words, so the one that goes by meaning is tried too.
STRATEGIES = ("distributions", "embeddings")


def read(file):
    with open(file, newline="", encoding="utf-8") as lines:
        return list(csv.DictReader(lines))


def topic_model(name, **settings):
    model = BERTopic(embedding_model=SentenceTransformer(name, device="cpu"), **settings)
    # As `BERTopic(language=...)` has it: only English text is stripped of other scripts.
    model.language = "multilingual" if "multilingual" in name else "english"
    return model


def reassigned(model, texts, topics, strategy, embeddings=None):
    if -1 not in topics or max(topics) < 0:
        return topics
    return model.reduce_outliers(texts, topics, strategy=strategy, embeddings=embeddings)


def quality(name, file):
    rows = read(file)
    texts, labels = [row["text"] for row in rows], [row["label"] for row in rows]
    embeddings = SentenceTransformer(name, device="cpu").encode(texts)
    runs = {strategy: [] for strategy in STRATEGIES}
    for seed in SEEDS:
        # BERTopic's own settings for UMAP, and a seed.
        umap = UMAP(n_neighbors=15, n_components=5, min_dist=0.0, metric="cosine", random_state=seed)
        model = topic_model(name, umap_model=umap)
        topics, _ = model.fit_transform(texts, embeddings)
        for strategy in STRATEGIES:
            runs[strategy].append(reassigned(model, texts, topics, strategy, embeddings))
    scores = {
        strategy: {
            "ami": mean(adjusted_mutual_info_score(labels, topics) for topics in found),
            "nmi": mean(normalized_mutual_info_score(labels, topics) for topics in found),
            "topics": mean(len(set(topics) - {-1}) for topics in found),
        }
        for strategy, found in runs.items()
    }
    return {"version": version("bertopic"), **scores}


def speed(name, file):
    texts = [row["text"] for row in read(file)]
    model = topic_model(name)
    topics, _ = model.fit_transform(texts)
    return {"topics": len(set(reassigned(model, texts, topics, STRATEGIES[0])) - {-1})}


if __name__ == "__main__":
    measure = {"quality": quality, "speed": speed}[sys.argv[1]]
    for name, file in zip(sys.argv[2::2], sys.argv[3::2]):
        print(json.dumps(measure(name, file)), flush=True)
