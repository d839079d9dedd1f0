"""words.py. Expected values come from primal, or from exact arithmetic."""

import json
import random
import re
import shutil
import subprocess
import sys
import tracemalloc
from collections import Counter
from datetime import date
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import words
from perceptron import Perceptron, primal
from words import WordPerceptron

FROZEN = Path(__file__).with_name("frozen")
NAN, INF = float("nan"), float("inf")
VOCABULARY = "abcde"
X3, Y3 = [["win", "cash"], ["lunch", "today"], ["invoice", "due"]], ["spam", "friend", "bill"]

quick = settings(derandomize=True, deadline=None, max_examples=60, database=None)
names = st.sampled_from(VOCABULARY)
word_rows = st.lists(names, max_size=5)
whole_rows = word_rows | st.dictionaries(names, st.integers(-4, 4))
# Floats are added in a row's own order, so these keep that of the columns.
float_rows = st.lists(st.floats(-9, 9), max_size=5).map(lambda x: dict(zip(VOCABULARY, x)))
margins = st.sampled_from([0, 1, 2.5, 10])


def streams(rows, labels="pqrs"):
    return st.lists(st.tuples(rows, st.sampled_from(labels)), min_size=1, max_size=25)


def dense(row):
    return [Counter(row)[name] for name in VOCABULARY]


def reloaded(model):
    return WordPerceptron.from_dict(json.loads(json.dumps(model.to_dict())))


def fitted(**options):
    return WordPerceptron(random_seed=0, **options).fit(X3, Y3)


def refuses(message):
    return pytest.raises(ValueError, match=re.escape(message))


def planes(model):
    """Return each class's weights, with the bias last, as the scores of single words show them."""
    biases, *scores = model.decision_function([[], *([name] for name in VOCABULARY)])
    return {label: [z[label] - b for z in scores] + [b] for label, b in biases.items()}


# ---- The rule


@quick
@given(st.integers(0, 2**32 - 1), st.integers(3, 5), margins)
def test_training_converges_on_separable_rows_of_many_classes(seed, count, least):
    rng = random.Random(seed)
    hidden = [{name: rng.randint(-3, 3) for name in VOCABULARY} for _ in range(count)]
    X, y = [["own %d" % k] for k in range(count)], list(range(count))
    for _ in range(20):
        row = rng.choices(VOCABULARY, k=rng.randint(1, 4))
        scores = [sum(w[name] for name in row) for w in hidden]
        if scores.count(max(scores)) == 1:
            X.append(row)
            y.append(scores.index(max(scores)))

    model = WordPerceptron(1, seed, average=False, min_margin=least).fit(X, y)
    for _ in range(2000):
        before = model.to_dict()["weights"]
        if model.partial_fit(X, y).to_dict()["weights"] == before:
            break
    assert model.predict(X) == y
    for scores, label in zip(model.decision_function(X), y):
        assert scores.pop(label) - max(scores.values()) > least


@quick
@given(streams(whole_rows), margins)
def test_a_row_that_leads_by_over_the_margin_leaves_the_weights_unchanged_and_any_other_moves_two(
    stream, least
):
    model = WordPerceptron(average=False, min_margin=least).partial_fit([[]], ["p"], list("pqrs"))
    for row, label in stream:
        expected = planes(model)
        x = dense(row) + [1]
        scores = {name: sum(a * b for a, b in zip(w, x)) for name, w in expected.items()}
        rival = min(set("pqrs") - {label}, key=lambda name: (-scores[name], name))
        if scores[label] - scores[rival] <= least:
            expected[label] = [a + b for a, b in zip(expected[label], x)]
            expected[rival] = [a - b for a, b in zip(expected[rival], x)]
        assert planes(model.partial_fit([row], [label])) == expected


@quick
@given(streams(whole_rows, [-1, 1]) | streams(float_rows, [-1, 1]))
def test_two_classes_equal_primal_with_an_eta_of_2(stream):
    X, y = zip(*stream)
    model = WordPerceptron(average=False)
    for _ in range(3):
        model.partial_fit(X, y, classes=[-1, 1])
    rows = list(map(dense, X))
    expected = primal(rows, y, eta=2, epochs=3).decision_function(rows)
    assert [z[1] - z[-1] for z in model.decision_function(X)] == expected


