"""Columns of words and codes."""

import random

import pytest
from command import (
    FRUIT,
    accuracy,
    classify,
    features_of,
    load,
    predictions,
    save,
    saved,
    with_cells,
    written,
)


def test_text_becomes_categories_and_a_missing_value_is_one_more():
    done = save(FRUIT)
    assert "categories: colour, ripe\na gap is one more category in: colour (8)\n" in done.stdout
    assert accuracy(done) == 1
    assert predictions(load("7,RED.,false\n7,NA,False\n")) == ["yes", "no"]


def test_a_new_value_is_no_gap_and_counts_as_the_shares_as_does_a_gap_that_training_never_met():
    save(FRUIT)
    assert features_of("1,red,True\n2,,False\n3,blue,?\n") == [
        [1, 0, 0, 1, 0, 1],
        [2, 1, 0, 0, 1, 0],
        [3, 1 / 4, 1 / 2, 1 / 4, 3 / 4, 1 / 4],
    ]
    assert "column 2 is new to the model in 1 of 1 rows ('blue')" in load("3,blue,True\n").stderr


def test_a_dash_and_none_are_ordinary_words_among_categories():
    save("sign,pain,y\n" + "+,None,a\n0,Mild,b\n-,None,b\n" * 4)
    assert saved()["categories"] == [[0, ["+", "-", "0"]], [1, ["mild", "none"]]]


STORES = "store_type,buy\n" + "1,yes\n2,no\n3,yes\n4,no\n5,yes\n" * 8


CHILDREN = "children,buy\n" + ("0,no\n1,yes\n2,no\n" * 4 + "3+,yes\n") * 4


def test_twelve_shops_are_learnt_though_a_tenth_of_each_goes_the_other_way():
    rows = ["shop %d,%d\n" % (k, (k + (i >= 18)) % 2) for k in range(12) for i in range(20)]
    text = "shop,sold\n" + "".join(rows)
    save(text)
    assert "accuracy: 0.900" in load(text).stdout


@pytest.mark.parametrize("column", ["store_type", "STORE_TYPE", "1"])
def test_codes_are_learnt_as_categories_and_the_model_remembers_that(column):
    assert "read as categories: store_type" in save(STORES, "--category", column).stdout
    assert predictions(load("store_type\n5\n4\n3\n2\n")) == ["yes", "no", "yes", "no"]


def test_a_column_of_one_code_is_a_category_too_so_that_another_code_is_pointed_out():
    save("store,size,kind\n" + "7,1,a\n7,9,b\n" * 4, "--category", "store")
    assert "store is new to the model" in load("store,size\n8,1\n").stderr


def test_a_word_among_numbers_is_refused_with_its_count_and_the_flag_that_learns_it():
    error = classify(CHILDREN, status=1).stderr
    assert "'3+' is not a number (4 such in that column)" in error and "--category" in error
    assert "accuracy: 1.000" in classify(CHILDREN, "--category", "children").stdout


def test_a_column_of_codes_is_refused_if_the_50_commonest_fill_under_half_the_rows():
    rows = ["%d,%s\n" % (k, "ab"[k % 2]) for k in range(101)]
    assert "accuracy" in classify("".join(rows[:100]), "--category", "1").stdout
    error = classify("".join(rows), "--category", "1", status=1).stderr
    assert "column 1 has so many values that its 50 commonest fill under half the rows" in error


def towns(sizes):
    """Return a table in which the town decides, with so many rows for each town."""
    rng = random.Random(0)
    rows = [
        [rng.random(), "town %d" % k, k % 2] for k, size in enumerate(sizes) for _ in range(size)
    ]
    return written([["x", "town", "y"], *rows])


