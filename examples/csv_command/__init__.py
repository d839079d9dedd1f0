"""The parts of classify_csv.py. Only that script and its tests import them.

train.py and apply.py are the two jobs, and only they print. Data goes one way:

    text to a Table      split, header, table
    a Table to columns   in training: gather, labels, choose; at --load: match, compare
    cells to features    cells, amounts, outliers, columns, ticks, layout
    features to a model  train, holdout, rare_class, copies, model, migrations
    what comes out       reports, explain, overwrite, answers, files, console

formulas and own_columns say what the command adds to a table, for both its writing and its reading.
The tests, and the models that earlier versions saved, are in tests/.
"""
