"""How --load finds the model's columns in another table."""

import json
import random
import re
from pathlib import Path

import pytest
from command import (
    BODY,
    FLOWERS,
    FRUIT,
    FRUIT_ROWS,
    HEADER,
    IRIS,
    LIGHTS,
    accuracy,
    answers,
    classify,
    columns,
    load,
    predictions,
    prefixed,
    relabelled,
    result,
    save,
    saved,
    written,
)


def test_a_first_row_that_the_model_knows_is_never_lost():
    save("\n".join(FRUIT_ROWS))
    assert predictions(load("?,red,False\n5,green,False\n")) == ["yes", "no"]
    assert "taken for a header" in load("grams,hue,soft\n5,green,False\n").stderr
    save(prefixed("Fruit {i}", columns("\n".join(FRUIT_ROWS), 1, 2, 3)))
    assert predictions(load("Ann,red,True\nBob,green,False\n")) == ["yes", "no"]


def test_one_row_of_words_is_labelled_and_not_taken_for_a_header():
    save(columns(FRUIT, 1, 2, 3))
    assert predictions(load("red,False\n")) == ["yes"]
    assert predictions(load("ripe,colour\nFalse,green\n")) == ["no"]


@pytest.mark.parametrize("count", [100, 150])
def test_a_saved_model_labels_a_file_with_or_without_labels_and_header(count):
    text = HEADER + "".join(FLOWERS[:count])
    save(text)
    labelled = load(text)
    guesses = predictions(labelled)
    truth = columns(text, 4).split()[1:]
    share = sum(guess == label for guess, label in zip(guesses, truth)) / count
    assert len(guesses) == count and share > 0.9
    assert result(labelled).startswith("accuracy: %.3f" % share)
    for bare in (columns(text, 3, 1, 0, 2).upper(), columns(text[len(HEADER) :], 0, 1, 2, 3)):
        done = load(bare)
        assert predictions(done) == guesses and "accuracy" not in done.stdout


def test_a_load_follows_a_label_that_moved():
    save(columns(BODY, 4, 0, 1, 2, 3), "--label", "1")
    assert predictions(load(BODY, "--label", "5")) == predictions(load(columns(BODY, 0, 1, 2, 3)))


def test_columns_that_differ_only_in_case_are_kept_apart():
    save("t,T,kind\n" + "1,9,a\n9,1,b\n" * 4)
    assert predictions(load("T,t\n9,1\n")) == ["a"]
    assert "0 columns match the model's 't'" in load("T,kind\n9,a\n", status=1).stderr
    assert "label: T;" in classify("t,T\n" + "1,a\n9,b\n" * 4, "--label", "T").stdout


def test_a_file_without_an_ignored_column_is_not_shifted():
    numbered = relabelled("10", "20").replace("virginica", "30")
    save(prefixed("7", numbered), "--ignore", "1")
    assert "line 1, column 5: '10' looks like a label" in load(numbered, status=1).stderr
    assert "even those that it left out" in load("5,3,1,0\n", status=1).stderr
    assert predictions(load("7,5,3,1,0\n")) == ["10"]


def test_a_file_that_plainly_keeps_its_skipped_column_may_end_like_a_label():
    save(prefixed("Box {i}", "9.5,0,1\n1.5,1,0\n" * 4))
    assert predictions(load("Ann,9.5,0\nBob,1.5,1\n")) == ["1", "0"]


def test_an_index_is_not_read_in_the_place_of_a_feature():
    save(BODY)
    assert "column 1 has no name" in load(",0,1,2,3\n0,5.1,3.5,1.4,0.2\n", status=1).stderr


DOSES = "dose;ok\n" + "".join("0,%02d;%s\n" % (k, "yes" if k > 50 else "no") for k in range(1, 100))


