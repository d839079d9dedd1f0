"""Cells that cannot be used, and an accountant's zero, which only looks so."""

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


ERRORS = ["#N/DISP", "#SAKNAS", "#NEDOSTUPN\xdd", "#VALEUR !", "#R\xc9F\xa0!", "Err :502"]
ERRORS += ["Erro:502", "Fehler:502", "Feil:502", "Fel:502", "B\u0142\u0105d:522"]


def test_a_spreadsheets_errors_in_any_language_are_no_classes_and_no_numbers():
    rows = "".join("%s,1,a\n5,9,%s\n" % (error, error) for error in ERRORS)
    done = save("size,age,kind\n" + "1,1,a\n9,9,b\n" * 4 + rows)
    assert list(saved()["classes"]) == ["a", "b"]
    assert done.stderr.endswith("usual in training: size (%d)\n" % len(ERRORS))


def test_words_that_only_look_like_errors_are_classes():
    words = ["#FOOD", "#HR", "#IT", "#ITALY", "#OPS", "Fehler:404", "HTTP:503"]
    save("size,kind\n" + "".join("%d,%s\n" % row for row in enumerate(words)) * 4)
    assert sorted(saved()["classes"].values()) == words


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


OWED = "owed,late\n" + "".join("%d,%s\n" % (k, k > 1000) for k in range(0, 5000, 50))


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("zero", [" -   ", " -      ", "\u2013   ", " -\u2007\u2007 "])
def test_a_dash_with_three_spaces_after_it_is_zero_and_is_written_back_as_it_was(zero, separator):
    save(OWED)
    answers(written([["owed", "id"], [zero, "a"], [4000, "b"]], delimiter=separator))
    assert read_back(delimiter=separator)[1:] == [[zero, "a", "False"], ["4000", "b", "True"]]
    assert features_of("owed\n%s\n" % zero) == [[0]]


@pytest.mark.parametrize("zero", [" -   ", " -\u2007\u2007 "])
def test_such_zeros_give_the_model_of_typed_ones(zero):
    save(with_cells(OWED, 0, "0", 7))
    typed = saved()
    assert save(with_cells(OWED, 0, zero, 7)).stderr == ""
    assert saved() == typed


@pytest.mark.parametrize(
    "row",
    [
        "-,a",
        " -  ,a",
        "   -,a",
        "--    ,a",
        "-      |a",
        "-      a",
        '"-     " a',
        "-\u2007 ,a",
        "-\u2007\u2007 |a",
    ],
)
def test_any_other_dash_is_a_gap(row):
    save(OWED)
    separator = row[-2]
    done = load(separator.join(["owed", "id\n" + row + "\n4000", "b\n"]))
    assert predictions(done) == ["True"] and "no answer for 1 rows" in done.stderr


def test_among_words_and_labels_a_padded_dash_is_the_word_that_it_was():
    text = "sign,y\n" + "-,-\n" * 40 + "+,+\n" * 4
    save(text)
    plain = saved()
    save(text.replace("-", "-    ").replace("+", "+    "))
    assert saved() == plain
