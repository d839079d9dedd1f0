"""Train on a PC, then guess and learn on a board, one reading at a time.

Run it on the PC first: with no model file, it makes one. Copy that file to the board, and run the
same script there. CircuitPython's drive is read-only to code, so saving there takes a boot.py that
remounts it.
"""

import json
import os
import sys

sys.path.insert(1, sys.path[0] + "/..")
from perceptron import Perceptron

PATH = "board_model.json"
DRAFT = PATH + ".new"


def sensor(t: int) -> "tuple[list[float], str]":
    """Simulate a machine's four readings at time t, and its true state."""
    pascals = 101_000 + t * 37 % 101 * 6
    degrees = 20 + t * 61 % 103 / 4
    amperes = 1 + t * 29 % 107 / 100
    humidity = 30 + t * 83 % 109 / 2
    load = (pascals - 101_000) / 150 + degrees / 12 - 2 * amperes
    if t % 500 == 250:  # A glitch. The model learns through it, unless it lasts.
        amperes = 65535
    return [pascals, degrees, amperes, humidity], "fault" if load > 2.3 else "ok"


def save(model: Perceptron) -> None:
    """Write a second file and rename it, so that a power cut spares the old model."""
    with open(DRAFT, "w", encoding="utf-8") as file:
        if hasattr(json, "JSONEncoder"):
            # A PC would escape an emoji as two halves, which a board's json does not join.
            json.dump(model.to_dict(), file, ensure_ascii=False)
        else:
            json.dump(model.to_dict(), file)
    rename = getattr(os, "replace", os.rename)  # Windows needs replace, which a board lacks.
    rename(DRAFT, PATH)


def finish_last_save() -> None:
    """Put a whole draft in a missing model's place. On FAT, a rename first deletes its target."""
    files = os.listdir(".")
    if DRAFT in files and PATH not in files:
        with open(DRAFT, "rb") as file:
            # Parsing is no test: MicroPython's json accepts a dict that was cut short.
            is_whole = file.read().rstrip().endswith(b"}")
        if is_whole:
            os.rename(DRAFT, PATH)


def learn(model: Perceptron, start: int, stop: int) -> None:
    """Guess the state at each reading, and only then learn from the truth."""
    right = 0
    for t in range(start, stop):
        x, label = sensor(t)
        if model.predict([x]) == [label]:
            right += 1
        model.partial_fit([x], [label])
    print("%d more readings: %d guessed right" % (stop - start, right))


finish_last_save()
if PATH not in os.listdir("."):
    # The first batch gives each column its scale. Without it, the pascals would drown out the rest.
    # These readings come in mixed order. Leave average off if yours come in long runs of one state.
    X, y = zip(*map(sensor, range(200)))
    save(Perceptron(random_seed=0, average=True, standardize=True, min_margin=3).fit(X, y))
    print("fitted on 200 readings, and saved to %s" % PATH)

# Load at start-up, while the heap is still in one piece.
with open(PATH, encoding="utf-8") as file:
    model = Perceptron.from_dict(json.load(file))
start = model.to_dict()["seen"]  # This counts every epoch's rows, so no reading is replayed.
learn(model, start, start + 2000)
save(model)
