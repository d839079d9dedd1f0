"""At --load, a column that has counted on from its training values."""

import json
import random
import re
from pathlib import Path
from statistics import fmean

import pytest
from command import accuracy, customers, load, predictions, save, saved, written

REFUSAL = "past its training values"


def accounts(rows, heading="Account"):
    return written([[heading, "calls", "left"], *rows])


def unlabelled(rows, gap=""):
    return [[number, calls, gap] for number, calls, _ in rows]


def assert_is_refused(text, heading="Account"):
    error = load(text, status=1).stderr
    ways_out = "train again with --ignore.*an amount that grows, give --number"
    assert re.fullmatch("error: %s .*%s.*%s\n" % (heading, REFUSAL, ways_out), error)
    assert error.count("--ignore") == 1


@pytest.mark.parametrize(
    "heading, first",
    [("CUSTOMERID", 10_000), ("Account", 10_000), ("Customer No", 100)],
    ids=["one word", "no known word", "past 999"],
)
def test_next_months_numbers_are_refused_and_training_without_them_cures_it(heading, first):
    rng = random.Random(0)
    training = accounts(customers(rng, first), heading)
    later = accounts(customers(rng, first + 4000), heading)
    save(training)
    assert_is_refused(later, heading)
    assert accuracy(load(later, "--number", heading)) < 0.65
    save(training, "--ignore", heading)
    assert accuracy(load(later)) > 0.75


def test_numbers_that_repeat_in_no_order_are_refused_too():
    rng = random.Random(0)
    tables = []
    for first in (10_000, 14_000):
        rows = [row for row in customers(rng, first) for _ in range(rng.randint(1, 3))]
        tables.append(accounts(rng.sample(rows, len(rows)), "Customer ID"))
    save(tables[0])
    assert_is_refused(tables[1], "Customer ID")


@pytest.mark.parametrize("gap", ["", "?"])
def test_new_customers_are_refused_as_rows_of_the_training_file_and_old_ones_are_not(gap):
    rng = random.Random(0)
    old = customers(rng, 10_000)
    text = accounts(old + unlabelled(customers(rng, 14_000, 50), gap))
    save(text)
    assert_is_refused(text)
    assert len(predictions(load(accounts(old[:-50] + unlabelled(old[-50:], gap))))) == 400


def test_neither_an_empty_row_nor_the_class_na_is_a_row_with_no_label():
    rng = random.Random(0)
    old, new = customers(rng, 10_000), customers(rng, 14_000)
    save(accounts(old).replace("yes", "NA").replace("no", "EMEA"))
    assert_is_refused(accounts([*new[:9], ["", "", ""], *new[9:]]).replace("yes", "EMEA"))
    mixed = [[*row[:2], "EMEA"] for row in old] + [[*row[:2], "NA"] for row in new]
    assert len(predictions(load(accounts(mixed)))) == 800


def test_one_number_with_a_digit_too_many_hides_no_counter():
    rng = random.Random(0)
    old = customers(rng, 10_000)
    old[200][0] *= 10
    assert "squeezed" in save(accounts(old)).stderr
    assert_is_refused(accounts(customers(rng, 14_000)))


@pytest.mark.parametrize("have_labels", [True, False])
def test_four_old_customers_among_200_new_ones_hide_no_counter(have_labels):
    rng = random.Random(0)
    old = customers(rng, 10_000)
    save(accounts(old))
    later = old[::100] + customers(rng, 14_000, 200)
    assert_is_refused(accounts(later if have_labels else old + unlabelled(later)))


def test_numbers_that_tell_nothing_are_nearly_always_answered():
    rng = random.Random(0)
    for _ in range(5):
        save(accounts(customers(rng, 10_000, 600, trend=0)))
        assert accuracy(load(accounts(customers(rng, 16_000, 100, trend=0)))) > 0.8


def test_a_counter_that_is_far_too_is_not_offered_the_flag_that_ignores_it_at_load():
    rng = random.Random(0)
    save(accounts(customers(rng, 10_000)))
    assert_is_refused(accounts(customers(rng, 90_000)))


def save_with_weights(*weights):
    """Save a model of the hours 0 to 100, whose usual value is 50, with these raw weights."""
    classes = 2 if len(weights) == 1 else 3
    save(written([["hours", "y"], *([k, "abc"[k % classes]] for k in [*range(101)] * 2)]))
    kept = saved()
    for contest, weight in zip(kept["models"], weights):
        contest.update(w=[weight * 100], lag=[0, 0], deviations=[100])
    Path("model.json").write_text(json.dumps(kept))


