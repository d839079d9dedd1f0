"""Worked examples, properties and bad input. Expected values are published, exact or NumPy's."""

import copy
import csv
import enum
import inspect
import itertools
import json
import math
import pickle
import random
import re
import runpy
import sys
import tracemalloc
from array import array
from collections import deque
from datetime import date
from decimal import Decimal
from fractions import Fraction
from functools import partial
from pathlib import Path
from types import ModuleType

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import perceptron
from perceptron import (
    Perceptron,
    add_scaled,
    dot,
    dual,
    loss,
    margin,
    norm,
    plot_curve,
    plot_regions,
    primal,
    shuffled,
    standardized,
    step,
)

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")

NAN, INF = float("nan"), float("inf")
X3, Y3 = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]
XOR, XOR_Y = [[0, 0], [0, 1], [1, 0], [1, 1]], [-1, 1, 1, -1]
LINE, LINE_Y = [[1], [2], [3], [4]], [-1, -1, 1, 1]
FAR = [[180], [190], [210], [220]]
TANGLED, TANGLED_Y = [[1], [2], [3], [4], [5]], [0, 0, 1, 0, 1]
NORMALS = [1.764052345967664, 0.4001572083672233, 0.9787379841057392]  # NumPy's RandomState(0)

both_forms = pytest.mark.parametrize("form", [primal, dual])
seeds = st.integers(0, 2**32 - 1)
flags = st.booleans()
small = st.integers(-6, 6)
decimals = st.integers(-60, 60).map(lambda n: n / 10)
rates = st.fractions(Fraction(1, 8), 4, max_denominator=8)


@st.composite
def problems(draw, values=small):
    """Any rows, with labels of both signs."""
    width = draw(st.integers(1, 3))
    X = draw(st.lists(st.lists(values, min_size=width, max_size=width), min_size=2, max_size=8))
    return X, [-1, 1] + [draw(st.sampled_from([-1, 1])) for _ in X[2:]]


@st.composite
def separable(draw):
    """Distinct integer rows, their labels, and an augmented separator that grazes one of them."""
    rng = random.Random(draw(seeds))  # Hypothesis favours simple values, which are learnt at once.
    width = draw(st.integers(2, 4))
    grid = list(itertools.product(range(-9, 10), repeat=width))
    X = [list(x) for x in rng.sample(grid, draw(st.integers(10, 30)))]
    w = [rng.randint(-9, 9) for _ in range(width)]
    b = Fraction(1, 2) - score(w, 0, rng.choice(X))  # That row scores 1/2, and none is nearer to 0.
    y = [1 if score(w, b, x) > 0 else -1 for x in X]
    assume(len(set(y)) == 2)
    return X, y, w + [b]


def score(w, b, x):
    return sum(p * q for p, q in zip(w, x)) + b


def traced(form, *args, **options):
    steps = []
    return form(*args, on_update=lambda *update: steps.append(update), **options), steps


def reloaded(model):
    return Perceptron.from_dict(json.loads(json.dumps(model.to_dict())))


def fitted(**options):
    return Perceptron(random_seed=0, **options).fit(X3, Y3)


def inside(plot):
    return [line.strip()[1:-1] for line in plot.splitlines() if line.endswith("|")]


def refuses(message, kind=ValueError):
    return pytest.raises(kind, match=re.escape(message))


def picture(model):
    """Return all that a user can see of a fitted model."""
    return model.to_dict(), model.w_, model.b_, model.classes_, model.cost_, model.converged_


# ---- The two properties that define the algorithm, for each of its three forms
# A row on its own side leaves the weights unchanged, and training converges on separable rows.


@given(problems(), rates, st.lists(small, min_size=3, max_size=3), small)
def test_primal_is_unchanged_by_a_right_row_and_moved_by_a_mistake(problem, eta, start, b):
    for x, label in zip(*problem):
        w = start[: len(x)]
        fit = primal([x], [label], eta, epochs=1, w=w, b=b)
        if label * score(w, b, x) > 0:
            assert (fit.w, fit.b) == (w, b) and fit.w is not w
        else:
            assert fit.w == [p + eta * label * q for p, q in zip(w, x)]
            assert fit.b == b + eta * label


@given(problems(), rates)
def test_dual_is_unchanged_by_a_right_row_and_moved_by_a_mistake(problem, eta):
    X, y = problem
    fit, steps = traced(dual, X, y, eta, epochs=5)
    alpha, b = [0] * len(X), 0
    for i in list(range(len(X))) * len(fit.updates):
        if y[i] * (sum(a * s * score(x, 0, X[i]) for a, s, x in zip(alpha, y, X)) + b) <= 0:
            alpha[i], b = alpha[i] + eta, b + eta * y[i]
            assert steps.pop(0) == (i, alpha, b)
    assert steps == [] and (fit.alpha, fit.b) == (alpha, b)


@given(problems(decimals), seeds, st.sampled_from([0, 0.5, 3]))
def test_the_classifier_is_unchanged_by_a_right_row_and_moved_by_a_mistake(problem, seed, least):
    model = Perceptron(eta=0.25, epochs=1, random_seed=seed, min_margin=least).fit(*problem)
    for x, label in zip(*problem):
        w, b = model.w_, model.b_
        z = score(w, b, x)
        assume(abs(label * z - least) > 1e-9)
        model.fit([x], [label], init_params=False)
        change = 0 if label * z > least else 0.5 * label
        assert (model.w_, model.b_) == ([p + change * q for p, q in zip(w, x)], b + change)
        assert model.cost_[-1] == (change != 0)


@both_forms
@given(separable(), st.none() | seeds)
def test_each_textbook_form_converges_on_separable_rows_within_novikoffs_bound(form, problem, seed):
    X, y, u = problem
    radius_squared = max(score(x, 1, x) for x in X)
    gamma_squared = min(score(u[:-1], u[-1], x) ** 2 for x in X) / score(u, 0, u)
    fit = form(X, y, epochs=100_000, shuffle_seed=seed)
    assert fit.converged and fit.predict(X) == y
    assert sum(fit.updates) <= radius_squared / gamma_squared


@given(separable(), seeds, flags, st.sampled_from([0, 3]))
def test_the_classifier_converges_on_separable_rows(problem, seed, standardize, least):
    X, y, _ = problem
    model = Perceptron(0.1, 100_000, seed, standardize=standardize, min_margin=least).fit(X, y)
    assert model.converged_ and len(model.cost_) == 100_000
    assert model.predict(X) == y
    assert min(label * z for label, z in zip(y, model.decision_function(X))) > least - 1e-9


# ---- The file itself


def test_the_public_names_are_these_fifteen():
    names = "dot norm add_scaled step shuffled standardized loss margin primal dual PrimalFit"
    names = sorted((names + " DualFit Perceptron plot_regions plot_curve").split())
    own = [k for k, v in vars(perceptron).items() if getattr(v, "__module__", "") == "perceptron"]
    assert sorted(perceptron.__all__) == names == sorted(k for k in own if k[0] != "_")


def test_help_explains_every_argument():
    for name in vars(Perceptron()):
        assert re.search(r"^ *%s  +\w" % name, Perceptron.__doc__, re.M)


def test_running_the_module_prints_the_textbook_result_and_importing_it_nothing(capsys):
    runpy.run_path(perceptron.__file__, run_name="perceptron")
    assert capsys.readouterr().out == ""
    runpy.run_path(perceptron.__file__, run_name="__main__")
    out = capsys.readouterr().out
    assert "PrimalFit(w=[1, 1], b=-3, epochs=6, converged=True)" in out
    assert "DualFit(alpha=[2, 0, 5], b=-3, epochs=6, converged=True)" in out
    assert str(X3) in out and "o -1 (blank)   x 1 (dots)" in out
    assert [len(line) for line in inside(out)] == [30] * 6


# ---- Vector math and the step


def test_vector_math_on_small_numbers():
    assert dot([1, 2, 3], (4, -5, 6)) == 12
    assert dot([], []) == 0
    assert norm([3, -4]) == 5
    assert add_scaled((1, 2), 3, [10, -20]) == [31, -58]


def test_dot_adds_from_left_to_right_without_compensation():
    assert dot([1e16, 1.0, -1e16], [1, 1, 1]) == 0


def test_another_packages_numbers_become_pythons_own_before_they_are_multiplied():
    class Byte:  # It has no arithmetic, so any use before tolist would raise.
        def tolist(self):
            return 200

    assert dot([Byte()], [2]) == dot([2], [Byte()]) == 400
    assert add_scaled([Byte()], Byte(), [Byte()]) == [40_200]


@pytest.mark.parametrize("row", [[1, 2], (1, 2), array("d", [1, 2]), deque([1, 2]), range(2)])
def test_a_row_in_the_place_of_a_number_is_refused_with_its_place(row):
    for place, call in [
        ("u[0]", lambda: add_scaled([row], 1, [row])),
        ("u[0]", lambda: dot([row], [3, 4])),
        ("v[1]", lambda: dot([3, 4], [5, row])),
        ("u[1]", lambda: norm([3, row])),
        ("k", lambda: add_scaled([3, 4], row, [5, 6])),
    ]:
        with refuses("%s is %r; it must be a number, not a row" % (place, row)):
            call()


def test_text_in_the_place_of_a_number_is_refused_as_text():
    for place, call in [
        ("u[0]", lambda: dot(["4.5"], [2])),
        ("v[1]", lambda: add_scaled([1, 2], 3, [4, "4.5"])),
        ("k", lambda: add_scaled([1], "4.5", [2])),
    ]:
        with refuses("%s is '4.5'; it must be a number, not text" % place):
            call()


def test_vector_math_takes_any_flat_collection_of_any_numbers():
    assert dot({"a": 2, "b": 3}.values(), range(1, 3)) == 8
    assert dot([Decimal("0.1"), 10**400], deque([3, 0])) == Decimal("0.3")
    assert add_scaled([INF, 1j], 2, [1, 1j]) == [INF, 3j]


def test_step_is_positive_from_zero_up():
    assert [step(z) for z in (-1, -1e-300, -0.0, 0, 1e-300, 7)] == [-1, -1, 1, 1, 1, 1]


# ---- The textbook algorithms


def test_primal_makes_the_updates_in_the_book():
    fit, steps = traced(primal, X3, Y3)
    rows, ws, bs = zip(*steps)
    assert rows == (0, 2, 2, 2, 0, 2, 2)
    assert ws == tuple([v, v] for v in (3, 2, 1, 0, 3, 2, 1))
    assert bs == (1, 0, -1, -2, -1, -2, -3)
    assert (fit.w, fit.b, fit.updates, fit.converged) == ([1, 1], -3, [2, 1, 1, 2, 1, 0], True)


def test_dual_makes_the_updates_in_the_book():
    fit, steps = traced(dual, X3, Y3)
    rows, alphas, bs = zip(*steps)
    assert rows == (0, 2, 2, 2, 0, 2, 2)
    assert alphas[:3] == ([1, 0, 0], [1, 0, 1], [1, 0, 2])
    assert bs == (1, 0, -1, -2, -1, -2, -3)
    assert (fit.alpha, fit.b, fit.updates) == ([2, 0, 5], -3, [2, 1, 1, 2, 1, 0])


def test_dual_recovers_w_from_alpha_where_the_kernel_is_dot():
    assert dual(X3, Y3).w == [1, 1]
    assert dual(X3, Y3, kernel=lambda u, v: dot(u, v) ** 2).w is None


def test_dual_computes_a_gram_row_once_and_only_for_a_mistaken_row():
    products = []
    dual(X3, Y3, kernel=lambda u, v: products.append(dot(u, v)) or products[-1])
    assert products == [18, 21, 6] + [6, 7, 2]


@both_forms
def test_a_fit_scores_new_rows_and_calls_the_boundary_positive(form):
    rows = [[0, 0], [1, 2], [5, 5]]
    assert form(X3, Y3).decision_function(rows) == [-3, 0, 7]
    assert form(X3, Y3).predict(rows) == [-1, 1, 1]


def test_a_stalled_loss_does_not_stop_primal():
    fit = primal(LINE, LINE_Y)
    assert (fit.w, fit.b, len(fit.updates), sum(fit.updates)) == ([3], -7, 11, 25)


@both_forms
def test_rows_far_from_the_origin_outlast_the_default_epochs(form):
    fit = form(FAR, LINE_Y)
    assert (fit.converged, len(fit.updates)) == (False, 1000)
    assert len(form(FAR, LINE_Y, epochs=20_000).updates) == 12_048


@both_forms
def test_tolerance_stops_early_and_is_not_convergence(form):
    fit = form(X3, Y3, tolerance=1)
    assert (fit.updates, fit.converged) == ([2, 1], False)
    assert form(X3, Y3, tolerance=3).updates == [2]


@both_forms
def test_one_row_of_one_class_is_a_problem_too(form):
    assert form([[2]], [-1]).decision_function([[1]]) == [-3]


def test_a_kernel_gets_past_xor():
    assert not dual(XOR, XOR_Y).converged
    assert dual(XOR, XOR_Y, kernel=lambda u, v: (dot(u, v) + 1) ** 2).predict(XOR) == XOR_Y


