"""classify_csv.py as a user runs it, on files as people save them."""

import csv
import importlib
import io
import json
import os
import re
import sys
import zipfile
from argparse import Namespace
from pathlib import Path

import pytest
from command import (
    BODY,
    FLOWERS,
    FROZEN,
    FRUIT,
    FRUIT_ROWS,
    HEADER,
    IRIS,
    classify,
    clean_result,
    columns,
    load,
    predictions,
    prefixed,
    relabelled,
    result,
    run,
    save,
    table_of,
    written,
)
from hypothesis import given, settings
from hypothesis import strategies as st

import classify_csv
import features
import iris
from table import Table

# ---- Reading a table


def test_a_quarter_of_each_class_is_held_out_and_the_table_adds_up():
    headline, _, *table = clean_result().splitlines()
    counts = [[int(cell) for cell in row.split()[1:]] for row in table]
    right = sum(counts[k][k] for k in range(3))
    assert [sum(row) for row in counts] == [12, 12, 12]
    assert right > 31
    assert headline == "accuracy: %.3f (majority-class baseline 0.333, on 36 rows)" % (right / 36)


LIGHTS = "red,stop\ngreen,go\namber,wait\n" * 8
SAME_TABLE = {
    "no header": BODY,
    "semicolons": IRIS.replace(",", ";"),
    "bars": IRIS.replace(",", "|"),
    "tabs": IRIS.replace(",", "\t"),
    "doubled tabs": IRIS.replace(",", "\t").replace("\t1.4", "\t\t1.4"),
    "commas padded with tabs": IRIS.replace(",", ",\t"),
    "aligned with spaces": BODY.replace(",", "  ").replace("\n5", "\n   5"),
    "aligned, with decimal commas": BODY.replace(",", " ").replace(".", ","),
    "decimal commas": IRIS.replace(",", ";").replace(".", ","),
    "decimal commas, no header": BODY.replace(",", ";").replace(".", ","),
    "decimal commas and tabs": BODY.replace(",", "\t").replace(".", ","),
    "quoted decimal commas": re.sub(r"(\d)\.(\d)", r'"\1,\2"', IRIS),
    "three decimals": re.sub(r"(\d)\.(\d)", r"\1,\g<2>00", IRIS.replace(",", ";")),
    "exponents": re.sub(r"(\d)\.(\d)", "\\1\\2e\u22121", IRIS),
    "BOM": "\ufeff" + BODY,
    "CRLF": IRIS.replace("\n", "\r\n"),
    "empty rows": "\n" + IRIS.replace("\n", "\n\n,,,,\n", 9),
    "empty last column": IRIS.replace("\n", ",\n"),
    "spaces round the commas": IRIS.replace(",", " , "),
    "title": "Irises of 1936\n\n" + IRIS,
    "title with a comma": "Irises, 1936\n" + IRIS,
    "title over spaces": "Irises of 1936\n" + IRIS.replace(",", " "),
    "padded title": "Irises,,,,\n" + BODY,
    "repeated header": HEADER + "".join(FLOWERS[:70]) + HEADER + "".join(FLOWERS[70:]),
    "a column named Na": IRIS.replace("sepal_width", "Na"),
    "letter case": IRIS[:-10] + "VIRGINICA\n",
    "an unnamed index": "," + HEADER + prefixed("{i}"),
    "row numbers": prefixed("{i}"),
    "row numbers with a gap": prefixed("{i}").replace("\n150,", "\n170,"),
    "an index that pandas named": "Unnamed: 0," + HEADER + prefixed("{i}7"),
    "two such indexes": "Unnamed: 0.1,Unnamed: 0," + HEADER + prefixed("{i},{i}7"),
    "R's row names": HEADER + prefixed('"{i}"'),
    "pandas' header": "0,1,2,3,4\n" + BODY,
    "pandas' header and index": ",0,1,2,3,4\n" + prefixed("{i}"),
    "pandas' header, joined": "0,1,2,3,0\n" + BODY,
    "a tab at the end of each line": IRIS.replace("\n", "\t\n"),
    "R's row names, unquoted": HEADER + prefixed("{i}"),
    "dates in words": prefixed("1 June 1936").replace("June", "July", 70),
    "pandas' header and a name": "0,1,2,3,kind\n" + BODY,
    "cells with bars": prefixed("a|b|c|d|e|f{i}"),
    "cells with semicolons": "tags," + HEADER + prefixed("a;{i}"),
    "a cell of two lines": prefixed('"one,\ntwo {i}"'),
    "names": prefixed("Flower {i}"),
    "dates that repeat": prefixed("1936-06-01").replace("06-01", "06-02", 70),
    "one word throughout": prefixed("Gaspe"),
}


