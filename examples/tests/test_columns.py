"""What classify_csv.py makes of each column, and what it says about each."""

import json
import math
import random
import re
from pathlib import Path
from statistics import pstdev

import pytest
from command import FLOWERS, FRUIT, HEADER, IRIS, classify, load, predictions, save

import reports
from multiclass import OneVsOne, OneVsRest
from perceptron import Perceptron

# ---- The weightiest columns


def weightiest(done):
    """Return each listed feature, with the class that it points to."""
    lines = done.stdout.partition("weightiest columns")[2].splitlines()[1:]
    return [(line.strip().split("  ")[0], line.partition("-> ")[2]) for line in lines]


def test_columns_are_ranked_by_weight_times_deviation_whatever_their_units():
    rng = random.Random(0)
    text = "tiny,noise,huge,kind\n"
    for _ in range(400):
        a, b, c = (rng.gauss(0, 1) for _ in range(3))
        text += "%f,%f,%f,%s\n" % (a / 1000, b, c * 1000, "up" if 3 * c > a else "down")
    assert weightiest(save(text))[:2] == [("huge", "up"), ("tiny", "down")]
    (saved,) = json.loads(Path("model.json").read_text())["models"]
    tiny, _, huge = Perceptron.from_dict(saved).w_
    assert abs(tiny) > 1000 * abs(huge)


@pytest.mark.parametrize(
    "kind, listed",
    [
        # The pairs ab, ac and bc pull a by -3, b by -2 and c by 5, on average.
        (OneVsOne, "size   4.00  -> C"),
        (OneVsRest, "size   2.00  -> C"),
    ],
)
def test_with_many_classes_the_weight_is_half_the_gap_between_the_pulls(kind, listed, capsys):
    X = [[0, 7], [0, 7], [4, 7], [4, 7]] * 3
    committee = kind(standardize=True).fit(X, list("aaaabbbbcccc"))
    weights = [1, 5, 5] if kind is OneVsOne else [1, 2, 5]
    for model, weight in zip(committee.models_, weights):
        model.w_ = [weight / pstdev([0, 4]), 0.0]
    reports.explain(committee, [], {0: "size", 1: "constant"}, {"a": "A", "b": "B", "c": "C"})
    assert capsys.readouterr().out.splitlines()[1:] == ["  " + listed]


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


