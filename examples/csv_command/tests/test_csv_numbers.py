"""How the command reads numbers, and their decimal mark."""

import re

import pytest
from command import (
    BODY,
    IRIS,
    birds,
    classify,
    features_of,
    load,
    predictions,
    save,
    saved,
    table_of,
    with_cells,
)
from hypothesis import given, settings
from hypothesis import strategies as st

import iris
from csv_command.cells import to_number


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
    save(text)
    assert features_of(text) == flowers


@pytest.mark.parametrize(
    "cell, with_a_point, with_a_comma",
    [
        ("\u22122", -2, -2),
        ("+6.", 6, None),
        (".5e-300", 5e-301, None),
        ("1.200", 1.2, 1200),
        ("0.200", 0.2, None),
        ("1,200.5", 1200.5, None),
        ("1.200.000", None, 1_200_000),
        ("12,34,567.5", 1_234_567.5, None),
        ("1\u202f200,5 \u20ac", None, 1200.5),
        ("-R$ 5", -5, -5),
        ("$-5", -5, -5),
        ("$ (12.50)", -12.5, None),
        ("(18,7 %)", None, -0.187),
        ("36.6 \xb0C", 36.6, None),
        ("900 sq ft", 900, 900),
        ("Rs. 1,23,456", 123_456, None),
        ("Rp12.500", 12.5, 12_500),
        ("RM5", 5, 5),
        ("-15\xb0C", -15, -15),
        *[(word, None, None) for word in ["1,2,3", "1,200 000", "(5", "1_0", "inf"]],
        *[(code, None, None) for code in ["A11", "4th", "C1001", "INV 1234", "12A", "rs4680"]],
    ],
)
def test_a_cell_is_read_with_each_decimal_mark_that_fits_it(cell, with_a_point, with_a_comma):
    assert (to_number(cell, "."), to_number(cell, ",")) == (with_a_point, with_a_comma)


@given(st.decimals(-(10**9), 10**9, places=2), st.sampled_from([",.", ".,", " ,", "'."]))
@settings(derandomize=True, deadline=None, database=None)
def test_grouping_and_a_percent_sign_cost_no_bit(amount, marks):
    cell = f"{amount:,}".translate(str.maketrans(",.", marks))
    assert to_number(cell, marks[1]) == float(amount)
    assert to_number(cell + "%", marks[1]) == float(amount / 100)


def european(grams):
    return f"{grams:,}".replace(",", ".")


DRESSED = {
    "dollars": birds("${:,.2f}".format),
    "rupees": birds("\u20b9{:,}".format),
    "kroner": birds(lambda grams: f"{grams:,} kr".replace(",", " ")),
    "apostrophes": birds(lambda grams: f"{grams:,.2f}".replace(",", "\u2019")),
    "francs": birds(lambda grams: f"CHF {grams:,.2f}".replace(",", "\u2019")),
    "rupees in letters": birds("Rs{:,}".format),
    "kroner first": birds(lambda grams: "kr %d %03d,00" % divmod(grams, 1000), ";", ","),
    "grams": birds("{} g".format),
    "a unit with no space": birds("{}.0kg".format),
    "percent": birds("{}00%".format),
    "some in dollars": birds(lambda grams: "$%d" % grams if grams % 100 == 0 else grams),
    "euros": birds(lambda grams: european(grams) + " \u20ac", ";", ","),
    "reais": birds(lambda grams: "R$ %s,00" % european(grams), ";", ","),
}


@pytest.mark.parametrize("form", DRESSED)
def test_dressed_numbers_give_the_bare_files_model_and_answers_in_either_file(form):
    save(birds())
    bare = saved()["models"]
    expected = features_of(birds())
    assert features_of(DRESSED[form]) == expected
    assert save(DRESSED[form]).stderr == ""
    assert saved()["models"] == bare
    assert features_of(DRESSED[form]) == features_of(birds()) == expected


def test_a_first_row_of_dressed_numbers_is_data_and_a_heading_like_one_is_not():
    assert table_of("$5,63 kg,a\n$6,64 kg,b\n$7,65 kg,c\n").names == []
    assert table_of("100 m,kind\n11.2,a\n12.5,b\n").names == ["100 m", "kind"]


