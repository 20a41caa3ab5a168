solution: model.py
forbid: [sorted, sort, qsort]
