"""Which columns the command learns from."""

import random
import re
from statistics import NormalDist, fmean, median

import pytest
from command import (
    FLOWERS,
    FRUIT,
    HEADER,
    SIZES,
    accuracy,
    answers,
    birds,
    classify,
    clean_result,
    columns,
    customers,
    load,
    prefixed,
    result,
    run,
    save,
    saved,
    written,
)

from words import WordPerceptron


def test_the_report_says_what_became_of_every_column():
    rows = ["%s,%d,%d,site %d,%s" % (f[16:-1], i, i % 7, i, f[:15]) for i, f in enumerate(FLOWERS)]
    rows += ["setosa,150,0,x,NA,,,", "setosa,151,0,x,-,?,,", ",152,0,x,1,1,1,1"]
    text = "kind,id,day,place,a,b,c,d,e\n" + ",\n".join(rows) + ","
    done = classify(text, "--label", "KIND", "--ignore", "3")
    assert done.stdout.splitlines()[:7] == [
        "label: kind; features: a, b, c, d",
        "left out as IDs (--number uses one): id",
        "left out by --ignore: day",
        "left out as text or dates: place",
        "left out as empty or all alike: e",
        "left out 1 rows with no label (''; first on line 154)",
        "left out 2 rows with no usable cell (first on line 152)",
    ]
    assert result(done) == clean_result()


def test_row_numbers_are_used_where_they_are_the_only_feature():
    done = classify("".join("%d,%s\n" % (i, i < 20) for i in range(40)))
    assert "features: 1 columns" in done.stdout and "row numbers" not in done.stdout


@pytest.mark.parametrize("values", ["2,4,5more", "Windows 2000,Office 2016,Office 2019"])
def test_a_column_of_a_few_numbers_and_words_is_a_category(values):
    rows = "%s,no\n%s,no\n%s,yes\n" % tuple(values.split(","))
    assert "read as categories: kind" in classify("kind,buy\n" + rows * 8).stdout


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_row_numbers_out_of_order_are_left_out_in_any_column(order):
    numbered = ["%d,%s" % (k * 7 % 150, flower) for k, flower in enumerate(FLOWERS)]
    done = classify(columns("".join(numbered), *order, 2, 3, 4, 5))
    assert "row numbers (--number uses one): column %d\n" % (order.index(0) + 1) in done.stdout
    assert result(done) == clean_result()


@pytest.mark.parametrize(
    "heading, order, is_learnt",
    [("mark", (1, 0), True), ("mark", (0, 1), False), ("Class rank", (0, 1), True)],
)
def test_distinct_marks_that_fill_half_their_range_are_row_numbers_only_in_the_first_column(
    heading, order, is_learnt
):
    marks = random.Random(0).sample(range(50, 101), 30)
    text = written([[heading, "group", "passed"], *([m, m % 2, m > 75] for m in marks)])
    assert ("row numbers" not in classify(columns(text, *order, 2)).stdout) == is_learnt


@pytest.mark.parametrize("heading, is_learnt", [("rank", True), ("row", False), ("frank", False)])
def test_a_shuffled_1_to_200_is_learnt_if_it_is_a_rank(heading, is_learnt):
    ranks = random.Random(0).sample(range(1, 201), 200)
    done = classify(written([["group", heading, "top"], *([r % 2, r, r <= 100] for r in ranks)]))
    assert (accuracy(done) > 0.9) == is_learnt


@pytest.mark.parametrize(
    "heading",
    ["CustomerId", "customer_id", "Customer ID", "id", "Customer No.", "Order #", "account_number"],
)
def test_an_id_that_gives_the_label_away_is_left_out_by_its_heading(heading):
    done = classify(heading + "," + HEADER + prefixed("15{i:03}713"))
    assert "left out as IDs (--number uses one): " + heading in done.stdout
    assert result(done) == clean_result()


@pytest.mark.parametrize(
    "heading, cell",
    [
        ("paid", "{i}7"),
        ("ACID", "{i}7"),
        ("casino", "15{i:03}713"),
        ("shop_id", "7"),
        ("votes_no", "{i}7"),
        ("Reynolds number", "2{i:03}.5"),
        ("lines of code", "{i}7"),
    ],
)
def test_a_heading_makes_no_id_or_code_by_its_last_letters_or_against_its_cells(heading, cell):
    summary = classify(heading + "," + HEADER + prefixed(cell)).stdout.splitlines()
    assert summary[0].startswith("label: species; features: %s, " % heading)
    assert summary[1].startswith("accuracy: ")


