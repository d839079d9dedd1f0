"""What the tests of other runtimes share."""

import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


def run(*command, cwd=ROOT):
    """Return what a command prints, and fail with its output if it fails."""
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def compiled(tmp_path):
    """A folder that holds perceptron.mpy alone."""
    run(sys.executable, "-m", "mpy_cross", "-o", tmp_path / "perceptron.mpy", "perceptron.py")
    return tmp_path
