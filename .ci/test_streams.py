"""How well long, seeded streams are guessed: drift, glitches and columns that wake."""

import random
from functools import partial
from statistics import fmean

import pytest

from perceptron import Perceptron, shuffled, standardized


def streamed(model, X, y):
    return model.partial_fit(X, y)


def fitted_onward(model, X, y):
    return model.fit(X, y, init_params=False)


def share_guessed_right(model, stream):
    """Guess the label of each row before learning it."""
    right = 0
    for x, label in stream:
        right += model.predict([x]) == [label]
        model.partial_fit([x], [label])
    return right / len(stream)


# ---- The average and the margin


@pytest.mark.parametrize("average, low, high", [(False, 0.85, 1), (True, 0, 0.05)])
def test_only_the_live_weights_follow_a_stream_whose_rule_reverses(average, low, high):
    rng = random.Random(0)
    X = [[rng.gauss(1000, 50), rng.gauss(0, 1)] for _ in range(6000)]
    y = [(a - 1000) / 50 > b for a, b in X]
    model = Perceptron(random_seed=0, average=average, standardize=True).fit(X[:100], y[:100])
    model.partial_fit(X[100:5000], y[100:5000])
    assert model.score(X[5000:], y[5000:]) > 0.95
    reversed_rule = [(x, not label) for x, label in zip(X[5000:], y[5000:])]
    assert low <= share_guessed_right(model, reversed_rule) <= high


def test_the_average_hurts_on_long_runs_of_one_class_and_helps_in_random_order():
    def share(stream, average):
        model = Perceptron(random_seed=0, average=average, standardize=True)
        model.fit(*zip(*stream[:200]))
        return share_guessed_right(model, stream[200:])

    rng = random.Random(0)
    runs = []
    for label, length in [(0, 150), (1, 50)] * 20:
        level = rng.gauss(label, 1)
        runs += [([rng.gauss(level, 0.1)], label) for _ in range(length)]
    larger_class = 0.75
    assert share(runs, True) < larger_class < share(runs, False)
    mixed = shuffled(runs, 0)
    assert share(mixed, True) > share(mixed, False)


def test_a_margin_helps_a_stream_whose_classes_overlap():
    rng = random.Random(0)
    stream = [([rng.gauss(i % 2, 0.7)], i % 2) for i in shuffled(range(3000), 0)]

    def share(least):
        model = Perceptron(random_seed=0, standardize=True, min_margin=least)
        model.fit(*zip(*stream[:200]))
        return share_guessed_right(model, stream[200:])

    assert share(3) > share(0) + 0.03


# ---- Values far outside the first batch


def readings(count, rng, rpm=lambda: 0):
    """Return rows of a sensor that reads about 20, of noise and of a motor, with their labels."""
    X = [[rng.gauss(20, 1), rng.gauss(0, 1), rpm()] for _ in range(count)]
    return [(x, x[0] + 0.3 * x[1] > 20) for x in X]


@pytest.mark.parametrize("go_on", [streamed, fitted_onward])
@pytest.mark.parametrize("has_woken", [False, True])
@pytest.mark.parametrize(
    "value, label, times", [(999, True, 1), (999, False, 1), (85, True, 1), (-127, False, 15)]
)
def test_a_stream_shrugs_off_a_glitch(go_on, has_woken, value, label, times):
    def share(count):
        rng = random.Random(0)
        rpm = partial(rng.uniform, 0, 3000 * has_woken)
        model = Perceptron(epochs=5, random_seed=0, standardize=True)
        model.fit(*zip(*readings(200, rng)))
        glitches = [([value, 0, 0], label)] * count
        go_on(model, *zip(*readings(25, rng, rpm), *glitches, *readings(1000, rng, rpm)))
        return share_guessed_right(model, readings(2000, rng, rpm))

    assert share(times) > max(0.93, share(0) - 0.025)


def test_with_a_margin_a_stream_shrugs_off_a_glitch_in_every_hundred_rows():
    rng = random.Random(0)
    model = Perceptron(random_seed=0, standardize=True, min_margin=3)
    model.fit(*zip(*readings(200, rng)))
    shares = []
    for _ in range(30):
        model.partial_fit([[999, 0, 0]], [rng.random() < 0.5])
        shares.append(share_guessed_right(model, readings(99, rng)))
    assert fmean(shares) > 0.97


def motor(speeds, load_per_rpm, rng):
    """Return a row of temperature and speed for each speed, with its label."""
    X = [[rng.gauss(60, 10), rpm] for rpm in speeds]
    return [(x, x[0] + load_per_rpm * x[1] > 65) for x in X]


