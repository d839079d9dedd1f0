"""Which files the command replaces, and how."""

import errno
import os
import shutil
import stat
from argparse import Namespace
from pathlib import Path

import pytest
from command import (
    IRIS,
    SIZES,
    answers,
    classify,
    load,
    run,
    save,
    table_of,
)

from csv_command import apply
from csv_command.answers import write_answers
from csv_command.files import replacing
from csv_command.model import load as load_model
from csv_command.model import save as save_model
from csv_command.overwrite import write_checksum


def test_a_failed_write_leaves_no_draft():
    Path("folder").mkdir()
    with pytest.raises(OSError), replacing("folder", "utf-8", check=print) as file:
        file.write("text")
    assert os.listdir() == ["folder"]


def test_a_draft_is_whole_on_disk_before_it_is_renamed(monkeypatch):
    synced = []
    monkeypatch.setattr(
        os, "fsync", lambda fd: synced.append((os.fstat(fd).st_size, os.path.exists("a")))
    )
    with replacing("a", "utf-8", check=print) as file:
        file.write("text")
    assert synced == [(4, False)]


def files_here():
    return {file: file.read_bytes() for file in Path().iterdir() if file.is_file()}


def assert_is_refused(text, path, cause):
    """Check that --output refuses this path for this cause, and changes no file."""
    Path("data.csv").write_bytes(text.encode())
    before = files_here()
    assert cause in load(text, "--output", path, status=1).stderr
    assert files_here() == before


@pytest.mark.parametrize(
    "data",
    [IRIS.encode(), b"PK\x03\x04\xff\x00", b"month,actual,predicted\nMay,118,120\n", b"\n"],
    ids=["training", "docx", "forecast", "one empty line"],
)
def test_the_answers_replace_no_file_of_another_kind(data):
    save(SIZES)
    Path("other").write_bytes(data)
    assert_is_refused(SIZES, "other", "would overwrite other, which has no checksum")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", ["size\n1\n", "size id\n1 a\n", 'sep=;\nsize;"a\nb"\n1;c\n'])
def test_the_answers_replace_an_empty_file_and_then_themselves(text, encoding):
    save(SIZES)
    Path("answers.csv").touch()
    first = answers(text, "--encoding", encoding, encoding=encoding).decode(encoding)
    second = answers(text.replace("1", "9"), "--encoding", encoding, encoding=encoding)
    assert second.decode(encoding) == first.replace("1", "9").replace("small", "large") != first


LABELLED = "name,size,kind\nAnn,1,small\nBob,9,large\n"


@pytest.mark.parametrize(
    "first, second, expected",
    [
        (LABELLED, "name,size\nCy,9\n", "name,size,predicted|Cy,9,large|"),
        (LABELLED, "name,size,kind\nCy,9,\n", "name,size,kind,predicted|Cy,9,,large|"),
        (LABELLED, "size,kind\n9,large\n", "size,kind,predicted|9,large,large|"),
        ("Ann,1\n", "Cy,9\n", "Cy,9,large|"),
    ],
    ids=["no labels", "fewer labels", "an unused column gone", "no header"],
)
def test_untouched_answers_are_replaced_whatever_table_they_came_from(first, second, expected):
    save("name,size,kind\n" + "Ann,1.5,small\nBob,9.5,large\n" * 4, "--ignore", "name")
    answers(first, "--scores")
    assert answers(second).decode() == expected.replace("|", "\r\n")


def test_untouched_answers_are_replaced_by_another_models():
    save(IRIS)
    answers(IRIS)
    save(SIZES)
    assert answers("size\n9\n") == b"size,predicted\r\n9,large\r\n"


@pytest.mark.parametrize(
    "old, new",
    [
        (b"1,,", b"1,large,"),
        (b"1,,", b"1,NA,"),
        (b"1,,small", b"1,,large"),
        (b"9,", b"8,"),
        (b"predicted", b"predicted,notes"),
        (b"size", b"Checked in May\r\nsize"),
        (b"\r\n", b"\n"),
    ],
    ids=["label", "NA", "prediction", "feature", "column", "title", "saved again"],
)
def test_edited_answers_are_left_whole_though_the_table_has_gained_labels(old, new):
    save(SIZES)
    text = "size,kind\n1,\n9,large\n"
    Path("answers.csv").write_bytes(answers(text).replace(old, new))
    assert_is_refused(text + "2,small\n" * 15, "answers.csv", "does not match its checksum")


