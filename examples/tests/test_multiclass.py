"""OneVsOne and OneVsRest. Their frames and sparse matrices are in .ci/test_peers.py."""

import json
import pickle
import re
import shutil
import subprocess
import sys
import tracemalloc
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest

import iris
from multiclass import OneVsOne, OneVsRest
from perceptron import Perceptron

EXAMPLES = Path(__file__).parent.parent
FROZEN = Path(__file__).with_name("frozen")

both_kinds = pytest.mark.parametrize("kind", [OneVsRest, OneVsOne])
ROW_OF_THREE = [[0], [1], [5], [6], [10], [11]], list("aabbcc")


def test_pairs_carve_out_a_class_that_lies_between_two_others():
    assert OneVsOne(random_seed=0, standardize=True).fit(*ROW_OF_THREE).score(*ROW_OF_THREE) == 1


def test_each_model_of_one_against_the_rest_is_a_plain_fit():
    X, y = iris.load()
    model = OneVsRest(epochs=3, random_seed=0).fit(X, y)
    for label, part in zip(model.classes_, model.models_):
        assert part.w_ == Perceptron(epochs=3, random_seed=0).fit(X, [v == label for v in y]).w_


@pytest.mark.parametrize(
    "scores, winner",
    [
        ([1, 99, -1], "b"),  # b has two votes, though c has the greatest sum.
        ([1, -1, 5], "c"),  # Each has one vote, and the sums are 0, -4 and 4.
        ([1, -5, 1], "a"),  # Each has one vote, and the sums are 4, 0 and -4.
    ],
)
def test_pairs_vote_and_summed_scores_break_a_tie(scores, winner):
    model = OneVsOne(random_seed=0).fit(*ROW_OF_THREE)
    for part, z in zip(model.models_, scores):  # The pairs are ab, ac and bc.
        part.b_ = z
    assert model.predict([[0]]) == [winner]


@both_kinds
@pytest.mark.parametrize("least", [0, 3])
def test_many_classes_are_saved_and_loaded_whole(kind, least):
    X, y = iris.load()
    model = kind(epochs=3, random_seed=0, average=True, min_margin=least).fit(X, y)
    assert {part.min_margin for part in model.models_} == {least}
    loaded = kind.from_dict(json.loads(json.dumps(model.to_dict())))
    assert loaded.predict(X) == model.predict(X)
    assert loaded.fit(X, y).to_dict() == model.to_dict()


@both_kinds
def test_mixed_scaling_reaches_every_model_and_is_saved(kind):
    X, y = [[0], [4]] * 3, list("aabbcc")
    saved = kind(random_seed=0, standardize="mixed").fit(X, y).to_dict()
    assert [part["deviations"] for part in saved["models"]] == [[4]] * 3
    assert kind.from_dict(json.loads(json.dumps(saved))).fit(X, y).to_dict() == saved


def test_pairs_predict_without_holding_a_score_for_every_row_and_pair():
    X = [[i] for i in range(100)]
    model = OneVsOne(epochs=1, random_seed=0).fit(X[:40], range(40))
    tracemalloc.start()
    model.predict(X)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 100 * 780 * 4  # Each of those scores would take 8 bytes at the very least.


@both_kinds
def test_bad_input_for_many_classes_is_refused_by_cause(kind):
    X, y = ROW_OF_THREE
    model = kind(random_seed=0).fit(X, y)
    saved = model.to_dict()
    for call, message in [
        (lambda: model.fit(X[:5] + [[None]], y), "X[5][0] is None"),
        (lambda: model.fit(X, y[:5]), "y has 5 labels for 6 rows"),
        (lambda: model.fit(X, y[:5] + [float("nan")]), "y[5] is nan"),
        (lambda: model.fit(X, ["a"] * 6), "two classes or more; it has 1"),
        (lambda: model.score(X, y[:5]), "y has 5 labels for 6 rows"),
        (lambda: model.score(X, list("aabbcd")), "y[5] is 'd'"),
        (lambda: kind().predict(X), "not fitted"),
        (lambda: kind().fit(X, [b"a", b"b"] * 3).to_dict(), "for JSON"),
        (lambda: kind.from_dict(dict(saved, kind="other")), "is not format 1 of"),
        (lambda: kind.from_dict(dict(saved, models=[])), "0 models for 3 classes"),
    ]:
        with pytest.raises(ValueError, match=re.escape(message)):
            call()
    with pytest.raises(TypeError, match=re.escape("y[5] is 3; labels mix text")):
        model.fit(X, y[:5] + [3])
    assert model.to_dict() == saved


def test_pairs_of_too_many_classes_are_refused():
    with pytest.raises(ValueError, match="101 classes is over the limit of 100"):
        OneVsOne().fit([[0]] * 101, range(101))


