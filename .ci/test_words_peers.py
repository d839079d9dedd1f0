"""words.py on input from NumPy and pandas, and beside logistic regression."""

import json
import re

import numpy as np
import pandas as pd
import pytest

import benchmark_words
from words import WordPerceptron

X = [["win", "cash"], ["lunch", "today"], ["invoice", "due"], ["win", "today"]]
Y = ["spam", "friend", "bill", "spam"]


def saved_after_fit(X, y):
    return json.dumps(WordPerceptron(random_seed=0).fit(X, y).to_dict())


@pytest.mark.parametrize("dtype", [object, "string", "category"])
def test_series_with_a_shuffled_index_go_by_position(dtype):
    rows = pd.Series(map(" ".join, X), index=[2, 0, 3, 1]).str.split()
    labels = pd.Series(Y, index=[3, 1, 0, 2], dtype=dtype)
    assert saved_after_fit(rows, labels) == saved_after_fit(X, Y)
    model = WordPerceptron().partial_fit(rows, labels, classes=labels.unique())
    assert model.to_dict() == WordPerceptron().partial_fit(X, Y, classes=Y[:3]).to_dict()
    assert model.score(rows, labels) == model.score(X, Y)


@pytest.mark.parametrize("labels", [Y, [7, 1, 3, 7], [0.5, 1.0, 2.0, 0.5], [True, False] * 2])
@pytest.mark.parametrize("wrap", [np.array, lambda y: list(np.array(y))])
def test_numpys_labels_come_through_json_as_pythons_own(labels, wrap):
    model = WordPerceptron.from_dict(json.loads(saved_after_fit(X, wrap(labels))))
    assert repr(model.predict(X)) == repr(labels)


def test_numpys_words_are_words_and_its_small_integers_do_not_wrap():
    for rows in (np.array(X), [list(row) for row in np.array(X)]):
        assert saved_after_fit(rows, Y) == saved_after_fit(X, Y)
    row = {"a": np.uint8(200)}
    model = WordPerceptron().partial_fit([row], [1], classes=[0, 1])
    assert model.decision_function([row]) == [{0: -40_001, 1: 40_001}]


@pytest.mark.parametrize(
    "rows, labels, message",
    [
        (pd.Series(["a", None]).str.split(), [0, 1], "X[1] is "),
        ([["a"], {"b": pd.NA}], [0, 1], "X[1]['b'] is <NA>"),
        (X[:2], pd.Series([0, None], dtype="Int64"), "y[1] is <NA>"),
        (pd.DataFrame({("a", "b"): ["c"]}), [0], "is no list, array or Series of them"),
        (X[:1], pd.DataFrame({"label": ["p"]}), "it must be a list, an array or a Series"),
    ],
)
def test_pandas_gaps_and_frames_are_refused(rows, labels, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        WordPerceptron().fit(rows, labels)


def test_with_a_margin_of_10_accuracy_nears_logistic_regressions():
    messages = benchmark_words.reviews(6000)
    _, ours, theirs = benchmark_words.accuracies(messages[:3000], messages[3000:])
    assert ours > theirs - 0.01