def measured(heading, values, **options):
    """Return a table in which these values, in their order, decide the label."""
    middle = median(values)
    rows = [[k % 3, value, "high" if value > middle else "low"] for k, value in enumerate(values)]
    return written([["group", heading, "level"], *rows], **options)


def drawn(digits):
    return random.Random(0).sample(range(10 ** (digits - 1), 10**digits), 200)


@pytest.mark.parametrize("heading, digits", [("Cell number", 5), ("Visitor nr", 4), ("NO", 3)])
def test_distinct_numbers_under_such_a_heading_are_ids_in_any_order_unless_the_flag_is_given(
    heading, digits
):
    for values in (sorted(drawn(digits)), drawn(digits)):
        done = classify(measured(heading, values))
        assert "left out as IDs (--number uses one): " + heading in done.stdout
    assert accuracy(classify(measured(heading, drawn(digits)), "--number", heading)) > 0.9


@pytest.mark.parametrize("distinct, is_learnt", [(180, False), (179, True)])
def test_serial_numbers_must_be_distinct_in_nine_rows_of_ten(distinct, is_learnt):
    values = (drawn(5)[:distinct] * 2)[:200]
    assert (accuracy(classify(measured("Cell number", values))) > 0.9) == is_learnt


@pytest.mark.parametrize("is_shuffled", [False, True], ids=["two rows swapped", "in no order"])
def test_without_their_numbers_later_customers_get_the_printed_accuracy(is_shuffled):
    rng = random.Random(0)
    header = ["Customer No", "calls", "left"]
    printed, delivered = [], []
    for _ in range(6):
        rows = customers(rng, 10_000)
        rows[7], rows[8] = rows[8], rows[7]
        if is_shuffled:
            rng.shuffle(rows)
        done = save(written([header, *rows]))
        assert "left out as IDs (--number uses one): Customer No" in done.stdout
        printed.append(accuracy(done))
        delivered.append(accuracy(load(written([header, *customers(rng, 14_000)]))))
    assert fmean(printed) == pytest.approx(fmean(delivered), abs=0.05)


@pytest.mark.parametrize("separator, mark", [(",", "."), (";", ","), (";", ".")])
def test_fractions_under_id_are_a_measurement(separator, mark):
    text = measured("Pipe ID", [number / 1000 for number in drawn(5)], delimiter=separator)
    assert accuracy(classify(text.replace(".", mark))) > 0.9


@pytest.mark.parametrize("cell", ["7{i:03}.0", '"7,{i:03}"', "1.{i:03}E+17", "A1.{i}"])
def test_a_point_or_a_comma_alone_does_not_make_an_id_a_measurement(cell):
    done = classify("id," + HEADER + prefixed(cell))
    assert "left out as IDs" in done.stdout and result(done) == clean_result()


def subjects(numbers, spelling, rng):
    """Return 25 readings for each subject in turn. The first eight of sixteen are ill."""
    rows = [["subject_id", "reading", "health"]]
    for k in numbers:
        is_ill = k % 16 < 8
        for _ in range(25):
            rows.append([spelling % (k + 1), round(rng.gauss(is_ill, 1), 2), is_ill])
    return written(rows)


@pytest.mark.parametrize("spelling", ["%d", "S%02d"])
def test_subjects_with_one_diagnosis_each_are_left_out_and_new_ones_get_the_printed_share(spelling):
    rng = random.Random(0)
    done = save(subjects(range(16), spelling, rng))
    assert "left out as IDs (--category uses one): subject_id" in done.stdout
    delivered = accuracy(load(subjects(range(16, 48), spelling, rng)))
    best = NormalDist().cdf(0.5)  # The two classes lie one deviation apart.
    assert [accuracy(done), delivered] == pytest.approx([best, best], abs=0.08)