@pytest.mark.parametrize(
    "text",
    [
        "dose\n0,10\n0,95\n0,85\n",
        '\ufeff"DOSE"\r\n\r\n0\r\n0,95\r\nNA\r\n1\r\n',
        "Doses, by hand\n\ndose\n0,10\n0,95\n0,85\n",
        'dose\n"0,10"\n"0,95"\n"0,85"\n',
        "dose\n0.10,no\n0.95,yes\n0.85,yes\n",  # Here dose is a title after all.
    ],
)
def test_one_column_of_decimal_commas_is_known_by_its_heading(text):
    save(DOSES)
    assert predictions(load(text)) == ["no", "yes", "yes"]


COLOURS = "colour,y\n" + "dark red,warm\nlight blue,cold\n" * 4


@pytest.mark.parametrize(
    "training, text, expected",
    [
        (COLOURS, "dark red\nlight blue\n", ["warm", "cold"]),
        (COLOURS, "colour\ndark red\nlight blue\n", ["warm", "cold"]),
        (COLOURS, "dark red,cold\nlight blue,cold\n", ["warm", "cold"]),
        (DOSES, "0,10\n0,95\n", ["no", "yes"]),
        (DOSES, "id,dose\n0,1\n1,0\n", ["yes", "no"]),
        ("2,0\n8,1\n" * 4, "2,5\n7,5\n", ["0", "1"]),
        ("2,0\n8,1\n" * 4, "2,1\n7,0\n", ["0", "1"]),
    ],
)
def test_a_line_is_one_cell_of_a_models_only_column_unless_it_ends_in_a_class(
    training, text, expected
):
    save(training)
    assert predictions(load(text)) == expected


@pytest.mark.parametrize(
    "text, expected",
    [
        ("dose\n0,10\n\n0,95\n\n", 'dose;predicted|"0,10";no|;|"0,95";yes|'),
        ("\n0.10\n\n0.95\n", ",|0.10,no|,|0.95,yes|"),
    ],
)
def test_an_empty_line_in_one_column_keeps_its_row_in_the_answers(text, expected):
    save(DOSES)
    assert answers(text).decode() == expected.replace("|", "\r\n")


def test_a_title_that_names_one_of_two_features_is_still_a_title():
    save("x,z,kind\n" + "1,9,a\n9,1,b\n" * 4)
    assert predictions(load("x\n1,9\n9,1\n")) == ["a", "b"]


def test_a_first_row_of_new_words_under_a_header_is_data():
    save("id,light,action\n" + prefixed("k{i}", LIGHTS))
    assert "new to the model in 1 of 3 rows" in load("id,light\nk1,pink\nk2,red\nk3,red\n").stderr


def test_a_file_that_is_one_column_off_is_refused_from_ten_rows_on_unless_the_flag_is_given():
    save("1,0,0\n2,1,0\n8,0,1\n9,1,1\n" * 2)
    rows = ["%d,1,0\n" % k for k in range(101, 111)]
    (remark,) = load("".join(rows[:9])).stderr.splitlines()
    assert remark.startswith("column 1 is far from its training values: its median is 105,")
    error = load("".join(rows), status=1).stderr
    assert re.match("error: column 1 is far .*--ignore.*--number", error)
    assert load("".join(rows), "--number", "1").stderr == ""


def test_a_refusal_names_every_column_that_is_in_another_unit():
    save("height,mass,kind\n" + "150,70,a\n160,71,a\n180,72,b\n190,73,b\n" * 2)
    error = load("height,mass\n" + "1.5,150\n1.8,160\n" * 5, status=1).stderr
    assert "height is far from its training values" in error and "also check mass" in error


@pytest.mark.parametrize("label, is_a_counter", [("b", False), ("", True)])
def test_the_far_end_of_a_training_table_is_not_far_but_with_no_labels_may_be_a_counter(
    label, is_a_counter
):
    tail = ["%d,%s\n" % (k, label) for k in range(500, 510)]
    save("size,kind\n" + "1,a\n2,a\n3,b\n" * 200 + "".join(tail))
    assert load("size,kind\n" + "".join(tail[:9]) * 2).stderr == ""
    # Ten new whole numbers with no label are just what next month's customers look like.
    text = "size,kind\n" + "".join(tail)
    remarks = load(text, status=int(is_a_counter)).stderr
    if is_a_counter:
        assert "if it is an ID" in remarks
    else:
        assert remarks == ""
    assert predictions(load(text, "--number", "size")) == ["b"] * 10


