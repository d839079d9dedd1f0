"""Cells that cannot be used: blanks, errors and codes for missing."""

import re

import pytest
from command import (
    FRUIT,
    accuracy,
    answers,
    birds,
    classify,
    features_of,
    load,
    predictions,
    read_back,
    save,
    saved,
    weightiest,
    with_cells,
    written,
)

FROST = "temp,wind,frost\n" + "".join(
    "%d,%d,%s\n" % (t % 30, t % 7, t % 30 < 10) for t in range(300)
)

# ---- Gaps


def test_a_gap_counts_as_the_mean_or_as_the_commoner_of_two_values_and_is_a_feature_too():
    done = save("size,vip,y\n" + "1,0,a\n2,0,a\n9,1,b\n,0,b\n4,,b\n" * 4)
    assert done.stderr == "gaps, which count as what was usual in training: size (4), vip (4)\n"
    assert features_of("size,vip\n,1\n7,\n") == [[4, 1, 1, 0], [7, 0, 0, 1]]


def test_a_gap_that_training_never_met_counts_as_the_mean():
    save("size,vip,y\n" + "1,0,a\n2,0,a\n9,1,b\n" * 4)
    assert features_of("size,vip\n,1\n") == [[4, 1]]
    assert load("size,vip\n,1\n").stderr.endswith("usual in training: size (1)\n")


def test_a_gap_that_gives_the_label_away_is_learnt():
    rows = [[k % 7, k % 11 if k % 2 else "", "sick" if k % 2 else "well"] for k in range(200)]
    done = classify(written([["age", "test", "health"], *rows]))
    assert accuracy(done) == 1
    assert weightiest(done)[0] == ("test = (missing)", "well")


@pytest.mark.parametrize("every", [33, 3])
@pytest.mark.parametrize("cell", "- None . -- \u2014 $- #DIV/0! #VALUE! #NV #NOM? Err:502".split())
def test_dashes_and_errors_among_numbers_give_the_model_of_blank_cells(cell, every):
    save(with_cells(birds(), 1, "", every))
    blank = saved()
    save(with_cells(birds(), 1, cell, every))
    assert saved() == blank


def test_only_a_row_with_no_usable_cell_is_left_out_and_it_leaves_no_trace():
    save(FRUIT)
    clean = saved()
    text = FRUIT + "-,,NA,yes\n"
    assert "left out 1 rows with no usable cell (first on line 34)" in save(text).stdout
    assert saved() == clean
    done = load("weight,colour,ripe\n,red,\n?,,\n,,True\n")
    assert re.findall(r"line (\d):", done.stdout) == ["2", "4"]
    assert "no answer for 1 rows with no usable cell (first on line 3)" in done.stderr


def test_a_row_with_no_ticks_is_still_learnt_and_answered():
    save("fever,rash,y\n" + "x,,ill\n,x,ill\n,,well\n" * 8)
    assert predictions(load("id,fever,rash\n1,,\n2,x,\n")) == ["well", "ill"]


def test_among_categories_alone_a_gap_that_training_met_is_a_usable_value():
    save("region,y\n" + "NA,a\nEMEA,b\nAPAC,c\n" * 8)
    assert predictions(load("region\nNA\nAPAC\n")) == ["a", "c"]


def test_a_class_that_gaps_wipe_out_is_named():
    done = classify("size,kind\n" + "1,a\n9,b\n,Rare\n" * 4)
    assert "not learnt, for want of a usable cell: Rare" in done.stderr


@pytest.mark.parametrize(
    "rows, counts",
    [("1,yes\n9,NA\n", (1, 4)), ("1,NA\n9,NA\n", (0, 0)), ("1,NA\n,no\n,yes\n", (0, 0))],
)
def test_too_few_labelled_and_usable_rows_are_counted_in_the_refusal(rows, counts):
    error = classify("size,ok\n" + rows * 4, "--label", "ok", status=1).stderr
    assert "(classes: %d; rows with a label and a usable cell: %d of " % counts in error


@pytest.mark.parametrize("text", ["size,vip\n500,1\n", "vip\n1\n"])
def test_an_ignored_column_counts_as_usual_and_is_no_gap_even_if_the_file_lacks_it(text):
    save("size,vip,y\n" + "1,0,a\n2,0,a\n9,1,b\n,0,b\n" * 4)
    answers("size,vip\n4,1\n", "--scores")
    expected = read_back()[1][-2:]
    answers(text, "--scores", "--ignore", "size")
    assert read_back()[1][-2:] == expected


# ---- Codes for missing


@pytest.mark.parametrize("every", [300, 20])
@pytest.mark.parametrize("code", ["-9999", "999.9", "99", "-9.9", "8888"])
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


def test_at_load_nines_beyond_the_training_values_are_a_code_and_other_numbers_are_not():
    save(FROST)
    text = "temp,wind\n-9999,1\n8888,1\n99.0,1\n"
    assert features_of(text) == [[pytest.approx(14.5), 1], [8888, 1], [pytest.approx(14.5), 1]]
    assert ": -9999 in temp, 99 in temp\n" in load(text).stderr


def codes_in(values, *flags):
    save("".join("%s,%d\n" % (value, k % 2) for k, value in enumerate(values)) * 4, *flags)
    return saved()["columns"][0]["codes"]


@pytest.mark.parametrize(
    "values, codes",
    [
        ([0, 49, 99], [99]),
        ([0, 50, 99], []),
        ([0, 500, -99], [-99]),
        ([-1, 500, -99], []),
        ([1, 2, 9], []),
        ([1, 2, 99, 999], [99, 999]),
        ([9.99, 49, 99.99], []),  # One other value has no span.
        ([0, 1.99, 2.99, 9.99, -99], [-99]),  # Among prices, 9.99 is one too.
        ([*range(9), 49], [49]),
        ([*range(9), 48], []),
        ([*range(9), -41], [-41]),
        ([*range(8), 888], []),
    ],
)
def test_nines_are_a_code_beyond_one_span_and_another_value_beyond_five(values, codes):
    assert codes_in(values) == codes


def test_the_flag_keeps_a_code_as_an_amount():
    assert codes_in([0, 1, 2, 999], "--number", "1") == []
    assert features_of("999\n") == [[999]]


def test_a_code_that_leaves_too_few_rows_is_named_in_the_refusal():
    error = classify("uptime,y\n" + "90,a\n92,a\n99,b\n" * 4, status=1).stderr
    assert "--number" in error and error.endswith("99 in uptime\n")