@both_kinds
@pytest.mark.parametrize("number", [float, Fraction, Decimal])
def test_a_continuous_target_is_refused(kind, number):
    y = [number("%d.13" % i) for i in range(20)]
    with pytest.raises(ValueError, match="y has 20 values.*the target looks continuous"):
        kind().fit([[i] for i in range(20)], y)


@both_kinds
@pytest.mark.parametrize(
    "y",
    [
        [stars / 2 for stars in range(11)] * 2,  # each in two rows
        [stars / 2 for stars in range(10)],  # no more than ten
        [float(i) for i in range(11)],  # all whole
    ],
)
def test_half_stars_and_whole_numbers_are_classes(kind, y):
    assert kind(epochs=1).fit([[label] for label in y], y).classes_ == sorted(set(y))


@both_kinds
@pytest.mark.parametrize("y", [{0: "a", 1: "a", 2: "b", 3: "b"}, set("abcd"), frozenset("abcd")])
def test_a_dict_or_a_set_of_labels_is_refused(kind, y):
    X = [[0], [1], [2], [3]]
    for call in (kind().fit, kind().fit(X, list("abcd")).score):
        with pytest.raises(TypeError, match="it must be a list or an array"):
            call(X, y)


@both_kinds
@pytest.mark.parametrize(
    "X, message",
    [
        (None, "X is None; it must be a list of rows"),
        ({0: [1], 1: [2], 2: [3]}, "it must be a list of rows"),
        (iter([[1], [2], [3]]), "it must be a list of rows"),
        ([[1], [2], 3], "X[2] is 3; it must be a list"),
    ],
)
def test_what_is_no_list_of_rows_is_refused(kind, X, message):
    with pytest.raises(TypeError, match=re.escape(message)):
        kind().fit(X, list("abc"))


def test_ten_times_the_classes_against_the_rest_take_at_most_ten_times_the_comparisons():
    class Label(int):
        comparisons = 0
        __hash__ = int.__hash__

        def __eq__(self, other):
            Label.comparisons += 1
            return int(self) == int(other)

    counts = []
    for classes in (5, 50):
        Label.comparisons = 0
        OneVsRest(epochs=1).fit([[0]] * 100, [Label(i % classes) for i in range(100)])
        counts.append(Label.comparisons)
    assert 0 < counts[1] <= 10 * counts[0]


@pytest.mark.parametrize(
    "module, source, expected",
    [
        ("multiclass", "perceptron.py", "perceptron"),  # beside a script
        ("app.multiclass", "app/perceptron.py", "app.perceptron"),
        ("app.multiclass", "perceptron.py", "perceptron"),  # as if the module were installed
        ("multiclass", "../perceptron.py", "perceptron"),  # in a clone
    ],
)
def test_a_copy_works_with_no_edit_and_leaves_the_path_alone(module, source, expected):
    Path("project/app").mkdir(parents=True)
    shutil.copy(EXAMPLES / "multiclass.py", "project/%s.py" % module.replace(".", "/"))
    shutil.copy(EXAMPLES.parent / "perceptron.py", Path("project", source))
    program = f"""
import sys
before = list(sys.path)
from {module} import OneVsOne
model = OneVsOne(random_seed=0, standardize=True).fit(*{ROW_OF_THREE})
print(sys.path == before, type(model.models_[0]).__module__, model.predict([[5.5]]))
"""
    out = subprocess.check_output([sys.executable, "-S", "-c", program], cwd="project", text=True)
    assert out == "True %s ['b']\n" % expected


# Release ec1decf wrote these files, and gave these labels and weights: never edit any of them.
RELEASED = [
    (OneVsOne, "aaaabbbccccc", [0.00816597559473893, 0.0018523679328762417, -0.035612134381474245]),
    (OneVsRest, "aabccbccbccb", [-0.09974045328751924, -0.05164598477132924, 0.5614867942948991]),
]


@pytest.mark.parametrize("kind, labels, weights", RELEASED)
def test_a_released_dict_or_pickle_opens_whole_and_learns_on(kind, labels, weights):
    saved = json.loads((FROZEN / (kind.KIND + ".json")).read_text())
    unpickled = pickle.loads((FROZEN / (kind.KIND + ".pickle")).read_bytes())
    grid = [[u, v] for u in (0, 4, 8, 12) for v in (0, 4, 8)]
    X = [[0, 5], [1, 3], [2, 4], [5, 9], [6, 7], [4, 8], [10, 1], [11, 3], [9, 0]]
    for model in (kind.from_dict(saved), unpickled):
        assert model.predict(grid) == list(labels)
        assert model.to_dict() == saved
        first = model.models_[0].partial_fit([[7, 2], [0, 9]], [True, False])
        assert first.w_ + [first.b_] == weights
        assert model.fit(X, list("aaabbbccc")).to_dict() == saved
