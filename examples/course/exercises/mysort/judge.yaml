hand_in: [mysort.py]
solution: model.py
forbid: [sorted, sort]
samples: [three]
calls:
  three: print(mysort([3, 1, 2]))
  empty: print(mysort([]))
  repeats: print(mysort([2, 1, 2]))
  unchanged: items = [2, 1]; mysort(items); print(items)
  in-order: print(is_sorted([1, 1, 2]), is_sorted([2, 1]))
