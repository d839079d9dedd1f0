"""Values far from the rest of their column: codes for missing, and large real amounts."""

import random
import re
from collections import Counter
from itertools import product
from statistics import fmean

import pytest
from command import (
    accuracy,
    answers,
    classify,
    features_of,
    load,
    predictions,
    read_back,
    save,
    saved,
    with_cells,
    written,
)

from csv_command.outliers import bulk_of

FROST = "temp,wind,frost\n" + "".join(
    "%d,%d,%s\n" % (t % 30, t % 7, t % 30 < 10) for t in range(300)
)


def one_column(values, limit, spelling="{}"):
    """Return a table of these amounts, where the label says whether each is over the limit."""
    rows = [[spelling.format(value), "yes" if value > limit else "no"] for value in values]
    return written([["amount", "large"], *rows])


def guesses_for(*cells, flags=()):
    return predictions(load(written([[cell] for cell in ("amount", *cells)]), *flags))


# ---- The bulk


@pytest.mark.parametrize(
    "values, bulk",
    [
        ([*range(8), 5000], [0, 5000]),
        ([*range(9), 5000], [0, 8]),
        ([-5000, *range(9)], [0, 8]),
        ([-1100, -570, -290, *range(-146, 1)], [-1100, 0]),
        ([*range(11), 20], [0, 20]),
        ([*range(11), 21], [0, 10]),
        ([*range(147), 290, 570, 1100], [0, 1100]),  # Each is within a span of the one before.
        ([*range(147), 290, 600, 1100], [0, 290]),
        ([*range(96), 5000, 6000, 7000, 8000], [0, 8000]),  # Over a fiftieth do not stand apart,
        ([*range(96)] * 3 + [5000, 6000, 7000, 8000], [0, 95]),  # unless they are rare rows.
    ],
)
def test_the_bulk_is_the_range_less_the_few_values_that_stand_apart(values, bulk):
    assert bulk_of(Counter(values)) == bulk


# ---- Codes for missing


@pytest.mark.parametrize("every", [300, 20])
@pytest.mark.parametrize("code", ["-9999", "999.9", "999", "-99"])
def test_a_code_gives_the_result_of_blank_cells_and_the_model_remembers_it(code, every):
    blank = with_cells(FROST, 0, "", every)
    save(blank)
    expected = saved()["models"], predictions(load(blank))
    coded = with_cells(FROST, 0, code, every)
    trained = save(coded)
    loaded = load(coded)
    assert (saved()["models"], predictions(loaded)) == expected
    for done in (trained, loaded):
        assert re.match(f"codes for missing .*--number.*: {code} in temp\n", done.stderr)


def test_at_load_far_nines_are_a_code_and_near_nines_and_other_numbers_are_not():
    save(FROST)
    text = "temp,wind\n-9999,1\n999.0,1\n8888,1\n99,1\n"
    assert [temp for temp, _ in features_of(text)] == pytest.approx([14.5, 14.5, 8888, 99])
    assert ": -9999 in temp, 999 in temp\n" in load(text).stderr


@pytest.mark.parametrize(
    "values, codes",
    [
        ([1, 2, 3, 4, 5, 99], [99]),
        ([0, 16, 99], [99]),
        ([0, 17, 99], []),
        ([0, 500, -99], [-99]),
        ([-1, 500, -99], []),
        ([5, -99], [-99]),
        ([0, -99], []),
        ([1, 2, 9, 9.9, -9], []),
        ([1, 2, 99, 999], [99, 999]),
        ([49, 99.99], []),  # One other value has no span.
        ([*range(9), 8888], []),
        ([*range(9), 5000, 999], []),
        ([*range(9), 5000, 999, 999], [999]),  # It fills more rows than the other far values.
        ([*range(9), 5000, -999], [-999]),
        (["$9", "$19", "$12", "$999"], []),
        (["9 kg", "19 kg", "12 kg", "999 kg"], [999]),
        (["10%", "80%", "-9999"], [-9999]),
    ],
)
def test_only_nines_are_a_code_five_spans_out_or_below_zero_and_never_a_price(values, codes):
    save("".join("%s,%d\n" % (value, k % 2) for k, value in enumerate(values)) * 4)
    assert saved()["columns"][0]["codes"] == codes


@pytest.mark.parametrize(
    "training, cells",
    [
        (one_column([*range(46)] * 2, 30), [98, 99, 100]),
        (one_column([*range(41)] * 2, 30, "{}.99"), [98.99, 99.99, 100.99]),
        (one_column([k / 10 for k in range(5, 16)] * 4, 1.2), [9.8, 9.9, 10]),
        (one_column([9, 9, 19, 49] * 8, 30, "${}"), ["$98", "$99", "$999"]),
        (one_column([1, 2, 3, 4, 5] * 8, 3), ["$98", "$99", "$999"]),
    ],
    ids=["days late", "prices", "small numbers", "dollars", "dollars only at --load"],
)
def test_real_nines_get_the_answer_of_their_neighbours(training, cells):
    save(training)
    assert guesses_for(*cells) == ["yes"] * 3