@pytest.mark.parametrize("result", [[[1.0]], [1.0], None, "1", 1j])
def test_a_kernel_that_returns_no_number_is_refused_by_name(result):
    message = "the kernel's result is %r; it must be a finite number" % (result,)
    with refuses(message):
        dual(X3, Y3, kernel=lambda u, v: result)
    fit = dual(X3, Y3, kernel=lambda u, v: dot(u, v) if v in X3 else result)
    with refuses(message):
        fit.predict([[9, 9]])


def test_a_kernels_fractions_stay_exact():
    fit = dual(X3, Y3, kernel=lambda u, v: Fraction(dot(u, v)))
    assert repr(fit.decision_function(X3)) == repr([Fraction(3), Fraction(4), Fraction(-1)])


@both_forms
def test_a_shuffle_seed_gives_numpys_next_permutation_in_each_epoch(form):
    # With rows of zero, the bias alone decides which visits are mistakes.
    X, y = [[0]] * 5, [1, -1, 1, -1, 1]
    orders, b, expected = [2, 0, 1, 3, 4] + [0, 2, 1, 4, 3], 0, []
    for i in orders:
        if y[i] * b <= 0:
            b += y[i]
            expected.append(i)
    assert [i for i, _, _ in traced(form, X, y, epochs=2, shuffle_seed=0)[1]] == expected


@both_forms
def test_ints_stay_ints_and_fractions_stay_fractions(form):
    whole = form(X3, [1.0, 1.0, -1.0])
    assert {type(z) for z in whole.decision_function(X3) + [whole.b]} == {int}
    third = form([[Fraction(v) for v in x] for x in X3], Y3, Fraction(1, 3))
    assert third.decision_function(X3) == [1, Fraction(4, 3), Fraction(-1, 3)]
    assert form([[10**200], [-(10**200)]], [1, -1]).decision_function([[3]]) == [3 * 10**200 + 1]


@both_forms
def test_neither_the_hook_nor_later_edits_can_change_a_fit(form):
    X = copy.deepcopy(X3)
    fit = form(X, Y3, on_update=lambda i, values, b: values.clear())
    X[0][0] = 99
    assert pickle.loads(pickle.dumps(fit)).decision_function(X3) == [3, 4, -1]


@given(problems(), rates, st.none() | seeds)
def test_primal_and_dual_make_the_same_updates_in_exact_arithmetic(problem, eta, seed):
    X, y = problem
    first, second = (traced(f, X, y, eta, 8, shuffle_seed=seed)[1] for f in (primal, dual))
    assert len(first) == len(second) > 0
    for (i, w, b), (j, alpha, c) in zip(first, second):
        assert (i, b) == (j, c)
        assert w == [sum(a * s * v for a, s, v in zip(alpha, y, column)) for column in zip(*X)]


@both_forms
@given(problems(), rates)
def test_eta_only_scales_a_textbook_fit(form, problem, eta):
    X, y = problem
    unit, scaled = (form(X, y, rate, 8).decision_function(X) for rate in (1, eta))
    assert scaled == [eta * z for z in unit]


@both_forms
@given(problems(decimals), st.none() | seeds)
def test_converged_means_every_training_row_is_right_in_floats_too(form, problem, seed):
    X, y = problem
    fit = form(X, y, 0.1, 200, shuffle_seed=seed)
    assume(fit.converged)
    assert all(label * z > 0 for label, z in zip(y, fit.decision_function(X)))


# ---- Loss and margin


def test_loss_sums_over_the_misclassified_rows_alone():
    assert loss(X3, Y3, [1, 1], -3) == 0
    assert loss(X3, Y3, [3, 3], 1) == 7
    assert loss(X3, Y3, [-1, 0], 0.5) == 2.5 + 3.5


def test_margin_is_the_least_signed_distance():
    assert margin(X3, Y3, [3, 4], -12) == 1
    assert margin(X3, Y3, [3, 4], 3) == -2
    assert margin(X3, Y3, [0, 0.25], -0.375) == 0.5


# ---- The classifier


def test_iris_gives_mlxtends_published_weights():
    rows = list(csv.reader((Path(__file__).parent / "examples/iris.csv").read_text().split()))
    X, y = [[float(r[0]), float(r[3])] for r in rows[1:101]], [r[4] for r in rows[1:101]]
    model = Perceptron(epochs=5, eta=0.05, random_seed=0).fit(standardized(X), y)
    assert model.w_ == pytest.approx([-0.04500809, 0.11048855], abs=5e-9)
    assert (model.b_, model.cost_, model.converged_) == (0, [2, 0, 0, 0, 0], True)


def test_the_defaults_are_mlxtends_and_arguments_are_stored_unchanged():
    defaults = {"eta": 0.1, "epochs": 50, "random_seed": None, "print_progress": 0}
    for name, value in dict(defaults, average=False, standardize=False, min_margin=0).items():
        assert getattr(Perceptron(), name) == value
    assert Perceptron(eta="checked later").eta == "checked later"


def test_repr_shows_the_class_and_the_options():
    class Mine(Perceptron):
        pass

    options = "eta=0.5, epochs=3, random_seed=None, print_progress=0, average=True"
    assert repr(Mine(0.5, 3, average=True)) == "Mine(%s, standardize=False, min_margin=0)" % options


def test_weights_start_at_numpys_draws_and_a_positive_row_passes_at_zero():
    model = Perceptron(random_seed=0).partial_fit([[0, 0, 0]], [1], classes=[0, 1])
    assert (model.w_, model.b_) == ([0.01 * z for z in NORMALS], 0)
    assert (model.predict([[0, 0, 0]]), model.score([[0, 0, 0]], [1])) == ([1], 1)
    assert (model.cost_, model.converged_) == ([], False)
    assert model.partial_fit([[0, 0, 0]], [0]).b_ == -0.2


@pytest.mark.parametrize("pair", [(0, 1), (1, 2), (False, True), ("no", "yes"), ((0, 1), (1, 0))])
def test_any_two_labels_give_the_same_weights_and_come_back(pair):
    y = [pair[1], pair[1], pair[0]]
    model = Perceptron(random_seed=0).fit(X3, y)
    assert (model.w_, model.classes_) == (fitted().w_, list(pair))
    assert repr(model.predict(X3)) == repr(y)


def test_score_is_the_share_of_rows_that_are_right():
    assert fitted().score(X3 + X3[:1], [1, 1, -1, -1]) == 0.75
    assert fitted().score(X3 + X3[2:], [1, 1, -1, 1]) == 0.75


def test_a_second_fit_starts_afresh_and_leaves_the_global_generator_alone():
    before, model = random.getstate(), fitted()
    assert model.fit(XOR, XOR_Y).fit(X3, Y3).to_dict() == fitted().to_dict()
    assert Perceptron().fit(X3, Y3).w_ != Perceptron().fit(X3, Y3).w_
    assert random.getstate() == before


def test_training_on_extends_cost_in_place_and_obeys_new_options():
    model = Perceptron(epochs=3, random_seed=0).fit(XOR, XOR_Y)
    cost = model.cost_
    first_three = list(cost)
    model.epochs = 2
    model.fit(XOR, XOR_Y, init_params=False)
    assert model.cost_ is cost
    assert (len(cost), cost[:3]) == (5, first_three)


TWO = [[2], [-2]], [0, 1]  # With seed 0, the first epoch makes one update and the rest make none.


def test_an_edit_to_cost_lasts_through_saving_and_training():
    model = Perceptron(epochs=2, random_seed=0).fit(*TWO)
    model.cost_.append(9)
    assert model.cost_ == reloaded(model).cost_ == [1, 0, 9]
    assert model.fit(*TWO, init_params=False).cost_ == [1, 0, 9, 0, 0]
    model.cost_.clear()
    assert model.fit(*TWO, init_params=False).cost_ == [0, 0]


def test_a_new_fit_leaves_the_last_list_of_costs_alone():
    model = Perceptron(epochs=2, random_seed=0).fit(*TWO)
    cost = model.cost_
    model.fit(XOR, XOR_Y)
    assert cost == [1, 0]


def test_a_shallow_copy_and_its_original_count_their_own_epochs():
    model = Perceptron(epochs=1, random_seed=0).fit(*TWO).fit(*TWO, init_params=False)
    twin = copy.copy(model)
    model.fit(*TWO, init_params=False)
    assert (model.cost_, twin.cost_) == ([1, 0, 0], [1, 0])


@pytest.mark.parametrize(
    "cost, expected",
    [
        ([0.25, -1], [0.25, -1]),
        ([Fraction(1, 4), Decimal(2)], [0.25, 2.0]),
        (array("b", [3]), [3]),
        ((7,), [7]),
    ],
)
def test_cost_may_be_set_to_any_numbers_and_still_be_saved(cost, expected):
    model = Perceptron(epochs=1, random_seed=0).fit(*TWO)
    model.cost_ = cost
    assert model.cost_ is cost
    assert repr(reloaded(model).cost_) == repr(expected)


def test_training_on_refuses_a_cost_that_it_cannot_extend_and_changes_nothing():
    model = Perceptron(epochs=1, random_seed=0).fit(*TWO)
    model.cost_ = (7,)
    saved = model.to_dict()
    with refuses("cost_ is (7,); it must be a list"):
        model.fit(*TWO, init_params=False)
    assert model.to_dict() == saved


def test_to_dict_returns_nothing_that_from_dict_would_refuse():
    model = fitted(standardize=True)
    model.converged_ = 1
    assert reloaded(model).converged_ is True
    model.cost_ = [1, NAN]
    with refuses("cost_[1] is nan"):
        model.to_dict()
    model.w_ = [1.7e308, 0.0]  # The first column's deviation is over 1.
    with refuses("overflowed"):
        model.to_dict()


def test_training_on_does_not_copy_the_cost_of_past_epochs():
    model = fitted(epochs=100_000)
    model.epochs = 1
    model.fit(X3, Y3, init_params=False)
    tracemalloc.start()
    model.fit(X3, Y3, init_params=False)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 100_000  # A copy would take 800,000 bytes.


def test_cost_counts_updates_and_not_the_final_errors():
    model = Perceptron(epochs=1, random_seed=0).fit([[2], [-2]], [0, 1])
    assert (model.cost_, model.converged_, model.score([[2], [-2]], [0, 1])) == ([1], False, 1)


def test_eta_does_change_the_classifiers_predictions():
    # w starts at 0.0176 and b at 0. The mistake gives the score 0.0176 - 4 * eta at x = 1.
    models = [Perceptron(eta, random_seed=0) for eta in (2**-8, 2**-7)]
    assert [m.partial_fit([[1]], [0], [0, 1]).predict([[1]]) for m in models] == [[1], [0]]


def test_rows_that_no_line_separates_never_converge():
    model = Perceptron(random_seed=0).fit(TANGLED, TANGLED_Y)
    assert not model.converged_ and min(model.cost_) > 0


@given(problems(decimals), seeds)
def test_the_average_is_the_mean_of_the_weights_after_every_row(problem, seed):
    X, y = problem[0] * 3, problem[1] * 3
    live, history = Perceptron(random_seed=seed), []
    for x, label in zip(X, y):
        live.partial_fit([x], [label], classes=[-1, 1])
        history.append(live.w_ + [live.b_])
    means = [float(sum(map(Fraction, column)) / len(X)) for column in zip(*history)]
    model = Perceptron(random_seed=seed, average=True).partial_fit(X, y)
    assert model.w_ + [model.b_] == pytest.approx(means, abs=1e-12)


@pytest.mark.parametrize("epochs", [1, 2, 3, 5, 10])
def test_the_average_counts_the_epochs_that_an_early_stop_skips(epochs):
    # Seed 0 visits row 1 first, and passes it. Row 0 then brings the only update, (-1, 2, -1).
    model = Perceptron(0.5, epochs, 0, average=True).fit([[1, -2], [0, 1]], [0, 1])
    share = (2 * epochs - 1) / (2 * epochs)
    assert model.cost_ == [1] + [0] * (epochs - 1)
    assert model.w_ == pytest.approx([0.01 * NORMALS[0] - share, 0.01 * NORMALS[1] + 2 * share])
    assert model.b_ == pytest.approx(-share)


def test_the_average_may_miss_a_row_of_a_small_separable_set():
    model = Perceptron(random_seed=2, average=True).fit(XOR, [0, 0, 0, 1])
    assert model.converged_
    assert model.predict(XOR) == [0, 0, 1, 1]
    model = Perceptron(random_seed=2, standardize=True).fit(XOR, [0, 0, 0, 1])
    assert model.predict(XOR) == [0, 0, 0, 1]


def test_partial_fit_is_one_pass_in_order_and_leaves_cost_alone():
    model = fitted(eta=0.5, epochs=50)
    model.w_, model.b_, cost = [0, 0], -1, list(model.cost_)
    model.partial_fit(X3, Y3)  # Row 0 adds (3, 3, 1), row 1 passes, and row 2 takes (1, 1, 1).
    assert (model.w_, model.b_, model.cost_, model.converged_) == ([2, 2], -1, cost, False)


@given(problems(decimals), seeds, flags, flags, st.sets(st.integers(1, 15)))
def test_batches_and_saving_between_them_change_no_bit(problem, seed, average, scale, cuts):
    X, y = problem[0] * 8, problem[1] * 8
    whole, parts = (Perceptron(0.3, 2, seed, average=average, standardize=scale) for _ in "ab")
    if scale:
        whole, parts = whole.fit(*problem), parts.fit(*problem)
    whole.partial_fit(X, y)
    for start, stop in zip([0] + sorted(cuts), sorted(cuts) + [len(X)]):
        parts = reloaded(parts.partial_fit(X[start:stop], y[start:stop], classes=(1, -1)))
    assert picture(parts) == picture(whole)
    for model in (parts, whole):
        model.fit(X, y, init_params=False)
    assert picture(parts) == picture(whole)