@quick
@given(streams(whole_rows), whole_rows, margins)
def test_the_average_is_the_mean_of_the_weights_after_every_row(stream, probe, least):
    live = WordPerceptron(average=False, min_margin=least)
    totals = Counter()
    for row, label in stream:
        totals.update(live.partial_fit([row], [label]).decision_function([probe])[0])
    expected = {label: float(Fraction(total, len(stream))) for label, total in totals.items()}
    model = WordPerceptron(min_margin=least).partial_fit(*zip(*stream))
    assert model.decision_function([probe]) == [expected]


@quick
@given(streams(whole_rows | float_rows), st.booleans(), margins, st.sets(st.integers(1, 24)))
def test_batches_and_json_between_them_change_no_bit(stream, average, least, cuts):
    X, y = zip(*stream)
    whole = WordPerceptron(average=average, min_margin=least).partial_fit(X, y)
    parts = WordPerceptron(average=average, min_margin=least)
    edges = sorted({0, len(X), *(cut for cut in cuts if cut < len(X))})
    for start, stop in zip(edges, edges[1:]):
        parts = reloaded(parts.partial_fit(X[start:stop], y[start:stop]))
    assert repr(parts.to_dict()) == repr(whole.to_dict())
    assert parts.decision_function(X) == whole.decision_function(X)
    assert parts.classes_ == whole.classes_ == sorted(set(y))


def test_the_average_may_be_turned_off_and_on_at_any_time():
    model = fitted(average=False)
    for average in (True, False):
        model.average = average
        assert model.decision_function(X3) == fitted(average=average).decision_function(X3)


def test_a_class_exists_from_its_first_row_and_a_lone_one_learns_nothing():
    model = WordPerceptron(average=False).partial_fit([["a"], ["b"]], ["z", "z"])
    assert model.decision_function([["a"]]) == [{"z": 0}]
    assert model.partial_fit([["a"]], ["y"]).decision_function([["a"]]) == [{"z": -2, "y": 2}]
    model.partial_fit([["a"]], ["y"], classes=["x", "y"])
    assert model.decision_function([["a"]]) == [{"z": -2, "y": 2, "x": 0}]
    assert model.classes_ == ["x", "y", "z"]


@pytest.mark.parametrize(
    "classes, first", [(["z", "y"], "z"), (("y", "z"), "y"), ({"z", "y"}, "y")]
)
def test_a_tie_goes_to_the_class_met_first_after_saving_too(classes, first):
    # The two updates cancel in the biases, so an empty row scores 0 for each class.
    model = WordPerceptron(average=False).partial_fit([["a"], ["b"]], ["y", "z"], classes)
    assert model.decision_function([[]]) == [{"y": 0, "z": 0}]
    assert model.predict([[]]) == reloaded(model).predict([[]]) == [first]


def test_fit_starts_anew_repeats_with_its_seed_and_leaves_the_global_generator_alone():
    before = random.getstate()
    again = WordPerceptron(random_seed=0).fit([["old"], ["gone"]], [1, 2]).fit(X3, Y3)
    assert again.to_dict() == fitted().to_dict()
    assert (again.to_dict()["seen"], again.classes_) == (10 * 3, sorted(Y3))
    assert random.getstate() == before


def test_fit_shuffles_rows_that_are_sorted_by_class():
    # In this order, the last run of rows would leave the shared word to "b" under every seed.
    X, y = [["shared"]] * 40, ["a"] * 20 + ["b"] * 20
    models = [WordPerceptron(1, seed, average=False).fit(X, y) for seed in range(20)]
    assert {model.predict(X[:1])[0] for model in models} == {"a", "b"}


def test_score_is_the_share_right_and_a_class_never_met_is_wrong():
    assert fitted().score(X3 + X3[:1], Y3 + ["news"]) == 0.75


# ---- Rows and labels


