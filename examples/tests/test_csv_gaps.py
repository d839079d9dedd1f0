"""Cells that cannot be used, and two that only look so: an unticked box and an accountant's 0."""

import itertools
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
@pytest.mark.parametrize("cell", "- None . -- \u2014 #DIV/0! #NV #YOK #NOM? Err:502 <NA>".split())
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


# ---- Ticks

# Three boxes, of which the first two decide. A third of the rows have no tick at all.
BOXES = [*itertools.product([0, 1], repeat=3), *[(0, 0, 0)] * 3] * 12
HEALTH = ["ill" if fever and rash else "well" for fever, rash, _ in BOXES]


def form(ticked, unticked, labels=True, **options):
    rows = [["fever", "rash", "cough"]]
    rows += [[ticked if box else unticked for box in boxes] for boxes in BOXES]
    if labels:
        rows = [[*row, label] for row, label in zip(rows, ["health", *HEALTH])]
    return written(rows, **options)


@pytest.mark.parametrize("blank", ["", "-", "NA", "#N/A"])
def test_one_or_blank_gives_the_model_of_one_or_zero_and_no_note(blank):
    save(form(1, 0))
    expected = saved()["models"]
    done = save(form(1, blank))
    assert saved()["models"] == expected
    assert accuracy(done) == 1 and done.stderr == ""


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("ticked, unticked", [(1, ""), (1, 0), (2, "NA"), (99, "0.0"), (-1, "")])
def test_any_number_but_0_is_a_tick_and_every_row_is_answered(ticked, unticked, separator):
    save(form(1, ""))
    done = load(form(ticked, unticked, labels=False, delimiter=separator))
    assert predictions(done) == HEALTH and done.stderr == ""


@pytest.mark.parametrize("zeros", [1, 9])
def test_a_few_typed_zeros_among_the_blanks_do_not_make_a_later_0_a_tick(zeros):
    save(form(1, "") + "0,0,0,well\n" * zeros)
    assert predictions(load(form(1, 0, labels=False))) == HEALTH


@pytest.mark.parametrize("zeros, blanks", [(10, 100), (8, 40)])
def test_more_zeros_than_that_are_told_from_blanks(zeros, blanks):
    save("passed,age,y\n" + "1,5,well\n" * 20 + "0,5,ill\n" * zeros + ",5,well\n" * blanks)
    assert predictions(load("passed,age\n1,5\n0,5\n,5\n")) == ["well", "ill", "well"]


def test_a_code_for_missing_that_training_met_is_no_tick():
    save("vip,y\n" + "1,a\n99,b\n" * 8 + "0,b\n")
    assert features_of("vip\n1\n99\n0\n") == [[1], [0], [0]]


@pytest.mark.parametrize("tick", [1, -1])
def test_at_load_a_negative_code_is_no_tick(tick):
    save(form(tick, ""))
    done = load(form(tick, -999, labels=False))
    assert predictions(done) == HEALTH and "-999 in" in done.stderr


@pytest.mark.parametrize("cells", [("0", "0", ""), ("1", "0", ""), ("1", "2", "")])
def test_a_blank_beside_0_or_two_numbers_is_a_gap(cells):
    done = classify("vip,size,y\n" + "%s,1,a\n%s,2,b\n%s,3,b\n" % cells * 4)
    assert done.stderr == "gaps, which count as what was usual in training: vip (4)\n"


def test_a_row_of_separators_among_the_data_keeps_its_place_though_it_gets_no_answer():
    save("a,b,y\n" + "1,2,low\n8,9,high\n" * 4)
    assert answers("a,b\n1,2\n,\n\n8,9\n,\n") == b"a,b,predicted\r\n1,2,low\r\n,,\r\n8,9,high\r\n"


# ---- The accounting format


@pytest.mark.parametrize(
    "amount, zero",
    [(" $%d.00 ", " $-   "), (" %d \u20ac ", " -   \u20ac "), ("CHF %d", "CHF \u2013")],
)
def test_a_dash_beside_a_currency_is_zero_and_a_dash_alone_is_a_gap(amount, zero):
    cells = [zero, amount % 30, amount % 60]
    assert save("fee,y\n" + "%s,a\n%s,b\n%s,b\n" % tuple(cells) * 4).stderr == ""
    assert features_of("fee,y\n%s,a\n" % zero) == [[0]]
    assert predictions(load("fee,y\n%s,a\n-,a\n" % zero)) == ["a"]
