solution: model.py
compare: numbers