@pytest.mark.parametrize("owner, step", [(apply, "predict"), (os, "fsync")])
def test_an_edit_that_is_saved_while_the_rows_are_answered_or_written_is_left_whole(
    owner, step, monkeypatch
):
    save(SIZES)
    answers(SIZES)

    def step_during_an_edit(*args):
        Path("answers.csv").write_text("edited")
        return {}

    monkeypatch.setattr(owner, step, step_during_an_edit)
    files = Namespace(data="data.csv", load="model.json", output="answers.csv", encoding="utf-8")
    with pytest.raises(ValueError, match="does not match its checksum"):
        apply.apply(Namespace(**vars(files), label=None, ignore=[], number=[], scores=False))
    assert Path("answers.csv").read_text() == "edited"
    assert not list(Path().glob("*.part"))


def test_a_file_that_takes_the_models_name_while_it_is_written_is_left_whole(monkeypatch):
    save(SIZES)
    monkeypatch.setattr(os, "fsync", lambda fd: Path("new.json").write_text("years of work"))
    with pytest.raises(ValueError, match="which is not a saved model"):
        save_model(load_model("model.json"), "new.json")
    assert Path("new.json").read_text() == "years of work"


def test_labels_typed_into_a_column_of_their_own_are_left_whole():
    save(SIZES)
    answers("size\n1\n")
    Path("answers.csv").write_bytes(b"size,kind,predicted\r\n1,large,small\r\n")
    assert_is_refused("size\n1\n", "answers.csv", "does not match its checksum")


@pytest.mark.parametrize("move", [shutil.copy, os.rename])
def test_answers_that_were_copied_or_renamed_are_refused(move):
    save(SIZES)
    answers(SIZES)
    move("answers.csv", "kept.csv")
    assert_is_refused(SIZES, "kept.csv", "has no checksum")


@pytest.mark.parametrize("has_checksum", [True, False])
def test_another_name_or_deleting_the_file_ends_a_refusal(has_checksum):
    save(SIZES)
    expected = answers(SIZES)
    Path("answers.csv").write_bytes(expected + b"5,small,large\r\n")
    if not has_checksum:
        Path(".answers.csv.sha256").unlink()
    assert_is_refused(SIZES, "answers.csv", "; choose another name, or delete that file\n")
    load(SIZES, "--output", "other.csv")
    assert Path("other.csv").read_bytes() == expected
    Path("answers.csv").unlink()
    assert answers(SIZES) == answers(SIZES) == expected


def test_the_checksum_is_the_sha_256_of_the_answers():
    save(SIZES)
    assert answers("9\n") == b"9,large\r\n"
    by_sha256sum = "151e58928473facdcc5b2291483a5e3010bc5a9b27ea313f9b35e1e949fcd0e7"
    assert Path(".answers.csv.sha256").read_text() == by_sha256sum


def test_untouched_answers_are_not_replaced_while_they_are_the_input():
    save(SIZES)
    earlier = answers(SIZES)
    done = run("answers.csv", "--load", "model.json", "--output", "answers.csv", status=1)
    assert "would overwrite the data" in done.stderr
    assert Path("answers.csv").read_bytes() == earlier


def test_the_checksum_replaces_neither_the_model_nor_a_file_that_it_links_to():
    save(SIZES)
    shutil.copy("model.json", ".a.csv.sha256")
    done = run("data.csv", "--load", ".a.csv.sha256", "--output", "a.csv", status=1)
    assert "would overwrite the model" in done.stderr
    Path("thesis").write_text("years of work")
    Path(".answers.csv.sha256").symlink_to("thesis")
    assert answers(SIZES) == answers(SIZES)
    assert Path("thesis").read_text() == "years of work"