@pytest.mark.parametrize(
    "kind", [tuple, set, frozenset, Counter, lambda row: dict.fromkeys(row, 1)]
)
def test_every_kind_of_row_gives_the_same_model(kind):
    assert WordPerceptron(random_seed=0).fit([*map(kind, X3)], Y3).to_dict() == fitted().to_dict()


def test_a_word_that_comes_twice_counts_twice_and_whole_numbers_stay_whole():
    model = WordPerceptron(average=False).partial_fit([["a", "b", "a"]], [1], classes=[0, 1])
    assert repr(model.decision_function([["a", "a"], {"b": 3}])) == "[{0: -5, 1: 5}, {0: -4, 1: 4}]"


def test_a_set_is_added_up_in_sorted_order():
    weights = {"a": 1e16, "b": 1.0, "c": -1e16, "d": 0.5}  # In this order, the 1 is lost.
    for k in range(20):  # Other spellings have other hashes.
        row = {name + str(k): w for name, w in weights.items()}
        model = WordPerceptron(average=False).partial_fit([row], [1], classes=[0, 1])
        assert model.decision_function([set(row)])[0][1] == 0.5 + 1


@pytest.mark.parametrize("value", [0.5, Fraction(1, 2), Decimal("0.5")])
def test_any_other_real_number_becomes_a_float(value):
    model = WordPerceptron().partial_fit([{"a": value}], [1], classes=[0, 1])
    assert reloaded(model).decision_function([{"a": 4}]) == [{0: -3, 1: 3}]


def test_the_largest_values_neither_overflow_nor_spoil_a_saved_model():
    model = WordPerceptron(random_seed=0).fit([{"a": 1e100}, {"a": -1e100}] * 9, [0, 1, 1] * 6)
    assert all(abs(z) < INF for z in reloaded(model).decision_function([{"a": 1e100}])[0].values())


@pytest.mark.parametrize("word", ["unseen", "", "b", "b_lag", "bias", "None", "\0"])
def test_an_unknown_word_adds_nothing_and_no_word_is_the_bias(word):
    model = WordPerceptron().partial_fit([["a"]], [1], classes=[0, 1])
    assert model.decision_function([[word], {word: 9}, []]) == [{0: -1, 1: 1}] * 3
    model = reloaded(WordPerceptron().partial_fit([[word] * 5], [1], classes=[0, 1]))
    assert model.decision_function([[], [word]]) == [{0: -1, 1: 1}, {0: -6, 1: 6}]


def test_only_words_that_were_in_an_update_take_memory():
    model = fitted()
    model.predict([["asked about"]])
    model.partial_fit([["win", "cash", "passed over"]], ["spam"])
    assert model.to_dict()["weights"] == fitted().to_dict()["weights"]


def test_a_step_makes_no_copy_of_the_vocabulary():
    model = WordPerceptron().partial_fit([list(map(str, range(20_000)))], [1], classes=[0, 1])
    tracemalloc.start()
    model.partial_fit([["7"]], [0]).predict([["7"]])
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 20_000  # A pointer for each word would take 160,000 bytes.


def test_the_rows_are_left_as_they_were():
    X = [["b", "a"], {"a": Fraction(1, 2)}, ["c"]]
    before = repr(X)
    WordPerceptron().fit(X, Y3).partial_fit(X, Y3).score(X, Y3)
    assert repr(X) == before


# ---- Refusals

