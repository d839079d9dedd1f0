"""Agreement with mlxtend, scikit-learn and NumPy, and input from NumPy, pandas, polars, SciPy."""

import copy
import json
import pickle
import re
import shutil
import sys
import tracemalloc
from functools import partial

import matplotlib
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from conftest import ROOT, run
from mlxtend.classifier import Perceptron as Mlxtend
from mlxtend.data import iris_data
from mlxtend.plotting import plot_decision_regions
from scipy import sparse
from sklearn import datasets
from sklearn.base import clone
from sklearn.ensemble import BaggingClassifier
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.feature_selection import RFE, SelectFromModel
from sklearn.linear_model import Perceptron as Sklearn
from sklearn.linear_model import SGDClassifier
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import GridSearchCV, cross_val_predict, cross_val_score
from sklearn.multiclass import OneVsOneClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import benchmark
import iris
from multiclass import OneVsOne, OneVsRest
from perceptron import (
    Perceptron,
    add_scaled,
    dot,
    dual,
    norm,
    plot_curve,
    plot_regions,
    primal,
    shuffled,
    standardized,
)
from sklearn_adapter import SklearnPerceptron
from test_perceptron import CALLS, picture, stopped

matplotlib.use("Agg")
SHAPES = [(2, 1), (7, 2), (33, 5), (64, 20), (130, 3), (20, 400)]
X8, Y8 = [[200, 0], [250, 17], [0, 130], [9, 255], [130, 140]], [1, 1, -1, -1, -1]


def problem(shape, seed):
    """Return rows and 0/1 labels, which are separable for even seeds and noisy for odd ones."""
    rng = np.random.RandomState(seed)
    X = rng.normal(1, 3, shape)
    z = X @ rng.normal(size=shape[1]) + seed % 2 * rng.normal(0, 5, shape[0])
    return X, (z > np.median(z)).astype(int)


def bits(*values):
    return np.concatenate([np.ravel(value) for value in values]).astype(float).tobytes()


def output(name, *args):
    return run(sys.executable, ROOT / "examples" / name, *args)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("seed", [*range(12), 2**31, 2**32 - 1])
def test_the_classifier_equals_mlxtend_bit_for_bit_and_trains_on_as_it_does(shape, seed):
    X, y = problem(shape, seed)
    options = {"eta": (0.1, 0.003, 1)[seed % 3], "epochs": 6, "random_seed": seed}
    ours, theirs = Perceptron(**options), Mlxtend(**options)
    for init_params in (True, False, True):
        ours.fit(X, y, init_params), theirs.fit(X, y, init_params)
        assert bits(ours.w_, ours.b_) == bits(theirs.w_, theirs.b_)
        assert ours.cost_ == theirs.cost_
        assert ours.predict(X) == theirs.predict(X).tolist()
        assert ours.score(X, y) == theirs.score(X, y)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("seed", range(12))
def test_primal_equals_scikit_learn_bit_for_bit(shape, seed):
    X, y = problem(shape, seed)
    eta = (1, 0.1, 0.37)[seed % 3]
    ours = primal(X, 2 * y - 1, eta, epochs=15)
    theirs = Sklearn(eta0=eta, max_iter=15, shuffle=False, tol=None).fit(X, y)
    assert bits(ours.w, ours.b) == bits(theirs.coef_, theirs.intercept_)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("seed", range(12))
def test_a_margin_of_one_equals_scikit_learns_hinge_loss_bit_for_bit(shape, seed):
    X, y = problem(shape, seed)
    ours = Perceptron(eta=0.05, min_margin=1)
    ours.w_, ours.b_ = [0] * shape[1], 0
    theirs = SGDClassifier("hinge", penalty=None, learning_rate="constant", eta0=0.1, shuffle=False)
    ours.partial_fit(X, y)
    theirs.partial_fit(X, y, classes=[0, 1])
    assert bits(ours.w_, ours.b_) == bits(theirs.coef_, theirs.intercept_)


@pytest.mark.parametrize("count", [0, 1, 2, 3, 4, 5, 16, 17, 255, 256, 257, 1000, 70_000])
def test_shuffled_equals_numpys_permutation(count):
    for seed in [*range(20), 2**31, 2**32 - 1]:
        expected = np.random.RandomState(seed).permutation(count).tolist()
        assert shuffled(range(count), seed) == expected


@pytest.mark.parametrize("shape", SHAPES)
def test_standardized_equals_scikit_learns_scaler(shape):
    X, like = problem(shape, 0)[0], problem(shape, 1)[0]
    np.testing.assert_allclose(standardized(X, like), StandardScaler().fit(like).transform(X))


def test_the_iris_file_is_mlxtends():
    flowers, species = iris.load()
    assert flowers == iris_data()[0].tolist()
    assert np.unique(species, return_inverse=True)[1].tolist() == iris_data()[1].tolist()


@pytest.mark.parametrize("kind", [OneVsOne, OneVsRest])
def test_accuracy_beats_scikit_learns_perceptron_and_nears_logistic_regression(kind):
    sets = [datasets.load_iris, datasets.load_wine, datasets.load_breast_cancer]
    table = [benchmark.accuracies(*load(return_X_y=True), kind) for load in sets]
    means = pd.DataFrame(table).mean()
    assert means["ours, margin 3"] > means["Perceptron"]
    assert means["ours, margin 3"] > means["logistic"] - 0.02