def test_no_answers_are_written_where_their_checksum_cannot_be():
    save(SIZES)
    Path(".answers.csv.sha256").mkdir()
    assert_is_refused(SIZES, "answers.csv", ".answers.csv.sha256 is not")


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
    assert_is_refused(SIZES, path, message)


@pytest.mark.parametrize("is_linked", [False, True])
@pytest.mark.parametrize("name", ["mine.csv", "data.csv", "model.json"])
@pytest.mark.parametrize("spelling", ["{}/", "{}/.", "none/../{}"])
def test_a_path_that_opens_nothing_does_not_replace_the_file_that_it_resolves_to(
    spelling, name, is_linked
):
    save(SIZES)
    Path("mine.csv").write_text("years of work")
    path = spelling.format(name)
    if is_linked:
        os.symlink(path, "link")
        path = "link"
    before = files_here()
    error = load(SIZES, "--output", path, status=1).stderr
    assert error.startswith(("error: --output needs the", "error: --output would overwrite the"))
    assert "error: --save needs the" in classify(SIZES, "--save", path, status=1).stderr
    assert files_here() == before


@pytest.mark.parametrize("path", ["new.csv/", "new.csv/.", "none/../new.csv"])
def test_a_new_name_that_is_spelt_so_is_refused_too(path):
    save(SIZES)
    assert_is_refused(SIZES, path, "which does not exist")
    assert "which does not exist" in classify(SIZES, "--save", path, status=1).stderr
    assert sorted(os.listdir()) == ["data.csv", "model.json"]


def test_a_path_through_a_real_folder_is_written_and_guarded():
    Path("real").mkdir()
    classify(SIZES, "--save", "real/../model.json")
    for text in ("1\n", "9\n"):
        load(text, "--output", "real/../answers.csv")
    assert Path("answers.csv").read_bytes() == b"9,large\r\n"
    assert_is_refused(SIZES, "real/../data.csv", "would overwrite the data")


@pytest.mark.parametrize("are_deleted", [False, True])
def test_answers_are_replaced_though_their_checksum_cannot_be_written(are_deleted):
    save(SIZES)
    answers("1\n")
    Path(".answers.csv.sha256").chmod(0o444)
    if are_deleted:
        Path("answers.csv").unlink()
    assert answers("9\n") == b"9,large\r\n"
    assert answers("1\n") == b"1,small\r\n"


def test_a_checksum_that_cannot_be_written_still_guards_an_edit():
    save(SIZES)
    Path("answers.csv").write_bytes(answers("1\n") + b"edited")
    Path(".answers.csv.sha256").chmod(0o444)
    assert_is_refused(SIZES, "answers.csv", "does not match its checksum")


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
    assert sorted(os.listdir()) == [".answers.csv.sha256", "answers.csv", "data.csv", "model.json"]
    assert answers("size\n1\n") == earlier  # They still match their checksum.


def test_answers_that_windows_holds_open_are_kept_and_the_message_says_to_close_them(monkeypatch):
    def refuse(draft, target):
        raise PermissionError(errno.EACCES, "Access is denied")

    Path("answers.csv").write_text("earlier")
    write_checksum("answers.csv")
    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(PermissionError, match="answers.csv cannot be replaced; close it"):
        write_answers(table_of(SIZES), [], {}, "answers.csv")
    assert Path("answers.csv").read_text() == "earlier"
    assert sorted(os.listdir()) == [".answers.csv.sha256", "answers.csv", "data.csv"]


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


def test_the_checksum_stands_beside_a_links_target_and_is_as_private_as_the_answers():
    save(SIZES)
    Path("kept").mkdir()
    Path("kept/may.csv").touch(0o600)
    Path("answers.csv").symlink_to("kept/may.csv")
    answers("9\n")
    assert stat.S_IMODE(Path("kept/.may.csv.sha256").stat().st_mode) == 0o600
    assert not Path(".answers.csv.sha256").exists()
    load("2\n", "--output", "kept/may.csv")
    assert answers("1\n") == b"1,small\r\n"