def test_a_fraction_for_eta_gives_the_bits_of_its_float():
    exact = Perceptron(Fraction(1, 10), random_seed=0).partial_fit([[3]], [0], [0, 1])
    rounded = Perceptron(0.1, random_seed=0).partial_fit([[3]], [0], [0, 1])
    assert picture(exact) == picture(rounded)


def test_memory_does_not_grow_with_the_stream():
    model, sizes = Perceptron(random_seed=0, average=True), []
    tracemalloc.start()
    for _ in range(2):
        for _ in range(1000):
            model.partial_fit(XOR, XOR_Y)
        sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert sizes[1] - sizes[0] < 4000  # One pointer per batch would be 8,000.


@pytest.mark.parametrize("level", [0, 1, 2, 3])
def test_progress_replaces_its_own_line_and_ends_at_the_last_epoch(level, capsys, monkeypatch):
    clock = iter([100, 102, 107])
    monkeypatch.setattr(perceptron, "time", type("Clock", (), {"time": lambda: next(clock)}))
    Perceptron(epochs=5, random_seed=0, print_progress=level).fit([[2], [-2]], [0, 1])
    first = ["Epoch 1/5 | cost 1", "elapsed 2.0 s", "left 8.0 s"]
    last = ["Epoch 5/5 | cost 0", "elapsed 7.0 s", "left 0.0 s"]
    lines = "".join("\r" + " | ".join(parts[:level]).ljust(70) for parts in (first, last))
    assert capsys.readouterr() == ("", lines + "\n" if level else "")


def test_the_time_left_is_the_mean_epoch_times_the_epochs_left(capsys, monkeypatch):
    clock = (1 + k / 2 for k in range(301))
    monkeypatch.setattr(perceptron, "time", type("Clock", (), {"time": lambda: next(clock)}))
    Perceptron(epochs=300, print_progress=3).fit(XOR, XOR_Y)
    err = capsys.readouterr().err
    times = re.findall(r"elapsed (\S+) s \| left (\S+) s", err)
    assert times == [(str(k / 2), str((300 - k) / 2)) for k in range(1, 301)]
    assert err.index("\n") == len(err) - 1


# ---- Scaling


def test_standardized_divides_by_the_population_deviation():
    column = [[v] for v in (2, 4, 4, 4, 5, 5, 7, 9)]  # mean 5, deviation 2
    assert standardized(column) == [[v] for v in (-1.5, -0.5, -0.5, -0.5, 0, 0, 1, 2)]
    assert standardized([[11]], like=column) == [[3]]


def test_a_constant_column_is_centred_and_not_scaled():
    assert standardized([[0.1]] * 6) == [[0]] * 6
    assert standardized([[2.1]], like=[[0.1]] * 6) == [[2]]
    assert standardized([[2]], like=[[0]] * 6) == [[2]]
    assert standardized([[5, 7]]) == [[0, 0]]


def test_a_column_that_varies_by_rounding_alone_counts_as_constant():
    X, y = [[0.3, 1], [0.1 + 0.2, 2], [0.3, 3], [0.3, 4]], [0, 0, 1, 1]
    assert Perceptron(random_seed=2, standardize=True).fit(X, y).predict(X) == y
    assert standardized([[2**60, 2**40 - 2], [2**60, 2**40 + 2]]) == [[0, -1], [0, 1]]
    assert standardized([[-(2**44) - 1.5], [-(2**44) + 1.5]]) == [[-1.5], [1.5]]


def test_the_defaults_answer_one_class_on_the_readmes_unscaled_rows():
    X, y = [[180, 7], [190, 9], [210, 8], [220, 6]], ["small", "small", "large", "large"]
    assert len(set(Perceptron(random_seed=0).fit(X, y).predict(X))) == 1


def test_standardize_rescues_rows_far_from_the_origin():
    assert not Perceptron(random_seed=0).fit(FAR, LINE_Y).converged_
    model = Perceptron(random_seed=0, standardize=True).fit(FAR, LINE_Y)
    assert model.converged_ and model.predict(FAR) == LINE_Y


@given(problems(decimals), seeds, flags)
def test_standardize_equals_scaling_by_hand_with_the_first_statistics(problem, seed, average):
    X, y = problem
    assume(all(len(set(column)) > 1 for column in zip(*X)))
    later = [[2 * v + 1 for v in x] for x in X]
    assume(max(abs(v) for x in standardized(later, like=X) for v in x) < 20)
    inner, outer = (Perceptron(0.1, 3, seed, average=average, standardize=s) for s in (True, False))
    inner.fit(X, y).fit(later, y, init_params=False).partial_fit(later, y)
    scaled = standardized(later, like=X)
    outer.fit(standardized(X), y).fit(scaled, y, init_params=False).partial_fit(scaled, y)
    assert inner.decision_function(later) == pytest.approx(outer.decision_function(scaled))
    assert inner.decision_function(X) == [dot(inner.w_, x) + inner.b_ for x in X]


@pytest.mark.parametrize("constant, later", [(0, 100), (1.7e18, 0), (0.1, -1e9)])
def test_a_column_that_never_varied_has_no_say(constant, later):
    model = Perceptron(random_seed=0, average=True, standardize=True)
    model.fit([[0, constant], [1, constant]], ["no", "yes"])
    assert model.w_[1] == 0
    assert model.predict([[0, later], [1, later]]) == ["no", "yes"]


def test_a_column_that_varied_by_rounding_alone_has_no_say():
    X = [[0, 2.0**60], [1, 2.0**60 + 256], [2, 2.0**60 + 1024], [3, 2.0**60 + 8192]]
    assert Perceptron(random_seed=0, standardize=True).fit(X, [1, 0, 0, 0]).w_[1] == 0


def test_a_column_that_never_varied_is_learnt_once_it_does():
    model = Perceptron(0.5, random_seed=0, standardize=True).fit([[0, 7], [1, 7]], [0, 1])
    assert model.partial_fit([[0, 10]], [1]).w_[1] == 3


def test_mixed_divides_a_column_of_two_values_by_their_gap_and_any_other_as_true_does():
    flag = [0, 0, 0, 0, 0, 0, 0, 1]
    code = [-3, 7, 7, 7, -3, 7, 7, 7]
    three_values = [-4, 0, 0, 0, 0, 0, 0, 4]
    rounding_alone = [0.3, 0.1 + 0.2] * 4
    X = list(zip(flag, code, three_values, [5] * 8, rounding_alone))
    model = Perceptron(random_seed=0, standardize="mixed").fit(X, [0, 1] * 4)
    assert model.to_dict()["means"][:4] == [1 / 8, 4.5, 0, 5]
    assert model.to_dict()["deviations"] == [1, 10, 2, 1, 1]
    assert model.w_[3:] == [0, 0]


def test_mixed_is_saved_and_only_the_first_fit_tells_it_from_true():
    model = Perceptron(0.3, 3, 7, average=True, standardize="mixed").fit(FLAGGED_X, OLD_Y)
    twins = [reloaded(model), pickle.loads(pickle.dumps(model))]
    model.standardize = True
    model.fit(FLAGGED_X, OLD_Y, init_params=False).partial_fit(FLAGGED_X, OLD_Y)
    for twin in twins:
        twin.fit(FLAGGED_X, OLD_Y, init_params=False).partial_fit(FLAGGED_X, OLD_Y)
        assert twin.to_dict() == dict(model.to_dict(), standardize="mixed")


@pytest.mark.parametrize("value", [False, "no"])
def test_a_mixed_model_refuses_to_go_on_without_its_scaling(value):
    model = fitted(standardize="mixed")
    model.standardize = value
    with refuses("standardize has changed, which takes a new fit"):
        model.partial_fit(X3, Y3)


# Values far outside the first batch


def narrow(**options):
    """Return a model whose one column has the mean 1 and the deviation 1."""
    return Perceptron(0.5, 3, 0, standardize=True, **options).fit([[0], [2]], [0, 1])


def streamed(model, X, y):
    return model.partial_fit(X, y)


def fitted_onward(model, X, y):
    return model.fit(X, y, init_params=False)


both_ways = pytest.mark.parametrize("go_on", [streamed, fitted_onward])


@both_ways
@pytest.mark.parametrize(
    "value, learnt", [(21, 20), (-19, -20), (21.5, 3), (-20, -3), (65535, 3), (1.7e308, 3)]
)
def test_a_value_past_20_deviations_is_learnt_at_three_and_a_nearer_one_as_it_is(
    go_on, value, learnt
):
    model = narrow()
    model.epochs = 1
    model.w_, model.b_ = [0], -1  # So the row is a mistake, and is added to w.
    assert go_on(model, [[value]], [1]).w_ == [learnt]


FAR_RUNS = {  # Readings for narrow(), and the deviation that they leave.
    "19 on end": ([1] * 60 + [31] * 19, 1),
    "20 on end": ([31] * 20, 10),
    "20 with a break": ([31] * 19 + [1, 31], 1),
    "20 that are not far": ([21] * 20, 1),
    "the twentieth sets the scale": ([31] * 19 + [-59], 20),
    "1 in 51": (([31] + [1] * 50) * 30, 1),
    "38 at 1 in 26": (([31] + [1] * 25) * 38, 1),
    "39 at 1 in 26": (([31] + [1] * 25) * 39, 10),
    "a long idle": ([31] * 20 + [1] * 1000, 10),
    "a glitch straight after": ([31] * 20 + [65535], 10),
    "a glitch 40 rows after": ([31] * 60 + [65535], 10),
    "19 more on end": ([31] * 20 + [301] * 19, 10),
    "20 more on end": ([31] * 20 + [301] * 20, 100),
}


@both_ways
@pytest.mark.parametrize("values, deviation", FAR_RUNS.values(), ids=FAR_RUNS)
def test_a_column_widens_only_once_far_values_have_kept_coming(go_on, values, deviation):
    model = go_on(narrow(), [[value] for value in values], [1] * len(values))
    assert model.to_dict()["deviations"] == [deviation]


@pytest.mark.parametrize("values, deviation", FAR_RUNS.values(), ids=FAR_RUNS)
def test_a_stream_that_is_resumed_before_its_last_reading_widens_alike(values, deviation):
    *earlier, last = [[value] for value in values]
    model = reloaded(narrow().partial_fit(earlier, [1] * len(earlier)))
    assert model.partial_fit([last], [1]).to_dict()["deviations"] == [deviation]


def test_an_onward_fit_learns_every_row_at_the_scale_that_the_batch_ends_with():
    model = narrow()
    model.epochs = 1
    model.w_, model.b_ = [0], -1000  # So every row is a mistake, and is added to w.
    fitted_onward(model, [[11]] + [[31]] * 20 + [[65535]], [1] * 22)
    assert model.to_dict()["w"] == [1 + 20 * 3 + 3]


@both_ways
def test_a_widening_that_would_overflow_is_refused_and_changes_nothing(go_on):
    # The distance from the mean is too large for a float. As a deviation, it would erase w_.
    model = Perceptron(random_seed=0, standardize=True).fit([[0, -1e308], [2, -1e308]], [0, 1])
    before = copy.deepcopy(picture(model))
    with refuses("overflowed to inf"):
        go_on(model, [[2, 1e308]] * 20, [1] * 20)
    assert picture(model) == before


def test_widening_leaves_the_live_weights_and_the_lag_alone():
    before = narrow(average=True).to_dict()
    after = narrow(average=True).partial_fit([[31]] * 20, [1] * 20).to_dict()
    assert after["deviations"] == [10]
    for key in ("means", "w", "b", "lag", "cost"):
        assert after[key] == before[key]


def test_weights_that_were_set_are_taken_at_the_scale_before_the_batch():
    model = narrow()
    model.w_, model.b_ = [1], 0  # (1, 1) for scaled rows
    model.partial_fit([[31]] * 20, [1] * 20)
    assert (model.w_, model.b_) == ([0.1], 0.9)


@given(st.lists(st.sampled_from([-5, 3, 40, 40, -9000]), min_size=100, max_size=100), seeds)
@settings(max_examples=10)
def test_batches_and_saving_in_the_middle_of_a_burst_change_no_bit(values, seed):
    X = [[40]] * 25 + [[value] for value in values]
    y = shuffled([i % 2 for i in range(len(X))], seed)
    parts = narrow(average=True)
    for x, label in zip(X, y):
        parts = reloaded(parts.partial_fit([x], [label]))
        parts = pickle.loads(pickle.dumps(parts))
    assert picture(parts) == picture(narrow(average=True).partial_fit(X, y))


@both_ways
def test_a_refused_batch_a_copys_stream_and_a_saved_dict_leave_the_strain_alone(go_on):
    model = go_on(narrow(), [[9000]], [1])
    before = copy.deepcopy(picture(model))
    go_on(copy.copy(model), [[9000]] * 30, [1] * 30)
    model.to_dict()["strain"].clear()
    model.eta = 1e308
    with refuses("overflow"):
        go_on(model, [[9000]] * 30, [0] * 30)
    model.eta = 0.5
    assert picture(model) == before


