"""The label's column, and its classes."""

from command import FRUIT, IRIS, classify, load, predictions, relabelled, result, save


def test_whole_numbers_are_one_class_however_they_are_written():
    done = classify(relabelled("1", "2").replace(",1\n", ",1.0\n", 9))
    assert result(done).splitlines()[1].split()[3:] == ["1.0", "2", "virginica"]


def test_a_class_of_one_row_is_pointed_out():
    done = classify(IRIS.replace("versicolor", "versicolour", 1))
    assert done.stderr == "line 52: no other row has the label 'versicolour'\n"


def test_a_last_column_of_lone_labels_is_taken_if_the_user_names_it():
    text = "1,a\n" * 4 + "".join("%d,k%d\n" % (i, i) for i in range(9)) + "9,f\n" * 4
    assert "most of them in one row only" in classify(text, status=1).stderr
    assert "accuracy" in classify(text, "--label", "2").stdout


def test_a_few_mistyped_labels_in_the_last_column_bring_notes_and_no_refusal():
    done = classify("1,R\n9,M\n" * 4 + "1,Rr\n9,Mm\n9,N\n" + "1,R\n9,M\n" * 4)
    assert "accuracy" in done.stdout
    assert done.stderr.count("no other row has the label") == 3


def test_an_unknown_label_costs_the_score_and_not_the_predictions():
    save(FRUIT)
    done = load(FRUIT.replace("yes", "yes."))
    assert predictions(done) == ["yes", "yes", "no", "no"] * 8
    assert "accuracy" not in done.stdout
    assert done.stderr.startswith("no accuracy: line 2, eat: 'yes.' is none of the model's classes")
