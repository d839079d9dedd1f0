"""Tell two topics apart by their words, on sparse rows as they are. Needs the `peers` extra."""

import sys

from sklearn.feature_extraction.text import CountVectorizer, HashingVectorizer

sys.path.insert(1, sys.path[0] + "/..")
from perceptron import Perceptron

# These sentences were made up for this example, and are model-labelled.
KITCHEN = [
    "simmer the soup and add salt",
    "bake the bread in a hot oven",
    "fry an onion in butter",
    "stir the butter into the sauce",
    "a pinch of salt for the dough",
    "keep the soup warm in the oven",
]
GARDEN = [
    "sow the seeds in damp soil",
    "prune the roses in spring",
    "pull the weeds from the lawn",
    "dig compost into the soil",
    "a hedge of roses for shade",
    "mow the lawn and rake the weeds",
]
NEW = ["more salt and butter for the sauce", "weeds in the soil by the roses"]

texts = KITCHEN + GARDEN
topics = ["kitchen"] * len(KITCHEN) + ["garden"] * len(GARDEN)

# Leave standardize off for sparse rows: centring a column would fill in all its zeros.
counter = CountVectorizer(stop_words="english").fit(texts)
model = Perceptron(random_seed=0, average=True).fit(counter.transform(texts), topics)
print("%d words as columns:" % len(model.w_), model.predict(counter.transform(NEW)))

ranked = [word for _, word in sorted(zip(model.w_, counter.get_feature_names_out()))]
print("  most like %s: %s" % (model.classes_[0], ", ".join(ranked[:3])))
print("  most like %s: %s" % (model.classes_[1], ", ".join(ranked[-3:])))

# Hashing needs no vocabulary. Start from zero, so that a word never seen has no weight: drawing
# 2**20 random ones would take most of the time, and most of the model's size as JSON. Every call
# that trains still passes over all the weights. So train in batches, or for one message at a time,
# use words.py.
hasher = HashingVectorizer(stop_words="english", norm=None)
model = Perceptron(random_seed=0)
model.w_ = [0.0] * hasher.n_features
model.fit(hasher.transform(texts), topics, init_params=False)
print("%d hashed columns:" % len(model.w_), model.predict(hasher.transform(NEW)))
print("  with a weight other than zero:", len(model.w_) - model.w_.count(0))
