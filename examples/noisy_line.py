"""Learn which side of the line x2 = x1 + 3 a point is on, with a learning rate that decays."""

import random
import sys

sys.path.insert(1, sys.path[0] + "/..")
from perceptron import loss, plot_regions, primal, shuffled


def metrics(truth: "list[int]", guesses: "list[int]") -> "tuple[float, float, float]":
    """Return precision, recall and F1 for the class +1, with 0 for a ratio that is undefined."""
    hits = sum(t == g == 1 for t, g in zip(truth, guesses))
    claimed = guesses.count(1)
    actual = truth.count(1)
    precision = hits / max(claimed, 1)
    recall = hits / max(actual, 1)
    f1 = 2 * hits / max(claimed + actual, 1)
    return precision, recall, f1


rng = random.Random(0)
evenly_spaced = [-1 + 2 * i / 49 for i in range(50)]
X = [[x1, x1 + 3 + rng.gauss(0, 0.5)] for x1 in evenly_spaced]
y = [+1 if x2 > x1 + 3 else -1 for x1, x2 in X]
order = shuffled(range(50), 0)
X_train, y_train = [X[i] for i in order[:35]], [y[i] for i in order[:35]]
X_test, y_test = [X[i] for i in order[35:]], [y[i] for i in order[35:]]

if __name__ == "__main__":
    print("Loss on %d training points;" % len(X_train), end=" ")
    print("precision, recall and F1 on %d held out" % len(X_test))
    print("epoch    eta     loss  precision  recall     F1")
    w = [rng.gauss(0, 1), rng.gauss(0, 1)]
    b = rng.gauss(0, 1)
    epoch = 0
    for stage in range(10):
        eta = 0.9**stage
        fit = primal(X_train, y_train, eta, epochs=10, w=w, b=b)
        w, b = fit.w, fit.b
        epoch += len(fit.updates)
        print("%5d  %.3f  %7.3f" % (epoch, eta, loss(X_train, y_train, w, b)), end="  ")
        print("%9.3f  %6.3f  %5.3f" % metrics(y_test, fit.predict(X_test)))
        if fit.converged:
            break
    print("\nLearnt boundary: x2 = %.3f * x1 + %.3f" % (-w[0] / w[1], -b / w[1]))
    print(plot_regions(X, y, fit.predict))