@pytest.mark.parametrize("is_sorted_by_class", [False, True])
def test_shops_that_come_in_turn_with_both_labels_are_categories(is_sorted_by_class):
    rows = [[k, (k + (i >= 18)) % 2] for k in range(12) for i in range(20)]
    if is_sorted_by_class:
        rows.sort(key=lambda row: row[1])
    assert "being codes" in classify(written([["shop_id", "sold"], *rows])).stdout


@pytest.mark.parametrize("is_alone", [False, True])
@pytest.mark.parametrize(
    "heading, cell, count, flag",
    [
        ("name", "Guest {}", 80, "--category"),
        ("name", "Guest {}", 200, None),
        ("took", "1:{:03}:30", 200, None),
        ("id", "C{}", 200, None),
        ("id", "7{}3", 200, "--number"),
    ],
)
def test_a_column_that_is_left_out_is_offered_a_flag_only_if_that_works(
    heading, cell, count, flag, is_alone
):
    rows = [[cell.format(k), k % 2, k % 3] for k in range(count)]
    text = written([[heading, "y", "x"], *rows])
    flags = ["--label", "y", "--ignore", "x"] if is_alone else ["--label", "y"]
    done = classify(text, *flags, status=int(is_alone))
    assert re.findall("--number|--category", done.stdout + done.stderr) == ([flag] if flag else [])
    if flag:
        assert "features: " + heading in classify(text, *flags, flag, heading).stdout


def places(heading, count):
    """Return a table of so many numbered places, of which every other one buys."""
    rows = [[10_001 + 37 * k, "yes" if k % 2 else "no"] for k in range(count)]
    return written([[heading, "buys"], *rows * 10])


@pytest.mark.parametrize(
    "heading, count",
    [("zip", 12), ("ZIP Code", 40), ("postcode", 2), ("store_id", 3), ("ProductCode", 20)],
)
def test_postal_codes_and_a_few_other_codes_are_categories_unless_the_flag_is_given(heading, count):
    done = classify(places(heading, count))
    assert "being codes (--number uses one as amounts): %s\n" % heading in done.stdout
    assert accuracy(done) == 1
    assert "categories" not in classify(places(heading, count), "--number", "1").stdout


@pytest.mark.parametrize(
    "heading, count", [("patient_id", 40), ("store_id", 21), ("sex_code", 2), ("unzip", 12)]
)
def test_other_numbers_that_repeat_are_amounts(heading, count):
    save(places(heading, count))
    assert saved()["features"] == [0]


def test_a_sorted_age_is_used_with_the_flag_that_its_line_names():
    text = "age,shoe,old\n" + "".join("%d,%d,%s\n" % (a, a % 3, a > 45) for a in range(20, 70))
    assert "left out as row numbers (--number uses one): age" in classify(text).stdout
    assert accuracy(classify(text, "--number", "age")) > 0.9


@pytest.mark.parametrize("cell", ["A{i}", "{i}th", "192.168.100.1{i}", "{i} Elm St, Apt 2"])
def test_codes_ordinals_and_addresses_stay_text(cell):
    rows = [[cell.format(i=i), i % 2, i % 2] for i in range(10, 100)]
    assert "text or dates (--category uses one): column 1" in classify(written(rows)).stdout


def dated(heading, dates, rng):
    """Return 300 rows with these dates, which tell nothing. The calls decide."""
    calls = [round(rng.gauss(0, 1), 2) for _ in range(300)]
    return written([[heading, "calls", "left"], *([rng.choice(dates), x, x > 0] for x in calls)])


@pytest.mark.parametrize(
    "heading, dates, later",
    [
        ("Period", [202610, 202611, 202612], [202701]),
        ("day", range(20261101, 20261129), range(20261201, 20261232)),
        ("period_code", [190001, 200002, 209912], [202701]),
        ("Period", ["202611.0", "202612.0", "", "-"], [202701]),
    ],
)
def test_dates_in_digits_are_left_out_and_the_next_month_is_answered(heading, dates, later):
    rng = random.Random(0)
    training = dated(heading, dates, rng)
    assert "left out as text or dates (--number uses one): %s\n" % heading in save(training).stdout
    assert accuracy(load(dated(heading, later, rng))) > 0.95
    assert "features: %s, calls" % heading in classify(training, "--number", heading).stdout