@pytest.mark.parametrize("nines", [[], [9999]])
def test_nines_among_other_far_values_get_the_answer_of_their_neighbours(nines):
    save(one_column([*range(5, 501)] + [5000, 12_000] + nines, 400))
    assert guesses_for(9998, 9999, 10_000, 99_999) == ["yes"] * 4


def test_negative_nines_are_still_a_new_code_in_a_squeezed_column_unless_it_had_far_lows():
    save(one_column([*range(-50, 501)] + [5000, 12_000], 400))
    assert guesses_for(-9999, 500) == ["yes"]
    save(one_column([*range(5, 501)] + [-5000, 12_000], 400))
    assert guesses_for(-9999, 500) == ["no", "yes"]


def test_nines_among_the_values_of_rows_with_no_label_are_real():
    unlabelled = "".join("%d,\n" % amount for amount in range(11, 101))
    assert save(one_column([*range(1, 11)] * 4, 5) + unlabelled).stderr == ""
    assert guesses_for(99) == ["yes"]
    assert guesses_for(999) == []


def test_nines_in_a_twentieth_of_the_ages_are_missing_beside_one_slip():
    save(one_column([*range(20, 80)] * 5 + [5555] + [999] * 15, 50))
    assert saved()["columns"][0]["codes"] == [999]


@pytest.mark.parametrize("other", [998, 8888])
def test_nines_that_another_code_matches_in_number_are_squeezed_with_it(other):
    codes = "".join("%d,%s\n" % pair for pair in product([999, other], ["yes", "no"])) * 3
    save(one_column([*range(18, 81)] * 3, 50) + codes)
    assert guesses_for(18, 45, 56, 80) == ["no", "no", "yes", "yes"]


def test_a_code_among_percents_is_missing_at_load_too():
    save("rate,size,y\n" + "10%,1,a\n80%,2,b\n10%,3,a\n" * 4)
    assert features_of("rate,size\n-9999,1\n80%,1\n") == [[0.1, 1], [0.8, 1]]


def test_the_flag_keeps_nines_as_amounts_in_either_command_and_the_model_remembers_it():
    ratings = one_column([1, 2, 3, 4, 5] * 8, 3)
    save(ratings)
    assert guesses_for(99) == []
    assert guesses_for(99, flags=["--number", "amount"]) == ["yes"]
    assert save(ratings + "999,yes\n", "--number", "amount").stderr == ""
    assert features_of("amount\n999\n99999\n-99\n") == [[999], [99999], [-99]]


def calls(days, never):
    """Return a table with these days since a call, and nine times as many people never called."""
    rows = [[day, k % 7, "buys" if day > 3 else "passes"] for k, day in enumerate(days)]
    rows += [[never, k % 7, "passes"] for k in range(9 * len(days))]
    return written([["days_since_call", "visits", "y"], *rows])


@pytest.mark.parametrize("days", [[20, 25, 30] * 4, [*range(20, 31), 25]], ids=["far", "counter"])
def test_the_flag_that_a_refusal_offers_leaves_a_learnt_code_missing(days):
    save(calls([1, 2, 3, 4, 5, 6] * 10, 999))
    assert re.match("error: days_since_call .*--number", load(calls(days, 999), status=1).stderr)
    for never in (999, ""):
        done = load(calls(days, never), "--number", "days_since_call")
        assert predictions(done) == ["buys"] * 12 + ["passes"] * 108


def test_with_the_flag_at_load_a_new_code_is_an_amount_beside_a_learnt_one_that_is_missing():
    save(one_column([1, 2, 3, 4, 5] * 8, 3) + "999,no\n" * 8)
    assert guesses_for(999, 99, 1) == ["no"]
    assert guesses_for(999, 99, 1, flags=["--number", "amount"]) == ["yes", "no"]


def test_the_note_on_a_learnt_code_says_to_train_again_and_on_a_new_one_to_give_the_flag():
    text = one_column([1, 2, 3, 4, 5] * 8, 3) + "999,yes\n" * 8
    learnt = "codes for missing (train again with --number to keep them as amounts): 999 in amount"
    new = "codes for missing (give --number to keep them as amounts): 99 in amount"
    assert learnt in save(text).stderr.splitlines()
    later = "amount\n999\n99\n1\n"
    assert load(later).stderr.splitlines()[:2] == [new, learnt]
    assert learnt in load(later, "--number", "amount").stderr.splitlines()
    save(text, "--number", "amount")
    assert features_of(later) == [[999], [99], [1]]