@pytest.mark.parametrize("form", SAME_TABLE)
def test_a_file_as_people_save_it_gives_the_clean_result(form):
    done = classify(SAME_TABLE[form])
    assert result(done) == clean_result()
    assert "dropped 0 rows" in done.stdout


@pytest.mark.parametrize("form", [form for form in SAME_TABLE if "decimal" in form] + ["exponents"])
def test_decimal_commas_and_exponents_give_the_very_numbers(form):
    # Standardizing would hide a 5,1 that was read as 51, so the final result cannot show this.
    flowers, _ = iris.load()
    assert list(table_of(SAME_TABLE[form]).numbers([0, 1, 2, 3]).values()) == flowers


def test_addresses_over_two_lines_are_cells_and_a_stray_quote_like_them_is_pointed_out():
    rows = [[i % 2 * 9, "%d Main St, Apt 0\nTown, IL" % i, "ab"[i % 2]] for i in range(20)]
    done = classify(written([["x", "addr", "y"], *rows], lineterminator="\n"))
    assert "dropped 0 rows" in done.stdout and "accuracy: 1.000" in done.stdout
    for separator in ",\t":
        stray = '1,"big,a\n2,big,b\n3,5",a\n' + "1,big,a\n2,big,b\n" * 4
        (remark,) = classify(stray.replace(",", separator)).stderr.splitlines()
        assert remark.startswith("quotes make one row of lines 1 to 3; if such a quote is stray")