@pytest.mark.parametrize("usual, other", [("{} g", "4 kg"), ("${}", "\u20ac4000")])
def test_a_number_in_another_unit_is_refused_in_training_and_at_load(usual, other):
    text = birds(usual.format)
    fault = "line 3, mass: %r is not a number in" % other
    assert fault in classify(with_cells(text, 1, other, 200), status=1).stderr
    save(text)
    assert fault in load("wing,mass\n20,\n20,%s\n" % other, status=1).stderr


def test_a_unit_may_be_singular():
    save(
        "wait,y\n"
        + "1 day,a\n"
        + "".join("%d days,%d\n" % (k, k < 9) for k in range(2, 30))
        + "1 day,a\n"
    )
    assert features_of("wait\n1 day\n3 days\n") == [[1], [3]]


@pytest.mark.parametrize(
    "rows, numbers",
    [
        ("1.125,a\n2,b\n3.375,b\n", [[1.125], [2], [3.375]]),
        ("99.125,a\n100,b\n", [[99.125], [100]]),
        ("2.241,0.5,a\n950,1,b\n", [[2.241, 0.5], [950, 1]]),
        ('"1,200",a\n900,b\n', [[1200], [900]]),
        ("33.368;38,05;a\n900;1;b\n", [[33368, 38.05], [900, 1]]),
        ("5.518;a\n0;b\n", [[5.518], [0]]),
    ],
)
def test_any_cell_settles_the_decimal_mark_and_so_do_commas_between_cells(rows, numbers):
    save(rows * 4)
    assert features_of(rows) == numbers


def test_a_column_that_is_not_used_may_show_a_decimal_comma_but_its_points_prove_nothing():
    text = "33.368;38,05;a\n900;1;b\n" * 4
    save(text, "--ignore", "2")
    assert features_of(text)[0] == [33368]
    save("dose;ok\n" + "0,900;no\n2,500;yes\n" * 4)
    assert features_of("day;dose\n24.12;1,125\n") == [[1.125]]


def test_percentages_with_and_without_their_sign_are_refused_in_one_file_or_in_two():
    error = classify("rate,y\n" + "10%,a\n0.3,a\n20,a\n80%,b\n" * 4, status=1).stderr
    assert "line 4, rate: '20' is not a number in '%'" in error
    save("rate,y\n" + "0,a\n20,a\n80,b\n" * 4)
    assert "'80%' is far below training's usual" in load("rate\n80%\n", status=1).stderr
    assert predictions(load("rate\n80%\n", "--number", "rate")) == ["a"]


def test_a_few_sizes_in_two_units_are_categories():
    text = "disk,y\n" + "64 GB,a\n128 GB,a\n256 GB,b\n" * 10 + "1 TB,b\n" * 2
    assert "read as categories: disk" in classify(text).stdout


def test_a_part_of_the_training_table_is_read_with_its_mark_though_it_does_not_settle_it():
    part = "33.368;1;a\n900;1;b\n"
    save(part * 4 + "900;38,05;b\n")
    assert features_of(part) == [[33368, 1], [900, 1]]


def test_a_short_file_must_not_leave_the_thousands_in_doubt():
    save("900;a\n1200;b\n" * 4)
    assert "line 1, column 1: '1.200' is ambiguous" in load("1.200\n", status=1).stderr
    assert predictions(load("1.200\n0.75\n")) == ["a", "a"]
    save("0.9,a\n1.2,b\n" * 4)
    assert predictions(load("1.200\n")) == ["b"]


def test_a_thousands_mark_is_refused_at_load_if_training_had_small_numbers():
    save("0.9,1,a\n1.2,1,b\n" * 4)
    assert "'1,200' is ambiguous" in load('"1,200",1\n', status=1).stderr


def test_a_mark_that_training_settled_stands_unless_its_values_speak_against_it():
    save("price;y\n" + "1,50 \u20ac;a\n40,50 \u20ac;b\n" * 4)
    assert "'1.200 \u20ac' is ambiguous" in load("price\n1.200 \u20ac\n", status=1).stderr
    assert features_of("price\n1,200 \u20ac\n") == [[1.2]]
    assert features_of("price\n1.25 \u20ac\n") == [[1.25]]
    save("price;y\n" + "901,50 \u20ac;a\n4040,50 \u20ac;b\n" * 4)
    assert features_of("price\n1.200 \u20ac\n") == [[1200]]