def listed(hours):
    return written([["hours", "note"], *([cell, "x"] for cell in hours)])


@pytest.mark.parametrize(
    "hours, is_refused",
    [
        (range(101, 111), True),
        ([*range(101, 111), "", "NA", -999], True),
        ([*range(101, 110)] * 5, False),
        ([101] * 50, False),
        (range(100, 150), True),
        (range(96, 146), True),
        (range(95, 145), False),
        (range(80, 101), False),
        ([*range(101, 150), 150.5], True),
        ([*range(101, 145), *[150.5] * 6], False),
        (range(-60, -10), False),
    ],
    ids=[
        "ten",
        "gaps",
        "nine",
        "a year",
        "one inside",
        "a tenth inside",
        "more inside",
        "high ages",
        "a fraction",
        "many fractions",
        "below",
    ],
)
def test_a_counter_is_ten_distinct_whole_numbers_above_the_bulk_in_nine_cells_of_ten(
    hours, is_refused
):
    save_with_weights(1)
    assert (REFUSAL in load(listed(hours), status=int(is_refused)).stderr) == is_refused


@pytest.mark.parametrize(
    "weights, is_refused",
    [([0.021], True), ([-0.021], True), ([0.019], False), ([0, -0.021, 0], True)],
)
def test_a_counter_sways_if_it_moves_the_score_of_some_contest_by_over_2(weights, is_refused):
    save_with_weights(*weights)
    text = listed(range(140, 161))  # The median is 100 from the usual value.
    assert (REFUSAL in load(text, status=int(is_refused)).stderr) == is_refused


@pytest.mark.parametrize("w, is_refused", [([0, 0, 2.1], True), ([2.1, 2.1, 0], False)])
def test_a_counter_is_judged_by_its_own_weight_wherever_it_stands(w, is_refused):
    # The gaps give the first column two features, so the counter's is the third.
    rows = [[k % 5 or "", k, "ab"[k % 2]] for k in [*range(101)] * 2]
    save(written([["calls", "hours", "y"], *rows]))
    kept = saved()
    kept["models"][0].update(w=w, lag=[0] * 4, deviations=[100] * 3)
    Path("model.json").write_text(json.dumps(kept))
    text = written([["calls", "hours"], *([2, k] for k in range(140, 161))])
    assert (REFUSAL in load(text, status=int(is_refused)).stderr) == is_refused


def orders(amounts, rng):
    """Return rows with these amounts, which tell nothing. At best, 0.82 of the labels are known."""
    delays = [round(rng.gauss(0, 1), 2) for _ in amounts]
    labels = [delay + rng.gauss(0, 0.65) > 0 for delay in delays]
    return [*zip(amounts, delays, labels)]


def test_large_orders_like_those_in_training_are_no_counter():
    rng = random.Random(0)
    header = ["amount", "delay", "returned"]
    delivered = []
    for _ in range(6):
        dozen = orders(rng.sample(range(20_000, 90_000), 12), rng)
        save(written([header, *orders(rng.choices(range(10, 501), k=1000), rng), *dozen]))
        assert len(predictions(load(written([header, *dozen])))) == 12
        later = orders(rng.sample(range(20_000, 90_000), 100), rng)
        delivered.append(accuracy(load(written([header, *later]))))
    assert fmean(delivered) == pytest.approx(0.8, abs=0.06)


@pytest.mark.parametrize("middle, is_refused", [(5000, False), (5001, True)])
def test_a_squeezed_column_is_a_counter_if_its_median_is_above_the_whole_range(middle, is_refused):
    save(written([["hours", "worn"], *([k, k > 200] for k in [*range(500), 5000])]))
    text = listed(range(middle - 5, middle + 6))
    assert (REFUSAL in load(text, status=int(is_refused)).stderr) == is_refused


@pytest.mark.parametrize("middle, is_refused", [(998, True), (999, False)])
def test_a_squeezed_column_is_a_counter_if_its_median_is_within_a_span_of_the_bulk(
    middle, is_refused
):
    save(written([["hours", "worn"], *([k, k > 200] for k in [*range(500), 5000])]))
    text = listed(range(middle - 5, middle + 6))
    assert (REFUSAL in load(text, status=int(is_refused)).stderr) == is_refused


def test_hours_that_really_grow_are_answered_with_the_flag():
    save(written([["hours", "worn"], *([k, k > 600] for k in [*range(0, 1000, 7)] * 2)]))
    later = listed(range(1000, 1100, 5))
    assert_is_refused(later, "hours")
    assert predictions(load(later, "--number", "hours")) == ["True"] * 20