def test_a_columns_figure_is_the_deviation_of_what_it_adds_to_the_score(capsys):
    X = [[1, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]
    committee = OneVsOne(standardize=True).fit(X, list("aabb"))
    committee.models_[0].w_ = [5.0, 3.0, 15.0]
    names = {j: "shop = %d" % j for j in range(3)}
    reports.explain(committee, [range(3)], names, {"a": "A", "b": "B"})
    listed = "  shop = 2  %5.2f  -> B" % pstdev([5, 5, 3, 15])
    assert capsys.readouterr().out.splitlines()[1:] == [listed]


def test_a_rare_value_does_not_speak_for_its_column():
    text = "size,smell,eat\n" + "1,Mild,no\n9,Mild,yes\n" * 200 + "9,Odd,no\n" * 3
    assert weightiest(classify(text)) == [("size", "yes"), ("smell = Mild", "yes")]


def test_a_flags_figure_goes_by_its_deviation_in_the_rows_of_each_pair(capsys):
    # Only the pair bc has a weight. Its rows give the flag a deviation of 2, so it pulls b by -2
    # and c by 2. Each class is in two pairs, which halves that.
    X, y = [[0], [0], [0], [0], [4], [4]], list("aabbcc")
    committee = OneVsOne(standardize="mixed").fit(X, y)
    for model, weight in zip(committee.models_, [0.0, 0.0, 1.0]):
        model.w_ = [weight]
    reports.explain(committee, [], {0: "flag"}, {"a": "A", "b": "B", "c": "C"}, X, y)
    assert capsys.readouterr().out.splitlines()[1:] == ["  flag   1.00  -> C"]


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


# ---- Codes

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


def test_the_flag_on_a_column_with_no_name_brings_a_note_whose_advice_works():
    rows = "1,5,a\n2,5,b\n" * 4
    (remark,) = classify(",size,kind\n" + rows, "--category", "1").stderr.splitlines()
    assert remark == "column 1 has no name, so --category cannot use it; name it in the header"
    assert "categories: code" in classify("code,size,kind\n" + rows, "--category", "1").stdout


def test_a_column_that_pandas_named_is_used_if_the_flag_names_it():
    done = classify("Unnamed: 0,size,kind\n" + "1,5,a\n2,5,b\n" * 4, "--category", "1")
    assert "read as categories: Unnamed: 0" in done.stdout


def test_columns_that_pandas_named_are_used_where_there_are_no_others():
    done = classify("Unnamed: 0,Unnamed: 1,kind\n" + "1,5,a\n9,2,b\n" * 4)
    assert "features: Unnamed: 0, Unnamed: 1" in done.stdout


# ---- Gaps and new values


def test_each_column_that_drops_rows_gets_one_line():
    rows = ["1,5,APAC", "2,,EMEA", "3,?,NA", "4,6,EMEA", "5,,APAC"] * 8
    text = "size,income,region\n" + "\n".join(rows)
    region, income = save(text).stderr.splitlines()
    assert region.startswith("region is missing in 8 of 40 rows ('NA'; first on line 4); ")
    assert income.startswith("income is missing in 24 of 40 rows (blank, '?'; first on line 3); ")
    assert "respell it" in region and "--ignore it" in income
    (income,) = load(text).stderr.splitlines()
    assert income.startswith("income is missing in 24 of 40 rows (blank, '?'; first on line 3); ")


def test_a_class_that_gaps_wipe_out_is_named():
    done = classify("size,kind\n" + "1,a\n9,b\n,Rare\n" * 4)
    assert "every row of the class 'Rare' is dropped" in done.stderr


def test_the_gaps_are_explained_even_where_they_leave_too_little_to_learn():
    done = classify("size,region\n" + "1,EMEA\n9,NA\n" * 4, status=1)
    assert done.stderr.startswith("region is missing in 4 of 8 rows ('NA'")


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


# ---- Columns that are unlike their training values


def test_a_file_that_is_one_column_off_brings_a_note():
    save("1,0,0\n2,1,0\n8,0,1\n9,1,1\n" * 2)
    (remark,) = load("101,1,0\n102,2,1\n").stderr.splitlines()
    assert remark.startswith("column 1 is far from its training values: its median is 101.5")


def test_another_unit_brings_a_note():
    save("height,kind\n" + "150,a\n160,a\n180,b\n190,b\n" * 2)
    assert "height is far from its training values" in load("height\n1.5\n1.8\n").stderr


@pytest.mark.parametrize(
    "sizes, is_far",
    [([141], True), ([59], True), ([139], False), ([100, 100, 300], False), ([0, 150, 150], True)],
)
def test_a_column_is_far_if_its_median_is_over_four_deviations_from_the_mean(sizes, is_far):
    save("size,kind\n" + "90,a\n100,b\n" * 4)
    saved = json.loads(Path("model.json").read_text())
    saved["models"][0].update(means=[100], deviations=[10])
    Path("model.json").write_text(json.dumps(saved))
    assert ("is far" in load("size\n" + "\n".join(map(str, sizes))).stderr) == is_far


@pytest.mark.parametrize("start, stop", [(0, 150), (0, 50), (100, 150), (15, 16)])
def test_a_part_of_the_training_table_brings_no_note(start, stop):
    save(IRIS)
    assert load(HEADER + "".join(FLOWERS[start:stop])).stderr == ""


# ---- A value that dwarfs its column

FROST = "temp,frost\n" + "".join("%d,%s\n" % (t % 30, t % 30 < 10) for t in range(300))


@pytest.mark.parametrize("cell", ["-9999", "999.9"])
def test_a_dwarfing_value_is_pointed_out_once_by_its_first_line_and_is_still_used(cell):
    text = FROST + f"{cell},False\n,False\n{cell},False\n"
    remark = f"line 302, temp: '{cell}' dwarfs that column; blank it if it means missing"
    for done in (save(text), load(text)):
        assert done.stderr.splitlines()[1:] == [remark]  # The first is about the blank.
        assert "dropped 1 rows" in done.stdout


def test_a_short_file_is_judged_with_the_spread_of_the_training_rows():
    save(FROST)
    assert load("temp\n5\n-9999\n20\n").stderr.startswith("line 3, temp: '-9999' dwarfs")
    assert load("temp\n5\n5.01\n29\n").stderr == ""


@pytest.mark.parametrize(
    "others, last, dwarfs", [(9, 49, True), (9, 48, False), (9, -41, True), (8, 999, False)]
)
def test_it_takes_ten_values_and_a_gap_of_over_five_spans_to_dwarf(others, last, dwarfs):
    text = "".join("%d,%s\n" % (k, k < 4) for k in [*range(others), last]) * 2
    assert ("dwarfs" in classify(text).stderr) == dwarfs