@pytest.mark.parametrize("gap", ["", "-999"])
@pytest.mark.parametrize("count, is_refused", [(1, False), (9, False), (10, True)])
def test_the_refusal_of_a_far_column_takes_ten_usable_cells_in_it(count, is_refused, gap):
    save("fee,size,kind\n" + ("20,1,a\n25,9,b\n" + ",1,a\n,9,b\n" * 4) * 5)
    text = "fee,size\n" + "60,1\n" * count + "%s,9\n" % gap * (47 - count)
    done = load(text, status=int(is_refused))
    assert "fee is far from its training values: its median is 60," in done.stderr
    assert len(predictions(done)) == (0 if is_refused else 47)


def test_a_far_column_of_few_cells_does_not_hide_one_of_many():
    save("fee,size,kind\n" + ("20,1,a\n25,9,b\n" + ",1,a\n,9,b\n" * 4) * 5)
    error = load("fee,size\n60,100\n" + ",100\n" * 9, status=1).stderr
    assert error.startswith("error: size is far") and "fee" not in error


def paid(amounts, unit=1):
    return written([["pay", "high"], *([pay / unit, abs(pay) > 40_000] for pay in amounts)])


def wages(count, rng):
    return [0 if k % 20 == 0 else round(rng.gauss(40_000, 8000)) for k in range(count)]


def test_pay_in_thousands_is_far_though_training_had_zeros_and_in_its_own_unit_is_answered():
    rng = random.Random(0)
    save(paid(wages(400, rng)))
    later = wages(100, rng)
    assert "error: pay is far from its training values" in load(paid(later, 1000), status=1).stderr
    assert "pay is far from its training values" in load(paid(later[:9], 1000)).stderr
    assert accuracy(load(paid(later))) > 0.95


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("largest, is_refused", [(0, False), (1, True), (999, True), (1000, False)])
def test_a_unit_has_shrunk_if_the_largest_size_is_above_0_and_under_a_thirtieth_of_the_usual(
    largest, is_refused, sign
):
    save(paid(sign * pay for pay in [0, 20_000, 45_000, 55_000] * 9))  # The mean is 30,000.
    done = load(paid([0] * 11 + [sign * largest]), status=int(is_refused))
    assert ("is far" in done.stderr) == is_refused


def test_a_dozen_small_values_of_a_skewed_column_are_answered():
    rng = random.Random(0)
    amounts = sorted(round(rng.lognormvariate(9, 2)) for _ in range(600))
    save(paid(rng.sample(amounts, 600)))
    assert 30 * amounts[11] < saved()["columns"][0]["usual"]
    done = load(paid(amounts[:12]))
    assert predictions(done) == ["False"] * 12 and done.stderr == ""


def test_a_column_that_never_varied_in_training_may_change():
    save("year,size,kind\n" + "2001,1,a\n2001,9,b\n" * 4)
    assert predictions(load("year,size\n" + "2031,1\n2031,9\n" * 5)) == ["a", "b"] * 5


@pytest.mark.parametrize(
    "sizes, is_far",
    [([141], True), ([59], True), ([139], False), ([100, 100, 300], False), ([0, 150, 150], True)],
)
def test_a_column_is_far_if_its_median_is_over_four_deviations_from_the_mean(sizes, is_far):
    save("size,kind\n" + "90,a\n100,b\n" * 4)
    kept = saved()
    kept["models"][0].update(means=[100], deviations=[10])
    Path("model.json").write_text(json.dumps(kept))
    assert ("is far" in load("size\n" + "\n".join(map(str, sizes))).stderr) == is_far


@pytest.mark.parametrize("start, stop", [(0, 150), (0, 50), (100, 150), (15, 16)])
def test_a_part_of_the_training_table_brings_no_note(start, stop):
    save(IRIS)
    assert load(HEADER + "".join(FLOWERS[start:stop])).stderr == ""