@pytest.mark.parametrize("wrap", [np.array, list, pd.Series])
@pytest.mark.parametrize("dtype, top", [("uint8", 200), ("int16", 20_000), ("int32", 2 * 10**9)])
def test_small_integers_do_not_wrap_in_the_vector_functions(dtype, top, wrap):
    u = wrap(np.array([top, top // 2], dtype))
    assert dot(u, u) == top**2 * 5 // 4
    assert norm(u) == pytest.approx(top * 5**0.5 / 2)
    for k in (2, np.uint8(2)):
        assert add_scaled(u, k, u) == [3 * top, 3 * top // 2]


@pytest.mark.filterwarnings("ignore:the matrix subclass")
@pytest.mark.parametrize(
    "wrap", [np.array, np.matrix, pd.DataFrame, pl.DataFrame, lambda X: list(np.array(X))]
)
@pytest.mark.parametrize("rows", [[[1.0, 2.0]], [[1.0], [2.0]], [[1, 2], [3, 4]]])
def test_a_matrix_is_refused_as_a_vector(rows, wrap):
    for call in (lambda u: add_scaled(u, 1, u), lambda u: dot(u, u), norm):
        with pytest.raises(ValueError, match=r"^u\[0\] is .*; it must be a number, not a row$"):
            call(wrap(rows))


def test_arrays_of_unequal_lengths_are_refused_as_a_vector():
    with pytest.raises(ValueError, match="a number, not a row"):
        dot([np.ones(2), np.ones(3)], [1, 1])


DTYPES = "uint8 int16 uint64 float16 float32 float64 longdouble object".split()
CONTAINERS = {
    **{dtype: lambda X, dtype=dtype: np.array(X, dtype) for dtype in DTYPES},
    "list of arrays": lambda X: list(np.array(X, "uint8")),
    "lists of scalars": lambda X: [list(x) for x in np.array(X, "uint8")],
    "pandas": lambda X: pd.DataFrame(X, columns=["rows", "toarray"], index=range(5, 0, -1)),
    "pandas nullable": lambda X: pd.DataFrame(X).astype({0: "Int64", 1: "Float32"}),
    "polars": lambda X: pl.DataFrame(X, orient="row"),
    "csr": sparse.csr_matrix,
    "coo": sparse.coo_array,
    "lil": sparse.lil_matrix,
    "dok": lambda X: sparse.dok_matrix(np.array(X)),
}


@pytest.mark.parametrize("kind", CONTAINERS)
def test_every_container_gives_the_result_of_plain_lists(kind):
    X = CONTAINERS[kind](X8)
    for form in (primal, dual):
        assert form(X, Y8).decision_function(X) == form(X8, Y8).decision_function(X8)
    for option in (False, True):
        model = Perceptron(random_seed=0, average=option, standardize=option)
        saved = model.fit(X, Y8).to_dict()
        saved.pop("names", None)
        assert json.dumps(saved) == json.dumps(model.fit(X8, Y8).to_dict())
    assert plot_regions(X, Y8) == plot_regions(X8, Y8)


@pytest.mark.parametrize("container", CONTAINERS)
@pytest.mark.parametrize("kind", [OneVsOne, OneVsRest])
def test_many_classes_are_learnt_from_every_container(kind, container):
    X, y = CONTAINERS[container](X8), list("aabbc")
    expected = [part.w_ for part in kind(random_seed=0).fit(X8, y).models_]
    for labels in (np.array(y), np.c_[y], pd.Series(y, range(5, 0, -1)), pl.DataFrame({"y": y})):
        model = kind(random_seed=0).fit(X, labels)
        assert [part.w_ for part in model.models_] == expected
        assert repr(model.classes_) == "['a', 'b', 'c']"
        assert model.score(X, labels) == model.score(X8, y)


@pytest.mark.filterwarnings("ignore:the matrix subclass")
@pytest.mark.parametrize(
    "wrap",
    [
        pa.array,
        lambda y: pa.chunked_array([y]),
        lambda y: np.matrix(y).T,
        lambda y: sparse.csr_matrix(np.c_[y]),
        lambda y: [[np.int8(label)] for label in y],
        pd.Categorical,
        pl.Series,
    ],
)
@pytest.mark.parametrize("kind", [Perceptron, OneVsOne, OneVsRest])
def test_the_committees_take_the_labels_that_the_classifier_takes(kind, wrap):
    model = kind(random_seed=0).fit(X8, wrap(Y8))
    assert repr(model.predict(X8)) == repr(Y8)
    assert model.score(X8, wrap(Y8)) == 1


@pytest.mark.parametrize("labels", [["a", "a", "b", None], [0, 0, 1, None]])
@pytest.mark.parametrize("is_encoded", [False, True])
@pytest.mark.parametrize("kind", [Perceptron, OneVsOne, OneVsRest])
def test_a_null_label_in_an_arrow_array_is_refused(kind, is_encoded, labels):
    array = pa.array(labels).dictionary_encode() if is_encoded else pa.array(labels)
    for y in (array, pa.chunked_array([array])):
        with pytest.raises(ValueError, match=re.escape("y[3] is None; each row needs one label")):
            kind().fit(X8[:4], y)
        assert kind().fit(X8[:3], y[:3]).classes_ == labels[1:3]


@pytest.mark.parametrize("library", [pd, pl])
@pytest.mark.parametrize("kind", [OneVsOne, OneVsRest])
def test_many_classes_read_frames_by_name(kind, library):
    flowers, y = iris.load()
    frame = library.DataFrame(dict(zip("abcd", zip(*flowers))))
    model = kind(epochs=3, random_seed=0).fit(frame, y)
    assert kind.from_dict(model.to_dict()).predict(frame[list("dcba")]) == model.predict(flowers)


@pytest.mark.parametrize("container", ["float64", "pandas", "polars", "csr"])
def test_pairs_name_a_bad_cell_by_its_row_in_the_whole_of_x(container):
    X = CONTAINERS[container]([[1.0, 2.0]] * 4 + [[3.0, np.inf]])
    with pytest.raises(ValueError, match=re.escape("X[4][1] is inf")):
        OneVsOne().fit(X, list("aabbc"))


@pytest.mark.parametrize("labels", [Y8, [v > 0 for v in Y8], ["ab"[v > 0] for v in Y8]])
@pytest.mark.parametrize("wrap", [np.array, lambda y: list(np.array(y)), pd.Categorical, pl.Series])
def test_labels_come_back_as_plain_python(labels, wrap):
    assert repr(Perceptron(random_seed=0).fit(X8, wrap(labels)).predict(X8)) == repr(labels)


@pytest.mark.parametrize("column", [np.c_[Y8], pd.DataFrame({"y": Y8}), pl.DataFrame({"y": Y8})])
def test_labels_may_be_a_column(column):
    assert repr(Perceptron(random_seed=0).fit(X8, column).predict(X8)) == repr(Y8)


@pytest.mark.parametrize("kind", [Perceptron, SklearnPerceptron])
@pytest.mark.parametrize("library", [pd, pl])
def test_frames_are_read_by_name(library, kind):
    frame = library.DataFrame({"cm": [150, 160, 180, 190], "kg": [90, 85, 60, 55]})
    swapped, y = frame[["kg", "cm"]], [0, 0, 1, 1]
    model = kind(random_seed=0, standardize=True).fit(frame, y)
    loaded = kind.from_dict(json.loads(json.dumps(model.to_dict())))
    assert list(model.predict(swapped)) == list(loaded.predict(swapped)) == y
    assert model.partial_fit(swapped, y[::-1]).w_ == loaded.partial_fit(frame, y[::-1]).w_
    assert standardized(swapped, like=frame) == standardized(frame)
    with pytest.raises(ValueError, match=re.escape("X lacks the columns ['cm']")):
        model.predict(frame[["kg"]])
    with pytest.raises(TypeError, match="a frame yields its columns"):
        shuffled(frame)


PEOPLE = pd.DataFrame({"cm": [150, 160, 180, 190], "kg": [90, 85, 60, 55]})
TALL = [0, 0, 1, 1]


def test_dummies_of_other_values_are_refused_and_reindex_is_the_cure():
    trees = pd.get_dummies(["ash", "elm", "oak"])
    model = Perceptron(random_seed=0).fit(trees, [0, 0, 1])
    others = pd.get_dummies(["ash", "elm", "yew"])
    with pytest.raises(ValueError, match=re.escape("lacks the columns ['oak']")):
        model.predict(others)
    cured = others.reindex(columns=trees.columns, fill_value=0)
    assert model.decision_function(cured)[2] == model.b_


@pytest.mark.parametrize(
    "names",
    [
        ["cm", 0],
        pd.MultiIndex.from_product([["body"], ["cm", "kg"]]),
        pd.date_range("2020", "2020-01-02"),
    ],
)
def test_names_that_are_not_text_are_names_too(names):
    frame = PEOPLE.set_axis(names, axis=1)
    model = Perceptron(random_seed=0, standardize=True).fit(frame, TALL)
    for twin in (model, Perceptron.from_dict(json.loads(json.dumps(model.to_dict())))):
        assert twin.predict(frame.iloc[:, ::-1]) == TALL


def test_a_pandas_row_is_read_by_its_names_and_a_frame_without_names_by_position():
    model = Perceptron(random_seed=0, standardize=True).fit(PEOPLE, TALL)
    swapped = PEOPLE[["kg", "cm"]].assign(name="Ann")
    assert swapped.apply(lambda row: model.predict([row])[0], axis=1).tolist() == TALL
    assert model.predict(pd.DataFrame(PEOPLE.to_numpy())) == TALL


def test_dates_that_have_moved_along_are_refused_and_to_numpy_goes_by_position():
    days = pd.date_range("2024-01-01", periods=3)
    model = Perceptron(random_seed=0, standardize=True).fit(PEOPLE.set_axis(days[:2], axis=1), TALL)
    later = PEOPLE.set_axis(days[1:], axis=1)
    with pytest.raises(ValueError, match="lacks the columns .'2024-01-01"):
        model.predict(later)
    assert model.predict(later.to_numpy()) == TALL


def test_numbers_and_bools_that_spell_the_models_names_are_those_names():
    model = Perceptron(random_seed=0, standardize=True)
    model.fit(PEOPLE.set_axis(["2020", "2021"], axis=1), TALL)
    swapped = PEOPLE[["kg", "cm"]].set_axis([2021, 2020], axis=1)
    assert model.predict(swapped) == model.predict([row for _, row in swapped.iterrows()]) == TALL
    model.fit(PEOPLE.set_axis(["False", "True"], axis=1), TALL)
    assert model.predict(PEOPLE.set_axis([False, True], axis=1)) == TALL


@pytest.mark.parametrize("kind", [OneVsOne, OneVsRest])
def test_a_committee_refuses_other_names(kind):
    model = kind(random_seed=0).fit(PEOPLE, list("aabc"))
    with pytest.raises(ValueError, match=re.escape("lacks the columns ['kg']")):
        model.predict(PEOPLE.set_axis(["cm", "lb"], axis=1))


def test_a_name_that_stands_twice_is_refused():
    with pytest.raises(ValueError, match="has 3 values; it must have 2"):
        Perceptron().fit(PEOPLE, TALL).predict(PEOPLE[["cm", "kg", "cm"]])


@pytest.mark.parametrize("row", [np.array([150, 90]), PEOPLE.iloc[0], pl.Series([150, 90])])
def test_a_flat_array_is_refused_with_the_remedy(row):
    with pytest.raises(TypeError, match=re.escape("pass one such row x as [x]")):
        Perceptron().fit(PEOPLE, TALL).predict(row)


@pytest.mark.parametrize(
    "cost", [np.array([2, 0]), np.array([0.5, 0], "float32"), pd.Series([2, 0])]
)
def test_an_array_of_costs_is_saved_as_plain_numbers(cost):
    model = Perceptron().fit(X8, Y8)
    model.cost_ = cost
    assert Perceptron.from_dict(json.loads(json.dumps(model.to_dict()))).cost_ == list(cost)


def test_weights_may_be_set_in_mlxtends_shapes_and_small_ints_do_not_wrap():
    model = Perceptron(eta=0.5)
    model.w_, model.b_ = np.array([[127], [-128]], "int8"), np.zeros(1)
    model.partial_fit([[1, 3]], [1], classes=[0, 1])
    assert (model.w_, model.b_) == ([128, -125], 1)


def test_sparse_entries_out_of_order_or_repeated_give_the_dense_bits_and_are_left_alone():
    X = sparse.csr_matrix(([0.1, 1e16, -1e16, 0.3, 0.7], [2, 0, 1, 1, 1], [0, 3, 5]))
    model = Perceptron(random_seed=0, average=True)
    assert model.fit(X, [0, 1]).to_dict() == model.fit(X.toarray(), [0, 1]).to_dict()
    model.w_ = [1.0, 1.0, 1.0]
    model.b_ = 0.0
    assert model.decision_function(X) == [0.1, 1]  # Summed as stored, the 0.1 would be lost.
    assert X.indices.tolist() == [2, 0, 1, 1, 1]


@pytest.mark.parametrize("columns", [[0, 1, 2], [2, 0, 0]])
def test_predict_leaves_a_sparse_matrix_alone_and_its_cached_flags_too(columns):
    X = sparse.csr_matrix(([1.0, 2.0, 3.0], columns, [0, 3]), shape=(1, 3))
    before = pickle.dumps(vars(X))
    Perceptron().fit(np.eye(3), [0, 1, 1]).predict(X)
    assert pickle.dumps(vars(X)) == before


@pytest.mark.parametrize("wrap", [np.array, list, np.c_.__getitem__])
def test_numpys_short_floats_as_weights_give_pythons_scores_on_sparse_rows(wrap):
    model = Perceptron().fit(X8, Y8)
    model.w_ = wrap(np.array([0.1, 0.3], "float32"))
    assert repr(model.decision_function(sparse.csr_array(X8))) == repr(model.decision_function(X8))


@pytest.mark.parametrize("kind", [sparse.csr_array, sparse.csr_matrix])
def test_one_sparse_row_is_read_when_it_is_taken_as_the_readme_says(kind):
    X = kind(X8)
    for model in (Perceptron(random_seed=0).fit(X, Y8), primal(X, Y8)):
        assert model.decision_function(X[[1]]) == model.decision_function(X8[1:2])


def test_a_flat_sparse_row_is_refused_with_the_remedy_and_is_read_in_a_list():
    X = sparse.csr_array(X8)
    model = Perceptron(random_seed=0).fit(X, Y8)
    with pytest.raises(ValueError, match=re.escape("take one row as X[[i]]")):
        model.predict(X[0])
    assert model.decision_function([X[0]]) == model.decision_function(X8[:1])


@pytest.mark.parametrize(
    "frame",
    [
        pd.DataFrame({"a": [0, 1.5, 0], "b": [2, 0, 0]}).astype("Sparse[float]"),
        pd.get_dummies(pd.DataFrame({"tree": list("xyx"), "age": [1.5, 0, 3]}), sparse=True),
    ],
)
def test_a_sparse_frame_is_read_as_it_is_and_when_kept_sparse_as_the_readme_says(frame):
    expected = Perceptron(random_seed=0).fit(frame.to_numpy(float).tolist(), [0, 1, 0]).w_
    for X in (frame, frame.astype(pd.SparseDtype(float, 0)).sparse.to_coo()):
        assert Perceptron(random_seed=0).fit(X, [0, 1, 0]).w_ == expected


def test_a_kernel_that_returns_an_array_is_refused_and_its_item_works():
    X, y = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), [-1, 1, 1, -1]
    with pytest.raises(ValueError, match=re.escape("the kernel's result is [[1.0]]")):
        dual(X, y, kernel=lambda u, v: rbf_kernel([u], [v]))
    assert dual(X, y, kernel=lambda u, v: rbf_kernel([u], [v]).item()).predict(X) == y


def test_a_kernel_gets_plain_rows_and_may_return_numpys_number():
    kinds = set()
    fit = dual(
        np.array(X8), Y8, kernel=lambda u, v: kinds.update(map(type, (u, v))) or np.dot(u, v)
    )
    assert repr(fit.decision_function(np.array(X8))) == repr(dual(X8, Y8).decision_function(X8))
    assert kinds == {list}


def test_word_counts_are_learnt_in_under_20_mb():
    X, y = benchmark.documents(4000)
    tracemalloc.start()
    model = Perceptron(epochs=5, random_seed=0).fit(X, y)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 20e6
    assert model.score(X, y) > 0.95


def test_ten_rows_hashed_to_a_million_columns_are_learnt():
    X = HashingVectorizer().transform(["word%d" % i for i in range(10)])
    y = [0, 1] * 5
    assert Perceptron(random_seed=0).fit(X, y).predict(X) == y


def test_numpy_scalars_serve_wherever_plain_ones_do():
    labels = [[np.int64(label)] for label in Y8]
    model = Perceptron(random_seed=0, print_progress=np.False_).fit(X8, labels, np.True_)
    assert json.dumps(model.to_dict()) == json.dumps(
        Perceptron(random_seed=0).fit(X8, Y8).to_dict()
    )
    assert primal(X8, Y8, b=np.int8(127)).b == primal(X8, Y8, b=127).b


def test_a_model_of_numpy_input_and_options_can_be_saved_pickled_and_copied():
    model = Perceptron(np.float32(0.5), np.int64(9), np.uint8(1), average=np.True_)
    model.fit(np.array(X8), pd.Series(Y8, index=range(5, 0, -1)))
    expected = Perceptron(0.5, 9, 1, average=True).fit(X8, Y8).to_dict()
    for twin in (model, pickle.loads(pickle.dumps(model)), copy.deepcopy(model)):
        assert json.dumps(twin.to_dict()) == json.dumps(expected)
    assert plot_curve(np.array(model.cost_)) == plot_curve(model.cost_)


@pytest.mark.parametrize(
    "X, y, message",
    [
        (np.array([[1, 2], [3, np.nan]]), [0, 1], "X[1][1] is nan"),
        (np.array([[1j], [2]]), [0, 1], "X[0][0] is 1j"),
        (np.zeros((2, 1, 1)), [0, 1], "X[0][0] is [0.0]"),
        (pd.DataFrame({"a": [1, 2], "b": ["p", "q"]}), [0, 1], "X[0][1] is 'p', which is text"),
        (pl.DataFrame({"a": [1, None]}), [0, 1], "X[1][0] is None; drop that row"),
        ([[1], [2]], pd.Series([0, None], dtype="Int64"), "y[1] is <NA>"),
        ([[1], [2]], np.eye(2), "y[0] is [1.0, 0.0]; each row needs one label"),
        (sparse.coo_array(np.ones(2)), [0, 1], "X.shape is (2,); it must be rows by columns"),
        (sparse.csr_array([[0, 1], [0, np.inf]]), [0, 1], "X[1][1] is inf"),
    ],
)
def test_bad_arrays_and_frames_are_refused_by_place(X, y, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        Perceptron().fit(X, y)


@pytest.mark.parametrize("wrap", [pa.table, pa.record_batch])
def test_an_arrow_table_is_refused_with_a_remedy_that_works(wrap):
    table = wrap(PEOPLE[["kg", "cm"]])
    model = Perceptron(random_seed=0, standardize=True).fit(PEOPLE, TALL)
    for call in (model.predict, standardized, lambda X: Perceptron().fit(X, TALL)):
        with pytest.raises(TypeError, match=re.escape("pass its to_pandas()")):
            call(table)
    assert model.predict(table.to_pandas()) == TALL


@pytest.mark.filterwarnings("ignore:Determining the column names")
@pytest.mark.parametrize(
    "X, as_data_frame",
    [(pl.from_pandas(PEOPLE).lazy(), pl.LazyFrame.collect), (PEOPLE.to_dict("list"), pd.DataFrame)],
)
def test_a_lazy_frame_or_a_dict_of_columns_is_told_that_a_data_frame_will_do(X, as_data_frame):
    model = Perceptron(random_seed=0, standardize=True).fit(PEOPLE, TALL)
    for call in (model.predict, standardized, lambda X: Perceptron().fit(X, TALL)):
        with pytest.raises(TypeError, match="or a pandas or polars DataFrame$"):
            call(X)
    assert model.predict(as_data_frame(X)) == TALL


def test_a_pandas_column_that_is_named_column_names_is_no_sign_of_an_arrow_table():
    frame = PEOPLE.rename(columns={"kg": "column_names"})
    assert Perceptron(random_seed=0, standardize=True).fit(frame, TALL).predict(frame) == TALL


def test_a_sparse_matrix_too_large_to_standardize_is_refused():
    with pytest.raises(ValueError, match="at most 10,000,000 cells"):
        Perceptron(standardize=True).fit(sparse.coo_matrix((10**6, 10**6)), [0, 1])


OUR_WORDS = "the input is refused, but the check wants scikit-learn's wording or exception type"
FAILING_CHECKS = {
    "check_classifier_not_supporting_multiclass": OUR_WORDS,
    "check_complex_data": OUR_WORDS,
    "check_dtype_object": OUR_WORDS,
    "check_estimators_empty_data_messages": OUR_WORDS,
    "check_estimators_nan_inf": OUR_WORDS,
    "check_fit1d": OUR_WORDS,
    "check_fit2d_predict1d": OUR_WORDS,
    "check_n_features_in_after_fitting": OUR_WORDS,
    "check_requires_y_none": OUR_WORDS,
    "check_classifier_data_not_an_array": "an object with __array__ but no tolist is refused",
    "check_supervised_y_2d": "a column of labels is taken without a warning",
}


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
def test_the_adapter_passes_scikit_learns_checks_but_for_those_listed():
    results = check_estimator(SklearnPerceptron(random_seed=0), on_fail=None)
    failed = {result["check_name"] for result in results if result["status"] == "failed"}
    assert failed == set(FAILING_CHECKS)


def test_the_adapter_keeps_its_classes_in_an_array():
    streamed = SklearnPerceptron().partial_fit(X8, Y8)
    for model in (streamed, SklearnPerceptron.from_dict(streamed.to_dict())):
        assert model.classes_.tolist() == [-1, 1]


def test_ctrl_c_at_any_call_leaves_the_adapter_as_before_the_row_or_as_after_it():
    first = SklearnPerceptron(random_seed=0, average=True).fit(X8, Y8)
    row = X8[:1], [-1]
    expected = [repr(picture(first)), repr(picture(copy.copy(first).partial_fit(*row)))]
    count = 0
    while stopped(partial((model := copy.copy(first)).partial_fit, *row), count, CALLS):
        assert repr(picture(model)) in expected
        count += 1
    assert count > 50


def test_a_released_pickle_of_the_adapter_with_a_constant_column_opens_whole():
    # Release 5fe49ca wrote this file, and gave these weights: never edit either.
    path = ROOT / "examples/tests/frozen/sklearn-adapter-constant.pickle"
    model = pickle.loads(path.read_bytes())
    assert model.classes_.tolist() == [0, 1]
    model.partial_fit(PEOPLE.assign(amps=[0, 1, 0, 1]), [1, 0, 1, 0])
    assert model.w_ == [-0.01488431533499577, 0.008911790407922691, -0.4]
    assert model.b_ == 1.8842288023748857


def test_a_released_pickle_of_the_adapter_opens_whole_and_learns_on():
    # Release 054a133 wrote this file, and gave these weights: never edit either.
    model = pickle.loads((ROOT / "examples/tests/frozen/sklearn-adapter.pickle").read_bytes())
    assert model.feature_names_in_.tolist() == ["cm", "kg"]
    assert model.predict(PEOPLE[["kg", "cm"]]).tolist() == TALL
    model.partial_fit(PEOPLE, [1, 0, 1, 0])
    assert model.w_ == [-0.001384315334995767, 0.0016144931106253917]
    assert model.b_ == 0.14328285642893945
    assert clone(model).fit(PEOPLE, TALL).b_ == -0.20874417059808764


@pytest.mark.parametrize(
    "name, standardize, weights",
    [
        ("margin", True, [0.07861568466500422, -0.08662875013261785, -7.021582008435924]),
        ("mixed", "mixed", [0.12311568466500424, -0.03565365130091465, -18.230642545482123]),
        ("widened", True, [0.0071862087481512965, -0.1423868252809369, 9.104316174950497]),
    ],
)
def test_a_released_pickle_of_the_adapter_keeps_its_margin_and_scaling(name, standardize, weights):
    # Releases 8628545, 4d29161 and 5da2b6b wrote these files, and gave these weights: edit none.
    path = ROOT / f"examples/tests/frozen/sklearn-adapter-{name}.pickle"
    model = pickle.loads(path.read_bytes())
    assert (model.min_margin, model.standardize) == (3, standardize)
    assert model.predict(PEOPLE[["kg", "cm"]]).tolist() == TALL
    model.partial_fit(PEOPLE, [1, 0, 1, 0])
    assert model.w_ + [model.b_] == weights
    assert "strain" not in model.to_dict()


@pytest.mark.parametrize(
    "name, strain, weights",
    [
        ("strained", [1000, 0], [0.007203308873560638, -0.14275809376196147, 9.12807786066547]),
        ("eased", [0, 50], [0.0006078606590479817, -0.14282837080592273, 10.25435215033861]),
    ],
)
def test_a_released_pickle_of_the_adapter_that_has_just_widened_opens_whole(name, strain, weights):
    # Releases 1795894 and 8b52ad9 wrote these files, and gave these weights: edit none.
    path = ROOT / f"examples/tests/frozen/sklearn-adapter-{name}.pickle"
    model = pickle.loads(path.read_bytes())
    assert model.to_dict()["strain"] == strain
    assert model.predict(PEOPLE[["kg", "cm"]]).tolist() == TALL
    model.partial_fit(PEOPLE, [1, 0, 1, 0])
    assert model.w_ + [model.b_] == weights


def learnt_attributes(model):
    """Describe what a model has of the attributes that scikit-learn's tools look for."""
    names = [name for name in ("coef_", "intercept_", "feature_names_in_") if hasattr(model, name)]
    kinds = [(name, getattr(model, name).shape, getattr(model, name).dtype) for name in names]
    return kinds, list(getattr(model, "feature_names_in_", []))


@pytest.mark.filterwarnings("ignore:X .* feature names")
@pytest.mark.parametrize(
    "first, second",
    [
        (PEOPLE, PEOPLE.to_numpy()),
        (pl.from_pandas(PEOPLE), PEOPLE),
        (PEOPLE.to_numpy(), PEOPLE),
        (PEOPLE.set_axis([0, 1], axis=1), sparse.csr_array(PEOPLE.to_numpy())),
        (PEOPLE.set_axis([("a", "cm"), ("a", "kg")], axis=1), PEOPLE.to_numpy()),
    ],
)
def test_the_adapter_has_each_attribute_when_and_as_scikit_learn_has_it(first, second):
    ours, theirs = SklearnPerceptron(), Sklearn()
    assert learnt_attributes(ours) == learnt_attributes(theirs)
    for X in (first, second):
        ours.partial_fit(X, TALL, [0, 1])
        theirs.partial_fit(X, TALL, [0, 1])
        assert learnt_attributes(ours) == learnt_attributes(theirs)
    for X in (second, first):
        assert learnt_attributes(ours.fit(X, TALL)) == learnt_attributes(theirs.fit(X, TALL))


@pytest.mark.parametrize("X", [PEOPLE, PEOPLE.to_numpy()])
def test_the_adapter_has_the_same_attributes_after_saving(X):
    loaded = SklearnPerceptron.from_dict(SklearnPerceptron().fit(X, TALL).to_dict())
    assert learnt_attributes(loaded) == learnt_attributes(Sklearn().fit(X, TALL))


def test_a_grid_search_finds_the_margin_where_the_plain_rule_collapses():
    X = np.tile(np.eye(12), (40, 1))
    y = (np.arange(480) + (np.arange(480) // 12 % 10 == 0)) % 2  # A tenth of each shop is flipped.
    model = SklearnPerceptron(random_seed=0, average=True, standardize=True)
    search = GridSearchCV(model, {"min_margin": np.array([0, 3])}, cv=2, error_score="raise")
    assert search.fit(X, y).best_params_ == {"min_margin": 3}
    assert search.best_score_ == pytest.approx(0.9)


def test_the_adapter_takes_mixed_scaling_through_a_grid_search():
    X, y = np.array([[0], [4]] * 4), [0, 1] * 4
    grid = {"standardize": np.array(["mixed"])}
    search = GridSearchCV(SklearnPerceptron(random_seed=0), grid, cv=2, error_score="raise")
    saved = search.fit(X, y).best_estimator_.to_dict()
    assert (repr(saved["standardize"]), saved["deviations"]) == ("'mixed'", [4])


def test_the_adapters_coef_and_intercept_follow_the_model():
    model = SklearnPerceptron(standardize=True).fit(PEOPLE, TALL)
    scores = PEOPLE.to_numpy() @ model.coef_[0] + model.intercept_
    np.testing.assert_allclose(model.decision_function(PEOPLE), scores)
    model.w_ = [1, -2]
    model.b_ = 3
    assert (model.coef_.tolist(), model.intercept_.tolist()) == ([[1, -2]], [3])


def test_assigning_to_the_adapters_coef_and_intercept_moves_it_until_a_new_fit():
    ours = SklearnPerceptron(random_seed=0, standardize=True).fit(PEOPLE, TALL)
    theirs = Sklearn().fit(PEOPLE, TALL)
    learnt = bits(ours.coef_, ours.intercept_)
    for model in (ours, theirs):
        model.coef_ = np.array([[-1.0, 2.0]])
        model.intercept_ = np.array([3.0])
    for twin in (ours, pickle.loads(pickle.dumps(ours))):
        assert bits(twin.decision_function(PEOPLE)) == bits(theirs.decision_function(PEOPLE))
    assert not hasattr(clone(ours), "coef_")
    ours.fit(PEOPLE, TALL)
    assert bits(ours.coef_, ours.intercept_) == learnt


def test_an_edit_inside_the_adapters_coef_or_intercept_is_refused():
    model = SklearnPerceptron().fit(PEOPLE, TALL)
    with pytest.raises(ValueError, match="read-only"):
        model.coef_[0, 1] = 5
    with pytest.raises(ValueError, match="read-only"):
        model.intercept_ += 1


@pytest.mark.parametrize("selector", [RFE, SelectFromModel])
def test_a_selector_round_the_adapter_keeps_the_columns_that_decide(selector):
    X = pd.DataFrame(np.random.RandomState(0).normal(size=(200, 4)), columns=list("abcd"))
    fitted = selector(SklearnPerceptron(random_seed=0)).fit(X, X.b > X.d)
    assert fitted.get_feature_names_out().tolist() == ["b", "d"]


def test_a_bagged_run_repeats_given_both_seeds():
    X, y = problem((64, 5), 1)
    bag = BaggingClassifier(SklearnPerceptron(epochs=2, random_seed=0), random_state=0)
    first, second = (clone(bag).fit(X, y).decision_function(X) for _ in range(2))
    assert bits(first) == bits(second)


def test_scikit_learns_pairs_round_the_adapter_take_many_classes():
    X, y = iris.load()
    options = {"epochs": 5, "random_seed": 0, "average": True, "standardize": True}
    theirs = OneVsOneClassifier(SklearnPerceptron(**options)).fit(X, y)
    assert theirs.predict(X).tolist() == OneVsOne(**options).fit(X, y).predict(X)


def test_the_adapter_works_with_no_edit_in_a_package_and_leaves_the_path_alone(tmp_path):
    (tmp_path / "app").mkdir()
    for path in ("perceptron.py", "examples/sklearn_adapter.py"):
        shutil.copy(ROOT / path, tmp_path / "app")
    program = """
import sys
before = list(sys.path)
from app.perceptron import Perceptron
from app.sklearn_adapter import SklearnPerceptron
print(sys.path == before, issubclass(SklearnPerceptron, Perceptron))
"""
    assert run(sys.executable, "-c", program, cwd=tmp_path) == "True True\n"


def test_the_adapter_works_in_scikit_learns_tools():
    X, y = datasets.load_breast_cancer(return_X_y=True)
    y = np.array(["malignant", "benign"])[y]
    model = SklearnPerceptron(epochs=5, random_seed=0, average=True)
    assert vars(clone(model)) == vars(model)
    pipeline = make_pipeline(StandardScaler(), model)
    for scoring in ("accuracy", "roc_auc"):
        assert cross_val_score(pipeline, X, y, scoring=scoring, error_score="raise").mean() > 0.95
    assert cross_val_predict(pipeline, X, y, method="decision_function").shape == y.shape
    grid = {"standardize": [False, True], "epochs": np.arange(2, 4)}
    assert GridSearchCV(model, grid, error_score="raise").fit(X, y).best_params_["standardize"]


def test_the_adapter_works_in_mlxtends_plot():
    X, y = iris_data()[0][:100, [0, 3]], iris_data()[1][:100]
    axes = plot_decision_regions(X, y, SklearnPerceptron(random_seed=0).fit(X, y))
    assert axes.get_legend_handles_labels()[1] == ["0", "1"]


def test_the_adapter_example_prints_four_accuracies_and_scaling_helps():
    scores = re.findall(r"accuracy (\S+) with", output("sklearn_adapter.py"))
    plain, scaled, _, both = map(float, scores)
    assert min(scaled, both) > plain


def test_the_text_example_labels_new_sentences_by_counted_and_by_hashed_words():
    out = output("text.py")
    assert "words as columns: ['kitchen', 'garden']" in out
    assert "1048576 hashed columns: ['kitchen', 'garden']" in out
    assert 0 < int(re.search(r"other than zero: (\d+)", out)[1]) <= 32  # Its text has 32 words.


def test_the_benchmark_prints_every_section():
    out = output("benchmark.py", "--rounds", "1")
    races = re.findall(r"(\S+) ms .* (\S+) ms +(\S+) x (?:faster|SLOWER)$", out, re.M)
    assert len(races) == 16
    for *times, ratio in (map(float, race) for race in races):
        assert max(times) / min(times) == pytest.approx(ratio, rel=0.002, abs=0.06)
    streams = out.partition("Streams")[2].partition("Ranking")[0]
    assert len(re.findall(r"( +0\.[5-9]\d+){4}$", streams, re.M)) == 9
    assert "on PyPy" in out and out.count("peak memory") == 4 and "breast_cancer" in out
    assert len(re.findall(r"^(iris|wine|breast_cancer|mean)( +0\.[89]\d+){6}$", out, re.M)) == 8
    assert len(re.findall(r"^(rare values|a rare class)( +0\.[5-8]\d+){4}$", out, re.M)) == 2
    assert len(set(re.findall(r"^fit sparse 4,000 x 6,000 +(\S+) ms", out, re.M))) == 1
    assert len(re.findall(r"^\d+ classes( +\d+\.\d+){3}$", out, re.M)) == 4
    assert out.count("x the time with 500,000 words") == 2


def test_no_race_but_the_one_on_iris_lets_us_skip_an_epoch():
    for task, _, our_job, _ in benchmark.fit_races():
        if "Iris" not in task:
            assert 0 not in our_job().cost_, task


def test_a_package_with_copies_of_the_module_and_the_committees_passes_type_checks(tmp_path):
    (tmp_path / "app").mkdir()
    (tmp_path / "app/__init__.py").touch()
    for path in ("perceptron.py", "examples/multiclass.py"):
        shutil.copy(ROOT / path, tmp_path / "app")
    assert "Success" in run(sys.executable, "-m", "mypy", "--strict", "app", cwd=tmp_path)


def test_a_users_program_passes_strict_type_checks_beside_a_copy_of_the_file(tmp_path):
    shutil.copy(ROOT / "perceptron.py", tmp_path)
    program = shutil.copy(ROOT / ".ci/typed_program.py", tmp_path)
    assert "Success" in run(sys.executable, "-m", "mypy", "--strict", program, cwd=tmp_path)
    assert run(sys.executable, program) == "5.0 True\nTrue True\n"
