"""The messages of benchmark.py, and the jobs that words.py and its peers do on them.

A message is a list of words with its label. Each peer gets the words counted, in its own format.
"""

import itertools
from collections import Counter
from functools import partial
from random import Random
from statistics import mean
from typing import Any, Callable, List, Tuple

from river import linear_model, multiclass
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from words import WordPerceptron

Messages = List[Tuple[List[str], Any]]
Job = Callable[[], object]


def running_frequencies(vocabulary: int, skew: int) -> "list[float]":
    """Return the running totals of 1/k**skew. Real words have a skew of about 1."""
    return list(itertools.accumulate(1 / k**skew for k in range(1, vocabulary + 1)))


def made_up(count: int, classes: int, vocabulary: int, length: int, telling: float) -> Messages:
    """Return words of frequency 1/k. The `telling` share come from 30 that the class favours."""
    rng = Random(0)
    totals = running_frequencies(vocabulary, skew=1)
    favourites = [rng.sample(range(vocabulary), 30) for _ in range(classes)]
    messages = []
    for label in rng.choices(range(classes), k=count):
        common = rng.choices(range(vocabulary), cum_weights=totals, k=length)
        ranks = [rng.choice(favourites[label]) if rng.random() < telling else k for k in common]
        messages.append((["word%d" % k for k in ranks], label))
    return messages


reviews = partial(made_up, classes=2, vocabulary=20_000, length=20, telling=0.05)
queries = partial(made_up, classes=77, vocabulary=2500, length=12, telling=0.3)


def our_stream(messages: "list[tuple[Any, Any]]") -> None:
    """From a blank model, guess each message and then learn it."""
    (first, label), *later = messages
    model = WordPerceptron().partial_fit([first], [label])
    for row, label in later:
        model.predict([row])
        model.partial_fit([row], [label])


def rivers_stream(counted: "list[tuple[dict[str, int], Any]]", classes: int) -> None:
    model = linear_model.Perceptron()
    if classes > 2:
        model = multiclass.OneVsRestClassifier(model)
    for row, label in counted:
        model.predict_one(row)
        model.learn_one(row, label)


def stream_jobs(messages: Messages) -> "list[Job]":
    """Return one pass by us on lists of words, by us on dicts of counts, and by river on those."""
    counted = [(dict(Counter(words)), label) for words, label in messages]
    classes = len({label for _, label in messages})
    return [
        partial(our_stream, messages),
        partial(our_stream, counted),
        partial(rivers_stream, counted, classes),
    ]


def step_job(vocabulary: int, skew: int) -> Job:
    """Return a step on 20 words of frequency 1/k**skew, from so many that each have a weight."""
    rng = Random(0)
    model = WordPerceptron(min_margin=1e100)  # So every row brings an update, at either size.
    model.partial_fit([["word%d" % k for k in range(vocabulary)]], [0], classes=[0, 1])
    totals = running_frequencies(vocabulary, skew)
    ranks = (rng.choices(range(vocabulary), cum_weights=totals, k=20) for _ in range(20_000))
    rows = [["word%d" % k for k in row] for row in ranks]
    stream = itertools.cycle([([row], [rng.randrange(2)]) for row in rows])

    def step() -> None:
        X, y = next(stream)
        model.predict(X)
        model.partial_fit(X, y)

    return step


def fit(messages: Messages, seed: int = 0, min_margin: float = 10) -> WordPerceptron:
    return WordPerceptron(random_seed=seed, min_margin=min_margin).fit(*zip(*messages))


def accuracies(training: Messages, test: Messages) -> "list[float]":
    """Return ours with no margin and with 10, each over three seeds, and logistic regression's."""
    rows, labels = zip(*training)
    new_rows, new_labels = zip(*test)
    ours = [
        mean(fit(training, seed, margin).score(new_rows, new_labels) for seed in range(3))
        for margin in (0, 10)
    ]
    columns = DictVectorizer()
    peer = LogisticRegression(max_iter=1000).fit(columns.fit_transform(map(Counter, rows)), labels)
    return [*ours, peer.score(columns.transform(map(Counter, new_rows)), new_labels)]