@given(
    st.lists(st.tuples(*[st.text('a1 ,;|\t"\r\n', max_size=6)] * 3), min_size=1, max_size=6),
    st.integers(1, 3),
    st.sampled_from(",;|\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
@settings(derandomize=True, deadline=None, database=None, max_examples=500)
def test_a_table_from_a_csv_writer_gives_back_its_cells(rows, width, separator, quoting):
    rows = [row[:width] for row in rows]
    text = written(rows, delimiter=separator, quoting=quoting)
    Path("data.csv").write_bytes(text.encode())
    try:
        table = Table("data.csv", "utf-8", is_data=lambda cells: True)
    except ValueError as error:  # Cells of nothing but marks may well leave the shape in doubt.
        assert re.search("split as well|cells, not|no rows", str(error)), text
        return
    if table.separator == separator:
        rows = [[re.sub("\r\n?", "\n", cell).strip() for cell in row] for row in rows]
        assert list(table.rows.values()) == [row for row in rows if any(row)]


def test_quotes_show_the_separator_where_the_cells_are_full_of_another():
    table = table_of(written([["a,b", "c\td"], ["e", "f\tg"]]))
    assert [table.names, *table.rows.values()] == [["a,b", "c\td"], ["e", "f\tg"]]


def test_a_cell_of_200_000_characters_is_read():
    text = prefixed("Flower {i}").replace("Flower 9,", "long " * 40_000 + ",")
    assert result(classify(text)) == clean_result()


def test_a_header_of_words_may_recur_where_its_names_are_known():
    twice = columns(FRUIT, 1, 2, 3) * 2
    assert "on 16 rows" in save(twice, "--label", "eat").stdout
    assert len(predictions(load(twice))) == 64


def test_a_header_is_the_cure_for_a_first_row_that_recurs():
    done = classify("light,action\n" + LIGHTS)
    assert result(done).splitlines()[1].split()[3:] == ["go", "stop", "wait"]


def test_another_encoding_is_read_when_it_is_named():
    assert result(classify(IRIS, "--encoding", "utf-16", encoding="utf-16")) == clean_result()
    assert "cp1252 or utf-16" in classify(IRIS, encoding="utf-16", status=1).stderr
    assert "--encoding utf-16" in classify(IRIS, encoding="utf-16-le", status=1).stderr


def test_a_table_may_be_read_in_the_systems_own_encoding():
    Path("data.csv").write_text("size,kind\n1,a\n")
    assert Table("data.csv", None).rows == {2: ["1", "a"]}


def test_numbers_are_read_by_line_without_the_rows_that_lack_one():
    table = table_of("a\tb\tc\n1e-300\t\u22122\tx\n\t3\tx\n#N/A\t4\tx\n5\tNULL\tx\n.5\t+6.\tx\n")
    assert table.names == ["a", "b", "c"]
    assert table.numbers([0, 1]) == {2: [1e-300, -2], 6: [0.5, 6]}


@pytest.mark.parametrize(
    "text, names",
    [
        ("red,big,yes\nred,small,no\nblue,big,yes\n", []),
        ("hue,size,eat\nred,small,no\nblue,big,yes\n", ["hue", "size", "eat"]),
        ("ann,Oslo,red,no\nbob,Rome,red,yes\ncy,Bern,blue,no\n", []),
        ("red,size,no\nred,1,no\nblue,2,yes\n", ["red", "size", "no"]),
        ("0,1,2,yes\n0.5,1.5,2.5,yes\n", []),
        ("tags,hue\na|b,red\nc|d,blue\n", ["tags", "hue"]),
    ],
)
def test_a_first_row_is_data_if_its_words_recur(text, names):
    assert table_of(text).names == names


# ---- Features and labels


def test_the_report_says_what_became_of_every_column():
    rows = ["%s,%d,%d,site %d,%s" % (f[16:-1], i, i % 7, i, f[:15]) for i, f in enumerate(FLOWERS)]
    rows += ["setosa,150,0,x,NA,1,1,1", "setosa,151,0,x,1,?,1,1", ",152,0,x,1,1,1,1"]
    text = "kind,id,day,place,a,b,c,d\n" + "\n".join(rows)
    done = classify(text, "--label", "KIND", "--ignore", "3")
    assert done.stdout.splitlines()[:5] == [
        "label: kind; features: a, b, c, d",
        "skipped text or unnamed columns: place",
        "dropped 3 rows with missing values",
        "left out as row numbers: id",
        "left out by --ignore: day",
    ]
    assert result(done) == clean_result()


def test_row_numbers_are_used_where_they_are_the_only_feature():
    done = classify("".join("%d,%s\n" % (i, i < 20) for i in range(40)))
    assert "features: 1 columns" in done.stdout and "row numbers" not in done.stdout


def test_text_becomes_categories_and_a_missing_value_is_one_more():
    done = save(FRUIT)
    assert "dropped 0 rows with missing values\nread as categories: colour, ripe\n" in done.stdout
    assert "accuracy: 1.000" in done.stdout
    assert predictions(load("7,RED.,false\n7,NA,False\n")) == ["yes", "no"]


def test_a_new_value_is_none_of_the_categories():
    columns, _ = features.choose(table_of(FRUIT), 3, [])
    X = columns.read(table_of("1,red,True\n2,,False\n3,blue,?\n"))
    assert [list(x) for x in X.values()] == [
        [1, 0, 0, 1, 0, 1],
        [2, 1, 0, 0, 1, 0],
        [3, 0, 0, 0, 0, 0],
    ]
    save(FRUIT)
    assert "column 2 is new to the model in all 1 rows ('blue';" in load("3,blue,True\n").stderr


@pytest.mark.parametrize("values", ["2,4,5more", "Windows 2000,Office 2016,Office 2019"])
def test_a_column_of_a_few_numbers_and_words_is_a_category(values):
    rows = "%s,no\n%s,no\n%s,yes\n" % tuple(values.split(","))
    assert "read as categories: kind" in classify("kind,buy\n" + rows * 8).stdout


def test_row_numbers_out_of_order_are_pointed_out():
    backwards = "".join(reversed(prefixed("{i}").splitlines(keepends=True)))
    assert classify(backwards).stderr == "column 1 looks like an ID; if it is one, --ignore it\n"


def test_a_zero_among_three_decimals_is_no_sign_of_thousands():
    assert table_of("5.518,a\n0,b\n").numbers([0]) == {1: [5.518], 2: [0]}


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


def test_whole_numbers_are_one_class_however_they_are_written():
    done = classify(relabelled("1", "2").replace(",1\n", ",1.0\n", 9))
    assert result(done).splitlines()[1].split()[3:] == ["1.0", "2", "virginica"]


def test_a_class_of_one_row_is_pointed_out():
    done = classify(IRIS.replace("versicolor", "versicolour", 1))
    assert done.stderr == "line 52: no other row has the label 'versicolour'\n"


@pytest.mark.parametrize("classes, kind, models", [(10, "one-vs-one", 45), (11, "one-vs-rest", 11)])
def test_pairs_serve_up_to_ten_classes(classes, kind, models):
    save("".join("%d.5,%d\n" % (k, k) for k in range(classes)) * 4)
    saved = json.loads(Path("model.json").read_text())
    assert (saved["kind"], len(saved["models"])) == (kind, models)


@pytest.mark.parametrize("rows, terminal", [(1200, True), (1200, False), (12, True)])
def test_long_work_shows_progress_on_a_terminal(rows, terminal, capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    classify_csv.fit([[0.0] * 1000, [1.0] * 1000] * (rows // 2), ["a", "b"] * (rows // 2))
    assert ("Epoch 20/20" in capsys.readouterr().err) == (rows == 1200 and terminal)


# ---- Applying a saved model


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


def test_a_short_file_must_not_leave_the_thousands_in_doubt():
    save("900;a\n1200;b\n" * 4)
    assert "line 1, column 1: '1.200' is ambiguous" in load("1.200\n", status=1).stderr
    assert predictions(load("1.200\n0.75\n")) == ["a", "a"]
    save("0.9,a\n1.2,b\n" * 4)
    assert predictions(load("1.200\n")) == ["b"]


def test_a_large_rare_value_in_training_leaves_the_thousands_to_a_note():
    text = "1.500,a\n" * 99 + "90.000,b\n" * 4
    save(text)
    done = load(text)
    assert predictions(done)[0] == "a"
    (remark,) = done.stderr.splitlines()
    assert remark.startswith("line 1, column 1: '1.500' is ambiguous")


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


def test_a_dropped_row_is_named_by_line():
    save(IRIS)
    done = load(HEADER + "5,3,1,0,\n5,,1,0,setosa\n")
    assert done.stdout == "dropped 1 rows with missing values\nline 2: setosa\n"
    assert done.stderr == (
        "sepal_width is missing in 1 of 2 rows (blank; first on line 3);"
        " to answer those rows, fill it in or train with --ignore\n"
    )


def test_an_unknown_label_costs_the_score_and_not_the_predictions():
    save(FRUIT)
    done = load(FRUIT.replace("yes", "yes."))
    assert predictions(done) == ["yes", "yes", "no", "no"] * 8
    assert "accuracy" not in done.stdout
    assert done.stderr.startswith("no accuracy: line 2, eat: 'yes.' is none of the model's classes")


# ---- Saved files

# Format 1 of --save must open in every later version: never edit this model.
FORMAT_1 = """{
    "format": 1, "header": ["kind", "size"], "width": 2, "features": [1], "label": 0,
    "classes": {"big": "Big", "small": "Small"}, "majority": "big",
    "models": [{
        "format": 1, "eta": 0.1, "epochs": 20, "random_seed": 0, "print_progress": 0,
        "average": true, "standardize": true, "classes": ["big", "small"], "w": [-1.0], "b": 0.0,
        "lag": [0.0, 0.0], "seen": 8, "means": [5.0], "deviations": [2.0], "cost": [1],
        "converged": false
    }]
}"""


def test_a_format_1_file_opens_and_a_broken_one_is_refused():
    Path("model.json").write_text(FORMAT_1)
    assert predictions(load("4\n6\n")) == ["Small", "Big"]
    assert "3 columns, where" in load("1,2,3\n", status=1).stderr
    whole = json.loads(FORMAT_1)
    changes = [{"models": []}, {"format": 3}, {"features": [2]}]
    for broken in [FORMAT_1[:-9], "[]"] + [json.dumps({**whole, **change}) for change in changes]:
        Path("model.json").write_text(broken)
        assert "not a whole model" in load("4\n", status=1).stderr


@pytest.mark.parametrize(
    "change",
    [
        {"header": None},
        {"header": ["weight", 2, "ripe", "eat"]},
        {"categories": [[1, ["", 5, "red"]], [2, ["false", "true"]]]},
        {"categories": [[1, "abc"], [2, ["false", "true"]]]},
        {"classes": {"no": None, "yes": "yes"}},
        {"features": [0.0]},
        {"width": 4.0},
        {"header": ["weight", "colour"]},
    ],
)
def test_a_model_with_a_part_of_the_wrong_type_or_size_is_refused_in_one_line(change):
    save(FRUIT)
    saved = json.loads(Path("model.json").read_text())
    Path("model.json").write_text(json.dumps({**saved, **change}))
    (line,) = load(FRUIT, status=1).stderr.splitlines()
    assert line.startswith("error: model.json is not a whole model")


def test_a_format_1_file_of_three_classes_gives_the_labels_that_it_gave():
    # Commit 7c35874 wrote this file and gave these labels: never edit either.
    sizes = "size\n" + "".join("%d\n" % size for size in range(12))
    done = classify(sizes, "--load", str(FROZEN / "save_format_1.json"))
    assert predictions(done) == ["Small"] * 5 + ["Medium"] * 3 + ["Large"] * 4


def test_a_format_2_file_with_categories_opens_whole_and_gives_the_labels_that_it_gave():
    # Commit ec1decf wrote this file and gave these labels: never edit either.
    path = FROZEN / "save_format_2.json"
    fruit = "colour,grams\nred,10\nblue,10\n,10\nred,150\nblue,150\n,150\n"
    done = classify(fruit, "--load", str(path))
    assert predictions(done) == ["Cherry", "Plum", "Cherry", "Apple", "Plum", "Apple"]
    whole = classify_csv.load(path).to_dict()
    assert json.loads(json.dumps(whole)) == json.loads(path.read_text())


def test_a_saved_model_that_uses_pandas_index_and_two_spellings_of_1_gives_the_labels_it_gave():
    # Commit 054a133 wrote this file and gave these labels: never edit either.
    homes = "Unnamed: 0,rooms,area\n0,1,50.5\n1,1.0,50.5\n2,2,50.5\n3,3+,50.5\n"
    done = classify(homes, "--load", str(FROZEN / "save_with_an_index.json"))
    assert predictions(done) == ["Low", "High", "Low", "High"]


def test_a_saved_model_with_a_margin_and_01_for_1_opens_whole_and_gives_the_labels_that_it_gave():
    # Commit 8628545 wrote this file and gave these labels: never edit either.
    path = FROZEN / "save_with_a_margin.json"
    done = classify("code,member\n01,0\n1,0\n1,1\n1.0,1\n1.50,0\nA,1\n", "--load", str(path))
    assert predictions(done) == ["Low", "Low", "High", "High", "High", "Low"]
    whole = classify_csv.load(path).to_dict()
    assert json.loads(json.dumps(whole)) == json.loads(path.read_text())


def test_a_saved_model_with_mixed_scaling_gives_the_labels_that_it_gave():
    # Commit 4d29161 wrote this file and gave these labels: never edit either.
    rows = ["%d,%d,%s\n" % (g, g == 70, c) for g in (10, 70, 150) for c in ("red", "blue", "")]
    done = classify("".join(rows), "--load", str(FROZEN / "save_with_mixed.json"))
    assert predictions(done) == ["Cherry"] * 3 + ["Plum"] * 3 + ["Apple"] * 3


def test_train_and_apply_work_from_python(capsys):
    table = table_of(FRUIT)
    classify_csv.apply(table, classify_csv.train(table, 3, []), None)
    assert "line 2: yes\nline 3: yes\nline 4: no\n" in capsys.readouterr().out


def test_main_takes_the_arguments_that_it_first_took(capsys):
    Path("data.csv").write_text(FRUIT)
    options = {"label": None, "ignore": [], "encoding": "utf-8", "save": None, "load": None}
    classify_csv.main(Namespace(data="data.csv", **options))
    assert "accuracy: 1.000" in capsys.readouterr().out


RELEASED_NAMES = {
    "classify_csv": """OPTIONS Model load check_target save Dataset train gather learn fit apply
        check_lone_labels label_rows check_thousands known_labels describe report main
        Parser labels predict two_commands score_column moments""",
    "console": "UNPRINTABLE printable say note write python_command windows_word",
    "output": "BOM check_place replacing check_output write_answers as_written as_text quoted",
    "reports": """WEIGHTIEST DRESSED_NUMBER describe note_doubts report explain class_pulls
        scaled_weights SCORE WIDEST note_gaps note_far_columns""",
    "table": """MISSING NUMBER THOUSANDS AMBIGUOUS LIBSVM is_missing is_number to_number fold most
        find_separator evidence usual_length split_rows swallows_rows drop_doubled_tabs
        filled_length is_header is_pandas_header cells_of are_row_names note Table listing""",
    "features": """MAX_CLASSES MAX_CATEGORIES MAX_CELLS WHOLE MONTH DATE class_of labels category_of
        is_category is_row_number is_like_an_id Columns choose RARE NO_FEATURES default_label
        could_be_labels PANDAS_BLANK are_mostly_alone categories_in category_among""",
}


@pytest.mark.parametrize("module", RELEASED_NAMES)
def test_the_released_names_can_still_be_imported(module):
    assert set(RELEASED_NAMES[module].split()) <= set(vars(importlib.import_module(module)))


def test_a_save_replaces_a_model_and_no_other_file():
    Path("test.csv").write_text(BODY)
    assert "would overwrite" in classify(IRIS, "--save", "test.csv", status=1).stderr
    assert Path("test.csv").read_text() == BODY
    Path("model.json").write_text(FORMAT_1)
    save(IRIS)
    assert predictions(load("5,3,1,0\n")) == ["setosa"]


def test_a_failed_save_leaves_no_draft():
    Path("folder").mkdir()
    with pytest.raises(OSError):
        classify_csv.save({}, "folder")
    assert os.listdir() == ["folder"]


def test_a_console_that_cannot_print_a_label_does_not_cost_the_model():
    done = classify(relabelled("\u82b1", "b"), "--save", "model.json", console="ascii")
    assert "\\u82b1" in done.stdout
    assert predictions(load("5,3,1,0\n")) == ["\u82b1"]


def test_a_first_row_of_new_words_under_a_header_is_data():
    save("id,light,action\n" + prefixed("k{i}", LIGHTS))
    assert predictions(load("id,light\nk1,pink\nk2,red\nk3,red\n"))[1:] == ["stop", "stop"]


@pytest.mark.parametrize("line", ["@attribute name String", "1 2:3 4:5"])
def test_a_quoted_cell_does_not_make_the_file_another_format(line):
    assert table_of('x,note\n1,"see\n%s\nhere"\n' % line).names == ["x", "note"]


@pytest.mark.parametrize("cell", ["{i}%", "${i}.50", "{i} €", '"1,{i:03}.25"', '"1.{i:03},25"'])
def test_numbers_that_a_spreadsheet_has_dressed_are_pointed_out(cell):
    done = classify("price," + HEADER + prefixed(cell))
    assert "price is read as text; to use it as numbers, remove any currency" in done.stderr


@pytest.mark.parametrize(
    "text, remark",
    [
        (IRIS.replace("species", "predicted"), "predicted may hold a model's own answers"),
        (columns(IRIS, 4, 0, 1, 2, 3), "the label, petal_width, looks like a measurement"),
    ],
    ids=["answers", "measurement"],
)
def test_a_column_that_may_mislead_is_pointed_out(text, remark):
    assert remark in classify(text).stderr


def test_a_plain_table_brings_no_remark():
    assert classify(FRUIT).stderr == ""


# ---- Refusals

MEASURED = "x,z,label\n" + "1,2,a\n3,4,b\n" * 4
ARFF = "% Irises\n@RELATION iris\n@ATTRIBUTE length REAL\n@DATA\n" + BODY
REFUSALS = [
    (IRIS.replace("4.7", "oops", 1), [], "line 4, sepal_length: 'oops' is not a number"),
    (BODY.replace("3.5", "oops", 1), [], "line 1, column 2: 'oops' is not a number"),
    ("1,a\n2,b\n" * 3 + "two,b\n", [], "line 7, column 1: 'two' is not a number"),
    (IRIS.replace("4.7", "1e999", 1), [], "line 4, sepal_length: '1e999' is too large"),
    (IRIS.replace("4.7", '"4,700"', 1), [], "line 4, sepal_length: '4,700' is ambiguous"),
    ('"1,200",a\n"3,400",b\n' * 5, [], "line 1, column 1: '1,200' is ambiguous"),
    ("900;a\n1.200;b\n" * 5, [], "line 2, column 1: '1.200' is ambiguous"),
    (relabelled("1.1", "1.10"), [], "line 51, column 5: '1.10' and '1.1' are one number"),
    ("0,1,2\n" + "3,4,1\n5,6,2\n" * 4, [], "line 1 may be data or pandas' header"),
    ("a|b,yes\nc|d,no\n" * 4, [], "line 1 and the rest split as well at '|' as at ','"),
    ("29,64,10;200;x,no\n" * 4, [], "split as well at ';' as at ','"),
    ("a,b\n100,6.4,no\n7,1.5,yes\n", [], "line 1 has 2 cells, not 3"),
    ("x,2020,kind\n" + "1,2,a\n" * 4, [], "if it is the header, put a letter in each name"),
    (LIGHTS, [], "line 1 recurs on line 4, so it may be data or a header; add a header"),
    ("Exported,2024-01-05,\n" + MEASURED, [], "remove the title on line 1"),
    ("Exported,2024,by Ann\n" + MEASURED, ["--label", "label"], "remove the title on line 1"),
    ("Exported,today,\nBy,Ann,\n" + MEASURED, [], "remove the title on line 1"),
    ("Our,lights\nlight,action\n" + LIGHTS, [], "remove a total or a title"),
    ("Our,lights,\nid,light,action\n" + prefixed("k{i}", LIGHTS), [], "remove the title on line 1"),
    (MEASURED.replace("\n", "\ncm,kg,kind\n", 1), [], "or line 2 if it gives units"),
    (ARFF, [], "Weka's ARFF format, not a table; keep the rows below @data"),
    (
        "kind,size,mass\n"
        + "".join("%s,%d.5,%d.25\n" % ("ab"[i % 2], i % 16, i) for i in range(32)),
        [],
        "the last column, mass, has 32 values, most of them in one row only;"
        " give --label, which could be kind",
    ),
    (
        "weight,colour,ripe,eat,Remarks\n" + ",\n".join(FRUIT_ROWS) + ",\n",
        [],
        "Remarks, is empty; give --label, which could be weight or colour or ripe or eat",
    ),
    (
        "".join("%s,%d\n" % ("ab"[i % 2], i // 2) for i in range(202)),
        [],
        "has 101 classes, over the limit of 100; give --label, which could be column 1",
    ),
    ("+1 1:0.7 2:1\n-1 1:0.5 3:-1\n", [], "LIBSVM's index:value format, not a table"),
    (IRIS + "876,458,563,179,Total\n", [], "line 152: no other row has the label 'Total'"),
    ("Exported,today,,,\n" + BODY, [], "line 1, column 1: 'Exported' is not a number"),
    (IRIS.replace("4.7,", "", 1), [], "line 4 has 4 cells, not 5"),
    (IRIS.replace(",species", ""), [], "line 1 has 4 cells, not 5"),
    ("Irises, 1936\n" + BODY, [], "line 1 has 2 cells, not 5; mend it, or remove it if it is a"),
    (IRIS.replace("setosa", '"setosa', 1), [], "line 2: a quote is never closed"),
    (
        '1\t"Emma"\ta\n2\t"Dune" by the sea\tb\n',
        [],
        """line 2: the cell '"Dune" by the sea' goes on after its closing quote; remove its""",
    ),
    (HEADER, [], "no rows of data"),
    ("", [], "no rows of data"),
    (BODY.replace(",", ":"), [], "no column of numbers"),
    ("".join(FLOWERS[:50]), [], "too few classes or full rows in column 5"),
    ("".join("1,%d\n" % i for i in range(101)), ["--label", "2"], "101 classes"),
    (IRIS, ["--label", "colour"], "0 columns match 'colour'"),
    (IRIS, ["--ignore", "0"], "choose from a number from 1 to 5"),
    (IRIS, ["--encoding", "runes"], "unknown encoding"),
    (IRIS, ["--save", "data.csv"], "would overwrite the data"),
    (IRIS, ["--save", "absent/model.json"], "the folder absent, which does not exist"),
    (IRIS, ["--save", "."], "needs the name of a file"),
    (IRIS, ["--load", "absent.json"], "absent.json"),
    (IRIS, ["--colour"], "unrecognized arguments"),
]


@pytest.mark.parametrize("text, args, message", REFUSALS, ids=[case[2] for case in REFUSALS])
def test_an_error_is_one_line_that_names_the_cause(text, args, message):
    (line,) = classify(text, *args, status=1).stderr.splitlines()
    assert line.startswith("error: ") and message in line
    assert Path("data.csv").read_text() == text


def zipped(name):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(name, IRIS)
    return data.getvalue()


@pytest.mark.parametrize(
    "data, message",
    [
        (zipped("xl/workbook.xml"), "a workbook; open it in a spreadsheet, and save it as CSV"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "a workbook"),
        (zipped("iris.csv"), "a zip archive; unpack it"),
        (b"\x1f\x8b\x08\x00", "a gzip archive; unpack it"),
        (("% J\xf8rgen\n" + ARFF).encode("cp1252"), "ARFF"),
    ],
    ids=["xlsx", "xls", "zip", "gzip", "arff"],
)
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_file_of_another_kind_is_known_by_its_contents(data, message, encoding):
    Path("data.csv").write_bytes(data)
    error = run("data.csv", "--encoding", encoding, status=1).stderr
    assert message in error and "--encoding" not in error


def test_a_last_column_of_lone_labels_is_taken_if_the_user_names_it():
    text = "1,a\n" * 4 + "".join("%d,k%d\n" % (i, i) for i in range(9)) + "9,f\n" * 4
    assert "most of them in one row only" in classify(text, status=1).stderr
    assert "accuracy" in classify(text, "--label", "2").stdout


def test_a_few_mistyped_labels_in_the_last_column_bring_notes_and_no_refusal():
    done = classify("1,R\n9,M\n" * 4 + "1,Rr\n9,Mm\n9,N\n" + "1,R\n9,M\n" * 4)
    assert "accuracy" in done.stdout
    assert done.stderr.count("no other row has the label") == 3


def test_a_file_over_100_mb_is_refused():
    with open("big.csv", "wb") as file:
        file.truncate(100_000_001)
    assert "over the limit of 100 MB" in run("big.csv", status=1).stderr


def test_categories_that_would_fill_the_memory_are_refused():
    wide = features.Columns([], 1, None, [], {0: ["red"] * 500_001})
    with pytest.raises(ValueError, match="100 rows of 500001 features is over the limit"):
        wide.read(table_of("1\n" * 100))
