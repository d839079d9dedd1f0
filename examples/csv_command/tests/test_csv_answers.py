"""The table of answers, and its scores."""

import csv
import json
import re
from itertools import cycle
from pathlib import Path

import pytest
from command import (
    IRIS,
    SIZES,
    answers,
    load,
    predictions,
    read_back,
    result,
    run,
    save,
    saved,
    table_of,
    written,
)
from hypothesis import given, settings
from hypothesis import strategies as st

from csv_command.answers import write_answers


def test_the_answers_are_the_table_with_the_listed_labels_and_the_score_is_still_printed():
    save(IRIS)
    listed = load(IRIS)
    written = load(IRIS, "--output", "answers.csv")
    rows = zip(IRIS.split(), ["predicted", *predictions(listed)])
    assert read_back() == [[*row.split(","), label] for row, label in rows]
    assert predictions(written) == []
    assert result(written) == result(listed)


@pytest.mark.parametrize(
    "text, expected",
    [
        ("1\n9\n", "1,small|9,large|"),
        ("1,\n9,\n", "1,,small|9,,large|"),
        ("size,id\nNA,007\n9.50,08\n", "size,id,predicted|NA,007,|9.50,08,large|"),
        ("size,id\n?,a\n", "size,id,predicted|?,a,|"),
        ("id;size\na,b;1,5\nc;9,5\n", 'id;size;predicted|"a,b";"1,5";small|c;"9,5";large|'),
        ('size id n\n1 "" "b"\n9 "a b" c\n', 'size id n predicted|1 "" b small|9 "a b" c large|'),
        ("size id\nNA a\n9 b\n", 'size id predicted|NA a ""|9 b large|'),
        (
            'size,id\n1,"a;=1+1;"\n9,"a\t=1"\n',
            'size,id,predicted|1,"a;\'=1+1;",small|9,"a\t\'=1",large|',
        ),
        ("size,id\n1,a =1+1\n", 'size,id,predicted|1,"a =1+1",small|'),
        ("id\tsize\na b\t1\nc\t\t9\n", "id\tsize\tpredicted|a b\t1\tsmall|c\t9\tlarge|"),
        ("id  size\n a    1\n b    9\n", "id size predicted|a 1 small|b 9 large|"),
        ("id, size\n a , 1\n", "id, size,predicted| a , 1,small|"),
        ('size, id\n1, "a, b"\n', 'size, id,predicted|1,"a, b",small|'),
        ('size,id\r\n1,"a\r\n""b"""\r\n', 'size,id,predicted|1,"a\r\n""b""",small|'),
        ('"id","size"\n"1",a,1\n"2",b,9\n', ",id,size,predicted|1,a,1,small|2,b,9,large|"),
        ("Sizes\n\nid,size\na,1\n\nid,size\nb,9\n", "id,size,predicted|a,1,small|b,9,large|"),
        ("\ufeffsize\n1\n", "\ufeffsize,predicted|1,small|"),
    ],
)
def test_the_answers_keep_the_cells_and_the_separator(text, expected):
    save(SIZES)
    assert answers(text).decode() == expected.replace("|", "\r\n")


@pytest.mark.parametrize("separator", ",;|\t ")
@given(st.lists(st.tuples(*[st.text('a1 ,;|\t"\n', max_size=5)] * 2), min_size=1, max_size=5))
@settings(derandomize=True, deadline=None, database=None, max_examples=100)
def test_the_answers_read_back_are_the_cells_and_the_answer(separator, pairs):
    rows = [["first", "size", "last"]] + [[first, "1", last] for first, last in pairs]
    table = table_of(written(rows, delimiter=separator, quoting=csv.QUOTE_ALL))
    labels = dict(zip(table.rows, cycle(["a b;c", ""])))
    write_answers(table, [], {"predicted": labels}, "answers.csv")
    expected = [row + [label] for row, label in zip(rows, ["predicted", *labels.values()])]
    assert len(expected) == len(rows)
    # A reader of aligned columns takes a run of spaces for one separator.
    assert read_back(delimiter=separator, skipinitialspace=separator == " ") == expected


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig"])
def test_the_answers_keep_the_encoding(encoding):
    save(SIZES.replace("large", "gro\xdf"))
    written = answers("id,size\n\xe9,9\n", "--encoding", encoding, encoding=encoding)
    assert written == "id,size,predicted\r\n\xe9,9,gro\xdf\r\n".encode(encoding)