def test_a_new_fit_starts_with_no_strain():
    model = narrow().partial_fit([[9000]], [1])
    assert picture(model.fit([[0], [2]], [0, 1])) == picture(narrow())


# Columns that were constant in the first batch


def idle(**options):
    """Return a model whose second column has only ever been 5."""
    return Perceptron(0.5, 3, 0, standardize=True, **options).fit([[0, 5], [2, 5]], [0, 1])


def scale_of_idle_column(model):
    saved = model.to_dict()
    return saved["deviations"][1], saved.get("constant") == [1]


MOVES = {  # Distances from the 5, the deviation that they leave, and whether it may yet change.
    "none": ([0, 0], 1, True),
    "rounding": ([1e-15], 1, True),
    "a small one": ([0.375], 0.125, True),
    "a small one down": ([-0.375], 0.125, True),
    "a larger one next": ([0.375, 0.75], 0.25, True),
    "a smaller one next": ([0.75, 0.375], 0.25, True),
    "a flag": ([1, 0.375], 1, False),
    "a small one, then a count": ([0.375, 20, 0.75], 1, False),
    "a glitch": ([20.5], 1, True),
    "a glitch between small ones": ([0.375, 999, 0.75], 0.25, True),
    "19 far ones, then a small one": ([30] * 19 + [0.375], 0.125, True),
    "20 far ones, then small ones": ([30] * 20 + [0.375, 2], 10, True),
}


@both_ways
@pytest.mark.parametrize("moves, deviation, is_unmeasured", MOVES.values(), ids=MOVES)
def test_a_constant_column_takes_its_scale_from_its_later_moves(
    go_on, moves, deviation, is_unmeasured
):
    model = go_on(idle(), [[2, 5 + move] for move in moves], [1] * len(moves))
    assert scale_of_idle_column(model) == (deviation, is_unmeasured)


def test_a_first_move_is_learnt_at_three_deviations():
    assert idle().partial_fit([[0, 5.375]], [1]).to_dict()["w"][1] == 3


def test_a_scale_goes_on_growing_once_its_column_has_a_weight():
    model = idle().partial_fit([[0, 5.375], [0, 5.75]], [1, 1])
    assert scale_of_idle_column(model) == (0.25, True)


def test_a_move_too_small_to_divide_by_three_sets_no_scale():
    model = Perceptron(random_seed=0, standardize=True).fit([[0, 0], [2, 0]], [0, 1])
    assert scale_of_idle_column(model.partial_fit([[2, 5e-324]], [1])) == (1, True)


@both_ways
def test_a_weight_that_was_set_for_a_constant_column_is_not_inflated(go_on):
    model = idle()
    model.w_[1] = 0.5
    assert go_on(model, [[2, 5.001]], [1]).w_[1] == 0.5


def test_a_weight_that_was_learnt_earlier_in_the_batch_is_not_inflated():
    model = idle().partial_fit([[0, 999], [2, 5.001]], [1, 1])
    assert (model.w_[1], scale_of_idle_column(model)) == (3, (1, True))


def test_a_flag_that_was_constant_keeps_the_released_bits():
    model = Perceptron(0.3, 3, 7, average=True, standardize=True, min_margin=3)
    model.fit([x + [0] for x in OLD_X], OLD_Y)
    model.partial_fit([x + [flag] for x, flag in zip(OLD_X, [0, 1, 0, 4] * 3)], OLD_Y)
    assert model.w_ + [model.b_] == FLAG_WEIGHTS


@given(st.lists(st.sampled_from([0, 0, 0.001, -0.1, 0.9, 3, 999]), min_size=1), seeds, flags)
def test_batches_and_saving_change_no_bit_of_an_unmeasured_column(moves, seed, average):
    X = [[i % 3, 5 + move] for i, move in enumerate(moves)]
    y = shuffled([i % 2 for i in range(len(X))], seed)
    parts = idle(average=average)
    for x, label in zip(X, y):
        parts = pickle.loads(pickle.dumps(reloaded(parts))).partial_fit([x], [label])
    assert picture(parts) == picture(idle(average=average).partial_fit(X, y))


@both_ways
def test_a_refused_batch_a_copys_stream_and_a_saved_dict_leave_a_column_unmeasured(go_on):
    model = idle()
    go_on(copy.copy(model), [[2, 5.5], [2, 7]], [1, 1])
    model.to_dict()["constant"].clear()
    model.eta = 1e308
    with refuses("overflow"):
        go_on(model, [[2, 5.5], [2, 7]], [0, 0])
    model.eta = 0.5
    assert picture(model) == picture(idle())


# ---- Ctrl-C


def stopped(job, count, events):
    """Run a job, with Ctrl-C after so many of these events. Say whether it got that far."""
    passed = itertools.count()

    def hook(frame, event, arg):
        # An error is swallowed in a generator that closes, and in a hook of the garbage collector.
        is_generator = frame.f_code.co_flags & inspect.CO_GENERATOR
        if is_generator or frame.f_globals.get("__name__") not in ("perceptron", "sklearn_adapter"):
            return None
        frame.f_trace_opcodes = True
        if event in events and next(passed) == count:
            raise KeyboardInterrupt
        return hook

    tracer = sys.gettrace()  # coverage's, if it is on
    inspect.currentframe().f_trace_opcodes = True  # CPython 3.12 wants one such frame beforehand.
    try:
        # Only a profiler is told of a call of a built-in, such as copy().
        (sys.setprofile if "c_call" in events else sys.settrace)(hook)
        job()
    except KeyboardInterrupt:
        return True
    finally:
        sys.setprofile(None)
        sys.settrace(tracer)
    return False


CALLS = ("call", "c_call", "c_return")


@both_ways
@pytest.mark.parametrize("standardize", [False, True])
def test_ctrl_c_at_any_call_leaves_the_model_as_before_the_row_or_as_after_it(go_on, standardize):
    def start():
        return Perceptron(0.5, 1, 0, average=True, standardize=standardize).fit(X3, Y3)

    before, after = picture(start()), picture(go_on(start(), [[9, 9]], [-1]))
    count = 0
    while stopped(partial(go_on, model := start(), [[9, 9]], [-1]), count, CALLS):
        assert picture(model) in (before, after)
        count += 1
    assert count > 50


def test_ctrl_c_between_any_two_instructions_never_restarts_the_average():
    first = fitted(average=True)
    before = first.to_dict()
    after = copy.copy(first).partial_fit([[9, 9]], [-1]).to_dict()
    count = 0
    while stopped(partial(streamed, model := copy.copy(first), [[9, 9]], [-1]), count, ["opcode"]):
        assert dict(model.to_dict(), converged=False) in (dict(before, converged=False), after)
        count += 1
    assert count > 500


# ---- Training with a margin


def test_the_recipe_for_a_table_learns_twelve_shops_where_the_plain_rule_collapses():
    X = [[int(j == shop) for j in range(12)] for shop in range(12) for _ in range(20)]
    y = [(shop + (i >= 18)) % 2 for shop in range(12) for i in range(20)]  # 18 of 20 go one way.

    def accuracy(seed, least, scale=True):
        model = Perceptron(random_seed=seed, average=True, standardize=scale, min_margin=least)
        return model.fit(X, y).score(X, y)

    assert [accuracy(seed, 3) for seed in range(10)] == [0.9] * 10
    assert [accuracy(seed, 3, "mixed") for seed in range(10)] == [0.9] * 10
    assert accuracy(0, 0) < 0.7


def test_a_rare_class_leaves_the_weights_near_zero_until_its_rows_are_repeated():
    # The hinge loss is least at w = 0. With the rare rows nine times over, it is least at w = 6.
    common = [[0]] * 190 + [[1]] * 170
    rare = [[0]] * 10 + [[1]] * 30

    def weight(times):
        model = Perceptron(random_seed=0, average=True, standardize="mixed", min_margin=3)
        return model.fit(common + rare * times, [0] * 360 + [1] * 40 * times).w_[0]

    assert weight(1) == pytest.approx(0, abs=0.3)
    assert weight(9) == pytest.approx(6, abs=0.3)


@pytest.mark.parametrize("least", [3, 3.0, Fraction(3), Decimal(3)])
def test_a_right_row_brings_an_update_until_its_score_reaches_the_margin(least):
    model = Perceptron(eta=0.25, min_margin=least)
    model.w_, model.b_ = [0], 0
    model.partial_fit([[1]] * 5, [1] * 5, classes=[0, 1])  # The row scores 0, 1, 2, 3 and 3.
    assert (model.w_, model.b_) == ([1.5], 1.5)
    model.min_margin = 3.5
    assert model.partial_fit([[1]] * 5, [1] * 5).w_ == [2]


def test_a_margin_is_saved_only_if_there_is_one_and_training_goes_on_with_it():
    assert "min_margin" not in fitted(min_margin=0.0).to_dict()
    model = fitted(epochs=1, min_margin=Fraction(5, 2))
    twins = [reloaded(model), pickle.loads(pickle.dumps(model))]
    model.partial_fit(X3, Y3)
    for twin in twins:
        assert twin.min_margin == 2.5
        assert picture(twin.partial_fit(X3, Y3)) == picture(model)


@pytest.mark.parametrize("value", [-1, -0.5, NAN, INF, "3", None])
def test_a_bad_margin_is_refused_wherever_it_would_be_used_and_changes_nothing(value):
    model = fitted()
    with refuses("min_margin is %r" % value):
        Perceptron.from_dict(dict(model.to_dict(), min_margin=value))
    model.min_margin = value
    for call in (model.fit, model.partial_fit, lambda X, y: model.to_dict()):
        with refuses("min_margin is %r" % value):
            call(XOR, XOR_Y)
    model.min_margin = 0
    assert picture(model) == picture(fitted())


# ---- Weights that the user sets

every_option = pytest.mark.parametrize(
    "options",
    [
        {},
        {"average": True},
        {"standardize": True},
        {"average": True, "standardize": True},
        {"average": True, "standardize": "mixed"},
    ],
)


@every_option
def test_a_moved_threshold_outlasts_saving_and_training(options):
    model = Perceptron(random_seed=0, **options).fit(LINE, LINE_Y)
    model.b_ += 100
    assert model.predict(LINE) == [1] * 4
    expected = pytest.approx(model.decision_function(LINE))
    assert reloaded(model).decision_function(LINE) == expected
    assert pickle.loads(pickle.dumps(model)).decision_function(LINE) == expected
    assert model.partial_fit(LINE, [1] * 4).decision_function(LINE) == expected


@every_option
def test_an_edit_inside_w_outlasts_saving_and_training(options):
    model = fitted(**options)
    model.w_[1] = 500.0
    expected = pytest.approx([dot(model.w_, x) + model.b_ for x in X3])
    assert model.decision_function(X3) == expected
    assert reloaded(model).decision_function(X3) == expected
    assert model.fit(X3, [1] * 3, init_params=False).decision_function(X3) == expected


def test_the_average_starts_again_from_weights_that_are_set():
    model = fitted(eta=0.5, average=True)
    model.w_, model.b_ = [1, 2], -20
    model.partial_fit([[0, 0], [3, 4]], [-1, 1])  # The weights go (1, 2, -20), (4, 6, -19).
    assert (model.w_, model.b_) == ([2.5, 4], -19.5)


@pytest.mark.parametrize(
    "w, b", [([0, 0], 0), ([[0], [0]], [0]), (array("b", [0, 0]), 0.0), ((0, 0), (0,))]
)
def test_weights_set_before_any_training_are_the_start(w, b):
    model = Perceptron(eta=0.5)
    model.w_, model.b_ = w, b
    model.partial_fit([[1, 300]], [0], classes=[0, 1])
    assert (model.w_, model.b_) == ([-1, -300], -1)


def test_fit_goes_on_from_weights_set_before_any_training_only_if_asked():
    model = Perceptron(random_seed=0, standardize=True)
    model.w_, model.b_ = [2], -5
    model.fit(LINE, LINE_Y, init_params=False)
    assert model.w_ + [model.b_] == pytest.approx([2, -5])
    fresh = Perceptron(random_seed=0, standardize=True).fit(LINE, LINE_Y)
    assert picture(model.fit(LINE, LINE_Y)) == picture(fresh)


@pytest.mark.parametrize(
    "w, b, message",
    [([1], 0, "w_ has 1 values"), ([1, NAN], 0, "w_[1] is nan"), ([1.0, 2.0], NAN, "b_ is nan")],
)
def test_bad_weights_are_refused_wherever_they_would_be_used(w, b, message):
    model = fitted()
    model.w_, model.b_ = w, b
    for call in (model.to_dict, lambda: model.predict(X3), lambda: model.partial_fit(X3, Y3)):
        with refuses(message):
            call()


def test_predict_after_a_moved_threshold_makes_no_copy_of_the_weights():
    model = Perceptron(random_seed=0).partial_fit([[0] * 20_000], [1], classes=[0, 1])
    row = Sparse([[1]], (1, 20_000))
    model.b_ += 0.2
    tracemalloc.start()
    model.predict(row)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 20_000  # A copy would take 160,000 bytes.


@pytest.mark.parametrize("w", [[1.0, 2.0], [1, 2], array("d", [1, 2])])
def test_predict_sees_each_edit_to_weights_that_it_has_used(w):
    model = fitted()
    model.w_, model.b_ = w, 0
    assert model.decision_function([[1, 1]]) == [3]
    w[0] = 5
    assert model.decision_function([[1, 1]]) == [7]


