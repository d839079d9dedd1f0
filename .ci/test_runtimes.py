"""The same bits on every Python with 64-bit floats, and installing the package.

.ci/run puts the interpreters in .runtimes. A missing one is a failure, and is never skipped.
"""

import shutil
import sys
import tarfile
import zipfile

import pytest
from conftest import ROOT, run

RUNTIMES = {
    "%s-%s" % (name, version): ROOT / ".runtimes" / ("%s-%s" % (name, version)) / "bin" / name
    for name, versions in [("python", "3.8 3.11 3.14"), ("micropython", "1.19.1 1.29.0")]
    for version in versions.split()
}
RUNTIMES["pypy"] = "pypy3"

# Its data are ratios of ints, since old MicroPythons read some decimals a bit off.
JOB = """
import struct
from array import array
from perceptron import *

def show(name, values):
    print(name, [list(struct.pack(">d", value)) for value in values])

X = [[(i * k % 101 - 50) / 37 for k in (7, 13, 29, 43, 59)] for i in range(90)]
y = [1 if (x[0] > x[1] / 3) != (i % 11 == 0) else -1 for i, x in enumerate(X)]
print([shuffled(range(700), seed)[::50] for seed in (0, 2**31, 2**32 - 1)])

fit = primal([array("d", x) for x in X], y, 3 / 10, 9, shuffle_seed=5)
show("primal", fit.w + [fit.b, loss(X, y, fit.w, fit.b), margin(X, y, fit.w, fit.b)] + fit.updates)
fit = dual(X, y, 3 / 10, 9, kernel=lambda u, v: dot(u, v) * (dot(u, v) + 1), shuffle_seed=5)
show("dual", fit.alpha + fit.decision_function(X))
print(primal([[3, 3], [4, 3], [1, 1]], [1, 1, -1]), dual([[3, 3], [4, 3], [1, 1]], [1, 1, -1]))
show("standardized", standardized(X)[1])

for average in (False, True):
    for standardize in (False, True):
        labels = [label > 0 if average else "ab"[label > 0] for label in y]
        model = Perceptron(0.1, 6, 2**32 - 1, 1, average=average, standardize=standardize)
        model.fit(X, labels).fit(X[:40], labels[:40], init_params=False)
        model = Perceptron.from_dict(model.to_dict()).partial_fit(X, labels)
        show("classifier", model.w_ + [model.b_, model.score(X, labels)] + model.cost_)
        print(model.classes_, model.converged_, model.predict(X[:5]))
model = Perceptron(0.1, 6, 0, average=True, standardize=True, min_margin=5 / 2).fit(X, y)
model = Perceptron.from_dict(model.to_dict()).partial_fit(X, y)
show("margin", model.w_ + [model.b_] + model.cost_)
flagged = [x + [3 * (x[0] > 1)] for x in X]
model = Perceptron(0.1, 6, 0, average=True, standardize="mixed", min_margin=3).fit(flagged, y)
show("mixed", Perceptron.from_dict(model.to_dict()).partial_fit(flagged, y).w_)
show("widened", model.partial_fit([[70 * v for v in x] for x in flagged], y).w_)
burst = [[9000 * v for v in x] for x in flagged[:15]]
model = Perceptron.from_dict(model.partial_fit(burst, y[:15]).to_dict())
show("strained", model.to_dict()["strain"] + model.fit(burst, y[:15], init_params=False).w_)
model = Perceptron(0.1, 6, 0, standardize=True).fit([x + [0] for x in X], y)
model = Perceptron.from_dict(model.to_dict()).partial_fit([x + [x[0] / 900] for x in X], y)
show("unmeasured", model.to_dict()["constant"] + model.w_)
show("start", Perceptron(random_seed=1).partial_fit([[0] * 301], [1], [0, 1]).w_)
print(Perceptron().fit([[-1], [1]], [0, 1]).predict([[-9], [9]]))

flat = [x[:2] for x in X]
print(plot_regions(flat, y, Perceptron(random_seed=3).fit(flat, y).predict))
print(plot_curve(model.cost_))

nan = float("nan")
for rows, labels, options in [
    ([[1], [nan]], [0, 1], {}),
    ([[1], ["2" * 99]], [0, 1], {}),
    ([{0: 1}, [2]], [0, 1], {}),
    ([[1], [2]], [0, nan], {}),
    ([[1], [2], [3]], [0.5, 1, 2], {}),
    ([[1], [2]], [0, 1], {"epochs": True}),
    ([[1], [2]], [0, 1], {"min_margin": -1}),
    ([[1], [2]], [0, 1], {"standardize": "both"}),
    ([[1e200], [-1e200]], [0, 1], {"random_seed": 0}),
]:
    try:
        Perceptron(**options).fit(rows, labels)
    except (ValueError, TypeError) as error:
        print("refused:", error)
"""