@pytest.mark.parametrize("running", [200, 10])
@pytest.mark.parametrize("idle", [0, 0.5])
@pytest.mark.parametrize("load_per_rpm", [0, 0.01])
def test_a_stream_is_followed_when_a_motor_idles_and_then_runs(running, idle, load_per_rpm):
    rng = random.Random(0)
    shares = []
    for _ in range(5):
        speeds = [rng.uniform(-idle, idle) for _ in range(2200)]
        for t in range(200, 2200):
            if t % 200 < running:
                speeds[t] = rng.uniform(0, 3000)
        stream = motor(speeds, load_per_rpm, rng)
        model = Perceptron(random_seed=0, standardize=True).fit(*zip(*stream[:200]))
        shares.append(share_guessed_right(model, stream[200:]))
    assert fmean(shares) > 0.93  # river's scaler and perceptron get about 0.97.


@pytest.mark.parametrize("delay", [5, 20, 40])
@pytest.mark.parametrize("seed", range(3))
def test_a_glitch_soon_after_its_own_column_has_widened_does_no_harm(delay, seed):
    rng = random.Random(seed)
    idle = motor([rng.uniform(-0.5, 0.5) for _ in range(200)], 0.01, rng)
    X = [[rng.gauss(60, 10), rng.uniform(1000, 3000)] for _ in range(1000)]
    running = [([degrees, rpm], degrees + rpm / 25 > 140) for degrees, rpm in X]
    at = 20 + delay  # The twentieth far value widens the column.

    def share(glitches):
        model = Perceptron(random_seed=0, standardize=True).fit(*zip(*idle))
        model.partial_fit(*zip(*running[:at], *glitches))
        return share_guessed_right(model, running[at:])

    assert share([([60, 65535], False)]) > max(0.85, share([]) - 0.02)


def test_a_column_that_moves_up_a_second_time_and_stays_is_followed_again():
    rng = random.Random(0)
    idle = motor([rng.uniform(-0.5, 0.5) for _ in range(200)], 0.01, rng)
    slow = motor([rng.uniform(10, 30) for _ in range(25)], 0.01, rng)
    fast = motor([rng.uniform(0, 3000) for _ in range(2000)], 0.01, rng)
    model = Perceptron(random_seed=0, standardize=True).fit(*zip(*idle))
    assert share_guessed_right(model, slow + fast) > 0.93


def test_an_onward_fit_learns_the_rows_before_a_motor_woke_at_the_scale_after():
    # At the old scale, the idle rows' jitter would be as large as a running speed, and hide it.
    rng = random.Random(0)
    idle = motor([rng.uniform(-0.5, 0.5) for _ in range(2000)], 0.01, rng)
    running = motor([rng.uniform(0, 3000) for _ in range(1200)], 0.01, rng)
    model = Perceptron(epochs=10, random_seed=0, standardize=True).fit(*zip(*idle[:200]))
    fitted_onward(model, *zip(*idle[200:], *running[:200]))
    assert model.score(*zip(*running[200:])) > 0.95


def test_a_long_tail_loses_nothing_against_a_fixed_scale():
    gains = []
    for seed in range(5):
        rng = random.Random(seed)
        X = [[rng.gauss(0, 1), rng.lognormvariate(0, 2)] for _ in range(2200)]
        y = [a + v > 1 for a, v in X]
        shares = []
        for rows, standardize in [(X, True), (standardized(X, like=X[:200]), False)]:
            model = Perceptron(random_seed=0, standardize=standardize).fit(rows[:200], y[:200])
            shares.append(share_guessed_right(model, list(zip(rows[200:], y[200:]))))
        gains.append(shares[0] - shares[1])
    assert fmean(gains) > -0.005


# ---- A column that was constant in the first batch


def current(unit, rng):
    """Return a motor's current, exactly 0 for 200 rows. Then it runs, and helps to decide."""
    stream = []
    for t in range(2200):
        degrees = rng.gauss(0, 1)
        amps = rng.uniform(0, 2) if t >= 200 else 0
        stream.append(([degrees, amps * unit], degrees + 2 * amps > (2 if t >= 200 else 0)))
    return stream


@pytest.mark.parametrize("has_glitch", [False, True])
@pytest.mark.parametrize("unit", [0.1, 0.001])
def test_a_motor_that_wakes_is_learnt_as_well_in_a_small_unit_as_in_one_of_1(unit, has_glitch):
    def share(unit, seed):
        stream = current(unit, random.Random(seed))
        if has_glitch:
            stream[600][0][1] = 999
        model = Perceptron(random_seed=0, standardize=True).fit(*zip(*stream[:200]))
        return share_guessed_right(model, stream[200:])

    small, whole = (fmean(share(each, seed) for seed in range(5)) for each in (unit, 1))
    assert small > max(0.93, whole - 0.01)


def test_rare_values_that_tell_nothing_are_not_inflated_by_one_small_value_before_them():
    hits = []
    for seed in range(5):
        rng = random.Random(seed)
        model = Perceptron(random_seed=0, standardize=True, min_margin=3)
        model.fit(*zip(*readings(200, rng)))
        model.partial_fit(*zip(*readings(1, rng, lambda: 0.01)))
        for _ in range(40):
            model.partial_fit(*zip(*readings(69, rng)))
            hits.append(share_guessed_right(model, readings(1, rng, partial(rng.uniform, 0.5, 3))))
    assert fmean(hits) > 0.9
