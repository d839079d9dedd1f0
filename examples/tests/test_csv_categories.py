"""Columns of words and codes."""

import json
from pathlib import Path

import pytest
from command import FRUIT, classify, load, predictions, save, table_of

from csv_command.choose import choose


def test_text_becomes_categories_and_a_missing_value_is_one_more():
    done = save(FRUIT)
    assert "dropped 0 rows with missing values\nread as categories: colour, ripe\n" in done.stdout
    assert "accuracy: 1.000" in done.stdout
    assert predictions(load("7,RED.,false\n7,NA,False\n")) == ["yes", "no"]


def test_a_new_value_is_none_of_the_categories():
    columns, _ = choose(table_of(FRUIT), 3, [], [])
    X = dict(columns.iter_rows(table_of("1,red,True\n2,,False\n3,blue,?\n")))
    assert [list(x) for x in X.values()] == [
        [1, 0, 0, 1, 0, 1],
        [2, 1, 0, 0, 1, 0],
        [3, 0, 0, 0, 0, 0],
    ]
    save(FRUIT)
    assert "column 2 is new to the model in all 1 rows ('blue';" in load("3,blue,True\n").stderr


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


def test_a_column_of_too_many_codes_is_refused_with_the_count_and_the_limit():
    rows = ["%d,%s\n" % (k, "ab"[k % 2]) for k in range(51)]
    assert "accuracy" in classify("".join(rows[:50]) + "NA,a\n", "--category", "1").stdout
    error = classify("".join(rows), "--category", "1", status=1).stderr
    assert "column 1 has 51 values, over the limit of 50" in error


def test_a_value_that_is_the_same_number_as_a_known_one_is_that_value():
    save(CHILDREN.replace("1,yes", "1.0,yes", 5), "--category", "children")
    assert json.loads(Path("model.json").read_text())["categories"] == [[0, ["0", "1", "2", "3+"]]]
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
    assert json.loads(Path("model.json").read_text())["categories"] == [
        [0, [padded, plain, "a", "b"]]
    ]
    done = load(f'code\n{padded}\n{plain}\n"{plain},00"\n{padded}.0\n')
    assert (predictions(done), done.stderr) == (["yes", "no", "no", "yes"], "")


def test_a_code_that_lost_its_zeros_is_still_the_known_one():
    save("code,y\n" + "007,yes\n7,no\n0205,yes\n" * 8, "--category", "code")
    done = load("code\n007\n7\n205\n")
    assert (predictions(done), done.stderr) == (["yes", "no", "yes"], "")


def test_two_spellings_of_a_number_count_once_against_the_limit_of_codes():
    text = "".join("%d,a\n0%d,b\n" % (k, k) for k in range(50)) * 4
    assert "read as categories" in classify(text, "--category", "1").stdout


def test_a_fraction_that_is_matched_under_another_spelling_brings_one_note():
    save("code,y\n" + "1.1,yes\n1.2,no\nA,yes\nB,no\n" * 8)
    assert load("code\n1.1\nA\n").stderr == ""
    done = load("code\n1.1\n1.10\n1.20\n")
    assert predictions(done) == ["yes", "yes", "no"]
    (remark,) = done.stderr.splitlines()
    assert remark.startswith("line 3, code: '1.10' is read as '1.1'; if those are two codes")


def test_the_flag_is_not_advised_for_a_column_with_too_many_values_for_it():
    rows = ["%d.5,%s\n" % (k, "ab"[k % 2]) for k in range(50)]
    assert "--category" in classify("".join(rows[1:]) + "oops,a\n", status=1).stderr
    error = classify("".join(rows) + "oops,a\n", status=1).stderr
    assert "'oops' is not a number" in error and "--category" not in error


def test_one_note_says_that_all_the_rows_are_new_in_a_column():
    save(FRUIT)
    (remark,) = load(FRUIT.replace("True", "1").replace("False", "0")).stderr.splitlines()
    assert remark.startswith("ripe is new to the model in all 32 rows ('0', '1'; first on line 2)")
    assert "as in training ('false', 'true')" in remark


def test_a_value_that_only_dropped_rows_have_is_new_at_load_and_not_in_training():
    text = FRUIT + "5,blue,True,\n,red,,yes\n"
    assert "new to the model" not in save(text).stderr
    remarks = load(text).stderr
    assert "colour is new to the model in 1 of 34 rows ('blue'; first on line 34)" in remarks
    assert "ripe is new" not in remarks  # That row gets no answer.
