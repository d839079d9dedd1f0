"""How --load finds the model's columns in another table."""

import json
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
    classify,
    columns,
    load,
    predictions,
    prefixed,
    relabelled,
    result,
    save,
)


def test_a_first_row_that_the_model_knows_is_never_lost():
    save("\n".join(FRUIT_ROWS))
    assert load("?,red,False\n5,green,False\n").stderr.startswith("column 1 is missing in 1 of 2")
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
    accuracy = sum(guess == label for guess, label in zip(guesses, truth)) / count
    assert len(guesses) == count and accuracy > 0.9
    assert result(labelled).startswith("accuracy: %.3f" % accuracy)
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


def test_a_title_that_names_one_of_two_features_is_still_a_title():
    save("x,z,kind\n" + "1,9,a\n9,1,b\n" * 4)
    assert predictions(load("x\n1,9\n9,1\n")) == ["a", "b"]


def test_a_first_row_of_new_words_under_a_header_is_data():
    save("id,light,action\n" + prefixed("k{i}", LIGHTS))
    assert predictions(load("id,light\nk1,pink\nk2,red\nk3,red\n"))[1:] == ["stop", "stop"]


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