BAD_DATA = [
    ([["a"], "win cash"], ["p", "q"], "X[1] is 'win cash'; it must be a list of words or a dict"),
    (["win", "cash"], ["p", "q"], "split text, and pass a row as [row]"),
    ([["a"], NAN], ["p", "q"], "X[1] is nan; it must be a list of words"),
    ([["a"], ["b", 7]], ["p", "q"], "X[1] holds [7]; each word or name must be text"),
    ([["a"], {7: 1}], ["p", "q"], "X[1] holds [7]; each word or name must be text"),
    ([["a"], [("b", "c")]], ["p", "q"], "X[1] holds [('b', 'c')]; each word or name"),
    ([["a"], {"b": "4"}], ["p", "q"], "X[1]['b'] is '4'; it must be a finite number"),
    ([["a"], {"b": None}], ["p", "q"], "X[1]['b'] is None"),
    ([["a"], {"b": NAN}], ["p", "q"], "X[1]['b'] is nan"),
    ([["a"], {"b": Decimal("NaN")}], ["p", "q"], "X[1]['b'] is Decimal('NaN')"),
    ([["a"], {"b": -INF}], ["p", "q"], "X[1]['b'] is -inf"),
    (
        [["a"], {"b": 1.1e100}],
        ["p", "q"],
        "is 1.1e+100; it must be a finite number, no larger than",
    ),
    ([["a"], {"b": -(10**400)}], ["p", "q"], "X[1]['b'] is -1000"),
    ([["a"], ["b"]], ["p", None], "y[1] is None; each row needs one label"),
    ([["a"], ["b"]], ["p", NAN], "y[1] is nan; each row needs one label"),
    ([["a"], ["b"]], ["p", ["q", "r"]], "y[1] is ['q', 'r']; each row needs one label"),
    ([["a"], ["b"]], ["p", date(2024, 1, 1)], "label: text, a finite number or a bool"),
    ([["a"], ["b"]], ["p", 1], "y[1] is 1; labels mix text and other types"),
    ([["a"], ["b"]], "pq", "y is 'pq'; it must be a list"),
    ([["a"], ["b"]], {0: "p", 1: "q"}, "y is {0: 'p', 1: 'q'}; it must be a list"),
    ([["a"]], {"p"}, "y is {'p'}; it must be a list"),
    ([["a"], ["b"]], ["p"], "y has 1 labels for 2 rows"),
    ([], [], "X has no rows"),
    ({("a",), ("b",)}, ["p", "q"], "is no list, array or Series of them: {("),
]


@pytest.mark.parametrize("X, y, message", BAD_DATA, ids=[case[2] for case in BAD_DATA])
def test_bad_data_is_refused_with_its_place_and_leaves_the_model_unchanged(X, y, message):
    model, blank = fitted(), WordPerceptron()
    for call in (model.fit, model.partial_fit, model.score, blank.fit, blank.partial_fit):
        with refuses(message):
            call(X, y)
    with refuses(message):
        model.partial_fit(X, y, classes=["news"])
    assert (model.to_dict(), model.classes_) == (fitted().to_dict(), sorted(Y3))
    assert vars(blank) == vars(WordPerceptron())


@pytest.mark.parametrize(
    "y, classes, message",
    [
        ([1], None, "y[0] is 1; labels mix text and other types"),
        (["spam"], [1], "classes[0] is 1; labels mix text and other types"),
        (["spam"], ["news", None], "classes[1] is None"),
        (["spam"], "news", "classes is 'news'; it must be a list"),
    ],
)
def test_a_later_label_must_be_of_the_kind_of_the_first(y, classes, message):
    model = fitted()
    with refuses(message):
        model.partial_fit([["a"]], y, classes)
    assert model.to_dict() == fitted().to_dict()


def test_the_dict_rows_that_the_module_sends_here_are_learnt():
    X, y = [{"free": 1}, {"lunch": 1}], ["spam", "friend"]
    with pytest.raises(TypeError, match="try examples/words.py"):
        Perceptron().fit(X, y)
    assert WordPerceptron(random_seed=0).fit(X, y).predict(X) == y


def test_the_advice_to_split_text_and_to_wrap_a_row_works():
    assert fitted().predict(["win cash".split()]) == ["spam"]


@pytest.mark.parametrize(
    "option, values",
    [
        ("epochs", [0, 2.0, True, None]),
        ("random_seed", [-1, 1.5, "0"]),
        ("average", [1, "no", None]),
        ("min_margin", [-1, NAN, INF, "3", None]),
    ],
)
def test_a_bad_option_is_refused_by_name_and_leaves_the_model_unchanged(option, values):
    for value in values:
        model = fitted()
        setattr(model, option, value)
        for call in (model.fit, model.partial_fit, lambda X, y, model=model: model.to_dict()):
            with refuses("%s is %r; it must be" % (option, value)):
                call(X3, Y3)
        setattr(model, option, getattr(fitted(), option))
        assert model.to_dict() == fitted().to_dict()