@pytest.fixture(scope="module")
def expected():
    out = run(sys.executable, "-c", JOB)
    assert out.count("classifier") == 4 and out.count("refused:") == 9
    return out


@pytest.mark.parametrize("name", RUNTIMES)
def test_every_runtime_gives_the_same_bytes(name, expected):
    identify = "from sys import implementation as i; print(i.name + '-%d.%d.%d' % i.version[:3])"
    assert name in run(RUNTIMES[name], "-c", identify)
    assert run(RUNTIMES[name], "-c", JOB).splitlines() == expected.splitlines()


def test_the_compiled_module_gives_the_same_bytes(compiled, expected):
    out = run(RUNTIMES["micropython-1.29.0"], "-c", JOB, cwd=compiled)
    assert out.splitlines() == expected.splitlines()


@pytest.mark.parametrize("name", RUNTIMES)
def test_the_board_example_runs_unchanged(name, tmp_path):
    script = ROOT / "examples/board.py"
    expected = run(sys.executable, script, cwd=tmp_path)
    (tmp_path / "board_model.json").unlink()
    assert run(RUNTIMES[name], script, cwd=tmp_path) == expected


@pytest.mark.parametrize(
    "command",
    ["iris", "textbook", "noisy_line", "xor", "variants", "multiclass", "classify_csv iris.csv"],
)
def test_the_examples_print_the_same_on_the_oldest_cpython(command):
    name, *args = command.split()
    old, new = (
        run(python, name + ".py", *args, cwd=ROOT / "examples")
        for python in (RUNTIMES["python-3.8"], sys.executable)
    )
    assert old == new


WORDS_JOB = """
from words import WordPerceptron
X = [{"w%d" % (i * k % 17): (i * k % 101 - 50) / 37 for k in (7, 13, 29, 43)} for i in range(90)]
X += [set(row) for row in X]
model = WordPerceptron(3, 0, min_margin=2).fit(X, [i % 4 for i in range(180)])
print(model.to_dict(), model.decision_function(X))
"""


@pytest.mark.parametrize("name", ["python-3.8", "python-3.14", "pypy"])
def test_words_gives_the_same_bits_on_every_python_but_a_boards(name):
    ours, theirs = (
        run(python, "-c", WORDS_JOB, cwd=ROOT / "examples")
        for python in (sys.executable, RUNTIMES[name])
    )
    assert theirs == ours


def test_the_csv_commands_help_shows_no_colour_codes_on_the_newest_cpython(monkeypatch):
    monkeypatch.setenv("PYTHON_COLORS", "1")  # as on a terminal
    out = run(RUNTIMES["python-3.14"], "examples/classify_csv.py", "-h")
    assert out.startswith("usage: ") and "\\x1b" not in out


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The wheel and the source package, by kind."""
    folder = tmp_path_factory.mktemp("built")
    untracked = shutil.ignore_patterns(".*", "*.egg-info", "build")
    shutil.copytree(ROOT, folder / "copy", ignore=untracked)
    run(sys.executable, "-m", "build", "--outdir", folder, folder / "copy")
    (wheel,) = folder.glob("perceptron_reference-*-py3-none-any.whl")
    (source,) = folder.glob("perceptron_reference-*.tar.gz")
    return {"wheel": wheel, "source": source}


def test_the_source_package_holds_the_examples_and_the_wheel_only_the_module(built):
    with tarfile.open(built["source"]) as archive:
        packed = {name.partition("/")[2] for name in archive.getnames()}
    assert set(run("git", "ls-files", "examples", "test_perceptron.py").split()) <= packed
    with zipfile.ZipFile(built["wheel"]) as archive:
        assert [name for name in archive.namelist() if "dist-info" not in name] == ["perceptron.py"]


def test_the_csv_command_runs_from_the_source_package_with_nothing_installed(built, tmp_path):
    run("tar", "-xf", built["source"], "-C", tmp_path, "--strip-components=1")
    examples = tmp_path / "examples"
    out = run(sys.executable, "-S", examples / "classify_csv.py", examples / "iris.csv", cwd="/")
    assert "accuracy: 0.9" in out


@pytest.mark.parametrize("source", ["wheel", "source", "git"])
def test_the_package_installs_and_runs_outside_the_checkout(source, built, tmp_path):
    package = "git+" + ROOT.as_uri() if source == "git" else built[source]
    run(sys.executable, "-m", "pip", "install", "--target", tmp_path / "site", package)
    assert [path.name for path in (tmp_path / "site").glob("*.py")] == ["perceptron.py"]
    demo = run(sys.executable, "-S", "-m", "perceptron", cwd=tmp_path / "site")
    assert "PrimalFit(w=[1, 1], b=-3" in demo
