"""How the command reads numbers, and their decimal mark."""

import re

import pytest
from command import BODY, HEADER, IRIS, classify, load, predictions, prefixed, save, table_of

import iris
from csv_command.marks import iter_numbers


@pytest.mark.parametrize(
    "text",
    [
        BODY.replace(",", " ").replace(".", ","),
        BODY.replace(",", "\t").replace(".", ","),
        BODY.replace(",", ";").replace(".", ","),
        re.sub(r"(\d)\.(\d)", r'"\1,\2"', IRIS),
        re.sub(r"(\d)\.(\d)", r"\1,\g<2>00", IRIS.replace(",", ";")),
        re.sub(r"(\d)\.(\d)", "\\1\\2e\u22121", IRIS),
    ],
    ids=["spaces", "tabs", "semicolons", "quotes", "three decimals", "exponents"],
)
def test_decimal_commas_and_exponents_give_the_very_numbers(text):
    # Standardizing would hide a 5,1 that was read as 51, so the final result cannot show this.
    flowers, _ = iris.load()
    assert list(dict(iter_numbers(table_of(text), [0, 1, 2, 3])).values()) == flowers


def test_numbers_are_read_by_line_without_the_rows_that_lack_one():
    table = table_of("a\tb\tc\n1e-300\t\u22122\tx\n\t3\tx\n#N/A\t4\tx\n5\tNULL\tx\n.5\t+6.\tx\n")
    assert table.names == ["a", "b", "c"]
    assert dict(iter_numbers(table, [0, 1])) == {2: [1e-300, -2], 6: [0.5, 6]}


def test_a_zero_among_three_decimals_is_no_sign_of_thousands():
    assert dict(iter_numbers(table_of("5.518,a\n0,b\n"), [0])) == {1: [5.518], 2: [0]}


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


@pytest.mark.parametrize("cell", ["{i}%", "${i}.50", "{i} €", '"1,{i:03}.25"', '"1.{i:03},25"'])
def test_numbers_that_a_spreadsheet_has_dressed_are_pointed_out(cell):
    done = classify("price," + HEADER + prefixed(cell))
    assert "price is read as text; to use it as numbers, remove any currency" in done.stderr