def test_a_code_that_leaves_too_few_rows_is_named_in_the_refusal():
    error = classify("uptime,y\n" + "90,a\n91,a\n99,b\n" * 4, status=1).stderr
    assert "--number" in error and error.endswith("99 in uptime\n")


# ---- Squeezing


def test_a_value_d_spans_past_the_first_counts_as_d_over_1_plus_d_and_the_mean_follows():
    done = save(one_column([*range(11)] * 4 + [50], 5))
    assert re.fullmatch(r"far values, squeezed .*--number.*: amount \(1\)\n", done.stderr)
    # The bulk is 0 to 10, so squeezing starts at 20 and at -10.
    amounts = features_of("amount\n20\n30\n50\n-10\n-20\n")
    assert amounts == [[20], [25], [27.5], [-10], [-15]]
    assert saved()["columns"][0]["usual"] == pytest.approx(fmean([*range(11)] * 4 + [27.5]))


def test_a_column_that_training_did_not_squeeze_may_grow():
    assert save(one_column([*range(11)] * 4 + [20], 5)).stderr == ""
    assert features_of("amount\n5000\n") == [[5000]]


def test_the_flag_turns_squeezing_off_in_either_command():
    text = one_column([*range(11)] * 4 + [50], 5)
    save(text)
    assert "squeezed" in load("amount\n5\n5\n50\n").stderr
    assert load("amount\n5\n5\n50\n", "--number", "amount").stderr == ""
    assert save(text, "--number", "amount").stderr == ""
    assert features_of("amount\n50\n") == [[50]]


def test_a_columns_largest_amount_gets_the_answer_of_its_neighbours():
    text = one_column([*range(5, 505, 5), 5000], 200)
    save(text)
    assert guesses_for(4999, 5000, 5001) == ["yes"] * 3
    assert predictions(load(text))[-1] == "yes"


def test_rows_of_the_training_table_that_are_all_squeezed_are_not_refused():
    large = [*range(5000, 5010)]
    save(one_column([*range(500)] * 2 + large, 200))
    assert guesses_for(*large) == ["yes"] * 10


def test_one_big_spender_does_not_top_a_ranking_that_spending_has_no_part_in():
    rng = random.Random(0)
    rows = [[k % 8, "$%d" % rng.randint(40, 89), "yes" if k % 8 > 3 else "no"] for k in range(80)]
    rows[7][1] = "$18,500"
    save(written([["calls", "spend", "left"], *rows]))
    answers("calls,spend\n0,$19000\n5,$60\n", "--scores")
    _, spender, caller = read_back()
    assert spender[-1] == "no" and float(spender[-2]) < float(caller[-2])


def spenders(digits, factor):
    """Return 1,000 rows in which spending matters. One in a hundred spends so many times more."""
    rng = random.Random(0)
    rows = [["spend", "visits", "loyal"]]
    for k in range(1000):
        spend = rng.gauss(0, 1)
        visits = rng.gauss(0, 1)
        is_loyal = spend + 0.7 * visits + rng.gauss(0, 0.4) > 0
        dollars = (100 + 20 * spend) * (factor if k % 100 == 0 else 1)
        rows.append([round(dollars, digits), round(visits, 2), is_loyal])
    return written(rows)


@pytest.mark.parametrize("digits", [2, 0], ids=["cents", "whole dollars"])
def test_a_few_big_spenders_do_not_flatten_their_column(digits):
    without = accuracy(classify(spenders(digits, 1)))
    assert accuracy(classify(spenders(digits, 100))) > without - 0.02
    assert accuracy(classify(spenders(digits, 100), "--number", "spend")) < without - 0.1


@pytest.mark.parametrize("stray", [5555, 8888])
def test_a_slip_or_a_code_of_another_kind_does_not_ruin_its_column(stray):
    assert accuracy(classify(one_column([*range(20, 80)] * 5, 50) + "%d,no\n" % stray)) > 0.95


def test_a_smooth_long_tail_and_a_share_of_large_amounts_are_learnt_as_they_stand():
    rng = random.Random(0)
    tail = [round(rng.lognormvariate(5, 1), 2) for _ in range(1000)]
    mixed = [round(rng.uniform(5, 500), 2) for _ in range(970)] + [*range(5000, 50_000, 1500)]
    for text in (one_column(tail, 400), one_column(mixed, 25_000)):
        save(text, "--number", "amount")
        as_they_stand = saved()["models"]
        assert save(text).stderr == ""
        assert saved()["models"] == as_they_stand