def test_use_before_training_is_refused():
    model = WordPerceptron()
    for call in (model.predict, model.decision_function, lambda X: model.score(X, Y3)):
        with refuses("not fitted yet; call fit first"):
            call(X3)
    with refuses("not fitted yet; call fit first"):
        model.to_dict()
    assert not hasattr(model, "classes_")


# ---- Saving


def frozen():
    return json.loads((FROZEN / "words-format-1.json").read_text())


def test_a_format_1_model_opens_whole_and_goes_on_learning():
    # Never edit this file. Its three rows were: win win café, which is spam and whose rival was
    # friend; lunch, which is friend; and {"due": 0.5, "win": 1}, which is bill, against spam.
    model = WordPerceptron.from_dict(frozen())
    assert model.to_dict() == frozen()
    assert model.classes_ == ["bill", "friend", "spam"]
    # After those rows, "win" scored 3, 2, 0 for spam; -3, -2, -2 for friend; and 0, 0, 2 for bill.
    assert model.decision_function([["win"]]) == [{"spam": 5 / 3, "friend": -7 / 3, "bill": 2 / 3}]
    model.partial_fit([["win"]], ["spam"])
    assert model.decision_function([["win"]]) == [{"spam": 7 / 4, "friend": -9 / 4, "bill": 2 / 4}]


@pytest.mark.parametrize("labels", [["1", "2"], [1, 2], [1.0, 2.5], [False, True]])
def test_json_keeps_the_labels_types(labels):
    model = reloaded(WordPerceptron(random_seed=0).fit([["a"], ["b"]], labels))
    assert repr(model.classes_) == repr(model.predict([["a"], ["b"]])) == repr(labels)


def test_a_saved_model_shares_nothing_with_a_live_one():
    saved = frozen()
    model = WordPerceptron.from_dict(saved)
    for each in (saved, model.to_dict()):
        each["weights"][0]["words"]["win"].clear()
        each["weights"][1]["words"].clear()
        each["classes"].clear()
    model.classes_.clear()
    assert model.to_dict() == frozen()


@pytest.mark.parametrize("key", frozen())
def test_a_saved_model_with_a_key_missing_or_spoilt_is_refused(key):
    without = {name: value for name, value in frozen().items() if name != key}
    with refuses("saved is not a whole model from to_dict: KeyError(%r)" % key):
        WordPerceptron.from_dict(without)
    for value in ("text", -1, []):
        with refuses("saved is not a whole model"):
            WordPerceptron.from_dict(dict(without, **{key: value}))


@pytest.mark.parametrize(
    "change",
    [{"b": "1"}, {"b_lag": NAN}, {"words": []}]
    + [{"words": {"a": pair}} for pair in (1, [1], [1, "2"], [INF, 0], [0, NAN], [10**400, 0])],
)
def test_saved_weights_that_are_not_finite_numbers_are_refused(change):
    saved = frozen()
    saved["weights"][-1].update(change)
    with refuses("saved is not a whole model"):
        WordPerceptron.from_dict(saved)


@pytest.mark.parametrize(
    "saved",
    [
        "{}",
        None,
        dict(frozen(), format=2),
        dict(frozen(), classes=list("aab")),
        dict(frozen(), classes=list("aabc")),
    ],
)
def test_another_format_or_a_class_that_stands_twice_is_refused(saved):
    with refuses("saved is not a whole model"):
        WordPerceptron.from_dict(saved)


# ---- The file itself


def test_the_public_names_are_the_classifiers_and_no_more():
    methods = "fit partial_fit predict decision_function score to_dict from_dict"
    attributes = "classes_ epochs random_seed average min_margin"
    assert {name for name in dir(fitted()) if name[0] != "_"} == {
        *methods.split(),
        *attributes.split(),
    }


def test_a_lone_copy_tells_its_story_and_errs_once_on_each_class():
    shutil.copy(words.__file__, ".")
    out = subprocess.check_output([sys.executable, "-I", "-S", "words.py"], text=True)
    pairs = re.findall(r"guessed (\w+) +was (\w+)", out)
    assert len(pairs) == 7
    assert [truth for guess, truth in pairs if guess != truth] == ["spam", "friend", "bill"]