def test_predict_sees_an_edit_inside_a_column_of_weights():
    model = fitted()
    model.w_, model.b_ = [[1], [2]], [0]
    assert model.decision_function([[1, 1]]) == [3]
    model.w_[0][0] = model.b_[0] = 5
    assert model.decision_function([[1, 1]]) == [12]


def test_a_threshold_that_is_tried_and_put_back_does_not_restart_the_average():
    model = fitted(average=True)
    b = model.b_
    model.b_ += 100
    assert model.predict(X3) == [1, 1, 1]
    model.b_ = b
    assert picture(model) == picture(fitted(average=True))


# ---- Subclasses

every_copy = pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda model: pickle.loads(pickle.dumps(model))]
)


class Tagged(Perceptron):
    __slots__ = ("tag",)


@every_copy
def test_a_subclass_with_slots_is_copied_whole_and_the_copy_trains_alone(duplicate):
    model = Tagged(random_seed=0).fit(X3, Y3)
    model.tag = "mine"
    twin = duplicate(model)
    assert (twin.tag, picture(twin)) == ("mine", picture(fitted()))
    twin.fit(XOR, XOR_Y, init_params=False)
    assert picture(model) == picture(fitted())


def test_score_counts_what_a_subclass_predicts():
    class Cautious(Perceptron):
        def predict(self, X):
            return [1 if z > 5 else None if z > 0 else -1 for z in self.decision_function(X)]

    model = Cautious().fit(LINE, LINE_Y)
    model.w_, model.b_ = [4], -10  # The scores are -6, -2, 2 and 6.
    assert model.score(LINE, LINE_Y) == 0.75


# ---- Saving

# Format 1 must open in every later version: never edit this model.
FORMAT_1 = """{
    "format": 1, "eta": 0.5, "epochs": 2, "random_seed": 7, "print_progress": 0, "average": true,
    "standardize": true, "classes": ["no", "yes"], "w": [3.0, -1.0], "b": 1.0,
    "lag": [4.0, 8.0, -4.0], "seen": 4, "means": [10.0, 1.0], "deviations": [2.0, 0.5],
    "cost": [2, 0], "converged": true
}"""


def test_a_format_1_model_opens_whole_and_goes_on_learning():
    model = Perceptron.from_dict(json.loads(FORMAT_1))
    assert model.to_dict() == json.loads(FORMAT_1)
    # The mean is (3, -1, 1) - (4, 8, -4) / 4 = (2, -3, 2), which is (1, -6, -2) on raw rows.
    assert (model.w_, model.b_, model.cost_, model.converged_) == ([1, -6], -2, [2, 0], True)
    assert model.predict([[9, 1], [7, 1]]) == ["yes", "no"]
    saved = model.partial_fit([[12, 1]], ["no"]).to_dict()  # (1, 0) once scaled, and a mistake
    assert (saved["w"], saved["b"], saved["lag"], saved["seen"]) == ([2, -1], 0, [0, 8, -8], 5)


def test_a_saved_model_opens_though_a_large_constant_column_has_a_weight():
    saved = dict(json.loads(FORMAT_1), means=[10.0, 1.7e18], deviations=[2.0, 1.0])
    assert Perceptron.from_dict(saved).to_dict() == saved


def test_a_whole_number_for_b_becomes_a_float():
    saved = dict(fitted().to_dict(), b=2)
    model = Perceptron.from_dict(saved)
    assert repr(model.b_) == "2.0"
    model.b_ = 3
    assert repr(model.to_dict()["b"]) == "3.0"


def test_a_saved_model_shares_nothing_with_a_live_one():
    saved = json.loads(FORMAT_1)
    model = Perceptron.from_dict(saved)
    for value in [*saved.values(), *model.to_dict().values(), model.classes_]:
        if isinstance(value, list):
            value.clear()
    assert model.to_dict() == json.loads(FORMAT_1)


@pytest.mark.parametrize("pair", [("a", "b"), (0, 5), (False, True), (0.5, 1.5)])
def test_json_pickle_and_deepcopy_keep_the_model_and_its_labels(pair):
    model = Perceptron(Fraction(1, 3), average=True).fit([[1], [2]], pair)
    for twin in (reloaded(model), pickle.loads(pickle.dumps(model)), copy.deepcopy(model)):
        assert repr(twin.classes_) == repr(list(pair))
        assert twin.to_dict() == model.to_dict() and twin.w_ == model.w_


@pytest.mark.parametrize("pair", [((0, 1), (1, 0)), (b"a", b"b"), (0.0, INF), (0, Fraction(1, 2))])
def test_labels_that_json_cannot_hold_are_not_saved(pair):
    with refuses("text, a finite number or a bool, for JSON"):
        Perceptron().fit([[1], [2]], pair).to_dict()


@pytest.mark.parametrize("key", json.loads(FORMAT_1))
def test_a_saved_model_with_a_field_missing_or_spoilt_is_refused_by_name(key):
    whole = json.loads(FORMAT_1)
    saved = {name: value for name, value in whole.items() if name != key}
    for broken in (saved, dict(saved, **{key: "text"}), dict(saved, **{key: [NAN, 1]})):
        is_no_list = isinstance(whole[key], list) and not isinstance(broken.get(key), list)
        kind = TypeError if is_no_list else ValueError
        with pytest.raises(kind, match=r"\b%s(\[0\])? (is|has) " % key):
            Perceptron.from_dict(broken)


@pytest.mark.parametrize(
    "change, message",
    [
        ({"format": 2}, "the saved format is 2; it must be 1"),
        ({"w": []}, "is []; it must be one number or more"),
        ({"lag": [1.0, 2.0]}, "lag has 2 values; it must have 3"),
        ({"means": [1.0]}, "means has 1 values; it must have 2"),
        ({"average": False}, "lag has 3 values; it must have 0"),
        ({"deviations": [1.0, 0.0]}, "column 1 varies too little for the floats here"),
        ({"classes": ["yes", "no"]}, "classes is ['yes', 'no']; it must be two labels, in order"),
        ({"deviations": [-1.0, 1.0], "names": ["cm", "kg"]}, "column 'cm' varies too little"),
        ({"classes": ["no", "no", "yes"]}, "it must be two labels, in order"),
        ({"classes": []}, "0 classes and"),
        ({"classes": ["no"]}, "1 class and"),
        ({"seen": 0}, "seen is 0; it must be an int from 1 to %d" % 2**63),
        ({"names": ["a"]}, "names is ['a']; it must be one for each column"),
        ({"names": ["a", "a"]}, "names is ['a', 'a']; it must be one for each column"),
        ({"cost": [None]}, "cost[0] is None"),
        ({"strain": [50]}, "strain has 1 values; it must have 2"),
        ({"strain": [0, -1]}, "strain is -1; it must be an int from 0"),
        ({"strain": [0.5, 0]}, "strain is 0.5; it must be an int from 0"),
        ({"strain": [0, "50"]}, "strain[1] is '50'"),
        ({"constant": [2]}, "constant is 2; it must be an int from 0 to 1"),
        ({"constant": [-1]}, "constant is -1; it must be an int from 0 to 1"),
        ({"constant": [1.0]}, "constant is 1.0; it must be an int from 0 to 1"),
        ({"w": [1e308, 1e308]}, "overflowed"),
    ],
)
def test_a_saved_model_that_contradicts_itself_is_refused(change, message):
    with refuses(message):
        Perceptron.from_dict(dict(json.loads(FORMAT_1), **change))


# ---- Models that a release stored
# Each file in FROZEN is named for the release that wrote it, from the rows and options below. That
# release also gave the labels and weights here. They hold for good: never edit any of them.

FROZEN = Path(__file__).parent / "examples/tests/frozen"
OLD_X = [[(i * k % 23 - 11) / 7 + k for k in (3, 10)] for i in range(12)]
FLAGGED_X = [x + [int(i % 4 == 0)] for i, x in enumerate(OLD_X)]
OLD_Y = list("abbabaabbaab")
OLD_WEIGHTS = {  # by (average, standardize), with the bias last
    (False, False): [-1.1830947429619967, 2.9953406262945936, -0.6],
    (False, True): [0.6360880513664563, -0.26956582030012494, 0.9810693288450683],
    (True, False): [-1.3842852191524733, 1.2477215786755447, -0.4083333333333333],
    (True, True): [0.0356796102500503, 0.4532191745911319, -4.57279142141037],
}
OLD_COSTS = {False: [6, 9, 8, 3, 3, 7], True: [5, 7, 6, 3, 4, 3]}  # by standardize
MARGIN_WEIGHTS = [0.07713638356523035, 2.219107366096024, 1.900757949213387, -22.972378806830804]
MIXED_WEIGHTS = [-0.36959608750352363, 2.0863822164828285, 1.1503282016367855, -20.28217685818654]
WIDENED_WEIGHTS = [-0.03816453207892179, 2.0504810481702327, -20.525664433634084]
STRAINED_WEIGHTS = [-0.016674380974491015, 2.1291729810883298, -21.456303097182246]
EASED_WEIGHTS = [0.0026869051155342873, 0.638222406653187, -6.1798144186512625]
FLAG_WEIGHTS = [-0.33743134958657356, 2.6224937330497538, -0.050000000000000266, -25.21086615502593]
IDLE_WEIGHTS = [
    -0.26238029444702315,
    0.5387395365820822,
    -0.0006249999999999355,
    -4.746928864849283,
]


def frozen_dict(name):
    return json.loads((FROZEN / (name + ".json")).read_text())


def unpickled(name):
    return pickle.loads((FROZEN / (name + ".pickle")).read_bytes())


def trained_on(model):
    return model.fit(OLD_X[:8], OLD_Y[:8], init_params=False).partial_fit(OLD_X, OLD_Y)


@pytest.mark.parametrize("average, standardize", OLD_WEIGHTS)
def test_a_seed_gives_the_released_bits(average, standardize):
    model = Perceptron(0.3, 3, 7, average=average, standardize=standardize)
    trained_on(model.fit(OLD_X, OLD_Y))
    assert model.w_ + [model.b_] == OLD_WEIGHTS[average, standardize]
    assert model.cost_ == OLD_COSTS[standardize]


def test_to_dict_writes_what_the_release_wrote():
    model = Perceptron(0.3, 3, 7, average=True, standardize=True).fit(OLD_X, OLD_Y)
    assert model.to_dict() == frozen_dict("perceptron-7c35874")


def test_a_released_dict_or_pickle_opens_whole_and_learns_on_with_the_same_bits():
    saved = frozen_dict("perceptron-7c35874")
    pickled = [unpickled("perceptron-7c35874"), unpickled("perceptron-ec1decf")]
    for model in [Perceptron.from_dict(saved), *pickled]:
        assert model.predict(OLD_X) == list("abbabaaabbab")
        assert model.to_dict() == saved
        assert (model.classes_, model.cost_, model.converged_) == (["a", "b"], [5, 7, 6], False)
        trained_on(model)
        assert model.w_ + [model.b_] == OLD_WEIGHTS[True, True]
        assert model.cost_ == OLD_COSTS[True]


def test_a_released_dict_or_pickle_keeps_its_column_names():
    cm, kg = zip(*OLD_X)
    saved = frozen_dict("perceptron-named-ec1decf")
    for model in (Perceptron.from_dict(saved), unpickled("perceptron-named-ec1decf")):
        assert model.predict(Frame(kg=kg, cm=cm)) == list("abbabaaabbab")
        assert model.to_dict() == saved
        trained_on(model)
        assert model.w_ + [model.b_] == OLD_WEIGHTS[True, True]


@pytest.mark.parametrize(
    "name, standardize, weights",
    [
        ("perceptron-margin-8628545", True, MARGIN_WEIGHTS),
        ("perceptron-mixed-4d29161", "mixed", MIXED_WEIGHTS),
    ],
)
def test_a_released_dict_or_pickle_keeps_its_margin_and_scaling(name, standardize, weights):
    saved = frozen_dict(name)
    fresh = Perceptron(0.3, 3, 7, average=True, standardize=standardize, min_margin=2)
    fresh.fit(FLAGGED_X, OLD_Y)
    for model in (Perceptron.from_dict(saved), unpickled(name), fresh):
        assert model.to_dict() == saved
        assert model.predict(FLAGGED_X) == list("aababababbab")
        model.partial_fit(FLAGGED_X, OLD_Y)
        assert model.w_ + [model.b_] == weights


def test_a_released_dict_or_pickle_keeps_its_widened_scale_and_has_no_strain():
    saved = frozen_dict("perceptron-widened-5da2b6b")
    for model in (Perceptron.from_dict(saved), unpickled("perceptron-widened-5da2b6b")):
        assert model.to_dict() == saved
        assert model.predict(OLD_X) == list("aabababaabab")
        trained_on(model)
        assert model.w_ + [model.b_] == WIDENED_WEIGHTS
        assert model.partial_fit([[3, 999]], ["b"]).to_dict()["deviations"] == saved["deviations"]


