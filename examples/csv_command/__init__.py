"""The parts of classify_csv.py. Only that script and its tests import them.

train.py and apply.py are the two jobs, and only they print. Data goes one way:

    text to a Table      split, header, table
    a Table to columns   in training: gather, labels, choose; at --load: match, compare
    cells to features    cells, amounts, columns, layout
    features to a model  train, rare_class, model
    what comes out       reports, explain, answers, files, console
"""
