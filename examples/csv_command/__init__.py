"""The parts of classify_csv.py. Only that script and its tests import them.

Data goes one way, and each step is a file or two:

    text -> split -> header -> table -> choose or match -> columns -> model -> answers

train.py and apply.py are the two jobs, and only they print.
"""
