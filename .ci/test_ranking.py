"""How the CSV command and the README's recipe rank rows, beside logistic regression."""

import re
import sys

import numpy as np
import pandas as pd
import pytest
from conftest import ROOT, run
from scipy.special import expit
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

import benchmark
from perceptron import Perceptron

seeds = pytest.mark.parametrize("seed", range(3))


def shops(rows, rng):
    X, y = benchmark.shops(rows, rng)
    return pd.DataFrame({"x": X[:, 0], "shop": ["shop %d" % k for k in X[:, 1:].argmax(1)]}), y


def churn(rows, rng):
    X, y = benchmark.churn(rows, rng)
    return pd.DataFrame(X, columns=["spend", "complaints", "late"]), y


def vips(rows, rng):
    frame = pd.DataFrame({"x": rng.normal(size=rows), "vip": (np.arange(rows) % 500 == 0) * 1})
    return frame, rng.rand(rows) < expit(1.2 * frame.x.to_numpy() - 3)


def shops_with_a_rare_class(rows, rng):
    frame, _ = shops(rows, rng)
    return frame, rng.rand(rows) < expit(frame.x.to_numpy() - 3.2)


def with_blanks(table, column):
    def blanked(rows, rng):
        frame, y = table(rows, rng)
        return frame.assign(**{column: frame[column].mask(rng.rand(rows) < 0.01)}), y

    return blanked


def race(table, rows, seed, folder, yes="Yes"):
    """Return the command's list of (column, class), and how far its AUC is behind the peer's."""
    frame, y = table(rows + 5000, np.random.RandomState(seed))
    frame[:rows].assign(y=np.where(y[:rows], yes, "No")).to_csv(folder / "old.csv", index=False)
    frame[rows:].to_csv(folder / "new.csv", index=False)
    command = [sys.executable, ROOT / "examples/classify_csv.py"]
    out = run(*command, "old.csv", "--save", "model.json", cwd=folder)
    run(*command, "new.csv", "--load", "model.json", "--output", "a.csv", "--scores", cwd=folder)
    scores = pd.read_csv(folder / "a.csv")["score for " + max(yes, "No")]
    ours = roc_auc_score(y[rows:], scores if yes > "No" else -scores)

    X = pd.get_dummies(frame).fillna(0).to_numpy(float)
    peer = LogisticRegression().fit(X[:rows], y[:rows])
    theirs = roc_auc_score(y[rows:], peer.decision_function(X[rows:]))
    return re.findall(r"^  (\w+) .*-> (\w+)$", out, re.M), theirs - ours


@seeds
@pytest.mark.parametrize(
    "table, rows",
    [
        (shops, 400),
        (vips, 4000),
        (shops_with_a_rare_class, 2000),
        (with_blanks(shops, "shop"), 400),
        (with_blanks(vips, "vip"), 4000),
    ],
)
def test_rare_values_of_noise_neither_lead_the_list_nor_spoil_the_scores(
    table, rows, seed, tmp_path
):
    listed, behind = race(table, rows, seed, tmp_path)
    assert listed[0] == ("x", "Yes")
    assert behind < 0.01


@seeds
@pytest.mark.parametrize("yes", ["Yes", "Left"])
def test_a_rare_class_gets_true_arrows_and_the_peers_ranking(yes, seed, tmp_path):
    listed, behind = race(churn, 3000, seed, tmp_path, yes)
    assert dict(listed) == {"spend": yes, "complaints": yes, "late": yes}
    assert behind < 0.01


@seeds
def test_the_recipe_on_dummies_puts_positive_rows_and_the_deciding_column_first(seed):
    frame, y = shops(2400, np.random.RandomState(seed))
    X = pd.get_dummies(frame)
    model = Perceptron(**benchmark.RECIPE).fit(X[:400], y[:400])
    top = np.argsort(model.decision_function(X[400:]))[-100:]
    assert y[400:][top].sum() >= 94
    assert (X[:400].std() * model.w_).abs().idxmax() == "x"


@seeds
def test_breast_cancer_with_a_tenth_of_its_cells_blank_is_learnt_and_answered(seed, tmp_path):
    X, y = load_breast_cancer(return_X_y=True, as_frame=True)
    blanked = X.mask(np.random.RandomState(seed).rand(*X.shape) < 0.1)
    blanked.assign(y=y).to_csv(tmp_path / "data.csv", index=False)
    command = [sys.executable, ROOT / "examples/classify_csv.py", "data.csv"]
    out = run(*command, "--save", "model.json", cwd=tmp_path)
    assert float(re.search(r"accuracy: (\S+) .* on 142 rows", out)[1]) > 0.93
    run(*command, "--load", "model.json", "--output", "a.csv", cwd=tmp_path)
    assert pd.read_csv(tmp_path / "a.csv").predicted.count() == 569