@pytest.mark.parametrize(
    "name, labels, weights",
    [
        ("perceptron-strained-1795894", "aabababaabab", STRAINED_WEIGHTS),
        ("perceptron-eased-8b52ad9", "abbabababbab", EASED_WEIGHTS),
    ],
)
def test_a_released_dict_or_pickle_that_has_just_widened_opens_whole(name, labels, weights):
    saved = frozen_dict(name)
    for model in (Perceptron.from_dict(saved), unpickled(name)):
        assert model.to_dict() == saved
        assert model.predict(OLD_X) == list(labels)
        trained_on(model)
        assert model.w_ + [model.b_] == weights


def test_a_released_dict_has_no_unmeasured_column_and_learns_on_with_the_same_bits():
    saved = frozen_dict("perceptron-constant-5fe49ca")
    model = Perceptron.from_dict(saved)
    assert model.to_dict() == saved
    model.partial_fit([x + [5 + i / 100] for i, x in enumerate(OLD_X)], OLD_Y)
    assert model.w_ + [model.b_] == IDLE_WEIGHTS


def test_a_released_pickle_knows_its_constant_column_as_a_new_fit_does():
    X = [x + [5] for x in OLD_X]
    fresh = Perceptron(0.3, 3, 7, average=True, standardize=True).fit(X, OLD_Y)
    for model in (unpickled("perceptron-constant-5fe49ca"), fresh):
        assert model.to_dict() == dict(frozen_dict("perceptron-constant-5fe49ca"), constant=[2])
        assert model.predict(X) == list("abbabaaabbab")


def test_a_released_pickle_of_a_model_that_has_trained_on_goes_on_with_the_same_bits():
    model = unpickled("perceptron-onward-054a133")  # halfway through trained_on
    assert model.predict(OLD_X) == list("aababababbab")
    assert model.cost_ == OLD_COSTS[True]
    model.partial_fit(OLD_X, OLD_Y)
    assert model.w_ + [model.b_] == OLD_WEIGHTS[True, True]


def test_a_released_pickle_keeps_a_moved_threshold_and_labels_that_json_cannot_hold():
    model = unpickled("perceptron-edited-7c35874")
    assert (model.w_, model.b_) == ([0.01 * NORMALS[0]], 100)
    assert model.predict([[-5000], [-6000]]) == [(0, "b"), (0, "a")]


def test_a_released_pickle_goes_on_from_its_moved_threshold():
    model = unpickled("perceptron-edited-ec1decf")
    assert model.predict(OLD_X) == list("abbabababbbb")
    trained_on(model)
    assert model.w_ + [model.b_] == [0.12240527396686453, 0.27032616627117884, -2.9460386359289337]
    assert model.cost_ == [5, 7, 6, 3, 5, 2]


def test_a_released_pickle_of_an_unfitted_model_can_be_fitted():
    assert len(unpickled("perceptron-unfitted-7c35874").fit(X3, Y3).cost_) == 3


@pytest.mark.parametrize("release", ["7c35874", "ec1decf"])
def test_released_pickles_of_the_textbook_fits_open_whole(release):
    first, second = unpickled("primal-" + release), unpickled("dual-" + release)
    assert (first.w, second.alpha) == ([1, 1], [2, 0, 5])
    assert second.w == [1, 1]
    for fit in (first, second):
        assert (fit.b, fit.updates, fit.converged) == (-3, [2, 1, 1, 2, 1, 0], True)
        assert fit.decision_function(X3) == [3, 4, -1]


# ---- Plots


def test_regions_are_drawn_with_marks_shades_round_ends_and_a_legend():
    def predict(rows):
        return ["b" if x1 > 4 and x2 > 25 else "a" for x1, x2 in rows]

    X = [[1, 15], [7, 45], [3, 29], [6, 28]]
    assert plot_regions(X, list("abaa"), predict, width=9, height=7).splitlines() == [
        "50 +---------+",
        "   |     ....|",
        "   |     ..x.|",
        "   |     ....|",
        "   |   o .O..|",
        "   |         |",
        "   | o       |",
        "   |         |",
        "10 +---------+",
        "   0         8",
        "o a (blank)   x b (dots)   capitals are mistakes",
    ]


def test_predict_is_asked_about_the_rows_and_then_about_each_cell():
    asked = []

    def predict(rows):
        asked.extend(rows)
        return [0] * len(rows)

    plot = plot_regions([(2, 20), (6, 60)], [0, 0], predict, width=3, height=2)
    assert asked[:2] == [[2, 20], [6, 60]]
    assert asked[2:] == [[0, 0], [4, 0], [8, 0], [0, 80], [4, 80], [8, 80]]
    assert "mistakes" not in plot


@pytest.mark.parametrize("y", [[0, 1], [1, 0]])
def test_a_mistake_wins_its_cell(y):
    plot = plot_regions([[1, 1], [1, 1]], y, lambda rows: [0] * len(rows), width=1, height=1)
    assert inside(plot) == ["X"]


@pytest.mark.parametrize("point", [[1000, 2], [0, -30]])
def test_a_lone_point_is_drawn_in_the_middle_of_a_blank_frame(point):
    plot = plot_regions([point], ["only"], width=3, height=3)
    assert inside(plot) == ["   ", " o ", "   "]
    assert plot.endswith("\no only")


def test_marks_go_by_sorted_position_and_not_by_value():
    first, second = (plot_regions(X3, y).splitlines() for y in ([1, 1, 0], [99, 99, 3]))
    assert first[:-1] == second[:-1]
    assert second[-1] == "o 3   x 99"


def test_ten_classes_get_distinct_marks_and_shades_even_if_only_predicted():
    plot = plot_regions([[0, 0], [9, 1]], [0, 9], lambda rows: [int(x[0]) % 10 for x in rows])
    marks, shades = zip(*re.findall(r"(\w) \d \((\S+)\)", plot))
    assert len(set(marks)) == len(set(shades)) == 10
    assert len(set("".join(inside(plot))) - set(marks)) == 10
    assert [len(line) for line in inside(plot)] == [60] * 20


def test_control_characters_in_a_label_are_escaped():
    assert plot_regions([[0, 0]], ["é\n\033[2J"]).endswith("\no é\\n\\x1b[2J")


@pytest.mark.parametrize(
    "low, high",
    [
        (13.40491, 13.40494),
        (1_700_000_000, 1_700_000_060),
        (-5, -3),
        (-13.40494, -13.40491),
        (-1_700_000_060, -1_700_000_000),
        (1e-300, 3e-300),
        (1e-310, 3e-310),
        (-1.5e308, 1.5e308),
    ],
)
def test_the_ends_of_an_axis_lie_just_clear_of_the_data(low, high):
    plot = plot_regions([[low, 0], [high, 0]], [0, 1], height=1)
    start, end = map(float, plot.splitlines()[-2].split())
    half = high / 2 - low / 2
    assert low - half < start < low < high < end < high + half
    assert re.fullmatch(" +o +x +", inside(plot)[0])


def test_an_axis_tells_the_smallest_floats_apart():
    plot = plot_regions([[0, 0], [1e-323, 0]], [0, 1], height=1)
    start, end = map(float, plot.splitlines()[-2].split())
    assert start <= 0 and 1e-323 <= end < 1e-322
    assert re.fullmatch(" *o +x *", inside(plot)[0])


def test_an_axis_stops_at_the_largest_float():
    largest = sys.float_info.max
    plot = plot_regions([[-largest, 0], [largest, 0]], [0, 1])
    assert plot.splitlines()[-2].split() == ["-1.79769e+308", "1.79769e+308"]


def test_a_short_curve_is_stretched_across_the_frame():
    assert plot_curve([4, 0, 2], width=6, height=6).splitlines() == [
        "5 +------+",
        "  |      |",
        "  |**    |",
        "  |      |",
        "  |    **|",
        "  |      |",
        "  |  **  |",
        "0 +------+",
        "  1      3",
    ]


@pytest.mark.parametrize("values, bottom", [([0, 0], "0"), ([5, 0], "0"), ([5, -1], "-2")])
def test_the_axis_of_a_curve_goes_below_zero_only_if_a_value_does(values, bottom):
    assert plot_curve(values).splitlines()[-2].split()[0] == bottom