def test_a_line_that_names_the_separator_is_heeded_and_kept():
    save(SIZES)
    assert (
        answers("sep=;\r\nsize;a,b\r\n9;c,d\r\n")
        == b'sep=;\r\nsize;"a,b";predicted\r\n9;"c,d";large\r\n'
    )
    assert answers("sep=;\nsize\n1\n") == b"sep=;\r\nsize;predicted\r\n1;small\r\n"


def test_new_answers_replace_the_old_columns_and_no_column_of_the_users():
    save(SIZES)
    old = "score for maths,size,score for small,predicted,note\n7,1,-4.0,large,a\n"
    answers(old)
    assert read_back() == [
        ["score for maths", "size", "note", "predicted"],
        ["7", "1", "a", "small"],
    ]
    answers(old, "--scores")
    assert read_back()[0] == ["score for maths", "size", "note", "score for small", "predicted"]


@pytest.mark.parametrize("answer", ["large", "LARGE", ""])
def test_earlier_scores_and_answers_are_replaced_and_a_users_last_score_is_not(answer):
    save(SIZES)
    answers("size,score for large,score for maths,predicted\n1,-0.250000,77,%s\n" % answer)
    assert read_back() == [["size", "score for maths", "predicted"], ["1", "77", "small"]]


@pytest.mark.parametrize("cell", ["", "0.250000"])
def test_a_column_of_scores_is_kept_if_it_names_no_class_of_the_model(cell):
    save(SIZES)
    answers("size,score for essay\n1,%s\n" % cell)
    assert read_back() == [["size", "score for essay", "predicted"], ["1", cell, "small"]]


@pytest.mark.parametrize(
    "heading, cell", [("predicted", "120.5"), ("Predicted", "ill"), ("score for small", "77")]
)
def test_a_users_own_column_under_such_a_heading_stops_the_output_and_only_that(heading, cell):
    save(SIZES)
    text = "size,%s\n1,%s\n" % (heading, cell)
    error = load(text, "--output", "answers.csv", status=1).stderr
    assert "would replace the column %s, which does not hold this model's" % heading in error
    assert not Path("answers.csv").exists()
    assert predictions(load(text)) == ["small"]


def test_a_label_that_is_named_predicted_is_kept():
    text = SIZES.replace("kind", "predicted")
    save(text, "--label", "predicted")
    answers("size,predicted\n1,large\n")
    assert read_back()[1] == ["1", "large", "small"]


def test_scores_sort_a_rare_class_to_the_top_though_every_answer_is_no():
    # No number of calls makes Yes the likelier class, but it grows more likely with each.
    text = "calls,churn\n"
    for calls, leavers in enumerate([0, 4, 8, 12]):
        text += ("%d,Yes\n" % calls) * leavers + ("%d,No\n" % calls) * (100 - leavers)
    save(text)
    answers("calls,id\n2,a\n0,b\n,c\n3,d\n1,e\n", "--scores")
    header, *rows = read_back()
    assert header == ["calls", "id", "score for Yes", "predicted"]
    assert rows.pop(2) == ["", "c", "", ""]
    assert [row[3] for row in rows] == ["No"] * 4
    assert [row[0] for row in sorted(rows, key=lambda row: float(row[2]))] == ["0", "1", "2", "3"]


@pytest.mark.parametrize(
    "rows, scores",
    [
        ("4,5;a\n9;b", ["0,250000", "-2,000000"]),
        ("4.5;0,5\n9;1,5", ["0.250000", "-2.000000"]),
        ("4;0,5\n9;1,5", ["0,500000", "-2,000000"]),
        ("4;1,200\n9;3,400", ["0.500000", "-2.000000"]),
        ("4;a\n9;b", ["0.500000", "-2.000000"]),
    ],
)
def test_a_score_is_the_decision_function_with_the_files_decimal_mark(rows, scores):
    save(SIZES)
    kept = saved()
    kept["models"][0].update(w=[-1], b=0, lag=[0, 0], means=[5], deviations=[2])
    Path("model.json").write_text(json.dumps(kept))
    answers("size;other\n" + rows, "--scores")
    assert [row[2] for row in read_back(delimiter=";")] == ["score for small", *scores]


def test_a_list_in_an_unused_column_does_not_give_the_scores_a_decimal_comma():
    save(SIZES)
    answers('size,items\n1,"3,7"\n', "--scores")
    assert re.fullmatch(r"\d+\.\d+", read_back()[1][2])


def test_scores_are_refused_before_the_table_is_read_without_output_or_two_classes():
    save(IRIS)
    flags = ["absent.csv", "--load", "model.json", "--scores"]
    assert "give --output too" in run(*flags, status=1).stderr
    assert "two classes, and the model has 3" in run(*flags, "--output", "a.csv", status=1).stderr