@pytest.mark.parametrize(
    "sizes", [[20] * 50 + [19], [400 // k for k in range(1, 81)]], ids=["51", "80"]
)
def test_a_column_of_over_50_words_keeps_the_commonest_and_one_value_for_the_rest(sizes):
    assert accuracy(save(towns(sizes))) > 0.9
    ((_, values),) = saved()["categories"]
    assert values[:50] == sorted("town %d" % k for k in range(50)) and len(values) == 51
    unknown = "x,town\n" + "0,town 50\n0,Oslo\n" * 5
    assert features_of(unknown) == [[0] * 51 + [1]] * 10
    assert load(unknown).stderr == ""


def test_surnames_are_left_out_though_each_occurs_twice():
    assert "text or dates: town" in classify(towns([2] * 200)).stdout


def test_a_word_that_fills_a_fifth_of_a_column_of_many_numbers_is_still_an_error():
    text = with_cells(
        "x,size,y\n" + "".join("1,%d,%d\n" % (k % 71, k % 2) for k in range(300)), 1, "lots", 5
    )
    assert "'lots' is not a number (60 such in that column)" in classify(text, status=1).stderr


def test_a_value_that_is_the_same_number_as_a_known_one_is_that_value():
    save(CHILDREN.replace("1,yes", "1.0,yes", 5), "--category", "children")
    assert saved()["categories"] == [[0, ["0", "1", "2", "3+"]]]
    done = load("children\n0.0\n1.0\n2.0\n01\n")
    assert (predictions(done), done.stderr) == (["no", "yes", "no", "yes"], "")


@pytest.mark.parametrize("codes", [("3.1", "3.10"), ("10000000000000001", "10000000000000000")])
def test_versions_and_long_codes_that_are_one_float_stay_apart(codes):
    text = "code,kind\n" + "%s,a\n%s,b\n" % codes * 8
    assert "accuracy: 1.000" in save(text, "--category", "code").stdout
    assert "is new to the model" in load("code\n9999999999999999.9\n").stderr


@pytest.mark.parametrize("padded, plain", [("01", "1"), ("007", "7"), ("+1", "1")])
def test_two_spellings_of_a_code_in_one_file_are_two_codes(padded, plain):
    text = "code,y\n" + f"{padded},yes\n{plain},no\n{plain}.0,no\nA,yes\nB,no\n" * 20
    assert "accuracy: 1.000" in save(text).stdout
    assert saved()["categories"] == [[0, [padded, plain, "a", "b"]]]
    done = load(f'code\n{padded}\n{plain}\n"{plain},00"\n{padded}.0\n')
    assert (predictions(done), done.stderr) == (["yes", "no", "no", "yes"], "")


def test_a_code_that_lost_its_zeros_is_still_the_known_one():
    save("code,y\n" + "007,yes\n7,no\n0205,yes\n" * 8, "--category", "code")
    done = load("code\n007\n7\n205\n")
    assert (predictions(done), done.stderr) == (["yes", "no", "yes"], "")


def test_a_fraction_with_another_zero_is_a_new_code_but_one_with_another_mark_is_not():
    save("code,y\n" + "1.1,yes\n1.2,no\nA,yes\nB,no\n" * 8)
    done = load("code\n1.1\n1.10\n1,2\n")
    assert "line 2: yes\nline 4: no\n" in done.stdout
    assert done.stderr.startswith("code is new to the model in 1 of 3 rows ('1.10')")


def test_the_flag_is_not_advised_for_a_column_with_too_many_values_for_it():
    rows = ["%d.5,%s\n" % (k, "ab"[k % 2]) for k in range(50)]
    assert "--category" in classify("".join(rows[1:]) + "oops,a\n", status=1).stderr
    error = classify("".join(rows) + "oops,a\n", status=1).stderr
    assert "'oops' is not a number" in error and "--category" not in error


def test_a_column_with_no_known_value_is_refused_from_ten_rows_on_and_can_be_ignored():
    save(FRUIT)
    lines = FRUIT.replace("True", "1").replace("False", "0").splitlines(keepends=True)
    error = load("".join(lines[:11]), status=1).stderr
    assert "no value of ripe, which has '0', '1' where training had 'false', 'true'" in error
    assert "--ignore" in error
    assert len(predictions(load("".join(lines[:11]), "--ignore", "ripe"))) == 10
    assert load("".join(lines[:10])).stderr.startswith("ripe is new to the model in 9 of 9 rows")


def test_a_seventh_month_is_answered_with_a_note():
    months = "Jan Feb Mar Apr May Jun".split()
    save("month,size,kind\n" + "".join(f"{month},1,a\n{month},9,b\n" * 2 for month in months))
    done = load("month,size\n" + "Jul,1\nJul,9\n" * 6)
    assert predictions(done) == ["a", "b"] * 6
    assert done.stderr.startswith("month is new to the model in 12 of 12 rows ('Jul')")


def test_a_value_that_only_rows_with_no_label_have_is_new_at_load_and_not_in_training():
    text = FRUIT + "5,blue,True,\n"
    assert save(text).stderr == ""
    assert "colour is new to the model in 1 of 33 rows ('blue')" in load(text).stderr


def test_the_rows_of_the_training_table_that_had_no_label_are_not_refused_for_new_values():
    later = "Apr,1,\nMay,9,\n" * 5
    save("month,size,y\n" + "Jan,1,a\nFeb,9,b\nJan,9,b\nFeb,1,a\n" * 4 + later)
    assert predictions(load("month,size,y\n" + later)) == ["a", "b"] * 5
