"""Which files the command replaces, and how."""

import errno
import os
import stat
from pathlib import Path

import pytest
from command import (
    IRIS,
    SIZES,
    answers,
    classify,
    load,
    save,
    table_of,
)

from csv_command.answers import write_answers
from csv_command.files import replacing


def test_a_failed_write_leaves_no_draft():
    Path("folder").mkdir()
    with pytest.raises(OSError), replacing("folder", "utf-8") as file:
        file.write("text")
    assert os.listdir() == ["folder"]


def test_a_draft_is_whole_on_disk_before_it_is_renamed(monkeypatch):
    synced = []
    monkeypatch.setattr(
        os, "fsync", lambda fd: synced.append((os.fstat(fd).st_size, os.path.exists("a")))
    )
    with replacing("a", "utf-8") as file:
        file.write("text")
    assert synced == [(4, False)]


@pytest.mark.parametrize(
    "data",
    [
        IRIS.encode(),
        b"PK\x03\x04\xff\x00",
        b"1,small\r\n",
        b"It went as we predicted\n",
        b"a,predicted,b\n",
        b"a\nb,predicted\n",
        b"Checked in May,\nsize,predicted\n1,small\n",
        b"size,predicted,kind\n1,small,large\n",
        b"month,actual,predicted\nMay,118,120\n",
        b"month,actual,predicted\nMay,118,\n",
        b"size,predicted\n" + b"1,small\n" * 1000 + b"5,ask again\n",
    ],
    ids=[
        "training",
        "docx",
        "no header",
        "prose",
        "not last",
        "not first",
        "a title added",
        "true labels added",
        "forecast",
        "form",
        "edited",
    ],
)
def test_the_answers_replace_no_file_of_another_kind(data):
    save(SIZES)
    Path("other").write_bytes(data)
    assert (
        "would overwrite other, but replaces only"
        in load(SIZES, "--output", "other", status=1).stderr
    )
    assert Path("other").read_bytes() == data


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", ["size\n1\n", "size id\n1 a\n", 'sep=;\nsize;"a\nb"\n1;c\n'])
def test_the_answers_replace_an_empty_file_and_then_themselves(text, encoding):
    save(SIZES)
    Path("answers.csv").touch()
    first = answers(text, "--encoding", encoding, encoding=encoding).decode(encoding)
    second = answers(text.replace("1", "9"), "--encoding", encoding, encoding=encoding)
    assert second.decode(encoding) == first.replace("1", "9").replace("small", "large") != first


@pytest.mark.parametrize(
    "earlier, cause",
    [
        ("size,notes,predicted\n1,rang twice,small\n", "a column that this table lacks ('notes')"),
        ("size,kind,predicted\n1,large,small\n", "a column that this table lacks ('kind')"),
        ("size,,predicted\n1,?,small\n", "a column that this table lacks ('')"),
        ("size;notes;predicted\n1;;small\n", "a column that this table lacks ('notes')"),
        ("size,,predicted\n1,rang twice,small\n", "a column that this table lacks ('')"),
        ("size,size,predicted\n1,2,small\n", "a column that this table lacks ('size')"),
        ("size,score for essay,predicted\n1,7,small\n", "lacks ('score for essay')"),
        ("size,predicted,notes\n1,small,rang twice\n", "'predicted' and nothing added"),
        ("size,predicted\n1,small,rang twice\n9,large\n9,large\n", "and nothing added"),
    ],
)
def test_earlier_answers_with_an_added_column_are_left_whole(earlier, cause):
    save(SIZES)
    Path("answers.csv").write_text(earlier)
    assert cause in load("size\n9\n", "--output", "answers.csv", status=1).stderr
    assert Path("answers.csv").read_text() == earlier


@pytest.mark.parametrize(
    "earlier",
    [
        "size,score for small,predicted\n1,2.5,small\n",
        "ID;Size;Predicted;;\n\na;1;SMALL;;\n",
        "size,,predicted\n1,,small\n",
    ],
    ids=["scores", "saved by a spreadsheet", "an empty column"],
)
def test_earlier_answers_with_only_known_columns_are_replaced(earlier):
    save(SIZES)
    Path("answers.csv").write_text(earlier)
    assert answers("id,size\nb,9\n") == b"id,size,predicted\r\nb,9,large\r\n"


def test_a_column_that_only_the_training_table_has_is_not_replaced():
    save("name,size,kind\n" + "Ann,1.5,small\nBob,9.5,large\n" * 4, "--ignore", "name")
    earlier = answers("name,size\nCy,1\n")
    assert "lacks ('name')" in load("size\n9\n", "--output", "answers.csv", status=1).stderr
    assert Path("answers.csv").read_bytes() == earlier


@pytest.mark.parametrize("heading", ["kind", "truth"])
@pytest.mark.parametrize("gap, other", [("", ""), ("?", "?"), ("NA", "large"), ("", "large")])
def test_labels_typed_into_the_gaps_of_the_labels_column_are_left_whole(gap, other, heading):
    save(SIZES)
    text = "size,%s\n1,%s\n9,%s\n" % (heading, gap, other)
    flags = ["--label", "2"] if heading == "truth" else []
    typed = answers(text, *flags).replace(b"1,%s," % gap.encode(), b"1,large,")
    Path("answers.csv").write_bytes(typed)
    assert "lose labels" in load(text, "--output", "answers.csv", *flags, status=1).stderr
    assert Path("answers.csv").read_bytes() == typed


