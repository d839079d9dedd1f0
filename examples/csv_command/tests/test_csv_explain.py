"""The list of the weightiest columns."""

import math
import random
import re
from collections import Counter
from statistics import pstdev

import pytest
from command import (
    classify,
    save,
    saved,
    weightiest,
)

from csv_command.columns import CategoryColumn, NumberColumn
from csv_command.explain import explain
from csv_command.layout import Layout
from multiclass import OneVsOne, OneVsRest
from perceptron import Perceptron

NUMBERS = NumberColumn.learn(
    Counter([0, 9]), Counter(), rows=2, unit="", mark="", is_mark_settled=False, is_trusted=False
)


def layout_of(*columns):
    return Layout([], len(columns) + 1, len(columns), list(enumerate(columns)))


def test_columns_are_ranked_by_weight_times_deviation_whatever_their_units():
    rng = random.Random(0)
    text = "tiny,noise,huge,kind\n"
    for _ in range(400):
        a, b, c = (rng.gauss(0, 1) for _ in range(3))
        text += "%f,%f,%f,%s\n" % (a / 1000, b, c * 1000, "up" if 3 * c > a else "down")
    assert weightiest(save(text))[:2] == [("huge", "up"), ("tiny", "down")]
    tiny, _, huge = Perceptron.from_dict(saved()["models"][0]).w_
    assert abs(tiny) > 1000 * abs(huge)


@pytest.mark.parametrize(
    "kind, listed",
    [
        # The pairs ab, ac and bc pull a by -3, b by -2 and c by 5, on average.
        (OneVsOne, "size   4.00  -> C"),
        (OneVsRest, "size   2.00  -> C"),
    ],
)
def test_with_many_classes_the_weight_is_half_the_gap_between_the_pulls(kind, listed):
    X = [[0, 7], [0, 7], [4, 7], [4, 7]] * 3
    y = list("aaaabbbbcccc")
    committee = kind(standardize=True).fit(X, y)
    weights = [1, 5, 5] if kind is OneVsOne else [1, 2, 5]
    for contest, weight in zip(committee.models_, weights):
        contest.w_ = [weight / pstdev([0, 4]), 0.0]
    _, *lines = explain(
        committee,
        layout_of(NUMBERS, NUMBERS),
        ["size", "constant"],
        {"a": "A", "b": "B", "c": "C"},
        X,
        y,
    )
    assert lines == ["  " + listed]


@pytest.mark.parametrize("values", [["0", "1"], ["no", "yes"], ["shop %d" % k for k in range(20)]])
def test_the_deciding_column_is_listed_first_and_once_however_it_is_written(values):
    rng = random.Random(0)
    text = "age,cause,health\n"
    for _ in range(600):
        k, age = rng.randrange(len(values)), rng.gauss(0, 1)
        risk = 3 * (k % 2 - 0.5) + 0.7 * age + rng.gauss(0, 1)
        text += "%.1f,%s,%s\n" % (50 + 10 * age, values[k], "ill" if risk > 0 else "well")
    (first, points_to), second = weightiest(classify(text))
    name, _, value = first.partition(" = ")
    assert (name, second) == ("cause", ("age", "ill"))
    assert points_to == ("ill" if values.index(value or "1") % 2 else "well")


def test_a_columns_figure_is_the_deviation_of_what_it_adds_to_the_score():
    X = [[1, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]
    committee = OneVsOne(standardize=True).fit(X, list("aabb"))
    committee.models_[0].w_ = [5.0, 3.0, 15.0]
    names = ["shop = %d" % j for j in range(3)]
    shops = layout_of(CategoryColumn(["0", "1", "2"], [0.5, 0.25, 0.25]))
    _, *lines = explain(committee, shops, names, {"a": "A", "b": "B"}, X, list("aabb"))
    listed = "  shop = 2  %5.2f  -> B" % pstdev([5, 5, 3, 15])
    assert lines == [listed]


def test_a_rare_value_does_not_speak_for_its_column():
    text = "size,smell,eat\n" + "1,Mild,no\n9,Mild,yes\n" * 200 + "9,Odd,no\n" * 3
    assert weightiest(classify(text)) == [("size", "yes"), ("smell = Mild", "yes")]


def test_a_flags_figure_goes_by_its_deviation_in_the_rows_of_each_pair():
    # Only the pair bc has a weight. Its rows give the flag a deviation of 2, so it pulls b by -2
    # and c by 2. Each class is in two pairs, which halves that.
    X, y = [[0], [0], [0], [0], [4], [4]], list("aabbcc")
    committee = OneVsOne(standardize="mixed").fit(X, y)
    for contest, weight in zip(committee.models_, [0.0, 0.0, 1.0]):
        contest.w_ = [weight]
    _, *lines = explain(
        committee, layout_of(NUMBERS), ["flag"], {"a": "A", "b": "B", "c": "C"}, X, y
    )
    assert lines == ["  flag   1.00  -> C"]


@pytest.mark.parametrize("usual, vip", [(0, 1), (1, 2)])
def test_a_rare_flag_of_noise_weighs_far_less_than_the_deciding_column(usual, vip):
    rng = random.Random(0)
    text = "x,vip,churn\n"
    for i in range(4000):
        x = rng.gauss(0, 1)
        leaves = rng.random() < 1 / (1 + math.exp(3 - 1.2 * x))
        text += "%f,%d,%s\n" % (x, vip if i % 500 == 0 else usual, "Yes" if leaves else "No")
    done = classify(text)
    assert weightiest(done)[0] == ("x", "Yes")
    first, second = map(float, re.findall(r"(\S+)  -> ", done.stdout))
    assert first > 10 * second


def test_a_missing_value_may_be_the_most_telling():
    text = "smell,eat\n" + "Foul,no\nFoul,no\n,yes\n" * 20
    assert weightiest(classify(text)) == [("smell = (missing)", "yes")]


def test_many_classes_and_columns_take_five_lines():
    rows = ["".join("%d.5," % (j == k) for j in range(12)) + "class %d\n" % k for k in range(12)]
    listed = weightiest(classify("".join(rows) * 4))
    assert len(listed) == 5
    for feature, name in listed:
        assert int(feature.split()[1]) - 1 == int(name.split()[1])