@pytest.mark.parametrize(
    "values",
    [
        range(190_000, 210_001, 101),
        *([202611, 202612, other] for other in (202613, 202600, 189912, 210001, 20261132, 2026)),
    ],
)
def test_numbers_that_are_not_all_dates_are_amounts(values):
    assert "features: price, calls\n" in classify(dated("price", values, random.Random(0))).stdout


def tickets(words, numbers):
    """Return a column of these words among so many numbers, beside one that decides."""
    cells = [*words, *range(330_000, 330_000 + 7 * numbers, 7)]
    rows = [[cell, k % 2, "ab"[k % 2]] for k, cell in enumerate(cells)]
    return written([["Ticket", "x", "y"], *rows])


def coded(count):
    return ["%s %d" % (["A/5", "PC", "STON/O2."][k % 3], 17_500 + k) for k in range(count)]


@pytest.mark.parametrize("words, numbers", [(60, 180), (51, 458)])
def test_numbers_among_many_codes_are_left_out_as_text(words, numbers):
    done = classify(tickets(coded(words), numbers))
    assert "left out as text or dates: Ticket\n" in done.stdout and accuracy(done) == 1


@pytest.mark.parametrize(
    "words, numbers",
    [
        (coded(50), 180),
        (coded(51), 459),
        (["<0.%d" % k for k in range(5, 65)], 180),
        (["1.%dK" % k for k in range(59, 119)], 180),
    ],
    ids=["50 codes", "a tenth", "limits", "thousands"],
)
def test_a_few_codes_or_any_words_for_amounts_are_still_refused_by_cell(words, numbers):
    error = classify(tickets(words, numbers), status=1).stderr
    assert "line 2, Ticket: %r is not a number" % words[0] in error


def test_many_pounds_among_kilograms_are_still_refused_by_cell():
    cells = ["%d %s" % (k, "kg" if k % 4 else "lb") for k in range(241)]
    assert "'0 lb' is not a number in 'kg'" in classify(tickets(cells, 0), status=1).stderr


def test_a_table_of_messages_is_sent_to_words_py_which_learns_it():
    rows = [["%s number %d" % (["win cash", "lunch"][k % 2], k), "ab"[k % 2]] for k in range(200)]
    error = classify(written([["message", "label"], *rows]), status=1).stderr
    assert "free text is not learnt here, but examples/words.py learns it" in error
    X, y = [text.split() for text, _ in rows], [label for _, label in rows]
    assert WordPerceptron(random_seed=0).fit(X[:100], y[:100]).score(X[100:], y[100:]) == 1
    assert (
        "words.py" not in classify("id,label\n" + prefixed("C{i}", "a\nb\n" * 9), status=1).stderr
    )


def test_a_plain_table_brings_no_remark():
    assert classify(FRUIT).stderr == ""


def test_the_flag_on_a_column_with_no_name_brings_a_note_whose_advice_works():
    rows = "1,5,a\n2,5,b\n" * 4
    (remark,) = classify(",size,kind\n" + rows, "--category", "1").stderr.splitlines()
    assert remark == "column 1 has no name, so no flag can use it; name it in the header"
    assert "categories: code" in classify("code,size,kind\n" + rows, "--category", "1").stdout


def test_a_column_that_pandas_named_is_used_if_the_flag_names_it():
    done = classify("Unnamed: 0,size,kind\n" + "1,5,a\n2,5,b\n" * 4, "--category", "1")
    assert "read as categories: Unnamed: 0" in done.stdout


def test_columns_that_pandas_named_are_used_where_there_are_no_others():
    done = classify("Unnamed: 0,Unnamed: 1,kind\n" + "1,5,a\n9,2,b\n" * 4)
    assert "features: Unnamed: 0, Unnamed: 1" in done.stdout


def test_the_commands_own_answers_are_never_learnt_from():
    clean = save(birds())
    answers(birds(), "--scores")
    error = run("answers.csv", status=1).stderr
    assert "predicted, holds a model's own answers; give --label, which could be kind\n" in error
    done = run("answers.csv", "--label", "kind")
    assert "own answers (--number uses one): score for small\n" in done.stdout
    assert "own answers (--category uses one): predicted\n" in done.stdout
    assert result(done) == result(clean)


def test_a_score_of_the_users_own_is_learnt_from():
    assert (
        "features: score for maths\n" in classify(SIZES.replace("size", "score for maths")).stdout
    )
