"""How the command reads a table, as people save one."""

import csv
import re

import pytest
from command import (
    BODY,
    FLOWERS,
    FRUIT,
    HEADER,
    IRIS,
    LIGHTS,
    answers,
    classify,
    clean_result,
    columns,
    load,
    predictions,
    prefixed,
    result,
    save,
    saved,
    table_of,
    written,
)
from hypothesis import given, settings
from hypothesis import strategies as st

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
    "a line that names the separator": "sep=;\n" + IRIS.replace(",", ";"),
    "units, no header": re.sub(r"(\.\d)", r"\1 cm", BODY),
    "an empty column": "remarks," + HEADER + prefixed(""),
    "BOM": "\ufeff" + BODY,
    "CRLF": IRIS.replace("\n", "\r\n"),
    "empty rows": "\n" + IRIS.replace("\n", "\n\n,,,,\n", 9),
    "empty last column": IRIS.replace("\n", ",\n"),
    "spaces round the commas": IRIS.replace(",", " , "),
    "a space after each comma": BODY.replace(",", ", "),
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
    assert " rows with no" not in done.stdout


def test_addresses_over_two_lines_are_cells_and_a_stray_quote_like_them_is_pointed_out():
    rows = [[i % 2 * 9, "%d Main St, Apt 0\nTown, IL" % i, "ab"[i % 2]] for i in range(20)]
    done = classify(written([["x", "addr", "y"], *rows], lineterminator="\n"))
    assert "on 4 rows" in done.stdout and "accuracy: 1.000" in done.stdout
    for separator in ",\t":
        stray = '1,"big,a\n2,big,b\n3,5",a\n' + "1,big,a\n2,big,b\n" * 4
        (remark,) = classify(stray.replace(",", separator)).stderr.splitlines()
        assert remark.startswith("quotes make one row of lines 1 to 3; if such a quote is stray")


CELLS = st.text('a1 ,;|\t"\r\n', max_size=6)


@given(
    st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=6),
    st.sampled_from(",;|\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
@settings(derandomize=True, deadline=None, database=None, max_examples=500)
def test_a_table_from_a_csv_writer_gives_back_its_cells(pairs, separator, quoting):
    rows = [["first", "size", "last"], *([first, "1", last] for first, last in pairs)]
    table = table_of(written(rows, delimiter=separator, quoting=quoting))
    expected = [[re.sub("\r\n?", "\n", cell).strip() for cell in row] for row in rows]
    assert [table.names, *table.rows.values()] == expected


def test_quotes_show_the_separator_where_the_cells_are_full_of_another():
    table = table_of(written([["a,b", "c\td"], ["e", "f\tg"]]))
    assert [table.names, *table.rows.values()] == [["a,b", "c\td"], ["e", "f\tg"]]


def test_a_space_after_each_comma_makes_no_decimal_commas_of_whole_numbers():
    tight = "0,52,74\n1,78,51\n0,49,70\n1,81,55\n" * 3
    loose = tight.replace(",", ", ")
    assert save(loose, "--label", "1").stdout == classify(tight, "--label", "1").stdout
    assert list(saved()["classes"].values()) == ["0", "1"]
    assert answers(loose).replace(b" ", b"") == answers(tight)


def test_decimal_commas_between_spaces_may_include_one_that_ends_a_cell():
    table = table_of("1,5 2,5\n12, 3,5\n4,5 0,5\n")
    assert [*table.rows.values()] == [["1,5", "2,5"], ["12,", "3,5"], ["4,5", "0,5"]]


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


@pytest.mark.parametrize(
    "text, names",
    [
        ("red,big,yes\nred,small,no\nblue,big,yes\n", []),
        ("hue,size,eat\nred,small,no\nblue,big,yes\n", ["hue", "size", "eat"]),
        ("ann,Oslo,red,no\nbob,Rome,red,yes\ncy,Bern,blue,no\n", []),
        ("red,size,no\nred,1,no\nblue,2,yes\n", ["red", "size", "no"]),
        ("w,,a\nu,1,a\nv,8,b\nu,4,c\n", []),
        ("0,1,2,yes\n0.5,1.5,2.5,yes\n", []),
        ("tags,hue\na|b,red\nc|d,blue\n", ["tags", "hue"]),
    ],
)
def test_a_first_row_is_data_if_its_words_recur(text, names):
    assert table_of(text).names == names


@pytest.mark.parametrize("line", ["@attribute name String", "1 2:3 4:5"])
def test_a_quoted_cell_does_not_make_the_file_another_format(line):
    assert table_of('x,note\n1,"see\n%s\nhere"\n' % line).names == ["x", "note"]
