"""What the command refuses, and how it says so."""

import io
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from command import (
    BODY,
    EXAMPLES,
    FLOWERS,
    FRUIT,
    FRUIT_ROWS,
    HEADER,
    IRIS,
    LIGHTS,
    classify,
    prefixed,
    relabelled,
    run,
    table_of,
)

from csv_command.columns import CategoryColumn
from csv_command.layout import Layout

MEASURED = "x,z,label\n" + "1,2,a\n3,4,b\n" * 4


ARFF = "% Irises\n@RELATION iris\n@ATTRIBUTE length REAL\n@DATA\n" + BODY


REFUSALS = [
    (IRIS.replace("4.7", "oops", 1), [], "line 4, sepal_length: 'oops' is not a number"),
    (BODY.replace("3.5", "oops", 1), [], "line 1, column 2: 'oops' is not a number"),
    ("1,a\n2,b\n" * 3 + "two,b\n", [], "line 7, column 1: 'two' is not a number"),
    (IRIS.replace("4.7", "<0.5", 1), [], "number that it stands for, as a blank would count as"),
    (IRIS.replace("4.7", "#N/A N/A", 1), [], "or blank it if it means missing"),
    (IRIS.replace("4.7", "1e999", 1), [], "line 4, sepal_length: '1e999' is too large"),
    (IRIS.replace("4.7", '"4,7"', 1), [], "line 4, sepal_length: '4,7' is ambiguous"),
    ("1.200;a\n3,400;b\n" * 5, [], "line 1, column 1: '1.200' is ambiguous"),
    ("1.125;a\n2;b\n" * 5, [], "line 1, column 1: '1.125' is ambiguous"),
    (IRIS + "\t" * 50_000 + "x\n", [], "line 152 has 1 cells, not 5"),
    (IRIS, ["--number", "1", "--category", "1"], "has both --number and --category"),
    (FRUIT, ["--number", "colour"], "line 2, colour: 'red' is not a number"),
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
    ("Exported,today,,,\n" + BODY, [], "or remove that line if it is a title"),
    ("age,Pets,,,,buys\n" + "30,1,a,b,c,no\n50,2,d,e,f,yes\n" * 4, [], "3 of its names are blank"),
    ("buys,x,note\nyes,1\nno,5\nno,6,late\n", [], "line 2 has 2 cells, not 3"),
    ("buys,x,note\n" + "yes,1\nno,5\nno,6,late\n" * 4, [], "8 rows have under 3 cells (first on"),
    ("size,done\n" + "1,x\n9,\n" * 8, [], "if a blank there is a class too, fill the blanks"),
    ("price,y\n" + "950 \u20ac,a\n2.241 \u20ac,b\n" * 4, [], "'2.241 \u20ac' is ambiguous"),
    ("price,y\n" + "950,a\n2.241,b\n" * 4, [], "line 3, price: '2.241' is ambiguous"),
    ("loss;y\n" + "-950;a\n-2.241;b\n" * 4, [], "line 3, loss: '-2.241' is ambiguous"),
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
    ("".join(FLOWERS[:50]), [], "too few classes or rows in column 5"),
    ("".join("1,%d\n" % i for i in range(101)), ["--label", "2"], "101 classes"),
    (IRIS, ["--label", "colour"], "0 columns match 'colour'"),
    (IRIS, ["--ignore", "0"], "choose from a number from 1 to 5"),
    (IRIS, ["--encoding", "runes"], "unknown encoding"),
    (IRIS, ["--save", "data.csv"], "would overwrite the data"),
    (IRIS, ["--save", "absent/model.json"], "the folder absent, which does not exist"),
    (IRIS, ["--save", "."], "needs the name of a file"),
    (IRIS, ["--save="], "each need the name of a file"),
    (IRIS, ["--output", "answers.csv"], "--output needs --load, so train with --save first"),
    (IRIS, ["--load", "absent.json"], "absent.json"),
    (IRIS, ["--colour"], "unrecognized arguments"),
]


@pytest.mark.parametrize("text, args, message", REFUSALS, ids=[case[2] for case in REFUSALS])
def test_an_error_is_one_line_that_names_the_cause(text, args, message):
    (line,) = classify(text, *args, status=1).stderr.splitlines()
    assert line.startswith("error: ") and message in line
    assert Path("data.csv").read_text() == text


@pytest.mark.parametrize("values, would_work", [(20, True), (300, False)])
def test_a_word_among_numbers_brings_advice_to_give_category_only_if_that_works(values, would_work):
    rows = "".join("%d.5,%d\n" % (k % values, k % 2) for k in range(300))
    text = "size,y\n" + rows + "many,1\n"
    error = classify(text, status=1).stderr
    assert "--ignore" in error and ("--category" in error) == would_work
    classify(text, "--category", "size", status=0 if would_work else 1)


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


def test_a_file_over_100_mb_is_refused():
    with open("big.csv", "wb") as file:
        file.truncate(100_000_001)
    assert "over the limit of 100 MB" in run("big.csv", status=1).stderr


def test_categories_that_would_fill_the_memory_are_refused():
    wide = Layout([], 1, None, [(0, CategoryColumn(["red"], [1]))] * 50_001)
    with pytest.raises(ValueError, match="1000 rows of 50001 features is over the limit"):
        next(wide.feature_rows(table_of("1\n" * 1000)))


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems do not enforce the limit.")
def test_a_table_too_large_for_the_memory_is_refused_in_one_line():
    Path("data.csv").write_text("1,a\n2,b\n" * 1_000_000)
    limited = ["sh", "-c", 'ulimit -v 150000; exec "$@"', "sh", sys.executable]
    done = subprocess.run([*limited, EXAMPLES / "classify_csv.py", "data.csv"], capture_output=True)
    (line,) = done.stderr.splitlines()
    assert line.startswith(b"error: data.csv is too large for the memory at hand")