@pytest.mark.parametrize("position", [0, 1, 2500, 4999])
def test_a_long_curve_keeps_its_peaks(position):
    lines = inside(plot_curve([int(i == position) for i in range(5000)]))
    assert len(lines) == 10 and lines[-1] == "*" * 60
    (peak,) = [line for line in lines[:-1] if "*" in line]
    assert (peak.count("*"), peak.index("*")) == (1, position * 60 // 5000)


@given(
    st.lists(st.tuples(*[st.floats(allow_nan=False, allow_infinity=False)] * 2), min_size=1),
    st.integers(1, 12),
    st.integers(1, 6),
)
def test_plots_keep_their_size_on_any_data(X, width, height):
    size = {"width": width, "height": height}
    regions = plot_regions(X, [0] * len(X), lambda rows: [x[0] > 0 for x in rows], **size)
    for plot in (regions, plot_curve([x[0] for x in X], **size)):
        assert [len(line) for line in inside(plot)] == [width] * height and plot.isascii()


# ---- Input

TAKE_X_AND_Y = [
    primal,
    dual,
    lambda X, y: Perceptron().fit(X, y),
    lambda X, y: Perceptron(average=True, standardize=True).fit(X, y),
    lambda X, y: Perceptron().partial_fit(X, y),
    lambda X, y: fitted().score(X, y),
    lambda X, y: loss(X, y, [1, 1], 0),
    lambda X, y: margin(X, y, [1, 1], 0),
    plot_regions,
]
BAD_VALUES = [
    ([[1, 2], [3, NAN]], [1, -1], "X[1][1] is nan; drop that row or fill in the value"),
    ([[1, 2], [-INF, INF]], [1, -1], "X[1][0] is -inf; it must be a finite number"),
    ([[1, 10**400], [3, 4]], [1, -1], "X[0][1] is too large for a float; scale it down"),
    ([[1, 10**5000], [3, 4]], [1, -1], "X[0][1] is too large for a float"),
    ([[1, "2"], [3, 4]], [1, -1], "X[0][1] is '2', which is text; convert it with float()"),
    ([[1, 2], [None, 4]], [1, -1], "X[1][0] is None; drop that row"),
    ([[1, 2j], [3, 4]], [1, -1], "X[0][1] is 2j"),
    ([[1, [2]], [3, 4]], [1, -1], "X[0][1] is [2]"),
    ([[1, 2], [3]], [1, -1], "X[1] has 1 values; it must have 2"),
    ([[1, 2], [3, 4, 5]], [1, -1], "X[1] has 3 values; it must have 2"),
    ([], [], "X has no rows"),
    (X3, [1, -1], "y has 2 labels for 3 rows"),
    (X3, [1, -1, 1, 1], "y has 4 labels for 3 rows"),
    (X3, [1, -1, NAN], "y[2] is nan; each row needs one label"),
    (X3, [1, None, -1], "y[1] is None; each row needs one label"),
    (X3, [[1, 0], [1, 0], [0, 1]], "y[0] is [1, 0]; each row needs one label"),
]
BAD_TYPES = [
    ([{0: 1, 1: 2}, [3, 4]], [1, -1], "X[0] is {0: 1, 1: 2}; it must be a list or an array"),
    ([[1, 2], "34"], [1, -1], "X[1] is '34'"),
    ([1, 2], [1, -1], "X[0] is 1; it must be a list or an array of numbers"),
    (None, [1, -1], "X is None"),
    (X3, "abb", "y is 'abb'; it must be a list or an array"),
    (X3, [1, "1", -1], "y[1] is '1'; labels mix text and other types"),
    (X3, ["1", "1", -1], "y[2] is -1; labels mix text and other types"),
]
BAD_DATA = [(*case, ValueError) for case in BAD_VALUES] + [(*case, TypeError) for case in BAD_TYPES]


@pytest.mark.parametrize("X, y, message, kind", BAD_DATA, ids=[case[2] for case in BAD_DATA])
def test_bad_data_is_refused_everywhere_with_its_place_and_cause(X, y, message, kind):
    for call in TAKE_X_AND_Y:
        with refuses(message, kind):
            call(X, y)


@pytest.mark.parametrize(
    "option, values, wanted",
    [
        ("eta", [0, 0.0, -0.5], "more than 0"),
        ("eta", [NAN, INF, "1", None], "a finite number"),
        ("epochs", [0, 10**7 + 1, 2.0, True, None], "an int from 1 to 10000000"),
        ("tolerance", [-1, 0.001, None], "an int from 0 to 4294967295"),
        ("shuffle_seed", [-1, 2**32, 1.5], "an int from 0 to 4294967295"),
        ("random_seed", [-1, 2**32, "0"], "an int from 0 to 4294967295"),
        ("print_progress", [-1, 4], "an int from 0 to 3"),
        ("average", [10, "no", None], "True or False"),
        ("standardize", [1, "no", "Mixed", None], 'True, False or "mixed"'),
        ("min_margin", [-1, -0.5], "zero or more"),
        ("min_margin", [NAN, INF, "3", None], "a finite number"),
        ("on_update", [3], "a function of (i, w, b)"),
    ],
)
def test_a_bad_option_is_refused_by_name(option, values, wanted):
    calls = []
    if hasattr(Perceptron(), option):
        calls += [lambda X, y, **options: Perceptron(**options).fit(X, y)]
    if option in ("eta", "epochs", "tolerance", "shuffle_seed", "on_update"):
        calls += [primal, dual]
    assert calls
    for value in values:
        for call in calls:
            with pytest.raises(ValueError) as error:
                call(X3, Y3, **{option: value})
            assert str(error.value) == "%s is %r; it must be %s" % (option, value, wanted)


REFUSALS = [
    (lambda: dot([1], [1, 2]), "the vectors have unequal lengths, 1 and 2"),
    (lambda: dot([1, 2], [1]), "the vectors have unequal lengths, 2 and 1"),
    (lambda: add_scaled([1], 1, [1, 2]), "the vectors have unequal lengths, 1 and 2"),
    (lambda: add_scaled([1, 2], 1, [1]), "the vectors have unequal lengths, 2 and 1"),
    (lambda: shuffled([], -1), "random_seed is -1"),
    (lambda: primal([[], [1]], [1, 1]), "X[0] is []; it must be one number or more"),
    (lambda: primal(X3, [1, 1, 0]), "y[2] is 0; it must be -1 or +1 (Perceptron takes any two)"),
    (lambda: primal(X3, [1, 1, -2]), "y[2] is -2; it must be -1 or +1"),
    (lambda: dual(X3, [2, 1, -1]), "y[0] is 2; it must be -1 or +1"),
    (lambda: loss(X3, [1, 1, 0], [1, 1], 0), "y[2] is 0; it must be -1 or +1"),
    (lambda: primal(X3, Y3, w=[1]), "w has 1 values; it must have 2"),
    (lambda: primal(X3, Y3, w=[1, NAN]), "w[1] is nan"),
    (lambda: primal(X3, Y3, b=INF), "b is inf"),
    (lambda: loss(X3, Y3, [NAN, 1], 0), "w[0] is nan"),
    (lambda: loss(X3, Y3, [1, 1], None), "b is None"),
    (lambda: margin(X3, Y3, [NAN, 1], 0), "w[0] is nan"),
    (lambda: margin(X3, Y3, [1, 1], None), "b is None"),
    (lambda: margin(X3, Y3, [0, 0], 1), "w is [0, 0]; it must be other than zero"),
    (lambda: dual(X3, Y3, kernel="rbf"), "kernel is 'rbf'; it must be a function of two rows"),
    (lambda: dual([[1]] * 10_001, [1] * 10_001), "len(X) is 10001; it must be at most 10,000"),
    (lambda: primal(X3, Y3).predict([[1]]), "X[0] has 1 values; it must have 2"),
    (lambda: dual(X3, Y3).predict([[1]]), "X[0] has 1 values; it must have 2"),
    (lambda: fitted().predict([[1, 2, 3]]), "X[0] has 3 values; it must have 2"),
    (lambda: fitted().partial_fit([[1]], [1]), "X[0] has 1 values; it must have 2"),
    (lambda: standardized(X3, like=[[1]]), "like[0] has 1 values; it must have 2"),
    (lambda: Perceptron().fit(X3, [1, 1, 1]), "1 class and a perceptron separates 2; give rows"),
    (lambda: Perceptron().partial_fit([[1]], [1]), "name both in partial_fit's classes"),
    (lambda: Perceptron().fit(X3, [0, 1, 2]), "the labels hold 3 classes and a perceptron"),
    (lambda: Perceptron().fit(X3, [0.0, 1.0, 3.0]), "one per class (examples/multiclass.py)"),
    (lambda: Perceptron().fit(X3, ["a", "b", "c"]), "one per class (examples/multiclass.py)"),
    (lambda: Perceptron().fit(LINE, [0.1, 0.7, 1.3, 2.9]), "the target looks continuous"),
    (lambda: fitted().partial_fit(X3, [1, 7, 1]), "y[1] is 7; it must be one of [-1, 1]"),
    (lambda: fitted().score(X3, [1, 1, 0]), "y[2] is 0; it must be one of [-1, 1]"),
    (lambda: fitted().partial_fit(X3, Y3, [0, 1]), "classes is [0, 1]; it must be the same as"),
    (lambda: Perceptron().partial_fit(X3, Y3, [0, NAN]), "classes[1] is nan"),
    (lambda: Perceptron(standardize=True).partial_fit(X3, Y3), "its statistics from fit"),
    (lambda: Perceptron(standardize="mixed").partial_fit(X3, Y3), "its statistics from fit"),
    (lambda: Perceptron().predict(X3), "this Perceptron is not fitted yet; call fit first"),
    (lambda: Perceptron().decision_function(X3), "not fitted"),
    (lambda: Perceptron().score(X3, Y3), "not fitted"),
    (lambda: Perceptron().to_dict(), "not fitted"),
    (lambda: Perceptron().fit(X3, Y3, init_params=False), "not fitted"),
    (lambda: Perceptron().fit(XOR[:2], [0, 1], [1, 100]), "True or False, not sample weights"),
    (lambda: Perceptron.from_dict("{}"), "saved is '{}'; it must be a dict from to_dict"),
    (lambda: plot_regions(LINE, LINE_Y), "the number of features is 1; it must be 2"),
    (lambda: plot_regions([[1, 2, 3]], [0]), "is 3; it must be 2; fit and plot two columns"),
    (
        lambda: plot_regions(X3, list("aab"), primal(X3, Y3).predict),
        "y[0] is 'a'; it must be a label that predict gives, such as 1",
    ),
    (lambda: plot_regions([[0, 0]] * 11, range(11)), "the number of classes is 11"),
    (lambda: plot_regions(X3, Y3, fitted()), "it must be a function of rows"),
    (lambda: plot_regions(X3, Y3, lambda rows: [1]), "predict() has 1 labels for 3 rows"),
    (lambda: plot_regions(X3, Y3, lambda rows: Y3), "predict() has 3 labels for 60 rows"),
    (lambda: plot_regions(X3, Y3, width=1001), "width is 1001; it must be an int from 1 to 1000"),
    (lambda: plot_regions(X3, Y3, height=0), "height is 0; it must be an int from 1 to 1000"),
    (lambda: plot_curve([1], width=0), "width is 0"),
    (lambda: plot_curve([1], width=1001), "width is 1001"),
    (lambda: plot_curve([1], height=1001), "height is 1001"),
    (lambda: plot_curve([]), "values is []; it must be one number or more"),
    (lambda: plot_curve([1, NAN]), "values[1] is nan"),
]


@pytest.mark.parametrize("call, message", REFUSALS, ids=[message for _, message in REFUSALS])
def test_a_refusal_names_its_cause(call, message):
    with refuses(message):
        call()


@pytest.mark.parametrize("row", [[8, 9], (8, 9), array("d", [8, 9]), bytes([8, 9])])
def test_a_flat_row_is_refused_with_the_remedy(row):
    for model in (fitted(), primal(X3, Y3), dual(X3, Y3)):
        with refuses("pass one such row x as [x]", TypeError):
            model.predict(row)


def test_a_dict_is_sent_to_a_list_of_lists_or_to_words_and_not_round_in_a_circle():
    row = {"a": 4, "b": 3}
    with pytest.raises(TypeError, match="must be a list of lists, an array, or a .* DataFrame$"):
        primal(X3, Y3).predict(row)
    with pytest.raises(TypeError, match=r"^X\[0\] is {.* of numbers; try examples/words.py$"):
        primal(X3, Y3).predict([row])
    assert primal(X3, Y3).predict([[4, 3]]) == [1]


def test_text_is_no_list_of_classes():
    with pytest.raises(TypeError, match="^classes is 'ab'; it must be a list or an array$"):
        Perceptron().partial_fit([[1]], ["a"], classes="ab")


def test_labels_that_do_not_sort_are_refused_with_a_way_out():
    Size = enum.Enum("Size", "BIG SMALL")
    with refuses("the labels do not sort; use numbers or text, such as an Enum's .name", TypeError):
        Perceptron().fit(X3, [Size.BIG, Size.BIG, Size.SMALL])


@pytest.mark.parametrize(
    "call",
    [
        lambda: primal([[1e200], [-1e200]], [1, -1]),
        lambda: primal([[1e308]], [1], eta=10, epochs=1),
        lambda: primal(X3, Y3).predict([[1e308, 1e308]]),
        lambda: dual([[1e200], [-1e200]], [1, -1]),
        lambda: dual([[0]], [1], eta=1e308, epochs=1),
        lambda: dual(X3, Y3, kernel=lambda u, v: NAN),
        lambda: dual(X3, Y3).predict([[1e308, 1e308]]),
        lambda: Perceptron(random_seed=0).fit([[1e200], [-1e200]], [0, 1]),
        lambda: Perceptron(1e308, random_seed=0).partial_fit([[1]], [0], [0, 1]),
        lambda: fitted(eta=10).predict([[1e308, 1e308]]),
        lambda: loss([[1e308], [1e308]], [-1, -1], [1], 0),
        lambda: margin([[0]], [1], [1e200], 1),
        lambda: margin([[0]], [1], [1e-150], 1e300),
        lambda: standardized([[1e200], [-1e200]]),
        lambda: standardized([[1e308]], like=[[0], [0.001]]),
    ],
)
def test_overflow_is_an_error_and_never_a_nan(call):
    with pytest.raises(
        ValueError, match="^a weight or score overflowed to .*; scale X or eta down$"
    ):
        call()


def test_the_limits_themselves_are_allowed():
    assert dual([[1]] * 10_000, [1] * 10_000, epochs=10**7, shuffle_seed=2**32 - 1).converged
    assert len(inside(plot_curve([1], width=1000, height=1000))) == 1000


@pytest.mark.parametrize(
    "option, value, message",
    [
        ("average", True, "average or standardize has changed, which takes a new fit"),
        ("standardize", True, "average or standardize has changed, which takes a new fit"),
        ("standardize", "mixed", "average or standardize has changed, which takes a new fit"),
        ("eta", -0.5, "eta is -0.5"),
        ("eta", INF, "eta is inf"),
    ],
)
def test_a_model_refuses_to_go_on_under_an_option_that_it_cannot_honour(option, value, message):
    model = fitted()
    setattr(model, option, value)
    with refuses(message):
        model.partial_fit(X3, Y3)


@every_option
def test_a_call_that_raises_leaves_the_model_as_it_was(options):
    model = fitted(**options)
    for X, y, message, kind in BAD_DATA:
        for call in (model.fit, model.partial_fit, partial(model.fit, init_params=False)):
            with refuses(message, kind):
                call(X, y)
            assert picture(model) == picture(fitted(**options))
    for init_params in (True, False):
        model.eta = 1e308
        with refuses("overflow"):
            model.fit([[9, 9]] * 4, XOR_Y, init_params)
        model.eta = 0.1
        assert picture(model) == picture(fitted(**options))


@pytest.mark.parametrize("X, y", [([[0, 0], [9, 9]], [1, 7]), ([[1e308, 1e308]] * 4, XOR_Y)])
def test_a_stream_that_fails_midway_teaches_nothing(X, y):
    model, unfitted = fitted(average=True), Perceptron()
    for learner in (model, unfitted):
        with pytest.raises(ValueError):
            learner.partial_fit(X, y, [-1, 1])
    assert picture(model) == picture(fitted(average=True))
    assert not hasattr(unfitted, "w_")
    assert unfitted.partial_fit([[1], [2]], ["a", "b"]).classes_ == ["a", "b"]


@given(problems(decimals), flags)
def test_inputs_are_never_changed(problem, option):
    X, y = problem
    w = [1.0] * len(X[0])
    before = copy.deepcopy((X, y, w))
    primal(X, y, epochs=3, w=w, shuffle_seed=1).predict(X)
    dual(X, y, epochs=3, shuffle_seed=1).predict(X)
    Perceptron(epochs=3, average=option, standardize=option).fit(X, y).partial_fit(X, y).score(X, y)
    loss(X, y, w, 0), margin(X, y, w, 0), standardized(X), add_scaled(w, 2, X[0]), plot_curve(w)
    assert (X, y, w) == before


@pytest.mark.parametrize("kind", [list, tuple, lambda x: array("B", x), lambda x: array("f", x)])
def test_lists_tuples_and_arrays_are_rows_and_are_not_copied(kind):
    X, seen = tuple(map(kind, X3)), set()
    fit = dual(X, array("b", Y3), kernel=lambda u, v: seen.add(id(v)) or dot(u, v))
    assert fit.alpha == [2, 0, 5] and seen == set(map(id, X))
    assert Perceptron(random_seed=0, average=True).fit(X, Y3).w_ == fitted(average=True).w_


@pytest.mark.parametrize("kind", [bytes, bytearray, deque, lambda x: memoryview(bytes(x))])
@every_option
def test_buffers_and_deques_are_rows(kind, options):
    X = deque(map(kind, X3))
    assert picture(Perceptron(random_seed=0, **options).fit(X, Y3)) == picture(fitted(**options))
    assert primal(X, Y3).w == [1, 1]


def test_labels_may_be_a_column_and_classes_a_set():
    expected = picture(Perceptron(random_seed=0).partial_fit(X3, Y3))
    for column in ([[1], [1], [-1]], [(1,), (1,), (-1,)]):
        for classes in ({1, -1}, frozenset([1, -1])):
            assert picture(Perceptron(random_seed=0).partial_fit(X3, column, classes)) == expected


def test_print_progress_may_be_true(capsys):
    assert fitted(print_progress=True).to_dict()["print_progress"] == 1
    assert capsys.readouterr().err.rstrip().endswith("Epoch 50/50 | cost 0")


def test_rows_may_be_wide():
    assert primal([[2] * 300], [1]).decision_function([[1] * 300]) == [601]


def test_other_real_numbers_become_floats():
    assert repr(primal([[Decimal("1.5")]], [1]).w) == "[1.5]"


def test_large_finite_values_are_not_taken_for_bad_ones():
    row = [1e308, 1e308, 3, Fraction(1, 3)]
    fit = primal([row], [-1], Fraction(1, 2), epochs=1)
    assert repr(fit.w) == repr([-5e307, -5e307, Fraction(-3, 2), Fraction(-1, 6)])


# ---- Random numbers


@pytest.fixture(scope="module")
def board():
    """The module as a board has it: without its last section, and so with its own twister."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys.implementation, "name", "micropython")
        module = ModuleType("board")
        exec(
            compile(Path(perceptron.__file__).read_text(), perceptron.__file__, "exec"),
            vars(module),
        )
    assert not hasattr(module, "random")
    return module


@pytest.fixture(params=["PC", "board"])
def module(request, board):
    return board if request.param == "board" else perceptron


def test_many_start_weights_are_numpys_normal_draws(module):
    w = module.Perceptron(random_seed=0).partial_fit([[0] * 300], [1], classes=[0, 1]).w_
    assert (min(w), w[-1]) == (0.01 * -2.77259275642665, 0.01 * 0.37005588784751875)


def test_a_fresh_seed_is_32_bits_from_the_system(monkeypatch):
    monkeypatch.setattr(perceptron.os, "urandom", lambda count: b"\xff" * count)
    assert shuffled(range(50)) == shuffled(range(50), 2**32 - 1)


@given(seeds | st.just(2**32 - 1))
@settings(max_examples=10)
def test_a_boards_twister_matches_pythons_own(board, seed):
    assert board.shuffled(range(1300), seed) == shuffled(range(1300), seed)


def test_shuffled_gives_numpys_permutations(module):
    assert module.shuffled(range(10), 0) == [2, 8, 4, 9, 1, 6, 7, 3, 0, 5]
    assert module.shuffled(range(10), 42) == [8, 1, 5, 0, 7, 2, 9, 4, 3, 6]


def test_a_normal_draw_skips_the_centre_and_the_rim_of_the_circle(monkeypatch):
    # On a board's 32-bit floats, these two points are far less rare than they are here.
    zero, minus_one, half = [2**31, 0], [0, 0], [3 * 2**30, 0]
    words = iter(zero + zero + minus_one + zero + half + zero)
    monkeypatch.setattr(random.Random, "getrandbits", lambda self, bits: next(words))
    model = Perceptron(random_seed=0).partial_fit([[0, 0]], [1], classes=[0, 1])
    assert model.w_ == [0, pytest.approx(0.01 * math.sqrt(2 * math.log(4)))]


@given(st.lists(st.integers()), seeds)
def test_shuffled_is_a_permutation_that_repeats_with_its_seed(items, seed):
    before = list(items)
    result = shuffled(items, seed)
    assert sorted(result) == sorted(before) and result == shuffled(items, seed)
    assert items == before and result is not items


def test_shuffled_without_a_seed_is_fresh():
    assert shuffled(range(50)) != shuffled(range(50))


# ---- Frames and sparse matrices
# These stand-ins have only what the module uses. .ci/test_peers.py tries the real ones.


class Frame:
    def __init__(self, pairs=(), **columns):
        self.data = dict(pairs, **columns)
        self.columns = list(self.data)

    def __getitem__(self, names):
        return Frame({name: self.data[name] for name in names})

    def rows(self):
        return list(zip(*self.data.values()))


class Series:
    iloc = None

    def __init__(self, **values):
        self.data = values
        self.index = list(values)

    def __getitem__(self, names):
        return Series(**{name: self.data[name] for name in names})

    def to_list(self):
        return list(self.data.values())


class Sparse:
    def __init__(self, rows, shape=None):
        self.dense = rows
        self.shape = shape or (len(rows), len(rows[0]))
        self.indptr, self.indices, self.data = array("l", [0]), array("l"), array("d")
        for x in rows:
            self.indices.extend(j for j, value in enumerate(x) if value)
            self.data.extend(value for value in x if value)
            self.indptr.append(len(self.data))

    def tocsr(self, copy):
        return self

    def sum_duplicates(self):
        pass

    def toarray(self):
        return self.dense


CM, KG, TALL = [150, 160, 180, 190], [90, 85, 60, 55], [0, 0, 1, 1]


def fitted_on_a_frame():
    return Perceptron(random_seed=0, standardize=True).fit(Frame(cm=CM, kg=KG), TALL)


def test_a_frame_is_read_by_name_whatever_its_order_and_its_other_columns():
    assert fitted_on_a_frame().predict(Frame(cm=CM, kg=KG)) == TALL
    mixed = Frame(kg=KG, name=list("abcd"), cm=CM)
    for model in (fitted_on_a_frame(), reloaded(fitted_on_a_frame())):
        assert model.predict(mixed) == TALL
        expected = fitted_on_a_frame().partial_fit(list(zip(CM, KG)), [1, 0, 1, 0])
        assert picture(model.partial_fit(mixed, [1, 0, 1, 0])) == picture(expected)
    assert standardized(mixed, like=Frame(cm=CM, kg=KG)) == standardized(list(zip(CM, KG)))


@pytest.mark.parametrize("first, second", [("cm", 0), (("a", "cm"), ("a", "kg")), ("1", "0")])
def test_names_need_not_be_text(first, second):
    model = Perceptron(random_seed=0, standardize=True).fit(Frame({first: CM, second: KG}), TALL)
    assert model.to_dict()["names"] == [str(first), str(second)]
    for twin in (model, reloaded(model)):
        assert twin.predict(Frame({second: KG, first: CM})) == TALL


def test_a_pandas_row_is_read_by_name():
    rows = [Series(kg=kg, name="Ann", cm=cm) for cm, kg in zip(CM, KG)]
    assert fitted_on_a_frame().predict(rows) == TALL
    assert standardized(rows, like=Frame(cm=CM, kg=KG)) == standardized(list(zip(CM, KG)))


@pytest.mark.parametrize(
    "X, missing",
    [
        (Frame(cm=CM, weight=KG), "['kg']"),
        (Frame(weight=KG, cm=CM), "['kg']"),
        (Frame(cm=CM), "['kg']"),
        ([Series(cm=cm, weight=kg) for cm, kg in zip(CM, KG)], "['kg']"),
        (Frame(height=CM, weight=KG), "['cm', 'kg']"),
        (Frame({1: CM, 0: KG}), "['cm', 'kg']"),
        (Frame({False: CM, True: KG}), "['cm', 'kg']"),
    ],
)
def test_a_frame_that_lacks_a_name_is_refused_with_the_way_to_go_by_position(X, missing):
    model = fitted_on_a_frame()
    for call in [
        lambda: model.predict(X),
        lambda: model.score(X, TALL),
        lambda: model.partial_fit(X, TALL),
        lambda: model.fit(X, TALL, init_params=False),
        lambda: standardized(X, like=Frame(cm=CM, kg=KG)),
    ]:
        with refuses("X lacks the columns %s; add or rename them, or pass X.to_numpy()" % missing):
            call()
    assert picture(model) == picture(fitted_on_a_frame())


@pytest.mark.parametrize("X", [list(zip(CM, KG)), Frame({0: CM, 1: KG})])
def test_plain_rows_and_columns_numbered_from_zero_go_by_position(X):
    assert fitted_on_a_frame().predict(X) == TALL


@pytest.mark.parametrize(
    "first, second, third",
    [[date(2024, 1, day) for day in (1, 2, 3)], ("2020", 2021, 2022)],
)
def test_dates_or_years_that_have_moved_along_are_refused(first, second, third):
    model = Perceptron().fit(Frame({first: CM, str(second): KG}), TALL)
    with refuses("X lacks the columns ['%s']" % first):
        model.predict(Frame({second: CM, third: KG}))


def test_numbers_that_spell_the_models_names_are_read_by_name():
    years = Frame({"2020": CM, "2021": KG})
    model = Perceptron(random_seed=0, standardize=True).fit(years, TALL)
    assert model.predict(Frame({2021: KG, 2020: CM})) == TALL
    assert standardized(Frame({2021: KG, 2020: CM}), like=years) == standardized(years)


def test_numbers_alone_are_no_names_even_if_the_model_has_one_of_them():
    model = Perceptron(random_seed=0, standardize=True).fit(Frame({"cm": CM, 0: KG}), TALL)
    assert model.predict(Frame({0: CM, 1: KG})) == TALL


@pytest.mark.parametrize("columns", [[0, 1], [0.5, 7], ["1", 1], ["cm", "cm"]])
def test_names_are_not_remembered_if_they_repeat_or_are_all_numbers(columns):
    frame = Frame(cm=CM, kg=KG)
    frame.columns = columns
    assert "names" not in Perceptron().fit(frame, TALL).to_dict()


def test_saved_names_are_not_shared_with_the_model():
    model = fitted_on_a_frame()
    model.to_dict()["names"].reverse()
    assert model.to_dict()["names"] == ["cm", "kg"]


def test_a_frame_is_scaled_by_position_like_plain_rows():
    assert standardized(Frame(cm=[9]), like=[[3], [7]]) == [[2]]


def test_a_new_fit_forgets_the_names():
    model = fitted_on_a_frame().fit(list(zip(KG, CM)), TALL)
    assert model.predict(Frame(kg=KG, cm=CM)) == TALL


def test_an_arrow_table_is_refused_with_its_remedy_and_not_for_lack_of_names():
    class ArrowTable:
        column_names = ["cm", "kg"]
        columns = [CM, KG]

    for call in [
        lambda: Perceptron().fit(ArrowTable(), TALL),
        lambda: fitted_on_a_frame().predict(ArrowTable()),
        lambda: standardized(Frame(cm=CM, kg=KG), like=ArrowTable()),
    ]:
        with refuses("a pyarrow table is not read as a frame; pass its to_pandas()", TypeError):
            call()


def test_shuffled_refuses_a_frame():
    with refuses("a frame yields its columns; shuffle range(len(frame))", TypeError):
        shuffled(Frame(cm=CM, kg=KG))


@every_option
@given(problems(st.just(0) | decimals), seeds)
def test_sparse_rows_give_the_bits_of_dense_ones(options, problem, seed):
    X, y = problem
    dense = Perceptron(0.3, 3, seed, **options).fit(X, y).partial_fit(X, y)
    sparse = Perceptron(0.3, 3, seed, **options).fit(Sparse(X), y).partial_fit(Sparse(X), y)
    assert picture(sparse) == picture(dense)
    assert sparse.decision_function(Sparse(X)) == dense.decision_function(X)


@pytest.mark.parametrize(
    "X, message",
    [
        (Sparse([[1, 0], [0, NAN]]), "X[1][1] is nan"),
        (Sparse([[1, 0, 2]]), "X.shape is (1, 3); it must be 2 columns wide"),
        (Sparse([], (2,)), "X.shape is (2,); it must be rows by columns"),
        (Sparse([], (0, 2)), "X.shape is (0, 2); it must be rows by columns"),
        (Sparse([], (1, 2**24 + 1)), "at most 16,777,216"),
    ],
)
def test_a_bad_sparse_matrix_is_refused_with_its_place_and_cause(X, message):
    with refuses(message):
        fitted().predict(X)


@pytest.mark.parametrize("bad", [NAN, INF, "2", None, 10**400, 1j])
def test_predict_on_sparse_rows_checks_just_the_weights_that_they_use(bad):
    model = fitted()
    model.w_, model.b_ = [3, bad], 1.0
    assert model.decision_function(Sparse([[2, 0], [0, 0]])) == [7, 1]
    for X in (Sparse([[2, 0], [0, 1]]), [[2, 0]]):
        with refuses("w_[1] is "):
            model.decision_function(X)


@pytest.mark.parametrize(
    "w, b, message",
    [([1], 0, "w_ has 1 values"), ([1, 2, 3], 0, "w_ has 3"), ([1, 2], NAN, "b_ is")],
)
def test_predict_on_sparse_rows_refuses_the_wrong_width_and_a_bad_bias(w, b, message):
    model = fitted()
    model.w_, model.b_ = w, b
    for X in ([[1, 0]], [[0, 1]]):
        with refuses(message):
            model.predict(Sparse(X))


@pytest.mark.parametrize("w, b", [([[1], [2]], [3]), ([1, Decimal(2)], 3), ((1, 2), Fraction(3))])
def test_predict_on_sparse_rows_takes_weights_in_any_form(w, b):
    model = fitted()
    model.w_, model.b_ = w, b
    assert repr(model.decision_function(Sparse([[0, 2], [1, 0]]))) == "[7.0, 4.0]"


def test_large_finite_values_in_a_sparse_row_are_not_taken_for_bad_ones():
    assert fitted(eta=0.001).predict(Sparse([[1e308, 1e308]])) == [1]


def test_a_sparse_matrix_is_sized_before_it_is_made_dense():
    assert primal(Sparse(X3, (10**4, 10**3)), Y3).w == [1, 1]
    with refuses("size is 10000001; it must be at most 10,000,000 cells"):
        primal(Sparse(X3, (11, 909_091)), Y3)