@pytest.mark.parametrize("small, is_kept", [("NA", True), ("small", False)])
def test_a_typed_na_is_a_label_to_keep_only_if_it_is_a_class(small, is_kept):
    save(SIZES.replace("small", small).replace("large", "EMEA"))
    text = "size,kind\n1,\n9,EMEA\n"
    typed = answers(text).replace(b"1,,", b"1,NA,")
    Path("answers.csv").write_bytes(typed)
    load(text, "--output", "answers.csv", status=int(is_kept))
    assert (Path("answers.csv").read_bytes() == typed) == is_kept


@pytest.mark.parametrize(
    "rows",
    ["9,large\n", "1,small\n9,large\n2,\n8,\n", "1,small\n9,large\n2,small\n8,\n"],
    ids=["fewer rows, all labelled", "more rows", "more labels"],
)
def test_a_table_that_has_no_gap_in_its_labels_or_as_many_of_them_replaces_the_answers(rows):
    save(SIZES)
    answers("size,kind\n1,small\n9,large\n2,\n")
    assert answers("size,kind\n" + rows).count(b"\n") == 1 + rows.count("\n")


@pytest.mark.parametrize(
    "text", ["size\n1\n", "size,kind\n1,small\n", "size,kind\n1,\n", "size,kind\n1,?\n"]
)
def test_the_same_table_with_or_without_its_labels_replaces_its_answers(text):
    save(SIZES)
    assert answers(text, "--scores") != answers(text) == answers(text)


@pytest.mark.parametrize("text", ["1\n", "1\n9\n", "?,a\n1,b\n9,c\n"])
def test_the_refusal_to_replace_answers_with_no_header_names_the_header(text):
    save(SIZES)
    earlier = answers(text)
    assert "with a header" in load(text, "--output", "answers.csv", status=1).stderr
    assert Path("answers.csv").read_bytes() == earlier


def test_a_file_that_has_a_header_is_not_said_to_lack_one():
    save(SIZES)
    Path("other").write_text(SIZES)
    assert "has none" not in load(SIZES, "--output", "other", status=1).stderr
    Path("other").write_text("1.5,small\n9.5,large\n")
    assert "a header, and that file has none" in load(SIZES, "--output", "other", status=1).stderr


def test_a_training_table_whose_label_is_named_predicted_is_not_taken_for_answers():
    text = SIZES.replace("kind", "predicted")
    save(text, "--label", "predicted")
    Path("train.csv").write_text(text)
    assert "would overwrite" in load("size\n9\n", "--output", "train.csv", status=1).stderr
    assert Path("train.csv").read_text() == text


def test_a_workbooks_name_is_refused_for_the_answers():
    save(SIZES)
    assert "writes CSV, not a workbook" in load(SIZES, "--output", "a.XLSX", status=1).stderr
    assert not Path("a.XLSX").exists()


@pytest.mark.parametrize(
    "path, message",
    [
        ("data.csv", "would overwrite the data"),
        ("./model.json", "would overwrite the model"),
        ("link.csv", "would overwrite the data"),
        ("absent/answers.csv", "needs the folder absent, which does not exist"),
        (".", "needs the name of a file"),
    ],
)
def test_the_answers_go_only_where_they_do_no_harm(path, message):
    save(SIZES)
    Path("link.csv").symlink_to("data.csv")
    before = {file: file.read_bytes() for file in Path().iterdir()}
    assert message in load(SIZES, "--output", path, status=1).stderr
    assert {file: file.read_bytes() for file in Path().iterdir()} == before


def test_a_read_only_model_or_table_of_answers_is_not_replaced():
    save(SIZES)
    answers(SIZES)
    files = [Path("model.json"), Path("answers.csv")]
    before = [file.read_bytes() for file in files]
    for file in files:
        file.chmod(0o444)
    assert "model.json is read-only" in classify(IRIS, "--save", "model.json", status=1).stderr
    assert "answers.csv is read-only" in load("9\n", "--output", "answers.csv", status=1).stderr
    assert [file.read_bytes() for file in files] == before


def test_a_failure_half_way_spares_the_earlier_answers_and_leaves_no_draft():
    save(SIZES.replace("large", "\u5927"))
    earlier = answers("size\n1\n")
    done = load("size\n1\n9\n", "--output", "answers.csv", "--encoding", "cp1252", status=1)
    assert (
        "cp1252 cannot hold the '\u5927' in a class's name; save the data as UTF-8" in done.stderr
    )
    assert Path("answers.csv").read_bytes() == earlier
    assert sorted(os.listdir()) == ["answers.csv", "data.csv", "model.json"]


def test_answers_that_windows_holds_open_are_kept_and_the_message_says_to_close_them(monkeypatch):
    def refuse(draft, target):
        raise PermissionError(errno.EACCES, "Access is denied")

    Path("answers.csv").write_text("earlier")
    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(PermissionError, match="answers.csv cannot be replaced; close it"):
        write_answers(table_of(SIZES), [], {}, "answers.csv")
    assert Path("answers.csv").read_text() == "earlier"
    assert sorted(os.listdir()) == ["answers.csv", "data.csv"]


def test_a_private_file_stays_private_and_a_link_stays_a_link():
    Path("kept").mkdir()
    for name in ("model.json", "answers.csv"):
        Path("kept", name).touch(0o600)
        Path(name).symlink_to(Path("kept", name))
    save(SIZES)
    assert answers("9\n") == b"9,large\r\n"
    for name in ("model.json", "answers.csv"):
        assert Path(name).is_symlink()
        assert stat.S_IMODE(Path("kept", name).stat().st_mode) == 0o600


def test_a_heading_that_only_ends_in_the_word_predicted_is_no_sign_of_answers():
    save(SIZES)
    Path("other").write_text("x,amount predicted\n")
    assert "would overwrite" in load("size id\n1 a\n", "--output", "other", status=1).stderr
